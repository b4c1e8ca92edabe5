package check_test

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/irlayout/irlayout/check"
	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
)

var update = flag.Bool("update", false, "rewrite testdata/messages.txt")

// fixtures returns the modules under testdata/ll, named from there.
func fixtures(t testing.TB) (files []*diag.File) {
	t.Helper()
	root := os.DirFS("../testdata/ll")
	err := fs.WalkDir(root, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".ll") {
			return err
		}
		text, err := fs.ReadFile(root, path)
		files = append(files, &diag.File{Name: path, Text: string(text)})
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d fixtures: %v", len(files), err)
	}
	return files
}

func run(text string) []diag.Diagnostic {
	return check.Run(irread.Load(text, irread.Options{}), check.Options{})
}

// TestFixtures holds each fixture to its `; want: RULE` marks. Those in validity/ are about what
// LLVM accepts, so they alone may have warnings that are not marked.
func TestFixtures(t *testing.T) {
	mark := regexp.MustCompile(`; want: ([a-z0-9-]+)`)
	for _, file := range fixtures(t) {
		t.Run(file.Name, func(t *testing.T) {
			var want, got []string
			for i, line := range strings.Split(file.Text, "\n") {
				for _, match := range mark.FindAllStringSubmatch(line, -1) {
					want = append(want, fmt.Sprintf("line %d, %s", i+1, match[1]))
				}
			}
			for _, d := range run(file.Text) {
				found := fmt.Sprintf("line %d, %s", file.Position(d.Span.Start).Line, d.Rule)
				if d.Severity == diag.Error || !strings.HasPrefix(file.Name, "validity/") || slices.Contains(want, found) {
					got = append(got, found)
				}
			}
			slices.Sort(want)
			slices.Sort(got)
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("-missing +extra:\n%s", diff)
			}
		})
	}
}

// TestMessages pins the wording, place and fix of what the rules of this package say.
func TestMessages(t *testing.T) {
	var out strings.Builder
	for _, file := range fixtures(t) {
		if folder, _, _ := strings.Cut(file.Name, "/"); !slices.Contains([]string{"bugs", "mission", "rules", "validity"}, folder) {
			continue
		}
		m := irread.Load(file.Text, irread.Options{})
		m.Errors = nil
		for _, d := range check.Run(m, check.Options{}) {
			if err := diag.WriteText(&out, file, []diag.Diagnostic{d}, diag.Style{}); err != nil {
				t.Fatal(err)
			}
			if d.Fix != nil {
				fmt.Fprintf(&out, "\tfix: %s\n", d.Fix.Title)
			}
		}
	}
	const golden = "testdata/messages.txt"
	if *update {
		if err := os.WriteFile(golden, []byte(out.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(golden)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.Split(string(want), "\n"), strings.Split(out.String(), "\n")); diff != "" {
		t.Errorf("if the change is meant, run go test ./check -update\n%s", diff)
	}
}

// Vim takes a digit, a colon and a space for the end of a position.
func TestMessagesSuitEditors(t *testing.T) {
	confusing := regexp.MustCompile(`\d: |[\n\r]|%!`)
	for _, file := range fixtures(t) {
		for _, d := range run(file.Text) {
			for _, note := range append(d.Notes, diag.Note{Message: d.Message}) {
				if confusing.MatchString(note.Message) {
					t.Errorf("%s: %q", file.Name, note.Message)
				}
			}
		}
	}
}

func TestFixesRemoveTheirFindingsAndAddNone(t *testing.T) {
	for _, file := range fixtures(t) {
		var edits []diag.Edit
		unfixed := 0
		for _, d := range run(file.Text) {
			if d.Fix == nil {
				unfixed++
			} else {
				edits = append(edits, d.Fix.Edits...)
			}
		}
		after := run(diag.Apply(file.Text, edits))
		if len(after) > unfixed || slices.ContainsFunc(after, func(d diag.Diagnostic) bool { return d.Fix != nil }) {
			t.Errorf("%s has %d findings with no fix, but fixing leaves %v", file.Name, unfixed, after)
		}
	}
}
