package lsp

import (
	"slices"
	"strings"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/workspace"
	"github.com/irlayout/irlayout/irread"
)

// definition returns where the type named at p is defined, or nil.
func (v *snapshot) definition(p position) *location {
	offset := v.offset(p)
	unit := v.unitAt(offset)
	if unit == nil {
		return nil
	}
	def, _ := typeNamedAt(unit, offset)
	if def == nil {
		// A cursor that stands between characters may be just after the name.
		def, _ = typeNamedAt(unit, offset-1)
	}
	if def == nil {
		return nil
	}
	return &location{v.uri, v.rangeOf(def.Span)}
}

// typeNamedAt returns the definition of the type whose name is written at offset, and the span of that name.
func typeNamedAt(unit *workspace.Unit, offset int32) (*irread.TypeDef, diag.Span) {
	for _, comment := range unit.Comments {
		if comment.Argument.Contains(offset) {
			return typeInComment(unit.Module, comment.Argument, offset)
		}
	}
	def, name := unit.DefinitionAt(offset)
	if def == nil || name.Start < unit.Span.Start || (name != def.Span && !standsForType(unit, name)) {
		return nil, diag.Span{}
	}
	return def, name
}

// typeInComment finds a struct's name in the argument of an irlayout:assert comment.
func typeInComment(m *irread.Module, argument diag.Span, offset int32) (*irread.TypeDef, diag.Span) {
	sigil := strings.LastIndexByte(m.Text[argument.Start:offset+1], '%')
	if sigil < 0 {
		return nil, diag.Span{}
	}
	name := diag.Span{Start: argument.Start + int32(sigil), End: argument.End}
	t, rest, err := m.ParseType(name.In(m.Text))
	name.End = name.Start + int32(len(strings.TrimRight(strings.TrimSuffix(name.In(m.Text), rest), " \t")))
	if err != nil || !name.Contains(offset) {
		return nil, diag.Span{}
	}
	return m.Definition(t), name
}

// standsForType tells a use of a type from a value or a block of the same name, as in `%0 = load %0, ptr %p`.
// Only the grammar can, so the loader is asked whether it would read a type in that place.
func standsForType(unit *workspace.Unit, name diag.Span) bool {
	before := unit.Text[unit.Span.Start:name.Start]
	if strings.HasPrefix(strings.TrimLeft(unit.Text[name.End:], " \t"), "=") {
		return false
	}
	// The loader reads no type in metadata, and no local value can stand there.
	if strings.HasPrefix(before[strings.LastIndexAny(before, "\r\n")+1:], "!") {
		return true
	}
	const unheardOf = "[7040217 x i7040217]"
	// The text after the name is kept, since the loader needs it to tell a lost quote from a long string.
	probed := irread.Load(before+unheardOf+unit.Text[name.End:unit.Span.End], irread.Options{})
	return slices.ContainsFunc(probed.Composites, func(use irread.TypeUse) bool { return int(use.Span.Start) == len(before) })
}
