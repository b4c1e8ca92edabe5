package diag

import (
	"strconv"
	"strings"
)

// Count writes a number with its noun, as in "1 byte" and "3 bytes".
func Count[N int | int64 | uint64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if n < 0 {
		return strconv.FormatInt(int64(n), 10) + " " + noun + "s"
	}
	return strconv.FormatUint(uint64(n), 10) + " " + noun + "s"
}

// Excerpt returns source text fit for a message: on one line, printable, and cut after limit bytes.
func Excerpt(text string, limit int) string {
	tail := ""
	if len(text) > limit {
		text, tail = text[:runeStart(text, limit)], ellipsis
	}
	if strings.ContainsAny(text, "\n\r\t") {
		text = strings.Join(strings.Fields(text), " ")
	}
	return Printable(text) + tail
}

// Nearest returns the candidate that is fewest edits away from word, ignoring case, and that distance.
// Only the first 64 bytes of each are compared. It returns "" if there is no candidate.
func Nearest[S ~string](word string, candidates []S) (nearest S, distance int) {
	const compared = 64
	fold := func(s string) string { return strings.ToLower(s[:min(len(s), compared)]) }
	word = fold(word)
	for i, candidate := range candidates {
		if d := editDistance(word, fold(string(candidate))); i == 0 || d < distance {
			nearest, distance = candidate, d
		}
	}
	return nearest, distance
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			replace := diagonal
			if a[i] != b[j] {
				replace++
			}
			diagonal = row[j+1]
			row[j+1] = min(replace, row[j]+1, diagonal+1)
		}
	}
	return row[len(b)]
}
