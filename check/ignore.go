package check

import (
	"slices"
	"strings"
	"unicode"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
)

// ignores holds what the irlayout:ignore comments of a module cover.
type ignores struct {
	// Only the commented lines are indexed, since in a split-file fixture the rest is every other module.
	lines   diag.File
	start   int32
	covered map[ignoreKey]bool
}

type ignoreKey struct {
	line int // or wholeFile
	rule diag.Rule
}

const (
	wholeFile           = -1
	everyRule diag.Rule = ""
)

func (i *ignores) covers(d *diag.Diagnostic) bool {
	if len(i.covered) == 0 {
		return false
	}
	line := i.lineOf(d.Span.Start)
	return i.covered[ignoreKey{line, d.Rule}] || i.covered[ignoreKey{line, everyRule}] ||
		i.covered[ignoreKey{wholeFile, d.Rule}] || i.covered[ignoreKey{wholeFile, everyRule}]
}

// commentedLines returns the lines from the first ignore comment's to the one below the last's.
func commentedLines(m *irread.Module) (lines diag.Span) {
	comments := slices.DeleteFunc(slices.Clone(m.Comments), func(c irread.Comment) bool { return c.Verb != irread.IgnoreVerb })
	if len(comments) == 0 {
		return lines
	}
	_, below, _ := strings.Cut(m.Text[comments[len(comments)-1].Span.Start:], "\n")
	_, rest, _ := strings.Cut(below, "\n")
	return diag.Span{Start: int32(strings.LastIndexByte(m.Text[:comments[0].Span.Start], '\n') + 1), End: int32(len(m.Text) - len(rest))}
}

// lineOf counts from 1 at the first of the commented lines. All above them are 0, and all below them one number.
func (i *ignores) lineOf(offset int32) int {
	if offset < i.start {
		return 0
	}
	return i.lines.Position(offset - i.start).Line
}

// ignoreComments reads the module's comments, and reports those that it cannot make sense of.
func (p *pass) ignoreComments() *ignores {
	commented := commentedLines(p.Module)
	found := &ignores{lines: diag.File{Text: commented.In(p.Text)}, start: commented.Start, covered: map[ignoreKey]bool{}}
	// Going upward lets a stack of comments all cover the line below the last of them.
	var below, target int
	for _, comment := range slices.Backward(p.Comments) {
		line := wholeFile
		switch comment.Verb {
		case irread.IgnoreFileVerb:
		case irread.IgnoreVerb:
			if line = found.lineOf(comment.Span.Start); comment.Alone {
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
	verbs := []irread.Verb{irread.AssertVerb, irread.IgnoreVerb, irread.IgnoreFileVerb}
	switch comment.Verb {
	case irread.AssertVerb:
	case "":
		// "irlayout: ignore" is a slip, but "irlayout: some prose" is not addressed to us.
		if verb, _, _ := strings.Cut(comment.Argument.In(p.Text), " "); slices.Contains(verbs, irread.Verb(verb)) {
			p.report(ruleInvalidComment, comment.Span, "this comment has no effect; write 'irlayout:%s', with no space after the colon", verb)
		}
	default:
		nearest, _ := diag.Nearest(string(comment.Verb), verbs)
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
