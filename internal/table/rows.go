package table

import (
	"strconv"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/internal/field"
	"github.com/irlayout/irlayout/irtype"
)

// body is the rows of one struct, in the order of its bytes.
type body struct {
	of       *types.StructType // nil for a type that has no fields
	declared bool              // the offsets are those of a dx.Layout or spirv.Layout
	size     uint64
	padding  uint64
	rows     []row
}

type rowKind uint8

const (
	fieldRow   rowKind = iota
	paddingRow         // a field that holds nothing: dx.Padding, spirv.Padding or a compiler's filler
	holeRow
	tailRow
)

// row is a field or a gap. Only its kind, offset and size are set for a gap.
type row struct {
	kind         rowKind
	offset, size uint64
	natural      uint64 // the offset that the plain struct has
	align        uint64
	index        int
	fieldType    types.Type
	typeText     string
	label        field.Label

	depth    int // of nesting, in an expanded table
	elements int // the arrays between the row above it and its struct
}

func (r *row) isGap() bool { return r.kind == holeRow || r.kind == tailRow }

// position returns the row's index as in "2", or "[0].2" in the first element of an array.
func (r *row) position() string {
	if r.elements == 0 {
		return strconv.Itoa(r.index)
	}
	return strings.Repeat("[0]", r.elements) + "." + strconv.Itoa(r.index)
}

// body returns the rows of a type that whyNoTable has nothing against.
func (p *Printer) body(t types.Type) body {
	if declared, ok := irtype.Explicit(t); ok {
		return p.arrange(body{of: declared.Struct, declared: true, size: uint64(declared.Size)}, p.names.Declared(t))
	}
	info, _ := p.module.Layout.Of(t)
	s, isStruct := t.(*types.StructType)
	if !isStruct {
		return body{size: info.Size}
	}
	slots := make([]field.Slot, len(s.Fields))
	for i, fieldType := range s.Fields {
		inner, _ := p.module.Layout.Of(fieldType)
		slots[i] = field.Slot{Index: i, Offset: info.Offsets[i], Size: inner.Size}
	}
	return p.arrange(body{of: s, size: info.Size}, slots)
}

// arrange gives b a row for each slot, and one for each gap that they leave.
func (p *Printer) arrange(b body, slots []field.Slot) body {
	natural, _ := p.module.Layout.Of(b.of)
	var end uint64
	gap := func(kind rowKind, until uint64) {
		if until > end {
			b.rows, b.padding = append(b.rows, row{kind: kind, offset: end, size: until - end}), b.padding+until-end
		}
	}
	b.rows = make([]row, 0, len(slots)+1)
	for _, slot := range slots {
		gap(holeRow, slot.Offset)
		t := b.of.Fields[slot.Index]
		info, _ := p.module.Layout.Of(t)
		r := row{
			offset: slot.Offset, size: slot.Size, natural: natural.Offsets[slot.Index], align: info.Align,
			index: slot.Index, fieldType: t, typeText: p.typeText(t), label: p.names.Label(b.of, slot.Index),
		}
		if irtype.IsPadding(t) || r.label.Padding {
			r.kind, b.padding = paddingRow, b.padding+r.size
		}
		b.rows, end = append(b.rows, r), max(end, slot.Offset+slot.Size)
	}
	gap(tailRow, b.size)
	return b
}

// typeText spells each type once, since aliases let a few bytes of a file stand for a long one.
func (p *Printer) typeText(t types.Type) string {
	text, known := p.typeTexts[t]
	if !known {
		text = field.TypeText(t)
		p.typeTexts[t] = text
	}
	return text
}

// The limits of --expand. Nesting can double the rows with each type, or repeat a long chain in each table.
const (
	deepestNesting     = 32
	mostNestedInTable  = 10_000
	mostNestedInModule = 200_000
)

// expansion counts the rows that a table may still grow by, and the nested structs that it leaves closed.
type expansion struct {
	left            int
	tooDeep, tooBig int
}

func (p *Printer) startExpansion() *expansion { return &expansion{left: mostNestedInTable} }

// open returns the rows of the struct that r is, or is an array of, at their offsets within the table's own type.
// cut is set if a limit keeps it closed.
func (p *Printer) open(x *expansion, r *row, declared bool) (rows []row, cut bool) {
	t := r.fieldType
	s, elements := field.ElementStruct(t)
	if nested, ok := irtype.Explicit(t); ok && declared {
		s = nested.Struct
	} else if t = s; declared {
		// Nothing declares the offsets inside a plain struct.
		return nil, false
	}
	switch {
	case s == nil || len(s.Fields) == 0 || p.whyNoTable(s) != "":
		return nil, false
	case r.depth == deepestNesting:
		x.tooDeep++
		return nil, true
	case len(s.Fields) > min(x.left, p.nestedLeft):
		x.tooBig++
		return nil, true
	}
	rows = p.body(t).rows
	x.left, p.nestedLeft = x.left-len(rows), p.nestedLeft-len(rows)
	for i := range rows {
		inner := &rows[i]
		inner.offset, inner.natural, inner.depth, inner.elements = r.offset+inner.offset, r.natural+inner.natural, r.depth+1, elements
	}
	return rows, false
}

// expand appends rows to all, each followed by the rows within it.
func (p *Printer) expand(x *expansion, all, rows []row, declared bool) []row {
	for _, r := range rows {
		inner, _ := p.open(x, &r, declared)
		all = p.expand(x, append(all, r), inner, declared)
	}
	return all
}
