package irread

import (
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irtype"
	"github.com/irlayout/irlayout/layout"
)

// typeTable makes each distinct type once, and reports those that LLVM does not allow.
// In place of such a type it gives brokenType, about which no rule says more.
type typeTable struct {
	m        *Module
	override *layout.Layout
	spaces   *layout.Layout // what names address spaces; nil until one is named

	named     map[string]*namedType
	names     []*namedType         // by first mention
	forgotten map[string]diag.Span // the bodies of definitions that only name another struct
	defs      map[*types.StructType]*namedType
	pointers  *registry[pointerKey, types.Type]
	interned  *registry[typeKey, types.Type]
	lists     *registry[listKey, int32]
	listed    map[types.Type]bool // those in m.Composites
	facts     map[types.Type]*typeFacts
	anyBarred bool // some type that has been surveyed may not be put everywhere
	closed    bool // no more names are defined, so one that is unknown now is an error
}

var brokenType = &types.StructType{TypeName: "invalid", Opaque: true}

func newTypeTable(m *Module, override *layout.Layout) *typeTable {
	return &typeTable{
		m: m, override: override,
		named: map[string]*namedType{}, defs: map[*types.StructType]*namedType{},
		pointers: &registry[pointerKey, types.Type]{}, interned: &registry[typeKey, types.Type]{}, lists: &registry[listKey, int32]{},
		listed: map[types.Type]bool{}, facts: map[types.Type]*typeFacts{}, forgotten: map[string]diag.Span{},
	}
}

// closedCopy returns a table with the same types, which takes no definitions and leaves what it finds in m.
func (t *typeTable) closedCopy(m *Module) *typeTable {
	table := *t
	table.m, table.closed, table.listed = m, true, map[types.Type]bool{}
	m.Datalayout, m.Triple = t.m.Datalayout, t.m.Triple
	return &table
}

type typeForm uint8

const (
	integerForm typeForm = iota
	arrayForm
	vectorForm
	structForm
	functionForm
	targetForm
)

type typeKey struct {
	form    typeForm
	flag    bool // scalable, packed or variadic
	list    int32
	number  uint64
	element types.Type
	text    string
}

type pointerKey struct {
	pointee types.Type // nil for ptr
	space   types.AddrSpace
}

// A list of types is known by the number of the list before its last type, and that type.
type listKey struct {
	before int32
	last   types.Type
}

// typeList is a run of types with the places where they are written.
type typeList struct {
	types []types.Type
	spans []diag.Span
}

func (l *typeList) add(t types.Type, span diag.Span) {
	l.types, l.spans = append(l.types, t), append(l.spans, span)
}

func (t *typeTable) report(rule diag.Rule, span diag.Span, format string, args ...any) *diag.Diagnostic {
	t.m.Errors = append(t.m.Errors, diag.Diagnostic{Span: span, Severity: diag.Error, Rule: rule, Message: fmt.Sprintf(format, args...)})
	return &t.m.Errors[len(t.m.Errors)-1]
}

func (t *typeTable) invalid(span diag.Span, format string, args ...any) types.Type {
	t.report(RuleInvalidType, span, format, args...)
	return brokenType
}

const shownLength = 80

func shortType(t types.Type) string { return irtype.Format(t, shownLength) }

func (t *typeTable) excerpt(span diag.Span) string {
	return diag.Excerpt(span.In(t.m.Text), shownLength)
}

func (t *typeTable) listNumber(list []types.Type) (number int32) {
	for _, last := range list {
		number = t.lists.get(listKey{number, last}, func() int32 { return int32(len(t.lists.known) + 1) })
	}
	return number
}

const widestInteger = 1 << 23

// integer returns the type written at span, which is an i and digits.
func (t *typeTable) integer(span diag.Span) types.Type {
	width, ok := unsigned(span.In(t.m.Text)[1:])
	switch width {
	case 1:
		return types.I1
	case 8:
		return types.I8
	case 16:
		return types.I16
	case 32:
		return types.I32
	case 64:
		return types.I64
	}
	if !ok || width == 0 || width > widestInteger {
		return t.invalid(span, "%s is not a valid type: an integer has from 1 to %d bits", t.excerpt(span), widestInteger)
	}
	return t.interned.get(typeKey{form: integerForm, number: width}, func() types.Type { return types.NewInt(width) })
}

