package agents

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/soccer/internal/rules"
)

// baseline returns a team that plays by fixed rules, by its name.
func baseline(name string, random *rand.Rand) team {
	switch name {
	case Random:
		return byRules((&randomPlayers{random: random}).decide)
	case Chaser:
		return byRules(chase)
	case Striker:
		return byRules(strikerStyle.decide)
	}
	return func(context.Context, *games.Turn, *rules.State) ([]rules.Decision, error) { return nil, nil }
}

// byRules is a team that has no thinking to show or to count.
func byRules(decide func(s *rules.State, list []rules.Decision) []rules.Decision) team {
	return func(_ context.Context, _ *games.Turn, s *rules.State) ([]rules.Decision, error) {
		return decide(s, make([]rules.Decision, 0, rules.TeamSize+2)), nil
	}
}

// randomPlayers is the random team.
type randomPlayers struct {
	random  *rand.Rand
	targets [rules.TeamSize]rules.Vec // where each is going
}

// meanRunCycles is how many cycles a random player keeps to his way, on average.
const meanRunCycles = 20

func (w *randomPlayers) decide(s *rules.State, list []rules.Decision) []rules.Decision {
	for n, p := range &s.Players[rules.Red] {
		if s.Cycle == 1 || w.random.IntN(meanRunCycles) == 0 {
			w.targets[n] = rules.Vec{X: (2*w.random.Float64() - 1) * rules.EndWall, Y: (2*w.random.Float64() - 1) * rules.SideWall}
		}
		if p.Ban > 0 {
			continue
		}
		list = append(list, rules.MoveTo(n, w.targets[n]))
		if s.Ball.OwnedBy(rules.Red, n) {
			list = append(list, rules.KickBy(n, 360*w.random.Float64(), rules.MaxPower*w.random.Float64()))
		} else {
			list = append(list, rules.GrabBy(n))
		}
	}
	return list
}

// chase is the chaser team: the player nearest the ball runs at where it is now, and
// once he has it shoots at the middle of the goal. The rest go back to their places.
func chase(s *rules.State, list []rules.Decision) []rules.Decision {
	ball, team := s.Ball.At(), &s.Players[rules.Red]
	nearest := NearestTo(team, ball)
	for n := range team {
		switch {
		case team[n].Ban > 0:
		case s.Ball.OwnedBy(rules.Red, n):
			list = append(list, rules.KickBy(n, ball.Bearing(theirGoal), rules.MaxPower))
		case n == nearest:
			list = append(list, rules.MoveTo(n, rules.Inside(ball)), rules.GrabBy(n))
		default:
			list = append(list, rules.MoveTo(n, rules.StandardLineUp[n].At()))
		}
	}
	return list
}

var ourGoal, theirGoal = rules.Vec{X: -rules.HalfLength, Y: 0}, rules.Vec{X: rules.HalfLength, Y: 0}

// NearestTo returns the player of a team who is nearest to a place and not banned, or nobody.
func NearestTo(team *[rules.TeamSize]rules.Player, at rules.Vec) int {
	nearest := Nobody
	for n := range team {
		if team[n].Ban == 0 && (nearest == Nobody || team[n].At().Squared(at) < team[nearest].At().Squared(at)) {
			nearest = n
		}
	}
	return nearest
}

// Nobody is the number of no player.
const Nobody = -1

// style is the numbers by which striker plays. Distances are in units of the pitch,
// and worths on the scale where a goal is goalWorth.
type style struct {
	touchWeights
	positioning
}

// touchWeights is how touches are weighed.
type touchWeights struct {
	headStart    float64 // how far an opponent may already have set off when the ball is kicked
	closingSpeed float64 // how far opponents close a shot down in each cycle before it
	threatRange  float64 // the distance from a goal at which a place is half as dangerous
	room         float64 // the free space beyond which more is of no use
	roomWorth    float64
	possession   float64 // the worth of having the ball anywhere
	shotBonus    float64 // for a place with an open shot
	carryWorth   float64 // for keeping the ball at one's feet
	delay        float64 // the cost of a cycle
}

// positioning is where the players without the ball go.
type positioning struct {
	keeperOut, sweepOut float64 // how far from goal the keeper and the sweeper come at most
	keeperBack          float64 // how far behind the ball they stay
	split               float64 // how far apart they aim to stand
	sweeperRange        float64 // a ball this near our goal brings the sweeper back
	keeperPressRange    float64 // and one this near lets the keeper press

	pressReach, pressGoal float64 // the presser's allowance for his reach, and how far goal-side he aims
	cutOff                float64 // how far along the carrier's run he aims, as a share of where they would meet
	cover, coverUntil     float64 // how far behind the ball a second man stands, while it is this near our goal
	markGoal, markBall    float64 // how far a marker stands toward our goal, and then toward the ball
	markingRange          float64 // opponents this far behind the ball are not marked

	guard, guardGoal float64 // how far the last man stays behind the ball, or goal-side of their foremost
	poachX, poachY   float64 // where a poacher waits
	wingAhead, wingY float64 // where a winger runs, from the ball and from the middle
	markerGap        float64 // how far an attacker keeps from his marker
}

// strikerStyle is tuned by self-play. Every other team is measured against it, so
// it must not be made weaker.
var strikerStyle = style{
	touchWeights{headStart: 10.5, closingSpeed: 1.84, threatRange: 349, room: 109, roomWorth: 0.186, possession: 0.344, shotBonus: 0.124, carryWorth: 0.0316, delay: 0.0105},
	positioning{
		keeperOut: 96.1, sweepOut: 82.6, keeperBack: 41, split: 60, sweeperRange: 485, keeperPressRange: 175,
		pressReach: 24.2, pressGoal: 5.46, cutOff: 1.14, cover: 94.7, coverUntil: 736, markGoal: 17.5, markBall: 46.4, markingRange: 663,
		guard: 109, guardGoal: 31.9, poachX: 466, poachY: 125, wingAhead: 256, wingY: 72.7, markerGap: 55.3,
	},
}

// varied returns the style with its positioning scaled at random. The spread is the standard
// deviation of each factor's logarithm.
func (st style) varied(random *rand.Rand, spread float64) style {
	for _, n := range [...]*float64{
		&st.keeperOut, &st.sweepOut, &st.keeperBack, &st.split, &st.sweeperRange, &st.keeperPressRange,
		&st.pressReach, &st.pressGoal, &st.cutOff, &st.cover, &st.coverUntil, &st.markGoal, &st.markBall, &st.markingRange,
		&st.guard, &st.guardGoal, &st.poachX, &st.poachY, &st.wingAhead, &st.wingY, &st.markerGap,
	} {
		*n *= math.Exp(spread * random.NormFloat64())
	}
	return st
}
