package diff

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/mattn/go-runewidth"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/shape"
)

// printer writes a report as text. Its writer keeps the first error.
type printer struct {
	*Report
	out   *bufio.Writer
	file  *diag.File
	color bool
	width int
	all   bool
}

// pipedWidth suits a log, which need not fit a screen.
const pipedWidth = 120

// WriteText prints the pairs that differ side by side, what has no twin, and a summary. file is the first side's.
// With all, it prints the pairs that agree too, and leaves no name out of a list.
func (r *Report) WriteText(w io.Writer, file *diag.File, style diag.Style, all bool) error {
	p := &printer{r, bufio.NewWriter(w), file, style.Color, max(60, cmp.Or(style.Width, pipedWidth)), all}
	for _, pair := range r.pairs {
		if doubts := pair.doubts(); all || pair.moved() || pair.realigned() || doubts != nil {
			p.pair(pair, doubts)
		}
	}
	p.list("only in "+r.a.Name, r.onlyA)
	p.list("only in "+r.b.Name, r.onlyB)
	if r.targets {
		p.list("no size", r.a.unsized)
		p.wrap("", p.verdict())
		return p.out.Flush()
	}
	p.list("no size in "+r.a.Name, r.a.unsized)
	p.list("no size in "+r.b.Name, r.b.unsized)
	if len(r.pairs) > 0 {
		p.wrap("", p.summary())
	}
	return p.out.Flush()
}

func (p *printer) line(text string) { fmt.Fprintln(p.out, text) }

var faint, alarming = diag.NewInk(color.Faint), diag.NewInk(color.Bold, color.FgRed)

func (p *printer) paint(text string, ink diag.Ink) string { return ink.Paint(text, p.color) }

func (p *printer) pair(pair *pair, doubts []string) {
	_ = diag.WriteNote(p.out, p.file, diag.Note{Span: pair.a.span, Message: p.headline(pair)}, diag.Style{Color: p.color})
	switch {
	case !pair.moved() && !p.all:
	case p.targets:
		p.beforeAndAfter(pair)
	default:
		p.sideBySide(pair)
	}
	if !pair.moved() && pair.realigned() {
		p.wrap("  ", p.alignmentAdvice(pair))
	}
	for _, doubt := range doubts {
		p.wrap("  ", doubt)
	}
	p.line("")
}

// doubts says what was let pass because the debug info is silent on it.
func (p *pair) doubts() (doubts []string) {
	if slices.ContainsFunc(p.bShape.Parts, func(part shape.Part) bool { return part.Kind == shape.Unknown && part.Type != "" }) {
		doubts = append(doubts, "The debug info leaves out the type of some members, so their bytes were not compared.")
	}
	if field, found := shape.FieldInHole(p.aShape, p.bShape); found && !p.moved() {
		doubts = append(doubts, fmt.Sprintf(
			"Field %d, %s at byte %d, lies where the other side has no member. It is taken for padding or an unnamed bit-field.",
			field.Index, field.Type, field.Offset))
	}
	return doubts
}

func (p *printer) headline(pair *pair) string {
	subject, versus := pair.a.title+" differs from "+pair.b.title, " against "
	if p.targets {
		subject, versus = pair.a.title+" changes", " to "
	}
	var facts []string
	if pair.resized() {
		facts = append(facts, fmt.Sprint("size ", pair.aShape.Size, versus, pair.bShape.Size))
	}
	if pair.realigned() {
		facts = append(facts, fmt.Sprint("align ", pair.aShape.Align, versus, pair.bShape.Align))
	}
	switch {
	case pair.moved():
		facts = append(facts, fmt.Sprint("first at byte ", pair.first))
	case p.targets && facts == nil:
		return pair.a.title + " does not change"
	case facts == nil:
		return pair.a.title + " matches " + pair.b.title
	case !p.targets:
		return pair.a.title + " has the bytes of " + pair.b.title + ", but " + facts[0]
	}
	return subject + ": " + strings.Join(facts, ", ")
}

func (p *printer) alignmentAdvice(pair *pair) string {
	switch {
	case p.targets && pair.weaker():
		return "Its alignment becomes stricter, so existing data may be misaligned."
	case p.targets:
		return "Its alignment becomes weaker, which existing data meets."
	case pair.stricter():
		return fmt.Sprintf("Its alignment is stricter: promise no more than 'align %d' for memory that the other side allocates.", pair.bShape.Align)
	}
	advice := fmt.Sprintf("Its alignment is weaker, so allocating it is unsafe: give each alloca and global 'align %d'.", pair.bShape.Align)
	if pair.aShape.Packed && pair.bShape.Inferred {
		advice += " This does not apply if the original is packed too, which DWARF does not record."
	}
	return advice
}

func (p *printer) list(label string, definitions []*definition) {
	const mostShown = 12
	if len(definitions) == 0 {
		return
	}
	var names []string
	for _, d := range definitions {
		if len(names) == mostShown && !p.all {
			names = append(names, fmt.Sprintf("and %d more (--all lists them)", len(definitions)-mostShown))
			break
		}
		names = append(names, diag.Excerpt(d.name, longestName))
	}
	p.wrap("", diag.Printable(label)+": "+strings.Join(names, ", "))
}

// wrap breaks text between words. Lines after the first are indented, and never start as a CI runner's command would.
func (p *printer) wrap(indent, text string) {
	line, width := "", 0
	for word := range strings.FieldsSeq(text) {
		if width > 0 && len(indent)+width+runewidth.StringWidth(word) > p.width {
			p.line(diag.Printable(indent + line[1:]))
			line, width, indent = "", 0, "  "
		}
		line, width = line+" "+word, width+1+runewidth.StringWidth(word)
	}
	p.line(diag.Printable(indent + line[1:]))
}

func (p *printer) count(holds func(*pair) bool) (n int) {
	for _, pair := range p.pairs {
		if holds(pair) {
			n++
		}
	}
	return n
}

func (p *printer) summary() string {
	moved := p.count((*pair).moved)
	realigned := p.count(func(pair *pair) bool { return !pair.moved() && pair.realigned() })
	text := fmt.Sprintf("%s compared: %d different, %d the same", diag.Count(len(p.pairs), "struct"), moved, len(p.pairs)-moved)
	if realigned > 0 {
		text += fmt.Sprintf(" (%d of them but for alignment)", realigned)
	}
	if moved > 0 && p.a.PointerSize != p.b.PointerSize {
		text += fmt.Sprintf(". Pointers have %d bytes in %s and %d in %s; if both should be for one target, name it with --target",
			p.a.PointerSize, p.a.Name, p.b.PointerSize, p.b.Name)
	}
	return text
}

func (p *printer) verdict() string {
	changed, unsafe := p.count(p.fails), p.count(func(pair *pair) bool { return !pair.safe() })
	text := fmt.Sprintf("%s compared: %d changed. Data laid out for '%s' is ", diag.Count(len(p.pairs), "struct"), changed, p.a.Name)
	switch {
	case unsafe > 0:
		text += fmt.Sprintf("not safe to use under '%s': a size or an offset changes, or the alignment rises, in %s.", p.b.Name, diag.Count(unsafe, "struct"))
		if p.byteOrder {
			text += " The byte order differs too."
		}
	case p.byteOrder:
		text += fmt.Sprintf("not safe to use under '%s' as it is: sizes and offsets agree, but the byte order differs.", p.b.Name)
	default:
		text += fmt.Sprintf("safe to use under '%s': sizes and offsets agree, and no alignment is stricter.", p.b.Name)
	}
	return text
}
