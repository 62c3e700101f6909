package soccer

import (
	"context"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/lens"
)

// The names of the teams that no other game has.
const (
	idleTeam     = "idle"
	randomTeam   = "random"
	chaserTeam   = "chaser"
	strikerTeam  = "striker"
	championTeam = "champion"
)

var matesOption = games.Option{
	Name: "mates", Type: games.Choice, Default: strikerTeam, Choices: []string{idleTeam, randomTeam, chaserTeam, strikerTeam},
	Help: "the team that runs the players whom a person is not steering",
}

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

// byRules is a team that has no thinking to show or to count.
func byRules(decide func(s *State, list []Decision) []Decision) team {
	return func(_ context.Context, _ *games.Turn, s *State) ([]Decision, error) {
		return decide(s, make([]Decision, 0, teamSize+2)), nil
	}
}

func (r *rules) Agent(seat games.Seat) (games.Agent, error) {
	if seat.Process != nil {
		return newGuest(seat)
	}
	if beliefagent.Asked(seat) {
		return &tracker{stage: r.stage(), seat: seat}, nil
	}
	return &seated{team: r.team(seat)}, nil
}

func (r *rules) team(seat games.Seat) team {
	if options, plans := searchagent.Options(seat); plans {
		options.MaxNodes = seat.Options.Int(budgetOption.Name)
		return (&planner{r.stage(), options, seat.Options.Int(cautionOption.Name)}).decide
	}
	if method, duels := treeDefaults.Method(seat); duels {
		return (&duelist{r.stage(), method}).decide
	}
	switch seat.Agent {
	case randomTeam:
		return byRules((&wanderers{random: seat.Random}).decide)
	case chaserTeam:
		return byRules(chase)
	case strikerTeam:
		return byRules(strikerStyle.decide)
	case championTeam:
		return newChampion(seat.Random).decide
	case games.Human:
		seat.Agent = r.mates
		return withPerson(r.team(seat))
	}
	return func(context.Context, *games.Turn, *State) ([]Decision, error) { return nil, nil }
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

var lenses = []games.LensInfo{
	{Lens: lens.Search, Agent: "astar", Summary: "Watch A* weigh runs, passes and wall passes on the way to a shot"},
	{Lens: lens.Tree, Agent: treeagent.AlphaBeta, Summary: "Watch the ball carrier think against the defence, with the grab as chance"},
	{Lens: lens.Belief, Agent: beliefagent.Particle, Summary: "Watch a cloud of particles follow the ball through fog"},
}
