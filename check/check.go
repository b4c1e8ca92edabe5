// Package check holds irlayout's rules and runs them on a loaded module.
package check

import (
	"fmt"
	"slices"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

// Options adjust [Run]. The zero value runs every rule at its own severity.
type Options struct {
	// Severities replaces the severity of some rules. [diag.Off] disables one.
	Severities map[diag.Rule]diag.Severity
}

// Run returns every finding for m by position, the loader's among them,
// but for those that an irlayout:ignore comment covers.
func Run(m *irread.Module, options Options) []diag.Diagnostic {
	p := &pass{Module: m, tracer: newTracer(m), findings: slices.Clone(m.Errors), paddedLanes: map[types.Type]bool{}, vectors: map[types.Type]bool{}}
	for i := range rules {
		if find := rules[i].find; find != nil {
			find(p)
		}
	}
	ignored := p.ignoreComments()
	explained := slices.ContainsFunc(p.findings, func(d diag.Diagnostic) bool {
		return d.Rule != irread.RuleLoader && d.Rule != ruleAssertion && d.Rule != ruleInvalidComment && defaultSeverity(d.Rule) == diag.Error
	})
	kept := p.findings[:0]
	for _, d := range p.findings {
		if d.Fix != nil {
			keepTokensApart(m.Text, d.Fix)
		}
		var set bool
		if d.Severity, set = options.Severities[d.Rule]; !set {
			d.Severity = defaultSeverity(d.Rule)
		}
		// Where a rule names the fault that llir failed on, llir's own words add nothing.
		if d.Severity != diag.Off && !ignored.covers(&d) && (d.Rule != irread.RuleLoader || !explained) {
			kept = append(kept, d)
		}
	}
	diag.Sort(kept)
	return kept
}

// pass is one run of the rules over one module.
type pass struct {
	*irread.Module
	tracer   *tracer
	findings []diag.Diagnostic
	explicit *explicitLayouts // nil until asked for

	paddedLanes, vectors map[types.Type]bool
}

// report adds a finding. The result is valid until the next one is added.
func (p *pass) report(rule diag.Rule, span diag.Span, format string, args ...any) *diag.Diagnostic {
	p.findings = append(p.findings, diag.Diagnostic{Span: span, Rule: rule, Message: fmt.Sprintf(format, args...)})
	return &p.findings[len(p.findings)-1]
}

func note(d *diag.Diagnostic, span diag.Span, format string, args ...any) {
	d.Notes = append(d.Notes, diag.Note{Span: span, Message: fmt.Sprintf(format, args...)})
}

// noteDefinition adds a note at the definition of t, if it is an identified struct.
func (p *pass) noteDefinition(d *diag.Diagnostic, t types.Type, more string) {
	if def := p.Definition(t); def != nil {
		note(d, def.Span, "%s is defined here%s", typeName(t), more)
	}
}

// noteField adds a note at a field of s, if it is an identified struct.
func (p *pass) noteField(d *diag.Diagnostic, s types.Type, field int, format string, args ...any) {
	if def := p.Definition(s); def != nil && field < len(def.Fields) {
		note(d, def.Fields[field], format, args...)
	}
}

const shownLength = 80

func typeName(t types.Type) string { return irtype.Format(t, shownLength) }

// written returns the text at span, fit for a message.
func (p *pass) written(span diag.Span) string { return diag.Excerpt(span.In(p.Text), shownLength) }

func byteCount[N int64 | uint64](n N) string { return diag.Count(n, "byte") }

// byteRange describes size bytes from start, as in "bytes 8 to 15".
func byteRange(start int64, size uint64) string {
	if last := start + int64(size-1); size > 1 && last > start {
		return fmt.Sprintf("bytes %d to %d", start, last)
	} else if size > 1 {
		return fmt.Sprintf("%d bytes from byte %d", size, start)
	}
	return fmt.Sprintf("byte %d", start)
}
