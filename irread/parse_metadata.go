package irread

import "strings"

// metadataDefinition indexes `!12 = ...` or `!name = ...`. Its fields are read only when asked for.
func (p *parser) metadataDefinition() {
	name := p.tokenText()[1:]
	p.skipDefinedName()
	p.acceptWord(kMetadata) // DXC still writes a type here
	p.acceptWord(kDistinct)
	node := nodeRef(p.tok.Start)
	switch {
	case p.tok.kind == tMetaName && p.tokenText() == "!DIGlobalVariable" && p.nextStartsWith('('):
		p.globalVariableNode(node)
	case p.tok.kind == tMetaName || p.tok.kind == tBang:
		p.metadataOperand()
	default:
		p.expected("a metadata node")
	}
	p.m.metadata.define(name, node)
}

// globalVariableNode reads a !DIGlobalVariable, which up to LLVM 3.9 named its global in a `variable:` field.
func (p *parser) globalVariableNode(node nodeRef) {
	p.next()
	open := p.tok
	p.next()
	for afterType := false; p.tok.kind < tEOF || p.tok.kind == tLabel; {
		isVariable := p.tokenText() == "variable:"
		if afterType = p.skimToken(afterType); isVariable && p.tok.keyword != kNull {
			var address Operand
			p.operand(&address)
			p.addGlobalVariable(address.Value, node)
		}
	}
	p.closeGroup(open)
}

// metadataOperand steps over !12, !"text", !{...} or !DIKind(...).
func (p *parser) metadataOperand() nodeRef {
	node := nodeRef(p.tok.Start)
	switch p.tok.kind {
	case tMetaID:
		p.next()
	case tMetaName:
		if !p.nextStartsWith('(') {
			p.next()
			p.expected("'(' and the node's fields")
		}
		p.nodeBody(')', &plainInNode)
	case tBang:
		if p.nextStartsWith('{') {
			p.nodeBody('}', &plainInTuple)
		} else if p.next(); !p.accept(tString) && !p.accept(tInteger) {
			p.expected("a metadata node or string after '!'")
		}
	default:
		p.expected("metadata")
	}
	return node
}

// nodeBody steps over the bracket after the current token. Debug info is most of a file that has it, and
// nearly every node holds only names, numbers and strings, which need no tokens. Anything else is skimmed.
func (p *parser) nodeBody(closer byte, plain *[256]bool) {
	text := p.text
	for i := p.pos + 1; uint(i) < uint(len(text)); i++ {
		c := text[i]
		if plain[c] {
			continue
		}
		if c == closer {
			p.jump(i + 1)
			return
		}
		if c == '!' && (charClass[p.at(i+1)]&digitChar != 0 || p.at(i+1) == '"') {
			continue
		}
		if c != '"' {
			break
		}
		length := strings.IndexByte(text[i+1:], '"')
		// A string that runs into a word has more likely lost its end, and found the start of the next.
		if i += length + 1; length < 0 || (p.at(i+1) != ',' && p.at(i+1) != closer) {
			break
		}
	}
	p.next()
	p.skimGroup()
}

var plainInNode, plainInTuple = func() (node, tuple [256]bool) {
	for c := range 256 {
		tuple[c] = charClass[c]&digitChar != 0 || c == ' ' || c == ','
		node[c] = tuple[c] || charClass[c]&nameChar != 0 || c == ':' || c == '|' || c == '!'
	}
	return node, tuple
}()
