package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

// compareMembers reports the first member of a struct that its IR type has no room for, as the rest tend to follow from it.
func (c *debugChecker) compareMembers(pair debugPair, depth int) {
	if c.compared[pair] || pair.debug.Kind != irread.StructDebugType || depth > deepestDescent {
		return
	}
	c.compared[pair] = true
	members := c.membersOf(pair.debug)
	if c.reportOverlap(pair, members) {
		return
	}
	for _, member := range members {
		if member.BitField || member.Base || member.Bits == 0 || c.holdsNothing(member.Type, 0) {
			continue
		}
		place, inside := gep.Locate(c.Layout, pair.ir, member.Offset/8)
		if problem := c.misplacement(pair.ir, member, &place, inside); problem != "" {
			c.mismatch(pair, member.Span, "the debug info puts %s at %s, %s",
				debugName(member.Name, "this member"), bitOffset(member.Offset), problem)
			return
		}
		for _, part := range place.Parts {
			info, _ := c.Layout.Of(part.Type)
			if inner, sameName := c.structsOf(part.Type, member.Type); sameName && 8*part.Offset == member.Offset && 8*info.Size == member.Bits {
				c.compareMembers(inner, depth+1)
				break
			}
		}
	}
}

// membersOf returns t's members, or none once the budget is spent.
func (c *debugChecker) membersOf(t *irread.DebugType) []irread.DebugMember {
	if c.budget -= len(t.Members()); c.budget < 0 {
		return nil
	}
	return t.Members()
}

// reportOverlap reports a member that overlaps another, where the IR struct has a field of its own for each.
// Otherwise they may be the variants of a record, which some front ends list side by side.
func (c *debugChecker) reportOverlap(pair debugPair, members []irread.DebugMember) bool {
	if len(members) != len(pair.ir.Fields) {
		return false
	}
	info, _ := c.Layout.Of(pair.ir)
	moved := -1
	for i, member := range members {
		// For a lambda that captures a parameter pack, clang repeats the first one's member in place of the others.
		if !c.mirrors(member, pair.ir.Fields[i]) || (i > 0 && member.Span == members[i-1].Span) {
			return false
		}
		if moved < 0 && member.Offset != 8*info.Offsets[i] {
			moved = i
		}
	}
	// Members that are merely in another order than the fields, as Rust's are, overlap none.
	if moved < 0 || !anyOverlap(members) {
		return false
	}
	member := members[moved]
	c.mismatch(pair, member.Span, "the debug info puts %s at %s, but field %d of %s is at %s",
		debugName(member.Name, "this member"), bitOffset(member.Offset), moved, typeName(pair.ir), bitOffset(8*info.Offsets[moved]))
	return true
}

// mirrors reports whether field may be there for member alone.
func (c *debugChecker) mirrors(member irread.DebugMember, field types.Type) bool {
	info, _ := c.Layout.Of(field)
	if member.BitField || member.Base || member.Bits != 8*info.Size || c.holdsNothing(member.Type, 0) {
		return false
	}
	// An array of bytes in a scalar's place is padding.
	array, isArray := field.(*types.ArrayType)
	return !isArray || array.ElemType != types.I8 || !isScalar(member.Type.Underlying())
}

func anyOverlap(members []irread.DebugMember) bool {
	var end uint64
	for _, member := range slices.SortedFunc(slices.Values(members), func(a, b irread.DebugMember) int { return cmp.Compare(a.Offset, b.Offset) }) {
		if member.Bits == 0 {
			continue
		}
		if member.Offset < end {
			return true
		}
		end = member.Offset + member.Bits
	}
	return false
}

// misplacement says what keeps a member from being at its place in s, or returns "".
func (c *debugChecker) misplacement(s *types.StructType, member irread.DebugMember, place *gep.Place, inside bool) string {
	info, _ := c.Layout.Of(s)
	if !inside || member.Bits/8 > info.Size || member.Offset/8 > info.Size-member.Bits/8 {
		return fmt.Sprintf("with a size of %s, but %s has only %s", bitCount(member.Bits), typeName(s), byteCount(info.Size))
	}
	// An array or a union may be mere storage for members of any shape.
	for _, part := range place.Parts {
		if _, inArray := part.Within.(*types.ArrayType); inArray || irtype.IsUnion(part.Type) {
			return ""
		}
	}
	switch {
	case place.Padding && c.startsWithNothing(member.Type):
	case place.Padding:
		return "which is padding in " + typeName(s) + c.nextField(s, member.Offset/8)
	case place.Excess > 0 || member.Offset%8 != 0:
		return fmt.Sprintf("in the middle of the %s at %s", typeName(place.Type), place.Path()) + c.nextField(s, member.Offset/8)
	case member.Type.Underlying() != nil && isScalar(member.Type.Underlying()):
		field, _ := c.Layout.Of(place.Type)
		if after, _ := gep.Locate(c.Layout, s, member.Offset/8+field.Size); member.Bits > 8*field.Size && after.Padding {
			return fmt.Sprintf("and gives it %d bits, but %s is only %s, with padding after it", member.Bits, place.Path(), typeName(place.Type))
		}
	}
	return ""
}

func isScalar(t *irread.DebugType) bool {
	return t.Kind == irread.ScalarDebugType || t.Kind == irread.PointerDebugType
}

// startsWithNothing reports whether the first bytes of t may be padding, as those of an empty member are.
func (c *debugChecker) startsWithNothing(t *irread.DebugType) bool {
	t = t.Underlying()
	if t == nil || t.Kind != irread.StructDebugType {
		return false
	}
	for _, member := range c.membersOf(t) {
		if member.Offset == 0 && !c.holdsNothing(member.Type, 0) {
			return false
		}
	}
	return true
}

func (c *debugChecker) nextField(s *types.StructType, after uint64) string {
	info, _ := c.Layout.Of(s)
	if i, _ := slices.BinarySearch(info.Offsets, after+1); i < len(info.Offsets) {
		return fmt.Sprintf("; field %d starts at %s", i, bitOffset(8*info.Offsets[i]))
	}
	return ""
}

// holdsNothing reports whether t may be an empty class, for which IR has no field.
func (c *debugChecker) holdsNothing(t *irread.DebugType, depth int) bool {
	t = t.Underlying()
	if t == nil || t.Incomplete || depth > deepestDescent {
		return true
	}
	empty, known := c.empty[t]
	if known {
		return empty
	}
	c.empty[t] = true
	switch t.Kind {
	case irread.ArrayDebugType:
		empty = c.holdsNothing(t.Base(), depth+1)
	case irread.StructDebugType, irread.UnionDebugType:
		empty = true
		for _, member := range t.Members() {
			empty = empty && c.holdsNothing(member.Type, depth+1)
		}
	default:
	}
	c.empty[t] = empty
	return empty
}
