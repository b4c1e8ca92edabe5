package table

import (
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/field"
	"github.com/irlayout/irlayout/irtype"
)

type jsonStruct struct {
	File             string `json:"file"`
	Line             int    `json:"line"`
	Name             string `json:"name"`
	Datalayout       string `json:"datalayout"`
	DatalayoutSource string `json:"datalayoutSource"`
	Sized            bool   `json:"sized"`
	*jsonSizes
}

type jsonSizes struct {
	Size           uint64      `json:"size"`
	StoreSize      uint64      `json:"storeSize"`
	Align          uint64      `json:"align"`
	PreferredAlign uint64      `json:"preferredAlign"`
	Packed         bool        `json:"packed"`
	Scalable       bool        `json:"scalable"`
	Fields         []jsonField `json:"fields"`

	Padding   *uint64        `json:"padding,omitempty"`
	Explicit  []jsonExplicit `json:"explicitLayouts,omitempty"`
	Reordered *reordering    `json:"reordered,omitempty"`
	At        *field.Field   `json:"at,omitempty"`
}

type jsonField struct {
	Index  int    `json:"index"`
	Type   string `json:"type"`
	Offset uint64 `json:"offset"`
	Size   uint64 `json:"size"`
	Align  uint64 `json:"align"`

	Name    string      `json:"name,omitempty"`
	Padding bool        `json:"padding,omitempty"`
	Fields  []jsonField `json:"fields,omitempty"`
	Cut     bool        `json:"cut,omitempty"`
}

type jsonExplicit struct {
	Line    int      `json:"line"`
	Size    uint32   `json:"size"`
	Offsets []uint32 `json:"offsets"`
}

type jsonDatalayout struct {
	File             string      `json:"file"`
	Datalayout       string      `json:"datalayout"`
	DatalayoutSource string      `json:"datalayoutSource"`
	Specifiers       []specifier `json:"specifiers"`
}

// These are cut, as a short file could otherwise have them repeated without bound.
const (
	longestJSONType       = 1000
	longestJSONDatalayout = 1000
	mostLongJSONTypes     = 20_000 // in a module; the rest are cut as in a table
)

// JSON prints one object on a line for each subject. If offset is not nil, each that holds that byte names the field there.
func (p *Printer) JSON(subjects []Subject, offset *uint64) error {
	m, encoder := p.module, diag.NewJSONEncoder(p.out)
	datalayout := m.Layout.String()
	if len(datalayout) > longestJSONDatalayout {
		datalayout = diag.Excerpt(datalayout, longestJSONDatalayout)
	}
	for _, s := range subjects {
		_, sized := m.Layout.Of(s.Type)
		record := jsonStruct{p.fileName(), p.line(s.Span.Start), s.name(), datalayout, m.LayoutSource.String(), sized, nil}
		if sized {
			record.jsonSizes = p.jsonSizes(s)
		}
		if offset != nil && sized {
			if found, ok := p.at(s, *offset); ok {
				record.At = &found
			}
		}
		if err := encoder.Encode(record); err != nil {
			return err
		}
	}
	return nil
}

// SpecifiersJSON prints one object that explains the datalayout.
func (p *Printer) SpecifiersJSON() error {
	return diag.NewJSONEncoder(p.out).Encode(jsonDatalayout{p.fileName(), p.module.Layout.String(), p.module.LayoutSource.String(), p.specifiers()})
}

func (p *Printer) jsonSizes(subject Subject) *jsonSizes {
	info, _ := p.module.Layout.Of(subject.Type)
	record := &jsonSizes{
		Size: info.Size, StoreSize: info.StoreSize, Align: info.Align, PreferredAlign: info.PreferredAlign,
		Scalable: info.Scalable, Fields: []jsonField{},
	}
	addExplicit := func(t types.Type, at int32) {
		if declared, ok := irtype.Explicit(t); ok {
			record.Explicit = append(record.Explicit, jsonExplicit{p.line(at), declared.Size, append([]uint32{}, declared.Offsets...)})
		}
	}
	addExplicit(subject.Type, subject.Span.Start)
	for _, use := range p.explicitLayouts(subject.Type) {
		addExplicit(use.Type, use.Span.Start)
	}
	s, isStruct := subject.Type.(*types.StructType)
	if !isStruct {
		return record
	}
	b := p.body(s)
	record.Packed, record.Fields = s.Packed, p.jsonFields(p.startExpansion(), b.rows)
	if info.TooLarge {
		return record
	}
	if record.Padding = &b.padding; p.Reorder {
		record.Reordered = new(p.reorder(s))
	}
	return record
}

func (p *Printer) jsonFields(x *expansion, rows []row) []jsonField {
	fields := make([]jsonField, 0, len(rows))
	for _, r := range rows {
		if r.isGap() {
			continue
		}
		record := jsonField{
			Index: r.index, Type: r.typeText, Offset: r.offset, Size: r.size, Align: r.align,
			Name: r.label.String(), Padding: r.kind == paddingRow,
		}
		if r.depth == 0 && strings.HasSuffix(r.typeText, "...") && p.longTypes < mostLongJSONTypes {
			p.longTypes++
			record.Type = irtype.Format(r.fieldType, longestJSONType)
		}
		if p.Expand {
			inner, cut := p.open(x, &r, false)
			record.Fields, record.Cut = p.jsonFields(x, inner), cut
		}
		fields = append(fields, record)
	}
	return fields
}

func (p *Printer) fileName() string {
	if p.file == nil {
		return ""
	}
	return p.file.Name
}

func (p *Printer) line(offset int32) int {
	if p.file == nil {
		return 0
	}
	return p.file.Position(offset).Line
}
