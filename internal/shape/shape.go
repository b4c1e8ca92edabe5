// Package shape describes a type by what lies in each of its bytes, whether it comes from IR or from DWARF,
// and finds the first byte at which two types differ.
package shape

import (
	"slices"
	"sort"
	"strings"
)

// Kind says what a shape's bytes hold.
type Kind uint8

// The kinds of shape. All but the last two are leaves.
const (
	Hole      Kind = iota
	Scalar         // an integer, a float or a pointer
	Bytes          // an IR array of i8, which may be data, padding or a stand-in for anything
	Union          // any of several members
	BitFields      // storage whose width is the compiler's choice
	Unknown        // what the debug info does not describe
	Record
	Array
)

// Shape is the layout of a type. Shapes are shared, and do not change once they are built.
type Shape struct {
	Kind    Kind
	Size    int64
	Parts   []Part // of a Record, by offset; they cover each byte once
	Element *Shape // of an Array

	// Align is the least alignment that the type is known to have.
	Align      int64
	AlignExact bool // Align is also the most that it can have
	Inferred   bool // Align comes from the members, and nothing rules out that the type is packed
	Packed     bool // it is or holds a packed IR struct

	depth      int // of the records and arrays within one another
	scalable   bool
	integer    bool
	spare      bool // it may be padding that was spelled out
	slack      bool // a hole that may hold unnamed bit-fields
	afterHole  bool // a hole that continues the tail padding of the member before it
	endsInHole bool
	virtual    bool // a class with a virtual base
}

// Part is a member of a record, a hole in it, or an element of an array.
type Part struct {
	*Shape
	Offset int64
	Index  int64  // of an IR field or an element; -1 for any other part
	Name   string // printable; "" if it has none
	Type   string // printable, in the syntax of its language
}

// End returns the offset of the first byte after the part.
func (p Part) End() int64 { return p.Offset + p.Size }

// largest keeps sums of sizes and offsets within int64. LLVM's own sizes wrap there.
const largest = 1 << 61

func (s *Shape) isLeaf() bool { return s.Kind < Record }

// PartAt returns the part of a record or an array that holds a byte.
func (s *Shape) PartAt(offset int64) (part Part, ok bool) {
	switch {
	case s.isLeaf() || offset < 0 || offset >= s.Size:
		return Part{}, false
	case s.Kind == Array:
		index := offset / s.Element.Size
		return Part{Shape: s.Element, Offset: index * s.Element.Size, Index: index}, true
	}
	return s.Parts[s.firstEndingAfter(offset)], true
}

func (s *Shape) firstEndingAfter(offset int64) int {
	return sort.Search(len(s.Parts), func(i int) bool { return s.Parts[i].End() > offset })
}

// newArray takes a count whose product with the element's size is below largest.
func newArray(element *Shape, count int64) *Shape {
	return &Shape{
		Kind: Array, Size: count * element.Size, Element: element, depth: element.depth + 1, endsInHole: element.endsInHole,
		Align: element.Align, AlignExact: element.AlignExact, Inferred: element.Inferred, Packed: element.Packed,
	}
}

// newRecord fills the gaps between members, which are in order and do not overlap, with copies of gap.
func newRecord(members []Part, size int64, gap Shape) *Shape {
	record := &Shape{Kind: Record, Size: size, Parts: make([]Part, 0, len(members)+1)}
	var end int64
	fill := func(until int64) {
		if until > end {
			hole := gap
			hole.Size, hole.afterHole, hole.endsInHole = until-end, record.endsInHole, true
			record.Parts, record.endsInHole = append(record.Parts, Part{Shape: &hole, Offset: end, Index: -1}), true
		}
	}
	for _, member := range members {
		fill(member.Offset)
		record.Parts, end = append(record.Parts, member), member.End()
		record.depth = max(record.depth, member.depth+1)
		if member.Size > 0 {
			record.endsInHole = member.endsInHole
		}
	}
	fill(size)
	return record
}

// asSpare returns a copy of s that may lie where the other side has a hole.
func (s *Shape) asSpare() *Shape {
	spare := *s
	spare.spare = true
	return &spare
}

// namesPadding reports whether a member's name, such as __pad0 or st_reserved, says that it holds nothing.
func namesPadding(name string) bool {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r < 'a' || r > 'z' })
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains([]string{"pad", "padding", "reserved", "rsvd", "resv", "unused", "spare", "filler"}, word)
	})
}
