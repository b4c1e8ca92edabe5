package irread

import (
	"slices"
	"strings"
	"testing"

	"github.com/irlayout/irlayout/diag"
)

func tokensOf(text string, advance func(*lexer)) (tokens []token) {
	l := newLexer(text, diag.Span{End: int32(len(text))}, nil)
	for advance(&l); l.tok.kind != tEOF; advance(&l) {
		tokens = append(tokens, l.tok)
	}
	return tokens
}

func TestLexerCutsTokensAsLLVMDoes(t *testing.T) {
	for text, want := range map[string]string{
		"%T=type{i8}":                    "%T|=|type|{|i8|}",
		"[4xi8]":                         "[|4|xi8|]",
		`c"C:\" ;"`:                      `c|"C:\"`,
		"a /* x **/ y */ b":              "a|b",
		"a;x\rb\x00c":                    "a|b|c",
		`i32: -1: "a b": getelementptr:`: `i32:|-1:|"a b":|getelementptr:`,
		"u0xFF 0xK12 1.5e+3 i32x":        "u0xFF|0xK12|1.5e+3|i32|x",
		`!a\41b !12 !"s" #0 #dbg_value`:  `!a\41b|!12|!|"s"|#0|#dbg_value`,
		"%12abc %a.b-c$ @0 ...":          "%12|abc|%a.b-c$|@0|...",
	} {
		var got []string
		for _, token := range tokensOf(text, (*lexer).next) {
			got = append(got, token.In(text))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q gives %q, want %s", text, got, want)
		}
	}
}

// The short way to a token must agree with the general one, whatever stands around it.
func TestShortTokensAreReadAsAnyOther(t *testing.T) {
	starts := []string{"ptr", "i8", "i64", "i9", "noundef", "target", "x", "zeroext", "%", "%0", "%123456", "%1234567", "!", "!7", "#", "#1",
		"0", "0x", "1234567", "12345678", ",", "}", "{", "~", "\xff"}
	for _, start := range starts {
		for follower := range 256 {
			for _, rest := range []string{"", " = ", "a:", "\n  =", " ("} {
				text := start + string([]byte{byte(follower)}) + rest + strings.Repeat(" x", shortTokenWindow)
				got, want := tokensOf(text, (*lexer).next), tokensOf(text, (*lexer).nextOfAnyKind)
				if !slices.Equal(got, want) {
					t.Fatalf("%q gives %v, want %v", text, got, want)
				}
			}
		}
	}
}
