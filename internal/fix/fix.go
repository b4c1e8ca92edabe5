// Package fix applies the safe fixes of a document's findings, and shows a change as a unified diff.
package fix

import (
	"fmt"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/workspace"
)

// mostRounds is a guard only. A second round is needed where two fixes change one number,
// as for both sides of an old memcpy, and each round removes a finding.
const mostRounds = 8

// Apply makes every safe fix. It returns the fixed document, which is d if there was none, and its findings.
func Apply(d *workspace.Document, findings []diag.Diagnostic) (*workspace.Document, []diag.Diagnostic) {
	for range mostRounds {
		var edits []diag.Edit
		for _, finding := range findings {
			if finding.Fix != nil {
				edits = append(edits, finding.Fix.Edits...)
			}
		}
		if edits == nil {
			break
		}
		d = d.Load(diag.Apply(d.File.Text, edits))
		findings = d.Check()
	}
	return d, findings
}

// Diff returns the unified diff from before to after, for `patch -p0`.
func Diff(path, before, after string) string {
	name := patchName(path)
	_, unified, _ := strings.Cut(string(diff.Diff(name, []byte(before), name, []byte(after))), "\n")
	return unified
}

// patchName writes a path so that patch reads it back whole, and a terminal is not steered by it.
func patchName(path string) string {
	if diag.Printable(path) == path && !strings.ContainsAny(path, ` "`) {
		return path
	}
	var quoted strings.Builder
	for _, c := range []byte(path) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(&quoted, `\%03o`, c)
		} else {
			quoted.WriteByte(c)
		}
	}
	return `"` + quoted.String() + `"`
}
