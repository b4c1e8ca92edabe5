package diag

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// File turns byte offsets into lines and columns. It builds its tables on first use,
// so a file with no finding pays nothing, and it is not safe for concurrent use.
type File struct {
	Name string
	Text string

	lineStarts []int32
	marks      []utf16Mark
}

// Position is a line and a column, both counted from 1.
type Position struct{ Line, Column int }

// Position returns the place of offset, with the column in bytes.
func (f *File) Position(offset int32) Position {
	line, exact := slices.BinarySearch(f.lines(), offset)
	if exact {
		line++
	}
	return Position{line, int(offset-f.lineStarts[line-1]) + 1}
}

// PositionUTF16 returns the place of offset, with the column in UTF-16 code units.
func (f *File) PositionUTF16(offset int32) Position {
	at := f.Position(offset)
	at.Column = f.unitsBefore(offset) - f.unitsBefore(f.lineStarts[at.Line-1]) + 1
	return at
}

// line returns the span of a line without its line end. A line past the last is empty, at the end of the text.
func (f *File) line(line int) Span {
	starts, size := f.lines(), int32(len(f.Text))
	if line > len(starts) {
		return Span{size, size}
	}
	line = max(line, 1)
	span := Span{starts[line-1], size}
	if line < len(starts) {
		span.End = starts[line] - 1
	}
	if !span.Empty() && f.Text[span.End-1] == '\r' {
		span.End--
	}
	return span
}

func (f *File) lines() []int32 {
	if f.lineStarts == nil {
		f.lineStarts = make([]int32, 1, strings.Count(f.Text, "\n")+1)
		for start := 0; ; {
			length := strings.IndexByte(f.Text[start:], '\n')
			if length < 0 {
				break
			}
			start += length + 1
			f.lineStarts = append(f.lineStarts, int32(start))
		}
	}
	return f.lineStarts
}

// A utf16Mark is a running count, kept so that many findings on one long line do not each recount it.
type utf16Mark struct{ offset, units int32 }

const markSpacing = 256

func (f *File) unitsBefore(offset int32) int {
	if f.marks == nil {
		f.marks = []utf16Mark{{}}
	}
	want := int(offset) / markSpacing
	for len(f.marks) <= want {
		last, next := f.marks[len(f.marks)-1], len(f.marks)*markSpacing
		next = runeStart(f.Text, next)
		f.marks = append(f.marks, utf16Mark{int32(next), last.units + utf16Length(f.Text[last.offset:next])})
	}
	mark := f.marks[want]
	return int(mark.units + utf16Length(f.Text[mark.offset:offset]))
}

func utf16Length(text string) (units int32) {
	for _, r := range text {
		units += int32(utf16.RuneLen(r))
	}
	return units
}

// runeStart moves offset back to the first byte of the character that it lies in.
func runeStart(text string, offset int) int {
	for start := offset - 1; start >= max(offset-utf8.UTFMax+1, 0); start-- {
		if _, size := utf8.DecodeRuneInString(text[start:]); start+size > offset {
			return start
		}
	}
	return offset
}
