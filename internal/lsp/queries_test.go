package lsp

import (
	"slices"
	"strings"
	"testing"

	"github.com/irlayout/irlayout/internal/lspclient"
	"github.com/irlayout/irlayout/internal/table"
	"github.com/irlayout/irlayout/internal/workspace"
	"github.com/irlayout/irlayout/irread"
)

type hovered struct {
	Contents struct{ Kind, Value string }
	Range    lspclient.Range
}

type hint struct {
	Position lspclient.Position
	Label    string
}

func (s *session) hover(p lspclient.Position) (h *hovered) {
	s.t.Helper()
	s.ask("hover", object{"position": p}, &h)
	return h
}

func (s *session) hoverHolds(p lspclient.Position, want string) {
	s.t.Helper()
	if h := s.hover(p); h == nil || !strings.Contains(h.Contents.Value, want) {
		s.t.Errorf("hover at %v is %+v, which lacks %q", p, h, want)
	}
}

func (s *session) definition(p lspclient.Position) (l *lspclient.Location) {
	s.t.Helper()
	s.ask("definition", object{"position": p}, &l)
	return l
}

func (s *session) hints(within *lspclient.Range) (hints []hint) {
	s.t.Helper()
	if within == nil {
		within = &lspclient.Range{End: endOf(s.text)}
	}
	s.ask("inlayHint", object{"range": within}, &hints)
	return hints
}

const list = node + `%outer = type { i32, [2 x %node] }
%hidden = type opaque
%broken = type { i8, %missing }
%lanes = type { <vscale x 2 x i64> }
; irlayout:assert sizeof(%node ) == 24
@g = global %node zeroinitializer
@h = global ptr getelementptr (i16, ptr getelementptr (%node, ptr @g, i32 0, i32 1), i32 1)
define void @f(ptr byval(%node) %n, i64 %i) {
  %p = getelementptr %node, ptr %n, i64 %i, i32 2 ; not %node
  %q = getelementptr %node, ptr %n, i64 0, i32 9
  ret void
}
!0 = !{%node poison}
`

func TestTypeNames(t *testing.T) {
	s := start(t)
	s.open(list)
	m := irread.Load(list, irread.Options{})
	var want strings.Builder
	s.must(table.Write(&want, m, m.Types[0].Type))
	for _, before := range []string{target, "2 x ", "sizeof(", "global ", "getelementptr (", "byval(", "%q = getelementptr ", "!{"} {
		name := s.find(before, "%node")
		for _, p := range []lspclient.Position{name.Start, {Line: name.End.Line, Character: name.End.Character - 1}} {
			equal(t, "hover after "+before, s.hover(p), &hovered{struct{ Kind, Value string }{"markdown", "```text\n" + want.String() + "```"}, name})
		}
		equal(t, "definition after "+before, s.definition(name.End), &lspclient.Location{URI: s.uri, Range: s.find("%node")})
	}
	s.hoverHolds(s.find("%node").Start, "size 24, align 8")
	for _, nothing := range []lspclient.Range{s.find("not ", "%node"), s.find("%missing"), s.find("ret"), s.find("== ", "24"), s.find("sizeof")} {
		equal(t, "hover", s.hover(nothing.Start), nil)
		equal(t, "definition", s.definition(nothing.Start), nil)
	}
	if text := s.hover(s.find("%broken").Start).Contents.Value; strings.Contains(text, "align") {
		t.Errorf("a faulty struct has a layout: %s", text)
	}
}

func TestTypeNamesBelowAHalfWrittenLine(t *testing.T) {
	const line = `@"half" = global [2 x { i8, %"s😀" }] zeroinitializer, section "data"`
	const below = `
define void @f(ptr %p) {
  %"é" = getelementptr %"s😀", ptr %p, i32 0, i32 1
  ret void
}
`
	s := start(t)
	for end := range line {
		s.open(`%"s😀" = type { i8, i32 }` + "\n" + line[:end] + below)
		use := s.find("getelementptr ", `%"s😀"`).Start
		equal(t, "definition below "+line[:end], s.definition(use), &lspclient.Location{URI: s.uri, Range: s.find(`%"s😀"`)})
		s.hoverHolds(use, "size 8, align 4")
	}
}

func TestValuesThatShareATypesName(t *testing.T) {
	s := start(t)
	s.open(target + `%0 = type { i64 }
%1 = type { i8 }
%b = type { i8 }
define i32 @f(i32 %0, ptr %p) {
b:
  %1 = load %1, ptr %p
  %2 = add i32 %0, %0
  %3 = phi i32 [ %0, %b ]
  %4 = call %0 @g(i32 noundef %0, %1 %1)
  %5 = extractvalue %1 %1, 0
  br label %b
}`)
	for _, c := range []struct {
		before string
		isType bool
	}{
		{"@f(i32 ", false}, {"b:\n  ", false}, {"load ", true}, {"add i32 ", false}, {"add i32 %0, ", false}, {"[ ", false},
		{"[ %0, ", false}, {"call ", true}, {"noundef ", false}, {"noundef %0, ", true}, {"noundef %0, %1 ", false},
		{"extractvalue ", true}, {"extractvalue %1 ", false}, {"label ", false},
	} {
		equal(t, "a type after "+c.before, s.definition(s.find(c.before, "%").Start) != nil, c.isType)
	}
}

