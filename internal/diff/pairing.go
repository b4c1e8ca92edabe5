package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/internal/field"
	"github.com/irlayout/irlayout/irtype"
)

// Mapping pairs two structs that their names do not.
type Mapping struct{ From, To string }

// index finds the structs of a side by their names.
type index struct {
	*Side
	byName, byKey map[string][]*definition
	bySpelling    map[string][]*definition
	byLast        map[string][]string // the keys that end in a name, after their namespaces
}

func newIndex(s *Side) *index {
	x := &index{s, map[string][]*definition{}, map[string][]*definition{}, map[string][]*definition{}, map[string][]string{}}
	// In C a typedef may have the name of some other struct. The struct's own name counts first.
	for _, typedefs := range [...]bool{false, true} {
		for _, d := range s.structs {
			same := x.byKey[d.key]
			if d.typedef != typedefs || (d.typedef && same != nil && !same[0].typedef) {
				continue
			}
			if same == nil {
				x.byLast[lastComponent(d.key)] = append(x.byLast[lastComponent(d.key)], d.key)
			}
			x.byName[d.name], x.byKey[d.key] = append(x.byName[d.name], d), append(same, d)
			spelled := spelling(d.name)
			x.bySpelling[spelled] = append(x.bySpelling[spelled], d)
			// rustc's IR leaves the crate out of the names of its own types.
			if crate, within, _ := strings.Cut(spelled, "::"); strings.HasSuffix(within, ">") && !strings.Contains(crate, "<") {
				x.bySpelling[within] = append(x.bySpelling[within], d)
			}
		}
	}
	return x
}

// candidates returns the structs of b that d, a struct of a, may stand for.
// certain is false if the name is too common to say that it must be one of them.
func candidates(d *definition, a, b *index) (found []*definition, certain bool) {
	if d.incidental() {
		return nil, false
	}
	alike := b.bySpelling[spelling(d.name)]
	if found = b.byName[d.name]; found != nil {
		// Two modules may number the same structs differently.
		const mostRenumbered = 64
		return slices.Concat(found, alike[:min(len(alike), mostRenumbered)]), true
	}
	hasArguments := strings.HasSuffix(spelling(d.name), ">")
	if hasArguments && alike != nil {
		return alike, true
	}
	keys := slices.Concat([]string{d.key}, a.synonyms[d.key], b.synonyms[d.key])
	if qualified := b.byLast[d.key]; len(qualified) == 1 && a.byKey[qualified[0]] == nil {
		keys = append(keys, qualified[0])
	}
	for _, key := range keys {
		if found = b.byKey[key]; found != nil {
			// Either side may lack the other's instances of a template.
			isOnlyInstance := !hasArguments && len(found)+len(a.byKey[d.key]) == 2
			return found, isOnlyInstance || !strings.Contains(found[0].name, "<")
		}
	}
	return nil, false
}

// spelling is a struct's name in its source, with its template arguments, however they are spaced.
func spelling(name string) string { return strings.ReplaceAll(irtype.SourceName(name), " ", "") }

// named returns the structs that a name in --map stands for.
func (x *index) named(name string) ([]*definition, error) {
	bare := field.BareName(name)
	if found := x.byName[bare]; found != nil {
		return found, nil
	}
	for _, keyword := range [...]string{"struct ", "class ", "union "} {
		bare = strings.TrimPrefix(bare, keyword)
	}
	for _, found := range [...][]*definition{x.byName[irtype.SourceName(bare)], x.byKey[keyOf(bare)]} {
		if found != nil {
			return found, nil
		}
	}
	for _, key := range x.synonyms[keyOf(bare)] {
		if found := x.byKey[key]; found != nil {
			return found, nil
		}
	}
	if slices.ContainsFunc(x.unsized, func(d *definition) bool { return d.key == keyOf(bare) }) {
		return nil, fmt.Errorf("--map: '%s' has no size in %s, so it cannot be compared", name, x.Name)
	}
	if nearest, _ := x.nearest(keyOf(bare)); nearest != nil {
		return nil, fmt.Errorf("--map: %s has no struct '%s'; did you mean '%s'?", x.Name, name, diag.Excerpt(nearest.name, longestName))
	}
	return nil, fmt.Errorf("--map: %s has no struct '%s', nor any other", x.Name, name)
}

// nearest returns the struct whose name is fewest edits from key, or nil if the side has none.
func (s *Side) nearest(key string) (nearest *definition, distance int) {
	names := make([]string, len(s.structs))
	for i, d := range s.structs {
		names[i] = d.key
	}
	name, distance := diag.Nearest(key, names)
	if i := slices.Index(names, name); i >= 0 {
		return s.structs[i], distance
	}
	return nil, 0
}

// NoPair explains that no struct of one side has a twin on the other. It is nil if some struct has.
func (r *Report) NoPair() error {
	if len(r.pairs) > 0 {
		return nil
	}
	for _, s := range [...]*Side{r.a, r.b} {
		if s.Empty() {
			return fmt.Errorf("nothing to compare: %s defines no struct that has a size", s.Name)
		}
	}
	type guess struct {
		text     string
		distance int
	}
	// Each guess reads all of the other side's names.
	const mostComparisons, mostShown = 200_000, 3
	var guesses []guess
	for _, d := range r.a.structs[:min(len(r.a.structs), 1+mostComparisons/len(r.b.structs))] {
		other, distance := r.b.nearest(d.key)
		guesses = append(guesses, guess{diag.Excerpt(d.name, longestName) + "=" + diag.Excerpt(other.name, longestName), distance})
	}
	slices.SortStableFunc(guesses, func(x, y guess) int { return x.distance - y.distance })
	var texts []string
	for _, g := range guesses[:min(len(guesses), mostShown)] {
		texts = append(texts, "--map '"+g.text+"'")
	}
	return fmt.Errorf("no struct of %s has the name of one in %s; the nearest names are %s", r.a.Name, r.b.Name, strings.Join(texts, ", "))
}
