// Package config reads .irlayout.toml, and finds the one that governs a file.
package config

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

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
