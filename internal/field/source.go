package field

import (
	"cmp"
	"slices"
	"sort"
	"strconv"

	"github.com/irlayout/irlayout/irread"
)

// SourcePlace is where a byte lies within a type of the source language.
type SourcePlace struct {
	Route  string // from a variable of the type, as in ".points[3].y"
	Excess uint64 // bytes from the start of what Route names
	Levels []Level
}

// Level is one of the types that hold a byte, from the outside in, and the byte's offset in it.
type Level struct {
	Type   *irread.DebugType // never an alias
	Offset uint64
}

// shape is what has been read of a source type.
type shape struct {
	members    []irread.DebugMember // those that take any bytes, by offset
	flexible   *irread.DebugMember  // a last member that is an array of no stated length
	dimensions []uint64
	empty      bool // a class of one byte that holds nothing
	variants   bool
}

const deepestSource = 32

func (n *Namer) shapeOf(t *irread.DebugType, depth int) *shape {
	if t == nil || depth > deepestSource {
		return &shape{}
	}
	s := n.shapes[t]
	if s != nil {
		return s
	}
	s = &shape{dimensions: t.Dimensions()}
	n.shapes[t] = s
	if t.Kind != irread.StructDebugType {
		return s
	}
	members := t.Members()
	s.variants = t.HasVariants()
	empty := t.Bits <= 8 && !s.variants
	for i, member := range members {
		of := member.Type.Underlying()
		empty = empty && n.shapeOf(of, depth+1).empty
		switch {
		case of == nil:
		case bitsOf(member) > 0:
			s.members = append(s.members, member)
		case of.Kind == irread.ArrayDebugType && i == len(members)-1 && isFlexible(of, member, t):
			s.flexible = &members[i]
		}
	}
	s.empty = empty
	slices.SortStableFunc(s.members, func(a, b irread.DebugMember) int { return cmp.Compare(a.Offset, b.Offset) })
	return s
}

// isFlexible tells a flexible array member from an empty array that a compiler has moved among the other members.
func isFlexible(array *irread.DebugType, last irread.DebugMember, within *irread.DebugType) bool {
	return array.Bits == 0 && !slices.ContainsFunc(within.Members(), func(member irread.DebugMember) bool {
		return bitsOf(member) > 0 && member.Offset >= last.Offset
	})
}

// OpenEnded reports whether t goes on past its size: it is an array of no stated length, or ends in one.
func (n *Namer) OpenEnded(t *irread.DebugType) bool {
	return (t.Kind == irread.ArrayDebugType && t.Bits == 0) || n.shapeOf(t, 0).flexible != nil
}

// InSource follows the members and elements of t to the byte at offset. It stops at a union, whose member
// in use is not known. ok is false if the byte is outside t, or step fits no array on the way.
func (n *Namer) InSource(t *irread.DebugType, offset uint64, step Step) (place SourcePlace, ok bool) {
	if t = t.Underlying(); t == nil || t.Incomplete {
		return SourcePlace{}, false
	}
	w := sourceWalk{SourcePlace: SourcePlace{Excess: offset}, subscripts: subscripts{Step: step}}
	w.inside = offset < t.Bits/8 || (t.Kind == irread.ArrayDebugType && t.Bits == 0)
	for t != nil && len(w.Levels) < deepestSource {
		w.Levels = append(w.Levels, Level{t, offset})
		if t.Kind == irread.ArrayDebugType {
			t, offset = w.intoArray(t, n.shapeOf(t, 0), offset)
		} else {
			t, offset = w.intoStruct(n, n.shapeOf(t, 0), offset)
		}
	}
	return w.SourcePlace, w.inside && w.settled()
}

type sourceWalk struct {
	SourcePlace
	subscripts
	inside bool
}

// intoArray and intoStruct return the next type and the offset in it, or nil at the end of the way.
func (w *sourceWalk) intoArray(array *irread.DebugType, s *shape, offset uint64) (*irread.DebugType, uint64) {
	element := array.Base().Underlying()
	if element == nil || element.Bits == 0 || element.Bits%8 != 0 || s.dimensions == nil || slices.Contains(s.dimensions[1:], 0) {
		return nil, 0
	}
	for i, length := range s.dimensions {
		stride := element.Bits / 8
		for _, inner := range s.dimensions[i+1:] {
			stride *= inner
		}
		if stride == 0 || (length > 0 && offset/stride >= length) {
			return nil, 0
		}
		w.Route += w.subscript(offset/stride, stride)
		offset %= stride
		w.Excess = offset
	}
	return element, offset
}

func (w *sourceWalk) intoStruct(n *Namer, s *shape, offset uint64) (*irread.DebugType, uint64) {
	members := n.preferFilled(s.membersAt(offset))
	if len(members) == 0 && s.flexible != nil && offset >= s.flexible.Offset/8 {
		members, w.inside = []irread.DebugMember{*s.flexible}, true
	}
	if allBitFields(members) {
		w.Route, w.Excess = w.Route+"."+listBitFields(members), 0
		return nil, 0
	}
	// A member may lie in the tail padding of the one before it, which is then not the one meant.
	last := len(members) - 1
	if last < 0 || members[last].BitField || (last > 0 && members[last-1].Offset == members[last].Offset) {
		return nil, 0
	}
	member := members[last]
	offset -= member.Offset / 8
	if member.Name != "" && !member.Base {
		w.Route, w.Excess = w.Route+"."+Printable(member.Name), offset
	}
	return member.Type.Underlying(), offset
}

// membersAt returns the members that cover a byte, by offset.
func (s *shape) membersAt(offset uint64) (found []irread.DebugMember) {
	end := sort.Search(len(s.members), func(i int) bool { return s.members[i].Offset/8 > offset })
	for _, member := range s.members[max(0, end-mostAtOneStart):end] {
		if offset-member.Offset/8 < (member.Offset%8+bitsOf(member)+7)/8 {
			found = append(found, member)
		}
	}
	return found
}

// Step is the part of an offset that varies: Stride times Index. The zero value is none.
type Step struct {
	Stride uint64
	Index  string
}

// subscripts writes the indices of the arrays on a way, and finds the one that a Step moves through.
type subscripts struct {
	Step
	fitting, placed int
}

func (s *subscripts) subscript(index, stride uint64) string {
	if stride == s.Stride {
		if s.fitting++; index == 0 {
			s.placed++
			return "[" + s.Index + "]"
		}
	}
	return "[" + strconv.FormatUint(index, 10) + "]"
}

// settled reports whether there is no step, or just one array has its stride and is entered at its start.
func (s *subscripts) settled() bool { return s.Stride == 0 || (s.fitting == 1 && s.placed == 1) }
