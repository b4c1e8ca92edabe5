package upgrade

import (
	"strconv"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

func (u *upgrader) rewriteGEPs() {
	var w gep.Walk
	for _, g := range u.GEPs {
		w.Retrace(u.Module, g)
		for _, step := range w.Steps {
			switch within := step.Within.(type) {
			case nil:
				if u.isNarrow(g.Source) && !step.Index.IsZero() {
					u.scaleByteGEP(g)
				}
			case *types.StructType:
				if p := u.paddingOf(within); p != nil {
					u.setField(step.Index, p.numbers[step.Index.Int])
				}
			case *types.ArrayType:
				if u.isSpread(within) {
					u.insert(step.Index.ValueSpan.End, ", i32 0")
				}
			case *types.VectorType:
				if stride, differs := u.laneStride(within); differs && !step.Index.IsZero() {
					u.scaleLane(g, step, stride)
				}
			}
		}
	}
}

// laneStride returns how far LLVM 22 steps in a vector, and whether that differs from before.
func (u *upgrader) laneStride(vector *types.VectorType) (stride uint64, differs bool) {
	lane, _ := u.natural.Of(vector.ElemType)
	return lane.StoreSize, lane.StoreSize != u.Layout.LaneStride(vector.ElemType)
}

func (u *upgrader) setField(index *irread.Operand, field int) {
	if int64(field) == index.Int {
		return
	}
	text := strconv.Itoa(field)
	switch t := index.Type.(type) {
	case *types.VectorType:
		lane := typeName(t.ElemType) + " " + text
		if text = "splat (" + lane + ")"; u.Text[index.ValueSpan.Start] == '<' {
			text = "<" + strings.Repeat(lane+", ", strings.Count(index.ValueSpan.In(u.Text), ",")) + lane + ">"
		}
	case *types.IntType:
		// An index of the wrong width may be too narrow for the new number.
		if t != types.I32 {
			u.replace(index.Span(), "i32 "+text)
			return
		}
	}
	u.replace(index.ValueSpan, text)
}

// scaleByteGEP makes a GEP over a narrow integer count slots again.
func (u *upgrader) scaleByteGEP(g *irread.GEP) {
	index := &g.Indices[0]
	_, typed := irtype.Lane(g.Base.Type).(*types.PointerType)
	_, scalar := index.Type.(*types.IntType)
	if !typed && (!scalar || index.Kind != irread.IntegerOperand) {
		u.replace(g.SourceSpan, u.slotOf(g.Source))
		return
	}
	u.scaleIndex(g, index, u.slot)
}

// scaleLane keeps the byte that an index into a vector reached, which was not where its lane lies.
func (u *upgrader) scaleLane(g *irread.GEP, step gep.Step, stride uint64) {
	if step.Bytes%stride != 0 {
		u.refuse(step.Index.Span(), "this index moves %d bytes a lane, and from LLVM 18 it would move %d; load the vector and use extractelement", step.Bytes, stride)
		return
	}
	u.scaleIndex(g, step.Index, step.Bytes/stride)
}

func (u *upgrader) scaleIndex(g *irread.GEP, index *irread.Operand, factor uint64) {
	start := g.Span.Start
	if name := g.Result.Span; g.Constant {
		start = nowhere
	} else if !name.Empty() {
		start = name.Start
	}
	if !u.scale(index, scaling{factor, signExtend, gep.IndexBits(u.Module, g)}, start) {
		u.refuse(index.Span(), "this index must be multiplied by %d, which cannot be written here; compute it in an instruction, as an integer or a fixed vector", factor)
	}
}
