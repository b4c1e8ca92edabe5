package fix_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/fix"
	"github.com/irlayout/irlayout/internal/source"
	"github.com/irlayout/irlayout/internal/testenv"
	"github.com/irlayout/irlayout/internal/workspace"
)

func load(t testing.TB, text string) *workspace.Document {
	t.Helper()
	scope, err := workspace.New(workspace.Settings{}).ScopeOf("a.ll")
	if err != nil {
		t.Fatal(err)
	}
	return scope.Load(text)
}

// fixed returns text with its fixes made, and holds them to what every fix promises.
func fixed(t *testing.T, text string) (string, []diag.Diagnostic) {
	t.Helper()
	d := load(t, text)
	findings := d.Check()
	unfixed := map[diag.Rule]int{}
	for _, finding := range findings {
		if finding.Fix == nil {
			unfixed[finding.Rule]++
			continue
		}
		for _, edit := range finding.Fix.Edits {
			if edit.Span.Start < 0 || edit.Span.Start > edit.Span.End || int(edit.Span.End) > len(text) {
				t.Fatalf("the edit %+v is outside the file", edit)
			}
		}
	}
	result, remaining := fix.Apply(d, findings)
	for _, finding := range remaining {
		if unfixed[finding.Rule]--; unfixed[finding.Rule] < 0 {
			t.Fatalf("after the fixes there is a new finding: %s\n%s", finding.Message, result.File.Text)
		}
	}
	if again, _ := fix.Apply(result, result.Check()); again != result {
		t.Fatalf("a second run changes\n%s\nto\n%s", result.File.Text, again.File.Text)
	}
	return result.File.Text, remaining
}

func fixtures(t testing.TB) map[string]string {
	t.Helper()
	texts := map[string]string{}
	for _, entry := range source.Discover([]string{filepath.Join(testenv.Root(), "testdata", "ll")}) {
		text, err := os.ReadFile(entry.Path)
		if err != nil {
			t.Fatal(err)
		}
		texts[entry.Path] = string(text)
	}
	return texts
}

const x86 = `target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"`

// Each module is followed by the pairs of old and new text that its fixes amount to.
var modules = map[string][]string{
	"no space before a negative index": {
		"@p = global ptr getelementptr ({ i8, i8 }, ptr null, i64 0, i64-0)", "i64-0", "i32  0",
	},
	"no space after the type": {
		"define void @f() {\n%a = alloca [4 x i8]store i32 0, ptr %a, align 4\nret void\n}", "]store", "], align 4 store",
	},
	"index width": {
		"@p = global ptr getelementptr ({ i8, i8 }, ptr null, i64 0, i64 /* kept */ u0x1)", "i64 /* kept */ u0x1", "i32 /* kept */ 1",
	},
	"index out of range": {"@p = global ptr getelementptr ({ i8 }, ptr null, i64 0, i64 1)"},
	"raised once, to the most that is needed": {
		"define void @f() { %a = alloca [16 x i8], align 1 ; kept\n store i32 0, ptr %a, align 4 store i64 0, ptr %a, align 8 ret void }",
		"align 1", "align 8",
	},
	"raised where it was left out": {
		"@g = global [4 x i8] undef, !x !0 define void @f() { store i32 0, ptr @g ret void } !0 = !{}", "undef", "undef, align 4",
	},
	"lowered at an odd offset": {
		"@g = global [8 x i8] undef, align 8 define void @f() { store i32 0, ptr getelementptr (i8, ptr @g, i32 2) ret void }", "2) ret", "2), align 2 ret",
	},
	"lowered for another module's global": {
		"@g = external global i32, align 1 define void @f() { store i32 0, ptr @g, align 4 ret void }", "align 4", "align 1",
	},
	"raised for an atomic": {
		"@g = global i32 0, align 1 define void @f() { atomicrmw add ptr @g, i32 1 seq_cst ret void }", "align 1", "align 4",
	},
	"never lowered for an atomic": {`@g = external global i32, align 1 define void @f() {
  load atomic i32, ptr @g seq_cst, align 4
  store atomic i32 0, ptr @g seq_cst, align 4
  atomicrmw add ptr @g, i32 1 seq_cst, align 4
  cmpxchg ptr @g, i32 0, i32 1 seq_cst seq_cst
  call void @llvm.memset.element.unordered.atomic.p0.i32(ptr align 4 @g, i8 0, i32 4, i32 4)
  ret void }`},
	"one alignment for both sides of a copy": {
		"@a = external global i64, align 4 @b = external global i64, align 2 define void @f() { call void @llvm.memcpy(ptr @a, ptr @b, i32 8, i32 8, i1 0) ret void }",
		"i32 8, i1", "i32 2, i1",
	},
	"missing datalayout": {
		"; kept\r\ntarget triple = \"x86_64-unknown-linux-gnu\"\r\n%S = type { i8, i64 }\r\n", "target triple", x86 + "\r\ntarget triple",
	},
	"empty datalayout": {
		`target datalayout = "" target triple = "x86_64-unknown-linux-gnu" %S = type { i8, i64 }`, `target datalayout = ""`, x86,
	},
}

func TestOnlyTheSpanChanges(t *testing.T) {
	for name, module := range modules {
		t.Run(name, func(t *testing.T) {
			if len(load(t, module[0]).Check()) == 0 {
				t.Fatal("the module has no finding")
			}
			want := strings.NewReplacer(module[1:]...).Replace(module[0])
			if got, _ := fixed(t, module[0]); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestLLVMAcceptsFixedFixtures(t *testing.T) {
	assembler := testenv.Optional(t, "llvm-as-22")
	judged := 0
	for path, text := range fixtures(t) {
		result, remaining := fixed(t, text)
		if result == text || slices.ContainsFunc(remaining, func(d diag.Diagnostic) bool { return d.Severity == diag.Error }) {
			continue
		}
		cmd := exec.Command(assembler, "-disable-output")
		cmd.Stdin = strings.NewReader(result)
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("%s: %s", path, out)
		}
		judged++
	}
	if judged == 0 {
		t.Error("no fixture was fixed")
	}
}

func TestPatchAppliesTheDiff(t *testing.T) {
	patch := testenv.Optional(t, "patch")
	for name, before := range map[string]string{
		"plain.ll": "a\nold\nb\n", "crlf.ll": "a\r\nold\r\nb\r\n", "unended.ll": "a\nold", "marked.ll": "\xEF\xBB\xBFold\n\xFF\n",
		"two words.ll": "old\n", "naïve.ll": "old\n", "tab\tand\nline\x1b.ll": "old\n", `"quoted\.ll`: "old\n", " lead.ll": "old\n",
	} {
		dir, after := t.TempDir(), strings.Replace(before, "old", "new", 1)
		if err := os.WriteFile(filepath.Join(dir, name), []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
		cmd := exec.Command(patch, "-p0", "--batch")
		cmd.Dir, cmd.Stdin = dir, strings.NewReader(fix.Diff(name, before, after))
		out, err := cmd.CombinedOutput()
		if got, _ := os.ReadFile(filepath.Join(dir, name)); err != nil || string(got) != after {
			t.Errorf("%q became %q: %s", name, got, out)
		}
	}
}

func FuzzFix(f *testing.F) {
	for _, text := range fixtures(f) {
		f.Add(text)
	}
	for _, module := range modules {
		f.Add(module[0])
	}
	f.Fuzz(func(t *testing.T, text string) { fixed(t, text) })
}
