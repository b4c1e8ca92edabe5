package irtype_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irtype"
)

func named(name string) *types.StructType { return &types.StructType{TypeName: name} }

func TestFormat(t *testing.T) {
	printf := &types.FuncType{RetType: types.I32, Params: []types.Type{types.I8Ptr}, Variadic: true}
	for want, of := range map[string]types.Type{
		"?":                        nil,
		"i24":                      types.NewInt(24),
		"x86_amx":                  &irtype.AMX{},
		"ptr addrspace(3)":         &irtype.Pointer{AddrSpace: 3},
		"{}":                       types.NewStruct(),
		"opaque":                   &types.StructType{Opaque: true},
		"<{ bfloat, [2 x %a.b] }>": &types.StructType{Packed: true, Fields: []types.Type{&irtype.BFloat{}, types.NewArray(2, named("a.b"))}},
		`%"a b"`:                   named("a b"),
		"<vscale x 2 x ptr>":       &types.VectorType{Scalable: true, Len: 2, ElemType: &irtype.Pointer{}},
		"i8* addrspace(1)*":        &types.PointerType{ElemType: types.I8Ptr, AddrSpace: 1},
		"i32 (i8*, ...)*":          types.NewPointer(printf),
		"void (...)":               &types.FuncType{RetType: types.Void, Variadic: true},
		`target("a\22", %T, 8, 0)`: &irtype.Target{Extension: `a"`, Types: []types.Type{named("T")}, Ints: []uint32{8, 0}},
	} {
		if got := irtype.Format(of, 0); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if got := irtype.Format(of, len(want)); got != want {
			t.Errorf("with just room for %s, got %s", want, got)
		}
	}
}

func TestFormatStopsAtTheLimit(t *testing.T) {
	const limit = 20
	doubled, endlessPointer, endlessArray := types.NewStruct(), &types.PointerType{}, &types.ArrayType{}
	for range 200 {
		doubled = types.NewStruct(doubled, doubled)
	}
	endlessPointer.ElemType, endlessArray.ElemType = endlessPointer, endlessArray
	for name, of := range map[string]types.Type{
		"2^200 fields":       doubled,
		"pointer to itself":  endlessPointer,
		"array of itself":    endlessArray,
		"cut inside a rune":  named("x" + strings.Repeat("é", 100)),
		"long list of sizes": &irtype.Target{Ints: make([]uint32, 100)},
	} {
		if got := irtype.Format(of, limit); len(got) > limit+len("...") || !strings.HasSuffix(got, "...") || !utf8.ValidString(got) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestQuote(t *testing.T) {
	for name, want := range map[string]string{
		"a-$._9":    "a-$._9",
		"12":        "12",
		`"12"`:      `"12"`,
		`""12`:      `"\22\2212"`,
		"9lives":    `"9lives"`,
		"":          `""`,
		"é":         `"é"`,
		`a"b\`:      `"a\22b\5C"`,
		"\x1b[\xff": `"\1B[\FF"`,
		"a\u202eb":  `"a\E2\80\AEb"`,
	} {
		if got := irtype.Quote(name); got != want {
			t.Errorf("%q: got %s, want %s", name, got, want)
		}
	}
}
