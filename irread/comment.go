package irread

import (
	"strings"

	"github.com/irlayout/irlayout/diag"
)

// commentSink keeps the comments that matter: irlayout's own, and lit's RUN: lines.
type commentSink struct {
	addressed []Comment
	runLines  [][]string // each in the pieces that backslashes join
	continued bool       // the last RUN: line ended in a backslash
	seen      int        // looking ahead passes a comment twice
}

const commentPrefix = "irlayout:"

// add looks at the comment text[start:end]. codeEnd is the end of the token before it.
func (c *commentSink) add(text string, start, end, codeEnd int) {
	if start < c.seen {
		return
	}
	c.seen = end
	at := start
	for at < end && (text[at] == ';' || text[at] == ' ' || text[at] == '\t') {
		at++
	}
	body := text[at:end]
	if strings.HasPrefix(body, commentPrefix) {
		verbEnd := run(text, at+len(commentPrefix), nameChar)
		c.addressed = append(c.addressed, Comment{
			Verb:     Verb(text[at+len(commentPrefix) : verbEnd]),
			Span:     diag.Span{Start: int32(at), End: int32(verbEnd)},
			Argument: commentArgument(text, verbEnd, end),
			Alone:    codeEnd == 0 || text[codeEnd-1] == '\n' || strings.ContainsAny(text[codeEnd:start], "\n\r"),
		})
	} else if _, command, ok := strings.Cut(body, "RUN:"); ok {
		c.addRunLine(command)
	}
}

// commentArgument trims text[start:end] and stops it at a ';' that is not in a string.
func commentArgument(text string, start, end int) diag.Span {
	quoted := false
	for i := start; i < end; i++ {
		if text[i] == ';' && !quoted {
			end = i
		} else if text[i] == '"' {
			quoted = !quoted
		}
	}
	end = start + len(strings.TrimRight(text[start:end], " \t"))
	start = end - len(strings.TrimLeft(text[start:end], " \t"))
	return diag.Span{Start: int32(start), End: int32(end)}
}

func (c *commentSink) addRunLine(command string) {
	if !c.continued {
		c.runLines = append(c.runLines, nil)
	}
	command, c.continued = strings.CutSuffix(strings.TrimSpace(command), `\`)
	last := &c.runLines[len(c.runLines)-1]
	*last = append(*last, strings.TrimSpace(command))
}

func (c *commentSink) commands() []string {
	var commands []string
	for _, pieces := range c.runLines {
		commands = append(commands, strings.Join(pieces, " "))
	}
	return commands
}
