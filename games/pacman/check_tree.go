package pacman

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/lens"
)

// The budgets of a game tree's trials, as for a search.
const (
	treeSteps  = 200
	treeNodes  = 2000
	treeSurvey = 120_000
)

// In calmMazes the ghost is walled off and no wall hides a dot, so there is no excuse for not eating it.
// In awkwardMazes a plain evaluation may get stuck, which its author may know. In trapMazes,
// which even a plain minimax can search, the wrong move is tempting. In tieMazes a losing move is cut with
// a bound that equals the value of the best move, with the moves in the game's order or its reverse.
var (
	trapMazes    = []string{"%%G_/._P.", "_G%%/.P_.", ".P_./_G%%", "._P./%%G_", "GP%/._.", "%PG/._.", "._./GP%", ".G_./_%_P", "._G./P_%_", "G._P_.", "_P%/_G."}
	tieMazes     = []string{"_._/P_G", "_P/._/_G", "_P_/._G", "_./P_/_G"}
	calmMazes    = []string{"G_%P.", "G_%P_.", "G_%_P___.", "G_%P_._.", "G_%P._/%%%__.", "G_%_P____________.", ".____________P_%_G"}
	awkwardMazes = []string{"G_%_P.______________.", "G_%P%./%%%_%_/%%%_%_/%%%_%_/%%%_%_/%%%___"}
)

// appraisal is the exact value of a position with Pacman to move, if he never stops and the ghosts do their worst.
type appraisal struct {
	score int
	move  Move
	wins  bool
	known bool // the search for it came to an end
}

// appraise returns the zero appraisal for a position that is too hard.
func (x *exam) appraise(s State) appraisal {
	if s.over() {
		return appraisal{s.Score(), Stop, s.won, true}
	}
	r := solveExactly(x.overall, s, adversarial.Options{Prune: true, Table: true, Order: true, MaxNodes: 50_000})
	if r.Status != adversarial.Decided || r.Value < float64(s.score) {
		return appraisal{known: r.Status == adversarial.Decided}
	}
	return appraisal{int(r.Value), Move(r.Move.Action), true, true}
}

// perilous reports whether a win can be forced in a maze, though not as soon as without the ghost.
func (x *exam) perilous(k sketch) bool {
	s, _ := k.start()
	if s.maze.distancesFrom(s.pacman)[s.maze.ghosts[0]] == unreached {
		return false
	}
	best := x.appraise(s)
	return best.wins && best.score < winPoints+dotPoints*int(s.dots)-stepsLeft(s.maze)(&s)
}

// baited reports whether a win can be forced in a maze, though every shortest way begins
// with a step to where the ghost can choose to catch Pacman.
func (x *exam) baited(k sketch) bool {
	s, _ := k.start()
	left := stepsLeft(s.maze)
	for move := range s.onward().all() {
		next, _ := s.Next(0, move)
		if left(&next) < left(&s) && (next.legal(1).count() < 2 || manhattan(next.Pacman(), next.ghosts[0].cell()) != 1) {
			return false
		}
	}
	return x.appraise(s).wins
}

// duels returns so many random mazes with a ghost that suit a purpose.
func (x *exam) duels(given []string, count int, suits func(sketch) bool) []sketch {
	return collect(given, count, func() (sketch, bool) {
		k, ok := randomSketch(x.random, 3+x.random.IntN(3), 2+x.random.IntN(2), 20, "PG"+strings.Repeat(".", 1+x.random.IntN(2)))
		return k, ok && k.floor() <= 11 && (x.ctx.Err() != nil || suits(k))
	})
}

var noCycleCheck = guess{"no-cycle-check",
	"Repeated positions are not noticed: there is no check, or its key holds the score, as a whole state does. Key on both positions, the ghost's heading, the dots and who moves."}

var shortSight = guess{"short-sight",
	"The way on lies beyond its horizon, and its evaluation sees a step toward it as a step back. A distance through the maze, or a penalty on repeats, would help."}

var wrongValue = guess{"wrong-value", "A value is backed up wrongly: the leaves are not worth their score, a ghost whose moves are all repeats is worth +inf and not -inf, " +
	"a cut comes too soon, a bound is taken for a value (as by >= at the root), or a table or a visited set is shared between different paths."}

func duelTask(maze sketch, ghost string) task {
	return task{maze: maze, options: map[string]string{"ghostagent": ghost}, steps: treeSteps, nodes: treeNodes}
}

