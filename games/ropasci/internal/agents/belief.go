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
)

// The styles that an opponent may have.
const (
	randomStyle   = iota // any legal move
	greedyStyle          // the best move if the other side stands still
	cautiousStyle        // the move whose worst case is best
	mixedStyle           // a move of the equilibrium
	styles
	// farsightedStyle is cautious over two turns. It costs a search, so only champion knows it.
	farsightedStyle = styles
)

var styleNames = [...]string{"random", "greedy", "cautious", "mixed", "farsighted"}

// styleOf gives the style that is nearest to how a built-in agent plays.
var styleOf = map[string]int{
	Random: randomStyle, Greedy: greedyStyle, AlphaBeta: cautiousStyle, Equilibrium: mixedStyle, Reader: mixedStyle, Champion: mixedStyle,
}

// StyleName names the style of a built-in agent.
func StyleName(agent string) string { return styleNames[styleOf[agent]] }

const (
	// fickleness is the probability that the opponent changes style in a turn.
	fickleness = 0.03
	// A style plays one of its best moves, or a good one, or else slips and plays any.
	bestShare, goodShare, slipShare = 0.7, 0.25, 0.05
	// goodWithin is the loss of value that makes a move e times less likely.
	goodWithin = 1.0
)

// styleModel is the hidden Markov model of the opponent. Its readings are moves, and
// their likelihoods are those of the latest position that it has studied.
type styleModel struct {
	root  rules.Position
	side  rules.Side // the opponent's
	moves []rules.Move
	odds  [][]float64 // by style, of each of moves
}

func (m *styleModel) Prior() []float64 {
	return slices.Repeat([]float64{1 / float64(len(m.odds))}, len(m.odds))
}

func (m *styleModel) Transitions(from int) []belief.Transition {
	next := make([]belief.Transition, len(m.odds))
	for to := range next {
		next[to] = belief.Transition{To: to, P: fickleness / float64(len(next)-1)}
	}
	next[from].P = 1 - fickleness
	return next
}

func (m *styleModel) Likelihood(seen rules.Move, style int) float64 {
	if i := slices.Index(m.moves, seen); i >= 0 {
		return m.odds[style][i]
	}
	return 0
}

// study works out what each style would do in a position, looking one turn ahead.
// It returns how many pairs of moves it played.
func (m *styleModel) study(d rules.Duel) (played int) {
	l := look(d, m.side, rand.New(rand.NewPCG(1, 1)))
	m.root, m.moves = d.Position, d.Position.Moves(m.side, m.moves[:0])
	solved := adversarial.Equilibrium(context.Background(), l, l.start(), adversarial.MatrixOptions{Depth: 1}, nil)
	var scores [styles][]float64
	var replies []rules.Move
	for _, own := range m.moves {
		still, worst, mean := l.payoff(own, rules.Pass), math.Inf(1), 0.0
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
		for style, score := range [styles]float64{greedyStyle: still, cautiousStyle: worst + still/1000, mixedStyle: mean} {
			scores[style] = append(scores[style], score)
		}
	}
	for style := range m.odds {
		if style == farsightedStyle { // until foresee has looked further
			m.odds[style] = slices.Clone(m.odds[cautiousStyle])
		} else {
			m.odds[style] = oddsOf(scores[style])
		}
	}
	return played + solved.Generated
}

// foresee finds the farsighted style's move in the position that was studied last.
func (m *styleModel) foresee(ctx context.Context, d rules.Duel, effort *games.Effort) {
	g := newCommitGame(look(d, m.side, rand.New(rand.NewPCG(1, 1))))
	r := adversarial.Search(ctx, g, g.first(), commitOptions(2, commitBudget), nil)
	effort.Expanded += int64(r.Expanded)
	effort.Generated += int64(r.Generated)
	if r.Status != adversarial.Decided {
		return
	}
	// The search names one of its best moves. Any that looks the same after one turn may be as good.
	cautious, scores := m.odds[cautiousStyle], make([]float64, len(m.moves))
	for i, found := 0, slices.Index(m.moves, r.Move.Action); i < len(scores); i++ {
		if math.Abs(cautious[i]/cautious[found]-1) > 1e-12 || g.payoff(m.moves[i], rules.Pass) != g.payoff(r.Move.Action, rules.Pass) {
			scores[i] = -won
		}
	}
	for i, odds := range oddsOf(scores) {
		m.odds[farsightedStyle][i] = 0.8*odds + 0.2*cautious[i]
	}
}

