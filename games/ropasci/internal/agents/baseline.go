package agents

import (
	"context"
	"fmt"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

func (p player) playRandomly(_ context.Context, turn *games.Turn) (games.Action, error) {
	d := turn.View.(rules.Duel)
	moves := d.Position.Moves(p.side, nil)
	turn.Effort.Expanded++
	turn.Effort.Generated += int64(len(moves))
	return rules.ActionOf(moves[p.random.IntN(len(moves))]), nil
}

// playGreedily takes the move that would be best if the opponent stood still.
func (p player) playGreedily(_ context.Context, turn *games.Turn) (games.Action, error) {
	l := newLookahead(turn.View.(rules.Duel), p.side, p.random)
	root := l.start()
	moves := l.Actions(&root, adversarial.Max, 0, nil)
	best, highest := moves[0], -2.0*winValue
	for _, m := range moves {
		if value := l.payoff(m, rules.Pass); value > highest {
			best, highest = m, value
		}
	}
	turn.Effort.Expanded++
	turn.Effort.Generated += int64(len(moves))
	turn.Watch.Decide(func() lens.Verdict {
		return lens.Verdict{Sentence: fmt.Sprintf("Of %s, %s would be worth the most if %s stood still: %s.",
			text.Plural(len(moves), "move"), l.root.Label(p.side, best), p.side.Other().Name(), text.Number(highest))}
	})
	return rules.ActionOf(best), nil
}

// solveRandomly moves every token of the puzzle at random.
func (p player) solveRandomly(_ context.Context, turn *games.Turn) (games.Action, error) {
	puzzle := turn.View.(rules.Puzzle)
	return xslices.Map(puzzle.Upper, func(u rules.Piece) rules.Action {
		legal := puzzle.Legal(u.Cell().Hex())
		return legal[p.random.IntN(len(legal))]
	}), nil
}
