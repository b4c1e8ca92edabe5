package irread

import (
	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
)

// entity reads one thing at the top level.
func (p *parser) entity() {
	switch name := p.tok; {
	case name.kind == tLocalDef:
		p.typeDefinition()
	case name.kind == tGlobalDef:
		p.skipDefinedName()
		p.globalDefinition(name.Span)
	case name.kind == tMetaDef:
		p.metadataDefinition()
	case name.kind == tSigilDef:
		p.skipDefinedName()
		p.skipUnread()
	case name.keyword == kTarget:
		p.targetLine()
	case name.keyword == kDefine, name.keyword == kDeclare:
		p.function()
	case name.keyword == kOtherEntity, name.keyword == kUseListOrder:
		p.otherEntity()
	case p.atUnnamedGlobal():
		p.globalDefinition(diag.Span{})
	default:
		if name.kind == tLocal {
			p.abandon(name.Span)
		}
		if name.kind == tOpenString || name.kind == tInvalid && p.nextStartsWith(' ') {
			p.expected("a definition")
		}
		p.fail(name.Span, "expected a definition (a type, a global, a function, metadata or a target line), found %s", p.found())
	}
}

// skipDefinedName steps over a name and the = that the lexer saw after it.
func (p *parser) skipDefinedName() { p.jump(p.pos + 1) }

// atUnnamedGlobal reports whether a global starts here with no `@name =`, as LLVM 3.7 allowed.
func (p *parser) atUnnamedGlobal() bool {
	const mostModifiers = 8
	ahead := p.lexer
	for range mostModifiers {
		if ahead.tok.kind != tWord {
			break
		}
		if ahead.tok.keyword == kVariable {
			return true
		}
		ahead.next()
	}
	return false
}

func (p *parser) otherEntity() {
	word := p.tokenText()
	p.next()
	switch word {
	case "source_filename":
		p.expect(tEqual, "'='")
		p.expect(tString, "a string")
	case "module":
		p.expect(tWord, "'asm'")
		p.expect(tString, "a string")
	case "attributes":
		p.expect(tSigilDef, "a group such as '#0 ='")
		p.next()
		if p.tok.kind != tOpenBrace {
			p.expected("'{'")
		}
		p.skimGroup()
	default:
		p.unknownOpcode = true
		p.skimRest()
		p.unknownOpcode = false
	}
}

func (p *parser) targetLine() {
	start := p.tok.Start
	p.next()
	var line *TargetLine
	switch p.tokenText() {
	case "triple":
		line = &p.m.Triple
	case "datalayout":
		line = &p.m.Datalayout
	default:
		p.expected("'triple' or 'datalayout' after 'target'")
	}
	p.next()
	p.expect(tEqual, "'='")
	p.setTargetLine(line, start, p.expect(tString, "a string"))
}

func (p *parser) typeDefinition() {
	name, defined := p.tok.Span, false
	defer func() {
		if !defined {
			p.abandon(name)
		}
	}()
	p.skipDefinedName()
	if !p.acceptWord(kType) {
		p.expected("'type', since this is outside any function")
	}
	start := p.tok.Start
	switch {
	case p.acceptWord(kOpaque):
		p.defineStruct(name, p.since(start), nil, false)
	case p.atStruct():
		mark := len(p.typeStack.types)
		packed := p.structBody()
		fields := p.popTypes(mark)
		p.defineStruct(name, p.since(start), &fields, packed)
	default:
		aliased := p.valueType()
		p.defineAlias(name, p.since(start), aliased)
	}
	defined = true
}

func (p *parser) globalDefinition(name diag.Span) {
	object := Object{Kind: Global}
	var space types.AddrSpace
	for p.tok.keyword != kVariable && p.tok.keyword != kAlias {
		switch p.tok.keyword {
		case kDeclaredLinkage:
			object.Linkage = Declared
		case kReplaceableLinkage:
			object.Linkage = Replaceable
		case kEquivalentLinkage:
			object.Linkage = Equivalent
		case kAddrSpace:
			space = p.addrSpaceClause()
			continue
		default:
		}
		if p.tok.kind != tWord {
			p.expected("'global', 'constant' or 'alias'")
		}
		p.skipModifier()
	}
	if p.tok.keyword == kAlias {
		p.aliasDefinition(name, object.Linkage)
		return
	}
	p.next()
	object.Type, object.TypeSpan = p.spannedType()
	object.Type = p.checkGlobal(object.Type, object.TypeSpan)
	if object.Linkage != Declared {
		initializer := Operand{Type: object.Type}
		p.operandValue(&initializer)
	}
	address := p.defineGlobal(name)
	address.Type = p.opaquePointer(space)
	p.globalProperties(&object, address)
	p.addObject(address, object)
}

