package irread

import (
	"errors"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
)

// ParseType reads a type expression such as "{ i8, %T }" from the start of text, against the module's
// named types. It returns the type and the text after it. The module is left as it was.
func (m *Module) ParseType(text string) (t types.Type, rest string, err error) {
	if len(text) > MaxFileSize {
		return nil, "", errors.New("the type is too long")
	}
	scratch := &Module{Text: text}
	p := newParser(&builder{valueTable: &valueTable{}, typeTable: m.types.closedCopy(scratch), m: scratch, part: diag.Span{End: int32(len(text))}}, true)
	p.attempt(func() { t = p.anyType() })
	switch {
	case !p.tooDeep.Empty():
		return nil, "", errors.New("the type is nested too deeply")
	case len(scratch.Errors) > 0:
		return nil, "", errors.New(scratch.Errors[0].Message)
	}
	return t, text[p.tok.Start:], nil
}

// spannedType reads a type that a value can have, and says where it is written.
func (p *parser) spannedType() (types.Type, diag.Span) {
	start := p.tok.Start
	t := p.valueType()
	return t, p.since(start)
}

// valueType reads any type but void.
func (p *parser) valueType() types.Type {
	start := p.tok.Start
	t := p.anyType()
	if _, isVoid := t.(*types.VoidType); isVoid {
		return p.invalid(p.since(start), "void can only be a function's result")
	}
	return t
}

func (p *parser) anyType() types.Type {
	start := p.tok.Start
	var t types.Type
	switch {
	case p.tok.kind == tLocal || p.nextStartsWith('*') && p.tok.kind == tType && p.tok.keyword != kPtr:
		t = p.starredType()
	case p.tok.keyword == kPtr:
		t = primitiveTypes[kPtr]
		if p.next(); p.tok.keyword == kAddrSpace {
			t = p.opaquePointer(p.addrSpaceClause())
		}
		if p.tok.kind == tStar {
			t = p.invalid(diag.Span{Start: start, End: p.tok.End}, "ptr* is not a type; ptr already points to anything, pointers too")
		}
	case p.tok.kind == tType && p.tok.keyword != kTarget:
		t = p.oneTokenType()
		p.next()
	default:
		t = p.bracketedType()
	}
	if p.atTypeSuffix() {
		return p.typeSuffixes(t, start)
	}
	return t
}

func (p *parser) oneTokenType() types.Type {
	switch {
	case p.tok.kind == tLocal:
		return p.namedType(p.tok.Span)
	case p.tok.keyword == kIntType:
		return p.integer(p.tok.Span)
	}
	return primitiveTypes[p.tok.keyword]
}

// starredType reads a name or a word, and the first few stars if they follow at once.
func (p *parser) starredType() types.Type {
	name, stars := p.tokenText(), starsAt(p.text, int(p.tok.End))
	known := p.recentTypes.slot(name)
	if known.name != name {
		*known = spelledType{}
	}
	t := known.withStars[stars]
	if t == nil {
		t = p.oneTokenType()
		for star := range int32(stars) {
			t = p.pointerTo(t, 0, diag.Span{Start: p.tok.Start, End: p.tok.End + star + 1})
		}
		// An invalid type is reported wherever it stands.
		if t != brokenType {
			known.name, known.withStars[stars] = name, t
		}
	}
	p.jump(int(p.tok.End) + stars)
	return t
}

func (p *parser) atTypeSuffix() bool {
	return p.tok.kind == tStar || p.tok.kind == tOpenParen || p.tok.keyword == kAddrSpace
}

// typeSuffixes reads the stars and parameter lists that follow t.
func (p *parser) typeSuffixes(t types.Type, start int32) types.Type {
	outer := p.depth
	for p.atTypeSuffix() {
		p.descend()
		if p.tok.kind == tOpenParen {
			t = p.functionType(t, p.since(start))
			continue
		}
		var space types.AddrSpace
		if p.tok.keyword == kAddrSpace {
			space = p.addrSpaceClause()
		}
		p.expect(tStar, "'*' after the address space")
		t = p.pointerTo(t, space, p.since(start))
	}
	p.depth = outer
	return t
}

