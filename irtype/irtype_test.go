package irtype_test

import (
	"fmt"
	"testing"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irtype"
)

func target(extension string, of types.Type, ints ...uint32) *irtype.Target {
	return &irtype.Target{Extension: extension, Types: []types.Type{of}, Ints: ints}
}

func distinctTypes() []types.Type {
	return []types.Type{
		&irtype.Pointer{}, &irtype.Pointer{AddrSpace: 1}, &irtype.BFloat{}, &irtype.AMX{},
		target("a", types.I8, 1), target("b", types.I8, 1), target("a", types.I16, 1), target("a", types.I8, 2),
	}
}

func TestEqual(t *testing.T) {
	for i, a := range distinctTypes() {
		for j, b := range append(distinctTypes(), types.I8Ptr, types.Half) {
			if got := a.Equal(b); got != (i == j) {
				t.Errorf("%s equals %s: got %v", a, b, got)
			}
		}
	}
}

func TestANameHidesTheDefinitionOnlyFromString(t *testing.T) {
	for _, of := range distinctTypes() {
		definition := of.String()
		if of.SetName("my type"); of.Name() != "my type" || of.String() != `%"my type"` || of.LLString() != definition {
			t.Errorf("%s, once named, is %s and is defined as %s", definition, of, of.LLString())
		}
	}
}

func TestPartsLanesAndSpaces(t *testing.T) {
	far := &irtype.Pointer{AddrSpace: 2}
	for _, test := range []struct {
		of   types.Type
		want string // parts, lane, address space
	}{
		{far, "[] ptr addrspace(2) 2 true"},
		{types.I8Ptr, "[] i8* 0 true"},
		{types.NewVector(2, far), "[ptr addrspace(2)] ptr addrspace(2) 0 false"},
		{types.NewArray(2, types.I8), "[i8] [2 x i8] 0 false"},
		{types.NewStruct(types.I8, types.I1), "[i8 i1] { i8, i1 } 0 false"},
		{types.NewFunc(types.I8, types.I1), "[] i8 (i1) 0 false"},
		{target("a", types.I8), `[i8] target("a", i8) 0 false`},
	} {
		space, isPointer := irtype.AddrSpace(test.of)
		if got := fmt.Sprint(irtype.Parts(test.of), irtype.Lane(test.of), uint64(space), isPointer); got != test.want {
			t.Errorf("%s: got %s, want %s", test.of, got, test.want)
		}
	}
}

func TestExplicit(t *testing.T) {
	pair := types.NewStruct(types.Float, types.Float)
	for _, extension := range []string{"dx.Layout", "spirv.Layout"} {
		if got, ok := irtype.Explicit(target(extension, pair, 20, 16, 0)); !ok || got.Struct != pair || fmt.Sprint(got.Size, got.Offsets) != "20 [16 0]" {
			t.Errorf("%s: got %+v, %v", extension, got, ok)
		}
	}
	if got, ok := irtype.Explicit(target("dx.Layout", pair)); !ok || got.Size != 0 || len(got.Offsets) != 0 {
		t.Errorf("with no numbers: got %+v, %v", got, ok)
	}
	for _, other := range []types.Type{
		pair, target("dx.CBuffer", pair, 8), target("dx.Layout", types.Float, 4),
		target("dx.Layout", &types.StructType{Opaque: true}, 4), &irtype.Target{Extension: "dx.Layout"},
	} {
		if _, ok := irtype.Explicit(other); ok {
			t.Errorf("%s is taken for an explicit layout", other)
		}
	}
}

func TestIsPadding(t *testing.T) {
	for extension, want := range map[string]bool{"dx.Padding": true, "spirv.Padding": true, "dx.Layout": false} {
		if got := irtype.IsPadding(&irtype.Target{Extension: extension}); got != want {
			t.Errorf("%s: got %v", extension, got)
		}
	}
}

func TestSourceName(t *testing.T) {
	for name, want := range map[string]string{
		"struct.node": "node", "class.std::pair.12.3": "std::pair", "union.u": "u",
		"struct.class.a": "class.a", "node.base": "node.base", "7": "7", ".7": ".7",
	} {
		if got := irtype.SourceName(name); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
		if got := irtype.IsUnion(named(name)); got != (name == "union.u") {
			t.Errorf("%s is a union: got %v", name, got)
		}
	}
}
