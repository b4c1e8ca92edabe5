package check

import (
	"fmt"
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/gep"
	"github.com/irlayout/irlayout/irread"
	"github.com/irlayout/irlayout/irtype"
)

// debugChecker compares each pair of an IR struct and a debug type once.
type debugChecker struct {
	*pass
	optimized bool
	compared  map[debugPair]bool
	reported  map[diag.Span]bool
	empty     map[*irread.DebugType]bool
	object    *irread.Object // the variable being compared
	budget    int            // of members to look at
}

type debugPair struct {
	ir    *types.StructType
	debug *irread.DebugType
}

// deepestDescent bounds each search through arrays, typedefs and first fields, which metadata can make circular.
const deepestDescent = 16

// Pairing each of many structs with one long debug type would take quadratic time, so the members looked at are
// held in step with the file. Each takes some 100 bytes to write, so real modules stay far below this.
const (
	spareMembers   = 100_000
	bytesPerMember = 16
)

func findDebugMismatches(p *pass) {
	if len(p.Variables) == 0 {
		return
	}
	c := debugChecker{
		pass: p, optimized: p.Optimized(), budget: spareMembers + len(p.Text)/bytesPerMember,
		compared: map[debugPair]bool{}, reported: map[diag.Span]bool{}, empty: map[*irread.DebugType]bool{},
	}
	for _, variable := range p.Variables {
		origin := p.tracer.Trace(variable.Value)
		if !variable.IsAddress || origin.Root == nil || origin.Last != nil {
			continue
		}
		c.object = origin.Root.Object
		if c.object == nil || c.object.Kind > irread.Global || c.object.Count != nil || !isStructOrArray(c.object.Type) || p.holdsDXCVector(c.object.Type) {
			continue
		}
		if described, ok := p.Describe(variable); ok {
			c.compareVariable(c.object.Type, described.Type)
		}
	}
}

// structsOf sees through arrays and typedefs to an identified struct and a complete struct or union.
func (c *debugChecker) structsOf(ir types.Type, debug *irread.DebugType) (pair debugPair, sameName bool) {
	for range deepestDescent {
		array, isArray := ir.(*types.ArrayType)
		underlying := debug.Underlying()
		switch {
		case underlying == nil:
			return debugPair{}, false
		case isArray && underlying.Kind == irread.ArrayDebugType:
			// One debug array has all the dimensions that IR nests.
			if ir = array.ElemType; c.Definition(ir) != nil || underlying.Base().Underlying() != nil && underlying.Base().Underlying().Kind == irread.ArrayDebugType {
				debug = underlying.Base()
			}
		case c.Definition(ir) != nil && (underlying.Kind == irread.StructDebugType || underlying.Kind == irread.UnionDebugType):
			s, _ := ir.(*types.StructType)
			info, sized := c.Layout.Of(s)
			// The members of an anonymous union are variables of their own, all at the union's address.
			if !sized || info.Scalable || info.TooLarge || underlying.Incomplete || (irtype.IsUnion(s) && underlying.Kind != irread.UnionDebugType) {
				return debugPair{}, false
			}
			return debugPair{s, underlying}, namedAlike(s, debug)
		default:
			return debugPair{}, false
		}
	}
	return debugPair{}, false
}

func namedAlike(s *types.StructType, debug *irread.DebugType) bool {
	plain := func(name string) string {
		name, _, _ = strings.Cut(name, "<")
		return name[strings.LastIndexByte(name, ':')+1:]
	}
	name := plain(irtype.SourceName(s.TypeName))
	for i := 0; i < deepestDescent && debug != nil; i, debug = i+1, debug.Base() {
		if plain(debug.Name) == name {
			return true
		}
		if debug.Kind != irread.AliasDebugType {
			break
		}
	}
	return false
}

func (c *debugChecker) compareVariable(ir types.Type, debug *irread.DebugType) {
	pair, sameName := c.structsOf(ir, debug)
	// An optimizer may put a variable in a slot that was made for another.
	if pair.ir == nil || (c.optimized && !sameName) || c.compared[pair] {
		return
	}
	info, _ := c.Layout.Of(pair.ir)
	if pair.debug.BitsSpan.Empty() || pair.debug.Bits == 8*info.Size {
		c.compareMembers(pair, 0)
		return
	}
	c.compared[pair] = true
	if pair.debug.Bits < 8*info.Size && c.mayBeLeadingPart(pair, sameName) {
		return
	}
	c.mismatch(pair, pair.debug.BitsSpan, "the debug info gives %s a size of %s, but %s takes %s (%d bits)",
		debugName(pair.debug.Name, "this type"), bitCount(pair.debug.Bits), typeName(pair.ir), byteCount(info.Size), 8*info.Size)
}

// mayBeLeadingPart reports whether the variable may rightly be only the start of its object: the first name of a
// structured binding, a result built in place, or a struct whose flexible array member is given elements.
func (c *debugChecker) mayBeLeadingPart(pair debugPair, sameName bool) bool {
	if fromClang := !strings.HasPrefix(pair.ir.TypeName, irtype.SourceName(pair.ir.TypeName)); fromClang && !sameName {
		return true
	}
	if members := pair.debug.Members(); len(members) > 0 {
		last := members[len(members)-1]
		if of := last.Type.Underlying(); of != nil && of.Kind == irread.ArrayDebugType && last.Bits == 0 && c.object.Kind == irread.Global {
			return true
		}
	}
	place, _ := gep.Locate(c.Layout, pair.ir, 0)
	for _, part := range place.Parts {
		if info, _ := c.Layout.Of(part.Type); c.Definition(part.Type) != nil && 8*info.Size == pair.debug.Bits {
			if s, _ := part.Type.(*types.StructType); namedAlike(s, pair.debug) {
				return true
			}
		}
	}
	return false
}

func (c *debugChecker) mismatch(pair debugPair, span diag.Span, format string, args ...any) {
	if c.reported[span] {
		return
	}
	c.reported[span] = true
	d := c.report(ruleDebugInfo, span, format, args...)
	note(d, c.object.Span, "it describes the %s %s", objectNoun(c.object), c.written(c.object.Span))
	c.noteDefinition(d, pair.ir, "")
}

func debugName(name, unnamed string) string {
	if name == "" {
		return unnamed
	}
	return "'" + diag.Excerpt(name, shownLength) + "'"
}

func bitCount(bits uint64) string {
	if bits%8 != 0 {
		return diag.Count(bits, "bit")
	}
	return fmt.Sprintf("%s (%d bits)", byteCount(bits/8), bits)
}

func bitOffset(bits uint64) string {
	if bits%8 != 0 {
		return fmt.Sprintf("bit %d", bits)
	}
	return fmt.Sprintf("byte %d (bit %d)", bits/8, bits)
}
