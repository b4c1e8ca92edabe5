package irread

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/llir/ll"
	"github.com/llir/ll/ast"

	"github.com/irlayout/irlayout/diag"
)

// obstacle is why llir cannot load a module, and where.
type obstacle struct {
	span  diag.Span
	cause string
}

func (o *obstacle) message() string {
	return "llir cannot load this module: " + o.cause + "; use --loader native"
}

// loadWithLLIR builds the module from llir's syntax tree, since llir's IR has no positions.
// Only then, with the text known to be safe for it, does llir translate the module and resolve its names.
func loadWithLLIR(b *builder) *Module {
	w := &walker{builder: b, budget: newBudget(b.part), aliasSizes: map[string]int64{}}
	stop := w.screen()
	if stop == nil {
		stop = w.parseAndWalk()
	}
	// llir only says where it stopped, and it lets pass some text that LLVM refuses, reading { b8 } as {}.
	// So malformed text is left to the native parser to describe, which costs little beside llir.
	native := loadNative(newBuilder(b.m.Text, b.options))
	if slices.ContainsFunc(native.Errors, func(d diag.Diagnostic) bool { return b.explains(d, stop) }) {
		return native
	}
	if stop != nil {
		return b.refuse(RuleLoader, stop.span, stop.message())
	}
	m := b.finish()
	// A faulty type is reason enough for llir to fail, and could send it round a cycle.
	if slices.ContainsFunc(m.Errors, func(d diag.Diagnostic) bool { return d.Rule != RuleInvalidDatalayout }) {
		return m
	}
	if stop := w.translate(); stop != nil {
		b.report(RuleLoader, stop.span, "%s", stop.message())
		diag.Sort(m.Errors)
	}
	return m
}

// explains reports whether an error of the native parser is what stopped llir, or should have if stop is nil.
func (b *builder) explains(d diag.Diagnostic, stop *obstacle) bool {
	switch {
	case d.Rule == RuleLimitExceeded:
		return true
	case stop == nil:
		return d.Rule == RuleSyntax
	case d.Span.Start <= stop.span.Start:
		// A bracket or a string that never closes is reported where it opens, which may be far above.
		return d.Rule == RuleSyntax || d.Rule == RuleInvalidType && d.Span.Contains(stop.span.Start)
	}
	// The native parser may read a token or two further before it is sure.
	const nearby = 80
	between := b.m.Text[stop.span.Start:d.Span.Start]
	return d.Rule == RuleSyntax && len(between) < nearby && !strings.Contains(between, "\n")
}

func (w *walker) parseAndWalk() (stop *obstacle) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case *obstacle:
			stop = thrown
		default: // the tree's accessors panic on a node that lacks a child
			stop = &obstacle{w.start(), panicCause(thrown)}
		}
	}()
	w.source = w.withoutResultAlignments()
	tree, err := ast.Parse("", w.source)
	syntax, malformed := errors.AsType[ll.SyntaxError](err)
	stopped := w.part.Start + int32(syntax.Offset)
	switch skipped := w.screenSkipped(); {
	case skipped != nil && (!malformed || skipped.span.Start <= stopped):
		return skipped
	case malformed:
		return w.unexpected(stopped)
	case err != nil:
		return &obstacle{w.start(), err.Error()}
	}
	w.visit(tree.Root())
	return nil
}

// unexpected blames the token at offset. It is the native lexer's, as llir's splits words that it does not know.
func (w *walker) unexpected(offset int32) *obstacle {
	l := newLexer(w.m.Text, w.part, nil)
	for l.next(); l.tok.End <= offset && l.tok.kind != tEOF; {
		l.next()
	}
	if l.tok.keyword == kPtr {
		return &obstacle{l.tok.Span, "it has no opaque pointer type 'ptr', which LLVM writes from release 15"}
	}
	if l.tok.kind == tEOF {
		return &obstacle{diag.Span{Start: l.prevEnd, End: l.prevEnd}, "its grammar expects more text"}
	}
	return &obstacle{l.tok.Span, fmt.Sprintf("its grammar, which is about LLVM 14's, does not allow '%s' here", w.excerpt(l.tok.Span))}
}

const longestCause = 300

func panicCause(thrown any) string {
	return "it panicked (" + diag.Excerpt(fmt.Sprint(thrown), longestCause) + ")"
}
