package irread_test

import (
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/llir/llvm/asm"
	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/irlayout/irlayout/check"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

func ExampleFromIR() {
	module := ir.NewModule()
	module.TargetTriple = "x86_64-unknown-linux-gnu"
	node := module.NewTypeDef("node", types.NewStruct(types.I8, &irtype.Pointer{}))
	entry := module.NewFunc("f", types.Void).NewBlock("")
	entry.NewLoad(types.NewArray(3, types.I64), entry.NewAlloca(node))
	entry.NewRet(nil)

	m, err := irread.FromIR(module, irread.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, finding := range check.Run(m, check.Options{}) {
		fmt.Println(finding.Rule, "at", finding.Span.In(m.Text))
	}
	// Output: out-of-bounds-access at [3 x i64]
}

func TestFromIRFindsAFaultyGEPOnAnOpaquePointer(t *testing.T) {
	module, ptr := ir.NewModule(), &irtype.Pointer{AddrSpace: 1}
	padding := &irtype.Target{Extension: "dx.Padding", Ints: []uint32{6}}
	pair := module.NewTypeDef("pair", types.NewStruct(&irtype.BFloat{}, padding, ptr))
	f := module.NewFunc("f", types.Void, ir.NewParam("p", ptr))
	entry := f.NewBlock("")
	indices := []value.Value{constant.NewInt(types.I32, 0), constant.NewInt(types.I32, 3)}
	entry.Insts = append(entry.Insts, &ir.InstGetElementPtr{ElemType: pair, Src: f.Params[0], Indices: indices, Typ: ptr})
	entry.NewRet(nil)

	m, err := irread.FromIR(module, irread.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if info, _ := m.Layout.Of(m.Types[0].Type); fmt.Sprint(info.Size, info.Offsets) != "16 [0 2 8]" {
		t.Errorf("%%pair has the layout %+v", info)
	}
	if findings := check.Run(m, check.Options{}); len(findings) != 1 || findings[0].Rule != "gep-index-out-of-range" {
		t.Errorf("got %v, want one gep-index-out-of-range", findings)
	}
}

func TestFromIRFollowsNoNamedCycle(t *testing.T) {
	text, err := os.ReadFile(filepath.Join("testdata", "typed-pointers.ll"))
	if err != nil {
		t.Fatal(err)
	}
	// Called directly, llir logs each GEP into a vector.
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	// llir cannot read the fixture's result alignments.
	module, err := asm.ParseString("", strings.NewReplacer("align 4 i32*", "i32*", "declare align 4", "declare").Replace(string(text)))
	if err != nil {
		t.Fatal(err)
	}
	loop := &metadata.Tuple{MetadataID: -1}
	loop.Fields = []metadata.Field{loop}
	module.MetadataDefs = append(module.MetadataDefs, loop)
	m, err := irread.FromIR(module, irread.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if want := irread.Load(string(text), irread.Options{}); len(m.GEPs) != len(want.GEPs) || len(m.Accesses) != len(want.Accesses) {
		t.Errorf("got %d GEPs and %d accesses, want %d and %d", len(m.GEPs), len(m.Accesses), len(want.GEPs), len(want.Accesses))
	}
}

func TestFromIRRefusesWhatCannotBePrinted(t *testing.T) {
	wrapped := func(times int, wrap func(types.Type) types.Type) (t types.Type) {
		for t = types.I8; times > 0; times-- {
			t = wrap(t)
		}
		return t
	}
	instruction := func(m *ir.Module, inst ir.Instruction) {
		entry := m.NewFunc("f", types.Void).NewBlock("")
		entry.Insts = append(entry.Insts, inst)
		entry.NewRet(nil)
	}
	tests := []struct {
		name, says string
		build      func(*ir.Module)
	}{
		{"no terminator", "panicked", func(m *ir.Module) { m.NewFunc("f", types.Void).NewBlock("") }},
		{"nil global", "panicked", func(m *ir.Module) { m.Globals = append(m.Globals, nil) }},
		{"nil field", "panicked", func(m *ir.Module) { m.NewTypeDef("T", types.NewStruct(nil)) }},
		{"no operand", "malformed", func(m *ir.Module) { instruction(m, &ir.InstLoad{ElemType: types.I8}) }},
		{"unnamed struct in itself", "refers to itself", func(m *ir.Module) {
			s := types.NewStruct()
			s.Fields = []types.Type{types.NewPointer(s)}
			m.NewGlobal("g", s)
		}},
		{"target type in itself", "refers to itself", func(m *ir.Module) {
			target := &irtype.Target{Extension: "x"}
			target.Types = []types.Type{target}
			m.NewTypeDef("T", target)
		}},
		{"unnumbered metadata in itself", "refers to itself", func(m *ir.Module) {
			loop := &metadata.Tuple{MetadataID: -1}
			loop.Fields = []metadata.Field{loop}
			m.NamedMetadataDefs["n"] = &metadata.NamedDef{Name: "n", Nodes: []metadata.Node{loop}}
		}},
		{"instruction typed by itself", "refers to itself", func(m *ir.Module) {
			add := &ir.InstAdd{}
			add.X, add.Y = add, add
			instruction(m, add)
		}},
		{"doubling structs", "size limit", func(m *ir.Module) {
			m.NewGlobal("g", wrapped(200, func(t types.Type) types.Type { return types.NewStruct(t, t) }))
		}},
		{"deep arrays", "nesting limit", func(m *ir.Module) {
			m.NewGlobal("g", wrapped(100_000, func(t types.Type) types.Type { return types.NewArray(1, t) }))
		}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			module := ir.NewModule()
			test.build(module)
			if _, err := irread.FromIR(module, irread.Options{}); err == nil || !strings.Contains(err.Error(), test.says) {
				t.Errorf("got the error %v, want one with %q", err, test.says)
			}
		})
	}
	if _, err := irread.FromIR(nil, irread.Options{}); err == nil {
		t.Error("a nil module gave no error")
	}
}
