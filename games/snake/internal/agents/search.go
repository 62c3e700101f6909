// Package agents is the built-in agents of snake.
package agents

import (
	"context"
	"fmt"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/games/snake/internal/rules"
	"github.com/frontier/frontier/layouts/text"
)

// KeyOption is the search agents' own option.
var KeyOption = games.Option{
	Name: "key", Type: games.Choice, Default: "head", Choices: []string{"head", "body"},
	Help: "what makes two states the same: the head's cell, which is quick but cannot wait for the tail, or the whole body, which is exact",
}

// routeState is a state of the search for a route: the moves made since its start.
type routeState struct {
	before *routeState
	at     rules.Spot
	steps  int32
}

// routeProblem is the way to a cell for a snake whose body follows it.
type routeProblem struct {
	start     *rules.State
	opens     []int32
	goal      rules.Spot
	wholeBody bool
	// retraces is set if the search does not itself keep a route from crossing its own trail.
	retraces bool
}

func newRouteProblem(s *rules.State, goal rules.Spot, o search.Options, wholeBody bool) *routeProblem {
	return &routeProblem{start: s, opens: s.Openings(nil), goal: goal, wholeBody: wholeBody, retraces: wholeBody || o.Mode == search.Tree}
}

func (p *routeProblem) Start() *routeState        { return &routeState{at: p.start.HeadSpot()} }
func (p *routeProblem) IsGoal(t *routeState) bool { return t.at == p.goal }
func (p *routeProblem) Estimate(t *routeState) float64 {
	return float64(p.start.Distance(t.at, p.goal))
}

// Key is the head's cell, or a hash of as much of the trail as the body covers.
func (p *routeProblem) Key(t *routeState) uint64 {
	if !p.wholeBody {
		return uint64(t.at)
	}
	var hash uint64
	for left := p.start.Segments(); left > 0 && t.steps > 0; left, t = left-1, t.before {
		hash = (hash ^ hash>>29 + uint64(t.at) + 1) * 0x9e3779b97f4a7c15
	}
	return hash
}

func (p *routeProblem) Successors(t *routeState, into []search.Step[*routeState]) []search.Step[*routeState] {
	for d, to := range p.start.Next[t.at] {
		if to != rules.Nowhere && p.opens[to] <= t.steps+1 && !p.covers(t, to) {
			into = append(into, search.Step[*routeState]{State: &routeState{t, to, t.steps + 1}, Action: int32(d), Cost: 1})
		}
	}
	return into
}

// covers reports whether the body would still lie on a cell of its trail after one more move.
func (p *routeProblem) covers(t *routeState, at rules.Spot) bool {
	reach := 2 // the neck
	if p.retraces {
		reach = p.start.Segments() - 1
	}
	for ; t != nil && reach > 0; t, reach = t.before, reach-1 {
		if t.at == at {
			return true
		}
	}
	return false
}

func (p *routeProblem) adapter() lens.SearchAdapter[*routeState] {
	s := p.start
	return lens.SearchAdapter[*routeState]{
		Heuristic: "Manhattan",
		Remark:    "The snake is drawn as it would be there: its body follows the path, and its tail moves on.",
		Label:     func(t *routeState) string { return s.Cells[t.at].String() },
		Action:    func(_ *routeState, d int32) string { return rules.Direction(d).String() },
		Place:     func(t *routeState) (scene.Point, uint64) { return snakegrid.Point(s.Cells[t.at]), 0 },
		Scene: func(path []*routeState) scene.Scene {
			var walked []rules.Spot
			for t := path[len(path)-1]; t.steps > 0; t = t.before {
				walked = append(walked, t.at)
			}
			return s.DrawAfter(walked, min(s.Segments(), s.Length+len(walked)), s.FoodSpot)
		},
	}
}

// searchAgent searches for a route to each food, and follows it whatever comes after.
type searchAgent struct {
	options   search.Options
	wholeBody bool
	flood     floodFill

	plan []search.Step[*routeState] // what is left of it
	due  int                        // the frame at which its first step is to be made
	at   rules.Spot                 // and from where
}

// NewSearch returns the agent that searches for a route to each food. Key is a value of KeyOption.
func NewSearch(options search.Options, key string) games.Agent {
	agent := &searchAgent{options: options, wholeBody: key == "body"}
	return guardedSearcher{&loopGuard{Agent: agent}, agent}
}

func (p *searchAgent) needsPlan(s *rules.State) bool {
	return len(p.plan) == 0 || p.due != s.Frame() || p.at != s.HeadSpot()
}

// Problem is as for games.Searcher.
func (p *searchAgent) Problem(turn *games.Turn) games.Auditable {
	s := turn.View.(*rules.State)
	if !p.needsPlan(s) {
		return nil
	}
	problem := newRouteProblem(s, s.FoodSpot, p.options, p.wholeBody)
	return searchagent.Problem(problem, problem.adapter())
}

func (p *searchAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	s := turn.View.(*rules.State)
	if p.needsPlan(s) {
		if turn.Watch != nil {
			s = s.Clone() // the recording outlives the turn
		}
		problem := newRouteProblem(s, s.FoodSpot, p.options, p.wholeBody)
		result := searchagent.Solve(ctx, turn, problem, p.options, problem.adapter())
		p.plan = result.Path
		if result.Status != search.Found {
			return p.flood.roomiest(s), searchagent.Overrun(result)
		}
	}
	plan := p.plan
	p.plan = plan[1:]
	p.due = s.Frame() + 1
	p.at = plan[0].State.at
	turn.Watch.Decide(func() lens.Verdict {
		route := []rules.Spot{s.HeadSpot()}
		for _, step := range plan {
			route = append(route, step.State.at)
		}
		return lens.Verdict{Plan: s.Points(route...), Sentence: fmt.Sprintf(
			"The snake follows its route, with no more search: it goes %v, with %s to the food.", rules.Direction(plan[0].Action), text.Plural(len(plan), "step"))}
	})
	return rules.Direction(plan[0].Action), nil
}
