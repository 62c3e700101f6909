package soccer

import (
	"context"
	"math/rand/v2"

	"github.com/frontier/frontier/games"
)

// baseline returns a team that plays by fixed rules, by its name.
func baseline(name string, random *rand.Rand) team {
	switch name {
	case randomTeam:
		return byRules((&wanderers{random: random}).decide)
	case chaserTeam:
		return byRules(chase)
	case strikerTeam:
		return byRules(strikerStyle.decide)
	}
	return func(context.Context, *games.Turn, *State) ([]Decision, error) { return nil, nil }
}

// byRules is a team that has no thinking to show or to count.
func byRules(decide func(s *State, list []Decision) []Decision) team {
	return func(_ context.Context, _ *games.Turn, s *State) ([]Decision, error) {
		return decide(s, make([]Decision, 0, teamSize+2)), nil
	}
}

// wanderers is the random team.
type wanderers struct {
	random *rand.Rand
	bound  [teamSize]vec // where each is going
}

// whim is how many cycles a wanderer keeps to his way, on average.
const whim = 20

func (w *wanderers) decide(s *State, list []Decision) []Decision {
	for n, p := range &s.Players[Red] {
		if s.Cycle == 1 || w.random.IntN(whim) == 0 {
			w.bound[n] = vec{(2*w.random.Float64() - 1) * endWall, (2*w.random.Float64() - 1) * sideWall}
		}
		if p.Ban > 0 {
			continue
		}
		list = append(list, moveTo(n, w.bound[n]))
		if s.Ball.ownedBy(Red, n) {
			list = append(list, kickBy(n, 360*w.random.Float64(), maxPower*w.random.Float64()))
		} else {
			list = append(list, grabBy(n))
		}
	}
	return list
}

// chase is the chaser team: the player nearest the ball runs at where it is now, and
// once he has it shoots at the middle of the goal. The rest go back to their places.
func chase(s *State, list []Decision) []Decision {
	ball, team := s.Ball.at(), &s.Players[Red]
	nearest := nearestTo(team, ball)
	for n := range team {
		switch {
		case team[n].Ban > 0:
		case s.Ball.ownedBy(Red, n):
			list = append(list, kickBy(n, ball.bearing(theirGoal), maxPower))
		case n == nearest:
			list = append(list, moveTo(n, inside(ball)), grabBy(n))
		default:
			list = append(list, moveTo(n, standardLineUp[n].at()))
		}
	}
	return list
}

var ourGoal, theirGoal = vec{-halfLength, 0}, vec{halfLength, 0}

// nearestTo returns the player of a team who is nearest to a place and not banned, or nobody.
func nearestTo(team *[teamSize]Player, at vec) int {
	nearest := nobody
	for n := range team {
		if team[n].Ban == 0 && (nearest == nobody || team[n].at().squared(at) < team[nearest].at().squared(at)) {
			nearest = n
		}
	}
	return nearest
}

const nobody = -1
