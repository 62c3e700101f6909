package soccer

import (
	"context"

	"github.com/frontier/frontier/games"
)

const (
	defaultTeam     = "chaser"
	defaultOpponent = "chaser"
)

var lenses []games.LensInfo

var matesOption = games.Option{
	Name: "mates", Type: games.Choice, Default: "chaser", Choices: []string{"idle", "chaser"},
	Help: "the team that runs the players whom a person is not steering",
}

func teams() []games.AgentInfo {
	return []games.AgentInfo{
		{Name: "idle", Summary: "Nobody moves"},
		{Name: "random", Summary: "Everybody wanders, grabs what he meets and kicks it anywhere"},
		{Name: "chaser", Summary: "The nearest player runs at the ball and shoots at the middle of the goal"},
	}
}

func (r *rules) Agent(seat games.Seat) (games.Agent, error) {
	w := &wanderers{random: seat.Random}
	return games.AgentFunc(func(_ context.Context, turn *games.Turn) (games.Action, error) {
		v := turn.View.(View)
		switch seat.Agent {
		case "random":
			return w.decide(&v.State, nil), nil
		case "chaser":
			return chase(&v.State, nil), nil
		}
		return []Decision(nil), nil
	}), nil
}