func TestHoverOnGEPs(t *testing.T) {
	s := start(t)
	s.open(list)
	for _, at := range []lspclient.Range{s.find("%p"), s.find("%p = ", "getelementptr"), s.find("i64 %i, i32 ", "2")} {
		s.hoverHolds(at.Start, "%node[%i].2 at offset 16 + 24 * %i")
	}
	s.hoverHolds(s.find("i16").Start, "i16[1] at offset 2")
	s.hoverHolds(s.find("ptr @g").Start, "%node.1 at offset 8")
	s.hoverHolds(s.find("i32 9").Start, "cannot be followed")
}

func TestHoverKeepsNamesAsText(t *testing.T) {
	const text = target + "%\"\\0A````\\0A[x](command:y) <img>\\1B\" = type { i8 }"
	s := start(t)
	s.open(text)
	value := s.hover(s.find("%").Start).Contents.Value
	inner, opened := strings.CutPrefix(value, "`````text\n")
	inner, closed := strings.CutSuffix(inner, "\n`````")
	if !opened || !closed || strings.Contains(inner, "\n`") || strings.Contains(inner, "\x1b") || !strings.Contains(inner, "[x](command:y) <img>") {
		t.Errorf("got %q", value)
	}
	plain := startWith(t, workspace.Settings{}, object{})
	plain.open(text)
	equal(t, "without Markdown", plain.hover(s.find("%").Start).Contents, struct{ Kind, Value string }{"plaintext", inner})
}

func TestHoverSaysWhatItAssumesAndCuts(t *testing.T) {
	s := start(t)
	s.open("%T = type { i8" + strings.Repeat(", i8", 2*mostHoverLines) + " }")
	s.hoverHolds(lspclient.Position{}, "more lines; 'irlayout layout' prints the table")
	s.hoverHolds(lspclient.Position{}, "LLVM's default datalayout")
}

func TestInlayHints(t *testing.T) {
	s := start(t)
	s.open(list)
	all := []hint{
		{s.find("ptr, i32 }").End, "size 24"},
		{s.find("%node] }").End, "size 56"},
		{s.find("i64> }").End, "size 16 * vscale"},
		{s.find("i32 0, i32 1)").End, "offset 8"},
		{s.find("), i32 1)").End, "offset 2"},
		{s.find("%i, i32 2").End, "offset 16 + 24 * %i"},
	}
	equal(t, "all", s.hints(nil), all)
	line := s.find("@h")
	equal(t, "one line", s.hints(&line), all[3:5])
}

func TestPositionsOutsideTheText(t *testing.T) {
	s := start(t)
	s.open(pastEnd)
	for _, p := range []lspclient.Position{{Line: 1 << 30}, {Line: -1, Character: -1}, {Line: 2, Character: 1 << 30}} {
		equal(t, "hover", s.hover(p), nil)
		equal(t, "definition", s.definition(p), nil)
		equal(t, "hints", s.hints(&lspclient.Range{Start: p, End: p}), []hint{})
		equal(t, "actions", len(s.actions(lspclient.Range{Start: p, End: p})), 0)
	}
	far := lspclient.Position{Line: 99, Character: 99}
	s.must(s.Edit(s.uri, &lspclient.Range{Start: far, End: far}, "@g = global %nowhere undef"))
	equal(t, "an edit past the end appends", codes(s.diagnostics()), outOfRange+" undefined-type")
	s.uri = "file:///never/opened.ll"
	equal(t, "a document that is not open", s.hover(far), nil)
}

type action struct {
	Title, Kind string
	Diagnostics []lspclient.Diagnostic
	Edit        struct {
		Changes map[string][]struct {
			Range   lspclient.Range
			NewText string
		}
	}
}

func (s *session) actions(at lspclient.Range, only ...string) (actions []action) {
	s.t.Helper()
	s.ask("codeAction", object{"range": at, "context": object{"diagnostics": []object{}, "only": only}}, &actions)
	return actions
}

func (s *session) apply(a action) (left []lspclient.Diagnostic) {
	s.t.Helper()
	for _, edit := range slices.Backward(a.Edit.Changes[s.uri]) {
		left = s.edit(edit.Range, edit.NewText)
	}
	return left
}

func TestCodeActions(t *testing.T) {
	faulty := byteOrderMark + strings.ReplaceAll(node+`define void @f() {
  %"😀" = alloca %node, align 1
  %p = getelementptr %node, ptr %"😀", i32 0, i64 1
  store i8 0, ptr %"😀", align 8
  ret void
}
`, "\n", "\r\n")
	indexFixed := strings.Replace(faulty, "i64 1", "i32 1", 1)
	allFixed := strings.Replace(indexFixed, "align 1", "align 8", 1)
	s := start(t)
	s.open(faulty)
	equal(t, "on a clean line", len(s.actions(s.find("ret"))), 0)
	equal(t, "of another kind", len(s.actions(s.find("%p"), "refactor", "quick")), 0)
	equal(t, "quick fixes only", len(s.actions(s.find("%p"), "quickfix")), 1)

	offered := s.actions(s.find("%p"))
	if len(offered) != 2 || codes(offered[0].Diagnostics) != "gep-index-type" {
		t.Fatalf("got %+v", offered)
	}
	equal(t, "left by one fix", codes(s.apply(offered[0])), "misaligned-access")
	equal(t, "text", s.text, indexFixed)
	offered = s.actions(s.find("store"))
	equal(t, "for the last fix", len(offered), 1)
	equal(t, "left by both", codes(s.apply(offered[0])), "")
	equal(t, "text", s.text, allFixed)
	equal(t, "with nothing to fix", len(s.actions(lspclient.Range{}, "source.fixAll")), 0)

	s.open(faulty)
	equal(t, "left by all", codes(s.apply(s.actions(lspclient.Range{}, "source.fixAll")[0])), "")
	equal(t, "text", s.text, allFixed)
}
