package irtype

import (
	"strings"

	"github.com/llir/llvm/ir/types"
)

// SourceName returns the name that a struct had in its source language: without clang's
// "struct.", "class." or "union." prefix, and without the ".123" that LLVM adds to keep names apart.
func SourceName(name string) string {
	for _, prefix := range [...]string{"struct.", "class.", "union."} {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			name = rest
			break
		}
	}
	for dot := strings.LastIndexByte(name, '.'); dot > 0 && isNumber(name[dot+1:]); dot = strings.LastIndexByte(name, '.') {
		name = name[:dot]
	}
	return name
}

// IsUnion reports whether t is the struct that clang makes of a C union, which holds only one of its members.
func IsUnion(t types.Type) bool {
	s, ok := t.(*types.StructType)
	return ok && strings.HasPrefix(s.TypeName, "union.")
}
