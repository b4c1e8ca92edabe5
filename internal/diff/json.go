package diff

import (
	"encoding/json"
	"io"

	"github.com/irlayout/irlayout/diag"
)

type changeKind string

const (
	sizeChange  changeKind = "size"
	alignChange changeKind = "align"
	fieldMoved  changeKind = "field"
	added       changeKind = "added"
	removed     changeKind = "removed"
)

// change is one line of JSON. T is a number or a place.
type change[T int64 | place] struct {
	Name   string     `json:"name"`
	Change changeKind `json:"change"`
	A      *T         `json:"a"`
	B      *T         `json:"b"`
	about
}

// about is what the changes of one struct have in common.
type about struct {
	File  string `json:"file,omitempty"`
	Line  int    `json:"line,omitempty"`
	Other string `json:"other,omitempty"`
	First *int64 `json:"firstDifference,omitempty"`
	Safe  *bool  `json:"safe,omitempty"`
}

// WriteJSON prints one object on a line for each change. file is the first side's.
func (r *Report) WriteJSON(w io.Writer, file *diag.File) (err error) {
	encoder := diag.NewJSONEncoder(w)
	locate := func(d *definition) about { return about{File: file.Name, Line: file.Position(d.span.Start).Line} }
	for _, p := range r.pairs {
		common := locate(p.a)
		if common.Other = p.b.name; p.moved() {
			common.First = &p.first
		}
		if r.targets {
			common.Safe = new(p.safe() && !r.byteOrder)
		}
		if p.resized() {
			emit(encoder, &err, change[int64]{p.a.name, sizeChange, &p.aShape.Size, &p.bShape.Size, common})
		}
		if p.realigned() {
			emit(encoder, &err, change[int64]{p.a.name, alignChange, &p.aShape.Align, &p.bShape.Align, common})
		}
		for _, f := range p.fields {
			emit(encoder, &err, change[place]{p.a.name, fieldMoved, f.a, f.b, common})
		}
	}
	for _, d := range r.onlyA {
		emit(encoder, &err, change[int64]{d.name, removed, &d.size, nil, locate(d)})
	}
	for _, d := range r.onlyB {
		emit(encoder, &err, change[int64]{d.name, added, nil, &d.size, about{}})
	}
	return err
}

// emit writes nothing once a write has failed.
func emit[T int64 | place](encoder *json.Encoder, err *error, c change[T]) {
	if *err == nil {
		*err = encoder.Encode(c)
	}
}