func (t *typeTable) opaquePointer(space types.AddrSpace) types.Type {
	if space == 0 {
		return primitiveTypes[kPtr]
	}
	return t.pointers.get(pointerKey{space: space}, func() types.Type { return &irtype.Pointer{AddrSpace: space} })
}

func (t *typeTable) pointerTo(pointee types.Type, space types.AddrSpace, span diag.Span) types.Type {
	switch pointee.(type) {
	case *types.VoidType:
		return t.invalid(span, "there is no pointer to void; write ptr, or i8* with typed pointers")
	case *types.LabelType, *types.MetadataType, *types.TokenType, *irtype.AMX:
		return t.invalid(span, "there is no pointer to %s", shortType(pointee))
	}
	if pointee == brokenType {
		return brokenType
	}
	return t.pointers.get(pointerKey{pointee, space}, func() types.Type { return &types.PointerType{ElemType: pointee, AddrSpace: space} })
}

// addrSpace resolves what stands in addrspace(...): a number, or a name from the datalayout.
func (t *typeTable) addrSpace(span diag.Span) types.AddrSpace {
	written := span.In(t.m.Text)
	if written[0] != '"' {
		const largest = 1<<24 - 1
		space, ok := unsigned(written)
		if !ok || space > largest {
			t.invalid(span, "address space %s is not valid: the range is 0 to %d", t.excerpt(span), largest)
			return 0
		}
		return types.AddrSpace(space)
	}
	if t.spaces == nil {
		t.spaces = t.m.layoutAsWritten(t.override)
	}
	space, ok := t.spaces.AddrSpace(unquote(written))
	if !ok {
		t.invalid(span, `address space %s is unknown: it is not "A", "G" or "P", and the datalayout does not name it`, t.excerpt(span))
	}
	return space
}

// member returns element, or reports why the container cannot hold it.
func (t *typeTable) member(element types.Type, span diag.Span, container string) types.Type {
	switch element.(type) {
	case *types.FuncType:
		return t.invalid(span, "%s cannot hold the function type %s; hold a pointer to the function", container, shortType(element))
	case *types.VoidType, *types.LabelType, *types.MetadataType, *types.TokenType:
		return t.invalid(span, "%s cannot hold %s, which has no size", container, shortType(element))
	}
	return element
}

// noteUse lists a composite type if this is the first place where it is written, and returns it.
func (t *typeTable) noteUse(use TypeUse) types.Type {
	if !t.listed[use.Type] {
		t.listed[use.Type], t.m.Composites = true, append(t.m.Composites, use)
	}
	return use.Type
}

func (t *typeTable) array(length diag.Span, element types.Type, elementSpan, span diag.Span) types.Type {
	n, ok := unsigned(length.In(t.m.Text))
	if !ok {
		return t.invalid(length, "an array cannot have %s elements: the range is 0 to 2^64 - 1", t.excerpt(length))
	}
	if element == primitiveTypes[kAMX] {
		return t.invalid(elementSpan, "an array cannot hold x86_amx")
	}
	key := typeKey{form: arrayForm, number: n, element: t.member(element, elementSpan, "an array")}
	array := t.interned.get(key, func() types.Type { return types.NewArray(n, key.element) })
	return t.noteUse(TypeUse{Type: array, Span: span})
}

func (t *typeTable) vector(length diag.Span, scalable bool, element types.Type, elementSpan diag.Span) types.Type {
	n, ok := unsigned(length.In(t.m.Text))
	if !ok || n == 0 || n >= 1<<32 {
		return t.invalid(length, "a vector cannot have %s lanes: the range is 1 to 2^32 - 1", t.excerpt(length))
	}
	if element == brokenType {
		return brokenType
	}
	if !isLane(element) {
		return t.invalid(elementSpan, "a vector cannot hold %s, only integers, floats or pointers", shortType(element))
	}
	return t.vectorOf(n, scalable, element)
}

