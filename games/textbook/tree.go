package textbook

import (
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games/scene"
)

// tree is a game whose positions are the numbers of its nodes. The root is 0, and
// every node comes before its children. The action of a move is the node that it leads to.
type tree struct{ nodes []treeNode }

type treeNode struct {
	name                string     // as typed, if it was
	kind                scene.Role // Max, Min, Chance or Leaf
	value               float64    // of a leaf, or else an estimate
	hasEstimate         bool       // the estimate was typed, and is not the mean of the children's
	chance              float64    // of being drawn among its siblings
	parent, depth, rank int32
	children            []int32
}

func (t *tree) Key(n int32) int32     { return n }
func (t *tree) Value(n int32) float64 { return t.nodes[n].value }

func (t *tree) ToMove(n int32) adversarial.Player {
	switch t.nodes[n].kind {
	case scene.Max:
		return adversarial.Max
	case scene.Min:
		return adversarial.Min
	case scene.Chance:
		return adversarial.Chance
	}
	return adversarial.Nobody
}

func (t *tree) Successors(n int32, into []adversarial.Step[int32]) []adversarial.Step[int32] {
	for _, child := range t.nodes[n].children {
		into = append(into, adversarial.Step[int32]{State: child, Action: child, Probability: t.nodes[child].chance})
	}
	return into
}

// solve returns what every node is worth under best play or, with randomOpponent, when the
// root's opponent moves at random.
func (t *tree) solve(randomOpponent bool) []float64 {
	values := make([]float64, len(t.nodes))
	for n, node := range slices.Backward(t.nodes) {
		if node.kind == scene.Leaf {
			values[n] = node.value
		}
		for i, child := range node.children {
			switch w := values[child]; {
			case node.kind == scene.Chance:
				values[n] += float64(t.nodes[child].chance * w)
			case randomOpponent && node.kind != t.nodes[0].kind:
				values[n] += w / float64(len(node.children))
			case i == 0, node.kind == scene.Max && w > values[n], node.kind == scene.Min && w < values[n]:
				values[n] = w
			}
		}
	}
	return values
}

// nameWithLetters names the inner nodes that have no name with the free letters, level by
// level, if there are enough for all.
func (t *tree) nameWithLetters() {
	free := strings.Split("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "")
	var unnamed []int
	for n, node := range t.nodes {
		if len(node.name) == 1 {
			free = slices.DeleteFunc(free, func(letter string) bool { return letter == node.name })
		} else if node.name == "" && node.kind != scene.Leaf {
			unnamed = append(unnamed, n)
		}
	}
	if len(unnamed) > len(free) {
		return
	}
	slices.SortStableFunc(unnamed, func(a, b int) int { return int(t.nodes[a].depth - t.nodes[b].depth) })
	for i, n := range unnamed {
		t.nodes[n].name = free[i]
	}
}

// label is a node's name or else the way to it: b2 is the second child of B, and
// #3.1 the first child of the root's third.
func (t *tree) label(n int32) string {
	node := t.nodes[n]
	if node.name != "" || n == 0 {
		return node.name
	}
	above := t.label(node.parent)
	rank := strconv.Itoa(int(node.rank) + 1)
	if above == "" {
		return "#" + rank
	} else if len(above) == 1 && above >= "A" && above <= "Z" {
		return strings.ToLower(above) + rank
	}
	return above + "." + rank
}
