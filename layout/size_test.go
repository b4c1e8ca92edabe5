package layout_test

import (
	"fmt"
	"testing"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irtype"
	"github.com/irlayout/irlayout/layout"
)

var (
	i24       = types.NewInt(24)
	array     = types.NewArray
	vector    = types.NewVector
	structure = types.NewStruct
)

func packed(fields ...types.Type) types.Type { return &types.StructType{Packed: true, Fields: fields} }

func scalable(lanes uint64, lane types.Type) types.Type {
	return &types.VectorType{Scalable: true, Len: lanes, ElemType: lane}
}

func target(extension string, ints ...uint32) types.Type {
	return &irtype.Target{Extension: extension, Ints: ints}
}

// The numbers are LLVM 22's, and LLVM 14's under overaligned i8.
func TestOf(t *testing.T) {
	for _, test := range []struct {
		datalayout string
		of         types.Type
		want       string // store size, alloc size, ABI and preferred alignment, offsets
	}{
		{"", i24, "3 4 4 4 []"},
		{"", types.I64, "8 8 4 8 []"},
		{"", types.NewInt(65), "9 12 4 8 []"},
		{"i32:64", types.I32, "4 8 8 8 []"},
		{"i8:8:32", types.I1, "1 1 1 4 []"},
		{"f16:32", &irtype.BFloat{}, "2 4 4 4 []"},
		{"f128:64", types.X86_FP80, "10 16 16 16 []"},
		{"f80:32", types.X86_FP80, "10 12 4 4 []"},
		{"", types.PPC_FP128, "16 16 16 16 []"},
		{"", &irtype.AMX{}, "1024 1024 64 64 []"},
		{"v64:32", types.MMX, "8 8 4 4 []"},

		{"p:20:8", &irtype.Pointer{}, "3 3 1 1 []"},
		{"p7:160:256:256:32", &irtype.Pointer{AddrSpace: 7}, "20 32 32 32 []"},
		{"p:32:32", &irtype.Pointer{AddrSpace: 7}, "4 4 4 4 []"},
		{"p1:16:16", &types.PointerType{ElemType: types.I64, AddrSpace: 1}, "2 2 2 2 []"},

		{"", vector(3, types.Float), "12 16 16 16 []"},
		{"v96:32", vector(3, types.Float), "12 12 4 4 []"},
		{"", vector(9, types.I1), "2 2 2 2 []"},
		{"", vector(3, i24), "9 16 16 16 []"},
		{"", scalable(3, types.I32), "12 16 16 16 [] scalable"},
		{"", structure(scalable(4, types.I32), scalable(4, types.I32)), "32 32 16 16 [0 16] scalable"},

		{"", array(3, i24), "12 12 4 4 []"},
		{"a:64", array(0, types.I64), "0 0 4 8 []"},
		{"", structure(), "0 0 1 8 []"},
		{"", structure(types.I8, types.I64), "12 12 4 8 [0 4]"},
		{"", structure(types.I8, array(0, types.Double)), "8 8 8 8 [0 8]"},
		{"a:32", structure(types.I16), "2 4 4 4 [0]"},
		{"a:32", structure(types.I8, structure(types.I8), types.I8), "12 12 4 4 [0 4 8]"},
		{"a:32", packed(types.I8, i24, types.I8), "6 6 1 4 [0 1 5]"},

		{"", target("dx.Padding", 12), "12 12 1 1 []"},
		{"p:32:32", target("spirv.Image", 1), "4 4 4 4 []"},
		{"", target("aarch64.svcount"), "2 2 2 2 [] scalable"},

		{"i8:32", array(4, types.I8), "16 16 4 4 []"},
		{"i8:32", vector(4, types.I8), "4 4 4 4 []"},
		{"i8:32", structure(types.I1, types.I1, types.NewInt(7)), "8 8 4 8 [0 1 4]"},

		{"", array(1<<61-1, types.I8), "2305843009213693951 2305843009213693951 1 1 []"},
		{"", array(1<<61+1, types.I8), "1 2305843009213693953 1 1 [] too large"},
		{"", array(1<<62, types.I32), "0 0 4 4 [] too large"},
		{"", array(0, array(1<<62, types.I32)), "0 0 4 4 []"},
	} {
		info, sized := parse(t, test.datalayout).Of(test.of)
		got := fmt.Sprint(info.StoreSize, info.Size, info.Align, info.PreferredAlign, info.Offsets)
		if info.Scalable {
			got += " scalable"
		}
		if info.TooLarge {
			got += " too large"
		}
		if !sized || got != test.want {
			t.Errorf("%s under %q: got %s (sized: %v), want %s", test.of, test.datalayout, got, sized, test.want)
		}
	}
}

func endlessArray() types.Type {
	endless := array(1, nil)
	endless.ElemType = array(2, endless)
	return endless
}

func TestUnsized(t *testing.T) {
	opaque, recursive := &types.StructType{Opaque: true}, structure()
	recursive.Fields = []types.Type{array(0, recursive)}
	for name, unsized := range map[string]types.Type{
		"void": types.Void, "label": types.Label, "metadata": types.Metadata, "token": types.Token,
		"function":               types.NewFunc(types.I8),
		"opaque":                 opaque,
		"no opaque structs":      array(0, opaque),
		"struct in itself":       recursive,
		"array in itself":        endlessArray(),
		"missing field":          structure(nil),
		"scalable beside fixed":  structure(types.I8, scalable(4, types.I32)),
		"two kinds of scalable":  structure(scalable(4, types.I32), scalable(4, types.Float)),
		"unknown target type":    target("unknown"),
		"target type of no size": target("spirv.Literal", 1),
	} {
		if info, sized := layout.Default().Of(unsized); sized {
			t.Errorf("%s: got %+v", name, info)
		}
	}
}

// Without remembering each struct, this would take 2^200 steps.
func TestSharedTypesAreLaidOutOnce(t *testing.T) {
	doubled := structure(types.I8)
	for range 200 {
		doubled = structure(doubled, doubled)
	}
	if info, sized := layout.Default().Of(doubled); !sized || !info.TooLarge {
		t.Errorf("got %+v (sized: %v), want one that is too large", info, sized)
	}
}

func TestLaneStride(t *testing.T) {
	for datalayout, want := range map[string]uint64{"": 3, "i8:32": 4} {
		if got := parse(t, datalayout).Cache().LaneStride(i24); got != want {
			t.Errorf("under %q: got %d, want %d", datalayout, got, want)
		}
	}
}

func TestSpecifierFor(t *testing.T) {
	l := parse(t, "p:32:32-i64:64-v96:32-a:32")
	for _, test := range []struct {
		of   types.Type
		want string
	}{
		{types.I128, "i64:64"},
		{array(2, array(2, i24)), "i32:32"},
		{array(2, structure(types.I64)), "a:32"},
		{vector(3, types.Float), "v96:32"},
		{&irtype.Pointer{AddrSpace: 3}, "p:32:32"},
		{target("dx.Padding", 4), "i8:8"},
		{types.X86_FP80, ""},
		{endlessArray(), ""},
	} {
		if got, ok := l.SpecifierFor(test.of); got.Text != test.want || ok != (test.want != "") {
			t.Errorf("%s: got %q, %v, want %q", irtype.Format(test.of, 40), got.Text, ok, test.want)
		}
	}
}
