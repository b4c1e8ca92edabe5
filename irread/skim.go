package irread

import (
	"github.com/llir/llvm/ir/types"
)

// Skimming steps over what layout does not depend on. It still matches brackets,
// and reads every type and constant expression on the way, since GEPs can stand anywhere.

// skimRest steps to the start of the next instruction or top-level entity.
func (p *parser) skimRest() {
	for afterType := false; p.tok.kind < tEOF && (p.tok.kind != tFolding || p.atConstantExpression()); {
		afterType = p.skimToken(afterType)
	}
}

// skimGroup steps over the bracket at the current token and all that it holds.
func (p *parser) skimGroup() {
	open := p.tok
	p.descend()
	// The { of a packed constant's <{ opens no type.
	afterType := open.kind == tOpenAngle && p.atStruct()
	for p.next(); p.tok.kind < tEOF || p.tok.kind == tLabel; {
		afterType = p.skimToken(afterType)
	}
	p.closeGroup(open)
	p.depth--
}

func (p *parser) closeGroup(open token) {
	if p.tok.kind == open.kind.closer() {
		p.next()
		return
	}
	bracket := open.In(p.text)
	// A } with a definition after it ends the function, and is no typo for another bracket.
	if ahead := *p; p.tok.kind.closes() {
		if ahead.next(); p.tok.kind != tCloseBrace || !ahead.atEntity() {
			p.fail(p.tok.Span, "%s does not match the '%s' that is still open", p.found(), bracket)
		}
	}
	p.fail(open.Span, "this '%s' is never closed", bracket)
}

// skimToken steps over one token, type, group or constant expression. A %name or a { is a value
// after a type, and a type elsewhere; the result says which holds for what follows.
func (p *parser) skimToken(afterType bool) bool {
	switch p.tok.kind {
	case tComma, tLabel:
		afterType = false
	case tType:
		switch p.skimType().(type) {
		case *types.MetadataType:
			return false
		case *types.LabelType:
			// In a switch, the next case's type follows a block's name with no comma.
			return !p.accept(tLocal)
		}
		return true
	case tWord:
		return p.skimWord(afterType)
	case tLocal:
		if !afterType && p.atTypeName() {
			p.skimType()
			return true
		}
		if p.inAssume {
			p.m.Assumed = append(p.m.Assumed, p.local(p.tok.Span))
		}
	case tGlobal:
		if p.inAssume {
			p.m.Assumed = append(p.m.Assumed, p.global(p.tok.Span))
		}
	case tBang:
		p.metadataOperand()
		return afterType
	case tOpenParen, tOpenBracket, tOpenBrace, tOpenAngle:
		if !afterType && p.atBracketedType() {
			p.skimType()
			return true
		}
		p.skimGroup()
		return afterType
	case tFolding:
		if p.tok.keyword == kGEP || p.atConstantExpression() {
			p.skimConstantExpression()
			return true
		}
	case tInvalid, tOpenString:
		p.expected("LLVM IR")
	default:
	}
	p.next()
	return afterType
}

// skimType reads a type, and reports one that no value can have if a value follows it.
func (p *parser) skimType() types.Type {
	start := p.tok.Start
	t := p.anyType()
	switch t.(type) {
	case *types.VoidType, *types.FuncType:
		next := p.tok.kind
		isValue := next == tInteger || next == tFloat || next == tLocal || next == tGlobal || p.atWordConstant()
		if !p.unknownOpcode && (isValue || next == tWord && t != types.Void) {
			p.invalid(p.since(start), "no value can have the type %s", shortType(t))
		}
	}
	return t
}

func (p *parser) skimConstantExpression() {
	var constant Operand
	if p.operandValue(&constant); p.inAssume && constant.Value != nil {
		p.m.Assumed = append(p.m.Assumed, constant.Value)
	}
}

