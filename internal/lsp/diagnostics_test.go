package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irlayout/irlayout/check"
	"github.com/irlayout/irlayout/internal/lspclient"
	"github.com/irlayout/irlayout/internal/testenv"
	"github.com/irlayout/irlayout/internal/workspace"
)

const outOfRange = "gep-index-out-of-range"

func TestDiagnosticsFollowEdits(t *testing.T) {
	s := start(t)
	found := s.open(pastEnd)
	if codes(found) != outOfRange || len(found[0].RelatedInformation) != 1 {
		t.Fatalf("got %+v", found)
	}
	equal(t, "range", found[0].Range, s.find("i32 3"))
	equal(t, "severity", found[0].Severity, 1)
	equal(t, "note", found[0].RelatedInformation[0].Location, lspclient.Location{URI: s.uri, Range: s.find("%node")})

	equal(t, "corrected", codes(s.edit(s.find("i32 0, i32 ", "3"), "2")), "")
	equal(t, "half written", codes(s.edit(s.find("i32 0, i32", " 2"), "")), "syntax")
	s.must(s.Edit(s.uri, nil, pastEnd))
	equal(t, "replaced whole", codes(s.diagnostics()), outOfRange)
	s.must(s.Notify(t.Context(), "textDocument/didClose", object{"textDocument": object{"uri": s.uri}}))
	equal(t, "closed", codes(s.diagnostics()), "")
}

func TestPositionsAreUTF16(t *testing.T) {
	const text = target + `%"😀é" = type { i8, i32 }
@"😀😀" = global ptr getelementptr (%"😀é", ptr null, i32 0, i32 7)
`
	for name, text := range map[string]string{
		"LF":              text,
		"CRLF":            strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(text, "\n", "\r"),
		"mark":            byteOrderMark + text,
		"mark, one line":  byteOrderMark + strings.ReplaceAll(text, "\n", " "),
		"long line":       byteOrderMark + `source_filename = "` + strings.Repeat("😀é", 2000) + `" ` + strings.ReplaceAll(text, "\n", " "),
		"long line, a CR": "; 😀\r" + strings.ReplaceAll(text, `@"`, `@"`+strings.Repeat("😀é", 2000)),
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			found := s.open(text)
			if codes(found) != outOfRange {
				t.Fatalf("got %+v", found)
			}
			equal(t, "finding", found[0].Range, s.find("i32 7"))
			equal(t, "note", found[0].RelatedInformation[0].Location.Range, s.find(`%"😀é"`))
			equal(t, "after an edit", codes(s.edit(s.find("i32 ", "7"), "1")), "")
			equal(t, "hover", s.hover(s.find("(", `%"😀é"`).Start).Range, s.find("(", `%"😀é"`))
			equal(t, "hints", s.hints(nil), []hint{{s.find("i32 }").End, "size 8"}, {s.find("i32 1)").End, "offset 4"}})
		})
	}
}

// Every prefix of a module is a file that someone is typing.
func TestTypingAModule(t *testing.T) {
	s := start(t)
	s.open("")
	var found []lspclient.Diagnostic
	for _, key := range strings.Replace(pastEnd, "%p", `%"😀"`, 1) {
		cursor := endOf(s.text)
		found = s.edit(lspclient.Range{Start: cursor, End: cursor}, string(key))
		for _, d := range found {
			if d.Code == "" || endOf(s.text[:offsetOf(s.text, d.Range.End)]) != d.Range.End {
				t.Fatalf("in %q: %+v", s.text, d)
			}
		}
		s.hover(cursor)
		s.hints(nil)
	}
	equal(t, "at the end", codes(found), outOfRange)
}

func TestAgreesWithTheCommand(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Root(), "testdata", "ll", "*", "*.ll"))
	s, total := start(t), 0
	for _, path := range paths {
		text, err := os.ReadFile(path)
		s.must(err)
		scope, err := workspace.New(workspace.Settings{}).ScopeOf(filepath.Join(s.folder, "a.ll"))
		s.must(err)
		var want, got []string
		for _, d := range scope.Load(string(text)).Check() {
			want = append(want, fmt.Sprint(endOf(string(text[:d.Span.Start])), endOf(string(text[:d.Span.End])), d.Rule, " ", d.Message, len(d.Notes)))
		}
		for _, d := range s.open(string(text)) {
			got = append(got, fmt.Sprint(d.Range.Start, d.Range.End, d.Code, " ", d.Message, len(d.RelatedInformation)))
		}
		equal(t, path, got, want)
		total += len(got)
	}
	if total == 0 {
		t.Error("no fixture has a finding")
	}
}

func TestFixtures(t *testing.T) {
	const wrongOnPurpose = "; RUN: not llvm-as %s\n" + pastEnd
	s := start(t)
	equal(t, "wrong on purpose", codes(s.open(wrongOnPurpose)), "")
	included := startWith(t, workspace.Settings{IncludeInvalid: true}, object{})
	equal(t, "included", codes(included.open(wrongOnPurpose)), outOfRange)

	found := s.open("; RUN: split-file %s %t\n;--- a.ll\n" + target + "%node = type { i64 }\n;--- notes.txt\n%node text\n;--- b.ll\n" + pastEnd)
	if codes(found) != outOfRange {
		t.Fatalf("got %+v", found)
	}
	equal(t, "in a part", found[0].Range, s.find("i32 3"))
	equal(t, "the part's own type", s.definition(s.find("getelementptr ", "%node").Start).Range, s.find("b.ll\n"+target, "%node"))
	equal(t, "outside the modules", s.hover(s.find("%node text").Start), nil)
	equal(t, "hints", s.hints(nil), []hint{{s.find("{ i64 }").End, "size 8"}, {s.find("i32 }").End, "size 24"}})
}

