package irread_test

import (
	"slices"
	"testing"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
)

func TestScannerYieldsEachTokenOnce(t *testing.T) {
	text := "skipped %T=type<{i8}> ; a comment\nb: /* another */ c\"a;\\22\" !x -1.5"
	want := []string{"%T", "=", "type", "<", "{", "i8", "}", ">", "b:", "c", `"a;\22"`, "!x", "-1.5"}
	var got []string
	s := irread.NewScanner(text, diag.Span{Start: 7, End: 1000})
	for token := s.Next(); !token.Empty(); token = s.Next() {
		got = append(got, token.In(text))
	}
	if !slices.Equal(got, want) {
		t.Errorf("tokens are %q, want %q", got, want)
	}
}

func TestDecode(t *testing.T) {
	for token, want := range map[string]string{
		`"a\00\\\q"`: "a\x00\\\\q", `%"P\61ir"`: "Pair", "@Pair": "Pair", "%007": "7", `%"7"`: `"7"`,
		"i8": "i8", "": "", "%": "%", `"`: `"`, `@"`: `@"`,
	} {
		if got := irread.Decode(token); got != want {
			t.Errorf("Decode(%q) = %q, want %q", token, got, want)
		}
	}
}
