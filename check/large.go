package check

import (
	"slices"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irtype"
)

// findTooLargeTypes reports only the innermost type that is too large, not all that hold it.
func findTooLargeTypes(p *pass) {
	tooLarge := func(t types.Type) bool {
		info, _ := p.Layout.Of(t)
		return info.TooLarge
	}
	judge := func(t types.Type, span diag.Span) {
		if tooLarge(t) && !slices.ContainsFunc(irtype.Parts(t), tooLarge) {
			info, _ := p.Layout.Of(t)
			p.report(ruleTypeTooLarge, span, "%s takes 2^61 bytes or more, which LLVM cannot count; it silently wraps the store size to %s",
				typeName(t), byteCount(info.StoreSize))
		}
	}
	for _, use := range p.Composites {
		judge(use.Type, use.Span)
	}
	for _, def := range p.Types {
		if p.Definition(def.Type) == def {
			judge(def.Type, def.Span)
		}
	}
}
