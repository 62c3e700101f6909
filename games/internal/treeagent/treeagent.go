// Package treeagent is what the game-tree agents of all games share: their names
// and options, and the running of a search for a turn.
package treeagent

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
)

// The agents' names.
const (
	Minimax    = "minimax"
	AlphaBeta  = "alphabeta"
	HMinimax   = "hminimax"
	Expectimax = "expectimax"
	MCTS       = "mcts"
)

// Defaults is what a game chooses for its agents.
type Defaults struct {
	// InTurns makes depths count the agent's own moves, each with all the replies.
	InTurns bool
	// The default depths; 0 searches to the end of the game. If AlphaBeta is 0,
	// minimax and alphabeta are exact and have no depth to set.
	AlphaBeta, HMinimax, Expectimax int
	// MayStop gives exact minimax and alphabeta a depth all the same, at which a position is worth its plain value.
	MayStop bool
	// Budget, if not 0, is the expansions after which a search that deepens settles
	// for its last finished round.
	Budget int
	// Playouts and Horizon are as in adversarial.MCTSOptions.
	Playouts, Horizon int
	// Evaluation is the game's own options for the agents that estimate positions.
	Evaluation []games.Option
}

func toggle(name string, on bool, help string) games.Option {
	return games.Option{Name: name, Type: games.Switch, Default: strconv.FormatBool(on), Help: help}
}

// cutOff returns the options of an agent that has a depth limit, with its default.
func (d Defaults) cutOff(depth int) []games.Option {
	help := "how many single moves to look ahead"
	if d.InTurns {
		help = "how many turns to look ahead, each with its own move and all the replies"
	}
	if depth == 0 {
		help += "; 0 is to the end"
	}
	option := games.Option{
		Name: "depth", Type: games.Whole, Default: strconv.Itoa(depth), Min: float64(min(1, depth)), Max: 1000,
		Choices: []string{"1", "2", "3", "4", "6", "8", "12"}, Help: help,
	}
	return append([]games.Option{option}, d.Evaluation...)
}

// Agents describes all five agents. A game may list only some.
func (d Defaults) Agents() []games.AgentInfo {
	prune := toggle("prune", true, "skip what cannot change the choice (alpha-beta)")
	equal := toggle("equal", true, "also prune when a value equals alpha or beta, as the textbook does")
	order := func(on bool) games.Option { return toggle("order", on, "try the likeliest best moves first") }
	table := func(on bool) games.Option { return toggle("table", on, "remember positions in a transposition table") }
	deepen := func(on bool) []games.Option {
		options := []games.Option{toggle("deepen", on, "search to each depth in turn (iterative deepening)")}
		if d.Budget == 0 {
			return options
		}
		return append(options, games.Option{
			Name: "budget", Type: games.Whole, Default: strconv.Itoa(d.Budget), Min: 100, Max: 1e9, Choices: []string{"1000", "20000", "500000"},
			Help: "after this many expansions, iterative deepening stops and uses its last finished depth",
		})
	}
	var exact []games.Option
	if d.AlphaBeta > 0 {
		exact = d.cutOff(d.AlphaBeta)
	} else if d.MayStop {
		exact = d.cutOff(0)[:1]
	}
	agent := func(name, summary string, options ...[]games.Option) games.AgentInfo {
		return games.AgentInfo{Name: name, Summary: summary, Lens: lens.Tree, Options: slices.Concat(options...)}
	}
	type list = []games.Option
	return []games.AgentInfo{
		agent(Minimax, "Minimax: searches every line of play, against an opponent who plays its best", exact, list{table(false)}),
		agent(AlphaBeta, "Alpha-beta: finds the value that minimax does, but skips branches that cannot matter", exact, list{equal, order(false), table(false)}),
		agent(HMinimax, "H-minimax: alpha-beta to a fixed depth, where positions are estimated",
			d.cutOff(d.HMinimax), list{prune, equal, order(true), table(true)}, deepen(true)),
		agent(Expectimax, "Expectimax: takes the opponent to move at random, and averages", d.cutOff(d.Expectimax), list{table(false)}, deepen(false)),
		agent(MCTS, "Monte Carlo tree search: grows the tree where random play-outs look best", list{
			{Name: "playouts", Type: games.Whole, Default: strconv.Itoa(d.Playouts), Min: 1, Max: 1e7, Choices: []string{"30", "300", "3000"}, Help: "play-outs for each decision"},
			{Name: "explore", Type: games.Number, Default: "1.414", Max: 100, Choices: []string{"0.1", "0.5", "1.414", "3"}, Help: "how much UCB1 favours moves that were seldom tried"},
			{Name: "horizon", Type: games.Whole, Default: strconv.Itoa(d.Horizon), Min: -1, Max: 1e6, Choices: []string{"0", "4", "20"}, Help: "random moves before a play-out is estimated; -1 plays to the end"},
		}, d.Evaluation),
	}
}

