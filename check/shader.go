package check

import (
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

func (p *pass) isDXIL() bool { return strings.HasPrefix(p.Triple.Value, "dxil") }

// isResource reports whether object stands for a shader's resource or cbuffer member. The back end
// replaces every access to one, so neither DXC nor clang gives its 'align' any meaning.
func (p *pass) isResource(object *irread.Object) bool {
	return object.Linkage == irread.Declared && (p.isDXIL() || strings.Contains(p.Triple.Value, "-vulkan"))
}

// holdsExplicitLayout reports whether t's real size is declared rather than the one that LLVM gives it.
func (p *pass) holdsExplicitLayout(t types.Type) bool {
	return p.hasExplicitLayouts() && holds(t, p.explicit.holds, func(part types.Type) bool {
		_, explicit := irtype.Explicit(part)
		return explicit
	})
}

// holdsPaddedLanes reports whether t holds a vector that is larger to DXC, which pads each lane, than to LLVM.
func (p *pass) holdsPaddedLanes(t types.Type) bool {
	return p.isDXIL() && holds(t, p.paddedLanes, func(part types.Type) bool {
		vector, ok := part.(*types.VectorType)
		if !ok {
			return false
		}
		lane, _ := p.Layout.Of(vector.ElemType)
		return lane.Size > lane.StoreSize
	})
}

// holdsDXCVector reports whether t holds a vector in a module of DXC, which aligns one as it does a single lane.
func (p *pass) holdsDXCVector(t types.Type) bool {
	return p.Triple.Value == "dxil-ms-dx" && holds(t, p.vectors, types.IsVector)
}

// holds reports whether t or anything that it holds by value is wanted. known remembers the answers.
func holds(t types.Type, known map[types.Type]bool, wanted func(types.Type) bool) bool {
	found, seen := known[t]
	if seen {
		return found
	}
	known[t] = false // ends a cycle
	found = wanted(t)
	if isStructOrArray(t) {
		for _, part := range irtype.Parts(t) {
			found = found || holds(part, known, wanted)
		}
	}
	known[t] = found
	return found
}
