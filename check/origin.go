package check

import (
	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/irread"
)

// provenance is a pointer expressed from the value that its chain of GEPs and casts starts at.
type provenance struct {
	Root   *irread.Value // nil if the chain has a faulty GEP in it, or is a cycle
	Offset int64         // the sum of the constant steps, in bytes
	Varies bool          // some step is not constant, so Offset is only a part
	Last   *irread.GEP   // the GEP nearest the pointer, if there is any

	// Packed is the first GEP on the chain to select a field of a packed struct, if any does.
	// PackedOffset is the sum of the constant steps from the start of that struct, and
	// PackedStrides the bitwise or of the strides of the others.
	Packed        *irread.GEP
	PackedOffset  int64
	PackedStrides uint64
}

// tracer follows pointers back through GEPs and casts, whatever the order of their blocks.
// It remembers each answer, so a module costs one walk for each GEP.
type tracer struct {
	module  *irread.Module
	slots   []int32 // by value ID: 0 if not yet met, else 1 + an index into origins
	origins []provenance
	chain   []*irread.Value
	walk    gep.Walk
}

// newTracer returns a tracer for the values of m.
func newTracer(m *irread.Module) *tracer {
	// The first origin is the unknown one. The others are of GEPs, and of a few casts.
	return &tracer{module: m, slots: make([]int32, m.ValueCount), origins: make([]provenance, 1, 1+len(m.GEPs)+len(m.GEPs)/8)}
}

const unknownSlot = 1

// Trace returns the origin of a pointer, which may be nil.
func (t *tracer) Trace(pointer *irread.Value) provenance {
	if pointer == nil || !derived(pointer) {
		return provenance{Root: pointer}
	}
	if pointer.Kind == irread.CastValue && !derived(pointer.From) {
		return provenance{Root: pointer.From}
	}
	t.chain = t.chain[:0]
	for pointer != nil && t.slots[pointer.ID] == 0 && derived(pointer) {
		// Marking it unknown is what ends a cycle.
		t.slots[pointer.ID], t.chain = unknownSlot, append(t.chain, pointer)
		if pointer.Kind == irread.CastValue {
			pointer = pointer.From
		} else {
			pointer = pointer.GEP.Base.Value
		}
	}
	origin := provenance{Root: pointer}
	if pointer != nil && derived(pointer) {
		origin = t.origins[t.slots[pointer.ID]-1]
	}
	for i := len(t.chain) - 1; i >= 0 && origin.Root != nil; i-- {
		if link := t.chain[i]; link.Kind == irread.GEPValue {
			t.walk.Retrace(t.module, link.GEP)
			origin = t.extend(origin, link.GEP)
			t.remember(link, origin)
		} else if derived(link.From) {
			t.slots[link.ID] = t.slots[link.From.ID]
		} else {
			t.remember(link, origin)
		}
	}
	return origin
}

// Walk returns the walk of g, as [gep.Of] does, and traces g's result by the way, so that it need not be walked again.
// The walk is valid until the tracer is next used.
func (t *tracer) Walk(g *irread.GEP) *gep.Walk {
	base := t.Trace(g.Base.Value)
	t.walk.Retrace(t.module, g)
	if base.Root != nil && t.slots[g.Result.ID] == 0 {
		t.remember(g.Result, t.extend(base, g))
	}
	return &t.walk
}

func (t *tracer) remember(pointer *irread.Value, origin provenance) {
	t.origins = append(t.origins, origin)
	t.slots[pointer.ID] = int32(len(t.origins))
}

func derived(v *irread.Value) bool { return v.Kind == irread.CastValue || v.Kind == irread.GEPValue }

// extend moves an origin on by g, whose walk is the tracer's.
func (t *tracer) extend(origin provenance, g *irread.GEP) provenance {
	w := &t.walk
	// What a byte GEP under overaligned i8 was meant to reach is not where it lands.
	if !w.Complete || (g.Source == types.I8 && len(w.Steps) > 0 && w.Steps[0].Bytes > 1 && !w.Steps[0].Index.IsZero()) {
		return provenance{}
	}
	origin.Offset = gep.Wrap(origin.Offset+w.Offset, gep.IndexBits(t.module, g))
	origin.Varies, origin.Last = origin.Varies || !w.Fixed, g
	for i := range w.Steps {
		step := &w.Steps[i]
		if s, ok := step.Within.(*types.StructType); ok && s.Packed && origin.Packed == nil {
			origin.Packed = g
		}
		switch {
		case origin.Packed == nil:
		case !step.Known():
			origin.PackedStrides |= step.Bytes
		case step.IntoStruct():
			origin.PackedOffset += int64(step.Bytes)
		default:
			origin.PackedOffset += int64(step.Bytes) * step.Index.Int
		}
	}
	return origin
}
