package irread

import "math/bits"

// The functions here look at eight bytes of text at once, the first of them in the lowest bits of a number.

const (
	everyByte = 0x0101010101010101
	highBits  = 0x80 * everyByte
)

// load8 compiles to one load.
func load8(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// firstBytes keeps the first n of bytes, for n below 8.
func firstBytes(bytes uint64, n uint) uint64 { return bytes & (1<<(8*n&63) - 1) }

// lengthBefore counts the bytes before the first whose high bit is set in marks.
func lengthBefore(marks uint64) uint { return uint(bits.TrailingZeros64(marks&highBits)) / 8 }

// lengthBelowZero counts the bytes before the first that sorts below '0', as space and most signs do.
func lengthBelowZero(bytes uint64) uint { return lengthBefore((bytes - '0'*everyByte) &^ bytes) }

// within sets the high bit of each byte from low to high. It holds up to the first byte that is not ASCII.
func within(bytes, low, high uint64) uint64 {
	return (bytes + (0x80-low)*everyByte) &^ (bytes + (0x7F-high)*everyByte) &^ bytes
}

// digitCount counts the digits at the start.
func digitCount(bytes uint64) uint { return lengthBefore(^within(bytes, '0', '9')) }

// nameEnd is [run] for the characters of a name. Mangled names are a third of a C++ module.
func nameEnd(text string, i int) int {
	class := &charClass
	for rest := text[min(i, len(text)):]; len(rest) > 8; rest, i = rest[8:], i+8 {
		if class[rest[0]]&class[rest[1]]&class[rest[2]]&class[rest[3]]&class[rest[4]]&class[rest[5]]&class[rest[6]]&class[rest[7]]&nameChar == 0 {
			break
		}
	}
	return run(text, i, nameChar)
}
