package gep_test

import (
	"fmt"

	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/irread"
)

const list = `
target triple = "x86_64-unknown-linux-gnu"
%point = type { i16, i32 }
%node = type { i8, ptr, [4 x %point] }

define void @f(ptr %n, i64 %i) {
  %y = getelementptr %node, ptr %n, i32 0, i32 2, i64 3, i32 1
  %next = getelementptr %node, ptr %n, i64 %i, i32 1
  ret void
}`

func ExampleOf() {
	m := irread.Load(list, irread.Options{})
	for _, g := range m.GEPs {
		w := gep.Of(m, g)
		fmt.Println(w.Path(m, g), "at", w.Formula(m))
	}
	// Output:
	// %node.2[3].1 at 44
	// %node[%i].1 at 8 + 48 * %i
}

func ExampleLocate() {
	m := irread.Load(list, irread.Options{})
	place, _ := gep.Locate(m.Layout, m.Types[1].Type, 30)
	fmt.Println("byte", place.Excess, "of", place.Path())
	// Output: byte 2 of %node.2[1].1
}
