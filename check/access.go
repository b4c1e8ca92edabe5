package check

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/irread"
)

// access is an Access with its numbers worked out.
type access struct {
	*irread.Access
	provenance
	size  uint64 // the least, for a scalable type
	claim uint64 // the alignment that it promises
}

func findBadAccesses(p *pass) {
	assumed := map[*irread.Value]bool{}
	for _, pointer := range p.Assumed {
		assumed[p.tracer.Trace(pointer).Root] = true
	}
	var raised raisings
	packed := map[*irread.GEP]gep.Step{}
	for _, each := range p.Accesses {
		a := access{Access: each, provenance: p.tracer.Trace(each.Pointer)}
		if a.Root == nil || (a.Root.Object == nil && a.Packed == nil) || !p.measure(&a) {
			continue
		}
		var e extent
		if a.Root.Object != nil && !a.Varies {
			e = p.extentOf(a.Root.Object)
		}
		switch {
		case e.bounded && (a.Offset < 0 || a.size > e.size || uint64(a.Offset) > e.size-a.size):
			p.reportOutOfBounds(&a, e)
		case e.align != 0:
			if a.claim > alignAt(e.align, a.Offset) && !assumed[a.Root] {
				p.reportMisaligned(&a, e, &raised)
			}
		case a.Packed != nil && a.missesInPackedStruct() && !assumed[a.Root]:
			p.reportPackedField(&a, p.packedStep(a.Packed, packed))
		}
	}
	raised.offer(p)
}

// measure fills in the size and the claim. It reports false if the access touches nothing that can be measured.
func (p *pass) measure(a *access) bool {
	a.size, a.claim = a.Length, a.Align.Bytes
	implied := uint64(1)
	if a.Type != nil {
		info, _ := p.Layout.Of(a.Type)
		if a.size, implied = info.StoreSize, info.Align; info.TooLarge {
			return false
		}
		if (a.Kind == irread.AtomicRMWAccess || a.Kind == irread.CmpXchgAccess) && bits.OnesCount64(a.size) == 1 {
			implied = a.size
		}
		if p.holdsDXCVector(a.Type) {
			implied = 1
		}
	}
	if a.claim == 0 {
		a.claim = implied
	}
	return a.size > 0
}

// alignAt returns the alignment of the address that lies offset bytes from one aligned to align.
func alignAt(align uint64, offset int64) uint64 {
	return 1 << bits.TrailingZeros64(align|uint64(offset))
}

// missesInPackedStruct reports whether the access is misaligned wherever its packed struct is aligned.
// What holds the struct may place it so as to make up for that, and then the whole offset shows it.
func (a *access) missesInPackedStruct() bool {
	return alignAt(a.claim, a.PackedOffset) < alignAt(a.claim, int64(a.PackedStrides)) && alignAt(a.claim, a.Offset) < a.claim
}

func (p *pass) accessName(a *access) string {
	switch a.Kind {
	case irread.LoadAccess:
		return "load of " + typeName(a.Type)
	case irread.StoreAccess:
		return "store of " + typeName(a.Type)
	case irread.AtomicRMWAccess:
		return "atomicrmw of " + typeName(a.Type)
	case irread.CmpXchgAccess:
		return "cmpxchg of " + typeName(a.Type)
	case irread.MemsetAccess:
		return "memset of " + byteCount(a.size)
	default:
		return "copy of " + byteCount(a.size)
	}
}

func (p *pass) reportOutOfBounds(a *access, e extent) {
	verb := "writes"
	if a.Kind == irread.LoadAccess || a.Kind == irread.CopyFromAccess {
		verb = "reads"
	}
	// Where the access starts inside the object, its size is the likelier fault.
	span := a.PointerSpan
	if a.Offset >= 0 && uint64(a.Offset) < e.size {
		span = a.SizeSpan
	}
	object := a.Root.Object
	limit := "which has only " + byteCount(e.size)
	if a.Offset < 0 {
		limit = "before its start"
	} else if e.size == 0 {
		limit = "which is empty"
	}
	d := p.report(ruleOutOfBounds, span, "this %s %s %s of %s, %s", p.accessName(a), verb, byteRange(a.Offset, a.size), p.objectName(object), limit)
	contents := typeName(object.Type)
	if object.Count != nil {
		contents = fmt.Sprintf("%d times %s", object.Count.Int, contents)
	}
	note(d, object.Span, "the %s holds %s, %s in all", objectNoun(object), contents, byteCount(e.size))
	p.noteArithmetic(d, a)
}

