package lsp

import (
	"slices"
	"unicode/utf16"
	"unicode/utf8"
)

// buffer is the client's text, edited in place. As LSP has it, a line ends with LF, CRLF or a lone CR.
type buffer struct {
	text  []byte
	lines []int // where each starts
}

func newBuffer(text string) buffer {
	b := buffer{lines: []int{0}}
	b.replace(0, 0, text)
	return b
}

func (b *buffer) apply(change contentChange) {
	if change.Range == nil {
		b.replace(0, len(b.text), change.Text)
		return
	}
	start, end := b.offset(change.Range.Start), b.offset(change.Range.End)
	b.replace(min(start, end), max(start, end), change.Text)
}

func (b *buffer) replace(start, end int, text string) {
	b.text = slices.Replace(b.text, start, end, []byte(text)...)

	// Whether a line starts at an offset depends on the bytes on both sides, so the edit's two ends are judged anew.
	var starts []int
	for i := max(start, 1); i <= start+len(text); i++ {
		if c := b.text[i-1]; c == '\n' || (c == '\r' && (i == len(b.text) || b.text[i] != '\n')) {
			starts = append(starts, i)
		}
	}
	first, after := b.line(max(start-1, 0))+1, b.line(end)+1
	for i := after; i < len(b.lines); i++ {
		b.lines[i] += len(text) - (end - start)
	}
	b.lines = slices.Replace(b.lines, first, after, starts...)
}

// line returns the line that offset lies on.
func (b *buffer) line(offset int) int {
	line, exact := slices.BinarySearch(b.lines, offset)
	if !exact {
		line--
	}
	return line
}

// offset returns the byte at p. A position outside its line or the text is taken for the nearest one inside,
// and one within a surrogate pair for the start of the pair.
func (b *buffer) offset(p position) int {
	if p.Line < 0 {
		return 0
	}
	if p.Line >= len(b.lines) {
		return len(b.text)
	}
	at := b.lines[p.Line]
	for units := 0; at < len(b.text) && b.text[at] != '\n' && b.text[at] != '\r'; {
		r, size := utf8.DecodeRune(b.text[at:])
		if units += utf16.RuneLen(r); units > p.Character {
			break
		}
		at += size
	}
	return at
}
