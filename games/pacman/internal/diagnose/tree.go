package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// The budgets of a game tree's trials, as for a search.
const (
	treeSteps  = 200
	treeNodes  = 2000
	treeBudget = 120_000
)

// In safeMazes the ghost is walled off and no wall hides a dot, so there is no excuse for not eating it.
// In awkwardMazes a plain evaluation may get stuck, which its author may know. In trapMazes,
// which even a plain minimax can search, the wrong move is tempting. In tieMazes a losing move is cut with
// a bound that equals the value of the best move, with the moves in the game's order or its reverse.
var (
	trapMazes    = []string{"%%G_/._P.", "_G%%/.P_.", ".P_./_G%%", "._P./%%G_", "GP%/._.", "%PG/._.", "._./GP%", ".G_./_%_P", "._G./P_%_", "G._P_.", "_P%/_G."}
	tieMazes     = []string{"_._/P_G", "_P/._/_G", "_P_/._G", "_./P_/_G"}
	safeMazes    = []string{"G_%P.", "G_%P_.", "G_%_P___.", "G_%P_._.", "G_%P._/%%%__.", "G_%_P____________.", ".____________P_%_G"}
	awkwardMazes = []string{"G_%_P.______________.", "G_%P%./%%%_%_/%%%_%_/%%%_%_/%%%_%_/%%%___"}
)

// exactValue is the exact value of a position with Pacman to move, if he never stops and the ghosts do their worst.
type exactValue struct {
	score int
	move  rules.Move
	wins  bool
	known bool // the search for it came to an end
}

// solve returns the zero value for a position that is too hard.
func (x *diagnosis) solve(s rules.State) exactValue {
	if s.Over() {
		return exactValue{s.Score(), rules.Stop, s.Won(), true}
	}
	r := agents.SolveExactly(x.overall, s, adversarial.Options{Prune: true, Table: true, Order: true, MaxNodes: 50_000})
	if r.Status != adversarial.Decided || r.Value < float64(s.Points) {
		return exactValue{known: r.Status == adversarial.Decided}
	}
	return exactValue{int(r.Value), rules.Move(r.Move.Action), true, true}
}

// ghostDelaysWin reports whether a win can be forced in a maze, though not as soon as without the ghost.
func (x *diagnosis) ghostDelaysWin(k mazeText) bool {
	s, _ := k.start()
	if s.Maze().DistancesFrom(s.At)[s.Maze().GhostStarts[0]] == rules.Unreached {
		return false
	}
	best := x.solve(s)
	return best.wins && best.score < rules.WinPoints+rules.DotPoints*int(s.DotsLeft)-stepsLeft(s.Maze())(&s)
}

// shortestWayIsUnsafe reports whether a win can be forced in a maze, though every shortest way begins
// with a step to where the ghost can choose to catch Pacman.
func (x *diagnosis) shortestWayIsUnsafe(k mazeText) bool {
	s, _ := k.start()
	left := stepsLeft(s.Maze())
	for move := range s.MovesWithoutStop().All() {
		next, _ := s.Next(0, move)
		if left(&next) < left(&s) && (next.LegalSet(1).Count() < 2 || rules.Manhattan(next.Pacman(), next.GhostStates[0].Cell()) != 1) {
			return false
		}
	}
	return x.solve(s).wins
}

// ghostMazes returns so many random mazes with a ghost that suit a purpose.
func (x *diagnosis) ghostMazes(given []string, count int, suits func(mazeText) bool) []mazeText {
	return collect(given, count, func() (mazeText, bool) {
		k, ok := randomMaze(x.random, 3+x.random.IntN(3), 2+x.random.IntN(2), 20, "PG"+strings.Repeat(".", 1+x.random.IntN(2)))
		return k, ok && k.floor() <= 11 && (x.ctx.Err() != nil || suits(k))
	})
}

var noCycleCheck = guess{"no-cycle-check",
	"Repeated positions are not noticed: there is no check, or its key holds the score, as a whole state does. Key on both positions, the ghost's heading, the dots and who moves."}

var horizonEffect = guess{"short-sight",
	"The way on lies beyond its horizon, and its evaluation sees a step toward it as a step back. A distance through the maze, or a penalty on repeats, would help."}

var wrongValue = guess{"wrong-value", "A value is backed up wrongly: the leaves are not worth their score, a ghost whose moves are all repeats is worth +inf and not -inf, " +
	"a cut comes too soon, a bound is taken for a value (as by >= at the root), or a table or a visited set is shared between different paths."}

func ghostTask(maze mazeText, ghost string) task {
	return task{maze: maze, options: map[string]string{"ghostagent": ghost}, steps: treeSteps, nodes: treeNodes}
}

