package lens

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/scene"
)

func TestTheDrawnTreeIsTheTextbooks(t *testing.T) {
	r := watchTwoPly(t, adversarial.Options{Prune: true})
	d := r.Diagram(DiagramQuery{Position: r.Len(), Focus: trace.None, Width: 80, Levels: 3})
	var got []string
	for _, n := range d.Nodes {
		got = append(got, strings.Join(strings.Fields(n.Mover.Name+" "+n.Edge+" "+n.Value+" "+n.Note), " "))
	}
	want := []string{"3", "MAX a 3", "MIN aa 3", "MIN ab 12", "MIN ac 8", "MAX b ≤2", "MIN ba 2", "MIN bb cut", "MIN bc cut", "MAX c 2", "MIN ca 14", "MIN cb 5", "MIN cc 2"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// checkDiagram writes a diagram on squared paper, and fails if two texts touch or one leaves the paper.
func checkDiagram(t *testing.T, d Diagram, q DiagramQuery) {
	t.Helper()
	taken := map[[2]int]bool{}
	write := func(row, left int, text string) {
		for x := left; x < left+len([]rune(text)); x++ {
			if taken[[2]int{row, x}] || x < 0 || x >= q.Width {
				t.Fatalf("%+v: no room for %q in %+v", q, text, d.Nodes)
			}
			taken[[2]int{row, x}] = true
		}
	}
	for i, n := range d.Nodes {
		write(3*n.Level-1, n.Left(n.Edge), n.Edge)
		write(3*n.Level, n.MarkLeft(), strings.TrimSpace(n.marked()+"  "+n.Aside))
		write(3*n.Level+1, n.Left(n.Note), n.Note)
		if n.Level >= q.Levels || i > 0 && d.Nodes[n.Parent].Level != n.Level-1 {
			t.Fatalf("%+v: node %d is at level %d", q, i, n.Level)
		}
		if i > 0 {
			write(3*n.Level-2, n.X, "|")
		}
	}
	if !slices.ContainsFunc(d.Nodes, func(n DiagramNode) bool { return n.Current }) {
		t.Fatalf("%+v: the node of the step is not among %+v", q, d.Nodes)
	}
}

// counting is a game in which each move adds to a number, so that many lines meet. At 9 it starts again from 0.
type counting struct{}

type count struct{ total, ply int }

func (counting) ToMove(c count) adversarial.Player { return adversarial.Player(c.ply % 2) }
func (counting) Key(c count) count                 { return count{c.total, c.ply % 2} }
func (counting) Value(c count) float64             { return float64(c.total * 37 % 11) }

func (counting) Successors(c count, into []adversarial.Step[count]) []adversarial.Step[count] {
	for add := range 2 + c.total%5 {
		into = append(into, adversarial.Step[count]{State: count{(c.total + add + 1) % 9, c.ply + 1}, Action: int32(add + 1)})
	}
	return into
}

func watchCounting(t *testing.T, o adversarial.Options) *TreeRecording {
	var w Watch
	adversarial.Search(t.Context(), counting{}, count{}, o, WatchTree(&w, TreeSearch{Prunes: o.Prune, Limited: true}, TreeAdapter[count]{
		Label:  func(c count) string { return strconv.Itoa(c.total) },
		Action: func(_ count, add int32) string { return fmt.Sprint("+", add) },
		Mover:  func(c count) string { return []string{"Ann", "Bob"}[c.ply%2] },
		Scene:  func([]count, iter.Seq2[count, TreeNode]) scene.Scene { return scene.Scene{} },
	}))
	return w.Recording().(*TreeRecording)
}

func TestEveryDiagramFitsAndShowsTheStep(t *testing.T) {
	var w Watch
	o := search.Options{Algorithm: search.IDAStar, MaxNodes: 60}
	search.Solve(t.Context(), hops{5003}, o, WatchSearch(&w, o, numbers))
	type drawable interface {
		Len() int
		Diagram(DiagramQuery) Diagram
	}
	for _, r := range []drawable{w.Recording().(*SearchRecording), watchCounting(t, adversarial.Options{Prune: true, Depth: 4})} {
		for position := 1; position <= r.Len(); position++ {
			q := DiagramQuery{Position: position, Focus: trace.None, Width: 34 + position*7%100, Levels: 1 + position%6}
			checkDiagram(t, r.Diagram(q), q)
		}
	}
}

func TestAnEdgeBelongsToThePlayerWhoMakesIt(t *testing.T) {
	r := watchCounting(t, adversarial.Options{Depth: 2})
	d := r.Diagram(DiagramQuery{Position: r.Len(), Focus: trace.None, Width: 100, Levels: 3})
	if got := fmt.Sprint(d.Movers); got != "[[] [{Ann 0}] [{Bob 1}]]" {
		t.Errorf("the movers are %s", got)
	}
	if say := r.Line(r.End(2), false).Sentence; !strings.HasPrefix(say, "At Ann's +1 1, Bob (MIN) has 3 moves") {
		t.Error(say)
	}
}

func TestCyclesAndSecondExpansionsOfAGameTreeAreSaid(t *testing.T) {
	r := watchCounting(t, adversarial.Options{Depth: 5})
	seen, cycles, repeats := map[string]bool{}, 0, 0
	for step := 1; step <= r.StepAt(r.Len()); step++ {
		line := r.Line(r.End(step), false)
		if line.Kind != "expand" {
			continue
		}
		var keys []string
		for ply, node := range r.pathTo(r.Event(r.End(step-1) + 1).Node) {
			keys = append(keys, fmt.Sprint(r.label(node), "/", ply%2))
		}
		key := keys[len(keys)-1]
		cycle := slices.Index(keys, key) < len(keys)-1
		again := seen[key] && !cycle
		if cycle != strings.Contains(line.Sentence, "cycle") || again != strings.Contains(line.Sentence, "expanded before") {
			t.Fatalf("after %v: %s", keys, line.Sentence)
		}
		seen[key] = true
		if cycle {
			cycles++
		} else if again {
			repeats++
		}
	}
	if cycles == 0 || repeats == 0 {
		t.Errorf("%d cycles and %d repeats", cycles, repeats)
	}
}

func TestCyclesAndSecondExpansionsOfASearchAreSaid(t *testing.T) {
	for _, o := range []search.Options{
		{Algorithm: search.AStar, Weight: 3}, {Algorithm: search.IDAStar}, {Algorithm: search.BFS, Mode: search.Tree}, {Algorithm: search.UCS, Mode: search.Acyclic},
	} {
		o.MaxNodes = 400
		var w Watch
		search.Solve(t.Context(), hops{5003}, o, WatchSearch(&w, o, numbers))
		r := w.Recording().(*SearchRecording)
		seen, repeats := map[string]int{}, 0
		for position := 1; position <= r.Len(); position++ {
			e := r.Event(position)
			if e.Kind == trace.Round {
				clear(seen)
			}
			if e.Kind != trace.Expand {
				continue
			}
			label, say := r.label(e.Node), r.Line(r.End(r.StepAt(position)), false).Sentence
			cycle := slices.ContainsFunc(r.pathTo(e.Node), func(n int32) bool { return n != e.Node && r.label(n) == label })
			if (seen[label] == 1) != strings.Contains(say, "second expansion") || cycle != strings.Contains(say, "gone round a cycle") ||
				(seen[label] > 1) != strings.Contains(say, fmt.Sprintf("expanded %d times before", seen[label])) {
				t.Fatalf("%+v, after %d expansions of it: %s", o, seen[label], say)
			}
			repeats += min(1, seen[label])
			seen[label]++
		}
		if repeats == 0 {
			t.Errorf("%+v expands nothing twice", o)
		}
	}
}

// leaves is twoPly with other values. Those below 0 are lost games.
type leaves struct {
	twoPly
	values [9]float64
}

func (l leaves) Value(s string) float64 { return l.values[3*(s[0]-'a')+s[1]-'a'] }

func TestTiesAndForcedLossesAreSaid(t *testing.T) {
	for _, c := range []struct {
		values [9]float64
		prune  bool
		want   string
	}{
		{[9]float64{3, 4, 5, 1, 9, 9, 2, 2, 2}, true, "MAX chooses a, worth 3. No deeper search could change that."},
		{[9]float64{3, 4, 5, 9, 9, 3, 2, 2, 2}, true, "MAX chooses a, worth 3. No deeper search could change that. It ties with b, and a tie goes to the move tried first."},
		{[9]float64{3, 4, 5, 3, 9, 9, 3, 3, 3}, false, "MAX chooses a, worth 3. No deeper search could change that. It ties with b and c, and a tie goes to the move tried first."},
		{[9]float64{3, 4, 5, 3, 1, 9, 2, 2, 2}, true, "MAX chooses a, worth 3. No deeper search could change that. It may tie with b, where a cut left 3 as only a bound."},
		{[9]float64{-3, 4, 5, 9, -1, 9, 2, 2, -2}, true, "MAX chooses b, worth -1. It is a forced loss: every move loses to perfect play, and this one loses least."},
		{[9]float64{-3, 4, 5, 9, -1, 9, 2, 2, 2}, true, "MAX chooses c, worth 2. No deeper search could change that."},
	} {
		var w Watch
		game := leaves{values: c.values}
		adversarial.Search(t.Context(), game, "", adversarial.Options{Prune: c.prune}, WatchTree(&w, TreeSearch{Prunes: c.prune}, TreeAdapter[string]{
			Label: func(s string) string { return s },
			Lost:  func(s string) bool { return game.Value(s) < 0 },
		}))
		r := w.Recording()
		if got := r.Line(r.Len(), false).Sentence; got != c.want {
			t.Errorf("%v: %s", c.values, got)
		}
		if say := r.Line(r.End(6), false).Sentence; strings.Contains(say, "a forced loss") != (c.values[0] < 0) {
			t.Errorf("%v: %s", c.values, say)
		}
	}
}
