package table

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/field"
)

// reordering is the smallest order of a struct's fields.
type reordering struct {
	Order []int  `json:"order"`
	Size  uint64 `json:"size"`
	Saved uint64 `json:"saved"`

	slots []field.Slot
}

// reorder sorts the fields by falling alignment. Each size is a multiple of its alignment, so that leaves no
// hole, and no order is smaller. A flexible array member stays last, and an order that is as small already stays.
func (p *Printer) reorder(s *types.StructType) reordering {
	sizes := p.module.Layout
	info, _ := sizes.Of(s)
	r := reordering{Order: make([]int, len(s.Fields)), Size: info.Size}
	aligns := make([]uint64, len(s.Fields))
	for i, t := range s.Fields {
		inner, _ := sizes.Of(t)
		r.Order[i], aligns[i] = i, inner.Align
		if array, ok := t.(*types.ArrayType); ok && array.Len == 0 && i == len(s.Fields)-1 {
			aligns[i] = 0
		}
	}
	order := slices.Clone(r.Order)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(aligns[b], aligns[a]) })
	sorted := &types.StructType{Packed: s.Packed, Fields: make([]types.Type, 0, len(order))}
	for _, i := range order {
		sorted.Fields = append(sorted.Fields, s.Fields[i])
	}
	smallest, _ := sizes.Of(sorted)
	if smallest.Size >= info.Size {
		return r
	}
	r = reordering{Order: order, Size: smallest.Size, Saved: info.Size - smallest.Size}
	for place, i := range order {
		inner, _ := sizes.Of(s.Fields[i])
		r.slots = append(r.slots, field.Slot{Index: i, Offset: smallest.Offsets[place], Size: inner.Size})
	}
	return r
}

func (p *Printer) writeReordered(b body) {
	if b.of == nil || b.declared {
		return
	}
	r := p.reorder(b.of)
	if r.Saved == 0 {
		p.out.WriteString("  no order of the fields is smaller")
		if slices.ContainsFunc(b.rows, func(r row) bool { return r.kind == paddingRow }) {
			p.out.WriteString(", as long as the padding fields stay")
		}
		p.out.WriteByte('\n')
		return
	}
	fmt.Fprintf(p.out, "  reordered: size %s, which saves %s\n", p.number(r.Size), diag.Count(r.Saved, "byte"))
	b = p.arrange(body{of: b.of, size: r.Size}, r.slots)
	p.writeBody(b)
	if p.MapBytes {
		p.writeMap(b)
	}
}
