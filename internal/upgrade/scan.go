package upgrade

import (
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
)

// uses is every place where the text depends on the shape of a struct or an array, beyond those in the Module.
type uses struct {
	types     []spelled // with their fields, or their one element type
	constants []spelled // with their elements; a c"..." string has none
	paths     []spelled // extractvalue and insertvalue, with their indices
	byVals    []byVal

	measured  []types.Type     // named by an attribute, an alias or an assertion
	passed    []irread.TypeUse // to or from a function, or loaded as noundef
	dictated  []irread.TypeUse // the result of an intrinsic or of inline assembly
	indexed   []irread.TypeUse // what an intrinsic selects a part of
	annotated []irread.TypeUse // in a metadata node

	globals         map[string][]diag.Span // each @name where it is not defined
	notEmitted      map[int32]bool         // by the start of its name, each global in the section llvm.metadata
	takenNames      map[string]bool        // of the locals that look like our temporaries
	typedPointers   bool
	typeAnnotations bool
}

// spelled is something of an aggregate type that is written part by part.
type spelled struct {
	of    types.Type
	span  diag.Span
	parts []diag.Span
}

// byVal is an attribute that gives the size of an argument's copy.
type byVal struct {
	irread.TypeUse
	end     int32
	aligned *bool // whether the argument has an align, which may come later
}

// scan walks the tokens of a module that loaded without errors, and collects its uses.
type scan struct {
	cursor
	uses
	m      *irread.Module
	named  map[string]types.Type
	bodies map[int32]types.Type // of identified structs, by where they start
	global int32                // the start of the last global to be defined
}

// level is what is known within one pair of brackets.
type level struct {
	arguments, metadata, indexing bool

	last    irread.TypeUse // the type that a constant or a callee here would have
	aligned *bool          // for the current argument

	opcode    string // the last one that has a subject
	subjectAt int32
	subject   irread.TypeUse
	indices   []diag.Span
}

func newScan(m *irread.Module) *scan {
	s := &scan{m: m, named: map[string]types.Type{}, bodies: map[int32]types.Type{}}
	s.globals, s.notEmitted, s.takenNames = map[string][]diag.Span{}, map[int32]bool{}, map[string]bool{}
	for _, def := range m.Types {
		s.named[irread.Decode(def.Span.In(m.Text))] = def.Type
		if m.Definition(def.Type) == def {
			s.bodies[def.Body.Start] = def.Type
		}
	}
	return s
}

func (s *scan) over(within diag.Span) {
	var top level
	for s.cursor = newCursor(s.m.Text, within); s.word != ""; {
		s.step(&top)
	}
}

// step reads one token, or one bracket and all that it holds.
func (s *scan) step(l *level) {
	if s.word == "" {
		return
	}
	switch s.word[0] {
	case '{', '[', '<':
		s.bracket(l)
	case '(':
		s.parentheses(l)
	case ',':
		s.comma(l)
	case '%', '@':
		s.name(l)
	default:
		s.keyword(l)
	}
}

// group steps over a bracket, and returns the parts that its commas divide it into.
func (s *scan) group(inner level) (parts []diag.Span) {
	s.next()
	for start := s.tok.Start; ; s.step(&inner) {
		if ended := s.atEnd(); ended || s.word == "," {
			if s.prev.End > start {
				parts = append(parts, diag.Span{Start: start, End: s.prev.End})
			}
			if ended {
				s.next()
				return parts
			}
			start = s.peek().Start
		}
	}
}

func (s *scan) parentheses(l *level) {
	before := s.prev.In(s.text)
	// A function type's parameters follow its result.
	if l.last.Type != nil && l.last.Span.End == s.prev.End {
		s.passed = append(s.passed, l.last)
	}
	inner := level{
		arguments: before != "" && strings.ContainsAny(before[:1], `@%")`),
		indexing:  l.indexing || indexesByCall(before),
	}
	if l.subjectAt == s.tok.Start {
		inner.opcode, inner.subjectAt = l.opcode, s.peek().Start
	}
	parts := s.group(inner)
	switch before {
	case "byval", "inalloca", "preallocated", "byref", "sret", "elementtype":
		if len(parts) == 1 {
			s.typeAttribute(l, before, parts[0])
		}
	}
}

