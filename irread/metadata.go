package irread

import (
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/irlayout/irlayout/diag"
)

// nodeRef is the offset at which a metadata node, or a reference to one, is written.
type nodeRef int32

// noNode is no offset that a node can have, since `!0 =` or an instruction comes first.
const noNode nodeRef = 0

// metadataIndex says where each numbered or named node is defined, and keeps what has been read of them.
type metadataIndex struct {
	numbered []*nodePage        // a large module has a million nodes, so their list is never moved
	others   map[string]nodeRef // named nodes, and numbers too far ahead for the list
	types    map[nodeRef]*DebugType
}

const nodesInPage = 256

type nodePage [nodesInPage]nodeRef

func (x *metadataIndex) define(name string, node nodeRef) {
	if n, ok := smallNumber(name); ok && n/nodesInPage <= len(x.numbered) {
		if n/nodesInPage == len(x.numbered) {
			x.numbered = append(x.numbered, new(nodePage))
		}
		x.numbered[n/nodesInPage][n%nodesInPage] = node
		return
	}
	if x.others == nil {
		x.others = map[string]nodeRef{}
	}
	x.others[name] = node
}

// add takes over the definitions of an index of later text.
func (x *metadataIndex) add(later *metadataIndex) {
	if len(x.numbered)+len(x.others) == 0 {
		*x = *later
		return
	}
	for i, page := range later.numbered {
		for j, node := range page {
			if node != noNode {
				x.define(strconv.Itoa(i*nodesInPage+j), node)
			}
		}
	}
	for name, node := range later.others {
		x.define(name, node)
	}
}

func (x *metadataIndex) find(name string) nodeRef {
	if n, ok := smallNumber(name); ok && n/nodesInPage < len(x.numbered) {
		if node := x.numbered[n/nodesInPage][n%nodesInPage]; node != noNode {
			return node
		}
	}
	return x.others[name]
}

// resolve follows a reference such as !12 to the node's body. It returns noNode for what is no node.
func (m *Module) resolve(ref nodeRef) nodeRef {
	if ref == noNode || int(ref) >= len(m.Text) || m.Text[ref] != '!' {
		return noNode
	}
	if end := run(m.Text, int(ref)+1, digitChar); end > int(ref)+1 {
		return m.metadata.find(m.Text[ref+1 : end])
	}
	return ref
}

// kindOf returns a node's kind, such as "DIDerivedType", or "" for a tuple or no node.
func (m *Module) kindOf(node nodeRef) string {
	if node == noNode {
		return ""
	}
	return m.Text[node+1 : run(m.Text, int(node)+1, wordChar)]
}

// nodeField is one `name: value` of a node, or one element of a tuple, which has no name.
type nodeField struct {
	name  string
	value string
	span  diag.Span // of both
}

// ref returns the field's value as a reference.
func (f nodeField) ref() nodeRef {
	if value, ok := strings.CutPrefix(f.value, "distinct"); ok {
		f.value = strings.TrimSpace(value)
	}
	return nodeRef(int(f.span.End) - len(f.value))
}

func (f nodeField) text() string {
	if len(f.value) < 2 || f.value[0] != '"' {
		return ""
	}
	return unquote(f.value)
}

// fields yields the fields of a node that resolve returned.
func (m *Module) fields(node nodeRef) iter.Seq[nodeField] {
	return func(yield func(nodeField) bool) {
		if node == noNode {
			return
		}
		l := newLexer(m.Text, diag.Span{Start: int32(node), End: int32(len(m.Text))}, nil)
		l.next()
		if l.next(); !l.tok.kind.opens() {
			return
		}
		for l.next(); l.tok.kind != tEOF && !l.tok.kind.closes(); {
			field := nodeField{span: l.tok.Span}
			if l.tok.kind == tLabel {
				field.name = m.Text[l.tok.Start : l.tok.End-1]
				l.next()
			}
			start := l.tok.Start
			l.skipElement()
			field.span.End = l.prevEnd
			field.value = m.Text[min(start, l.prevEnd):l.prevEnd]
			if !yield(field) {
				return
			}
			if l.tok.kind == tComma {
				l.next()
			}
		}
	}
}

// skipElement steps to the comma or bracket that ends an element of a list.
func (l *lexer) skipElement() {
	for depth := 0; l.tok.kind != tEOF; l.next() {
		switch kind := l.tok.kind; {
		case kind.opens():
			depth++
		case depth == 0 && (kind == tComma || kind.closes()):
			return
		case kind.closes():
			depth--
		}
	}
}

// field returns a node's field of that name, or the zero value.
func (m *Module) field(node nodeRef, name string) nodeField {
	for field := range m.fields(node) {
		if field.name == name {
			return field
		}
	}
	return nodeField{}
}

// all returns the body of every node that has a number or a name, in the order of the text.
func (x *metadataIndex) all() []nodeRef {
	nodes := slices.Collect(maps.Values(x.others))
	for _, page := range x.numbered {
		nodes = append(nodes, page[:]...)
	}
	slices.Sort(nodes)
	return nodes
}
