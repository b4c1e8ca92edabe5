package shape

import (
	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/internal/field"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

// Role says how far an IR type's fields are taken at their word.
type Role uint8

// The roles.
const (
	// Mirror is a type written to match another. Any i8 of it may be padding too, and an array of i8 may be anything.
	Mirror Role = iota
	// Truth is the type to be matched. Only its arrays of integers, and an i8 that is alone or packed, may be padding.
	Truth
	// Literal takes every field as it is written, a union's stand-in too.
	Literal
)

// IR makes the shapes of one module's types. Goroutines may not share it.
type IR struct {
	module *irread.Module
	role   Role
	names  *field.Namer
	known  map[types.Type]*Shape
}

// NewIR returns a maker of shapes for the types of m.
func NewIR(m *irread.Module, role Role) *IR {
	return &IR{m, role, field.NewNamer(m), map[types.Type]*Shape{}}
}

// Of returns the shape of t, or nil if t has no size or one too large to count.
func (ir *IR) Of(t types.Type) *Shape {
	s, seen := ir.known[t]
	if seen {
		return s
	}
	if info, sized := ir.module.Layout.Of(t); sized && !info.TooLarge && info.Size < largest {
		s = ir.build(t, int64(info.Size), info.Offsets)
		s.Align, s.AlignExact, s.scalable = int64(info.Align), true, info.Scalable
	}
	ir.known[t] = s
	return s
}

func (ir *IR) build(t types.Type, size int64, offsets []uint64) *Shape {
	switch t := t.(type) {
	case *types.StructType:
		if ir.role != Literal && irtype.IsUnion(t) {
			return &Shape{Kind: Union, Size: size, Packed: t.Packed}
		}
		return ir.structure(t, size, offsets)
	case *types.ArrayType:
		return ir.array(t.ElemType, int64(t.Len), size)
	case *types.VectorType:
		return ir.vector(t, size)
	}
	if irtype.IsPadding(t) {
		return &Shape{Kind: Hole, Size: size, endsInHole: true}
	}
	return &Shape{Kind: Scalar, Size: size, integer: types.IsInt(t)}
}

func (ir *IR) array(of types.Type, count, size int64) *Shape {
	element := ir.Of(of)
	switch {
	case element == nil: // there are none of it
		return newRecord(nil, 0, Shape{})
	case ir.role != Literal && (element.Kind == Bytes || isByte(element)):
		return &Shape{Kind: Bytes, Size: size}
	}
	return newArray(element, count)
}

// vector gives each lane a scalar of its own, unless the lanes do not fill whole bytes as an array's would.
func (ir *IR) vector(t *types.VectorType, size int64) *Shape {
	lane := ir.Of(t.ElemType)
	info, _ := ir.module.Layout.Of(t)
	if used := int64(t.Len) * lane.Size; used == int64(info.StoreSize) {
		lanes := Part{Shape: newArray(lane, int64(t.Len)), Index: -1, Type: field.TypeText(t)}
		if used == size {
			return lanes.Shape
		}
		return newRecord([]Part{lanes}, size, Shape{})
	}
	return &Shape{Kind: Scalar, Size: size}
}

func isByte(s *Shape) bool { return s.Kind == Scalar && s.integer && s.Size == 1 }

func (ir *IR) structure(t *types.StructType, size int64, offsets []uint64) *Shape {
	members := make([]Part, len(t.Fields))
	packed := t.Packed
	for i, fieldType := range t.Fields {
		label := ir.names.Label(t, i)
		s := ir.Of(fieldType)
		if packed = packed || s.Packed; ir.role != Literal {
			// clang pads a packed struct with i8, and gives one to an empty class.
			s = ir.asField(s, label, t.Packed || len(t.Fields) == 1, i > 0 && members[i-1].Kind == BitFields)
		}
		members[i] = Part{s, int64(offsets[i]), int64(i), label.String(), field.TypeText(fieldType)}
	}
	record := newRecord(members, size, Shape{})
	record.Packed = packed
	return record
}

// asField adjusts a field's shape by what the debug info and its neighbours say of it.
func (ir *IR) asField(s *Shape, label field.Label, bytesMayPad, afterBitFields bool) *Shape {
	unnamed := label.Kind == field.Unknown
	switch {
	case label.Kind == field.BitFields:
		return &Shape{Kind: BitFields, Size: s.Size, integer: true}
	case unnamed && afterBitFields && s.Kind == Bytes:
		return &Shape{Kind: Hole, Size: s.Size, slack: true, endsInHole: true}
	case namesPadding(label.Name),
		unnamed && (s.Kind == Bytes || (s.Kind == Array && s.Element.integer)), // rustc pads with wider integers
		unnamed && isByte(s) && (bytesMayPad || ir.role == Mirror):
		return s.asSpare()
	}
	return s
}
