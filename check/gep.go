package check

import (
	"fmt"
	"strconv"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

func findInvalidGEPs(p *pass) {
	unsized := unsizedParts{p: p}
	for _, g := range p.GEPs {
		w := p.tracer.Walk(g)
		for _, fault := range w.Faults {
			switch fault.Kind {
			case gep.BaseNotPointer, gep.IndexNotInteger, gep.OperandMistyped, gep.LaneCountsDiffer:
				p.reportOperand(fault)
			case gep.SourceUnsized:
				p.reportUnsized(g, unsized.within(g.Source))
			case gep.SourceDefinedLate:
				p.reportDefinedLate(g, fault.Type)
			case gep.SourceScalable:
				p.reportScalable(g)
			case gep.NotIndexable:
				p.reportNotIndexable(fault, &w.Steps[len(w.Steps)-1])
			default:
				p.reportFieldIndex(fault)
			}
		}
	}
}

// findMisusedResults leaves alone a GEP with a fault of its own, and a use that another GEP's fault names.
func findMisusedResults(p *pass) {
	if len(p.Misuses) == 0 {
		return
	}
	reported := map[int32]bool{}
	for i := range p.findings {
		reported[p.findings[i].Span.End] = true
	}
	judged := map[*irread.GEP]bool{}
	for _, use := range p.Misuses {
		g := use.GEP
		if judged[g] || reported[use.As.Span.End] || p.Faulty(use.As.Type) {
			continue
		}
		judged[g] = true
		if w := gep.Of(p.Module, g); !w.Complete || len(w.Faults) > 0 {
			continue
		}
		d := p.report(ruleOperand, use.As.Span, "this getelementptr's result is written as %s here, but it is %s", typeName(use.As.Type), typeName(g.Result.Type))
		note(d, g.Base.TypeSpan, "the result has the address space of this base, and is a vector if any operand is")
	}
}

func (p *pass) reportOperand(fault gep.Fault) {
	o := fault.Operand
	written := typeName(o.Type)
	switch fault.Kind {
	case gep.BaseNotPointer:
		advice := "pass its address instead"
		if _, isInteger := irtype.Lane(o.Type).(*types.IntType); isInteger {
			advice = "convert it with inttoptr first"
		}
		p.report(ruleOperand, o.Span(), "the base of a getelementptr must be a pointer, but this is %s; %s", written, advice)
	case gep.IndexNotInteger:
		p.report(ruleOperand, o.Span(), "an index must be an integer, but this is %s", written)
	case gep.LaneCountsDiffer:
		p.report(ruleOperand, o.Span(), "the vectors of one getelementptr must have the same number of lanes, but this is %s and an earlier one is %s",
			written, typeName(fault.Type))
	default:
		value := p.written(o.ValueSpan)
		if fault.Type == nil {
			p.report(ruleOperand, o.Span(), "%s is not a value of type %s", value, written)
			return
		}
		d := p.report(ruleOperand, o.Span(), "%s is written as %s here, but it is %s", value, written, typeName(fault.Type))
		if !o.Value.Span.Empty() {
			note(d, o.Value.Span, "%s is defined here", value)
		}
	}
}

// unsizedParts finds what makes a type unsized, and remembers it, as the way down may be long.
type unsizedParts struct {
	p     *pass
	known map[types.Type]types.Type
}

func (u *unsizedParts) within(t types.Type) types.Type {
	if culprit := u.known[t]; culprit != nil {
		return culprit
	}
	culprit := t
	if _, isTarget := t.(*irtype.Target); !isTarget {
		for _, part := range irtype.Parts(t) {
			if _, sized := u.p.Layout.Of(part); !sized {
				culprit = u.within(part)
				break
			}
		}
	}
	if u.known == nil {
		u.known = map[types.Type]types.Type{}
	}
	u.known[t] = culprit
	return culprit
}

func (p *pass) reportUnsized(g *irread.GEP, culprit types.Type) {
	why := "has no size"
	switch culprit := culprit.(type) {
	case *types.StructType:
		if why = "is opaque"; !culprit.Opaque {
			why = "mixes a scalable vector with other fields"
		}
	case *types.FuncType:
		why = "is a function type"
	case *irtype.Target:
		why = "is a target type that LLVM knows no size for"
	}
	if culprit != g.Source {
		why = fmt.Sprintf("holds %s, which %s", typeName(culprit), why)
	}
	d := p.report(ruleUnsized, g.SourceSpan, "getelementptr needs the size of %s, but it %s", typeName(g.Source), why)
	p.noteDefinition(d, culprit, "")
}

func (p *pass) reportDefinedLate(g *irread.GEP, late types.Type) {
	which := "it"
	if late != g.Source {
		which = typeName(late) + ", which it holds,"
	}
	d := p.report(ruleUnsized, g.SourceSpan, "getelementptr needs the size of %s, but %s is defined only further down; move the definition above this line",
		typeName(g.Source), which)
	p.noteDefinition(d, late, "")
}

func (p *pass) reportScalable(g *irread.GEP) {
	advice := "use the instruction instead of a constant"
	if _, isStruct := g.Source.(*types.StructType); isStruct {
		advice = "a struct of scalable vectors can only be taken apart by extractvalue"
	}
	d := p.report(ruleUnsized, g.SourceSpan, "the size of %s is known only at run time; %s", typeName(g.Source), advice)
	p.noteDefinition(d, g.Source, "")
}

// reportNotIndexable explains an index too many. last is the step that reached the type with no parts.
func (p *pass) reportNotIndexable(fault gep.Fault, last *gep.Step) {
	reached := typeName(fault.Type)
	subject := "the source type"
	if last.IntoStruct() {
		subject = fmt.Sprintf("field %d of %s", last.Index.Int, typeName(last.Within))
	} else if last.Within != nil {
		subject = "an element of " + typeName(last.Within)
	}
	var message string
	_, isPointer := irtype.AddrSpace(fault.Type)
	_, isTarget := fault.Type.(*irtype.Target)
	switch {
	case isPointer:
		message = "is a pointer, and getelementptr never follows one; a load is missing: " +
			"end this getelementptr at the pointer, load it, and index the result with another"
	case isTarget:
		message = "is " + reached + ", a target type, whose contents getelementptr cannot see"
	case last.Within == nil:
		message = "is " + reached + ", which has no parts, so only one index may follow the base; remove this one"
	default:
		message = "is " + reached + ", which has no parts for this index to select; remove it"
	}
	d := p.report(ruleNotIndexable, fault.Operand.Span(), "%s %s", subject, message)
	if last.IntoStruct() {
		p.noteField(d, last.Within, int(last.Index.Int), "field %d is defined here", last.Index.Int)
	}
}

func (p *pass) reportFieldIndex(fault gep.Fault) {
	index, name := fault.Operand, typeName(fault.Type)
	fields := len(irtype.Parts(fault.Type))
	var d *diag.Diagnostic
	switch fault.Kind {
	case gep.FieldOutOfRange:
		d = p.report(ruleIndexOutOfRange, index.Span(), "field %d is out of range: %s has %s%s", index.Int, name, diag.Count(fields, "field"), validIndices(fields))
	case gep.FieldNotConstant:
		d = p.report(ruleIndexNotConstant, index.Span(), "a field of %s must be selected by a constant, but %s", name, p.whyNotConstant(index))
	case gep.FieldLanesDiffer:
		d = p.report(ruleIndexType, index.Span(), "a vector that selects a field of %s must have the same i32 in every lane", name)
	case gep.FieldScalable:
		d = p.report(ruleIndexType, index.Span(), "a scalable vector cannot select a field of %s; write 'i32 %d'", name, index.Int)
	default:
		d = p.reportFieldWidth(index, name, fields)
	}
	switch fields {
	case 0:
		p.noteDefinition(d, fault.Type, ", with no fields")
	case 1:
		p.noteDefinition(d, fault.Type, ", with field 0 alone")
	default:
		p.noteDefinition(d, fault.Type, fmt.Sprintf(", with fields 0 to %d", fields-1))
	}
}

func validIndices(fields int) string {
	switch fields {
	case 0:
		return ""
	case 1:
		return ", numbered 0"
	}
	return ", numbered 0 to " + strconv.Itoa(fields-1)
}

func (p *pass) whyNotConstant(index *irread.Operand) string {
	value := p.written(index.ValueSpan)
	switch index.Kind {
	case irread.RuntimeOperand:
		return value + " is known only at run time; use an array, or branch on it"
	case irread.UndefinedOperand:
		return value + " names no one field"
	default:
		return value + " is not known until the program is linked"
	}
}

func (p *pass) reportFieldWidth(index *irread.Operand, name string, fields int) *diag.Diagnostic {
	d := p.report(ruleIndexType, index.Span(), "a field of %s must be selected by an i32, not %s", name, typeName(index.Type))
	if index.Kind != irread.IntegerOperand {
		return d
	}
	if uint64(index.Int) >= uint64(fields) || !index.Big().IsInt64() {
		d.Message += fmt.Sprintf(", and it has only %s%s", diag.Count(fields, "field"), validIndices(fields))
		return d
	}
	number := strconv.FormatInt(index.Int, 10)
	d.Message += "; write 'i32 " + number + "'"
	// A scalar in place of a vector could change the type of the result.
	if _, scalar := index.Type.(*types.IntType); scalar {
		d.Fix = &diag.Fix{Title: "Write 'i32 " + number + "'", Edits: []diag.Edit{{Span: index.TypeSpan, Text: "i32"}}}
		if value := index.ValueSpan.In(p.Text); value != number {
			d.Fix.Edits = append(d.Fix.Edits, diag.Edit{Span: index.ValueSpan, Text: number})
		}
		// A named type may touch the value that follows it, as in %"long"1.
		if index.TypeSpan.End == index.ValueSpan.Start {
			d.Fix.Edits[0].Text += " "
		}
	}
	return d
}

func findPointeeMismatches(p *pass) {
	for _, g := range p.GEPs {
		pointer, typed := irtype.Lane(g.Base.Type).(*types.PointerType)
		if !typed || pointer.ElemType == g.Source || p.Faulty(g.Source) || p.Faulty(pointer.ElemType) {
			continue
		}
		d := p.report(rulePointeeMismatch, g.SourceSpan, "the source type is %s, but the base points to %s; LLVM 15 and earlier refuse this, and later releases use %[1]s",
			typeName(g.Source), typeName(pointer.ElemType))
		note(d, g.Base.TypeSpan, "the base's type is written here")
	}
}
