package gep

import (
	"sort"
	"strconv"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irtype"
	"github.com/irlayout/irlayout/layout"
)

// Place is where a byte offset lies within a type.
type Place struct {
	Root    types.Type
	Parts   []Part     // from the outside in
	Type    types.Type // the innermost type that holds the byte
	Excess  uint64     // bytes past the start of Type
	Padding bool       // the byte belongs to no field of Type, or lies past a scalar's store size
}

// Part is a field or an element on the way to a [Place].
type Part struct {
	Within types.Type // a struct, an array or a vector
	Index  uint64
	Type   types.Type
	Offset uint64 // of its start, from the start of the root
}

// deepestPlace keeps the cost and length of an answer small, however deep the type is.
const deepestPlace = 64

// Locate finds the innermost field of t that holds the byte at offset, up to 64 levels down. A trailing
// array of no elements goes on for ever, as in C. ok is false if t has no fixed size or the byte lies outside it.
func Locate(sizes *layout.Cache, t types.Type, offset uint64) (place Place, ok bool) {
	info, sized := sizes.Of(t)
	if !sized || info.Scalable || info.TooLarge {
		return Place{}, false
	}
	place = Place{Root: t, Type: t, Excess: offset}
	for len(place.Parts) < deepestPlace {
		part, found := partAt(sizes, place.Type, place.Excess)
		if !found {
			inner, _ := sizes.Of(place.Type)
			place.Padding = isStruct(place.Type) || irtype.IsPadding(place.Type) || place.Excess >= inner.StoreSize
			return place, place.Excess < inner.Size
		}
		place.Type, place.Excess = part.Type, place.Excess-part.Offset
		part.Offset = offset - place.Excess
		place.Parts = append(place.Parts, part)
	}
	return place, offset < info.Size
}

// partAt returns the direct part of t that holds the byte at offset, with its Offset within t.
func partAt(sizes *layout.Cache, t types.Type, offset uint64) (Part, bool) {
	element := func(of types.Type, stride, count uint64) (Part, bool) {
		if stride == 0 || (count > 0 && offset/stride >= count) {
			return Part{}, false
		}
		return Part{t, offset / stride, of, offset / stride * stride}, true
	}
	switch t := t.(type) {
	case *types.StructType:
		info, _ := sizes.Of(t)
		i := sort.Search(len(t.Fields), func(i int) bool { return info.Offsets[i] > offset }) - 1
		if i < 0 {
			return Part{}, false
		}
		field, _ := sizes.Of(t.Fields[i])
		array, isArray := t.Fields[i].(*types.ArrayType)
		flexible := isArray && array.Len == 0 && i == len(t.Fields)-1
		return Part{t, uint64(i), t.Fields[i], info.Offsets[i]}, flexible || offset-info.Offsets[i] < field.Size
	case *types.ArrayType:
		info, _ := sizes.Of(t.ElemType)
		return element(t.ElemType, info.Size, t.Len)
	case *types.VectorType:
		// Lanes are packed bit by bit, so only whole-byte ones have addresses.
		if integer, ok := t.ElemType.(*types.IntType); !ok || integer.BitSize%8 == 0 {
			info, _ := sizes.Of(t.ElemType)
			return element(t.ElemType, info.StoreSize, t.Len)
		}
	}
	return Part{}, false
}

// Path returns the place as in "%struct.node.2[3].1".
func (p *Place) Path() string {
	var path strings.Builder
	path.WriteString(irtype.Format(p.Root, longestType))
	for _, part := range p.Parts {
		if index := strconv.FormatUint(part.Index, 10); isStruct(part.Within) {
			path.WriteString("." + index)
		} else {
			path.WriteString("[" + index + "]")
		}
	}
	return path.String()
}
