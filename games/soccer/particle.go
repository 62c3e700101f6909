package soccer

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

// sighting is one cycle's reading: where the ball is, or that it is not in sight.
type sighting struct {
	seen bool
	at   vec
}

// ballModel is how the ball is believed to move and to be seen. A particle is a Ball.
type ballModel struct {
	now, before View // this cycle's, and the last one's
	left        Ball // the ball as our own decisions left it, if it was seen then
	touched     bool // by those decisions
	strides     [teamSize]vec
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
	// unheeded is the likelihood, against 1, of a still ball that the nearest opponent
	// is not running for. Where they go is the one clue to a ball in the fog.
	unheeded = 0.3
)

func (m *ballModel) Bins() int      { return squares }
func (m *ballModel) Bin(b Ball) int { return squareOf(b.at()) }

// Draw returns the ball itself if it is in sight. Otherwise it is as likely to be at
// an opponent's feet as to lie anywhere.
func (m *ballModel) Draw(random *rand.Rand) Ball {
	if !m.now.Hidden {
		return m.now.Ball
	}
	if n := random.IntN(2 * teamSize); n < teamSize && m.now.Players[Blue][n].Ban == 0 {
		return m.heldBy(Blue, n)
	}
	return Ball{X: (2*random.Float64() - 1) * endWall, Y: (2*random.Float64() - 1) * sideWall}
}

func (m *ballModel) heldBy(side Side, n int) Ball {
	at := m.now.Players[side][n].at()
	return Ball{X: at.x, Y: at.y, Owned: true, Side: side, Number: n}
}

// Move rolls a ball by the rules, unless an opponent who is at it takes it.
func (m *ballModel) Move(b Ball, random *rand.Rand) Ball {
	if m.before.Cycle == 0 || m.before.Score != m.now.Score {
		return m.Draw(random)
	}
	if !m.before.Hidden {
		b = m.left // a sighting is exact, so every particle sets out from it
	}
	taker, kicks := nobody, firstTimeChance
	if b.Owned && b.Side == Blue {
		taker, kicks = b.Number, laterChance
	} else if n := m.opponentAt(b.at()); n != nobody && random.Float64() < grabChance && (!m.touched && !b.Owned || random.IntN(2) == 0) {
		taker = n
	}
	switch {
	case taker != nobody && random.Float64() < kicks:
		b = m.kicked(b.at(), taker, random)
	case taker != nobody && m.now.Players[Blue][taker].Ban == 0:
		return m.heldBy(Blue, taker)
	case b.Owned && m.now.Players[b.Side][b.Number].Ban == 0:
		return m.heldBy(b.Side, b.Number)
	}
	b.Owned = false
	b.roll()
	return b
}

// opponentAt returns an opponent who had a place in reach during the last cycle, or nobody.
func (m *ballModel) opponentAt(at vec) int {
	for n := range teamSize {
		was, is := &m.before.Players[Blue][n], &m.now.Players[Blue][n]
		if was.Ban == 0 && (is.at().within(reach(n), at) || was.at().within(reach(n), at)) {
			return n
		}
	}
	return nobody
}

func (m *ballModel) kicked(from vec, kicker int, random *rand.Rand) Ball {
	aim, spread := ourGoal, float64(shotSpread)
	if mate := random.IntN(teamSize); mate != kicker && random.Float64() < passShare {
		aim, spread = m.now.Players[Blue][mate].at(), passSpread
	}
	power := min(maxPower, 25+55*random.Float64()) // a good third of all kicks are the hardest
	return Ball{X: from.x, Y: from.y, Speed: power, Direction: from.bearing(aim) + spread*random.NormFloat64(), Directed: true}
}

// Likelihood rules out a ball that would have been seen elsewhere, or would have scored.
func (m *ballModel) Likelihood(r sighting, b Ball) float64 {
	at := b.at()
	if r.seen {
		if at.within(sightingSlack, r.at) {
			return 1
		}
		return 0
	}
	if _, scored := scores(at); scored || m.now.sees(at) {
		return 0
	}
	if !b.Owned && b.Speed == 0 && m.ignored(at) {
		return unheeded
	}
	return 1
}

