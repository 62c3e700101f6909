package search

import (
	"context"
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/frontier/frontier/algorithms/trace"
)

// graph is a problem given as lists. It starts at 0.
type graph struct {
	edges [][]Step[int]
	goal  int
	h     []float64
	calls []int // the states whose successors were asked for
}

func (g *graph) Start() int             { return 0 }
func (g *graph) Key(n int) int          { return n }
func (g *graph) IsGoal(n int) bool      { return n == g.goal }
func (g *graph) Estimate(n int) float64 { return g.h[n] }

func (g *graph) Successors(n int, into []Step[int]) []Step[int] {
	g.calls = append(g.calls, n)
	return append(into, g.edges[n]...)
}

func newGraph(size, goal int, edges ...[3]int) *graph {
	g := &graph{edges: make([][]Step[int], size), goal: goal, h: make([]float64, size)}
	for i, e := range edges {
		g.edges[e[0]] = append(g.edges[e[0]], Step[int]{State: e[1], Action: int32(i), Cost: float64(e[2])})
	}
	return g
}

// toGoal is Bellman-Ford: the truth that the searches are held to.
func (g *graph) toGoal(cost func(Step[int]) float64) []float64 {
	d := slices.Repeat([]float64{math.Inf(1)}, len(g.edges))
	d[g.goal] = 0
	for range g.edges {
		for n, steps := range g.edges {
			for _, step := range steps {
				d[n] = min(d[n], cost(step)+d[step.State])
			}
		}
	}
	return d
}

func byCost(s Step[int]) float64 { return s.Cost }
func bySteps(Step[int]) float64  { return 1 }

// drawGraph draws a graph whose heuristic is admissible but seldom consistent.
func drawGraph(t *rapid.T) *graph {
	size := rapid.IntRange(1, 9).Draw(t, "size")
	var edges [][3]int
	for range rapid.IntRange(size, 3*size).Draw(t, "edges") {
		end := rapid.IntRange(0, size-1)
		edges = append(edges, [3]int{end.Draw(t, "from"), end.Draw(t, "to"), rapid.IntRange(0, 9).Draw(t, "cost")})
	}
	g := newGraph(size, size-1, edges...)
	for n, d := range g.toGoal(byCost) {
		if math.IsInf(d, 1) {
			g.h[n] = rapid.SampledFrom([]float64{0, 5, d}).Draw(t, "h")
		} else {
			g.h[n] = float64(rapid.IntRange(0, int(d)).Draw(t, "h"))
		}
	}
	return g
}

func drawOptions(t *rapid.T) Options {
	return Options{
		Algorithm: Algorithm(rapid.IntRange(0, int(IDAStar)).Draw(t, "algorithm")),
		Mode:      Mode(rapid.IntRange(0, int(Acyclic)).Draw(t, "mode")),
		Ties:      Ties(rapid.IntRange(0, int(LowestH)).Draw(t, "ties")),
		EarlyGoal: rapid.Bool().Draw(t, "early"),
		Weight:    rapid.SampledFrom([]float64{0, 1, 2.5}).Draw(t, "weight"),
	}
}

func TestEveryAlgorithmKeepsItsPromise(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		g, o := drawGraph(rt), drawOptions(rt)
		cheapest, fewest := g.toGoal(byCost)[0], g.toGoal(bySteps)[0]
		for o.Algorithm = BFS; o.Algorithm <= IDAStar; o.Algorithm++ {
			g.calls = nil
			r := Solve(t.Context(), g, o, nil)
			if r.Expanded != len(g.calls) {
				rt.Fatalf("%+v counts %d expansions for %d calls", o, r.Expanded, len(g.calls))
			}
			if math.IsInf(cheapest, 1) {
				if r.Status != Exhausted {
					rt.Fatalf("%+v ends with status %d where there is no path", o, r.Status)
				}
				continue
			}
			at, cost := 0, 0.0
			for _, step := range r.Path {
				if !slices.Contains(g.edges[at], step) {
					rt.Fatalf("%+v takes %+v from %d, which is no edge", o, step, at)
				}
				at, cost = step.State, cost+step.Cost
			}
			if r.Status != Found || at != g.goal || cost != r.Cost {
				rt.Fatalf("%+v gives %+v, which ends at %d for %v", o, r, at, cost)
			}
			worst := map[Algorithm]float64{UCS: 1, AStar: max(1, o.Weight), IDAStar: max(1, o.Weight)}[o.Algorithm]
			if worst > 0 && !o.EarlyGoal && cost > worst*cheapest {
				rt.Fatalf("%+v pays %v, the cheapest path %v", o, cost, cheapest)
			}
			if (o.Algorithm == BFS || o.Algorithm == IDS) && float64(len(r.Path)) != fewest {
				rt.Fatalf("%+v takes %d steps, the shortest path %v", o, len(r.Path), fewest)
			}
		}
	})
}

func TestObservingChangesNothingAndMissesNothing(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		g, o := drawGraph(rt), drawOptions(rt)
		log, made := trace.NewLog(1<<20), int32(0)
		observed := Solve(t.Context(), g, o, func(e trace.Event, _ int) {
			if e.Kind == trace.Push || e.Kind == trace.Prune {
				if e.Node != made {
					rt.Fatalf("node %d is numbered %d", made, e.Node)
				}
				made++
			}
			log.Append(e)
		})
		if plain := Solve(t.Context(), g, o, nil); !reflect.DeepEqual(observed, plain) {
			rt.Fatalf("observed %+v, unobserved %+v", observed, plain)
		}
		tally := log.Tally(log.Len())
		generated := tally.Count(trace.Push) + tally.Count(trace.Drop) + tally.Count(trace.Prune) - tally.Count(trace.Round)
		if tally.Count(trace.Expand) != observed.Expanded || generated != observed.Generated || tally.PeakFrontier != observed.PeakFrontier {
			rt.Fatalf("the trace counts %+v, the result %+v", tally, observed)
		}
	})
}

