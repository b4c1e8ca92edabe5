package diff

import (
	"fmt"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/shape"
	"github.com/irlayout/irlayout/layout"
)

// Targets compares each struct of a module with itself. a and b are that module under the datalayouts before and after.
func Targets(a, b *Side, before, after *layout.Layout) (*Report, error) {
	r := &Report{a: a, b: b, targets: true, byteOrder: isBigEndian(before) != isBigEndian(after)}
	twins := map[diag.Span]*definition{}
	for _, d := range b.structs {
		twins[d.span] = d
	}
	comparer := shape.NewComparer()
	for _, d := range a.structs {
		twin := twins[d.span]
		if delete(twins, d.span); twin == nil {
			r.onlyA = append(r.onlyA, d)
			continue
		}
		p, err := closest(comparer, d, []*definition{twin})
		if err != nil {
			return nil, fmt.Errorf("cannot compare %s: %w", d.title, err)
		}
		p.findMovedFields()
		r.pairs = append(r.pairs, p)
	}
	for _, d := range b.structs {
		if twins[d.span] != nil {
			r.onlyB = append(r.onlyB, d)
		}
	}
	return r, nil
}

func isBigEndian(l *layout.Layout) (big bool) {
	for _, s := range l.Specifiers() {
		if s.Text == "e" || s.Text == "E" {
			big = s.Text == "E"
		}
	}
	return big
}

// findMovedFields lists every field whose offset or size changes, or else the one whose inside does.
func (p *pair) findMovedFields() {
	var moved []fieldChange
	after := fieldsOf(p.bShape)
	for i, a := range fieldsOf(p.aShape) {
		b := after[i]
		if a.Offset != b.Offset || a.Size != b.Size || (a.Offset <= p.first && p.first < a.End()) {
			moved = append(moved, fieldChange{placeOf(a), placeOf(b)})
		}
		// An empty field can move while no byte differs.
		if a.Offset != b.Offset && !p.moved() {
			p.first = min(a.Offset, b.Offset)
		}
	}
	p.fields = moved
}

func fieldsOf(record *shape.Shape) (fields []shape.Part) {
	for _, part := range record.Parts {
		if part.Index >= 0 {
			fields = append(fields, part)
		}
	}
	return fields
}

// safe reports whether the struct, laid out for the first target, can be used where it lies under the second.
func (p *pair) safe() bool { return !p.moved() && !p.weaker() }

// ByteOrderDiffers reports whether the two targets do, which no change to a struct shows.
func (r *Report) ByteOrderDiffers() bool { return r.byteOrder }
