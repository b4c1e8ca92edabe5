package shape

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/irlayout/irlayout/irread"
)

// shapeOf returns the shape of %t in a module for x86-64 that ends with `%t = type body`.
func shapeOf(t *testing.T, definitions, body string, role Role) *Shape {
	t.Helper()
	m := irread.Load("target triple = \"x86_64-linux-gnu\"\n"+definitions+"\n%t = type "+body, irread.Options{})
	if len(m.Errors) > 0 {
		t.Fatalf("%s: %s", body, m.Errors[0].Message)
	}
	return NewIR(m, role).Of(m.Types[len(m.Types)-1].Type)
}

func firstDifference(t *testing.T, a, b *Shape) int64 {
	t.Helper()
	at, err := NewComparer().FirstDifference(a, b)
	if err != nil {
		t.Fatal(err)
	}
	return at
}

func TestMirrorAgainstTruth(t *testing.T) {
	const unions = "%union.word = type { i32 }\n%union.long = type { i64 }"
	for name, c := range map[string]struct {
		mirror, truth string
		want          int64
	}{
		"grouping":                  {"{ { i32, i32 }, [2 x i64] }", "{ i32, { i32 }, i64, ptr }", Same},
		"lanes":                     {"{ [4 x float] }", "{ <4 x float> }", Same},
		"padded lanes":              {"{ [3 x float], [4 x i8] }", "{ <3 x float> }", Same},
		"padding in the mirror":     {"<{ i8, i8, [6 x i8], i64 }>", "{ i8, i64 }", Same},
		"padding in the truth":      {"{ i8, i64 }", "{ i8, [7 x i8], i64 }", Same},
		"a packed truth's i8":       {"{ i8, i16 }", "<{ i8, i8, i16 }>", Same},
		"an empty class":            {"{ i32, i64 }", "{ i32, { i8 }, i64 }", Same},
		"rustc's padding":           {"{ i16, [3 x i16], i64 }", "{ i16, i64 }", Same},
		"padding over two holes":    {"{ { i16, i8 }, i64 }", "{ i16, i8, [5 x i8], i64 }", Same},
		"all bytes":                 {"[16 x i8]", "{ i8, double }", Same},
		"some bytes":                {"{ i32, [8 x i8] }", "{ i32, i16, float }", Same},
		"an opaque truth":           {"{ i64, i64 }", "{ [16 x i8] }", Same},
		"a union's stand-in":        {"{ i32, i16, i64 }", "{ %union.long, i64 }", Same},
		"a union in the mirror":     {"{ %union.long }", "{ float, i32 }", Same},
		"a wider field":             {"{ i64, i64 }", "{ i32, i64 }", 0},
		"a narrower field":          {"{ i64, i16, i64 }", "{ i64, i32, i64 }", 8},
		"a missing byte":            {"{ i8, i32 }", "{ i8, i8, i32 }", 1},
		"a field too many":          {"{ i32, i32, i64 }", "{ i32, i64 }", 4},
		"swapped with bytes":        {"{ [4 x i8], i32 }", "{ i32, [4 x i8] }", 4},
		"bytes cut short":           {"{ [5 x i8], i64 }", "{ [7 x i8], i64 }", 5},
		"a scalar half in a hole":   {"{ [2 x i8], i32 }", "{ i32, i32 }", 2},
		"a scalar past a union":     {"{ i64, i64 }", "{ %union.word, i64 }", 0},
		"a missing union":           {"{ i32, i64 }", "{ i32, %union.word, i64 }", 4},
		"a smaller union":           {"{ %union.word, i64 }", "{ %union.long, i64 }", 0},
		"scalable against fixed":    {"{ <vscale x 2 x i32> }", "{ <2 x i32> }", 0},
		"a longer tail":             {"{ i64, [16 x i8] }", "{ i64, [0 x i8] }", 8},
		"the end of a vast array":   {"{ [999999999999 x i32], i16, i16 }", "{ [500000000000 x { i32, i32 }] }", 3999999999996},
		"vast arrays, out of phase": {"{ i32, [99999999999 x { i16, i16, i32 }], i16, i16 }", "{ [100000000000 x { i32, i16, i16 }] }", Same},
	} {
		if got := firstDifference(t, shapeOf(t, unions, c.mirror, Mirror), shapeOf(t, unions, c.truth, Truth)); got != c.want {
			t.Errorf("%s: %s against %s differs at %d, want %d", name, c.mirror, c.truth, got, c.want)
		}
	}
}

