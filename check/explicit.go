package check

import (
	"cmp"
	"slices"
	"sort"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

// explicitLayouts is what is known of a module's dx.Layout and spirv.Layout types.
type explicitLayouts struct {
	uses  []irread.TypeUse
	sound map[types.Type]*buffer // those with nothing wrong in them
	holds map[types.Type]bool
	walk  gep.Walk // kept for its memory
}

// buffer is a sound explicit layout, beside the natural layout of its struct.
type buffer struct {
	irtype.ExplicitLayout
	use        irread.TypeUse
	natural    []uint64
	fields     []bufferField // those that take any bytes, by declared offset
	firstMoved int           // the first field whose two offsets differ, or -1
}

type bufferField struct {
	index       int
	start, size uint64
}

func (p *pass) hasExplicitLayouts() bool {
	if p.explicit == nil {
		p.explicit = &explicitLayouts{sound: map[types.Type]*buffer{}, holds: map[types.Type]bool{}}
		for _, use := range p.Composites {
			if _, ok := irtype.Explicit(use.Type); ok && !p.Faulty(use.Type) {
				p.explicit.uses = append(p.explicit.uses, use)
			}
		}
	}
	return len(p.explicit.uses) > 0
}

func findExplicitLayoutFaults(p *pass) {
	if !p.hasExplicitLayouts() {
		return
	}
	for _, use := range p.explicit.uses {
		if b := p.checkExplicitLayout(use); b != nil {
			p.explicit.sound[use.Type] = b
		}
	}
	p.findBufferGEPs()
	p.findBufferCopies()
}

// checkExplicitLayout reports the first fault of a layout type, or returns its buffer.
func (p *pass) checkExplicitLayout(use irread.TypeUse) *buffer {
	declared, _ := irtype.Explicit(use.Type)
	s, name := declared.Struct, typeName(declared.Struct)
	if len(declared.Offsets) != len(s.Fields) || len(use.Ints) == 0 {
		d := p.report(ruleExplicitLayout, use.Span, "%s has %s, so its layout needs a size and %s, but it gives %s",
			name, diag.Count(len(s.Fields), "field"), diag.Count(len(s.Fields), "offset"), diag.Count(len(declared.Offsets), "offset"))
		p.noteDefinition(d, s, "")
		return nil
	}
	info, sized := p.Layout.Of(s)
	if !sized {
		return nil
	}
	b := &buffer{ExplicitLayout: declared, use: use, natural: info.Offsets, firstMoved: -1}
	for i, offset := range declared.Offsets {
		if size := p.Layout.DeclaredSize(s.Fields[i]); size > 0 {
			b.fields = append(b.fields, bufferField{i, uint64(offset), size})
			if uint64(offset) != info.Offsets[i] && b.firstMoved < 0 {
				b.firstMoved = i
			}
		}
	}
	slices.SortStableFunc(b.fields, func(x, y bufferField) int { return cmp.Compare(x.start, y.start) })
	for i, field := range b.fields {
		var d *diag.Diagnostic
		if before := b.fields[max(i-1, 0)]; i > 0 && field.start < before.start+before.size {
			d = p.report(ruleExplicitLayout, b.offsetSpan(field.index), "field %d of %s is placed at offset %d, inside field %d, which covers %s",
				field.index, name, field.start, before.index, byteRange(int64(before.start), before.size))
			field = before
		} else if field.start+field.size > uint64(declared.Size) {
			d = p.report(ruleExplicitLayout, b.offsetSpan(field.index), "field %d of %s covers %s, past the declared size of %s",
				field.index, name, byteRange(int64(field.start), field.size), byteCount(uint64(declared.Size)))
		} else {
			continue
		}
		p.noteField(d, s, field.index, "field %d is %s, which takes %s", field.index, typeName(s.Fields[field.index]), byteCount(field.size))
		return nil
	}
	return b
}

func (b *buffer) offsetSpan(field int) diag.Span { return b.use.Ints[field+1] }

// fieldAt returns the field that the buffer keeps at offset.
func (b *buffer) fieldAt(offset uint64) (bufferField, bool) {
	i := sort.Search(len(b.fields), func(i int) bool { return b.fields[i].start > offset }) - 1
	if i < 0 || offset-b.fields[i].start >= b.fields[i].size {
		return bufferField{}, false
	}
	return b.fields[i], true
}
