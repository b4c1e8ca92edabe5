package check

import "github.com/irlayout/irlayout/diag"

// keepTokensApart adds a space to each edit that would run into the token beside it, as "align 8" would into a label.
func keepTokensApart(text string, fix *diag.Fix) {
	for i := range fix.Edits {
		edit := &fix.Edits[i]
		if joins(text[:edit.Span.Start], edit.Text) {
			edit.Text = " " + edit.Text
		}
		if joins(edit.Text, text[edit.Span.End:]) {
			edit.Text += " "
		}
	}
}

func joins(before, after string) bool {
	return before != "" && after != "" && inName(before[len(before)-1]) && (inName(after[0]) || after[0] == ':')
}

func inName(c byte) bool {
	return '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c == '-' || c == '$' || c == '.'
}
