package agents

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/games/soccer/internal/rules"
	"github.com/frontier/frontier/layouts/text"
)

var (
	cautionOption = games.Option{
		Name: "caution", Type: games.Whole, Default: "2", Max: 30, Choices: []string{"0", "1", "2", "4", "8"},
		Help: "the head start, in cycles, that the opponents are assumed to have late in a plan",
	}
	budgetOption = games.Option{
		Name: "budget", Type: games.Whole, Default: "300", Min: 1, Max: 1e7, Choices: []string{"30", "300", "3000"},
		Help: "after this many expansions the search gives up, and the team plays that cycle as striker",
	}
)

// searchAgent is a team that searches for a way to a goal whenever it can play the ball.
// Off the ball, and when it finds no way, it plays as striker.
type searchAgent struct {
	teamAgent
	config  *rules.Config
	options search.Options
	caution int
}

var _ games.Searcher = (*searchAgent)(nil)

// Problem returns the attack that the team would plan in a turn, or nil if it cannot play the ball.
func (p *searchAgent) Problem(turn *games.Turn) games.Auditable {
	view := turn.View.(rules.View)
	s := guessBall(&view, p.ball)
	player := atBall(s)
	if player == Nobody {
		return nil
	}
	a := &attackProblem{*s, player, p.caution}
	return searchagent.Problem(a, a.adapter(p.config))
}

func (p *searchAgent) decide(ctx context.Context, turn *games.Turn, s *rules.State) ([]rules.Decision, error) {
	player := atBall(s)
	if player == Nobody {
		return offBall(turn, s), nil
	}
	a := &attackProblem{*s, player, p.caution}
	r := searchagent.Solve(ctx, turn, a, p.options, a.adapter(p.config))
	if r.Status != search.Found || len(r.Path) == 0 {
		turn.Watch.Decide(func() lens.Verdict {
			why := "No way to a goal keeps out of blue's reach"
			if r.Status != search.Exhausted {
				why = "No way to a goal turned up in " + text.Plural(r.Expanded, "expansion")
			}
			return lens.Verdict{Sentence: fmt.Sprintf("%s, so red %d makes the touch that striker would.", why, player)}
		})
		return strikerStyle.decide(s, nil), nil
	}
	turn.Watch.Decide(func() lens.Verdict {
		names := make([]string, len(r.Path))
		states := []planState{a.Start()}
		for i, step := range r.Path {
			names[i] = actionName(step.Action)
			states = append(states, step.State)
		}
		return lens.Verdict{
			Sentence: fmt.Sprintf("Red %d's plan scores in %s: %s.", player, text.Plural(int(r.Cost), "cycle"), strings.Join(names, ", ")),
			Plan:     rules.Line(scene.Route, route(states)...).Points,
		}
	})
	return strikerStyle.orders(s, player, r.Path[0].State.kick, nil), nil
}

// offBall plays a cycle in which a search or tree team cannot play the ball, and so has nothing to search.
func offBall(turn *games.Turn, s *rules.State) []rules.Decision {
	turn.Watch.Decide(func() lens.Verdict {
		var f flight
		f.follow(&s.Ball)
		say := "No red player can play the ball in this cycle, so there is nothing to search."
		who, when := f.first(&s.Players[rules.Red], stride, 0)
		if who == Nobody || s.Ball.Owned {
			return lens.Verdict{Sentence: say}
		}
		return lens.Verdict{
			Sentence: fmt.Sprintf("%s Red %d can be at it in %s.", say, who, text.Plural(when, "cycle")),
			Plan:     rules.Line(scene.Route, s.Players[rules.Red][who].At(), f.after(when)).Points,
		}
	})
	return strikerStyle.decide(s, nil)
}

// route returns the places that the ball passes along a path of states.
func route(states []planState) []rules.Vec {
	places := []rules.Vec{states[0].at}
	for i, state := range states[1:] {
		f := state.kick.from(states[i].at)
		places = append(append(places, f.at[1:1+min(state.cycles, f.last)]...), state.at)
	}
	return places
}

func (a *attackProblem) adapter(config *rules.Config) lens.SearchAdapter[planState] {
	return lens.SearchAdapter[planState]{
		Heuristic: "ball at top speed",
		Label: func(state planState) string {
			if state.scored {
				return fmt.Sprintf("goal by red %d", state.holder)
			}
			return fmt.Sprintf("red %d %v", state.holder, state.at)
		},
		Brief: func(state planState) string {
			if state.scored {
				return "goal"
			}
			return state.at.String()
		},
		Action: func(_ planState, action int32) string { return actionName(action) },
		Place:  func(state planState) (scene.Point, uint64) { return state.at.Point(), 0 },
		Scene:  func(path []planState) scene.Scene { return a.scene(config, path) },
	}
}

// scene shows a node: the way there, the kicks that are open from it, and what the
// opponents cover one cycle after a kick.
func (a *attackProblem) scene(config *rules.Config, path []planState) scene.Scene {
	s, last := a.state, path[len(path)-1]
	for _, state := range path {
		if !state.scored {
			p := &s.Players[rules.Red][state.holder]
			p.X, p.Y = int(state.at.X), int(state.at.Y)
		}
	}
	s.Ball = rules.Ball{X: last.at.X, Y: last.at.Y, Owned: !last.scored, Number: last.holder}
	out := config.Draw(&s)
	if !last.scored {
		for _, step := range slices.DeleteFunc(a.Successors(last, nil), func(s search.Step[planState]) bool { return s.State.kick.power == 0 }) {
			out.Paths = append(out.Paths, rules.Line(scene.Pass, route([]planState{last, step.State})...))
		}
		for n, p := range s.Players[rules.Blue] {
			out.Field.Discs = append(out.Field.Discs, scene.Disc{At: p.At().Point(), Radius: max(0, a.span(n, last.headStart+1)), Role: scene.Reach})
		}
	}
	out.Paths = append(out.Paths, rules.Line(scene.Route, route(path)...))
	out.Legend = []scene.Key{{Role: scene.Route, Text: "way here"}, {Role: scene.Pass, Text: "open kicks"}, {Role: scene.Reach, Text: "blue's reach"}}
	return out
}
