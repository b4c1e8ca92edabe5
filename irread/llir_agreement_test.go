package irread_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/llir/llvm/asm"

	"github.com/irlayout/irlayout/check"
	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/explain"
	"github.com/irlayout/irlayout/internal/table"
	"github.com/irlayout/irlayout/internal/testenv"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

func TestLoadersAgreeOnTypedPointers(t *testing.T) {
	if compared := compareLoaders(t, filepath.Join("testdata", "typed-pointers.ll")); compared != 1 {
		t.Error("llir did not load the fixture")
	}
}

func TestLoadersAgreeOnFixtures(t *testing.T) {
	if compared := compareLoaders(t, filepath.Join(testenv.Root(), "testdata", "ll")); compared < 40 {
		t.Errorf("only %d fixtures were compared", compared)
	}
}

func TestLoadersAgreeOnCorpus(t *testing.T) {
	if compared := compareLoaders(t, testenv.Shared(t, "corpus")); compared < 1816 {
		t.Errorf("only %d files were compared", compared)
	}
}

// In each place, $ stands for a GEP that gives an i8*, as an instruction's result and as a constant.
func TestLoadersAgreeOnMisusedResults(t *testing.T) {
	const (
		far      = "i8 addrspace(1)*"
		constant = "getelementptr (i8, i8* @g, i32 0)"
	)
	for _, test := range []struct {
		place                 string
		ofLocal, ofExpression bool // whether it is reported
	}{
		{"%x = load i8, " + far + " $", true, true},
		{"store i8 0, " + far + " $", true, true},
		{"store " + far + " $, " + far + "* null", true, true},
		{"store i64 $, i64* null", false, true},
		{"%x = getelementptr i8, " + far + " $, i32 1", true, true},
		{"%x = getelementptr i8, i8* null, i64 $", true, true},
		{"%x = alloca i8, i64 $", true, true},
		{"%x = atomicrmw add " + far + " $, i8 1 monotonic", true, true},
		{"%x = cmpxchg " + far + " $, i8 1, i8 2 monotonic monotonic", true, true},
		{"%x = bitcast " + far + " $ to i32 addrspace(1)*", true, true},
		{"%x = ptrtoint " + far + " $ to i64", true, true},
		{"%x = trunc i64 $ to i8", false, true},
		{"%x = add i64 $, 1", false, true},
		{"%x = add i64 1, $", false, true},
		{"%x = icmp eq " + far + " null, $", false, true},
		{"br label %b\nb: %x = phi " + far + " [ $, %0 ]", false, true},
		{"call void @llvm.memset.p1i8.i64(" + far + " $, i8 0, i64 1, i1 false)", true, true},
		{"call void @use(" + far + " $)", false, false},
		{`call void @use(` + far + ` null) [ "b"(` + far + ` $) ]`, false, false},
		{"%x = select i1 true, " + far + " $, " + far + " null", false, false},
	} {
		for value, want := range map[string]bool{"%q": test.ofLocal, constant: test.ofExpression} {
			requireSameMisuse(t, want, "@g = global i8 0\ndeclare void @use("+far+")\ndeclare void @llvm.memset.p1i8.i64("+far+", i8, i64, i1)\n"+
				inFunction("%q = getelementptr i8, i8* @g, i32 0\n"+strings.Replace(test.place, "$", value, 1)))
		}
	}
	for place, want := range map[string]bool{
		"@h = global " + far + " $":                                               true,
		"@h = global i64 ptrtoint (" + far + " $ to i64)":                         true,
		"@h = global <1 x " + far + "> <" + far + " $>":                           true,
		"@h = alias i8, " + far + " $":                                            true,
		"define void @f() prefix " + far + " $ { ret void }":                      true,
		"@h = global { <1 x " + far + "> } { <1 x " + far + "> <" + far + " $> }": false,
	} {
		requireSameMisuse(t, want, "@g = global i8 0\n"+strings.Replace(place, "$", constant, 1))
	}
}

// requireSameMisuse lets llir itself refuse a misuse that our rules do not report.
func requireSameMisuse(t *testing.T, reported bool, text string) {
	t.Helper()
	native, llir := check.Run(irread.Load(text, irread.Options{}), check.Options{}), check.Run(loadQuietly(t, text), check.Options{})
	if !reported {
		llir = slices.DeleteFunc(llir, isLoaderError)
	}
	if got := len(native) == 1 && native[0].Rule == "gep-operand"; got != reported || fmt.Sprint(native) != fmt.Sprint(llir) {
		t.Errorf("want reported = %v; native gives %v\nand llir %v, for:\n%s", reported, native, llir, text)
	}
}

