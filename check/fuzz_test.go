package check_test

import (
	"strings"
	"testing"

	"github.com/irlayout/irlayout/diag"
)

// FuzzAssertion holds that any assertion gives at most one finding, on one line and within its comment.
func FuzzAssertion(f *testing.F) {
	for _, file := range fixtures(f) {
		for line := range strings.Lines(file.Text) {
			if _, assertion, ok := strings.Cut(line, "; irlayout:assert"); ok {
				f.Add(strings.TrimSpace(assertion))
			}
		}
	}
	for _, seed := range []string{`sizeof(%"`, "sizeof({", "offsetof(%node,,) == 0", "sizeof(i8) == \u00a01\u00a0", "sizeof(%self) == 0", `sizeof(target("dx.Padding")) == 1`} {
		f.Add(seed)
	}
	const prefix = "%node = type { i8, ptr, [2 x { i16, i32 }], <4 x i16> }\n%hidden = type opaque\n; irlayout:assert "
	f.Fuzz(func(t *testing.T, assertion string) {
		if strings.ContainsAny(assertion, "\n\r") {
			t.Skip("it would end the comment")
		}
		text := prefix + assertion
		found := run(text)
		if len(found) > 1 {
			t.Fatalf("several findings: %v", found)
		}
		for _, d := range found {
			comment := int32(strings.Index(prefix, ";"))
			if d.Rule != "layout-assertion" || d.Span.Empty() || d.Span.Start < comment || int(d.Span.End) > len(text) || d.Message != diag.Printable(d.Message) {
				t.Fatalf("%+v", d)
			}
		}
	})
}
