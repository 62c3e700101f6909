package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

var firstPathKept = guess{"first-path-kept",
	"It keeps the first path to a state although a shorter one turns up: states are marked visited when pushed, or h is not consistent. Mark them when they are popped."}

// whyWrongPlan weighs all the trials, since one small maze can look alike under several bugs.
func (x *diagnosis) whyWrongPlan(failed []*trial) guess {
	some := func(holds func(*trial) bool) bool { return slices.ContainsFunc(failed, holds) }
	oneDot := func(t *trial) bool { return t.first().from.DotsLeft == 1 }
	passesDots := !x.every(func(t *trial) bool { // a search goes on after a dot
		return !slices.ContainsFunc(t.first().expansions, func(e expansion) bool { return e.DotsLeft < t.first().from.DotsLeft })
	})
	nearestFirst := guess{"nearest-dot", "It heads for the nearest dot each time, which is quick and not optimal. The goal is isWin(), with every dot eaten."}
	onlyWithCapsules := !some(func(t *trial) bool { return t.end != won || t.maze.count("o") == 0 })
	switch {
	case len(failed) == 0:
		return guess{}
	case some(answersJunk):
		return guess{"not-a-move", "What it returns is not a move: perhaps a misspelt name, the whole plan, or a (state, move) pair. Return one of Directions, such as Directions.NORTH."}
	case 2*xslices.Count(failed, playsBackward) > len(failed): // a few may do so by chance
		return guess{"plan-reversed", "It plays its plan from the wrong end. Reverse the list after following the parents, or take moves from its front."}
	case some(func(t *trial) bool { return t.end == hung }):
		return guess{"endless-loop", "A loop never ends, or the agent waits for something. If it only needs longer, raise --time-limit."}
	case some(func(t *trial) bool { return t.end == crashed && t.raised.Unordered }):
		return guess{"unordered", "Two entries tie on priority, so Python compares what follows it, which has no order. Put a running number after the priority: (f, next(counter), state)."}
	case x.seen && x.every(distinct(func(n *observedNode) rules.ItemSet { return n.Items })) && some(func(t *trial) bool { return oneDot(t) && stopsShort(t) }):
		return guess{"position-not-in-key", "The visited key forgets Pacman's position, or is the same for every state, as it is if key() returns nothing: the search ends as soon as it has begun. " + x.rightKey()}
	case onlyWithCapsules && x.byScore() && x.every(takesFewestSteps):
		return guess{"capsule-is-free", "It always takes the fewest steps, but from 2020 a capsule costs 5 points. Let a step onto one cost 6, and put getCapsules() in the key."}
	case onlyWithCapsules && x.byScore() && some(oneDot):
		return guess{"wrong-capsule-cost", "It goes wrong only where there is a capsule. A step onto one costs 6, and any other 1; and h must not count a capsule that can be avoided."}
	case onlyWithCapsules && x.byScore() && x.seen && xslices.All(failed, missesCapsuleTwin) &&
		x.every(distinct(func(n *observedNode) searchKey { return dotKeyOf(&n.State) })):
		return guess{"capsules-not-in-key", "The visited key forgets the capsules. A way that has paid for one is dropped for a cheaper way that must still pay for it. Add tuple(getCapsules()) to the key."}
	case onlyWithCapsules && x.claim == "bfs":
		return guess{"bfs-by-cost", "It goes round a capsule. That scores more, but breadth-first search takes the fewest steps whatever they cost: use a plain queue."}
	case passesDots && !some(oneDot) && x.every(distinct(func(n *observedNode) rules.Spot { return n.At })):
		return guess{"dots-not-in-key", "The visited key forgets the dots: no search ever expands a cell twice, so none can come back the way it went. Key on the position and getFood()."}
	case !passesDots && !some(oneDot) && x.every(seeksNearest):
		return nearestFirst
	case !some(func(t *trial) bool { return !hashesCollide(t.last.Maze()) || !missesTwin(t) }):
		return guess{"hash-as-key", "The visited key is a hash, and two sets of dots in this maze have the same hash(getFood()). Keep the tuple (position, getFood()) itself, and not its hash."}
	case x.seen && xslices.All(failed, missesTwin) &&
		x.every(distinct(func(n *observedNode) [2]int32 { return [2]int32{n.At, n.DotsLeft} })):
		return guess{"dot-count-in-key", "The visited key holds how many dots are left, and not which. Key on the position and getFood()."}
	case !some(func(t *trial) bool { return t.end == illegal }) &&
		some(func(t *trial) bool { return t.end == looped && len(t.turns[len(t.turns)-1].expansions) > 1 }):
		return guess{"replans", "It searches again at every turn and plays only the first move, so one plan undoes the other. Keep the plan and follow it."}
	case !some(func(t *trial) bool { return t.end != crashed || t.raised.EmptyOrNone }):
		return guess{} // the traceback says more than a guess could
	case some(func(t *trial) bool { return t.end != won }):
		return guess{"plan-lost", "The search ends without a plan, or the plan lacks a move or has a wrong one. Look at the goal test and at how the path is put together."}
	case x.claim == "bfs" && some(func(t *trial) bool { return x.outOfOrder(t) != nil }):
		return wrongOrder
	case !some(oneDot) && x.every(seeksNearest) && x.claim == "bfs":
		return nearestFirst
	case x.claim == "ucs" && x.seen:
		return guess{"wrong-cost", "The priority is not the cost of the whole path, or a step can cost 0 or less, or a cheaper path to a waiting state is dropped. " + x.rightCost()}
	case x.claim == "astar" && x.seen && !some(leavesBestWaiting):
		return firstPathKept
	case x.claim == "astar":
		return guess{"overestimate", "The heuristic overestimates, or the priority is not steps + h. Audit it with `frontier check pacman --heuristic FILE.py:NAME`."}
	}
	return guess{"path-mixed-up", "The search may be right and the plan not: a state's parent is overwritten by a later path, or paths share one list."}
}

