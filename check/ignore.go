package check

import (
	"slices"
	"strings"
	"unicode"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
)

const (
	assertVerb     = "assert"
	ignoreVerb     = "ignore"
	ignoreFileVerb = "ignore-file"
)

// ignores holds what the irlayout:ignore comments of a module cover.
type ignores struct {
	file    diag.File
	covered map[ignoreKey]bool
}

type ignoreKey struct {
	line int // or wholeFile
	rule diag.Rule
}

const (
	wholeFile           = 0
	everyRule diag.Rule = ""
)

func (i *ignores) covers(d *diag.Diagnostic) bool {
	if len(i.covered) == 0 {
		return false
	}
	line := i.file.Position(d.Span.Start).Line
	return i.covered[ignoreKey{line, d.Rule}] || i.covered[ignoreKey{line, everyRule}] ||
		i.covered[ignoreKey{wholeFile, d.Rule}] || i.covered[ignoreKey{wholeFile, everyRule}]
}

// ignoreComments reads the module's comments, and reports those that it cannot make sense of.
func (p *pass) ignoreComments() *ignores {
	found := &ignores{file: diag.File{Text: p.Text}, covered: map[ignoreKey]bool{}}
	// Going upward lets a stack of comments all cover the line below the last of them.
	var below, target int
	for _, comment := range slices.Backward(p.Comments) {
		line := wholeFile
		switch comment.Verb {
		case ignoreFileVerb:
		case ignoreVerb:
			if line = found.file.Position(comment.Span.Start).Line; comment.Alone {
				if below != line+1 {
					target = line + 1
				}
				below, line = line, target
			}
		default:
			p.checkVerb(comment)
			continue
		}
		for _, rule := range p.rulesNamedIn(comment) {
			found.covered[ignoreKey{line, rule}] = true
		}
	}
	return found
}

func (p *pass) checkVerb(comment irread.Comment) {
	verbs := []string{assertVerb, ignoreVerb, ignoreFileVerb}
	switch comment.Verb {
	case assertVerb:
	case "":
		// "irlayout: ignore" is a slip, but "irlayout: some prose" is not addressed to us.
		if verb, _, _ := strings.Cut(comment.Argument.In(p.Text), " "); slices.Contains(verbs, verb) {
			p.report(ruleInvalidComment, comment.Span, "this comment has no effect; write 'irlayout:%s', with no space after the colon", verb)
		}
	default:
		nearest, _ := diag.Nearest(comment.Verb, verbs)
		p.report(ruleInvalidComment, comment.Span, "unknown comment '%s'; did you mean 'irlayout:%s'?", p.written(comment.Span), nearest)
	}
}

// rulesNamedIn reads the names that an ignore comment lists, up to a "--" that starts its reason.
func (p *pass) rulesNamedIn(comment irread.Comment) []diag.Rule {
	list, _, _ := strings.Cut(comment.Argument.In(p.Text), "--")
	words := strings.FieldsFunc(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(words) == 0 {
		return []diag.Rule{everyRule}
	}
	var named []diag.Rule
	end := 0
	for _, word := range words {
		start := end + strings.Index(list[end:], word)
		end = start + len(word)
		rule, err := Lookup(word)
		if err != nil {
			span := diag.Span{Start: comment.Argument.Start + int32(start), End: comment.Argument.Start + int32(end)}
			if named != nil && !strings.Contains(word, "-") {
				p.report(ruleInvalidComment, span, "unknown rule '%s'; to give a reason, put '--' before it", p.written(span))
			} else {
				p.report(ruleInvalidComment, span, "%v", err)
			}
			break
		}
		named = append(named, rule.Name)
	}
	return named
}
