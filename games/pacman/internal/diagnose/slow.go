package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// sampledNodes is how much of a search that does not finish is watched, to find out why.
const sampledNodes = 10_000

// checkSlowness tells of a decision that ran out of nodes or time, and of why it did.
func (x *diagnosis) checkSlowness(d requirements, a assignedGame, t *trial) *games.Finding {
	headline, _, _ := strings.Cut(t.problem, "\n")
	predicate := "never moves: it " + headline
	if len(t.turns) > 1 {
		predicate = fmt.Sprintf("does not get past turn %d: it %s", len(t.turns), headline)
	}
	f := a.finding(predicate)
	sample := task{maze: t.maze, options: t.options, steps: len(t.turns), nodes: min(sampledNodes, a.fixture.Setup.MaxNodes)}
	if watched := x.try(x.overall, sample); watched != nil && watched.end == overBudget {
		evidence, why := x.whySlow(d, watched.turns[len(watched.turns)-1])
		f.Fact += evidence
		f.Cause, f.Guess = why.cause, why.text
		f.Fixture.Setup.MaxNodes = sample.nodes
		f.Step = 0
		f.Command = f.Fixture.Command("step")
	}
	switch {
	case a.required:
		return f
	case a.origin == ofOurs:
		return undecided(f, notTheCourses)
	}
	return undecided(f, "That is no fault, as the assignment does not ask it to solve this maze.")
}

// whySlow returns a sentence on the beginning of a search that did not finish, and what would make it finish.
func (x *diagnosis) whySlow(d requirements, search *decision) (evidence string, why guess) {
	times := map[rules.PositionKey]int{}
	most := 0
	for _, e := range search.expansions {
		key := e.Key(0, false)
		if !d.plans {
			key = e.position()
		}
		times[key]++
		most = max(most, times[key])
	}
	if len(times) == 0 {
		return "", guess{}
	}
	repeats := len(search.expansions) > 2*len(times)
	if repeats {
		evidence = fmt.Sprintf(" Its first %s are of only %s, one of them %s.",
			text.Plural(len(search.expansions), "expansion"), text.Plural(len(times), "different position"), text.Plural(most, "time"))
	}
	switch horizon := x.horizon(); {
	case d.plans && repeats:
		why = guess{"late-marking", "It expands a state again for each path that leads there. Skip a state that has been expanded, when it leaves the frontier. " + x.rightKey()}
	case d.plans && x.claim == "astar":
		why = guess{"weak-heuristic", "Its heuristic saves too little. One that counts every dot, such as the length of a spanning tree over them, saves much more."}
	case d.plans:
		why = guess{"too-many-states", "Each dot can double the number of states. Only a search with a heuristic copes with many."}
	case horizon > 0 || x.claim == treeagent.HMinimax:
		why = guess{"too-deep", "Its horizon is too far for this maze. Stop sooner, cut with alpha-beta, or keep a table of values by position and depth."}
	case slices.ContainsFunc(search.expansions, expansion.followsCycle):
		why = noCycleCheck
	case repeats:
		why = guess{"no-table", "It stops at a repeat on the path, but searches a position afresh for every path that leads there, and the paths are far more than the positions. " +
			"Expand each position once and keep a table of values: start them all at -inf, and back them up until none changes. " +
			"Do not just store what the recursion returns, as a value found by cutting a repeat holds only for that path."}
	default:
		why = guess{"too-many-states", "The maze has too many positions for a search to the end of the game. Stop at a horizon and estimate, as H-minimax does."}
	}
	return evidence, why
}

// followsCycle reports whether the path to an expanded node, with the node, has been in its position three times.
func (e expansion) followsCycle() bool {
	key := e.position()
	return xslices.Count(e.path(), func(n *observedNode) bool { return n.At == e.At && n.position() == key }) > 2
}
