package table

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irtype"
)

// columns holds the widths of one table.
type columns struct {
	declared                     bool
	offset, natural, size, align int
	index                        [deepestNesting + 1]int // by depth
	name                         int                     // where names start, within the field column
}

// farthestName keeps one long type from pushing every name off the screen.
const farthestName = 36

func (p *Printer) writeBody(b body) {
	rows, x := b.rows, p.startExpansion()
	if p.Expand {
		rows = p.expand(x, nil, rows, b.declared)
	}
	p.writeRows(rows, b)
	if missing := b.undeclared(); missing > 0 {
		p.remark(diag.Count(missing, "field") + " with no declared offset left out")
	}
	if x.tooDeep > 0 {
		p.remark(fmt.Sprintf("%s not expanded: the limit is %d levels", diag.Count(x.tooDeep, "struct"), deepestNesting))
	}
	if x.tooBig > 0 && p.nestedLeft < x.left {
		p.remark(fmt.Sprintf("%s not expanded: the limit is %d rows a module; use --type", diag.Count(x.tooBig, "struct"), mostNestedInModule))
	} else if x.tooBig > 0 {
		p.remark(fmt.Sprintf("%s not expanded: the limit is %d rows a table", diag.Count(x.tooBig, "struct"), mostNestedInTable))
	}
}

// undeclared counts the fields that a faulty explicit layout gives no offset.
func (b *body) undeclared() int {
	if !b.declared {
		return 0
	}
	missing := len(b.of.Fields)
	for i := range b.rows {
		if !b.rows[i].isGap() {
			missing--
		}
	}
	return missing
}

func (p *Printer) remark(text string) {
	p.out.WriteString("  " + p.paint("("+text+")", faint) + "\n")
}

func (p *Printer) writeRows(rows []row, b body) {
	if len(rows) == 0 {
		return
	}
	c := p.measure(rows, b.declared)
	header := c.cells("offset", "natural", "size", "align")
	if b.declared {
		header = c.cells("declared", "natural", "size", "align")
	}
	p.out.WriteString(p.paint(header+"field", faint) + "\n")
	var marked uint64 // the last cache line that has its mark
	for i := range rows {
		marked = p.markCacheLines(marked, rows[i].offset, b.size)
		p.writeRow(&rows[i], c)
	}
	p.markCacheLines(marked, b.size, b.size)
}

func (p *Printer) measure(rows []row, declared bool) *columns {
	c := &columns{declared: declared, offset: len("offset"), natural: len("natural"), size: len("size"), align: len("align")}
	if declared {
		c.offset = len("declared")
	}
	for i := range rows {
		r := &rows[i]
		c.offset, c.natural = max(c.offset, len(p.number(r.offset))), max(c.natural, len(p.number(r.natural)))
		c.size, c.align = max(c.size, len(p.number(r.size))), max(c.align, len(strconv.FormatUint(r.align, 10)))
		c.index[r.depth] = max(c.index[r.depth], len(strconv.Itoa(r.index)))
	}
	for i := range rows {
		if r := &rows[i]; r.label.String() != "" {
			if width := runewidth.StringWidth(c.fieldText(r)); width <= farthestName {
				c.name = max(c.name, width)
			}
		}
	}
	return c
}

func (c *columns) cells(offset, natural, size, align string) string {
	if c.declared {
		return cell(offset, c.offset) + cell(natural, c.natural) + cell(size, c.size) + "  "
	}
	return cell(offset, c.offset) + cell(size, c.size) + cell(align, c.align) + "  "
}

// cell aligns ASCII text to the right, after the two spaces that part columns.
func cell(text string, width int) string {
	return strings.Repeat(" ", 2+max(width-len(text), 0)) + text
}

// fieldText is the last column, up to the name.
func (c *columns) fieldText(r *row) string {
	indent := strings.Repeat("  ", r.depth)
	switch r.kind {
	case holeRow:
		return indent + "(hole)"
	case tailRow:
		return indent + "(tail padding)"
	}
	indent += r.position() + strings.Repeat(" ", 2+c.index[r.depth]-len(strconv.Itoa(r.index)))
	if r.kind != paddingRow {
		return indent + r.typeText
	}
	if target, ok := r.fieldType.(*irtype.Target); ok {
		return indent + "(padding: " + target.Extension + ")"
	}
	return indent + "(padding: " + r.typeText + ")"
}

func (p *Printer) writeRow(r *row, c *columns) {
	offset, size, text := p.number(r.offset), p.number(r.size), c.fieldText(r)
	if r.isGap() {
		p.out.WriteString(p.paint(c.cells(offset, "", size, "")+text, yellow) + "\n")
		return
	}
	line := c.cells(offset, p.number(r.natural), size, strconv.FormatUint(r.align, 10))
	if name := r.label.String(); name != "" {
		text = runewidth.FillRight(text, c.name) + "  " + p.paint(name, bold)
	}
	switch line += text; {
	case r.kind == paddingRow:
		line = p.paint(line, yellow)
	case c.declared && r.natural != r.offset:
		line += "  " + p.paint("(moved)", magenta)
	}
	p.out.WriteString(line + "\n")
}

// markCacheLines marks the lines after marked that start at or before offset, within a type of that size.
// It returns the last of them. However many one row spans, they get one mark.
func (p *Printer) markCacheLines(marked, offset, size uint64) uint64 {
	if p.CacheLine == 0 || size == 0 {
		return marked
	}
	reached := min(offset, size-1) / p.CacheLine
	if reached <= marked {
		return marked
	}
	inside := reached
	if reached*p.CacheLine == offset {
		inside--
	}
	mark := func(format string, args ...any) {
		p.out.WriteString("  " + p.paint("--- "+fmt.Sprintf(format, args...)+" ---", cyan) + "\n")
	}
	if inside == marked+1 {
		mark("cache line %d starts at %s, inside the row above", inside, p.number(inside*p.CacheLine))
	} else if inside > marked {
		mark("cache lines %d to %d start inside the row above", marked+1, inside)
	}
	if inside != reached {
		mark("cache line %d starts at %s", reached, p.number(offset))
	}
	return reached
}