// duelTasks plays each maze against greedy and one of the other two ghosts.
func duelTasks(mazes []sketch) (tasks []task) {
	for i, maze := range mazes {
		tasks = append(tasks, duelTask(maze, greedy), duelTask(maze, []string{smarty, dumby}[i%2]))
	}
	return tasks
}

// claimsValue reports whether the agent claims to search to the end of the game.
func (x *exam) claimsValue() bool {
	return x.claim == treeagent.Minimax || x.claim == treeagent.AlphaBeta
}

func (x *exam) tree() []games.Finding {
	var tasks []task
	for _, inside := range calmMazes {
		tasks = append(tasks, duelTask(framed(inside), greedy))
	}
	mazes := append(x.duels(trapMazes, 28, x.perilous), x.duels(tieMazes, 8, x.baited)...)
	slices.SortStableFunc(mazes, bySize)
	x.survey(append(tasks, duelTasks(mazes)...), treeSurvey)
	own, horizon := x.config(), x.horizon()
	if len(own.start.ghosts) > 0 && own.start.dots > 0 && own.start.maze.floor < 200 && len(x.showing(broke)) == 0 {
		x.survey([]task{{maze: sketchOf(own.start), options: x.given.Setup.Options, steps: 2 * treeSteps, nodes: treeNodes, named: true}}, 0)
	}
	exact := x.claimsValue() && horizon == 0
	var shortKey guess
	if x.claimsValue() {
		shortKey = x.missingFromKey(nil)
	}
	for round := 0; exact && shortKey.cause != "" && round < 3 && x.every(x.getsValue); round++ { // it seldom changes a move, so look harder
		x.survey(duelTasks(x.duels(nil, 24, x.perilous)), treeSurvey)
	}
	findings := []games.Finding{x.finishing(exact), x.surviving(exact)}
	faultless := findings[0].Verdict != games.Faulty && findings[1].Verdict != games.Faulty
	switch {
	case exact && faultless:
		findings = append(findings, either(x.find("value", games.Faulty, x.fallsShort, x.blameKey(x.showing(x.fallsShort), wrongValue)),
			x.passed("value", "It scores at least the minimax value in #.", x.finished())))
	case !exact && x.claim != treeagent.HMinimax && x.claim != "":
		findings = append(findings, games.Finding{Check: "value", Verdict: games.Noted, Fact: fmt.Sprintf(
			"It never looks more than %s ahead, so it is checked as hminimax, and not held to the minimax value.", lens.Plural(horizon, "move"))})
	}
	if x.claim == treeagent.AlphaBeta && x.seen && faultless {
		findings = append(findings, x.cutting(horizon))
	}
	findings = append(findings, x.counting()...)
	if slices.ContainsFunc(findings, func(f games.Finding) bool { return f.Verdict == games.Faulty }) { // that is to be mended first
		return findings
	}
	if shortKey.cause != "" {
		findings = append(findings, games.Finding{Check: "key", Verdict: games.Noted, Cause: shortKey.cause, Guess: shortKey.text,
			Fact: "It leaves out positions that are only like one that it has searched. That can cost a game, though it was not seen to."})
	}
	d := duty{mazes: duelLayouts[:1], duels: true, exact: exact}
	if x.claim == treeagent.HMinimax || x.claim == "" && horizon > 0 {
		d.mazes = duelLayouts
	}
	return append(findings, x.assignment(d)...)
}

// finished counts the mazes in which a game was played to its end.
func (x *exam) finished() int {
	mazes := map[sketch]bool{}
	for _, t := range x.trials {
		if t.end == won || t.end == caught {
			mazes[t.maze] = true
		}
	}
	return len(mazes)
}

func (d *decision) deepest() (depth int) {
	for _, n := range d.nodes {
		depth = max(depth, n.depth)
	}
	return depth
}

// horizon returns the depth at which the agent's searches stop, or 0 if they show none: in
// several mazes it is the deepest of all, and has states that the game goes on from.
func (x *exam) horizon() int {
	const several = 4
	depth, mazes := 0, map[sketch]bool{}
	for _, t := range x.trials {
		depth = max(depth, t.first().deepest())
	}
	for _, t := range x.trials {
		if slices.ContainsFunc(t.first().nodes, func(n *sighting) bool { return n.depth == depth && !n.over() && !n.recurs() }) {
			mazes[t.maze] = true
		}
	}
	if len(mazes) < several || len(x.showing(bottomless)) > 0 {
		return 0
	}
	return depth
}

// outline is a position without what a key may leave out.
func (n *sighting) outline() situation {
	key := n.situation(0, false)
	key.first.heading = Stop
	return key
}

