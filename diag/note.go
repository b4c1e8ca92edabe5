package diag

import (
	"fmt"
	"io"
	"strings"
)

// WriteNote prints a note that belongs to no finding, as "file:line:column: note: message".
func WriteNote(w io.Writer, file *File, note Note, style Style) error {
	var out strings.Builder
	at := file.Position(note.Span.Start)
	place := fmt.Sprintf("%s:%d:%d:", Printable(file.Name), at.Line, at.Column)
	out.WriteString(style.paint(place, boldInk) + " " + style.paint("note:", noteInk) + " " + Printable(note.Message) + "\n")
	if style.Snippets {
		style.writeSnippet(&out, file, note.Span, noteInk)
	}
	_, err := io.WriteString(w, out.String())
	return err
}
