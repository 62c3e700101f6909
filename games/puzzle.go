package games

import (
	"context"

	"github.com/frontier/frontier/layouts/input"
)

// MaxSolutionSize is the size in bytes of the largest solution that is read.
const MaxSolutionSize = 64 << 20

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
// Printed is given what a program prints beside its solution.
func (f *Fixture) Solve(ctx context.Context, printed func(text string)) ([]string, error) {
	seat := f.matchSeat(0, Conduct{Counted: true}, printed)
	return f.Rules.(Puzzle).Solve(ctx, seat, &Turn{MaxNodes: f.Setup.MaxNodes, Effort: &Effort{}}, f.Setup.TimeLimit)
}

// RecordSolution returns the record of a verified solution being played under a name, up to any fault.
func (f *Fixture) RecordSolution(ctx context.Context, name string, v Verification) (*Record, error) {
	played := *f
	played.Setup.Agents = []string{name}
	played.Setup.MaxSteps = len(v.Actions)
	played.Setup.TimeLimit = 0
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
