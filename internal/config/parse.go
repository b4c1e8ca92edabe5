package config

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/bmatcuk/doublestar/v4"

	"github.com/irlayout/irlayout/check"
	"github.com/irlayout/irlayout/diag"
)

const (
	excludeKey = "exclude"
	targetKey  = "target"
	rulesKey   = "rules"
)

// Parse reads the text of the configuration file at the absolute path file.
func Parse(file, text string) (*Config, error) {
	c := &Config{folder: filepath.Dir(file), Severities: map[diag.Rule]diag.Severity{}}
	err := forEachKey(text, c.set)
	if located, ok := errors.AsType[toml.ParseError](err); ok {
		return nil, fmt.Errorf("%s:%d: %s", file, located.Position.Line, located.Message)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return c, nil
}

// visitor receives a value. The TOML library tells where a key is only in the error that comes of such a call.
type visitor func(value any) error

func (v visitor) UnmarshalTOML(value any) error { return v(value) }

// forEachKey calls set for each key of a TOML text, in the order written, until it fails.
func forEachKey(text string, set func(toml.Key, any) error) error {
	var top map[string]toml.Primitive
	meta, err := toml.Decode(text, &top)
	if err != nil {
		return err
	}
	for _, key := range meta.Keys() {
		value := top[key[0]]
		for _, name := range key[1:] {
			var table map[string]toml.Primitive
			if err := meta.PrimitiveDecode(value, &table); err != nil {
				return err
			}
			if inner, ok := table[name]; ok {
				value = inner
			}
		}
		visit := visitor(func(value any) error { return set(key, value) })
		if err := meta.PrimitiveDecode(value, &visit); err != nil {
			return err
		}
	}
	return nil
}

func (c *Config) set(key toml.Key, value any) (err error) {
	switch key[0] {
	case excludeKey:
		patterns, ok := value.([]any)
		if !ok || len(key) > 1 {
			return errNotPatterns
		}
		return c.setExclude(patterns)
	case targetKey:
		triple, ok := value.(string)
		if !ok || len(key) > 1 {
			return errors.New(`'target' takes a triple in quotes, as in target = "x86_64-unknown-linux-gnu"`)
		}
		c.Target, err = TargetLayout(triple)
		return err
	case rulesKey:
		if len(key) > 1 {
			return c.setSeverity(key[1:], value)
		}
		if _, ok := value.(map[string]any); !ok {
			return errors.New(`'rules' is a table: write [rules], and under it lines such as misaligned-access = "error"`)
		}
		return nil
	}
	if _, err := check.Lookup(key[0]); err == nil {
		return fmt.Errorf("unknown key '%s'; a rule's severity goes under [rules]", key[0])
	}
	nearest, _ := diag.Nearest(key[0], []string{excludeKey, targetKey, rulesKey})
	return fmt.Errorf("unknown key '%s'; did you mean '%s'?", key[0], nearest)
}

var errNotPatterns = errors.New(`'exclude' takes a list of patterns, as in exclude = ["third_party/**"]`)

func (c *Config) setExclude(patterns []any) error {
	for _, value := range patterns {
		pattern, ok := value.(string)
		clean := strings.TrimPrefix(path.Clean(pattern), "/")
		switch {
		case !ok:
			return errNotPatterns
		case !doublestar.ValidatePattern(clean):
			return fmt.Errorf("the exclude pattern '%s' is malformed", pattern)
		case strings.HasPrefix(pattern, "!"):
			return fmt.Errorf("the exclude pattern '%s' starts with '!', but a pattern cannot bring files back", pattern)
		case clean == "" || clean == "." || strings.HasPrefix(clean+"/", "../"):
			return fmt.Errorf("the exclude pattern '%s' names nothing inside this file's folder", pattern)
		}
		c.exclude = append(c.exclude, clean)
	}
	return nil
}

func (c *Config) setSeverity(key toml.Key, value any) error {
	if key[0] == excludeKey || key[0] == targetKey {
		return fmt.Errorf("unknown rule '%s'; that key goes above [rules]", key[0])
	}
	rule, err := check.Lookup(key[0])
	if err != nil {
		return err
	}
	text, ok := value.(string)
	if !ok || len(key) > 1 {
		return fmt.Errorf(`'%s' takes a severity: "error", "warning" or "off"`, rule.Name)
	}
	var names []string
	for _, severity := range []diag.Severity{diag.Error, diag.Warning, diag.Off} {
		if names = append(names, severity.String()); text == severity.String() {
			c.Severities[rule.Name] = severity
			return nil
		}
	}
	nearest, _ := diag.Nearest(text, names)
	return fmt.Errorf("a severity is 'error', 'warning' or 'off', not '%s'; did you mean '%s'?", text, nearest)
}
