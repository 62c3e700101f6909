package live

import "github.com/frontier/frontier/games/lens"

// Thinking is one turn's reel as far as it has been recorded, to be read in the background.
type Thinking struct {
	Agent  string    // a short name for whose it is
	Reel   lens.Reel // nil if the turn has none
	Before int       // the steps of all earlier turns
	Limit  int       // the furthest position at which a step is complete
	Whole  bool      // the agent thought no further than that
}

// Step returns the number of the step that a position is in, counted through the game.
func (t Thinking) Step(position int) int { return t.Before + t.Reel.StepAt(position) }

// programColumn is the name under which a program's belief is set beside the exact filter's.
const programColumn = "agent"

// IsProgram reports whether a belief is the referee's exact one, kept on a program's readings.
func IsProgram(v lens.BeliefView) bool { return v.RivalName == programColumn }

// OwnBelief returns what the agent itself believes, and whether that is known. A program
// tells it only after a whole update.
func OwnBelief(v lens.BeliefView) ([]float64, bool) {
	if IsProgram(v) {
		return v.Rival, v.Rival != nil
	}
	return v.Belief, true
}
