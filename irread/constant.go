package irread

import (
	"math/big"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irtype"
)

// The methods here give an Operand, whose Type is set, the value of one form of constant.
// Expressions are folded as LLVM's parser folds them, which is without a datalayout.

// Interchangeable reports whether LLVM 22, which ignores what pointers point to, takes a and b for one type.
// Of two aggregates it says true without looking inside.
func Interchangeable(a, b types.Type) bool {
	if a == b || a == brokenType || b == brokenType {
		return true
	}
	if vectorA, ok := a.(*types.VectorType); ok {
		vectorB, ok := b.(*types.VectorType)
		return ok && vectorA.Len == vectorB.Len && vectorA.Scalable == vectorB.Scalable && Interchangeable(vectorA.ElemType, vectorB.ElemType)
	}
	spaceA, pointerA := irtype.AddrSpace(a)
	spaceB, pointerB := irtype.AddrSpace(b)
	return (pointerA && pointerB && spaceA == spaceB) || (isAggregate(a) && isAggregate(b))
}

// integerWidth returns the width of an integer type or of a vector's integer lanes, or 0.
func integerWidth(t types.Type) uint64 {
	if integer, ok := irtype.Lane(t).(*types.IntType); ok {
		return integer.BitSize
	}
	return 0
}

func isPointer(t types.Type) bool {
	_, ok := irtype.AddrSpace(t)
	return ok
}

// setIf sets the kind, provided that the constant suits the type written before it.
func (o *Operand) setIf(suits bool, kind OperandKind) bool {
	if o.Kind = kind; !suits && o.Type != nil {
		o.Kind = MistypedOperand
	}
	return suits
}

func (o *Operand) setAddress(v *Value) {
	o.setIf(isPointer(o.Type), SymbolicOperand)
	o.Value = v
}

func (o *Operand) setIntegerLiteral(literal string) {
	if integer, ok := o.Type.(*types.IntType); o.setIf(ok, UnevaluatedOperand) {
		o.setLiteral(literal, integer.BitSize)
	}
}

func (o *Operand) setFloat() {
	_, isFloat := o.Type.(*types.FloatType)
	o.setIf(isFloat || o.Type == primitiveTypes[kBFloat], UnevaluatedOperand)
}

func (o *Operand) setAggregate() { o.setIf(isAggregate(o.Type), UnevaluatedOperand) }

// undefDetail tells undef from poison, which fold differently.
var undefDetail = &operandDetail{}

func (o *Operand) setWord(word keyword) {
	switch word {
	case kTrue:
		o.setIf(o.Type == types.I1, IntegerOperand)
		o.Int = -1
	case kFalse:
		o.setIf(o.Type == types.I1, IntegerOperand)
	case kNull:
		o.setIf(isPointer(o.Type), NullOperand)
	case kUndefined:
		o.Kind, o.detail = UndefinedOperand, undefDetail
	case kPoison:
		o.Kind = UndefinedOperand
	case kZero:
		o.setZero()
	default:
		o.setIf(o.Type == types.Token, UnevaluatedOperand)
	}
}

func (o *Operand) setZero() {
	switch {
	case integerWidth(o.Type) > 0:
		o.Kind = IntegerOperand
	case isPointer(irtype.Lane(o.Type)):
		o.Kind = NullOperand
	default:
		o.Kind = UnevaluatedOperand
	}
}

// take gives o the value of another constant.
func (o *Operand) take(from *Operand) { o.Kind, o.Int, o.detail = from.Kind, from.Int, from.detail }

func (o *Operand) setSplat(lane *Operand) {
	if vector, ok := o.Type.(*types.VectorType); o.setIf(ok && Interchangeable(vector.ElemType, lane.Type), UnevaluatedOperand) {
		o.take(lane)
	}
}

func (o *Operand) setLanes(lanes []Operand) {
	vector, ok := o.Type.(*types.VectorType)
	if !o.setIf(ok && !vector.Scalable && vector.Len == uint64(len(lanes)), IntegerOperand) {
		o.Kind = max(o.Kind, UnevaluatedOperand)
		return
	}
	// The kinds are ordered so that the least known lane decides.
	for i := range lanes {
		lane := &lanes[i]
		switch {
		case !Interchangeable(vector.ElemType, lane.Type):
			o.Kind = MistypedOperand
		case lane.Kind == IntegerOperand && lane.Int != lanes[0].Int:
			o.Kind = max(o.Kind, LanesOperand)
		default:
			o.Kind = max(o.Kind, lane.Kind)
		}
	}
	o.Int, o.detail = lanes[0].Int, &operandDetail{lanes: lanes}
}

