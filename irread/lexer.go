package irread

import (
	"strings"
	"unicode/utf8"

	"github.com/irlayout/irlayout/diag"
)

// lexer yields tokens on demand. It steps over the space after each token at once,
// so the first byte of the next is always at pos. A copy of it looks ahead.
type lexer struct {
	text    string
	pos     int
	tok     token
	prevEnd int32 // of the token before tok

	comments       *commentSink // may be nil
	noLabelBefore  int          // spares rescanning a long run of name characters that ends in no colon
	oneLineStrings bool         // take a string that reaches the line's end as never closed
	sawLongString  bool         // some string spanned lines
}

func newLexer(text string, within diag.Span, comments *commentSink) lexer {
	l := lexer{text: text[:within.End], prevEnd: within.Start, comments: comments}
	l.tok.Span = diag.Span{Start: within.Start, End: within.Start}
	l.skipSpace(int(within.Start))
	return l
}

const (
	digitChar byte = 1 << iota
	wordChar       // letters, digits and _
	nameChar       // those, and - $ .
	spaceChar      // what may start white space or a comment
)

var charClass, singleCharToken = func() (class [256]byte, single [256]tokenKind) {
	for c := range 256 {
		switch {
		case '0' <= c && c <= '9':
			class[c] = digitChar | wordChar | nameChar
		case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', c == '_':
			class[c] = wordChar | nameChar
		case c == '-', c == '$', c == '.':
			class[c] = nameChar
		case c == ' ', c == '\t', c == '\n', c == '\r', c == 0, c == ';', c == '/':
			class[c] = spaceChar
		}
	}
	single = [256]tokenKind{
		',': tComma, '=': tEqual, '*': tStar, '|': tPunctuation, ':': tPunctuation,
		'(': tOpenParen, '[': tOpenBracket, '{': tOpenBrace, '<': tOpenAngle,
		')': tCloseParen, ']': tCloseBracket, '}': tCloseBrace, '>': tCloseAngle,
	}
	return class, single
}()

// run returns the end of the run of characters of a class that starts at i.
func run(text string, i int, class byte) int {
	for uint(i) < uint(len(text)) && charClass[text[i]]&class != 0 {
		i++
	}
	return i
}

// at returns the byte at i, or a space past the end.
func (l *lexer) at(i int) byte {
	if uint(i) < uint(len(l.text)) {
		return l.text[i]
	}
	return ' '
}

func (l *lexer) tokenText() string { return l.text[l.tok.Start:l.tok.End] }

// nextStartsWith reports whether the token after the current one starts with c.
func (l *lexer) nextStartsWith(c byte) bool { return l.at(l.pos) == c }

// peek returns a lexer that is one token further on.
func (l *lexer) peek() lexer {
	ahead := *l
	ahead.next()
	return ahead
}

// jump makes the token at or after offset the current one, as if the one before it ended at offset.
func (l *lexer) jump(offset int) {
	l.tok.End, l.pos = int32(offset), offset
	if text := l.text; offset < len(text)-1 && text[offset] == ' ' && charClass[text[offset+1]] != spaceChar {
		l.pos++
	} else if charClass[l.at(offset)] == spaceChar {
		l.finishToken()
	}
	l.next()
}

// next moves to the following token. Four in five are a sign, a short word, a number or a numbered local,
// with at most a space after them. Those are read here from one 8-byte load, with no call and no loop.
func (l *lexer) next() {
	l.prevEnd = l.tok.End
	start := l.pos
	if start > len(l.text)-shortTokenWindow {
		l.nextOfAnyKind()
		return
	}
	window := l.text[start : start+shortTokenWindow]
	bytes := load8(window)
	kind, word, length := singleCharToken[byte(bytes)], kNone, uint(1)
	switch first := byte(bytes); {
	case kind != 0:
	case first >= 'a':
		length = lengthBelowZero(bytes)
		short := &shortWords[shortWordSlot(firstBytes(bytes, length))]
		if length == 8 || short.bytes != firstBytes(bytes, length) || charClass[window[length&7]]&nameChar != 0 {
			l.nextOfAnyKind()
			return
		}
		kind, word = short.kind, short.keyword
	default:
		length = 1 + digitCount(bytes>>8)
		follower := window[length&7]
		if kind = numberedToken[first]; kind == 0 || length == 8 || follower == ':' || charClass[follower]&nameChar != 0 || length == 1 && kind != tInteger {
			l.nextOfAnyKind()
			return
		}
	}
	end := start + int(length)
	l.tok = token{kind, word, diag.Span{Start: int32(start), End: int32(end)}}
	length &= 7
	if window[length] == ' ' {
		length++
	}
	l.pos = start + int(length)
	if follower := window[length]; charClass[follower] == spaceChar || follower == '=' {
		l.finishToken()
	}
}

