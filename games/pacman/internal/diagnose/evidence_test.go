package diagnose_test

import (
	"path"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments/check"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/pacman"
)

func findingOf(t *testing.T, q check.Request, name string) games.Finding {
	t.Helper()
	q.Setup.Seed = 1
	r, err := check.Run(t.Context(), pacman.Game{}, q)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range r.Findings {
		if f.Check == name {
			return f
		}
	}
	t.Fatalf("there is no finding %s in %+v", name, r.Findings)
	return games.Finding{}
}

func agentRequest(t *testing.T, name string) check.Request {
	return check.Request{Setup: games.Setup{Agents: []string{gametest.WriteFiles(t, path.Base(name), studentAgents(t, "first")[name])}}}
}

// No maze of two cells needs a way back, so the smallest has three.
func TestTheMazeIsShrunkToTheSmallest(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		if f := findingOf(t, agentRequest(t, "dots-not-in-key/bfs.py"), "plan"); f.Board != "%%%%%\n%.P.%\n%%%%%\n" {
			t.Errorf("the maze is\n%s", f.Board)
		}
	})
}

func TestACountIsExplainedByItsConvention(t *testing.T) {
	gametest.NeedPython(t)
	source := strings.Replace(studentAgents(t, "first")["correct/queue/bfs.py"], "                fringe.push((successor",
		"                if successor.isWin():\n                    return path + [action]\n                fringe.push((successor", 1)
	f := findingOf(t, check.Request{Setup: games.Setup{Agents: []string{gametest.WriteFiles(t, "bfs.py", source)}}}, "count")
	if f.Verdict != games.Noted || !strings.Contains(f.Fact, "just what `bfs:goal=generation` expands") {
		t.Errorf("%+v", f)
	}
}

func TestOurOwnAgentsAreJudgedRightly(t *testing.T) {
	for agent, faults := range map[string]int{
		"dfs": 0, "bfs": 0, "ucs:cost=score": 0, "astar": 0, "alphabeta": 0, "hminimax:depth=3": 0, "bayes": 0, "random": 0, "astar:heuristic=sum": 1,
	} {
		r, err := check.Run(t.Context(), pacman.Game{}, check.Request{Setup: games.Setup{Agents: []string{agent}, Seed: 1, MaxSteps: 5}})
		if err != nil || r.Faults != faults {
			t.Errorf("%s: %v, %+v", agent, err, r)
		}
	}
}
