package irread_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/irlayout/irlayout/check"
	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
)

// errorsIn returns each error as its rule and the text that it points at.
func errorsIn(text string) (found []string) {
	for _, d := range check.Run(irread.Load(text, irread.Options{}), check.Options{}) {
		if d.Severity == diag.Error {
			found = append(found, fmt.Sprintf("%s at %s", d.Rule, d.Span.In(text)))
		}
	}
	return found
}

func withPointer(body string) string { return "define void @f(ptr %p) {\n" + body + "\nret void\n}\n" }

// llvm-as 22 accepts each of these that has no error, and rejects the others.
func TestVerdicts(t *testing.T) {
	const pair = "%T = type { i8, i32 }\n"
	for text, want := range map[string][]string{
		"": nil,
		withPointer("getelementptr nuw inbounds nusw nuw i8, ptr %p"):   nil,
		withPointer("getelementptr nsw i8, ptr %p"):                     {"syntax at nsw"},
		withPointer("getelementptr inbound i8, ptr %p"):                 {"syntax at inbound"},
		withPointer("getelementptr inrange(0, 8) i8, ptr %p"):           {"syntax at inrange"},
		"@g = global ptr getelementptr nuw inrange(-8, 8) (i8, ptr @g)": nil,
		"@g = global ptr getelementptr inrange(8, 8) (i8, ptr @g)":      {"syntax at inrange(8, 8)"},
		"@g = global ptr getelementptr inrange(0, 8) nuw (i8, ptr @g)":  {"syntax at nuw"},

		withPointer("%v = getelementptr i8, ptr %p, <2 x i32> zeroinitializer\ngetelementptr i8, <2 x ptr> %v"): nil,
		withPointer("%v = getelementptr i8, ptr %p, <2 x i32> zeroinitializer\ngetelementptr i8, ptr %v"):       {"gep-operand at ptr %v"},

		pair + withPointer("getelementptr %T, ptr %p, i32 0, i32 xor (i32 undef, i32 undef)"):                nil,
		pair + withPointer("getelementptr %T, ptr %p, i32 0, i32 xor (i32 undef, i32 undef), i32 0"):         {"gep-not-indexable at i32 0"},
		pair + withPointer("getelementptr %T, ptr %p, i32 0, i32 xor (i32 poison, i32 undef)"):               {"gep-index-not-constant at i32 xor (i32 poison, i32 undef)"},
		pair + withPointer("getelementptr %T, ptr %p, i32 0, i32 bitcast (float 0x36A0000000000000 to i32)"): nil,
		pair + withPointer("getelementptr %T, ptr %p, i32 0, i32 bitcast (float 1.0 to i32)"):                {"gep-index-out-of-range at i32 bitcast (float 1.0 to i32)"},

		withPointer("alloca %T, align 4") + pair:                          nil,
		withPointer("alloca [2 x %T]") + pair:                             {"invalid-type at [2 x %T]"},
		withPointer(`alloca { target("dx.Padding", 4) }`):                 {`invalid-type at { target("dx.Padding", 4) }`},
		withPointer(`alloca target("dx.X", target("dx.Padding", 4))`):     nil,
		`@g = external global { target("dx.Padding", 4) }`:                nil,
		`@g = external global [1 x target("unknown")]`:                    {`invalid-type at [1 x target("unknown")]`},
		"@g = external global <vscale x 2 x i8>":                          {"invalid-type at <vscale x 2 x i8>"},
		"%O = type opaque\n@g = external global [2 x %O]":                 nil,
		"%O = type opaque\ndefine void @f(ptr byval(%O) %p) { ret void }": {"invalid-type at %O"},
		withPointer("call void @f(void* null)\ncall void @f(void* null)"): {"invalid-type at void*", "invalid-type at void*"},
	} {
		if got := errorsIn(text); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q in:\n%s", got, want, text)
		}
	}
}

func TestDXCMayWriteMetadataBeforeANode(t *testing.T) {
	if got := errorsIn(`!0 = metadata !{metadata !"zero"}`); got != nil {
		t.Error(got)
	}
}

func TestOneMistakeGivesOneFindingAndReadingGoesOn(t *testing.T) {
	const later = "%Later = type { void }\n"
	for mistake, want := range map[string]string{
		"%T = type { i8, i32\n":                                    "syntax at ",
		"%T = type { i8 i32 }\n@g = external global %T\n":          "syntax at i32",
		"@s = global [2 x i8] c\"a\n@t = global [1 x i8] c\"b\"\n": "syntax at \"a",
		withPointer("%q = getelementptr i8, ptr %p, 4"):            "syntax at 4",
		withPointer("call void @f(ptr %p"):                         "syntax at (",
		withPointer("%x = load i8, ptr %p, align 3"):               "syntax at 3",
		"define void @f() {\n  ret void\n":                         "syntax at {",
		"!0 = !DILocation(line: 1\n":                               "syntax at (",
	} {
		if got := errorsIn(mistake + later); !slices.Equal(got, []string{want, "invalid-type at void"}) {
			t.Errorf("got %q, want %q and the later fault, in:\n%s", got, want, mistake)
		}
	}
}

func TestValuesLostToASyntaxErrorAreNotTakenForTypes(t *testing.T) {
	got := errorsIn("define iX @f(iX %x, iX %y) {\n%r = udiv iX %x, 5\ncall void @g(iX %y, %Never %r)\nret iX %r\n}")
	if want := []string{"syntax at iX", "syntax at iX", "undefined-type at %Never"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEveryPrefixOfAModuleHasAtMostOneSyntaxError(t *testing.T) {
	for _, text := range fixtures(t) {
		// A cut in a string of several lines is read as a lost quote, and the lines after it as code.
		longString := slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool { return strings.Count(line, `"`)%2 == 1 })
		if len(text) > 1000 || longString || len(irread.Load(text, irread.Options{}).Errors) > 0 {
			continue
		}
		for end := range len(text) {
			// The 3 that is left of "align 32" is a fault of its own.
			if end > 0 && unicode.IsDigit(rune(text[end-1])) && unicode.IsDigit(rune(text[end])) {
				continue
			}
			found := slices.DeleteFunc(errorsIn(text[:end]), func(e string) bool { return !strings.HasPrefix(e, "syntax") })
			if len(found) > 1 {
				t.Fatalf("got %q in:\n%s", found, text[:end])
			}
		}
	}
}

func TestNestingUpToTheLimitIsReadAndBeyondItRefused(t *testing.T) {
	for name, nested := range map[string]func(depth int) string{
		"structs": func(n int) string { return "@g = external global " + strings.Repeat("{", n) + strings.Repeat("}", n) },
		"stars":   func(n int) string { return "@g = external global i8" + strings.Repeat("*", n) },
		"tuples":  func(n int) string { return "!0 = " + strings.Repeat("!{", n) + strings.Repeat("}", n) },
		"GEPs": func(n int) string {
			return "@g = global " + strings.Repeat("ptr getelementptr (i8, ", n) + "ptr @g" + strings.Repeat(", i32 1)", n)
		},
	} {
		if got := errorsIn(nested(irread.MaxNesting - 1)); got != nil {
			t.Errorf("%s within the limit: %.200q", name, got)
		}
		if got := errorsIn(nested(irread.MaxNesting + 10)); len(got) != 1 || !strings.HasPrefix(got[0], "limit-exceeded") {
			t.Errorf("%s beyond the limit: %.200q", name, got)
		}
	}
}
