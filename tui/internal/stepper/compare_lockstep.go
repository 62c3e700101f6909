package stepper

import (
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/diff"
	"github.com/frontier/frontier/tui/internal/live"
)

// lockstep says what two recordings do in one shared step.
type lockstep bool

const (
	bySteps lockstep = false
	// byExpansions is for when one of them was observed in a program. Its steps are not those of a
	// built-in search: they have no leaves, and do have stale nodes leaving the frontier.
	byExpansions lockstep = true
)

func lockstepOf(thinking []live.Thinking) lockstep {
	observed := false
	for _, t := range thinking {
		switch recording := t.Recording.(type) {
		case nil:
		case *lens.SearchRecording:
			observed = observed || recording.View(lens.SearchQuery{Position: 1, Selected: -1}).Observed
		case *lens.TreeRecording:
			observed = observed || recording.View(lens.TreeQuery{Position: 1, Selected: trace.None}).Search.Observed
		default:
			return bySteps
		}
	}
	if observed {
		return byExpansions
	}
	return bySteps
}

// sharedStep returns the shared step at which a recording has come to a position.
func (p lockstep) sharedStep(recording lens.Recording, position int) int {
	if p == bySteps {
		return recording.StepAt(position)
	}
	count := diff.Expansions(recording, position)
	if position > p.position(recording, count) {
		count++
	}
	return count
}

// position is the reverse of sharedStep.
func (p lockstep) position(recording lens.Recording, sharedStep int) int {
	if p == bySteps || sharedStep == 0 {
		return recording.End(sharedStep)
	}
	return diff.AfterExpansion(recording, sharedStep)
}
