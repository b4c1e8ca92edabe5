package irread

import (
	"strings"

	"github.com/irlayout/irlayout/diag"
)

// Scanner cuts text into LLVM's tokens, for a caller that needs what a [Module] leaves out.
// It steps over comments and white space. A copy of it looks ahead.
type Scanner struct{ lexer lexer }

// NewScanner returns a scanner of the part of text that within covers.
func NewScanner(text string, within diag.Span) Scanner {
	within.End = max(0, min(within.End, int32(min(len(text), MaxFileSize))))
	within.Start = max(0, min(within.Start, within.End))
	return Scanner{newLexer(text, within, nil)}
}

// Next returns the place of the next token, which is empty at the end.
func (s *Scanner) Next() diag.Span {
	s.lexer.next()
	return s.lexer.tok.Span
}

// Decode returns what a token spells: the bytes of a "string", or one spelling
// for all the ways to write a %name or @name, without the sigil. Any other token is returned as it is.
func Decode(token string) string {
	isString := func(s string) bool { return len(s) > 1 && s[0] == '"' && strings.HasSuffix(s, `"`) }
	switch {
	case isString(token):
		return unquote(token)
	case len(token) > 1 && (token[0] == '%' || token[0] == '@') && (token[1] != '"' || isString(token[1:])):
		return nameKey(token)
	}
	return token
}