// compareLoaders holds the loaders against each other on every .ll file under root
// that gets no loader finding, which only a file that llir itself refuses may.
func compareLoaders(t *testing.T, root string) (compared int) {
	t.Helper()
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".ll" {
			return err
		}
		content, err := os.ReadFile(path)
		file := &diag.File{Name: path, Text: string(content)}
		m := loadQuietly(t, file.Text)
		if i := slices.IndexFunc(m.Errors, isLoaderError); i >= 0 && llirAloneLoads(file.Text) {
			t.Errorf("%s: %s", path, m.Errors[i].Message)
		} else if !slices.ContainsFunc(check.Run(m, check.Options{}), isLoaderError) {
			compared++
			if diff := cmp.Diff(allOutput(t, file, irread.Load(file.Text, irread.Options{})), allOutput(t, file, m)); diff != "" {
				t.Errorf("%s (-native +llir):\n%s", path, diff)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("compared %d files", compared)
	return compared
}

func isLoaderError(d diag.Diagnostic) bool { return d.Rule == irread.RuleLoader }

// loadQuietly loads text with llir, and fails the test if llir logs.
func loadQuietly(t *testing.T, text string) *irread.Module {
	t.Helper()
	var logged strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	m := irread.Load(text, irread.Options{Loader: irread.LLIR})
	if logged.Len() > 0 {
		t.Errorf("llir logged %q for:\n%.2000s", &logged, text)
	}
	return m
}

func llirAloneLoads(text string) (ok bool) {
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	defer func() { ok = recover() == nil && ok }()
	_, err := asm.ParseString("", text)
	return err == nil
}

// allOutput returns what check, layout and explain say of m, and all of m that a rule could come to read.
func allOutput(t *testing.T, file *diag.File, m *irread.Module) string {
	t.Helper()
	var out bytes.Buffer
	for _, d := range check.Run(m, check.Options{}) {
		fmt.Fprintln(&out, d.Span, d.Severity, d.Rule, d.Message, d.Notes, d.Fix)
	}
	tables := table.NewPrinter(&out, file, m, 0, table.Options{})
	if err := errors.Join(tables.JSON(tables.Structs(), nil), explain.New(m, diag.Span{End: int32(len(m.Text))}).WriteJSON(&out, file, m.GEPs)); err != nil {
		t.Fatal(err)
	}
	dumpModule(&out, m)
	return out.String()
}

func dumpModule(out io.Writer, m *irread.Module) {
	fmt.Fprintln(out, m.Triple, m.Datalayout, m.Comments, m.RunLines, m.Optimized())
	for _, def := range m.Types {
		fmt.Fprintln(out, "type", def.Name, def.Span, def.Body, def.Fields)
	}
	for _, use := range m.Composites {
		fmt.Fprintln(out, "composite", irtype.Format(use.Type, 200), use.Span)
	}
	for _, o := range m.Objects {
		fmt.Fprintln(out, "object", o.Kind, o.Linkage, dumpValue(o.Address), o.Span, irtype.Format(o.Type, 200), o.TypeSpan, dumpOperand(o.Count), o.Align, o.Section)
	}
	for _, g := range m.GEPs {
		fmt.Fprintln(out, "gep", g.Span, g.Constant, g.SourceSpan, dumpOperand(&g.Base), dumpValue(g.Result))
		for i := range g.Indices {
			fmt.Fprintln(out, "index", dumpOperand(&g.Indices[i]))
		}
	}
	for _, a := range m.Accesses {
		fmt.Fprintln(out, "access", a.Kind, a.Atomic, dumpValue(a.Pointer), a.PointerSpan, irtype.Format(a.Type, 200), a.Length, a.SizeSpan, a.Align, dumpValue(a.Other))
	}
	for _, s := range m.Spills {
		fmt.Fprintln(out, "spill", dumpValue(s.Slot), dumpValue(s.Pointer), s.At)
	}
	for _, v := range m.Variables {
		described, ok := m.Describe(v)
		fmt.Fprintln(out, "variable", dumpValue(v.Value), v.IsAddress, described.Name, ok)
	}
	for _, use := range m.Misuses {
		fmt.Fprintln(out, "misuse", use.GEP.Span, irtype.Format(use.As.Type, 200), use.As.Span)
	}
	for _, v := range m.Assumed {
		fmt.Fprintln(out, "assumed", dumpValue(v))
	}
}

func dumpValue(v *irread.Value) string {
	if v == nil {
		return "none"
	}
	text := fmt.Sprint(v.Kind, v.Span, irtype.Format(v.Type, 200))
	if v.From != nil {
		text += fmt.Sprint(" from ", v.From.Kind, v.From.Span)
	}
	return text
}

func dumpOperand(o *irread.Operand) string {
	if o == nil {
		return "none"
	}
	return fmt.Sprint(o.Kind, irtype.Format(o.Type, 200), o.TypeSpan, o.ValueSpan, o.Big(), dumpValue(o.Value))
}
