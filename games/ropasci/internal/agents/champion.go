package agents

import (
	"context"
	"slices"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
)

var championOptions = []games.Option{
	{Name: "seconds", Type: games.Number, Default: "3", Min: 1, Max: 35, Choices: []string{"1", "3", "15", "35"}, Help: "roughly its processor time for a long game; it counts nodes, so a seed always gives the same game"},
	{Name: "read", Type: games.Switch, Default: "true", Help: "infer the opponent's style, and hunt one that proves predictable"},
}

const (
	// pairsPerSecond is how many pairs of moves stand for a second of processor time.
	pairsPerSecond = 3_000_000

	// accuracyRate is the weight of the latest turn in the share of moves that were foreseen.
	accuracyRate = 0.1
	// A hunt begins at one such share, and is called off below another.
	huntFrom, huntUntil = 0.85, 0.7
	// huntingTrust is the probability given to the foreseen moves in a hunt.
	huntingTrust = 0.9
	// farsightedFrom is the belief in the farsighted style at which it is worth a search.
	farsightedFrom = 0.1
)

// searchLevels are those that champion makes on guard, each with about the pairs of moves that it takes.
var searchLevels = []struct {
	pairs   int64
	options adversarial.MatrixOptions
}{
	{0, adversarial.MatrixOptions{Depth: 1}},
	{10_000, adversarial.MatrixOptions{Depth: 2, Width: 12}},
	{30_000, adversarial.MatrixOptions{Depth: 2, Width: 20}},
	{100_000, adversarial.MatrixOptions{Depth: 3, Width: 5, RootWidth: 10}},
	{300_000, adversarial.MatrixOptions{Depth: 3, Width: 8, RootWidth: 14}},
}

// championAgent is the strongest player. It has two modes. On guard, it solves matrix games as deep as its
// budget allows. Once the opponent's moves prove predictable it hunts: it plays the best
// reply to the predicted moves, and corners one prey after another.
type championAgent struct {
	player
	opponent  *styleTracker // nil if it does not read the opponent
	budget    int64         // in pairs of moves, for the rest of the game
	hunting   bool
	predicted []rules.Move // of the opponent, for this turn
	accuracy  float64      // the share of its recent moves that were among those
}

func newChampion(p player, v games.Values) *championAgent {
	c := &championAgent{player: p, budget: int64(v.Float("seconds") * pairsPerSecond), accuracy: 0.5}
	if v.Bool("read") {
		c.opponent = newStyleTracker(p.side.Other(), farsightedStyle+1)
	}
	return c
}

func (c *championAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	d, before := turn.View.(rules.Duel), turn.Effort.Generated
	l := newLookahead(d, c.side, c.random)
	o := c.affordable(d)
	title := "Champion, on guard"
	l.evaluator = guardedEvaluator
	if c.opponent != nil {
		o.Forecast = c.forecast(ctx, d, turn.Effort)
	}
	if c.hunting {
		l.evaluator = huntingEvaluator
		o.Depth = 1
		title = "Champion, hunting"
	}
	chosen, err := solveMatrix(ctx, turn, l, o, title)
	c.budget -= turn.Effort.Generated - before
	return rules.ActionOf(chosen), err
}

// affordable returns the best search that could be made in every turn that may yet come.
func (c *championAgent) affordable(d rules.Duel) (o adversarial.MatrixOptions) {
	for i, s := range searchLevels {
		if i == 0 || s.pairs <= c.budget/int64(rules.LastTurn-d.Turns()) {
			o = s.options
		}
	}
	return o
}

// forecast takes in the opponent's last move, decides whether to hunt, and forecasts the next move.
func (c *championAgent) forecast(ctx context.Context, d rules.Duel, effort *games.Effort) map[rules.Move]float64 {
	p := c.opponent
	if p.model.moves != nil {
		c.accuracy *= 1 - accuracyRate
		if slices.Contains(c.predicted, d.Last(c.side.Other()).Move()) {
			c.accuracy += accuracyRate
		}
	}
	if c.accuracy >= huntFrom {
		c.hunting = true
	} else if c.accuracy < huntUntil {
		c.hunting = false
	}
	p.update(ctx, &games.Turn{View: d, Effort: effort})
	if p.beliefs()[farsightedStyle] >= farsightedFrom {
		p.model.searchFarsighted(ctx, d, effort)
	}
	c.predicted = p.likeliestMoves()
	if !c.hunting || len(c.predicted) == 0 {
		return p.forecast()
	}
	forecast := map[rules.Move]float64{}
	for _, m := range c.predicted {
		forecast[m] = huntingTrust / float64(len(c.predicted))
	}
	return forecast
}

// likeliestMoves returns the best moves of the likeliest style, or none if that style is one of chance.
func (p *styleTracker) likeliestMoves() (moves []rules.Move) {
	style := slices.Index(p.beliefs(), slices.Max(p.beliefs()))
	if style == randomStyle || style == mixedStyle {
		return nil
	}
	probabilities := p.model.probabilities[style]
	top := slices.Max(probabilities)
	for i, m := range p.model.moves {
		if probabilities[i] > 0.99*top {
			moves = append(moves, m)
		}
	}
	return moves
}