func (l *lexer) nextOfAnyKind() {
	text, start := l.text, l.pos
	if uint(start) >= uint(len(text)) {
		l.tok = token{kind: tEOF, Span: diag.Span{Start: int32(start), End: int32(start)}}
		return
	}
	c := text[start]
	kind, word, end := singleCharToken[c], kNone, start+1
	switch {
	case kind != 0:
	case charClass[c]&(wordChar|digitChar) == wordChar:
		kind, word, end = l.scanWord(start)
	case c == '%':
		kind, end = l.scanName(tLocal, end)
	case c == '@':
		kind, end = l.scanName(tGlobal, end)
	case c == '!':
		kind, end = l.scanMetadata(end)
	case charClass[c]&digitChar != 0 || c == '-' || c == '+':
		kind, end = l.scanNumber(start)
	default:
		kind, end = l.scanRare(start)
	}
	l.tok, l.pos = token{kind, word, diag.Span{Start: int32(start), End: int32(end)}}, end
	l.finishToken()
	if word == kTarget && l.nextStartsWith('(') {
		l.tok.kind = tType
	}
}

// finishToken steps over the space at pos, and marks a name that has = after it.
func (l *lexer) finishToken() {
	text, i := l.text, l.pos
	if i < len(text)-3 && text[i:i+3] == "\n  " {
		i += 3
	} else if l.at(i) == ' ' && i < len(text) {
		i++
	}
	if l.pos = i; charClass[l.at(i)] == spaceChar {
		l.skipSpace(i)
	}
	if l.nextStartsWith('=') {
		l.tok.kind = definitionOf(l.tok.kind)
	}
}

func definitionOf(kind tokenKind) tokenKind {
	switch kind {
	case tLocal:
		return tLocalDef
	case tGlobal:
		return tGlobalDef
	case tMetaID, tMetaName:
		return tMetaDef
	case tSigil:
		return tSigilDef
	default:
		return kind
	}
}

func (l *lexer) skipSpace(i int) {
	text := l.text
	for uint(i) < uint(len(text)) && charClass[text[i]] == spaceChar {
		switch text[i] {
		case ';':
			end := lineEnd(text, i)
			if l.comments != nil {
				l.comments.add(text, i, end, int(l.tok.End))
			}
			i = end
		case '/':
			end, closed := blockCommentEnd(text, i)
			if !closed {
				l.pos = i
				return
			}
			i = end
		default:
			// A block's label is padded out to its comment.
			for i++; i < len(text)-8 && load8(text[i:]) == ' '*everyByte; {
				i += 8
			}
		}
	}
	l.pos = i
}

// lineEnd returns the offset of the first LF or CR from i on. It looks in stretches,
// so that a file with only one of the two is not searched to its end for each comment.
func lineEnd(text string, i int) int {
	const stretch = 256
	for ; i < len(text); i += stretch {
		part := text[i:min(i+stretch, len(text))]
		lf := strings.IndexByte(part, '\n')
		if lf >= 0 {
			part = part[:lf]
		}
		if cr := strings.IndexByte(part, '\r'); cr >= 0 {
			return i + cr
		}
		if lf >= 0 {
			return i + lf
		}
	}
	return len(text)
}

// blockCommentEnd follows LLVM 22, where a * swallows the next character, so that **/ closes nothing.
func blockCommentEnd(text string, start int) (end int, closed bool) {
	if !strings.HasPrefix(text[start:], "/*") {
		return start + 1, false
	}
	for i := start + 2; i+1 < len(text); i++ {
		if text[i] == '*' {
			if i++; text[i] == '/' {
				return i + 1, true
			}
		}
	}
	return len(text), false
}

