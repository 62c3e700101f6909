package agents

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/games/soccer/internal/rules"
	"github.com/frontier/frontier/layouts/xslices"
)

// observation is one cycle's reading: where the ball is, or that it is not in sight.
type observation struct {
	seen bool
	at   rules.Vec
}

// ballModel is how the ball is believed to move and to be seen. A particle is a Ball.
type ballModel struct {
	now, before rules.View // this cycle's, and the last one's
	left        rules.Ball // the ball as our own decisions left it, if it was seen then
	touched     bool       // by those decisions
	strides     [rules.TeamSize]rules.Vec
}

const (
	// What an opponent at the ball is believed to do.
	grabChance      = 0.95
	firstTimeChance = 0.5  // that he kicks in the cycle of his grab
	laterChance     = 0.15 // that he kicks in each later one
	passShare       = 0.5  // of his kicks; the rest go toward our goal
	passSpread      = 12   // the standard deviations, in degrees
	shotSpread      = 35

	// sightingSlack is how near a sighting a particle must be to explain it.
	sightingSlack = 25
	// ignoredLikelihood is the likelihood, against 1, of a still ball that the nearest opponent
	// is not running for. Where they go is the one clue to a ball in the fog.
	ignoredLikelihood = 0.3
)

func (m *ballModel) Bins() int            { return squares }
func (m *ballModel) Bin(b rules.Ball) int { return squareOf(b.At()) }

// Draw returns the ball itself if it is in sight. Otherwise it is as likely to be at
// an opponent's feet as to lie anywhere.
func (m *ballModel) Draw(random *rand.Rand) rules.Ball {
	if !m.now.Hidden {
		return m.now.Ball
	}
	if n := random.IntN(2 * rules.TeamSize); n < rules.TeamSize && m.now.Players[rules.Blue][n].Ban == 0 {
		return m.heldBy(rules.Blue, n)
	}
	return rules.Ball{X: (2*random.Float64() - 1) * rules.EndWall, Y: (2*random.Float64() - 1) * rules.SideWall}
}

func (m *ballModel) heldBy(side rules.Side, n int) rules.Ball {
	at := m.now.Players[side][n].At()
	return rules.Ball{X: at.X, Y: at.Y, Owned: true, Side: side, Number: n}
}

// Move rolls a ball by the rules, unless an opponent who is at it takes it.
func (m *ballModel) Move(b rules.Ball, random *rand.Rand) rules.Ball {
	if m.before.Cycle == 0 || m.before.Score != m.now.Score {
		return m.Draw(random)
	}
	if !m.before.Hidden {
		b = m.left // a sighting is exact, so every particle sets out from it
	}
	taker, kicks := Nobody, firstTimeChance
	if b.Owned && b.Side == rules.Blue {
		taker, kicks = b.Number, laterChance
	} else if n := m.opponentAt(b.At()); n != Nobody && random.Float64() < grabChance && (!m.touched && !b.Owned || random.IntN(2) == 0) {
		taker = n
	}
	switch {
	case taker != Nobody && random.Float64() < kicks:
		b = m.kicked(b.At(), taker, random)
	case taker != Nobody && m.now.Players[rules.Blue][taker].Ban == 0:
		return m.heldBy(rules.Blue, taker)
	case b.Owned && m.now.Players[b.Side][b.Number].Ban == 0:
		return m.heldBy(b.Side, b.Number)
	}
	b.Owned = false
	b.Roll()
	return b
}

// opponentAt returns an opponent who had a place in reach during the last cycle, or nobody.
func (m *ballModel) opponentAt(at rules.Vec) int {
	for n := range rules.TeamSize {
		was, is := &m.before.Players[rules.Blue][n], &m.now.Players[rules.Blue][n]
		if was.Ban == 0 && (is.At().Within(rules.Reach(n), at) || was.At().Within(rules.Reach(n), at)) {
			return n
		}
	}
	return Nobody
}

func (m *ballModel) kicked(from rules.Vec, kicker int, random *rand.Rand) rules.Ball {
	aim, spread := ourGoal, float64(shotSpread)
	if mate := random.IntN(rules.TeamSize); mate != kicker && random.Float64() < passShare {
		aim, spread = m.now.Players[rules.Blue][mate].At(), passSpread
	}
	power := min(rules.MaxPower, 25+55*random.Float64()) // a good third of all kicks are the hardest
	return rules.Ball{X: from.X, Y: from.Y, Speed: power, Direction: from.Bearing(aim) + spread*random.NormFloat64(), Directed: true}
}

