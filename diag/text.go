package diag

import (
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"
)

// Style is how text output looks. The zero value suits a pipe: one plain line for each finding and note.
type Style struct {
	Color    bool
	Snippets bool // show the source line with the span underlined
	Width    int  // columns that a snippet may take; 0 means 100
}

// WriteText prints findings as "file:line:column: severity: message [rule]", each followed by its notes.
func WriteText(w io.Writer, file *File, findings []Diagnostic, style Style) error {
	var out strings.Builder
	for _, d := range findings {
		hue := warningInk
		if d.Severity == Error {
			hue = errorInk
		}
		style.writeEntry(&out, file, d.Span, d.Severity.String(), hue, style.paint(Printable(d.Message), boldInk)+" ["+string(d.Rule)+"]")
		for _, note := range d.Notes {
			style.writeEntry(&out, file, note.Span, "note", noteInk, Printable(note.Message))
		}
		if _, err := io.WriteString(w, out.String()); err != nil {
			return err
		}
		out.Reset()
	}
	return nil
}

// WriteNote prints a note that belongs to no finding, as "file:line:column: note: message".
func WriteNote(w io.Writer, file *File, note Note, style Style) error {
	var out strings.Builder
	style.writeEntry(&out, file, note.Span, "note", noteInk, Printable(note.Message))
	_, err := io.WriteString(w, out.String())
	return err
}

func (s Style) writeEntry(out *strings.Builder, file *File, span Span, label string, hue Ink, message string) {
	at := file.Position(span.Start)
	place := fmt.Sprintf("%s:%d:%d:", Printable(file.Name), at.Line, at.Column)
	out.WriteString(s.paint(place, boldInk) + " " + s.paint(label+":", hue) + " " + message + "\n")
	if s.Snippets {
		s.writeSnippet(out, file, span, hue)
	}
}

var (
	boldInk    = NewInk(color.Bold)
	errorInk   = NewInk(color.Bold, color.FgRed)
	warningInk = NewInk(color.Bold, color.FgMagenta)
	noteInk    = NewInk(color.Bold, color.FgCyan)
)

func (s Style) paint(text string, with Ink) string { return with.Paint(text, s.Color) }
