package table

import (
	"fmt"

	"github.com/irlayout/irlayout/internal/field"
)

// FieldAt names the field of each subject that holds the byte at offset.
func (p *Printer) FieldAt(subjects []Subject, offset uint64) {
	for _, s := range subjects {
		text := "offset " + p.number(offset) + " is "
		if found, ok := p.at(s, offset); ok {
			text += found.String()
		} else if why := p.whyNoTable(s.Type); why != "" {
			text = s.title() + ": " + why
		} else if info, _ := p.module.Layout.Of(s.Type); info.Scalable {
			text = s.title() + ": its offsets depend on vscale"
		} else {
			text += fmt.Sprintf("outside %s, whose size is %s", s.title(), p.number(p.body(s.Type).size))
		}
		p.note(s.Span, text)
	}
}

// Holds reports whether the byte at offset lies in s.
func (p *Printer) Holds(s Subject, offset uint64) bool {
	_, ok := p.at(s, offset)
	return ok
}

func (p *Printer) at(s Subject, offset uint64) (field.Field, bool) {
	return p.names.At(s.Type, offset, field.Step{})
}