func TestConfiguration(t *testing.T) {
	s := start(t)
	touch := func() []lspclient.Diagnostic { return s.edit(lspclient.Range{}, " ") }
	s.configure("[rules]\n" + outOfRange + " = 'warning'\n")
	equal(t, "severity", s.open(pastEnd)[0].Severity, 2)

	s.configure("exclud = []\n")
	found := touch()
	if len(found) != 1 || !strings.Contains(found[0].Message, ".irlayout.toml:1: unknown key 'exclud'") {
		t.Errorf("under a faulty configuration: %+v", found)
	}
	equal(t, "hints under it", s.hints(nil), nil)

	s.configure("exclude = ['a.ll']\n")
	equal(t, "excluded", codes(touch()), "")
	equal(t, "hints though excluded", len(s.hints(nil)), 1)

	s.configure("target = 'i686-unknown-linux-gnu'\n")
	s.open("%T = type { ptr }")
	equal(t, "target", s.hints(nil)[0].Label, "size 4")
}

func TestFlagsOverrideConfiguration(t *testing.T) {
	rule, _ := check.Lookup(outOfRange)
	s := startWith(t, workspace.Settings{Enable: []check.Rule{rule}}, object{})
	s.configure("[rules]\n" + outOfRange + " = 'off'\n")
	equal(t, "enabled", codes(s.open(pastEnd)), outOfRange)
}

func TestWatchedConfiguration(t *testing.T) {
	s := startWith(t, workspace.Settings{}, object{"workspace": object{
		"didChangeWatchedFiles": object{"dynamicRegistration": true}, "inlayHint": object{"refreshSupport": true},
	}})
	registration, err := s.Await("client/registerCapability")
	if err != nil || !strings.Contains(string(registration), `"**/.irlayout.toml"`) {
		t.Fatalf("registered %s, %v", registration, err)
	}
	equal(t, "before", codes(s.open(pastEnd)), outOfRange)
	s.configure("[rules]\n" + outOfRange + " = 'off'\n")
	s.must(s.Notify(t.Context(), methodWatch, object{"changes": []object{{"uri": lspclient.URI(s.folder) + "/.irlayout.toml", "type": 1}}}))
	_, err = s.Await("workspace/inlayHint/refresh")
	s.must(err)
	equal(t, "after", codes(s.diagnostics()), "")
}

func TestDocumentURIs(t *testing.T) {
	s := start(t)
	s.configure("exclude = ['é 100%#/**', '-']\n[rules]\n" + outOfRange + " = 'warning'\n")
	s.uri = lspclient.URI(s.folder) + "/%C3%A9%20100%25%23/a.ll"
	equal(t, "percent-encoded", codes(s.open(pastEnd)), "")
	s.uri = "untitled:Untitled-1"
	equal(t, "an untitled buffer follows the root's configuration", s.open(pastEnd)[0].Severity, 2)
	s.uri = "file:///c%3A/Users/me/a.ll"
	equal(t, "with a drive", s.open(pastEnd)[0].RelatedInformation[0].Location.URI, s.uri)
}

func TestPathOfURI(t *testing.T) {
	for _, c := range []struct{ uri, unix, windows string }{
		{"file:///a%20b/%F0%9F%98%80.ll", "/a b/😀.ll", `\a b\😀.ll`},
		{"file:/a.ll", "/a.ll", `\a.ll`},
		{"FILE://localhost/a.ll", "/a.ll", `\a.ll`},
		{"file:///100%/a#b?.ll", "/100%/a#b?.ll", `\100%\a#b?.ll`},
		{"file:///c%3A/src/a.ll", "/c:/src/a.ll", `c:\src\a.ll`},
		{"file:///C:/src/a.ll", "/C:/src/a.ll", `C:\src\a.ll`},
		{"file://C:/src/a.ll", "", `C:\src\a.ll`},
		{"file://server/share/a.ll", "", `\\server\share\a.ll`},
		{"file://", "", ""},
		{"untitled:Untitled-1", "", ""},
		{"git:/src/a.ll?ref", "", ""},
	} {
		equal(t, c.uri, [2]string{pathOn(false, c.uri), pathOn(true, c.uri)}, [2]string{c.unix, c.windows})
	}
}

func TestManyFindingsAreCutErrorsFirst(t *testing.T) {
	text := node + "define void @f() {\n  %a = alloca i8\n" + strings.Repeat("  store i16 0, ptr %a, align 1\n", mostFindings+5) +
		"  %p = getelementptr %node, ptr %a, i32 0, i32 3\n  ret void\n}\n"
	found := start(t).open(text)
	equal(t, "count", len(found), mostFindings+1)
	equal(t, "notice", found[0].Message, "1000 of 1006 findings are shown, errors first; 'irlayout check' prints them all")
	equal(t, "last", found[mostFindings].Code, outOfRange)
}
