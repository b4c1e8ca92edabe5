// Package manual presents the rules' explanations: in a terminal, as JSON and as docs/rules.md.
package manual

import (
	"fmt"
	"io"
	"strings"

	"github.com/irlayout/irlayout/check"
	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
)

// WriteList prints a line for each rule.
func WriteList(w io.Writer, rules []check.Rule) error {
	var out strings.Builder
	for _, rule := range rules {
		fmt.Fprintf(&out, "%-23s %-8s%s\n", rule.Name, rule.Severity, rule.Summary)
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// WriteRule prints why a rule matters, a faulty example with what irlayout says of it, and the fix.
func WriteRule(w io.Writer, rule check.Rule) error {
	doc := rule.Doc()
	text := fmt.Sprintf("%s (%s): %s\n\n%s\nFaulty:\n\n%s\n", rule.Name, rule.Severity, rule.Summary, doc.Why, indent(doc.Faulty))
	if output := said(rule); output != "" {
		text += "irlayout says:\n\n" + indent(output) + "\n"
	}
	_, err := io.WriteString(w, text+"Fixed:\n\n"+indent(doc.Fixed))
	return err
}

// WriteJSON prints one object on a line for each rule.
func WriteJSON(w io.Writer, rules []check.Rule) error {
	encoder := diag.NewJSONEncoder(w)
	for _, rule := range rules {
		doc := rule.Doc()
		err := encoder.Encode(struct {
			Name     diag.Rule `json:"name"`
			Severity string    `json:"severity"`
			Summary  string    `json:"summary"`
			Why      string    `json:"why"`
			Faulty   string    `json:"faulty"`
			Fixed    string    `json:"fixed"`
		}{rule.Name, rule.Severity.String(), rule.Summary, doc.Why, doc.Faulty, doc.Fixed})
		if err != nil {
			return err
		}
	}
	return nil
}

// findings checks one of a rule's examples.
func findings(rule check.Rule, example string) []diag.Diagnostic {
	var options irread.Options
	if rule.Name == irread.RuleLoader {
		options.Loader = irread.LLIR
	}
	return check.Run(irread.Load(example, options), check.Options{})
}

// said returns what irlayout prints for a rule's faulty example. It is "" for limit-exceeded, whose example is only a sketch.
func said(rule check.Rule) string {
	if rule.Name == irread.RuleLimitExceeded {
		return ""
	}
	faulty := rule.Doc().Faulty
	var out strings.Builder
	_ = diag.WriteText(&out, &diag.File{Name: "example.ll", Text: faulty}, findings(rule, faulty), diag.Style{}) // a Builder takes all
	return out.String()
}

// Markdown returns the contents of docs/rules.md.
func Markdown() string {
	var out strings.Builder
	out.WriteString(`# Rules

<!-- Generated from check/rules.go and check/doc by: go test ./internal/manual -update -->

An error is something that LLVM rejects, or a claim in a comment that is false. A warning is valid IR that is
very likely wrong. ` + "`irlayout rules RULE`" + ` prints the same text as this page, and
[configuration.md](configuration.md) shows how to silence a rule or change its severity.

Whether a branch can run is not judged: an access that would be wrong is reported even in code that is never reached.

Two tempting checks are left out, because ordinary, correct IR trips them: a constant array index past the
array's length, and a GEP whose source type differs from the object's.

| rule | severity | when |
|---|---|---|
`)
	for _, rule := range check.Rules() {
		fmt.Fprintf(&out, "| [%s](#%[1]s) | %s | %s |\n", rule.Name, rule.Severity, rule.Summary)
	}
	for _, rule := range check.Rules() {
		doc := rule.Doc()
		fmt.Fprintf(&out, "\n## %s\n\n%s\n```llvm\n%s```\n\n", rule.Name, doc.Why, doc.Faulty)
		if output := said(rule); output != "" {
			fmt.Fprintf(&out, "```text\n%s```\n\n", output)
		}
		fmt.Fprintf(&out, "Fixed:\n\n```llvm\n%s```\n", doc.Fixed)
	}
	return out.String()
}

func indent(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if line != "\n" {
			out.WriteString("    ")
		}
		out.WriteString(line)
	}
	return out.String()
}
