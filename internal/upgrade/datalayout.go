package upgrade

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/layout"
)

// isOveraligned reports whether the datalayout in force has overaligned i8, or the module's own that a flag hides.
func isOveraligned(m *irread.Module) bool {
	_, inForce := m.Layout.OveralignedI8()
	return inForce || layout.NaturalI8("", m.Datalayout.Value) != m.Datalayout.Value
}

func (u *upgrader) refuseOutsideLayout() {
	span := u.Datalayout.Span
	if span.Empty() {
		span = diag.Span{Start: u.part.Start, End: u.part.Start}
	}
	origin := "a flag"
	switch u.LayoutSource {
	case irread.FromRunLine:
		origin = "a RUN: line"
	case irread.FromFallback:
		origin = "the configuration"
	default:
	}
	u.refuse(span, "the datalayout comes from %s, which would not change with the module; give it only in a 'target datalayout' line", origin)
}

// rewriteDatalayout makes i8 natural, and returns the new layout.
func (u *upgrader) rewriteDatalayout() *layout.Layout {
	var faults layout.Errors
	if _, err := layout.Parse(u.Layout.String()); errors.As(err, &faults) {
		for _, fault := range faults {
			if !governsNothing(fault.Specifier) {
				u.refuse(u.SpecifierSpan(fault.Offset), "LLVM 22 would still reject the specifier '%s'", diag.Excerpt(fault.Specifier, shownLength))
			}
		}
	}
	text := strings.Join(slices.DeleteFunc(strings.Split(layout.NaturalI8("", u.Layout.String()), "-"), governsNothing), "-")
	// The faults that remain were refused above.
	natural, _ := layout.Parse(text)
	// LLVM 22 has no default for i1, which then follows the next wider integer.
	was, _ := u.Layout.Of(types.I1)
	if is, _ := natural.Of(types.I1); is.Align != was.Align {
		text += "-i1:8"
		natural, _ = layout.Parse(text)
	}
	u.replace(u.Datalayout.Span, `"`+escape(text)+`"`)
	return natural
}

// governsNothing reports whether a specifier is for a width of zero, as in DXC's 'f:64:64'. Old releases took it, to no effect.
func governsNothing(specifier string) bool {
	key, _, found := strings.Cut(specifier, ":")
	key = strings.TrimRight(key, "0")
	return found && (key == "i" || key == "f" || key == "v")
}

// escape spells bytes as they stand between LLVM's quotes.
func escape(bytes string) string {
	var out strings.Builder
	for _, c := range []byte(bytes) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(&out, `\%02X`, c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}
