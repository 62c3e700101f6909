package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// The budgets of a search's trials: turns and expansions for one, and states made for all.
const (
	searchSteps  = 2000
	searchNodes  = 1500
	searchBudget = 60_000
)

// searchMazes are chosen to trip the usual bugs. Random ones follow them.
var searchMazes = []string{
	"P.", "P_.", "._P", "P___.", "P____.", "P_____.", "./P", "P/.", ".P.", "._P.", ".P_.", "P_/_.", "P__/___/__.", "._P.__.", ".__.P_.", "_P_/_%_/_._",
	"P%./_%_/___", "___/_%_/P%./_%_/_%_/___", "._./_P_/._.", "____/_%%_/P_%./_%%_/____", "P____/%%%%_/.____",
}

// capsuleMazes tell the fewest steps from the best score. The way round the capsule takes 2, 4 or 6
// steps more. In the last two it must be crossed in the end, so going round it first is a waste.
var capsuleMazes = []string{"Po.", "Po./___", "Po./_%_/___", "Po./_%_/_%_/___", "%.%/%_%/%_%/Po./___", "___/.oP/%_%/%_%/%.%"}

// byScore reports whether the agent's plans are to have the best score, where that is not the same as the fewest steps.
func (x *diagnosis) byScore() bool {
	return x.config().Edition.CapsuleCost() > 0 && (x.claim == "ucs" || x.claim == "astar")
}

// triesCapsules reports whether a capsule can show the agent to be wrong.
func (x *diagnosis) triesCapsules() bool {
	return x.byScore() || x.config().Edition.CapsuleCost() > 0 && x.claim == "bfs"
}

// searchTasks returns the given mazes and a hundred random ones up to a width. The smallest come
// first, and then all sizes in turn, so that a budget leaves none out.
func (x *diagnosis) searchTasks(given []string, width int) (tasks []task) {
	for _, maze := range collect(given, 100, func() (mazeText, bool) {
		columns, rows := width-x.random.IntN(4), width-1-x.random.IntN(4)
		marks := "P" + strings.Repeat(".", 1+x.random.IntN(5))
		if x.triesCapsules() && x.random.IntN(3) == 0 {
			marks += strings.Repeat("o", 1+x.random.IntN(2))
		}
		return randomMaze(x.random, columns, rows, 25, marks)
	}) {
		tasks = append(tasks, task{maze: maze, steps: searchSteps, nodes: searchNodes, byScore: x.byScore()})
	}
	larger := tasks[len(given):]
	x.random.Shuffle(len(larger), func(i, j int) { larger[i], larger[j] = larger[j], larger[i] })
	return tasks
}

func (x *diagnosis) search() []games.Finding {
	chosen := searchMazes
	if x.triesCapsules() {
		chosen = slices.Concat(searchMazes, capsuleMazes)
	}
	x.runTasks(x.searchTasks(chosen, 6), searchBudget)
	if x.claim == "astar" && !x.shows(x.wrongPlan) { // a good heuristic hides a bug in a small maze, and can afford a larger one
		x.runTasks(x.searchTasks(nil, 9), searchBudget/2)
	}
	keepsFirstPath := x.claim == "astar" && x.shows(dropsShorter)
	for round := 0; keepsFirstPath && round < 6 && !x.shows(x.wrongPlan); round++ { // it seldom costs a step, so look harder
		x.runTasks(x.searchTasks(nil, 8), searchBudget)
	}
	if x.claim == "" && x.given.HasPrograms() && !x.shows(failsToPlay) && x.every(func(t *trial) bool { return !t.searches() }) {
		skipped := games.Finding{Check: "plan", Verdict: games.Skipped, Fact: "It was not seen to look more than a move ahead. To hold it to an algorithm, name one with --as."}
		return append([]games.Finding{skipped}, x.assignment(requirements{})...)
	}
	var count, assigned []games.Finding
	cycles := x.find("repeats", games.Faulty, expandsCycle, x.whyCycles())
	goesOn := cycles == nil && !x.given.Setup.SmallSearches
	if goesOn && !x.shows(x.wrongPlan) {
		count = x.ownMaze()
	}
	if goesOn && !x.shows(x.wrongPlan) {
		assigned = x.assignment(requirements{mazes: searchLayouts, plans: true})
	}
	findings := []games.Finding{x.planning(cycles != nil)}
	if findings[0].IsFault() { // it shows the same failure in a smaller maze
		assigned = nil
	}
	if keepsFirstPath && !findings[0].IsFault() {
		findings[0] = either(x.find("plan", games.Noted, dropsShorter, firstPathKept), findings[0])
	}
	if x.seen {
		findings = append(findings, either(cycles, x.repeating()))
	}
	if x.seen && (x.claim == "bfs" || x.claim == "dfs") && cycles == nil && findings[0].Cause != wrongOrder.cause {
		findings = append(findings, either(x.find("order", games.Faulty, x.outOfOrder, wrongOrder),
			x.passed("order", "It expands in the order of "+x.claim+" in #.", len(x.trials))))
	}
	return slices.Concat(findings, x.counting(), assigned, count)
}

