package irread

import (
	"github.com/llir/ll"
	"github.com/llir/ll/ast"
	"github.com/llir/ll/selector"
	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
)

const blockSearches = "so many blockaddress constants, for each of which it searches a function"

func (w *walker) functionBody(n *ast.Node) {
	w.bodies = append(w.bodies, diag.Edit{Span: w.span(n), Text: "{ unreachable }"})
	blocks := n.Children(selector.BasicBlock)
	if more := int64(len(blocks)) - w.mostBlocks; more > 0 {
		w.mostBlocks += more
		w.spend(more*int64(len(w.blockAddresses)), blocks[0].Child(selector.Any), blockSearches)
	}
	for _, block := range blocks {
		for child := block.Child(selector.Any); child != nil; child = child.Next(selector.Any) {
			if kind := child.Type(); kind == ll.LocalDefInst || kind == ll.LocalDefTerm {
				name := child.Child(selector.LocalIdent)
				w.instruction(name.Next(selector.Any), w.span(name))
			} else if kind != ll.LabelIdent {
				w.instruction(child, diag.Span{})
			}
		}
	}
	w.visitFrom(n.Child(selector.UseListOrder))
}

func (w *walker) instruction(n *ast.Node, name diag.Span) {
	switch _, opcode := keywordOf(n); opcode {
	case kGEP:
		w.gep(n, name)
	case kAlloca:
		w.alloca(n, name)
	case kLoad:
		w.load(n, name)
	case kStore:
		w.store(n)
	case kCmpXchg, kAtomicRMW:
		w.atomic(n, name)
	case kCall:
		w.call(n, name)
	case kPointerCast, kPtrToInt, kOtherCast:
		var from Operand
		if written := n.Child(selector.TypeValue); opcode == kOtherCast {
			w.skipOperand(written)
		} else {
			w.operand(written, &from)
		}
		to, _ := w.valueType(n.Child(selector.Type))
		w.defineCast(name, opcode, &from, to)
	case kPhi:
		written := n.Child(selector.Type)
		t, _ := w.valueType(written)
		w.declareLocal(name, t, nil)
		for _, incoming := range n.Children(selector.Inc) {
			w.skipValue(incoming.Child(selector.Value), t)
		}
	case kArithmetic, kCompare:
		left := n.Child(selector.TypeValue)
		t := w.skipOperand(left)
		if w.skipValue(left.Next(selector.Value), t); opcode == kCompare {
			t = nil
		}
		w.declareLocal(name, t, nil)
	default:
		w.declareLocal(name, nil, nil)
		w.visitChildren(n)
		return
	}
	w.visitFrom(n.Child(selector.MetadataAttachment))
}

func (w *walker) alloca(n *ast.Node, name diag.Span) {
	object := Object{Kind: Alloca}
	last := n.Child(selector.Type)
	object.Type, object.TypeSpan = w.valueType(last)
	if count := n.Child(selector.TypeValue); count != nil {
		object.Count, last = w.operandSlab.one(), count
		w.operand(count, object.Count)
	}
	object.Align = w.alignOf(n, w.after(last))
	w.addObject(w.defineLocal(name, w.opaquePointer(w.addrSpaceOf(n))), object)
}

// access records the instruction n, whose operands have been read.
func (w *walker) access(n *ast.Node, kind AccessKind, pointer, accessed *Operand) {
	var last *ast.Node
	for child := n.Child(selector.Any); child != nil; child = child.Next(selector.Any) {
		if part := child.Type(); part == ll.TypeValue || part == ll.AtomicOrdering {
			last = child
		}
	}
	access := Access{Kind: kind, Type: accessed.Type, SizeSpan: accessed.TypeSpan, Align: w.alignOf(n, w.after(last))}
	access.Atomic = n.Child(selector.AtomicOrdering) != nil
	w.addAccess(pointer, &access)
}

func (w *walker) load(n *ast.Node, name diag.Span) {
	var loaded, pointer Operand
	loaded.Type, loaded.TypeSpan = w.valueType(n.Child(selector.Type))
	w.operand(n.Child(selector.TypeValue), &pointer)
	w.access(n, LoadAccess, &pointer, &loaded)
	w.declareLocal(name, loaded.Type, pointer.Value)
}

func (w *walker) store(n *ast.Node) {
	var stored, pointer Operand
	first := n.Child(selector.TypeValue)
	written := first.Child(selector.Type)
	if stored.Type, stored.TypeSpan = w.valueType(written); isPointer(stored.Type) {
		w.operandValue(written.Next(selector.Value), &stored)
	} else {
		w.skipValue(written.Next(selector.Value), stored.Type)
	}
	w.operand(first.Next(selector.TypeValue), &pointer)
	w.access(n, StoreAccess, &pointer, &stored)
	w.noteSpill(&pointer, &stored)
}

func (w *walker) atomic(n *ast.Node, name diag.Span) {
	kind := AtomicRMWAccess
	if n.Type() == ll.CmpXchgInst {
		kind = CmpXchgAccess
	}
	operands := w.operandList(n.Children(selector.TypeValue))
	w.access(n, kind, &operands[0], &operands[1])
	w.declareLocal(name, nil, nil)
}

// call reads a call, an invoke or a callbr, but for its metadata attachments.
func (w *walker) call(n *ast.Node, name diag.Span) {
	written := n.Child(selector.Type)
	result := w.anyType(written)
	if signature, ok := result.(*types.FuncType); ok {
		result = signature.RetType
	} else {
		result = w.checkResult(result, w.span(written))
	}
	function, callee := written.Next(selector.Value), notIntrinsic
	if w.visit(function); function.Type() == ll.GlobalIdent {
		callee = intrinsicNamed(function.Text())
	}
	if arguments := n.Child(selector.Args); callee == notIntrinsic {
		w.declareLocal(name, result, nil)
		w.visit(arguments)
	} else {
		w.addIntrinsicCall(callee, name, result, w.argumentList(arguments))
	}
	for _, bundle := range n.Children(selector.OperandBundle) {
		for _, written := range bundle.Children(selector.TypeValue) {
			var input Operand
			w.valueType(written.Child(selector.Type))
			if w.operandValue(written.Child(selector.Value), &input); callee == assumeIntrinsic && input.Value != nil {
				w.m.Assumed = append(w.m.Assumed, input.Value)
			}
		}
	}
}

func (w *walker) argumentList(n *ast.Node) []argument {
	written := n.Children(selector.Arg)
	arguments := make([]argument, len(written))
	for i, one := range written {
		arg, typeNode := &arguments[i], one.Child(selector.Type)
		switch value := typeNode.Next(selector.Any); {
		case typeNode.Type() != ll.MetadataType:
			arg.Type, arg.TypeSpan = w.valueType(typeNode)
			for _, attribute := range typeNode.NextAll(selector.ParamAttribute) {
				w.visit(attribute)
			}
			arg.align = w.alignOf(one, diag.Span{})
			w.operandValue(typeNode.Next(selector.Value), &arg.Operand)
		case value.Type() == ll.TypeValue:
			w.operand(value, &arg.Operand)
		default:
			w.visit(value)
			arg.node = nodeRef(w.span(value).Start)
		}
	}
	return arguments
}
