package field

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

// Label is what the source calls one field. The zero value says that this is not known.
type Label struct {
	Kind LabelKind
	Name string // printable
	// Padding is set, with no Kind, for bytes that the compiler spelled out as a field and no member lies in.
	Padding bool
}

// LabelKind says what a field is in the source.
type LabelKind uint8

// The kinds of label.
const (
	Unknown   LabelKind = iota
	Member              // Name is empty for an anonymous struct or union
	Base                // Name is the class's
	BitFields           // Name lists them with their widths, as in "{a:3, b:9}"
)

// String returns the label as a table shows it.
func (l Label) String() string {
	if l.Kind == Base {
		return "(base " + l.Name + ")"
	}
	return l.Name
}

const (
	longestName    = 80
	mostBitFields  = 8
	mostAtOneStart = 64
)

// Printable returns a name from the debug info, fit for any output.
func Printable(name string) string { return diag.Excerpt(name, longestName) }

// match labels each field that exactly one member accounts for, and proposes the structs nested in those.
// The pair does not fit if a scalar or pointer member has no field of its place and size.
func (n *Namer) match(p pair) (labels []Label, fits bool) {
	info, _ := n.module.Layout.Of(p.ir)
	claims := make([][]irread.DebugMember, len(p.ir.Fields))
	var loose []irread.DebugMember // those that may reach into any field
	for _, member := range p.debug.Members() {
		i, found := n.fieldFor(p.ir, info.Offsets, member)
		if found {
			claims[i] = append(claims[i], member)
		} else if !member.BitField && isScalar(member.Type) {
			return nil, false
		}
		if !found || member.BitField {
			loose = append(loose, member)
		}
	}
	labels = make([]Label, len(claims))
	for i, members := range claims {
		switch members = n.preferFilled(members); {
		case allBitFields(members):
			labels[i] = Label{Kind: BitFields, Name: listBitFields(members)}
		case len(members) == 1:
			labels[i] = labelOf(members[0])
			if inner, _ := ElementStruct(p.ir.Fields[i]); inner != nil {
				n.propose(inner, elementType(members[0].Type))
			}
		}
	}
	if n.listsAllMembers(p.debug) {
		for _, i := range n.untouched(p.ir, loose) {
			labels[i].Padding = claims[i] == nil && isFiller(p.ir.Fields[i])
		}
	}
	return labels, true
}

// fieldFor returns the only field that can be member, or the one that holds a bit-field.
func (n *Namer) fieldFor(s *types.StructType, offsets []uint64, member irread.DebugMember) (index int, found bool) {
	start := member.Offset / 8
	last := sort.Search(len(offsets), func(i int) bool { return offsets[i] > start }) - 1
	if last < 0 {
		return 0, false
	}
	if member.BitField {
		info, _ := n.module.Layout.Of(s.Fields[last])
		inner, _ := ElementStruct(s.Fields[last])
		return last, member.Name != "" && inner == nil && start-offsets[last] < info.Size
	}
	count := 0
	for i := last; i >= 0 && i > last-mostAtOneStart && 8*offsets[i] == member.Offset; i-- {
		if n.sameSize(s.Fields[i], bitsOf(member)) && canHold(s.Fields[i], member) {
			index, count = i, count+1
		}
	}
	return index, count == 1
}

// canHold tells apart a field and a member of the same place and size that are plainly different things.
func canHold(t types.Type, member irread.DebugMember) bool {
	source := member.Type.Underlying()
	_, isPointer := irtype.AddrSpace(t)
	_, isInteger := t.(*types.IntType)
	_, isStruct := t.(*types.StructType)
	switch {
	case source == nil:
		return false
	case source.Kind == irread.PointerDebugType:
		// A pointer to a slice or to a member function is two words.
		return isPointer || isInteger || isStruct
	case source.Kind == irread.ScalarDebugType:
		return !isPointer
	case member.Base:
		// clang puts the pointer to a virtual table, or padding, where an empty base is.
		return isStruct
	}
	return true
}

func bitsOf(member irread.DebugMember) uint64 {
	if t := member.Type.Underlying(); member.Bits == 0 && t != nil && !member.BitField {
		return t.Bits
	}
	return member.Bits
}

func isScalar(t *irread.DebugType) bool {
	t = t.Underlying()
	return t != nil && t.Bits > 0 && (t.Kind == irread.ScalarDebugType || t.Kind == irread.PointerDebugType)
}

// preferFilled drops the empty classes that share their byte with something else.
func (n *Namer) preferFilled(members []irread.DebugMember) []irread.DebugMember {
	if len(members) < 2 {
		return members
	}
	return slices.DeleteFunc(members, func(member irread.DebugMember) bool { return n.shapeOf(member.Type.Underlying(), 0).empty })
}

func allBitFields(members []irread.DebugMember) bool {
	return len(members) > 0 && !slices.ContainsFunc(members, func(member irread.DebugMember) bool { return !member.BitField })
}

func listBitFields(members []irread.DebugMember) string {
	var names []string
	for _, member := range members[:min(len(members), mostBitFields)] {
		names = append(names, Printable(member.Name)+":"+strconv.FormatUint(member.Bits, 10))
	}
	if more := len(members) - mostBitFields; more > 0 {
		names = append(names, strconv.Itoa(more)+" more")
	}
	return "{" + strings.Join(names, ", ") + "}"
}

func labelOf(member irread.DebugMember) Label {
	if member.Base {
		return Label{Kind: Base, Name: Printable(member.Type.Underlying().Name)}
	}
	return Label{Kind: Member, Name: Printable(member.Name)}
}
