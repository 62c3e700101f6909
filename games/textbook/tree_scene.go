package textbook

import (
	"iter"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
)

const (
	// wholeTree is the most nodes that are drawn all at once. Of a larger tree the
	// board shows the way to one node, with the children of every node on it.
	wholeTree = 400
	// annotatedTree is the most nodes of a tree whose board follows a search's values.
	// Finding them takes a pass over the whole search.
	annotatedTree = 50_000
)

// searchScene shows the tree as a search has seen it so far.
func (t *tree) searchScene(path []int32, all iter.Seq2[int32, lens.TreeNode]) scene.Scene {
	focus := path[len(path)-1]
	if len(t.nodes) > annotatedTree {
		return t.scene(focus, nil)
	}
	known := make([]lens.TreeNode, len(t.nodes))
	for n, node := range all {
		known[n] = node
	}
	return t.scene(focus, func(n int32) lens.TreeNode { return known[n] })
}

// treeDrawing lays a tree out with its leaves one apart, and each node over the middle of its children.
type treeDrawing struct {
	*tree
	scene.Network
	known  func(n int32) lens.TreeNode
	onPath map[int32]int // the nodes from the root to the focus, and their places in the network
	leaves int
	roles  map[scene.Role]bool // those that appear
}

// scene shows the tree with one node selected. What is known of the nodes may be nil.
func (t *tree) scene(focus int32, known func(n int32) lens.TreeNode) scene.Scene {
	d := treeDrawing{tree: t, Network: scene.Network{Tiered: true}, known: known, onPath: map[int32]int{}, roles: map[scene.Role]bool{}}
	for n := focus; n >= 0; n = t.nodes[n].parent {
		d.onPath[n] = 0
	}
	d.add(0, false)
	s := scene.Scene{Board: scene.Graph, Width: 1, Height: 1, Network: d.Network, Focus: d.Nodes[d.onPath[focus]].At}
	s.Pieces = []scene.Piece{{At: s.Focus, Role: scene.Player}}
	for _, key := range []scene.Key{{Role: scene.Max, Text: "MAX"}, {Role: scene.Min, Text: "MIN"}, {Role: scene.Chance, Text: "chance"}} {
		if d.roles[key.Role] {
			s.Legend = append(s.Legend, key)
		}
	}
	if known != nil {
		s.Legend = append(s.Legend, scene.Key{Role: scene.Best, Text: "best"}, scene.Key{Role: scene.Skipped, Text: "cut"})
	}
	return s
}

// add draws a subtree, which may lie under a cut, and returns the place of its top in the network.
func (d *treeDrawing) add(n int32, cut bool) int {
	node, self := d.nodes[n], len(d.Nodes)
	out := d.describe(n, cut)
	d.Nodes = append(d.Nodes, out)
	d.roles[node.kind] = true
	_, onPath := d.onPath[n]
	if onPath {
		d.onPath[n] = self
	}
	x := float64(d.leaves)
	if node.kind == scene.Leaf || len(d.nodes) > wholeTree && !onPath {
		d.leaves++
	} else {
		first, last := len(d.Nodes), 0
		for _, child := range node.children {
			last = d.add(child, out.State == scene.Skipped)
			edge := scene.Edge{From: self, To: last, State: d.Nodes[last].State}
			if d.known != nil && d.known(child).Best {
				edge.State = scene.Best
			}
			if node.kind == scene.Chance {
				edge.Label = text.Number(d.nodes[child].chance)
			}
			d.Edges = append(d.Edges, edge)
		}
		x = (d.Nodes[first].At.X + d.Nodes[last].At.X) / 2
	}
	if len(d.nodes) > wholeTree { // each row is centred, so that the board keeps its width from step to step
		x = 0
		if n > 0 {
			x = 2*float64(node.rank) - float64(len(d.nodes[node.parent].children)-1)
		}
	}
	d.Nodes[self].At = scene.Point{X: x, Y: float64(node.depth)}
	return self
}

func (d *treeDrawing) describe(n int32, cut bool) scene.Node {
	node := d.nodes[n]
	out := scene.Node{Name: node.name, Kind: node.kind}
	if node.hasEstimate { // until the search has a value of its own
		out.Note = "h=" + text.Number(node.value)
	}
	if d.known != nil {
		switch known := d.known(n); {
		case cut || known.Stage == lens.Skipped:
			out.State = scene.Skipped
		case known.Stage == lens.NotEntered:
			out.State = scene.Unseen
		case known.Valued:
			out.Note = known.Sign + text.Number(known.Value)
		}
	}
	if node.kind == scene.Leaf {
		out.Note = text.Number(node.value)
	}
	return out
}
