package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/llir/llvm/ir/types"
	"github.com/mattn/go-runewidth"

	"github.com/irlayout/irlayout/irread"
)

func printer(t *testing.T, text string, options Options) *Printer {
	t.Helper()
	m := irread.Load("target datalayout = \"e-i64:64-i128:128\"\n"+text, irread.Options{})
	if len(m.Errors) > 0 {
		t.Fatal(m.Errors[0].Message)
	}
	return NewPrinter(&bytes.Buffer{}, nil, m, 0, options)
}

// firstTable prints the table of the first struct in text.
func firstTable(t *testing.T, text string, options Options) string {
	t.Helper()
	p := printer(t, text, options)
	p.Tables(p.Structs()[:1])
	return p.out.String()
}

// randomStructs returns a printer of structs with up to five fields.
func randomStructs(t *testing.T) *Printer {
	random := rand.New(rand.NewPCG(3, 4))
	kinds := []string{"i8", "i16", "i24", "i64", "i128", "[3 x i8]", "[37 x i16]", "{ i32, i8 }", "{}", "<3 x float>"}
	var text strings.Builder
	for i := range 200 {
		fields := make([]string, 1+random.IntN(5))
		for j := range fields {
			fields[j] = kinds[random.IntN(len(kinds))]
		}
		fmt.Fprintf(&text, "%%s%d = type { %s }\n", i, strings.Join(fields, ", "))
	}
	return printer(t, text.String(), Options{})
}

func TestRowsCoverEachByteOnce(t *testing.T) {
	p := randomStructs(t)
	for _, s := range p.Structs() {
		b := p.body(s.Type)
		var end, gaps uint64
		for _, r := range b.rows {
			if r.offset != end {
				t.Fatalf("%s: a row starts at %d, after one that ends at %d", s.Type.LLString(), r.offset, end)
			}
			if end += r.size; r.isGap() {
				gaps += r.size
			}
		}
		if end != b.size || gaps != b.padding {
			t.Errorf("%s: rows end at %d of %d, with gaps of %d, not %d", s.Type.LLString(), end, b.size, gaps, b.padding)
		}
	}
}

func TestMapDrawsEachByte(t *testing.T) {
	p := randomStructs(t)
	for _, s := range p.Structs() {
		b := p.body(s.Type)
		p.out.Reset()
		p.writeMap(b)
		var drawn uint64
		for line := range strings.Lines(p.out.String()) {
			var skipped uint64
			if _, err := fmt.Sscanf(strings.TrimSpace(line), "... (%d more", &skipped); err == nil {
				drawn += skipped * bytesInLine
			} else if strip, ok := strings.CutPrefix(line, fmt.Sprintf("%8d  ", drawn)); ok {
				drawn += uint64(len(strip)-1) / byteWidth
			}
		}
		if drawn != b.size {
			t.Errorf("%s: %d of %d bytes in\n%s", s.Type.LLString(), drawn, b.size, p.out)
		}
	}
}

func TestNoOrderIsSmallerThanReorder(t *testing.T) {
	p := randomStructs(t)
	var smallest func(placed, left []types.Type) uint64
	smallest = func(placed, left []types.Type) uint64 {
		if len(left) == 0 {
			info, _ := p.module.Layout.Of(types.NewStruct(placed...))
			return info.Size
		}
		var sizes []uint64
		for i, next := range left {
			sizes = append(sizes, smallest(append(slices.Clip(placed), next), slices.Delete(slices.Clone(left), i, i+1)))
		}
		return slices.Min(sizes)
	}
	for _, subject := range p.Structs() {
		s := subject.Type.(*types.StructType)
		if got, want := p.reorder(s).Size, smallest(nil, s.Fields); got != want {
			t.Errorf("%s: got %d, want %d", s.LLString(), got, want)
		}
	}
}

func TestReorderKeepsAFlexibleArrayLast(t *testing.T) {
	p := printer(t, "%s = type { i8, i64, i8, [0 x i64] }", Options{})
	if r := p.reorder(p.Structs()[0].Type.(*types.StructType)); !slices.Equal(r.Order, []int{1, 0, 2, 3}) || r.Saved != 8 {
		t.Errorf("got %+v", r)
	}
}

