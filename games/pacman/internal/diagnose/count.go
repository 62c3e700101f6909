package diagnose

import (
	"fmt"
	"strings"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/searchagent"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/layouts/text"
)

// conventions are, for each claim, the built-in agents that a count may match, and how each differs from the first.
var conventions = map[string][][2]string{
	"bfs": {
		{"bfs", ""},
		{"bfs:goal=generation", "it tests for the goal when a node is generated"},
	},
	"ucs": {
		{"ucs", ""},
		{"ucs:ties=newest", "its ties go to the newest node"},
		{"ucs:goal=generation", "it tests for the goal when a node is generated"},
		{"ucs:cost=score", "a step onto a dot costs it less than another"},
	},
	"dfs": {
		{"dfs", ""},
		{"dfs:ties=newest", "it tries the last successor first, as a stack does"},
		{"dfs:goal=generation", "it tests for the goal when a node is generated"},
		{"dfs:goal=generation,ties=newest", "it tries the last successor first, and tests for the goal when a node is generated"},
	},
	"astar": {
		{"astar", ""},
		{"astar:heuristic=farthest", "its heuristic is the Manhattan distance to the farthest dot"},
		{"astar:heuristic=zero", "its heuristic saves nothing"},
	},
}

// mostWatched is how many expansions of one search in a whole maze are followed.
const mostWatched = 100_000

// ownMaze plays the layout that was asked for, without ghosts. It joins the trials, and its count is explained.
func (x *diagnosis) ownMaze() []games.Finding {
	const mostFloor = 1000
	start := x.config().Initial.Maze().Start(0)
	if start.DotsLeft == 0 || start.Maze().FloorCount > mostFloor {
		return nil
	}
	ctx, cancel := searchagent.WithPartOfTime(x.ctx, 0.8)
	defer cancel()
	t := x.try(ctx, task{maze: mazeTextOf(start), steps: x.given.Info.MaxSteps, nodes: min(mostWatched, x.given.Setup.MaxNodes), byScore: x.byScore()})
	if t == nil || t.end == hung || t.end == overBudget {
		return []games.Finding{{Check: "count", Verdict: games.Skipped, Fact: "Its search on " + x.given.Layout.Name + " is too long to follow."}}
	}
	if measurable(&start) {
		x.trials = append(x.trials, t)
	}
	if conventions[x.claim] == nil || x.wrongPlan(t) != nil || expandsUncounted(t) != nil || len(t.first().expansions) == 0 {
		return nil
	}
	return []games.Finding{x.explainCount(t)}
}

// reference returns how many nodes a built-in search expands from a position.
func (x *diagnosis) reference(spec string, start rules.State) int {
	agent, values, _ := x.given.Info.Agent(spec) // it is one of ours
	options, _ := searchagent.Options(games.Seat{Agent: agent.Name, Options: values})
	options.MaxNodes = x.given.Info.MaxNodes
	problem := agents.NewDotProblem(start, values[agents.HeuristicOption.Name], values[agents.CostOption.Name] == "score")
	problem.MergeCapsuleStates(options.Algorithm)
	if r := search.Solve(x.ctx, problem, options, nil); r.Status == search.Found {
		return r.Expanded
	}
	return 0
}

// key returns what a search has to tell states apart by.
func (t *trial) key(s *rules.State) searchKey {
	if t.byScore {
		return searchKeyOf(s)
	}
	return dotKeyOf(s)
}

// explainCount explains why the agent's node count differs from ours. It lists the expansions that
// were seen to be extra, and compares the rest with the built-in searches.
func (x *diagnosis) explainCount(t *trial) games.Finding {
	d := t.first()
	states := map[searchKey]bool{}
	variants := map[searchKey]bool{}
	goals := 0
	for _, e := range d.expansions {
		if e.Won() {
			goals++
		} else {
			states[t.key(&e.State)] = true
			variants[searchKeyOf(&e.State)] = true
		}
	}
	total := t.expanded()
	ours := x.reference(x.claim, d.from)
	f := games.Finding{Check: "count", Verdict: games.Passed, Fact: fmt.Sprintf("On %s it expands %s, as our %s does.", x.given.Layout.Name, text.Plural(total, "node"), x.claim)}
	if total == ours {
		return f
	}
	f.Verdict = games.Noted
	f.Fact = fmt.Sprintf("On %s it expands %s, and our %s %s.", x.given.Layout.Name, text.Plural(total, "node"), x.claim, text.Count(ours))
	var extras []string
	extra := func(count int, what string) {
		if count > 0 {
			extras = append(extras, text.Count(count)+" "+what)
		}
	}
	extra(total-len(d.expansions), "in searches after the first turn")
	extra(len(d.expansions)-goals-len(variants), "on states that it had expanded already")
	extra(len(variants)-len(states), "on states that differ from another only in their capsules")
	extra(goals, "on the goal itself")
	if extras != nil {
		f.Fact += fmt.Sprintf(" It spends %s, which leaves %s.", strings.Join(extras, " and "), text.Count(len(states)))
	}
	f.Cause = "convention"
	for _, c := range conventions[x.claim] {
		if x.reference(c[0], d.from) == len(states) {
			f.Fact += fmt.Sprintf(" That is just what `%s` expands.", c[0])
			if c[1] == "" {
				f.Cause = ""
			} else {
				f.Guess = "The difference is one of convention: " + c[1] + "."
			}
			return f
		}
	}
	least, most := tieRange(d.from, len(t.turns), 2*len(d.nodes))
	switch {
	case x.claim == "dfs":
		f.Guess = "A depth-first count depends wholly on the order of the successors and on when states are marked. Neither count is more right."
	case x.claim == "astar":
		f.Guess = fmt.Sprintf("The count of A* depends on the heuristic and on ties. With the farthest dot ours expands %s, and with none %s.",
			text.Count(x.reference("astar:heuristic=farthest", d.from)), text.Count(x.reference("astar:heuristic=zero", d.from)))
	case t.byScore && t.maze.count("o") > 0:
		f.Guess = "Its ties go another way, or its steps have other costs than 1, and 6 onto a capsule."
	case len(states) >= least && len(states) <= most:
		f.Fact += fmt.Sprintf(" The order of ties and the moment of the goal test allow any count from %s to %s.", text.Count(least), text.Count(most))
		f.Guess = "The difference is one of convention."
	case x.claim == "ucs":
		f.Guess = "Its steps do not all cost the same, which orders the frontier differently."
	default:
		f.Cause = ""
		f.Guess = ""
		f.Fact += fmt.Sprintf(" No order of ties explains that: it would take from %s to %s.", text.Count(least), text.Count(most))
	}
	return f
}

// tieRange returns the fewest and the most states that a breadth-first search can expand for a plan
// of some length. It gives up at a number of states.
func tieRange(start rules.State, length, enough int) (least, most int) {
	seen := map[searchKey]bool{dotKeyOf(&start): true}
	level := []rules.State{start}
	for depth := 0; depth <= length && most <= enough; depth++ {
		most += len(level)
		if depth <= length-2 {
			least = most
		}
		var next []rules.State
		for _, s := range level {
			for move := range s.MovesWithoutStop().All() {
				if to, _ := s.Next(0, move); !to.Won() && !seen[dotKeyOf(&to)] {
					seen[dotKeyOf(&to)] = true
					next = append(next, to)
				}
			}
		}
		level = next
	}
	return least + 1, most
}
