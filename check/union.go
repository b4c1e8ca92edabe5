package check

import (
	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

// hole is a run of bytes that a value of some type does not carry. Its size is 0 where there is none.
type hole struct {
	offset, size uint64
	union        types.Type // the outermost union that it lies in, if any
}

// holeFinder remembers the first hole of each aggregate, and the first that lies in a union.
type holeFinder struct {
	p     *pass
	known map[types.Type]holes
}

type holes struct{ first, inUnion hole }

func findUnionCopies(p *pass) {
	finder := holeFinder{p, map[types.Type]holes{}}
	for _, a := range p.Accesses {
		if a.Kind != irread.LoadAccess || !isStructOrArray(a.Type) {
			continue
		}
		if info, sized := p.Layout.Of(a.Type); !sized || info.Scalable || info.TooLarge {
			continue
		}
		h := finder.of(a.Type).inUnion
		if h.size == 0 {
			continue
		}
		whose := "its"
		if h.union != a.Type {
			whose = typeName(h.union) + "'s"
		}
		info, _ := p.Layout.Of(a.Type)
		d := p.report(ruleUnionCopy, a.SizeSpan, "loading %s as a value drops %s, a hole in %s IR type where the union's other members may keep data; copy all %s with memcpy",
			typeName(a.Type), byteRange(int64(h.offset), h.size), whose, byteCount(info.Size))
		p.noteDefinition(d, h.union, ", as just one of its members")
	}
}

func isStructOrArray(t types.Type) bool {
	switch t.(type) {
	case *types.StructType, *types.ArrayType:
		return true
	}
	return false
}

func (f *holeFinder) of(t types.Type) (found holes) {
	info, _ := f.p.Layout.Of(t)
	if !isStructOrArray(t) || info.Size == 0 {
		return holes{first: hole{offset: info.StoreSize, size: info.Size - info.StoreSize}}
	}
	if known, ok := f.known[t]; ok {
		return known
	}
	keepFirst := func(kept *hole, h hole, base uint64) {
		if kept.size == 0 {
			*kept = h
			kept.offset += base
		}
	}
	var end uint64
	for i, part := range irtype.Parts(t) {
		var start uint64
		if info.Offsets != nil {
			start = info.Offsets[i]
		}
		inner := f.of(part)
		keepFirst(&found.first, hole{size: start - end}, end)
		keepFirst(&found.first, inner.first, start)
		keepFirst(&found.inUnion, inner.inUnion, start)
		partInfo, _ := f.p.Layout.Of(part)
		end = start + partInfo.Size
	}
	if _, isStruct := t.(*types.StructType); isStruct {
		keepFirst(&found.first, hole{size: info.Size - end}, end)
	}
	if irtype.IsUnion(t) {
		found.inUnion = hole{found.first.offset, found.first.size, t}
	}
	f.known[t] = found
	return found
}
