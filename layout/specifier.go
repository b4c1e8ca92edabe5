package layout

import (
	"fmt"
	"strconv"
	"strings"
)

// Specifier is one part of a datalayout string, such as "i64:64".
type Specifier struct {
	Text   string
	Offset int // in the datalayout string; -1 for one of LLVM's defaults

	kind                   specifierKind
	key                    uint64 // a width in bits, or an address space
	abi, preferred         uint64 // bytes
	pointerBits, indexBits uint64
	spaceName              string
}

// specifierKind is the letter that starts a specifier.
type specifierKind byte

const (
	littleEndianKind specifierKind = 'e'
	bigEndianKind    specifierKind = 'E'
	integerKind      specifierKind = 'i'
	floatKind        specifierKind = 'f'
	vectorKind       specifierKind = 'v'
	aggregateKind    specifierKind = 'a'
	pointerKind      specifierKind = 'p'
	stackKind        specifierKind = 'S'
	functionKind     specifierKind = 'F'
	allocaSpaceKind  specifierKind = 'A'
	globalSpaceKind  specifierKind = 'G'
	programSpaceKind specifierKind = 'P'
	manglingKind     specifierKind = 'm'
	nativeKind       specifierKind = 'n' // also "ni"
	obsoleteKind     specifierKind = 's'
)

const (
	maxWidth     = 1<<24 - 1
	maxAlignBits = 32768
)

func (s Specifier) overalignsI8() bool { return s.kind == integerKind && s.key == 8 && s.abi > 1 }

func faultf(format string, args ...any) *Error { return &Error{Reason: fmt.Sprintf(format, args...)} }

// specifierReader keeps the first fault, so that the grammar below reads straight through.
type specifierReader struct {
	Specifier
	fault *Error
}

// reject records a fault. acceptedBy is a release that took such a specifier, or 0.
func (r *specifierReader) reject(acceptedBy int, format string, args ...any) {
	if r.fault == nil {
		r.fault = faultf(format, args...)
		r.fault.acceptedBy = acceptedBy
	} else if acceptedBy < r.fault.acceptedBy {
		r.fault.acceptedBy = acceptedBy
	}
}

func parseSpecifier(text string) (Specifier, *Error) {
	r := specifierReader{Specifier: Specifier{Text: text}}
	if text == "" {
		return r.Specifier, faultf("a '-' has no specifier on one side")
	}
	r.kind = specifierKind(text[0])
	rest := text[1:]
	switch r.kind {
	case littleEndianKind, bigEndianKind:
		if rest != "" {
			r.reject(19, "nothing may follow '%c'; specifiers are joined by '-'", r.kind)
		}
	case integerKind, floatKind, vectorKind:
		r.scalar(rest)
	case aggregateKind:
		r.aggregate(rest)
	case pointerKind:
		r.pointer(rest)
	case stackKind:
		r.abi = r.alignment(rest, "stack alignment", 19)
	case functionKind:
		if !strings.HasPrefix(rest, "i") && !strings.HasPrefix(rest, "n") {
			r.reject(0, "the form is Fi<alignment> or Fn<alignment>")
			break
		}
		r.abi = r.alignment(rest[1:], "function alignment", 14)
	case allocaSpaceKind, globalSpaceKind, programSpaceKind:
		r.key = r.addrSpace(rest)
	case manglingKind:
		if len(rest) != 2 || rest[0] != ':' || manglingStyle(rest[1]) == "" {
			r.reject(0, "the form is m:<style>, with one of e, l, m, o, x, w and a as the style")
		}
	case nativeKind:
		r.native(rest)
	case obsoleteKind:
	default:
		r.reject(0, "a specifier starts with one of e, E, p, i, f, v, a, n, m, S, F, A, G and P")
	}
	return r.Specifier, r.fault
}

// components splits at colons, and pads or cuts the result to what the form allows.
func (r *specifierReader) components(rest, form string, least, most int) []string {
	parts := strings.SplitN(rest, ":", most+1)
	if len(parts) < least {
		r.reject(0, "a part is missing from the form %c%s", r.kind, form)
		return make([]string, least)
	}
	if len(parts) > most {
		r.reject(19, "it has more parts than the form %c%s", r.kind, form)
		return parts[:most]
	}
	return parts
}

func (r *specifierReader) scalar(rest string) {
	parts := r.components(rest, "<width>:<abi>[:<preferred>]", 2, 3)
	switch width, ok := decimal(parts[0]); {
	case parts[0] == "":
		r.reject(19, "the width is missing after '%c'", r.kind)
	case ok && width == 0:
		r.reject(14, "the width cannot be 0")
	default:
		r.key = r.width(parts[0], "width")
	}
	r.abi = r.alignment(parts[1], "ABI alignment", 0)
	r.preferredAlignment(parts[2:], 14)
}

