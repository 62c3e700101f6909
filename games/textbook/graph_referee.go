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
	"github.com/frontier/frontier/games/internal/graphlayout"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

var pathCost = games.Scoring{Name: "path cost", LowerIsBetter: true, NeedsWin: true}

// graphRules are a walk from the start to a goal, an edge a turn.
type graphRules struct {
	file     string
	graph    *graph
	network  func() scene.Network // arranged only if somebody looks
	warnings func() []string
	choices  []int // if not nil, how a search breaks its ties
}

func newGraphRules(file string, g *graph) *graphRules {
	r := &graphRules{file: file, graph: g}
	r.warnings = sync.OnceValue(r.findWarnings)
	r.network = sync.OnceValue(func() scene.Network {
		at, net := g.at, scene.Network{Edges: g.edges}
		if at == nil {
			at = graphlayout.Arrange(len(g.names), g.edges, int(g.start))
		}
		for n, name := range g.names {
			node := scene.Node{At: at[n], Name: name}
			if g.informed {
				node.Note = "h=" + text.Number(g.h[n])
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
	return &graphRefereeState{rules: r, path: []int32{r.graph.start}}
}

func (r *graphRules) Resume(data json.RawMessage) (games.State, error) {
	return r.Start(nil), json.Unmarshal(data, &graphFrame{})
}

// findWarnings names what may be a mistake in the text, and the first node whose h is too high, which is seldom meant.
func (r *graphRules) findWarnings() []string {
	g := r.graph
	for n, cost := range g.costsToGoal() {
		if g.h[n] > cost*(1+1e-9) {
			return append(slices.Clip(g.warnings), fmt.Sprintf("%s: h is not admissible, so A* may miss the cheapest path: it is %s at %s, where the rest costs %s",
				r.file, text.Number(g.h[n]), g.names[n], text.Number(cost)))
		}
	}
	return g.warnings
}

func (r *graphRules) Agent(seat games.Seat) (games.Agent, error) {
	options, plans := searchagent.Options(seat)
	if !plans {
		return nil, errWrongLens(seat, lens.Search)
	}
	if r.choices != nil {
		options.Chooser = &replayedChoices{r.choices}
	}
	return &searchAgent{rules: r, options: options}, nil
}

func (r *graphRules) place(n int32) scene.Point { return r.network().Nodes[n].At }

// scene shows the last node of a path, and the way there.
func (r *graphRules) scene(path []int32) scene.Scene {
	route := scene.Path{Role: scene.Route, Points: xslices.Map(path, r.place)}
	here := route.Points[len(path)-1]
	return scene.Scene{
		Board: scene.Graph, Width: 1, Height: 1, YUp: true, Network: r.network(), Focus: here,
		Pieces: []scene.Piece{{At: here, Role: scene.Player}}, Paths: []scene.Path{route},
		Legend: []scene.Key{{Role: scene.Goal, Text: "goal"}},
	}
}

func (r *graphRules) adapter() lens.SearchAdapter[int32] {
	a := lens.SearchAdapter[int32]{
		Label:    r.graph.name,
		NameRank: r.graph.NameRank,
		Scene:    r.scene,
		Place:    func(n int32) (scene.Point, uint64) { return r.place(n), 0 },
	}
	if !r.graph.informed {
		a.Heuristic = "no h given"
	}
	return a
}

// graphRefereeState is the path followed so far. Its view and its actions are nodes' numbers.
type graphRefereeState struct {
	rules *graphRules
	path  []int32
	cost  float64
	begun bool // a start that is a goal still takes a turn, so that its search can be seen
}

var _ games.Answerer = (*graphRefereeState)(nil)

type graphFrame struct {
	At string `json:"at"`
}

func (s *graphRefereeState) here() int32  { return s.path[len(s.path)-1] }
func (s *graphRefereeState) View(int) any { return s.here() }
func (s *graphRefereeState) Over() bool   { return s.begun && s.rules.graph.goal[s.here()] }
func (s *graphRefereeState) Frame() any   { return graphFrame{s.rules.graph.name(s.here())} }

func (s *graphRefereeState) Clone() games.State {
	clone := *s
	clone.path = slices.Clip(s.path)
	return &clone
}

func (s *graphRefereeState) Standing(int) (float64, games.Outcome) {
	if s.Over() {
		return s.cost, games.Win
	}
	return s.cost, ""
}

// moveTo follows an edge or stays, and reports whether it could.
func (s *graphRefereeState) moveTo(n int32) bool {
	s.begun = true
	if n == s.here() {
		return true
	}
	step, found := xslices.Find(s.rules.graph.steps[s.here()], func(step search.Step[int32]) bool { return step.State == n })
	if found {
		s.path = append(s.path, n)
		s.cost += step.Cost
	}
	return found
}

func (s *graphRefereeState) Play(actions []games.Action, _ *rand.Rand) []games.Remark {
	if n, isNode := actions[0].(int32); isNode && s.moveTo(n) || actions[0] == nil {
		return nil
	}
	return games.Remarks(0, games.Illegal, fmt.Sprintf("No edge leads from %s to node %v; the turn is lost.", s.rules.graph.name(s.here()), actions[0]))
}

func (s *graphRefereeState) Redo(data json.RawMessage) error {
	var f graphFrame
	if err := json.Unmarshal(data, &f); err != nil {
		return err
	}
	n := slices.Index(s.rules.graph.names, f.At)
	if s.Over() || !s.moveTo(int32(n)) {
		return errors.New("no edge leads there")
	}
	return nil
}

func (s *graphRefereeState) Scene() scene.Scene {
	board := s.rules.scene(s.path)
	board.Facts = []scene.Fact{{Name: "at", Value: s.rules.graph.name(s.here())}, {Name: "cost", Value: text.Number(s.cost)}}
	return board
}

// Answer is the path, once it has reached a goal.
func (s *graphRefereeState) Answer(int) string {
	if !s.Over() {
		return ""
	}
	return "The path is " + strings.Join(xslices.Map(s.path, s.rules.graph.name), ", ") + "."
}

// searchAgent searches once, and then follows what it found.
type searchAgent struct {
	rules   *graphRules
	options search.Options
	plan    []search.Step[int32] // what is left of it
}

var _ games.Searcher = (*searchAgent)(nil)

// Problem is as for games.Searcher.
func (a *searchAgent) Problem(*games.Turn) games.Auditable {
	if a.plan != nil {
		return nil
	}
	return searchagent.Problem(a.rules.graph, a.rules.adapter())
}

func (a *searchAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	r, here := a.rules, turn.View.(int32)
	if a.plan == nil {
		result := searchagent.Solve(ctx, turn, r.graph, a.options, r.adapter())
		if err := searchagent.Failure(result); err != nil {
			return nil, err
		}
		a.plan = result.Path
	}
	if len(a.plan) == 0 { // the start is a goal
		return here, nil
	}
	if a.plan[0].State == here { // the last move was played; one that came too late was not
		a.plan = a.plan[1:]
	}
	step := a.plan[0]
	turn.Watch.Decide(func() lens.Verdict {
		v := lens.Verdict{Plan: []scene.Point{r.place(here)}, Sentence: fmt.Sprintf("The plan is followed, with no more search: from %s to %s costs %s.",
			r.graph.names[here], r.graph.names[step.State], text.Number(step.Cost))}
		for _, later := range a.plan {
			v.Plan = append(v.Plan, r.place(later.State))
		}
		return v
	})
	return step.State, nil
}
