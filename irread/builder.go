package irread

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irtype"
)

// builder assembles a Module from what a loader's parser finds, so that both loaders mean the same by it.
type builder struct {
	*typeTable
	*valueTable
	m        *Module
	options  Options
	part     diag.Span
	comments commentSink
	cutShort bool // the text ended in the middle of something, so later definitions may be lost

	// A function that assumes a computed condition may be speaking of any pointer that it turned into an integer.
	assumesCondition bool
	exposed          []*Value

	storage
}

// storage is the memory that a builder works in, which another may go on with.
type storage struct {
	locals      localTable
	recentTypes recentTypes
	nextID      int32
	valueSlab   slab[Value]
	objectSlab  slab[Object]
	gepSlab     slab[GEP]
	accessSlab  slab[Access]
	operandSlab slab[Operand]
	lists       lists
}

// valueTable is what the builders of one module's stretches have in common, beside types.
type valueTable struct {
	globals registry[string, *Value]
	count   atomic.Int32
}

func newBuilder(text string, options Options) *builder {
	b := &builder{m: &Module{Text: text}, options: options, part: diag.Span{End: int32(len(text))}, valueTable: &valueTable{}}
	if options.Part != nil {
		b.part.End = max(0, min(options.Part.End, b.part.End))
		b.part.Start = max(0, min(options.Part.Start, b.part.End))
	}
	b.typeTable = newTypeTable(b.m, options.Override)
	b.m.types = b.typeTable
	return b
}

// start returns an empty span at the start of the module, for a finding about all of it.
func (b *builder) start() diag.Span { return diag.Span{Start: b.part.Start, End: b.part.Start} }

// refuse returns a module with nothing in it but one error.
func (b *builder) refuse(rule diag.Rule, span diag.Span, message string) *Module {
	empty := newBuilder(b.m.Text, b.options)
	empty.comments = b.comments
	empty.report(rule, span, "%s", message)
	return empty.finish()
}

// finish runs the checks that need the whole module, and returns it.
func (b *builder) finish() *Module {
	m := b.m
	m.ValueCount = int(b.count.Load())
	m.Comments = b.comments.addressed
	m.RunLines = b.comments.commands()
	if b.options.Part != nil {
		m.RunLines = b.options.RunLines
	}
	// A GEP is listed when it starts, so one that a syntax error cut short is still there.
	m.GEPs = slices.DeleteFunc(m.GEPs, func(g *GEP) bool { return g.Result == nil })
	if !b.cutShort {
		b.reportUndefined()
	}
	if deep, ok := b.surveyAll(); !ok {
		return b.refuse(RuleLimitExceeded, deep, fmt.Sprintf("types hold one another deeper than the type depth limit of %d levels", MaxTypeDepth))
	}
	b.chooseLayout()
	b.reportUnfitTypes()
	diag.Sort(m.Errors)
	return m
}

func (b *builder) newValue() *Value {
	if slab := &b.valueSlab; len(slab.free) == 0 {
		slab.refill(1)
		b.nextID = b.count.Add(int32(len(slab.free))) - int32(len(slab.free))
	}
	v := b.valueSlab.one()
	v.ID = b.nextID
	b.nextID++
	return v
}

// global returns the value of the @name written at span, which may be defined further down.
func (b *builder) global(name diag.Span) *Value {
	return b.globals.get(nameKey(name.In(b.m.Text)), b.newValue)
}

// defineGlobal returns the value that name stands for from now on. An empty name gives a value of its own.
func (b *builder) defineGlobal(name diag.Span) *Value {
	if name.Empty() {
		return b.newValue()
	}
	v := b.global(name)
	if !v.Span.Empty() {
		return b.newValue()
	}
	v.Span = name
	return v
}

// addObject records object as what address points to.
func (b *builder) addObject(address *Value, object Object) {
	if object.Span = address.Span; object.Span.Empty() {
		object.Span = object.TypeSpan
	}
	object.Address = address
	address.Kind, address.Object = ObjectValue, b.objectSlab.one()
	*address.Object = object
	b.m.Objects = appendDoubling(b.m.Objects, address.Object)
}

// startGEP lists a GEP before its operands are read, so that nested ones follow it.
func (b *builder) startGEP(start int32, constant bool) *GEP {
	g := b.gepSlab.one()
	g.Span.Start, g.Constant = start, constant
	b.m.GEPs = appendDoubling(b.m.GEPs, g)
	return g
}

// finishGEP copies indices into g and gives it its result, which name, if not empty, then stands for.
func (b *builder) finishGEP(g *GEP, indices []Operand, name diag.Span) {
	g.Indices = b.operandSlab.many(len(indices))
	copy(g.Indices, indices)
	g.Result = b.defineLocal(name, b.resultType(g))
	g.Result.Kind, g.Result.GEP = GEPValue, g
}

// resultType returns the type that g gives, but for a typed pointer's pointee, or nil if its base is no pointer.
func (b *builder) resultType(g *GEP) types.Type {
	pointer := irtype.Lane(g.Base.Type)
	if !isPointer(pointer) {
		return nil
	}
	for i := 0; i < len(g.Indices) && pointer == g.Base.Type; i++ {
		if vector, ok := g.Indices[i].Type.(*types.VectorType); ok {
			return b.vectorOf(vector.Len, vector.Scalable, pointer)
		}
	}
	return g.Base.Type
}

// checkResultUse notes an operand that is the result of a GEP, and is written with a type that the GEP does not give.
func (b *builder) checkResultUse(o *Operand) {
	v := o.Value
	if v.Kind != GEPValue || v.Type == o.Type || v.Type == nil || o.Type == nil || Interchangeable(v.Type, o.Type) {
		return
	}
	b.m.Misuses = append(b.m.Misuses, Misuse{v.GEP, TypeUse{Type: o.Type, Span: o.ValueSpan}})
}

// defineCast records `name = cast from to t`.
func (b *builder) defineCast(name diag.Span, opcode keyword, from *Operand, t types.Type) {
	if _, isPointer := irtype.AddrSpace(t); isPointer && opcode == kPointerCast && from.Value != nil {
		v := b.defineLocal(name, t)
		v.Kind, v.From = CastValue, from.Value
		return
	}
	if opcode == kPtrToInt {
		b.expose(from.Value)
	}
	b.declareLocal(name, t, nil)
}

func (b *builder) expose(pointer *Value) {
	if pointer != nil {
		b.exposed = append(b.exposed, pointer)
	}
}

func (b *builder) startFunction() {
	b.locals.reset()
	b.assumesCondition, b.exposed = false, b.exposed[:0]
}

func (b *builder) finishFunction() {
	if b.assumesCondition {
		b.m.Assumed = append(b.m.Assumed, b.exposed...)
	}
	b.startFunction()
}

// alignment reads the `align N` at span, whose N is at number.
func (b *builder) alignment(span, number diag.Span) Alignment {
	bytes, ok := unsigned(number.In(b.m.Text))
	if !ok || bytes&(bytes-1) != 0 {
		b.report(RuleSyntax, number, "an alignment is a power of two, and %s is not", b.excerpt(number))
		bytes = 0
	}
	return Alignment{Bytes: bytes, Span: span, number: number}
}
