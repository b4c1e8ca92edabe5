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
	name := Printable(file.Name)
	entry := func(span Span, label string, hue color.Attribute, message string) {
		at := file.Position(span.Start)
		place := fmt.Sprintf("%s:%d:%d:", name, at.Line, at.Column)
		out.WriteString(style.paint(place, color.Bold) + " " + style.paint(label+":", color.Bold, hue) + " " + message + "\n")
		if style.Snippets {
			style.writeSnippet(&out, file, span, hue)
		}
	}
	for _, d := range findings {
		hue := color.FgMagenta
		if d.Severity == Error {
			hue = color.FgRed
		}
		entry(d.Span, d.Severity.String(), hue, style.paint(Printable(d.Message), color.Bold)+" ["+string(d.Rule)+"]")
		for _, note := range d.Notes {
			entry(note.Span, "note", color.FgCyan, Printable(note.Message))
		}
		if _, err := io.WriteString(w, out.String()); err != nil {
			return err
		}
		out.Reset()
	}
	return nil
}

func (s Style) paint(text string, attributes ...color.Attribute) string {
	if !s.Color {
		return text
	}
	brush := color.New(attributes...)
	brush.EnableColor()
	return brush.Sprint(text)
}
