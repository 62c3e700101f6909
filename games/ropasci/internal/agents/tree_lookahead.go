package agents

import (
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
)

// lookahead is the two-player game as one side sees it from one turn. Values are that side's.
type lookahead struct {
	side      rules.Side
	root      rules.Position
	twice     []rules.Position // that would draw by repetition
	turns     int              // that are left
	evaluator *evaluator
	random    *rand.Rand // orders the root's moves, and so breaks ties
}

// laterPosition is a position some turns ahead.
type laterPosition struct {
	rules.Position
	ahead int16
}

func newLookahead(d rules.Duel, side rules.Side, random *rand.Rand) *lookahead {
	return &lookahead{side: side, root: d.Position, twice: d.SeenTwice(), turns: rules.LastTurn - d.Turns(), evaluator: plainEvaluator, random: random}
}

func (l *lookahead) start() laterPosition { return laterPosition{Position: l.root} }

// Play makes a turn, and returns the value after it and whether the game is over.
func (l *lookahead) Play(f *laterPosition, mine, theirs rules.Move) (float64, bool) {
	f.Play(l.side, mine, theirs)
	f.ahead++
	switch e := f.Ending(); {
	case e.Condition > 0 && !e.Drawn && e.Winner == l.side:
		return l.evaluator.win, true
	case e.Condition > 0 && !e.Drawn:
		return -l.evaluator.win, true
	case e.Drawn, int(f.ahead) >= l.turns, f.ahead <= 2 && slices.Contains(l.twice, f.Position):
		return l.evaluator.draw, true
	}
	return l.evaluator.estimate(&f.Position, l.side), false
}

// Actions appends a player's moves: all at the root, and below it the candidates.
func (l *lookahead) Actions(f *laterPosition, player adversarial.Player, ply int, into []rules.Move) []rules.Move {
	side := l.side ^ rules.Side(player)
	if ply > 0 {
		return candidates(&f.Position, side, into)
	}
	start := len(into)
	into = f.Moves(side, into)
	l.shuffle(into[start:])
	return into
}

func (l *lookahead) shuffle(moves []rules.Move) {
	l.random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
}

// payoff returns the value after one turn.
func (l *lookahead) payoff(mine, theirs rules.Move) float64 {
	f := l.start()
	value, _ := l.Play(&f, mine, theirs)
	return value
}
