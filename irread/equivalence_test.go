package irread_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/irlayout/irlayout/check"
	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/mutant"
	"github.com/irlayout/irlayout/internal/testenv"
	"github.com/irlayout/irlayout/irread"
)

func fixtures(t testing.TB) (texts []string) {
	t.Helper()
	shared, _ := filepath.Glob(filepath.Join(testenv.Root(), "testdata", "ll", "*", "*.ll"))
	own, _ := filepath.Glob(filepath.Join("testdata", "*.ll"))
	for _, path := range append(shared, own...) {
		content, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(content))
	}
	if len(texts) < 100 {
		t.Fatalf("found only %d fixtures", len(texts))
	}
	return texts
}

// fixturesAndMutants yields each fixture, and a few changed copies of it.
func fixturesAndMutants(t *testing.T, visit func(text string)) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, text := range fixtures(t) {
		visit(text)
		m := irread.Load(text, irread.Options{})
		for range min(len(text)/200, 60) {
			visit(mutant.Of(m, random))
		}
	}
}

// meaning is all that was read from text and found in it, but for the wording of messages.
func meaning(text string) string {
	m := irread.Load(text, irread.Options{})
	var out strings.Builder
	dumpModule(&out, m)
	for _, d := range check.Run(m, check.Options{}) {
		fmt.Fprintln(&out, d.Span, d.Rule, len(d.Notes))
	}
	return out.String()
}

// respaced returns text with another byte for each space between tokens, which leaves every span as it is.
func respaced(text string, space byte) string {
	changed := []byte(text)
	scanner := irread.NewScanner(text, diag.Span{End: int32(len(text))})
	for token := scanner.Next(); !token.Empty(); token = scanner.Next() {
		for i := int(token.End); i < len(text) && text[i] == ' '; i++ {
			changed[i] = space
		}
	}
	return string(changed)
}

func requireShortcutsChangeNothing(t *testing.T, text string) {
	t.Helper()
	// No shortcut takes a phrase with tabs in it.
	if diff := cmp.Diff(meaning(respaced(text, '\t')), meaning(text)); diff != "" {
		t.Fatalf("-with tabs +with spaces:\n%s\nin:\n%s", diff, text)
	}
}

func requireReadingAheadChangesNothing(t *testing.T, text string) {
	t.Helper()
	want := meaning(text)
	defer irread.ReadAheadAlways()()
	if diff := cmp.Diff(want, meaning(text)); diff != "" {
		t.Fatalf("-in one pass +read ahead:\n%s\nin:\n%s", diff, text)
	}
}

func TestShortcutsChangeNothing(t *testing.T) {
	fixturesAndMutants(t, func(text string) { requireShortcutsChangeNothing(t, text) })
}

func TestShortcutsChangeNothingAfterATypo(t *testing.T) {
	usual, err := os.ReadFile(filepath.Join("testdata", "usual-phrases.ll"))
	if err != nil {
		t.Fatal(err)
	}
	typos := []string{"", " ", "\n", "\n  ", "=", " =", ",", ", ", "*", "(", ")", "%", "%1 ", "@", "!", "#", "-", "0", "9", "x", ".", ":", ";", "}", "i32 "}
	random := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		at := random.IntN(len(usual) - 2)
		requireShortcutsChangeNothing(t, string(usual[:at])+typos[random.IntN(len(typos))]+string(usual[at+random.IntN(3):]))
	}
}

func TestReadingAheadChangesNothing(t *testing.T) {
	fixturesAndMutants(t, func(text string) { requireReadingAheadChangesNothing(t, text) })

	const function = "define void @f(ptr %p) {\n  %a = alloca [3 x %T], align 1\n  store i64 0, ptr @g, align 8\n" +
		"  %q = getelementptr { i8, %T }, ptr %p, i32 0, i32 1, i32 0\n  load i8, ptr addrspace(\"A\") %a\n  ret void\n}\n"
	for _, between := range []string{
		"", "%T = type { i32 }\n", "%T = type i8\n", "%U = type { %V }\n", "@g = global i8 0\n", "target datalayout = \"A5\"\n",
		"!0 = !{ptr getelementptr (%T, ptr @g, i32 0, i32 9)}\n", "; irlayout:ignore-file\n", "; RUN: opt -mtriple=i686 \\\n",
		"@s = global [9 x i8] c\"\ndefine \"\n", "/*\ndefine void @h() { alloca [7 x i7] }\n*/\n", "define void @open() {\n", "\"\n",
	} {
		for _, head := range []string{"", "%T = type { i64 }\n", "%S = type { %T }\n"} {
			requireReadingAheadChangesNothing(t, head+function+function+between+function+between+function+"!1 = !{}\n")
		}
	}
}

func TestLineBreaksChangeNothing(t *testing.T) {
	for _, text := range fixtures(t) {
		if m := irread.Load(text, irread.Options{}); len(m.Errors)+len(m.Comments) > 0 {
			continue
		}
		if diff := cmp.Diff(meaning(text), meaning(respaced(text, '\n'))); diff != "" {
			t.Fatalf("-as written +a token on each line:\n%s\nin:\n%s", diff, text)
		}
	}
}
