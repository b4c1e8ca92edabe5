package lsp

import (
	"math"
	"sort"
	"strings"
	"unicode/utf16"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/workspace"
)

const byteOrderMark = "\uFEFF"

// snapshot is one version of a document, loaded and checked. The next edit ends its use.
type snapshot struct {
	*workspace.Document
	uri      string
	findings []diag.Diagnostic

	buffer *buffer
	mark   int // the bytes of a byte-order mark, which the client counts and the loader does not
}

func newSnapshot(d *document, scope *workspace.Scope) *snapshot {
	text := strings.TrimPrefix(string(d.buffer.text), byteOrderMark)
	v := &snapshot{Document: scope.Load(text), uri: d.uri, buffer: &d.buffer, mark: len(d.buffer.text) - len(text)}
	if !scope.Excluded {
		v.findings = v.Check()
	}
	return v
}

func (v *snapshot) offset(p position) int32 { return int32(max(v.buffer.offset(p)-v.mark, 0)) }

// linesOf returns the span of the whole lines that r touches, without the last line end. A nil r is the whole text.
func (v *snapshot) linesOf(r *textRange) diag.Span {
	if r == nil {
		return diag.Span{End: int32(len(v.File.Text))}
	}
	return diag.Span{Start: v.offset(position{r.Start.Line, 0}), End: v.offset(position{r.End.Line, math.MaxInt})}
}

func (v *snapshot) rangeOf(span diag.Span) textRange {
	return textRange{v.position(span.Start), v.position(span.End)}
}

func (v *snapshot) position(offset int32) position {
	p := position{Line: v.buffer.line(int(offset) + v.mark)}
	start := int32(v.buffer.lines[p.Line] - v.mark)
	if start < 0 {
		start, p.Character = 0, 1
	}
	// The file's index spares recounting a long line for each place on it, but takes a pass over the text to build.
	const longLine = 4096
	if offset-start > longLine {
		p.Character += v.File.PositionUTF16(offset).Column - v.File.PositionUTF16(start).Column
		return p
	}
	for _, r := range v.File.Text[start:offset] {
		p.Character += utf16.RuneLen(r)
	}
	return p
}

// unitAt returns the module that holds offset, or nil in the other parts of a split-file fixture.
func (v *snapshot) unitAt(offset int32) *workspace.Unit {
	i := sort.Search(len(v.Units), func(i int) bool { return v.Units[i].Span.End >= offset })
	if i == len(v.Units) || offset < v.Units[i].Span.Start {
		return nil
	}
	return &v.Units[i]
}

// touches reports whether two spans share a byte or an end.
func touches(a, b diag.Span) bool { return a.Start <= b.End && b.Start <= a.End }
