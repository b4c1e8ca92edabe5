// Package config reads .irlayout.toml, and finds the one that governs a file.
package config

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/bmatcuk/doublestar/v4"

	"github.com/irlayout/irlayout/check"
	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/layout"
)

// FileName is the name of a configuration file.
const FileName = ".irlayout.toml"

// Config is one configuration file. The zero value is what holds where there is none.
type Config struct {
	Target     *layout.Layout // nil if it names none
	Severities map[diag.Rule]diag.Severity

	folder  string
	exclude []string
}

// Parse reads the text of the configuration file at the absolute path file.
func Parse(file, text string) (*Config, error) {
	c, err := parse(text)
	if located, ok := errors.AsType[toml.ParseError](err); ok {
		return nil, fmt.Errorf("%s:%d:%d: %s", file, located.Position.Line, located.Position.Col, located.Message)
	}
	if bad, ok := errors.AsType[*settingError](err); ok {
		at := locate(text, bad.word)
		return nil, fmt.Errorf("%s:%d:%d: %w", file, at.Line, at.Column, bad.error)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	c.folder = filepath.Dir(file)
	return c, nil
}

// settingError is a fault in a key or a value, which word spells.
type settingError struct {
	error
	word string
}

// locate finds word outside the comments of text, since the TOML library keeps no positions of keys.
func locate(text, word string) diag.Position {
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "#")
		for _, after := range []string{`"`, "'", " ", "=", "]", "."} {
			if column := strings.Index(line, word+after); column >= 0 {
				return diag.Position{Line: i + 1, Column: column + 1}
			}
		}
	}
	return diag.Position{Line: 1, Column: 1}
}

func parse(text string) (*Config, error) {
	var written struct {
		Exclude []string          `toml:"exclude"`
		Target  string            `toml:"target"`
		Rules   map[string]string `toml:"rules"`
	}
	meta, err := toml.Decode(text, &written)
	if err != nil {
		return nil, err
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return nil, unknownKey(unknown[0][0])
	}
	c := &Config{exclude: written.Exclude, Severities: map[diag.Rule]diag.Severity{}}
	for i, pattern := range c.exclude {
		if !doublestar.ValidatePattern(pattern) {
			return nil, &settingError{fmt.Errorf("the exclude pattern '%s' is malformed", pattern), pattern}
		}
		c.exclude[i] = strings.TrimPrefix(path.Clean(pattern), "/")
	}
	if meta.IsDefined("target") {
		if c.Target, err = TargetLayout(written.Target); err != nil {
			return nil, &settingError{err, written.Target}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(written.Rules)) {
		rule, err := check.Lookup(name)
		if err == nil {
			c.Severities[rule.Name], err = parseSeverity(written.Rules[name])
		}
		if err != nil {
			return nil, &settingError{err, name}
		}
	}
	return c, nil
}

func unknownKey(key string) error {
	if _, err := check.Lookup(key); err == nil {
		return &settingError{fmt.Errorf("unknown key '%s'; a rule's severity goes under [rules]", key), key}
	}
	nearest, _ := diag.Nearest(key, []string{"exclude", "target", "rules"})
	return &settingError{fmt.Errorf("unknown key '%s'; did you mean '%s'?", key, nearest), key}
}

func parseSeverity(text string) (diag.Severity, error) {
	var names []string
	for _, severity := range []diag.Severity{diag.Error, diag.Warning, diag.Off} {
		if names = append(names, severity.String()); text == severity.String() {
			return severity, nil
		}
	}
	nearest, _ := diag.Nearest(text, names)
	return diag.Off, fmt.Errorf("a severity is 'error', 'warning' or 'off', not '%s'; did you mean '%s'?", text, nearest)
}

// TargetLayout returns the datalayout of a triple that the user named, for whom an unknown one is an error.
func TargetLayout(triple string) (*layout.Layout, error) {
	target, known := layout.ForTriple(triple)
	if !known {
		return nil, fmt.Errorf("unknown target '%s'; give a triple such as x86_64-unknown-linux-gnu, aarch64-apple-macosx or wasm32", triple)
	}
	return layout.Parse(target.Datalayout)
}

// Excludes reports whether a pattern matches the file at an absolute path, or a folder that holds it.
func (c *Config) Excludes(file string) bool {
	if len(c.exclude) == 0 {
		return false
	}
	relative, err := filepath.Rel(c.folder, file)
	for relative = filepath.ToSlash(relative); err == nil && relative != "."; relative = path.Dir(relative) {
		if slices.ContainsFunc(c.exclude, func(pattern string) bool { return doublestar.MatchUnvalidated(pattern, relative) }) {
			return true
		}
	}
	return false
}
