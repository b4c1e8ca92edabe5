// Package workspace turns a file into modules and findings, under the flags and the configuration
// that govern it. The commands and the language server all go through it, and so agree.
package workspace

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/irlayout/irlayout/check"
	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/config"
	"github.com/irlayout/irlayout/internal/fixture"
	"github.com/irlayout/irlayout/internal/source"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/layout"
)

// Settings are the flags that bear on loading and checking.
type Settings struct {
	Loader          irread.Loader
	Override        *layout.Layout
	NaturalI8       bool
	Enable, Disable []check.Rule
	IncludeInvalid  bool // check fixtures that are wrong on purpose too
}

// Workspace holds settings and the configuration files read so far. Goroutines may share it.
type Workspace struct {
	Settings
	configs    config.Finder
	workingDir func() (string, error)
}

// New returns a workspace that has read no configuration yet.
func New(settings Settings) *Workspace {
	return &Workspace{Settings: settings, workingDir: sync.OnceValues(source.WorkingDir)}
}

// Scope is what governs one file.
type Scope struct {
	Excluded bool

	name           string
	load           irread.Options
	check          check.Options
	includeInvalid bool
}

// ScopeOf finds the configuration for the file at path, which need not exist.
func (w *Workspace) ScopeOf(path string) (*Scope, error) {
	absolute := filepath.Clean(path)
	if !filepath.IsAbs(path) {
		dir, err := w.workingDir()
		if err != nil {
			return nil, err
		}
		absolute = filepath.Join(dir, path)
	}
	c, err := w.configs.For(absolute)
	if err != nil {
		return nil, err
	}
	s := &Scope{
		Excluded: path != source.Stdin && c.Excludes(absolute), name: path, includeInvalid: w.IncludeInvalid,
		load:  irread.Options{Loader: w.Loader, Override: w.Override, Fallback: c.Target},
		check: check.Options{Severities: w.severities(c)},
	}
	if w.NaturalI8 {
		s.load.RewriteDatalayout = layout.NaturalI8
	}
	return s, nil
}

func (w *Workspace) severities(c *config.Config) map[diag.Rule]diag.Severity {
	if len(w.Enable)+len(w.Disable) == 0 {
		return c.Severities
	}
	severities := map[diag.Rule]diag.Severity{}
	maps.Copy(severities, c.Severities)
	for _, rule := range w.Disable {
		severities[rule.Name] = diag.Off
	}
	for _, rule := range w.Enable {
		if severities[rule.Name] == diag.Off {
			severities[rule.Name] = rule.Severity
		}
	}
	return severities
}

// Document is a loaded file.
type Document struct {
	*Scope
	File  *diag.File
	Units []Unit // one, or one for each .ll part of a split-file fixture
}

// Unit is one module of a document.
type Unit struct {
	*irread.Module
	Span           diag.Span
	WrongOnPurpose bool
}

// Open loads a file that has been read.
func (s *Scope) Open(file *source.File) *Document {
	if file.Oversize > 0 {
		return &Document{s, &diag.File{Name: s.name}, []Unit{{Module: irread.TooLarge(file.Oversize)}}}
	}
	return s.Load(file.Text)
}

// Load loads text as the contents of the scope's file.
func (s *Scope) Load(text string) *Document {
	d := &Document{Scope: s, File: &diag.File{Name: s.name, Text: text}}
	whole := irread.Load(text, s.load)
	runLines := whole.RunLines
	if len(whole.Errors) > 0 {
		runLines = fixture.RunLines(text)
	}
	parts, header, isSplit := fixture.Split(text, runLines)
	if !isSplit {
		d.Units = []Unit{{whole, diag.Span{End: int32(len(text))}, fixture.WrongOnPurpose(runLines)}}
		return d
	}
	shared := headerComments(whole, header)
	for _, part := range parts {
		options := s.load
		options.Part, options.RunLines = &part.Span, part.RunLines
		m := irread.Load(text, options)
		m.Comments = slices.Concat(shared, m.Comments)
		d.Units = append(d.Units, Unit{m, part.Span, part.WrongOnPurpose})
	}
	return d
}

// headerComments returns, once each, the comments above the first part that hold for every part:
// all but those that speak of a line or a type.
func headerComments(whole *irread.Module, header diag.Span) []irread.Comment {
	var shared []irread.Comment
	seen := map[[2]string]bool{}
	for _, c := range whole.Comments {
		rules, _, _ := strings.Cut(c.Argument.In(whole.Text), "--")
		if key := [2]string{string(c.Verb), rules}; header.Contains(c.Span.Start) && c.Verb != irread.IgnoreVerb && c.Verb != irread.AssertVerb && !seen[key] {
			seen[key], shared = true, append(shared, c)
		}
	}
	return shared
}

// Skips reports whether Check leaves a unit out.
func (d *Document) Skips(unit Unit) bool { return unit.WrongOnPurpose && !d.includeInvalid }

// Check returns the findings of every unit that is not skipped, by position.
func (d *Document) Check() []diag.Diagnostic {
	var findings []diag.Diagnostic
	for _, unit := range d.Units {
		if !d.Skips(unit) {
			findings = append(findings, check.Run(unit.Module, d.check)...)
		}
	}
	if len(d.Units) < 2 {
		return findings
	}
	// A faulty comment in the header is found once for each part.
	diag.Sort(findings)
	return slices.CompactFunc(findings, func(a, b diag.Diagnostic) bool { return a.Span == b.Span && a.Message == b.Message })
}

// Errors returns the findings of [Document.Check] that are errors, counting skipped units too.
// They are what the commands that inspect a file say is wrong with it.
func (d *Document) Errors() []diag.Diagnostic {
	scope := *d.Scope
	scope.includeInvalid = true
	all := (&Document{&scope, d.File, d.Units}).Check()
	return slices.DeleteFunc(all, func(f diag.Diagnostic) bool { return f.Severity != diag.Error })
}