func (t *trial) searches() bool {
	return slices.ContainsFunc(t.first().nodes, func(n *observedNode) bool { return n.depth > 1 })
}

// searchKey is a state of the search for every dot.
type searchKey struct {
	at    rules.Spot
	items rules.ItemSet
}

func searchKeyOf(s *rules.State) searchKey { return searchKey{s.At, s.Items} }

// dotKeyOf is the search key without its capsules.
func dotKeyOf(s *rules.State) searchKey { return searchKey{s.At, s.Maze().DotsAmong(s.Items)} }

func describeState(s *rules.State) string {
	return fmt.Sprintf("%v with %s left", s.Pacman(), text.Plural(s.DotsLeft, "dot"))
}

// stepsLeft returns a function that gives the fewest steps over the dots of a position, of which there must be few.
func stepsLeft(m *rules.Maze) func(*rules.State) int {
	return agents.LeastCosts(m.Start(0), false)
}

// costLeft is stepsLeft, but with the price of the capsules if the trial goes by score.
func (t *trial) costLeft() func(*rules.State) int {
	return agents.LeastCosts(t.last, t.byScore)
}

// cost returns what a way of so many steps from the first position to another has cost.
func (t *trial) cost(steps int, to *rules.State) int {
	if !t.byScore {
		return steps
	}
	m := to.Maze()
	eaten := len(m.Items) - m.DotCount - m.CapsulesAmong(to.Items)
	return steps + int(m.CapsuleCost)*eaten
}

// measurable reports whether a position has few enough dots and capsules for costLeft.
func measurable(s *rules.State) bool {
	return int(s.DotsLeft)+s.Maze().CapsulesAmong(s.Maze().Scoring(s.Items)) <= agents.ExactTour
}

// expandsCycle is the symptom of a search that follows a cycle, and so expands a state again and again.
// Only what one line of the program made counts, since a heuristic may run a search of its own.
func expandsCycle(t *trial) *occurrence {
	type visit struct {
		searchKey
		where string
	}
	const often = 3
	for turn, d := range t.turns {
		times := map[visit]int{}
		looped := map[visit]bool{}
		restarts := d.restarts()
		for i, e := range d.expansions {
			v := visit{searchKeyOf(&e.State), e.where}
			times[v]++
			for n := e.observedNode; n.parent != nil && n.madeAt == e.where && n.parent.Items == e.Items && !looped[v]; n = n.parent {
				looped[v] = n.parent.At == e.At && n.parent.Heading == e.Heading
			}
			if looped[v] && times[v] >= often && !restarts[e.where] {
				total := xslices.Count(d.expansions, func(other expansion) bool { return searchKeyOf(&other.State) == v.searchKey })
				return &occurrence{moment{turn, i}, fmt.Sprintf("expands %s %s in one search, by paths that had been there already", describeState(&e.State), text.Plural(total, "time"))}
			}
		}
	}
	return nil
}

// distinct reports whether no search of a trial expands two nodes with one key.
func distinct[K comparable](key func(*observedNode) K) func(*trial) bool {
	return func(t *trial) bool {
		for _, d := range t.turns {
			seen := map[K]bool{}
			for _, e := range d.expansions {
				if e.depth > 0 && seen[key(e.observedNode)] {
					return false
				}
				seen[key(e.observedNode)] = e.depth > 0 // a search may forget to mark its start
			}
		}
		return true
	}
}

func (x *diagnosis) whyCycles() guess {
	if x.every(distinct(func(n *observedNode) [3]any { return [3]any{searchKeyOf(&n.State), n.Heading, n.Points} })) {
		return guess{"score-in-key", "The visited key holds the score, as a whole state or its hash does, so it never matches; or there is no visited set. " + x.rightKey()}
	}
	return guess{"no-visited-set", "The visited set is missing, is not filled or asked, or has keys that never match, such as ones with the score or the path. " + x.rightKey()}
}

// rightKey says in a sentence what the key of a search should hold.
func (x *diagnosis) rightKey() string {
	if x.byScore() {
		return "Key on the position, the dots and the capsules alone."
	}
	return "Key on the position and the dots alone."
}

// repeating tells of harmless repeats.
func (x *diagnosis) repeating() games.Finding {
	unique := distinct(func(n *observedNode) searchKey { return searchKeyOf(&n.State) })
	if x.every(unique) {
		return x.passed("repeats", "No search expands a position and its dots twice in #.", len(x.trials))
	}
	f := games.Finding{Check: "repeats", Verdict: games.Noted, Cause: "late-marking", Fact: fmt.Sprintf(
		"In %d of %s it expands a position and its dots more than once, though it follows no cycle.",
		len(x.trials)-xslices.Count(x.trials, unique), text.Plural(len(x.trials), "small maze")),
		Guess: "A state can wait in the frontier twice, and is not skipped when it leaves the second time; or the search reopens or deepens on purpose, or its heuristic searches too. That costs nodes, and no steps."}
	if x.every(distinct(func(n *observedNode) [2]any { return [2]any{searchKeyOf(&n.State), n.Heading} })) {
		f.Guess += " A key that holds Pacman's heading would do the same."
	}
	return f
}

