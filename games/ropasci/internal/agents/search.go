package agents

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/layouts/text"
)

// Shortest is the default agent of the puzzle.
const Shortest = "shortest"

var partialOption = games.Option{
	Name: "partial", Type: games.Switch, Default: "false",
	Help: "partial expansion: generate only the successors that keep the node's f, and queue the node again for the rest",
}

// puzzleAgents describes the agents that solve the puzzle.
var puzzleAgents = sync.OnceValue(func() []games.AgentInfo {
	agents := searchagent.Agents([]games.Option{heuristicOption}, nil)
	for i := range agents {
		switch a := &agents[i]; a.Name {
		case "astar":
			a.Options = slices.Insert(a.Options, 1, partialOption)
		case Greedy:
			a.Summary = "In the puzzle, greedy search. Against a player, the best move if the opponent stood still"
			a.Options[0].Default = summedPrey
		}
	}
	memory := agents[0].Options[len(agents[0].Options)-1]
	return slices.Clip(slices.Insert(agents, 0, games.AgentInfo{
		Name: Shortest, Lens: lens.Search, Options: []games.Option{memory},
		Summary: "Solves a puzzle by A*. If it cannot prove a shortest solution in time, it returns a good one",
	}))
})

// solver is one seat's way of solving the puzzle.
type solver struct {
	options      search.Options
	heuristic    string
	approximates bool // if the search fails, it looks for a solution that may not be the shortest
}

// solverFor returns the solver that a seat asks for, and whether it asks for one.
func solverFor(seat games.Seat) (solver, bool) {
	s := solver{heuristic: seat.Options[heuristicOption.Name], approximates: seat.Agent == Shortest}
	if s.approximates {
		s.heuristic = friendlyTours
		seat.Agent = "astar"
		seat.Options = games.Values{"mode": "graph", "ties": "lowest-h", "partial": "true", "memory": seat.Options["memory"]}
	}
	options, searches := searchagent.Options(seat)
	s.options = options
	s.options.Partial = seat.Options.Bool(partialOption.Name)
	return s, searches
}

// optimal reports whether a solution that the search finds is a shortest one.
func (s solver) optimal() bool {
	if o := s.options; o.Algorithm.Informed() {
		return o.Algorithm != search.Greedy && o.Weight <= 1 && s.heuristic != summedPrey && !o.NoReopen && !o.EarlyGoal
	}
	return s.options.Algorithm != search.DFS
}

// solution is the turns that win a puzzle, and the fewest that any solution could have.
type solution struct {
	turns  [][]rules.Action
	fewest int
}

// solve returns a solution or else a *games.Quit, which is a loss if there is none.
// It ends when ctx is done, unless the solver approximates: it then goes on until it has any
// solution, or hardLimit is done.
func (s solver) solve(ctx, hardLimit context.Context, turn *games.Turn, p rules.Puzzle) (solution, error) {
	if why := p.WhyUnwinnable(); why != "" {
		return solution{}, &games.Quit{Outcome: games.Loss, Reason: why}
	}
	a := solution{fewest: fewestTurns(p)}
	err := error(&games.Quit{Outcome: games.Limit, Reason: fmt.Sprintf(
		"%d Upper and %d Lower tokens are too many to search their joint moves; use the agent %s", len(p.Upper), p.Lower.Size(), Shortest)})
	if p.Won() {
		return a, nil
	}
	var problem *jointProblem
	if fitsJoint(p) {
		problem = newJointProblem(p, s.heuristic)
		part := 1.0
		if s.approximates {
			part = 0.75 // the rest is for the approximation
		}
		searching, cancel := searchagent.WithPartOfTime(ctx, part)
		defer cancel()
		r := searchagent.Solve(searching, turn, problem, s.options, problem.adapter(s.heuristic))
		a.turns = problem.plan(r.Path)
		err = searchagent.Failure(r)
		if err == nil && s.optimal() {
			a.fewest = len(a.turns)
		} else if s.approximates {
			a.fewest = max(a.fewest, int(math.Ceil(r.Bound)))
		}
	}
	if quit, failed := errors.AsType[*games.Quit](err); !s.approximates || !failed || quit.Outcome == games.Loss {
		return a, err
	}
	return s.approximate(ctx, hardLimit, turn, p, problem, a)
}

// approximate finds a good solution after the search for a shortest one has failed: first
// any, and then shorter ones by ever less greedy searches. The problem may be nil.
func (s solver) approximate(ctx, hardLimit context.Context, turn *games.Turn, p rules.Puzzle, problem *jointProblem, a solution) (solution, error) {
	rollingOut, cancel := searchagent.WithPartOfTime(ctx, 0.3)
	defer cancel()
	a.turns = bestRollout(hardLimit, rollingOut, p, a.fewest)
	unwatched := games.Turn{MaxNodes: turn.MaxNodes, Effort: turn.Effort}
	for _, weight := range []float64{4, 2, 1.4} {
		if problem == nil || len(a.turns) == a.fewest {
			break
		}
		o := s.options
		o.Weight = weight
		o.NoReopen = true
		o.MaxBytes /= 8
		trying, cancel := searchagent.WithPartOfTime(ctx, 0.5)
		r := searchagent.Solve(trying, &unwatched, problem, o, lens.SearchAdapter[packed]{})
		cancel()
		if r.Status == search.Found && (a.turns == nil || len(r.Path) < len(a.turns)) {
			a.turns = problem.plan(r.Path)
		}
	}
	if a.turns == nil {
		return a, &games.Quit{Outcome: games.Limit, Reason: "no solution was found within the budget, nor a proof that there is none"}
	}
	return a, nil
}

// describeLength says how a solution of some length stands to the fewest turns possible.
func describeLength(turns, fewest int) string {
	if turns == fewest {
		return text.Plural(turns, "turn") + ": optimal"
	}
	return fmt.Sprintf("%s: not proved optimal; the optimum is at least %d, so at most %s shorter",
		text.Plural(turns, "turn"), fewest, text.Plural(turns-fewest, "turn"))
}

// searchAgent solves the puzzle once, and then follows its plan.
type searchAgent struct {
	solver
	solution
	began   int // the turns that had been played when it planned
	planned bool
}

var _ games.Searcher = (*searchAgent)(nil)

// Problem is as for games.Searcher.
func (p *searchAgent) Problem(turn *games.Turn) games.Auditable {
	puzzle := turn.View.(rules.Puzzle)
	if p.planned || puzzle.WhyUnwinnable() != "" || puzzle.Won() || !fitsJoint(puzzle) {
		return nil
	}
	problem := newJointProblem(puzzle, p.heuristic)
	return searchagent.Problem(problem, problem.adapter(p.heuristic))
}

func (p *searchAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	puzzle := turn.View.(rules.Puzzle)
	if !p.planned {
		var err error
		if p.solution, err = p.solve(ctx, ctx, turn, puzzle); err != nil {
			return nil, err
		}
		p.planned = true
		p.began = puzzle.Turns()
	}
	made := puzzle.Turns() - p.began
	actions := p.turns[made]
	turn.Watch.Decide(func() lens.Verdict {
		return lens.Verdict{Sentence: fmt.Sprintf("Upper follows its plan of %s. Turn %d is %s.",
			describeLength(len(p.turns), p.fewest), made+1, puzzle.Label(actions))}
	})
	return actions, nil
}
