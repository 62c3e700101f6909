package diagnose

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// jobCheck is the check that must pass before an agent is said to have no fault.
const jobCheck = "job"

// The mazes and the ghosts of the assignments. A name means the course's maze if that is at hand, and else ours.
var (
	searchLayouts = []string{"small", "medium", "large"}
	ghostLayouts  = []string{"small_adv", "medium_adv", "large_adv"}
	courseGhosts  = []string{rules.Greedy, rules.Smarty, rules.Dumby}
)

// What one decision may take, unless the setup says. The time is processor time. Where a
// slow agent cannot be faulted, it is not waited for as long.
const (
	assignedNodes = 1_000_000
	assignedTime  = 25 * time.Second
	otherNodes    = 250_000
	otherTime     = 5 * time.Second
)

// requirements is what an assignment demands of one kind of agent.
type requirements struct {
	mazes       []string
	plans       bool // it searches a maze without ghosts
	facesGhosts bool // it plays against each of the course's ghosts
	exact       bool // it gets the minimax value
}

// origin says why a maze is played.
type origin uint8

const (
	ofCourse origin = iota // the assignment's own
	byName                 // the user's choice
	ofOurs                 // ours, in place of the course's, which may be easier
)

// assignedGame is one game that the agent should win.
type assignedGame struct {
	origin  origin
	fixture *games.Fixture
	// required says that the assignment asks this agent to solve this very maze.
	required bool
}

// assignedGames returns the games that the requirements ask for, a list for each maze. The maze that was named comes first.
func (x *diagnosis) assignedGames(d requirements) (mazes [][]assignedGame) {
	named := x.given.Setup.Layout
	names := d.mazes
	if named != "" || names == nil {
		names = append([]string{named}, names...)
	}
	played := map[string]bool{}
	for _, name := range names {
		f, err := x.prepare(name, nil)
		if err != nil || played[f.Layout.Text] {
			continue
		}
		played[f.Layout.Text] = true
		start := f.Rules.Start(nil).View(0).(rules.State)
		if start.DotsLeft == 0 {
			continue
		}
		a := assignedGame{origin: ofOurs}
		switch isRequired := slices.Contains(d.mazes, f.Layout.Name); {
		case isRequired && f.Layout.OnDisk():
			a.origin = ofCourse
			a.required = true
		case name == named && named != "":
			a.origin = byName
			a.required = isRequired
		case f.Layout.OnDisk():
			a.origin = ofCourse
		}
		var list []assignedGame
		for _, options := range x.ghostOptions(d, start) {
			if a.fixture, err = x.prepare(name, options); err == nil {
				x.limit(a)
				list = append(list, a)
			}
		}
		mazes = append(mazes, list)
	}
	return mazes
}

// ghostOptions returns the options of each game in a maze.
func (x *diagnosis) ghostOptions(d requirements, start rules.State) []map[string]string {
	switch {
	case d.plans && len(start.GhostStates) > 0:
		return []map[string]string{{"nghosts": "0"}}
	case !d.facesGhosts || len(start.GhostStates) == 0:
		return []map[string]string{nil}
	}
	ghosts := xslices.Unique(append([]string{x.config().Policy.Name}, courseGhosts...))
	return xslices.Map(ghosts, func(ghost string) map[string]string { return map[string]string{"ghostagent": ghost} })
}

// prepare returns the match that was asked for, in another maze and with other options.
func (x *diagnosis) prepare(layout string, options map[string]string) (*games.Fixture, error) {
	s := x.given.Setup.With(options)
	s.Layout = layout
	delete(s.Options, "hiddenghosts") // it changes only what is drawn
	delete(s.Options, rules.SonarOption.Name)
	return x.given.Another(s)
}

// limit gives a game the check's limits, where the user has set none.
func (x *diagnosis) limit(a assignedGame) {
	nodes := otherNodes
	timeLimit := otherTime
	if a.required {
		nodes = assignedNodes
		timeLimit = assignedTime
	}
	s := &a.fixture.Setup
	if s.MaxNodes == a.fixture.Info.MaxNodes && a.fixture.HasPrograms() {
		s.MaxNodes = nodes
	}
	s.TimeLimit = cmp.Or(s.TimeLimit, timeLimit)
}

