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

// rollouts plays positions ahead by the real rules.
type rollouts struct {
	cycles int // played so far

	source rand.PCG
	chance rules.RandomChance
	engine rules.Engine
	lists  [2][]rules.Decision
}

// outcome is how a rollout ended for red.
type outcome struct {
	worth      float64
	scored     bool
	usedChance bool // chance played a part
}

// play runs red's first decisions, and lets two styles go on from there until a goal
// or the horizon. An exact rollout ends early where chance would first play a part,
// since an even chance is a better guess than one throw.
func (r *rollouts) play(s rules.State, first []rules.Decision, red, blue *style, seed uint64, horizon int, exact bool) (out outcome) {
	r.source.Seed(seed, 0)
	r.chance = rules.RandomChance{Random: rand.New(&r.source)}
	r.engine.Chance = &r.chance
	r.lists[rules.Red] = append(r.lists[rules.Red][:0], first...)
	for cycle := range horizon {
		mirrored := s.Mirror()
		if atBall(&s) != Nobody && atBall(&mirrored) != Nobody {
			if exact && cycle > 0 && !out.usedChance {
				break
			}
			out.usedChance = true
		}
		if cycle > 0 {
			r.lists[rules.Red] = red.decide(&s, r.lists[rules.Red][:0])
		}
		r.lists[rules.Blue] = blue.decide(&mirrored, r.lists[rules.Blue][:0])
		r.engine.Play(&s, r.lists[rules.Red], r.lists[rules.Blue])
		r.cycles++
		if r.engine.Scored {
			scorer := r.engine.Scorer
			out.worth = float64(scorer.Sign()) * (goalWorth - strikerStyle.delay*float64(cycle))
			out.scored = scorer == rules.Red
			return out
		}
	}
	out.worth = positionWorth(&s)
	return out
}

// positionWorth is the worth of a position to red, by who will have the ball next, and where.
func positionWorth(s *rules.State) float64 {
	const possession, attacking, exposed, rollingIn = 0.8, 0.7, 0.2, 0.8 * goalWorth
	var f flight
	f.follow(&s.Ball)
	_, ours := f.first(&s.Players[rules.Red], stride, 0)
	_, theirs := f.first(&s.Players[rules.Blue], stride, 0)
	at := f.after(min(ours, theirs))
	ahead, behind := strikerStyle.nearness(at, theirGoal), strikerStyle.nearness(at, ourGoal)
	held := possession + attacking*ahead - exposed*behind
	lost := -possession - attacking*behind + exposed*ahead
	switch {
	case ours < theirs:
		return held
	case theirs < ours:
		return lost
	case ours == never:
		return rollingIn * float64(f.goal)
	}
	return (held + lost) / 2
}
