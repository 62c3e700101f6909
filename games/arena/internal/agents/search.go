// Package agents is the built-in agents of the arena.
package agents

import (
	"context"
	"fmt"
	"slices"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena/internal/rules"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/xslices"
)

// HeuristicOption is the search agents' own option.
var HeuristicOption = games.Option{
	Name: "heuristic", Type: games.Choice, Default: "portals", Choices: []string{"portals", "edges", "manhattan"},
	Help: "the distance that guides the search: through portals and edges, through edges alone, or neither; the last two can overestimate",
}

// routeState is a state of the search for a route: where the head is, and when.
type routeState struct {
	at   rules.Spot
	tick int16
}

// routeProblem is one snake's way to one bonus, among bodies whose tails move on while their heads stay.
type routeProblem struct {
	*occupancy
	seat      int
	target    rules.Kind
	first     uint8 // the moves that it may begin with, a bit each
	heuristic string
	distance  rules.PortalDistance
}

func (p *routeProblem) Start() routeState        { return routeState{at: p.Snakes[p.seat].Head()} }
func (p *routeProblem) Key(s routeState) uint64  { return uint64(s.at) }
func (p *routeProblem) IsGoal(s routeState) bool { return s.at == p.Bonuses[p.target].At }

func (p *routeProblem) Estimate(s routeState) float64 {
	switch p.heuristic {
	case "edges":
		return float64(rules.WrappedDistance(s.at, p.distance.Goal))
	case "manhattan":
		return float64(snakegrid.Manhattan(s.at.Cell(), p.distance.Goal.Cell()))
	}
	return float64(p.distance.From(s.at))
}

// Successors leads round the diamond, and no further than the game's last tick.
func (p *routeProblem) Successors(s routeState, into []search.Step[routeState]) []search.Step[routeState] {
	for d, to := range p.Next[s.at] {
		open := p.opens[to] <= s.tick+1 && int(s.tick) < p.Timer
		if s.tick == 0 && open && p.first>>d&1 != 0 || s.tick > 0 && open && to != p.Bonuses[rules.Diamond].At {
			into = append(into, search.Step[routeState]{State: routeState{to, s.tick + 1}, Action: int32(d), Cost: 1})
		}
	}
	return into
}

func (p *routeProblem) adapter() lens.SearchAdapter[routeState] {
	return lens.SearchAdapter[routeState]{
		Heuristic: p.heuristic,
		Label:     func(s routeState) string { return fmt.Sprintf("%v for %v", s.at.Cell(), p.target) },
		Brief:     func(s routeState) string { return s.at.Cell().String() },
		Action:    func(_ routeState, d int32) string { return rules.Direction(d).String() },
		Place:     func(s routeState) (scene.Point, uint64) { return s.at.Point(), 0 },
		Scene: func(path []routeState) scene.Scene {
			route := xslices.Map(path, func(s routeState) scene.Point { return s.at.Point() })
			out := p.Draw(p.seat, 0, func(seat int) []rules.Spot { // without the segments that will have gone by then
				sn := &p.Snakes[seat]
				return sn.Body()[:max(1, sn.Length-max(0, len(path)-1-sn.Growth))]
			})
			out.Focus = route[len(route)-1]
			out.Action = []scene.Point{route[0], p.Bonuses[p.target].At.Point()}
			out.Paths = []scene.Path{{Role: scene.Route, Points: route}}
			out.Legend = append(slices.Clip(out.Legend), scene.Key{Role: scene.Route, Text: "path"})
			return out
		},
	}
}

// searchAgent searches for a route to each bonus that pays, and takes the most value for
// each step. Its first move is always one of the safest.
type searchAgent struct {
	options   search.Options
	heuristic string
	occupancy occupancy
}

// bonusRoute is a route to a bonus.
type bonusRoute struct {
	rules.AimedMove
	steps int
}

var _ games.Searcher = (*searchAgent)(nil)

// NewSearch returns the agent that searches for the best bonus. Heuristic is a value of HeuristicOption.
func NewSearch(options search.Options, heuristic string) games.Agent {
	return &searchAgent{options: options, heuristic: heuristic}
}

// Problem is as for games.Searcher. A turn's first search is for the apple.
func (a *searchAgent) Problem(turn *games.Turn) games.Auditable {
	problem := a.lastingProblem(turn.View.(rules.View), rules.Apple)
	return searchagent.Problem(problem, problem.adapter())
}

func (a *searchAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	view := turn.View.(rules.View)
	best, err := a.choose(ctx, turn, func(rules.Kind, int) float64 { return 1 })
	if err != nil || turn.Watch == nil {
		return best.AimedMove, err
	}
	if best.Target == rules.NoBonus {
		turn.Watch.Decide(func() lens.Verdict {
			return lens.Verdict{Sentence: fmt.Sprintf("No bonus can be reached by a safe move, so %s plays %v.", rules.SnakeName(view.Seat), best.Move)}
		})
		return best.AimedMove, nil
	}
	// A recording holds one search, so the one that won is run again to be recorded. It is not counted twice.
	problem := a.lastingProblem(view, best.Target)
	again := *turn
	again.Effort = &games.Effort{}
	searchagent.Solve(ctx, &again, problem, a.options, problem.adapter())
	return best.AimedMove, nil
}

// lastingProblem returns the problem of a bonus on a copy of the position, so that it holds after the turn.
func (a *searchAgent) lastingProblem(view rules.View, target rules.Kind) *routeProblem {
	kept := &occupancy{}
	kept.load(view.Clone())
	first, _ := kept.safest(view.Seat)
	return a.problem(kept, view.Seat, target, first)
}

func (a *searchAgent) problem(o *occupancy, seat int, target rules.Kind, first uint8) *routeProblem {
	return &routeProblem{occupancy: o, seat: seat, target: target, first: first, heuristic: a.heuristic, distance: o.DistanceTo(o.Bonuses[target].At)}
}

// choose returns the route of the most value for each step, where odds scales the
// value of a bonus that is some steps away. It records nothing.
func (a *searchAgent) choose(ctx context.Context, turn *games.Turn, odds func(kind rules.Kind, steps int) float64) (bonusRoute, error) {
	view := turn.View.(rules.View)
	unwatched := *turn
	unwatched.Watch = nil
	a.occupancy.load(view.State)
	first, fallback := a.occupancy.safest(view.Seat)
	best, most := bonusRoute{AimedMove: rules.AimedMove{Move: fallback, Target: rules.NoBonus}}, 0.0
	for kind := range rules.Diamond {
		result := searchagent.Solve(ctx, &unwatched, a.problem(&a.occupancy, view.Seat, kind, first), a.options, lens.SearchAdapter[routeState]{})
		if err := searchagent.Overrun(result); err != nil {
			return best, err
		}
		path := result.Path
		if len(path) == 0 {
			continue
		}
		if rate := odds(kind, len(path)) * float64(view.NextValue(kind)) / float64(len(path)); rate > most {
			best, most = bonusRoute{rules.AimedMove{Move: rules.Direction(path[0].Action), Target: kind}, len(path)}, rate
		}
	}
	return best, nil
}
