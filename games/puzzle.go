package games

import (
	"context"
	"time"

	"github.com/frontier/frontier/layouts/input"
)

// MaxSolutionSize is the size in bytes of the largest solution that is read.
const MaxSolutionSize = 64 << 20

// Puzzler is implemented by a Game that has puzzles with written solutions.
type Puzzler interface {
	Game
	// PuzzleSetup returns the setup of the puzzle on a board, by its name or path.
	// Its Rules are a Puzzle.
	PuzzleSetup(board string) (Setup, error)
}

// Puzzle is implemented by the Rules of a game for one seat whose solutions are written down.
type Puzzle interface {
	// Solve returns the lines of a solution by a seat's agent, found in about the
	// limit or, if that is 0, in the time that the course allows. Without one it
	// returns a *Quit, and lines that say so in the same format.
	Solve(ctx context.Context, seat Seat, turn *Turn, limit time.Duration) ([]string, error)
	// Verify judges a written solution.
	Verify(solution string) Verification
	// Fewest returns a number of steps that no solution has fewer than, the highest
	// that it can prove before ctx is done, and whether some solution has just that many.
	Fewest(ctx context.Context) (steps int, exact bool)
}

// Verification is the judgement of a written solution.
type Verification struct {
	Actions  []Action // its steps, as far as they are legal
	Fault    *Fault   // its first error, or nil if it is valid
	Warnings []string // what was doubtful but accepted
}

// InvalidStep is a legal step of a solution that is invalid as a whole. A [Puzzle] plays it,
// but does not let it end the game, so that the solution is seen as far as its error.
type InvalidStep struct{ Action Action }

// Fault is an error in a solution.
type Fault struct {
	Rule string `json:"rule"`           // a short name for the rule that is broken
	Line int    `json:"line,omitempty"` // counted from 1; 0 if no one line is at fault
	Why  string `json:"why"`
}

// Puzzler returns the first game that has puzzles.
func (c Catalog) Puzzler() (Puzzler, error) {
	for _, game := range c {
		if p, ok := game.(Puzzler); ok {
			return p, nil
		}
	}
	return nil, input.Errorf("no game has puzzles")
}

// Solve is [Puzzle.Solve] with the fixture's agent and limits. Its Rules must be a Puzzle.
func (f *Fixture) Solve(ctx context.Context) ([]string, error) {
	return f.SolveAloud(ctx, func(string) {})
}

// SolveAloud is [Fixture.Solve] that passes on what a program prints beside its solution.
func (f *Fixture) SolveAloud(ctx context.Context, printed func(text string)) ([]string, error) {
	seat := f.seats[0]
	if seat.Random = stream(f.Setup.Seed, 1); seat.Guest != nil {
		seat.Guest = f.guest(seat.Guest, Conduct{}, printed)
	}
	return f.Rules.(Puzzle).Solve(ctx, seat, &Turn{MaxNodes: f.Setup.MaxNodes, Effort: &Effort{}}, f.Setup.TimeLimit)
}

// Perform returns the record of a verified solution being played under a name, up to any fault.
func (f *Fixture) Perform(ctx context.Context, name string, v Verification) (*Record, error) {
	played := *f
	played.Setup.Agents, played.Setup.MaxSteps, played.Setup.TimeLimit = []string{name}, len(v.Actions), 0
	var m *Match
	script := AgentFunc(func(context.Context, *Turn) (Action, error) {
		if v.Fault != nil {
			return InvalidStep{v.Actions[m.steps]}, nil
		}
		return v.Actions[m.steps], nil
	})
	m, err := played.Start(Conduct{Record: true, Agents: map[int]Agent{0: script}})
	if err != nil {
		return nil, err
	}
	defer m.Close()
	if err := m.Finish(ctx); err != nil {
		return nil, err
	}
	if v.Fault != nil {
		m.players[0].quit = &Quit{Outcome: Loss, Reason: v.Fault.Why}
	}
	return m.Record(), nil
}