func TestFlexibleTails(t *testing.T) {
	for mirror, want := range map[string]bool{
		"{ i32, i8, [0 x i16] }":         false,
		"{ i32, i8, i8, [0 x i8] }":      false,
		"{ i32, i8 }":                    false,
		"{ i32, i8, [0 x i8] }":          true,
		"<{ i32, i8, i8, [0 x i32] }>":   true,
		"{ i32, i8, [0 x i8], [3 x i8]}": true,
	} {
		if _, _, got := FlexibleTails(shapeOf(t, "", mirror, Mirror), shapeOf(t, "", "{ i32, i8, [0 x i16] }", Truth)); got != want {
			t.Errorf("%s: differ = %v, want %v", mirror, got, want)
		}
	}
}

// The comparer skips and remembers. Looking at every byte does neither.
func TestAgreesWithEveryByte(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var randomType func(depth int) string
	randomType = func(depth int) string {
		switch choice := random.IntN(4); {
		case depth == 0 || choice == 0:
			return [...]string{"i16", "i16", "i16", "i16", "i16", "i32"}[random.IntN(6)]
		case choice == 1:
			return "{" + randomType(depth-1) + ", " + randomType(depth-1) + "}"
		}
		return fmt.Sprintf("[%d x %s]", random.IntN(9), randomType(depth-1))
	}
	scalarAt := func(s *Shape, offset int64) (start, size int64) {
		for part, ok := s.PartAt(offset); ok; part, ok = s.PartAt(offset - start) {
			s, start = part.Shape, start+part.Offset
		}
		if s.Kind == Hole {
			return 0, 0
		}
		return start, s.Size
	}
	for range 3000 {
		aText, bText := "{"+randomType(4)+"}", "{"+randomType(4)+"}"
		a, b := shapeOf(t, "", aText, Literal), shapeOf(t, "", bText, Literal)
		want := min(a.Size, b.Size)
		for offset := range want {
			aStart, aSize := scalarAt(a, offset)
			if bStart, bSize := scalarAt(b, offset); aStart != bStart || aSize != bSize {
				want = offset
				break
			}
		}
		if want == max(a.Size, b.Size) {
			want = Same
		}
		if got := firstDifference(t, a, b); got != want {
			t.Fatalf("%s against %s differs at %d, want %d", aText, bText, got, want)
		}
	}
}

func TestDoublingTypes(t *testing.T) {
	var doubling strings.Builder
	doubling.WriteString("%d0 = type { i32 }\n")
	for i := range 50 {
		fmt.Fprintf(&doubling, "%%d%d = type { %%d%d, %%d%d }\n", i+1, i, i)
	}
	a := shapeOf(t, doubling.String(), "{ %d50, i32 }", Mirror)
	if got := firstDifference(t, a, shapeOf(t, doubling.String(), "{ %d50, i16 }", Truth)); got != 4<<50 {
		t.Errorf("differs at %d, want the last field", got)
	}
	flat := shapeOf(t, "", fmt.Sprintf("{ [%d x i32] }", 1<<50+1), Truth)
	if _, err := NewComparer().FirstDifference(a, flat); !errors.Is(err, ErrTooComplex) {
		t.Errorf("got %v, want the limit", err)
	}
}

func TestChainOfTypesTakesLinearSteps(t *testing.T) {
	const length = 2000
	chain := func(innermost, link string, role Role) *Shape {
		var text strings.Builder
		text.WriteString("%c0 = type " + innermost + "\n")
		for i := range length {
			fmt.Fprintf(&text, "%%c%d = type "+link+"\n", i+1, i)
		}
		return shapeOf(t, text.String(), fmt.Sprintf("{ %%c%d }", length), role)
	}
	for _, c := range []struct {
		innermost, link string
		want            int64
	}{{"{ i32 }", "{ %%c%d }", Same}, {"{ i64 }", "{ %%c%d, i8 }", 0}} {
		a, b, comparer := chain("{ i32 }", c.link, Mirror), chain(c.innermost, c.link, Truth), NewComparer()
		for ; a.Kind == Record; a, b = a.Parts[0].Shape, b.Parts[0].Shape {
			if at, err := comparer.FirstDifference(a, b); at != c.want || err != nil {
				t.Fatal(at, err)
			}
		}
		if comparer.steps > 10*length {
			t.Errorf("%d types linked as %s took %d steps", length, c.link, comparer.steps)
		}
	}
}
