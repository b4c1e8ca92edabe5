package upgrade

import (
	"fmt"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irtype"
	"github.com/irlayout/irlayout/layout"
)

// shapes says what becomes of each type. A struct gains filler fields, and an array of narrow integers
// becomes an array of slots: [2 x i8] is [2 x [4 x i8]]. A literal type that never lies in memory stays as it is.
type shapes struct {
	old     *layout.Cache
	natural *layout.Layout
	slot    uint64
	// aligner is an empty array that is aligned as i8 was, or "" if the new layout has no such type.
	aligner string

	inMemory typeSet
	// passed holds the types whose every byte is part of a contract, as in a call, where padding would take registers.
	passed typeSet

	paddings map[*types.StructType]*padding
	elements map[*types.ArrayType]types.Type
}

// padding is what a struct gains.
type padding struct {
	after    [][]string // the fillers that follow each field
	numbers  []int      // the new number of each field
	hasBytes bool
	aligns   bool // the aligner is among the fillers
}

func newShapes(old *layout.Cache, natural *layout.Layout) *shapes {
	i8, _ := old.Of(types.I8)
	s := &shapes{
		old: old, natural: natural, slot: i8.Size, inMemory: typeSet{}, passed: typeSet{},
		paddings: map[*types.StructType]*padding{}, elements: map[*types.ArrayType]types.Type{},
	}
	for _, t := range []types.Type{
		types.NewInt(8 * s.slot), types.I16, types.I32, types.I64, types.Float, types.Double,
		types.NewVector(s.slot, types.I8), types.NewVector(8*s.slot-1, types.I1),
	} {
		if info, _ := natural.Of(t); info.Align == s.slot {
			s.aligner = "[0 x " + typeName(t) + "]"
			break
		}
	}
	return s
}

// typeSet holds aggregates, and with each all that it contains.
type typeSet map[types.Type]bool

func (set typeSet) add(t types.Type) {
	if parts := irtype.Parts(t); len(parts) > 0 && !set[t] {
		set[t] = true
		for _, part := range parts {
			set.add(part)
		}
	}
}

// searchFor returns a function that finds a type that matches within a type, or nil.
func searchFor(matches func(types.Type) bool) func(types.Type) types.Type {
	known := map[types.Type]types.Type{}
	var search func(types.Type) types.Type
	search = func(t types.Type) types.Type {
		found, seen := known[t]
		if seen {
			return found
		}
		if matches(t) {
			found = t
		}
		for _, part := range irtype.Parts(t) {
			if found == nil {
				found = search(part)
			}
		}
		known[t] = found
		return found
	}
	return search
}

func (s *shapes) isNarrow(t types.Type) bool {
	integer, ok := t.(*types.IntType)
	if !ok || integer.BitSize > 8 {
		return false
	}
	was, _ := s.old.Of(t)
	is, _ := s.natural.Of(t)
	return was.Size != is.Size
}

// isSpread reports whether t is an array whose elements each become a slot.
func (s *shapes) isSpread(t types.Type) bool {
	array, ok := t.(*types.ArrayType)
	return ok && s.inMemory[t] && s.isNarrow(array.ElemType)
}

func (s *shapes) isRewritten(t types.Type) bool { return s.isSpread(t) || s.paddingOf(t) != nil }

func (s *shapes) slotOf(narrow types.Type) string {
	return fmt.Sprintf("[%d x %s]", s.slot, typeName(narrow))
}

// innermost returns the element of the innermost array, or t if it is no array.
func (s *shapes) innermost(t types.Type) types.Type {
	array, ok := t.(*types.ArrayType)
	if !ok {
		return t
	}
	if s.elements[array] == nil {
		s.elements[array] = s.innermost(array.ElemType)
	}
	return s.elements[array]
}

// compare returns the layout of a type in memory before and after. Only an integer can shrink,
// and only it and its arrays can lose their alignment.
func (s *shapes) compare(t types.Type) (was, is layout.Info) {
	was, _ = s.old.Of(t)
	integer, ok := s.innermost(t).(*types.IntType)
	if !ok {
		return was, was
	}
	if is, _ = s.natural.Of(integer); t != integer {
		is.Size, is.StoreSize = was.Size, was.StoreSize
	}
	return was, is
}

// paddingOf returns nil for a type that needs none.
func (s *shapes) paddingOf(t types.Type) *padding {
	structure, ok := t.(*types.StructType)
	if !ok || !s.inMemory[t] {
		return nil
	}
	p, known := s.paddings[structure]
	if !known {
		p = s.pad(structure)
		s.paddings[structure] = p
	}
	return p
}

func (s *shapes) pad(t *types.StructType) *padding {
	whole, sized := s.old.Of(t)
	if !sized {
		return nil
	}
	p := &padding{after: make([][]string, len(t.Fields)), numbers: make([]int, len(t.Fields))}
	fillers := 0
	fill := func(field int, bytes uint64) {
		filler := s.aligner
		// Every gap ends at the edge of a slot, so outside a packed struct the aligner alone can make it.
		if bytes > 0 && (t.Packed || !s.passed[t]) {
			filler, p.hasBytes = fmt.Sprintf("[%d x i8]", bytes), true
		} else {
			p.aligns = true
		}
		p.after[field], fillers = append(p.after[field], filler), fillers+1
	}
	end, oldAlign, newAlign := uint64(0), uint64(1), uint64(1)
	for i, field := range t.Fields {
		was, is := s.compare(field)
		if t.Packed {
			was.Align, is.Align = 1, 1
		}
		if alignTo(end, is.Align) != whole.Offsets[i] {
			fill(i-1, whole.Offsets[i]-end)
		}
		p.numbers[i] = i + fillers
		end, oldAlign, newAlign = whole.Offsets[i]+is.Size, max(oldAlign, was.Align), max(newAlign, is.Align)
	}
	if last := len(t.Fields) - 1; newAlign < oldAlign {
		fill(last, 0)
	} else if alignTo(end, newAlign) < whole.StoreSize {
		fill(last, whole.StoreSize-end)
	}
	if fillers == 0 {
		return nil
	}
	return p
}

func alignTo(size, align uint64) uint64 { return (size + align - 1) &^ (align - 1) }
