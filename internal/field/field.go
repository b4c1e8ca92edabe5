// Package field says what lies at a place in a type, by its indices and, where the
// module's debug info leaves no doubt, by its name in the source.
package field

import "strconv"

// Field describes a place within a type. Each string is printable, and empty where it is not known.
// The keys are those of the commands' JSON.
type Field struct {
	Path    string `json:"path,omitempty"` // by indices, as in "%struct.node.2[3].1"
	Name    string `json:"name,omitempty"` // as in the source, such as "points[3].y"
	Type    string `json:"type,omitempty"` // in LLVM syntax
	Excess  uint64 `json:"byte"`           // bytes from the start of the field to the place
	Padding bool   `json:"padding"`        // the place is in the field's padding
}

// String joins what is known, as in "byte 2 of %struct.node.1 (next), ptr". It is "" if nothing is.
func (f Field) String() string {
	text := f.Path + f.Name
	if f.Path != "" && f.Name != "" {
		text = f.Path + " (" + f.Name + ")"
	}
	switch excess := strconv.FormatUint(f.Excess, 10); {
	case text == "":
		return f.Type
	case f.Padding:
		return "padding at byte " + excess + " of " + text
	case f.Excess > 0:
		text = "byte " + excess + " of " + text
	}
	if f.Type != "" && f.Type != f.Path {
		text += ", " + f.Type
	}
	return text
}
