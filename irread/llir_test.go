package irread_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irlayout/irlayout/check"
	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
)

// inFunction wraps instructions in a function that has a struct, a vector and a number to hand.
func inFunction(instructions string) string {
	return "%T = type { i32, <4 x i8>, i8* }\ndefine void @f(%T* %p, i32 %n) {\n" + instructions + "\nret void\n}\n"
}

// repeatedLines returns format once for each number from 1 to n, given that number and the one before it.
func repeatedLines(n int, format string) string {
	var text strings.Builder
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&text, format+"\n", i, i-1)
	}
	return text.String()
}

func TestLLIRNamesOneFault(t *testing.T) {
	const loader = irread.RuleLoader
	tests := []struct {
		name, text string
		rule       diag.Rule
		at         string // the text from the finding's start on
		says       string
	}{
		{"index past the end", inFunction("%q = getelementptr %T, %T* %p, i32 0, i32 3"), "gep-index-out-of-range", "i32 3", "3 fields"},
		{"runtime field", inFunction("%q = getelementptr %T, %T* %p, i32 0, i32 %n"), "gep-index-not-constant", "i32 %n", ""},
		{"through a pointer", inFunction("%q = getelementptr %T, %T* %p, i32 0, i32 2, i32 0\n"), "gep-not-indexable", "i32 0\n", ""},
		{"integer base", inFunction("%q = getelementptr %T, i32 %n, i32 0"), "gep-operand", "i32 %n,", ""},
		{"undefined type", "%A = type { %B }", irread.RuleUndefinedType, "%B", ""},
		{"struct in itself", "%A = type { [0 x %A] }", irread.RuleRecursiveType, "[0", ""},
		{"alias of itself", "%A = type [1 x %A]\n@a = global %A zeroinitializer\n@b = global [1 x %A] [%A undef]", irread.RuleRecursiveType, "%A]", ""},
		{"negative length", "%A = type [-1 x i8]", irread.RuleInvalidType, "-1", ""},
		{"lost comma", "%A = type { i8 i8 }", irread.RuleSyntax, "i8 }", ""},
		{"word that llir drops", "%A = type { b8 }", irread.RuleSyntax, "b8", ""},
		{"open function", "define void @f() {\n ret void\n\n\n@g = global i8 0", irread.RuleSyntax, "{", "never closed"},
		{"deep type", "%A = type " + strings.Repeat("[1 x ", 200_000) + "i8" + strings.Repeat("]", 200_000), irread.RuleLimitExceeded, "[1", ""},
		{"deep metadata", "!0 = " + strings.Repeat("!{", 200_000) + strings.Repeat("}", 200_000), irread.RuleLimitExceeded, "", ""},
		{"metadata just too deep", "!0 = " + strings.Repeat("!{", irread.MaxNesting+9) + strings.Repeat("}", irread.MaxNesting+9), irread.RuleLimitExceeded, "", ""},

		{"opaque pointer", "%A = type { i8 }\n%B = type { ptr }", loader, "ptr", "opaque pointer"},
		{"opaque pointer above a fault", "%B = type { ptr }\n%A = type { i8 i8 }", loader, "ptr", "opaque pointer"},
		{"type that llir drops", "%A = type { x86_amx }", loader, "x86_amx", "does not know"},
		{"block comment", "%A = type { i8 /* */ }", loader, "/*", "comments"},
		{"newer flag", inFunction("%q = getelementptr nuw %T, %T* %p, i32 0"), loader, "nuw", "'nuw'"},
		{"panic", "%A = type { i8, bfloat }", loader, "bfloat", "panicked"},
		{"undefined global", "@a = global i8 0\n@b = global i8* @c\n@d = global i8* @e", loader, "@c", "@c"},
		{"undefined local", "define i8 @g(i8 %x) {\nret i8 %x\n}\n" + inFunction("%y = add i8 %x, 1"), loader, "%x, 1", "%x"},
		{"misnumbered local", inFunction("%7 = add i32 %n, 1"), loader, "%7", "expected %1"},
		{"function defined twice", "declare void @f()\ndeclare void @f(i8)\n@p = global void ()* @f", loader, "@f(i8)", "already"},
		{"initializer of another type", "@a = global i8 0\n@s = global [2 x i8] c\"abc\"\n@z = global i8 0", loader, `c"abc"`, "mismatch"},
		{"half that llir would print", "@b = global i8 fadd (half 1.0e30, half 1.0)", loader, "fadd", "mismatch"},
		{"half in an array", "@b = global i8 extractvalue ([1 x half] [half 1.0e30], 0)", loader, "extractvalue", "mismatch"},
		{"doubling aliases", "%a0 = type i8\n" + repeatedLines(200, "%%a%d = type [1 x { %%a%[2]d, %%a%[2]d }]") + "@g = global [1 x %a200] [%a200 undef]", loader, "%a", "aliases"},
		{"chain of aliases", "%a0 = type i8\n" + repeatedLines(100_000, "%%a%d = type %%a%d"), loader, "%a", "aliases"},
		{"endless number", "@g = global i8 " + strings.Repeat("7", 1_000_000), loader, "777", "length"},
		{"endless word", "declare void @f() " + strings.Repeat("x", 1_000_000), loader, "xxx", "length"},
		{"many block addresses", "define void @f() {\n" + repeatedLines(20_000, "b%d: indirectbr i8* blockaddress(@f, %%b%d), []") + "b0: ret void\n}", loader, "blockaddress", "searches"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			findings := check.Run(loadQuietly(t, test.text), check.Options{})
			if len(findings) != 1 {
				t.Fatalf("got %d findings, want 1: %v", len(findings), findings)
			}
			d := findings[0]
			if at := test.text[d.Span.Start:]; d.Rule != test.rule || !strings.HasPrefix(at, test.at) || !strings.Contains(d.Message, test.says) {
				t.Errorf("got [%s] %q at %.30q, want [%s] with %q at %q", d.Rule, d.Message, at, test.rule, test.says, test.at)
			}
			if d.Rule == loader && !strings.Contains(d.Message, "--loader native") {
				t.Errorf("%q does not point to the native loader", d.Message)
			}
		})
	}
}

