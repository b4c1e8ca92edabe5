package lsp

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/irlayout/irlayout/internal/lspclient"
	"github.com/irlayout/irlayout/internal/workspace"
)

type object = lspclient.Object

const (
	target = "target datalayout = \"e-i64:64\"\n"
	node   = target + "%node = type { i8, ptr, i32 }\n"
	// pastEnd has one finding, on line 3 if counted from 0.
	pastEnd = node + "define void @f(ptr %n) {\n  %p = getelementptr %node, ptr %n, i32 0, i32 3\n  ret void\n}\n"
)

// session is a client and a server, joined by pipes, with one document in a folder of its own.
type session struct {
	*lspclient.Client
	t         *testing.T
	folder    string
	uri, text string
}

func start(t *testing.T) *session {
	t.Helper()
	return startWith(t, workspace.Settings{}, object{"textDocument": object{"hover": object{"contentFormat": []string{"markdown"}}}})
}

func startWith(t *testing.T, settings workspace.Settings, capabilities object) *session {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	ended := make(chan bool, 1)
	go func() {
		orderly, _ := Serve(serverIn, serverOut, settings, "test")
		ended <- orderly
	}()
	s := &session{Client: lspclient.Connect(ctx, clientIn, clientOut), t: t, folder: t.TempDir()}
	s.uri = lspclient.URI(filepath.Join(s.folder, "a.ll"))
	s.must(s.Initialize(object{"rootUri": lspclient.URI(s.folder), "capabilities": capabilities}))
	t.Cleanup(func() {
		defer cancel()
		if err := s.Stop(); err != nil || !<-ended {
			t.Errorf("the server did not live to shut down in order: %v", err)
		}
	})
	return s
}

func (s *session) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *session) configure(text string) {
	s.t.Helper()
	s.must(os.WriteFile(filepath.Join(s.folder, ".irlayout.toml"), []byte(text), 0o600))
}

func (s *session) open(text string) []lspclient.Diagnostic {
	s.t.Helper()
	s.text = text
	s.must(s.Open(s.uri, text))
	return s.diagnostics()
}

func (s *session) diagnostics() []lspclient.Diagnostic {
	s.t.Helper()
	found, err := s.Diagnostics(s.uri)
	s.must(err)
	return found
}

func (s *session) edit(replaced lspclient.Range, text string) []lspclient.Diagnostic {
	s.t.Helper()
	s.must(s.Edit(s.uri, &replaced, text))
	s.text = edited(s.text, replaced, text)
	return s.diagnostics()
}

func (s *session) ask(method string, params object, result any) {
	s.t.Helper()
	params["textDocument"] = object{"uri": s.uri}
	s.must(s.Call(s.t.Context(), "textDocument/"+method, params, result))
}

// find returns the range of the last part, in the first place where the document holds all the parts in a row.
func (s *session) find(parts ...string) lspclient.Range {
	s.t.Helper()
	whole := strings.Join(parts, "")
	at := strings.Index(s.text, whole)
	if at < 0 {
		s.t.Fatalf("the document does not hold %q", whole)
	}
	end := at + len(whole)
	return lspclient.Range{Start: endOf(s.text[:end-len(parts[len(parts)-1])]), End: endOf(s.text[:end])}
}

// What follows is an editor's view of a text, written apart from the server's and as plainly as can be.

var lineEnds = regexp.MustCompile("\r\n|\r|\n")

func endOf(text string) lspclient.Position {
	lines := lineEnds.Split(text, -1)
	return lspclient.Position{Line: len(lines) - 1, Character: len(utf16.Encode([]rune(lines[len(lines)-1])))}
}

func offsetOf(text string, p lspclient.Position) int {
	start := 0
	if p.Line > 0 {
		start = lineEnds.FindAllStringIndex(text, -1)[p.Line-1][1]
	}
	return start + len(string(utf16.Decode(utf16.Encode([]rune(text[start:]))[:p.Character])))
}

func edited(text string, replaced lspclient.Range, with string) string {
	return text[:offsetOf(text, replaced.Start)] + with + text[offsetOf(text, replaced.End):]
}

func codes(found []lspclient.Diagnostic) string {
	var list []string
	for _, d := range found {
		list = append(list, d.Code)
	}
	return strings.Join(list, " ")
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}
