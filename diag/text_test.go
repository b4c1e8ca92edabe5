package diag

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mattn/go-runewidth"
)

// marked returns a file with the text, and a warning on what « and » enclose in it.
func marked(text string) (*File, []Diagnostic) {
	before, rest, _ := strings.Cut(text, "«")
	inside, after, _ := strings.Cut(rest, "»")
	span := Span{int32(len(before)), int32(len(before) + len(inside))}
	return &File{Name: "a.ll", Text: before + inside + after}, []Diagnostic{{Span: span, Severity: Warning, Rule: "r", Message: "m"}}
}

func snippetOf(t *testing.T, text string, width int) (source, underline string) {
	t.Helper()
	var out strings.Builder
	file, findings := marked(text)
	if err := WriteText(&out, file, findings, Style{Snippets: true, Width: width}); err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(out.String(), "\n")
	if len(lines) != 4 {
		t.Fatalf("%q gives %q, want three lines", text, out.String())
	}
	const gutter = len("    1 | ")
	return lines[1][gutter:], lines[2][gutter:]
}

func TestSnippets(t *testing.T) {
	long := strings.Repeat("0123456789", 100)
	for _, c := range []struct{ text, source, underline string }{
		{"a «bcd» e\r\nnext", "a bcd e", "  ^~~"},
		{"\ta\t«b»", "    a    b", "         ^"},
		{"漢😀 «字» x", "漢😀 字 x", "     ^~"},
		{"e\u0301 «x»", "e\u0301 x", "  ^"},
		{"\x1b\xff «x»", `\1B\FF x`, "       ^"},
		{"a «b\nc» d", "a b", "  ^"},
		{"ab«»", "ab", "  ^"},
		{"ab\r«»\n", "ab", "  ^"},
		{"«»", "", "^"},
		{"##«[»error]", `##\5Berror]`, "  ^~~"},
		{"#«#»[error]", `##\5Berror]`, " ^"},
		{"«x»" + long, "x0123456789012345678901234567...", "^"},
		{long + "«x»", "...2345678901234567890123456789x", strings.Repeat(" ", 31) + "^"},
		{long + "«x»" + long, "...234567890123456789x0123456...", strings.Repeat(" ", 21) + "^"},
		{"a «" + long + "» b", "a 012345678901234567890123...", "  ^" + strings.Repeat("~", 26)},
	} {
		if source, underline := snippetOf(t, c.text, 40); source != c.source || underline != c.underline {
			t.Errorf("%.40q gives\n%s\n%s\nwant\n%s\n%s", c.text, source, underline, c.source, c.underline)
		}
	}
}

func TestSnippetsFitAndPointAtTheSpan(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := []string{"a", " ", "\t", "漢", "😀", "\x1b", "\xff"}
	filler := func() string {
		var text strings.Builder
		for range random.IntN(1 << random.IntN(9)) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		return text.String()
	}
	for range 1000 {
		text, width := filler()+"«X"+filler()+"»"+filler(), 32+random.IntN(90)
		source, underline := snippetOf(t, text, width)
		before, _, found := strings.Cut(source, "X")
		if !found || runewidth.StringWidth(before) != strings.Index(underline, "^") || runewidth.StringWidth(source) > width-8 {
			t.Fatalf("%q at width %d gives\n%s\n%s", text, width, source, underline)
		}
	}
}

func TestColour(t *testing.T) {
	t.Setenv("NO_COLOR", "1") // the caller has decided already
	var out strings.Builder
	file, findings := marked("«a»")
	if err := WriteText(&out, file, findings, Style{Color: true}); err != nil {
		t.Fatal(err)
	}
	if want := "\x1b[1ma.ll:1:1:\x1b[22m \x1b[1;35mwarning:\x1b[22;0m \x1b[1mm\x1b[22m [r]\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
