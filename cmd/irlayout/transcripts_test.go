package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/irlayout/irlayout/internal/testenv"
)

var (
	shownModule = regexp.MustCompile("(?s)With this `(\\w+\\.ll)`:\n\n```llvm\n(.*?)```")
	shownCheck  = regexp.MustCompile("(?s)```console\n\\$ irlayout (check [^\n]*)\n(.*?)```")
)

func TestDocsShowWhatCheckPrints(t *testing.T) {
	t.Chdir(t.TempDir())
	// A page may use the modules of those before it.
	for _, name := range []string{"check.md", "ci.md", "configuration.md"} {
		page, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", name))
		if err != nil {
			t.Fatal(err)
		}
		for _, module := range shownModule.FindAllStringSubmatch(string(page), -1) {
			saveForEditor(t, module[1], module[2])
		}
		transcripts := shownCheck.FindAllStringSubmatch(string(page), -1)
		if len(transcripts) == 0 {
			t.Errorf("%s shows no run of check", name)
		}
		for _, shown := range transcripts {
			command, piped := strings.CutSuffix(shown[1], " | cat")
			if !piped && !strings.Contains(command, "--format") {
				command += " --snippets=always --summary=always" // as on a terminal
			}
			var printed strings.Builder
			run(strings.Fields(command), strings.NewReader(""), &printed, &printed)
			if diff := cmp.Diff(shown[2], printed.String()); diff != "" {
				t.Errorf("%s: irlayout %s\n%s", name, shown[1], diff)
			}
		}
	}
}

func TestReadmeShowsWhatCheckPrints(t *testing.T) {
	t.Chdir(testenv.Root())
	readme, err := os.ReadFile("README.md")
	if err != nil {
		t.Fatal(err)
	}
	printed := &strings.Builder{}
	printed.WriteString("$ go run ./cmd/irlayout check examples/frame.ll\n")
	run([]string{"check", "examples/frame.ll", "--snippets=always", "--summary=always"}, strings.NewReader(""), printed, printed)
	if !strings.Contains(string(readme), "```console\n"+printed.String()+"```") {
		t.Errorf("README.md should show:\n%s", printed)
	}
}
