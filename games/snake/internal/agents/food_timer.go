package agents

import (
	"context"
	"fmt"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/snake/internal/rules"
	"github.com/frontier/frontier/layouts/text"
)

// maxFramesWithoutFood is how many frames for each cell of the board a built-in agent may go without a meal.
const maxFramesWithoutFood = 10

// FoodTimer counts the frames since the last meal.
type FoodTimer struct{ score, fedAt int }

// Check returns an error once that count reaches the given number for each cell of the board.
// It is to be called at every frame.
func (h *FoodTimer) Check(s *rules.State, framesPerCell int) error {
	if s.Frame() == 0 || s.Score() != h.score {
		h.score, h.fedAt = s.Score(), s.Frame()
	}
	if frames := s.Frame() - h.fedAt; frames >= framesPerCell*len(s.Cells) {
		return fmt.Errorf("went round for %s without a meal", text.Plural(frames, "frame"))
	}
	return nil
}

// loopGuard stops an agent that has fallen into a loop, which would otherwise think
// through millions of frames to no end.
type loopGuard struct {
	games.Agent
	foodTimer FoodTimer
}

func (g *loopGuard) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	if err := g.foodTimer.Check(knownState(turn.View), maxFramesWithoutFood); err != nil {
		return nil, &games.Quit{Outcome: games.Limit, Reason: err.Error()}
	}
	return g.Agent.Act(ctx, turn)
}

// guardedSearcher is a loopGuard round an agent that can be audited.
type guardedSearcher struct {
	*loopGuard
	games.Searcher
}

var _ games.Searcher = guardedSearcher{}
