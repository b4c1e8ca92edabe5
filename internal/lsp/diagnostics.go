package lsp

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/irlayout/irlayout/diag"
)

// mostFindings bounds what is sent on each keystroke. Editors grow slow with more, or drop them in silence.
const mostFindings = 1000

func (v *snapshot) diagnostics() []diagnostic {
	shown := v.findings
	list := make([]diagnostic, 0, min(len(shown), mostFindings))
	if len(shown) > mostFindings {
		shown = slices.Clone(shown)
		slices.SortStableFunc(shown, func(a, b diag.Diagnostic) int { return cmp.Compare(b.Severity, a.Severity) })
		shown = shown[:mostFindings]
		diag.Sort(shown)
		list = append(list, diagnostic{Severity: severityInformation, Source: serverName, Message: fmt.Sprintf(
			"%d of %d findings are shown, errors first; 'irlayout check' prints them all", mostFindings, len(v.findings))})
	}
	for i := range shown {
		list = append(list, v.diagnostic(&shown[i]))
	}
	return list
}

func (v *snapshot) diagnostic(finding *diag.Diagnostic) diagnostic {
	d := diagnostic{
		Range: v.rangeOf(finding.Span), Severity: severityWarning,
		Code: string(finding.Rule), Source: serverName, Message: diag.Printable(finding.Message),
	}
	if finding.Severity == diag.Error {
		d.Severity = severityError
	}
	for _, note := range finding.Notes {
		d.Related = append(d.Related, related{location{v.uri, v.rangeOf(note.Span)}, diag.Printable(note.Message)})
	}
	return d
}

// notChecked stands at the top of a file in place of its findings, so that silence always means a clean file.
func notChecked(reason string) []diagnostic {
	return []diagnostic{{Severity: severityError, Source: serverName, Message: "this file is not checked: " + diag.Printable(reason)}}
}
