package explain

import "slices"

// subtree is a block and those that it dominates, as a range of the dominator tree's preorder.
type subtree struct{ first, end int32 }

// dominates reports whether every path from the entry to other passes through s, or they are the same block.
func (s subtree) dominates(other subtree) bool { return s.first <= other.first && other.first < s.end }

// dominatorTree returns the subtree of each block of a graph whose entry is block 0. One that is never reached hangs from the entry.
func dominatorTree(successors [][]int32) []subtree {
	order, place := reversePostorder(successors)
	predecessors := make([][]int32, len(order))
	for i, block := range order {
		for _, next := range successors[block] {
			predecessors[place[next]] = append(predecessors[place[next]], int32(i))
		}
	}
	parents := immediateDominators(predecessors)
	for block := range successors {
		if place[block] < 0 {
			order, parents = append(order, int32(block)), append(parents, 0)
		}
	}
	descendants := make([]int32, len(order))
	for i := len(order) - 1; i > 0; i-- {
		descendants[parents[i]] += 1 + descendants[i]
	}
	// Each subtree grows from its root as its children are placed, and a parent comes before its children.
	tree := make([]subtree, len(order))
	tree[0] = subtree{0, 1}
	for i := 1; i < len(order); i++ {
		parent := &tree[order[parents[i]]]
		tree[order[i]] = subtree{parent.end, parent.end + 1}
		parent.end += 1 + descendants[i]
	}
	return tree
}

// reversePostorder returns the blocks that can be reached, and the place of each among them, or -1.
func reversePostorder(successors [][]int32) (order, place []int32) {
	type visit struct{ block, done int32 }
	place = slices.Repeat([]int32{-1}, len(successors))
	place[0] = 0
	for stack := []visit{{}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		if int(top.done) == len(successors[top.block]) {
			order, stack = append(order, top.block), stack[:len(stack)-1]
			continue
		}
		next := successors[top.block][top.done]
		if top.done++; place[next] < 0 {
			place[next], stack = 0, append(stack, visit{block: next})
		}
	}
	slices.Reverse(order)
	for i, block := range order {
		place[block] = int32(i)
	}
	return order, place
}

// stepsForEdge bounds a search that is quadratic at worst. Compilers' output takes a few.
const stepsForEdge = 200

// immediateDominators is Cooper, Harvey and Kennedy's iteration, over blocks numbered in reverse postorder.
// If it runs out of steps it returns the entry for each block, which claims nothing false.
func immediateDominators(predecessors [][]int32) []int32 {
	steps := 0
	for _, from := range predecessors {
		steps += stepsForEdge * len(from)
	}
	parents := slices.Repeat([]int32{-1}, len(predecessors))
	parents[0] = 0
	common := func(a, b int32) int32 {
		for ; a != b && steps > 0; steps-- {
			a, b = parents[max(a, b)], min(a, b)
		}
		return a
	}
	for changed := true; changed; {
		changed = false
		for block := 1; block < len(parents); block++ {
			parent := int32(-1)
			for _, from := range predecessors[block] {
				if steps--; parents[from] >= 0 && parent < 0 {
					parent = from
				} else if parents[from] >= 0 {
					parent = common(parent, from)
				}
			}
			if steps <= 0 {
				return make([]int32, len(parents))
			}
			changed, parents[block] = changed || parents[block] != parent, parent
		}
	}
	return parents
}
