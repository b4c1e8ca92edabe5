// Package layout gives the size, alignment and field offsets of any llir type under an LLVM datalayout,
// and knows the datalayout of each target triple.
//
// The numbers are LLVM 22's. A datalayout with overaligned i8, which LLVM 15 was the last to read,
// gets LLVM 15's. The rules are those of the LangRef's "Data Layout" section.
package layout

import (
	"slices"
	"sort"
	"strings"

	"github.com/llir/llvm/ir/types"
)

// Layout is a parsed datalayout string. It never changes, so goroutines may share it.
type Layout struct {
	text       string
	specifiers []Specifier // the valid ones, as written

	// The specifiers in force, defaults included, each list ordered by key.
	integers, floats, vectors, pointers []Specifier
	aggregate                           Specifier

	spaces map[string]types.AddrSpace // by name, "A", "G" and "P" among them
	llvm15 bool
}

// Default returns the layout that LLVM uses for a module with no datalayout.
func Default() *Layout {
	scalar := func(text string, bits, abi, preferred uint64) Specifier {
		return Specifier{Text: text, Offset: -1, kind: specifierKind(text[0]), key: bits, abi: abi, preferred: preferred}
	}
	return &Layout{
		integers: []Specifier{
			scalar("i8:8", 8, 1, 1), scalar("i16:16", 16, 2, 2), scalar("i32:32", 32, 4, 4), scalar("i64:32:64", 64, 4, 8),
		},
		floats: []Specifier{
			scalar("f16:16", 16, 2, 2), scalar("f32:32", 32, 4, 4), scalar("f64:64", 64, 8, 8), scalar("f128:128", 128, 16, 16),
		},
		vectors:   []Specifier{scalar("v64:64", 64, 8, 8), scalar("v128:128", 128, 16, 16)},
		aggregate: scalar("a:0:64", 0, 1, 8),
		pointers: []Specifier{
			{Text: "p:64:64", Offset: -1, kind: pointerKind, abi: 8, preferred: 8, pointerBits: 64, indexBits: 64},
		},
		spaces: map[string]types.AddrSpace{"A": 0, "G": 0, "P": 0},
	}
}

// String returns the datalayout string as it was given.
func (l *Layout) String() string { return l.text }

// Specifiers returns the valid specifiers of the string, in order.
func (l *Layout) Specifiers() []Specifier { return slices.Clone(l.specifiers) }

// IndexBits returns the width in which a GEP computes offsets in an address space.
func (l *Layout) IndexBits(space types.AddrSpace) uint64 { return l.pointer(space).indexBits }

// AddrSpace returns the address space that addrspace("name") stands for.
func (l *Layout) AddrSpace(name string) (space types.AddrSpace, ok bool) {
	space, ok = l.spaces[name]
	return space, ok
}

// OveralignedI8 returns the last specifier that gives i8 an ABI alignment above one byte.
// LLVM 16 and later refuse such a string even if a later specifier overrides it.
func (l *Layout) OveralignedI8() (Specifier, bool) {
	for _, s := range slices.Backward(l.specifiers) {
		if s.overalignsI8() {
			return s, true
		}
	}
	return Specifier{}, false
}

// NaturalI8 returns datalayout with i8 aligned to one byte and nothing else changed. It ignores the
// triple, which is there so that it can serve as irread's RewriteDatalayout callback.
func NaturalI8(_, datalayout string) string {
	parts := strings.Split(datalayout, "-")
	for i, part := range parts {
		if s, fault := parseSpecifier(part); fault == nil && s.overalignsI8() {
			// A preferred alignment that was written out is legal, so it stays.
			components := strings.Split(part, ":")
			components[1] = "8"
			parts[i] = strings.Join(components, ":")
		}
	}
	return strings.Join(parts, "-")
}

// findSpecifier returns the index of the first entry whose key is not below key.
func findSpecifier(list []Specifier, key uint64) (index int, exact bool) {
	index = sort.Search(len(list), func(i int) bool { return list[i].key >= key })
	return index, index < len(list) && list[index].key == key
}

// integer returns the narrowest entry of at least that many bits, or else the widest.
func (l *Layout) integer(bits uint64) *Specifier {
	i, _ := findSpecifier(l.integers, bits)
	return &l.integers[min(i, len(l.integers)-1)]
}

// pointer returns the entry of an address space, or else that of space 0.
func (l *Layout) pointer(space types.AddrSpace) *Specifier {
	if entry := exactly(l.pointers, uint64(space)); entry != nil {
		return entry
	}
	return &l.pointers[0]
}

func exactly(list []Specifier, key uint64) *Specifier {
	if i, found := findSpecifier(list, key); found {
		return &list[i]
	}
	return nil
}
