package upgrade

import (
	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

// bracket reads what starts with {, [ or <: a type, a constant, a phi's entry, a metadata node or a function's body.
func (s *scan) bracket(l *level) {
	start, before, owner := s.tok.Start, s.prev.In(s.text), l.last.Type
	l.last = irread.TypeUse{}
	if before == "!" {
		s.group(level{metadata: true})
		return
	}
	if t := s.aggregateType(); t != nil {
		if l.metadata && s.skipBlob() {
			return
		}
		s.typeBody(t)
		s.sawType(l, t, s.since(start), before)
		return
	}
	_, ownerIsStruct := owner.(*types.StructType)
	_, ownerIsArray := owner.(*types.ArrayType)
	switch {
	case s.word == "[" && l.opcode == "phi" && (before == "," || s.prev.End == l.subject.Span.End):
		s.group(level{last: l.subject})
	case (ownerIsStruct && s.atStruct()) || (ownerIsArray && s.word == "["):
		s.constant(owner)
	default:
		s.group(level{})
	}
}

func (s *scan) atStruct() bool {
	return s.word == "{" || (s.word == "<" && s.peek().In(s.text) == "{")
}

// aggregateType returns the struct or array type that is spelled out from here on, or nil.
func (s *scan) aggregateType() types.Type {
	if t := s.bodies[s.tok.Start]; t != nil {
		return t
	}
	if !s.atStruct() && (s.word != "[" || s.ahead(2) != "x") {
		return nil
	}
	t, _, err := s.m.ParseType(s.text[s.tok.Start:])
	if err != nil {
		return nil
	}
	return leading(t)
}

// leading returns the type that the spelling of t starts with, before any stars and parameter lists.
func leading(t types.Type) types.Type {
	for {
		switch outer := t.(type) {
		case *types.PointerType:
			t = outer.ElemType
		case *types.FuncType:
			t = outer.RetType
		default:
			return t
		}
	}
}

// skipBlob steps over `[N x i8] c"..."` in metadata, which is data for a tool and never lies in memory.
func (s *scan) skipBlob() bool {
	const typeTokens = 5
	if s.word != "[" || s.ahead(typeTokens) != "c" {
		return false
	}
	for range typeTokens {
		s.next()
	}
	return true
}

// typeBody reads the spelling of t. It goes down with the type in hand, so that nothing is parsed twice.
func (s *scan) typeBody(t types.Type) {
	use := spelled{of: t, span: s.tok}
	packed := s.word == "<"
	if packed {
		s.next()
	} else if s.word == "[" {
		s.next()
		s.next()
	}
	s.next()
	for i, part := range irtype.Parts(t) {
		if i > 0 {
			s.next()
		}
		start := s.tok.Start
		if s.word == "[" || s.atStruct() {
			s.typeBody(leading(part))
		}
		for rest := (level{}); s.word != "," && !s.atEnd(); {
			s.step(&rest)
		}
		use.parts = append(use.parts, s.since(start))
	}
	if s.next(); packed {
		s.next()
	}
	use.span.End = s.prev.End
	s.types = append(s.types, use)
}

// sawType notes what the place of a type, which was just read, says about it.
func (s *scan) sawType(l *level, t types.Type, span diag.Span, before string) {
	use := irread.TypeUse{Type: t, Span: span}
	if l.indexing {
		s.indexed = append(s.indexed, use)
	}
	if s.word == "*" || s.word == "addrspace" {
		return
	}
	switch l.last = use; {
	case span.Start == l.subjectAt:
		l.subject = use
	case l.arguments && (before == "(" || before == ","):
		s.passed = append(s.passed, use)
	case l.metadata:
		s.annotated = append(s.annotated, use)
	case before == "alias":
		s.measured = append(s.measured, t)
	}
}

func (s *scan) constant(t types.Type) {
	start, packed := s.tok.Start, s.word == "<"
	if packed {
		s.next()
	}
	parts := s.group(level{})
	if packed {
		s.next()
	}
	if parts != nil {
		s.constants = append(s.constants, spelled{t, s.since(start), parts})
	}
}

// byteString reads the string after a c.
func (s *scan) byteString(l *level) {
	start := s.prev.Start
	s.next()
	s.constants = append(s.constants, spelled{of: l.last.Type, span: s.since(start)})
}
