package irread

import (
	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irtype"
)

// typeFacts is what holds for a type and all that it contains by value.
type typeFacts struct {
	faulty  bool
	barred  places // where a target type in it may not be
	depth   int32
	last    *TypeDef // the struct in it that is defined furthest down
	onStack int32    // its place on the survey's stack, from 1, while it is there
}

// Faulty reports whether t holds a type that is undefined, illegal or recursive.
// That is among the module's Errors already, so nothing more should be said of t.
func (m *Module) Faulty(t types.Type) bool {
	facts := m.types.factsOf(t)
	return facts != nil && facts.faulty
}

// LastDefined returns the definition that stands furthest down among t and the structs that it holds,
// or nil if there are none. To LLVM's parser, t has no size above that place.
func (m *Module) LastDefined(t types.Type) *TypeDef {
	if facts := m.types.factsOf(t); facts != nil {
		return facts.last
	}
	return nil
}

func isAggregate(t types.Type) bool {
	switch t.(type) {
	case *types.StructType, *types.ArrayType, *irtype.Target:
		return true
	}
	return false
}

func (t *typeTable) factsOf(of types.Type) *typeFacts {
	if !isAggregate(of) {
		return nil
	}
	if facts := t.facts[of]; facts != nil {
		return facts
	}
	t.survey(of)
	return t.facts[of]
}

// surveyAll surveys every type of the module. If one is too deep, it returns its place and false.
func (t *typeTable) surveyAll() (diag.Span, bool) {
	for _, def := range t.m.Types {
		if facts := t.factsOf(def.Type); facts != nil && facts.depth > MaxTypeDepth {
			return def.Span, false
		}
	}
	for _, use := range t.m.Composites {
		if t.factsOf(use.Type).depth > MaxTypeDepth {
			return use.Span, false
		}
	}
	return diag.Span{}, true
}

type surveyFrame struct {
	of    types.Type
	named *namedType
	facts *typeFacts
	parts []types.Type
	next  int
	// cycleTop is the highest place on the stack, up to this one, that lies on a reported cycle.
	cycleTop int32
}

// survey finds the facts of root and its parts, and reports cycles. It keeps its own stack,
// since it is what shows that the types are shallow enough for others to recurse over.
func (t *typeTable) survey(root types.Type) {
	var stack []surveyFrame
	enter := func(of types.Type) {
		frame := surveyFrame{of: of, parts: irtype.Parts(of)}
		frame.facts = &typeFacts{faulty: of == brokenType, barred: barredPlaces(of), depth: 1, onStack: int32(len(stack) + 1)}
		t.anyBarred = t.anyBarred || frame.facts.barred != 0
		if s, ok := of.(*types.StructType); ok && t.defs[s] != nil {
			frame.named = t.defs[s]
			frame.facts.faulty, frame.facts.last = frame.named.faulty || frame.named.def == nil, frame.named.def
		}
		if len(stack) > 0 {
			frame.cycleTop = stack[len(stack)-1].cycleTop
		}
		t.facts[of], stack = frame.facts, append(stack, frame)
	}
	for enter(root); len(stack) > 0; {
		top := &stack[len(stack)-1]
		if top.next == len(top.parts) {
			top.facts.onStack, stack = 0, stack[:len(stack)-1]
			continue
		}
		if part := top.parts[top.next]; isAggregate(part) {
			facts := t.facts[part]
			if facts == nil {
				enter(part)
				continue
			}
			if facts.onStack == 0 {
				top.absorb(facts)
			} else {
				t.closeCycle(stack[facts.onStack-1:])
			}
		}
		top.next++
	}
}

func (f *surveyFrame) absorb(part *typeFacts) {
	f.facts.faulty = f.facts.faulty || part.faulty
	f.facts.depth = max(f.facts.depth, part.depth+1)
	// A target type has its size and its places whatever its parameters are.
	if _, isTarget := f.of.(*irtype.Target); isTarget {
		return
	}
	f.facts.barred |= part.barred
	if part.last != nil && (f.facts.last == nil || part.last.Span.Start > f.facts.last.Span.Start) {
		f.facts.last = part.last
	}
}

// closeCycle reports a cycle at the struct on it that is defined first, unless it touches one reported before.
func (t *typeTable) closeCycle(cycle []surveyFrame) {
	top := &cycle[len(cycle)-1]
	top.facts.faulty = true
	if top.cycleTop >= cycle[0].facts.onStack {
		return
	}
	var structs []*surveyFrame
	first := 0
	for i := range cycle {
		frame := &cycle[i]
		if frame.cycleTop = frame.facts.onStack; frame.named != nil {
			if structs = append(structs, frame); frame.named.def.Span.Start < structs[first].named.def.Span.Start {
				first = len(structs) - 1
			}
		}
	}
	start := structs[first]
	name := t.excerpt(start.named.def.Span)
	d := t.report(RuleRecursiveType, start.named.def.Fields[start.next],
		"%s contains itself through field %d, so it would be infinitely large; hold a pointer instead", name, start.next)
	if closing := structs[(first+len(structs)-1)%len(structs)]; closing != start {
		d.Notes = []diag.Note{{
			Span:    closing.named.def.Fields[closing.next],
			Message: t.excerpt(closing.named.def.Span) + " holds " + name + " again here",
		}}
	}
}
