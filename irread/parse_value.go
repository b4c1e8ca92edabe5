package irread

import (
	"slices"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
)

// operand reads a type and a value.
func (p *parser) operand(o *Operand) {
	o.Type, o.TypeSpan = p.spannedType()
	p.operandValue(o)
}

// nextOperand reads a comma and an operand.
func (p *parser) nextOperand(o *Operand, wanted string) {
	p.expect(tComma, wanted)
	p.operand(o)
}

// skipValue steps over a value of type t that nothing will ask about.
func (p *parser) skipValue(t types.Type) {
	if kind := p.tok.kind; kind == tLocal || kind == tInteger || kind == tGlobal {
		p.next()
		return
	}
	p.operandValue(&Operand{Type: t})
}

// operandValue reads the value of o. Its Type is nil where the grammar gives none.
func (p *parser) operandValue(o *Operand) {
	first := p.tok
	switch first.kind {
	case tLocal:
		o.Value = p.local(first.Span)
		p.next()
	case tGlobal:
		o.setAddress(p.global(first.Span))
		p.next()
	case tInteger:
		o.setIntegerLiteral(p.tokenText())
		p.next()
	case tFloat:
		o.setFloat()
		p.next()
	case tWord:
		p.wordConstant(o)
	case tFolding:
		p.descend()
		p.constantExpression(o)
		p.depth--
	case tOpenAngle, tOpenBrace, tOpenBracket:
		p.aggregateConstant(o)
	default:
		p.expected("a value")
	}
	o.ValueSpan = p.since(first.Start)
	if first.kind == tLocal || first.keyword == kGEP {
		p.checkResultUse(o)
	}
}

func (p *parser) atWordConstant() bool {
	return p.tok.keyword >= kTrue || p.tok.kind == tWord && p.tokenText() == "ptrauth"
}

func (p *parser) wordConstant(o *Operand) {
	word := p.tok.keyword
	if word < kTrue && !p.nextStartsWith('(') {
		p.expected("a value")
	}
	p.next()
	switch word {
	case kByteString:
		p.expect(tString, "a string after 'c'")
		o.setAggregate()
	case kFunctionAddress:
		p.expect(tGlobal, "a function's @name")
		o.setAddress(nil)
	case kSplat:
		p.descend()
		p.expect(tOpenParen, "'(' after 'splat'")
		var lane Operand
		p.operand(&lane)
		p.expect(tCloseParen, "')'")
		p.depth--
		o.setSplat(&lane)
	case kTrue, kFalse, kNull, kZero, kUndefined, kPoison, kNoneToken:
		o.setWord(word)
	default:
		if p.tok.kind != tOpenParen {
			p.expected("'('")
		}
		if word == kBlockAddress {
			p.skipGroupUnread()
		} else {
			p.skimGroup()
		}
		o.Kind = SymbolicOperand
	}
}

func (p *parser) aggregateConstant(o *Operand) {
	if p.tok.kind != tOpenAngle || p.atStruct() {
		p.skimGroup()
		o.setAggregate()
		return
	}
	p.descend()
	p.next()
	lanes := p.operandList(tCloseAngle, "',' or '>' in the vector")
	p.depth--
	o.setLanes(slices.Clone(lanes))
}

// operandList reads operands up to and including closer. They are valid until the next operand is read.
func (p *parser) operandList(closer tokenKind, wanted string) []Operand {
	mark := len(p.operands)
	for more := p.tok.kind != closer; more; more = p.accept(tComma) {
		var o Operand
		// The indices of extractvalue and insertvalue have no type.
		if closer != tCloseParen || !p.accept(tInteger) {
			p.operand(&o)
			p.operands = append(p.operands, o)
		}
	}
	p.expect(closer, wanted)
	list := p.operands[mark:]
	p.operands = p.operands[:mark]
	return list
}

func (p *parser) constantExpression(o *Operand) {
	opcode, name := p.tok.keyword, p.tokenText()
	if opcode == kGEP {
		o.setGEP(p.gep(diag.Span{}, true))
		return
	}
	for p.next(); p.tok.kind == tWord; {
		p.next()
	}
	p.expect(tOpenParen, "'(' around the operands of a constant expression")
	if opcode != kPointerCast && opcode != kPtrToInt && opcode != kOtherCast {
		o.fold(name, p.operandList(tCloseParen, "',' or ')' in the constant expression"))
		return
	}
	var from Operand
	p.operand(&from)
	if !p.acceptWord(kTo) {
		p.expected("'to' and the type to cast to")
	}
	to := p.valueType()
	p.expect(tCloseParen, "')' to end the cast")
	if opcode == kPtrToInt {
		p.expose(from.Value)
	}
	if name == "bitcast" && to == types.I32 {
		from.takeFloatBits(from.ValueSpan.In(p.text))
	}
	o.foldCast(name, &from, to)
}
