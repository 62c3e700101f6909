package lens

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/scene"
)

// hops is a ring of numbers with uneven costs and an erratic heuristic, so that a
// search on it evicts, reopens and ties.
type hops struct{ size int }

func (hops) Start() int             { return 1 }
func (hops) Key(n int) int          { return n }
func (hops) IsGoal(n int) bool      { return n == 0 }
func (hops) Estimate(n int) float64 { return float64(n * 7 % 5) }

func (h hops) Successors(n int, into []search.Step[int]) []search.Step[int] {
	for i, next := range []int{n + 1, 3 * n, n / 2} {
		into = append(into, search.Step[int]{State: max(1, next) % h.size, Action: int32(i), Cost: float64(1 + (n+i)%3)})
	}
	return into
}

var numbers = SearchAdapter[int]{
	Label:  strconv.Itoa,
	Action: func(_ int, a int32) string { return []string{"Adding", "Tripling", "Halving"}[a] },
	Place:  func(n int) (scene.Point, uint64) { return scene.At(n, 0), 0 },
	Scene:  func(path []int) scene.Scene { return scene.Scene{Focus: scene.At(path[len(path)-1], len(path))} },
}

func TestEveryViewIsTheFrontierAsItStood(t *testing.T) {
	type node struct {
		id, state, depth int
		g, h             float64
	}
	for algorithm := search.BFS; algorithm <= search.IDAStar; algorithm++ {
		for ties := search.Oldest; ties <= search.LowestH; ties++ {
			o := search.Options{Algorithm: algorithm, Ties: ties, MaxNodes: 1500}
			var w Watch
			record := WatchSearch(&w, o, numbers)
			var made, waiting []node
			stood := map[int][]node{}
			position := 0
			search.Solve(t.Context(), hops{5003}, o, func(e trace.Event, state int) {
				record(e, state)
				order := func(a, b node) int {
					pa, ta := o.Rank(a.g, a.h, a.depth)
					pb, tb := o.Rank(b.g, b.h, b.depth)
					if ties == search.Newest {
						a, b = b, a
					}
					return cmp.Or(cmp.Compare(pa, pb), cmp.Compare(ta, tb), a.id-b.id)
				}
				switch e.Kind {
				case trace.Push, trace.Prune:
					n := node{len(made), state, 0, e.A, e.B}
					if e.Parent != trace.None {
						n.depth = made[e.Parent].depth + 1
					}
					if made = append(made, n); e.Kind == trace.Push {
						i, _ := slices.BinarySearchFunc(waiting, n, order)
						waiting = slices.Insert(waiting, i, n)
					}
				case trace.Pop, trace.Evict:
					i := slices.Index(waiting, made[e.Node])
					if e.Kind == trace.Pop && i != 0 {
						t.Fatalf("%+v pops the node of rank %d", o, i)
					}
					waiting = slices.Delete(waiting, i, i+1)
				}
				if position++; position%97 == 0 {
					stood[position] = slices.Clone(waiting)
				}
			})
			for position, want := range stood {
				v := w.Recording().(*SearchRecording).View(SearchQuery{Position: position, First: 2, Rows: 5, Selected: 3})
				var got, wanted []string
				for _, row := range v.Frontier {
					got = append(got, fmt.Sprint(row.Label, " ", row.G))
				}
				for _, n := range want[min(2, len(want)):min(7, len(want))] {
					wanted = append(wanted, fmt.Sprint(n.state, " ", n.g))
				}
				if !slices.Equal(got, wanted) || v.Waiting != len(want) {
					t.Fatalf("%+v at %d shows %v of %d, want %v of %d", o, position, got, v.Waiting, wanted, len(want))
				}
				if len(want) > 3 && v.Scene.Focus != scene.At(want[3].state, want[3].depth+1) {
					t.Fatalf("%+v at %d puts %v on the board, want %+v", o, position, v.Scene.Focus, want[3])
				}
				shaded := slices.DeleteFunc(v.Scene.Shades, func(s scene.Shade) bool { return s.Role != scene.Frontier })
				if len(shaded) != len(want) {
					t.Fatalf("%+v at %d shades %d places for %d nodes", o, position, len(shaded), len(want))
				}
			}
		}
	}
}

func TestRecordingEndsAtItsLimit(t *testing.T) {
	full := 0
	w := Watch{MaxSteps: 3, Full: func() { full++ }}
	result := search.Solve(t.Context(), hops{101}, search.Options{}, WatchSearch(&w, search.Options{}, numbers))
	if recording := w.Recording(); recording.StepAt(recording.Len()) != 3 || !recording.Truncated() || full != 1 || result.Status != search.Found {
		t.Errorf("%d steps recorded, Full called %d times, status %d", recording.StepAt(recording.Len()), full, result.Status)
	}
}

func ExampleWatchSearch() {
	var w Watch
	o := search.Options{Algorithm: search.AStar}
	search.Solve(context.Background(), hops{5}, o, WatchSearch(&w, o, numbers))
	recording := w.Recording()
	for step := 1; step <= recording.StepAt(recording.Len()); step++ {
		fmt.Println(recording.Line(recording.End(step), false).Sentence)
	}
	// Output:
	// Expanded 1: it was the only node in the frontier, with f = 0 + 2 = 2. Added 2 successors; dropped 1 already explored.
	// Expanded 3: its f = 3 + 1 = 4 was the lowest. Added 1 successor; dropped 1 already in the frontier and 1 already explored.
	// Expanded 2: its f = 2 + 4 = 6 was the lowest. Added nothing; dropped 3 already explored.
	// Expanded 4: its f = 4 + 3 = 7 was the lowest. Added 1 successor; dropped 2 already explored.
	// Took 0: its f = 6 + 0 = 6 was the lowest. It is a goal: the path has 3 steps and costs 6.
}
