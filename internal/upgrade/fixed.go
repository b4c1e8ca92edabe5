package upgrade

import (
	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

// refuseFixedTypes points to each type that must change, where something that we cannot rewrite depends on its shape.
func (u *upgrader) refuseFixedTypes() {
	refuseEach := func(uses []irread.TypeUse, search func(types.Type) types.Type, why string) {
		for _, use := range uses {
			if culprit := search(use.Type); culprit != nil {
				u.refuse(use.Span, "%s needs padding in memory, but %s", typeName(culprit), why)
			}
		}
	}
	rewrittenIn := searchFor(u.isRewritten)
	refuseEach(u.found.dictated, rewrittenIn, "an intrinsic or inline assembly dictates its shape here; store its fields one by one")
	refuseEach(u.found.indexed, searchFor(func(t types.Type) bool { return u.isNarrow(t) || u.isRewritten(t) }),
		"this intrinsic selects its parts by number; use a getelementptr")
	refuseEach(u.found.passed, searchFor(u.gainsBytes), "the padding would become part of this value; pass a pointer to it instead")
	if u.found.typeAnnotations {
		refuseEach(u.found.annotated, searchFor(func(t types.Type) bool { return u.paddingOf(t) != nil }),
			"!dx.typeAnnotations describes its fields by number")
	}
	u.refuseTargetTypes(rewrittenIn)
	u.refuseCmpXchgResults()
}

func (u *upgrader) gainsBytes(t types.Type) bool {
	p := u.paddingOf(t)
	return u.isSpread(t) || (p != nil && p.hasBytes)
}

func (u *upgrader) refuseTargetTypes(rewrittenIn func(types.Type) types.Type) {
	for _, use := range u.Composites {
		if _, isTarget := use.Type.(*irtype.Target); !isTarget {
			continue
		}
		was, _ := u.Layout.Of(use.Type)
		if is, _ := u.natural.Of(use.Type); was.Size != is.Size || was.Align != is.Align || rewrittenIn(use.Type) != nil {
			u.refuse(use.Span, "%s depends on the alignment of i8, and only its target knows how", typeName(use.Type))
		}
	}
}

// refuseCmpXchgResults looks for { T, i1 }, which cmpxchg yields without a word of it in the text.
func (u *upgrader) refuseCmpXchgResults() {
	results := map[types.Type]types.Type{}
	for _, use := range u.Composites {
		if s, ok := use.Type.(*types.StructType); ok && !s.Packed && len(s.Fields) == 2 && s.Fields[1] == types.I1 && u.isRewritten(s) {
			results[s.Fields[0]] = s
		}
	}
	for _, access := range u.Accesses {
		if result := results[access.Type]; result != nil && access.Kind == irread.CmpXchgAccess {
			u.refuse(access.SizeSpan, "%s needs padding in memory, but cmpxchg dictates its shape here; store its fields one by one", typeName(result))
		}
	}
}
