package check

import (
	"math/bits"

	"github.com/irlayout/irlayout/irread"
)

// extent is what can be relied on about an object's memory.
type extent struct {
	size    uint64
	bounded bool   // size is the whole of it
	align   uint64 // 0 if not known
}

func (p *pass) extentOf(object *irread.Object) extent {
	if object.Kind == irread.StructReturn || object.Kind == irread.BufferElement || p.isResource(object) || p.holdsPaddedLanes(object.Type) {
		return extent{}
	}
	e := extent{align: object.Align.Bytes}
	info, sized := p.Layout.Of(object.Type)
	if !sized || info.TooLarge || p.holdsExplicitLayout(object.Type) {
		return e
	}
	e.size, e.bounded = info.Size, !info.Scalable && object.Linkage <= irread.Equivalent
	if count := object.Count; count != nil {
		var carry uint64
		carry, e.size = bits.Mul64(e.size, uint64(count.Int))
		e.bounded = e.bounded && count.Kind == irread.IntegerOperand && count.Int >= 0 && carry == 0 && count.Big().IsInt64()
	}
	// For a byval argument, the code generator chooses.
	if e.align == 0 && object.Kind != irread.ByVal {
		e.align = object.ImpliedAlign(info)
	}
	return e
}

func (p *pass) objectName(object *irread.Object) string {
	if object.Address.Span.Empty() {
		return "the unnamed " + objectNoun(object)
	}
	return p.written(object.Span)
}

func objectNoun(object *irread.Object) string {
	switch object.Kind {
	case irread.Alloca:
		return "alloca"
	case irread.Global:
		return "global"
	case irread.ByVal:
		return "byval argument"
	case irread.StructReturn:
		return "sret argument"
	default:
		return "buffer element"
	}
}
