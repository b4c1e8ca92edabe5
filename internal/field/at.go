package field

import (
	"strconv"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/irtype"
)

const longestType = 200

// TypeText returns a type as tables and explanations show it.
func TypeText(t types.Type) string { return diag.Printable(irtype.Format(t, longestType)) }

// Route builds the source name of a way into a type, such as "points[3].y", one step at a time.
type Route struct {
	text  strings.Builder
	named bool
	// nameless holds the indices of the bases and anonymous members since the last name. The source skips them on the way to another.
	nameless []byte
}

// Field steps to field i of a struct, which has that label.
func (r *Route) Field(i int, label Label) {
	switch {
	case !r.named && (label.Kind == Base || label.Name == ""):
	case label.Kind == Unknown:
		r.Element("." + strconv.Itoa(i))
	case label.Kind == Base || label.Name == "":
		r.nameless = strconv.AppendInt(append(r.nameless, '.'), int64(i), 10)
	case r.named:
		r.nameless = nil
		r.text.WriteString("." + label.Name)
	default:
		r.named = true
		r.text.WriteString(label.Name)
	}
}

// Element steps into an array or a vector by a subscript such as "[3]". Those before the first name are left out.
func (r *Route) Element(subscript string) {
	if r.named {
		r.text.WriteString(string(r.nameless) + subscript)
		r.nameless = nil
	}
}

// String returns the name, or "" if no field on the way has one.
func (r *Route) String() string { return r.text.String() + string(r.nameless) }

// At finds the innermost field of t that holds the byte at offset. It stops at a union, whose IR field only
// stands in for its members. ok is false if the byte is outside t, or step fits no array on the way.
func (n *Namer) At(t types.Type, offset uint64, step Step) (found Field, ok bool) {
	var place gep.Place
	if _, isExplicit := irtype.Explicit(t); isExplicit {
		place, ok = n.locateDeclared(t, offset)
	} else {
		place, ok = gep.Locate(n.module.Layout, t, offset)
	}
	if !ok {
		return Field{}, false
	}
	var path strings.Builder
	var route Route
	indices := subscripts{Step: step}
	path.WriteString(TypeText(place.Root))
	var start uint64
	for _, part := range place.Parts {
		if irtype.IsUnion(part.Within) {
			place.Type, place.Excess, place.Padding = part.Within, offset-start, false
			break
		}
		if s, isStruct := part.Within.(*types.StructType); isStruct {
			label := n.Label(s, int(part.Index))
			if label.Padding {
				place.Type, place.Excess, place.Padding = s, offset-start, true
				break
			}
			path.WriteByte('.')
			path.WriteString(strconv.FormatUint(part.Index, 10))
			route.Field(int(part.Index), label)
		} else {
			element, _ := n.module.Layout.Of(part.Type)
			subscript := indices.subscript(part.Index, element.Size)
			path.WriteString(subscript)
			route.Element(subscript)
		}
		start = part.Offset
	}
	padding := place.Padding && !irtype.IsUnion(place.Type)
	return Field{path.String(), route.String(), TypeText(place.Type), place.Excess, padding}, indices.settled()
}
