package pacman

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
)

// The budgets of a search's trials: turns and expansions for one, and states made for all.
const (
	searchSteps  = 2000
	searchNodes  = 1500
	searchSurvey = 60_000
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
func (x *exam) byScore() bool {
	return x.config().edition.capsuleCost() > 0 && (x.claim == "ucs" || x.claim == "astar")
}

// triesCapsules reports whether a capsule can show the agent to be wrong.
func (x *exam) triesCapsules() bool {
	return x.byScore() || x.config().edition.capsuleCost() > 0 && x.claim == "bfs"
}

// searchTasks returns the given mazes and a hundred random ones up to a width. The smallest come
// first, and then all sizes in turn, so that a budget leaves none out.
func (x *exam) searchTasks(given []string, width int) (tasks []task) {
	for _, maze := range collect(given, 100, func() (sketch, bool) {
		columns, rows := width-x.random.IntN(4), width-1-x.random.IntN(4)
		marks := "P" + strings.Repeat(".", 1+x.random.IntN(5))
		if x.triesCapsules() && x.random.IntN(3) == 0 {
			marks += strings.Repeat("o", 1+x.random.IntN(2))
		}
		return randomSketch(x.random, columns, rows, 25, marks)
	}) {
		tasks = append(tasks, task{maze: maze, steps: searchSteps, nodes: searchNodes, byScore: x.byScore()})
	}
	larger := tasks[len(given):]
	x.random.Shuffle(len(larger), func(i, j int) { larger[i], larger[j] = larger[j], larger[i] })
	return tasks
}

func (x *exam) search() []games.Finding {
	chosen := searchMazes
	if x.triesCapsules() {
		chosen = slices.Concat(searchMazes, capsuleMazes)
	}
	x.survey(x.searchTasks(chosen, 6), searchSurvey)
	if x.claim == "astar" && len(x.showing(x.misplans)) == 0 { // a good heuristic hides a slip in a small maze, and can afford a larger one
		x.survey(x.searchTasks(nil, 9), searchSurvey/2)
	}
	careless := x.claim == "astar" && len(x.showing(dropsShorter)) > 0
	for round := 0; careless && round < 6 && len(x.showing(x.misplans)) == 0; round++ { // it seldom costs a step, so look harder
		x.survey(x.searchTasks(nil, 8), searchSurvey)
	}
	if x.claim == "" && x.given.HasPrograms() && len(x.showing(broke)) == 0 && x.every(func(t *trial) bool { return !t.searches() }) {
		skipped := games.Finding{Check: "plan", Verdict: games.Skipped, Fact: "It was not seen to look more than a move ahead. To hold it to an algorithm, name one with --as."}
		return append([]games.Finding{skipped}, x.assignment(duty{})...)
	}
	var count, assigned []games.Finding
	cycles := x.find("repeats", games.Faulty, circles, x.whyCircles())
	if cycles == nil && len(x.showing(x.misplans)) == 0 {
		count = x.ownMaze()
	}
	if cycles == nil && len(x.showing(x.misplans)) == 0 {
		assigned = x.assignment(duty{mazes: searchLayouts, plans: true})
	}
	findings := []games.Finding{x.planning(cycles != nil)}
	if findings[0].Verdict == games.Faulty { // it shows the same failure in a smaller maze
		assigned = nil
	}
	if careless && findings[0].Verdict != games.Faulty {
		findings[0] = either(x.find("plan", games.Noted, dropsShorter, firstPathKept), findings[0])
	}
	if x.seen {
		findings = append(findings, either(cycles, x.repeating()))
	}
	if x.seen && (x.claim == "bfs" || x.claim == "dfs") && cycles == nil && findings[0].Cause != wrongOrder.cause {
		findings = append(findings, either(x.find("order", games.Faulty, x.disorder, wrongOrder),
			x.passed("order", "It expands in the order of "+x.claim+" in #.", len(x.trials))))
	}
	return slices.Concat(findings, x.counting(), assigned, count)
}

func (t *trial) searches() bool {
	return slices.ContainsFunc(t.first().nodes, func(n *sighting) bool { return n.depth > 1 })
}

// place is a state of the search for every dot.
type place struct {
	at    spot
	items itemSet
}

func (s *State) place() place { return place{s.pacman, s.items} }

// dotPlace is the place without its capsules.
func (s *State) dotPlace() place { return place{s.pacman, s.maze.dotsAmong(s.items)} }

func (s *State) label() string {
	return fmt.Sprintf("%v with %s left", s.Pacman(), lens.Plural(s.dots, "dot"))
}

// stepsLeft returns a function that gives the fewest steps over the dots of a position, of which there must be few.
func stepsLeft(m *Maze) func(*State) int {
	return leastCosts(m.Start(0), false)
}

// costLeft is stepsLeft, but with the price of the capsules if the trial goes by score.
func (t *trial) costLeft() func(*State) int {
	return leastCosts(t.last, t.byScore)
}

// cost returns what a way of so many steps from the first position to another has cost.
func (t *trial) cost(steps int, to *State) int {
	if !t.byScore {
		return steps
	}
	m := to.maze
	eaten := len(m.items) - m.dots - m.capsulesAmong(to.items)
	return steps + int(m.capsuleCost)*eaten
}

// measurable reports whether a position has few enough dots and capsules for costLeft.
func (s *State) measurable() bool {
	return int(s.dots)+s.maze.capsulesAmong(s.maze.scoring(s.items)) <= exactTour
}

// circles is the symptom of a search that follows a cycle, and so expands a state again and again.
// Only what one line of the program made counts, since a heuristic may run a search of its own.
func circles(t *trial) *sign {
	type visit struct {
		place
		where string
	}
	const often = 3
	for turn, d := range t.turns {
		times, looped, restarts := map[visit]int{}, map[visit]bool{}, d.restarts()
		for i, e := range d.expansions {
			v := visit{e.place(), e.where}
			times[v]++
			for n := e.sighting; n.parent != nil && n.madeAt == e.where && n.parent.items == e.items && !looped[v]; n = n.parent {
				looped[v] = n.parent.pacman == e.pacman && n.parent.heading == e.heading
			}
			if looped[v] && times[v] >= often && !restarts[e.where] {
				total := 0
				for _, other := range d.expansions {
					if other.place() == v.place {
						total++
					}
				}
				return &sign{moment{turn, i}, fmt.Sprintf("expands %s %s in one search, by paths that had been there already", e.label(), lens.Plural(total, "time"))}
			}
		}
	}
	return nil
}

// distinct reports whether no search of a trial expands two nodes with one key.
func distinct[K comparable](key func(*sighting) K) func(*trial) bool {
	return func(t *trial) bool {
		for _, d := range t.turns {
			seen := map[K]bool{}
			for _, e := range d.expansions {
				if e.depth > 0 && seen[key(e.sighting)] {
					return false
				}
				seen[key(e.sighting)] = e.depth > 0 // a search may forget to mark its start
			}
		}
		return true
	}
}

func (x *exam) whyCircles() guess {
	if x.every(distinct(func(n *sighting) [3]any { return [3]any{n.place(), n.heading, n.score} })) {
		return guess{"score-in-key", "The visited key holds the score, as a whole state or its hash does, so it never matches; or there is no visited set. " + x.rightKey()}
	}
	return guess{"no-visited-set", "The visited set is missing, is not filled or asked, or has keys that never match, such as ones with the score or the path. " + x.rightKey()}
}

// rightKey says in a sentence what the key of a search should hold.
func (x *exam) rightKey() string {
	if x.byScore() {
		return "Key on the position, the dots and the capsules alone."
	}
	return "Key on the position and the dots alone."
}

// repeating tells of harmless repeats.
func (x *exam) repeating() games.Finding {
	unique := distinct(func(n *sighting) place { return n.place() })
	if x.every(unique) {
		return x.passed("repeats", "No search expands a position and its dots twice in #.", len(x.trials))
	}
	f := games.Finding{Check: "repeats", Verdict: games.Noted, Cause: "late-marking", Fact: fmt.Sprintf(
		"In %d of %s it expands a position and its dots more than once, though it follows no cycle.",
		len(slices.DeleteFunc(slices.Clone(x.trials), unique)), lens.Plural(len(x.trials), "small maze")),
		Guess: "A state can wait in the frontier twice, and is not skipped when it leaves the second time; or the search reopens or deepens on purpose, or its heuristic searches too. That costs nodes, and no steps."}
	if x.every(distinct(func(n *sighting) [2]any { return [2]any{n.place(), n.heading} })) {
		f.Guess += " A key that holds Pacman's heading would do the same."
	}
	return f
}

var wrongOrder = guess{"wrong-order", "The frontier is of the wrong kind: bfs takes the oldest node (a Queue, or pop(0)), and dfs the newest (a Stack, or pop())."}

// disorder is the symptom of a first search that is not breadth-first or depth-first as claimed.
func (x *exam) disorder(t *trial) *sign {
	all := t.first().expansions
	for i := 1; i < len(all); i++ {
		e, before := all[i], all[i-1].sighting
		if e.parent == nil || e.depth == 1 && before.depth > 1 && x.claim == "dfs" {
			continue
		}
		if x.claim == "bfs" && e.depth < before.depth {
			return &sign{moment{0, i}, fmt.Sprintf("expands %s at depth %d after a node at depth %d, which breadth-first search never does", e.label(), e.depth, before.depth)}
		}
		for before != nil && before != e.parent {
			before = before.parent
		}
		if x.claim == "dfs" && before == nil {
			return &sign{moment{0, i}, fmt.Sprintf("goes from %s to %s in a branch that it had left, which depth-first search never does", all[i-1].label(), e.label())}
		}
	}
	return nil
}

// misplans is the symptom of a game that is not won, or not by the best plan if the agent should find that.
func (x *exam) misplans(t *trial) *sign {
	if t.end == dithered {
		return &sign{moment{t.loop, endOfTurn}, t.failure()}
	} else if t.end != won || x.claim == "dfs" || x.claim == "" {
		return broke(t)
	}
	return detours(t)
}

// detours is the symptom of a win by a plan that costs more than the best.
func detours(t *trial) *sign {
	start := t.first().from
	if t.end != won || !start.measurable() {
		return nil
	}
	left := t.costLeft()
	best, spent := left(&start), t.cost(len(t.turns), &t.last)
	if spent == best {
		return nil
	}
	var played, better []string
	wrong := -1
	for turn, d := range t.turns {
		next, _ := d.from.Next(0, d.move)
		played = append(played, d.move.String())
		if wrong < 0 && t.cost(turn+1, &next)+left(&next) != best {
			wrong = turn
		}
	}
	for s := start; !s.won; {
		for move := range s.onward().all() {
			if next, _ := s.Next(0, move); t.cost(len(better)+1, &next)+left(&next) == best {
				s, better = next, append(better, move.String())
				break
			}
		}
	}
	label := "shortest:"
	if t.byScore {
		label = "the best:"
	}
	return &sign{moment{max(0, wrong), endOfTurn}, fmt.Sprintf("%s, and goes astray at turn %d\nits plan: %s\n%s %s",
		t.shortfall(best), wrong+1, initials(played), label, initials(better))}
}

// shortfall holds a plan that won against the least cost, as the predicate of a sentence.
func (t *trial) shortfall(best int) string {
	if t.byScore {
		return fmt.Sprintf("scores %d where %d can be had", t.last.Score(), t.last.Score()+t.cost(len(t.turns), &t.last)-best)
	}
	return fmt.Sprintf("takes %s where %d will do", lens.Plural(len(t.turns), "step"), best)
}

func initials(moves []string) string {
	const most = 24
	var letters []string
	for _, move := range moves[:min(most, len(moves))] {
		letters = append(letters, strings.Replace(move, "Stop", "-", 1)[:1])
	}
	if len(moves) > most {
		letters = append(letters, "...")
	}
	return strings.Join(letters, " ")
}

// planning checks that the agent wins, by a shortest plan if it claims to. A search that circles
// may fail for that alone.
func (x *exam) planning(circling bool) games.Finding {
	shows := func(t *trial) *sign {
		if circling && t.end != won && circles(t) != nil {
			return nil
		}
		return x.misplans(t)
	}
	if found := x.find("plan", games.Faulty, shows, x.whyMisplans(x.showing(shows))); found != nil {
		return *found
	}
	wins := 0
	for _, t := range x.trials {
		if t.end == won {
			wins++
		}
	}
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
