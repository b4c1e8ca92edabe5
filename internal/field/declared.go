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
		slots = append(slots, Slot{i, uint64(declared.Offsets[i]), n.module.Layout.DeclaredSize(declared.Struct.Fields[i])})
	}
	slices.SortStableFunc(slots, func(a, b Slot) int { return cmp.Or(cmp.Compare(a.Offset, b.Offset), cmp.Compare(a.Size, b.Size)) })
	n.declared[t] = slots
	return slots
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
