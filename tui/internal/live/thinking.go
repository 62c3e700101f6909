package live

import (
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/watched"
)

// Thinking is one turn's recording as far as it has been recorded, to be read in the background.
type Thinking struct {
	Agent     string         // a short name for whose it is
	Recording lens.Recording // nil if the turn has none
	Before    int            // the steps of all earlier turns
	Limit     int            // the furthest position at which a step is complete
	Whole     bool           // the agent thought no further than that
	Program   bool           // see IsProgram
}

// Step returns the number of the step that a position is in, counted through the game.
func (t Thinking) Step(position int) int { return t.Before + t.Recording.StepAt(position) }

// IsProgram reports whether the agent under study is a program. A recording of beliefs is then the
// referee's exact filter, kept on the program's readings, and the program's own is the Reference of its views.
func IsProgram(f *games.Fixture) bool {
	agent, _, _ := f.Info.Agent(f.Setup.Agents[0]) // the fixture has checked it
	return agent.Program != nil || watched.Of(f) != nil
}

// OwnBelief returns what the agent itself believes, and whether that is known. A program
// tells it only after a whole update.
func (t Thinking) OwnBelief(v lens.BeliefView) ([]float64, bool) {
	if t.Program {
		return v.Reference, v.Reference != nil
	}
	return v.Belief, true
}
