package lsp

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/irread"
)

// inlayHints puts the size after each struct, and the byte offset after each GEP, that ends within some lines.
func (v *snapshot) inlayHints(lines diag.Span) []inlayHint {
	hints := []inlayHint{}
	wanted := func(span diag.Span) bool { return lines.Start <= span.End && span.End <= lines.End }
	add := func(span diag.Span, label string) {
		if label != "" {
			hints = append(hints, inlayHint{v.position(span.End), label, true})
		}
	}
	var walk gep.Walk
	for _, unit := range v.Units {
		for _, def := range unit.Types {
			if wanted(def.Body) {
				add(def.Body, sizeLabel(unit.Module, def))
			}
		}
		for _, g := range unit.GEPs {
			if !wanted(g.Span) {
				continue
			}
			if walk.Retrace(unit.Module, g); walk.Complete {
				add(g.Span, "offset "+walk.Formula(unit.Module))
			}
		}
	}
	slices.SortStableFunc(hints, func(a, b inlayHint) int {
		return cmp.Or(cmp.Compare(a.Position.Line, b.Position.Line), cmp.Compare(a.Position.Character, b.Position.Character))
	})
	return hints
}

// sizeLabel is "" for a type with no size that can be trusted.
func sizeLabel(m *irread.Module, def *irread.TypeDef) string {
	info, sized := m.Layout.Of(def.Type)
	if !sized || info.TooLarge || m.Faulty(def.Type) {
		return ""
	}
	label := "size " + strconv.FormatUint(info.Size, 10)
	if info.Scalable {
		label += " * vscale"
	}
	return label
}
