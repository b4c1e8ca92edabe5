package diag

import (
	"encoding/json"
	"io"
)

type jsonFinding struct {
	File      string     `json:"file"`
	Line      int        `json:"line"`
	Column    int        `json:"column"`
	EndLine   int        `json:"endLine"`
	EndColumn int        `json:"endColumn"`
	Severity  string     `json:"severity"`
	Rule      Rule       `json:"rule"`
	Message   string     `json:"message"`
	Notes     []jsonNote `json:"notes"`
}

type jsonNote struct {
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
}

// WriteJSON prints one JSON object on a line for each finding. Columns count bytes, and endColumn is exclusive.
func WriteJSON(w io.Writer, file *File, findings []Diagnostic) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	for _, d := range findings {
		start, end := file.Position(d.Span.Start), file.Position(d.Span.End)
		notes := make([]jsonNote, len(d.Notes))
		for i, note := range d.Notes {
			at := file.Position(note.Span.Start)
			notes[i] = jsonNote{at.Line, at.Column, note.Message}
		}
		err := encoder.Encode(jsonFinding{
			file.Name, start.Line, start.Column, end.Line, end.Column, d.Severity.String(), d.Rule, d.Message, notes,
		})
		if err != nil {
			return err
		}
	}
	return nil
}
