package gep_test

import (
	"testing"

	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/irread"
)

// load returns a module with those instructions, which may use a few types and parameters.
func load(t *testing.T, instructions string) *irread.Module {
	t.Helper()
	m := irread.Load(`target datalayout = "e-i64:64-p1:16:16-p2:128:128"
%point = type { i16, i32 }
%node = type { i8, ptr, [4 x %point] }
%packed = type <{ i8, [4 x i32] }>
%flexible = type { i32, i8, [0 x i64] }
%hidden = type opaque
define void @f(ptr %p, ptr addrspace(1) %near, ptr addrspace(2) %far, <2 x ptr> %pair, i64 %i, i32 %k) {
`+instructions+`
ret void
}
%late = type { i8 }`, irread.Options{})
	if len(m.Errors) > 0 {
		t.Fatal(m.Errors[0].Message)
	}
	return m
}

func TestValidWalks(t *testing.T) {
	for _, c := range []struct {
		operands, path, formula string
		fixed                   bool
	}{
		{"%node, ptr %p", "%node", "0", true},
		{"%node, ptr %p, i32 0, i32 1", "%node.1", "8", true},
		{"%node, ptr %p, i64 -1, i32 2, i8 1, i32 1", "%node[-1].2[1].1", "-20", true},
		{"%node, ptr %p, i64 %i, i32 2, i32 %k, i32 1", "%node[%i].2[%k].1", "20 + 48 * %i + 8 * %k", false},
		{"[4 x i32], ptr %p, i64 0, i64 9", "[4 x i32][0][9]", "36", true},
		{"%packed, ptr %p, i32 0, i32 1, i32 2", "%packed.1[2]", "9", true},
		{"i8, ptr %p, i64 %i", "i8[%i]", "%i", false},
		{"i8, ptr %p, i8 255", "i8[-1]", "-1", true},
		{"{}, ptr %p, i64 %i", "{}[%i]", "0", false},
		{"i32, ptr addrspace(1) %near, i32 16385", "i32[16385]", "4", true},
		{"i64, ptr addrspace(2) %far, i64 4", "i64[4]", "32", true},
		{"<4 x i24>, ptr %p, i64 0, i64 2", "<4 x i24>[0][2]", "6", true},
		{"<vscale x 4 x i32>, ptr %p, i64 2, i64 1", "<vscale x 4 x i32>[2][1]", "4 + 16 * vscale * 2", false},
		{"%point, <2 x ptr> %pair, i32 0, i32 1", "%point.1", "4", false},

		// An index wider than 64 bits does not wrap where an int64 does.
		{"i64, ptr addrspace(2) %far, i64 2305843009213693952", "i64[2305843009213693952]", "18446744073709551616", false},
		{"i8, ptr addrspace(2) %far, i128 18446744073709551621", "i8[18446744073709551621]", "18446744073709551621", false},
		{"i32, ptr addrspace(2) %far, i128 85070591730234615865843651857942052863", "i32[85070591730234615865843651857942052863]", "-4", true},
	} {
		m := load(t, "%g = getelementptr "+c.operands)
		w := gep.Of(m, m.GEPs[0])
		if path, formula := w.Path(m, m.GEPs[0]), w.Formula(m); path != c.path || formula != c.formula || w.Fixed != c.fixed || !w.Complete || w.Faults != nil {
			t.Errorf("%s: got %s at %s, fixed %v, faults %v", c.operands, path, formula, w.Fixed, w.Faults)
		}
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct {
		operands string
		kind     gep.FaultKind
		at       string
		complete bool
	}{
		{"i8, i64 %i, i32 1", gep.BaseNotPointer, "i64 %i", false},
		{"i8, ptr %p, ptr %p", gep.IndexNotInteger, "ptr %p", false},
		{"i8, ptr %p, i32 1.5", gep.OperandMistyped, "i32 1.5", false},
		{"i8, <2 x ptr> %pair, <4 x i32> zeroinitializer", gep.LaneCountsDiffer, "<4 x i32> zeroinitializer", false},
		{"%hidden, ptr %p, i32 1", gep.SourceUnsized, "", false},
		{"%late, ptr %p, i32 1", gep.SourceDefinedLate, "", true},
		{"{ <vscale x 1 x i8> }, ptr %p, i32 0", gep.SourceScalable, "", false},
		{"%node, ptr %p, i32 0, i32 1, i32 7", gep.NotIndexable, "i32 7", false},
		{"%node, ptr %p, i32 0, i32 %k", gep.FieldNotConstant, "i32 %k", false},
		{"%node, ptr %p, i32 0, i32 3", gep.FieldOutOfRange, "i32 3", false},
		{"%node, ptr %p, i32 0, i32 -1", gep.FieldOutOfRange, "i32 -1", false},
		{"%node, ptr %p, i32 0, i64 1", gep.FieldNotI32, "i64 1", true},
		{"%node, ptr %p, i32 0, i64 3", gep.FieldNotI32, "i64 3", false},
		{"%node, ptr %p, i32 0, <2 x i32> <i32 0, i32 1>", gep.FieldLanesDiffer, "<2 x i32> <i32 0, i32 1>", false},
		{"%node, ptr %p, i32 0, <vscale x 2 x i32> zeroinitializer", gep.FieldScalable, "<vscale x 2 x i32> zeroinitializer", false},
	} {
		m := load(t, "%g = getelementptr "+c.operands)
		w := gep.Of(m, m.GEPs[0])
		if len(w.Faults) != 1 {
			t.Errorf("%s: got faults %v", c.operands, w.Faults)
			continue
		}
		at := ""
		if o := w.Faults[0].Operand; o != nil {
			at = o.Span().In(m.Text)
		}
		if w.Faults[0].Kind != c.kind || at != c.at || w.Complete != c.complete {
			t.Errorf("%s: got kind %d at %q, complete %v", c.operands, w.Faults[0].Kind, at, w.Complete)
		}
	}
}

func TestRetraceForgetsTheWalkBefore(t *testing.T) {
	m := load(t, "%a = getelementptr %node, ptr %p, i32 1, i64 1  %b = getelementptr i8, ptr %p, i32 3")
	w := gep.Of(m, m.GEPs[0])
	if w.Retrace(m, m.GEPs[1]); w.Offset != 3 || len(w.Steps) != 1 || len(w.Faults) != 0 {
		t.Errorf("got %+v", w)
	}
}

func TestLocate(t *testing.T) {
	m := load(t, "")
	for _, c := range []struct {
		of      string
		offset  uint64
		path    string // "" for a byte that is outside
		excess  uint64
		padding bool
	}{
		{"%node", 0, "%node.0", 0, false},
		{"%node", 7, "%node", 7, true},
		{"%node", 26, "%node.2[1]", 2, true},
		{"%node", 47, "%node.2[3].1", 3, false},
		{"%node", 48, "", 0, false},
		{"%flexible", 25, "%flexible.2[2]", 1, false},
		{"{ [0 x i8], i32, {} }", 0, "{ [0 x i8], i32, {} }.1", 0, false},
		{"i24", 3, "i24", 3, true},
		{"<3 x i32>", 8, "<3 x i32>[2]", 0, false},
		{"<3 x i32>", 12, "<3 x i32>", 12, true},
		{"<16 x i1>", 1, "<16 x i1>", 1, false},
		{"[4 x {}]", 0, "", 0, false},
		{"%hidden", 0, "", 0, false},
		{"<vscale x 4 x i32>", 0, "", 0, false},
	} {
		of, _, err := m.ParseType(c.of)
		if err != nil {
			t.Fatal(err)
		}
		place, ok := gep.Locate(m.Layout, of, c.offset)
		if ok != (c.path != "") || (ok && (place.Path() != c.path || place.Excess != c.excess || place.Padding != c.padding)) {
			t.Errorf("%s at %d: got %v, %+v", c.of, c.offset, ok, place)
		}
	}
}
