package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/table"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

// selection is how each --type has fared. One fails only if it matches nothing in any file.
type selection struct {
	searches []search
	modules  int
	held     bool // some chosen type holds the byte at --offset
}

type search struct {
	pattern  string
	matched  bool
	notAType error
	nearest  string // "" if no type has a name
	distance int
}

func newSelection(patterns []string) (s selection) {
	for _, pattern := range patterns {
		s.searches = append(s.searches, search{pattern: pattern})
	}
	return s
}

// choose returns the types of one module that the patterns stand for.
func (s *selection) choose(p *table.Printer, m *irread.Module, offset *uint64) (subjects []table.Subject) {
	s.modules++
	for i := range s.searches {
		outcome := search{pattern: s.searches[i].pattern}
		found, err := p.Select(outcome.pattern)
		if outcome.matched, outcome.notAType = err == nil, err; err != nil {
			outcome.nearest, outcome.distance = nearestType(m, outcome.pattern)
		}
		s.searches[i].add(outcome)
		subjects = append(subjects, found...)
	}
	s.held = s.held || (offset != nil && slices.ContainsFunc(subjects, func(subject table.Subject) bool { return p.Holds(subject, *offset) }))
	return subjects
}

// nearestType compares with names as the source has them too, since --type takes those.
func nearestType(m *irread.Module, pattern string) (nearest string, distance int) {
	var names []string
	for _, def := range m.Types {
		names = append(names, def.Name, irtype.SourceName(def.Name))
	}
	nearest, distance = diag.Nearest(strings.Trim(pattern, `%"*`), names)
	if len(names) == 0 {
		return "", 0
	}
	return m.Types[slices.Index(names, nearest)/2].Name, distance
}

func (s *selection) add(other selection) {
	s.modules, s.held = s.modules+other.modules, s.held || other.held
	for i, outcome := range other.searches {
		s.searches[i].add(outcome)
	}
}

func (s *search) add(other search) {
	s.matched = s.matched || other.matched
	if s.notAType == nil {
		s.notAType = other.notAType
	}
	if other.nearest != "" && (s.nearest == "" || other.distance < s.distance) {
		s.nearest, s.distance = other.nearest, other.distance
	}
}

func (s *selection) failures(hadFiles bool, offset *uint64) (failures []error) {
	if s.modules == 0 {
		return nil
	}
	for _, search := range s.searches {
		if !search.matched {
			failures = append(failures, search.failure(hadFiles))
		}
	}
	if failures == nil && offset != nil && !s.held {
		return []error{fmt.Errorf("no field lies at --offset %d", *offset)}
	}
	return failures
}

func (s *search) failure(hadFiles bool) error {
	const longest = 200
	pattern := diag.Excerpt(s.pattern, longest)
	switch {
	case table.IsLiteral(s.pattern):
		return fmt.Errorf("--type '%s' is not a type: %w", pattern, s.notAType)
	case !hadFiles:
		return fmt.Errorf("--type '%s' needs a file to look in, or must be spelled out, as in '{i8, i64}'", pattern)
	case s.nearest == "":
		return fmt.Errorf("--type '%s' matches nothing, as no type has a name", pattern)
	case s.distance > 1+len(s.pattern)/3:
		return fmt.Errorf("--type '%s' matches nothing; without it, every struct is shown", pattern)
	}
	return fmt.Errorf("--type '%s' matches nothing; did you mean '%s'?", pattern, diag.Excerpt(s.nearest, longest))
}
