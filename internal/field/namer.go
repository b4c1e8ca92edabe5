package field

import (
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

// Namer names the fields of one module. It reads the debug info when it is first
// asked, and keeps what it learns, so goroutines may not share it.
type Namer struct {
	module *irread.Module

	labels  map[*types.StructType][]Label // nil until the debug info is read
	tried   map[pair]bool
	pending []pair
	budget  int

	scopedNames map[*irread.DebugType]string
	shapes      map[*irread.DebugType]*shape
	declared    map[types.Type][]Slot
}

// pair is an IR struct and a source type that it may stand for.
type pair struct {
	ir    *types.StructType
	debug *irread.DebugType
}

// pairingBudget bounds the fields and members compared in a module. Many structs and many
// source types can share a name, and each of the one must be held against each of the other.
const pairingBudget = 5_000_000

// NewNamer returns a namer for m. It does no work yet.
func NewNamer(m *irread.Module) *Namer {
	return &Namer{
		module: m, budget: pairingBudget, tried: map[pair]bool{},
		scopedNames: map[*irread.DebugType]string{}, shapes: map[*irread.DebugType]*shape{}, declared: map[types.Type][]Slot{},
	}
}

// Label returns what the source calls field i of s. Where several source types fit s, all must agree on it.
func (n *Namer) Label(s *types.StructType, i int) Label {
	if n.labels == nil {
		n.labels = map[*types.StructType][]Label{}
		n.pairByVariable()
		n.pairByName()
		if n.budget < 0 {
			// A type that was never compared might have disagreed.
			clear(n.labels)
		}
	}
	if labels := n.labels[s]; labels != nil {
		return labels[i]
	}
	return Label{}
}

// pairByVariable starts from the allocas, globals and parameters that are source variables.
func (n *Namer) pairByVariable() {
	m := n.module
	optimized := m.Optimized()
	for _, variable := range m.Variables {
		object := variable.Value.Object
		if object == nil {
			continue
		}
		s, _ := ElementStruct(object.Type)
		if variable = m.Dereferenced(variable); s == nil || !variable.IsAddress {
			continue
		}
		described, ok := m.Describe(variable)
		if !ok {
			continue
		}
		// A variable may be only the start of its object, or live in a slot that was made for another.
		debug := elementType(described.Type)
		trusted := !fromClang(s) && (!optimized || object.Kind == irread.Global)
		if trusted || namedAlike(s, debug) {
			n.propose(s, debug)
		}
	}
	n.settle()
}

// pairByName gives each struct that is still unpaired the source types of its name, namespaces included.
func (n *Namer) pairByName() {
	type key struct {
		name       string
		localCrate bool // rustc leaves the crate out of the names of its own types
	}
	byName := map[key][]*irread.DebugType{}
	for _, t := range n.module.DebugTypes() {
		if under := t.Underlying(); under == nil || under.Kind != irread.StructDebugType || t.Name == "" || (under != t && under.Name != "") {
			continue
		}
		name := n.scopedName(t, 0)
		byName[key{name, false}] = append(byName[key{name, false}], t)
		if _, inCrate, ok := strings.Cut(name, "::"); ok {
			byName[key{inCrate, true}] = append(byName[key{inCrate, true}], t)
		}
	}
	for _, def := range n.module.Types {
		s, ok := def.Type.(*types.StructType)
		if !ok || n.labels[s] != nil || len(byName) == 0 {
			continue
		}
		candidates := byName[key{plainName(s), false}]
		if candidates == nil && !fromClang(s) {
			candidates = byName[key{plainName(s), true}]
		}
		for i := 0; i < len(candidates) && n.budget >= 0; i++ {
			n.propose(s, candidates[i])
		}
	}
	n.settle()
}

// propose queues a pair, unless their sizes already tell them apart.
func (n *Namer) propose(s *types.StructType, debug *irread.DebugType) {
	n.budget--
	p := pair{s, debug.Underlying()}
	if p.debug == nil || p.debug.Kind != irread.StructDebugType || p.debug.Incomplete || s.TypeName == "" || irtype.IsUnion(s) {
		return
	}
	if n.sameSize(s, p.debug.Bits) && !n.tried[p] {
		n.budget -= pairCost
		n.tried[p], n.pending = true, append(n.pending, p)
	}
}

// pairCost is what keeping a pair counts for, beside comparing one field.
const pairCost = 10

// settle compares the queued pairs, and those of the structs nested in each that fits.
func (n *Namer) settle() {
	for len(n.pending) > 0 && n.budget >= 0 {
		p := n.pending[len(n.pending)-1]
		n.pending = n.pending[:len(n.pending)-1]
		n.budget -= len(p.ir.Fields) + len(p.debug.Members())
		labels, fits := n.match(p)
		if !fits {
			continue
		}
		for i, earlier := range n.labels[p.ir] {
			if labels[i] != earlier {
				labels[i] = Label{}
			}
		}
		n.labels[p.ir] = labels
	}
}

// sameSize allows for clang's twin of a class without its tail padding, which a derived class may fill.
func (n *Namer) sameSize(t types.Type, bits uint64) bool {
	info, sized := n.module.Layout.Of(t)
	if !sized || info.Scalable || info.TooLarge {
		return false
	}
	s, isStruct := t.(*types.StructType)
	return 8*info.Size == bits || (isStruct && 8*info.Size < bits && isBaseTwin(s))
}

// deepestArray bounds each look through arrays of arrays.
const deepestArray = 16

// ElementStruct returns the struct that t is, or is an array of, and the number of arrays around it. s is nil if there is none.
func ElementStruct(t types.Type) (s *types.StructType, dimensions int) {
	for array, ok := t.(*types.ArrayType); ok && dimensions < deepestArray; array, ok = t.(*types.ArrayType) {
		t, dimensions = array.ElemType, dimensions+1
	}
	s, _ = t.(*types.StructType)
	return s, dimensions
}

// elementType sees through arrays, and keeps the typedefs of what they hold.
func elementType(t *irread.DebugType) *irread.DebugType {
	for range deepestArray {
		array := t.Underlying()
		if array == nil || array.Kind != irread.ArrayDebugType {
			break
		}
		t = array.Base()
	}
	return t
}
