package agents

import (
	"context"
	"math"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/soccer/internal/rules"
)

// Command is a person's action: all the decisions of one player.
type Command struct {
	Player    int
	Decisions []rules.Decision
}

// withPerson is a team in which a person's command replaces one player's decisions.
func withPerson(mates team) team {
	return func(ctx context.Context, turn *games.Turn, s *rules.State) ([]rules.Decision, error) {
		list, err := mates(ctx, turn, s)
		if order, given := turn.Input.(Command); given {
			list = append(slices.DeleteFunc(list, func(d rules.Decision) bool { return d.Player == order.Player }), order.Decisions...)
		}
		return list, err
	}
}

// Intercept returns where a player who runs for the ball first meets it.
func Intercept(s *rules.State, player int) rules.Vec {
	var f flight
	f.follow(&s.Ball)
	return f.after(f.meets(s.Players[rules.Red][player].At(), rules.Reach(player)+stride, stride, 0))
}

// KickKind is a kick that a person can ask for.
type KickKind uint8

// The kinds of kick.
const (
	KickAhead KickKind = iota // in the direction that the player faces
	Shot                      // to the best part of the goal
	Pass                      // to the team-mate who is best placed, and rather to one ahead
)

// AimKick returns the best kick of a kind for a player who faces some way.
func AimKick(s *rules.State, player int, facing rules.Vec, kind KickKind) rules.Decision {
	e := strikerStyle.evaluator(s, player)
	best := touch{kick{facing, rules.MaxPower}, math.Inf(-1)}
	try := func(at rules.Vec, power, bonus float64) {
		k := kickAt(s.Ball.At(), at, power)
		if worth := e.kicked(k) + bonus*k.way.Dot(facing); worth > best.worth {
			best = touch{k, worth}
		}
	}
	switch kind {
	case Shot:
		for _, aim := range aims {
			try(aim, rules.MaxPower, 0)
		}
	case Pass:
		for n, mate := range s.Players[rules.Red] {
			if n != player && mate.Ban == 0 {
				try(mate.At(), passPowers[0], 0.5)
				try(mate.At(), passPowers[1], 0.5)
			}
		}
	}
	return best.by(player)
}
