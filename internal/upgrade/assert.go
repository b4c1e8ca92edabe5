package upgrade

import (
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
)

// assertion is an irlayout:assert comment, as far as the upgrade bears on it.
type assertion struct {
	span    diag.Span
	query   string
	subject types.Type
	indices []diag.Span
}

// readAssertions adds the types in the assertions to the scan. It leaves a malformed one for the checker to report.
func (u *upgrader) readAssertions(s *scan) (assertions []assertion) {
	for _, comment := range u.Comments {
		query, rest, opened := strings.Cut(comment.Argument.In(u.Text), "(")
		if comment.Verb != irread.AssertVerb || !opened {
			continue
		}
		subject, after, err := u.ParseType(rest)
		if err != nil {
			continue
		}
		end := comment.Argument.End
		written := diag.Span{Start: end - int32(len(rest)), End: end - int32(len(after))}
		s.over(written)
		s.measured = append(s.measured, subject)
		a := assertion{span: comment.Argument, query: strings.TrimSpace(query), subject: subject}
		for c := newCursor(u.Text, diag.Span{Start: written.End, End: end}); c.word == ","; c.next() {
			c.next()
			a.indices = append(a.indices, c.tok)
		}
		assertions = append(assertions, a)
	}
	return assertions
}

func (u *upgrader) rewriteAssertions(assertions []assertion) {
	for _, a := range assertions {
		was, is := u.compare(a.subject)
		changes := (a.query == "sizeof" && was.Size != is.Size) || (a.query == "alignof" && was.Align != is.Align)
		within, _ := u.renumber(a.subject, a.indices, "0x")
		if vector, ok := within.(*types.VectorType); ok {
			_, changes = u.laneStride(vector)
		}
		if changes {
			u.refuse(a.span, "this asserts a number that the upgrade changes; remove it first")
		}
	}
}
