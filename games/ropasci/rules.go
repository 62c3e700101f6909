package ropasci

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
)

type duelRules struct{ start Duel }

func (duelRules) Traits() games.Traits {
	return games.Traits{Scoring: duelScoring}
}

func (r duelRules) Start(*rand.Rand) games.State { return &duelTable{duel: r.start} }

func (r duelRules) Resume(data json.RawMessage) (games.State, error) {
	return r.Start(nil), json.Unmarshal(data, &duelFrame{})
}

func (duelRules) Controls(seat int) games.Controls {
	return newControls(Side(seat), true, [...]Hex{{radius, -radius / 2}, {-radius, radius / 2}}[seat])
}

func (duelRules) Agent(seat games.Seat) (games.Agent, error) {
	if seat.Process != nil {
		return newGuestPlayer(seat)
	}
	p := player{Side(seat.Index), seat.Random}
	var agent games.Agent
	switch seat.Agent {
	case random:
		agent = games.AgentFunc(p.playRandomly)
	case greedy:
		agent = games.AgentFunc(p.playGreedily)
	case alphabeta:
		agent = newCommitter(p, seat.Options)
	case equilibrium:
		agent = newMixer(p, seat.Options)
	case reader:
		agent = &styleReader{newMixer(p, seat.Options), newProfiler(p.side.other(), styles)}
	case champion:
		agent = newChampion(p, seat.Options)
	default:
		return nil, input.Errorf("%s cannot play the two-player game", seat.Agent)
	}
	return games.AgentFunc(func(ctx context.Context, turn *games.Turn) (games.Action, error) {
		action, err := agent.Act(ctx, turn)
		if err != nil {
			return nil, err
		}
		return styled{action.(Action), styleNames[styleOf[seat.Agent]]}, nil
	}), nil
}

type puzzleRules struct{ start Puzzle }

func (r puzzleRules) Traits() games.Traits {
	return games.Traits{Scoring: puzzleScoring, Warnings: r.start.board.warnings}
}

func (r puzzleRules) Start(*rand.Rand) games.State { return &puzzleTable{puzzle: r.start} }

func (r puzzleRules) Resume(data json.RawMessage) (games.State, error) {
	return r.Start(nil), json.Unmarshal(data, &puzzleFrame{})
}

func (r puzzleRules) Controls(int) games.Controls {
	c := newControls(Upper, false, Hex{})
	if len(r.start.upper) > 0 {
		c.take(r.start.upper[0].cell().hex())
	}
	return c
}

func (r puzzleRules) Agent(seat games.Seat) (games.Agent, error) {
	if seat.Process != nil {
		return newGuestSolver(r, seat)
	}
	if s, searches := solverFor(seat); searches {
		return &planner{solver: s}, nil
	}
	return games.AgentFunc(func(_ context.Context, turn *games.Turn) (games.Action, error) {
		p := turn.View.(Puzzle)
		actions := make([]Action, len(p.upper))
		for i, u := range p.upper {
			legal := p.Legal(u.cell().hex())
			actions[i] = legal[seat.Random.IntN(len(legal))]
		}
		return actions, nil
	}), nil
}

// The course allows 30 seconds for a board. A search ends after solveTime, and the
// hunt for any solution at all after solvePatience.
const (
	solveTime     = 24 * time.Second
	solvePatience = 27 * time.Second
)

// Solve is as for games.Puzzle.
func (r puzzleRules) Solve(ctx context.Context, seat games.Seat, turn *games.Turn, limit time.Duration) ([]string, error) {
	if seat.Process != nil {
		return r.solveAsGuest(ctx, seat, turn)
	}
	s, searches := solverFor(seat)
	if !searches {
		return nil, input.Errorf("%s does not search for a solution; choose an agent such as %s, astar or bfs", seat.Agent, shortest)
	}
	if limit == 0 {
		limit = solveTime
	}
	patience, cancel := context.WithTimeout(ctx, max(limit, solvePatience))
	defer cancel()
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	a, err := s.solve(limited, patience, turn, r.start)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if quit, failed := errors.AsType[*games.Quit](err); failed {
		verdict := map[games.Outcome]string{games.Loss: "The board cannot be won", games.Limit: "Not solved"}[quit.Outcome]
		return []string{fmt.Sprintf("# %s: %s.", verdict, quit.Reason)}, err
	}
	return append(writeSolution(a.turns), "# "+quality(len(a.turns), a.fewest)+".",
		fmt.Sprintf("# %s expanded %s and generated %s.", seat.Agent, lens.Plural(turn.Effort.Expanded, "node"), lens.Count(turn.Effort.Generated))), nil
}

// Verify is as for games.Puzzle.
func (r puzzleRules) Verify(solution string) games.Verification {
	return verify(r.start, solution).Verification
}

// Fewest is as for games.Puzzle.
func (r puzzleRules) Fewest(ctx context.Context) (turns int, exact bool) {
	return r.fewestWithin(ctx, 0)
}

// fewestWithin is Fewest with a budget of nodes, or 0 for none.
func (r puzzleRules) fewestWithin(ctx context.Context, nodes int) (turns int, exact bool) {
	if turns = r.start.fewestTurns(); r.start.Won() || !fitsJoint(r.start) {
		return turns, r.start.Won()
	}
	found := r.searchWithin(ctx, nodes)
	return max(turns, int(found.Bound)), found.Status == search.Found
}

// cannotBeWon reports whether it is quick to prove that the board has no solution.
func (r puzzleRules) cannotBeWon(ctx context.Context) bool {
	if r.start.hopeless() != "" {
		return true
	}
	return fitsJoint(r.start) && r.searchWithin(ctx, appraisalNodes).Status == search.Exhausted
}

// searchWithin looks for a shortest solution of a board that fitsJoint.
func (r puzzleRules) searchWithin(ctx context.Context, nodes int) search.Result[packed] {
	return search.Solve(ctx, newJointProblem(r.start, friendlyTours),
		search.Options{Algorithm: search.AStar, Ties: search.LowestH, Partial: true, MaxNodes: nodes, MaxBytes: 512 << 20}, nil)
}