func (r *specifierReader) aggregate(rest string) {
	parts := r.components(rest, ":<abi>[:<preferred>]", 2, 3)
	if size, ok := decimal(parts[0]); parts[0] != "" && (!ok || size != 0) {
		r.reject(0, "'a' takes no size, since it holds for every struct")
	}
	r.abi = 1
	if abi, ok := decimal(parts[1]); !ok || abi != 0 {
		r.abi = r.alignment(parts[1], "ABI alignment", 0)
	}
	r.preferredAlignment(parts[2:], 19)
}

func (r *specifierReader) pointer(rest string) {
	parts := r.components(rest, "[<space>]:<width>:<abi>[:<preferred>[:<index width>]]", 3, 5)
	head := strings.TrimLeft(parts[0], "ue")
	flagged := len(head) < len(parts[0])
	space, name, named := strings.Cut(head, "(")
	if space != "" {
		r.key = r.addrSpace(space)
	}
	if flagged && r.key == 0 {
		r.reject(0, "address space 0 cannot have the flag 'u' or 'e'")
	}
	if named {
		var closed bool
		if r.spaceName, closed = strings.CutSuffix(name, ")"); !closed || r.spaceName == "" {
			r.reject(0, "an address space's name is written as in p3(lds)")
		}
	}
	r.pointerBits = r.width(parts[1], "pointer width")
	r.abi = r.alignment(parts[2], "ABI alignment", 0)
	r.preferredAlignment(parts[3:], 0)
	r.indexBits = r.pointerBits
	if len(parts) > 4 {
		r.indexBits = r.width(parts[4], "index width")
	}
	if r.indexBits > r.pointerBits {
		r.reject(17, "the index width, %d bits, is above the pointer width, %d bits", r.indexBits, r.pointerBits)
	}
}

func (r *specifierReader) native(rest string) {
	if !strings.HasPrefix(rest, "i") {
		for width := range strings.SplitSeq(rest, ":") {
			r.width(width, "native integer width")
		}
		return
	}
	spaces, ok := strings.CutPrefix(rest, "i:")
	if !ok {
		r.reject(0, "the form is ni:<space>[:<space>]...")
	}
	for space := range strings.SplitSeq(spaces, ":") {
		if n, ok := decimal(space); ok && n > maxWidth && n < 1<<32 {
			r.reject(14, "an address space is at most %d", maxWidth)
		} else if r.addrSpace(space) == 0 {
			r.reject(0, "address space 0 cannot be non-integral")
		}
	}
}

// preferredAlignment reads the first of parts, if there is one.
func (r *specifierReader) preferredAlignment(parts []string, zeroAcceptedBy int) {
	r.preferred = r.abi
	if len(parts) > 0 {
		r.preferred = r.alignment(parts[0], "preferred alignment", zeroAcceptedBy)
	}
	if r.preferred < r.abi {
		r.reject(0, "the preferred alignment, %d bits, is below the ABI alignment, %d bits", 8*r.preferred, 8*r.abi)
	}
}

// alignment reads a number of bits and returns bytes.
func (r *specifierReader) alignment(text, what string, zeroAcceptedBy int) uint64 {
	bits := r.number(text, what)
	switch {
	case bits == 0:
		r.reject(zeroAcceptedBy, "the %s cannot be 0", what)
	case bits%8 != 0 || bits&(bits-1) != 0:
		r.reject(0, "the %s is %d bits, but must be a power of two in bytes (8, 16, 32, 64, ... bits)", what, bits)
	case bits > maxAlignBits:
		acceptedBy := 0
		if bits == 2*maxAlignBits {
			acceptedBy = 19
		}
		r.reject(acceptedBy, "the %s is above the largest, %d bits", what, maxAlignBits)
	}
	return max(bits/8, 1)
}

func (r *specifierReader) width(text, what string) uint64 {
	bits := r.number(text, what)
	if bits == 0 || bits > maxWidth {
		r.reject(0, "the %s must be from 1 to %d bits", what, maxWidth)
	}
	return bits
}

func (r *specifierReader) addrSpace(text string) uint64 {
	space := r.number(text, "address space")
	if space > maxWidth {
		r.reject(0, "an address space is at most %d", maxWidth)
	}
	return space
}

func (r *specifierReader) number(text, what string) uint64 {
	n, ok := decimal(text)
	if text == "" {
		r.reject(0, "the %s is missing", what)
	} else if !ok {
		r.reject(0, "the %s must be a decimal number in range, not '%.20s'", what, text)
	}
	return n
}

func decimal(text string) (uint64, bool) {
	n, err := strconv.ParseUint(text, 10, 64)
	return n, err == nil
}
