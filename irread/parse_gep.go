package irread

import (
	"strconv"

	"github.com/irlayout/irlayout/diag"
)

// gep reads an instruction or a constant, and returns its result.
func (p *parser) gep(name diag.Span, constant bool) *Value {
	g := p.startGEP(p.tok.Start, constant)
	mark := len(p.operands)
	if constant || !p.usualGEP(g) {
		p.gepFlags(constant)
		if constant {
			p.expect(tOpenParen, "'(' around the operands of a constant getelementptr")
		}
		g.Source, g.SourceSpan = p.spannedType()
		p.nextOperand(&g.Base, "',' after the source type, as in 'getelementptr %T, ptr %p'")
	}
	for p.tok.kind == tComma && (constant || !p.nextStartsWith('!')) {
		var index Operand
		p.gepIndex(&index)
		p.operands = append(p.operands, index)
	}
	if constant {
		p.expect(tCloseParen, "',' or ')' in the getelementptr")
	} else if p.tok.kind < tEOF && p.tok.kind != tComma && p.tok.kind != tWord && p.tok.kind != tFolding {
		p.expected("',' before the next index")
	}
	g.Span.End = p.prevEnd
	p.finishGEP(g, p.operands[mark:], name)
	p.operands = p.operands[:mark]
	return g.Result
}

// gepFlags steps over the keyword and what stands between it and the operands.
func (p *parser) gepFlags(constant bool) {
	for p.next(); p.tok.kind == tWord && !p.nextStartsWith(','); p.next() {
		switch flag := p.tokenText(); {
		case flag == "inbounds", flag == "nuw", flag == "nusw":
		case p.tok.keyword != kInRange:
			p.expected("the source type, or one of the flags inbounds, nusw and nuw")
		case constant:
			p.inRange()
			return
		default:
			p.fail(p.tok.Span, "only a constant getelementptr can have 'inrange'")
		}
	}
}

// inRange reads `inrange(start, end)`.
func (p *parser) inRange() {
	clause := p.tok.Start
	p.next()
	p.expect(tOpenParen, "'(' after 'inrange'")
	start, startErr := strconv.ParseInt(p.expect(tInteger, "the first byte of the range").In(p.text), 10, 16)
	p.expect(tComma, "',' in the range")
	end, endErr := strconv.ParseInt(p.expect(tInteger, "the end of the range").In(p.text), 10, 16)
	p.expect(tCloseParen, "')' after the range")
	// LLVM compares them in the pointer's index width, which larger numbers may not fit.
	if startErr == nil && endErr == nil && end <= start {
		p.report(RuleSyntax, p.since(clause), "this range is empty: its end, %d, must be above its start, %d", end, start)
	}
}

// gepIndex reads a comma and an index.
func (p *parser) gepIndex(index *Operand) {
	p.next()
	p.acceptWord(kInRange)
	if p.tok.kind == tInteger || p.tok.kind == tLocal && p.atBareValue() {
		p.fail(p.tok.Span, "an index needs its type before it, as in 'i32 %s'", p.excerpt(p.tok.Span))
	}
	p.operand(index)
}

// atBareValue reports whether the %name here is a local value and no type.
func (p *parser) atBareValue() bool {
	return p.named[nameKey(p.tokenText())] == nil && p.locals.entry(p.tokenText()).defined
}
