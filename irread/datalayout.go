package irread

import (
	"errors"
	"sort"
	"strings"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/layout"
)

// LayoutSource says where the datalayout in force came from.
type LayoutSource uint8

// The sources of a datalayout, each used only where those before it give none.
const (
	FromOverride LayoutSource = iota
	FromModule
	FromTriple
	FromRunLine
	FromFallback
	FromDefaults
)

// String returns the source's name in the command's JSON.
func (s LayoutSource) String() string {
	switch s {
	case FromOverride:
		return "flag"
	case FromModule:
		return "module"
	case FromTriple:
		return "triple"
	case FromRunLine:
		return "run-line"
	case FromFallback:
		return "config"
	default:
		return "default"
	}
}

func (b *builder) setTargetLine(line *TargetLine, start int32, span diag.Span) {
	*line = TargetLine{Value: unquote(span.In(b.m.Text)), Start: start, Span: span}
	b.spaces = nil
}

// ownDatalayout returns what the module's target lines say. An empty datalayout says nothing, to LLVM too.
func (m *Module) ownDatalayout() (string, LayoutSource) {
	if m.Datalayout.Value != "" {
		return m.Datalayout.Value, FromModule
	}
	if target, ok := layout.ForTriple(m.Triple.Value); ok {
		return target.Datalayout, FromTriple
	}
	return "", FromDefaults
}

// layoutAsWritten returns the layout that gives address spaces their names.
func (m *Module) layoutAsWritten(override *layout.Layout) *layout.Layout {
	text, source := m.ownDatalayout()
	if override != nil && source != FromModule {
		return override
	}
	l, _ := layout.Parse(text)
	return l
}

func (b *builder) chooseDatalayout() (string, LayoutSource) {
	if b.options.Override != nil {
		return b.options.Override.String(), FromOverride
	}
	if text, source := b.m.ownDatalayout(); source != FromDefaults {
		return text, source
	}
	for _, command := range b.m.RunLines {
		if text, ok := runLineDatalayout(command); ok {
			return text, FromRunLine
		}
	}
	// A module for an unknown target is not one for the fallback's.
	if b.options.Fallback != nil && b.m.Triple.Value == "" {
		return b.options.Fallback.String(), FromFallback
	}
	return "", FromDefaults
}

// runLineDatalayout returns the datalayout that a command asks for, if it asks for a valid one.
func runLineDatalayout(command string) (string, bool) {
	if text, ok := flagValue(command, "data-layout"); ok {
		if _, err := layout.Parse(text); err == nil {
			return text, true
		}
	}
	triple, _ := flagValue(command, "mtriple")
	target, ok := layout.ForTriple(triple)
	return target.Datalayout, ok
}

// flagValue finds -name=value or -name value, with one dash or two.
func flagValue(command, name string) (string, bool) {
	if !strings.Contains(command, name) {
		return "", false
	}
	words := strings.Fields(command)
	for i, word := range words {
		flag, value, joined := strings.Cut(strings.Trim(word, `"'`), "=")
		if flag != "-"+name && flag != "--"+name {
			continue
		}
		if !joined && i+1 < len(words) {
			value = words[i+1]
		}
		return strings.Trim(value, `"'`), true
	}
	return "", false
}

func (b *builder) chooseLayout() {
	m := b.m
	text, source := b.chooseDatalayout()
	if b.options.RewriteDatalayout != nil {
		text = b.options.RewriteDatalayout(m.Triple.Value, text)
	}
	chosen, err := layout.Parse(text)
	m.Layout, m.LayoutSource = chosen.Cache(), source
	var faults layout.Errors
	if !errors.As(err, &faults) {
		return
	}
	for _, fault := range faults {
		span := b.start()
		if source == FromModule {
			span = m.SpecifierSpan(fault.Offset)
		}
		b.report(RuleInvalidDatalayout, span, "%s", diag.Printable(fault.Error()))
	}
}

// specifierPlace ties a specifier of the string in force to where it is written.
type specifierPlace struct {
	offset int
	span   diag.Span
}

// SpecifierSpan returns where the specifier at offset in the Layout's string is written.
// For a default (a negative offset), or one that is not written in the module, it is the whole datalayout string's span.
func (m *Module) SpecifierSpan(offset int) diag.Span {
	if m.specifiers == nil && m.LayoutSource == FromModule {
		m.specifiers = m.placeSpecifiers()
	}
	i := sort.Search(len(m.specifiers), func(i int) bool { return m.specifiers[i].offset > offset })
	if i == 0 {
		return m.Datalayout.Span
	}
	return m.specifiers[i-1].span
}

// placeSpecifiers pairs specifiers in order, as escapes and RewriteDatalayout can change their lengths.
func (m *Module) placeSpecifiers() []specifierPlace {
	inForce := strings.Split(m.Layout.String(), "-")
	places := make([]specifierPlace, 0, len(inForce))
	if len(inForce) != strings.Count(m.Datalayout.Value, "-")+1 {
		return places
	}
	at, end, offset := m.Datalayout.Span.Start+1, m.Datalayout.Span.End-1, 0
	for _, specifier := range inForce {
		span := diag.Span{Start: at, End: at}
		for at < end {
			c, size := firstChar(m.Text[at:end])
			if at += int32(size); c == '-' {
				break
			}
			span.End = at
		}
		if span.Empty() {
			// Point at the dash beside an empty specifier.
			span = diag.Span{Start: min(span.Start, end-1), End: min(span.Start+1, end)}
		}
		places, offset = append(places, specifierPlace{offset, span}), offset+len(specifier)+1
	}
	return places
}
