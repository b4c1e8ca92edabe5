// Package table prints the layout of structs, as tables and as JSON.
package table

import (
	"encoding/json"
	"io"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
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
}

type jsonField struct {
	Index  int    `json:"index"`
	Type   string `json:"type"`
	Offset uint64 `json:"offset"`
	Size   uint64 `json:"size"`
	Align  uint64 `json:"align"`
}

const longestJSONType = 1000

// WriteJSON prints one object on a line for each identified struct of m.
func WriteJSON(w io.Writer, file *diag.File, m *irread.Module) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	for _, def := range m.Types {
		s, isStruct := def.Type.(*types.StructType)
		if !isStruct {
			continue
		}
		info, sized := m.Layout.Of(s)
		record := jsonStruct{file.Name, file.Position(def.Span.Start).Line, def.Name, m.Layout.String(), m.LayoutSource.String(), sized, nil}
		if sized {
			record.jsonSizes = &jsonSizes{info.Size, info.StoreSize, info.Align, info.PreferredAlign, s.Packed, info.Scalable, []jsonField{}}
			for i, t := range s.Fields {
				field, _ := m.Layout.Of(t)
				record.Fields = append(record.Fields, jsonField{i, irtype.Format(t, longestJSONType), info.Offsets[i], field.Size, field.Align})
			}
		}
		if err := encoder.Encode(record); err != nil {
			return err
		}
	}
	return nil
}
