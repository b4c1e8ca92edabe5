package layout_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/layout"
)

const amd64 = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"

func parse(t testing.TB, datalayout string) *layout.Layout {
	t.Helper()
	l, err := layout.Parse(datalayout)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// meanings are specifiers that LLVM 22 accepts.
var meanings = []struct{ specifier, meaning string }{
	{"e", "little-endian"},
	{"E", "big-endian"},
	{"i64:64", "i64: align 8"},
	{"i8:8:32", "i8: align 1, preferred 4"},
	{"i0032:032", "i32: align 4"},
	{"i16777215:32768", "i16777215: align 4096"},
	{"f80:32", "80-bit floats: align 4"},
	{"f7:8", "7-bit floats: align 1"},
	{"v96:32:128", "96-bit vectors: align 4, preferred 16"},
	{"a:0", "structs: at least align 1"},
	{"a0:32:64", "structs: at least align 4, preferred 8"},
	{"p:32:32", "pointers: 32 bits, align 4"},
	{"p0:20:8", "pointers: 20 bits, align 1"},
	{"p7:160:256:256:32", "pointers in address space 7: 160 bits, align 32, 32-bit offsets"},
	{"p3(lds):32:32", "pointers in address space 3 (lds): 32 bits, align 4"},
	{"p(queue):64:64", "pointers (queue): 64 bits, align 8"},
	{"pu1:64:64", "pointers in address space 1: 64 bits, align 8, no stable integer value"},
	{"pe200:128:128", "pointers in address space 200: 128 bits, align 16, with state outside their bits"},
	{"S128", "the stack: align 16"},
	{"Fi8", "function addresses: align 1, whatever the function's own"},
	{"Fn32", "function addresses: align 4, or the function's own if larger"},
	{"A5", "allocas are in address space 5"},
	{"G1", "globals that LLVM creates are in address space 1"},
	{"P16777215", "functions are in address space 16777215"},
	{"m:o", "symbol names are mangled for Mach-O"},
	{"m:l", "symbol names are mangled for GOFF"},
	{"n8:16:32", "native integers: i8, i16, i32"},
	{"ni:1:10", "address spaces whose pointers have no stable integer value: 1, 10"},
	{"s0:whatever", "obsolete and ignored"},
}

// faultySpecifiers are those that LLVM 22 rejects.
var faultySpecifiers = []struct {
	specifier, says string
	acceptedBy      int
}{
	{"", "no specifier on one side", 0},
	{"z", "starts with one of", 0},
	{" e", "starts with one of", 0},
	{"ex", "nothing may follow 'e'", 19},
	{"i64", "a part is missing", 0},
	{"i64:", "ABI alignment is missing", 0},
	{"i64:64:64:64", "more parts", 19},
	{"f:64:64", "width is missing", 19},
	{"i0:8", "width cannot be 0", 14},
	{"i16777216:8", "from 1 to 16777215", 0},
	{"i32:0", "ABI alignment cannot be 0", 0},
	{"i32:8:0", "preferred alignment cannot be 0", 14},
	{"i32:4", "power of two in bytes", 0},
	{"i32:24", "power of two in bytes", 0},
	{"i32:+32", "decimal number", 0},
	{"i32:18446744073709551648", "decimal number in range", 0},
	{"i32:65536", "above the largest", 19},
	{"v128:128:64", "64 bits, is below the ABI alignment, 128 bits", 0},
	{"ve", "a part is missing", 0},
	{"a64:0:64", "takes no size", 0},
	{"a:0:0", "preferred alignment cannot be 0", 19},
	{"p:64", "a part is missing", 0},
	{"p:0:8", "pointer width must be", 0},
	{"p:32:32:32:0", "index width must be", 0},
	{"p:32:32:32:64", "above the pointer width", 17},
	{"p16777216:64:64", "at most 16777215", 0},
	{"pu:64:64", "address space 0 cannot have the flag", 0},
	{"pz1:64:64", "decimal number", 0},
	{"p1():64:64", "as in p3(lds)", 0},
	{"p1(lds:64:64", "as in p3(lds)", 0},
	{"p1(A):64:64", "reserved or already used", 0},
	{"S0", "stack alignment cannot be 0", 19},
	{"Fx8", "Fi<alignment> or Fn<alignment>", 0},
	{"Fi0", "function alignment cannot be 0", 14},
	{"A", "address space is missing", 0},
	{"m:z", "m:<style>", 0},
	{"m:ee", "m:<style>", 0},
	{"n8:", "native integer width is missing", 0},
	{"ni", "ni:<space>", 0},
	{"ni:0", "cannot be non-integral", 0},
	{"ni:16777216", "at most 16777215", 14},
}

func TestMeanings(t *testing.T) {
	for _, test := range meanings {
		if got := parse(t, test.specifier).Specifiers()[0].Meaning(); got != test.meaning {
			t.Errorf("%s means %q, want %q", test.specifier, got, test.meaning)
		}
	}
}

func TestAFaultIsLocatedAndTheRestApplies(t *testing.T) {
	const before, after = "i16:64-", "-f32:128"
	for _, test := range faultySpecifiers {
		t.Run(test.specifier, func(t *testing.T) {
			l, err := layout.Parse(before + test.specifier + after)
			faults, _ := errors.AsType[layout.Errors](err)
			if len(faults) != 1 {
				t.Fatalf("got %d faults, want 1", len(faults))
			}
			if got := faults[0]; got.Specifier != test.specifier || got.Offset != len(before) ||
				!strings.Contains(got.Reason, test.says) {
				t.Errorf("got %+v, want %q at %d", *got, test.says, len(before))
			}
			ending := faults[0].Reason
			if test.acceptedBy != 0 {
				ending += fmt.Sprintf("; LLVM %d still accepted it, LLVM 22 does not", test.acceptedBy)
			}
			if !strings.HasSuffix(err.Error(), ending) {
				t.Errorf("%q does not end in %q", err, ending)
			}
			if info, _ := l.Of(types.NewStruct(types.I8, types.I16, types.I32, types.Float)); fmt.Sprint(info.Offsets) != "[0 8 16 32]" {
				t.Errorf("the other specifiers give the offsets %v", info.Offsets)
			}
		})
	}
}

func TestEveryFaultIsListed(t *testing.T) {
	_, err := layout.Parse("-p1(x):8:8-S0-p2(x):8:8-")
	faults, _ := errors.AsType[layout.Errors](err)
	var offsets []int
	for _, fault := range faults {
		offsets = append(offsets, fault.Offset)
	}
	if fmt.Sprint(offsets) != "[0 11 14 24]" {
		t.Errorf("got faults at %v", offsets)
	}
}

func TestIndexBits(t *testing.T) {
	for datalayout, want := range map[string][2]uint64{
		"":                             {64, 64},
		"p:32:32:32:16":                {16, 16},
		"p1:160:256:256:32":            {64, 32},
		"p:64:64:64:32-p:64:64-p1:8:8": {64, 8},
	} {
		if l := parse(t, datalayout); [2]uint64{l.IndexBits(0), l.IndexBits(1)} != want {
			t.Errorf("%q indexes spaces 0 and 1 in %d and %d bits, want %v", datalayout, l.IndexBits(0), l.IndexBits(1), want)
		}
	}
}

func TestAddrSpace(t *testing.T) {
	l := parse(t, "A5-G1-p3(lds):32:32")
	for name, want := range map[string]types.AddrSpace{"A": 5, "G": 1, "P": 0, "lds": 3} {
		if got, ok := l.AddrSpace(name); !ok || got != want {
			t.Errorf("%q is address space %d (%t), want %d", name, got, ok, want)
		}
	}
	if _, ok := l.AddrSpace("global"); ok {
		t.Error("an unknown name has an address space")
	}
}

func TestOveralignedI8(t *testing.T) {
	tests := []struct{ datalayout, culprit, natural string }{
		{"e-i8:32-i16:32", "i8:32", "e-i8:8-i16:32"},
		{"i8:16:32", "i8:16:32", "i8:8:32"},
		{"i8:16-i008:32-i8:8", "i008:32", "i8:8-i008:8-i8:8"},
		{"i8:8:32-i1:32-v8:32", "", "i8:8:32-i1:32-v8:32"},
		{"", "", ""},
	}
	for _, test := range tests {
		if s, ok := parse(t, test.datalayout).OveralignedI8(); s.Text != test.culprit || ok != (test.culprit != "") {
			t.Errorf("%q overaligns i8 by %q (%t), want %q", test.datalayout, s.Text, ok, test.culprit)
		}
		if got := layout.NaturalI8("", test.datalayout); got != test.natural {
			t.Errorf("NaturalI8(%q) = %q, want %q", test.datalayout, got, test.natural)
		}
	}
}

func TestDefaultsLeaveOutWhatIsReplaced(t *testing.T) {
	var got []string
	for _, s := range parse(t, "p:32:32-i64:64-f64:32-v64:32-a:0").Defaults() {
		got = append(got, s.Text)
	}
	if want := "i8:8 i16:16 i32:32 f16:16 f32:32 f128:128 v128:128"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
