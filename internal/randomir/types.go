package randomir

import (
	"fmt"
	"slices"
	"strings"
)

// shape is a type as it is written, and what a GEP can step into.
type shape struct {
	text    string
	fields  []shape // of a struct
	element *shape  // of an array or a vector
	unsized bool    // or perhaps so: it holds something opaque or scalable
}

func (g *generator) anyType(depth int) shape {
	switch choice := g.IntN(20); {
	case choice < 3 && depth > 0:
		return g.structure(depth - 1)
	case choice < 6 && depth > 0:
		element := g.anyType(depth - 1)
		if element.text == "x86_amx" {
			return element
		}
		return shape{text: fmt.Sprintf("[%d x %s]", g.arrayLength(), element.text), element: &element, unsized: element.unsized}
	case choice < 8 && len(g.named) > 0:
		return pick(g, g.named...)
	case choice < 11:
		return g.vector(!g.old && g.oneIn(25))
	case choice == 11:
		return g.rareType()
	}
	return g.lane()
}

func (g *generator) arrayLength() uint64 {
	if g.oneIn(25) {
		return pick[uint64](g, 4_000_000_000, 1<<32, 1<<58+1, 1<<61-1, 1<<61+1, 1<<63, 1<<64-1)
	}
	return pick[uint64](g, 0, 1, 2, 3, 5, 16, 1000)
}

func (g *generator) structure(depth int) shape {
	s := shape{fields: make([]shape, g.IntN(6))}
	for i := range s.fields {
		s.fields[i] = g.anyType(depth)
	}
	if !g.old && g.oneIn(40) {
		s.fields = slices.Repeat([]shape{g.vector(true)}, 1+g.IntN(3))
	}
	texts := make([]string, len(s.fields))
	for i, field := range s.fields {
		texts[i], s.unsized = field.text, s.unsized || field.unsized
	}
	if s.text = "{ " + strings.Join(texts, ", ") + " }"; g.oneIn(4) {
		s.text = "<" + s.text + ">"
	}
	return s
}

func (g *generator) vector(scalable bool) shape {
	lane, prefix := g.lane(), ""
	if scalable {
		prefix = "vscale x "
	}
	return shape{text: fmt.Sprintf("<%s%d x %s>", prefix, pick(g, 1, 2, 2, 3, 3, 4, 4, 5, 8, 9, 16, 32), lane.text), element: &lane, unsized: scalable}
}

// lane returns a type that a vector can hold.
func (g *generator) lane() shape {
	switch g.IntN(8) {
	case 0, 1:
		return shape{text: pick(g, "half", "bfloat", "float", "double", "x86_fp80", "fp128", "ppc_fp128")}
	case 2:
		return shape{text: g.pointerTo(pick(g, "i8", "%opaque", "void (i32, ...)"))}
	case 3:
		return shape{text: fmt.Sprint("i", 1+g.IntN(300))}
	}
	return shape{text: fmt.Sprint("i", pick(g, 1, 7, 8, 8, 16, 24, 32, 32, 64, 64, 65, 128))}
}

func (g *generator) pointerTo(pointee string) string {
	space := ""
	if n := g.space(); n != 0 {
		space = fmt.Sprintf(" addrspace(%d)", n)
	}
	if g.old {
		return pointee + space + "*"
	}
	return "ptr" + space
}

func (g *generator) rareType() shape {
	switch {
	case g.oneIn(12):
		return shape{text: "%opaque", unsized: true}
	case g.old:
		return shape{text: "x86_mmx"}
	case g.oneIn(8):
		return shape{unsized: true, text: pick(g, `target("unknown")`, `target("spirv.Literal", 1)`, `target("aarch64.svcount")`,
			fmt.Sprintf(`target("riscv.vector.tuple", <vscale x %d x i8>, %d)`, 1<<g.IntN(6), 2+g.IntN(7)))}
	}
	return shape{text: pick(g, "x86_amx", "i8388608", `target("spirv.Image", float, 1)`, `target("dx.Layout", { float }, 4, 0)`,
		`target("amdgcn.named.barrier", 0)`, `<3 x target("llvm.test.vectorelement")>`,
		fmt.Sprintf(`target("%s.Padding", %d)`, pick(g, "dx", "spirv"), g.IntN(20)),
		fmt.Sprintf(`target("spirv.Type", 21, %d, %d)`, 4*g.IntN(9), pick(g, 0, 1, 4, 8, 16, 32)))}
}
