package stepper

import (
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/diff"
	"github.com/frontier/frontier/tui/internal/live"
)

// lockstep says what two reels do in one shared step.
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
		switch reel := t.Reel.(type) {
		case nil:
		case *lens.SearchReel:
			observed = observed || reel.View(lens.SearchQuery{Position: 1, Selected: -1}).Observed
		case *lens.TreeReel:
			observed = observed || reel.View(lens.TreeQuery{Position: 1, Selected: trace.None}).Search.Observed
		default:
			return bySteps
		}
	}
	if observed {
		return byExpansions
	}
	return bySteps
}

// sharedStep returns the shared step at which a reel has come to a position.
func (p lockstep) sharedStep(reel lens.Reel, position int) int {
	if p == bySteps {
		return reel.StepAt(position)
	}
	count := diff.Expansions(reel, position)
	if position > p.position(reel, count) {
		count++
	}
	return count
}

// position is the reverse of sharedStep.
func (p lockstep) position(reel lens.Reel, sharedStep int) int {
	if p == bySteps || sharedStep == 0 {
		return reel.End(sharedStep)
	}
	return diff.AfterExpansion(reel, sharedStep)
}
