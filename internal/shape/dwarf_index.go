package shape

import (
	"cmp"
	"debug/dwarf"
	"errors"
	"fmt"

	"github.com/irlayout/irlayout/internal/objfile"
)

// DWARF lists the structs of one object, and makes their shapes as it is asked. Goroutines may not share it.
type DWARF struct {
	Definitions []Definition
	AddressSize int64

	object   objfile.Object
	reader   *dwarf.Reader
	names    map[dwarf.Offset]string // of the structs and typedefs, with their scopes
	defined  map[string]dwarf.Offset // where to find a struct that another unit only declares
	known    map[dwarf.Offset]*Shape
	spelling map[dwarf.Offset]string
	err      error
}

// Definition is a struct, class or union of the debug info, under its own name or a typedef's.
type Definition struct {
	Name     string // with its namespaces and template arguments
	Original string // the struct's own name, or if it has none, that of its first typedef
	Keyword  string // "struct", "class" or "union", to print before the name unless it is a typedef's
	Typedef  bool
	Size     int64
	Line     int64

	offset dwarf.Offset
}

var keywords = map[dwarf.Tag]string{dwarf.TagStructType: "struct", dwarf.TagClassType: "class", dwarf.TagUnionType: "union"}

// deepestAlias bounds a chain of typedefs, and the scopes that go into a name.
const deepestAlias = 64

// mostNulls is far above the null entries that close nested ones or pad a unit.
const mostNulls = 1 << 16

// ReadDWARF goes once through an object's debug info.
func ReadDWARF(object objfile.Object) (d *DWARF, err error) {
	defer objfile.Guard(&err)
	d = &DWARF{
		object: object, reader: object.Reader(), names: map[dwarf.Offset]string{}, defined: map[string]dwarf.Offset{},
		known: map[dwarf.Offset]*Shape{}, spelling: map[dwarf.Offset]string{},
	}
	var typedefs []Definition
	scopes, nulls := []string{""}, 0
	for r := object.Reader(); ; {
		entry, err := r.Next()
		if err != nil {
			return nil, damaged(err)
		}
		if entry == nil {
			break
		}
		// At an entry that is cut off, the reader gives a null one and stays where it is.
		if nulls++; entry.Tag != 0 {
			nulls = 0
		} else if nulls > mostNulls {
			return nil, damaged(errors.New("an entry is cut off"))
		}
		scope := scopes[len(scopes)-1]
		name, _ := entry.Val(dwarf.AttrName).(string)
		inner := "" // what a function declares is named as if it stood alone
		switch {
		case entry.Tag == 0 && len(scopes) > 1:
			scopes = scopes[:len(scopes)-1]
		case entry.Tag == dwarf.TagCompileUnit:
			d.AddressSize, scopes = int64(r.AddressSize()), scopes[:1]
		case entry.Tag == dwarf.TagNamespace && name == "":
			inner = scope + "(anonymous namespace)::"
		case entry.Tag == dwarf.TagNamespace:
			inner = scope + name + "::"
		case entry.Tag == dwarf.TagTypedef:
			d.names[entry.Offset] = scope + name
			typedefs = append(typedefs, Definition{Name: scope + name, Typedef: true, offset: entry.Offset})
		case keywords[entry.Tag] != "":
			inner = d.addStruct(entry, scope, name)
		}
		if entry.Children && len(scopes) > deepestAlias {
			r.SkipChildren()
		} else if entry.Children {
			scopes = append(scopes, inner)
		}
	}
	for _, typedef := range typedefs {
		d.addTypedef(typedef)
	}
	return d, d.err
}

func damaged(err error) error { return fmt.Errorf("its DWARF is damaged: %w", err) }

// addStruct returns the scope of what the struct declares.
func (d *DWARF) addStruct(entry *dwarf.Entry, scope, name string) string {
	if declaration, ok := entry.Val(dwarf.AttrSpecification).(dwarf.Offset); ok && d.names[declaration] != "" {
		scope, name = "", d.names[declaration]
	}
	if name == "" {
		return scope
	}
	name = scope + name
	d.names[entry.Offset] = name
	if size, ok := sizeOf(entry); ok {
		line, _ := entry.Val(dwarf.AttrDeclLine).(int64)
		d.Definitions = append(d.Definitions, Definition{name, name, keywords[entry.Tag], false, size, line, entry.Offset})
		d.defined[name] = entry.Offset
	}
	return name + "::"
}

func (d *DWARF) addTypedef(typedef Definition) {
	entry := d.entry(typedef.offset)
	for range deepestAlias {
		if entry != nil && isAlias(entry.Tag) {
			typedef.Original = cmp.Or(d.names[entry.Offset], typedef.Original)
			entry = d.typeOf(entry)
		}
	}
	if entry == nil || keywords[entry.Tag] == "" {
		return
	}
	entry = d.definition(entry)
	if size, ok := sizeOf(entry); ok {
		typedef.Size, typedef.Original = size, cmp.Or(d.names[entry.Offset], typedef.Original)
		typedef.Line, _ = entry.Val(dwarf.AttrDeclLine).(int64)
		d.Definitions = append(d.Definitions, typedef)
	}
}

func isAlias(tag dwarf.Tag) bool {
	switch tag {
	case dwarf.TagTypedef, dwarf.TagConstType, dwarf.TagVolatileType, dwarf.TagRestrictType, dwarf.TagAtomicType, dwarf.TagImmutableType:
		return true
	}
	return false
}

// sizeOf returns the size of a type that is defined, and not only declared.
func sizeOf(entry *dwarf.Entry) (int64, bool) {
	size, ok := entry.Val(dwarf.AttrByteSize).(int64)
	return size, ok && size >= 0 && size < largest && entry.Val(dwarf.AttrDeclaration) == nil
}

// definition returns the struct that entry declares, or entry itself if it is the definition or there is none.
func (d *DWARF) definition(entry *dwarf.Entry) *dwarf.Entry {
	if offset, ok := d.defined[d.names[entry.Offset]]; ok && entry.Val(dwarf.AttrDeclaration) != nil {
		if found := d.entry(offset); found != nil {
			return found
		}
	}
	return entry
}

// typeOf returns nil for void, and for a type that lies in a type unit or in another file.
func (d *DWARF) typeOf(entry *dwarf.Entry) *dwarf.Entry {
	if offset, ok := entry.Val(dwarf.AttrType).(dwarf.Offset); ok {
		return d.entry(offset)
	}
	return nil
}

func (d *DWARF) entry(offset dwarf.Offset) *dwarf.Entry {
	d.reader.Seek(offset)
	return d.next()
}

func (d *DWARF) next() *dwarf.Entry {
	entry, err := d.reader.Next()
	if err != nil && d.err == nil {
		d.err = damaged(err)
	}
	return entry
}

func (d *DWARF) children(parent *dwarf.Entry) (children []*dwarf.Entry) {
	if !parent.Children {
		return nil
	}
	d.entry(parent.Offset)
	for child := d.next(); child != nil && child.Tag != 0; child = d.next() {
		// A sibling link that points backward would have this go round for ever.
		if len(children) > 0 && child.Offset <= children[len(children)-1].Offset {
			break
		}
		children = append(children, child)
		d.reader.SkipChildren()
	}
	return children
}