// claimed returns the place and the wording of the alignment that an access promises.
func (a *access) claimed() (diag.Span, string) {
	if a.Align.Bytes == 0 {
		return a.SizeSpan, fmt.Sprintf("has no 'align', so LLVM takes it to promise align %d", a.claim)
	}
	return a.Align.Span, fmt.Sprintf("promises align %d", a.claim)
}

func (p *pass) reportMisaligned(a *access, e extent, raised *raisings) {
	object, actual := a.Root.Object, alignAt(e.align, a.Offset)
	name := p.objectName(object)
	span, promise := a.claimed()
	where := name
	if a.Offset != 0 {
		where = fmt.Sprintf("offset %d of %s", a.Offset, name)
	}
	d := p.report(ruleMisaligned, span, "this %s %s, but %s is only aligned to %d", p.accessName(a), promise, where, actual)
	origin := ""
	if object.Align.Bytes == 0 {
		origin = ", since it has no 'align'"
	}
	note(d, object.Span, "the %s holds %s and is aligned to %d%s", objectNoun(object), typeName(object.Type), e.align, origin)
	p.noteArithmetic(d, a)
	if alignAt(a.claim, a.Offset) == a.claim && canRealign(object) {
		d.Message += fmt.Sprintf("; give %s 'align %d'", name, a.claim)
		raised.add(object, a.claim, len(p.findings)-1)
	} else {
		a.offerLowering(d, actual)
	}
}

// canRealign is false where another module, or the neighbours in a section, depend on the object's alignment.
func canRealign(object *irread.Object) bool {
	return object.Kind != irread.ByVal && object.Linkage == irread.Definitive && !object.Section
}

// offerLowering never does for an atomic, which would become a call into a library.
func (a *access) offerLowering(d *diag.Diagnostic, actual uint64) {
	if a.Atomic {
		d.Message += "; an atomic needs its alignment, so move the value"
		return
	}
	d.Message += fmt.Sprintf("; if the address is right, write 'align %d'", actual)
	d.Fix = &diag.Fix{Title: fmt.Sprintf("Lower the access's alignment to %d", actual), Edits: []diag.Edit{a.Align.Edit(actual)}}
}

// packedStep returns g's first step into a packed struct. known remembers it, as many accesses may share a long GEP.
func (p *pass) packedStep(g *irread.GEP, known map[*irread.GEP]gep.Step) gep.Step {
	if _, seen := known[g]; !seen {
		steps := gep.Of(p.Module, g).Steps
		known[g] = steps[slices.IndexFunc(steps, func(step gep.Step) bool {
			s, ok := step.Within.(*types.StructType)
			return ok && s.Packed
		})]
	}
	return known[g]
}

func (p *pass) reportPackedField(a *access, packed gep.Step) {
	span, promise := a.claimed()
	d := p.report(ruleMisaligned, span, "this %s %s, but its address is at offset %d of the packed struct %s",
		p.accessName(a), promise, a.PackedOffset, typeName(packed.Within))
	p.noteField(d, packed.Within, int(packed.Index.Int), "field %d is at offset %d, as a packed struct has no padding", packed.Index.Int, packed.Bytes)
	p.noteArithmetic(d, a)
	// The struct itself promises no alignment, so only 1 is sure.
	a.offerLowering(d, 1)
}

// raisings gives all findings on one object the same fix, to the largest alignment that any of them needs.
type raisings struct {
	needs    map[*irread.Object]uint64
	findings map[int]*irread.Object
}

func (r *raisings) add(object *irread.Object, align uint64, finding int) {
	if r.needs == nil {
		r.needs, r.findings = map[*irread.Object]uint64{}, map[int]*irread.Object{}
	}
	r.needs[object], r.findings[finding] = max(r.needs[object], align), object
}

func (r *raisings) offer(p *pass) {
	for finding, object := range r.findings {
		p.findings[finding].Fix = &diag.Fix{
			Title: fmt.Sprintf("Raise the alignment of %s to %d", p.objectName(object), r.needs[object]),
			Edits: []diag.Edit{object.Align.Edit(r.needs[object])},
		}
	}
}