var titles = map[string]string{Minimax: "Minimax", AlphaBeta: "Alpha-beta", HMinimax: "H-minimax", Expectimax: "Expectimax", MCTS: "Monte Carlo"}

// Method is one seat's way of searching.
type Method struct {
	Options adversarial.Options
	MCTS    *adversarial.MCTSOptions // nil unless the agent is mcts
	Title   string                   // for the stepper
	// Loses, if set, reports whether a round's value is that of a lost game. The search then goes on as
	// expectimax, since the real opponent may err: that picks the move that gives it the most chances to.
	Loses func(value float64) bool
}

// Method returns the search that a seat asks for, and whether it asks for one.
func (d Defaults) Method(seat games.Seat) (Method, bool) {
	v := seat.Options
	m := Method{Options: adversarial.Options{
		Prune: seat.Agent == AlphaBeta || v.Bool("prune"), StrictCuts: v["equal"] == "false", Average: seat.Agent == Expectimax,
		Depth: v.Int("depth"), InTurns: d.InTurns, Deepen: v.Bool("deepen"), Order: v.Bool("order"), Table: v.Bool("table"),
	}}
	if m.Options.Deepen {
		m.Options.MaxNodes = v.Int("budget")
	}
	if seat.Agent == MCTS {
		m.MCTS = &adversarial.MCTSOptions{Playouts: v.Int("playouts"), Exploration: v.Float("explore"), Horizon: v.Int("horizon"), Random: seat.Random}
	}
	m.Title = titles[seat.Agent]
	known := m.Title != ""
	if m.Options.Depth > 0 {
		m.Title += fmt.Sprintf(", depth %d", m.Options.Depth)
	}
	return m, known
}

// Exact reports whether the method never estimates a position.
func (m Method) Exact() bool { return m.MCTS == nil && m.Options.Depth == 0 }

// Decide searches within a turn's budget, records the search if the turn is watched,
// and adds it to the turn's effort. If no move was chosen, the error says why: it is a
// *games.Quit, unless only this decision's time ran out.
func Decide[S any, K comparable](ctx context.Context, turn *games.Turn, g adversarial.Game[S, K], root S, m Method, a lens.TreeAdapter[S]) (adversarial.Result[S], error) {
	var r adversarial.Result[S]
	search := lens.TreeSearch{Title: m.Title}
	if m.MCTS != nil {
		o := *m.MCTS
		o.MaxNodes = turn.MaxNodes
		search.Samples = true
		search.Conventions = "the moves of play-outs count as expansions"
		r = adversarial.MCTS(ctx, g, root, o, lens.WatchTree(turn.Watch, search, a))
	} else {
		o := m.Options
		o.MaxNodes = min(cmp.Or(o.MaxNodes, math.MaxInt), turn.MaxNodes)
		_, endless := g.(adversarial.Endless[S])
		search = lens.TreeSearch{
			Title: m.Title, Conventions: o.Conventions(), Prunes: o.Prune, Strict: o.StrictCuts, InTurns: o.InTurns, Averages: o.Average,
			Deepens: o.Deepen, Limited: o.Depth > 0, Orders: o.Order, Table: o.Table, Endless: endless && o.Depth == 0,
		}
		rounds := adversarial.NewRounds(ctx, g, root, o, lens.WatchTree(turn.Watch, search, a))
		for rounds.Next() {
			if m.Loses != nil && m.Loses(rounds.Value()) {
				rounds.SwitchToExpectimax()
			}
		}
		r = rounds.Finish()
	}
	e := turn.Effort
	e.Expanded += int64(r.Expanded)
	e.Generated += int64(r.Generated)
	e.Depth = max(e.Depth, int64(r.Depth))
	e.Conventions = search.Conventions

	after := text.Plural(r.Expanded, "expansion")
	switch {
	case r.Status == adversarial.Decided:
		return r, nil
	case r.Status == adversarial.OutOfNodes:
		return r, &games.Quit{Outcome: games.Limit, Reason: "no decision within the budget of " + after + "; raise --max-nodes, or look less far ahead"}
	case m.Exact(): // the next decision would be no quicker
		late := games.WithKind(games.Late, fmt.Errorf("no decision within the time limit, after %s", after))
		return r, &games.Quit{Outcome: games.Limit, Reason: late.Error(), Cause: late}
	}
	return r, games.WithKind(games.Late, fmt.Errorf("had no decision within the time limit, after %s", after))
}
