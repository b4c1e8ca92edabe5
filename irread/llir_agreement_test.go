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
	if err := errors.Join(tables.JSON(tables.Structs(), nil), explain.New(m).WriteJSON(&out, file, m.GEPs)); err != nil {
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
	for _, v := range m.Variables {
		described, ok := m.Describe(v)
		fmt.Fprintln(out, "variable", dumpValue(v.Value), v.IsAddress, described.Name, ok)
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
