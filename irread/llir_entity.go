package irread

import (
	"github.com/llir/ll"
	"github.com/llir/ll/ast"
	"github.com/llir/ll/selector"
	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
)

// walker is the llir loader: it feeds the builder from llir's syntax tree, in the order of the text.
// It unwinds with an *obstacle where llir must not go on.
type walker struct {
	*builder

	source string // what llir reads: the module's part of the text, with some of it blanked
	depth  int

	// What llir translates in place of some of the text: always, and while a fault is searched for.
	standIns               []diag.Edit
	bodies, blockAddresses []diag.Edit

	budget     budget
	typeDepth  int64
	typeSize   int64            // of all types so far, with aliases written out
	aliasSizes map[string]int64 // likewise, of each alias
	mostBlocks int64            // in one function
}

// span returns the place of a node, or an empty span for one that is absent.
// A node whose last part is optional and left out runs on to the next token.
func (w *walker) span(n *ast.Node) diag.Span {
	if n == nil {
		return diag.Span{}
	}
	return diag.Span{Start: w.part.Start + int32(n.Offset()), End: w.part.Start + int32(n.Endoffset())}
}

// after returns the empty span at the end of n.
func (w *walker) after(n *ast.Node) diag.Span {
	end := w.span(n).End
	return diag.Span{Start: end, End: end}
}

// keywordOf classifies the word that n starts with.
func keywordOf(n *ast.Node) (word string, meaning keyword) {
	if word = n.Text()[:run(n.Text(), 0, wordChar)]; word != "" {
		_, meaning = classify(word)
	}
	return word, meaning
}

// descend counts one level of nesting, which the caller takes back with w.depth--.
func (w *walker) descend(n *ast.Node) {
	// A bracket is up to three levels of the tree.
	if w.depth++; w.depth > 3*MaxNesting {
		panic(&obstacle{w.span(n), "types or constants nest too deeply"})
	}
}

func (w *walker) spend(steps int64, n *ast.Node, what string) {
	if stop := w.budget.spend(steps, w.span(n), what); stop != nil {
		panic(stop)
	}
}

// visit reads any node. Of one that layout does not depend on, it reads the types and constants within.
func (w *walker) visit(n *ast.Node) {
	switch kind := n.Type(); {
	case kind == ll.TargetTriple:
		w.setTargetLine(&w.m.Triple, w.span(n).Start, w.span(n.Child(selector.StringLit)))
	case kind == ll.TargetDataLayout:
		w.setTargetLine(&w.m.Datalayout, w.span(n).Start, w.span(n.Child(selector.StringLit)))
	case kind == ll.TypeDef:
		w.typeDefinition(ast.TypeDef{Node: n})
	case kind == ll.GlobalDecl:
		w.globalDefinition(ast.GlobalDecl{Node: n})
	case kind == ll.IndirectSymbolDef:
		w.aliasDefinition(ast.IndirectSymbolDef{Node: n})
	case kind == ll.FuncDecl, kind == ll.FuncDef:
		w.function(n)
	case kind == ll.MetadataDef, kind == ll.NamedMetadataDef:
		w.metadataDefinition(n)
	case kind == ll.GlobalIdent:
	case kind == ll.VectorConst:
		w.visitChildren(n)
	case kind == ll.TypeConst && n.Child(selector.FloatConst) != nil:
		w.skipOperand(n)
	case selector.Type(kind):
		w.anyType(n)
	case selector.Constant(kind):
		w.operandValue(n, &Operand{})
	default:
		w.visitChildren(n)
	}
}

func (w *walker) visitChildren(n *ast.Node) {
	w.descend(n)
	w.visitFrom(n.Child(selector.Any))
	w.depth--
}

// visitFrom visits n, which may be absent, and the siblings after it.
func (w *walker) visitFrom(n *ast.Node) {
	for ; n != nil; n = n.Next(selector.Any) {
		w.visit(n)
	}
}

func (w *walker) typeDefinition(n ast.TypeDef) {
	name, body := w.span(n.Name().Node), n.Name().Next(selector.Any)
	switch body.Type() {
	case ll.OpaqueType:
		w.defineStruct(name, w.span(body), nil, false)
	case ll.StructType, ll.PackedStructType:
		fields := w.typeList(body.Children(selector.Type))
		w.defineStruct(name, w.span(body), &fields, body.Type() == ll.PackedStructType)
	default:
		// llir follows a chain of aliases anew for each of its links.
		const linkSteps = 50
		before := w.typeSize
		aliased, span := w.valueType(body)
		w.aliasSizes[nameKey(n.Name().Text())] = w.typeSize - before + linkSteps
		w.defineAlias(name, span, aliased)
	}
}

func linkageOf(n *ast.Node) Linkage {
	switch _, word := keywordOf(n.Child(selector.OneOf(ll.Linkage, ll.ExternLinkage))); word {
	case kDeclaredLinkage:
		return Declared
	case kReplaceableLinkage:
		return Replaceable
	case kEquivalentLinkage:
		return Equivalent
	default:
		return Definitive
	}
}

