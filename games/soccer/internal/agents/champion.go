package agents

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/soccer/internal/rules"
)

const (
	touchesTried, touchHorizon = 10, 30 // a horizon is in cycles
	stylesTried, styleHorizon  = 10, 36
	reviewEvery                = 5 // cycles

	rounds      = 3 // of successive halving
	secondRound = 4 // how many options get past the first

	ownSpread, rivalSpread = 0.5, 0.5 // how far a style strays from striker's
	priorWeight            = 0.1
)

// champion plays its options out by the real rules, and takes the one that ends best.
// At the ball the options are striker's favourite touches. Off it they are styles:
// striker's, with other distances.
//
// In a rollout both teams go on by striker's rules. While the opponents move just as
// striker would, one rollout tells the future. Otherwise each has them play in
// another style, and the option that does best on average is taken.
type champion struct {
	random   *rand.Rand
	rollouts rollouts
	style    style

	forecast  rules.State // the position that the last cycle leads to if the opponents are striker
	foreseen  bool        // their latest moves were as forecast
	goalAhead bool        // going on in the present style scores, whatever the dice do
	review    int         // the cycle in which to think about the style again
}

func newChampion(random *rand.Rand) *champion {
	return &champion{random: random, style: strikerStyle}
}

// option is this cycle's decisions and the style in which to go on, with what came of trying them.
type option struct {
	list  []rules.Decision
	style style
	prior float64 // striker's worth for the touch

	sum   float64
	tries int
	last  outcome
}

func (o *option) worth() float64 { return o.sum/float64(o.tries) + priorWeight*o.prior }

func (c *champion) decide(_ context.Context, turn *games.Turn, s *rules.State) ([]rules.Decision, error) {
	c.checkForecast(s)
	c.rollouts.cycles = 0
	list := c.choose(s, turn.MaxNodes)
	turn.Effort.Expanded += int64(c.rollouts.cycles)
	turn.Effort.Conventions = "cycles played ahead"

	mirrored := s.Mirror()
	c.forecast = *s
	c.forecast.Step(list, strikerStyle.decide(&mirrored, nil), c.random)
	return list, nil
}

func (c *champion) checkForecast(s *rules.State) {
	if s.Score == c.forecast.Score && s.Ball.At() != (rules.Vec{}) { // a line-up tells nothing of the opponents
		c.foreseen = s.Players[rules.Blue] == c.forecast.Players[rules.Blue]
	}
	if s.Ball.At() == (rules.Vec{}) || !c.foreseen {
		c.goalAhead = false
	}
	if !c.foreseen {
		c.style = strikerStyle
	}
}

func (c *champion) choose(s *rules.State, budget int) []rules.Decision {
	var best *option
	player := atBall(s)
	switch {
	case c.goalAhead:
	case player != Nobody:
		best = c.bestOption(s, c.touches(s, player), touchHorizon, budget)
	case c.foreseen && s.Cycle >= c.review:
		c.review = s.Cycle + reviewEvery
		best = c.bestOption(s, c.styles(s), styleHorizon, budget)
	}
	if best == nil {
		return c.style.decide(s, nil)
	}
	c.style = best.style
	c.goalAhead = c.foreseen && best.last.scored && !best.last.usedChance
	return best.list
}

func (c *champion) touches(s *rules.State, player int) []option {
	var all []touch
	e := strikerStyle.evaluator(s, player)
	e.touches(func(t touch) { all = append(all, t) })
	slices.SortStableFunc(all, func(a, b touch) int { return cmp.Compare(b.worth, a.worth) })
	options := make([]option, touchesTried)
	for i := range options {
		options[i] = option{list: c.style.orders(s, player, all[i].kick, nil), style: c.style, prior: all[i].worth}
	}
	return options
}

// styles returns the present style, and some new ones.
func (c *champion) styles(s *rules.State) []option {
	options := make([]option, stylesTried)
	next := c.style
	for i := range options {
		options[i] = option{list: next.decide(s, nil), style: next}
		next = strikerStyle.varied(c.random, ownSpread)
	}
	return options
}

// bestOption finds the best option by successive halving: each round tries fewer of them
// more often. All meet the same opponents and the same dice, so that luck cancels
// out. It returns nil if the budget of cycles does not allow one round.
func (c *champion) bestOption(s *rules.State, options []option, horizon, budget int) (best *option) {
	for round := 0; round < rounds && len(options) > 1; round++ {
		if c.rollouts.cycles+(round+1)*len(options)*horizon > budget {
			break
		}
		for range round + 1 {
			rival := strikerStyle
			seed := c.random.Uint64()
			if !c.foreseen {
				rival = rival.varied(c.random, rivalSpread)
			}
			for i := range options {
				o := &options[i]
				if o.tries == 0 || o.last.usedChance || !c.foreseen {
					o.last = c.rollouts.play(*s, o.list, &o.style, &rival, seed, horizon, c.foreseen)
					o.sum += o.last.worth
					o.tries++
				}
			}
		}
		slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(b.worth(), a.worth()) })
		best = &options[0]
		options = options[:min(len(options), secondRound>>round)]
	}
	return best
}
