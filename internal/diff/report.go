package diff

import (
	"fmt"
	"slices"

	"github.com/irlayout/irlayout/internal/shape"
)

// Report is the outcome of a comparison.
type Report struct {
	a, b         *Side
	pairs        []*pair // in a's order
	onlyA, onlyB []*definition

	targets   bool // the sides are one module under two datalayouts
	byteOrder bool // which differ in it
}

// pair is two structs that should be alike.
type pair struct {
	a, b           *definition
	aShape, bShape *shape.Shape
	first          int64 // the first byte that differs, or shape.Same
	fields         []fieldChange
}

// fieldChange is two fields that should be alike. Either is nil where its side has only padding.
type fieldChange struct{ a, b *place }

func (p *pair) moved() bool { return p.first != shape.Same }

func (p *pair) resized() bool { return p.aShape.Size != p.bShape.Size }

func (p *pair) weaker() bool { return p.aShape.Align < p.bShape.Align }

func (p *pair) stricter() bool { return p.aShape.Align > p.bShape.Align && p.bShape.AlignExact }

func (p *pair) realigned() bool { return p.weaker() || p.stricter() }

// fails says whether the pair fails the run. A mirror's alignment does not.
func (r *Report) fails(p *pair) bool { return p.moved() || (r.targets && p.realigned()) }

// Differs reports whether some pair fails the run.
func (r *Report) Differs() bool { return slices.ContainsFunc(r.pairs, r.fails) }

// Mirrors compares each struct of a with its twin in b, which is taken as the truth.
func Mirrors(a, b *Side, mappings []Mapping) (*Report, error) {
	aIndex, bIndex := newIndex(a), newIndex(b)
	mapped := map[*definition][][]*definition{}
	for _, mapping := range mappings {
		from, err := aIndex.named(mapping.From)
		if err != nil {
			return nil, err
		}
		to, err := bIndex.named(mapping.To)
		if err != nil {
			return nil, err
		}
		for _, d := range from {
			mapped[d] = append(mapped[d], to)
		}
	}
	r, comparer := &Report{a: a, b: b}, shape.NewComparer()
	accounted := map[string]bool{}
	for _, d := range a.structs {
		choices, certain := mapped[d], true
		if choices == nil {
			choices = make([][]*definition, 1)
			choices[0], certain = candidates(d, aIndex, bIndex)
		}
		for _, twins := range choices {
			p, err := closest(comparer, d, twins)
			switch {
			case err != nil:
				return nil, fmt.Errorf("cannot compare %s with %s: %w", d.title, b.Name, err)
			case p != nil && (certain || !p.moved()):
				r.pairs, accounted[p.b.original] = append(r.pairs, p), true
			case !d.incidental():
				r.onlyA = append(r.onlyA, d)
			}
		}
	}
	// A struct that one side only declares is not missing from it.
	declaredInA, declaredInB := keysOf(a.unsized), keysOf(b.unsized)
	r.onlyA = slices.DeleteFunc(r.onlyA, func(d *definition) bool { return declaredInB[d.key] })
	for _, d := range b.structs {
		if d.name == d.original && !accounted[d.original] && !d.incidental() && !declaredInA[d.key] {
			r.onlyB, accounted[d.original] = append(r.onlyB, d), true
		}
	}
	return r, nil
}

func keysOf(definitions []*definition) map[string]bool {
	keys := map[string]bool{}
	for _, d := range definitions {
		keys[d.key] = true
	}
	return keys
}

// closest pairs d with the first of twins that it matches, or else with the one that it matches farthest.
func closest(comparer *shape.Comparer, d *definition, twins []*definition) (best *pair, err error) {
	mirror, err := d.shape()
	if err != nil {
		return nil, err
	}
	for _, twin := range twins {
		p := &pair{a: d, b: twin, aShape: mirror}
		if p.bShape, err = twin.shape(); err != nil {
			return nil, err
		}
		if p.first, err = comparer.FirstDifference(p.aShape, p.bShape); err != nil {
			return nil, err
		}
		if best == nil || p.closerThan(best) {
			best = p
		}
		if !best.moved() && !best.realigned() {
			break
		}
	}
	if best != nil {
		best.findFirstField()
	}
	return best, nil
}

func (p *pair) closerThan(other *pair) bool {
	switch {
	case p.moved() != other.moved():
		return other.moved()
	case p.resized() != other.resized():
		return other.resized()
	case !p.moved():
		return other.realigned() && !p.realigned()
	}
	return p.first > other.first
}

// findFirstField names only the first difference, since the later ones mostly follow from it.
func (p *pair) findFirstField() {
	if p.moved() && p.first < min(p.aShape.Size, p.bShape.Size) {
		p.fields = []fieldChange{{placeAt(p.aShape, p.first), placeAt(p.bShape, p.first)}}
	} else if a, b, differ := shape.FlexibleTails(p.aShape, p.bShape); differ {
		p.first, p.fields = min(a.Offset, b.Offset), []fieldChange{{placeOf(a), placeOf(b)}}
	}
}
