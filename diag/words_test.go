package diag

import (
	"math"
	"testing"
)

func TestPrintable(t *testing.T) {
	for text, want := range map[string]string{
		`%"std::é 漢😀\0A"`:    `%"std::é 漢😀\0A"`,
		"a\nb\r\x1b[31m\x7f": `a\0Ab\0D\1B[31m\7F`,
		"\xff\u009b\u202e":   `\FF\C2\9B\E2\80\AE`,
		"a ###[error]b##[":   `a ###\5Berror]b##\5B`,
		" ::error::a":        ` \3A:error::a`,
	} {
		if got := Printable(text); got != want || Printable(got) != got {
			t.Errorf("Printable(%q) = %s, and then %s; want %s", text, got, Printable(got), want)
		}
	}
}

func TestWording(t *testing.T) {
	for _, c := range [][2]string{
		{Count(1, "byte"), "1 byte"},
		{Count(0, "byte"), "0 bytes"},
		{Count(int64(-8), "byte"), "-8 bytes"},
		{Count(uint64(math.MaxUint64), "bit"), "18446744073709551615 bits"},
		{Excerpt("a,\n\t b", 10), "a, b"},
		{Excerpt("ab漢c", 4), "ab..."},
		{Excerpt("abcd", 4), "abcd"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestNearest(t *testing.T) {
	if got, distance := Nearest("TRAGET", []string{"exclude", "target", "rules"}); got != "target" || distance != 2 {
		t.Errorf("got %q at %d", got, distance)
	}
	if got, _ := Nearest[string]("a", nil); got != "" {
		t.Errorf("got %q of no candidates", got)
	}
}
