package irread

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"github.com/llir/llvm/ir/types"
)

// unquote returns the contents of a string token with \\ and \XX decoded. Any other backslash is literal.
func unquote(quoted string) string {
	body := quoted[1 : len(quoted)-1]
	if strings.IndexByte(body, '\\') < 0 {
		return body
	}
	decoded := make([]byte, 0, len(body))
	for len(body) > 0 {
		c, size := firstChar(body)
		decoded, body = append(decoded, c), body[size:]
	}
	return string(decoded)
}

// firstChar decodes the first character of a string's body and says how many bytes spell it.
func firstChar(body string) (c byte, size int) {
	if body[0] == '\\' && len(body) > 1 {
		if body[1] == '\\' {
			return '\\', 2
		}
		if len(body) > 2 && hexDigit(body[1]) < 16 && hexDigit(body[2]) < 16 {
			return byte(hexDigit(body[1])<<4 | hexDigit(body[2])), 3
		}
	}
	return body[0], 1
}

// hexDigit returns a digit's value, or 16 for any other byte.
func hexDigit(c byte) uint64 {
	switch lower := c | 0x20; {
	case '0' <= c && c <= '9':
		return uint64(c - '0')
	case 'a' <= lower && lower <= 'f':
		return uint64(lower-'a') + 10
	}
	return 16
}

// nameKey returns one spelling for all the ways to write a %name or @name. A quoted number
// keeps its quotes, as in llir, since %"0" is not %0.
func nameKey(written string) string {
	name := written[1:]
	switch name[0] {
	case '"':
		if name = unquote(name); run(name, 0, digitChar) == len(name) {
			return `"` + name + `"`
		}
	case '0':
		return name[min(len(name)-len(strings.TrimLeft(name, "0")), len(name)-1):]
	}
	return name
}

// smallNumber reads the digits of a slot such as %12 or !12. It reports false for anything else.
func smallNumber(digits string) (int, bool) {
	if len(digits) > 9 {
		return 0, false
	}
	n := 0
	for i := range len(digits) {
		digit := digits[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = n*10 + int(digit)
	}
	return n, true
}

// unsigned reads an integer token that must be from 0 to 2^64-1.
func unsigned(literal string) (uint64, bool) {
	if n, ok := smallNumber(literal); ok {
		return uint64(n), true
	}
	digits, base := literal, 10
	if hex, ok := strings.CutPrefix(literal, "u0x"); ok {
		digits, base = hex, 16
	}
	n, err := strconv.ParseUint(digits, base, 64)
	return n, err == nil
}

// longestWideLiteral bounds the work on one literal. It is enough for an i16384.
const longestWideLiteral = 5000

// setLiteral makes o the integer token literal, cut to width bits as LLVM cuts it.
func (o *Operand) setLiteral(literal string, width uint64) {
	digits, negative := strings.CutPrefix(literal, "-")
	base := uint64(10)
	if len(digits) > 2 && digits[2] == 'x' {
		digits, base = digits[3:], 16
	}
	if width > 64 && len(digits) > 15 {
		o.setWideLiteral(digits, int(base), literal[0], width)
		return
	}
	var n uint64
	for i := range len(digits) {
		n = n*base + hexDigit(digits[i])
	}
	if negative {
		n = -n
	}
	// s0x takes the highest set bit as the sign.
	if literal[0] == 's' && n != 0 && len(strings.TrimLeft(digits, "0")) <= 16 {
		n = uint64(signExtend(n, uint64(bits.Len64(n))))
	}
	o.Kind, o.Int = IntegerOperand, signExtend(n, width)
}

func (o *Operand) setWideLiteral(digits string, base int, first byte, width uint64) {
	o.Kind = UnevaluatedOperand
	if len(digits) > longestWideLiteral {
		return
	}
	n, ok := new(big.Int).SetString(digits, base)
	if !ok {
		return
	}
	if first == '-' {
		n.Neg(n)
	} else if first == 's' && n.Sign() != 0 {
		n.Sub(n, powerOfTwo(uint64(n.BitLen())))
	}
	o.setInteger(n, width)
}

// takeFloatBits makes o the i32 with the same bits, if it is a float written as literal.
func (o *Operand) takeFloatBits(literal string) {
	number, err := strconv.ParseFloat(literal, 64)
	if hex, isHex := strings.CutPrefix(literal, "0x"); isHex {
		var asDouble uint64
		asDouble, err = strconv.ParseUint(hex, 16, 64)
		number = math.Float64frombits(asDouble)
	}
	if err == nil && o.Type == types.Float && o.Kind == UnevaluatedOperand {
		o.Kind, o.Type, o.Int = IntegerOperand, types.I32, int64(int32(math.Float32bits(float32(number))))
	}
}

// setInteger makes o the integer n, wrapped to a signed number of width bits.
func (o *Operand) setInteger(n *big.Int, width uint64) {
	if uint64(n.BitLen()) >= width {
		if n = asUnsigned(n, width); n.Bit(int(width-1)) == 1 {
			n.Sub(n, powerOfTwo(width))
		}
	}
	o.Kind, o.Int, o.detail = IntegerOperand, int64(asUnsigned(n, 64).Uint64()), nil
	if !n.IsInt64() {
		o.detail = &operandDetail{wide: n}
	}
}

func asUnsigned(n *big.Int, width uint64) *big.Int { return new(big.Int).Mod(n, powerOfTwo(width)) }

func powerOfTwo(exponent uint64) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }

func signExtend(n, width uint64) int64 {
	unused := 64 - min(width, 64)
	return int64(n<<unused) >> unused
}
