package tour

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/games/textbook"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/live/livetest"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

var catalog = games.Catalog{pacman.Game{}, textbook.Game{}}

// claims writes each lesson's text anew, with its figures measured on the lesson's own
// problems, and holds what it says in words. A lesson cannot change without its test.
var claims = map[string]func(p proof) string{
	"depth-first": func(p proof) string {
		dfs, bfs := p.search(p.left), p.search(p.right)
		p.hold("DFS stops at its first goal", dfs.goals == 1)
		p.hold("BFS goes level by level", slices.IsSortedFunc(bfs.expanded, func(a, b lens.SearchRow) int { return a.Depth - b.Depth }))
		p.hold("BFS is shorter and dearer", bfs.goal.Depth < dfs.goal.Depth && len(bfs.expanded) > len(dfs.expanded))
		p.press([]string{"d"}, "First real difference")
		return fmt.Sprintf("Depth-first search keeps the first plan that it stumbles on, and here that has %d steps. "+
			"Breadth-first search tries every shorter path first, and finds one of %d. It pays with %d expansions against %d. "+
			"Press d to see where the two first differ.", dfs.goal.Depth, bfs.goal.Depth, len(bfs.expanded), len(dfs.expanded))
	},
	"cheapest": func(p proof) string {
		bfs, ucs := p.search(p.left), p.search(p.right)
		p.hold("UCS goes by g", slices.IsSortedFunc(ucs.expanded, func(a, b lens.SearchRow) int { return int(a.G - b.G) }))
		p.hold("the fewest steps cost more", bfs.goal.Depth < ucs.goal.Depth && bfs.goal.G > ucs.goal.G)
		p.press([]string{"tab"}, "bfs · Frontier", "ucs · Frontier")
		return fmt.Sprintf("Breadth-first search counts edges, and reaches %s in %d of them at a cost of %v. "+
			"Uniform-cost search always takes the lowest cost so far, g, and finds %d edges that cost %v. Press tab to see the two frontiers.",
			bfs.goal.Label, bfs.goal.Depth, bfs.goal.G, ucs.goal.Depth, ucs.goal.G)
	},
	"heuristic": func(p proof) string {
		bfs, astar := p.search(p.left), p.search(p.right)
		p.hold("the plans are as short", bfs.goal.Depth == astar.goal.Depth)
		p.hold("no f is above the plan's cost", !slices.ContainsFunc(astar.expanded, func(n lens.SearchRow) bool { return n.G+n.H > astar.goal.G }))
		return fmt.Sprintf("Both searches find a plan of %d steps. Breadth-first search expands %s nodes for it, and A* only %d. "+
			"A* adds to the cost so far an estimate of the rest, and never expands a node whose sum is above %[1]d.", bfs.goal.Depth, text.Count(len(bfs.expanded)), len(astar.expanded))
	},
	"inadmissible": func(p proof) string {
		sum, tree, best := p.search(p.left), p.search(p.right), p.search(p.with("bfs", "")).goal.Depth
		p.hold("only the sum overestimates, and misleads", sum.expanded[0].H > float64(best) && tree.expanded[0].H <= float64(best) && sum.goal.Depth > best)
		return fmt.Sprintf("Adding up the distances to all the dots looks like a fair estimate, but at the start it says %v where %d steps will do. "+
			"With it, A* returns a plan of %d steps. The spanning tree says %v there, and leads to the plan of %d.",
			sum.expanded[0].H, best, sum.goal.Depth, tree.expanded[0].H, tree.goal.Depth)
	},
	"reopening": func(p proof) string {
		astar := p.search(p.left)
		named := func(name string) []lens.SearchRow {
			return slices.DeleteFunc(slices.Clone(astar.expanded), func(n lens.SearchRow) bool { return n.Label != name })
		}
		a, c := named("A")[0], named("C")
		p.hold("h is admissible", len(p.left.Warnings()) == 0)
		p.hold("h is not consistent", a.H-c[1].H > c[1].G-a.G)
		p.press(nil, "Breakpoint again", "Expanded C: its f = 2 + 0")
		return fmt.Sprintf("This h never overestimates, but it drops by %v along the edge from A to C, which costs %v: it is not consistent. "+
			"So A* first expanded C with g = %v, and here expands it again with g = %v. Without that second look it would pay %v for a path, not %v.",
			a.H-c[1].H, c[1].G-a.G, c[0].G, c[1].G, p.search(p.with("astar:reopen=false", "")).goal.G, astar.goal.G)
	},
	"cut": func(p proof) string {
		tree := p.tree(p.left)
		for _, leaves := range []string{"4, 6", "-1000, -1000", "1000, 1000", "1000, -1000"} {
			changed := strings.Replace(p.left.Layout.Text, "4, 6]", leaves+"]", 1)
			p.hold("minimax chooses as before with "+changed, strings.Contains(changed, leaves+"]") && p.tree(p.with("minimax", changed)).move == tree.move)
		}
		_, second := tree.values["c2"]
		_, third := tree.values["c3"]
		p.hold("two leaves are not read", !second && !third && tree.leaves == 7)
		p.press(nil, "Breakpoint cut", "at C")
		return fmt.Sprintf("MAX is already sure of %v, by way of B. At C the first reply is worth %v, so MIN can hold C to %v or less. "+
			"Whatever the other two leaves of C hold, MAX will choose as before, so they are never read.", tree.values["B"], tree.values["c1"], tree.values["C"])
	},
	"move-order": func(p proof) string {
		best, worst, whole := p.tree(p.left), p.tree(p.right), p.tree(p.with("minimax", ""))
		mirrored := []rune(strings.NewReplacer("[", "]", "]", "[", " ", "").Replace(p.right.Layout.Text))
		slices.Reverse(mirrored)
		p.hold("one tree is the other reversed", string(mirrored) == strings.ReplaceAll(p.left.Layout.Text, " ", ""))
		v := whole.values
		p.hold("the best move is first everywhere", v["A"] == v["B"] && v["B"] == v["b1"] && v["C"] == v["c1"] && v["D"] == v["d1"])
		p.hold("the other order cuts nothing, for the same value", worst.leaves == whole.leaves && best.values["A"] == worst.values["A"])
		return fmt.Sprintf("This is one tree twice, with its moves in opposite orders, and alpha-beta finds the value %v in both. "+
			"With the best move first everywhere, it reads %d of the %d leaves. With the best move last, it cuts nothing.", v["A"], best.leaves, whole.leaves)
	},
	"horizon": func(p proof) string {
		near, far, truth := p.tree(p.left), p.tree(p.right), p.tree(p.with("minimax", ""))
		p.hold("the deeper search is right, and one move deeper", far.move == truth.move && far.values[near.move] == truth.values[near.move] && far.limit == near.limit+1)
		return fmt.Sprintf("Looking %v moves ahead, the search must trust its estimates, and chooses %s for %v. One move deeper it sees that %[2]s is worth %[4]v, and chooses %s for %v.",
			near.limit, near.move, near.values["A"], far.values[near.move], far.move, far.values["A"])
	},
	"bayes": func(p proof) string {
		first := 0.9 * 0.5 / (0.9*0.5 + 0.2*0.5) // the umbrella world, by hand
		predicted := 0.7*first + 0.3*(1-first)
		second := 0.9 * predicted / (0.9*predicted + 0.2*(1-predicted))
		p.press(nil, fmt.Sprintf("rain gets %.3f × 0.7 + %.3f × 0.3 = %.3f", first, 1-first, predicted))
		p.press([]string{"right", "right"}, "reading yes", fmt.Sprintf("= %.3f", second))
		return fmt.Sprintf("One umbrella had raised the belief in rain to %.3f. A day has passed and the weather may have turned, so predicting lowers it to %.3f. "+
			"Press → twice, and a second umbrella raises it to %.3f.", first, predicted, second)
	},
	"sensor": func(p proof) string {
		readings := p.lesson.opening.Step / 3
		narrow, narrowBits := p.belief(p.left, readings)
		wide, wideBits := p.belief(p.right, readings)
		p.hold("the wide sonar leaves more open", wide > narrow)
		p.press(nil, "entropy "+text.Number(narrowBits)+" bits", "entropy "+text.Number(wideBits)+" bits")
		p.screen.Resize(160, 50)
		p.press([]string{"t"}, "truth (")
		return fmt.Sprintf("Each filter has had %d readings of a hidden ghost. The narrow sonar has left %s possible, and the wide one %d. "+
			"In entropy that is %s bits against %s. Press t to see where the ghost really is.", readings, text.Plural(narrow, "cell"), wide, text.Number(narrowBits), text.Number(wideBits))
	},
}

