package irread

import (
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irtype"
)

// places is a set of the kinds of memory.
type places uint8

const (
	onTheStack places = 1 << iota
	inAGlobal
)

// barredPlaces returns where LLVM 22 does not allow t, if it is a target type.
func barredPlaces(t types.Type) places {
	target, ok := t.(*irtype.Target)
	if !ok {
		return 0
	}
	switch name := target.Extension; {
	case name == "dx.Padding", name == "spirv.Padding", name == "amdgcn.named.barrier":
		return onTheStack
	case name == "spirv.IntegralConstant", name == "spirv.Literal":
	case strings.HasPrefix(name, "spirv."), strings.HasPrefix(name, "dx."):
		return 0
	}
	return inAGlobal
}

// memoryUse is a type put into memory, or moved to or from it.
type memoryUse struct {
	t         types.Type
	verb      string
	place     places
	needsSize bool
	unaligned bool // it states no alignment, so LLVM's parser works one out on the spot
}

// reportUnfitTypes reports each type that cannot be where an object or an access puts it, once for each kind of use.
func (b *builder) reportUnfitTypes() {
	judged := map[memoryUse]bool{}
	judge := func(use memoryUse, span diag.Span) {
		if use.t != nil && !isScalar(use.t) && !b.fitsAnywhere(use) && !judged[use] {
			judged[use] = true
			b.reportUnfit(use, span)
		}
	}
	for _, o := range b.m.Objects {
		switch o.Kind {
		case Alloca:
			judge(memoryUse{o.Type, "allocated", onTheStack, true, o.Align.Bytes == 0}, o.TypeSpan)
		case Global:
			judge(memoryUse{t: o.Type, verb: "a global's type", place: inAGlobal}, o.TypeSpan)
		case ByVal:
			judge(memoryUse{t: o.Type, verb: "passed byval", needsSize: true}, o.TypeSpan)
		default:
		}
	}
	for _, a := range b.m.Accesses {
		judge(memoryUse{t: a.Type, verb: "loaded or stored", needsSize: true, unaligned: a.Align.Bytes == 0}, a.SizeSpan)
	}
}

// fitsAnywhere spares nearly every use the cost of being remembered.
func (b *builder) fitsAnywhere(use memoryUse) bool {
	info, sized := b.m.Layout.Of(use.t)
	return sized && !info.Scalable && !use.unaligned && !b.anyBarred
}

func (b *builder) reportUnfit(use memoryUse, span diag.Span) {
	info, sized := b.m.Layout.Of(use.t)
	facts := b.factsOf(use.t)
	if facts == nil {
		facts = &typeFacts{}
	}
	switch {
	case facts.faulty:
	case use.needsSize && !sized:
		b.report(RuleInvalidType, span, "%s has no size, so it cannot be %s", shortType(use.t), use.verb)
	case use.place == inAGlobal && info.Scalable:
		b.report(RuleInvalidType, span, "%s has a size that is only known at run time, so it cannot be %s", shortType(use.t), use.verb)
	case facts.barred&use.place != 0:
		b.report(RuleInvalidType, span, "%s cannot be %s, since LLVM does not allow that of a target type in it", shortType(use.t), use.verb)
	case use.unaligned && facts.last != nil && facts.last.Span.Start > span.Start:
		name := b.excerpt(facts.last.Span)
		b.report(RuleInvalidType, span, "%s cannot be %s without an 'align' above the definition of %s; move that up", shortType(use.t), use.verb, name).Notes =
			[]diag.Note{{Span: facts.last.Span, Message: name + " is defined here"}}
	}
}
