package agents

import (
	"context"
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
