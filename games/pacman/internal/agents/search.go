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

var CostOption = games.Option{
	Name: "cost", Type: games.Choice, Default: "steps", Choices: []string{"steps", "score"},
	Help: "what a step costs: 1, or by the score, 1 onto a dot and 11 elsewhere; from 2020 a step onto a capsule costs six times as much. The best plans are the same",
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
func (p *searchAgent) problem(s rules.State) *DotProblem {
	if p.done < len(p.plan) && p.at == s.At {
		return nil
	}
	problem := NewDotProblem(s, p.heuristic, p.byScore)
	problem.MergeCapsuleStates(p.options.Algorithm)
	return problem
}

func (p *searchAgent) Problem(turn *games.Turn) games.Auditable {
	problem := p.problem(turn.View.(rules.State))
	if problem == nil {
		return nil
	}
	return searchagent.Problem(problem, problem.Adapter(p.heuristic))
}

func (p *searchAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	s := turn.View.(rules.State)
	if problem := p.problem(s); problem != nil {
		result := searchagent.Solve(ctx, turn, problem, p.options, problem.Adapter(p.heuristic))
		if err := searchagent.Failure(result); err != nil {
			return nil, err
		}
		p.plan, p.done = result.Path, 0
	}
	step := p.plan[p.done]
	turn.Watch.Decide(func() lens.Verdict { return p.verdict(s) })
	p.done, p.at = p.done+1, step.State.At
	return rules.Move(step.Action), nil
}

func (p *searchAgent) verdict(s rules.State) lens.Verdict {
	v := lens.Verdict{
		Say:  fmt.Sprintf("Pacman follows the plan, with no more search: move %d of %d is %v.", p.done+1, len(p.plan), rules.Move(p.plan[p.done].Action)),
		Plan: []scene.Point{s.Pacman().Point()},
	}
	if len(s.GhostStates) > 0 {
		v.Say += " The plan takes no notice of ghosts."
	}
	const shown = 200
	for _, step := range p.plan[p.done:min(len(p.plan), p.done+shown)] {
		v.Plan = append(v.Plan, s.Maze().Cell(step.State.At).Point())
	}
	return v
}
