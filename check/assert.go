package check

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
)

// assertion is `sizeof(T) == N`, `alignof(T) == N` or `offsetof(T, indices...) == N`.
type assertion struct {
	query    query
	subject  types.Type
	indices  []uint64
	left     string // the text before ==
	expected uint64
	number   diag.Span
}

type query string

const (
	sizeOf   query = "sizeof"
	alignOf  query = "alignof"
	offsetOf query = "offsetof"
)

var errAssertionForm = errors.New("expected sizeof(T) == N, alignof(T) == N or offsetof(T, field) == N")

func findFailedAssertions(p *pass) {
	for _, comment := range p.Comments {
		if comment.Verb != irread.AssertVerb {
			continue
		}
		whole := comment.Argument
		if whole.Empty() {
			whole = comment.Span
		}
		a, err := parseAssertion(p.Module, comment.Argument)
		if err != nil {
			p.report(ruleAssertion, whole, "malformed assertion: %v", err)
			continue
		}
		if p.Faulty(a.subject) {
			continue
		}
		actual, err := p.evaluate(a)
		if err != nil {
			p.report(ruleAssertion, whole, "cannot check this assertion: %v", err)
		} else if actual != a.expected {
			d := p.report(ruleAssertion, a.number, "assertion failed: %s is %d, not the expected %d", diag.Excerpt(a.left, 2*shownLength), actual, a.expected)
			p.noteDefinition(d, a.subject, "")
		}
	}
}

func parseAssertion(m *irread.Module, span diag.Span) (a assertion, err error) {
	text := span.In(m.Text)
	name, rest, opened := strings.Cut(text, "(")
	if a.query = query(strings.TrimSpace(name)); !opened || (a.query != sizeOf && a.query != alignOf && a.query != offsetOf) {
		return a, errAssertionForm
	}
	if a.subject, rest, err = m.ParseType(rest); err != nil {
		return a, err
	}
	indices, rest, closed := strings.Cut(rest, ")")
	a.left = text[:len(text)-len(rest)]
	number, compared := strings.CutPrefix(strings.TrimSpace(rest), "==")
	indices, indexed := strings.CutPrefix(indices, ",")
	if !closed || !compared || indexed != (a.query == offsetOf) || (!indexed && indices != "") {
		return a, errAssertionForm
	}
	number = strings.TrimSpace(number)
	a.number = diag.Span{Start: span.End - int32(len(number)), End: span.End}
	if a.expected, err = parseNumber(number); err != nil || !indexed {
		return a, err
	}
	for index := range strings.SplitSeq(indices, ",") {
		n, err := parseNumber(strings.TrimSpace(index))
		if err != nil {
			return a, err
		}
		a.indices = append(a.indices, n)
	}
	return a, nil
}

func parseNumber(text string) (uint64, error) {
	if text == "" {
		return 0, errors.New("a number is missing")
	}
	digits, base := text, 10
	if hex, ok := strings.CutPrefix(text, "0x"); ok {
		digits, base = hex, 16
	}
	n, err := strconv.ParseUint(digits, base, 64)
	if err != nil {
		return 0, fmt.Errorf("expected a number, found '%s'", diag.Excerpt(text, shownLength))
	}
	return n, nil
}

func (p *pass) evaluate(a assertion) (uint64, error) {
	info, sized := p.Layout.Of(a.subject)
	switch {
	case !sized:
		return 0, fmt.Errorf("%s has no size", typeName(a.subject))
	case info.TooLarge && a.query != alignOf:
		return 0, fmt.Errorf("%s is too large for LLVM to measure", typeName(a.subject))
	case a.query == sizeOf:
		return info.Size, nil
	case a.query == alignOf:
		return info.Align, nil
	}
	return p.offsetOf(a.subject, a.indices)
}

// offsetOf lets an index pass the end of its array, as one into a flexible array member does.
func (p *pass) offsetOf(t types.Type, indices []uint64) (offset uint64, err error) {
	for _, index := range indices {
		count, stride := index, uint64(0)
		switch within := t.(type) {
		case *types.StructType:
			if index >= uint64(len(within.Fields)) {
				return 0, fmt.Errorf("there is no field %d, as %s has %s", index, typeName(t), diag.Count(len(within.Fields), "field"))
			}
			info, _ := p.Layout.Of(t)
			t, count, stride = within.Fields[index], 1, info.Offsets[index]
		case *types.ArrayType:
			info, _ := p.Layout.Of(within.ElemType)
			t, stride = within.ElemType, info.Size
		case *types.VectorType:
			t, stride = within.ElemType, p.Layout.LaneStride(within.ElemType)
		default:
			return 0, fmt.Errorf("%s has no parts for the index %d to select", typeName(t), index)
		}
		if stride != 0 && count > (math.MaxUint64-offset)/stride {
			return 0, errors.New("the offset does not fit in 64 bits")
		}
		offset += count * stride
	}
	return offset, nil
}
