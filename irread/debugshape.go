package irread

// Dereferenced returns the address form of a variable that is said to hold what Value points to, by an
// expression of DW_OP_deref alone, as optimizers leave behind. It returns any other variable as it is.
func (m *Module) Dereferenced(v Variable) Variable {
	if v.IsAddress {
		return v
	}
	operations := 0
	for operation := range m.fields(m.resolve(v.expressions[0])) {
		if operations++; operations > 1 || operation.value != "DW_OP_deref" {
			return v
		}
	}
	if operations == 1 {
		v.IsAddress, v.expressions[0] = true, noNode
	}
	return v
}

// RecordOffset returns the offset of the debug record or intrinsic call that speaks of a local variable. ok is false for a global one.
func (m *Module) RecordOffset(v Variable) (offset int32, ok bool) {
	return int32(v.node), m.kindOf(m.resolve(v.node)) == "DILocalVariable"
}

// HasVariants reports whether t has a variant part, as a Rust enum does, whose members [DebugType.Members] leaves out.
func (t *DebugType) HasVariants() bool {
	m := t.module
	for element := range m.fields(m.resolve(m.field(nodeRef(t.Span.Start), "elements").ref())) {
		if node := m.resolve(element.ref()); m.kindOf(node) == "DICompositeType" && m.field(node, "tag").value == "DW_TAG_variant_part" {
			return true
		}
	}
	return false
}

// Scope returns the type or the namespace that t is declared in, or nil if it is in neither.
// A namespace is of the kind OtherDebugType.
func (t *DebugType) Scope() *DebugType {
	if kind := t.module.kindOf(t.module.resolve(t.scope)); kind != "DINamespace" && kind != "DICompositeType" {
		return nil
	}
	return t.module.debugType(t.scope)
}

// mostDimensions is far above what any language allows.
const mostDimensions = 32

// Dimensions returns an array's lengths from the outside in, with 0 for one that is not a constant.
// It returns nil unless the array is laid out as in C: counted from 0, with no stride of its own.
func (t *DebugType) Dimensions() []uint64 {
	if t.Kind != ArrayDebugType {
		return nil
	}
	m := t.module
	var lengths []uint64
	for element := range m.fields(m.resolve(t.elements)) {
		subrange := m.resolve(element.ref())
		if m.kindOf(subrange) != "DISubrange" || len(lengths) == mostDimensions {
			return nil
		}
		var length uint64
		for field := range m.fields(subrange) {
			switch {
			case field.name == "count":
				if n, constant := unsigned(field.value); constant {
					length = n
				}
			case field.name != "lowerBound" || field.value != "0":
				return nil
			}
		}
		lengths = append(lengths, length)
	}
	return lengths
}
