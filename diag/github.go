package diag

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
)

// WriteGitHub prints a GitHub Actions workflow command for each finding, which annotates its line.
// The file's name should be relative to the top of the repository. Columns count bytes.
func WriteGitHub(w io.Writer, file *File, findings []Diagnostic) error {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	path := filepath.ToSlash(file.Name)
	pathProperty, shownPath := Printable(property.Replace(path)), Printable(path)
	for _, d := range findings {
		start, end := file.Position(d.Span.Start), file.Position(d.Span.End)
		// GitHub takes columns only for an annotation on one line.
		place := fmt.Sprintf("line=%d,endLine=%d", start.Line, end.Line)
		if start.Line == end.Line {
			place = fmt.Sprintf("line=%d,col=%d,endColumn=%d", start.Line, start.Column, end.Column)
		}
		// The job's log shows only the message, so that has to say where too.
		var message strings.Builder
		fmt.Fprintf(&message, "%s (%s:%d:%d)", Printable(d.Message), shownPath, start.Line, start.Column)
		for _, note := range d.Notes {
			fmt.Fprintf(&message, "\nnote: %s (line %d)", Printable(note.Message), file.Position(note.Span.Start).Line)
		}
		_, err := fmt.Fprintf(w, "::%s file=%s,%s,title=%s::%s\n",
			d.Severity, pathProperty, place, property.Replace(string(d.Rule)), data.Replace(message.String()))
		if err != nil {
			return err
		}
	}
	return nil
}
