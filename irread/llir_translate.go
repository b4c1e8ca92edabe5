package irread

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/llir/llvm/asm"
	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
)

// shield keeps from llir a GEP that steps into a vector, for which it would write to standard error,
// or that goes astray, which our rules report and on which it would panic.
func (w *walker) shield(g *GEP) {
	within := g.Source
	for i := 1; i < len(g.Indices); i++ {
		if within = w.plainStep(within, &g.Indices[i]); within != nil {
			continue
		}
		if g.Constant {
			w.standIns = append(w.standIns, diag.Edit{Span: g.Span, Text: "undef"})
		} else {
			// llir does not hold an instruction's result against its uses, so the indices before this one can stay.
			w.standIns = append(w.standIns, diag.Edit{Span: diag.Span{Start: g.Indices[i-1].ValueSpan.End, End: g.Span.End}})
		}
		return
	}
}

// plainStep returns the array element or the field that index selects, or nil for any other step.
func (w *walker) plainStep(within types.Type, index *Operand) types.Type {
	switch within := within.(type) {
	case *types.ArrayType:
		return within.ElemType
	case *types.StructType:
		// llir neither folds an expression nor cuts a literal to its type.
		field, err := strconv.ParseUint(index.ValueSpan.In(w.m.Text), 10, 32)
		if err == nil && index.Type == types.I32 && field < uint64(len(within.Fields)) {
			return within.Fields[field]
		}
	}
	return nil
}

// textWith returns the module's text with the stand-ins in it, and more of them.
func (w *walker) textWith(more []diag.Edit) string {
	edits := slices.Concat(more, w.standIns)
	slices.SortStableFunc(edits, func(a, b diag.Edit) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	var text strings.Builder
	at := w.part.Start
	for _, edit := range edits {
		// One that starts earlier is inside the one before it.
		if edit.Span.Start >= at {
			text.WriteString(w.source[at-w.part.Start : edit.Span.Start-w.part.Start])
			text.WriteString(" " + edit.Text + " ")
			at = edit.Span.End
		}
	}
	return text.String() + w.source[at-w.part.Start:]
}

// translate has llir build its own IR, for the sake of the faults that it finds on the way.
func (w *walker) translate() *obstacle {
	cause := translationFault(w.textWith(nil))
	if cause == "" {
		return nil
	}
	scope := w.part
	if body, ownCause, ok := w.firstFaultyBody(); ok {
		scope, cause = body, ownCause
	}
	// One message starts with a line and a column, which the stand-ins have made wrong.
	cause = strings.TrimLeft(cause, "0123456789: ")
	return &obstacle{w.blame(cause, scope), diag.Excerpt(cause, longestCause)}
}

// translationFault returns llir's words for what is wrong with text, or "".
func translationFault(text string) (cause string) {
	defer func() {
		if thrown := recover(); thrown != nil {
			cause = panicCause(thrown)
		}
	}()
	if _, err := asm.ParseString("", text); err != nil {
		return err.Error()
	}
	return ""
}

// largestSearched bounds the text for firstFaultyBody, which has llir translate it many times.
const largestSearched = 1 << 20

// firstFaultyBody finds the first function body or initializer that llir fails on, by leaving others out.
// llir's errors have no position, and of several faults it names one at random.
func (w *walker) firstFaultyBody() (body diag.Span, cause string, ok bool) {
	faultIn := func(from, to int) string {
		return translationFault(w.textWith(slices.Concat(w.bodies[:from], w.bodies[to:], w.blockAddresses)))
	}
	if w.part.End-w.part.Start > largestSearched || len(w.bodies) == 0 || faultIn(0, 0) != "" {
		return diag.Span{}, "", false
	}
	from, to := 0, len(w.bodies)
	for to-from > 1 {
		if middle := (from + to) / 2; faultIn(from, middle) != "" {
			to = middle
		} else {
			from = middle
		}
	}
	cause = faultIn(from, to)
	return w.bodies[from].Span, cause, cause != ""
}

// blame returns the token in scope that one of llir's messages names, or else the first.
func (w *walker) blame(message string, scope diag.Span) diag.Span {
	_, name, _ := strings.Cut(message, `"`)
	quoted, _ := strconv.QuotedPrefix(`"` + name)
	name, _ = strconv.Unquote(quoted)
	if _, number, misnumbered := strings.Cut(message, ", got %"); misnumbered {
		name = "%" + number
	} else if strings.Contains(message, "expected") {
		name = "" // what it quotes are types, which may be written anywhere
	}
	redefined := strings.Contains(message, "already present")
	l := newLexer(w.m.Text, scope, nil)
	l.next()
	blamed := l.tok.Span
	for inHeader := false; l.tok.kind != tEOF; l.next() {
		written := l.tokenText()
		if l.tok.kind == tLabel {
			written = "%" + strings.TrimSuffix(written, ":")
		}
		defines := l.tok.kind >= tLocalDef || l.tok.kind == tLabel || inHeader
		if written == name && !redefined {
			return l.tok.Span
		} else if written == name && defines {
			blamed = l.tok.Span
		}
		inHeader = l.tok.keyword == kDefine || l.tok.keyword == kDeclare || inHeader && l.tok.kind != tGlobal
	}
	return blamed
}
