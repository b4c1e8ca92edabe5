package upgrade

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

// extension is the instruction that widens an operand as LLVM does before it multiplies.
type extension string

const (
	signExtend extension = "sext"
	zeroExtend extension = "zext"
)

// scaling is a multiplication, done in at least that many bits.
type scaling struct {
	factor uint64
	extend extension
	bits   uint64
}

// nowhere is the start for an operand of a constant, before which no instruction can stand.
const nowhere = -1

// scale multiplies an integer, or a fixed vector of them: a number in place, and a %value or a list of
// numbers by instructions before the one at start. It reports false if count is none of these.
func (u *upgrader) scale(count *irread.Operand, by scaling, start int32) bool {
	integer, ok := irtype.Lane(count.Type).(*types.IntType)
	vector, isVector := count.Type.(*types.VectorType)
	// An expression cannot move into a new instruction, as it may have edits of its own.
	isList := isVector && !strings.ContainsAny(count.ValueSpan.In(u.Text), "(%")
	switch {
	case !ok || (isVector && vector.Scalable):
		return false
	case count.Kind == irread.UndefinedOperand:
	case count.Kind == irread.IntegerOperand:
		u.scaleConstant(count, integer.BitSize, by)
	case start != nowhere && (count.Kind == irread.RuntimeOperand || isList):
		u.multiply(count, integer.BitSize, by, start)
	default:
		return false
	}
	return true
}

func (u *upgrader) multiply(count *irread.Operand, width uint64, by scaling, start int32) {
	value, separator := count.ValueSpan.In(u.Text), u.separatorBefore(start)
	wide, factor := u.shapedLike(count, max(by.bits, width), strconv.FormatUint(by.factor, 10))
	if width < by.bits {
		widened := u.temporary()
		u.insert(start, fmt.Sprintf("%s = %s %s %s to %s%s", widened, by.extend, typeName(count.Type), value, wide, separator))
		value = widened
	}
	product := u.temporary()
	u.insert(start, fmt.Sprintf("%s = mul %s %s, %s%s", product, wide, value, factor, separator))
	u.replace(count.Span(), wide+" "+product)
}

func (u *upgrader) scaleConstant(count *irread.Operand, width uint64, by scaling) {
	product := new(big.Int).Set(count.Big())
	if by.extend == zeroExtend && product.Sign() < 0 {
		product.Add(product, new(big.Int).Lsh(big.NewInt(1), uint(width)))
	}
	product.Mul(product, new(big.Int).SetUint64(by.factor))
	// LLVM cuts a literal to its type, which is the wrap that the product had in any type of that many bits.
	if uint64(product.BitLen()) < width || width >= by.bits {
		_, value := u.shapedLike(count, width, product.String())
		u.replace(count.ValueSpan, value)
	} else {
		wide, value := u.shapedLike(count, by.bits, product.String())
		u.replace(count.Span(), wide+" "+value)
	}
}

// shapedLike spells a number of that many bits, once for each lane if o is a vector. LLVM 14 has no splat.
func (u *upgrader) shapedLike(o *irread.Operand, bits uint64, number string) (typeText, value string) {
	typeText = fmt.Sprintf("i%d", bits)
	vector, ok := o.Type.(*types.VectorType)
	if !ok {
		return typeText, number
	}
	if lane := typeText + " " + number; u.grow(o.Span(), vector.Len*uint64(len(lane))) {
		value = "<" + strings.Repeat(lane+", ", int(vector.Len-1)) + lane + ">"
	}
	return fmt.Sprintf("<%d x %s>", vector.Len, typeText), value
}

const temporaryPrefix = "scaled."

// temporary returns a %name that the module does not have. A number would renumber every value after it.
func (u *upgrader) temporary() string {
	for {
		u.temporaries++
		if name := temporaryPrefix + strconv.Itoa(u.temporaries); !u.found.takenNames[name] {
			return "%" + name
		}
	}
}

// separatorBefore returns the line end and indentation before the instruction at start, or a space if it shares its line.
func (u *upgrader) separatorBefore(start int32) string {
	above := strings.TrimRight(u.Text[:start], " \t")
	for _, lineEnd := range []string{"\r\n", "\n", "\r"} {
		if strings.HasSuffix(above, lineEnd) {
			return u.Text[len(above)-len(lineEnd) : start]
		}
	}
	return " "
}
