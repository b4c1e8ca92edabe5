package table

import (
	"github.com/fatih/color"

	"github.com/irlayout/irlayout/internal/ink"
)

var (
	faint   = ink.New(color.Faint)
	bold    = ink.New(color.Bold)
	yellow  = ink.New(color.FgYellow)
	magenta = ink.New(color.FgMagenta)
	cyan    = ink.New(color.FgCyan)

	// stripes are the colours of the fields in a byte map.
	stripes = [...]ink.Ink{
		ink.New(color.FgBlack, color.BgCyan), ink.New(color.FgBlack, color.BgGreen), ink.New(color.FgBlack, color.BgYellow),
		ink.New(color.FgBlack, color.BgMagenta), ink.New(color.FgBlack, color.BgWhite),
	}
)

func (p *Printer) paint(text string, with ink.Ink) string { return with.Paint(text, p.Color) }
