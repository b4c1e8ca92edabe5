package main

import (
	"fmt"
	"strings"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/workspace"
)

// tally counts what a check came across, for its summary.
type tally struct {
	files, errors, warnings, fixable int
	skipped, excluded, rewritten     int
	failures                         int
}

func (t *tally) addDocument(d *workspace.Document, findings []diag.Diagnostic) {
	for _, unit := range d.Units {
		if d.Skips(unit) {
			t.skipped++
		}
	}
	if t.skipped == 0 || t.skipped < len(d.Units) {
		t.files++
	}
	for _, finding := range findings {
		if finding.Severity == diag.Error {
			t.errors++
		} else {
			t.warnings++
		}
		if finding.Fix != nil {
			t.fixable++
		}
	}
}

func (t *tally) add(other tally) {
	t.files += other.files
	t.errors += other.errors
	t.warnings += other.warnings
	t.fixable += other.fixable
	t.skipped += other.skipped
	t.rewritten += other.rewritten
}

func (t *tally) summary(dryRun bool) string {
	found := "no findings"
	if t.errors+t.warnings > 0 {
		found = diag.Count(t.errors, "error") + " and " + diag.Count(t.warnings, "warning")
	}
	parts := []string{found + " in " + diag.Count(t.files, "file")}
	mention := func(n int, what string) {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, what))
		}
	}
	if dryRun {
		mention(t.rewritten, "would be rewritten")
	} else {
		mention(t.rewritten, "rewritten")
		mention(t.fixable, "fixable with --fix")
	}
	mention(t.skipped, "skipped as wrong on purpose")
	mention(t.excluded, "excluded")
	if t.failures > 0 {
		parts = append(parts, "incomplete, after "+diag.Count(t.failures, "failure"))
	}
	return strings.Join(parts, "; ")
}
