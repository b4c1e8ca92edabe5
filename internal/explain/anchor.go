package explain

import (
	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/irread"
)

// address is a pointer as a constant distance from its anchor: the nearest value before it that is
// neither a cast nor a constant GEP. It stops at an index that varies.
type address struct {
	anchor *irread.Value // nil if there is none, as in a cycle
	offset int64
}

// anchors remembers each address, so a module costs one walk for each GEP.
type anchors struct {
	module *irread.Module
	known  map[*irread.Value]address
	walk   gep.Walk
}

func (a *anchors) of(pointer *irread.Value) address {
	type link struct {
		value *irread.Value
		moves int64
		bits  uint64
	}
	var chain []link
	found := address{}
	for pointer != nil {
		if known, ok := a.known[pointer]; ok {
			found = known
			break
		}
		if pointer.Kind != irread.CastValue && !a.isConstantGEP(pointer) {
			found = address{anchor: pointer}
			break
		}
		next := link{value: pointer, bits: 64}
		if pointer.Kind == irread.CastValue {
			pointer = pointer.From
		} else {
			next.moves, next.bits = a.walk.Offset, gep.IndexBits(a.module, pointer.GEP)
			pointer = pointer.GEP.Base.Value
		}
		// Marking it unknown is what ends a cycle.
		a.known[next.value], chain = address{}, append(chain, next)
	}
	for i := len(chain) - 1; i >= 0; i-- {
		found.offset = gep.Wrap(found.offset+chain[i].moves, chain[i].bits)
		a.known[chain[i].value] = found
	}
	return found
}

func (a *anchors) isConstantGEP(v *irread.Value) bool {
	if v.Kind != irread.GEPValue {
		return false
	}
	if a.walk.Retrace(a.module, v.GEP); !a.walk.Fixed {
		a.known[v] = address{anchor: v}
	}
	return a.walk.Fixed
}
