package irread

import (
	"slices"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
)

// namedType is a %name in the namespace of types. Until it is defined, it stands for an opaque struct.
type namedType struct {
	key      string
	current  types.Type
	def      *TypeDef
	firstUse diag.Span
	faulty   bool // something about it has been reported
}

// Definition returns the definition of an identified struct, or nil for any other type.
func (m *Module) Definition(t types.Type) *TypeDef {
	if s, ok := t.(*types.StructType); ok && m.types.defs[s] != nil {
		return m.types.defs[s].def
	}
	return nil
}

// DefinitionAt returns the definition of the type whose %name is written at offset, and the span of that name.
// It returns nil if no defined type's name is there. A value that shares its name with a type is taken for it.
func (m *Module) DefinitionAt(offset int32) (*TypeDef, diag.Span) {
	if offset < 0 || int(offset) >= len(m.Text) {
		return nil, diag.Span{}
	}
	lineStart := int32(strings.LastIndexByte(m.Text[:offset], '\n') + 1)
	l := newLexer(m.Text, diag.Span{Start: lineStart, End: int32(len(m.Text))}, nil)
	for l.next(); l.tok.End <= offset && l.tok.kind != tEOF; {
		l.next()
	}
	if (l.tok.kind == tLocal || l.tok.kind == tLocalDef) && l.tok.Contains(offset) {
		if named := m.types.named[nameKey(l.tokenText())]; named != nil {
			return named.def, l.tok.Span
		}
	}
	return nil, diag.Span{}
}

func (t *typeTable) entryFor(name diag.Span) *namedType {
	key := nameKey(name.In(t.m.Text))
	named := t.named[key]
	if named == nil {
		placeholder := &types.StructType{TypeName: key, Opaque: true}
		named = &namedType{key: key, current: placeholder}
		t.named[key], t.defs[placeholder], t.names = named, named, append(t.names, named)
	}
	return named
}

// namedType returns the type whose %name is written at span, which may be defined further down.
func (t *typeTable) namedType(name diag.Span) types.Type {
	if t.closed {
		if named := t.named[nameKey(name.In(t.m.Text))]; named != nil {
			return named.current
		}
		t.report(RuleUndefinedType, name, "the type %s is never defined", t.excerpt(name))
		return brokenType
	}
	named := t.entryFor(name)
	if named.firstUse.Empty() {
		named.firstUse = name
	}
	return named.current
}

// define returns the entry that a definition fills, or nil if the name already has one.
func (t *typeTable) define(name, body diag.Span) *namedType {
	named := t.entryFor(name)
	if named.def != nil {
		t.report(RuleInvalidType, name, "%s is defined twice", t.excerpt(name)).Notes =
			[]diag.Note{{Span: named.def.Span, Message: "the first definition is here; even 'type opaque' is final"}}
		// Uses may be meant for either definition.
		named.faulty = true
		return nil
	}
	named.def = &TypeDef{Name: named.key, Type: named.current, Span: name, Body: body}
	if written := name.In(t.m.Text)[1:]; written[0] == '"' {
		named.def.Name = unquote(written)
	}
	t.m.Types = append(t.m.Types, named.def)
	return named
}

// defineStruct defines an identified struct, or an opaque one if fields is nil.
func (t *typeTable) defineStruct(name, body diag.Span, fields *typeList, packed bool) {
	named := t.define(name, body)
	if fields == nil {
		return
	}
	t.checkFields(*fields)
	if named != nil {
		named.def.Fields = slices.Clone(fields.spans)
		s, _ := named.current.(*types.StructType)
		s.Opaque, s.Packed, s.Fields = false, packed, slices.Clone(fields.types)
	}
}

func (t *typeTable) defineAlias(name, body diag.Span, aliased types.Type) {
	// LLVM reads a second name for a struct and then forgets it.
	key := nameKey(name.In(t.m.Text))
	if types.IsStruct(aliased) && aliased != brokenType && t.named[key] == nil {
		t.forgotten[key] = body
		return
	}
	named := t.define(name, body)
	if named == nil {
		return
	}
	switch use := named.firstUse; {
	case use.Empty():
		named.current, named.def.Type = aliased, aliased
		return
	case body.Contains(use.Start):
		t.report(RuleRecursiveType, use, "%s is an alias of a type that mentions it; only a struct can refer to itself", t.excerpt(name))
	default:
		t.report(RuleInvalidType, use, "%s is used before its definition, which only a struct may be", t.excerpt(name)).Notes =
			[]diag.Note{{Span: name, Message: "it is defined here as an alias; move this line above its first use"}}
	}
	named.faulty, named.def.Type = true, aliased
}

// abandon notes that a syntax error swallowed the definition of name.
func (t *typeTable) abandon(name diag.Span) { t.entryFor(name).faulty = true }

// suggestionBudget bounds the comparisons spent on "did you mean", which are one for each pair of names.
const suggestionBudget = 20_000

func (t *typeTable) reportUndefined() {
	var defined []string
	budget := suggestionBudget
	for _, named := range t.names {
		if named.def != nil || named.faulty {
			continue
		}
		named.faulty = true
		d := t.report(RuleUndefinedType, named.firstUse, "the type %s is never defined", t.excerpt(named.firstUse))
		if body, ok := t.forgotten[named.key]; ok {
			d.Message += ", since LLVM ignores a second name for a struct; write " + t.excerpt(body)
			d.Notes = []diag.Note{{Span: body, Message: "this definition has no effect"}}
			continue
		}
		if budget -= len(t.m.Types); budget < 0 {
			continue
		}
		for _, def := range t.m.Types[len(defined):] {
			defined = append(defined, def.Name)
		}
		if near, distance := diag.Nearest(named.key, defined); near != "" && distance <= min(2, len(named.key)/4) {
			def := t.m.Types[slices.Index(defined, near)]
			d.Message += "; did you mean " + t.excerpt(def.Span) + "?"
			d.Notes = []diag.Note{{Span: def.Span, Message: t.excerpt(def.Span) + " is defined here"}}
		}
	}
}
