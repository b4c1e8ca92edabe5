package table

import (
	"github.com/fatih/color"

	"github.com/irlayout/irlayout/diag"
)

var (
	faint   = diag.NewInk(color.Faint)
	bold    = diag.NewInk(color.Bold)
	yellow  = diag.NewInk(color.FgYellow)
	magenta = diag.NewInk(color.FgMagenta)
	cyan    = diag.NewInk(color.FgCyan)

	// stripes are the colours of the fields in a byte map.
	stripes = [...]diag.Ink{
		diag.NewInk(color.FgBlack, color.BgCyan), diag.NewInk(color.FgBlack, color.BgGreen), diag.NewInk(color.FgBlack, color.BgYellow),
		diag.NewInk(color.FgBlack, color.BgMagenta), diag.NewInk(color.FgBlack, color.BgWhite),
	}
)

func (p *Printer) paint(text string, with diag.Ink) string { return with.Paint(text, p.Color) }
