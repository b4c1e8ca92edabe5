package explain

import (
	"math/rand/v2"
	"testing"
)

// reaches reports whether some path leads from the entry to block without passing avoided.
func reaches(successors [][]int32, block, avoided int32) bool {
	seen := map[int32]bool{avoided: true}
	for queue := []int32{0}; len(queue) > 0; queue = queue[1:] {
		if at := queue[0]; !seen[at] {
			if at == block {
				return true
			}
			seen[at], queue = true, append(queue, successors[at]...)
		}
	}
	return false
}

func TestDominatorsMatchTheirDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		n := 1 + random.Int32N(12)
		graph := make([][]int32, n)
		for range random.Int32N(3 * n) {
			from := random.Int32N(n)
			graph[from] = append(graph[from], random.Int32N(n))
		}
		tree := dominatorTree(graph)
		for a := range n {
			for b := range n {
				want := a == b || a == 0 || (reaches(graph, b, -1) && !reaches(graph, b, a))
				if got := tree[a].dominates(tree[b]); got != want {
					t.Fatalf("%v: %d dominates %d is %v", graph, a, b, got)
				}
			}
		}
	}
}

func TestCostlyGraphClaimsOnlyTheEntry(t *testing.T) {
	// Each block of a long chain also jumps back to the first.
	const n = 5000
	graph := make([][]int32, n)
	for i := range int32(n - 1) {
		graph[i] = []int32{i + 1, 1}
	}
	if tree := dominatorTree(graph); !tree[0].dominates(tree[n-1]) || tree[1].dominates(tree[2]) {
		t.Errorf("got %v", tree[:3])
	}
}
