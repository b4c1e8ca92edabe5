package main

import (
	"io"
	"os"

	"golang.org/x/term"

	"github.com/irlayout/irlayout/diag"
)

type when string

const (
	auto   when = "auto"
	always when = "always"
	never  when = "never"
)

func whenChoice() choice[when] { return oneOf(auto, always, never) }

// holds resolves auto to byDefault.
func (w when) holds(byDefault bool) bool { return w == always || (w == auto && byDefault) }

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// styleFor decides how text written to w looks. Its Width is 0 unless w is a terminal.
func (a *app) styleFor(w io.Writer) diag.Style {
	terminal := isTerminal(w)
	style := diag.Style{
		Color:    a.color.value.holds(terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"),
		Snippets: a.snippets.value.holds(terminal || a.color.value == always),
	}
	if file, ok := w.(*os.File); ok && terminal {
		// Where the size is unknown, 0 leaves the default width.
		style.Width, _, _ = term.GetSize(int(file.Fd()))
	}
	return style
}
