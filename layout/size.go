package layout

import (
	"math/bits"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irtype"
)

// Info is the layout of one type, in bytes. For a scalable type the sizes are those at vscale 1.
type Info struct {
	Size           uint64   // the alloc size: what the type takes in an array or a struct, and C's sizeof
	StoreSize      uint64   // what a load or store covers
	Align          uint64   // the ABI alignment
	PreferredAlign uint64   // that of an alloca or global which states none
	Offsets        []uint64 // of a struct's fields; not to be changed
	Scalable       bool
	// TooLarge is set from 2^61 bytes, where LLVM's count of bits wraps. The other numbers are LLVM's wrapped ones.
	TooLarge bool
}

const wrappingSize = 1 << 61

// Of returns the layout of t. sized is false if t has none: void, label, metadata, token,
// a function, an opaque struct, a struct that contains itself, or anything that holds one of these.
func (l *Layout) Of(t types.Type) (info Info, sized bool) { return l.Cache().Of(t) }

// Cache is a Layout that remembers each struct and array, for callers that ask often.
// Those types must not change while it is in use, and goroutines may not share it.
type Cache struct {
	*Layout
	// Each holds nil for an unsized type. Structs are asked for most, and a pointer hashes faster than an interface.
	structs map[*types.StructType]*Info
	others  map[types.Type]*Info

	declared map[types.Type]declaredSize // nil until asked for
}

// Cache returns an empty cache over l.
func (l *Layout) Cache() *Cache {
	return &Cache{Layout: l, structs: map[*types.StructType]*Info{}, others: map[types.Type]*Info{}}
}

// Of is [Layout.Of], remembered.
func (c *Cache) Of(t types.Type) (info Info, sized bool) {
	var known *Info
	switch t := t.(type) {
	case *types.StructType:
		known = remembered(c.structs, t, c.structure)
	case *types.ArrayType, *irtype.Target:
		known = remembered(c.others, t, c.composite)
	default:
		info, _, sized = c.scalar(t)
		return info, sized
	}
	if known == nil {
		return Info{}, false
	}
	return *known, true
}

func remembered[T comparable](known map[T]*Info, t T, layOut func(T) *Info) *Info {
	info, seen := known[t]
	if !seen {
		known[t] = nil // what a type that contains itself will find
		info = layOut(t)
		known[t] = info
	}
	return info
}

func (c *Cache) composite(t types.Type) *Info {
	switch t := t.(type) {
	case *types.ArrayType:
		return c.array(t)
	case *irtype.Target:
		if info, sized := c.Of(standIn(t)); sized {
			return &info
		}
	}
	return nil
}

func (c *Cache) array(t *types.ArrayType) *Info {
	element, sized := c.Of(t.ElemType)
	if !sized {
		return nil
	}
	carry, size := bits.Mul64(t.Len, element.Size)
	info := &Info{
		Align: element.Align, PreferredAlign: element.PreferredAlign, Scalable: element.Scalable,
		TooLarge: carry != 0 || (element.TooLarge && t.Len > 0),
	}
	return c.withSize(info, size)
}

func (c *Cache) structure(t *types.StructType) *Info {
	if t.Opaque {
		return nil
	}
	info := &Info{Align: 1, Offsets: make([]uint64, len(t.Fields))}
	var end uint64
	for i, fieldType := range t.Fields {
		field, sized := c.Of(fieldType)
		if !sized || (field.Scalable && !info.Scalable && !allSameScalableVector(t.Fields)) {
			return nil
		}
		if !t.Packed {
			end = alignTo(end, field.Align)
			info.Align = max(info.Align, field.Align)
		}
		info.Offsets[i] = end
		end += field.Size
		info.Scalable = field.Scalable
		info.TooLarge = info.TooLarge || field.TooLarge || end >= wrappingSize
	}
	// The `a` specifier raises the alignment, and so the alloc size, but not the struct's own size.
	end = alignTo(end, info.Align)
	info.PreferredAlign = max(info.Align, c.aggregate.preferred)
	if !t.Packed {
		info.Align = max(info.Align, c.aggregate.abi)
	}
	return c.withSize(info, end)
}

// withSize fills in the sizes of an aggregate whose contents end at size, wrapped as LLVM wraps them.
func (c *Cache) withSize(info *Info, size uint64) *Info {
	info.StoreSize = size % wrappingSize
	info.Size = alignTo(size, info.Align)
	info.TooLarge = info.TooLarge || size >= wrappingSize
	if c.llvm15 {
		info.Size = alignTo(info.StoreSize, info.Align)
	}
	return info
}

func allSameScalableVector(fields []types.Type) bool {
	first, ok := fields[0].(*types.VectorType)
	if !ok || !first.Scalable {
		return false
	}
	for _, field := range fields[1:] {
		other, ok := field.(*types.VectorType)
		if !ok || !other.Scalable || other.Len != first.Len || !sameLane(first.ElemType, other.ElemType) {
			return false
		}
	}
	return true
}

// sameLane ignores what pointers point to, as LLVM has since it began to size such structs.
func sameLane(a, b types.Type) bool {
	spaceA, pointerA := irtype.AddrSpace(a)
	spaceB, pointerB := irtype.AddrSpace(b)
	if pointerA || pointerB {
		return pointerA == pointerB && spaceA == spaceB
	}
	return a.Equal(b)
}

// LaneStride returns how far a GEP moves for each step inside a vector of lane.
// From LLVM 18 that is the lane's store size, and before it the alloc size.
func (c *Cache) LaneStride(lane types.Type) uint64 {
	info, _ := c.Of(lane)
	if c.llvm15 {
		return info.Size
	}
	return info.StoreSize
}

func alignTo(size, align uint64) uint64 { return (size + align - 1) &^ (align - 1) }
