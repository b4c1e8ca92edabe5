package lsp

import (
	"slices"
	"strings"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/fix"
)

// codeActions offers the fix of each finding on some lines. It offers all of the file's at once
// where that would do more, or where the client asks for just that, as on saving.
func (v *snapshot) codeActions(lines diag.Span, only []actionKind) []codeAction {
	actions := []codeAction{}
	fixable := 0
	for i := range v.findings {
		finding := &v.findings[i]
		if finding.Fix == nil {
			continue
		}
		fixable++
		if quickFix.isAmong(only) && touches(finding.Span, lines) && len(actions) < mostFindings {
			actions = append(actions, codeAction{
				Title: diag.Printable(finding.Fix.Title), Kind: quickFix, IsPreferred: true,
				Diagnostics: []diagnostic{v.diagnostic(finding)}, Edit: v.edit(finding.Fix.Edits...),
			})
		}
	}
	if fixAll.isAmong(only) && ((len(only) > 0 && fixable > 0) || (len(actions) > 0 && fixable > 1)) {
		fixed, _ := fix.Apply(v.Document, v.findings)
		actions = append(actions, codeAction{
			Title: "Make every safe fix in this file", Kind: fixAll, Edit: v.edit(changedLines(v.File.Text, fixed.File.Text)),
		})
	}
	return actions
}

// isAmong reports whether a client that wants only some kinds, or their subkinds, wants k.
func (k actionKind) isAmong(only []actionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(wanted actionKind) bool {
		return wanted == "" || strings.HasPrefix(string(k)+".", string(wanted)+".")
	})
}

func (v *snapshot) edit(edits ...diag.Edit) workspaceEdit {
	changes := make([]textEdit, len(edits))
	for i, edit := range edits {
		changes[i] = textEdit{v.rangeOf(edit.Span), edit.Text}
	}
	return workspaceEdit{map[string][]textEdit{v.uri: changes}}
}

// changedLines returns one edit from before to after. It takes whole lines, so it splits no character and no CRLF.
func changedLines(before, after string) diag.Edit {
	shorter := min(len(before), len(after))
	head, tail := 0, 0
	for i := 0; i < shorter && before[i] == after[i]; i++ {
		if before[i] == '\n' {
			head = i + 1
		}
	}
	for i := 1; i <= shorter-head && before[len(before)-i] == after[len(after)-i]; i++ {
		if before[len(before)-i] == '\n' {
			tail = i - 1
		}
	}
	return diag.Edit{Span: diag.Span{Start: int32(head), End: int32(len(before) - tail)}, Text: after[head : len(after)-tail]}
}