func (p *parser) addrSpaceClause() types.AddrSpace {
	p.next()
	p.expect(tOpenParen, "'(' after 'addrspace'")
	written := p.tok.Span
	if !p.accept(tInteger) && !p.accept(tString) {
		p.expected("an address space")
	}
	p.expect(tCloseParen, "')' after the address space")
	return p.addrSpace(written)
}

func (p *parser) atStruct() bool {
	return p.tok.kind == tOpenBrace || (p.tok.kind == tOpenAngle && p.nextStartsWith('{'))
}

func (p *parser) bracketedType() (t types.Type) {
	start := p.tok.Start
	p.descend()
	switch {
	case p.atStruct():
		mark := len(p.typeStack.types)
		packed := p.structBody()
		t = p.literalStruct(p.popTypes(mark), packed, p.since(start))
	case p.accept(tOpenBracket):
		length, element, elementSpan := p.sequenceBody()
		p.expect(tCloseBracket, "']' to end the array type")
		t = p.array(length, element, elementSpan, p.since(start))
	case p.accept(tOpenAngle):
		scalable := p.acceptWord(kVScale)
		if scalable && !p.acceptWord(kX) {
			p.expected("'x' after 'vscale'")
		}
		length, element, elementSpan := p.sequenceBody()
		p.expect(tCloseAngle, "'>' to end the vector type")
		t = p.vector(length, scalable, element, elementSpan)
	case p.accept(tType):
		t = p.targetType(start)
	default:
		p.expected("a type")
	}
	p.depth--
	return t
}

// sequenceBody reads `N x T`.
func (p *parser) sequenceBody() (length diag.Span, element types.Type, elementSpan diag.Span) {
	length = p.expect(tInteger, "the number of elements")
	if !p.acceptWord(kX) {
		p.expected("'x' after the number of elements")
	}
	start := p.tok.Start
	element = p.anyType()
	return length, element, p.since(start)
}

func (p *parser) pushType() {
	start := p.tok.Start
	t := p.anyType()
	p.typeStack.add(t, p.since(start))
}

// popTypes takes the types pushed since the stack had mark of them. They are valid until the next push.
func (p *parser) popTypes(mark int) typeList {
	all := p.typeStack
	p.typeStack = typeList{all.types[:mark], all.spans[:mark]}
	return typeList{all.types[mark:], all.spans[mark:]}
}

// structBody reads { ... } or <{ ... }> and pushes the fields.
func (p *parser) structBody() (packed bool) {
	packed = p.accept(tOpenAngle)
	p.next()
	for more := p.tok.kind != tCloseBrace; more; more = p.accept(tComma) {
		p.pushType()
	}
	p.expect(tCloseBrace, "',' or '}' in the struct type")
	if packed {
		p.expect(tCloseAngle, "'>' to end the packed struct type")
	}
	return packed
}

func (p *parser) functionType(result types.Type, resultSpan diag.Span) types.Type {
	p.next()
	mark, variadic := len(p.typeStack.types), false
	for more := p.tok.kind != tCloseParen; more; more = p.accept(tComma) {
		if variadic = p.accept(tEllipsis); variadic {
			break
		}
		p.pushType()
	}
	p.expect(tCloseParen, "',' or ')' in the function type")
	return p.typeTable.function(result, resultSpan, p.popTypes(mark), variadic)
}

// targetType reads what follows the word target.
func (p *parser) targetType(start int32) types.Type {
	p.next()
	extension := unquote(p.expect(tString, "the target type's name").In(p.text))
	mark := len(p.typeStack.types)
	var ints []diag.Span
	for p.accept(tComma) {
		if p.tok.kind == tInteger || len(ints) > 0 {
			ints = append(ints, p.expect(tInteger, "an integer, since a target type's types come first"))
		} else {
			p.pushType()
		}
	}
	p.expect(tCloseParen, "',' or ')' in the target type")
	return p.target(extension, p.popTypes(mark).types, ints, p.since(start))
}
