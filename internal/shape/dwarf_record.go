package shape

import (
	"cmp"
	"debug/dwarf"
	"encoding/binary"
	"slices"
	"strconv"

	"github.com/irlayout/irlayout/internal/field"
)

// usedByte is a byte that some bit-field has a bit in.
var usedByte = &Shape{Kind: BitFields, Size: 1, Align: 1}

// recordReader gathers the members of one struct, class or union.
type recordReader struct {
	*DWARF
	size    int64
	members []Part

	align           int64
	exact, inferred bool
	misaligned      bool // some member is, so the record is packed
	virtual         bool // it has a virtual base, whose place only a program can tell
	variants        bool // it is a Rust enum, or the like
}

func (d *DWARF) record(entry *dwarf.Entry, size int64) *Shape {
	r := recordReader{DWARF: d, size: size, align: 1, exact: true, inferred: true}
	for _, child := range d.children(entry) {
		isStatic := child.Val(dwarf.AttrDeclaration) != nil
		if child.Tag == dwarf.TagInheritance || (child.Tag == dwarf.TagMember && !isStatic) {
			r.add(child)
		}
		r.variants = r.variants || child.Tag == dwarf.TagVariantPart
	}
	s := &Shape{Kind: Union, Size: size}
	if entry.Tag != dwarf.TagUnionType && !r.variants {
		gap := Shape{slack: true}
		if r.virtual {
			gap = Shape{Kind: Unknown}
		}
		s = newRecord(r.disjointMembers(), size, gap)
		s.virtual = r.virtual
		r.inferred = r.inferred && !slices.ContainsFunc(s.Parts, func(part Part) bool { return part.Kind == Hole })
	}
	if r.misaligned || size%r.align != 0 {
		r.align, r.exact = 1, false
	}
	s.Align, s.AlignExact, s.Inferred = r.align, r.exact && !r.variants, r.inferred
	return s
}

func (r *recordReader) add(entry *dwarf.Entry) {
	typeEntry := r.typeOf(entry)
	name, _ := entry.Val(dwarf.AttrName).(string)
	member := Part{Shape: r.shape(typeEntry), Index: -1, Name: field.Printable(name), Type: r.typeText(typeEntry)}
	align, stated := statedAlign(entry)
	if !stated {
		align, r.exact = member.Align, r.exact && member.AlignExact
	}
	if align > r.align {
		r.align, r.inferred = align, !stated
	}
	offset, placed := location(entry)
	if entry.Tag == dwarf.TagInheritance {
		member.Name, r.virtual = "(base)", r.virtual || member.virtual || !placed
	}
	if !placed || offset < 0 || offset > r.size {
		return
	}
	member.Offset = offset
	if bits, ok := entry.Val(dwarf.AttrBitSize).(int64); ok {
		r.addBitField(entry, member, bits)
		return
	}
	r.misaligned = r.misaligned || offset%align != 0
	switch {
	case member.Kind == Unknown:
		// It reaches to the next member.
		member.Shape = &Shape{Kind: Unknown, Size: r.size - offset}
	case namesPadding(name):
		member.Shape = member.asSpare()
	}
	r.members = append(r.members, member)
}

// location returns a member's offset. placed is false if that takes more than an addition to work out.
func location(member *dwarf.Entry) (offset int64, placed bool) {
	const plusConstant = 0x23 // DW_OP_plus_uconst
	switch value := member.Val(dwarf.AttrDataMemberLoc).(type) {
	case nil:
		return 0, true
	case int64:
		return value, true
	case []byte:
		if len(value) > 1 && value[0] == plusConstant {
			constant, length := binary.Uvarint(value[1:])
			return int64(constant), length == len(value)-1
		}
	}
	return 0, false
}

// addBitField adds the bytes that a bit-field touches, joined to those of the one before if they share a byte.
func (r *recordReader) addBitField(entry *dwarf.Entry, member Part, bits int64) {
	start, _ := entry.Val(dwarf.AttrDataBitOffset).(int64)
	// Before DWARF 4, bits were counted from the most significant one of the storage.
	if fromTop, ok := entry.Val(dwarf.AttrBitOffset).(int64); ok {
		storage, sized := sizeOf(entry)
		if !sized {
			storage = member.Size
		}
		if start = fromTop; r.reader.ByteOrder() == binary.LittleEndian {
			start = 8*storage - fromTop - bits
		}
	}
	// The start is negative in a packed struct where a field begins before its storage.
	first, end := member.Offset+start>>3, member.Offset+(start+bits+7)>>3
	if first < 0 || end <= first || end > r.size {
		return
	}
	member.Name, member.Offset = member.Name+":"+strconv.FormatInt(bits, 10), first
	if n := len(r.members); n > 0 {
		if last := r.members[n-1]; last.Element == usedByte && last.Offset <= first && first < last.End() {
			r.members, member.Offset, end = r.members[:n-1], last.Offset, max(end, last.End())
			member.Name = field.Printable(last.Name + ", " + member.Name)
		}
	}
	member.Shape = newArray(usedByte, end-member.Offset)
	r.members = append(r.members, member)
}

// disjointMembers orders the members and ends each where the next begins. In C++ one may lie in
// the tail padding of another, and an empty class on top of anything.
func (r *recordReader) disjointMembers() []Part {
	members := slices.DeleteFunc(r.members, func(member Part) bool { return member.isEmptyClass() })
	slices.SortStableFunc(members, func(a, b Part) int { return cmp.Compare(a.Offset, b.Offset) })
	end := r.size
	for i := len(members) - 1; i >= 0; i-- {
		members[i].Shape, end = members[i].cutTo(end-members[i].Offset), members[i].Offset
	}
	return members
}

func (s *Shape) isEmptyClass() bool { return len(s.Parts) == 1 && s.Parts[0].Kind == Hole }

// cutTo returns s, or if s is larger, its first size bytes.
func (s *Shape) cutTo(size int64) *Shape {
	if s.Size <= size {
		return s
	}
	cut := *s
	if cut.Size = size; s.Kind == Record {
		last := s.firstEndingAfter(size)
		cut.Parts = slices.Clone(s.Parts[:last])
		if part := s.Parts[last]; part.Offset < size {
			part.Shape = part.cutTo(size - part.Offset)
			cut.Parts = append(cut.Parts, part)
		}
	}
	return &cut
}