// ghostTasks plays each maze against greedy and one of the other two ghosts.
func ghostTasks(mazes []mazeText) (tasks []task) {
	for i, maze := range mazes {
		tasks = append(tasks, ghostTask(maze, rules.Greedy), ghostTask(maze, []string{rules.Smarty, rules.Dumby}[i%2]))
	}
	return tasks
}

// claimsValue reports whether the agent claims to search to the end of the game.
func (x *diagnosis) claimsValue() bool {
	return x.claim == treeagent.Minimax || x.claim == treeagent.AlphaBeta
}

func (x *diagnosis) tree() []games.Finding {
	tasks := xslices.Map(safeMazes, func(inside string) task { return ghostTask(Bordered(inside), rules.Greedy) })
	mazes := append(x.ghostMazes(trapMazes, 28, x.ghostDelaysWin), x.ghostMazes(tieMazes, 8, x.shortestWayIsUnsafe)...)
	slices.SortStableFunc(mazes, bySize)
	x.runTasks(append(tasks, ghostTasks(mazes)...), treeBudget)
	own := x.config()
	horizon := x.horizon()
	if len(own.Initial.GhostStates) > 0 && own.Initial.DotsLeft > 0 && own.Initial.Maze().FloorCount < 200 && !x.shows(failsToPlay) {
		x.runTasks([]task{{maze: mazeTextOf(own.Initial), options: x.given.Setup.Options, steps: 2 * treeSteps, nodes: treeNodes, named: true}}, 0)
	}
	exact := x.claimsValue() && horizon == 0
	var shortKey guess
	if x.claimsValue() {
		shortKey = x.missingFromKey(nil)
	}
	for round := 0; exact && shortKey.cause != "" && round < 3 && x.every(x.getsValue); round++ { // it seldom changes a move, so look harder
		x.runTasks(ghostTasks(x.ghostMazes(nil, 24, x.ghostDelaysWin)), treeBudget)
	}
	findings := []games.Finding{x.finishing(exact), x.surviving(exact)}
	faultless := !slices.ContainsFunc(findings, games.Finding.IsFault)
	switch {
	case exact && faultless:
		findings = append(findings, either(x.find("value", games.Faulty, x.fallsShort, x.keyGuessOr(x.showing(x.fallsShort), wrongValue)),
			x.passed("value", "It scores at least the minimax value in #.", x.finished())))
	case !exact && x.claim != treeagent.HMinimax && x.claim != "":
		findings = append(findings, games.Finding{Check: "value", Verdict: games.Noted, Fact: fmt.Sprintf(
			"It never looks more than %s ahead, so it is checked as hminimax, and not held to the minimax value.", text.Plural(horizon, "move"))})
	}
	if x.claim == treeagent.AlphaBeta && x.seen && faultless {
		findings = append(findings, x.cutting(horizon))
	}
	findings = append(findings, x.counting()...)
	if slices.ContainsFunc(findings, games.Finding.IsFault) { // that is to be mended first
		return findings
	}
	if shortKey.cause != "" {
		findings = append(findings, games.Finding{Check: "key", Verdict: games.Noted, Cause: shortKey.cause, Guess: shortKey.text,
			Fact: "It leaves out positions that are only like one that it has searched. That can cost a game, though it was not seen to."})
	}
	d := requirements{mazes: ghostLayouts[:1], facesGhosts: true, exact: exact}
	if x.claim == treeagent.HMinimax || x.claim == "" && horizon > 0 {
		d.mazes = ghostLayouts
	}
	return append(findings, x.assignment(d)...)
}

// finished counts the mazes in which a game was played to its end.
func (x *diagnosis) finished() int {
	return x.mazesWhere(func(t *trial) bool { return t.end == won || t.end == caught })
}

func (d *decision) deepest() int {
	return xslices.Max(d.nodes, func(n *observedNode) int { return n.depth })
}

// horizon returns the depth at which the agent's searches stop, or 0 if they show none: in
// several mazes it is the deepest of all, and has states that the game goes on from.
func (x *diagnosis) horizon() int {
	const several = 4
	depth := xslices.Max(x.trials, func(t *trial) int { return t.first().deepest() })
	goesOn := func(n *observedNode) bool { return n.depth == depth && !n.Over() && !n.recurs() }
	mazes := x.mazesWhere(func(t *trial) bool { return slices.ContainsFunc(t.first().nodes, goesOn) })
	if mazes < several || x.shows(recursesForever) {
		return 0
	}
	return depth
}

// keyWithoutHeading is a position without what a key may leave out.
func (n *observedNode) keyWithoutHeading() rules.PositionKey {
	key := n.Key(0, false)
	key.FirstGhost.Heading = rules.Stop
	return key
}

