package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/irlayout/irlayout/internal/testenv"
)

func TestEveryWayOfSavingAFileGivesTheSameFindings(t *testing.T) {
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf(text))
			if err != nil {
				t.Fatal(err)
			}
			return encoded
		}
	}
	want := findingsWhenSaved(t, func(text string) string { return text })
	for name, save := range map[string]func(string) string{
		"CRLF":      crlf,
		"BOM":       func(text string) string { return "\uFEFF" + text },
		"UTF-16 LE": utf16(unicode.LittleEndian),
		"UTF-16 BE": utf16(unicode.BigEndian),
		"tabs":      strings.NewReplacer("\n  ", "\n\t\t", " = ", "\t=\t", "; RUN: ", ";\tRUN:\t", "; irlayout", ";\tirlayout").Replace,
		"Latin-1":   func(text string) string { return text + "\n; caf\xe9\n@latin = global [2 x i8] c\"\xe9\xff\"\n" },
	} {
		if diff := cmp.Diff(want, findingsWhenSaved(t, save)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

// findingsWhenSaved checks a copy of the project's faulty modules, and of a lit fixture, under an awkward path.
func findingsWhenSaved(t *testing.T, save func(string) string) string {
	t.Helper()
	texts := map[string]string{"split.ll": `; RUN: split-file %s %t
; RUN: llc %t/a.ll \
; RUN:   -mtriple=i686
; RUN: not llvm-as %t/b.ll
;--- a.ll
; irlayout:assert sizeof(ptr) == 8
; irlayout:ignore recursive-type
%"é" = type { %"é" }
;--- b.ll
%T = type { %T }
`}
	bugs := os.DirFS(filepath.Join(testenv.Root(), "testdata", "ll", "bugs"))
	names, _ := fs.Glob(bugs, "*.ll")
	for _, name := range names {
		text, err := fs.ReadFile(bugs, name)
		if err != nil {
			t.Fatal(err)
		}
		texts[name] = string(text)
	}
	t.Chdir(t.TempDir())
	for name, text := range texts {
		if err := os.WriteFile("café au lait "+name, []byte(save(text)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return printedByCheck(t, "", "--format", "json", ".")
}
