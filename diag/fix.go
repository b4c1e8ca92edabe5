package diag

import (
	"cmp"
	"slices"
	"strings"
)

// Fix is a change to the file that removes a finding.
type Fix struct {
	Title string
	Edits []Edit
}

// Edit replaces a span with new text. An empty span is an insertion.
type Edit struct {
	Span Span
	Text string
}

// Apply returns text with the edits made. Equal edits count once,
// and an edit that overlaps one before it in the text is left out.
func Apply(text string, edits []Edit) string {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
	})
	var out strings.Builder
	out.Grow(len(text))
	var copied int32
	for _, edit := range slices.Compact(edits) {
		if edit.Span.Start < copied {
			continue
		}
		out.WriteString(text[copied:edit.Span.Start])
		out.WriteString(edit.Text)
		copied = edit.Span.End
	}
	out.WriteString(text[copied:])
	return out.String()
}
