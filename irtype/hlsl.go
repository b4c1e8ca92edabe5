package irtype

import "github.com/llir/llvm/ir/types"

// ExplicitLayout is what an HLSL dx.Layout or spirv.Layout type declares about a struct.
type ExplicitLayout struct {
	Struct  *types.StructType
	Size    uint32
	Offsets []uint32 // meant to be one for each field, but LLVM does not check
}

// Explicit reads t as target("dx.Layout", %T, size, offsets...) or its spirv twin.
// ok is false for any other type, and when %T is not a struct with a body.
func Explicit(t types.Type) (declared ExplicitLayout, ok bool) {
	target, ok := t.(*Target)
	if !ok || (target.Extension != "dx.Layout" && target.Extension != "spirv.Layout") || len(target.Types) != 1 {
		return ExplicitLayout{}, false
	}
	if declared.Struct, ok = target.Types[0].(*types.StructType); !ok || declared.Struct.Opaque {
		return ExplicitLayout{}, false
	}
	if len(target.Ints) > 0 {
		declared.Size, declared.Offsets = target.Ints[0], target.Ints[1:]
	}
	return declared, true
}

// IsPadding reports whether t is dx.Padding or spirv.Padding, which stand for bytes that hold nothing.
func IsPadding(t types.Type) bool {
	target, ok := t.(*Target)
	return ok && (target.Extension == "dx.Padding" || target.Extension == "spirv.Padding")
}