func (w *walker) globalDefinition(n ast.GlobalDecl) {
	object := Object{Kind: Global, Linkage: linkageOf(n.Node), Section: n.Child(selector.Section) != nil}
	space, last := w.addrSpaceOf(n.Node), n.Child(selector.Type)
	object.Type, object.TypeSpan = w.valueType(last)
	object.Type = w.checkGlobal(object.Type, object.TypeSpan)
	if initializer := last.Next(selector.Constant); initializer != nil {
		w.operandValue(initializer, &Operand{Type: object.Type})
		w.bodies = append(w.bodies, diag.Edit{Span: w.span(initializer), Text: "undef"})
		last = initializer
	}
	address := w.defineGlobal(w.span(n.Name().Node))
	address.Type = w.opaquePointer(space)
	object.Align = w.alignOf(n.Node, w.after(last))
	for _, attachment := range n.Metadata() {
		node := attachment.Child(selector.MDNode)
		if w.visit(node); attachment.Name().Text() == "!dbg" {
			w.addGlobalVariable(address, nodeRef(w.span(node).Start))
		}
	}
	w.addObject(address, object)
}

// alignOf reads the `align N` among n's children. If there is none, it would stand at place.
func (w *walker) alignOf(n *ast.Node, place diag.Span) Alignment {
	align := Alignment{Span: place}
	for clause := n.Child(selector.Align); clause != nil; clause = clause.Next(selector.Align) {
		align = w.alignment(w.span(clause), w.span(clause.Child(selector.UintLit)))
	}
	return align
}

func (w *walker) aliasDefinition(n ast.IndirectSymbolDef) {
	content := n.Child(selector.Type)
	w.valueType(content)
	var aliasee Operand
	if symbol := n.Child(selector.IndirectSymbol); symbol.Type() == ll.TypeConst {
		w.operand(symbol, &aliasee)
	} else if w.operandValue(symbol, &aliasee); len(w.standIns) > 0 {
		// An expression needs no type here, but its stand-in does.
		if last := &w.standIns[len(w.standIns)-1]; last.Span == aliasee.ValueSpan {
			last.Text = content.Text() + "* " + last.Text
		}
	}
	isAlias := n.IndirectSymbolKind().Text() == "alias"
	if v := w.defineGlobal(w.span(n.Name().Node)); isAlias && linkageOf(n.Node) != Replaceable && aliasee.Value != nil {
		v.Kind, v.From = CastValue, aliasee.Value
	}
}

func (w *walker) metadataDefinition(n *ast.Node) {
	name := n.Child(selector.Any)
	w.visitChildren(n)
	// The tuple of a named node is no node of the tree, so its place is found by its tokens.
	l := newLexer(w.m.Text, diag.Span{Start: w.span(name).End, End: w.part.End}, nil)
	for l.next(); l.tok.kind == tEqual || l.tok.kind == tWord; {
		l.next()
	}
	w.m.metadata.define(name.Text()[1:], nodeRef(l.tok.Start))
}

func (w *walker) function(n *ast.Node) {
	w.startFunction()
	for child := n.Child(selector.Any); child != nil; child = child.Next(selector.Any) {
		switch child.Type() {
		case ll.FuncHeader:
			w.functionHeader(ast.FuncHeader{Node: child}, n.Type() == ll.FuncDef)
		case ll.FuncBody:
			w.functionBody(child)
		default:
			w.visit(child)
		}
	}
	w.finishFunction()
}

func (w *walker) functionHeader(n ast.FuncHeader, hasBody bool) {
	result := n.Child(selector.Type)
	w.checkResult(w.anyType(result), w.span(result))
	var parameters []parameter
	for _, written := range n.Params().Params() {
		parameters = append(parameters, w.parameter(written))
	}
	if hasBody {
		w.defineParameters(parameters)
	}
	for clause := n.Params().Next(selector.Any); clause != nil; clause = clause.Next(selector.Any) {
		if _, word := keywordOf(clause); hasBody && word == kFunctionData {
			w.skipOperand(clause.Child(selector.TypeConst))
		} else {
			w.visit(clause)
		}
	}
}

func (w *walker) parameter(n ast.Param) parameter {
	written := n.Child(selector.Type)
	p := parameter{name: w.span(n.Child(selector.LocalIdent)), valueType: w.checkParameter(w.anyType(written), w.span(written))}
	p.object.Align = w.alignOf(n.Node, diag.Span{})
	for attribute := written.Next(selector.ParamAttribute); attribute != nil; attribute = attribute.Next(selector.ParamAttribute) {
		_, word := keywordOf(attribute)
		if word != kByVal && word != kSRet {
			w.visit(attribute)
			continue
		}
		if p.object.Kind = ByVal; word == kSRet {
			p.object.Kind = StructReturn
		}
		if pointee := attribute.Child(selector.Type); pointee != nil {
			p.object.Type, p.object.TypeSpan = w.valueType(pointee)
		} else if pointer, typed := p.valueType.(*types.PointerType); typed {
			p.object.Type, p.object.TypeSpan = pointer.ElemType, w.span(written)
		}
	}
	return p
}
