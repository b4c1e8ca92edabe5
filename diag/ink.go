package diag

import (
	"strings"

	"github.com/fatih/color"
)

// Ink is the escape sequences around a piece of coloured text. Working them out for each piece would take most of the time of long output.
type Ink struct{ on, off string }

// NewInk returns the ink of those attributes, whatever the environment says of colour.
func NewInk(attributes ...color.Attribute) Ink {
	brush := color.New(attributes...)
	brush.EnableColor()
	on, off, _ := strings.Cut(brush.Sprint(" "), " ")
	return Ink{on, off}
}

// Paint returns text in this ink if colored is set, and else as it is.
func (i Ink) Paint(text string, colored bool) string {
	if !colored {
		return text
	}
	return i.on + text + i.off
}
