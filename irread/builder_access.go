package irread

import (
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irtype"
)

// addAccess records an access through pointer. One through a null or computed constant has a value of its own.
func (b *builder) addAccess(pointer *Operand, access *Access) {
	if pointer.Value == nil {
		pointer.Value = b.newValue()
	}
	if isHarmless(access, pointer.Value) {
		return
	}
	kept := b.accessSlab.one()
	*kept = *access
	kept.Pointer, kept.PointerSpan = pointer.Value, pointer.ValueSpan
	b.m.Accesses = appendDoubling(b.m.Accesses, kept)
}

// noteSpill records a store of a pointer if it goes to a slot that rustc makes for the debugger.
// A stored local need not have a value yet.
func (b *builder) noteSpill(slot, stored *Operand) {
	if !strings.Contains(slot.ValueSpan.In(b.m.Text), ".dbg.spill") || slot.Value == nil || !isPointer(stored.Type) {
		return
	}
	if stored.Value == nil && b.m.Text[stored.ValueSpan.Start] == '%' {
		stored.Value = b.local(stored.ValueSpan)
	}
	if stored.Value != nil {
		b.m.Spills = append(b.m.Spills, Spill{slot.Value, stored.Value, slot.ValueSpan.Start})
	}
}

// isHarmless picks out the accesses that no datalayout can show to be wrong, which in unoptimized code are most.
func isHarmless(a *Access, pointer *Value) bool {
	if a.Type == nil {
		return pointer.Kind == LoadedValue
	}
	if a.Kind > StoreAccess || a.Align.Bytes == 0 || !isScalar(a.Type) {
		return false
	}
	if o := pointer.Object; o != nil {
		return o.Kind == Alloca && o.Count == nil && a.Type == o.Type && a.Align.Bytes <= o.Align.Bytes
	}
	if g := pointer.GEP; g != nil && g.Base.Value != nil && avoidsPackedFields(g) {
		pointer = g.Base.Value
	}
	return pointer.Kind == LoadedValue
}

func avoidsPackedFields(g *GEP) bool {
	s, isStruct := g.Source.(*types.StructType)
	return len(g.Indices) < 2 || (len(g.Indices) == 2 && isStruct && !s.Opaque && !s.Packed)
}

func isScalar(t types.Type) bool {
	switch t.(type) {
	case *types.IntType, *irtype.Pointer, *types.PointerType, *types.FloatType:
		return true
	}
	return false
}
