package textbook

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

var pathCost = games.Scoring{Name: "path cost", LowerIsBetter: true, NeedsWin: true}

// graphRules are a walk from the start to a goal, an edge a turn.
type graphRules struct {
	file     string
	graph    *graph
	network  func() scene.Network // arranged only if somebody looks
	warnings func() []string
}

func newGraphRules(file string, g *graph) *graphRules {
	r := &graphRules{file: file, graph: g}
	r.warnings = sync.OnceValue(r.findWarnings)
	r.network = sync.OnceValue(func() scene.Network {
		at, net := g.at, scene.Network{Edges: g.edges}
		if at == nil {
			at = arrange(len(g.names), g.edges, int(g.start))
		}
		for n, name := range g.names {
			node := scene.Node{At: at[n], Name: name}
			if g.informed {
				node.Note = "h=" + lens.Number(g.h[n])
			}
			if g.goal[n] {
				node.Kind = scene.Goal
			} else if n == int(g.start) {
				node.Kind = scene.Start
			}
			net.Nodes = append(net.Nodes, node)
		}
		return net
	})
	return r
}

func (r *graphRules) Traits() games.Traits {
	return games.Traits{Scoring: pathCost, Warnings: r.warnings()}
}

func (r *graphRules) Start(*rand.Rand) games.State {
	return &walk{rules: r, path: []int32{r.graph.start}}
}

func (r *graphRules) Resume(data json.RawMessage) (games.State, error) {
	return r.Start(nil), json.Unmarshal(data, &walkFrame{})
}

// findWarnings names what may be a slip in the text, and the first node whose h is too high, which is seldom meant.
func (r *graphRules) findWarnings() []string {
	g := r.graph
	for n, cost := range g.remaining() {
		if g.h[n] > cost*(1+1e-9) {
			return append(slices.Clip(g.doubts), fmt.Sprintf("%s: h is not admissible, so A* may miss the cheapest path: it is %s at %s, where the rest costs %s",
				r.file, lens.Number(g.h[n]), g.names[n], lens.Number(cost)))
		}
	}
	return g.doubts
}

func (r *graphRules) Agent(seat games.Seat) (games.Agent, error) {
	options, plans := searchagent.Options(seat)
	if !plans {
		return nil, unsuited(seat, lens.Search)
	}
	return &planner{rules: r, options: options}, nil
}

func (r *graphRules) place(n int32) scene.Point { return r.network().Nodes[n].At }

// scene shows the last node of a path, and the way there.
func (r *graphRules) scene(path []int32) scene.Scene {
	route := scene.Path{Role: scene.Route}
	for _, n := range path {
		route.Points = append(route.Points, r.place(n))
	}
	here := route.Points[len(path)-1]
	return scene.Scene{
		Board: scene.Graph, Width: 1, Height: 1, YUp: true, Network: r.network(), Focus: here,
		Pieces: []scene.Piece{{At: here, Role: scene.Player}}, Paths: []scene.Path{route},
		Legend: []scene.Key{{Role: scene.Goal, Text: "goal"}},
	}
}

func (r *graphRules) adapter() lens.SearchAdapter[int32] {
	a := lens.SearchAdapter[int32]{
		Label: func(n int32) string { return r.graph.names[n] },
		Scene: r.scene,
		Place: func(n int32) (scene.Point, uint64) { return r.place(n), 0 },
	}
	if !r.graph.informed {
		a.Heuristic = "no h given"
	}
	return a
}

// planner searches once, and then follows what it found.
type planner struct {
	rules   *graphRules
	options search.Options
	plan    []search.Step[int32] // what is left of it
}

func (p *planner) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	r, here := p.rules, turn.View.(int32)
	if p.plan == nil {
		result := searchagent.Solve(ctx, turn, r.graph, p.options, r.adapter())
		if err := searchagent.Failure(result); err != nil {
			return nil, err
		}
		p.plan = result.Path
	}
	if len(p.plan) == 0 { // the start is a goal
		return here, nil
	}
	if p.plan[0].State == here { // the last move was played, as a late one is not
		p.plan = p.plan[1:]
	}
	step := p.plan[0]
	turn.Watch.Decide(func() lens.Verdict {
		v := lens.Verdict{Plan: []scene.Point{r.place(here)}, Say: fmt.Sprintf("The plan is followed, with no more search: from %s to %s costs %s.",
			r.graph.names[here], r.graph.names[step.State], lens.Number(step.Cost))}
		for _, later := range p.plan {
			v.Plan = append(v.Plan, r.place(later.State))
		}
		return v
	})
	return step.State, nil
}

// walk is the way gone so far. Its view and its actions are nodes' numbers.
type walk struct {
	rules *graphRules
	path  []int32
	cost  float64
	begun bool // a start that is a goal still takes a turn, so that its search can be seen
}

type walkFrame struct {
	At string `json:"at"`
}

func (w *walk) here() int32  { return w.path[len(w.path)-1] }
func (w *walk) View(int) any { return w.here() }
func (w *walk) Over() bool   { return w.begun && w.rules.graph.goal[w.here()] }
func (w *walk) Frame() any   { return walkFrame{w.rules.graph.names[w.here()]} }

func (w *walk) Clone() games.State {
	clone := *w
	clone.path = slices.Clip(w.path)
	return &clone
}

func (w *walk) Standing(int) (float64, games.Outcome) {
	if w.Over() {
		return w.cost, games.Win
	}
	return w.cost, ""
}

// moveTo follows an edge or stays, and reports whether it could.
func (w *walk) moveTo(n int32) bool {
	if w.begun = true; n == w.here() {
		return true
	}
	for _, step := range w.rules.graph.steps[w.here()] {
		if step.State == n {
			w.path, w.cost = append(w.path, n), w.cost+step.Cost
			return true
		}
	}
	return false
}

func (w *walk) Play(actions []games.Action, _ *rand.Rand) []games.Remark {
	if n, isNode := actions[0].(int32); isNode && w.moveTo(n) || actions[0] == nil {
		return nil
	}
	return games.Remarks(0, games.Illegal, fmt.Sprintf("No edge leads from %s to node %v; the turn is lost.", w.rules.graph.names[w.here()], actions[0]))
}

func (w *walk) Redo(data json.RawMessage) error {
	var f walkFrame
	if err := json.Unmarshal(data, &f); err != nil {
		return err
	}
	n := slices.Index(w.rules.graph.names, f.At)
	if w.Over() || !w.moveTo(int32(n)) {
		return errors.New("no edge leads there")
	}
	return nil
}

func (w *walk) Scene() scene.Scene {
	s := w.rules.scene(w.path)
	s.Facts = []scene.Fact{{Name: "at", Value: w.rules.graph.names[w.here()]}, {Name: "cost", Value: lens.Number(w.cost)}}
	return s
}

// Answer is the path, once it has reached a goal.
func (w *walk) Answer(int) string {
	if !w.Over() {
		return ""
	}
	names := make([]string, len(w.path))
	for i, n := range w.path {
		names[i] = w.rules.graph.names[n]
	}
	return "The path is " + strings.Join(names, ", ") + "."
}