var wrongOrder = guess{"wrong-order", "The frontier is of the wrong kind: bfs takes the oldest node (a Queue, or pop(0)), and dfs the newest (a Stack, or pop())."}

// outOfOrder is the symptom of a first search that is not breadth-first or depth-first as claimed.
func (x *diagnosis) outOfOrder(t *trial) *occurrence {
	all := t.first().expansions
	for i := 1; i < len(all); i++ {
		e := all[i]
		before := all[i-1].observedNode
		if e.parent == nil || e.depth == 1 && before.depth > 1 && x.claim == "dfs" {
			continue
		}
		if x.claim == "bfs" && e.depth < before.depth {
			return &occurrence{moment{0, i}, fmt.Sprintf("expands %s at depth %d after a node at depth %d, which breadth-first search never does", describeState(&e.State), e.depth, before.depth)}
		}
		for before != nil && before != e.parent {
			before = before.parent
		}
		if x.claim == "dfs" && before == nil {
			return &occurrence{moment{0, i}, fmt.Sprintf("goes from %s to %s in a branch that it had left, which depth-first search never does", describeState(&all[i-1].State), describeState(&e.State))}
		}
	}
	return nil
}

// wrongPlan is the symptom of a game that is not won, or not by the best plan if the agent should find that.
func (x *diagnosis) wrongPlan(t *trial) *occurrence {
	if t.end == looped {
		return &occurrence{moment{t.loop, endOfTurn}, t.failure()}
	} else if t.end != won || x.claim == "dfs" || x.claim == "" {
		return failsToPlay(t)
	}
	return detours(t)
}

// detours is the symptom of a win by a plan that costs more than the best.
func detours(t *trial) *occurrence {
	start := t.first().from
	if t.end != won || !measurable(&start) {
		return nil
	}
	left := t.costLeft()
	best := left(&start)
	spent := t.cost(len(t.turns), &t.last)
	if spent == best {
		return nil
	}
	var better []rules.Move
	wrong := -1
	for turn, d := range t.turns {
		next, _ := d.from.Next(0, d.move)
		if wrong < 0 && t.cost(turn+1, &next)+left(&next) != best {
			wrong = turn
		}
	}
	for s := start; !s.Won(); {
		for move := range s.MovesWithoutStop().All() {
			if next, _ := s.Next(0, move); t.cost(len(better)+1, &next)+left(&next) == best {
				s = next
				better = append(better, move)
				break
			}
		}
	}
	label := "shortest:"
	if t.byScore {
		label = "the best:"
	}
	return &occurrence{moment{max(0, wrong), endOfTurn}, fmt.Sprintf("%s, and goes astray at turn %d\nits plan: %s\n%s %s",
		t.shortfall(best), wrong+1, initials(xslices.Map(t.turns, func(d *decision) rules.Move { return d.move })), label, initials(better))}
}

// shortfall holds a plan that won against the least cost, as the predicate of a sentence.
func (t *trial) shortfall(best int) string {
	if t.byScore {
		return fmt.Sprintf("scores %d where %d can be had", t.last.Score(), t.last.Score()+t.cost(len(t.turns), &t.last)-best)
	}
	return fmt.Sprintf("takes %s where %d will do", text.Plural(len(t.turns), "step"), best)
}

func initials(moves []rules.Move) string {
	const most = 24
	letters := xslices.Map(moves[:min(most, len(moves))], func(m rules.Move) string { return "NSEW-"[m : m+1] })
	if len(moves) > most {
		letters = append(letters, "...")
	}
	return strings.Join(letters, " ")
}

// planning checks that the agent wins, by a shortest plan if it claims to. A search that follows a cycle
// may fail for that alone.
func (x *diagnosis) planning(circling bool) games.Finding {
	shows := func(t *trial) *occurrence {
		if circling && t.end != won && expandsCycle(t) != nil {
			return nil
		}
		return x.wrongPlan(t)
	}
	if found := x.find("plan", games.Faulty, shows, x.whyWrongPlan(x.showing(shows))); found != nil {
		return *found
	}
	wins := xslices.Count(x.trials, func(t *trial) bool { return t.end == won })
	switch longer := len(x.showing(detours)); {
	case longer == 0 && x.byScore():
		return x.passed("plan", "Its plan has the best score in #.", wins)
	case longer == 0 && x.claim != "dfs":
		return x.passed("plan", "Its plan is a shortest one in #.", wins)
	case x.claim == "dfs":
		return x.passed("plan", "It eats every dot in #. Depth-first search need not find a shortest plan.", wins)
	default:
		f := x.passed("plan", fmt.Sprintf("It eats every dot in #, in %d of them not by a shortest plan. If it should, say what it is with --as.", longer), wins)
		f.Verdict = games.Noted
		return f
	}
}
