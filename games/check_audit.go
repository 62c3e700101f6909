package games

import (
	"context"
	"time"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/input"
)

// Audit is the comparison of a heuristic with the true costs of a search problem.
type Audit struct {
	Heuristic  string       `json:"heuristic"`
	Exhaustive bool         `json:"exhaustive"` // every state that can be reached was tried; if not, a sample
	States     int          `json:"states"`     // at which h was taken
	Edges      int          `json:"edges"`      // between two of those
	Points     []AuditPoint `json:"points"`     // of the states whose true cost is known and finite
	// Costs says what a step costs, if those are not the costs of the game's own search.
	Costs string `json:"costs,omitempty"`

	Findings []Finding `json:"-"`
	// Values has h for each state, under a number that is the same in every audit of one problem.
	Values map[uint64]AuditValue `json:"-"`

	// Seed seeds the sampling, and TimeLimit is how long h may take for all states together.
	Seed      int64         `json:"-"`
	TimeLimit time.Duration `json:"-"`
}

// AuditValue is h at one state.
type AuditValue struct {
	H     float64
	Cost  float64 // of the best way to a goal that is known
	Order int     // in which the audit reached the state
	// Show returns the state's name and its board, which may be nil.
	Show func() (string, *scene.Scene)
}

// AuditPoint counts the states that have one true cost and one finite h.
type AuditPoint struct {
	Cost   float64 `json:"cost"`
	H      float64 `json:"h"`
	States int     `json:"states"`
}

// TooHigh reports whether h is above the true cost by more than rounding could explain.
func (p AuditPoint) TooHigh() bool { return p.H > p.Cost+1e-9*max(1, p.Cost, -p.Cost) }

// Auditable is a search problem with its heuristic.
type Auditable interface {
	// Run fills in the audit. Only ctx can make it fail.
	Run(ctx context.Context, a *Audit) error
}

// Audit fills in the audit of the heuristic of the first seat's agent, a built-in search,
// on the first problem that it meets in the match.
func (f *Fixture) Audit(ctx context.Context, a *Audit) error {
	untimed := *f
	untimed.Setup.TimeLimit = 0
	m, err := untimed.Start(Conduct{})
	if err != nil {
		return err
	}
	defer m.Close()
	searcher, searches := m.players[0].agent.(Searcher)
	for searches && !m.Over() {
		turn := &Turn{View: m.view(0), MaxNodes: f.Setup.MaxNodes, Effort: &Effort{}}
		if problem := searcher.Problem(turn); problem != nil {
			return problem.Run(ctx, a)
		}
		if err := m.Step(ctx, StepInput{}); err != nil {
			return err
		}
	}
	return input.Errorf("%s makes no search on %s, so there is nothing to audit; choose another --layout", f.Setup.Agents[0], f.Layout.Name)
}
