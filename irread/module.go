// Package irread loads what layout depends on from a textual LLVM IR module: its target lines, types,
// objects, getelementptrs, memory accesses, comments and debug info, each with its place in the text.
//
// It reads every dialect from LLVM 3.7 to 22. It is not a verifier: all else is stepped over.
package irread

import (
	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/layout"
)

// Module is a loaded module. Its types are interned, so two are the same type only if they are ==.
// It fills caches as it is asked, so goroutines may not share it.
type Module struct {
	Text string // every span is an offset into this

	Triple     TargetLine
	Datalayout TargetLine

	// Layout is the datalayout in force, which LayoutSource tells the origin of.
	Layout       *layout.Cache
	LayoutSource LayoutSource

	Types      []*TypeDef // in the order of their definitions
	Composites []TypeUse  // each array, literal struct and target type, where it is first written
	Objects    []*Object
	GEPs       []*GEP    // instructions and constants, by position
	Accesses   []*Access // but for many that cannot be wrong, such as those of a scalar alloca as it is declared
	Spills     []Spill
	Variables  []Variable
	Assumed    []*Value // the pointers that an llvm.assume speaks of
	Misuses    []Misuse
	ValueCount int // above every Value's ID

	Comments []Comment
	RunLines []string // the commands of lit's RUN: lines, with continued ones joined

	// Errors holds what the loader itself found wrong, by position.
	Errors []diag.Diagnostic

	types      *typeTable
	metadata   metadataIndex
	specifiers []specifierPlace
}

// The rules that a loader reports.
const (
	RuleSyntax            diag.Rule = "syntax"
	RuleInvalidDatalayout diag.Rule = "invalid-datalayout"
	RuleUndefinedType     diag.Rule = "undefined-type"
	RuleRecursiveType     diag.Rule = "recursive-type"
	RuleInvalidType       diag.Rule = "invalid-type"
	RuleLimitExceeded     diag.Rule = "limit-exceeded"
	RuleLoader            diag.Rule = "loader"
)

// TargetLine is a `target triple` or `target datalayout` line. It is the zero value where there is none.
type TargetLine struct {
	Value string    // with escapes decoded
	Start int32     // of the word "target"
	Span  diag.Span // of the string, quotes included
}

// TypeDef is a `%name = type ...` definition: an identified struct, or an alias of another type.
type TypeDef struct {
	Name   string // unescaped, without the %
	Type   types.Type
	Span   diag.Span   // of the name
	Body   diag.Span   // of what follows "type"
	Fields []diag.Span // of a struct's field types
}

// TypeUse is a type and a place where it is written.
type TypeUse struct {
	Type types.Type
	Span diag.Span
	Ints []diag.Span // of a target type's integer parameters
}

// Spill is a store of a pointer into one of the slots, named *.dbg.spill, that rustc keeps for the debugger.
type Spill struct {
	Slot, Pointer *Value
	At            int32 // where the store names the slot
}

// Misuse is a use of a GEP's result as a type that it does not have. Only the operands that the loader reads are looked at.
type Misuse struct {
	GEP *GEP
	As  TypeUse // with the span of the value
}

// Comment is a comment addressed to irlayout, such as "; irlayout:assert sizeof(%T) == 8".
type Comment struct {
	Verb     Verb
	Span     diag.Span // of "irlayout:" and the verb
	Argument diag.Span // the rest, up to the line's end or another ';'
	Alone    bool      // no code precedes it on its line
}

// Verb is the word after "irlayout:" in a [Comment], as it is written.
type Verb string

// The verbs that mean something.
const (
	AssertVerb     Verb = "assert"
	IgnoreVerb     Verb = "ignore"
	IgnoreFileVerb Verb = "ignore-file"
)
