package experiments_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts"
)

// duel is a game of two and of one step: each names its power, and the first wins with
// the odds that the Elo scale gives the difference. A winner scores 7 and a loser 3, but
// equal powers draw at 5 each.
type duel struct{ race }

func (g *duel) catalog() games.Catalog { return games.Catalog{g} }

func (*duel) Info() games.Info {
	return games.Info{
		Name: "duel", Step: "turn", DefaultAgent: "hero", DefaultOpponent: "hero", MaxSteps: 1, MaxNodes: 1,
		Agents: []games.AgentInfo{
			{Name: "hero", Options: []games.Option{{Name: "power", Type: games.Whole, Default: "0", Min: -1e6, Max: 1e6}}},
			{Name: "absent"}, {Name: "crasher"}, {Name: "quitter"}, {Name: "fumbler"},
		},
	}
}

func (g *duel) Load(layouts.File, games.Values, int) (games.Rules, error) {
	return &bout{track: track{game: &g.race}}, nil
}

type bout struct {
	track
	outcomes [2]games.Outcome
}

func (b *bout) Start(*rand.Rand) games.State {
	b.game.started.Add(1)
	return new(*b)
}

func (*bout) Traits() games.Traits {
	return games.Traits{Scoring: games.Scoring{Name: "score", WinnerKeepsScore: true}}
}
func (b *bout) Over() bool { return b.outcomes[0] != "" }

func (b *bout) Standing(seat int) (float64, games.Outcome) {
	return map[games.Outcome]float64{games.Win: 7, games.Draw: 5, games.Loss: 3}[b.outcomes[seat]], b.outcomes[seat]
}

func (*bout) Agent(seat games.Seat) (games.Agent, error) {
	if seat.Agent == "absent" {
		return nil, errors.New("nobody came")
	}
	return games.AgentFunc(func(context.Context, *games.Turn) (games.Action, error) {
		switch seat.Agent {
		case "crasher":
			panic("out of my mind")
		case "quitter":
			return nil, &games.Quit{Outcome: games.Limit, Reason: "out of nodes"}
		case "fumbler":
			return nil, errors.New("dropped it")
		}
		return seat.Options.Float("power"), nil
	}), nil
}

func (b *bout) Play(actions []games.Action, world *rand.Rand) []games.Remark {
	first, _ := actions[0].(float64)
	second, _ := actions[1].(float64)
	switch {
	case first == second:
		b.outcomes = [2]games.Outcome{games.Draw, games.Draw}
	case world.Float64() < 1/(1+math.Pow(10, (second-first)/400)):
		b.outcomes = [2]games.Outcome{games.Win, games.Loss}
	default:
		b.outcomes = [2]games.Outcome{games.Loss, games.Win}
	}
	return nil
}