// labelEnd returns the end of the label whose name runs on from i, or 0 if it is no label.
func (l *lexer) labelEnd(i int) int {
	if c := l.at(i); c == ':' {
		return i + 1
	} else if charClass[c]&nameChar == 0 || i < l.noLabelBefore {
		return 0
	}
	l.noLabelBefore = nameEnd(l.text, i)
	if l.at(l.noLabelBefore) == ':' {
		return l.noLabelBefore + 1
	}
	return 0
}

func (l *lexer) scanWord(start int) (tokenKind, keyword, int) {
	text := l.text
	first, class := text[start], wordChar
	isInt := first == 'i' && charClass[l.at(start+1)]&digitChar != 0
	if isInt {
		class = digitChar
	}
	end := run(text, start+1, class)
	if c := l.at(end); c != ' ' && c != ',' {
		if label := l.labelEnd(end); label != 0 {
			return tLabel, kNone, label
		}
	}
	if end-start > 3 && text[start+1] == '0' && text[start+2] == 'x' && (first == 'u' || first == 's') {
		return tInteger, kNone, end
	}
	kind, word := classify(text[start:end])
	if isInt && kind != tType {
		return tType, kIntType, end
	}
	return kind, word, end
}

// scanName reads what follows a %, @ or $.
func (l *lexer) scanName(kind tokenKind, i int) (tokenKind, int) {
	switch c := l.at(i); {
	case charClass[c]&digitChar != 0:
		return kind, run(l.text, i+1, digitChar)
	case c == '"':
		return l.scanString(kind, i)
	case charClass[c]&nameChar != 0:
		return kind, nameEnd(l.text, i+1)
	}
	return tInvalid, i
}

func (l *lexer) scanString(kind tokenKind, quote int) (tokenKind, int) {
	body := l.text[quote+1:]
	length := strings.IndexByte(body, '"')
	if length >= 0 && strings.IndexByte(body[:length], '\n') >= 0 {
		l.sawLongString = true
		if l.oneLineStrings {
			length = -1
		}
	}
	if length < 0 {
		return tOpenString, lineEnd(l.text, quote)
	}
	return kind, quote + length + 2
}

func (l *lexer) scanMetadata(i int) (tokenKind, int) {
	if charClass[l.at(i)]&digitChar != 0 {
		return tMetaID, run(l.text, i+1, digitChar)
	}
	end := run(l.text, i, nameChar)
	for l.at(end) == '\\' {
		end = run(l.text, end+1, nameChar)
	}
	if end == i {
		return tBang, end
	}
	return tMetaName, end
}

func (l *lexer) scanNumber(start int) (tokenKind, int) {
	first := l.text[start]
	end := run(l.text, start+1, digitChar)
	if label := l.labelEnd(end); label != 0 {
		return tLabel, label
	}
	switch c := l.at(end); {
	case c == 'x' && first == '0' && end == start+1:
		return tFloat, run(l.text, end, wordChar)
	case c == '.':
		end = run(l.text, end+1, digitChar)
		if l.at(end)|0x20 == 'e' {
			if end++; l.at(end) == '+' || l.at(end) == '-' {
				end++
			}
			end = run(l.text, end, digitChar)
		}
		return tFloat, end
	case first == '+' || (first == '-' && end == start+1):
		return tInvalid, end
	}
	return tInteger, end
}

func (l *lexer) scanRare(start int) (tokenKind, int) {
	switch l.text[start] {
	case '"':
		kind, end := l.scanString(tString, start)
		if kind == tString && l.at(end) == ':' {
			return tLabel, end + 1
		}
		return kind, end
	case '#':
		if charClass[l.at(start+1)]&(wordChar|digitChar) == wordChar {
			return tRecord, run(l.text, start+1, wordChar)
		}
		return tSigil, run(l.text, start+1, digitChar)
	case '^':
		return tSigil, run(l.text, start+1, digitChar)
	case '$', '.':
		if label := l.labelEnd(start); label != 0 {
			return tLabel, label
		}
		if l.text[start] == '$' {
			return l.scanName(tSigil, start+1)
		}
		if strings.HasPrefix(l.text[start:], "...") {
			return tEllipsis, start + len("...")
		}
	case '/':
		end, _ := blockCommentEnd(l.text, start)
		return tInvalid, end
	}
	_, size := utf8.DecodeRuneInString(l.text[start:])
	return tInvalid, start + size
}
