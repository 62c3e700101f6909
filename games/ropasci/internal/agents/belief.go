package agents

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/layouts/xslices"
)

// The styles that an opponent may have.
const (
	randomStyle   = iota // any legal move
	greedyStyle          // the best move if the other side stands still
	cautiousStyle        // the move whose worst case is best
	mixedStyle           // a move of the equilibrium
	numStyles
	// farsightedStyle is cautious over two turns. It costs a search, so only champion knows it.
	farsightedStyle = numStyles
)

var styleNames = [...]string{"random", "greedy", "cautious", "mixed", "farsighted"}

// styleOf gives the style that is nearest to how a built-in agent plays.
var styleOf = map[string]int{
	Random: randomStyle, Greedy: greedyStyle, AlphaBeta: cautiousStyle, Equilibrium: mixedStyle, Reader: mixedStyle, Champion: mixedStyle,
}

// StyleName names the style of a built-in agent.
func StyleName(agent string) string { return styleNames[styleOf[agent]] }

const (
	// switchProbability is the probability that the opponent changes style in a turn.
	switchProbability = 0.03
	// A style plays one of its best moves, or a good one, or else slips and plays any.
	bestShare, goodShare, slipShare = 0.7, 0.25, 0.05
	// goodWithin is the loss of value that makes a move e times less likely.
	goodWithin = 1.0
)

// styleModel is the hidden Markov model of the opponent. Its readings are moves, and
// their likelihoods are those of the position that was set last.
type styleModel struct {
	root          rules.Position
	side          rules.Side // the opponent's
	moves         []rules.Move
	probabilities [][]float64 // by style, of each of moves
}

func (m *styleModel) Prior() []float64 {
	return slices.Repeat([]float64{1 / float64(len(m.probabilities))}, len(m.probabilities))
}

func (m *styleModel) Transitions(from int) []belief.Transition {
	next := make([]belief.Transition, len(m.probabilities))
	for to := range next {
		next[to] = belief.Transition{To: to, P: switchProbability / float64(len(next)-1)}
	}
	next[from].P = 1 - switchProbability
	return next
}

func (m *styleModel) Likelihood(seen rules.Move, style int) float64 {
	if i := slices.Index(m.moves, seen); i >= 0 {
		return m.probabilities[style][i]
	}
	return 0
}

// setPosition works out what each style would do in a position, looking one turn ahead.
// It returns how many pairs of moves it played.
func (m *styleModel) setPosition(d rules.Duel) (played int) {
	l := newLookahead(d, m.side, rand.New(rand.NewPCG(1, 1)))
	m.root = d.Position
	m.moves = d.Position.Moves(m.side, m.moves[:0])
	solved := adversarial.Equilibrium(context.Background(), l, l.start(), adversarial.MatrixOptions{Depth: 1}, nil)
	var scores [numStyles][]float64
	var replies []rules.Move
	for _, own := range m.moves {
		still := l.payoff(own, rules.Pass)
		worst := math.Inf(1)
		mean := 0.0
		replies = repliesTo(&d.Position, m.side.Other(), own, replies[:0])
		for _, reply := range replies {
			worst = min(worst, l.payoff(own, reply))
		}
		for j, p := range solved.Min.P {
			if p > 0 {
				mean += p * l.payoff(own, solved.Min.Actions[j])
			}
		}
		played += 1 + len(replies)
		for style, score := range [numStyles]float64{greedyStyle: still, cautiousStyle: worst + still/1000, mixedStyle: mean} {
			scores[style] = append(scores[style], score)
		}
	}
	for style := range m.probabilities {
		if style == farsightedStyle { // until searchFarsighted has looked further
			m.probabilities[style] = slices.Clone(m.probabilities[cautiousStyle])
		} else {
			m.probabilities[style] = moveProbabilities(scores[style])
		}
	}
	return played + solved.Generated
}

// searchFarsighted finds the farsighted style's move in the position that was set last.
func (m *styleModel) searchFarsighted(ctx context.Context, d rules.Duel, effort *games.Effort) {
	g := newSequentialGame(newLookahead(d, m.side, rand.New(rand.NewPCG(1, 1))))
	r := adversarial.Search(ctx, g, g.first(), treeOptions(2, treeBudget), nil)
	effort.Expanded += int64(r.Expanded)
	effort.Generated += int64(r.Generated)
	if r.Status != adversarial.Decided {
		return
	}
	// The search names one of its best moves. Any that looks the same after one turn may be as good.
	cautious := m.probabilities[cautiousStyle]
	scores := make([]float64, len(m.moves))
	found := slices.Index(m.moves, r.Move.Action)
	for i := range scores {
		if math.Abs(cautious[i]/cautious[found]-1) > 1e-12 || g.payoff(m.moves[i], rules.Pass) != g.payoff(r.Move.Action, rules.Pass) {
			scores[i] = -winValue
		}
	}
	for i, p := range moveProbabilities(scores) {
		m.probabilities[farsightedStyle][i] = 0.8*p + 0.2*cautious[i]
	}
}

