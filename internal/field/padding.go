package field

import (
	"cmp"
	"slices"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irread"
)

// isFiller reports whether t is what clang and rustc fill a gap with: a byte, or an array of integers.
func isFiller(t types.Type) bool {
	if array, ok := t.(*types.ArrayType); ok {
		_, ofIntegers := array.ElemType.(*types.IntType)
		return ofIntegers && array.Len > 0
	}
	return t == types.I8
}

// listsAllMembers is false for a type with no member, and for a Rust enum and each of its variants, which leave out the tag.
func (n *Namer) listsAllMembers(t *irread.DebugType) bool {
	return len(t.Members()) > 0 && !n.shapeOf(t, 0).variants && !n.shapeOf(t.Scope(), 0).variants
}

// untouched returns the fields of s that none of the members has a byte in. It reorders members.
func (n *Namer) untouched(s *types.StructType, members []irread.DebugMember) (fields []int) {
	slices.SortFunc(members, func(a, b irread.DebugMember) int { return cmp.Compare(a.Offset, b.Offset) })
	info, _ := n.module.Layout.Of(s)
	var reach uint64 // in bits, of the members that start before the field's end
	for i, t := range s.Fields {
		inner, _ := n.module.Layout.Of(t)
		for ; len(members) > 0 && members[0].Offset/8 < info.Offsets[i]+inner.Size; members = members[1:] {
			bits, of := bitsOf(members[0]), members[0].Type.Underlying()
			if bits == 0 && (of == nil || of.Incomplete) {
				return fields
			}
			if bits > 0 {
				reach = max(reach, members[0].Offset+bits)
			}
		}
		if reach <= 8*info.Offsets[i] {
			fields = append(fields, i)
		}
	}
	return fields
}
