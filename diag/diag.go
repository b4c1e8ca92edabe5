// Package diag describes findings in a text file and renders them as a compiler would.
// It knows nothing of LLVM.
package diag

import (
	"cmp"
	"slices"
)

// Span is a half-open range of byte offsets into a [File].
type Span struct{ Start, End int32 }

// Empty reports whether the span covers no byte.
func (s Span) Empty() bool { return s.End <= s.Start }

// Contains reports whether the byte at offset lies in the span.
func (s Span) Contains(offset int32) bool { return s.Start <= offset && offset < s.End }

// In returns the part of text that the span covers.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// Severity says whether a finding fails a run.
type Severity uint8

// The severities. Off is for a rule that is disabled: no finding has it.
const (
	Off Severity = iota
	Warning
	Error
)

// String returns "off", "warning" or "error".
func (s Severity) String() string {
	switch s {
	case Warning:
		return "warning"
	case Error:
		return "error"
	default:
		return "off"
	}
}

// Rule is the stable name of a kind of finding, such as "gep-unsized".
type Rule string

// Diagnostic is one finding. Its message stands alone, since some editors hide notes.
type Diagnostic struct {
	Span     Span
	Severity Severity
	Rule     Rule
	Message  string
	Notes    []Note
	Fix      *Fix // nil unless there is a safe one
}

// Note shows another place in the same file that explains a finding.
type Note struct {
	Span    Span
	Message string
}

// Sort orders findings by position, and keeps the order of those that start together.
func Sort(findings []Diagnostic) {
	slices.SortStableFunc(findings, func(a, b Diagnostic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
}
