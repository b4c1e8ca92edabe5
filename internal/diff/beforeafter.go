package diff

import (
	"fmt"
	"strconv"

	"github.com/mattn/go-runewidth"
)

// beforeAndAfter gives each field one row, with its place under both targets, and marks those that change.
func (p *printer) beforeAndAfter(pair *pair) {
	digits := len(strconv.FormatInt(max(pair.aShape.Size, pair.bShape.Size), 10))
	offsetWidth, sizeWidth := max(digits, len("offset")), max(digits, len("size"))
	numbers := func(offset, size string) string { return fmt.Sprintf("%*s  %*s", offsetWidth, offset, sizeWidth, size) }
	aName, bName := keepEnd(p.a.title(), p.width/3), keepEnd(p.b.title(), p.width/3)
	aWidth := max(runewidth.StringWidth(aName), len(numbers("", "")))
	bWidth := max(runewidth.StringWidth(bName), len(numbers("", "")))
	row := func(mark, a, b string) string {
		return mark + runewidth.FillLeft(a, aWidth) + " | " + runewidth.FillLeft(b, bWidth) + " |"
	}
	p.line(p.paint(row("  ", aName, bName), faint))
	p.line(p.paint(row("  ", numbers("offset", "size"), numbers("offset", "size"))+" field", faint))
	changed, after := pair.fields, fieldsOf(pair.bShape)
	for i, a := range fieldsOf(pair.aShape) {
		c, b := cellOf(a, 0, false), after[i]
		text := func(mark string) string {
			return row(mark, numbers(fmt.Sprint(a.Offset), fmt.Sprint(a.Size)), numbers(fmt.Sprint(b.Offset), fmt.Sprint(b.Size))) +
				" " + c.fit(p.width-aWidth-bWidth-len("  "+" | "+" | "))
		}
		if len(changed) > 0 && *changed[0].a.Index == a.Index {
			changed = changed[1:]
			p.line(p.paint(text("> "), alarming))
		} else {
			p.line(text("  "))
		}
	}
}
