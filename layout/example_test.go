package layout_test

import (
	"errors"
	"fmt"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irtype"
	"github.com/irlayout/irlayout/layout"
)

func Example() {
	target, _ := layout.ForTriple("x86_64-unknown-linux-gnu")
	l, _ := layout.Parse(target.Datalayout)
	info, _ := l.Of(types.NewStruct(types.I8, &irtype.Pointer{}, types.I32))

	fmt.Println(info.Size, info.Align, info.Offsets)
	// Output: 24 8 [0 8 16]
}

func ExampleParse() {
	l, err := layout.Parse("e-p:32:32-i64:24")
	if faults, ok := errors.AsType[layout.Errors](err); ok {
		fmt.Println(faults[0].Offset, faults[0].Specifier)
	}
	for _, specifier := range l.Specifiers() {
		fmt.Println(specifier.Meaning())
	}
	// Output:
	// 10 i64:24
	// little-endian
	// pointers: 32 bits, align 4
}

func ExampleNaturalI8() {
	fmt.Println(layout.NaturalI8("dxil-ms-dx", "e-i1:32-i8:32-i16:32"))
	// Output: e-i1:32-i8:8-i16:32
}
