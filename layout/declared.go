package layout

import (
	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irtype"
)

type declaredSize struct {
	bytes    uint64
	explicit bool // the type is or holds a dx.Layout or spirv.Layout
}

// DeclaredSize returns the bytes that a field covers in an HLSL buffer: its store size, or a nested layout's own size.
// For an aggregate of layouts, whose strides are not declared, it is the least that they could cover.
func (c *Cache) DeclaredSize(t types.Type) uint64 {
	if c.declared == nil {
		c.declared = map[types.Type]declaredSize{}
	}
	return c.declaredSize(t).bytes
}

func (c *Cache) declaredSize(t types.Type) declaredSize {
	if nested, ok := irtype.Explicit(t); ok {
		return declaredSize{uint64(nested.Size), true}
	}
	size, seen := c.declared[t]
	if seen {
		return size
	}
	c.declared[t] = size // what a type that contains itself will find
	if _, isTarget := t.(*irtype.Target); !isTarget {
		for _, part := range irtype.Parts(t) {
			inner := c.declaredSize(part)
			size = declaredSize{size.bytes + inner.bytes, size.explicit || inner.explicit}
		}
	}
	if array, ok := t.(*types.ArrayType); ok {
		size.bytes *= array.Len
	}
	if !size.explicit {
		info, _ := c.Of(t)
		size.bytes = info.StoreSize
	}
	c.declared[t] = size
	return size
}