// ignored reports whether the opponent nearest to a place is neither at it nor running there.
func (m *ballModel) ignored(at vec) bool {
	const straight = 0.9 // the share of a stride that must lead there
	n := nearestTo(&m.now.Players[Blue], at)
	if n == nobody {
		return false
	}
	from := m.now.Players[Blue][n].at()
	return !from.within(reach(n), at) && m.strides[n].dot(at.minus(from)) < straight*stride*from.distance(at)
}

// tracker is the particle team. It plays as striker, on the ball that it believes in.
type tracker struct {
	stage  stage
	seat   games.Seat
	model  ballModel
	filter *beliefagent.Tracker[sighting] // nil until there is a view to draw the prior from
}

func (t *tracker) particles() []Ball {
	return t.filter.Filters[0].(*belief.Particles[Ball, sighting]).Samples()
}

func (t *tracker) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	v, m := turn.View.(View), &t.model
	m.before, m.now = m.now, v
	for n := range m.strides {
		m.strides[n] = v.Players[Blue][n].at().minus(m.before.Players[Blue][n].at())
	}
	if t.filter == nil {
		t.filter = beliefagent.NewParticles(t.seat, m, t.adapter(), sighting.reading)
	}
	t.filter.Update(ctx, turn, []sighting{{!v.Hidden, v.Ball.at()}}, func() scene.Scene { return t.board(&v) })
	s := v.State
	if v.Hidden {
		s.Ball = t.guess()
	}
	turn.Watch.Decide(func() lens.Verdict {
		if v.Hidden {
			return lens.Verdict{Say: fmt.Sprintf("Red plays for a ball at %v.", s.Ball.at())}
		}
		return lens.Verdict{}
	})
	list := strikerStyle.decide(&s, nil)
	m.left, m.touched = afterOwn(&s, list)
	return list, nil
}

// guess returns the particle in the thick of the cloud: the one nearest to its geometric
// median, which Weiszfeld's iteration approaches from the likeliest square.
func (t *tracker) guess() Ball {
	const iterations = 6
	shares := t.filter.Beliefs()[0]
	median := centreOf(slices.Index(shares, slices.Max(shares)))
	for range iterations {
		sum, total := vec{}, 0.0
		for _, b := range t.particles() {
			weight := 1 / (1 + b.at().distance(median))
			sum, total = sum.plus(b.at().times(weight)), total+weight
		}
		median = sum.times(1 / total)
	}
	best, least := Ball{}, math.Inf(1)
	for _, b := range t.particles() {
		if d := b.at().squared(median); d < least {
			best, least = b, d
		}
	}
	return best
}

func (t *tracker) adapter() lens.BeliefAdapter {
	return lens.BeliefAdapter{
		Subjects: []string{"the ball"}, Noun: "square",
		Label: func(square int) string { return centreOf(square).String() },
		Place: func(square int) scene.Point { return centreOf(square).point() },
		Cloud: func(int) []scene.Point {
			cloud := make([]scene.Point, len(t.particles()))
			for i, b := range t.particles() {
				cloud[i] = b.at().point()
			}
			return cloud
		},
	}
}

// board shows what the team knows before it looks for the ball.
func (t *tracker) board(v *View) scene.Scene {
	out := t.stage.players(&v.State)
	if addSight(&out, &v.State, Red, v.Sight); v.Sight > 0 {
		out.Legend = []scene.Key{{Role: scene.Sight, Text: "fog"}}
	}
	return out
}

func (r sighting) reading() lens.Reading {
	if !r.seen {
		return lens.Reading{Label: `"not in sight"`}
	}
	return lens.Reading{Label: `"seen at ` + r.at.String() + `"`, Mark: func(s *scene.Scene) {
		s.Pieces = append(s.Pieces, scene.Piece{At: r.at.point(), Role: scene.Reading})
		s.Legend = append(s.Legend, scene.Key{Role: scene.Reading, Text: "seen"})
	}}
}
