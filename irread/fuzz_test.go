package irread_test

import (
	"io"
	"testing"

	"github.com/irlayout/irlayout/check"
	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
)

func FuzzLoadAndCheck(f *testing.F) {
	for _, text := range fixtures(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m := irread.Load(text, irread.Options{})
		findings := check.Run(m, check.Options{})
		requireInside := func(span diag.Span) {
			if span.Start < 0 || span.Start > span.End || int(span.End) > len(text) {
				t.Fatalf("span %v is not inside the %d bytes", span, len(text))
			}
		}
		for _, d := range findings {
			requireInside(d.Span)
			for _, note := range d.Notes {
				requireInside(note.Span)
			}
			for i := 0; d.Fix != nil && i < len(d.Fix.Edits); i++ {
				requireInside(d.Fix.Edits[i].Span)
			}
		}
		file := &diag.File{Name: "f.ll", Text: text}
		if err := diag.WriteText(io.Discard, file, findings, diag.Style{Snippets: true}); err != nil {
			t.Fatal(err)
		}
		allOutput(t, file, m)
	})
}
