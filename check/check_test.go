package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/irlayout/irlayout/check"
	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
)

func TestSeverities(t *testing.T) {
	const text = `
%late = type { %missing }
define void @f() {
  %a = alloca [4 x i8]
  store i32 0, ptr %a
  store i64 0, ptr %a ; irlayout:ignore out-of-bounds-access
  ret void
}`
	type severities = map[diag.Rule]diag.Severity
	for _, test := range []struct {
		set  severities
		want string
	}{
		{nil, "error undefined-type, warning misaligned-access"},
		{severities{"misaligned-access": diag.Error}, "error undefined-type, error misaligned-access"},
		{severities{"misaligned-access": diag.Off}, "error undefined-type"},
		{severities{"undefined-type": diag.Warning}, "warning undefined-type, warning misaligned-access"},
		{severities{"undefined-type": diag.Off, "out-of-bounds-access": diag.Error}, "warning misaligned-access"},
	} {
		var got []string
		for _, d := range check.Run(irread.Load(text, irread.Options{}), check.Options{Severities: test.set}) {
			got = append(got, fmt.Sprint(d.Severity, " ", d.Rule))
		}
		if strings.Join(got, ", ") != test.want {
			t.Errorf("with %v: got %q, want %q", test.set, got, test.want)
		}
	}
}

func TestIgnoreComments(t *testing.T) {
	const fault = "%T = type { %missing }"
	for text, want := range map[string]int{
		fault:                                                    1,
		fault + " ; irlayout:ignore":                             0,
		fault + "\n; irlayout:ignore":                            1,
		fault + "\n;irlayout:ignore-file":                        0,
		fault + "\n; irlayout:ignore-file syntax":                1,
		"; irlayout:ignore undefined-type\r\n" + fault:           0,
		"; irlayout:ignore undefined-type\n\n" + fault:           1,
		"%U = type {} ; irlayout:ignore\n" + fault:               1,
		"; irlayout:ignore -- it is defined elsewhere\n" + fault: 0,
		`@s = constant [17 x i8] c"; irlayout:ignore" ` + fault:  1,
	} {
		if got := run(text); len(got) != want {
			t.Errorf("%q: got %v, want %d findings", text, got, want)
		}
	}
}

func TestLookupOffersTheNearestRule(t *testing.T) {
	for name, want := range map[string]string{
		"misaligned-acess": "misaligned-access",
		"misaligned":       "misaligned-access",
		"out-of-bounds":    "out-of-bounds-access",
		"union":            "union-padding-copy",
		"GEP_UNSIZED":      "gep-unsized",
	} {
		if _, err := check.Lookup(name); err == nil || !strings.HasSuffix(err.Error(), "did you mean '"+want+"'?") {
			t.Errorf("%s: got %v, want an offer of %s", name, err, want)
		}
	}
}

func TestSoundCodeCostsNoAllocations(t *testing.T) {
	allocations := func(accesses int) float64 {
		var text strings.Builder
		text.WriteString("%T = type <{ i32, [4 x i32] }>\ndefine void @f(i64 %i) {\n%a = alloca %T, align 4\n")
		for i := range accesses {
			fmt.Fprintf(&text, "%%p%d = getelementptr %%T, ptr %%a, i64 0, i32 1, i64 %s\nstore i32 0, ptr %%p%[1]d\n", i, []string{"2", "%i"}[i%2])
		}
		m := irread.Load(text.String()+"ret void\n}", irread.Options{})
		return testing.AllocsPerRun(3, func() {
			if found := check.Run(m, check.Options{}); len(found) > 0 {
				t.Fatal(found[0])
			}
		})
	}
	if few, many := allocations(10), allocations(1000); many > few+10 {
		t.Errorf("%v allocations for 10 accesses, and %v for 1000", few, many)
	}
}
