// Package gep walks a getelementptr as LLVM does: whether it is valid and why not, which field it
// reaches, and at what byte offset. It also goes back from a byte offset to the field there.
package gep

import (
	"math/big"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
	"github.com/irlayout/irlayout/layout"
)

// Walk is the way that one GEP takes through its source type.
type Walk struct {
	Steps  []Step // one for each index, as far as they could be followed
	Faults []Fault

	// Complete is set if every index was followed. A struct index of the wrong width is
	// a fault, but is followed all the same, since its meaning is plain.
	Complete bool
	// Offset is the sum, in bytes, of the steps whose index is constant. It wraps in the pointer's index width.
	Offset int64
	// Fixed is set if Offset is the whole offset: the walk is complete, gives one pointer,
	// has a source type that is not scalable and only constant indices, and the sum fits 64 bits.
	Fixed bool

	wide *big.Int // what Offset is cut from, if that does not fit 64 bits
}

// Step is what one index does.
type Step struct {
	Index  *irread.Operand
	Within types.Type // the struct, array or vector stepped into; nil for the first index
	Type   types.Type // what the step reaches
	Bytes  uint64     // the field's offset within a struct, and else the stride
	// Scalable is set if Bytes is to be multiplied by vscale.
	Scalable bool
}

// IntoStruct reports whether the step selects a field.
func (s *Step) IntoStruct() bool {
	_, ok := s.Within.(*types.StructType)
	return ok
}

// Known reports whether the step moves by a number of bytes that is known without running the program.
func (s *Step) Known() bool {
	return s.Index.Kind == irread.IntegerOperand && (!s.Scalable || s.Index.Int == 0)
}

// Of walks g, a GEP of m. If a type in it is one that the loader has already reported,
// the walk is incomplete and has no fault of its own.
func Of(m *irread.Module, g *irread.GEP) Walk {
	var w Walk
	w.Retrace(m, g)
	return w
}

// Retrace makes w the walk of g, as [Of] does, and reuses its memory.
func (w *Walk) Retrace(m *irread.Module, g *irread.GEP) {
	*w = Walk{Steps: w.Steps[:0], Faults: w.Faults[:0]}
	isVector, ok := w.checkOperands(m, g)
	if !ok || m.Faulty(g.Source) {
		return
	}
	source, sized := m.Layout.Of(g.Source)
	if !w.checkSource(m, g, sized, source.Scalable) {
		return
	}
	for i := range g.Indices {
		step := Step{Index: &g.Indices[i], Type: g.Source, Bytes: source.Size, Scalable: source.Scalable}
		if i > 0 && !w.stepInto(m, &source, w.Steps[i-1].Type, &step) {
			return
		}
		w.Steps = append(w.Steps, step)
	}
	w.Complete = true
	w.Fixed = w.sum(IndexBits(m, g)) && !isVector && !source.Scalable
}

// IndexBits returns the width in which g computes its offset.
func IndexBits(m *irread.Module, g *irread.GEP) uint64 {
	space, _ := irtype.AddrSpace(irtype.Lane(g.Base.Type))
	return m.Layout.IndexBits(space)
}

// Wrap returns offset as a signed number of that many bits.
func Wrap(offset int64, bits uint64) int64 {
	unused := 64 - min(bits, 64)
	return offset << unused >> unused
}

func (w *Walk) stepInto(m *irread.Module, source *layout.Info, within types.Type, step *Step) bool {
	step.Within = within
	switch within := within.(type) {
	case *types.StructType:
		if !w.checkFieldIndex(within, step.Index) {
			return false
		}
		info := source
		if len(w.Steps) > 1 {
			inner, _ := m.Layout.Of(within)
			info = &inner
		}
		step.Type, step.Bytes, step.Scalable = within.Fields[step.Index.Int], info.Offsets[step.Index.Int], info.Scalable
	case *types.ArrayType:
		info, _ := m.Layout.Of(within.ElemType)
		step.Type, step.Bytes, step.Scalable = within.ElemType, info.Size, info.Scalable
	case *types.VectorType:
		step.Type, step.Bytes, step.Scalable = within.ElemType, m.Layout.LaneStride(within.ElemType), false
	default:
		return w.fault(NotIndexable, step.Index, within)
	}
	return true
}

// sum sets Offset, and reports whether it is all of the offset.
func (w *Walk) sum(bits uint64) (whole bool) {
	whole = true
	for i := range w.Steps {
		switch step := &w.Steps[i]; {
		case !step.Known():
			whole = false
		case step.IntoStruct():
			w.Offset += int64(step.Bytes)
		default:
			w.Offset += int64(step.Bytes) * step.Index.Int
		}
	}
	w.Offset = Wrap(w.Offset, bits)
	if bits > 64 {
		w.wide = w.wideSum(bits)
	}
	return whole && w.wide == nil
}

// wideSum sums again without the wrap at 64 bits, which a wider index does not have. It returns nil if Offset is that sum.
func (w *Walk) wideSum(bits uint64) *big.Int {
	sum := new(big.Int)
	for i := range w.Steps {
		if step := &w.Steps[i]; step.Known() {
			moved := new(big.Int).SetUint64(step.Bytes)
			if !step.IntoStruct() {
				moved.Mul(moved, step.Index.Big())
			}
			sum.Add(sum, moved)
		}
	}
	if uint64(sum.BitLen()) >= bits {
		half := new(big.Int).Lsh(big.NewInt(1), uint(bits-1))
		sum.Add(sum, half).Mod(sum, new(big.Int).Lsh(half, 1)).Sub(sum, half)
	}
	if sum.IsInt64() {
		return nil
	}
	return sum
}
