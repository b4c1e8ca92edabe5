package main

import (
	"fmt"
	"io"

	"github.com/irlayout/irlayout/check"
	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/source"
)

// report prints the findings of a check in one format.
type report struct {
	format   format
	onStderr bool
	stream   io.Writer
	style    diag.Style
	root     source.Root // for the formats of CI
	log      *diag.SARIF
}

func (a *app) newReport(f format, onStderr bool) (r *report, err error) {
	r = &report{format: f, onStderr: onStderr, stream: a.stdout}
	if onStderr {
		r.stream = a.stderr
	}
	r.style = a.styleFor(r.stream)
	if f == githubFormat || f == sarifFormat {
		r.root, err = source.FindRoot()
	}
	if f == sarifFormat {
		r.log = &diag.SARIF{Tool: "irlayout", Version: buildVersion(), Rules: ruleHelp(), Root: r.root.Dir}
	}
	return r, err
}

// add takes the findings of one file. It runs in parallel.
func (r *report) add(result *fileResult, file *diag.File, findings []diag.Diagnostic) error {
	if len(findings) == 0 {
		return nil
	}
	w := &result.stdout
	if r.onStderr {
		w = &result.stderr
	}
	switch r.format {
	case jsonFormat:
		return diag.WriteJSON(w, file, findings)
	case githubFormat:
		return diag.WriteGitHub(w, r.fromRoot(file), findings)
	case sarifFormat:
		return r.log.Add(r.fromRoot(file), findings)
	default:
		return diag.WriteText(w, file, findings, r.style)
	}
}

func (r *report) fromRoot(file *diag.File) *diag.File {
	return &diag.File{Name: r.root.Name(file.Name), Text: file.Text}
}

// finish prints what needs the whole run.
func (r *report) finish(failures []string) error {
	if r.log == nil {
		return nil
	}
	r.log.Failures = failures
	return r.log.Write(r.stream)
}

func ruleHelp() []diag.RuleHelp {
	var help []diag.RuleHelp
	for _, rule := range check.Rules() {
		doc := rule.Doc()
		help = append(help, diag.RuleHelp{
			Rule: rule.Name, Severity: rule.Severity, Summary: rule.Summary,
			Text:     doc.Why,
			Markdown: fmt.Sprintf("%s\nFaulty:\n\n```llvm\n%s```\n\nFixed:\n\n```llvm\n%s```\n", doc.Why, doc.Faulty, doc.Fixed),
		})
	}
	return help
}
