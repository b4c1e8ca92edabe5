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
			if width := runewidth.StringWidth(c.lead(r) + r.content()); width <= farthestName {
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

// lead is the start of the last column: the indent, and a field's index.
func (c *columns) lead(r *row) string {
	indent := strings.Repeat("  ", r.depth)
	if r.isGap() {
		return indent
	}
	return indent + r.position() + strings.Repeat(" ", 2+c.index[r.depth]-len(strconv.Itoa(r.index)))
}

// content says what the row's bytes are.
func (r *row) content() string {
	switch target, isTarget := r.fieldType.(*irtype.Target); {
	case r.kind == holeRow:
		return "(hole)"
	case r.kind == tailRow:
		return "(tail padding)"
	case r.kind == fieldRow:
		return r.typeText
	case isTarget:
		return "(padding: " + target.Extension + ")"
	}
	return "(padding: " + r.typeText + ")"
}

func (p *Printer) writeRow(r *row, c *columns) {
	natural, align, moved := "", "", ""
	if !r.isGap() {
		natural, align = p.number(r.natural), strconv.FormatUint(r.align, 10)
	}
	if r.kind == fieldRow && c.declared && r.natural != r.offset {
		moved = "(moved)"
	}
	lead := c.lead(r)
	line := c.cells(p.number(r.offset), natural, p.number(r.size), align) + lead
	content, name, nameAt := r.content(), r.label.String(), c.name-len(lead)
	if p.Width > 0 {
		content, name, nameAt = fit(content, name, nameAt, p.Width-len(line)-spaced(moved))
	}
	if name != "" {
		content = runewidth.FillRight(content, nameAt) + "  " + p.paint(name, bold)
	}
	if line += content; r.kind != fieldRow {
		line = p.paint(line, yellow)
	}
	if moved != "" {
		line += "  " + p.paint(moved, magenta)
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