// recurs reports whether the path to a node has been in its position before.
func (n *sighting) recurs() bool {
	key := n.outline()
	for above := n.parent; above != nil; above = above.parent {
		if above.pacman == n.pacman && above.outline() == key {
			return true
		}
	}
	return false
}

// bottomless is the symptom of a search that goes round a cycle until something gives.
func bottomless(t *trial) *sign {
	const deep = 150
	turn := len(t.turns) - 1
	if d := t.turns[turn]; (t.end == crashed || t.end == overBudget) && d.deepest() > deep {
		for i, e := range d.expansions {
			if e.timesOnPath() > 2 {
				headline, _, _ := strings.Cut(t.problem, "\n")
				return &sign{moment{turn, i}, fmt.Sprintf("follows one line of play %s deep, through the same position again and again, until it %s",
					lens.Plural(d.deepest(), "move"), headline)}
			}
		}
	}
	return nil
}

// calm reports whether no ghost can reach Pacman.
func (t *trial) calm() bool {
	s := t.first().from
	distance := s.maze.distancesFrom(s.pacman)
	return !slices.ContainsFunc(s.maze.ghosts, func(at spot) bool { return distance[at] != unreached })
}

// finishing checks that every decision and every game comes to an end.
func (x *exam) finishing(exact bool) games.Finding {
	if found := x.find("finishes", games.Faulty, bottomless, noCycleCheck); found != nil {
		return *found
	}
	noMove := guess{"no-move", "A case is not handled, such as a node whose moves are all repeats or all equally bad, or a game that has ended."}
	if exact {
		noMove = x.blameKey(x.showing(broke), noMove)
	}
	if found := x.find("finishes", games.Faulty, broke, noMove); found != nil {
		return *found
	}
	dithers := func(t *trial) *sign {
		if t.end != dithered || !x.appraise(t.first().from).wins {
			return nil
		}
		return &sign{moment{t.loop, endOfTurn}, t.failure() + ", though it could have forced a win" + t.against()}
	}
	why := guess{"flat-evaluation", "Its evaluation does not draw it to the dots: nearing or eating one is worth no more than not, or a win is worth the same however late. Use the score, less the way to the next dot."}
	if exact {
		why = guess{"delay-is-free", "Putting a win off costs it nothing: a repeated position is not the worst for Pacman, or a win is worth the same however late. Value the leaves by their score."}
		why = x.blameKey(x.showing(dithers), why)
	}
	if found := x.find("finishes", games.Faulty, func(t *trial) *sign {
		if exact || t.calm() && !t.named {
			return dithers(t)
		}
		return nil
	}, why); found != nil {
		return *found
	}
	passed := x.passed("finishes", "It plays to the end in #.", x.finished())
	if !exact {
		var tasks []task
		for _, inside := range awkwardMazes {
			tasks = append(tasks, task{maze: framed(inside), steps: treeSteps, nodes: treeNodes})
		}
		x.survey(tasks, treeSurvey/4)
	}
	return either(x.find("finishes", games.Noted, dithers, shortSight), passed)
}

func (t *trial) against() string {
	if t.calm() {
		return ""
	}
	return " against " + cmp.Or(t.options["ghostagent"], greedy)
}

// blunder returns the last turn whose move lowered the exact value of a position that could be won, or -1.
// The ghost's reply can only raise it.
func (x *exam) blunder(t *trial, keepsWin bool) (turn int, before appraisal) {
	after := x.appraise(t.last)
	for turn, d := range slices.Backward(t.turns) {
		if before = x.appraise(d.from); before.wins && after.wins == keepsWin && after.score < before.score {
			return turn, before
		}
		after = before
	}
	return -1, before
}

