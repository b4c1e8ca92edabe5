package diff

import (
	"strconv"
	"strings"

	"github.com/irlayout/irlayout/internal/shape"
)

// place is a field of a struct, perhaps a nested one. The keys are those of the command's JSON.
type place struct {
	Index  *int64 `json:"index,omitempty"` // of the struct's own field that is or holds it
	Path   string `json:"path"`
	Name   string `json:"name,omitempty"`
	Type   string `json:"type"`
	Offset int64  `json:"offset"`
	Size   int64  `json:"size"`
}

// deepestPath keeps a long chain of nested types from being spelled out again for each of them.
const deepestPath = 8

// wayTo returns the parts of s that hold a byte, from the outside in, each at its offset within s.
func wayTo(s *shape.Shape, offset int64) (way []shape.Part) {
	var start int64
	for len(way) < deepestPath {
		part, ok := s.PartAt(offset - start)
		if !ok || (s.Kind == shape.Array && part.Kind == shape.BitFields) {
			break
		}
		if s.Kind == shape.Array {
			part.Name = "[" + strconv.FormatInt(part.Index, 10) + "]"
		}
		part.Offset += start
		way, s, start = append(way, part), part.Shape, part.Offset
	}
	return way
}

func isElement(part shape.Part) bool { return strings.HasPrefix(part.Name, "[") && part.Type == "" }

// placeAt returns the innermost field that holds a byte, or nil if that is padding.
func placeAt(s *shape.Shape, offset int64) *place {
	way := wayTo(s, offset)
	if way == nil {
		return &place{Type: wholeText(s), Size: s.Size}
	}
	if way[len(way)-1].Kind == shape.Hole {
		return nil
	}
	return placeOf(way...)
}

func placeOf(way ...shape.Part) *place {
	last := way[len(way)-1]
	p := &place{Offset: last.Offset, Size: last.Size}
	if index := way[0].Index; index >= 0 {
		p.Index = &index
	}
	for _, part := range way {
		switch {
		case isElement(part):
			if p.Path += part.Name; p.Name != "" {
				p.Name += part.Name
			}
			continue
		case part.Index >= 0:
			p.Path += "." + strconv.FormatInt(part.Index, 10)
		case part.Name != "":
			p.Path += "." + part.Name
		}
		if p.Type = part.Type; part.Name != "" {
			p.Name += "." + part.Name
		}
	}
	p.Path, p.Name = strings.TrimPrefix(p.Path, "."), strings.TrimPrefix(p.Name, ".")
	return p
}

// wholeText says what a type is that has no fields to show.
func wholeText(s *shape.Shape) string {
	switch s.Kind {
	case shape.Union:
		return "(a union)"
	case shape.Unknown:
		return "(not described)"
	}
	return "(an array)"
}
