package shape

import (
	"cmp"
	"debug/dwarf"
	"strconv"

	"github.com/irlayout/irlayout/internal/field"
	"github.com/irlayout/irlayout/internal/objfile"
)

// What debug/dwarf has no name for.
const (
	attrVector      dwarf.Attr = 0x2107
	complexEncoding int64      = 3
)

// Of returns the shape of one of d's definitions.
func (d *DWARF) Of(definition Definition) (s *Shape, err error) {
	defer objfile.Guard(&err)
	return d.shape(d.entry(definition.offset)), d.err
}

// shape returns an Unknown of no size for a type that is not described.
func (d *DWARF) shape(entry *dwarf.Entry) *Shape {
	unknown := &Shape{Kind: Unknown, Align: 1}
	if entry == nil {
		return unknown
	}
	if s := d.known[entry.Offset]; s != nil {
		return s
	}
	d.known[entry.Offset] = unknown // what a type that holds itself will find
	s := d.build(entry)
	if s == nil {
		return unknown
	}
	if align, ok := statedAlign(entry); ok {
		aligned := *s
		aligned.Align, aligned.AlignExact, aligned.Inferred = align, true, false
		s = &aligned
	}
	d.known[entry.Offset] = s
	return s
}

func statedAlign(entry *dwarf.Entry) (int64, bool) {
	align, ok := entry.Val(dwarf.AttrAlignment).(int64)
	return align, ok && align > 0
}

func (d *DWARF) build(entry *dwarf.Entry) *Shape {
	size, sized := sizeOf(entry)
	switch tag := entry.Tag; {
	case tag == dwarf.TagAtomicType:
		atomic := *d.shape(d.typeOf(entry))
		atomic.AlignExact = false
		return &atomic
	case isAlias(tag), tag == dwarf.TagEnumerationType && !sized:
		return d.shape(d.typeOf(entry))
	case tag == dwarf.TagArrayType:
		return d.array(entry)
	case keywords[tag] != "" && sized:
		return d.record(entry, size)
	case keywords[tag] != "":
		return d.shape(d.definition(entry))
	case tag == dwarf.TagPtrToMemberType:
		if to := d.typeOf(entry); to != nil && to.Tag == dwarf.TagSubroutineType {
			return newArray(d.scalar(d.AddressSize), 2)
		}
	case tag == dwarf.TagBaseType && sized && entry.Val(dwarf.AttrEncoding) == complexEncoding:
		return newArray(d.scalar(size/2), 2)
	}
	switch {
	case sized:
		return d.scalar(size)
	case sigils[entry.Tag] != "", entry.Tag == dwarf.TagUnspecifiedType:
		return d.scalar(d.AddressSize)
	}
	return nil
}

// scalar aligns to its size, up to two words unless the machine is known to ask for less.
func (d *DWARF) scalar(size int64) *Shape {
	most := cmp.Or(d.object.MostAlign, max(1, 2*d.AddressSize))
	return &Shape{Kind: Scalar, Size: size, Align: min(max(1, size&-size), most), AlignExact: size <= max(8, most)}
}

func (d *DWARF) array(entry *dwarf.Entry) *Shape {
	s := d.shape(d.typeOf(entry))
	lengths, ok := d.lengths(entry)
	if !ok || s.Kind == Unknown {
		return nil
	}
	for i := len(lengths) - 1; i >= 0; i-- {
		if s.Size > 0 && lengths[i] >= largest/s.Size {
			return nil
		}
		s = newArray(s, lengths[i])
	}
	if entry.Val(attrVector) == nil {
		return s
	}
	if size, sized := sizeOf(entry); sized && size > s.Size {
		s = newRecord([]Part{{Shape: s, Index: -1, Type: d.spell(entry, 0)}}, size, Shape{slack: true})
	}
	s.Align, s.AlignExact = d.scalar(s.Size).Align, false
	return s
}

// lengths returns an array's dimensions, with 0 for one that is left open. ok is false if one varies.
func (d *DWARF) lengths(array *dwarf.Entry) (lengths []int64, ok bool) {
	for _, subrange := range d.children(array) {
		var length int64
		count, counted := subrange.Val(dwarf.AttrCount).(int64)
		upper, bounded := subrange.Val(dwarf.AttrUpperBound).(int64)
		lower, _ := subrange.Val(dwarf.AttrLowerBound).(int64)
		switch {
		case counted:
			length = count
		case bounded:
			length = upper - lower + 1
		case subrange.Val(dwarf.AttrCount) != nil || subrange.Val(dwarf.AttrUpperBound) != nil:
			return nil, false
		}
		lengths = append(lengths, max(0, length))
	}
	return lengths, lengths != nil
}

var sigils = map[dwarf.Tag]string{
	dwarf.TagPointerType: "*", dwarf.TagReferenceType: "&", dwarf.TagRvalueReferenceType: "&&", dwarf.TagPtrToMemberType: "::*",
}

// typeText returns a member's type, briefly and much as C would write it.
func (d *DWARF) typeText(entry *dwarf.Entry) string {
	if entry == nil {
		return "?"
	}
	text, known := d.spelling[entry.Offset]
	if !known {
		text = field.Printable(d.spell(entry, 0))
		d.spelling[entry.Offset] = text
	}
	return text
}

func (d *DWARF) spell(entry *dwarf.Entry, depth int) string {
	const deepest = 8
	if entry == nil {
		return "void"
	}
	name, _ := entry.Val(dwarf.AttrName).(string)
	switch {
	case name != "":
		return name
	case keywords[entry.Tag] != "":
		return keywords[entry.Tag] + " {...}"
	case entry.Tag == dwarf.TagEnumerationType:
		return "enum {...}"
	case entry.Tag == dwarf.TagSubroutineType:
		return "function"
	case depth == deepest:
		return "..."
	}
	text := d.spell(d.typeOf(entry), depth+1) + sigils[entry.Tag]
	if entry.Tag == dwarf.TagArrayType {
		lengths, _ := d.lengths(entry)
		for _, length := range lengths {
			text += "[" + strconv.FormatInt(length, 10) + "]"
		}
	}
	return text
}
