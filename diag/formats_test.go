package diag

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"
	"unicode/utf8"
)

type writer func(io.Writer, *File, []Diagnostic) error

var formats = map[string]writer{
	"text":     func(w io.Writer, f *File, d []Diagnostic) error { return WriteText(w, f, d, Style{}) },
	"snippets": func(w io.Writer, f *File, d []Diagnostic) error { return WriteText(w, f, d, Style{Snippets: true}) },
	"json":     WriteJSON,
	"github":   WriteGitHub,
	"sarif": func(w io.Writer, f *File, d []Diagnostic) error {
		var log SARIF
		return errors.Join(log.Add(f, d), log.Write(w))
	},
}

func render(t *testing.T, format string, file *File, findings []Diagnostic) string {
	t.Helper()
	var out strings.Builder
	if err := formats[format](&out, file, findings); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestJSON(t *testing.T) {
	file, findings := marked("é «a\nbc» d")
	want := `{"file":"a.ll","line":1,"column":4,"endLine":2,"endColumn":3,"severity":"warning","rule":"r","message":"m","notes":[]}` + "\n"
	if got := render(t, "json", file, findings); got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestGitHub(t *testing.T) {
	file, findings := marked("a «bc»\nd")
	file.Name = "x,y:%0A\n.ll"
	findings[0].Message = "%a::b, %0A"
	findings[0].Notes = []Note{{Span{5, 6}, "%n"}}
	findings = append(findings, Diagnostic{Span: Span{2, 6}, Severity: Error, Rule: "s", Message: "m"})
	want := `::warning file=x%2Cy%3A%250A%0A.ll,line=1,col=3,endColumn=5,title=r::%25a::b, %250A (x,y:%250A\0A.ll:1:3)%0Anote: %25n (line 2)
::error file=x%2Cy%3A%250A%0A.ll,line=1,endLine=2,title=s::m (x,y:%250A\0A.ll:1:3)
`
	if got := render(t, "github", file, findings); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

const hostile = "::error::%0A ##[error]a \x1b[2J\u009b2J\x7f\u202e\U000E0001\r\n::error::b\u2028"

func TestNamesStayText(t *testing.T) {
	name := hostile + "\xff"
	file := &File{Name: name, Text: name}
	whole := Span{0, int32(len(name))}
	findings := []Diagnostic{{whole, Error, "r", name, []Note{{whole, name}}, &Fix{name, []Edit{{whole, name}}}}}
	for format, lines := range map[string]int{"text": 2, "snippets": 6, "json": 1, "github": 1, "sarif": 2} {
		out := render(t, format, file, findings)
		if strings.Count(out, "\n") != lines || !utf8.ValidString(out) || strings.Contains(out, "##[") ||
			strings.ContainsAny(out, "\x1b\u009b\x7f\u202e\U000E0001\r\u2028") {
			t.Errorf("%s: %q", format, out)
		}
		for line := range strings.Lines(out) {
			if strings.HasPrefix(strings.TrimSpace(line), "::") != (format == "github") {
				t.Errorf("%s: %q", format, line)
			}
		}
	}
}

func TestJSONKeepsNamesWhole(t *testing.T) {
	file, findings := marked("«a»")
	file.Name = hostile
	var got struct{ File string }
	if err := json.Unmarshal([]byte(render(t, "json", file, findings)), &got); err != nil || got.File != hostile {
		t.Errorf("got %q, %v", got.File, err)
	}
}

// A format that read the line once for each finding would read 200 GB here, and never end.
func TestManyFindingsOnOneLine(t *testing.T) {
	const count, item = 100_000, "é😀 0123456789abc"
	file := &File{Name: "a.ll", Text: strings.Repeat(item, count)}
	findings := make([]Diagnostic, count)
	for i := range findings {
		findings[i] = Diagnostic{Span: Span{int32(i * len(item)), int32(len(file.Text))}, Severity: Error, Rule: "r", Message: "needle"}
	}
	for format, write := range formats {
		var out bytes.Buffer
		if err := write(&out, file, findings); err != nil {
			t.Fatal(err)
		}
		if got := bytes.Count(out.Bytes(), []byte("needle")); got != count || out.Len() > 400*count {
			t.Errorf("%s: %d findings in %d bytes", format, got, out.Len())
		}
	}
}

func TestWriteErrorsAreReturned(t *testing.T) {
	reader, closed := io.Pipe()
	reader.CloseWithError(nil)
	for format, write := range formats {
		file, findings := marked("«a»")
		if err := write(closed, file, findings); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}
