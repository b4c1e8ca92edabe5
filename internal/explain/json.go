package explain

import (
	"encoding/json"
	"io"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/irread"
)

type jsonGEP struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Kind   string `json:"kind"`
	Offset *int64 `json:"offset"`
	Path   string `json:"path"`
}

// WriteJSON prints one object on a line for each GEP of m.
func WriteJSON(w io.Writer, file *diag.File, m *irread.Module) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	for _, g := range m.GEPs {
		walk, at := gep.Of(m, g), file.Position(g.Span.Start)
		record := jsonGEP{file.Name, at.Line, at.Column, "instruction", nil, walk.Path(m, g)}
		if g.Constant {
			record.Kind = "constant"
		}
		if walk.Fixed {
			record.Offset = &walk.Offset
		}
		if err := encoder.Encode(record); err != nil {
			return err
		}
	}
	return nil
}
