package upgrade_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/source"
	"github.com/irlayout/irlayout/internal/testenv"
	"github.com/irlayout/irlayout/internal/upgrade"
	"github.com/irlayout/irlayout/internal/workspace"
)

const (
	oldHeader = "target datalayout = \"e-p:32:32-i8:32\"\n"
	newHeader = "target datalayout = \"e-p:32:32-i8:8\"\n"
)

func load(t testing.TB, text string) *workspace.Document {
	t.Helper()
	scope, err := workspace.New(workspace.Settings{}).ScopeOf("a.ll")
	if err != nil {
		t.Fatal(err)
	}
	return scope.Load(text)
}

func mustUpgrade(t *testing.T, d *workspace.Document) *workspace.Document {
	t.Helper()
	upgraded, obstacles := upgrade.Apply(d)
	if obstacles != nil {
		t.Fatalf("%s, at %.80q", obstacles[0].Message, d.File.Text[obstacles[0].Span.Start:])
	}
	if again, obstacles := upgrade.Apply(upgraded); again != upgraded || obstacles != nil {
		t.Fatalf("a second upgrade is not idle: %v", obstacles)
	}
	return upgraded
}

// withHeader gives a module the usual datalayout, unless it has its own.
func withHeader(header, text string) string {
	if strings.Contains(text, "target datalayout") {
		return text
	}
	return header + text
}

// sides splits a text in which each change is written «old→new», or «new» for an insertion.
func sides(marked string) (before, after string) {
	for {
		plain, rest, found := strings.Cut(marked, "«")
		if before, after = before+plain, after+plain; !found {
			return before, after
		}
		change, rest, _ := strings.Cut(rest, "»")
		if was, is, replaces := strings.Cut(change, "→"); replaces {
			before, change = before+was, is
		}
		after, marked = after+change, rest
	}
}

const pair = "%S = type { i8«, [3 x i8]», i8«, [0 x i32]» }\n"

