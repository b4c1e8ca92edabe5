package layout

import "slices"

// Defaults returns the default sizes and alignments that the string does not replace. Each has an Offset of -1.
func (l *Layout) Defaults() []Specifier {
	inForce := slices.Concat(l.pointers, l.integers, l.floats, l.vectors, []Specifier{l.aggregate})
	return slices.DeleteFunc(inForce, func(s Specifier) bool { return s.Offset >= 0 })
}
