package irread

import (
	"math/big"
	"strconv"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/layout"
)

// Value is a local, a global or a constant GEP that some operand refers to.
// Following From or a GEP's base may go round a cycle, which dead code can hold.
type Value struct {
	Kind   ValueKind
	ID     int32      // small and unique in the module, for tables beside it
	Span   diag.Span  // of the name where it is defined; empty if it has none
	Type   types.Type // nil where the loader does not work it out
	Object *Object
	GEP    *GEP
	From   *Value
}

// ValueKind says where a [Value] comes from, and so which of its fields is set.
type ValueKind uint8

// The kinds of value.
const (
	OpaqueValue ValueKind = iota // anything else: a parameter, a call's result, a phi
	ObjectValue                  // the address of Object
	GEPValue                     // the result of GEP
	CastValue                    // the same address as From, by a cast or an alias
	LoadedValue                  // loaded from the address From
)

// Object is a piece of memory whose type is known.
type Object struct {
	Kind     ObjectKind
	Linkage  Linkage
	Section  bool // a global in a named section
	Address  *Value
	Span     diag.Span // of its name, or of its type where it has none
	Type     types.Type
	TypeSpan diag.Span
	Count    *Operand // of an alloca that gives one
	Align    Alignment
}

// ImpliedAlign returns the alignment that LLVM gives an alloca or a global that states none. info is its type's.
func (o *Object) ImpliedAlign(info layout.Info) uint64 {
	// This is both the size above which LLVM aligns a defined global further, and that alignment.
	const large = 16
	switch {
	case o.Linkage == Declared:
		return info.Align
	case o.Kind == Global && info.StoreSize > large:
		return max(info.PreferredAlign, large)
	}
	return info.PreferredAlign
}

// ObjectKind says what made an [Object].
type ObjectKind uint8

// The kinds of object.
const (
	Alloca ObjectKind = iota
	Global
	ByVal         // a byval parameter
	StructReturn  // an sret parameter, which may point into something larger
	BufferElement // what an HLSL resource's getpointer intrinsic yields
)

// Linkage says how far a global's definition can be trusted. Other objects are Definitive.
type Linkage uint8

// The linkages, as far as layout tells them apart.
const (
	Definitive  Linkage = iota
	Equivalent          // the linker may pick another definition of the same size, as with linkonce_odr
	Replaceable         // the linker may pick a different one, as with weak and common
	Declared            // defined elsewhere
)

// Alignment is an `align N`, written or left out.
type Alignment struct {
	Bytes uint64    // 0 if left out
	Span  diag.Span // if left out, empty and at the place where it would stand

	number diag.Span
}

// Edit returns the change that sets the alignment to bytes.
func (a Alignment) Edit(bytes uint64) diag.Edit {
	if a.Span.Empty() {
		return diag.Edit{Span: a.Span, Text: ", align " + strconv.FormatUint(bytes, 10)}
	}
	return diag.Edit{Span: a.number, Text: strconv.FormatUint(bytes, 10)}
}

// GEP is a getelementptr instruction or constant.
type GEP struct {
	Span       diag.Span // from the keyword to the last index or the closing parenthesis
	Constant   bool
	Source     types.Type
	SourceSpan diag.Span
	Base       Operand
	Indices    []Operand
	Result     *Value
}

// Operand is a type with a value, such as `i32 1` or `ptr %p`.
type Operand struct {
	Kind      OperandKind
	Type      types.Type
	TypeSpan  diag.Span
	ValueSpan diag.Span
	Int       int64  // an IntegerOperand's value, sign-extended from its type or cut to 64 bits
	Value     *Value // what a name, a constant GEP or a constant cast of one refers to

	detail *operandDetail
}

type operandDetail struct {
	wide  *big.Int  // an integer that int64 cannot hold
	lanes []Operand // of a vector written lane by lane
}

// OperandKind says how much is known of an [Operand] without running the program.
type OperandKind uint8

// The kinds of operand.
const (
	RuntimeOperand     OperandKind = iota // a local value
	IntegerOperand                        // a known integer, or a vector with the same one in every lane
	LanesOperand                          // a constant vector whose lanes differ
	NullOperand                           // the null pointer
	UndefinedOperand                      // undef or poison, or a vector with such a lane
	SymbolicOperand                       // a constant that depends on an address
	UnevaluatedOperand                    // any other constant, which LLVM may be able to fold
	MistypedOperand                       // a constant that cannot have the type written before it
)

// Span covers the type and the value.
func (o *Operand) Span() diag.Span { return diag.Span{Start: o.TypeSpan.Start, End: o.ValueSpan.End} }

// IsZero reports whether o is the integer zero, in every lane if it is a vector.
func (o *Operand) IsZero() bool { return o.Kind == IntegerOperand && o.Big().Sign() == 0 }

// Big returns an IntegerOperand's whole signed value. The caller must not change it.
func (o *Operand) Big() *big.Int {
	if o.detail != nil && o.detail.wide != nil {
		return o.detail.wide
	}
	return big.NewInt(o.Int)
}

// Access is a load, a store, an atomic, or one side of a memcpy, memmove or memset of constant length.
type Access struct {
	Kind        AccessKind
	Atomic      bool
	Pointer     *Value
	PointerSpan diag.Span
	Type        types.Type // nil for the memory intrinsics
	Length      uint64     // of a memory intrinsic, in bytes
	SizeSpan    diag.Span  // of the type or the length
	Align       Alignment
	Other       *Value // the other side of a copy; may be nil
}

// AccessKind is the operation of an [Access].
type AccessKind uint8

// The kinds of access.
const (
	LoadAccess AccessKind = iota
	StoreAccess
	AtomicRMWAccess
	CmpXchgAccess
	CopyFromAccess
	CopyToAccess
	MemsetAccess
)