// Likelihood rules out a ball that would have been seen elsewhere, or would have scored.
func (m *ballModel) Likelihood(r observation, b rules.Ball) float64 {
	at := b.At()
	if r.seen {
		if at.Within(sightingSlack, r.at) {
			return 1
		}
		return 0
	}
	if _, scored := rules.Scores(at); scored || m.now.Sees(at) {
		return 0
	}
	if !b.Owned && b.Speed == 0 && m.ignored(at) {
		return ignoredLikelihood
	}
	return 1
}

// ignored reports whether the opponent nearest to a place is neither at it nor running there.
func (m *ballModel) ignored(at rules.Vec) bool {
	const straight = 0.9 // the share of a stride that must lead there
	n := NearestTo(&m.now.Players[rules.Blue], at)
	if n == Nobody {
		return false
	}
	from := m.now.Players[rules.Blue][n].At()
	return !from.Within(rules.Reach(n), at) && m.strides[n].Dot(at.Minus(from)) < straight*stride*from.Distance(at)
}

// beliefAgent is the particle team. It plays as striker, on the ball that it believes in.
type beliefAgent struct {
	config *rules.Config
	seat   games.Seat
	model  ballModel
	filter *beliefagent.Tracker[observation] // nil until there is a view to draw the prior from
}

func (a *beliefAgent) particles() []rules.Ball {
	return a.filter.Filters[0].(*belief.Particles[rules.Ball, observation]).Samples()
}

func (a *beliefAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	v := turn.View.(rules.View)
	m := &a.model
	m.before, m.now = m.now, v
	for n := range m.strides {
		m.strides[n] = v.Players[rules.Blue][n].At().Minus(m.before.Players[rules.Blue][n].At())
	}
	if a.filter == nil {
		a.filter = beliefagent.NewParticles(a.seat, m, a.adapter(), observation.reading)
	}
	a.filter.Update(ctx, turn, []observation{{!v.Hidden, v.Ball.At()}}, func() scene.Scene { return a.board(&v) })
	s := v.State
	if v.Hidden {
		s.Ball = a.guess()
	}
	turn.Watch.Decide(func() lens.Verdict {
		if v.Hidden {
			return lens.Verdict{Sentence: fmt.Sprintf("Red plays for a ball at %v.", s.Ball.At())}
		}
		return lens.Verdict{}
	})
	list := strikerStyle.decide(&s, nil)
	m.left, m.touched = ballAfter(&s, list)
	return list, nil
}

// guess returns the most central particle: the one nearest to their geometric
// median, which Weiszfeld's iteration approaches from the likeliest square.
func (a *beliefAgent) guess() rules.Ball {
	const iterations = 6
	shares := a.filter.Beliefs()[0]
	median := centreOf(slices.Index(shares, slices.Max(shares)))
	for range iterations {
		sum, total := rules.Vec{}, 0.0
		for _, b := range a.particles() {
			weight := 1 / (1 + b.At().Distance(median))
			sum = sum.Plus(b.At().Times(weight))
			total += weight
		}
		median = sum.Times(1 / total)
	}
	return slices.MinFunc(a.particles(), func(x, y rules.Ball) int { return cmp.Compare(x.At().Squared(median), y.At().Squared(median)) })
}

func (a *beliefAgent) adapter() lens.BeliefAdapter {
	return lens.BeliefAdapter{
		Subjects: []string{"the ball"}, Noun: "square",
		Label: func(square int) string { return centreOf(square).String() },
		Place: func(square int) scene.Point { return centreOf(square).Point() },
		Samples: func(int) []scene.Point {
			return xslices.Map(a.particles(), func(b rules.Ball) scene.Point { return b.At().Point() })
		},
	}
}

// board shows what the team knows before it looks for the ball.
func (a *beliefAgent) board(v *rules.View) scene.Scene {
	out := a.config.DrawPlayers(&v.State)
	rules.AddSight(&out, &v.State, rules.Red, v.Sight)
	if v.Sight > 0 {
		out.Legend = []scene.Key{{Role: scene.Sight, Text: "fog"}}
	}
	return out
}

func (r observation) reading() lens.Reading {
	if !r.seen {
		return lens.Reading{Label: `"not in sight"`}
	}
	return lens.Reading{Label: `"seen at ` + r.at.String() + `"`, Mark: func(s *scene.Scene) {
		s.Pieces = append(s.Pieces, scene.Piece{At: r.at.Point(), Role: scene.Reading})
		s.Legend = append(s.Legend, scene.Key{Role: scene.Reading, Text: "seen"})
	}}
}
