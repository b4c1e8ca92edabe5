package irtype_test

import (
	"fmt"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irtype"
)

func Example() {
	padding := &irtype.Target{Extension: "dx.Padding", Ints: []uint32{6}}
	module := ir.NewModule()
	module.NewTypeDef("row", types.NewStruct(&irtype.BFloat{}, padding, &irtype.Pointer{AddrSpace: 1}))
	fmt.Print(module)
	// Output: %row = type { bfloat, target("dx.Padding", 6), ptr addrspace(1) }
}

func ExampleFormat() {
	matrix := types.NewArray(4, types.NewVector(4, types.Float))
	fmt.Println(irtype.Format(matrix, 0))
	fmt.Println(irtype.Format(matrix, 9))
	// Output:
	// [4 x <4 x float>]
	// [4 x <4 x...
}
