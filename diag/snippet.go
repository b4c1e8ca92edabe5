package diag

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

const (
	defaultWidth  = 100
	narrowestRoom = 24
	ellipsis      = "..."
	tabAsSpaces   = "    "
)

// writeSnippet shows the first line of span, cut to a window around it, with the span underlined.
func (s Style) writeSnippet(out *strings.Builder, file *File, span Span, hue Ink) {
	number := file.Position(span.Start).Line
	line := file.line(number)
	gutter := fmt.Sprintf("%5d | ", number)
	width := s.Width
	if width == 0 {
		width = defaultWidth
	}
	room := max(width-len(gutter), narrowestRoom)

	// Only what could fit is read, so the cost does not grow with the line.
	reach := (room + 1) * utf8.UTFMax
	start := int(min(span.Start, line.End))
	end := max(start, int(min(span.End, line.End)))
	before := visible(file.Text[runeStart(file.Text, max(int(line.Start), start-reach)):start])
	marked := visible(file.Text[start:min(end, start+reach)])
	after := visible(file.Text[end:min(int(line.End), end+reach)])

	marked = apart(before, marked)
	after = apart(before+marked, after)

	if columns(before)+columns(marked)+columns(after) > room {
		marked = head(marked, max(room*2/3, room-columns(before)-len(ellipsis)))
		spare := room - columns(marked)
		before = tail(before, spare-min(columns(after), max(spare/3, len(ellipsis))))
		after = head(after, spare-columns(before))
		if strings.HasSuffix(marked, ellipsis) {
			after = ""
		}
	}
	underline := "^" + strings.Repeat("~", max(columns(marked)-1, 0))
	fmt.Fprintf(out, "%s%s%s%s\n%*s%*s%s\n", gutter, before, marked, after,
		len(gutter), "| ", columns(before), "", s.paint(underline, hue))
}

// columns adds up characters, as most terminals do. Finding grapheme clusters would take most of a snippet's time.
func columns(text string) (width int) {
	for _, r := range text {
		if r < utf8.RuneSelf {
			width++
		} else {
			width += runewidth.RuneWidth(r)
		}
	}
	return width
}

// head returns text if it fits in room, and else its start and an ellipsis.
func head(text string, room int) string {
	if columns(text) <= room {
		return text
	}
	for at, r := range text {
		if room -= runewidth.RuneWidth(r); room < len(ellipsis) {
			return text[:at] + ellipsis
		}
	}
	return text
}

// tail returns text if it fits in room, and else an ellipsis and its end.
func tail(text string, room int) string {
	excess := columns(text) - room
	if excess <= 0 {
		return text
	}
	for at, r := range text {
		if excess+len(ellipsis) <= 0 {
			return ellipsis + text[at:]
		}
		excess -= runewidth.RuneWidth(r)
	}
	return ellipsis
}

func visible(source string) string {
	return Printable(strings.ReplaceAll(source, "\t", tabAsSpaces))
}

// apart returns right such that it does not complete a runner's command that left begins.
func apart(left, right string) string {
	for cut := 1; cut < len(runnerPrefix); cut++ {
		if strings.HasSuffix(left, runnerPrefix[:cut]) && strings.HasPrefix(right, runnerPrefix[cut:]) {
			return strings.Replace(right, "[", `\5B`, 1)
		}
	}
	return right
}
