package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/BurntSushi/toml"
	"github.com/google/go-cmp/cmp"

	"github.com/irlayout/irlayout/internal/lspclient"
	"github.com/irlayout/irlayout/internal/testenv"
)

// pairModule has one finding, on line 4, after a tab and an emoji. It starts as a lex file might.
const pairModule = `%"pair😀" = type { i8, i32 }
target datalayout = "e"
define ptr @second(ptr %r) {
	%p = getelementptr %"pair😀", ptr %r, i32 0, i64 1
	ret ptr %p
}
`

// lookalikeModule puts text that looks like a finding in a warning, an error and their notes.
const lookalikeModule = `%"x.ll:1:2: error: no [syntax]" = type { i8 }
@g = global %"x.ll:1:2: error: no [syntax]" zeroinitializer
@h = global ptr getelementptr (%"x.ll:1:2: error: no [syntax]", ptr @g, i32 0, i32 1)
define void @f() {
  %"12: y.ll:3:4: error: no" = alloca i8
  store i16 0, ptr %"12: y.ll:3:4: error: no", align 1
  ret void
}
`

// enterEditorProject moves to a folder with the modules above and all of testdata/ll. It is the editor's home too.
func enterEditorProject(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"} {
		t.Setenv(name, folder)
	}
	t.Setenv("LC_ALL", "C.UTF-8")
	if err := os.CopyFS("ll", os.DirFS(filepath.Join(testenv.Root(), "testdata", "ll"))); err != nil {
		t.Fatal(err)
	}
	saveForEditor(t, "pair.ll", pairModule)
	saveForEditor(t, filepath.Join("ll", "my tést.ll"), lookalikeModule)
}

