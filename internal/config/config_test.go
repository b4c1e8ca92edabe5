package config

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/irlayout/irlayout/diag"
)

func TestParse(t *testing.T) {
	want := map[diag.Rule]diag.Severity{"misaligned-access": diag.Error, "syntax": diag.Off}
	for _, rules := range []string{
		"[rules]\r\nmisaligned-access = 'error' # why\r\nsyntax = 'off'",
		"rules = { misaligned-access = 'error', syntax = 'off' }",
		"rules.misaligned-access = 'error'\nrules.syntax = 'off'",
	} {
		c, err := Parse(FileName, "target = 'wasm32'\n"+rules)
		if err != nil {
			t.Fatal(err)
		}
		if !maps.Equal(c.Severities, want) || !strings.Contains(c.Target.String(), "-p:32:32-") {
			t.Errorf("%q gives %v and %v", rules, c.Severities, c.Target)
		}
	}
}

func TestFaultsAreLocated(t *testing.T) {
	for text, want := range map[string]string{
		"exclude = ['exclud']\nexclud = []":  "2: unknown key 'exclud'; did you mean 'exclude'?",
		"Target = 'wasm32'":                  "1: unknown key 'Target'; did you mean 'target'?",
		"\n[rule]\nsyntax = 'off'":           "2: unknown key 'rule'; did you mean 'rules'?",
		"\n[tool.irlayout]":                  "2: unknown key 'tool'",
		"syntax = 'off'":                     "1: unknown key 'syntax'; a rule's severity goes under [rules]",
		"[rules]\ntarget = 'wasm32'":         "2: unknown rule 'target'; that key goes above [rules]",
		"[rules]\nmisaligned_access = 'off'": "2: unknown rule 'misaligned_access'; did you mean 'misaligned-access'?",
		"[rules]\nsyntax = 'warn'":           "2: a severity is 'error', 'warning' or 'off', not 'warn'; did you mean 'warning'?",
		"[rules]\nsyntax = false":            "2: 'syntax' takes a severity",
		"[rules]\nsyntax.a = 'off'":          "2: 'syntax' takes a severity",
		"[rules]\nsyntax = off":              "2: expected value",
		"rules = 3":                          "1: 'rules' is a table",
		"[[rules]]\nsyntax = 'off'":          "1: 'rules' is a table",
		"target = 'pdp11'":                   "1: unknown target 'pdp11'",
		"target = ['wasm32']":                "1: 'target' takes a triple",
		"exclude = 'a'":                      "1: 'exclude' takes a list",
		"exclude = [1]":                      "1: 'exclude' takes a list",
		"exclude = [{ a = { b = 1 } }]":      "1: 'exclude' takes a list",
		"exclude = ['[']":                    "1: the exclude pattern '[' is malformed",
		"exclude = ['!a']":                   "1: the exclude pattern '!a' starts with '!'",
		"exclude = ['../a']":                 "1: the exclude pattern '../a' names nothing",
		"exclude = ['']":                     "1: the exclude pattern '' names nothing",
	} {
		if _, err := Parse("f", text); err == nil || !strings.HasPrefix(err.Error(), "f:"+want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestExcludes(t *testing.T) {
	top := t.TempDir()
	c, err := Parse(filepath.Join(top, FileName), `exclude = ["third_party/**", "./gen/", "/*.old.ll", "**/lexer.ll", "{a,b}/x.ll"]`)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{
		"third_party/a/b.ll": true, "src/third_party/b.ll": false, "third_party.ll": false,
		"gen/a/b.ll": true, "general/b.ll": false,
		"a.old.ll": true, "src/a.old.ll": false,
		"lexer.ll": true, "a/b/lexer.ll": true,
		"b/x.ll": true, "c/x.ll": false,
	} {
		if got := c.Excludes(filepath.Join(top, name)); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestFinder(t *testing.T) {
	top := t.TempDir()
	for name, text := range map[string]string{
		FileName:                      "target = 'wasm32'",
		"near/" + FileName:            "\xFF\xFE#\x00\n\x00",
		"faulty/" + FileName:          "a = 1",
		"folder/" + FileName + "/a.c": "",
		"file.ll":                     "",
	} {
		path := filepath.Join(top, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	var finder Finder
	for name, hasTarget := range map[string]bool{"a.ll": true, "not/yet/a.ll": true, "file.ll/a.ll": true, "near/b/a.ll": false} {
		if c, err := finder.For(filepath.Join(top, name)); err != nil || (c.Target != nil) != hasTarget {
			t.Errorf("%s: got %v, %v", name, c, err)
		}
	}
	for name, want := range map[string]string{"faulty/b/a.ll": "unknown key 'a'", "folder/a.ll": "not a regular file"} {
		if _, err := finder.For(filepath.Join(top, name)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
