package irread

import "slices"

// slab hands out elements from chunks, to spare the allocator one call for each.
// Chunks grow with use, so a small file stays small.
type slab[T any] struct {
	free  []T
	chunk int
}

const smallestChunk, largestChunk = 8, 256

func (s *slab[T]) one() *T {
	if len(s.free) == 0 {
		s.refill(1)
	}
	element := &s.free[0]
	s.free = s.free[1:]
	return element
}

func (s *slab[T]) many(n int) []T {
	if len(s.free) < n {
		s.refill(n)
	}
	elements := s.free[:n:n]
	s.free = s.free[n:]
	return elements
}

func (s *slab[T]) refill(need int) {
	s.chunk = min(max(2*s.chunk, smallestChunk), largestChunk)
	// Growing, unlike make, gives all the room that the allocator rounds up to.
	s.free = slices.Grow([]T(nil), max(s.chunk, need))
	s.free = s.free[:cap(s.free)]
}

// appendDoubling is append, but doubles even a long list. Growing by a quarter leaves four times the garbage.
func appendDoubling[T any](list []T, element T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, max(len(list), smallestChunk))
	}
	return append(list, element)
}
