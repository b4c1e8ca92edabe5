package field

import (
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

const (
	deepestScope      = 32
	longestScopedName = 1000
)

func fromClang(s *types.StructType) bool {
	return strings.HasPrefix(s.TypeName, "struct.") || strings.HasPrefix(s.TypeName, "class.")
}

func isBaseTwin(s *types.StructType) bool {
	return fromClang(s) && strings.HasSuffix(irtype.SourceName(s.TypeName), ".base")
}

// plainName returns a struct's name in the form that scopedName gives a source type's.
func plainName(s *types.StructType) string {
	return WithoutArguments(irtype.SourceName(strings.TrimSuffix(irtype.SourceName(s.TypeName), ".base")))
}

// scopedName returns a name such as "std::vector". It is cut short where it passes any real name's length.
func (n *Namer) scopedName(t *irread.DebugType, depth int) string {
	name, known := n.scopedNames[t]
	if known {
		return name
	}
	if name = WithoutArguments(t.Name); name == "" && t.Kind == irread.OtherDebugType {
		name = "(anonymous namespace)"
	}
	if scope := t.Scope(); scope != nil && depth < deepestScope {
		name = n.scopedName(scope, depth+1) + "::" + name
	}
	name = name[:min(len(name), longestScopedName)]
	n.scopedNames[t] = name
	return name
}

// BareName returns a type's name as a flag gives it, without any % and quotes.
func BareName(written string) string {
	name := strings.TrimPrefix(written, "%")
	if len(name) > 2 && name[0] == '"' && name[len(name)-1] == '"' {
		return name[1 : len(name)-1]
	}
	return name
}

// WithoutArguments drops template and generic arguments, which IR and debug info spell differently.
func WithoutArguments(name string) string {
	if !strings.Contains(name, "<") {
		return name
	}
	var plain strings.Builder
	depth := 0
	for i := range len(name) {
		switch c := name[i]; {
		case c == '<':
			depth++
		case c == '>' && depth > 0 && name[i-1] != '-':
			depth--
		case depth == 0:
			plain.WriteByte(c)
		}
	}
	return plain.String()
}

// namedAlike reports whether s has the name of t or of one of its typedefs, or both have none.
func namedAlike(s *types.StructType, t *irread.DebugType) bool {
	if len(s.TypeName) > longestScopedName {
		return false
	}
	name := plainName(s)
	name = name[strings.LastIndexByte(name, ':')+1:]
	for i := 0; i < deepestScope && t != nil; i, t = i+1, t.Base() {
		if bare, _, _ := strings.Cut(t.Name[:min(len(t.Name), longestScopedName)], "<"); bare == name {
			return true
		}
		if t.Kind != irread.AliasDebugType {
			return name == "anon" && t.Name == ""
		}
	}
	return false
}