// What students write: every child goes in, and repeats are skipped on removal.
func TestGraphSearchExpandsAsTheClosedSetVersionDoes(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		g := drawGraph(rt)
		for n := range g.h {
			g.h[n] = min(g.h[n], 99)
		}
		for _, o := range []Options{
			{Algorithm: BFS}, {Algorithm: DFS, Ties: Newest}, {Algorithm: UCS}, {Algorithm: Greedy}, {Algorithm: AStar, NoReopen: true},
		} {
			var want []int
			for open := []Step[int]{{}}; len(open) > 0; {
				best := 0
				rank := func(s Step[int]) float64 {
					return map[Algorithm]float64{UCS: s.Cost, Greedy: g.h[s.State], AStar: s.Cost + g.h[s.State]}[o.Algorithm]
				}
				for i := range open {
					if o.Algorithm == DFS || rank(open[i]) < rank(open[best]) {
						best = i
					}
				}
				n := open[best]
				if open = slices.Delete(open, best, best+1); n.State == g.goal {
					break
				}
				if !slices.Contains(want, n.State) {
					want = append(want, n.State)
					for _, step := range g.edges[n.State] {
						open = append(open, Step[int]{State: step.State, Cost: n.Cost + step.Cost})
					}
				}
			}
			if o.Algorithm == DFS && g.hasParallelEdges() {
				continue // of two edges to one state we keep the first, a stack the last
			}
			g.calls = nil
			if Solve(t.Context(), g, o, nil); !slices.Equal(g.calls, want) {
				rt.Fatalf("%+v expands %v, want %v", o, g.calls, want)
			}
		}
	})
}

func (g *graph) hasParallelEdges() bool {
	for _, steps := range g.edges {
		for i, a := range steps {
			if slices.ContainsFunc(steps[:i], func(b Step[int]) bool { return a.State == b.State }) {
				return true
			}
		}
	}
	return false
}

func TestOrderOfExpansionOnABinaryTree(t *testing.T) {
	for _, c := range []struct {
		options Options
		want    []int
	}{
		{Options{Algorithm: BFS}, []int{0, 1, 2, 3, 4}},
		{Options{Algorithm: BFS, EarlyGoal: true}, []int{0, 1, 2}},
		{Options{Algorithm: BFS, Ties: Newest}, []int{0, 2, 1, 4, 3, 6}},
		{Options{Algorithm: DFS}, []int{0, 1, 3, 4, 2}},
		{Options{Algorithm: DFS, Ties: Newest, Mode: Tree}, []int{0, 2, 6}},
		{Options{Algorithm: IDS, Mode: Tree}, []int{0, 0, 1, 2}},
	} {
		g := newGraph(7, 5, [3]int{0, 1, 1}, [3]int{0, 2, 1}, [3]int{1, 3, 1}, [3]int{1, 4, 1}, [3]int{2, 5, 1}, [3]int{2, 6, 1})
		if Solve(t.Context(), g, c.options, nil); !slices.Equal(g.calls, c.want) {
			t.Errorf("%+v expands %v, want %v", c.options, g.calls, c.want)
		}
	}
}

func TestAnInconsistentHeuristicNeedsReopening(t *testing.T) {
	g := newGraph(4, 3, [3]int{0, 1, 1}, [3]int{0, 2, 3}, [3]int{1, 2, 1}, [3]int{2, 3, 3})
	g.h[1] = 4
	with := Solve(t.Context(), g, Options{Algorithm: AStar}, nil)
	without := Solve(t.Context(), g, Options{Algorithm: AStar, NoReopen: true}, nil)
	if with.Cost != 5 || without.Cost != 6 {
		t.Errorf("costs are %v with reopening and %v without, want 5 and 6", with.Cost, without.Cost)
	}
}

func TestBudgets(t *testing.T) {
	loop := newGraph(3, 2, [3]int{0, 1, 1}, [3]int{0, 0, 1}, [3]int{1, 0, 1})
	if r := Solve(t.Context(), loop, Options{Mode: Tree, MaxNodes: 100}, nil); r.Status != OutOfNodes || r.Expanded != 100 {
		t.Errorf("under a node budget: %+v", r)
	}
	if r := Solve(t.Context(), loop, Options{Mode: Tree, MaxBytes: 1 << 16}, nil); r.Status != OutOfMemory || r.Expanded > 2000 {
		t.Errorf("under a memory budget: %+v", r)
	}
	// A bushy tree that would not fit the same budget if finished branches were kept.
	if r := Solve(t.Context(), loop, Options{Algorithm: IDS, Mode: Tree, MaxBytes: 1 << 16, MaxNodes: 50_000}, nil); r.Status != OutOfNodes {
		t.Errorf("iterative deepening should need little memory: %+v", r)
	}
	line := newGraph(3, 2, [3]int{0, 1, 1}, [3]int{1, 2, 1})
	if r := Solve(t.Context(), line, Options{MaxNodes: 2}, nil); r.Status != Found {
		t.Errorf("a budget that just suffices: %+v", r)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if r := Solve(ctx, loop, Options{Mode: Tree}, nil); r.Status != Cancelled {
		t.Errorf("cancelled: %+v", r)
	}
}
