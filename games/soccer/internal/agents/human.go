package agents

import (
	"context"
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
	var mates []rules.Vec
	for n, mate := range s.Players[rules.Red] {
		if n != player && mate.Ban == 0 {
			mates = append(mates, mate.At())
		}
	}
	switch {
	case kind == Shot:
		return e.bestKick(aims[:], passPowers[:1], rules.Vec{}).by(player)
	case kind == Pass && len(mates) > 0:
		return e.bestKick(mates, passPowers[:], facing.Times(0.5)).by(player)
	}
	return kick{facing, rules.MaxPower}.by(player)
}
