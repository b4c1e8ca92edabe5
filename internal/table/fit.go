package table

import "github.com/mattn/go-runewidth"

// shortest is the least that is left of a type or a name, even if its row then wraps.
const shortest = 12

// fit shortens a row's type and name to the room that they share, and moves the name left of nameAt if it must.
// A row that wraps breaks the columns of the whole table, and C++ and Rust have types of any length.
func fit(content, name string, nameAt, room int) (string, string, int) {
	if name != "" {
		name = shorten(name, max(room/2, room-runewidth.StringWidth(content)-2))
	}
	room -= spaced(name)
	return shorten(content, room), name, min(nameAt, room)
}

// spaced returns the columns that text adds to a row.
func spaced(text string) int {
	if text == "" {
		return 0
	}
	return 2 + runewidth.StringWidth(text)
}

// shorten cuts the middle out of text, since the end of a qualified name says the most.
func shorten(text string, room int) string {
	const ellipsis = "..."
	room = max(room, shortest)
	width := runewidth.StringWidth(text)
	if width <= room {
		return text
	}
	head := runewidth.Truncate(text, (room-len(ellipsis))/3, "") + ellipsis
	return runewidth.TruncateLeft(text, width-room+runewidth.StringWidth(head), head)
}
