package agents

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/frontier/frontier/games/pacman/internal/rules"
)

func DrawLayout(t *rapid.T) string {
	return fmt.Sprintf("generated:width=%d,height=%d,dots=%d,loops=%d,seed=%d",
		rapid.IntRange(7, 12).Draw(t, "width"), rapid.IntRange(5, 9).Draw(t, "height"), rapid.IntRange(1, 5).Draw(t, "dots"),
		rapid.IntRange(0, 100).Draw(t, "loops"), rapid.IntRange(1, 1e6).Draw(t, "seed"))
}

// ShortestTour tries every order of the dots left.
func ShortestTour(m *rules.Maze, from rules.Spot, dots []rules.Spot) int32 {
	best, distance := int32(0), m.DistancesFrom(from)
	for i, dot := range dots {
		if tour := distance[dot] + ShortestTour(m, dot, slices.Delete(slices.Clone(dots), i, i+1)); i == 0 || tour < best {
			best = tour
		}
	}
	return best
}

// A heuristic that is 0 at the goals and consistent on every edge is admissible;
// the start is held to brute force as well.
func TestHeuristicsAreConsistentAndRanked(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		start, byScore := StartOf(t, DrawLayout(rt)), rapid.Bool().Draw(rt, "byScore")
		weaker := map[DotState]float64{}
		for _, name := range []string{"zero", "farthest", "mst"} {
			p := NewDotProblem(start, name, byScore)
			if h := p.heuristic(start.At, &p.Sets[0]); h > ShortestTour(p.Maze, start.At, p.Maze.Items) {
				rt.Fatalf("%s overestimates the start at %d", name, h)
			}
			seen := map[DotState]bool{p.Initial: true}
			for queue := []DotState{p.Initial}; len(queue) > 0; queue = queue[1:] {
				s := queue[0]
				h := p.Estimate(s)
				if p.IsGoal(s) && h != 0 || h < weaker[s] {
					rt.Fatalf("%s gives %v at %v, where a weaker one gives %v", name, h, s, weaker[s])
				}
				weaker[s] = h
				for _, step := range p.Successors(s, nil) {
					if h > step.Cost+p.Estimate(step.State) {
						rt.Fatalf("%s falls from %v to %v over a step of cost %v", name, h, p.Estimate(step.State), step.Cost)
					}
					if !seen[step.State] {
						seen[step.State], queue = true, append(queue, step.State)
					}
				}
			}
		}
	})
}

func TestTheSumOfDistancesOverestimates(t *testing.T) {
	maze, err := rules.ParseMaze("row.lay", "%%%%%%\n%P...%\n%%%%%%\n")
	if err != nil {
		t.Fatal(err)
	}
	start := maze.Start(0)
	p := NewDotProblem(start, "sum", false)
	if h, rest := p.Estimate(p.Initial), ShortestTour(p.Maze, start.At, p.Maze.Items); h != 1+2+3 || rest != 3 {
		t.Errorf("h is %v where %d steps are left", h, rest)
	}
}

func TestSweepAndTableMeasureAlike(t *testing.T) {
	for seed := 1; seed <= 200; seed++ {
		start := StartOf(t, fmt.Sprintf("generated:dots=%d,loops=%d,seed=%d", 1+seed%fewDots, seed%101, seed))
		p := NewDotProblem(start, "mst", false)
		set, r := &p.Sets[0], p.distances
		if sweep, table := r.nearestBySweep(start.At, set)+r.treeBySweep(r.list(set.items)), r.nearestPlusTree(start.At, set); sweep != table {
			t.Fatalf("seed %d: %d by sweep, %d by table", seed, sweep, table)
		}
	}
}

// StartOf returns the first position of a built-in or a generated maze, with at most one ghost.
func StartOf(t testing.TB, layout string) rules.State {
	t.Helper()
	file, err := rules.ReadLayout(layout, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	m, err := rules.ParseMaze(layout, file.Text)
	if err != nil {
		t.Fatal(err)
	}
	return m.Start(1)
}
