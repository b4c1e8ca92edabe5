package explain

import (
	"sort"
	"strings"

	"github.com/irlayout/irlayout/diag"
	"github.com/irlayout/irlayout/irread"
)

// blocks holds the basic blocks of a module's functions, in the order of the text. The loader keeps none,
// and only a variable's debug record needs them: it says nothing of the branches that it is not on.
type blocks struct {
	starts []int32
	ranges []subtree
}

// readBlocks scans the functions that lie within part of text.
func readBlocks(text string, part diag.Span) *blocks {
	b := &blocks{}
	f := newFunction(part.Start)
	scanner := irread.NewScanner(text, part)
	depth, previous := 0, ""
	for span := scanner.Next(); !span.Empty(); span = scanner.Next() {
		token := span.In(text)
		switch token {
		case "define":
			b.add(f)
			f, depth = newFunction(span.Start), 0
		case "(":
			depth++
		case ")":
			depth = max(depth-1, 0)
		case "br", "switch", "ret", "unreachable", "invoke", "resume", "indirectbr", "callbr", "catchswitch", "catchret", "cleanupret":
			f.terminate(span.End)
		default:
			if previous == "label" && token[0] == '%' {
				f.jumps = append(f.jumps, jump{f.terminated, irread.Decode(token)})
			} else if name, isLabel := strings.CutSuffix(token, ":"); isLabel && depth == 0 {
				f.label(irread.Decode("%"+name), span.Start)
			}
		}
		previous = token
	}
	b.add(f)
	return b
}

func (b *blocks) add(f *function) {
	first := int32(len(b.starts))
	for _, r := range dominatorTree(f.successors()) {
		b.ranges = append(b.ranges, subtree{first + r.first, first + r.end})
	}
	b.starts = append(b.starts, f.starts...)
}

// at returns the blocks that the one at offset dominates.
func (b *blocks) at(offset int32) subtree {
	return b.ranges[max(sort.Search(len(b.starts), func(i int) bool { return b.starts[i] > offset })-1, 0)]
}

// function is one function's blocks as they are read. Block 0 is its entry.
type function struct {
	starts     []int32
	named      map[string]int32
	jumps      []jump
	unlabelled []int32 // blocks that start after a terminator; older releases give their numbers only in comments
	terminated int32   // the block of the last terminator
}

type jump struct {
	from int32
	to   string
}

func newFunction(start int32) *function {
	return &function{starts: []int32{start}, named: map[string]int32{}}
}

func (f *function) terminate(at int32) {
	f.terminated = int32(len(f.starts) - 1)
	f.starts, f.unlabelled = append(f.starts, at), append(f.unlabelled, f.terminated+1)
}

func (f *function) label(name string, at int32) {
	if len(f.starts) > 1 {
		f.starts = append(f.starts, at)
	}
	f.named[name] = int32(len(f.starts) - 1)
}

// successors lets the entry jump to each block with no label, so that nothing else is taken to dominate one.
func (f *function) successors() [][]int32 {
	next := make([][]int32, len(f.starts))
	next[0] = f.unlabelled
	for _, j := range f.jumps {
		if to, ok := f.named[j.to]; ok {
			next[j.from] = append(next[j.from], to)
		}
	}
	return next
}
