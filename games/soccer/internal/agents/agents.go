// Package agents is soccer's built-in teams. Each plays as red: blue is shown a mirrored position.
package agents

import (
	"context"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/soccer/internal/rules"
)

// The names of the teams that no other game has.
const (
	Idle     = "idle"
	Random   = "random"
	Chaser   = "chaser"
	Striker  = "striker"
	Champion = "champion"
)

// summaries gives this game's summary of each generic agent that it offers.
var summaries = map[string]string{
	"ucs":                "Plans like astar but without the heuristic, so it expands more nodes",
	"greedy":             "Plans like astar but by the heuristic alone, so it expands fewer nodes and may score later",
	"astar":              "A*: plans the quickest runs, passes and wall passes to a shot, out of the opponents' reach",
	treeagent.Minimax:    "Searches like alphabeta, but without pruning",
	treeagent.AlphaBeta:  "Alpha-beta: shoots, passes or dribbles against a defence that presses, marks or holds",
	treeagent.Expectimax: "Expectimax: shoots, passes or dribbles against a defence that picks at random",
	beliefagent.Particle: "Follows the ball through fog with a particle filter, and plays as striker does",
}

// List lists the built-in teams.
func List() []games.AgentInfo {
	var all []games.AgentInfo
	for _, agent := range slices.Concat(searchagent.Agents(nil, []games.Option{cautionOption, budgetOption}), treeDefaults.Agents(), beliefagent.Agents()) {
		agent.Summary = summaries[agent.Name]
		if agent.Summary != "" {
			all = append(all, agent)
		}
	}
	return append(all,
		games.AgentInfo{Name: Idle, Summary: "Nobody moves"},
		games.AgentInfo{Name: Random, Summary: "Everybody wanders, grabs what he meets and kicks it anywhere"},
		games.AgentInfo{Name: Chaser, Summary: "The nearest player runs at the ball and shoots at the middle of the goal"},
		games.AgentInfo{Name: Striker, Summary: "Strong, and by rules alone: intercepts, passes first time, marks, keeps goal and is never banned"},
		games.AgentInfo{Name: Champion, Summary: "The strongest: simulates each of its options by the real rules before it chooses"},
		games.AgentInfo{Name: games.Human, Summary: "You steer one player, and --mates runs the others"},
	)
}

// team decides one cycle, on a position in which it is red and the ball is never hidden.
type team func(ctx context.Context, turn *games.Turn, s *rules.State) ([]rules.Decision, error)

// New returns the built-in team of a seat. Its thinking is drawn by the config, and
// mates names the team that runs the players whom a person is not steering.
func New(seat games.Seat, config *rules.Config, mates string) games.Agent {
	if beliefagent.Asked(seat) {
		return &beliefAgent{config: config, seat: seat}
	}
	if options, searches := searchagent.Options(seat); searches {
		options.MaxNodes = seat.Options.Int(budgetOption.Name)
		a := &searchAgent{config: config, options: options, caution: seat.Options.Int(cautionOption.Name)}
		a.team = a.decide
		return a
	}
	if method, searches := treeDefaults.Method(seat); searches {
		a := &treeAgent{config: config, method: method}
		a.team = a.decide
		return a
	}
	switch seat.Agent {
	case Champion:
		return &teamAgent{team: newChampion(seat.Random).decide}
	case games.Human:
		return &teamAgent{team: withPerson(baseline(mates, seat.Random))}
	}
	return &teamAgent{team: baseline(seat.Agent, seat.Random)}
}

// teamAgent is a team as an agent. It guesses for the team where a hidden ball is.
type teamAgent struct {
	team team
	view rules.View
	ball rules.Ball // as the team's own decisions left it
}

func (a *teamAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	a.view = turn.View.(rules.View)
	s := guessBall(&a.view, a.ball)
	list, err := a.team(ctx, turn, s)
	if a.view.Sight > 0 {
		a.ball, _ = ballAfter(s, list)
	}
	return list, err
}
