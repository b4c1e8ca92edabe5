package layout

import (
	"math/bits"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irtype"
)

// SpecifierFor returns the specifier in force that decides t's own size and alignment: the `a` one for
// a struct, and its element's for an array. ok is false where none does and the alignment is natural.
func (l *Layout) SpecifierFor(t types.Type) (s Specifier, ok bool) {
	switch t := innermost(t).(type) {
	case *types.StructType:
		return l.aggregate, true
	case *irtype.Target:
		return l.SpecifierFor(standIn(t))
	default:
		if _, entry, _ := l.scalar(t); entry != nil {
			return *entry, true
		}
		return Specifier{}, false
	}
}

// innermost returns the element of the innermost array, t if it is no array, or nil if an array holds itself.
func innermost(t types.Type) types.Type {
	for seen := map[*types.ArrayType]bool{}; ; {
		array, ok := t.(*types.ArrayType)
		if !ok {
			return t
		}
		if seen[array] {
			return nil
		}
		seen[array], t = true, array.ElemType
	}
}

// scalar lays out any type but a struct, an array or a target type.
func (l *Layout) scalar(t types.Type) (info Info, entry *Specifier, sized bool) {
	var width uint64
	switch t := t.(type) {
	case *types.VectorType:
		lane, _ := l.lane(t.ElemType)
		width, info.Scalable = t.Len*lane, t.Scalable
		entry = exactly(l.vectors, width)
	case *types.MMXType:
		width, entry = 64, exactly(l.vectors, 64)
	case *irtype.AMX:
		return Info{Size: 1024, StoreSize: 1024, Align: 64, PreferredAlign: 64}, nil, true
	default:
		width, entry = l.lane(t)
	}
	if width == 0 {
		return Info{}, nil, false
	}
	info.StoreSize = (width + 7) / 8
	if entry != nil {
		info.Align, info.PreferredAlign = entry.abi, entry.preferred
	} else {
		info.Align = 1 << bits.Len64(info.StoreSize-1)
		info.PreferredAlign = info.Align
	}
	info.Size = alignTo(info.StoreSize, info.Align)
	return info, entry, true
}

// lane returns the width of a type that a vector can hold, or 0 for any other.
func (l *Layout) lane(t types.Type) (width uint64, entry *Specifier) {
	switch t := t.(type) {
	case *types.IntType:
		return t.BitSize, l.integer(t.BitSize)
	case *irtype.Pointer:
		entry = l.pointer(t.AddrSpace)
		return entry.pointerBits, entry
	case *types.PointerType:
		entry = l.pointer(t.AddrSpace)
		return entry.pointerBits, entry
	case *irtype.Target:
		return l.lane(standIn(t))
	case *irtype.BFloat:
		width = 16
	case *types.FloatType:
		width = floatBits(t.Kind)
	}
	return width, exactly(l.floats, width)
}

func floatBits(kind types.FloatKind) uint64 {
	switch kind {
	case types.FloatKindHalf:
		return 16
	case types.FloatKindFloat:
		return 32
	case types.FloatKindDouble:
		return 64
	case types.FloatKindX86_FP80:
		return 80
	default:
		return 128
	}
}

// standIn returns the type that LLVM 22 lays a target extension type out as.
func standIn(t *irtype.Target) types.Type {
	// LLVM reads a missing parameter from whatever memory follows. Here it is 0.
	param := func(i int) uint32 {
		if i < len(t.Ints) {
			return t.Ints[i]
		}
		return 0
	}
	switch t.Extension {
	case "dx.Padding", "spirv.Padding":
		return types.NewArray(uint64(param(0)), types.I8)
	case "spirv.Type":
		if size, align := param(1), param(2); size > 0 && align > 0 {
			return types.NewArray(uint64(size*8/align), types.NewInt(uint64(align)))
		}
		return types.I32
	case "spirv.IntegralConstant", "spirv.Literal":
		return types.Void
	case "aarch64.svcount":
		return &types.VectorType{Scalable: true, Len: 16, ElemType: types.I1}
	case "riscv.vector.tuple":
		lanes := uint64(8)
		if len(t.Types) > 0 {
			if vector, ok := t.Types[0].(*types.VectorType); ok {
				lanes = max(vector.Len, lanes)
			}
		}
		return &types.VectorType{Scalable: true, Len: lanes * uint64(param(0)), ElemType: types.I8}
	case "amdgcn.named.barrier":
		return types.NewVector(4, types.I32)
	case "llvm.test.vectorelement":
		return types.I32
	}
	if strings.HasPrefix(t.Extension, "spirv.") || strings.HasPrefix(t.Extension, "dx.") {
		return &irtype.Pointer{}
	}
	return types.Void
}
