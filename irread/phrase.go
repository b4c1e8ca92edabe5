package irread

import (
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
)

// phrase reads text that is spelled just as LLVM prints it, without making tokens. It does not move its parser.
// Once one of its methods reports false, the phrase is of no more use.
type phrase struct {
	p    *parser
	text string
	at   int
}

// phraseAt returns a phrase that starts at offset.
func (p *parser) phraseAt(offset int) phrase { return phrase{p, p.text, offset} }

func (f *phrase) since(start int) diag.Span { return diag.Span{Start: int32(start), End: int32(f.at)} }

// ahead returns the next 16 bytes, or near the end of the text, some that no phrase takes.
func (f *phrase) ahead() string {
	if uint(f.at+16) > uint(len(f.text)) {
		return "\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t"
	}
	return f.text[f.at : f.at+16]
}

// take steps over a literal of up to 16 bytes. It may be tried again after it reports false.
func (f *phrase) take(literal string) bool {
	if f.ahead()[:len(literal)] != literal {
		return false
	}
	f.at += len(literal)
	return true
}

// digits steps over up to seven, and reports whether there was one.
func (f *phrase) digits() bool {
	count := digitCount(load8(f.ahead())) & 7
	f.at += int(count)
	return count > 0
}

// takeGlobal steps over a plain @name, and returns it.
func (f *phrase) takeGlobal() (name string, ok bool) {
	if next := f.ahead(); next[0] != '@' || charClass[next[1]]&(nameChar|digitChar) != nameChar {
		return "", false
	}
	start := f.at
	f.at = nameEnd(f.text, start+1)
	return f.text[start:f.at], true
}

// atEnd reports whether the last token is whole, and is no name that is being defined.
func (f *phrase) atEnd() bool {
	next := f.ahead()
	return next[0] == ',' || next[0] == ')' || next[:2] == "\n}" ||
		next[:3] == "\n  " && (next[3] == '%' || next[3] >= 'a' && next[3:12] != "addrspace" || next[3:6] == "  #") ||
		next[:2] == "\n\n" && charClass[next[2]]&nameChar != 0 && next[2:11] != "addrspace"
}

// valueType reads a common type, or one that was read a short while ago. Its caller takes the space or comma after it.
func (f *phrase) valueType(t *types.Type, span *diag.Span) bool {
	start, length := f.at, 3
	switch next := f.ahead(); {
	case next[:3] == "ptr":
		*t = primitiveTypes[kPtr]
	case next[:3] == "i64" && next[3] != '*':
		*t = types.I64
	case next[:3] == "i32" && next[3] != '*':
		*t = types.I32
	case next[:2] == "i8" && next[2] != '*':
		*t, length = types.I8, 2
	case next[:3] == "i1 ":
		*t, length = types.I1, 2
	default:
		if *t, length = f.knownType(); *t == nil {
			return false
		}
	}
	f.at += length
	*span = f.since(start)
	return true
}

func (f *phrase) knownType() (t types.Type, length int) {
	rest, recent := f.text[f.at:], &f.p.recentTypes
	known := recent.last
	// One type is often named several times in a row, and comparing is cheaper than finding the end of a name.
	if n := len(known.name); n == 0 || n >= len(rest) || charClass[rest[n]]&nameChar != 0 || rest[:n] != known.name {
		if f.ahead()[:2] == `%"` {
			length = strings.IndexByte(rest[2:], '"') + len(`%""`)
		} else {
			length = nameEnd(rest, 1)
		}
		if length < 2 || length > len(rest) {
			return nil, 0
		}
		if known = recent.slot(rest[:length]); known.name != rest[:length] {
			return nil, 0
		}
		recent.last = known
	}
	stars := starsAt(rest, len(known.name))
	return known.withStars[stars], len(known.name) + stars
}

// value reads a local's name or a short integer.
func (f *phrase) value(span *diag.Span) bool {
	start, next := f.at, f.ahead()
	if next[0] == '%' || next[0] == '-' {
		f.at++
	}
	if next[0] == '%' && charClass[next[1]]&(nameChar|digitChar) == nameChar {
		f.at = nameEnd(f.text, f.at)
	} else if !f.digits() {
		return false
	}
	*span = f.since(start)
	return f.atEnd()
}

// operand reads a type and a value. [parser.resolve] does the rest.
func (f *phrase) operand(o *Operand) bool {
	return f.valueType(&o.Type, &o.TypeSpan) && f.take(" ") && f.value(&o.ValueSpan)
}

// argument reads an operand with the attributes that clang puts on nearly every one.
func (f *phrase) argument(o *Operand) bool {
	if !f.valueType(&o.Type, &o.TypeSpan) || !f.take(" ") {
		return false
	}
	f.attributes()
	return f.value(&o.ValueSpan)
}

// attributes steps over any that stand here, and the space after each.
func (f *phrase) attributes() {
	for {
		switch start, next := f.at, f.ahead(); {
		case next[:8] == "noundef ", next[:8] == "nonnull ", next[:8] == "align 8 ", next[:8] == "align 4 ", next[:8] == "align 1 ":
			f.at += 8
		case !f.take("dereferenceable(") || !f.digits() || !f.take(") "):
			f.at = start
			return
		}
	}
}

// align reads ", align 8" and the attachments after it.
func (f *phrase) align(align *Alignment) bool {
	start, next := f.at+len(", "), f.ahead()
	number, bytes := f.at+len(", align "), uint64(next[8]-'0')
	if f.at = number + 1; next[8:10] == "16" {
		f.at, bytes = f.at+1, 16
	} else if bytes > 8 || bytes&(bytes-1) != 0 || bytes == 0 {
		return false
	}
	if next[:8] != ", align " || !f.atEnd() {
		return false
	}
	*align = Alignment{Bytes: bytes, Span: f.since(start), number: f.since(number)}
	f.attachments()
	return true
}

// attachments steps over any ", !dbg !12" that stand here.
func (f *phrase) attachments() {
	for next := f.ahead(); next[:3] == ", !" && 'a' <= next[3] && next[3] <= 'z'; next = f.ahead() {
		start := f.at
		if f.at = run(f.text, start+3, nameChar); !f.take(" !") || !f.digits() || !f.atEnd() {
			f.at = start
			return
		}
	}
}