func TestSelect(t *testing.T) {
	p := printer(t, `%struct.node = type {}  %struct.node.1 = type {}  %class.item = type {}  %"a/b\22c" = type {}
		%"{closure}" = type {}  %alias = type [2 x i8]`, Options{})
	for pattern, want := range map[string]string{
		"struct.node": "struct.node", "%struct.node": "struct.node", "node": "struct.node struct.node.1",
		"struct.*": "struct.node struct.node.1", "i*": "class.item", "[hi]tem": "class.item", "a*c": `a/b"c`, `%"a/b\22c"`: `a/b"c`,
		"{closure}": "{closure}", "{clo*": "{closure}", "alias": "alias", "{i8,%class.item}": "{ i8, %class.item }", "i8*": "i8*",
		"nodes": "", "%alias*x": "", "{i8} i8": "", "": "",
	} {
		subjects, err := p.Select(pattern)
		var names []string
		for _, s := range subjects {
			names = append(names, s.name())
		}
		if got := strings.Join(names, " "); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q and %v, want %q", pattern, got, err, want)
		}
	}
}

// chain defines count structs, each with the body that format gives for the number of the next.
func chain(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "%%t%d = type %s\n", i, fmt.Sprintf(format, i+1))
	}
	return text.String() + fmt.Sprintf("%%t%d = type { i8 }", count)
}

func TestExpansionStopsAtItsLimitsAndSaysSo(t *testing.T) {
	deep := firstTable(t, chain(100, "{ %%t%d }"), Options{Expand: true})
	if !strings.HasSuffix(deep, "%t33\n  (1 struct not expanded: the limit is 32 levels)\n") {
		t.Errorf("got\n%s", deep)
	}
	doubling := chain(30, "{ %%t%[1]d, %%t%[1]d }")
	wide := firstTable(t, doubling, Options{Expand: true})
	if lines := strings.Count(wide, "\n"); lines > mostNestedInTable+5 || !strings.HasSuffix(wide, "the limit is 10000 rows a table)\n") {
		t.Errorf("got %d lines, ending %q", lines, wide[len(wide)-100:])
	}
	p := printer(t, doubling, Options{Expand: true})
	p.nestedLeft = 10
	if p.Tables(p.Structs()[:1]); !strings.HasSuffix(p.out.String(), "rows a module; use --type)\n") {
		t.Errorf("got\n%s", p.out)
	}
}

func TestRowsFitTheTerminal(t *testing.T) {
	long := `%"struct.` + strings.Repeat("日本語::", 12) + `last"`
	text := "%struct.s = type { " + long + ", i8 }\n" + long + ` = type { i8 }
		!0 = !DICompositeType(tag: DW_TAG_structure_type, name: "s", size: 16, elements: !{!2, !3})
		!1 = !DIBasicType(size: 8)
		!2 = !DIDerivedType(tag: DW_TAG_member, name: "first", baseType: !1)
		!3 = !DIDerivedType(tag: DW_TAG_member, name: "` + strings.Repeat("n", 70) + `", baseType: !1, offset: 8)`
	for width := 60; width <= 100; width++ {
		_, rows, _ := strings.Cut(firstTable(t, text, Options{Width: width}), "\n")
		if !strings.Contains(rows, `::last"  first`) || runewidth.Wrap(rows, width) != rows {
			t.Errorf("at %d columns:\n%s", width, rows)
		}
	}
	if whole := firstTable(t, text, Options{}); !strings.Contains(whole, long) {
		t.Errorf("with no width:\n%s", whole)
	}
}

func TestColourAddsNothingButColour(t *testing.T) {
	const text = `%s = type { i8, [9 x i64], i16 }  @g = external global target("dx.Layout", %s, 112, 0, 16, 96)`
	options := Options{Expand: true, Reorder: true, MapBytes: true, CacheLine: 64}
	plain := firstTable(t, text, options)
	options.Color = true
	coloured := firstTable(t, text, options)
	if stripped := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured, ""); stripped != plain || coloured == plain {
		t.Errorf("got\n%s\nwant, in colour,\n%s", coloured, plain)
	}
}

func TestJSONCutsWhatItRepeats(t *testing.T) {
	name := "%" + strings.Repeat("n", 300)
	m := irread.Load(fmt.Sprintf(`target datalayout = "e%s"  %%s = type { %s, %[2]s }  %[2]s = type {}`, strings.Repeat("-i8:8", 1000), name), irread.Options{})
	p := NewPrinter(&bytes.Buffer{}, nil, m, 0, Options{})
	p.longTypes = mostLongJSONTypes - 1
	var got struct {
		Datalayout string
		Fields     []struct{ Type string }
	}
	if err := errors.Join(p.JSON(p.Structs()[:1], nil), json.Unmarshal(p.out.Bytes(), &got)); err != nil {
		t.Fatal(err)
	}
	if got.Datalayout != m.Layout.String()[:1000]+"..." || got.Fields[0].Type != name || got.Fields[1].Type != name[:200]+"..." {
		t.Errorf("got %+v", got)
	}
}
