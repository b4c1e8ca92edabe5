package gep

import (
	"strconv"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

const (
	longestType  = 200
	longestIndex = 40
)

// Path returns the field that g reaches, as in "%struct.node.2[3].1", as far as its walk w got.
// The first index stands in brackets, and is left out only where it is a zero before a struct.
func (w *Walk) Path(m *irread.Module, g *irread.GEP) string {
	var path strings.Builder
	path.WriteString(irtype.Format(g.Source, longestType))
	for i := range w.Steps {
		switch step := &w.Steps[i]; {
		case step.IntoStruct():
			path.WriteString("." + strconv.FormatInt(step.Index.Int, 10))
		case i > 0 || !step.Index.IsZero() || !isStruct(g.Source):
			path.WriteString("[" + step.IndexText(m) + "]")
		}
	}
	return path.String()
}

func isStruct(t types.Type) bool {
	_, ok := t.(*types.StructType)
	return ok
}

// IndexText returns the step's index as a path shows it: its value if that is known, and else as it is written.
func (s *Step) IndexText(m *irread.Module) string {
	index := s.Index
	if index.Kind == irread.IntegerOperand && index.Big().IsInt64() {
		return strconv.FormatInt(index.Int, 10)
	}
	return diag.Excerpt(index.ValueSpan.In(m.Text), longestIndex)
}

// Formula returns the byte offset of a complete walk: a number, or a sum such as "8 + 24 * %i".
func (w *Walk) Formula(m *irread.Module) string {
	var terms []string
	for i := range w.Steps {
		step := &w.Steps[i]
		if step.Known() || step.Bytes == 0 {
			continue
		}
		var factors []string
		if step.Bytes != 1 {
			factors = append(factors, strconv.FormatUint(step.Bytes, 10))
		}
		if step.Scalable {
			factors = append(factors, "vscale")
		}
		if index := step.IndexText(m); !step.IntoStruct() && index != "1" {
			factors = append(factors, index)
		}
		terms = append(terms, strings.Join(factors, " * "))
	}
	constant := strconv.FormatInt(w.Offset, 10)
	if w.wide != nil {
		constant = w.wide.String()
	}
	switch {
	case terms == nil:
		return constant
	case constant == "0":
		return strings.Join(terms, " + ")
	}
	return constant + " + " + strings.Join(terms, " + ")
}
