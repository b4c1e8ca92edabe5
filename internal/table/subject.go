package table

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/field"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

// Subject is a type to print, and its place in the file.
type Subject struct {
	Type types.Type
	Span diag.Span

	def     *irread.TypeDef // nil for a type that is not chosen by its name
	written string          // how --type spelled it out, on one line
}

const longestTitle = 1000

// name is the subject's name in JSON.
func (s Subject) name() string {
	if s.def != nil {
		return s.def.Name
	}
	return irtype.Format(s.Type, longestTitle)
}

func (s Subject) title() string {
	if s.def != nil && s.Type.Name() == "" {
		return "%" + irtype.Quote(s.def.Name) + " = " + irtype.Format(s.Type, longestTitle)
	}
	return irtype.Format(s.Type, longestTitle)
}

func defined(def *irread.TypeDef) Subject { return Subject{Type: def.Type, Span: def.Span, def: def} }

// Structs returns the module's identified structs, in the order of their definitions.
func (p *Printer) Structs() []Subject {
	return p.structsWhere(func(string) bool { return true })
}

func (p *Printer) structsWhere(matches func(name string) bool) (found []Subject) {
	for _, def := range p.module.Types {
		if p.module.Definition(def.Type) == def && matches(def.Name) {
			found = append(found, defined(def))
		}
	}
	return found
}

// LiteralLayouts returns the dx.Layout and spirv.Layout types whose struct has no name, and so no table for them to follow.
func (p *Printer) LiteralLayouts() (found []Subject) {
	for _, use := range p.module.Composites {
		if declared, ok := irtype.Explicit(use.Type); ok && p.module.Definition(declared.Struct) == nil {
			found = append(found, Subject{Type: use.Type, Span: use.Span})
		}
	}
	return found
}

// Select returns what a --type stands for. That is the first of these to give anything: the type of that
// name, with or without its %; the structs of that name in the source; the aggregate that it spells out; the structs
// with either name that it matches as a glob; any other type that it spells out. If none does, the error says why it is no type.
func (p *Printer) Select(pattern string) ([]Subject, error) {
	name := field.BareName(pattern)
	for _, def := range p.module.Types {
		if def.Name == name {
			return []Subject{defined(def)}, nil
		}
	}
	found := p.structsWhere(func(other string) bool { return irtype.SourceName(other) == name })
	if found != nil {
		return found, nil
	}
	spelled, err := p.parse(pattern)
	if err != nil || !IsLiteral(pattern) {
		found = p.structsWhere(func(other string) bool {
			return globMatches(name, other) || globMatches(name, irtype.SourceName(other))
		})
	}
	if found != nil {
		return found, nil
	}
	return spelled, err
}

func (p *Printer) parse(pattern string) ([]Subject, error) {
	t, rest, err := p.module.ParseType(pattern)
	_, isTypedPointer := t.(*types.PointerType)
	switch def := p.module.Definition(t); {
	case err != nil:
		return nil, err
	case strings.TrimSpace(rest) != "":
		return nil, fmt.Errorf("'%s' follows the type", diag.Excerpt(rest, 40))
	case def != nil:
		return []Subject{defined(def)}, nil
	case isTypedPointer && pattern[0] == '%':
		return nil, errors.New("it is a glob")
	}
	return []Subject{{Type: t, Span: p.start, written: diag.Excerpt(strings.TrimSpace(pattern), len(pattern))}}, nil
}

// IsLiteral reports whether a --type starts as only a spelled-out type does.
func IsLiteral(pattern string) bool {
	return strings.IndexAny(strings.TrimSpace(pattern), "{[<") == 0 || strings.HasPrefix(pattern, "target(")
}

// globMatches lets * match a slash too, which the names of Go types have. No name can hold a NUL.
func globMatches(glob, name string) bool {
	matches, _ := path.Match(strings.ReplaceAll(glob, "/", "\x00"), strings.ReplaceAll(name, "/", "\x00"))
	return matches
}

// Order is what tables are sorted by.
type Order string

// The orders. Numbers sort from the largest down.
const (
	ByPosition Order = "position"
	ByPadding  Order = "padding"
	BySize     Order = "size"
	ByName     Order = "name"
)

// Sort orders subjects, by position where they are equal, and drops those that are there twice.
func (p *Printer) Sort(subjects []Subject, order Order) []Subject {
	type key struct {
		number uint64
		name   string
	}
	keys := make(map[Subject]key, len(subjects))
	subjects = slices.DeleteFunc(subjects, func(s Subject) bool {
		_, seen := keys[s]
		switch {
		case order == ByName:
			keys[s] = key{name: s.name()}
		case order == ByPosition || p.whyNoTable(s.Type) != "":
			keys[s] = key{}
		case order == BySize:
			keys[s] = key{number: p.body(s.Type).size}
		default:
			keys[s] = key{number: p.body(s.Type).padding}
		}
		return seen
	})
	slices.SortStableFunc(subjects, func(a, b Subject) int {
		x, y := keys[a], keys[b]
		return cmp.Or(cmp.Compare(y.number, x.number), cmp.Compare(x.name, y.name), cmp.Compare(a.Span.Start, b.Span.Start))
	})
	return subjects
}
