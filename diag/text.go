package diag

import (
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"

	"github.com/irlayout/irlayout/internal/ink"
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
	name := Printable(file.Name)
	entry := func(span Span, label string, hue ink.Ink, message string) {
		at := file.Position(span.Start)
		place := fmt.Sprintf("%s:%d:%d:", name, at.Line, at.Column)
		out.WriteString(style.paint(place, boldInk) + " " + style.paint(label+":", hue) + " " + message + "\n")
		if style.Snippets {
			style.writeSnippet(&out, file, span, hue)
		}
	}
	for _, d := range findings {
		hue := warningInk
		if d.Severity == Error {
			hue = errorInk
		}
		entry(d.Span, d.Severity.String(), hue, style.paint(Printable(d.Message), boldInk)+" ["+string(d.Rule)+"]")
		for _, note := range d.Notes {
			entry(note.Span, "note", noteInk, Printable(note.Message))
		}
		if _, err := io.WriteString(w, out.String()); err != nil {
			return err
		}
		out.Reset()
	}
	return nil
}

var (
	boldInk    = ink.New(color.Bold)
	errorInk   = ink.New(color.Bold, color.FgRed)
	warningInk = ink.New(color.Bold, color.FgMagenta)
	noteInk    = ink.New(color.Bold, color.FgCyan)
)

func (s Style) paint(text string, with ink.Ink) string { return with.Paint(text, s.Color) }
