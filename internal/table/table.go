// Package table prints the layout of types: as tables, byte maps, assertions and JSON.
package table

import (
	"bytes"
	"fmt"
	"io"
	"strconv"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/field"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

// Options say what to show. The zero value gives plain tables.
type Options struct {
	Expand    bool   // the fields of nested structs too
	Hex       bool   // offsets and sizes in hexadecimal
	CacheLine uint64 // mark lines of this many bytes, unless 0
	Reorder   bool   // the smallest order of the fields too
	MapBytes  bool   // a drawing of the bytes too
	Color     bool
	Width     int // the columns that a row is shortened to, unless 0
}

// Printer prints the types of one module into a buffer.
type Printer struct {
	Options
	out    *bytes.Buffer
	file   *diag.File // nil where no file is given, and lines have no place
	module *irread.Module
	start  diag.Span // the place of what is not written in the module
	names  *field.Namer

	explicit   map[*types.StructType][]irread.TypeUse
	typeTexts  map[types.Type]string
	nestedLeft int // rows of nested structs that may still be printed
	longTypes  int // types that JSON has spelled out further than a table does
}

// NewPrinter returns a printer for m, which starts at that offset of file. file is nil for a module that has none.
func NewPrinter(out *bytes.Buffer, file *diag.File, m *irread.Module, start int32, options Options) *Printer {
	return &Printer{
		Options: options, out: out, file: file, module: m, start: diag.Span{Start: start, End: start},
		names: field.NewNamer(m), typeTexts: map[types.Type]string{}, nestedLeft: mostNestedInModule,
	}
}

// Write prints the table of t, a type of m, with no colour and no place. The first line sums it up,
// as in "%struct.node: size 24, align 8, preferred 8, 11 bytes of padding". It is the only
// line for a type that has no size or no fields.
func Write(w io.Writer, m *irread.Module, t types.Type) error {
	var out bytes.Buffer
	NewPrinter(&out, nil, m, 0, Options{}).table(Subject{Type: t})
	_, err := out.WriteTo(w)
	return err
}

// Tables prints the table of each subject, and after a struct those of the explicit layouts that are declared for it.
func (p *Printer) Tables(subjects []Subject) {
	for _, s := range subjects {
		p.separate()
		p.table(s)
		for _, use := range p.explicitLayouts(s.Type) {
			p.separate()
			p.table(Subject{Type: use.Type, Span: use.Span})
		}
	}
}

func (p *Printer) separate() {
	if p.out.Len() > 0 {
		p.out.WriteByte('\n')
	}
}

func (p *Printer) explicitLayouts(t types.Type) []irread.TypeUse {
	if p.explicit == nil {
		p.explicit = map[*types.StructType][]irread.TypeUse{}
		for _, use := range p.module.Composites {
			if declared, ok := irtype.Explicit(use.Type); ok {
				p.explicit[declared.Struct] = append(p.explicit[declared.Struct], use)
			}
		}
	}
	s, _ := t.(*types.StructType)
	return p.explicit[s]
}

func (p *Printer) table(s Subject) {
	if why := p.whyNoTable(s.Type); why != "" {
		p.note(s.Span, s.title()+": "+why)
		return
	}
	b := p.body(s.Type)
	p.note(s.Span, s.title()+": "+p.summary(s.Type, b))
	p.writeBody(b)
	if p.MapBytes {
		p.writeMap(b)
	}
	if p.Reorder {
		p.writeReordered(b)
	}
}

// whyNoTable returns "" for a type whose numbers mean something.
func (p *Printer) whyNoTable(t types.Type) string {
	if declared, ok := irtype.Explicit(t); ok {
		t = declared.Struct
	}
	info, sized := p.module.Layout.Of(t)
	s, isStruct := t.(*types.StructType)
	switch {
	case sized && info.TooLarge:
		return "too large: LLVM's sizes wrap from 2^61 bytes"
	case sized:
		return ""
	case p.module.Faulty(t):
		return "no size, because of an error"
	case isStruct && s.Opaque:
		return "opaque, so it has no size"
	case isStruct:
		for i, fieldType := range s.Fields {
			if _, sized := p.module.Layout.Of(fieldType); !sized {
				return fmt.Sprintf("no size, as field %d, %s, has none", i, field.TypeText(fieldType))
			}
		}
	}
	return "no size"
}

func (p *Printer) summary(t types.Type, b body) string {
	info, _ := p.module.Layout.Of(t)
	text := fmt.Sprintf("size %s, align %d, preferred %d", p.number(info.Size), info.Align, info.PreferredAlign)
	if b.declared {
		natural, _ := p.module.Layout.Of(b.of)
		text = "declared size " + p.number(b.size) + ", natural size " + p.number(natural.Size)
	}
	switch {
	case b.of != nil:
		text += ", " + diag.Count(b.padding, "byte") + " of padding"
	case info.StoreSize != info.Size:
		text += ", store size " + p.number(info.StoreSize)
	}
	if b.of != nil && b.of.Packed {
		text += ", packed"
	}
	if info.Scalable {
		text += ", sizes and offsets times vscale"
	} else if p.CacheLine > 0 && b.size > 0 {
		text += ", " + diag.Count((b.size-1)/p.CacheLine+1, "cache line")
	}
	return text
}

// note prints a line that starts with its place, as editors expect.
func (p *Printer) note(span diag.Span, message string) {
	if p.file == nil {
		p.out.WriteString(diag.Printable(message) + "\n")
		return
	}
	// A buffer takes every write.
	_ = diag.WriteNote(p.out, p.file, diag.Note{Span: span, Message: message}, diag.Style{Color: p.Color})
}

func (p *Printer) number(n uint64) string {
	if p.Hex {
		return "0x" + strconv.FormatUint(n, 16)
	}
	return strconv.FormatUint(n, 10)
}