func indexesByCall(callee string) bool {
	name := irread.Decode(callee)
	return strings.HasPrefix(name, "llvm.preserve.") || strings.HasPrefix(name, "llvm.structured.gep")
}

func (s *scan) typeAttribute(l *level, attribute string, span diag.Span) {
	t, _, err := s.m.ParseType(span.In(s.text))
	if err != nil {
		return
	}
	use := irread.TypeUse{Type: t, Span: span}
	s.measured = append(s.measured, t)
	if l.indexing {
		s.indexed = append(s.indexed, use)
	}
	if attribute == "byval" || attribute == "inalloca" || attribute == "preallocated" {
		s.byVals = append(s.byVals, byVal{use, s.prev.End, l.alignment()})
	}
}

func (l *level) alignment() *bool {
	if l.aligned == nil {
		l.aligned = new(bool)
	}
	return l.aligned
}

func (s *scan) comma(l *level) {
	l.last, l.aligned = irread.TypeUse{}, nil
	s.next()
	if (l.opcode != "extractvalue" && l.opcode != "insertvalue") || !isInteger(s.word) {
		return
	}
	l.indices = append(l.indices, s.tok)
	if s.next(); s.word != "," || !isInteger(s.peek().In(s.text)) {
		s.paths = append(s.paths, spelled{l.subject.Type, l.subject.Span, l.indices})
		l.opcode, l.indices = "", nil
	}
}

func (s *scan) name(l *level) {
	span, sigil, name, result := s.tok, s.word[0], irread.Decode(s.word), l.last
	before := s.prev.In(s.text)
	l.last = irread.TypeUse{}
	s.noteName(name)
	s.next()
	if s.word == "(" && result.Type != nil {
		s.passed = append(s.passed, result)
		if sigil == '@' && strings.HasPrefix(name, "llvm.") {
			s.dictated = append(s.dictated, result)
		}
	}
	switch {
	case sigil == '@' && s.word == "=":
		s.global = span.Start
	case sigil == '@':
		s.globals[name] = append(s.globals[name], span)
	case s.named[name] != nil && s.word != "=" && before != "label":
		// A value that shares a type's name is taken for it, which is harmless, as no constant follows a value.
		s.sawType(l, s.named[name], span, before)
	}
}

func (s *scan) noteName(name string) {
	if strings.HasPrefix(name, temporaryPrefix) {
		s.takenNames[name] = true
	}
}

func (s *scan) keyword(l *level) {
	word := s.word
	if label, isLabel := strings.CutSuffix(word, ":"); isLabel {
		s.noteName(irread.Decode(label))
	}
	s.next()
	switch word {
	case "phi", "load", "extractvalue", "insertvalue":
		for isFlag(s.word) {
			s.next()
		}
		l.opcode, l.subjectAt, l.subject, l.indices = word, s.tok.Start, irread.TypeUse{}, nil
	case "!noundef":
		if l.opcode == "load" && l.subject.Type != nil {
			s.passed = append(s.passed, l.subject)
		}
	case "asm":
		if l.last.Type != nil {
			s.dictated = append(s.dictated, l.last)
		}
	case "c":
		if _, isArray := l.last.Type.(*types.ArrayType); isArray && strings.HasPrefix(s.word, `"`) {
			s.byteString(l)
		}
	case "align":
		*l.alignment() = true
		return
	case "*":
		s.typedPointers = true
	case `"llvm.metadata"`:
		s.notEmitted[s.global] = true
	case "!dx.typeAnnotations":
		s.typeAnnotations = true
	case "zeroinitializer", "undef", "poison", "=", "module", "declare", "define", "call", "invoke", "callbr":
	default:
		// It may be an attribute between a type and its constant.
		return
	}
	l.last = irread.TypeUse{}
}

func isFlag(word string) bool {
	switch word {
	case "atomic", "volatile", "fast", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc":
		return true
	}
	return false
}