// recurs reports whether the path to a node has been in its position before.
func (n *observedNode) recurs() bool {
	key := n.keyWithoutHeading()
	for above := n.parent; above != nil; above = above.parent {
		if above.At == n.At && above.keyWithoutHeading() == key {
			return true
		}
	}
	return false
}

// recursesForever is the symptom of a search that follows a cycle until it crashes or runs out of nodes.
func recursesForever(t *trial) *occurrence {
	const deep = 150
	turn := len(t.turns) - 1
	if d := t.turns[turn]; (t.end == crashed || t.end == overBudget) && d.deepest() > deep {
		if i := slices.IndexFunc(d.expansions, expansion.followsCycle); i >= 0 {
			headline, _, _ := strings.Cut(t.problem, "\n")
			return &occurrence{moment{turn, i}, fmt.Sprintf("follows one line of play %s deep, through the same position again and again, until it %s",
				text.Plural(d.deepest(), "move"), headline)}
		}
	}
	return nil
}

// ghostsWalledOff reports whether no ghost can reach Pacman.
func (t *trial) ghostsWalledOff() bool {
	s := t.first().from
	distance := s.Maze().DistancesFrom(s.At)
	return !slices.ContainsFunc(s.Maze().GhostStarts, func(at rules.Spot) bool { return distance[at] != rules.Unreached })
}

// finishing checks that every decision and every game comes to an end.
func (x *diagnosis) finishing(exact bool) games.Finding {
	if found := x.find("finishes", games.Faulty, recursesForever, noCycleCheck); found != nil {
		return *found
	}
	noMove := guess{"no-move", "A case is not handled, such as a node whose moves are all repeats or all equally bad, or a game that has ended."}
	if exact {
		noMove = x.keyGuessOr(x.showing(failsToPlay), noMove)
	}
	if found := x.find("finishes", games.Faulty, failsToPlay, noMove); found != nil {
		return *found
	}
	loops := func(t *trial) *occurrence {
		if t.end != looped || !x.solve(t.first().from).wins {
			return nil
		}
		return &occurrence{moment{t.loop, endOfTurn}, t.failure() + ", though it could have forced a win" + t.against()}
	}
	why := guess{"flat-evaluation", "Its evaluation does not draw it to the dots: nearing or eating one is worth no more than not, or a win is worth the same however late. Use the score, less the way to the next dot."}
	if exact {
		why = guess{"delay-is-free", "Putting a win off costs it nothing: a repeated position is not the worst for Pacman, or a win is worth the same however late. Value the leaves by their score."}
		why = x.keyGuessOr(x.showing(loops), why)
	}
	if found := x.find("finishes", games.Faulty, func(t *trial) *occurrence {
		if exact || t.ghostsWalledOff() && !t.named {
			return loops(t)
		}
		return nil
	}, why); found != nil {
		return *found
	}
	passed := x.passed("finishes", "It plays to the end in #.", x.finished())
	if !exact {
		tasks := xslices.Map(awkwardMazes, func(inside string) task { return task{maze: Bordered(inside), steps: treeSteps, nodes: treeNodes} })
		x.runTasks(tasks, treeBudget/4)
	}
	return either(x.find("finishes", games.Noted, loops, horizonEffect), passed)
}

func (t *trial) against() string {
	if t.ghostsWalledOff() {
		return ""
	}
	return " against " + cmp.Or(t.options["ghostagent"], rules.Greedy)
}

// blunder returns the last turn whose move lowered the exact value of a position that could be won, or -1.
// The ghost's reply can only raise it.
func (x *diagnosis) blunder(t *trial, keepsWin bool) (turn int, before exactValue) {
	after := x.solve(t.last)
	for turn, d := range slices.Backward(t.turns) {
		before = x.solve(d.from)
		if before.wins && after.wins == keepsWin && after.score < before.score {
			return turn, before
		}
		after = before
	}
	return -1, before
}

