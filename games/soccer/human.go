package soccer

import (
	"context"
	"math"
	"slices"

	"github.com/frontier/frontier/games"
)

// command is a person's action: all the decisions of one player.
type command struct {
	player    int
	decisions []Decision
}

// withPerson is a team in which a person's command replaces one player's decisions.
func withPerson(mates team) team {
	return func(ctx context.Context, turn *games.Turn, s *State) ([]Decision, error) {
		list, err := mates(ctx, turn, s)
		if order, given := turn.Input.(command); given {
			list = append(slices.DeleteFunc(list, func(d Decision) bool { return d.Player == order.player }), order.decisions...)
		}
		return list, err
	}
}

// intercept returns where a player who runs for the ball first meets it.
func intercept(s *State, player int) vec {
	var f flight
	f.follow(&s.Ball)
	return f.after(f.meets(s.Players[Red][player].at(), reach(player)+stride, stride, 0))
}

// kickKind is a kick that a person can ask for.
type kickKind uint8

// The kinds of kick.
const (
	kickAhead kickKind = iota // in the direction that the player faces
	kickShot                  // to the best part of the goal
	kickPass                  // to the team-mate who is best placed, and rather to one ahead
)

// aimKick returns the best kick of a kind for a player who faces some way.
func aimKick(s *State, player int, facing vec, kind kickKind) Decision {
	j := strikerStyle.judge(s, player)
	best := touch{kick{facing, maxPower}, math.Inf(-1)}
	try := func(at vec, power, bonus float64) {
		k := kickAt(s.Ball.at(), at, power)
		if worth := j.kicked(k) + bonus*k.way.dot(facing); worth > best.worth {
			best = touch{k, worth}
		}
	}
	switch kind {
	case kickShot:
		for _, aim := range aims {
			try(aim, maxPower, 0)
		}
	case kickPass:
		for n, mate := range s.Players[Red] {
			if n != player && mate.Ban == 0 {
				try(mate.at(), passPowers[0], 0.5)
				try(mate.at(), passPowers[1], 0.5)
			}
		}
	}
	return best.by(player)
}
