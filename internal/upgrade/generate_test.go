package upgrade_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// shape is a type that the generator made up.
type shape struct {
	text        string
	parts       []*shape // a struct's fields, or an array's element once for each index
	open, close string   // the brackets of its constants
}

// generator writes a valid module in which every scalar of every global has its own value,
// and is read through a GEP and through extractvalue.
type generator struct {
	*rand.Rand
	typed  bool
	named  []*shape
	values int
	out    strings.Builder
}

var datalayouts = []string{
	"e-p:32:32-i8:32", "e-p:16:16-i8:16:16-i32:16", "E-i8:64-i64:64", "e-i8:32-a:64", "e-i4:16-i8:32:64-i16:64",
	"e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64", "e-i8:128",
}

func generate(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), typed: seed%2 == 0}
	g.printf("target datalayout = %q", datalayouts[g.IntN(len(datalayouts))])
	for i := range 3 {
		s := g.structure(2)
		g.printf("%%T%d = type %s", i, s.text)
		s.text = fmt.Sprintf("%%T%d", i)
		g.named = append(g.named, s)
	}
	for i := range 5 {
		s := g.shape(2)
		if i < len(g.named) {
			s = g.named[i]
		}
		g.printf("@g%d = constant %s %s", i, s.text, g.constant(s))
		for j := range 3 {
			g.readers(fmt.Sprint(i, "_", j), fmt.Sprint("@g", i), s)
		}
	}
	return g.out.String()
}

func (g *generator) printf(format string, args ...any) { fmt.Fprintf(&g.out, format+"\n", args...) }

func (g *generator) pointer(to string) string {
	if g.typed {
		return to + "*"
	}
	return "ptr"
}

func (g *generator) shape(depth int) *shape {
	switch choice := g.IntN(10); {
	case choice == 0 && len(g.named) > 0:
		return g.named[g.IntN(len(g.named))]
	case choice == 1 && depth > 0:
		return g.structure(depth - 1)
	case choice <= 3 && depth > 0:
		element, s := g.shape(depth-1), &shape{open: "[", close: "]"}
		for range 1 + g.IntN(3) {
			s.parts = append(s.parts, element)
		}
		s.text = fmt.Sprintf("[%d x %s]", len(s.parts), element.text)
		return s
	}
	scalars := []string{"i8", "i8", "i8", "i8", "i1", "i4", "i7", "i16", "i32", "i64"}
	return &shape{text: scalars[g.IntN(len(scalars))]}
}

func (g *generator) structure(depth int) *shape {
	s := &shape{open: "{ ", close: " }"}
	if g.IntN(4) == 0 {
		s.open, s.close = "<{ ", " }>"
	}
	var fields []string
	for range 1 + g.IntN(4) {
		field := g.shape(depth)
		s.parts, fields = append(s.parts, field), append(fields, field.text)
	}
	s.text = s.open + strings.Join(fields, ", ") + s.close
	return s
}

func (g *generator) constant(s *shape) string {
	g.values++
	switch {
	case s.text == "i1":
		return fmt.Sprint(g.values%2 == 0)
	case s.text == "i4":
		return fmt.Sprint(1 + g.values%7)
	case s.parts == nil:
		return fmt.Sprint(1 + g.values%63)
	case s.open == "[" && s.parts[0].text == "i8" && g.IntN(2) == 0:
		return `c"` + "xyz"[:len(s.parts)] + `"`
	}
	var parts []string
	for _, part := range s.parts {
		parts = append(parts, part.text+" "+g.constant(part))
	}
	return s.open + strings.Join(parts, ", ") + s.close
}

// readers writes functions that return one scalar of a global, and one that takes its address in other ways.
func (g *generator) readers(id, global string, whole *shape) {
	var indices, path string
	leaf := whole
	for leaf.parts != nil {
		i := g.IntN(len(leaf.parts))
		indices, path, leaf = fmt.Sprint(indices, ", i32 ", i), fmt.Sprint(path, ", ", i), leaf.parts[i]
	}
	g.printf("define %s @load%s() {", leaf.text, id)
	g.printf("  %%v = load %s, %s getelementptr (%s, %s %s, i32 0%s)", leaf.text, g.pointer(leaf.text), whole.text, g.pointer(whole.text), global, indices)
	g.printf("  ret %s %%v\n}", leaf.text)
	if path != "" {
		g.printf("define %s @extract%s() {", leaf.text, id)
		g.printf("  %%w = load %s, %s %s\n  %%v = extractvalue %[1]s %%w%[4]s", whole.text, g.pointer(whole.text), global, path)
		g.printf("  ret %s %%v\n}", leaf.text)
	}
	g.printf("define void @address%s() {\n  %%a = alloca %s", id, whole.text)
	g.printf("  %%p = getelementptr %s, %s %%a, i32 %d%s", whole.text, g.pointer(whole.text), g.IntN(5)-2, indices)
	g.printf("  %%q = getelementptr %s, %s %%p, i8 %d\n  ret void\n}", leaf.text, g.pointer(leaf.text), g.IntN(256)-128)
}
