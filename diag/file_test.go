package diag

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"
)

func TestPosition(t *testing.T) {
	file := &File{Text: "ab\r\n\né😀x\n"}
	for _, c := range []struct {
		offset       int32
		bytes, units Position
	}{
		{0, Position{1, 1}, Position{1, 1}},
		{2, Position{1, 3}, Position{1, 3}},
		{4, Position{2, 1}, Position{2, 1}},
		{7, Position{3, 3}, Position{3, 2}},
		{11, Position{3, 7}, Position{3, 4}},
		{13, Position{4, 1}, Position{4, 1}},
	} {
		if bytes, units := file.Position(c.offset), file.PositionUTF16(c.offset); bytes != c.bytes || units != c.units {
			t.Errorf("offset %d is at %v and %v in UTF-16, want %v and %v", c.offset, bytes, units, c.bytes, c.units)
		}
	}
	if at := new(File).PositionUTF16(0); at != (Position{1, 1}) {
		t.Errorf("an empty file starts at %v", at)
	}
}

func TestLine(t *testing.T) {
	file := &File{Text: "ab\r\n\nlast"}
	for line, want := range map[int]string{0: "ab", 1: "ab", 2: "", 3: "last", 4: ""} {
		if got := file.line(line).In(file.Text); got != want {
			t.Errorf("line %d is %q, want %q", line, got, want)
		}
	}
}

func TestUTF16ColumnsAgreeWithCountingFromTheLineStart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "é", "漢", "😀", "\x80", "\xF0\x9F", "\xFF"}
	for range 50 {
		var text strings.Builder
		for range 600 {
			if random.IntN(300) == 0 {
				text.WriteString("\n")
			}
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		file, column := &File{Text: text.String()}, 1
		for offset, r := range file.Text {
			if got := file.PositionUTF16(int32(offset)).Column; got != column {
				t.Fatalf("offset %d of %q is in column %d, want %d", offset, file.Text, got, column)
			}
			if column += utf16.RuneLen(r); r == '\n' {
				column = 1
			}
		}
	}
}