// rightCost says in a sentence what a step should cost.
func (x *diagnosis) rightCost() string {
	if x.byScore() {
		return "Let a step cost 1, or 6 onto a capsule."
	}
	return "Let each step cost 1."
}

// answersJunk reports whether the first answer was neither a move nor None, which is what a search without a plan gives.
func answersJunk(t *trial) bool {
	return t.kind == games.Junk && len(t.turns) == 1 && !t.first().answeredNone
}

func takesFewestSteps(t *trial) bool {
	start := t.first().from
	return t.end != won || len(t.turns) == stepsLeft(start.Maze())(&start)
}

// stopsShort reports whether the first search made states, but ended without coming to a goal.
func stopsShort(t *trial) bool {
	d := t.first()
	return len(d.expansions) > 0 && !slices.ContainsFunc(d.nodes, func(n *observedNode) bool { return n.Won() })
}

// missesTwin reports whether the first search passed over a state of a best plan, and
// expanded another with its cell and as many dots.
func missesTwin(t *trial) bool {
	return t.passesOver(func(n, twin *observedNode) bool {
		return twin.At == n.At && twin.DotsLeft == n.DotsLeft && dotKeyOf(&twin.State) != dotKeyOf(&n.State)
	})
}

// hashesCollide reports whether two dots add the same to the hash of the course's food grid.
// That is Python's hash of an integer with a bit for each cell, which is taken modulo 2^61 - 1.
func hashesCollide(m *rules.Maze) bool {
	const period = 61
	bits := xslices.Map(m.Start(0).Dots(), func(c rules.Cell) int { return (c.X*m.Height() + c.Y) % period })
	return len(xslices.Unique(bits)) < len(bits)
}

// missesCapsuleTwin is missesTwin for a state that differs only in its capsules.
func missesCapsuleTwin(t *trial) bool {
	return t.passesOver(func(n, twin *observedNode) bool {
		return dotKeyOf(&twin.State) == dotKeyOf(&n.State) && twin.Items != n.Items
	})
}

// passesOver reports whether the first search left a state of a best plan unexpanded, and expanded one like it.
func (t *trial) passesOver(alike func(n, twin *observedNode) bool) bool {
	d := t.first()
	left := t.costLeft()
	best := left(&d.from)
	return slices.ContainsFunc(d.nodes, func(n *observedNode) bool {
		return !n.expanded && t.cost(n.depth, &n.State)+left(&n.State) == best &&
			slices.ContainsFunc(d.expansions, func(e expansion) bool { return alike(n, e.observedNode) })
	})
}

// playsBackward reports whether the agent's moves are those of a plan that it found, from the last on.
func playsBackward(t *trial) bool {
	return t.end != won && slices.ContainsFunc(t.first().nodes, func(goal *observedNode) bool {
		n := goal
		for _, d := range t.turns {
			if !goal.Won() || n.parent == nil || n.move != d.move {
				return false
			}
			n = n.parent
		}
		return true
	})
}

// seeksNearest reports whether each move of a trial nears a nearest dot.
func seeksNearest(t *trial) bool {
	return !slices.ContainsFunc(t.turns, func(d *decision) bool {
		distance := d.from.DotDistances()
		return t.end == won && distance[d.from.At+d.from.Maze().Strides[d.move]] >= distance[d.from.At]
	})
}

// leavesBestWaiting reports whether the first search ended with a state of a shortest plan
// unexpanded, and reached none that it left so by a longer path first.
func leavesBestWaiting(t *trial) bool {
	d := t.first()
	expanded := map[searchKey]int{}
	reached := map[searchKey]int{}
	waiting := false
	for _, e := range d.expansions {
		expanded[searchKeyOf(&e.State)] = min(e.depth, cmp.Or(expanded[searchKeyOf(&e.State)], e.depth))
	}
	for _, n := range slices.Backward(d.nodes) {
		reached[searchKeyOf(&n.State)] = n.depth
	}
	left := t.costLeft()
	best := left(&d.from)
	for _, n := range d.nodes[1:] {
		if t.cost(n.depth, &n.State)+left(&n.State) == best && expanded[searchKeyOf(&n.State)] != n.depth {
			waiting = true
			if reached[searchKeyOf(&n.State)] > n.depth {
				return false
			}
		}
	}
	return waiting
}

// dropsShorter is the symptom of a search that expands a state by a longer path than one it has seen.
func dropsShorter(t *trial) *occurrence {
	d := t.first()
	shortest := map[searchKey]int{}
	done := map[searchKey]bool{}
	heard := 0
	if len(d.restarts()) > 0 {
		return nil
	}
	for i, e := range d.expansions {
		for ; heard < len(d.nodes) && d.nodes[heard].expansionsBefore <= i; heard++ {
			n := d.nodes[heard]
			if depth, known := shortest[searchKeyOf(&n.State)]; n.madeAt == e.where && (!known || n.depth < depth) {
				shortest[searchKeyOf(&n.State)] = n.depth
			}
		}
		if depth, known := shortest[searchKeyOf(&e.State)]; known && depth < e.depth && !done[searchKeyOf(&e.State)] {
			return &occurrence{moment{0, i}, fmt.Sprintf("expands %s by a path of %d steps, after it has generated one of %d. That can cost steps, though it did in no maze tried", describeState(&e.State), e.depth, depth)}
		}
		done[searchKeyOf(&e.State)] = true
	}
	return nil
}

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
