package soccer

import (
	"context"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/internal/treeagent"
)

// The names of the teams that no other game has.
const (
	idleTeam     = "idle"
	randomTeam   = "random"
	chaserTeam   = "chaser"
	strikerTeam  = "striker"
	championTeam = "champion"
)

// borrowed gives this game's summary of each generic agent that it offers.
var borrowed = map[string]string{
	"ucs":                "Plans as astar does, without the estimate: as quick a goal from more nodes",
	"greedy":             "Plans as astar does, by the estimate alone: a slower goal from fewer nodes",
	"astar":              "A*: plans the quickest runs, passes and wall passes to a shot, out of the opponents' reach",
	treeagent.Minimax:    "Searches as alphabeta does, without the cuts",
	treeagent.AlphaBeta:  "Alpha-beta: shoots, passes or dribbles against the best of press, mark and hold",
	treeagent.Expectimax: "Expectimax: shoots, passes or dribbles against a defence that picks at random",
	beliefagent.Particle: "Follows the ball through fog with a particle filter, and plays as striker does",
}

// teams lists the built-in teams.
func teams() []games.AgentInfo {
	var all []games.AgentInfo
	for _, agent := range slices.Concat(searchagent.Agents(nil, []games.Option{cautionOption, budgetOption}), treeDefaults.Agents(), beliefagent.Agents()) {
		if agent.Summary = borrowed[agent.Name]; agent.Summary != "" {
			all = append(all, agent)
		}
	}
	return append(all,
		games.AgentInfo{Name: idleTeam, Summary: "Nobody moves"},
		games.AgentInfo{Name: randomTeam, Summary: "Everybody wanders, grabs what he meets and kicks it anywhere"},
		games.AgentInfo{Name: chaserTeam, Summary: "The nearest player runs at the ball and shoots at the middle of the goal"},
		games.AgentInfo{Name: strikerTeam, Summary: "Strong, and by rules alone: intercepts, passes first time, marks, keeps goal and is never banned"},
		games.AgentInfo{Name: championTeam, Summary: "The strongest: plays its options out by the real rules before it chooses"},
		games.AgentInfo{Name: games.Human, Summary: "You steer one player, and --mates runs the others"},
	)
}

// team decides one cycle, on a position in which it is red and the ball is never hidden.
type team func(ctx context.Context, turn *games.Turn, s *State) ([]Decision, error)

// newAgent returns the built-in team of a seat. The painter draws its thinking, and
// mates names the team that runs the players whom a person is not steering.
func newAgent(seat games.Seat, painter stage, mates string) games.Agent {
	if beliefagent.Asked(seat) {
		return &tracker{stage: painter, seat: seat}
	}
	if options, searches := searchagent.Options(seat); searches {
		options.MaxNodes = seat.Options.Int(budgetOption.Name)
		a := &planner{stage: painter, options: options, caution: seat.Options.Int(cautionOption.Name)}
		a.team = a.decide
		return a
	}
	if method, searches := treeDefaults.Method(seat); searches {
		a := &duelist{stage: painter, method: method}
		a.team = a.decide
		return a
	}
	switch seat.Agent {
	case championTeam:
		return &seated{team: newChampion(seat.Random).decide}
	case games.Human:
		return &seated{team: withPerson(baseline(mates, seat.Random))}
	}
	return &seated{team: baseline(seat.Agent, seat.Random)}
}

// seated is a team as an agent. It guesses for the team where a hidden ball is.
type seated struct {
	team   team
	view   View
	memory memory
}

func (a *seated) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	a.view = turn.View.(View)
	s := a.memory.complete(&a.view)
	list, err := a.team(ctx, turn, s)
	if a.view.Sight > 0 {
		a.memory.note(s, list)
	}
	return list, err
}
