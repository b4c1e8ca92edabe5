package irread

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/irlayout/irlayout/diag"
)

// readAhead reads the functions of a large module on every processor. From the first function on, the text is cut
// into stretches, and each gets a parser of its own. The main parser then takes over the result of each stretch
// that it arrives at. It reads for itself any in which something unusual stands, such as a fault, a type's
// definition or a comment to irlayout, so the module is the same as if it had read them all.
type readAhead struct {
	started   bool
	stretches map[int32]*parser // those that went well, by where they start
	names     int               // how many types had been named when they were read
}

// shortestStretch is where a goroutine starts to pay. Tests lower it.
var shortestStretch = 64 << 10

// takeOver moves p past the stretch that starts at its current token, a function's definition. It reports false if there is none.
func (r *readAhead) takeOver(p *parser) bool {
	if !r.started {
		r.start(p)
	}
	stretch := r.stretches[p.tok.Start]
	if stretch == nil || len(p.names) != r.names || p.m.Datalayout != stretch.m.Datalayout || p.m.Triple != stretch.m.Triple {
		return false
	}
	delete(r.stretches, p.tok.Start)
	m, found := p.m, stretch.m
	m.Objects = append(m.Objects, found.Objects...)
	m.GEPs = append(m.GEPs, found.GEPs...)
	m.Accesses = append(m.Accesses, found.Accesses...)
	m.Spills = append(m.Spills, found.Spills...)
	m.Variables = append(m.Variables, found.Variables...)
	m.Assumed = append(m.Assumed, found.Assumed...)
	m.Misuses = append(m.Misuses, found.Misuses...)
	m.metadata.add(&found.metadata)
	for _, use := range found.Composites {
		p.noteUse(use)
	}
	p.entities++
	p.sawLongString = p.sawLongString || stretch.sawLongString
	p.jump(int(stretch.part.End))
	return true
}

func (r *readAhead) start(p *parser) {
	r.started, r.names = true, len(p.names)
	processors := runtime.GOMAXPROCS(0)
	const stretchesForEach = 8
	spans := cutAtFunctions(p.text, int(p.tok.Start), processors*stretchesForEach)
	if processors == 1 || len(spans) == 1 {
		return
	}
	// The last stretch holds all the metadata, so it is begun first.
	slices.Reverse(spans)
	results := make([]*parser, len(spans))
	var taken atomic.Int32
	work := func() {
		var memory storage
		for i := int(taken.Add(1)) - 1; i < len(spans); i = int(taken.Add(1)) - 1 {
			results[i] = p.readStretch(spans[i], &memory)
		}
	}
	var others sync.WaitGroup
	for range min(processors, len(spans)) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()

	r.stretches = map[int32]*parser{}
	var objects, geps, accesses, variables int
	for _, stretch := range results {
		if stretch != nil {
			r.stretches[stretch.part.Start] = stretch
			found := stretch.m
			objects, geps = objects+len(found.Objects), geps+len(found.GEPs)
			accesses, variables = accesses+len(found.Accesses), variables+len(found.Variables)
		}
	}
	m := p.m
	m.Objects, m.GEPs = slices.Grow(m.Objects, objects), slices.Grow(m.GEPs, geps)
	m.Accesses, m.Variables = slices.Grow(m.Accesses, accesses), slices.Grow(m.Variables, variables)
}

// cutAtFunctions cuts the text from start on into about count stretches. A cut that falls
// in a string or a comment leaves it unclosed, so that the main parser never arrives there.
func cutAtFunctions(text string, start, count int) (spans []diag.Span) {
	length := max((len(text)-start)/count, shortestStretch)
	for start < len(text) {
		end := len(text)
		if from := start + length; from < end {
			if i := strings.Index(text[from:], "\ndefine "); i >= 0 {
				end = from + i + 1
			}
		}
		spans, start = append(spans, diag.Span{Start: int32(start), End: int32(end)}), end
	}
	return spans
}

// readStretch returns a parser that has read span, or nil if that is for p to do.
func (p *parser) readStretch(span diag.Span, memory *storage) *parser {
	spare := memory.lists
	found := &Module{Text: p.m.Text, Objects: spare.objects, GEPs: spare.geps, Accesses: spare.accesses, Variables: spare.variables}
	b := &builder{typeTable: p.closedCopy(found), valueTable: p.valueTable, storage: *memory, m: found, part: span}
	defer func() {
		*memory = b.storage
		memory.lists = lists{handOver(&found.Objects), handOver(&found.GEPs), handOver(&found.Accesses), handOver(&found.Variables)}
	}()
	stretch := newParser(b, p.oneLineStrings)
	for stretch.tok.kind != tEOF {
		if !stretch.atSelfContained() || !stretch.attempt(stretch.entity) || len(found.Errors) > 0 {
			return nil
		}
	}
	if !stretch.tooDeep.Empty() || len(b.comments.addressed)+len(b.comments.runLines) > 0 {
		return nil
	}
	return stretch
}

// lists is empty room for a stretch's long lists, so that each stretch need not grow them afresh.
type lists struct {
	objects   []*Object
	geps      []*GEP
	accesses  []*Access
	variables []Variable
}

// handOver leaves a copy of a list in its place, and returns its room.
func handOver[T any](list *[]T) []T {
	room := (*list)[:0]
	*list = slices.Clone(*list)
	return room
}

// atSelfContained reports whether the entity here leaves the types, globals and target of the module as they are.
func (p *parser) atSelfContained() bool {
	word := p.tok.keyword
	return word == kDefine || word == kDeclare || word == kOtherEntity || p.tok.kind == tMetaDef || p.tok.kind == tSigilDef
}
