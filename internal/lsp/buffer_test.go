package lsp

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/lspclient"
)

func randomText(random *rand.Rand, pieces int) string {
	alphabet := []string{"a", "é", "😀", "\n", "\r", "\r\n"}
	var text strings.Builder
	for range random.IntN(pieces) {
		text.WriteString(alphabet[random.IntN(len(alphabet))])
	}
	return text.String()
}

// Edits here split and join CRLFs, which moves lines outside the edit.
func TestBufferFollowsAnEditor(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text, b := "", newBuffer("")
	for range 5000 {
		runes := []rune(text)
		from := random.IntN(len(runes) + 1)
		to := min(from+random.IntN(8), len(runes))
		r, with := lspclient.Range{Start: endOf(string(runes[:from])), End: endOf(string(runes[:to]))}, randomText(random, 5)
		b.apply(contentChange{&textRange{position(r.Start), position(r.End)}, with})
		text = edited(text, r, with)
		lines := []int{0}
		for _, end := range lineEnds.FindAllStringIndex(text, -1) {
			lines = append(lines, end[1])
		}
		equal(t, "text", string(b.text), text)
		if equal(t, "lines", b.lines, lines); t.Failed() {
			return
		}
	}
}

func TestBufferClampsPositions(t *testing.T) {
	b := newBuffer("a😀\r\nb")
	for p, want := range map[position]int{{0, 2}: 1, {0, 3}: 5, {0, 99}: 5, {0, -1}: 0, {-1, 5}: 0, {1, 1}: 8, {2, 0}: 8} {
		if got := b.offset(p); got != want {
			t.Errorf("%v is at %d, want %d", p, got, want)
		}
	}
	b.apply(contentChange{&textRange{position{1, 0}, position{0, 1}}, "-"})
	equal(t, "a range given backward", string(b.text), "a-b")
}

func TestChangedLines(t *testing.T) {
	equal(t, "edit", changedLines("a\nbé\r\nc\n", "a\nbè\r\nc\n"), diag.Edit{Span: diag.Span{Start: 2, End: 7}, Text: "bè\r\n"})
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		head, tail := randomText(random, 6), randomText(random, 6)
		before, after := head+randomText(random, 4)+tail, head+randomText(random, 4)+tail
		equal(t, "applied", diag.Apply(before, []diag.Edit{changedLines(before, after)}), after)
	}
}
