package diag

import (
	"encoding/json"
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestSARIF(t *testing.T) {
	log := SARIF{Tool: "t", Version: "v1", Failures: []string{"cannot read c.ll"}, Rules: []RuleHelp{
		{"r", Warning, "Short.", "One\ntwo.\n\nThree.", "`md`"},
	}}
	last := []Diagnostic{{Severity: Error, Rule: "r", Message: "last"}}
	file, findings := marked("x\n😀é «ab» c")
	findings[0].Notes = []Note{{Span{0, 1}, "n"}}
	findings[0].Fix = &Fix{"f", []Edit{{findings[0].Span, "{new}"}}}
	var out strings.Builder
	if err := errors.Join(log.Add(&File{Name: "b.ll"}, last), log.Add(file, findings), log.Write(&out)); err != nil {
		t.Fatal(err)
	}
	const a = `"artifactLocation": {"uri": "a.ll", "uriBaseId": "%SRCROOT%"}`
	const region = `{"startLine": 2, "startColumn": 5, "endLine": 2, "endColumn": 7}`
	const expected = `{"$schema": "` + sarifSchema + `", "version": "2.1.0", "runs": [{
		"tool": {"driver": {"name": "t", "version": "v1", "rules": [{
			"id": "r", "shortDescription": {"text": "Short."}, "fullDescription": {"text": "One two."},
			"help": {"text": "One\ntwo.\n\nThree.", "markdown": "` + "`md`" + `"}, "defaultConfiguration": {"level": "warning"}}]}},
		"invocations": [{"executionSuccessful": false,
			"toolExecutionNotifications": [{"level": "error", "message": {"text": "cannot read c.ll"}}]}],
		"columnKind": "utf16CodeUnits",
		"results": [{
			"ruleId": "r", "level": "warning", "message": {"text": "m"},
			"locations": [{"physicalLocation": {` + a + `, "region": ` + region + `}}],
			"relatedLocations": [{"id": 1, "message": {"text": "n"},
				"physicalLocation": {` + a + `, "region": {"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 2}}}],
			"fixes": [{"description": {"text": "f"}, "artifactChanges": [{` + a + `,
				"replacements": [{"deletedRegion": ` + region + `, "insertedContent": {"text": "{new}"}}]}]}]
		}, {
			"ruleId": "r", "level": "error", "message": {"text": "last"},
			"locations": [{"physicalLocation": {"artifactLocation": {"uri": "b.ll", "uriBaseId": "%SRCROOT%"},
				"region": {"startLine": 1, "startColumn": 1, "endLine": 1, "endColumn": 1}}}]
		}]}]}`
	decode := func(text string) (value any) {
		if err := json.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		return value
	}
	if diff := cmp.Diff(decode(expected), decode(out.String())); diff != "" {
		t.Error(diff)
	}
}

func TestSARIFMessages(t *testing.T) {
	for text, want := range map[string]string{
		"[2 x { i8 }] {0}":     "[2 x {{ i8 }}] {{0}}",
		`%"\[here](http://x)"`: `%"\\\[here\](http://x)"`,
	} {
		if got := messageOf(text).Text; got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func TestSARIFURIs(t *testing.T) {
	want := map[string]sarifArtifact{
		"./a b/é#?%.ll": {"a%20b/%C3%A9%23%3F%25.ll", sourceRoot},
		"x\xff\n[.ll":   {"x%FF%0A%5B.ll", sourceRoot},
	}
	if runtime.GOOS == "windows" {
		want[`C:\a b\c.ll`] = sarifArtifact{URI: "file:///C:/a%20b/c.ll"}
	} else {
		want["/a b/c.ll"] = sarifArtifact{URI: "file:///a%20b/c.ll"}
		want[`http:a\b.ll`] = sarifArtifact{"http%3Aa%5Cb.ll", sourceRoot}
	}
	for name, artifact := range want {
		if got := artifactAt(name); got != artifact {
			t.Errorf("%q gives %v, want %v", name, got, artifact)
		}
	}
}
