package layout

import (
	"fmt"
	"strings"
)

// Meaning says in words what the specifier sets. Alignments are given in bytes.
func (s Specifier) Meaning() string {
	switch s.kind {
	case littleEndianKind:
		return "little-endian"
	case bigEndianKind:
		return "big-endian"
	case integerKind:
		return fmt.Sprintf("i%d: %s", s.key, s.alignments())
	case floatKind:
		return fmt.Sprintf("%d-bit floats: %s", s.key, s.alignments())
	case vectorKind:
		return fmt.Sprintf("%d-bit vectors: %s", s.key, s.alignments())
	case aggregateKind:
		return "structs: at least " + s.alignments()
	case pointerKind:
		return s.pointerMeaning()
	case stackKind:
		return fmt.Sprintf("the stack: align %d", s.abi)
	case functionKind:
		if s.Text[1] == 'n' {
			return fmt.Sprintf("function addresses: align %d, or the function's own if larger", s.abi)
		}
		return fmt.Sprintf("function addresses: align %d, whatever the function's own", s.abi)
	case allocaSpaceKind:
		return fmt.Sprintf("allocas are in address space %d", s.key)
	case globalSpaceKind:
		return fmt.Sprintf("globals that LLVM creates are in address space %d", s.key)
	case programSpaceKind:
		return fmt.Sprintf("functions are in address space %d", s.key)
	case manglingKind:
		return "symbol names are mangled for " + manglingStyle(s.Text[2])
	case nativeKind:
		if spaces, ok := strings.CutPrefix(s.Text, "ni:"); ok {
			return "address spaces whose pointers have no stable integer value: " + strings.ReplaceAll(spaces, ":", ", ")
		}
		return "native integers: i" + strings.ReplaceAll(s.Text[1:], ":", ", i")
	default:
		return "obsolete and ignored"
	}
}

func (s Specifier) alignments() string {
	if s.preferred == s.abi {
		return fmt.Sprintf("align %d", s.abi)
	}
	return fmt.Sprintf("align %d, preferred %d", s.abi, s.preferred)
}

func (s Specifier) pointerMeaning() string {
	text := "pointers"
	if s.key != 0 {
		text += fmt.Sprintf(" in address space %d", s.key)
	}
	if s.spaceName != "" {
		text += " (" + s.spaceName + ")"
	}
	text += fmt.Sprintf(": %d bits, %s", s.pointerBits, s.alignments())
	if s.indexBits != s.pointerBits {
		text += fmt.Sprintf(", %d-bit offsets", s.indexBits)
	}
	flags := s.Text[1:strings.IndexAny(s.Text, "0123456789(:")]
	if strings.Contains(flags, "u") {
		text += ", no stable integer value"
	}
	if strings.Contains(flags, "e") {
		text += ", with state outside their bits"
	}
	return text
}

func manglingStyle(letter byte) string {
	switch letter {
	case 'e':
		return "ELF"
	case 'l':
		return "GOFF"
	case 'm':
		return "MIPS ELF"
	case 'o':
		return "Mach-O"
	case 'x':
		return "32-bit x86 Windows"
	case 'w':
		return "Windows"
	case 'a':
		return "XCOFF"
	}
	return ""
}
