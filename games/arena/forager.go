package arena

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

var heuristicOption = games.Option{
	Name: "heuristic", Type: games.Choice, Default: "portals", Choices: []string{"portals", "edges", "manhattan"},
	Help: "the distance that guides the search: through portals and edges, through edges alone, or neither; the last two can overestimate",
}

// stop is a state of the search for a route: where the head is, and when.
type stop struct {
	at   spot
	tick int16
}

// routeProblem is one snake's way to one bonus, among bodies that give way from their tails.
type routeProblem struct {
	*outlook
	seat      int
	target    Kind
	first     uint8 // the moves that it may begin with, a bit each
	heuristic string
	ruler     ruler
}

func (p *routeProblem) Start() stop        { return stop{at: p.snakes[p.seat].head()} }
func (p *routeProblem) Key(s stop) uint64  { return uint64(s.at) }
func (p *routeProblem) IsGoal(s stop) bool { return s.at == p.bonuses[p.target].at }

func (p *routeProblem) Estimate(s stop) float64 {
	switch p.heuristic {
	case "edges":
		return float64(wrapped(s.at, p.ruler.goal))
	case "manhattan":
		return float64(snakegrid.Manhattan(s.at.cell(), p.ruler.goal.cell()))
	}
	return float64(p.ruler.steps(s.at))
}

// Successors leads round the diamond, and no further than the game's last tick.
func (p *routeProblem) Successors(s stop, into []search.Step[stop]) []search.Step[stop] {
	for d, to := range p.next[s.at] {
		open := p.opens[to] <= s.tick+1 && int(s.tick) < p.timer
		if s.tick == 0 && open && p.first>>d&1 != 0 || s.tick > 0 && open && to != p.bonuses[Diamond].at {
			into = append(into, search.Step[stop]{State: stop{to, s.tick + 1}, Action: int32(d), Cost: 1})
		}
	}
	return into
}

func (p *routeProblem) adapter() lens.SearchAdapter[stop] {
	return lens.SearchAdapter[stop]{
		Heuristic: p.heuristic,
		Label:     func(s stop) string { return fmt.Sprintf("%v for %v", s.at.cell(), p.target) },
		Action:    func(_ stop, d int32) string { return Direction(d).String() },
		Place:     func(s stop) (scene.Point, uint64) { return s.at.point(), 0 },
		Scene: func(path []stop) scene.Scene {
			route := make([]spot, len(path))
			for i, s := range path {
				route[i] = s.at
			}
			out := p.draw(p.seat, 0, func(seat int) []spot { // without the segments that will have gone by then
				sn := &p.snakes[seat]
				return sn.body()[:max(1, sn.length-max(0, len(path)-1-sn.growth))]
			})
			out.Focus, out.Paths = route[len(route)-1].point(), []scene.Path{{Role: scene.Route, Points: pointsOf(route)}}
			out.Legend = append(slices.Clip(out.Legend), scene.Key{Role: scene.Route, Text: "path"})
			return out
		},
	}
}

// forager searches for a route to each bonus that pays, and takes the most value for
// each step. Its first move is always one of the safest.
type forager struct {
	options   search.Options
	heuristic string
	outlook   outlook
}

// errand is a route to a bonus.
type errand struct {
	aimed
	steps int
}

func (f *forager) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	view := turn.View.(View)
	best, err := f.choose(ctx, turn, func(Kind, int) float64 { return 1 })
	if err != nil || turn.Watch == nil {
		return best.aimed, err
	}
	if best.target == kinds {
		turn.Watch.Decide(func() lens.Verdict {
			return lens.Verdict{Say: fmt.Sprintf("No bonus can be reached by a safe move, so %s plays %v.", snakeName(view.Seat), best.move)}
		})
		return best.aimed, nil
	}
	// A reel holds one search, so the one that won is run again to be recorded. It is not counted twice.
	kept := &outlook{}
	kept.load(view.Clone())
	first, _ := kept.safest(view.Seat)
	problem, again := f.problem(kept, view.Seat, best.target, first), *turn
	again.Effort = &games.Effort{}
	searchagent.Solve(ctx, &again, problem, f.options, problem.adapter())
	return best.aimed, nil
}

func (f *forager) problem(o *outlook, seat int, target Kind, first uint8) *routeProblem {
	return &routeProblem{outlook: o, seat: seat, target: target, first: first, heuristic: f.heuristic, ruler: o.ruler(o.bonuses[target].at)}
}

// choose returns the errand of the most value for each step, where odds scales the
// value of a bonus that is some steps away. It records nothing.
func (f *forager) choose(ctx context.Context, turn *games.Turn, odds func(kind Kind, steps int) float64) (errand, error) {
	view, unwatched := turn.View.(View), *turn
	unwatched.Watch = nil
	f.outlook.load(view.State)
	first, fallback := f.outlook.safest(view.Seat)
	best, most := errand{aimed: aimed{fallback, kinds}}, 0.0
	for kind := range Diamond {
		result := searchagent.Solve(ctx, &unwatched, f.problem(&f.outlook, view.Seat, kind, first), f.options, lens.SearchAdapter[stop]{})
		if err := searchagent.Overrun(result); err != nil {
			return best, err
		}
		path := result.Path
		if len(path) == 0 {
			continue
		}
		if rate := odds(kind, len(path)) * float64(view.pays(kind)) / float64(len(path)); rate > most {
			best, most = errand{aimed{Direction(path[0].Action), kind}, len(path)}, rate
		}
	}
	return best, nil
}
