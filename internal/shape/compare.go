package shape

import (
	"cmp"
	"errors"
)

// Comparer finds where shapes differ. It remembers each pair of nested shapes that it has met.
type Comparer struct {
	known map[meeting]int64
	steps int
}

// meeting is two shapes laid over one another, with b starting shift bytes into a.
type meeting struct {
	a, b  *Shape
	shift int64
}

// Same is what a comparison gives in place of an offset when no byte differs.
const Same = -1

// Types that are grouped differently at each of many levels meet in exponentially many ways.
const (
	mostSteps      = 10_000_000
	mostRemembered = 500_000
)

// ErrTooComplex says that a comparer has done all the work that it may.
var ErrTooComplex = errors.New("comparing these types takes more than the limit of 10,000,000 steps")

// NewComparer returns a comparer that has met nothing.
func NewComparer() *Comparer { return &Comparer{known: map[meeting]int64{}} }

// FirstDifference returns the offset of the first byte at which mirror does not match truth, or Same.
func (c *Comparer) FirstDifference(mirror, truth *Shape) (int64, error) {
	if mirror.scalable != truth.scalable {
		return 0, nil
	}
	at := int64(Same)
	if !truth.isOpaque() {
		at = c.first(meeting{mirror, truth, 0})
	}
	if c.steps++; c.steps > mostSteps {
		return Same, ErrTooComplex
	}
	if at == Same && mirror.Size != truth.Size {
		at = min(mirror.Size, truth.Size)
	}
	return at, nil
}

// isOpaque reports whether s is nothing but one array of bytes, and so says only how large it is.
func (s *Shape) isOpaque() bool {
	return s.Kind == Bytes || (len(s.Parts) == 1 && s.Parts[0].Kind == Bytes)
}

// first returns the first offset in a, among the bytes that both cover, at which they differ.
func (c *Comparer) first(m meeting) int64 {
	start, end := max(0, m.shift), min(m.a.Size, m.shift+m.b.Size)
	if c.steps++; start >= end || c.steps > mostSteps || m.excused() {
		return Same
	}
	if m.a.isLeaf() && m.b.isLeaf() {
		if m.leavesFit() {
			return Same
		}
		return start
	}
	at, seen := c.known[m]
	if seen {
		return at
	}
	switch at = c.firstInStep(m); {
	case at != Same:
	case cmp.Or(cmp.Compare(m.a.grain(), m.b.grain()), m.a.depth-m.b.depth) >= 0:
		at = eachPart(m.a, m.b, start, end, func(part *Shape, offset int64) int64 {
			if at := c.first(meeting{part, m.b, m.shift - offset}); at != Same {
				return offset + at
			}
			return Same
		})
	default:
		at = eachPart(m.b, m.a, start-m.shift, end-m.shift, func(part *Shape, offset int64) int64 {
			return c.first(meeting{m.a, part, m.shift + offset})
		})
	}
	if !m.a.isLeaf() && !m.b.isLeaf() && len(c.known) < mostRemembered {
		c.known[m] = at
	}
	return at
}

// firstInStep looks for a difference only among the leading parts of two records that start at the same offsets.
// Nested types whose sizes differ would otherwise never meet whole, and be compared again for each that holds them.
func (c *Comparer) firstInStep(m meeting) int64 {
	if m.shift != 0 || m.a.spare || m.b.spare {
		return Same
	}
	for i := range min(len(m.a.Parts), len(m.b.Parts)) {
		a, b := m.a.Parts[i], m.b.Parts[i]
		if at := c.first(meeting{a.Shape, b.Shape, 0}); at != Same {
			return a.Offset + at
		}
		if a.Size != b.Size {
			break
		}
	}
	return Same
}

// grain orders shapes so that the one to take apart first is the greater: equal nested types then meet whole.
func (s *Shape) grain() int64 {
	switch s.Kind {
	case Record:
		return 2 * s.Size
	case Array:
		return 2*s.Element.Size + 1
	}
	return 0
}

