package check

import (
	"slices"
	"testing"

	"github.com/irlayout/irlayout/irread"
)

func TestTrace(t *testing.T) {
	m := irread.Load(`target datalayout = "e-i64:64"
%point = type { i16, i32 }
%node = type { i8, ptr, [4 x %point] }
%packed = type <{ i8, [4 x i32] }>
define void @f(ptr %p, i64 %i) {
%early = getelementptr i8, ptr %cast, i64 2
%field = getelementptr %node, ptr %p, i32 0, i32 2
%cast = bitcast ptr %field to ptr
%varied = getelementptr %point, ptr %early, i64 %i, i32 1
%inner = getelementptr %packed, ptr %field, i32 1, i32 1, i64 %i
%faulty = getelementptr %node, ptr %p, i32 0, i32 9
%after = getelementptr i8, ptr %faulty, i64 1
%x = getelementptr i8, ptr %y, i64 1
%y = getelementptr i8, ptr %x, i64 1
ret void
}`, irread.Options{})
	type summary struct {
		root   string
		offset int64
		varies bool
	}
	var got []summary
	tracer := newTracer(m)
	for _, g := range m.GEPs {
		var s summary
		if origin := tracer.Trace(g.Result); origin.Root != nil {
			s = summary{origin.Root.Span.In(m.Text), origin.Offset, origin.Varies}
		}
		got = append(got, s)
	}
	if want := []summary{{"%p", 18, false}, {"%p", 16, false}, {"%p", 22, true}, {"%p", 34, true}, {}, {}, {}, {}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if origin := tracer.Trace(m.GEPs[3].Result); origin.Packed != m.GEPs[3] || origin.PackedOffset != 1 || origin.PackedStrides != 4 {
		t.Errorf("in the packed struct: got %+v", origin)
	}
}