// globalProperties reads what follows a global's initializer.
func (p *parser) globalProperties(object *Object, address *Value) {
	object.Align.Span = p.here()
	for p.accept(tComma) {
		switch {
		case p.tok.keyword == kAlign:
			object.Align = p.alignClause()
		case p.tok.kind == tMetaName:
			isDebug := p.tokenText() == "!dbg"
			p.next()
			if node := p.metadataOperand(); isDebug {
				p.addGlobalVariable(address, node)
			}
		case p.tok.kind == tWord:
			object.Section = object.Section || p.tok.keyword == kSection
			p.skipModifier()
			p.accept(tString)
		default:
			p.expected("a property of the global, such as 'align'")
		}
	}
	p.skimRest()
}

// aliasDefinition reads `alias T, ptr @g`, or LLVM 3.7's `alias T* @g`. A constant expression needs no type before it.
func (p *parser) aliasDefinition(name diag.Span, linkage Linkage) {
	isAlias := p.tokenText() == "alias"
	p.next()
	var aliasee Operand
	for range 2 {
		if p.tok.kind != tFolding {
			aliasee.Type, aliasee.TypeSpan = p.spannedType()
		}
		if !p.accept(tComma) {
			break
		}
		aliasee = Operand{}
	}
	p.operandValue(&aliasee)
	if v := p.defineGlobal(name); isAlias && linkage != Replaceable && aliasee.Value != nil {
		v.Kind, v.From = CastValue, aliasee.Value
	}
	p.skimRest()
}

func (p *parser) function() {
	hasBody := p.tok.keyword == kDefine
	p.startFunction()
	defer p.finishFunction()
	if !hasBody {
		p.functionHeader(false)
		return
	}
	var open token
	header := p.lexer
	if p.attempt(func() { p.functionHeader(true); open = p.tok }) {
		p.next()
		p.functionBody(open)
	} else if p.findInstruction() {
		for header.comments = nil; header.tok.Start < p.tok.Start; header.next() {
			if header.tok.kind == tLocal {
				p.presumeLocal(header.tok.Span)
			}
		}
		p.functionBody(open)
	}
}

// functionHeader reads up to the { of a definition, or to the end of a declaration.
func (p *parser) functionHeader(hasBody bool) {
	p.next()
	for p.accept(tMetaName) {
		p.metadataOperand()
	}
	p.skipModifiers()
	start := p.tok.Start
	p.checkResult(p.anyType(), p.since(start))
	p.expect(tGlobal, "the function's @name")
	p.parameterList()
	if !hasBody {
		p.skimRest()
		return
	}
	p.defineParameters(p.parameters)
	for p.tok.kind != tOpenBrace {
		switch {
		case p.acceptWord(kFunctionData):
			var data Operand
			p.operand(&data)
		case p.accept(tMetaName):
			p.metadataOperand()
		case p.tok.kind >= tEOF:
			p.expected("'{' and the function's body")
		default:
			p.skimToken(true)
		}
	}
}

func (p *parser) parameterList() {
	p.parameters = p.parameters[:0]
	p.expect(tOpenParen, "'(' and the parameters")
	for more := p.tok.kind != tCloseParen; more && !p.accept(tEllipsis); more = p.accept(tComma) {
		if p.usualParameter() {
			continue
		}
		start := p.tok.Start
		p.parameters = append(p.parameters, parameter{valueType: p.checkParameter(p.anyType(), p.since(start))})
		added := &p.parameters[len(p.parameters)-1]
		p.parameterAttributes(added, p.since(start))
		if p.tok.kind == tLocal {
			added.name = p.tok.Span
			p.next()
		}
	}
	p.expect(tCloseParen, "',' or ')' in the parameters")
}

func (p *parser) parameterAttributes(of *parameter, typeSpan diag.Span) {
	for p.atModifier() {
		switch p.tok.keyword {
		case kAlign:
			of.object.Align = p.alignClause()
		case kByVal, kSRet:
			if of.object.Kind = ByVal; p.tok.keyword == kSRet {
				of.object.Kind = StructReturn
			}
			p.next()
			if p.accept(tOpenParen) {
				of.object.Type, of.object.TypeSpan = p.spannedType()
				p.expect(tCloseParen, "')'")
			} else if pointer, typed := of.valueType.(*types.PointerType); typed {
				of.object.Type, of.object.TypeSpan = pointer.ElemType, typeSpan
			}
		default:
			// A shortcut would step over the alignment of a byval.
			if of.object.Type != nil || !p.usualAttributes() {
				p.skipModifier()
			}
		}
	}
}
