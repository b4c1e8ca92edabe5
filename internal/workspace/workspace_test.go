package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/irlayout/irlayout/check"
	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/config"
	"github.com/irlayout/irlayout/internal/source"
	"github.com/irlayout/irlayout/layout"
)

func scopeUnder(t *testing.T, configuration string, settings Settings) *Scope {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, config.FileName), []byte(configuration), 0o600); err != nil {
		t.Fatal(err)
	}
	scope, err := New(settings).ScopeOf(filepath.Join(dir, "a.ll"))
	if err != nil {
		t.Fatal(err)
	}
	return scope
}

func expect(t *testing.T, d *Document, findings []diag.Diagnostic, want ...string) {
	t.Helper()
	var got []string
	for _, f := range findings {
		got = append(got, fmt.Sprint(d.File.Position(f.Span.Start).Line, " ", f.Severity, " ", f.Rule))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhichDatalayoutIsUsed(t *testing.T) {
	const (
		datalayout = "target datalayout = \"p:128:128\"\n"
		triple     = "target triple = \"x86_64-linux\"\n"
		unknown    = "target triple = \"pdp11\"\n"
		run        = "; RUN: llc -mtriple=msp430 %s\n"
	)
	scope := scopeUnder(t, "target = 'wasm32'", Settings{})
	for text, want := range map[string]string{
		run + triple + datalayout:                  "module p:128:128",
		run + triple + `target datalayout = ""`:    "triple " + datalayoutOf("x86_64-linux"),
		run + unknown:                              "run-line " + datalayoutOf("msp430"),
		run + "; RUN: llc -mtriple=i686 %s":        "run-line " + datalayoutOf("msp430"),
		"; RUN: llc -mtriple=%triple %s\n" + run:   "run-line " + datalayoutOf("msp430"),
		"; RUN: llc \\\n; RUN: --mtriple avr":      "run-line " + datalayoutOf("avr"),
		"; RUN: opt -data-layout='p:24:32' %s":     "run-line p:24:32",
		"; RUN: opt -data-layout=bogus %s\n" + run: "run-line " + datalayoutOf("msp430"),
		"":      "config " + datalayoutOf("wasm32"),
		unknown: "default ",
	} {
		unit := scope.Load(text).Units[0]
		if got := unit.LayoutSource.String() + " " + unit.Layout.String(); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func datalayoutOf(triple string) string {
	target, _ := layout.ForTriple(triple)
	return target.Datalayout
}

func TestFlagsOutrankTheConfiguration(t *testing.T) {
	const text = "%A = type { %A }\n%B = type { %none }\n"
	undefined, err := check.Lookup("undefined-type")
	if err != nil {
		t.Fatal(err)
	}
	rules := []check.Rule{undefined}
	for _, c := range []struct {
		severity string
		settings Settings
		want     []string
	}{
		{"off", Settings{}, nil},
		{"off", Settings{Enable: rules}, []string{"2 error undefined-type"}},
		{"warning", Settings{Enable: rules}, []string{"2 warning undefined-type"}},
		{"error", Settings{Disable: rules}, nil},
		{"error", Settings{Enable: rules, Disable: rules}, []string{"2 error undefined-type"}},
	} {
		d := scopeUnder(t, "[rules]\nrecursive-type = 'warning'\nundefined-type = '"+c.severity+"'", c.settings).Load(text)
		expect(t, d, d.Check(), append([]string{"1 warning recursive-type"}, c.want...)...)
	}
}

func TestEachPartIsAModule(t *testing.T) {
	const text = `; RUN: split-file %s %t
; irlayout:ignore-file recursive-type
; irlayout:ignorefile syntax
;--- a.ll
%T = type { i8 }
%R = type { %R }
//--- c.c
char quote = '"';
;--- bad.ll
; RUN: not llvm-as %t/bad.ll
%T = type { void }
;--- b.ll
%T = type { %R }
`
	d := scopeUnder(t, "", Settings{}).Load(text)
	expect(t, d, d.Check(), "3 error invalid-comment", "13 error undefined-type")
	expect(t, d, d.Errors(), "3 error invalid-comment", "11 error invalid-type", "13 error undefined-type")
}

func TestRunLineInTextThatIsNotIR(t *testing.T) {
	d := scopeUnder(t, "", Settings{}).Load("@a = global [1 x i8] c\"\n# RUN: not llvm-as %s\n")
	expect(t, d, d.Check())
}

func TestOversizeFile(t *testing.T) {
	d := scopeUnder(t, "", Settings{}).Open(&source.File{Oversize: 1 << 40})
	expect(t, d, d.Check(), "1 error limit-exceeded")
}
