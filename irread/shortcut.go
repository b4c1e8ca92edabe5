package irread

import (
	"math/bits"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
)

// A few phrases, spelled just as LLVM prints them, are most of any compiler's output. A shortcut reads one
// without making tokens. It takes what the parser would have taken, or nothing, and then the parser goes on as usual.

// phraseWindow is how much text must be left for a shortcut.
const phraseWindow = 32

// phraseAt returns the text from offset on, or nothing that a shortcut would take if it is near the end.
func (l *lexer) phraseAt(offset int) string {
	if offset > len(l.text)-phraseWindow {
		return "                                "
	}
	return l.text[offset : offset+phraseWindow]
}

// usualAlign reads ", align 8" at the end of a line or before a comma.
func (p *parser) usualAlign(align *Alignment) bool {
	const prefix = len(", align ")
	start := p.tok.Start
	phrase := p.phraseAt(int(start))
	if phrase[:prefix] != ", align " {
		return false
	}
	n, end := uint64(phrase[prefix]-'0'), start+int32(prefix)+1
	follower := phrase[prefix+1]
	if n == 1 && follower == '6' {
		n, end, follower = 16, end+1, phrase[prefix+2]
	}
	if n > 16 || 1<<n&(1<<1|1<<2|1<<4|1<<8|1<<16) == 0 || phrase[prefix] > '9' || follower != '\n' && follower != ',' {
		return false
	}
	*align = Alignment{Bytes: n, Span: diag.Span{Start: start + 2, End: end}, number: diag.Span{Start: start + int32(prefix), End: end}}
	p.jump(p.attachmentsEnd(int(end)))
	return true
}

// attachmentsEnd returns the end of any ", !dbg !12" that stand at offset.
func (l *lexer) attachmentsEnd(offset int) int {
	for l.at(offset) == ',' {
		phrase := l.phraseAt(offset)
		if phrase[:3] != ", !" || phrase[3] < 'a' {
			break
		}
		name := run(phrase[:20], 3, nameChar)
		digits := int(digitCount(load8(phrase[name+2:])))
		end := name + 2 + digits
		if name == 3 || phrase[name:name+2] != " !" || digits == 0 || phrase[end] != '\n' && phrase[end] != ',' {
			break
		}
		offset += end
	}
	return offset
}

// usualOperand reads ", ptr %12", ", i32 0" or ", i64 -8".
func (p *parser) usualOperand(o *Operand) bool {
	const prefix = len(", ptr ")
	start := p.tok.Start
	phrase := p.phraseAt(int(start))
	first := phrase[prefix]
	switch {
	case first != '%' && first != '-' && charClass[first]&digitChar == 0:
		return false
	case phrase[:prefix] == ", ptr ":
		o.Type = primitiveTypes[kPtr]
	case phrase[:prefix] == ", i32 ":
		o.Type = types.I32
	case phrase[:prefix] == ", i64 ":
		o.Type = types.I64
	default:
		return false
	}
	o.TypeSpan = diag.Span{Start: start + 2, End: start + int32(prefix) - 1}
	p.tok.End, p.pos = o.TypeSpan.End, int(start)+prefix
	p.next()
	p.operandValue(o)
	return true
}

// usualAttributes steps over the attributes that clang puts on nearly every argument, if a %name or a type follows them.
func (p *parser) usualAttributes() bool {
	start := int(p.tok.Start)
	end := start
	for {
		phrase := p.phraseAt(end)
		length := 0
		switch {
		case phrase[:8] == "noundef ", phrase[:8] == "nonnull ", phrase[:8] == "align 8 ", phrase[:8] == "align 4 ", phrase[:8] == "align 1 ":
			length = 8
		case phrase[:16] == "dereferenceable(":
			if digits := int(digitCount(load8(phrase[16:]))); phrase[16+digits:][:2] == ") " {
				length = 16 + digits + 2
			}
		}
		if length == 0 {
			break
		}
		end += length
	}
	if end == start || p.at(end) != '%' && p.phraseAt(end)[:4] != "ptr " {
		return false
	}
	p.jump(end - 1)
	return true
}

// spelledType is a type that was read a short while ago.
type spelledType struct {
	spelling string
	t        types.Type
}

func newRecentTypes(textSize int) []spelledType {
	const bytesForEach, most = 1024, 2048
	return make([]spelledType, min(1<<bits.Len(uint(textSize/bytesForEach)), most))
}

// recentType returns the current token with the first few stars after it, and the one place
// where the type of that spelling may be kept. This spares a hash of all of a long name, and one for each star.
func (p *parser) recentType() (*spelledType, string) {
	const mostStars = 4
	text, start, end := p.text, int(p.tok.Start), int(p.tok.End)
	for end < min(len(text), int(p.tok.End)+mostStars) && text[end] == '*' {
		end++
	}
	spelling := text[start:end]
	hash := uint64(len(spelling))<<8 | uint64(text[p.tok.End-1]) | uint64(spelling[1])<<16
	if len(spelling) >= 8 {
		hash += load8(spelling[len(spelling)-8:]) + load8(spelling[(len(spelling)-8)/2:])<<1
	}
	return &p.recentTypes[(hash^hash>>29)*0x9E3779B97F4A7C15>>40&uint64(len(p.recentTypes)-1)], spelling
}
