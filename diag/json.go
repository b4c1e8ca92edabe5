package diag

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"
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
	encoder := NewJSONEncoder(w)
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

// NewJSONEncoder returns an encoder whose output cannot steer a terminal or a CI runner, whatever its strings hold.
func NewJSONEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(inertJSON{w})
	encoder.SetEscapeHTML(false)
	return encoder
}

// inertJSON takes whole JSON values, and spells as \uXXXX what a terminal or a CI runner would act on.
// The values that they decode to stay the same.
type inertJSON struct{ io.Writer }

func (w inertJSON) Write(value []byte) (int, error) {
	text := strings.ReplaceAll(string(value), runnerPrefix, `##\u005b`)
	text = replaceRunes(text, func(r rune) bool { return r != '\n' && hidden(r) }, func(out *strings.Builder, character string) {
		for _, unit := range utf16.Encode([]rune(character)) {
			fmt.Fprintf(out, `\u%04x`, unit)
		}
	})
	if _, err := io.WriteString(w.Writer, text); err != nil {
		return 0, err
	}
	return len(value), nil
}
