package irread

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/irlayout/irlayout/diag"
)

// FromIR loads a module that was built with llir, in which the types of package irtype may stand.
// It reads the module as llir prints it, which numbers its unnamed values, and every span is an offset into that Text.
//
// The error is for a module that cannot be printed as IR, such as one with a missing operand or an
// unnamed type that holds itself. Faults of a module that can be are findings, as they are for [Load].
func FromIR(module *ir.Module, options Options) (*Module, error) {
	if module == nil {
		return nil, errors.New("the module is nil")
	}
	text, err := printModule(module)
	if err != nil {
		return nil, fmt.Errorf("llir cannot print the module: %w", err)
	}
	m := Load(text, options)
	for _, d := range m.Errors {
		if d.Rule == RuleSyntax {
			line := text[strings.LastIndexByte(text[:d.Span.Start], '\n')+1 : lineEnd(text, int(d.Span.Start))]
			return nil, fmt.Errorf("llir prints the module as malformed IR: %s, in '%s'", d.Message, diag.Excerpt(strings.TrimSpace(line), longestCause))
		}
	}
	return m, nil
}

func printModule(module *ir.Module) (text string, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = errors.New(panicCause(thrown))
		}
	}()
	// No recover stops a stack overflow, and llir follows whatever has no name without looking back.
	if err := measurePrinted(module); err != nil {
		return "", err
	}
	return module.String(), nil
}

// mostPrintedParts is about as many objects as a text of MaxFileSize can spell.
const mostPrintedParts = MaxFileSize / 8

// printedSize counts the objects that llir visits to print a module. It goes by reflection, as llir has
// some two hundred kinds of them and no way to list an object's parts.
type printedSize struct {
	sizes   map[any]int64                // by pointer; inProgress until known
	pending []reflect.Value              // named objects, each of which is printed in full once
	listed  map[metadata.Definition]bool // the nodes that llir will number
	err     error
}

const inProgress = -1

func measurePrinted(module *ir.Module) error {
	p := printedSize{sizes: map[any]int64{}}
	total := p.of(reflect.ValueOf(module), 0)
	for i := 0; i < len(p.pending) && p.err == nil; i++ {
		total = p.sum(total, p.of(p.pending[i], 0))
	}
	return p.err
}

func (p *printedSize) sum(a, b int64) int64 {
	if a+b > mostPrintedParts && p.err == nil {
		p.err = errors.New("its unnamed types or constants repeat one another so often that the text would pass the file size limit")
	}
	return a + b
}

func (p *printedSize) of(v reflect.Value, depth int) (size int64) {
	switch v.Kind() {
	case reflect.Interface:
		return p.of(v.Elem(), depth)
	case reflect.Pointer:
		if !v.IsNil() {
			return p.object(v, depth+1)
		}
	case reflect.Struct:
		for i := 0; i < v.NumField() && p.err == nil; i++ {
			if field := v.Field(i); field.CanInterface() {
				size = p.sum(size, p.of(field, depth))
			}
		}
	case reflect.Slice:
		for i := 0; i < v.Len() && p.err == nil && v.Type().Elem().Kind() != reflect.Uint8; i++ {
			size = p.sum(size, p.of(v.Index(i), depth))
		}
	case reflect.Map:
		for entries := v.MapRange(); entries.Next() && p.err == nil; {
			size = p.sum(size, p.of(entries.Value(), depth))
		}
	default:
	}
	return size
}

func (p *printedSize) object(pointer reflect.Value, depth int) int64 {
	object := pointer.Interface()
	size, seen := p.sizes[object]
	switch {
	case size == inProgress:
		p.err = fmt.Errorf("a %T refers to itself, other than through a named struct, a named value or numbered metadata", object)
	case seen:
		return size
	case depth > MaxNesting:
		p.err = fmt.Errorf("types or constants nest deeper than the nesting limit of %d levels", MaxNesting)
	case p.printedByName(object):
		p.sizes[object], p.pending = 1, append(p.pending, pointer.Elem())
	default:
		p.sizes[object] = inProgress
		p.sizes[object] = 1 + p.of(pointer.Elem(), depth)
	}
	if _, isValue := object.(value.Named); isValue {
		p.sizes[object] = 1
	}
	return max(p.sizes[object], 1)
}

// printedByName reports whether llir looks no further into an object where another refers to it.
func (p *printedSize) printedByName(object any) bool {
	switch object := object.(type) {
	case *ir.Module:
		p.listed = make(map[metadata.Definition]bool, len(object.MetadataDefs))
		for _, node := range object.MetadataDefs {
			p.listed[node] = true
		}
		return true
	case *types.StructType:
		return object.TypeName != ""
	case metadata.Definition:
		return object.ID() != -1 || p.listed[object]
	case *ir.Global, *ir.Func, *ir.Block:
		return true
	case value.Named:
		// Until its type is known, llir asks its operands for theirs.
		known := reflect.ValueOf(object).Elem().FieldByName("Typ")
		return !known.IsValid() || !known.IsZero()
	}
	return false
}
