package ropasci

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/lens"
)

// The agents of the two-player game.
const (
	random      = "random"
	greedy      = "greedy"
	alphabeta   = treeagent.AlphaBeta
	equilibrium = "equilibrium"
	reader      = "reader"
	champion    = "champion"
)

// lookahead is the two-player game as one side sees it from one turn. Values are that side's.
type lookahead struct {
	side   Side
	root   position
	twice  []position // that would draw by repetition
	turns  int        // that are left
	judge  *judge
	random *rand.Rand // orders the root's moves, and so breaks ties
}

// future is a position some turns ahead.
type future struct {
	position
	ahead int16
}

func look(d Duel, side Side, random *rand.Rand) *lookahead {
	return &lookahead{side: side, root: d.now, twice: d.twice(), turns: lastTurn - d.turns, judge: plainJudge, random: random}
}

func (l *lookahead) start() future { return future{position: l.root} }

// Play makes a turn, and returns the value after it and whether the game is over.
func (l *lookahead) Play(f *future, mine, theirs move) (float64, bool) {
	f.play(l.side, mine, theirs)
	f.ahead++
	switch e := f.ending(); {
	case e.Condition > 0 && !e.Drawn && e.Winner == l.side:
		return l.judge.win, true
	case e.Condition > 0 && !e.Drawn:
		return -l.judge.win, true
	case e.Drawn, int(f.ahead) >= l.turns, f.ahead <= 2 && slices.Contains(l.twice, f.position):
		return l.judge.draw, true
	}
	return l.judge.estimate(&f.position, l.side), false
}

// Actions appends a player's moves: all at the root, and below it the candidates.
func (l *lookahead) Actions(f *future, player adversarial.Player, ply int, into []move) []move {
	side := l.side ^ Side(player)
	if ply > 0 {
		return f.candidates(side, into)
	}
	start := len(into)
	into = f.moves(side, into)
	l.shuffle(into[start:])
	return into
}

func (l *lookahead) shuffle(moves []move) {
	l.random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
}

// payoff returns the value after one turn.
func (l *lookahead) payoff(mine, theirs move) float64 {
	f := l.start()
	value, _ := l.Play(&f, mine, theirs)
	return value
}

// player is what all built-in agents of the two-player game have.
type player struct {
	side   Side
	random *rand.Rand
}

func (p player) playRandomly(_ context.Context, turn *games.Turn) (games.Action, error) {
	d := turn.View.(Duel)
	moves := d.now.moves(p.side, nil)
	turn.Effort.Expanded++
	turn.Effort.Generated += int64(len(moves))
	return actionOf(moves[p.random.IntN(len(moves))]), nil
}

// playGreedily takes the move that would be best if the opponent stood still.
func (p player) playGreedily(_ context.Context, turn *games.Turn) (games.Action, error) {
	l := look(turn.View.(Duel), p.side, p.random)
	root := l.start()
	moves := l.Actions(&root, adversarial.Max, 0, nil)
	best, highest := moves[0], -2.0*won
	for _, m := range moves {
		if value := l.payoff(m, pass); value > highest {
			best, highest = m, value
		}
	}
	turn.Effort.Expanded++
	turn.Effort.Generated += int64(len(moves))
	turn.Watch.Decide(func() lens.Verdict {
		return lens.Verdict{Say: fmt.Sprintf("Of %s, %s would be worth the most if %s stood still: %s.",
			lens.Plural(len(moves), "move"), l.root.label(p.side, best), p.side.other().name(), lens.Number(highest))}
	})
	return actionOf(best), nil
}
