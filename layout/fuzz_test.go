package layout_test

import (
	"errors"
	"math/bits"
	"strings"
	"testing"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/irtype"
	"github.com/irlayout/irlayout/layout"
)

func FuzzParse(f *testing.F) {
	for _, test := range meanings {
		f.Add(test.specifier)
	}
	for _, test := range faultySpecifiers {
		f.Add("e-" + test.specifier + "-i8:32")
	}
	f.Add(amd64)
	f.Fuzz(func(t *testing.T, datalayout string) {
		l, err := layout.Parse(datalayout)
		faults, _ := errors.AsType[layout.Errors](err)
		if (err != nil) != (len(faults) > 0) {
			t.Fatalf("the error %v lists %d faults", err, len(faults))
		}
		requireEachPartOnce(t, datalayout, l.Specifiers(), faults)
		requireSaneNumbers(t, l)

		natural, _ := layout.Parse(layout.NaturalI8("", datalayout))
		if s, still := natural.OveralignedI8(); still || len(natural.Specifiers()) != len(l.Specifiers()) {
			t.Errorf("NaturalI8 gave %q, in which %q overaligns i8 or a specifier is lost", natural, s.Text)
		}
	})
}

// requireEachPartOnce holds that the specifiers and the faults, each at its offset, make up the string.
func requireEachPartOnce(t *testing.T, datalayout string, valid []layout.Specifier, faults layout.Errors) {
	t.Helper()
	for offset := 0; datalayout != "" && offset <= len(datalayout); {
		part, _, _ := strings.Cut(datalayout[offset:], "-")
		switch {
		case len(valid) > 0 && valid[0].Offset == offset && valid[0].Text == part && valid[0].Meaning() != "":
			valid = valid[1:]
		case len(faults) > 0 && faults[0].Offset == offset && faults[0].Specifier == part && faults[0].Error() != "":
			faults = faults[1:]
		default:
			t.Fatalf("%q at %d is neither a specifier nor a fault", part, offset)
		}
		offset += len(part) + 1
	}
	if len(valid)+len(faults) > 0 {
		t.Fatalf("%v and %v are no part of the string", valid, faults)
	}
}

func requireSaneNumbers(t *testing.T, l *layout.Layout) {
	t.Helper()
	fields := []types.Type{
		types.I1, types.I8, types.NewInt(65), types.X86_FP80, &irtype.Pointer{}, &irtype.Pointer{AddrSpace: 1}, types.NewVector(3, types.Float),
	}
	for _, each := range append(fields, types.NewStruct(fields...)) {
		info, sized := l.Of(each)
		if !sized || bits.OnesCount64(info.Align) != 1 || info.PreferredAlign < info.Align || info.Size%info.Align != 0 || info.Size < info.StoreSize {
			t.Errorf("%v has the layout %+v", each, info)
		}
	}
}