func (t *typeTable) vectorOf(n uint64, scalable bool, element types.Type) types.Type {
	key := typeKey{form: vectorForm, flag: scalable, number: n, element: element}
	return t.interned.get(key, func() types.Type { return &types.VectorType{Scalable: scalable, Len: n, ElemType: element} })
}

func isLane(t types.Type) bool {
	switch t := t.(type) {
	case *types.IntType, *types.FloatType, *irtype.BFloat, *types.PointerType, *irtype.Pointer:
		return true
	case *irtype.Target:
		return t.Extension == "llvm.test.vectorelement"
	}
	return false
}

// checkFields replaces the fields that a struct cannot hold.
func (t *typeTable) checkFields(fields typeList) {
	for i, field := range fields.types {
		fields.types[i] = t.member(field, fields.spans[i], "a struct")
	}
}

func (t *typeTable) literalStruct(fields typeList, packed bool, span diag.Span) types.Type {
	t.checkFields(fields)
	key := typeKey{form: structForm, flag: packed, list: t.listNumber(fields.types)}
	s := t.interned.get(key, func() types.Type { return &types.StructType{Packed: packed, Fields: slices.Clone(fields.types)} })
	return t.noteUse(TypeUse{Type: s, Span: span})
}

func (t *typeTable) checkResult(result types.Type, span diag.Span) types.Type {
	switch result.(type) {
	case *types.FuncType, *types.LabelType, *types.MetadataType:
		return t.invalid(span, "a function cannot return %s", shortType(result))
	}
	return result
}

func (t *typeTable) checkParameter(parameter types.Type, span diag.Span) types.Type {
	switch parameter.(type) {
	case *types.FuncType, *types.VoidType:
		return t.invalid(span, "a parameter cannot have the type %s", shortType(parameter))
	}
	return parameter
}

func (t *typeTable) function(result types.Type, resultSpan diag.Span, parameters typeList, variadic bool) types.Type {
	result = t.checkResult(result, resultSpan)
	for i, parameter := range parameters.types {
		parameters.types[i] = t.checkParameter(parameter, parameters.spans[i])
	}
	key := typeKey{form: functionForm, flag: variadic, element: result, list: t.listNumber(parameters.types)}
	return t.interned.get(key, func() types.Type {
		return &types.FuncType{RetType: result, Params: slices.Clone(parameters.types), Variadic: variadic}
	})
}

func (t *typeTable) target(extension string, parameters []types.Type, intSpans []diag.Span, span diag.Span) types.Type {
	ints := make([]uint32, len(intSpans))
	var identity []byte
	for i, at := range intSpans {
		n, ok := unsigned(at.In(t.m.Text))
		if !ok || n >= 1<<32 {
			return t.invalid(at, "a target type cannot have the parameter %s, as the range is 0 to 2^32 - 1", t.excerpt(at))
		}
		ints[i], identity = uint32(n), binary.LittleEndian.AppendUint32(identity, uint32(n))
	}
	if wantTypes, wantInts, fixed := targetArity(extension); fixed && (len(parameters) != wantTypes || len(ints) != wantInts) {
		return t.invalid(span, "the target type %s takes %s and %s", extension, diag.Count(wantTypes, "type"), diag.Count(wantInts, "integer"))
	}
	key := typeKey{form: targetForm, list: t.listNumber(parameters), number: uint64(len(ints)), text: string(identity) + extension}
	target := t.interned.get(key, func() types.Type {
		return &irtype.Target{Extension: extension, Types: slices.Clone(parameters), Ints: ints}
	})
	return t.noteUse(TypeUse{Type: target, Span: span, Ints: intSpans})
}

// targetArity gives the number of parameters of the few target types for which LLVM checks it.
func targetArity(extension string) (typeCount, intCount int, fixed bool) {
	switch extension {
	case "aarch64.svcount":
		return 0, 0, true
	case "riscv.vector.tuple":
		return 1, 1, true
	case "amdgcn.named.barrier":
		return 0, 1, true
	}
	return 0, 0, false
}

func (t *typeTable) checkGlobal(of types.Type, span diag.Span) types.Type {
	if of == primitiveTypes[kAMX] {
		return t.invalid(span, "a global cannot hold x86_amx")
	}
	return t.member(of, span, "a global")
}
