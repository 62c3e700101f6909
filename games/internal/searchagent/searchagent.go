// Package searchagent is what the search agents of all games share: their names and
// options, and the running of a search for a turn.
package searchagent

import (
	"context"
	"fmt"
	"hash/maphash"
	"slices"
	"time"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/audit"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
)

type algorithm struct {
	name, summary string
	search.Algorithm
}

var algorithms = []algorithm{
	{"dfs", "Depth-first search: follows one branch to its end. Finds a plan quickly, but seldom a short one", search.DFS},
	{"bfs", "Breadth-first search: level by level. Finds the fewest steps", search.BFS},
	{"ucs", "Uniform-cost search: the cheapest path so far goes first. Finds the cheapest plan", search.UCS},
	{"greedy", "Greedy search: whatever looks nearest the goal goes first. Fast, but the plan may be long", search.Greedy},
	{"astar", "A*: cost so far plus an estimate of the rest. Finds the cheapest plan if h is admissible", search.AStar},
	{"ids", "Iterative deepening: depth-first under a rising depth limit. Finds the fewest steps", search.IDS},
	{"idastar", "IDA*: depth-first under a rising bound on f. Finds the cheapest plan", search.IDAStar},
}

var (
	mode = games.Option{
		Name: "mode", Type: games.Choice, Default: "graph", Choices: []string{"graph", "acyclic", "tree"},
		Help: "graph skips every repeated state, acyclic only those on the current path, and tree none",
	}
	goal = games.Option{
		Name: "goal", Type: games.Choice, Default: "removal", Choices: []string{"removal", "generation"},
		Help: "whether a node is tested for the goal on removal from the frontier, or already when it is generated",
	}
	ties = games.Option{
		Name: "ties", Type: games.Choice, Default: "oldest", Choices: []string{"oldest", "newest", "lowest-h"},
		Help: "which of two equally ranked nodes goes first",
	}
	weight = games.Option{
		Name: "weight", Type: games.Number, Default: "1", Min: 0.01, Max: 1000, Choices: []string{"1", "1.5", "2", "5"},
		Help: "multiplies h; above 1 the search is faster, and the plan may cost up to this many times the cheapest",
	}
	reopen = games.Option{
		Name: "reopen", Type: games.Switch, Default: "true",
		Help: "expand a state again when a cheaper path to it turns up; without this, h must be consistent",
	}
	memory = games.Option{
		Name: "memory", Type: games.Whole, Default: "1024", Min: 1, Max: 1 << 20, Choices: []string{"16", "128", "1024", "4096"},
		Help: "the memory budget of a search, in MiB",
	}
)

// Agents describes the search agents. The informed ones get the heuristic
// options, and all get the common ones.
func Agents(heuristic, common []games.Option) []games.AgentInfo {
	agents := make([]games.AgentInfo, len(algorithms))
	for i, a := range algorithms {
		var options []games.Option
		tieRule := ties
		if a.Informed() {
			options = append(options, heuristic...)
		} else {
			tieRule.Choices = ties.Choices[:2]
		}
		if a.Informed() && a.Algorithm != search.Greedy {
			options = append(options, weight)
		}
		options = append(options, mode, goal, tieRule)
		if a.Algorithm == search.AStar {
			options = append(options, reopen)
		}
		options = append(append(options, common...), memory)
		agents[i] = games.AgentInfo{Name: a.name, Summary: a.summary, Lens: lens.Search, Options: options}
	}
	return agents
}

// NamedAgents is Agents for a problem that is search.Named, whose ties may be alphabetical.
func NamedAgents() []games.AgentInfo {
	agents := Agents(nil, nil)
	for _, agent := range agents {
		rule := &agent.Options[slices.IndexFunc(agent.Options, func(o games.Option) bool { return o.Name == ties.Name })]
		rule.Choices = append(slices.Clone(rule.Choices), alphabetical)
	}
	return agents
}

const alphabetical = "alphabetical"