func TestEveryClaimOfEveryLesson(t *testing.T) {
	lessons, err := BuiltIn(catalog)
	if err != nil || len(lessons) != len(claims) {
		t.Fatalf("%d lessons have %d tests: %v", len(lessons), len(claims), err)
	}
	for i, lesson := range lessons {
		t.Run(lesson.Name, func(t *testing.T) {
			p := proof{t, lesson, lesson.fixture, lesson.opening.Versus, uitest.Start(t, uitest.Plain(), New(lessons, i))}
			p.screen.See(lesson.Title, lesson.Text, "paused") // all of it fits 80 by 24
			if measured := claims[lesson.Name](p); measured != lesson.Text {
				t.Errorf("the lesson says\n%s\nbut it is so:\n%s", lesson.Text, measured)
			}
		})
	}
}

// proof is the means of testing one lesson, which is open on its screen.
type proof struct {
	t           *testing.T
	lesson      Lesson
	left, right *games.Fixture
	screen      *uitest.Driver
}

func (p proof) hold(claim string, holds bool) {
	if p.t.Helper(); !holds {
		p.t.Errorf("it is not so that %s", claim)
	}
}

func (p proof) press(keys []string, texts ...string) {
	p.t.Helper()
	p.screen.Press(keys...)
	p.screen.See(texts...)
}

