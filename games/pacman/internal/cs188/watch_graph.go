package cs188

import (
	"encoding/json"
	"iter"
	"slices"
	"sync"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games/internal/graphlayout"
	"github.com/frontier/frontier/games/internal/observe"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
)

// graph is the graph of a search test, or the tree of a multiagent test. States go by their texts.
type graph struct {
	Edges  []edge
	Goals  []string
	Values map[string]float64 // of a tree's leaves

	arranged sync.Once
	names    []string
	network  scene.Network
}

type edge struct {
	from, to string
	cost     float64
}

func (e *edge) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[]any{&e.from, &e.to, &e.cost})
}

func (g *graph) arrange() {
	index := func(name string) int {
		if !slices.Contains(g.names, name) {
			g.names = append(g.names, name)
		}
		return slices.Index(g.names, name)
	}
	for _, e := range g.Edges {
		g.network.Edges = append(g.network.Edges, scene.Edge{From: index(e.from), To: index(e.to), Label: text.Number(e.cost), Directed: true})
	}
	for _, goal := range g.Goals {
		index(goal)
	}
	if len(g.names) == 0 {
		return
	}
	for i, at := range graphlayout.Arrange(len(g.names), g.network.Edges, 0) {
		node := scene.Node{At: at, Name: observe.Label(g.names[i])}
		if slices.Contains(g.Goals, g.names[i]) {
			node.Kind = scene.Goal
		}
		g.network.Nodes = append(g.network.Nodes, node)
	}
}

func (g *graph) at(name string) scene.Point {
	g.arranged.Do(g.arrange)
	if i := slices.Index(g.names, name); i >= 0 {
		return g.network.Nodes[i].At
	}
	return scene.Point{}
}

func (g *graph) searchScene(path []string) scene.Scene {
	route := scene.Path{Role: scene.Route}
	for _, name := range path {
		route.Points = append(route.Points, g.at(name))
	}
	here := route.Points[len(path)-1]
	return scene.Scene{
		Board: scene.Graph, Width: 1, Height: 1, YUp: true, Network: g.network, Focus: here,
		Pieces: []scene.Piece{{At: here, Role: scene.Player}}, Paths: []scene.Path{route}, Legend: []scene.Key{{Role: scene.Goal, Text: "goal"}},
	}
}

var playerRoles = [...]scene.Role{adversarial.Max: scene.Max, adversarial.Min: scene.Min, adversarial.Chance: scene.Chance, adversarial.Nobody: scene.Leaf}

// treeDrawing lays a test's tree out with its leaves one apart, and each node over the middle of its children.
type treeDrawing struct {
	*graph
	scene.Network
	searched map[string]lens.TreeNode
	agents   int
	leaves   int
	at       map[string]scene.Point
}

// treeScene draws the whole tree, with what the student's search has found so far.
func (g *graph) treeScene(root, focus string, agents int, all iter.Seq2[state, lens.TreeNode]) scene.Scene {
	d := treeDrawing{graph: g, Network: scene.Network{Tiered: true}, searched: map[string]lens.TreeNode{}, agents: max(1, agents), at: map[string]scene.Point{}}
	for s, node := range all {
		d.searched[s.Text] = node
	}
	d.add([]string{root}, false)
	return scene.Scene{
		Board: scene.Graph, Width: 1, Height: 1, Network: d.Network, Focus: d.at[focus], Pieces: []scene.Piece{{At: d.at[focus], Role: scene.Player}},
		Legend: []scene.Key{{Role: scene.Max, Text: "MAX"}, {Role: scene.Min, Text: "MIN"}, {Role: scene.Best, Text: "best"}, {Role: scene.Skipped, Text: "not searched"}},
	}
}

// add draws the subtree at the end of a path, whose parent may be finished, and returns the place of its top in the network.
func (d *treeDrawing) add(path []string, finished bool) int {
	name, self := path[len(path)-1], len(d.Nodes)
	known, searched := d.searched[name]
	d.Nodes = append(d.Nodes, d.describe(name, len(path)-1, finished))
	var children []int
	for _, e := range d.graph.Edges {
		if e.from == name && !slices.Contains(path, e.to) {
			child := d.add(append(slices.Clip(path), e.to), searched && known.Stage == lens.Finished || !searched && finished)
			line := scene.Edge{From: self, To: child, State: d.Nodes[child].State}
			if d.searched[e.to].Best {
				line.State = scene.Best
			}
			d.Network.Edges = append(d.Network.Edges, line)
			children = append(children, child)
		}
	}
	at := scene.Point{X: float64(d.leaves), Y: float64(len(path) - 1)}
	if children == nil {
		d.leaves++
		d.Nodes[self].Kind = scene.Leaf
		if value, listed := d.Values[name]; listed {
			d.Nodes[self].Note = text.Number(value)
		}
	} else {
		at.X = (d.Nodes[children[0]].At.X + d.Nodes[children[len(children)-1]].At.X) / 2
	}
	d.Nodes[self].At = at
	d.at[name] = at
	return self
}

func (d *treeDrawing) describe(name string, depth int, finished bool) scene.Node {
	node := scene.Node{Name: observe.Label(name), Kind: playerRoles[min(1, depth%d.agents)]}
	known, searched := d.searched[name]
	switch {
	case !searched && finished:
		node.State = scene.Skipped
	case !searched || known.Stage == lens.NotEntered:
		node.State = scene.Unseen
	case known.Valued:
		node.Note = known.Sign + text.Number(known.Value)
	}
	if searched && known.Player == adversarial.Chance {
		node.Kind = scene.Chance
	}
	return node
}
