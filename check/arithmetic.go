package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/irread"
)

// A chain can be as long as the file, and a GEP nearly so, and many accesses can share either.
const (
	mostNotedGEPs    = 4
	mostNotedIndices = 16
)

// noteArithmetic shows how the GEPs nearest an access add up to its offset.
func (p *pass) noteArithmetic(d *diag.Diagnostic, a *access) {
	var chain []*irread.GEP
	for g := a.Last; g != nil && len(chain) < mostNotedGEPs; g = p.tracer.Trace(g.Base.Value).Last {
		chain = append(chain, g)
	}
	blamed := false
	for _, g := range slices.Backward(chain) {
		from, to := p.tracer.Trace(g.Base.Value), p.tracer.Trace(g.Result)
		if len(g.Indices) > mostNotedIndices {
			note(d, g.Span, "this adds %s", byteCount(to.Offset-from.Offset))
			continue
		}
		w := gep.Of(p.Module, g)
		if w.Fixed && w.Offset == 0 {
			continue
		}
		text := "this adds " + sumOf(p.Module, &w)
		if g.Source != types.I8 {
			text += " to reach " + w.Path(p.Module, g)
		}
		if from.Offset != 0 && !to.Varies {
			text += fmt.Sprintf(", so offset %d becomes %d", from.Offset, to.Offset)
		}
		note(d, g.Span, "%s", text)
		if d.Rule == ruleOutOfBounds && !blamed && p.lacksLeadingZero(g, from) {
			blamed = true
			d.Message += "; its getelementptr seems to lack a leading zero"
			note(d, g.Indices[0].Span(), "the first index steps over whole objects of type %s; to select within one, put the leading zero before it, as in '%s 0, %s'",
				typeName(g.Source), typeName(g.Indices[0].Type), p.written(g.Indices[0].Span()))
		}
	}
}

// sumOf spells out a walk's offset, as in "2 * 24 + 8 = 56 bytes".
func sumOf(m *irread.Module, w *gep.Walk) string {
	if !w.Fixed {
		return w.Formula(m) + " bytes"
	}
	var terms []string
	for _, step := range w.Steps {
		switch {
		case step.Bytes == 0 || step.Index.Int == 0:
		case step.IntoStruct():
			terms = append(terms, fmt.Sprint(step.Bytes))
		case step.Bytes == 1:
			terms = append(terms, fmt.Sprint(step.Index.Int))
		default:
			terms = append(terms, fmt.Sprintf("%d * %d", step.Index.Int, step.Bytes))
		}
	}
	if sum := strings.Join(terms, " + "); sum != fmt.Sprint(w.Offset) {
		return sum + " = " + byteCount(w.Offset)
	}
	return byteCount(w.Offset)
}

// lacksLeadingZero reports whether g steps over whole aggregates from a pointer to just one, by an index that would fit inside it.
func (p *pass) lacksLeadingZero(g *irread.GEP, from provenance) bool {
	var parts uint64
	switch source := g.Source.(type) {
	case *types.StructType:
		parts = uint64(len(source.Fields))
	case *types.ArrayType:
		parts = source.Len
	case *types.VectorType:
		parts = source.Len
	}
	if first := g.Indices[0].Int; first <= 0 || uint64(first) >= parts {
		return false
	}
	object := from.Root.Object
	if object.Type == g.Source {
		return from.Offset == 0 && (object.Count == nil || object.Count.Int == 1)
	}
	part, found := p.partStartingAt(object.Type, from.Offset, g.Source)
	_, inStruct := part.Within.(*types.StructType)
	return found && inStruct
}

// partStartingAt finds the field or element of type want that starts offset bytes into t.
func (p *pass) partStartingAt(t types.Type, offset int64, want types.Type) (gep.Part, bool) {
	place, _ := gep.Locate(p.Layout, t, uint64(offset))
	for _, part := range place.Parts {
		if part.Type == want && part.Offset == uint64(offset) {
			return part, true
		}
	}
	return gep.Part{}, false
}