var rewrites = map[string]string{
	"struct that needs nothing": "%S = type { i32, i8, i32, i8 }",
	"between weaker fields":     "%S = type { i32, i16«, [2 x i8]», i8«, [3 x i8]», i16 }",
	"packed":                    "%S = type <{ i8«, [3 x i8]», i16, i4«, [3 x i8]» }>",
	"nested, with comments":     "%S = type { i1, { i8«, [0 x i32]» /* a */ }, ; b\n [2 x «[4 x »i8«]»] }",
	"behind a pointer":          "%S = type { { i8«, [0 x i32]» }*, void ({ i8«, [0 x i32]» }*)*, { i8«, [0 x i32]» } }",
	"alias":                     "%B = type i8 %A = type [2 x «[4 x »%B«]»] @g = global %A «c\"a\\22\"→[[4 x i8] c\"a\\00\\00\\00\", [4 x i8] c\"\\22\\00\\00\\00\"]», align 8",
	"vector":                    "%S = type { i32, <4 x i8> } @g = global <2 x i8> <i8 1, i8 2>",
	"default of i1":             `target datalayout = "e-i4:32-«i8:32→i8:8-i1:8»" %S = type { i1, i1 }`,
	"preferred alignment":       `target datalayout = "i8:«16→8»:32" @g = global [1 x «[2 x »i8«]»] undef @e = external global [1 x «[2 x »i8«]»]«, align 2»`,
	"specifier of no width":     `target datalayout = "e-i8:«32-f:64:64→8»"`,
	"overridden specifier":      `target datalayout = "i8:«32→8»-i8:8" %S = type { i8, i8 } @g = global i8 1`,
	"vector as the aligner":     `target datalayout = "i8:«128→8»" %S = type { i8«, [0 x <16 x i8>]» }`,
	"struct constant":           pair + `@g = global %"\53" { i8 1«, [3 x i8] zeroinitializer», i8 2«, [0 x i32] zeroinitializer» }`,
	"array constant":            "@g = global [1 x «[4 x »i8«]»] [«[4 x i8] [»i8 7«, i8 0, i8 0, i8 0]»]«, align 4», section \"s\"",
	"large global":              "@g = global [5 x «[4 x »i8«]»] zeroinitializer",
	"scalar globals":            "@a = common global «i8 0→[4 x i8] zeroinitializer, align 4» @b = global «i8→[4 x i8]» «[i8 »add (i8 1, i8 2)«, i8 0, i8 0, i8 0]», align 1",
	"typed use of a global":     `@a = addrspace(1) global «i8→[4 x i8]» undef, align 4 @p = global i8 addrspace(1)* «@"a"→bitcast ([4 x i8] addrspace(1)* @"a" to i8 addrspace(1)*)»`,
	"constant GEPs":             pair + "@p = global ptr getelementptr (i8, ptr getelementptr (%S, ptr null, i32 1, i32 «1→2»), «i8 -100→i32 -400»)",
	"blob in metadata":          "@g = global [1 x «[4 x »i8«]»] undef, align 4 !0 = !{[1 x i8] c\"a\"}",
	"only ever in registers":    "declare { i8, i1 } @llvm.uadd.with.overflow.i8(i8, i8) declare void @f([2 x i8])",
	"passed by value":           "%S = type { i8«, [0 x i32]», i8«, [0 x i32]» } %R = type { i8«, [0 x i32]», i16«, [0 x i32]» } declare %R @f(i32, %S)",
	"byval":                     "declare void @f(ptr byval(«i8→[4 x i8]»)« align 4», ptr align 8 byval([2 x «[4 x »i8«]»]), ptr sret(i8))",
	"assertions":                pair + "; irlayout:assert offsetof([2 x %S], 1, «0x1→2») == 12\n; irlayout:assert sizeof([2 x «[4 x »i8«]»]) == 8\n; irlayout:assert nonsense(",
	"opaque pointers": pair + `define void @f(ptr %p, i8 %n, <2 x i32> %v) {
  %a = alloca «i8→[4 x i8]», i8 %n«, align 4»
  %b = getelementptr «i8→[4 x i8]», ptr %p, i8 %n
  %c = getelementptr «i8→[4 x i8]», ptr %p, <2 x i32> %v
  %d = getelementptr [2 x «[4 x »i8«]»], ptr %p, i32 1, i8 %n«, i32 0», !x !0
  %e = getelementptr %S, ptr %p, <2 x i32> %v, <2 x i32> <i32 «1→2», i32 «1→2»>
  %f = getelementptr %S, ptr %p, i32 0, «i2 1→i32 2»
  %g = getelementptr <4 x i8>, ptr %p, i32 1, i32 «1→4»
  store i8 %n, ptr %p«, align 4»
  store i8 %n, ptr %p, align 1
  atomicrmw add ptr %p, i8 1 seq_cst
  ret void
}`,
	"typed pointers": "define void @f(i8* %p, i8 %n, i64 %scaled.1) {\r\n" +
		"\t«%scaled.2 = sext i8 %n to i32\r\n\t%scaled.3 = mul i32 %scaled.2, 4\r\n\t»%1 = getelementptr i8, i8* %p, «i8 %n→i32 %scaled.3» " +
		"«%scaled.4 = mul i64 %scaled.1, 4 »getelementptr i8, i8* %p, i64 «%scaled.1→%scaled.4»\r\n" +
		"\t%a = alloca i8«, i32 4, align 4» %b = alloca i8, «i8 200→i64 800», align 1 ret void }",
	"vectors of byte offsets": `define void @f(i8* %p, <2 x i8> %v) {
  «%scaled.1 = sext <2 x i8> %v to <2 x i32>
  %scaled.2 = mul <2 x i32> %scaled.1, <i32 4, i32 4>
  »%a = getelementptr i8, i8* %p, «<2 x i8> %v→<2 x i32> %scaled.2»
  «%scaled.3 = mul <2 x i32> <i32 1, i32 0>, <i32 4, i32 4>
  »%b = getelementptr i8, i8* %p, <2 x i32> «<i32 1, i32 0>→%scaled.3»
  %c = getelementptr i8, i8* %p, <2 x i32> «<i32 1, i32 1>→<i32 4, i32 4>»
  %d = getelementptr i8, i8* %p, «<2 x i8> <i8 99, i8 99>→<2 x i32> <i32 396, i32 396>»
  ret void
}`,
	"values": pair + `define void @f(ptr %p) {
S:
  %v = load %S, ptr %p
  %w = insertvalue %S %v, i8 1, «1→2»
  %S2 = add i8 1, 1
  %a = load { i32, [2 x «[4 x »i8«]»] }, ptr %p
  %e = extractvalue { i32, [2 x «[4 x »i8«]»] } %a, 1, 1«, 0»
  switch i8 1, label %S [ i8 1, label %next ]
next:
  %x = phi %S [ { i8 1«, [3 x i8] zeroinitializer», i8 2«, [0 x i32] zeroinitializer» }, %S ], [ { i8 3«, [3 x i8] zeroinitializer», i8 4«, [0 x i32] zeroinitializer» }, %next ]
  br label %next
}`,
	"noundef load": "define void @f(ptr %p) { %v = load { i8«, [0 x i32]», i8«, [0 x i32]» }, ptr %p, !noundef !{} ret void }",
	"split-file": "; RUN: split-file %s %t\n;--- a.ll\ntarget datalayout = \"i8:«16→8»\"\n%S = type { i8«, [0 x i16]» }\n" +
		";--- b.ll\n%S = type { i8 }\n;--- c.txt\n%S = type { i8 }\n",
}