// with returns the lesson's problem, or another, for another agent.
func (p proof) with(agent, layout string) *games.Fixture {
	if layout == "" {
		layout = p.left.Setup.Layout
	}
	return livetest.Prepare(p.t, p.left.Game, agent, layout)
}

type searched struct {
	expanded []lens.SearchRow
	goal     lens.SearchRow
	goals    int
}

func (p proof) search(f *games.Fixture) (s searched) {
	recording := livetest.FirstTurn(p.t, f).Recording.(*lens.SearchRecording)
	for position := 1; position <= recording.Len(); position++ {
		if e := recording.Event(position); e.Kind == trace.Expand {
			s.expanded = append(s.expanded, recording.Node(e.Node))
		} else if e.Kind == trace.Goal {
			s.goal, s.goals = recording.Node(e.Node), s.goals+1
		}
	}
	return s
}

// valued is the last round of a search of a game tree.
type valued struct {
	values map[string]float64
	leaves int
	limit  float64
	move   string
}

func (p proof) tree(f *games.Fixture) (v valued) {
	recording := livetest.FirstTurn(p.t, f).Recording.(*lens.TreeRecording)
	for position := 1; position <= recording.Len(); position++ {
		switch e := recording.Event(position); e.Kind {
		case trace.Round:
			v = valued{values: map[string]float64{}, limit: e.A}
		case trace.Leaf:
			v.values[recording.Node(e.Node).Label], v.leaves = e.A, v.leaves+1
		case trace.Return:
			v.values[recording.Node(e.Node).Label] = e.A
		case trace.Decide:
			v.move = recording.Node(e.Node).Label
		}
	}
	return v
}

// belief returns how many hypotheses are possible after some readings, and their entropy.
func (p proof) belief(f *games.Fixture, readings int) (possible int, bits float64) {
	match, err := f.Start(games.Conduct{})
	if err != nil {
		p.t.Fatal(err)
	}
	defer match.Close()
	var v lens.BeliefView
	for len(v.History) <= readings && !match.Over() {
		watch := &lens.Watch{}
		_ = match.Step(p.t.Context(), games.StepInput{Watch: watch})
		v = watch.Recording().(*lens.BeliefRecording).View(watch.Recording().Len(), -1)
	}
	for _, probability := range v.Belief {
		if probability > 0 {
			possible, bits = possible+1, bits-probability*math.Log2(probability)
		}
	}
	return possible, bits
}
