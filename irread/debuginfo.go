package irread

import (
	"strings"

	"github.com/irlayout/irlayout/diag"
)

// Variable ties a pointer to a source variable of the debug info. [Module.Describe] reads the rest.
type Variable struct {
	Value     *Value
	IsAddress bool // Value is the variable's address; otherwise the variable holds Value

	node        nodeRef
	expressions [2]nodeRef
}

// DebugVariable is what the debug info says of a [Variable].
type DebugVariable struct {
	Name string
	Type *DebugType
}

// DebugKind is the kind of a [DebugType].
type DebugKind uint8

// The kinds of debug type.
const (
	OtherDebugType   DebugKind = iota
	ScalarDebugType            // a basic type or a C enum
	PointerDebugType           // or a reference
	AliasDebugType             // a typedef, const, volatile or restrict
	StructDebugType            // or a class
	UnionDebugType
	ArrayDebugType
)

// DebugType is a type of the source language, as the debug info describes it.
type DebugType struct {
	Kind       DebugKind
	Name       string
	Span       diag.Span // of the node's kind, such as !DICompositeType
	Bits       uint64
	BitsSpan   diag.Span // of `size: N`; empty if no size is given
	Incomplete bool      // only declared, or of a size that varies

	module         *Module
	base, elements nodeRef
	scope          nodeRef
	underlying     *DebugType
	resolved       bool // underlying is known
	members        []DebugMember
}

// DebugMember is a data member or a base class of a struct or union.
type DebugMember struct {
	Name         string
	Type         *DebugType // nil if unknown
	Offset, Bits uint64     // both in bits
	Span         diag.Span  // of `offset: N`, or of the node's kind where that is left out
	BitField     bool
	Base         bool
}

func (b *builder) addGlobalVariable(address *Value, node nodeRef) {
	if address != nil {
		b.m.Variables = append(b.m.Variables, Variable{Value: address, IsAddress: true, node: node})
	}
}

func (b *builder) addLocalVariable(o *Operand, isAddress bool, node, expression, addressExpression nodeRef) {
	if o.Value != nil && isPointer(o.Type) {
		b.m.Variables = appendDoubling(b.m.Variables, Variable{o.Value, isAddress, node, [2]nodeRef{expression, addressExpression}})
	}
}

// Describe reads a variable's debug info. ok is false if it has no type, or if
// the value is only a part of the variable or needs an expression to get to it.
func (m *Module) Describe(v Variable) (described DebugVariable, ok bool) {
	node := m.resolve(v.node)
	if m.kindOf(node) == "DIGlobalVariableExpression" {
		v.expressions[0] = m.field(node, "expr").ref()
		node = m.resolve(m.field(node, "var").ref())
	}
	for _, expression := range v.expressions {
		for range m.fields(m.resolve(expression)) {
			return DebugVariable{}, false
		}
	}
	for field := range m.fields(node) {
		switch field.name {
		case "name":
			described.Name = field.text()
		case "type":
			described.Type = m.debugType(field.ref())
		}
	}
	return described, described.Type != nil
}

// Optimized reports whether the debug info says that some compile unit was optimized.
func (m *Module) Optimized() bool {
	for unit := range m.fields(m.metadata.find("llvm.dbg.cu")) {
		if m.field(m.resolve(unit.ref()), "isOptimized").value == "true" {
			return true
		}
	}
	return false
}

// DebugTypes returns every struct, union and typedef that the debug info defines.
func (m *Module) DebugTypes() []*DebugType {
	var found []*DebugType
	for _, node := range m.metadata.all() {
		kind := m.kindOf(node)
		if kind != "DICompositeType" && (kind != "DIDerivedType" || m.field(node, "tag").value != "DW_TAG_typedef") {
			continue
		}
		if t := m.debugType(node); !t.Incomplete && (t.Kind == StructDebugType || t.Kind == UnionDebugType || t.Kind == AliasDebugType) {
			found = append(found, t)
		}
	}
	return found
}

