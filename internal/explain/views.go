package explain

import (
	"math"
	"slices"

	"github.com/irlayout/irlayout/internal/field"
	"github.com/irlayout/irlayout/irread"
)

// view is a source type that the debug info says lies at some distance from an anchor.
type view struct {
	start   int64
	of      *irread.DebugType // never an alias
	name    string            // of the variable, or an expression such as "list->head"
	pointed bool              // name points to it, rather than being it
	within  subtree           // the blocks that this is said of
}

// views holds what is said of one anchor.
type views struct {
	variables, pointees []view
	crowded             bool // there were more than are kept, and one of those might disagree
}

const (
	mostViews  = 128
	mostRivals = 8
)

// collectViews reads every variable of the debug info, once.
func (e *Explainer) collectViews() {
	m := e.module
	e.anchors = &anchors{module: m, known: map[*irread.Value]address{}}
	e.views = map[*irread.Value]*views{}
	slots := map[*irread.Value]irread.DebugVariable{}
	for _, variable := range m.Variables {
		variable = m.Dereferenced(variable)
		described, ok := m.Describe(variable)
		if !ok || described.Name == "" || described.Type.Underlying() == nil {
			continue
		}
		within := everywhere
		if record, local := m.RecordOffset(variable); local {
			within = e.blockAt(record)
		}
		if !variable.IsAddress {
			e.addPointee(variable.Value, described, within)
			continue
		}
		e.addView(variable.Value, view{of: described.Type.Underlying(), name: field.Printable(described.Name), within: within})
		if object := variable.Value.Object; object != nil && object.Kind == irread.Alloca {
			slots[variable.Value] = described
		}
	}
	// Unoptimized rustc output copies each pointer to a slot for the debugger, and goes on using the original.
	for _, spill := range m.Spills {
		if described, ok := slots[spill.Slot]; ok {
			e.addPointee(spill.Pointer, described, e.blockAt(spill.At))
		}
	}
}

// everywhere is where a global variable's debug info holds.
var everywhere = subtree{0, math.MaxInt32}

func (e *Explainer) blockAt(offset int32) subtree {
	if e.blocks == nil {
		e.blocks = readBlocks(e.module.Text, e.part)
	}
	return e.blocks.at(offset)
}

func (e *Explainer) addPointee(pointer *irread.Value, variable irread.DebugVariable, within subtree) {
	if to := pointee(variable.Type); to != nil {
		e.addView(pointer, view{of: to, name: field.Printable(variable.Name), pointed: true, within: within})
	}
}

// pointee returns what t points to, if that has fields or elements. A char * or a void * may point at anything.
func pointee(t *irread.DebugType) *irread.DebugType {
	if t = t.Underlying(); t == nil || t.Kind != irread.PointerDebugType {
		return nil
	}
	if t = t.Base().Underlying(); t == nil || t.Incomplete || !isAggregate(t) {
		return nil
	}
	return t
}

func isAggregate(t *irread.DebugType) bool {
	return t.Kind == irread.StructDebugType || t.Kind == irread.UnionDebugType || t.Kind == irread.ArrayDebugType
}

func (e *Explainer) addView(pointer *irread.Value, v view) {
	at := e.anchors.of(pointer)
	// How one function looks at a global says nothing of how another does.
	if at.anchor == nil || (v.within != everywhere && at.anchor.Object != nil && at.anchor.Object.Kind == irread.Global) {
		return
	}
	all := e.views[at.anchor]
	if all == nil {
		all = &views{}
		e.views[at.anchor] = all
	}
	list := &all.variables
	if v.start = at.offset; v.pointed {
		list = &all.pointees
	}
	switch {
	case slices.ContainsFunc(*list, v.repeats):
	case len(*list) == mostViews:
		all.crowded = true
	default:
		*list = append(*list, v)
	}
}

func (v *view) repeats(other view) bool {
	return other.start == v.start && other.of == v.of && other.within.dominates(v.within)
}

// inForce returns the views that are said on every way to a block.
func inForce(list []view, block subtree) (found []view) {
	for _, v := range list {
		if v.within.dominates(block) {
			found = append(found, v)
		}
	}
	return found
}

// sighting is a byte as one view shows it.
type sighting struct {
	view
	field.SourcePlace
	subscript string // where the pointer itself is what a varying index moves
}

// expression returns the place as C would write it.
func (s *sighting) expression() string {
	switch {
	case !s.pointed || s.subscript != "":
		return s.name + s.subscript + s.Route
	case s.Route == "":
		return "*" + s.name
	case s.Route[0] == '.':
		return s.name + "->" + s.Route[1:]
	}
	return "(*" + s.name + ")" + s.Route
}

// look returns the byte at offset as the outermost of the views shows it. ok is false if none
// holds it, or if two disagree, as when a pointer is cast to unrelated types.
func (e *Explainer) look(list []view, offset int64, step field.Step) (seen sighting, ok bool) {
	var holders []view
	var widest uint64
	for _, v := range list {
		if offset >= v.start && (uint64(offset-v.start) < v.of.Bits/8 || e.names.OpenEnded(v.of)) {
			holders, widest = append(holders, v), max(widest, v.of.Bits)
		}
	}
	rivals := 0
	for _, v := range holders {
		if v.of.Bits != widest {
			continue
		}
		if rivals++; rivals > mostRivals {
			break
		}
		if seen, ok = e.through(v, offset, step); ok && seen.accountsFor(holders, offset) {
			return seen, true
		}
	}
	return sighting{}, false
}

func (e *Explainer) through(v view, offset int64, step field.Step) (seen sighting, ok bool) {
	seen.view = v
	if v.pointed && step.Stride > 0 && step.Stride == v.of.Bits/8 {
		seen.subscript, step = "["+step.Index+"]", field.Step{}
	}
	seen.SourcePlace, ok = e.names.InSource(v.of, uint64(offset-v.start), step)
	return seen, ok
}

// accountsFor reports whether each of the views is a level of the sighting, or lies within the union or enum that it ends in.
func (s *sighting) accountsFor(others []view, offset int64) bool {
	last := s.Levels[len(s.Levels)-1]
	for _, v := range others {
		level := field.Level{Type: v.of, Offset: uint64(offset - v.start)}
		within := isAggregate(last.Type) && level.Offset <= last.Offset && v.of.Bits <= last.Type.Bits
		if !slices.Contains(s.Levels, level) && (!within || len(s.Levels) == 1) {
			return false
		}
	}
	return true
}
