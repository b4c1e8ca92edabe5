// Package diff compares the structs of a module with those of another module or of a binary,
// or with themselves under another datalayout, and prints what differs.
package diff

import (
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/field"
	"github.com/irlayout/irlayout/internal/objfile"
	"github.com/irlayout/irlayout/internal/shape"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

// Side is one of the two things compared.
type Side struct {
	Name        string // a path, a triple or a datalayout
	PointerSize int64

	structs  []*definition
	synonyms map[string][]string // other keys of the same struct, by way of typedefs
	unsized  []*definition
}

// definition is a struct of one side.
type definition struct {
	name     string // as JSON gives it
	original string // the same for a struct and its typedefs
	title    string // as text gives it
	key      string // what it is paired by
	typedef  bool
	size     int64
	span     diag.Span
	shape    func() (*shape.Shape, error)
}

const longestName = 200

// incidental reports whether a compiler made up the struct's name. It is compared as part of those that hold it.
func (d *definition) incidental() bool {
	prefix, _, _ := strings.Cut(d.name, ".")
	fromClang := prefix == "struct" || prefix == "class" || prefix == "union"
	return fromClang && (lastComponent(d.key) == "anon" || strings.HasSuffix(d.key, ".base") || strings.Contains(d.key, "(unnamed"))
}

func lastComponent(key string) string { return key[strings.LastIndexByte(key, ':')+1:] }

// FromModules returns the structs of a file's modules: one, or the parts of a split-file fixture.
func FromModules(name string, modules []*irread.Module, role shape.Role) *Side {
	s := &Side{Name: name, synonyms: map[string][]string{}}
	for _, m := range modules {
		s.addModule(m, role)
	}
	return s
}

func (s *Side) addModule(m *irread.Module, role shape.Role) {
	pointer, _ := m.Layout.Of(&irtype.Pointer{})
	s.PointerSize = int64(pointer.StoreSize)
	shapes := shape.NewIR(m, role)
	for _, def := range m.Types {
		_, isArray := def.Type.(*types.ArrayType)
		if m.Definition(def.Type) != def && (!isArray || role == shape.Literal) {
			continue
		}
		d := &definition{
			name: def.Name, original: def.Name, title: "%" + diag.Excerpt(irtype.Quote(def.Name), longestName), key: keyOf(def.Name), span: def.Span,
		}
		if built := shapes.Of(def.Type); built != nil {
			d.size, d.shape = built.Size, func() (*shape.Shape, error) { return built, nil }
			s.structs = append(s.structs, d)
		} else {
			s.unsized = append(s.unsized, d)
		}
	}
	// Two targets pair their structs by place, and need no typedefs.
	if role != shape.Literal {
		s.addTypedefs(m)
	}
}

func (s *Side) addTypedefs(m *irread.Module) {
	for _, t := range m.DebugTypes() {
		if under := t.Underlying(); under != nil && under != t && under.Name != "" &&
			(under.Kind == irread.StructDebugType || under.Kind == irread.UnionDebugType) && t.Scope() == nil && under.Scope() == nil {
			s.addSynonym(t.Name, under.Name)
		}
	}
}

func (s *Side) addSynonym(a, b string) {
	const most = 32
	if a != b && len(s.synonyms[a]) < most {
		s.synonyms[a] = append(s.synonyms[a], b)
	}
	if a != b && len(s.synonyms[b]) < most {
		s.synonyms[b] = append(s.synonyms[b], a)
	}
}

// keyOf leaves out template arguments, since clang's IR has only some of them.
func keyOf(irName string) string { return field.WithoutArguments(irtype.SourceName(irName)) }

// FromObjects returns the structs that the objects of a binary describe.
func FromObjects(name string, objects []objfile.Object) (*Side, error) {
	s := &Side{Name: name}
	// Each compile unit repeats the structs of its headers.
	type identity struct {
		name, keyword string
		size, line    int64
	}
	seen := map[identity]bool{}
	for _, object := range objects {
		debug, err := shape.ReadDWARF(object)
		if err != nil {
			return nil, err
		}
		s.PointerSize = debug.AddressSize
		for _, def := range debug.Definitions {
			if id := (identity{def.Name, def.Keyword, def.Size, def.Line}); !seen[id] {
				seen[id] = true
				s.structs = append(s.structs, &definition{
					name: def.Name, original: def.Original, key: field.WithoutArguments(def.Name), typedef: def.Typedef, size: def.Size,
					title: strings.TrimSpace(def.Keyword + " " + diag.Excerpt(def.Name, longestName)),
					shape: func() (*shape.Shape, error) { return debug.Of(def) },
				})
			}
		}
	}
	return s, nil
}

// Empty reports whether the side has no struct with a size.
func (s *Side) Empty() bool { return len(s.structs) == 0 }

func (s *Side) title() string { return diag.Printable(s.Name) }
