package gep

import (
	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

// Fault is a reason for which LLVM rejects a GEP.
type Fault struct {
	Kind    FaultKind
	Operand *irread.Operand // the base or the index at fault; nil where it is the source type
	Type    types.Type      // as each kind says
}

// FaultKind says what is wrong with a GEP.
type FaultKind uint8

// The kinds of fault, each with what its Type is.
const (
	BaseNotPointer    FaultKind = iota // none
	IndexNotInteger                    // none
	OperandMistyped                    // the type that the value really has, or nil for a literal
	LaneCountsDiffer                   // the vector type of an earlier operand
	SourceUnsized                      // none
	SourceDefinedLate                  // the struct that is defined further down
	SourceScalable                     // none
	NotIndexable                       // what the index steps into
	FieldNotConstant                   // the struct
	FieldOutOfRange                    // the struct
	FieldNotI32                        // the struct
	FieldLanesDiffer                   // the struct
	FieldScalable                      // the struct
)

// fault records a fault and returns false, which is what its callers then return.
func (w *Walk) fault(kind FaultKind, operand *irread.Operand, t types.Type) bool {
	w.Faults = append(w.Faults, Fault{kind, operand, t})
	return false
}

// checkOperands applies the rules that hold whatever the source type is.
func (w *Walk) checkOperands(m *irread.Module, g *irread.GEP) (isVector, ok bool) {
	var first *types.VectorType
	ok = true
	check := func(o *irread.Operand, suits bool, unsuited FaultKind) {
		vector, _ := o.Type.(*types.VectorType)
		switch {
		case !suits && m.Faulty(o.Type):
			ok = false
		case !suits:
			ok = w.fault(unsuited, o, nil)
		case o.Kind == irread.MistypedOperand:
			ok = w.fault(OperandMistyped, o, nil)
		case o.Value != nil && o.Value.Type != nil && !irread.Interchangeable(o.Type, o.Value.Type) && isName(m, o) && !m.Faulty(o.Value.Type):
			ok = w.fault(OperandMistyped, o, o.Value.Type)
		case vector == nil:
		case first == nil:
			first = vector
		case vector.Len != first.Len || (vector.Scalable != first.Scalable && !g.Constant):
			ok = w.fault(LaneCountsDiffer, o, first)
		}
	}
	_, isPointer := irtype.AddrSpace(irtype.Lane(g.Base.Type))
	check(&g.Base, isPointer, BaseNotPointer)
	for i := range g.Indices {
		if o := &g.Indices[i]; o.Kind == irread.IntegerOperand && o.Value == nil && types.IsInt(o.Type) {
			continue
		}
		_, isInteger := irtype.Lane(g.Indices[i].Type).(*types.IntType)
		check(&g.Indices[i], isInteger, IndexNotInteger)
	}
	return first != nil, ok
}

// isName tells a plain %x or @x from a cast of one, whose Value has the type from before the cast.
func isName(m *irread.Module, o *irread.Operand) bool {
	first := m.Text[o.ValueSpan.Start]
	return first == '%' || first == '@'
}

// checkSource reports whether the indices can be followed.
func (w *Walk) checkSource(m *irread.Module, g *irread.GEP, sized, scalable bool) bool {
	_, isStruct := g.Source.(*types.StructType)
	// A typed pointer to the source shows that the module is older than the ban on scalable constants.
	pointer, typed := g.Base.Type.(*types.PointerType)
	typed = typed && pointer.ElemType == g.Source
	switch {
	case !sized && len(g.Indices) == 0 && g.Constant:
		return true
	case !sized:
		return w.fault(SourceUnsized, nil, nil)
	case scalable && ((isStruct && (len(g.Indices) > 0 || !g.Constant)) || (g.Constant && !typed)):
		return w.fault(SourceScalable, nil, nil)
	}
	if last := m.LastDefined(g.Source); last != nil && last.Span.Start > g.Span.Start && len(g.Indices) > 0 {
		w.fault(SourceDefinedLate, nil, last.Type)
	}
	return true
}

// checkFieldIndex reports whether index names a field of s.
func (w *Walk) checkFieldIndex(s *types.StructType, index *irread.Operand) bool {
	switch index.Kind {
	case irread.IntegerOperand:
	case irread.LanesOperand:
		return w.fault(FieldLanesDiffer, index, s)
	case irread.UnevaluatedOperand:
		// LLVM may fold it to a good index, so only its type can be judged.
		if irtype.Lane(index.Type) != types.I32 {
			w.fault(FieldNotI32, index, s)
		}
		return false
	default:
		return w.fault(FieldNotConstant, index, s)
	}
	inRange := uint64(index.Int) < uint64(len(s.Fields))
	switch vector, _ := index.Type.(*types.VectorType); {
	case irtype.Lane(index.Type) != types.I32:
		w.fault(FieldNotI32, index, s)
		return inRange && index.Big().IsInt64()
	case vector != nil && vector.Scalable:
		return w.fault(FieldScalable, index, s)
	case !inRange:
		return w.fault(FieldOutOfRange, index, s)
	}
	return true
}
