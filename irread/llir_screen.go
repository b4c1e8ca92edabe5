package irread

import (
	"fmt"

	"github.com/llir/ll"

	"github.com/irlayout/irlayout/diag"
)

// largestForLLIR bounds the memory that llir takes, which is over 30 times the size of the text.
const largestForLLIR = 50_000_000

// budget is how many steps llir may still spend on the things for which its time outgrows the text.
// A step is a few nanoseconds.
type budget int64

func newBudget(text diag.Span) budget { return 100_000_000 + 16*budget(text.End-text.Start) }

// spend returns an obstacle if the steps, which llir would spend on what, are more than is left.
func (b *budget) spend(steps int64, span diag.Span, what string) *obstacle {
	if *b -= budget(steps); *b < 0 {
		return &obstacle{span, "it would take too long over " + what}
	}
	return nil
}

// screen collects the comments, and looks for what llir's lexer must not be given.
func (w *walker) screen() *obstacle {
	var stop *obstacle
	var unbroken diag.Span
	l := newLexer(w.m.Text, w.part, &w.comments)
	for l.next(); l.tok.kind != tEOF; l.next() {
		if stop != nil || charClass[l.text[l.tok.Start]]&nameChar == 0 || l.tok.kind == tLabel || l.tok.kind == tSigil {
			continue
		}
		if l.tok.Start != unbroken.End {
			unbroken.Start = l.tok.Start
		}
		unbroken.End = l.tok.End
		// From each token of a run of letters and digits, llir looks to its end for a label's colon.
		const harmless = 64
		if length := int64(unbroken.End - unbroken.Start); length > harmless {
			stop = w.budget.spend(length*int64(l.tok.End-l.tok.Start), unbroken, "a word or number of this length")
		}
	}
	switch {
	case stop != nil:
		return stop
	case w.part.End-w.part.Start > largestForLLIR:
		return &obstacle{w.start(), fmt.Sprintf("it would need too much memory for more than %d bytes of text", largestForLLIR)}
	}
	return nil
}

// withoutResultAlignments returns the module's text with blanks for each `align N` on a function's result.
// llir's grammar lacks it, and clang writes it for every C++ function that returns a reference.
func (w *walker) withoutResultAlignments() string {
	text := []byte(w.part.In(w.m.Text))
	l := newLexer(w.m.Text, w.part, nil)
	for beforeResult := false; l.pos < len(l.text); {
		switch l.next(); {
		case l.tok.keyword == kCall || l.tok.keyword == kDefine || l.tok.keyword == kDeclare:
			beforeResult = true
		case l.tok.kind == tType || l.tok.kind == tLocal || l.tok.kind == tGlobal:
			beforeResult = false
		case beforeResult && l.tok.keyword == kAlign && l.peek().tok.kind == tInteger:
			for at, end := l.tok.Start, l.peek().tok.End; at < end; at++ {
				text[at-w.part.Start] = ' '
			}
		}
	}
	return string(text)
}

// screenSkipped looks at what llir's lexer drops without a word, which is all that it does not know.
// Losing an attribute does no harm, but it would read { x86_amx } as {}.
func (w *walker) screenSkipped() *obstacle {
	var theirs ll.Lexer
	theirs.Init(w.source)
	ours := newLexer(w.m.Text, w.part, nil)
	for kind := theirs.Next(); kind != ll.EOI; kind = theirs.Next() {
		if kind != ll.INVALID_TOKEN {
			continue
		}
		offset, _ := theirs.Pos()
		at := w.part.Start + int32(offset)
		for ours.tok.End <= at && ours.tok.kind != tEOF {
			ours.next()
		}
		switch {
		case !ours.tok.Contains(at):
			return &obstacle{diag.Span{Start: at, End: at + 1}, "it does not know /* */ comments"}
		case ours.tok.kind != tWord:
			return &obstacle{ours.tok.Span, fmt.Sprintf("it does not know '%s'", w.excerpt(ours.tok.Span))}
		}
	}
	return nil
}
