package agents

import (
	"math/rand/v2"

	"github.com/frontier/frontier/games/soccer/internal/rules"
)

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