func TestLLIRLoadsWithoutAWord(t *testing.T) {
	for name, text := range map[string]string{
		"nothing":           "",
		"only a comment":    "; nothing",
		"lane of a vector":  inFunction("%q = getelementptr %T, %T* %p, i32 0, i32 1, i32 2, !a !{}\nstore i8 0, i8* %q"),
		"wrapped field":     inFunction("%q = getelementptr %T, %T* %p, i32 0, i32 4294967296"),
		"folded field":      inFunction("%q = getelementptr %T, %T* %p, i32 0, i32 add (i32 1, i32 1)"),
		"unknown attribute": "declare void @f(i8* dead_on_unwind)",
		"deep type":         "%A = type " + strings.Repeat("[1 x ", 5000) + "i8" + strings.Repeat("]", 5000),
		"chain of structs":  "%s0 = type { i8 }\n" + repeatedLines(20_000, "%%s%d = type { %%s%d }"),
		"cyclic metadata":   "!0 = !{!1}\n!1 = !{!0}",
	} {
		t.Run(name, func(t *testing.T) {
			if findings := check.Run(loadQuietly(t, text), check.Options{}); len(findings) > 0 {
				t.Errorf("got %v", findings)
			}
		})
	}
}

func TestLLIRLoadsAPart(t *testing.T) {
	const before, module = "not IR\n", "%A = type { i8 }\n@g = global i8* @h\n"
	text := before + module + "nor this"
	part := diag.Span{Start: int32(len(before)), End: int32(len(before + module))}
	m := irread.Load(text, irread.Options{Loader: irread.LLIR, Part: &part})
	if len(m.Types) != 1 || m.Types[0].Span.In(text) != "%A" || len(m.Errors) != 1 || m.Errors[0].Span.In(text) != "@h" {
		t.Errorf("got types %v and errors %v, want %%A and an error at @h", m.Types, m.Errors)
	}
}

// A module that is cut short, or has lost a byte, may not crash either loader, and llir may not pass what the native one refuses.
func TestLLIROnDamagedText(t *testing.T) {
	content, err := os.ReadFile(filepath.Join("testdata", "typed-pointers.ll"))
	if err != nil {
		t.Fatal(err)
	}
	const stride = 23
	for i := 0; i < len(content); i += stride {
		for _, text := range []string{string(content[:i]), string(content[:i]) + string(content[i+1:])} {
			m := loadQuietly(t, text)
			if native := irread.Load(text, irread.Options{}); len(native.Errors) > 0 && len(m.Errors) == 0 {
				t.Errorf("damage at byte %d: only the native loader says %q", i, native.Errors[0].Message)
			}
			for _, d := range check.Run(m, check.Options{}) {
				if d.Span.Start < 0 || d.Span.Start > d.Span.End || int(d.Span.End) > len(text) {
					t.Errorf("damage at byte %d: %q has the span %v", i, d.Message, d.Span)
				}
			}
		}
	}
}