// surviving checks that the agent is not caught where it could have won. One with a horizon
// answers only for a move that loses at once.
func (x *exam) surviving(exact bool) games.Finding {
	shows := func(t *trial) *sign {
		if t.end != caught || !exact && !x.appraise(t.turns[len(t.turns)-1].from).wins {
			return nil
		}
		turn, best := x.blunder(t, false)
		if turn < 0 {
			return nil
		}
		return &sign{moment{turn, endOfTurn}, fmt.Sprintf("plays %v from %v at turn %d%s, and is caught at turn %d. %v would have forced a win",
			t.turns[turn].move, t.turns[turn].from.Pacman(), turn+1, t.against(), len(t.turns), best.move)}
	}
	why := guess{"loss-unseen", "Its search never came to that loss: it stops or cuts too soon, takes a bound for a value (as by >= at the root), or a visited set or a table mixes up positions. A key needs the ghost's cell and heading, and who moves."}
	sawIt := func(t *trial) bool {
		turn, _ := x.blunder(t, false)
		return slices.ContainsFunc(t.turns[max(0, turn)].nodes, func(n *sighting) bool {
			return n.lost && n.score == t.last.score && n.situation(0, false) == t.last.situation(0, false)
		})
	}
	losses := x.showing(shows)
	shortKey := x.blameKey(losses, guess{})
	switch {
	case !x.seen:
		why = guess{}
	case x.every(func(t *trial) bool {
		return !slices.ContainsFunc(t.first().nodes, func(n *sighting) bool { return n.parent != nil && !slices.Equal(n.ghosts, n.parent.ghosts) })
	}):
		why = guess{"ghost-ignored", "Its search never lets the ghost move. After each move of Pacman, expand generateGhostSuccessors(1)."}
	case x.every(distinct(func(n *sighting) [3]any { return [3]any{n.place(), n.mover, n.over()} })) && x.horizon() == 0:
		why = guess{"ghost-not-in-key", "Its visited set or table forgets the ghost: no search expands Pacman's cell and dots twice, wherever the ghost is. Add the ghost's cell and heading to the key."}
	case shortKey.cause != "":
		why = shortKey
	case !slices.ContainsFunc(losses, func(t *trial) bool { return !sawIt(t) }):
		why = guess{"loss-seen", "Its search came to the loss, and it went there all the same: the ghost's nodes do not take the minimum, a loss is not valued lowest, or the root plays another move than its best, such as one whose value is only a bound (as by >= at the root)."}
	}
	fact := "It is never caught where a win could be forced, in #."
	if !exact {
		fact = "It never walks into the ghost where a win could be forced, in #."
	}
	return either(x.find("survives", games.Faulty, shows, why), x.passed("survives", fact, x.finished()))
}

// getsValue reports whether a trial went as minimax says that it can, or was too large to play.
func (x *exam) getsValue(t *trial) bool {
	return t.end == overBudget || t.end == won && x.fallsShort(t) == nil
}

// fallsShort is the symptom of a win with fewer points than minimax can force.
func (x *exam) fallsShort(t *trial) *sign {
	value := x.appraise(t.first().from)
	if t.end != won || t.last.Score() >= value.score {
		return nil
	}
	turn, best := x.blunder(t, true)
	if turn < 0 {
		return nil
	}
	return &sign{moment{turn, endOfTurn}, fmt.Sprintf("scores %d%s, where minimax gets at least %d against any ghost. At turn %d it plays %v, and %v is better",
		t.last.Score(), t.against(), value.score, turn+1, t.turns[turn].move, best.move)}
}

// cuts reports whether a search left a node alone that neither the horizon, a cycle nor a table explains.
func (d *decision) cuts(horizon int) bool {
	expanded, exactly := map[situation]bool{}, map[situation]bool{}
	for _, e := range d.expansions {
		expanded[e.outline()], exactly[e.situation(e.mover, false)] = true, true
	}
	hasTable := len(exactly) == len(d.expansions)
	return slices.ContainsFunc(d.nodes, func(n *sighting) bool {
		return !n.expanded && !n.over() && (horizon == 0 || n.depth < horizon) && !n.recurs() && (!hasTable || !expanded[n.outline()])
	})
}

func (x *exam) cutting(horizon int) games.Finding {
	const telling = 30 // expansions of one search, in which any alpha-beta should cut
	whole := func(t *trial) *sign {
		if d := t.first(); t.end != overBudget && len(d.expansions) >= telling && !d.cuts(horizon) {
			return &sign{moment{0, endOfTurn}, "expands all " + lens.Plural(len(d.expansions), "node") + " of its first tree, and it cut none in any other maze either"}
		}
		return nil
	}
	cutIn := map[sketch]bool{}
	for _, t := range x.trials {
		if t.end != overBudget && t.first().cuts(horizon) {
			cutIn[t.maze] = true
		}
	}
	passed := x.passed("cuts", "It leaves branches out in #.", len(cutIn))
	if len(cutIn) > 0 || len(x.showing(whole)) < 5 || horizon > 0 && horizon < 3 {
		return passed
	}
	return either(x.find("cuts", games.Faulty, whole, guess{"no-cuts", "Alpha and beta are never updated, passed down or compared, so this is plain minimax."}), passed)
}
