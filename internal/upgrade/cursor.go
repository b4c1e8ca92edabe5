package upgrade

import (
	"strconv"
	"strings"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
)

// cursor stands on one token.
type cursor struct {
	text      string
	scanner   irread.Scanner
	tok, prev diag.Span
	word      string // the token's text; "" at the end
}

func newCursor(text string, within diag.Span) cursor {
	c := cursor{text: text[:within.End], scanner: irread.NewScanner(text, within)}
	c.next()
	return c
}

func (c *cursor) next() {
	c.prev, c.tok = c.tok, c.scanner.Next()
	c.word = c.tok.In(c.text)
}

func (c *cursor) peek() diag.Span {
	scanner := c.scanner
	return scanner.Next()
}

// ahead returns the text of the token that is n further on.
func (c *cursor) ahead(n int) string {
	copied := *c
	for range n {
		copied.next()
	}
	return copied.word
}

// atEnd reports whether a bracket closes here, or the text ends.
func (c *cursor) atEnd() bool {
	return c.word == "" || c.word == ")" || c.word == "]" || c.word == "}" || c.word == ">"
}

func (c *cursor) since(start int32) diag.Span { return diag.Span{Start: start, End: c.prev.End} }

// skipInteger steps over an integer constant: a literal, a word, or an expression with its flags and operands.
func (c *cursor) skipInteger() {
	word := c.word
	if c.next(); isInteger(word) || word[0] == '-' || isBlank(word) {
		return
	}
	for depth := 0; c.word != ""; c.next() {
		switch c.word {
		case "(":
			depth++
		case ")":
			if depth--; depth == 0 {
				c.next()
				return
			}
		}
	}
}

// isBlank reports whether a word is a constant that suits every type.
func isBlank(word string) bool {
	return word == "zeroinitializer" || word == "undef" || word == "poison"
}

// isInteger reports whether a token is a literal with no minus sign.
func isInteger(word string) bool {
	return word != "" && (strings.Trim(word, "0123456789") == "" || strings.HasPrefix(word, "u0x") || strings.HasPrefix(word, "s0x"))
}

// parseIndex reads a decimal number, or a hexadecimal one after prefix.
func parseIndex(word, prefix string) (uint64, error) {
	if hex, ok := strings.CutPrefix(word, prefix); ok {
		return strconv.ParseUint(hex, 16, 64)
	}
	return strconv.ParseUint(word, 10, 64)
}