// oddsOf turns what a style thinks of each move into the probability that it plays it.
func oddsOf(scores []float64) []float64 {
	const tie = 1e-6
	top, bests, goods := slices.Max(scores), 0.0, 0.0
	for _, score := range scores {
		if goods += math.Exp((score - top) / goodWithin); score > top-tie {
			bests++
		}
	}
	odds := make([]float64, len(scores))
	for i, score := range scores {
		if odds[i] = slipShare/float64(len(scores)) + goodShare*math.Exp((score-top)/goodWithin)/goods; score > top-tie {
			odds[i] += bestShare / bests
		}
	}
	return odds
}

// profiler follows the opponent's style through a game.
type profiler struct {
	model   styleModel
	tracker *beliefagent.Tracker[rules.Move]
}

// newProfiler returns a profiler that knows the first so many styles.
func newProfiler(opponent rules.Side, known int) *profiler {
	p := &profiler{model: styleModel{side: opponent, odds: make([][]float64, known)}}
	p.tracker = beliefagent.New(games.Seat{Agent: beliefagent.Bayes}, &p.model, lens.BeliefAdapter{
		Subjects: []string{opponent.Name()}, Noun: "style", Label: func(style int) string { return styleNames[style] },
	}, func(m rules.Move) lens.Reading { return lens.Reading{Label: p.model.root.Label(opponent, m)} })
	p.tracker.Recorder.Title, p.tracker.Recorder.Conventions = "Reader", "a reading is the opponent's move"
	return p
}

// read takes in the opponent's last move, and studies the present position.
func (p *profiler) read(ctx context.Context, turn *games.Turn) {
	d := turn.View.(rules.Duel)
	var seen []rules.Move
	if p.model.moves != nil {
		seen = append(seen, d.Last(p.model.side).Move())
	}
	uncounted := games.Turn{Watch: turn.Watch, Effort: &games.Effort{}}
	p.tracker.Update(ctx, &uncounted, seen, d.Scene)
	turn.Effort.Expanded++
	turn.Effort.Generated += int64(p.model.study(d))
}

// beliefs returns the probability of each style.
func (p *profiler) beliefs() []float64 { return p.tracker.Beliefs()[0] }

// forecast returns the opponent's likeliest next moves, with their probabilities.
// The search takes the rest of the probability to be the worst case.
func (p *profiler) forecast() map[rules.Move]float64 {
	const least = 0.03
	forecast := map[rules.Move]float64{}
	for i, m := range p.model.moves {
		chance := 0.0
		for style, held := range p.beliefs() {
			chance += held * p.model.odds[style][i]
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
	profiler *profiler
}

func (r *beliefAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	r.profiler.read(ctx, turn)
	l, o := look(turn.View.(rules.Duel), r.side, r.random), r.options
	o.Forecast = r.profiler.forecast()
	chosen, _, err := mix(ctx, &games.Turn{MaxNodes: turn.MaxNodes, Effort: turn.Effort}, l, o, "")
	turn.Watch.Decide(func() lens.Verdict {
		expected, chance := rules.Pass, 0.0
		for _, m := range r.profiler.model.moves {
			if o.Forecast[m] > chance {
				expected, chance = m, o.Forecast[m]
			}
		}
		if expected == rules.Pass {
			return lens.Verdict{Say: fmt.Sprintf("No move stands out as next, so %s plays %s.", r.side.Name(), l.root.Label(r.side, chosen))}
		}
		return lens.Verdict{Say: fmt.Sprintf("%s expects %s (%.0f%%) and answers %s.",
			r.side.Name(), l.root.Label(r.side.Other(), expected), 100*chance, l.root.Label(r.side, chosen))}
	})
	return rules.ActionOf(chosen), err
}
