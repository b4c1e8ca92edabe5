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
	text    string
	breaks  []int32 // the ends of the lines from the first ignore comment's to the one below the last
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

// indexLines leaves out the rest of the text, which in a split-file fixture is every other module.
func (i *ignores) indexLines(comments []irread.Comment) {
	comments = slices.DeleteFunc(slices.Clone(comments), func(c irread.Comment) bool { return c.Verb != irread.IgnoreVerb })
	if len(comments) == 0 {
		return
	}
	at := strings.LastIndexByte(i.text[:comments[0].Span.Start], '\n')
	i.breaks = append(i.breaks, int32(at))
	for past := 0; past < 2; i.breaks = append(i.breaks, int32(at)) {
		if length := strings.IndexByte(i.text[min(at+1, len(i.text)):], '\n'); length >= 0 {
			at += 1 + length
		} else {
			at = len(i.text)
		}
		if at >= int(comments[len(comments)-1].Span.Start) {
			past++
		}
	}
}

// lineOf counts from 1 at the first ignore comment's line. All above it are 0, and all below the index one number.
func (i *ignores) lineOf(offset int32) int {
	line, _ := slices.BinarySearch(i.breaks, offset)
	return line
}

// ignoreComments reads the module's comments, and reports those that it cannot make sense of.
func (p *pass) ignoreComments() *ignores {
	found := &ignores{text: p.Text, covered: map[ignoreKey]bool{}}
	found.indexLines(p.Comments)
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
