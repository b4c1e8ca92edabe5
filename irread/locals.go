package irread

import (
	"strconv"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
)

// local is what is known of one %name. Most are never asked for, so the Value is made on first use.
type local struct {
	span       diag.Span
	defined    bool
	valueType  types.Type
	loadedFrom *Value
	value      *Value
}

// localTable holds the locals of one function. Compilers number most of them, and those need no hashing.
type localTable struct {
	numbered       []local
	named          []local
	byName         map[string]int
	numberedByName bool // some number was too far ahead for the list
}

const (
	largestNumberGap = 64
	largestReusedMap = 1024 // clearing costs a map's greatest size, however few entries it has now
)

func (t *localTable) reset() {
	t.numbered, t.numberedByName = t.numbered[:0], false
	if len(t.named) > largestReusedMap {
		t.byName = nil
	}
	clear(t.byName)
	t.named = t.named[:0]
}

// entry returns the entry for a %name as written. It is valid until the next call.
func (t *localTable) entry(written string) *local {
	n, isNumber := smallNumber(written[1:])
	if !isNumber {
		return t.namedEntry(nameKey(written))
	}
	if t.numberedByName {
		if i, ok := t.byName[nameKey(written)]; ok {
			return &t.named[i]
		}
	}
	if n >= len(t.numbered)+largestNumberGap {
		t.numberedByName = true
		return t.namedEntry(nameKey(written))
	}
	for len(t.numbered) <= n {
		t.numbered = append(t.numbered, local{})
	}
	return &t.numbered[n]
}

func (t *localTable) namedEntry(key string) *local {
	i, ok := t.byName[key]
	if !ok {
		if t.byName == nil {
			t.byName = map[string]int{}
		}
		i = len(t.named)
		t.byName[key], t.named = i, append(t.named, local{})
	}
	return &t.named[i]
}

// local returns the value of the %name written at span, which may be defined further down.
func (b *builder) local(name diag.Span) *Value {
	return b.valueOf(b.locals.entry(name.In(b.m.Text)))
}

func (b *builder) valueOf(entry *local) *Value {
	if entry.value == nil {
		entry.value = b.newValue()
		entry.describe()
	}
	return entry.value
}

func (l *local) describe() {
	l.value.Span, l.value.Type = l.span, l.valueType
	if l.loadedFrom != nil {
		l.value.Kind, l.value.From = LoadedValue, l.loadedFrom
	}
}

func (l *local) define(span diag.Span, t types.Type, loadedFrom *Value) *local {
	if l.defined {
		// LLVM rejects a second definition. The uses so far keep the first.
		l.value = nil
	}
	l.span, l.defined, l.valueType, l.loadedFrom = span, true, t, loadedFrom
	if l.value != nil {
		l.describe()
	}
	return l
}

// declareLocal records that name, if not empty, has type t, and the address that it was loaded from, if any.
func (b *builder) declareLocal(name diag.Span, t types.Type, loadedFrom *Value) {
	if !name.Empty() {
		b.locals.entry(name.In(b.m.Text)).define(name, t, loadedFrom)
	}
}

// defineLocal is declareLocal for a caller that goes on to say where the value comes from.
func (b *builder) defineLocal(name diag.Span, t types.Type) *Value {
	if name.Empty() {
		v := b.newValue()
		v.Type = t
		return v
	}
	return b.valueOf(b.locals.entry(name.In(b.m.Text)).define(name, t, nil))
}

// parameter is one parameter of a function definition.
type parameter struct {
	name      diag.Span // empty if it has none
	valueType types.Type
	object    Object // with a nil Type, unless byval or sret says what it points to
}

func (b *builder) defineParameters(parameters []parameter) {
	slot := 0
	for i := range parameters {
		p := &parameters[i]
		written := p.name.In(b.m.Text)
		if written == "" {
			written = "%" + strconv.Itoa(slot)
		}
		if n, isNumber := smallNumber(written[1:]); isNumber {
			slot = n + 1
		}
		entry := b.locals.entry(written).define(p.name, p.valueType, nil)
		if p.object.Type != nil {
			b.addObject(b.valueOf(entry), p.object)
		}
	}
}