// assignment checks that the agent wins the games that are required of it. It stops at the first fault. A
// game that is not won, though that proves no fault, leaves the check undecided.
func (x *diagnosis) assignment(d requirements) []games.Finding {
	var doubt *games.Finding
	var names, rows []string
	for _, maze := range x.assignedGames(d) {
		var scores []string
		for _, a := range maze {
			t := &trial{task: task{whole: true, byScore: x.byScore()}, end: unfinished}
			interrupted := t.play(x.overall, a.fixture) != nil
			if f := x.checkGame(d, a, t, interrupted); f != nil && f.IsFault() {
				return []games.Finding{*f}
			} else if f != nil {
				doubt = cmp.Or(doubt, f)
				scores = nil
				break
			}
			scores = append(scores, a.outcome(t))
		}
		if scores != nil {
			names = append(names, maze[0].name())
			rows = append(rows, fmt.Sprintf("%-11s %s", maze[0].fixture.Layout.Name, strings.Join(scores, ", ")))
		} else if x.overall.Err() != nil || len(maze) > 0 && maze[0].origin == ofOurs {
			break
		}
	}
	if doubt != nil {
		return []games.Finding{*doubt}
	}
	if rows == nil {
		return nil
	}
	return []games.Finding{{Check: jobCheck, Verdict: games.Passed, Fact: "It wins on " + listed(names) + ", with these scores:", Detail: strings.Join(rows, "\n")}}
}

// listed joins the names of mazes, and says whose they are only where that changes.
func listed(names []string) string {
	names = slices.Clone(names)
	for i := len(names) - 1; i > 0; i-- {
		for _, owner := range []string{"the course's ", "our "} {
			if strings.HasPrefix(names[i-1], owner) {
				names[i] = strings.TrimPrefix(names[i], owner)
			}
		}
	}
	return text.List(names)
}

func (a assignedGame) name() string {
	switch name := a.fixture.Layout.Name; {
	case a.origin == ofCourse:
		return "the course's " + name
	case a.origin == ofOurs:
		return "our " + name
	case name == rules.TypedName:
		return "the typed maze"
	default:
		return name
	}
}

// ghost returns how the game's ghosts move, or "" if it has none.
func (a assignedGame) ghost() string {
	if r := configOf(a.fixture.Rules); len(r.Initial.GhostStates) > 0 {
		return r.Policy.Name
	}
	return ""
}

// outcome tells of a game that was won.
func (a assignedGame) outcome(t *trial) string {
	switch {
	case a.ghost() != "":
		return fmt.Sprintf("%s %d", a.ghost(), t.last.Score())
	case t.player.Expanded != nil:
		return fmt.Sprintf("%d, in %s and %s", t.last.Score(), text.Plural(len(t.turns), "step"), text.Plural(int(*t.player.Expanded), "node"))
	}
	return fmt.Sprintf("%d, in %s", t.last.Score(), text.Plural(len(t.turns), "step"))
}

// finding returns a fault in a game, from the predicate of a sentence.
func (a assignedGame) finding(predicate string) *games.Finding {
	where := a.name()
	if a.ghost() != "" {
		where += " against " + a.ghost()
	}
	shown := *a.fixture
	shown.Setup.TimeLimit = 0
	if shown.Setup.MaxNodes == assignedNodes || shown.Setup.MaxNodes == otherNodes {
		shown.Setup.MaxNodes = shown.Info.MaxNodes
	}
	f := &games.Finding{Check: jobCheck, Verdict: games.Faulty, Fixture: &shown, Step: -1, Command: shown.Command("play")}
	f.Fact, f.Detail = games.SplitReport("On " + where + " it " + predicate)
	return f
}

// undecided turns a fault into an undecided check, and says why.
func undecided(f *games.Finding, reason string) *games.Finding {
	f.Verdict = games.Skipped
	f.Fact += " " + reason
	return f
}

const notTheCourses = "That is no fault, as the course's maze may be easier. To try that one, check the agent beside the course's pacman_module."

// checkGame returns what is wrong with a game of the assignment, or nil.
func (x *diagnosis) checkGame(d requirements, a assignedGame, t *trial, interrupted bool) *games.Finding {
	if interrupted && t.visits <= mostVisits {
		return undecided(a.finding("had not finished when the check ran out of time"), "It may only be slow.")
	} else if interrupted {
		t.end = looped
	}
	start := t.first().from
	t.maze = mazeTextOf(start)
	t.options = a.fixture.Setup.Options
	switch t.end {
	case won:
		return x.checkWin(d, a, t)
	case overBudget:
		return x.checkSlowness(d, a, t)
	}
	f := a.finding(t.failure())
	switch {
	case t.end == unfinished && len(t.turns) < mostIdleTurns:
		return undecided(f, "--max-steps allows no more.")
	case d.plans && x.leastCost(start) < 0:
		return undecided(f, "Our own search finds no plan there either.")
	case d.plans:
		x.watchAgain(t)
		return f
	case t.end == crashed || t.end == illegal:
		return f
	}
	return x.checkDefeat(d, a, t, f)
}

