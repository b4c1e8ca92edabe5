package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/llir/llvm/ir/types"
)

// Error is a specifier that LLVM 22 rejects.
type Error struct {
	Specifier string
	Offset    int    // of the specifier in the datalayout string
	Reason    string // what is wrong with it

	acceptedBy int // a release of LLVM known to have taken it, or 0
}

// Error names the specifier and the reason, and says if an older release of LLVM took it.
func (e *Error) Error() string {
	text := "invalid datalayout: " + e.Reason
	if e.Specifier != "" {
		text = fmt.Sprintf("invalid datalayout specifier '%.40s': %s", e.Specifier, e.Reason)
	}
	if e.acceptedBy != 0 {
		text += fmt.Sprintf("; LLVM %d still accepted it, LLVM 22 does not", e.acceptedBy)
	}
	return text
}

// Errors lists every faulty specifier of a string, in order.
type Errors []*Error

// Error describes the first fault.
func (e Errors) Error() string {
	if len(e) == 0 {
		return "no errors"
	}
	return e[0].Error()
}

// Parse reads a datalayout string. The layout is never nil: a faulty specifier is left out and the
// others apply. A non-nil error is of type [Errors]. Overaligned i8 is no error; see [Layout.OveralignedI8].
func Parse(datalayout string) (*Layout, error) {
	l := Default()
	l.text = datalayout
	if datalayout == "" {
		return l, nil
	}
	var faults Errors
	offset := 0
	for text := range strings.SplitSeq(datalayout, "-") {
		s, fault := parseSpecifier(text)
		s.Offset = offset
		if fault == nil {
			fault = l.apply(s)
		}
		if fault != nil {
			fault.Specifier, fault.Offset = text, offset
			faults = append(faults, fault)
		}
		offset += len(text) + 1
	}
	if l.llvm15 {
		l.integers = slices.Insert(l.integers, 0, Specifier{Text: "i1:8", Offset: -1, kind: integerKind, key: 1, abi: 1, preferred: 1})
	}
	for _, list := range []*[]Specifier{&l.integers, &l.floats, &l.vectors, &l.pointers} {
		*list = lastOfEachKey(*list)
	}
	if faults != nil {
		return l, faults
	}
	return l, nil
}

func (l *Layout) apply(s Specifier) *Error {
	switch s.kind {
	case integerKind:
		l.integers = append(l.integers, s)
		l.llvm15 = l.llvm15 || s.overalignsI8()
	case floatKind:
		l.floats = append(l.floats, s)
	case vectorKind:
		l.vectors = append(l.vectors, s)
	case aggregateKind:
		l.aggregate = s
	case pointerKind:
		if s.spaceName != "" {
			if _, taken := l.spaces[s.spaceName]; taken {
				return faultf("the address space name '%.40s' is reserved or already used", s.spaceName)
			}
			l.spaces[s.spaceName] = types.AddrSpace(s.key)
		}
		l.pointers = append(l.pointers, s)
	case allocaSpaceKind, globalSpaceKind, programSpaceKind:
		l.spaces[string(rune(s.kind))] = types.AddrSpace(s.key)
	default:
	}
	l.specifiers = append(l.specifiers, s)
	return nil
}

// lastOfEachKey sorts specifiers by key. Of those with one key, the last replaces the others whole.
func lastOfEachKey(list []Specifier) []Specifier {
	slices.Reverse(list)
	slices.SortStableFunc(list, func(a, b Specifier) int { return cmp.Compare(a.key, b.key) })
	return slices.CompactFunc(list, func(a, b Specifier) bool { return a.key == b.key })
}
