package irread_test

import (
	"fmt"

	"github.com/irlayout/irlayout/irread"
)

func ExampleLoad() {
	m := irread.Load(`
target triple = "x86_64-unknown-linux-gnu"
%node = type { i8, ptr, i32 }
@last = global ptr getelementptr (%node, ptr null, i32 0, i32 2)
`, irread.Options{})

	node := m.Types[0]
	info, _ := m.Layout.Of(node.Type)
	fmt.Println(node.Name, info.Size, info.Offsets, m.LayoutSource)
	fmt.Println(m.GEPs[0].Span.In(m.Text))
	// Output:
	// node 24 [0 8 16] triple
	// getelementptr (%node, ptr null, i32 0, i32 2)
}

func ExampleOptions_rewriteDatalayout() {
	m := irread.Load(`target datalayout = "e-i8:32" %pair = type { i8, i8 }`, irread.Options{
		RewriteDatalayout: func(_, datalayout string) string { return datalayout + "-i16:32" },
	})
	fmt.Println(m.Layout)
	// Output: e-i8:32-i16:32
}