func (m *Module) debugType(ref nodeRef) *DebugType {
	node := m.resolve(ref)
	kind := m.kindOf(node)
	if kind == "" {
		return nil
	}
	if known := m.metadata.types[node]; known != nil {
		return known
	}
	t := &DebugType{module: m, Span: m.kindSpan(node)}
	if kind == "DIBasicType" {
		t.Kind = ScalarDebugType
	}
	for field := range m.fields(node) {
		switch field.name {
		case "tag":
			t.Kind = debugKind(field.value)
		case "name":
			t.Name = field.text()
		case "size":
			bits, constant := unsigned(field.value)
			t.Bits, t.BitsSpan, t.Incomplete = bits, field.span, t.Incomplete || !constant
		case "flags":
			t.Incomplete = t.Incomplete || strings.Contains(field.value, "DIFlagFwdDecl")
		case "baseType":
			t.base = field.ref()
		case "elements":
			t.elements = field.ref()
		case "scope":
			t.scope = field.ref()
		}
	}
	if m.metadata.types == nil {
		m.metadata.types = map[nodeRef]*DebugType{}
	}
	m.metadata.types[node] = t
	return t
}

func (m *Module) kindSpan(node nodeRef) diag.Span {
	return diag.Span{Start: int32(node), End: int32(int(node) + 1 + len(m.kindOf(node)))}
}

func debugKind(tag string) DebugKind {
	switch strings.TrimPrefix(tag, "DW_TAG_") {
	case "base_type", "enumeration_type":
		return ScalarDebugType
	case "pointer_type", "reference_type", "rvalue_reference_type":
		return PointerDebugType
	case "typedef", "const_type", "volatile_type", "restrict_type":
		return AliasDebugType
	case "structure_type", "class_type":
		return StructDebugType
	case "union_type":
		return UnionDebugType
	case "array_type":
		return ArrayDebugType
	}
	return OtherDebugType
}

// Base returns what an alias stands for, a pointer points to or an array holds. It is nil if that is not known.
func (t *DebugType) Base() *DebugType { return t.module.debugType(t.base) }

// Underlying sees through aliases. It returns nil for nil, for void and for aliases that go round in a circle.
func (t *DebugType) Underlying() *DebugType {
	var chain []*DebugType
	for ; t != nil && t.Kind == AliasDebugType && !t.resolved; t = t.Base() {
		t.resolved, chain = true, append(chain, t)
	}
	if t != nil && t.Kind == AliasDebugType {
		t = t.underlying
	}
	for _, alias := range chain {
		alias.underlying = t
	}
	return t
}

// Members returns the data members and base classes that lie at a fixed offset, in the order given.
// Static members, virtual bases and the variants of a Rust enum are not among them.
func (t *DebugType) Members() []DebugMember {
	if t.Kind == ArrayDebugType {
		return nil
	}
	m := t.module
	for element := range m.fields(m.resolve(t.elements)) {
		if node := m.resolve(element.ref()); m.kindOf(node) == "DIDerivedType" {
			if member, ok := m.debugMember(node); ok {
				t.members = append(t.members, member)
			}
		}
	}
	t.elements = noNode
	return t.members
}

func (m *Module) debugMember(node nodeRef) (member DebugMember, ok bool) {
	member.Span = m.kindSpan(node)
	fixed := true
	for field := range m.fields(node) {
		switch field.name {
		case "tag":
			member.Base = field.value == "DW_TAG_inheritance"
			ok = member.Base || field.value == "DW_TAG_member"
		case "name":
			member.Name = field.text()
		case "baseType":
			member.Type = m.debugType(field.ref())
		case "size":
			member.Bits, _ = unsigned(field.value)
		case "offset":
			offset, constant := unsigned(field.value)
			member.Offset, member.Span, fixed = offset, field.span, fixed && constant
		case "flags":
			member.BitField = strings.Contains(field.value, "DIFlagBitField")
			fixed = fixed && !strings.Contains(field.value, "DIFlagStaticMember") && !strings.Contains(field.value, "DIFlagVirtual")
		}
	}
	// Before LLVM 3.9 no flag marked a bit-field.
	if of := member.Type.Underlying(); of != nil && of.Kind == ScalarDebugType && member.Bits != 0 && member.Bits < of.Bits {
		member.BitField = true
	}
	return member, ok && fixed
}
