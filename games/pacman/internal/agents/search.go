// Package agents has Pacman's built-in agents, and the problems and models that they work on.
package agents

import (
	"context"
	"fmt"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/scene"
)

// CostOption chooses what a step of a search costs.
var CostOption = games.Option{
	Name: "cost", Type: games.Choice, Default: "steps", Choices: []string{"steps", "score"},
	Help: "with steps a move costs 1; with score it costs 1 onto a dot and 11 elsewhere. From 2020 a move onto a capsule costs six times as much",
}

// searchAgent searches once for a way over every dot, and then follows it.
type searchAgent struct {
	options   search.Options
	heuristic string
	byScore   bool

	plan []search.Step[DotState]
	done int        // how many of its steps have been played
	at   rules.Spot // where that should have brought Pacman
}

var _ games.Searcher = (*searchAgent)(nil)

// NewSearchAgent returns the agent of a search, with the heuristic and the costs that its options name.
func NewSearchAgent(algorithm search.Options, options games.Values) games.Agent {
	return &searchAgent{options: algorithm, heuristic: options[HeuristicOption.Name], byScore: options[CostOption.Name] == "score"}
}

// problem returns the problem to search from a position, or nil if the plan still holds there.
func (a *searchAgent) problem(s rules.State) *DotProblem {
	if a.done < len(a.plan) && a.at == s.At {
		return nil
	}
	problem := NewDotProblem(s, a.heuristic, a.byScore)
	problem.MergeCapsuleStates(a.options.Algorithm)
	return problem
}

func (a *searchAgent) Problem(turn *games.Turn) games.Auditable {
	problem := a.problem(turn.View.(rules.State))
	if problem == nil {
		return nil
	}
	return searchagent.Problem(problem, problem.Adapter(a.heuristic))
}

func (a *searchAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	s := turn.View.(rules.State)
	if problem := a.problem(s); problem != nil {
		result := searchagent.Solve(ctx, turn, problem, a.options, problem.Adapter(a.heuristic))
		if err := searchagent.Failure(result); err != nil {
			return nil, err
		}
		a.plan = result.Path
		a.done = 0
	}
	step := a.plan[a.done]
	turn.Watch.Decide(func() lens.Verdict { return a.verdict(s) })
	a.done++
	a.at = step.State.At
	return rules.Move(step.Action), nil
}

func (a *searchAgent) verdict(s rules.State) lens.Verdict {
	v := lens.Verdict{
		Sentence: fmt.Sprintf("Pacman follows the plan, with no more search: move %d of %d is %v.", a.done+1, len(a.plan), rules.Move(a.plan[a.done].Action)),
		Plan:     []scene.Point{s.Pacman().Point()},
	}
	if len(s.GhostStates) > 0 {
		v.Sentence += " The plan takes no notice of ghosts."
	}
	const shown = 200
	for _, step := range a.plan[a.done:min(len(a.plan), a.done+shown)] {
		v.Plan = append(v.Plan, s.Maze().Cell(step.State.At).Point())
	}
	return v
}
