package main

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/irlayout/irlayout/internal/testenv"
)

var sarifSchema = sync.OnceValues(func() (*jsonschema.Schema, error) {
	file, err := os.Open(filepath.Join(testenv.Root(), "cmd", "irlayout", "testdata", "sarif", "sarif-schema-2.1.0.json.gz"))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	schema, err := jsonschema.UnmarshalJSON(text)
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource("sarif.json", schema); err != nil {
		return nil, err
	}
	return compiler.Compile("sarif.json")
})

// validSARIF runs `[!] sarif FILE`, which holds a log against the SARIF 2.1.0 schema.
func validSARIF(ts *testscript.TestScript, negated bool, args []string) {
	schema, err := sarifSchema()
	ts.Check(err)
	log, err := jsonschema.UnmarshalJSON(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	if err := schema.Validate(log); (err != nil) != negated {
		ts.Fatalf("validation gave: %v", err)
	}
}

// printedByCheck returns the standard output of a check that has findings.
func printedByCheck(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if got := run(append([]string{"check"}, args...), strings.NewReader(stdin), &stdout, &stderr); got != statusFindings {
		t.Fatalf("exit code %d: %s", got, stderr.String())
	}
	return stdout.String()
}

type annotation struct{ file, line, column, severity, message, code string }

// annotationsOf applies the problem matcher to each line of output.
func annotationsOf(t *testing.T, output string) (all []annotation) {
	t.Helper()
	var matchers struct {
		ProblemMatcher []struct {
			Pattern []struct {
				Regexp                                      string
				File, Line, Column, Severity, Message, Code int
			}
		}
	}
	text, err := os.ReadFile(filepath.Join(testenv.Root(), ".github", "irlayout-matcher.json"))
	if err == nil {
		err = json.Unmarshal(text, &matchers)
	}
	if err != nil {
		t.Fatal(err)
	}
	p := matchers.ProblemMatcher[0].Pattern[0]
	pattern := regexp.MustCompile(p.Regexp)
	for line := range strings.SplitSeq(output, "\n") {
		if m := pattern.FindStringSubmatch(line); m != nil {
			all = append(all, annotation{m[p.File], m[p.Line], m[p.Column], m[p.Severity], m[p.Message], m[p.Code]})
		}
	}
	return all
}

func TestGitHubMatcherFindsExactlyTheFindings(t *testing.T) {
	// Its notes and snippets hold text that looks like a finding.
	const lookalike = `%"x.ll:1:2: error: no [syntax]" = type { i8 } ; x.ll:1:2: error: no [syntax]
@g = global ptr getelementptr (%"x.ll:1:2: error: no [syntax]", ptr @g, i32 0, i32 1)
`
	t.Chdir(testenv.Root())
	paths := []string{"--stdin-filename", `C:\my tests\é.ll`, "-", filepath.Join("testdata", "ll")}
	var want []annotation
	for line := range strings.Lines(printedByCheck(t, lookalike, append(paths, "--format=json")...)) {
		var f struct {
			File, Severity, Message, Rule string
			Line, Column                  int
		}
		if err := json.Unmarshal([]byte(line), &f); err != nil {
			t.Fatal(err)
		}
		want = append(want, annotation{f.File, fmt.Sprint(f.Line), fmt.Sprint(f.Column), f.Severity, f.Message, f.Rule})
	}
	for _, style := range []string{"--color=never", "--color=always", "--snippets=always"} {
		got := annotationsOf(t, printedByCheck(t, lookalike, append(paths, style)...))
		if diff := cmp.Diff(want, got, cmp.AllowUnexported(annotation{})); diff != "" {
			t.Errorf("%s: %s", style, diff)
		}
	}
}
