// Package explain says which field each GEP reaches, and at what offset.
package explain

import (
	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/internal/field"
	"github.com/irlayout/irlayout/irread"
)

// Explainer explains the GEPs of one module. It reads debug info when it first needs to
// and keeps what it learns, so goroutines may not share it.
type Explainer struct {
	module *irread.Module
	part   diag.Span
	names  *field.Namer
	walk   gep.Walk

	// These serve byte GEPs, and are made for the first.
	anchors *anchors
	views   map[*irread.Value]*views
	blocks  *blocks // nil unless the debug info has a local variable
}

// New returns an explainer for m, which was loaded from that part of its text. It does no work yet.
func New(m *irread.Module, part diag.Span) *Explainer {
	return &Explainer{module: m, part: part, names: field.NewNamer(m)}
}

// Explanation is what one GEP does. Its strings are printable and of bounded length.
type Explanation struct {
	Path    string // as in "%struct.node.2[3].1"; for a faulty GEP, as far as it can be followed
	Formula string // the byte offset, as in "24" or "8 + 24 * %i"; "" for a faulty GEP
	Offset  int64  // the same as a number, if Fixed
	Fixed   bool
	Field   field.Field // what the GEP reaches; its String is "" if there is nothing to add to Path
	Basis   Basis       // how the Field of a byte GEP is known; "" for any other
}

// Basis is what gives away the type behind a byte GEP.
type Basis string

// The bases, as JSON spells them.
const (
	ByAlloca    Basis = "alloca"
	ByGlobal    Basis = "global"
	ByByVal     Basis = "byval"
	BySRet      Basis = "sret"
	ByBuffer    Basis = "buffer"
	ByDebugInfo Basis = "debug-info"
)

func (b Basis) phrase() string {
	if b == ByDebugInfo {
		return "debug info"
	}
	return "its " + string(b)
}

// Of explains g, a GEP of the module.
func (e *Explainer) Of(g *irread.GEP) Explanation {
	w := &e.walk
	w.Retrace(e.module, g)
	x := Explanation{Path: w.Path(e.module, g), Offset: w.Offset, Fixed: w.Fixed}
	if !w.Complete {
		return x
	}
	x.Formula = w.Formula(e.module)
	switch {
	case len(w.Steps) > 1:
		x.Field = e.selected(w)
	case g.Source == types.I8 && w.Fixed:
		x.Field, x.Basis = e.reached(g)
	}
	return x
}

// selected describes the field that a GEP's own indices select. Its path is the GEP's.
func (e *Explainer) selected(w *gep.Walk) field.Field {
	var route field.Route
	for _, step := range w.Steps[1:] {
		if s, ok := step.Within.(*types.StructType); ok {
			route.Field(int(step.Index.Int), e.names.Label(s, int(step.Index.Int)))
		} else {
			route.Element("[" + step.IndexText(e.module) + "]")
		}
	}
	t := w.Steps[len(w.Steps)-1].Type
	return field.Field{Name: route.String(), Type: field.TypeText(t)}
}

// String is the explanation as one sentence, such as "%struct.node.1 at offset 8 is next, ptr".
func (x Explanation) String() string {
	if x.Formula == "" {
		return x.Path + " cannot be followed to an offset"
	}
	text := x.Path + " at offset " + x.Formula
	if reached := x.Field.String(); reached != "" {
		text += " is " + reached
	}
	if x.Basis != "" {
		text += ", by " + x.Basis.phrase()
	}
	return text
}
