package agents_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/pacman"
	"github.com/frontier/frontier/games/pacman/internal/agents"
)

func TestOptimalSearchesAgreeWithBruteForce(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		layout := agents.DrawLayout(rt)
		m := agents.StartOf(t, layout).Maze()
		want := int(agents.ShortestTour(m, m.PacmanStart, m.Items))
		for _, agent := range []string{
			"bfs", "bfs:goal=generation", "ucs", "ucs:cost=score", "astar", "astar:cost=score,heuristic=farthest", "astar:ties=lowest-h",
			"ids", "idastar", "idastar:mode=acyclic", "dfs", "greedy", "astar:weight=3",
		} {
			r := gametest.Run(t, pacman.Game{}, games.Setup{Layout: layout, Agents: []string{agent}})
			optimal := !slices.Contains([]string{"dfs", "greedy", "astar:weight=3"}, agent)
			if r.Players[0].Outcome != games.Win || r.Steps < want || optimal && r.Steps != want {
				rt.Fatalf("%s: %s in %d steps; the shortest tour has %d", agent, r.Players[0].Outcome, r.Steps, want)
			}
		}
	})
}

func TestOurMazesTellTheAlgorithmsApart(t *testing.T) {
	for _, layout := range []string{"small", "medium", "large"} {
		score, expanded := map[string]float64{}, map[string]int64{}
		for _, agent := range []string{"dfs", "bfs", "greedy", "astar", "astar:heuristic=farthest"} {
			p := gametest.Run(t, pacman.Game{}, games.Setup{Layout: layout, Agents: []string{agent}}).Players[0]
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
		if p := gametest.Run(t, pacman.Game{}, setup).Players[0]; !strings.HasPrefix(string(p.Outcome)+" "+p.Note, want) {
			t.Errorf("%s: %+v", agent, p)
		}
	}
	setup.Agents, setup.MaxNodes = []string{"bfs:memory=1"}, 0
	if p := gametest.Run(t, pacman.Game{}, setup).Players[0]; p.Outcome != games.Limit || !strings.Contains(p.Note, "memory budget") {
		t.Errorf("in 1 MiB: %+v", p)
	}
}
