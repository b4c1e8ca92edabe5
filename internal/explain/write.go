package explain

import (
	"io"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/field"
	"github.com/irlayout/irlayout/irread"
)

// WriteText prints a located note for each of the module's GEPs that is given.
func (e *Explainer) WriteText(w io.Writer, file *diag.File, geps []*irread.GEP, style diag.Style) error {
	for _, g := range geps {
		if err := diag.WriteNote(w, file, diag.Note{Span: g.Span, Message: e.Of(g).String()}, style); err != nil {
			return err
		}
	}
	return nil
}

type jsonGEP struct {
	File    string      `json:"file"`
	Line    int         `json:"line"`
	Column  int         `json:"column"`
	Kind    string      `json:"kind"`
	Offset  *int64      `json:"offset"`
	Path    string      `json:"path"`
	Formula string      `json:"formula,omitempty"`
	Field   field.Field `json:"field,omitzero"`
	Basis   Basis       `json:"knownFrom,omitempty"`
}

// WriteJSON prints one object on a line for each of the module's GEPs that is given.
func (e *Explainer) WriteJSON(w io.Writer, file *diag.File, geps []*irread.GEP) error {
	encoder := diag.NewJSONEncoder(w)
	for _, g := range geps {
		x, at := e.Of(g), file.Position(g.Span.Start)
		record := jsonGEP{file.Name, at.Line, at.Column, "instruction", nil, x.Path, x.Formula, x.Field, x.Basis}
		if g.Constant {
			record.Kind = "constant"
		}
		if x.Fixed {
			record.Offset = &x.Offset
		}
		if err := encoder.Encode(record); err != nil {
			return err
		}
	}
	return nil
}