var tieRules = map[string]search.Ties{"oldest": search.Oldest, "newest": search.Newest, "lowest-h": search.LowestH, alphabetical: search.Alphabetical}

// Options returns the search that a seat asks for, and whether it asks for one.
func Options(seat games.Seat) (search.Options, bool) {
	i := slices.IndexFunc(algorithms, func(a algorithm) bool { return a.name == seat.Agent })
	if i < 0 {
		return search.Options{}, false
	}
	v := seat.Options
	return search.Options{
		Algorithm: algorithms[i].Algorithm,
		Mode:      search.Mode(slices.Index(mode.Choices, v[mode.Name])),
		Ties:      tieRules[v[ties.Name]],
		EarlyGoal: v[goal.Name] == "generation",
		NoReopen:  v[reopen.Name] == "false",
		Weight:    v.Float(weight.Name),
		MaxBytes:  int64(v.Int(memory.Name)) << 20,
	}, true
}

var keySeed = maphash.MakeSeed()

// Solve searches within a turn's budget, records the search if the turn is
// watched, and adds it to the turn's effort. Unless the adapter has an Identity, the
// problem's Key serves as one, and must then be as safe to call as the adapter's Label.
func Solve[S any, K comparable](ctx context.Context, turn *games.Turn, p search.Problem[S, K], o search.Options, a lens.SearchAdapter[S]) search.Result[S] {
	if o.MaxNodes == 0 || turn.MaxNodes < o.MaxNodes {
		o.MaxNodes = turn.MaxNodes
	}
	if turn.Watch != nil && a.Identity == nil {
		a.Identity = func(s S) uint64 { return maphash.Comparable(keySeed, p.Key(s)) }
	}
	r := search.Solve(ctx, p, o, lens.WatchSearch(turn.Watch, o, a))
	e := turn.Effort
	e.Expanded += int64(r.Expanded)
	e.Generated += int64(r.Generated)
	e.PeakFrontier = max(e.PeakFrontier, int64(r.PeakFrontier))
	e.Depth = max(e.Depth, int64(r.Depth))
	if e.Conventions == "" {
		e.Conventions = o.Conventions()
	}
	return r
}

// Problem returns a problem as games.Searcher does.
func Problem[S any, K comparable](p search.Problem[S, K], a lens.SearchAdapter[S]) games.Auditable {
	return audit.Subject[S, K]{Problem: p, Adapter: a}
}

// Failure returns nil for a search that found a goal. For any other it returns
// the *games.Quit of an agent that cannot go on without a plan.
func Failure[S any](r search.Result[S]) error {
	after := text.Plural(r.Expanded, "expansion")
	switch r.Status {
	case search.Found:
		return nil
	case search.Exhausted:
		return &games.Quit{Outcome: games.Loss, Reason: fmt.Sprintf("no goal can be reached: the frontier was empty after %s", after)}
	case search.OutOfNodes:
		return &games.Quit{Outcome: games.Limit, Reason: fmt.Sprintf("no plan within the budget of %s; raise --max-nodes", after)}
	case search.OutOfMemory:
		return &games.Quit{Outcome: games.Limit, Reason: fmt.Sprintf("no plan within the memory budget, after %s; raise the agent's memory option", after)}
	}
	late := games.WithKind(games.Late, fmt.Errorf("no plan within the time limit, after %s", after))
	return &games.Quit{Outcome: games.Limit, Reason: late.Error(), Cause: late}
}

// Overrun is Failure for an agent that can play on without a plan: nil unless the search exceeded a budget.
func Overrun[S any](r search.Result[S]) error {
	if r.Status != search.OutOfNodes && r.Status != search.OutOfMemory {
		return nil
	}
	return Failure(r)
}

// WithPartOfTime returns a context that has a part of the time left to ctx.
func WithPartOfTime(ctx context.Context, part float64) (context.Context, context.CancelFunc) {
	if deadline, limited := ctx.Deadline(); limited {
		return context.WithTimeout(ctx, time.Duration(part*float64(time.Until(deadline))))
	}
	return context.WithCancel(ctx)
}