func saveForEditor(t *testing.T, name, text string) string {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

// editorSnippet returns the block of docs/editors.md that is in some language.
func editorSnippet(t *testing.T, language string) string {
	t.Helper()
	doc, err := os.ReadFile(filepath.Join(testenv.Root(), "docs", "editors.md"))
	_, rest, opened := strings.Cut(string(doc), "```"+language+"\n")
	snippet, _, closed := strings.Cut(rest, "```")
	if !opened || !closed {
		t.Fatalf("docs/editors.md has no %s block: %v", language, err)
	}
	return snippet
}

func editorScript(name string) string {
	return filepath.Join(testenv.Root(), "cmd", "irlayout", "testdata", "editors", name)
}

func editorDeadline(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	return ctx
}

func runEditor(t *testing.T, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	editor := exec.CommandContext(editorDeadline(t), program, args...)
	editor.Stderr = &stderr
	stdout, err := editor.Output()
	if err != nil {
		t.Fatalf("%v\n%s%s", err, stdout, stderr.String())
	}
	return string(stdout)
}

type editorFinding struct {
	File, Severity, Message, Rule string
	Line, Column                  int
	Notes                         []editorFinding
}

func findingsForEditor(t *testing.T, paths ...string) (all []editorFinding) {
	t.Helper()
	for line := range strings.Lines(printedByCheck(t, "", append(paths, "--format=json")...)) {
		var f editorFinding
		if err := json.Unmarshal([]byte(line), &f); err != nil {
			t.Fatal(err)
		}
		all = append(all, f)
	}
	return all
}

func TestVSCodeTaskMatchesExactlyTheFindings(t *testing.T) {
	enterEditorProject(t)
	var file struct {
		Tasks []struct {
			Command        string
			Args           []string
			ProblemMatcher struct {
				Pattern struct {
					Regexp                                      string
					File, Line, Column, Severity, Message, Code int
				}
			}
		}
	}
	if err := json.Unmarshal([]byte(editorSnippet(t, "json")), &file); err != nil {
		t.Fatal(err)
	}
	task := file.Tasks[0]
	var want, got []string
	for _, f := range findingsForEditor(t, ".") {
		want = append(want, fmt.Sprintln(f.File, f.Line, f.Column, f.Severity, f.Message, f.Rule))
	}
	// A task runs on a terminal, where there are snippets and a summary. The exit code is 1.
	output, _ := exec.Command(task.Command, append(task.Args, "--snippets=always", "--summary=always")...).CombinedOutput()
	p := task.ProblemMatcher.Pattern
	pattern := regexp.MustCompile(p.Regexp)
	for line := range strings.SplitSeq(string(output), "\n") {
		if m := pattern.FindStringSubmatch(line); m != nil {
			got = append(got, fmt.Sprintln(m[p.File], m[p.Line], m[p.Column], m[p.Severity], m[p.Message], m[p.Code]))
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// vimMake runs :make with more arguments on pair.ll. It returns where the cursor lands, and the quickfix list.
func vimMake(t *testing.T, args string) (cursor string, entries []string) {
	t.Helper()
	const report = `call writefile([printf('%s:%d: %s', expand('%:t'), line('.'), getline('.')[col('.') - 1:])] + ` +
		`map(getqflist(), {_, e -> printf('%s %d %d %s %s', bufname(e.bufnr), e.lnum, e.col, e.type, e.text)}), 'report')`
	runEditor(t, testenv.Tool(t, "vim"), "-N", "-n", "-i", "NONE", "-u", saveForEditor(t, "vimrc", editorSnippet(t, "vim")),
		"--not-a-term", "-c", "silent make "+args, "-c", report, "-c", "quitall!", "pair.ll")
	text, err := os.ReadFile("report")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")
	return lines[0], lines[1:]
}

func TestVimMake(t *testing.T) {
	enterEditorProject(t)
	if cursor, _ := vimMake(t, ""); cursor != "pair.ll:4: i64 1" {
		t.Errorf("the cursor lands at %s", cursor)
	}

	var want []string
	for _, f := range findingsForEditor(t, "pair.ll", "ll") {
		want = append(want, fmt.Sprintf("%s %d %d %c %s [%s]", f.File, f.Line, f.Column, f.Severity[0], f.Message, f.Rule))
		for _, note := range f.Notes {
			want = append(want, fmt.Sprintf("%s %d %d n %s", f.File, note.Line, note.Column, note.Message))
		}
	}
	if _, got := vimMake(t, "ll"); !cmp.Equal(want, got) {
		t.Error(cmp.Diff(want, got))
	}

	saveForEditor(t, ".irlayout.toml", "\nexclud = []\n")
	if cursor, _ := vimMake(t, ""); cursor != ".irlayout.toml:2: exclud = []" {
		t.Errorf("under a faulty configuration, the cursor lands at %s", cursor)
	}
}

func TestNeovim(t *testing.T) {
	nvim := testenv.Tool(t, "nvim")
	const want = `finding 4 gep-index-type <i64 1>
action Write 'i32 1'
fixed %p = getelementptr %"pair😀", ptr %r, i32 0, i32 1
hint 1 size 8 at the end: true
hint 4 offset 4 at the end: true
hover %"pair😀".1 at offset 4 is i32
hover %"pair😀": size 8, align 4, preferred 8, 3 bytes of padding
definition 1 1
finding 4 gep-index-out-of-range <i32 5>
`
	for name, text := range map[string]string{"LF": pairModule, "CRLF and a mark": "\uFEFF" + strings.ReplaceAll(pairModule, "\n", "\r\n")} {
		t.Run(name, func(t *testing.T) {
			enterEditorProject(t)
			got := runEditor(t, nvim, "--headless", "-n", "-i", "NONE", "-u", saveForEditor(t, "init.lua", editorSnippet(t, "lua")),
				saveForEditor(t, "pair é.ll", text), "-S", editorScript("neovim.lua"))
			if diff := cmp.Diff(want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestEmacs(t *testing.T) {
	emacs := testenv.Optional(t, "emacs")
	enterEditorProject(t)
	t.Setenv("TERM", "xterm") // which Emacs 28 hands on to the command
	t.Setenv("NO_COLOR", "")
	t.Setenv("COMPILE_COMMAND", editorSnippet(t, "sh"))
	if err := os.Mkdir("compiled", 0o700); err != nil {
		t.Fatal(err)
	}
	saveForEditor(t, filepath.Join("compiled", "plain.ll"), strings.NewReplacer("😀", "", "\t", "  ").Replace(pairModule))
	got := runEditor(t, emacs, "--batch", "-f", "package-initialize",
		"-l", saveForEditor(t, "init.el", editorSnippet(t, "elisp")), "-l", editorScript("emacs.el"))
	compile, eglot, _ := strings.Cut(got, "\n")
	if compile != "compile 4 <i64 1>" {
		t.Errorf("got %s", compile)
	}
	if eglot == "" {
		t.Skip("this Emacs has no Eglot")
	}
	if eglot != "eglot <i64 1>\n" {
		t.Errorf("got %s", eglot)
	}
}

// Helix cannot run without a terminal, so this starts the server as its configuration says to.
func TestHelixConfigurationStartsTheServer(t *testing.T) {
	var file struct {
		Servers map[string]struct {
			Command string
			Args    []string
		} `toml:"language-server"`
		Language []struct {
			Servers []string `toml:"language-servers"`
		}
	}
	if _, err := toml.Decode(editorSnippet(t, "toml"), &file); err != nil {
		t.Fatal(err)
	}
	server := file.Servers[file.Language[0].Servers[0]]
	client, err := lspclient.Start(editorDeadline(t), exec.Command(server.Command, server.Args...))
	if err != nil {
		t.Fatal(err)
	}
	uri := lspclient.URI(filepath.Join(t.TempDir(), "pair.ll"))
	if err := client.Open(uri, pairModule); err != nil {
		t.Error(err)
	}
	if found, err := client.Diagnostics(uri); len(found) != 1 || found[0].Code != "gep-index-type" {
		t.Errorf("got %+v, %v", found, err)
	}
	if err := client.Stop(); err != nil {
		t.Error(err)
	}
}
