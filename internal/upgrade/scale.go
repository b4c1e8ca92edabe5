package upgrade

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irread"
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

// scale multiplies a number in place, and a value known only at run time
// by instructions before the one at start. It reports false if count is neither.
func (u *upgrader) scale(count *irread.Operand, by scaling, start int32) bool {
	integer, scalar := count.Type.(*types.IntType)
	switch {
	case !scalar:
		return false
	case count.Kind == irread.UndefinedOperand:
	case count.Kind == irread.IntegerOperand:
		u.scaleConstant(count, integer.BitSize, by)
	case count.Kind == irread.RuntimeOperand:
		value, wide, separator := count.ValueSpan.In(u.Text), fmt.Sprintf("i%d", max(by.bits, integer.BitSize)), u.separatorBefore(start)
		if integer.BitSize < by.bits {
			widened := u.temporary()
			u.insert(start, fmt.Sprintf("%s = %s %s %s to %s%s", widened, by.extend, typeName(integer), value, wide, separator))
			value = widened
		}
		product := u.temporary()
		u.insert(start, fmt.Sprintf("%s = mul %s %s, %d%s", product, wide, value, by.factor, separator))
		u.replace(count.Span(), wide+" "+product)
	default:
		return false
	}
	return true
}

func (u *upgrader) scaleConstant(count *irread.Operand, width uint64, by scaling) {
	product := new(big.Int).Set(count.Big())
	if by.extend == zeroExtend && product.Sign() < 0 {
		product.Add(product, new(big.Int).Lsh(big.NewInt(1), uint(width)))
	}
	product.Mul(product, new(big.Int).SetUint64(by.factor))
	// LLVM cuts a literal to its type, which is the wrap that the product had in any type of that many bits.
	if uint64(product.BitLen()) < width || width >= by.bits {
		u.replace(count.ValueSpan, product.String())
	} else {
		u.replace(count.Span(), fmt.Sprintf("i%d %s", by.bits, product))
	}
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