// moveProbabilities turns the score that a style gives each move into the probability that it plays it.
func moveProbabilities(scores []float64) []float64 {
	const tie = 1e-6
	top := slices.Max(scores)
	bests := float64(xslices.Count(scores, func(score float64) bool { return score > top-tie }))
	goods := xslices.Sum(scores, func(score float64) float64 { return math.Exp((score - top) / goodWithin) })
	probabilities := make([]float64, len(scores))
	for i, score := range scores {
		probabilities[i] = slipShare/float64(len(scores)) + goodShare*math.Exp((score-top)/goodWithin)/goods
		if score > top-tie {
			probabilities[i] += bestShare / bests
		}
	}
	return probabilities
}

// styleTracker follows the opponent's style through a game.
type styleTracker struct {
	model  styleModel
	filter *beliefagent.Tracker[rules.Move]
}

// newStyleTracker returns a tracker that knows the first so many styles.
func newStyleTracker(opponent rules.Side, known int) *styleTracker {
	p := &styleTracker{model: styleModel{side: opponent, probabilities: make([][]float64, known)}}
	p.filter = beliefagent.New(games.Seat{Agent: beliefagent.Bayes}, &p.model, lens.BeliefAdapter{
		Subjects: []string{opponent.Name()}, Noun: "style", Label: func(style int) string { return styleNames[style] },
	}, func(m rules.Move) lens.Reading { return lens.Reading{Label: p.model.root.Label(opponent, m)} })
	p.filter.Recorder.Title = "Reader"
	p.filter.Recorder.Conventions = "a reading is the opponent's move"
	return p
}

// update takes in the opponent's last move, and sets the model to the present position.
func (p *styleTracker) update(ctx context.Context, turn *games.Turn) {
	d := turn.View.(rules.Duel)
	var seen []rules.Move
	if p.model.moves != nil {
		seen = append(seen, d.Last(p.model.side).Move())
	}
	uncounted := games.Turn{Watch: turn.Watch, Effort: &games.Effort{}}
	p.filter.Update(ctx, &uncounted, seen, d.Scene)
	turn.Effort.Expanded++
	turn.Effort.Generated += int64(p.model.setPosition(d))
}

// beliefs returns the probability of each style.
func (p *styleTracker) beliefs() []float64 { return p.filter.Beliefs()[0] }

// forecast returns the opponent's likeliest next moves, with their probabilities.
// The search takes the rest of the probability to be the worst case.
func (p *styleTracker) forecast() map[rules.Move]float64 {
	const least = 0.03
	forecast := map[rules.Move]float64{}
	for i, m := range p.model.moves {
		chance := 0.0
		for style, held := range p.beliefs() {
			chance += held * p.model.probabilities[style][i]
		}
		if chance >= least {
			forecast[m] = chance
		}
	}
	return forecast
}

// beliefAgent infers the opponent's style, and plays the best answer to it.
type beliefAgent struct {
	*matrixAgent
	opponent *styleTracker
}

func (r *beliefAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	r.opponent.update(ctx, turn)
	l := newLookahead(turn.View.(rules.Duel), r.side, r.random)
	o := r.options
	o.Forecast = r.opponent.forecast()
	chosen, err := solveMatrix(ctx, &games.Turn{MaxNodes: turn.MaxNodes, Effort: turn.Effort}, l, o, "")
	turn.Watch.Decide(func() lens.Verdict {
		expected, chance := rules.Pass, 0.0
		for _, m := range r.opponent.model.moves {
			if o.Forecast[m] > chance {
				expected, chance = m, o.Forecast[m]
			}
		}
		if expected == rules.Pass {
			return lens.Verdict{Sentence: fmt.Sprintf("No move stands out as next, so %s plays %s.", r.side.Name(), l.root.Label(r.side, chosen))}
		}
		return lens.Verdict{Sentence: fmt.Sprintf("%s expects %s (%.0f%%) and answers %s.",
			r.side.Name(), l.root.Label(r.side.Other(), expected), 100*chance, l.root.Label(r.side, chosen))}
	})
	return rules.ActionOf(chosen), err
}