// eachPart compares the parts of s that lie between start and end with other, until one differs.
func eachPart(s, other *Shape, start, end int64, compare func(part *Shape, offset int64) int64) int64 {
	at := int64(Same)
	if s.Kind == Record {
		for i := s.firstEndingAfter(start); at == Same && i < len(s.Parts) && s.Parts[i].Offset < end; i++ {
			at = compare(s.Parts[i].Shape, s.Parts[i].Offset)
		}
		return at
	}
	// After a period the elements meet the other shape just as before, so the middle is skipped.
	stride, period := s.Element.Size, int64(1)
	if other.Kind == Array {
		period = other.Element.Size / gcd(stride, other.Element.Size)
	}
	first, last := start/stride, (end-1)/stride
	for i := first; at == Same && i <= last; i++ {
		if i > first+min(period, mostSteps) {
			i = last
		}
		at = compare(s.Element, i*stride)
	}
	return at
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func (m meeting) aWithinB() bool { return m.shift <= 0 && m.a.Size <= m.shift+m.b.Size }

func (m meeting) bWithinA() bool { return m.shift >= 0 && m.shift+m.b.Size <= m.a.Size }

// excused reports whether the two match whatever is inside them.
func (m meeting) excused() bool {
	a, b := m.a, m.b
	switch {
	case a.Kind == Bytes || b.Kind == Unknown:
		return true
	case b.Kind == Hole:
		return a.spare
	case a.Kind == Hole:
		// Padding that starts under a field of the mirror is an array that the mirror has cut short.
		return b.spare && (m.shift >= 0 || a.afterHole)
	}
	return false
}

func (m meeting) leavesFit() bool {
	a, b := m.a, m.b
	switch {
	case b.Kind == Hole:
		return a.Kind == Hole || (b.slack && a.integer) || (a.hasSlack() && !m.aWithinB())
	case a.Kind == Hole:
		return b.hasSlack() && !m.bWithinA()
	case a.Kind == BitFields || b.Kind == BitFields:
		return true
	case a.Kind == Union && b.Kind != Union:
		return m.bWithinA() || b.Kind == Bytes
	case b.Kind == Union && a.Kind != Union:
		return m.aWithinB()
	case b.Kind == Bytes:
		return a.Size == 1
	}
	return m.shift == 0 && a.Size == b.Size
}

// hasSlack reports whether some of a leaf's bytes, though not all, may hold nothing.
func (s *Shape) hasSlack() bool { return s.Kind == Union || s.Kind == BitFields }

// FieldInHole returns the first scalar of a record that passes for padding only because debug info omits unnamed bit-fields.
func FieldInHole(mirror, truth *Shape) (field Part, found bool) {
	for _, field := range mirror.Parts {
		if under, ok := truth.PartAt(field.Offset); ok && field.Kind == Scalar && !field.spare && under.Kind == Hole {
			return field, true
		}
	}
	return Part{}, false
}

// FlexibleTails returns the last members of two records if both are arrays of no length, and differ in where
// they start or in the size of an element. No byte of either record shows such a difference.
func FlexibleTails(mirror, truth *Shape) (a, b Part, differ bool) {
	a, hasA := mirror.flexibleTail()
	b, hasB := truth.flexibleTail()
	if !hasA || !hasB {
		return a, b, false
	}
	return a, b, a.Offset != b.Offset || (a.Kind == Array && b.Kind == Array && a.Element.Size != b.Element.Size)
}

func (s *Shape) flexibleTail() (Part, bool) {
	for i := len(s.Parts) - 1; i >= 0; i-- {
		// Tail padding may follow it, spelled out or not.
		switch last := s.Parts[i]; {
		case last.Size == 0:
			return last, last.Kind == Array || last.Kind == Bytes
		case last.Kind != Hole && last.Kind != Bytes && !last.spare:
			return Part{}, false
		}
	}
	return Part{}, false
}
