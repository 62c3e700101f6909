package pacman

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

func drawLayout(t *rapid.T) string {
	return fmt.Sprintf("generated:width=%d,height=%d,dots=%d,loops=%d,seed=%d",
		rapid.IntRange(7, 12).Draw(t, "width"), rapid.IntRange(5, 9).Draw(t, "height"), rapid.IntRange(1, 5).Draw(t, "dots"),
		rapid.IntRange(0, 100).Draw(t, "loops"), rapid.IntRange(1, 1e6).Draw(t, "seed"))
}

// shortestTour tries every order of the dots left.
func shortestTour(m *rules.Maze, from rules.Spot, dots []rules.Spot) int32 {
	best, distance := int32(0), m.DistancesFrom(from)
	for i, dot := range dots {
		if tour := distance[dot] + shortestTour(m, dot, slices.Delete(slices.Clone(dots), i, i+1)); i == 0 || tour < best {
			best = tour
		}
	}
	return best
}

func TestOptimalSearchesAgreeWithBruteForce(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		layout := drawLayout(rt)
		m := startOf(t, layout).Maze()
		want := int(shortestTour(m, m.PacmanStart, m.Items))
		for _, agent := range []string{
			"bfs", "bfs:goal=generation", "ucs", "ucs:cost=score", "astar", "astar:cost=score,heuristic=farthest", "astar:ties=lowest-h",
			"ids", "idastar", "idastar:mode=acyclic", "dfs", "greedy", "astar:weight=3",
		} {
			r := gametest.Run(t, Game{}, games.Setup{Layout: layout, Agents: []string{agent}})
			optimal := !slices.Contains([]string{"dfs", "greedy", "astar:weight=3"}, agent)
			if r.Players[0].Outcome != games.Win || r.Steps < want || optimal && r.Steps != want {
				rt.Fatalf("%s: %s in %d steps; the shortest tour has %d", agent, r.Players[0].Outcome, r.Steps, want)
			}
		}
	})
}

// A heuristic that is 0 at the goals and consistent on every edge is admissible;
// the start is held to brute force as well.
func TestHeuristicsAreConsistentAndRanked(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		start, byScore := startOf(t, drawLayout(rt)), rapid.Bool().Draw(rt, "byScore")
		weaker := map[dotState]float64{}
		for _, name := range []string{"zero", "farthest", "mst"} {
			p := newDotProblem(start, name, byScore)
			if h := p.heuristic(start.At, &p.sets[0]); h > shortestTour(p.maze, start.At, p.maze.Items) {
				rt.Fatalf("%s overestimates the start at %d", name, h)
			}
			seen := map[dotState]bool{p.initial: true}
			for queue := []dotState{p.initial}; len(queue) > 0; queue = queue[1:] {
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
	p := newDotProblem(start, "sum", false)
	if h, rest := p.Estimate(p.initial), shortestTour(p.maze, start.At, p.maze.Items); h != 1+2+3 || rest != 3 {
		t.Errorf("h is %v where %d steps are left", h, rest)
	}
}

func TestSweepAndTableMeasureAlike(t *testing.T) {
	for seed := 1; seed <= 200; seed++ {
		start := startOf(t, fmt.Sprintf("generated:dots=%d,loops=%d,seed=%d", 1+seed%fewDots, seed%101, seed))
		p := newDotProblem(start, "mst", false)
		set, r := &p.sets[0], p.distances
		if sweep, table := r.nearestBySweep(start.At, set)+r.treeBySweep(r.list(set.items)), r.nearestPlusTree(start.At, set); sweep != table {
			t.Fatalf("seed %d: %d by sweep, %d by table", seed, sweep, table)
		}
	}
}

func TestOurMazesTellTheAlgorithmsApart(t *testing.T) {
	for _, layout := range []string{"small", "medium", "large"} {
		score, expanded := map[string]float64{}, map[string]int64{}
		for _, agent := range []string{"dfs", "bfs", "greedy", "astar", "astar:heuristic=farthest"} {
			p := gametest.Run(t, Game{}, games.Setup{Layout: layout, Agents: []string{agent}}).Players[0]
			score[agent], expanded[agent] = p.Score, *p.Expanded
		}
		if score["dfs"] >= score["greedy"] || score["greedy"] >= score["astar"] || score["astar"] != score["bfs"] ||
			expanded["astar"] >= expanded["astar:heuristic=farthest"] || 3*expanded["astar"] >= expanded["bfs"] {
			t.Errorf("%s: scores %v, expanded %v", layout, score, expanded)
		}
	}
}

func TestHundredsOfDots(t *testing.T) {
	setup := games.Setup{Layout: "arcade", Options: map[string]string{"nghosts": "0"}, MaxNodes: 5000}
	for agent, want := range map[string]string{"greedy": "win ", "bfs": "limit no plan within the budget of 5,000 expansions"} {
		setup.Agents = []string{agent}
		if p := gametest.Run(t, Game{}, setup).Players[0]; !strings.HasPrefix(string(p.Outcome)+" "+p.Note, want) {
			t.Errorf("%s: %+v", agent, p)
		}
	}
	setup.Agents, setup.MaxNodes = []string{"bfs:memory=1"}, 0
	if p := gametest.Run(t, Game{}, setup).Players[0]; p.Outcome != games.Limit || !strings.Contains(p.Note, "memory budget") {
		t.Errorf("in 1 MiB: %+v", p)
	}
}

// startOf returns the first position of a built-in or a generated maze, with at most one ghost.
func startOf(t testing.TB, layout string) rules.State {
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
