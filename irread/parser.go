package irread

import (
	"fmt"
	"strings"

	"github.com/irlayout/irlayout/diag"
)

// parser is the native loader: one pass over the tokens. A syntax error unwinds to the nearest
// attempt, which then steps to the next instruction or top-level entity.
type parser struct {
	lexer
	*builder

	depth        int
	syntaxErrors int
	entities     int       // read without fault
	tooDeep      diag.Span // where the nesting limit was passed

	unknownOpcode bool // in an instruction whose grammar is unknown, where %x may be a type or a value
	inAssume      bool // in the operand bundles of llvm.assume

	// Scratch space. The first two are stacks, as what fills them nests.
	typeStack  typeList
	operands   []Operand
	parameters []parameter
	arguments  []argument
}

// syntaxError is what unwinds the parser. It never leaves the package.
type syntaxError struct{}

func newParser(b *builder, oneLineStrings bool) *parser {
	p := &parser{lexer: newLexer(b.m.Text, b.part, &b.comments), builder: b}
	p.oneLineStrings = oneLineStrings
	if b.recentTypes.slots == nil {
		b.recentTypes = newRecentTypes(int(b.part.End - b.part.Start))
	}
	p.next()
	return p
}

// attempt runs parse and reports whether it ended without a syntax error.
func (p *parser) attempt(parse func()) (ok bool) {
	defer func() {
		if ok {
			return
		}
		if thrown := recover(); thrown != (syntaxError{}) {
			panic(thrown)
		}
		p.depth, p.unknownOpcode, p.inAssume = 0, false, false
		p.typeStack, p.operands = typeList{}, p.operands[:0]
	}()
	parse()
	return true
}

func (p *parser) fail(span diag.Span, format string, args ...any) {
	// What fails after the text has once run out only follows from that.
	if !p.cutShort {
		p.syntaxErrors++
		p.report(RuleSyntax, span, format, args...)
	}
	p.cutShort = p.pos == len(p.text)
	panic(syntaxError{})
}

// expected fails at the current token, which is not what was wanted.
func (p *parser) expected(wanted string) {
	span := p.tok.Span
	switch kind := p.tok.kind; {
	case kind == tOpenString:
		p.fail(span, "this string is never closed")
	case kind == tInvalid && strings.HasPrefix(p.tokenText(), "/*"):
		p.fail(diag.Span{Start: span.Start, End: span.Start + 2}, "this comment is never closed")
	case p.prevEnd > p.part.Start && (kind == tEOF || strings.Contains(p.text[p.prevEnd:span.Start], "\n") && kind > tEOF):
		// What comes next is whole in itself, so the fault is where the text before it stops.
		span = diag.Span{Start: p.prevEnd, End: p.prevEnd}
	}
	p.fail(span, "expected %s, found %s", wanted, p.found())
}

func (p *parser) found() string {
	if p.tok.kind == tEOF {
		return "the end of the text"
	}
	const longest = 40
	return "'" + diag.Excerpt(p.tokenText(), longest) + "'"
}

func (p *parser) expect(kind tokenKind, wanted string) diag.Span {
	if p.tok.kind != kind {
		p.expected(wanted)
	}
	span := p.tok.Span
	p.next()
	return span
}

func (p *parser) accept(kind tokenKind) bool {
	if p.tok.kind != kind {
		return false
	}
	p.next()
	return true
}

func (p *parser) acceptWord(word keyword) bool {
	if p.tok.keyword != word {
		return false
	}
	p.next()
	return true
}

// since returns the span from start to the end of the last token read.
func (p *parser) since(start int32) diag.Span { return diag.Span{Start: start, End: p.prevEnd} }

// here returns the empty span just after the last token read.
func (p *parser) here() diag.Span { return p.since(p.prevEnd) }

// descend counts one level of nesting, which the caller takes back with p.depth--.
func (p *parser) descend() {
	if p.depth++; p.depth > MaxNesting && p.tok.kind != tEOF {
		p.tooDeep = p.tok.Span
		p.text = p.text[:p.tok.End]
		p.jump(len(p.text))
		panic(syntaxError{})
	}
}

func (p *parser) module() *Module {
	first := p.tok
	var ahead readAhead
	for p.tok.kind != tEOF {
		start := p.tok.Start
		if p.tok.keyword == kDefine && ahead.takeOver(p) {
			continue
		}
		if p.attempt(p.entity) {
			p.entities++
			continue
		}
		if p.tok.Start == start {
			p.next()
		}
		for !p.atEntity() {
			p.next()
		}
	}
	if !p.tooDeep.Empty() {
		return p.refuse(RuleLimitExceeded, p.tooDeep, fmt.Sprintf("brackets, types or constants nest deeper than the nesting limit of %d levels", MaxNesting))
	}
	if p.entities == 0 && p.syntaxErrors > 0 && first.kind < tLocalDef && p.m.Errors[0].Span == first.Span {
		p.jump(int(first.Start))
		return p.refuse(RuleSyntax, first.Span, "this is not textual LLVM IR: it starts with "+p.found()+foreignHint(p.part.In(p.m.Text)))
	}
	return p.finish()
}

// foreignHint names the lexer generator that a .ll file seems to be meant for.
func foreignHint(text string) string {
	switch {
	case strings.Contains(text, "\n%%") || strings.HasPrefix(text, "%%"):
		return " and looks like input for flex"
	case strings.Contains(text, "rule ") && strings.Contains(text, " parse"):
		return " and looks like input for ocamllex"
	}
	return ""
}

// atEntity reports whether the current token surely starts something at the top level, or ends the text.
func (p *parser) atEntity() bool {
	switch p.tok.kind {
	case tEOF, tGlobalDef, tMetaDef, tSigilDef, tEntity:
		return true
	case tLocalDef:
		ahead := p.peek()
		ahead.next()
		return ahead.tok.keyword == kType
	default:
		return false
	}
}
