// Package randomir writes random modules of one datalayout, some structs and some GEPs, to hold
// irlayout against LLVM. It imports nothing of irlayout, so that it cannot share a mistake with it.
package randomir

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Release is the release of LLVM that a module is written for, and judged by.
type Release int

// The releases.
const (
	LLVM22 Release = 22 // opaque pointers, target types, and datalayouts that may be invalid
	LLVM14 Release = 14 // typed pointers, and i8 always overaligned
)

// Module returns the module that a seed stands for. Some have a fault that LLVM rejects.
func Module(release Release, seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(uint64(release), seed)), old: release == LLVM14}
	var text strings.Builder
	fmt.Fprintf(&text, "target datalayout = \"%s\"\n%%opaque = type opaque\n", g.datalayout())
	for i := range 3 + g.IntN(4) {
		s := g.structure(2)
		fmt.Fprintf(&text, "%%s%d = type %s\n", i, s.text)
		s.text = fmt.Sprintf("%%s%d", i)
		g.named = append(g.named, s)
	}
	text.WriteString("define void @f(i32 %n) {\n")
	for i := range 4 + g.IntN(5) {
		fmt.Fprintf(&text, "  %%g%d = %s\n", i, g.gep())
	}
	text.WriteString("  ret void\n}\n")
	return text.String()
}

type generator struct {
	*rand.Rand
	old   bool // for LLVM 14
	named []shape
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// space returns an address space. They are few, so that types and specifiers often meet.
func (g *generator) space() int { return pick(g, 0, 0, 0, 1, 1, 3, 7, 270, 1<<24-1) }