func (p *parser) skimWord(afterType bool) bool {
	word := p.tok.keyword
	if p.usualAttributes() {
		return afterType
	}
	p.next()
	switch word {
	case kTo, kBeforeType, kFunctionData, kVariable:
		return false
	case kBeforeValue:
		return true
	case kBlockAddress:
		if p.tok.kind == tOpenParen {
			p.skipGroupUnread()
		}
	default:
	}
	return afterType
}

// atTypeName decides whether a %name in the place of a type is one.
func (p *parser) atTypeName() bool {
	if name := p.tokenText(); p.recentTypes.slot(name).name == name || p.named[nameKey(name)] != nil {
		return true
	}
	return !p.unknownOpcode && !p.locals.entry(p.tokenText()).defined
}

// atBracketedType tells a struct, array or vector type from a list of values or labels.
func (p *parser) atBracketedType() bool {
	if p.tok.kind == tOpenParen {
		return false
	}
	if p.atStruct() {
		return !p.unknownOpcode
	}
	ahead := p.peek()
	if ahead.tok.keyword == kVScale {
		return true
	}
	return ahead.tok.kind == tInteger && !ahead.nextStartsWith(',') && !ahead.nextStartsWith(']')
}

// atConstantExpression tells `add nsw (` from an instruction, in which a type follows the flags.
func (p *parser) atConstantExpression() bool {
	ahead := p.peek()
	for ahead.tok.kind == tWord {
		ahead.next()
	}
	return ahead.tok.kind == tOpenParen
}

// skipUnread steps to the next top-level entity, and only matches brackets on the way.
func (p *parser) skipUnread() {
	for p.tok.kind != tLocalDef && p.tok.keyword != kUseListOrder && !p.atEntity() {
		if p.tok.kind.opens() {
			p.skipGroupUnread()
		} else {
			p.skipTokenUnread()
		}
	}
}

func (p *parser) skipGroupUnread() {
	open := p.tok
	p.descend()
	for p.next(); !p.tok.kind.closes() && p.tok.kind != tEOF && p.tok.kind < tLocalDef; {
		if p.tok.kind.opens() {
			p.skipGroupUnread()
		} else {
			p.skipTokenUnread()
		}
	}
	p.closeGroup(open)
	p.depth--
}

func (p *parser) skipTokenUnread() {
	if p.tok.kind == tInvalid || p.tok.kind == tOpenString || p.tok.kind.closes() {
		p.expected("LLVM IR")
	}
	p.next()
}

// atModifier reports whether a flag or an attribute is next.
func (p *parser) atModifier() bool { return p.tok.kind == tWord || p.tok.kind == tString }

// skipModifier steps over one flag or attribute, with its argument.
func (p *parser) skipModifier() {
	modifier := p.tok
	p.next()
	switch {
	case p.tok.kind == tOpenParen:
		p.skimGroup()
	case modifier.keyword == kAlign || modifier.keyword == kCallingConvention:
		p.accept(tInteger)
	case modifier.kind == tString && p.accept(tEqual):
		p.accept(tString)
	}
}

// skipModifiers steps over the flags and attributes before a type.
func (p *parser) skipModifiers() {
	var last token
	for p.atModifier() {
		if last = p.tok; !p.usualAttributes() {
			p.skipModifier()
		}
	}
	// With a value next, the last word was meant as its type.
	isValue := p.tok.kind == tGlobal || p.tok.kind == tInteger || p.tok.kind == tComma ||
		(p.tok.kind == tLocal && p.nextStartsWith(',') && p.atBareValue())
	if isValue && !last.Empty() && last.End == p.prevEnd {
		p.fail(last.Span, "expected a type, found '%s'", p.excerpt(last.Span))
	}
}

// alignClause reads `align N` or `align(N)`.
func (p *parser) alignClause() Alignment {
	start := p.tok.Start
	p.next()
	parenthesized := p.accept(tOpenParen)
	number := p.expect(tInteger, "a number after 'align'")
	if parenthesized {
		p.expect(tCloseParen, "')'")
	}
	return p.alignment(p.since(start), number)
}
