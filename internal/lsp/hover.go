package lsp

import (
	"slices"
	"strings"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/explain"
	"github.com/irlayout/irlayout/internal/table"
	"github.com/irlayout/irlayout/irread"
)

// mostHoverLines is more than any window shows.
const mostHoverLines = 300

// hover shows the table of the type named at p, or else explains the GEP there. It returns nil elsewhere.
func (v *snapshot) hover(p position, formats []markupKind) *hover {
	offset := v.offset(p)
	unit := v.unitAt(offset)
	if unit == nil {
		return nil
	}
	var text string
	def, span := typeNamedAt(unit, offset)
	if def != nil {
		text = tableOf(unit.Module, def)
	} else if g, within := gepAt(unit.Module, offset); g != nil {
		text, span = explain.New(unit.Module, unit.Span).Of(g).String(), within
	} else {
		return nil
	}
	if unit.LayoutSource == irread.FromDefaults {
		text += "\n(under LLVM's default datalayout, as no target is given)"
	}
	return &hover{verbatim(text, formats), v.rangeOf(span)}
}

func tableOf(m *irread.Module, def *irread.TypeDef) string {
	var out strings.Builder
	_ = table.Write(&out, m, def.Type) // a Builder never fails
	lines := strings.Split(strings.TrimRight(out.String(), "\n"), "\n")
	if left := len(lines) - mostHoverLines; left > 1 {
		lines = append(lines[:mostHoverLines], "... and "+diag.Count(left, "more line")+"; 'irlayout layout' prints the table")
	}
	return strings.Join(lines, "\n")
}

// gepAt returns the innermost GEP that is written, or given its name, at offset, and the span of that.
func gepAt(m *irread.Module, offset int32) (*irread.GEP, diag.Span) {
	for _, g := range slices.Backward(m.GEPs) {
		if g.Span.Contains(offset) {
			return g, g.Span
		}
		if !g.Constant && g.Result.Span.Contains(offset) {
			return g, g.Result.Span
		}
	}
	return nil, diag.Span{}
}

// verbatim marks text up so that the client shows it as it is, whatever names it holds.
func verbatim(text string, formats []markupKind) markup {
	if !slices.Contains(formats, markdown) {
		return markup{plainText, text}
	}
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return markup{markdown, fence + "text\n" + text + "\n" + fence}
}
