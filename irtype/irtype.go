// Package irtype adds the LLVM types that llir/llvm lacks, as llir [types.Type] values,
// and prints any type within a bounded length.
package irtype

import (
	"slices"

	"github.com/llir/llvm/ir/types"
)

// alias holds the name that llir lets any type be given.
type alias struct{ name string }

// Name returns the name given by SetName, or "".
func (a *alias) Name() string { return a.name }

// SetName names the type.
func (a *alias) SetName(name string) { a.name = name }

// Pointer is the opaque pointer type, ptr.
type Pointer struct {
	alias
	AddrSpace types.AddrSpace
}

// String returns the type's name if it has one, and else its definition.
func (t *Pointer) String() string { return nameOrDefinition(t) }

// LLString returns the type's definition in LLVM syntax.
func (t *Pointer) LLString() string { return Format(t, 0) }

// Equal reports whether u is an opaque pointer into the same address space.
func (t *Pointer) Equal(u types.Type) bool {
	other, ok := u.(*Pointer)
	return ok && t.AddrSpace == other.AddrSpace
}

// BFloat is the 16-bit floating-point type bfloat.
type BFloat struct{ alias }

// String returns the type's name if it has one, and else its definition.
func (t *BFloat) String() string { return nameOrDefinition(t) }

// LLString returns "bfloat".
func (*BFloat) LLString() string { return "bfloat" }

// Equal reports whether u is bfloat.
func (*BFloat) Equal(u types.Type) bool {
	_, ok := u.(*BFloat)
	return ok
}

// AMX is the x86 tile type, x86_amx.
type AMX struct{ alias }

// String returns the type's name if it has one, and else its definition.
func (t *AMX) String() string { return nameOrDefinition(t) }

// LLString returns "x86_amx".
func (*AMX) LLString() string { return "x86_amx" }

// Equal reports whether u is x86_amx.
func (*AMX) Equal(u types.Type) bool {
	_, ok := u.(*AMX)
	return ok
}

// Target is a target extension type, target("name", types..., integers...).
type Target struct {
	alias
	Extension string // such as "dx.Layout"
	Types     []types.Type
	Ints      []uint32
}

// String returns the type's name if it has one, and else its definition.
func (t *Target) String() string { return nameOrDefinition(t) }

// LLString returns the type's definition in LLVM syntax.
func (t *Target) LLString() string { return Format(t, 0) }

// Equal reports whether u is the same extension with equal parameters.
func (t *Target) Equal(u types.Type) bool {
	other, ok := u.(*Target)
	return ok && t.Extension == other.Extension && slices.Equal(t.Ints, other.Ints) &&
		slices.EqualFunc(t.Types, other.Types, types.Equal)
}

func nameOrDefinition(t types.Type) string {
	if name := t.Name(); name != "" {
		return "%" + Quote(name)
	}
	return t.LLString()
}

// AddrSpace returns the address space of a typed or opaque pointer type. ok is false for any other type.
func AddrSpace(t types.Type) (space types.AddrSpace, ok bool) {
	switch t := t.(type) {
	case *Pointer:
		return t.AddrSpace, true
	case *types.PointerType:
		return t.AddrSpace, true
	}
	return 0, false
}

// Parts returns the types that t is built from, not counting what a typed pointer points to
// or what a function takes and returns. The caller must not change the result.
func Parts(t types.Type) []types.Type {
	switch t := t.(type) {
	case *types.StructType:
		return t.Fields
	case *types.ArrayType:
		return []types.Type{t.ElemType}
	case *types.VectorType:
		return []types.Type{t.ElemType}
	case *Target:
		return t.Types
	}
	return nil
}

// Lane returns the type of a vector's lanes, and any other type itself.
func Lane(t types.Type) types.Type {
	if vector, ok := t.(*types.VectorType); ok {
		return vector.ElemType
	}
	return t
}
