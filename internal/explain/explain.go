// Package explain says which field each GEP reaches, and at what offset.
package explain

import (
	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/internal/field"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

// Explainer explains the GEPs of one module. It reads debug info when it first needs to
// and keeps what it learns, so goroutines may not share it.
type Explainer struct {
	module *irread.Module
	walk   gep.Walk
}

// New returns an explainer for m. It does no work yet.
func New(m *irread.Module) *Explainer { return &Explainer{module: m} }

// Explanation is what one GEP does. Its strings are printable and of bounded length.
type Explanation struct {
	Path    string // as in "%struct.node.2[3].1"; for a faulty GEP, as far as it can be followed
	Formula string // the byte offset, as in "24" or "8 + 24 * %i"; "" for a faulty GEP
	Offset  int64  // the same as a number, if Fixed
	Fixed   bool
	Field   field.Field // what the GEP reaches; its String is "" if there is nothing to add to Path
}

const longestType = 200

// Of explains g, a GEP of the module.
func (e *Explainer) Of(g *irread.GEP) Explanation {
	w := &e.walk
	w.Retrace(e.module, g)
	x := Explanation{Path: w.Path(e.module, g), Offset: w.Offset, Fixed: w.Fixed}
	if !w.Complete {
		return x
	}
	x.Formula = w.Formula(e.module)
	if len(w.Steps) > 1 {
		x.Field.Type = irtype.Format(w.Steps[len(w.Steps)-1].Type, longestType)
	}
	return x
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
	return text
}
