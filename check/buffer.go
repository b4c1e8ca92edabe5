package check

import (
	"fmt"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/irread"
)

// bufferAt returns the explicit layout whose element pointer is known to be at the start of. Where
// nested ones start together, it is the one for the struct want, or the outermost if want is nil.
func (p *pass) bufferAt(pointer *irread.Value, want types.Type) *buffer {
	origin := p.tracer.Trace(pointer)
	var b *buffer
	if origin.Root != nil && origin.Root.Object != nil {
		b = p.explicit.sound[origin.Root.Object.Type]
	}
	offset := uint64(origin.Offset)
	if b == nil {
		// It may be an element of an array of them, or a field of a plain struct.
		b, offset = p.explicit.sound[p.reachedBy(origin.Last)], 0
	} else if origin.Varies || origin.Offset < 0 {
		return nil
	}
	for range deepestDescent {
		if b == nil || (offset == 0 && (want == nil || want == b.Struct)) {
			return b
		}
		field, found := b.fieldAt(offset)
		if !found {
			break
		}
		b, offset = p.explicit.sound[b.Struct.Fields[field.index]], offset-field.start
	}
	return nil
}

func (p *pass) findBufferGEPs() {
	for _, g := range p.GEPs {
		source, isStruct := g.Source.(*types.StructType)
		var want types.Type
		if isStruct {
			want = source
		}
		b := p.bufferAt(g.Base.Value, want)
		if b == nil {
			continue
		}
		if w := gep.Of(p.Module, g); len(w.Steps) == 0 || !w.Complete {
			continue
		} else if isStruct {
			p.checkFieldGEP(b, &w)
		} else if w.Fixed && w.Offset > 0 && w.Offset < int64(b.Size) {
			p.checkByteGEP(b, g, uint64(w.Offset))
		}
	}
}

func (p *pass) checkFieldGEP(b *buffer, w *gep.Walk) {
	name := typeName(b.Struct)
	if first := &w.Steps[0]; first.Bytes != uint64(b.Size) && (!first.Known() || first.Index.Int != 0) {
		d := p.report(ruleExplicitGEP, first.Index.Span(), "this getelementptr steps over elements of %s, the natural size of %s, but the buffer's elements take %d",
			byteCount(first.Bytes), name, b.Size)
		note(d, b.use.Ints[0], "the size is declared here")
		return
	}
	if len(w.Steps) < 2 {
		return
	}
	index := w.Steps[1].Index
	if field := int(index.Int); b.natural[field] != uint64(b.Offsets[field]) {
		d := p.report(ruleExplicitGEP, index.Span(), "this getelementptr reaches field %d of %s at its natural offset %d, but the buffer keeps it at offset %d; write 'getelementptr i8' with the index %[4]d",
			field, name, b.natural[field], b.Offsets[field])
		b.noteOffset(d, field)
	}
}

// checkByteGEP reports an offset that lands between the declared fields. One that lands in a field may well be meant for it.
func (p *pass) checkByteGEP(b *buffer, g *irread.GEP, offset uint64) {
	if _, inField := b.fieldAt(offset); inField {
		return
	}
	d := p.report(ruleExplicitGEP, g.Indices[len(g.Indices)-1].Span(), "offset %d lies between the fields of this buffer's element", offset)
	if place, ok := gep.Locate(p.Layout, b.Struct, offset); ok && len(place.Parts) > 0 {
		field := int(place.Parts[0].Index)
		d.Message += fmt.Sprintf("; a plain %s has field %d at offset %d, but the buffer keeps it at offset %d",
			typeName(b.Struct), field, b.natural[field], b.Offsets[field])
		b.noteOffset(d, field)
	} else {
		note(d, b.use.Span, "the offsets are declared here")
	}
}

func (b *buffer) noteOffset(d *diag.Diagnostic, field int) {
	note(d, b.offsetSpan(field), "the offset of field %d is declared here", field)
}

func (p *pass) findBufferCopies() {
	for _, a := range p.Accesses {
		var b *buffer
		verb := "copying"
		switch a.Kind {
		case irread.LoadAccess:
			b, verb = p.bufferAt(a.Pointer, a.Type), "loading"
		case irread.StoreAccess:
			b, verb = p.bufferAt(a.Pointer, a.Type), "storing"
		case irread.CopyFromAccess, irread.CopyToAccess:
			b = p.bufferCopiedPlain(a)
		default:
		}
		if b == nil || b.firstMoved < 0 {
			continue
		}
		field := b.firstMoved
		d := p.report(ruleExplicitCopy, a.SizeSpan, "%s a buffer's element as a plain %s takes field %d to be at offset %d, but the buffer keeps it at offset %d; copy field by field",
			verb, typeName(b.Struct), field, b.natural[field], b.Offsets[field])
		b.noteOffset(d, field)
	}
}

// bufferCopiedPlain returns the buffer on this side of a copy, if the other side is its plain struct and a moved field is in reach.
func (p *pass) bufferCopiedPlain(a *irread.Access) *buffer {
	b := p.bufferAt(a.Pointer, nil)
	if b == nil || b.firstMoved < 0 || a.Length <= min(b.natural[b.firstMoved], uint64(b.Offsets[b.firstMoved])) {
		return nil
	}
	if p.bufferAt(a.Other, nil) != nil || !p.pointsTo(a.Other, b.Struct) {
		return nil
	}
	return b
}

// reachedBy returns the type that g selects. It is nil if there is no g, or it is too long to walk for each use.
func (p *pass) reachedBy(g *irread.GEP) types.Type {
	if g == nil || len(g.Indices) == 0 || len(g.Indices) > mostNotedIndices {
		return nil
	}
	// The tracer has walked it to its end already.
	w := &p.explicit.walk
	w.Retrace(p.Module, g)
	return w.Steps[len(w.Steps)-1].Type
}

// pointsTo reports whether pointer is known to be at the start of a t.
func (p *pass) pointsTo(pointer *irread.Value, t types.Type) bool {
	origin := p.tracer.Trace(pointer)
	if origin.Root == nil {
		return false
	}
	if p.reachedBy(origin.Last) == t {
		return true
	}
	object := origin.Root.Object
	if object == nil || origin.Varies || origin.Offset < 0 {
		return false
	}
	_, inside := p.partStartingAt(object.Type, origin.Offset, t)
	return inside || (object.Type == t && origin.Offset == 0)
}
