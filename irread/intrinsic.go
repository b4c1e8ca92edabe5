package irread

import (
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irtype"
)

// intrinsic is a callee whose arguments bear on layout.
type intrinsic uint8

const (
	notIntrinsic intrinsic = iota
	copyIntrinsic
	memsetIntrinsic
	assumeIntrinsic
	getPointerIntrinsic
	debugDeclareIntrinsic
	debugValueIntrinsic
	debugAssignIntrinsic
)

// argument is an operand of a call, or a metadata node passed to it.
type argument struct {
	Operand
	align Alignment
	node  nodeRef
}

// intrinsicNamed classifies a callee by its @name as written.
func intrinsicNamed(written string) intrinsic {
	name, ok := strings.CutPrefix(nameKey(written), "llvm.")
	if !ok {
		return notIntrinsic
	}
	family, rest, _ := strings.Cut(name, ".")
	switch family {
	case "memcpy", "memmove":
		return copyIntrinsic
	case "memset":
		return memsetIntrinsic
	case "assume":
		return assumeIntrinsic
	case "dbg":
		return debugIntrinsic(rest)
	case "dx", "spv":
		if strings.HasPrefix(rest, "resource.getpointer") {
			return getPointerIntrinsic
		}
	}
	return notIntrinsic
}

// debugIntrinsic classifies what follows "llvm.dbg." or "#dbg_".
func debugIntrinsic(name string) intrinsic {
	switch name {
	case "declare", "addr":
		return debugDeclareIntrinsic
	case "value":
		return debugValueIntrinsic
	case "assign":
		return debugAssignIntrinsic
	}
	return notIntrinsic
}

// addIntrinsicCall records what a call means. One with the wrong arguments is left to LLVM's verifier.
func (b *builder) addIntrinsicCall(callee intrinsic, name diag.Span, result types.Type, args []argument) {
	switch {
	case callee == getPointerIntrinsic && len(args) >= 2:
		if element := bufferElement(args[0].Type, &args[1].Operand); element != nil {
			b.addObject(b.defineLocal(name, result), Object{Kind: BufferElement, Type: element, TypeSpan: args[0].TypeSpan})
			return
		}
	case (callee == copyIntrinsic || callee == memsetIntrinsic) && len(args) >= 3:
		b.addMemoryIntrinsic(callee, args)
	case callee == assumeIntrinsic && len(args) == 1:
		b.assumesCondition = b.assumesCondition || args[0].Kind != IntegerOperand
	case callee == debugAssignIntrinsic && len(args) >= 6:
		b.addLocalVariable(&args[4].Operand, true, args[1].node, args[2].node, args[5].node)
	case (callee == debugDeclareIntrinsic || callee == debugValueIntrinsic) && len(args) >= 3:
		// Up to LLVM 5, llvm.dbg.value has an offset after the value.
		nodes := args[1:]
		if nodes[0].node == noNode && len(nodes) > 2 {
			nodes = nodes[1:]
		}
		b.addLocalVariable(&args[0].Operand, callee == debugDeclareIntrinsic, nodes[0].node, nodes[1].node, noNode)
	}
	b.declareLocal(name, result, nil)
}

func (b *builder) addMemoryIntrinsic(callee intrinsic, args []argument) {
	length := &args[2].Operand
	width, isInteger := length.Type.(*types.IntType)
	if !isInteger || length.Kind != IntegerOperand || width.BitSize > 64 {
		return
	}
	side := func(kind AccessKind, pointer *argument, other *Value) {
		access := Access{Kind: kind, Other: other, Align: pointer.align}
		access.Length, access.SizeSpan = uint64(length.Int)&(1<<width.BitSize-1), length.Span()
		// Up to LLVM 6, one alignment for both sides follows the length.
		if shared := &args[len(args)-2]; len(args) == 5 && shared.Kind == IntegerOperand && shared.Int > 0 && shared.Int&(shared.Int-1) == 0 {
			access.Align = Alignment{Bytes: uint64(shared.Int), Span: shared.Span(), number: shared.ValueSpan}
		}
		// The element-wise atomic forms end in an element size, where the others have an i1.
		access.Atomic = len(args) == 4 && args[3].Type != types.I1
		b.addAccess(&pointer.Operand, &access)
	}
	if callee == memsetIntrinsic {
		side(MemsetAccess, &args[0], nil)
		return
	}
	side(CopyToAccess, &args[0], args[1].Value)
	side(CopyFromAccess, &args[1], args[0].Value)
}

// bufferElement returns the type that getpointer(handle, index) points to, or nil if that is not known.
func bufferElement(handle types.Type, index *Operand) types.Type {
	resource, ok := handle.(*irtype.Target)
	if !ok || len(resource.Types) == 0 {
		return nil
	}
	contents := resource.Types[0]
	switch resource.Extension {
	case "dx.RawBuffer", "dx.TypedBuffer":
		return contents
	case "dx.CBuffer": // the index is a byte offset
		if index.Kind == IntegerOperand && index.Int == 0 {
			return contents
		}
	case "spirv.VulkanBuffer": // the index picks an array's element or a struct's field
		if array, ok := contents.(*types.ArrayType); ok {
			return array.ElemType
		}
		if declared, ok := irtype.Explicit(contents); ok {
			contents = declared.Struct
		}
		if s, ok := contents.(*types.StructType); ok && index.Kind == IntegerOperand && uint64(index.Int) < uint64(len(s.Fields)) {
			return s.Fields[index.Int]
		}
	}
	return nil
}
