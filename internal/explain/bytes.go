package explain

import (
	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/internal/field"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

// mostLoads bounds how far a chain such as a->b->c is followed back.
const mostLoads = 4

// reached names the field at the result of a byte GEP, or returns zero values if nothing in the module says.
func (e *Explainer) reached(g *irread.GEP) (field.Field, Basis) {
	if e.views == nil {
		e.collectViews()
	}
	var block subtree
	if e.blocks != nil {
		block = e.blocks.at(g.Span.Start)
	}
	at := e.anchors.of(g.Result)
	if found, basis := e.describe(at, field.Step{}, block); basis != "" {
		return found, basis
	}
	if before, step, ok := e.beforeIndex(at); ok {
		return e.describe(before, step, block)
	}
	return field.Field{}, ""
}

// beforeIndex looks past an anchor that is a GEP with one varying index. That GEP's source type
// gives only the stride, since an optimizer picks any type of the right size.
func (e *Explainer) beforeIndex(at address) (before address, step field.Step, ok bool) {
	const mostIndices = 32
	if at.anchor == nil || at.anchor.Kind != irread.GEPValue || len(at.anchor.GEP.Indices) > mostIndices {
		return address{}, step, false
	}
	w := gep.Of(e.module, at.anchor.GEP)
	varying := 0
	for _, s := range w.Steps {
		if s.Scalable {
			return address{}, step, false
		}
		if !s.Known() {
			step, varying = field.Step{Stride: s.Bytes, Index: s.IndexText(e.module)}, varying+1
		}
	}
	before = e.anchors.of(at.anchor.GEP.Base.Value)
	before.offset += w.Offset + at.offset
	// A stride of one byte is mere arithmetic.
	return before, step, w.Complete && varying == 1 && step.Stride > 1
}

// describe joins what the anchor's own type and the debug info say of an address that is used in block.
func (e *Explainer) describe(at address, step field.Step, block subtree) (field.Field, Basis) {
	if at.anchor == nil || e.leavesObject(at) {
		return field.Field{}, ""
	}
	found, basis := e.inObject(at, step)
	seen, ok := e.inSource(at, step, block, mostLoads)
	switch {
	case !ok || seen.Route == "" || (basis != "" && seen.pointed):
		return found, basis
	case basis != "" && !found.Padding && found.Excess == seen.Excess:
		found.Name = seen.expression()
		return found, basis
	case basis != "" && found.Padding:
		return found, basis
	}
	return field.Field{Name: seen.expression(), Excess: seen.Excess}, ByDebugInfo
}

// leavesObject reports whether an address lies outside an object of known size, where even a flexible array has no element.
func (e *Explainer) leavesObject(at address) bool {
	object := at.anchor.Object
	if object == nil || object.Kind == irread.StructReturn || object.Kind == irread.BufferElement || object.Linkage >= irread.Replaceable {
		return false
	}
	info, sized := e.module.Layout.Of(e.typeOf(object))
	return at.offset < 0 || (sized && info.Size > 0 && uint64(at.offset) >= info.Size)
}

func (e *Explainer) inObject(at address, step field.Step) (field.Field, Basis) {
	object := at.anchor.Object
	if object == nil || at.offset < 0 {
		return field.Field{}, ""
	}
	t := e.typeOf(object)
	if !hasFields(t) {
		return field.Field{}, ""
	}
	found, ok := e.names.At(t, uint64(at.offset), step)
	if !ok {
		return field.Field{}, ""
	}
	return found, [...]Basis{
		irread.Alloca: ByAlloca, irread.Global: ByGlobal, irread.ByVal: ByByVal, irread.StructReturn: BySRet, irread.BufferElement: ByBuffer,
	}[object.Kind]
}

// typeOf makes an array of an alloca that has a count. Where that is not a constant, the array has no end.
func (e *Explainer) typeOf(object *irread.Object) types.Type {
	count := object.Count
	switch {
	case count == nil || (count.Kind == irread.IntegerOperand && count.Int == 1):
		return object.Type
	case count.Kind == irread.IntegerOperand && count.Int > 0:
		return types.NewArray(uint64(count.Int), object.Type)
	}
	return types.NewArray(0, object.Type)
}

// hasFields is false for a scalar and for plain bytes, which is how rustc allocates everything.
func hasFields(t types.Type) bool {
	switch t := t.(type) {
	case *types.StructType, *types.VectorType:
		return true
	case *types.ArrayType:
		return t.ElemType != types.I8
	}
	_, isExplicit := irtype.Explicit(t)
	return isExplicit
}

// inSource asks the variables that live at an address, then those that point to it, then the pointer that it was loaded from.
func (e *Explainer) inSource(at address, step field.Step, block subtree, loads int) (sighting, bool) {
	if at.anchor == nil {
		return sighting{}, false
	}
	if all := e.views[at.anchor]; all != nil {
		if seen, ok := e.look(inForce(all.variables, block), at.offset, step); ok && len(all.variables) < mostViews {
			return seen, true
		}
		if all.crowded {
			return sighting{}, false
		}
		if pointees := inForce(all.pointees, block); pointees != nil {
			return e.look(pointees, at.offset, step)
		}
	}
	if at.anchor.Kind != irread.LoadedValue || loads == 0 {
		return sighting{}, false
	}
	holder, ok := e.inSource(e.anchors.of(at.anchor.From), field.Step{}, block, loads-1)
	if !ok || holder.Excess != 0 {
		return sighting{}, false
	}
	to := pointee(holder.Levels[len(holder.Levels)-1].Type)
	if to == nil {
		return sighting{}, false
	}
	return e.look([]view{{of: to, name: holder.expression(), pointed: true}}, at.offset, step)
}
