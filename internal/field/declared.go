package field

import (
	"cmp"
	"slices"
	"sort"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/irtype"
)

// Slot is the bytes that one field takes.
type Slot struct {
	Index        int
	Offset, Size uint64
}

// Declared returns where a dx.Layout or spirv.Layout puts each field that it gives an offset, in the order of the bytes.
func (n *Namer) Declared(t types.Type) []Slot {
	slots, known := n.declared[t]
	declared, isExplicit := irtype.Explicit(t)
	if known || !isExplicit {
		return slots
	}
	for i := range min(len(declared.Offsets), len(declared.Struct.Fields)) {
		slots = append(slots, Slot{i, uint64(declared.Offsets[i]), n.declaredSize(declared.Struct.Fields[i])})
	}
	slices.SortStableFunc(slots, func(a, b Slot) int { return cmp.Or(cmp.Compare(a.Offset, b.Offset), cmp.Compare(a.Size, b.Size)) })
	n.declared[t] = slots
	return slots
}

// declaredSize returns a field's store size, or the size that a nested layout declares.
// An array of layouts declares no stride, so it gets the least that it could cover.
func (n *Namer) declaredSize(t types.Type) uint64 {
	element, count := t, uint64(1)
	for range deepestArray {
		if array, ok := element.(*types.ArrayType); ok {
			element, count = array.ElemType, count*array.Len
		}
	}
	if nested, ok := irtype.Explicit(element); ok {
		return count * uint64(nested.Size)
	}
	info, _ := n.module.Layout.Of(t)
	return info.StoreSize
}

// locateDeclared is gep.Locate by declared offsets. It enters only nested layouts, as no other inner offset is declared.
func (n *Namer) locateDeclared(t types.Type, offset uint64) (gep.Place, bool) {
	declared, isExplicit := irtype.Explicit(t)
	place := gep.Place{Root: declared.Struct, Type: t, Excess: offset}
	inside := offset < uint64(declared.Size)
	for ; isExplicit && len(place.Parts) < deepestSource; declared, isExplicit = irtype.Explicit(place.Type) {
		slots := n.Declared(place.Type)
		i := sort.Search(len(slots), func(i int) bool { return slots[i].Offset > place.Excess }) - 1
		if i < 0 || place.Excess-slots[i].Offset >= slots[i].Size {
			place.Padding = true
			break
		}
		place.Type, place.Excess = declared.Struct.Fields[slots[i].Index], place.Excess-slots[i].Offset
		place.Padding = irtype.IsPadding(place.Type)
		place.Parts = append(place.Parts, gep.Part{Within: declared.Struct, Index: uint64(slots[i].Index), Type: place.Type, Offset: offset - place.Excess})
	}
	return place, inside
}
