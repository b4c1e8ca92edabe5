package table

import (
	"fmt"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
)

// Datalayout says which datalayout is in force, and where it comes from.
func (p *Printer) Datalayout() {
	m := p.module
	span, origin := p.start, ""
	switch m.LayoutSource {
	case irread.FromOverride:
		origin = "the command line"
	case irread.FromModule:
		span, origin = diag.Span{Start: m.Datalayout.Start, End: m.Datalayout.Span.End}, "the module"
	case irread.FromTriple:
		span, origin = diag.Span{Start: m.Triple.Start, End: m.Triple.Span.End}, "the triple "+diag.Excerpt(m.Triple.Value, longestTitle)
	case irread.FromRunLine:
		origin = "a RUN line"
	case irread.FromFallback:
		origin = "the configured target"
	default:
		origin = "LLVM's defaults, as " + p.whyDefaults()
	}
	text := "datalayout from " + origin
	// On a line with no place, editors take the string for one.
	if p.file != nil && m.Layout.String() != "" {
		text += ": " + diag.Excerpt(m.Layout.String(), longestTitle)
	}
	p.separate()
	p.note(span, text)
}

func (p *Printer) whyDefaults() string {
	switch {
	case p.file == nil:
		return "no --target or --datalayout is given"
	case p.module.Triple.Value != "":
		return "the triple " + diag.Excerpt(p.module.Triple.Value, longestTitle) + " is unknown"
	}
	return "the module names no target"
}

// NoStructs says that the module has nothing to lay out.
func (p *Printer) NoStructs() { p.note(p.start, "the module defines no struct") }

// specifier is one part of a datalayout, explained.
type specifier struct {
	Text    string `json:"specifier"`
	Meaning string `json:"meaning"`
	Default bool   `json:"default"` // it is in force because the string says nothing else
}

// specifiers returns the valid parts of the string, and then the defaults that it leaves in force.
func (p *Printer) specifiers() []specifier {
	l := p.module.Layout.Layout
	all := []specifier{}
	for _, s := range l.Specifiers() {
		all = append(all, specifier{s.Text, s.Meaning(), false})
	}
	for _, s := range l.Defaults() {
		all = append(all, specifier{s.Text, s.Meaning(), true})
	}
	return all
}

// Specifiers explains the datalayout, a line for each specifier.
func (p *Printer) Specifiers() {
	const widest = 24
	all, width := p.specifiers(), len("specifier")
	for _, s := range all {
		width = max(width, min(len(s.Text), widest))
	}
	p.out.WriteString(p.paint(fmt.Sprintf("  %-*s  meaning (alignments in bytes)", width, "specifier"), faint) + "\n")
	for _, s := range all {
		line := fmt.Sprintf("  %-*s  %s", width, diag.Printable(s.Text), diag.Printable(s.Meaning))
		if s.Default {
			line = p.paint(line+" (default)", faint)
		}
		p.out.WriteString(line + "\n")
	}
}