// checkWin holds a game that was won against the best plan or the minimax value, if the agent claims those.
func (x *diagnosis) checkWin(d requirements, a assignedGame, t *trial) *games.Finding {
	start := t.first().from
	switch {
	case d.exact || a.origin == ofCourse && x.claimsValue():
		if value := x.solve(start); value.wins && t.last.Score() < value.score {
			f := a.finding(fmt.Sprintf("scores %d, where minimax gets at least %d against any ghost", t.last.Score(), value.score))
			f.Cause, f.Guess = wrongValue.cause, wrongValue.text
			if !d.exact {
				f.Guess = "It stops at a fixed depth, and the best line is longer. The assignment's minimax searches to the end of the game."
			}
			return f
		}
	case d.plans && x.claim != "" && x.claim != "dfs":
		if best := x.leastCost(start); best >= 0 && t.cost(len(t.turns), &t.last) > best {
			x.watchAgain(t)
			return a.finding(t.shortfall(best))
		}
	}
	return nil
}

// leastCost returns the cost of the best plan as the agent should count it, or -1 if our A* finds none.
func (x *diagnosis) leastCost(start rules.State) int {
	const mostNodes = 300_000
	if !x.byScore() {
		start.Items = start.Maze().DotsAmong(start.Items)
	}
	problem := agents.NewDotProblem(start, agents.HeuristicOption.Default, false)
	r := search.Solve(x.overall, problem, search.Options{Algorithm: search.AStar, MaxNodes: mostNodes}, nil)
	if r.Status != search.Found {
		return -1
	}
	return int(r.Cost)
}

// watchAgain adds a search's failed game to the trials, where it can be shrunk and explained.
func (x *diagnosis) watchAgain(t *trial) {
	if measurable(&t.first().from) {
		x.runTasks([]task{{maze: t.maze, steps: x.given.Info.MaxSteps, nodes: mostWatched, byScore: t.byScore}}, 0)
	}
}

// spareHeuristic matches the two of three files that the handouts of 2019 to 2021 allow to fail.
var spareHeuristic = regexp.MustCompile(`(?i)^hminimax[12]\.py$`)

// checkDefeat decides whether an agent that was caught or went round in circles is to blame.
func (x *diagnosis) checkDefeat(d requirements, a assignedGame, t *trial, f *games.Finding) *games.Finding {
	value := x.solve(t.first().from)
	ours := x.ourScore(a)
	edition := x.config().Edition
	switch {
	case value.wins && a.ghost() != "":
		f.Fact += " A win can be forced there."
	case value.wins:
	case ours == nil || value.known && a.origin != ofCourse:
		return undecided(f, "That is no fault, as we know of no sure way to win there.")
	default:
		f.Fact += fmt.Sprintf(" Our hminimax wins that game with %.0f.", ours.Score)
	}
	if d.facesGhosts {
		why := whyDefeated(d, t)
		f.Cause, f.Guess = why.cause, why.text
	}
	switch {
	case a.origin == ofOurs && !d.exact:
		return undecided(f, notTheCourses)
	case (edition == rules.Edition2019 || edition == rules.Edition2020) && spareHeuristic.MatchString(filepath.Base(x.given.Setup.Agents[0])):
		return undecided(f, "That is no fault, as the handout lets the second and the third heuristic fail.")
	}
	return f
}

func whyDefeated(d requirements, t *trial) guess {
	switch {
	case d.exact:
		return wrongValue
	case t.end == caught:
		return guess{"trapped", "It goes where the ghost can corner it, and sees that too late. Search deeper while the ghost is near, or let the evaluation count a dead end against a position."}
	}
	return horizonEffect
}

// ourScore returns how the built-in H-minimax did in a game, or nil if it did not win. It is not told how the ghosts move.
func (x *diagnosis) ourScore(a assignedGame) *games.Player {
	f := *a.fixture
	s := games.Setup{Agents: []string{treeagent.HMinimax}, Layout: f.Setup.Layout, Options: f.Setup.Options, Seed: f.Setup.Seed, MaxSteps: mostIdleTurns}
	if f.Layout.OnDisk() { // it may lie beside the student's file
		s.Layout = f.Layout.Source
	}
	ours, err := f.Another(s)
	if err != nil {
		return nil
	}
	result, err := ours.Run(x.overall, games.Conduct{})
	if err != nil || result.Players[0].Outcome != games.Win {
		return nil
	}
	return &result.Players[0]
}
