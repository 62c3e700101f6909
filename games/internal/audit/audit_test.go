package audit

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
)

// network has node 0 for its start and the last for its goal. A cost of -1 is no edge.
type network struct {
	costs [][]float64
	h     []float64
}

func (n network) Start() int             { return 0 }
func (n network) Key(s int) int          { return s }
func (n network) IsGoal(s int) bool      { return s == len(n.h)-1 }
func (n network) Estimate(s int) float64 { return n.h[s] }

func (n network) Successors(s int, into []search.Step[int]) []search.Step[int] {
	for to, cost := range n.costs[s] {
		if cost >= 0 {
			into = append(into, search.Step[int]{State: to, Cost: cost})
		}
	}
	return into
}

func audit[S any, K comparable](t *testing.T, s Subject[S, K], timeLimit time.Duration) *games.Audit {
	t.Helper()
	a := &games.Audit{Seed: 1, TimeLimit: timeLimit}
	if err := s.Run(t.Context(), a); err != nil {
		t.Fatal(err)
	}
	return a
}

func TestVerdictsEqualThoseOfFloydAndWarshall(t *testing.T) {
	const size = 6
	random, seen := rand.New(rand.NewPCG(1, 2)), map[[2]bool]int{}
	for range 500 {
		var n network
		var far [size][size]float64
		for i := range size {
			n.costs, n.h = append(n.costs, make([]float64, size)), append(n.h, float64(random.IntN(5)*min(1, size-1-i)))
			for j := range size {
				if n.costs[i][j], far[i][j] = -1, math.Inf(1); i == j {
					far[i][j] = 0
				} else if i < size-1 && random.IntN(3) == 0 {
					n.costs[i][j] = float64(random.IntN(6))
					far[i][j] = n.costs[i][j]
				}
			}
		}
		for k := range size {
			for i := range size {
				for j := range size {
					far[i][j] = min(far[i][j], far[i][k]+far[k][j])
				}
			}
		}
		admissible, consistent, states := true, true, 0
		for i := range size {
			if math.IsInf(far[0][i], 1) {
				continue
			}
			admissible, states = admissible && n.h[i] <= far[i][size-1], states+1
			for _, step := range n.Successors(i, nil) {
				consistent = consistent && n.h[i] <= step.Cost+n.h[step.State]
			}
		}
		a := audit(t, Subject[int, int]{Problem: n, Adapter: lens.SearchAdapter[int]{Label: strconv.Itoa}}, 0)
		got := [2]bool{a.Findings[0].Verdict == games.Passed, a.Findings[1].Verdict == games.Passed}
		if seen[got]++; got != [2]bool{admissible, consistent} || !a.Exhaustive || a.States != states {
			t.Fatalf("%v: admissible %v, consistent %v, %d states, but the audit is %+v", n, admissible, consistent, states, a)
		}
	}
	if len(seen) != 3 {
		t.Errorf("the kinds of heuristic met were %v", seen)
	}
}

// plane is an endless grid with its goal at the origin, so the true cost is the Manhattan distance.
type plane struct{ weight float64 }

func (plane) Start() [2]int        { return [2]int{20, -15} }
func (plane) Key(s [2]int) [2]int  { return s }
func (plane) IsGoal(s [2]int) bool { return s == [2]int{} }

func (p plane) Estimate(s [2]int) float64 {
	return p.weight * float64(max(s[0], -s[0])+max(s[1], -s[1]))
}

func (plane) Successors(s [2]int, into []search.Step[[2]int]) []search.Step[[2]int] {
	for _, d := range [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
		into = append(into, search.Step[[2]int]{State: [2]int{s[0] + d[0], s[1] + d[1]}, Cost: 1})
	}
	return into
}

func TestALargeSpaceIsSampledAndSaysSo(t *testing.T) {
	adapter := lens.SearchAdapter[[2]int]{Label: func([2]int) string { return "a cell" }}
	a := audit(t, Subject[[2]int, [2]int]{Problem: plane{1}, Adapter: adapter}, 0)
	if a.Exhaustive || len(a.Points) < 10 || a.Findings[0].Verdict != games.Passed || !strings.Contains(a.Findings[0].Fact, "no proof") {
		t.Errorf("%+v", a)
	}
	for _, p := range a.Points {
		if p.H != p.Cost {
			t.Errorf("a cost of %v is given as %v", p.H, p.Cost)
		}
	}
	a = audit(t, Subject[[2]int, [2]int]{Problem: plane{1.5}, Adapter: adapter}, 0)
	if f := a.Findings[0]; f.Verdict != games.Faulty || !strings.Contains(f.Fact, "h is 1.5 but the rest costs 1") {
		t.Errorf("%+v", f)
	}
}

func TestASlowHeuristicIsSampled(t *testing.T) {
	n := network{[][]float64{{-1, 1, -1}, {-1, -1, 1}, {-1, -1, -1}}, make([]float64, 3)}
	a := audit(t, Subject[int, int]{Problem: n, Estimates: func([]int) ([]float64, error) {
		time.Sleep(time.Millisecond)
		return []float64{0}, nil
	}}, time.Nanosecond)
	if a.Exhaustive || a.States != 1 {
		t.Errorf("%+v", a)
	}
}

// coarse is a network whose key takes the nodes 1 and 2 for one.
type coarse struct{ network }

func (coarse) Key(s int) int { return []int{0, 1, 1, 3, 4}[s] }

// Its h is exact. Only by taking node 2 for node 1 does node 3 seem to be two steps from the goal.
func TestMergedStatesAreNoEvidence(t *testing.T) {
	n := network{h: []float64{2, 1, 5, 6, 0}, costs: [][]float64{
		{-1, 1, -1, 1, -1}, {-1, -1, -1, -1, 1}, {-1, -1, -1, -1, 5}, {-1, -1, 1, -1, -1}, nil,
	}}
	for h, want := range map[float64]games.Verdict{6: games.Passed, 7: games.Faulty} {
		n.h[3] = h
		a := audit(t, Subject[int, int]{Problem: coarse{n}, Adapter: lens.SearchAdapter[int]{Label: strconv.Itoa}}, 0)
		if h == 6 && a.Findings[0].Verdict != want || a.Findings[1].Verdict != want {
			t.Errorf("with h = %v at node 3: %+v", h, a.Findings)
		}
	}
}
