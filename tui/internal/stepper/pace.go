package stepper

import (
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/contrast"
	"github.com/frontier/frontier/tui/internal/live"
)

// pace says what two reels do in one shared step.
type pace bool

const (
	bySteps pace = false
	// byExpansions is for when one of them was observed in a program. Its steps are not those of a
	// built-in search: they have no leaves, and do have stale nodes leaving the frontier.
	byExpansions pace = true
)

func paceOf(thinking []live.Thinking) pace {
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

// beat returns the beat at which a reel has come to a position.
func (p pace) beat(reel lens.Reel, position int) int {
	if p == bySteps {
		return reel.StepAt(position)
	}
	count := contrast.Expansions(reel, position)
	if position > p.position(reel, count) {
		count++
	}
	return count
}

// position is the reverse of beat.
func (p pace) position(reel lens.Reel, beat int) int {
	if p == bySteps || beat == 0 {
		return reel.End(beat)
	}
	return contrast.AfterExpansion(reel, beat)
}
