package exam

import (
	"slices"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/reports/diagram"
)

// scene shows the unsolved tree with a name for every node, by which an answer can list it.
func (t *paperTree) scene() scene.Scene {
	board := scene.Scene{Board: scene.Graph, Width: 1, Height: 1, Network: scene.Network{Tiered: true}}
	net := &board.Network
	leaves := 0
	var add func(n *treeNode) int
	add = func(n *treeNode) int {
		self := len(net.Nodes)
		net.Nodes = append(net.Nodes, scene.Node{Name: n.label, Kind: n.kind, At: scene.At(leaves, n.depth())})
		if n.kind == scene.Leaf {
			net.Nodes[self].Note = text.Number(n.value)
			leaves++
			return self
		}
		last := self
		for _, child := range n.children {
			last = add(child)
			net.Edges = append(net.Edges, scene.Edge{From: self, To: last, Label: child.edgeLabel()})
		}
		net.Nodes[self].At.X = (net.Nodes[self+1].At.X + net.Nodes[last].At.X) / 2
		return self
	}
	board.Focus = net.Nodes[add(t.nodes[0])].At
	for _, kind := range []scene.Role{scene.Max, scene.Min, scene.Chance} {
		if slices.ContainsFunc(t.nodes, func(n *treeNode) bool { return n.kind == kind }) {
			board.Legend = append(board.Legend, scene.Key{Role: kind, Text: players[kind]})
		}
	}
	return board
}

// isClear reports whether the tree's figure is whole, and can be read when it is as wide as a page.
func (t *paperTree) isClear() bool {
	const mostLetters = 90 // along the leaves, with a space for each
	const mostDepth, longestLabel = 8, 10
	letters := 0
	for _, n := range t.nodes {
		if n.depth() > mostDepth || len(n.label) > longestLabel {
			return false
		}
		if n.kind == scene.Leaf {
			letters += 1 + max(len(n.label), len(text.Number(n.value)), len(n.edgeLabel()))
		}
	}
	return letters <= mostLetters
}

func (n *treeNode) edgeLabel() string {
	if n.parent == nil || n.parent.kind != scene.Chance {
		return ""
	}
	return text.Number(n.chance)
}

// drawing returns a subtree for a figure, with or without what the search found.
func (t *paperTree) drawing(n *treeNode, solved bool) *diagram.Node {
	drawn := &diagram.Node{Kind: n.kind, Name: n.label, Edge: n.edgeLabel()}
	if n.kind == scene.Leaf {
		drawn.Name, drawn.Remark = "", n.label
		drawn.Value = text.Number(n.value)
	} else if solved && n.visited {
		drawn.Value = n.sign + text.Number(n.value)
	}
	if solved && !n.visited {
		drawn.State = scene.Skipped
	}
	drawn.Best = solved && n.parent != nil && n.onBestLine()
	for _, child := range n.children {
		drawn.Children = append(drawn.Children, t.drawing(child, solved))
	}
	return drawn
}

func (n *treeNode) onBestLine() bool {
	return n.parent == nil || n.parent.bestChild() == n && n.parent.onBestLine()
}
