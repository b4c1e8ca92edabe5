package irread

import (
	"github.com/llir/ll"
	"github.com/llir/ll/ast"
	"github.com/llir/ll/selector"
	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
)

// valueType reads any type but void, and says where it is written.
func (w *walker) valueType(n *ast.Node) (types.Type, diag.Span) {
	if n.Type() == ll.VoidType {
		return w.invalid(w.span(n), "void can only be a function's result"), w.span(n)
	}
	return w.anyType(n), w.span(n)
}

func (w *walker) anyType(n *ast.Node) (t types.Type) {
	w.descend(n)
	// llir compares types by writing them out, which copies each part once for every level around it.
	w.typeSize++
	w.typeDepth++
	w.spend(w.typeDepth, n, "types that nest this deeply")
	span, inner := w.span(n), n.Child(selector.Type)
	switch kind := n.Type(); kind {
	case ll.IntType:
		t = w.integer(span)
	case ll.NamedType:
		size := w.aliasSizes[nameKey(n.Text())]
		w.typeSize += size
		w.spend(size, n, "type aliases, which it writes out in full")
		t = w.namedType(span)
	case ll.PointerType:
		t = w.pointerTo(w.anyType(inner), w.addrSpaceOf(n), span)
	case ll.ArrayType:
		t = w.array(w.span(n.Child(selector.UintLit)), w.anyType(inner), w.span(inner), span)
	case ll.VectorType, ll.ScalableVectorType:
		t = w.vector(w.span(n.Child(selector.UintLit)), kind == ll.ScalableVectorType, w.anyType(inner), w.span(inner))
	case ll.StructType, ll.PackedStructType:
		t = w.literalStruct(w.typeList(n.Children(selector.Type)), kind == ll.PackedStructType, span)
	case ll.FuncType:
		t = w.functionType(w.anyType(inner), w.span(inner), n.Child(selector.Params))
	default:
		_, word := keywordOf(n)
		t = primitiveTypes[word]
	}
	w.depth--
	w.typeDepth--
	return t
}

func (w *walker) functionType(result types.Type, resultSpan diag.Span, parameters *ast.Node) types.Type {
	written := parameters.Children(selector.Param)
	for i, parameter := range written {
		written[i] = parameter.Child(selector.Type)
	}
	return w.typeTable.function(result, resultSpan, w.typeList(written), parameters.Child(selector.Ellipsis) != nil)
}

func (w *walker) typeList(written []*ast.Node) (list typeList) {
	for _, n := range written {
		list.add(w.anyType(n), w.span(n))
	}
	return list
}

// addrSpaceOf reads the addrspace(N) among n's children.
func (w *walker) addrSpaceOf(n *ast.Node) types.AddrSpace {
	if clause := n.Child(selector.AddrSpace); clause != nil {
		return w.addrSpace(w.span(clause.Child(selector.UintLit)))
	}
	return 0
}

// operand reads a node that holds a type and a value.
func (w *walker) operand(n *ast.Node, o *Operand) {
	written := n.Child(selector.Type)
	o.Type, o.TypeSpan = w.valueType(written)
	w.operandValue(written.Next(selector.Value), o)
}

func (w *walker) operandList(written []*ast.Node) []Operand {
	operands := make([]Operand, len(written))
	for i, n := range written {
		w.operand(n, &operands[i])
	}
	return operands
}

// skipValue reads a value of type t that nothing will ask about. Like the native parser's, it does not look a %name up.
func (w *walker) skipValue(n *ast.Node, t types.Type) {
	if n.Type() != ll.LocalIdent {
		w.operandValue(n, &Operand{Type: t})
	}
}

// skipOperand is skipValue for a node that holds a type and a value. It returns the type.
func (w *walker) skipOperand(n *ast.Node) types.Type {
	written := n.Child(selector.Type)
	t, _ := w.valueType(written)
	w.skipValue(written.Next(selector.Value), t)
	return t
}

// operandValue reads the value of o. Its Type is nil where nothing will ask about it.
func (w *walker) operandValue(n *ast.Node, o *Operand) {
	w.descend(n)
	o.ValueSpan = w.span(n)
	switch n.Type() {
	case ll.LocalIdent:
		o.Value = w.local(o.ValueSpan)
		w.checkResultUse(o)
	case ll.GlobalIdent:
		o.setAddress(w.global(o.ValueSpan))
	case ll.IntConst:
		o.setIntegerLiteral(n.Text())
	case ll.FloatConst:
		// llir would write to standard error if it had to print one that its type cannot hold exactly.
		if o.setFloat(); o.Type != nil && o.Type != types.Float && o.Type != types.Double && o.Kind != MistypedOperand {
			w.standIns = append(w.standIns, diag.Edit{Span: o.ValueSpan, Text: "undef"})
		}
	case ll.BoolConst, ll.NullConst, ll.NoneConst, ll.ZeroInitializerConst, ll.UndefConst, ll.PoisonConst:
		_, word := keywordOf(n)
		o.setWord(word)
	case ll.StructConst, ll.ArrayConst, ll.CharArrayConst:
		w.visitChildren(n)
		o.setAggregate()
	case ll.VectorConst:
		o.setLanes(w.operandList(n.Children(selector.TypeConst)))
	case ll.DSOLocalEquivalentConst, ll.NoCFIConst:
		o.setAddress(nil)
	case ll.BlockAddressConst:
		w.blockAddresses = append(w.blockAddresses, diag.Edit{Span: o.ValueSpan, Text: "undef"})
		w.spend(w.mostBlocks, n, blockSearches)
		o.Kind = SymbolicOperand
	case ll.InlineAsm:
		o.Kind = SymbolicOperand
	case ll.GetElementPtrExpr:
		o.setGEP(w.gep(n, diag.Span{}))
		known := len(w.m.Misuses)
		if w.checkResultUse(o); len(w.m.Misuses) > known {
			// llir would fail on what our rules report.
			w.standIns = append(w.standIns, diag.Edit{Span: o.ValueSpan, Text: "undef"})
		}
	default:
		w.constantExpression(n, o)
	}
	w.depth--
}

func (w *walker) constantExpression(n *ast.Node, o *Operand) {
	name, opcode := keywordOf(n)
	operands := w.operandList(n.Children(selector.TypeConst))
	if opcode != kPointerCast && opcode != kPtrToInt && opcode != kOtherCast {
		o.fold(name, operands)
		return
	}
	to, _ := w.valueType(n.Child(selector.Type))
	if opcode == kPtrToInt {
		w.expose(operands[0].Value)
	}
	o.foldCast(name, &operands[0], to)
}

// gep reads an instruction or a constant, and returns its result.
func (w *walker) gep(n *ast.Node, name diag.Span) *Value {
	g := w.startGEP(w.span(n).Start, n.Type() == ll.GetElementPtrExpr)
	source := n.Child(selector.Type)
	g.Source, g.SourceSpan = w.valueType(source)
	written := source.NextAll(func(kind ll.NodeType) bool { return kind != ll.MetadataAttachment })
	for i, index := range written {
		if index.Type() == ll.GEPIndex {
			written[i] = index.Child(selector.TypeConst)
		}
	}
	operands := w.operandList(written)
	g.Base, g.Span.End = operands[0], operands[len(operands)-1].ValueSpan.End
	if g.Constant {
		g.Span.End = w.span(n).End
	}
	w.finishGEP(g, operands[1:], name)
	w.shield(g)
	return g.Result
}