func (o *Operand) setGEP(result *Value) {
	g := result.GEP
	o.Kind, o.Value = g.Base.Kind, result
	for i := range g.Indices {
		if index := &g.Indices[i]; o.Kind != UndefinedOperand && (index.Kind != IntegerOperand || index.Int != 0) {
			o.Kind = SymbolicOperand
		}
	}
	if o.Kind != NullOperand && o.Kind != UndefinedOperand {
		o.Kind = SymbolicOperand
	}
	o.setIf(result.Type == nil || Interchangeable(o.Type, result.Type), o.Kind)
}

// widestFolded keeps folding cheap. A wider expression is left unevaluated.
const widestFolded = 4096

func (o *Operand) foldCast(opcode string, from *Operand, to types.Type) {
	if o.Type == nil {
		o.Type = to
	}
	if !o.setIf(Interchangeable(o.Type, to), UnevaluatedOperand) {
		return
	}
	if isPointer(to) && isPointer(from.Type) {
		o.Value = from.Value
	}
	fromWidth, toWidth := integerWidth(from.Type), integerWidth(to)
	switch {
	case from.Kind == SymbolicOperand || (from.Kind == UndefinedOperand && opcode != "zext" && opcode != "sext"):
		o.Kind = from.Kind
	case opcode == "addrspacecast":
		o.Kind = SymbolicOperand
	case from.Kind == NullOperand || from.IsZero():
		o.setZero()
	case opcode == "inttoptr":
		o.Kind = SymbolicOperand
	case from.Kind != IntegerOperand || toWidth == 0 || max(fromWidth, toWidth) > widestFolded:
	case opcode == "zext":
		o.setInteger(asUnsigned(from.Big(), fromWidth), toWidth)
	case opcode != "bitcast" || fromWidth == toWidth:
		o.setInteger(from.Big(), toWidth)
	}
}

// fold evaluates any constant expression but a cast or a GEP.
func (o *Operand) fold(opcode string, operands []Operand) {
	o.Kind = UnevaluatedOperand
	switch {
	case opcode == "extractelement" && len(operands) == 2:
		if lane := operands[0].lane(&operands[1]); lane != nil && o.setIf(Interchangeable(o.Type, irtype.Lane(operands[0].Type)), o.Kind) {
			o.take(lane)
		}
	case len(operands) == 2 && opcode != "icmp" && opcode != "fcmp":
		if o.setIf(Interchangeable(o.Type, operands[0].Type), o.Kind) {
			o.foldArithmetic(opcode, &operands[0], &operands[1])
		}
	}
}

// lane returns the lane of the vector o that index picks, or nil if it is not known.
func (o *Operand) lane(index *Operand) *Operand {
	vector, ok := o.Type.(*types.VectorType)
	switch {
	case !ok || index.Kind != IntegerOperand || index.Int < 0:
		return nil
	case uint64(index.Int) >= vector.Len:
		return &Operand{Kind: UndefinedOperand}
	case o.detail != nil && o.detail.lanes != nil:
		return &o.detail.lanes[index.Int]
	case o.Kind == IntegerOperand:
		return o
	}
	return nil
}

func (o *Operand) foldArithmetic(opcode string, left, right *Operand) {
	width := integerWidth(o.Type)
	if left.Kind != IntegerOperand || right.Kind != IntegerOperand {
		// These three are all that LLVM 22 has, and no operand makes them forget an address.
		keepsAddress := opcode == "add" || opcode == "sub" || opcode == "xor"
		switch least := max(left.Kind, right.Kind); {
		case opcode == "xor" && left.detail == undefDetail && right.detail == undefDetail:
			o.setZero()
		case keepsAddress && (least == SymbolicOperand || least == UndefinedOperand):
			o.Kind = least
		}
		return
	}
	if width == 0 || width > widestFolded {
		return
	}
	x, y, result := left.Big(), right.Big(), new(big.Int)
	switch opcode {
	case "add":
		result.Add(x, y)
	case "sub":
		result.Sub(x, y)
	case "mul":
		result.Mul(x, y)
	case "and":
		result.And(x, y)
	case "or":
		result.Or(x, y)
	case "xor":
		result.Xor(x, y)
	case "shl":
		if uint64(right.Int) >= width {
			return
		}
		result.Lsh(x, uint(right.Int))
	default:
		return
	}
	o.setInteger(result, width)
}
