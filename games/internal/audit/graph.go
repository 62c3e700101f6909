package audit

import (
	"container/heap"
	"context"
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/search"
)

// A space of more states or edges than these is sampled.
const (
	maxStates = 150_000
	maxEdges  = 3_000_000
)

const none = -1

// graph is the part of a problem's space that an audit looks at. Node 0 is the start.
type graph[S any, K comparable] struct {
	problem  search.Problem[S, K]
	informed search.Informed[S] // nil unless the problem's own h is audited
	nodes    []node[S]
	numbers  map[K]int32
	edges    int
}

type node[S any] struct {
	state  S
	edges  []edge
	h      float64 // NaN until it is known
	cost   float64 // of the best known path to a goal
	exact  bool    // no path costs less
	toGoal edge    // the first step of that path
}

type edge struct {
	to, action int32
	cost       float64
}

func newGraph[S any, K comparable](p search.Problem[S, K]) *graph[S, K] {
	g := &graph[S, K]{problem: p, numbers: map[K]int32{}}
	g.number(p.Start())
	return g
}

func (g *graph[S, K]) number(state S) int32 {
	key := g.problem.Key(state)
	n, known := g.numbers[key]
	if !known {
		n = int32(len(g.nodes))
		g.numbers[key] = n
		g.nodes = append(g.nodes, node[S]{state: state, h: math.NaN(), cost: math.Inf(1), toGoal: edge{to: none}})
		if g.problem.IsGoal(state) {
			g.nodes[n].cost, g.nodes[n].exact = 0, true
		}
	}
	return n
}

// addEdges adds the steps out of a node that it does not have yet.
func (g *graph[S, K]) addEdges(from int32, steps ...search.Step[S]) {
	edges := g.nodes[from].edges
	had := len(edges)
	for _, step := range steps {
		e := edge{g.number(step.State), step.Action, step.Cost}
		if !slices.Contains(edges[:had], e) {
			edges = append(edges, e)
		}
	}
	g.nodes[from].edges = edges
	g.edges += len(edges) - had
}

// consistentWithoutMerging reports whether h is consistent along the very step that an edge stands for.
// A key may merge states that lie near each other, and the edge leads to the first of them that was found.
func (g *graph[S, K]) consistentWithoutMerging(from node[S], e edge) bool {
	return g.informed != nil && slices.ContainsFunc(g.problem.Successors(from.state, nil), func(step search.Step[S]) bool {
		to, known := g.numbers[g.problem.Key(step.State)]
		return known && e == edge{to, step.Action, step.Cost} && !above(from.h, e.cost+g.informed.Estimate(step.State))
	})
}

// walkable reports whether a node's path to a goal can really be taken step by step, and is not an effect of merging states.
func (g *graph[S, K]) walkable(n node[S]) bool {
	for state := n.state; n.toGoal.to != none; n = g.nodes[n.toGoal.to] {
		steps := g.problem.Successors(state, nil)
		next := g.problem.Key(g.nodes[n.toGoal.to].state)
		i := slices.IndexFunc(steps, func(step search.Step[S]) bool { return step.Cost <= n.toGoal.cost && g.problem.Key(step.State) == next })
		if i < 0 {
			return false
		}
		state = steps[i].State
	}
	return true
}

// pathToGoal returns the states from a node to a goal.
func (g *graph[S, K]) pathToGoal(from int32) (states []S) {
	for n := from; n != none; n = g.nodes[n].toGoal.to {
		states = append(states, g.nodes[n].state)
	}
	return states
}

// enumerate returns all that can be reached before a goal, with the true costs, or nil if that is too much.
func enumerate[S any, K comparable](ctx context.Context, p search.Problem[S, K]) *graph[S, K] {
	g := newGraph(p)
	var steps []search.Step[S]
	for n := int32(0); int(n) < len(g.nodes); n++ {
		if len(g.nodes) > maxStates || g.edges > maxEdges || ctx.Err() != nil {
			return nil
		}
		g.nodes[n].exact = true
		if !p.IsGoal(g.nodes[n].state) {
			steps = p.Successors(g.nodes[n].state, steps[:0])
			g.addEdges(n, steps...)
		}
	}
	g.computeCosts()
	return g
}

// computeCosts works out each node's cost through the graph's edges, by Dijkstra's algorithm backward from the goals.
func (g *graph[S, K]) computeCosts() {
	into := make([][]edge, len(g.nodes)) // in these, to is where the edge comes from
	var waiting costHeap
	for from, n := range g.nodes {
		for _, e := range n.edges {
			into[e.to] = append(into[e.to], edge{int32(from), e.action, e.cost})
		}
		if n.cost == 0 {
			waiting = append(waiting, edge{to: int32(from)})
		}
	}
	for len(waiting) > 0 {
		next := heap.Pop(&waiting).(edge)
		if next.cost > g.nodes[next.to].cost {
			continue
		}
		for _, e := range into[next.to] {
			if from, through := &g.nodes[e.to], next.cost+e.cost; through < from.cost {
				from.cost = through
				from.toGoal = edge{next.to, e.action, e.cost}
				heap.Push(&waiting, edge{to: e.to, cost: through})
			}
		}
	}
}

type costHeap []edge

func (h costHeap) Len() int           { return len(h) }
func (h costHeap) Less(i, j int) bool { return h[i].cost < h[j].cost }
func (h costHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *costHeap) Push(e any)        { *h = append(*h, e.(edge)) }

func (h *costHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
