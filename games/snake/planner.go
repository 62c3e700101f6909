package snake

import (
	"context"
	"fmt"
	"slices"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

var keyOption = games.Option{
	Name: "key", Type: games.Choice, Default: "head", Choices: []string{"head", "body"},
	Help: "what makes two states the same: the head's cell, which is quick but cannot wait for the tail, or the whole body, which is exact",
}

// trail is a state of the search for a route: the moves made since its start.
type trail struct {
	before *trail
	at     spot
	steps  int32
}

// routeProblem is the way to a cell for a snake whose body follows it.
type routeProblem struct {
	start     *State
	opens     []int32
	goal      spot
	wholeBody bool
	// retraces is set if the search does not itself keep a route from crossing its own trail.
	retraces bool
}

func newRouteProblem(s *State, goal spot, o search.Options, wholeBody bool) *routeProblem {
	return &routeProblem{start: s, opens: s.openings(nil), goal: goal, wholeBody: wholeBody, retraces: wholeBody || o.Mode == search.Tree}
}

func (p *routeProblem) Start() *trail             { return &trail{at: p.start.segment(0)} }
func (p *routeProblem) IsGoal(t *trail) bool      { return t.at == p.goal }
func (p *routeProblem) Estimate(t *trail) float64 { return float64(p.start.distance(t.at, p.goal)) }

// Key is the head's cell, or a hash of as much of the trail as the body covers.
func (p *routeProblem) Key(t *trail) uint64 {
	if !p.wholeBody {
		return uint64(t.at)
	}
	var hash uint64
	for left := p.start.size(); left > 0 && t.steps > 0; left, t = left-1, t.before {
		hash = (hash ^ hash>>29 + uint64(t.at) + 1) * 0x9e3779b97f4a7c15
	}
	return hash
}

func (p *routeProblem) Successors(t *trail, into []search.Step[*trail]) []search.Step[*trail] {
	for d, to := range p.start.next[t.at] {
		if to != nowhere && p.opens[to] <= t.steps+1 && !p.covers(t, to) {
			into = append(into, search.Step[*trail]{State: &trail{t, to, t.steps + 1}, Action: int32(d), Cost: 1})
		}
	}
	return into
}

// covers reports whether the body would still lie on a cell of its trail after one more move.
func (p *routeProblem) covers(t *trail, at spot) bool {
	reach := 2 // the neck
	if p.retraces {
		reach = p.start.size() - 1
	}
	for ; t != nil && reach > 0; t, reach = t.before, reach-1 {
		if t.at == at {
			return true
		}
	}
	return false
}

func (p *routeProblem) adapter() lens.SearchAdapter[*trail] {
	s := p.start
	return lens.SearchAdapter[*trail]{
		Heuristic: "Manhattan",
		Label:     func(t *trail) string { return s.cells[t.at].String() },
		Action:    func(_ *trail, d int32) string { return Direction(d).String() },
		Place:     func(t *trail) (scene.Point, uint64) { return snakegrid.Point(s.cells[t.at]), 0 },
		Scene: func(path []*trail) scene.Scene {
			var walked []spot
			for t := path[len(path)-1]; t.steps > 0; t = t.before {
				walked = append(walked, t.at)
			}
			return s.drawAfter(walked, min(s.size(), s.length+len(walked)), s.food)
		},
	}
}

// drawAfter shows the snake once it has walked a trail, the latest cell first, with
// the part of the trail that it has left behind.
func (s *State) drawAfter(walked []spot, length int, food spot) scene.Scene {
	snake := s.after(walked, length)
	out := s.draw(snake, snakegrid.Between(snake[1], snake[0]), food)
	if len(walked) >= length {
		out.Paths = []scene.Path{{Role: scene.Route, Points: s.points(append(slices.Clip(walked), s.segment(0))...)}}
	}
	out.Legend = append(out.Legend, scene.Key{Role: scene.Route, Text: "path"})
	return out
}

// planner searches for a route to each food, and follows it without a thought for what comes after.
type planner struct {
	options   search.Options
	wholeBody bool
	scout     scout

	plan []search.Step[*trail] // what is left of it
	due  int                   // the frame at which its first step is to be made
	at   spot                  // and from where
}

func (p *planner) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	s := turn.View.(*State)
	if len(p.plan) == 0 || p.due != s.frame || p.at != s.segment(0) {
		if turn.Watch != nil {
			s = s.Clone() // the reel outlives the turn
		}
		problem := newRouteProblem(s, s.food, p.options, p.wholeBody)
		result := searchagent.Solve(ctx, turn, problem, p.options, problem.adapter())
		if p.plan = result.Path; result.Status != search.Found {
			return p.scout.roomiest(s), searchagent.Overrun(result)
		}
	}
	plan := p.plan
	p.plan, p.due, p.at = plan[1:], s.frame+1, plan[0].State.at
	turn.Watch.Decide(func() lens.Verdict {
		route := []spot{s.segment(0)}
		for _, step := range plan {
			route = append(route, step.State.at)
		}
		return lens.Verdict{Plan: s.points(route...), Say: fmt.Sprintf(
			"The snake follows its route, with no more search: it goes %v, with %s to the food.", Direction(plan[0].Action), lens.Plural(len(plan), "step"))}
	})
	return Direction(plan[0].Action), nil
}