func TestRewrites(t *testing.T) {
	for name, marked := range rewrites {
		t.Run(name, func(t *testing.T) {
			before, after := sides(marked)
			if got, want := mustUpgrade(t, load(t, withHeader(oldHeader, before))).File.Text, withHeader(newHeader, after); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

// In each module «» marks every obstacle. The key is part of its message.
var refusals = map[string]string{
	"a RUN: line":             "«»; RUN: opt -data-layout=i8:32 %s\n; no target datalayout",
	"has an error":            "%S = type { «%missing» }",
	"layout is not known":     "@p = global ptr «getelementptr ({ i8 }, ptr null, i32 0, i32 1)»",
	"would still reject":      `target datalayout = "i8:32-«S0»"`,
	"no type but i8":          `target datalayout = "i8:16-i16:8-v16:8-v15:8" %S = type «{ i8 }»`,
	"wraps its size":          "@g = external global «[4611686018427387904 x i8]»",
	"has 1 field":             "@g = global { i8, i8 } «{ i8 1 }»",
	"select no part":          "%S = type { i8, i8 } define void @f(%S %s) { extractvalue «%S» %s, 2 ret void }",
	"an intrinsic or":         "@g = global { i8, i1 } undef declare «{ i8, i1 }» @llvm.uadd.with.overflow.i8(i8, i8)",
	"inline assembly":         `%S = type { i8, i8 } define void @f() { call «%S» asm "", "=r,=r"() ret void }`,
	"cmpxchg":                 "@g = global { i8, i1 } undef define void @f(ptr %p) { cmpxchg ptr %p, «i8» 0, i8 1 seq_cst seq_cst ret void }",
	"selects its parts":       "%S = type { i8, i8 } define void @f(ptr %p) { call ptr @llvm.preserve.struct.access.index(ptr elementtype(«%S») %p, i32 1, i32 1) ret void }",
	"part of this value":      "%P = type <{ i8, i8 }> %A = type { [2 x i8] } declare «%A» @f(«%P», ptr byval(%P))",
	"typeAnnotations":         "%S = type { i8, i8 } !dx.typeAnnotations = !{!0} !0 = !{i32 0, «%S» undef, %S* null}",
	"only its target":         `%S = type { i8, i8 } @g = external global «target("dx.RawBuffer", %S, 0, 0)» @h = external global «target("dx.Padding", 4)»`,
	"llvm.metadata":           `«@s» = constant [2 x i8] c"a\00", section "llvm.metadata"`,
	"wrap it in a struct":     "declare void @f(i8* byval(«i8»))",
	"index must be":           "@g = global <2 x i8*> getelementptr (i8, i8* null, «<2 x i32> <i32 0, i32 1>») define void @f(i8* %p, <vscale x 2 x i32> %v) { getelementptr i8, i8* %p, «<vscale x 2 x i32> %v» getelementptr i8, i8* %p, «i32 ptrtoint (<2 x i8*>* @g to i32)» ret void }",
	"would grow by":           "define void @f(i8* %p, <4000000000 x i32> %v) { getelementptr i8, i8* %p, «<4000000000 x i32> %v» ret void }",
	"count must be":           "define void @f(i8* %p, i32 %n) { alloca i8, «i32 %n» ret void }",
	"use extractelement":      "@p = global ptr getelementptr (<2 x i24>, ptr null, i32 0, «i32 1»)",
	"asserts a number":        "; irlayout:assert «sizeof(i8) == 4»\n; irlayout:assert «alignof([2 x i8]) == 4»\n; irlayout:assert «offsetof(<2 x i8>, 1) == 4»",
	"would grow by more than": `target datalayout = "i8:32768" @s = constant [20000 x i8] «c"` + strings.Repeat("a", 20000) + `"»`,
}

func TestRefusals(t *testing.T) {
	for message, marked := range refusals {
		t.Run(message, func(t *testing.T) {
			marked = withHeader(oldHeader, marked)
			d := load(t, strings.NewReplacer("«", "", "»", "").Replace(marked))
			result, obstacles := upgrade.Apply(d)
			if result != d {
				t.Fatalf("upgraded to\n%s", result.File.Text)
			}
			var marks []diag.Edit
			for _, o := range obstacles {
				if marks = append(marks, diag.Edit{Span: o.Span, Text: "«" + o.Span.In(d.File.Text) + "»"}); !strings.Contains(o.Message, message) || o.Severity != diag.Error {
					t.Errorf("%v: %s", o.Severity, o.Message)
				}
			}
			if got := diag.Apply(d.File.Text, marks); got != marked {
				t.Errorf("the obstacles are\n%.300s\nwant\n%.300s", got, marked)
			}
		})
	}
}

func TestLargeModules(t *testing.T) {
	const n = 20_000
	repeat := func(count int, line func(int) string) string {
		var out strings.Builder
		for i := range count {
			out.WriteString(line(i))
		}
		return out.String()
	}
	for name, text := range map[string]string{
		"chain": "%t0 = type { i8 }\n" + repeat(n, func(i int) string { return fmt.Sprintf("%%t%d = type { i8, i8, %%t%d }\n", i+1, i) }),
		"doubling": "%t0 = type { i8 }\n" + repeat(50, func(i int) string { return fmt.Sprintf("%%t%d = type { %%t%d, %%t%[2]d }\n", i+1, i) }) +
			"declare void @f(%t50)",
		"wide": "%S = type { " + strings.Repeat("i8, ", n) + "i8 }\n" +
			repeat(n, func(i int) string {
				return fmt.Sprintf("@p%d = global ptr getelementptr (%%S, ptr null, i32 0, i32 %d) ", i, n)
			}),
		"deep":  "%S = type " + strings.Repeat("{ i8, ", 9000) + "i8" + strings.Repeat(" }", 9000),
		"array": "@g = global [4000000000 x i8] zeroinitializer",
	} {
		before := load(t, oldHeader+text)
		if !slices.Equal(places(before.Units[0].Module), places(mustUpgrade(t, before).Units[0].Module)) {
			t.Errorf("%s: the layout changed", name)
		}
	}
}

func TestCorpus(t *testing.T) {
	upgraded := 0
	for _, entry := range source.Discover([]string{testenv.Shared(t, "corpus")}) {
		text, err := os.ReadFile(entry.Path)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(string(text), "-i8:32") {
			continue
		}
		before := load(t, string(text))
		after := mustUpgrade(t, before)
		if !slices.Equal(places(before.Units[0].Module), places(after.Units[0].Module)) {
			t.Errorf("%s: the layout changed", entry.Path)
		}
		if after != before {
			upgraded++
		}
	}
	if upgraded < 100 {
		t.Errorf("only %d files were upgraded", upgraded)
	}
}

func FuzzUpgrade(f *testing.F) {
	for _, marked := range rewrites {
		before, _ := sides(marked)
		f.Add(withHeader(oldHeader, before))
	}
	for _, marked := range refusals {
		if len(marked) < 1000 {
			f.Add(withHeader(oldHeader, strings.NewReplacer("«", "", "»", "").Replace(marked)))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		d := load(t, text)
		result, obstacles := upgrade.Apply(d)
		for _, o := range obstacles {
			if result != d || o.Span.Start < 0 || o.Span.Start > o.Span.End || int(o.Span.End) > len(text) {
				t.Fatalf("bad refusal: %+v", o)
			}
		}
		if again, _ := upgrade.Apply(result); again != result {
			t.Fatal("a second upgrade changes the module")
		}
	})
}