// surviving checks that the agent is not caught where it could have won. A depth-limited agent
// is faulted only if its move loses immediately.
func (x *diagnosis) surviving(exact bool) games.Finding {
	shows := func(t *trial) *occurrence {
		if t.end != caught || !exact && !x.solve(t.turns[len(t.turns)-1].from).wins {
			return nil
		}
		turn, best := x.blunder(t, false)
		if turn < 0 {
			return nil
		}
		return &occurrence{moment{turn, endOfTurn}, fmt.Sprintf("plays %v from %v at turn %d%s, and is caught at turn %d. %v would have forced a win",
			t.turns[turn].move, t.turns[turn].from.Pacman(), turn+1, t.against(), len(t.turns), best.move)}
	}
	why := guess{"loss-unseen", "Its search never came to that loss: it stops or cuts too soon, takes a bound for a value (as by >= at the root), or a visited set or a table mixes up positions. A key needs the ghost's cell and heading, and who moves."}
	sawIt := func(t *trial) bool {
		turn, _ := x.blunder(t, false)
		return slices.ContainsFunc(t.turns[max(0, turn)].nodes, func(n *observedNode) bool {
			return n.Lost() && n.Points == t.last.Points && n.Key(0, false) == t.last.Key(0, false)
		})
	}
	losses := x.showing(shows)
	shortKey := x.keyGuessOr(losses, guess{})
	switch {
	case !x.seen:
		why = guess{}
	case x.every(func(t *trial) bool {
		return !slices.ContainsFunc(t.first().nodes, func(n *observedNode) bool {
			return n.parent != nil && !slices.Equal(n.GhostStates, n.parent.GhostStates)
		})
	}):
		why = guess{"ghost-ignored", "Its search never lets the ghost move. After each move of Pacman, expand generateGhostSuccessors(1)."}
	case x.every(distinct(func(n *observedNode) [3]any { return [3]any{searchKeyOf(&n.State), n.Mover, n.Over()} })) && x.horizon() == 0:
		why = guess{"ghost-not-in-key", "Its visited set or table forgets the ghost: no search expands Pacman's cell and dots twice, wherever the ghost is. Add the ghost's cell and heading to the key."}
	case shortKey.cause != "":
		why = shortKey
	case xslices.All(losses, sawIt):
		why = guess{"loss-seen", "Its search came to the loss, and it went there all the same: the ghost's nodes do not take the minimum, a loss is not valued lowest, or the root plays another move than its best, such as one whose value is only a bound (as by >= at the root)."}
	}
	fact := "It is never caught where a win could be forced, in #."
	if !exact {
		fact = "It never walks into the ghost where a win could be forced, in #."
	}
	return either(x.find("survives", games.Faulty, shows, why), x.passed("survives", fact, x.finished()))
}

// getsValue reports whether a trial went as minimax says that it can, or was too large to play.
func (x *diagnosis) getsValue(t *trial) bool {
	return t.end == overBudget || t.end == won && x.fallsShort(t) == nil
}

// fallsShort is the symptom of a win with fewer points than minimax can force.
func (x *diagnosis) fallsShort(t *trial) *occurrence {
	value := x.solve(t.first().from)
	if t.end != won || t.last.Score() >= value.score {
		return nil
	}
	turn, best := x.blunder(t, true)
	if turn < 0 {
		return nil
	}
	return &occurrence{moment{turn, endOfTurn}, fmt.Sprintf("scores %d%s, where minimax gets at least %d against any ghost. At turn %d it plays %v, and %v is better",
		t.last.Score(), t.against(), value.score, turn+1, t.turns[turn].move, best.move)}
}

// cuts reports whether a search left a node alone that neither the horizon, a cycle nor a table explains.
func (d *decision) cuts(horizon int) bool {
	expanded := map[rules.PositionKey]bool{}
	exactly := map[rules.PositionKey]bool{}
	for _, e := range d.expansions {
		expanded[e.keyWithoutHeading()] = true
		exactly[e.Key(e.Mover, false)] = true
	}
	hasTable := len(exactly) == len(d.expansions)
	return slices.ContainsFunc(d.nodes, func(n *observedNode) bool {
		return !n.expanded && !n.Over() && (horizon == 0 || n.depth < horizon) && !n.recurs() && (!hasTable || !expanded[n.keyWithoutHeading()])
	})
}

func (x *diagnosis) cutting(horizon int) games.Finding {
	const telling = 30 // expansions of one search, in which any alpha-beta should cut
	whole := func(t *trial) *occurrence {
		if d := t.first(); t.end != overBudget && len(d.expansions) >= telling && !d.cuts(horizon) {
			return &occurrence{moment{0, endOfTurn}, "expands all " + text.Plural(len(d.expansions), "node") + " of its first tree, and it cut none in any other maze either"}
		}
		return nil
	}
	cutIn := x.mazesWhere(func(t *trial) bool { return t.end != overBudget && t.first().cuts(horizon) })
	passed := x.passed("cuts", "It leaves branches out in #.", cutIn)
	if cutIn > 0 || len(x.showing(whole)) < 5 || horizon > 0 && horizon < 3 {
		return passed
	}
	return either(x.find("cuts", games.Faulty, whole, guess{"no-cuts", "Alpha and beta are never updated, passed down or compared, so this is plain minimax."}), passed)
}
