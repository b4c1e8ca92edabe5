package diag

import "testing"

func TestApply(t *testing.T) {
	edit := func(start, end int32, text string) Edit { return Edit{Span{start, end}, text} }
	for name, c := range map[string]struct {
		edits []Edit
		want  string
	}{
		"none":                    {nil, "abcdef"},
		"out of order":            {[]Edit{edit(4, 6, ""), edit(0, 1, "AA")}, "AAbcd"},
		"equal edits count once":  {[]Edit{edit(1, 1, "+"), edit(1, 1, "+")}, "a+bcdef"},
		"insertion, replacement":  {[]Edit{edit(1, 2, "B"), edit(1, 1, "+")}, "a+Bcdef"},
		"an overlap is left out":  {[]Edit{edit(2, 5, "y"), edit(1, 3, "x")}, "axdef"},
		"insertion at the ending": {[]Edit{edit(6, 6, "!")}, "abcdef!"},
	} {
		if got := Apply("abcdef", c.edits); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
