package table

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/irlayout/irlayout/diag"
)

const (
	bytesInLine = 16
	byteWidth   = 4 // columns, so that a line fits 80
)

// writeMap draws each field as [index name====] and each byte of padding as a dot.
// The middle lines of a long field are left out, so the drawing grows with the fields and not the bytes.
func (p *Printer) writeMap(b body) {
	if b.size == 0 || len(b.rows) == 0 {
		return
	}
	last := b.rows[len(b.rows)-1]
	margin := max(len("offset"), len(p.number(max(b.size, last.offset+last.size))))
	p.writeRuler(margin)
	var at uint64
	for i := range b.rows {
		r := &b.rows[i]
		// A faulty explicit layout overlaps its fields. The first keeps the bytes.
		for end := r.offset + r.size; at < end; {
			if at%bytesInLine == 0 {
				if whole := (end - at - 1) / bytesInLine; whole > 1 && at > r.offset {
					fmt.Fprintf(p.out, "  %*s  (%s of the same)\n", margin, "...", diag.Count(whole, "more row"))
					at += whole * bytesInLine
				}
				p.out.WriteString(cell(p.number(at), margin) + "  ")
			}
			count := min(end-at, bytesInLine-at%bytesInLine)
			p.out.WriteString(p.strip(r, int(count)*byteWidth, at == r.offset, at+count == end))
			if at += count; at%bytesInLine == 0 {
				p.out.WriteByte('\n')
			}
		}
	}
	if at%bytesInLine != 0 {
		p.out.WriteByte('\n')
	}
}

func (p *Printer) writeRuler(margin int) {
	ruler := "+0  +1  +2  +3  +4  +5  +6  +7  +8  +9  +10 +11 +12 +13 +14 +15"
	if p.Hex {
		ruler = "+0  +1  +2  +3  +4  +5  +6  +7  +8  +9  +a  +b  +c  +d  +e  +f"
	}
	p.out.WriteString("\n" + p.paint(cell("offset", margin)+"  "+ruler, faint) + "\n")
}

// strip draws the part of a row that lies on one line. first and last say whether it has the row's ends.
func (p *Printer) strip(r *row, width int, first, last bool) string {
	if r.kind != fieldRow {
		return p.paint(strings.Repeat(".", width), faint)
	}
	left, right := "=", "="
	if first {
		left = "["
	}
	if last {
		right = "]"
	}
	index, room := strconv.Itoa(r.index), width-2
	label := r.label.String()
	if label == "" {
		label = r.typeText
	}
	switch text := index + " " + label; {
	case runewidth.StringWidth(text) <= room:
		label = text
	case room >= len(index)+8:
		label = runewidth.Truncate(text, room, "~")
	case room >= len(index):
		label = index
	default:
		label = ""
	}
	return p.paint(left+label+strings.Repeat("=", room-runewidth.StringWidth(label))+right, stripes[r.index%len(stripes)])
}
