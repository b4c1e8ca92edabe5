package irtype

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/llir/llvm/ir/types"
)

// Format returns t in LLVM syntax, with identified structs by name. Text past limit bytes is
// replaced by "..." and never built, since aliases can describe a type of astronomical length.
// A limit of 0 means none.
func Format(t types.Type, limit int) string {
	f := formatter{limit: limit}
	f.writeType(t)
	text := f.String()
	if !f.full() {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "..."
}

// Quote returns a name as it is written after % or @: bare where it can be, else quoted, with
// unprintable bytes escaped. As in llir, a number that is a name, not a slot, already has its quotes.
func Quote(name string) string {
	if isNumber(name) || isBare(name) {
		return name
	}
	if inner := strings.Trim(name, `"`); isNumber(inner) && name == `"`+inner+`"` {
		return name
	}
	return quoteString(name)
}

func isNumber(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool { return r < '0' || r > '9' })
}

func isBare(name string) bool {
	needsQuotes := func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && !strings.ContainsRune("-$._", r)
	}
	return name != "" && !isNumber(name[:1]) && !strings.ContainsFunc(name, needsQuotes)
}

func quoteString(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if r == '"' || r == '\\' || r == utf8.RuneError || !unicode.IsGraphic(r) {
			for _, b := range []byte(text[:size]) {
				fmt.Fprintf(&out, `\%02X`, b)
			}
		} else {
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	out.WriteByte('"')
	return out.String()
}

type formatter struct {
	strings.Builder
	limit int
}

func (f *formatter) full() bool { return f.limit > 0 && f.Len() > f.limit }

// clip drops the part of a name that the limit would cut anyway.
func (f *formatter) clip(name string) string {
	if f.limit > 0 && len(name) > f.limit+utf8.UTFMax {
		return name[:f.limit+utf8.UTFMax]
	}
	return name
}

func (f *formatter) writeType(t types.Type) {
	if f.full() {
		return
	}
	switch t := t.(type) {
	case *types.StructType:
		f.writeStruct(t)
	case *types.ArrayType:
		f.writeSequence("[", t.Len, t.ElemType, "]")
	case *types.VectorType:
		if t.Scalable {
			f.writeSequence("<vscale x ", t.Len, t.ElemType, ">")
		} else {
			f.writeSequence("<", t.Len, t.ElemType, ">")
		}
	case *Pointer:
		f.WriteString("ptr" + addrSpaceSuffix(t.AddrSpace))
	case *types.PointerType, *types.FuncType:
		f.writeSuffixed(t)
	case *Target:
		f.writeTarget(t)
	case nil:
		f.WriteString("?")
	default:
		f.WriteString(t.LLString())
	}
}

func (f *formatter) writeSequence(open string, length uint64, element types.Type, closing string) {
	f.WriteString(open + strconv.FormatUint(length, 10) + " x ")
	f.writeType(element)
	f.WriteString(closing)
}

func (f *formatter) writeStruct(t *types.StructType) {
	if t.TypeName != "" {
		f.WriteString("%" + Quote(f.clip(t.TypeName)))
		return
	}
	if t.Opaque {
		f.WriteString("opaque")
		return
	}
	if t.Packed {
		f.WriteByte('<')
	}
	if len(t.Fields) == 0 {
		f.WriteString("{}")
	} else {
		f.WriteString("{ ")
		f.writeList(t.Fields)
		f.WriteString(" }")
	}
	if t.Packed {
		f.WriteByte('>')
	}
}

// writeSuffixed prints the types whose syntax follows their inner type. It loops, as nothing
// is written on the way in for the limit to count.
func (f *formatter) writeSuffixed(t types.Type) {
	var suffixes []types.Type
	for inner := innerOfSuffixed(t); inner != nil; t, inner = inner, innerOfSuffixed(inner) {
		if f.limit > 0 && len(suffixes) > f.limit {
			t = nil
			break
		}
		suffixes = append(suffixes, t)
	}
	f.writeType(t)
	for i := len(suffixes) - 1; i >= 0 && !f.full(); i-- {
		switch suffix := suffixes[i].(type) {
		case *types.PointerType:
			f.WriteString(addrSpaceSuffix(suffix.AddrSpace) + "*")
		case *types.FuncType:
			f.WriteString(" (")
			f.writeList(suffix.Params)
			if suffix.Variadic && len(suffix.Params) > 0 {
				f.WriteString(", ")
			}
			if suffix.Variadic {
				f.WriteString("...")
			}
			f.WriteByte(')')
		}
	}
}

func innerOfSuffixed(t types.Type) types.Type {
	switch t := t.(type) {
	case *types.PointerType:
		return t.ElemType
	case *types.FuncType:
		return t.RetType
	}
	return nil
}

func (f *formatter) writeTarget(t *Target) {
	f.WriteString("target(" + quoteString(f.clip(t.Extension)))
	if len(t.Types) > 0 {
		f.WriteString(", ")
		f.writeList(t.Types)
	}
	for i := 0; i < len(t.Ints) && !f.full(); i++ {
		f.WriteString(", " + strconv.FormatUint(uint64(t.Ints[i]), 10))
	}
	f.WriteByte(')')
}

func (f *formatter) writeList(list []types.Type) {
	for i := 0; i < len(list) && !f.full(); i++ {
		if i > 0 {
			f.WriteString(", ")
		}
		f.writeType(list[i])
	}
}

func addrSpaceSuffix(space types.AddrSpace) string {
	if space == 0 {
		return ""
	}
	return " addrspace(" + strconv.FormatUint(uint64(space), 10) + ")"
}
