package upgrade

import (
	"strconv"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

func (u *upgrader) rewriteTypes() {
	for _, use := range u.found.types {
		p, spread := u.paddingOf(use.of), u.isSpread(use.of)
		if p == nil && !spread {
			continue
		}
		switch was, _ := u.Layout.Of(use.of); {
		case was.TooLarge:
			u.refuse(use.span, "%s is so large that LLVM wraps its size", typeName(use.of))
		case spread:
			u.insert(use.parts[0].Start, "["+strconv.FormatUint(u.slot, 10)+" x ")
			u.insert(use.parts[0].End, "]")
		case p.aligns && u.aligner == "":
			u.refuse(use.span, "%s is aligned to %d, and under this datalayout no type but i8 can keep it so", typeName(use.of), u.slot)
		default:
			u.insertFillers(use.parts, p, "")
		}
	}
}

func (u *upgrader) insertFillers(fields []diag.Span, p *padding, value string) {
	for i, fillers := range p.after {
		for _, filler := range fillers {
			u.insert(fields[i].End, ", "+filler+value)
		}
	}
}

func (u *upgrader) rewriteConstants() {
	for _, constant := range u.found.constants {
		p := u.paddingOf(constant.of)
		switch {
		case p != nil && len(constant.parts) != len(p.after):
			u.refuse(constant.span, "this constant has %s, but %s has %d", diag.Count(len(constant.parts), "field"), typeName(constant.of), len(p.after))
		case p != nil:
			u.insertFillers(constant.parts, p, " zeroinitializer")
		case !u.isSpread(constant.of):
		case constant.parts == nil:
			u.spreadString(constant.span)
		default:
			element := irtype.Parts(constant.of)[0]
			open, rest := u.slotOf(element)+" [", u.restOfSlot(element)
			for _, part := range constant.parts {
				u.insert(part.Start, open)
				u.insert(part.End, rest)
			}
		}
	}
}

// restOfSlot returns what follows the first element in a slot's constant.
func (u *upgrader) restOfSlot(narrow types.Type) string {
	return strings.Repeat(", "+typeName(narrow)+" 0", int(u.slot-1)) + "]"
}

// spreadString gives each byte of c"..." a slot of its own.
func (u *upgrader) spreadString(span diag.Span) {
	c := newCursor(u.Text, span)
	bytes := irread.Decode(c.ahead(1))
	open, rest := u.slotOf(types.I8)+` c"`, strings.Repeat(`\00`, int(u.slot-1))+`"`
	if !u.grow(span, uint64(len(bytes))*uint64(len(open)+len(`\00, `)+len(rest))) {
		return
	}
	var out strings.Builder
	for i := range len(bytes) {
		if i > 0 {
			out.WriteString(", ")
		}
		out.WriteString(open + escape(bytes[i:i+1]) + rest)
	}
	u.edits = append(u.edits, diag.Edit{Span: span, Text: "[" + out.String() + "]"})
}

// rewritePaths renumbers the indices of extractvalue and insertvalue.
func (u *upgrader) rewritePaths() {
	rewrittenIn := searchFor(u.isRewritten)
	for _, path := range u.found.paths {
		if rewrittenIn(path.of) == nil {
			continue
		}
		if within, ok := u.renumber(path.of, path.parts, "u0x"); !ok {
			u.refuse(path.span, "the indices that follow select no part of %s", typeName(path.of))
		} else if u.isSpread(within) {
			u.insert(path.parts[len(path.parts)-1].End, ", 0")
		}
	}
}

// renumber follows bare indices into t, and returns the type that the last one steps into.
func (u *upgrader) renumber(t types.Type, indices []diag.Span, hexPrefix string) (within types.Type, ok bool) {
	for _, span := range indices {
		index, err := parseIndex(span.In(u.Text), hexPrefix)
		parts := irtype.Parts(t)
		if _, isStruct := t.(*types.StructType); !isStruct {
			index = 0
		}
		if err != nil || index >= uint64(len(parts)) {
			return nil, false
		}
		if p := u.paddingOf(t); p != nil && p.numbers[index] != int(index) {
			u.replace(span, strconv.Itoa(p.numbers[index]))
		}
		within, t = t, parts[index]
	}
	return within, true
}
