package agents

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

// The course allows 30 seconds for a board. A search ends after solveTime, and the
// search for any solution at all after anySolutionTime.
const (
	solveTime       = 24 * time.Second
	anySolutionTime = 27 * time.Second
)

// Solve is games.Puzzle's Solve for a built-in agent.
func Solve(ctx context.Context, p rules.Puzzle, seat games.Seat, turn *games.Turn, limit time.Duration) ([]string, error) {
	s, searches := solverFor(seat)
	if !searches {
		return nil, input.Errorf("%s does not search for a solution; choose an agent such as %s, astar or bfs", seat.Agent, Shortest)
	}
	limit = cmp.Or(limit, solveTime)
	hardLimit, cancel := context.WithTimeout(ctx, max(limit, anySolutionTime))
	defer cancel()
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	a, err := s.solve(limited, hardLimit, turn, p)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if quit, failed := errors.AsType[*games.Quit](err); failed {
		verdict := map[games.Outcome]string{games.Loss: "The board cannot be won", games.Limit: "Not solved"}[quit.Outcome]
		return []string{fmt.Sprintf("# %s: %s.", verdict, quit.Reason)}, err
	}
	return append(rules.WriteSolution(a.turns), "# "+describeLength(len(a.turns), a.fewest)+".",
		fmt.Sprintf("# %s expanded %s and generated %s.", seat.Agent, text.Plural(turn.Effort.Expanded, "node"), text.Count(turn.Effort.Generated))), nil
}

// Fewest is games.Puzzle's Fewest with a budget of nodes, or 0 for none.
func Fewest(ctx context.Context, p rules.Puzzle, nodes int) (turns int, exact bool) {
	turns = fewestTurns(p)
	if p.Won() || !fitsJoint(p) {
		return turns, p.Won()
	}
	found := searchWithin(ctx, p, nodes)
	return max(turns, int(found.Bound)), found.Status == search.Found
}

// CannotBeWon reports whether a search of so many nodes proves that the board has no solution.
func CannotBeWon(ctx context.Context, p rules.Puzzle, nodes int) bool {
	return p.WhyUnwinnable() != "" || fitsJoint(p) && searchWithin(ctx, p, nodes).Status == search.Exhausted
}

// searchWithin looks for a shortest solution of a board that fitsJoint.
func searchWithin(ctx context.Context, p rules.Puzzle, nodes int) search.Result[packed] {
	return search.Solve(ctx, newJointProblem(p, friendlyTours),
		search.Options{Algorithm: search.AStar, Ties: search.LowestH, Partial: true, MaxNodes: nodes, MaxBytes: 512 << 20}, nil)
}
