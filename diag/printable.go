package diag

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// runnerPrefix starts a command to GitHub's runner anywhere in a line, as "::" does at the start of one.
const runnerPrefix = "##["

// Printable returns text with control characters, invisible ones and bytes that are not UTF-8
// written as \XX, so that text from a file cannot steer a terminal or start a line of its own.
// The same is done to "##[" and a leading "::", which a CI runner would take for a command.
func Printable(text string) string {
	text = replaceRunes(text, hidden, func(out *strings.Builder, character string) {
		for _, b := range []byte(character) {
			fmt.Fprintf(out, `\%02X`, b)
		}
	})
	if strings.HasPrefix(strings.TrimSpace(text), "::") {
		text = strings.Replace(text, ":", `\3A`, 1)
	}
	return strings.ReplaceAll(text, runnerPrefix, `##\5B`)
}

func hidden(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7F
	}
	return r == utf8.RuneError || !unicode.IsGraphic(r)
}

// indexUnusual is strings.IndexFunc for a test that no printable ASCII passes, which is nearly all text.
func indexUnusual(text string, matches func(rune) bool) int {
	plain := 0
	for plain < len(text) && ' ' <= text[plain] && text[plain] <= '~' {
		plain++
	}
	if at := strings.IndexFunc(text[plain:], matches); at >= 0 {
		return plain + at
	}
	return -1
}

// replaceRunes has spell write each character of text that matches, other than printable ASCII. A byte that is not UTF-8 is one character.
func replaceRunes(text string, matches func(rune) bool, spell func(out *strings.Builder, character string)) string {
	at := indexUnusual(text, matches)
	if at < 0 {
		return text
	}
	var out strings.Builder
	for ; at >= 0; at = indexUnusual(text, matches) {
		_, size := utf8.DecodeRuneInString(text[at:])
		out.WriteString(text[:at])
		spell(&out, text[at:at+size])
		text = text[at+size:]
	}
	out.WriteString(text)
	return out.String()
}
