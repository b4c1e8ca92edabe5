package diff

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/irlayout/irlayout/internal/shape"
)

// cell is one side's half of a row.
type cell struct {
	offset, size int64
	text, name   string
	gap, marked  bool
}

// cells returns a side's fields, with the nested ones on the way to the first differing byte, and then its end.
func cells(s *shape.Shape, first int64) []cell {
	var all []cell
	way := wayTo(s, first)
	parts := s.Parts
	if s.Kind != shape.Record {
		parts = []shape.Part{{Shape: s, Index: -1, Type: wholeText(s)}}
		way = slices.Concat(parts, way)
	}
	for i, part := range parts {
		all = append(all, cellOf(part, 0, i == len(parts)-1))
		if part.Offset > first || first >= part.End() {
			continue
		}
		for depth, inner := range way[1:] {
			all = append(all, cellOf(inner, depth+1, false))
		}
		all[len(all)-1].marked = true
	}
	return append(all, cell{offset: s.Size, size: -1, text: "(end)", gap: true, marked: first == s.Size})
}

func cellOf(part shape.Part, depth int, isLast bool) cell {
	c := cell{offset: part.Offset, size: part.Size, gap: part.Type == "" && !isElement(part)}
	switch {
	case isElement(part):
		c.text = part.Name
	case c.gap && part.Kind == shape.Unknown:
		c.text = "(virtual bases or padding)"
	case c.gap && isLast:
		c.text = "(tail padding)"
	case c.gap:
		c.text = "(hole)"
	case part.Index >= 0:
		c.text, c.name = strconv.FormatInt(part.Index, 10)+"  "+part.Type, part.Name
	default:
		c.text, c.name = part.Type, part.Name
	}
	c.text = strings.Repeat("  ", depth) + c.text
	return c
}

// fit returns the cell's text within a width. The type gives way before the name does.
func (c *cell) fit(width int) string {
	const shortestType = 10
	if c.name == "" {
		return runewidth.Truncate(c.text, width, "...")
	}
	text := runewidth.Truncate(c.text, max(shortestType, width-1-runewidth.StringWidth(c.name)), "...")
	return runewidth.Truncate(text+" "+c.name, width, "...")
}

// sideBySide puts the fields that start at one offset on one row, and marks those that hold the first differing byte.
func (p *printer) sideBySide(pair *pair) {
	left, right := cells(pair.aShape, pair.first), cells(pair.bShape, pair.first)
	digits := len(strconv.FormatInt(max(pair.aShape.Size, pair.bShape.Size), 10))
	c := columns{offset: max(digits, len("offset")), size: max(digits, len("size"))}
	room := p.width - c.offset - 2*c.size - len("    "+"  "+" | "+"  ")
	aName, bName := p.a.title(), p.b.title()
	c.left = min(widest(aName, left), max(room/2, room-widest(bName, right)))
	c.right = room - c.left
	p.line(p.paint(c.row("  ", "offset", "size", keepEnd(aName, c.left), "size", keepEnd(bName, c.right)), faint))
	for len(left)+len(right) > 0 {
		var a, b *cell
		takeA := len(left) > 0 && (len(right) == 0 || left[0].offset <= right[0].offset)
		takeB := len(right) > 0 && (len(left) == 0 || right[0].offset <= left[0].offset)
		if takeA {
			a, left = &left[0], left[1:]
		}
		if takeB {
			b, right = &right[0], right[1:]
		}
		p.row(c, a, b)
	}
}

// columns holds the widths of a table.
type columns struct{ offset, size, left, right int }

func (c columns) row(mark, offset, aSize, aText, bSize, bText string) string {
	line := fmt.Sprintf("%s%*s  %*s  %s | %*s  %s", mark, c.offset, offset, c.size, aSize, runewidth.FillRight(aText, c.left), c.size, bSize, bText)
	return strings.TrimRight(line, " ")
}

func (p *printer) row(c columns, a, b *cell) {
	var offset int64
	var sizes, texts [2]string
	widths, marked, gap := [...]int{c.left, c.right}, false, true
	for i, side := range [...]*cell{a, b} {
		if side == nil {
			continue
		}
		offset, texts[i], marked, gap = side.offset, side.fit(widths[i]), marked || side.marked, gap && side.gap
		if side.size >= 0 {
			sizes[i] = strconv.FormatInt(side.size, 10)
		}
	}
	text := func(mark string) string {
		return c.row(mark, strconv.FormatInt(offset, 10), sizes[0], texts[0], sizes[1], texts[1])
	}
	switch {
	case marked:
		p.line(p.paint(text("> "), alarming))
	case gap:
		p.line(p.paint(text("  "), faint))
	default:
		p.line(text("  "))
	}
}

func widest(header string, cells []cell) int {
	width := runewidth.StringWidth(header)
	for _, c := range cells {
		width = max(width, runewidth.StringWidth(c.fit(math.MaxInt)))
	}
	return width
}

// keepEnd shortens a path from the front, since its file name says the most.
func keepEnd(name string, width int) string {
	if excess := runewidth.StringWidth(name) - width; excess > 0 {
		return runewidth.TruncateLeft(name, excess+len("..."), "...")
	}
	return name
}
