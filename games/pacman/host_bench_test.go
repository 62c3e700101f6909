package pacman

import (
	"strconv"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
)

// BenchmarkPythonBFS times a whole game, with the start of Python.
func BenchmarkPythonBFS(b *testing.B) {
	gametest.NeedPython(b)
	setup := games.Setup{Layout: courseMaze(b, "medium"), Agents: []string{testAgent("bfs.py")}}
	for b.Loop() {
		if p, _ := host(b, setup); p.Score != 570 {
			b.Fatal(p)
		}
	}
}

// BenchmarkPythonMemory reports Python's peak after 110,000 expansions in which every
// state and path is kept.
func BenchmarkPythonMemory(b *testing.B) {
	gametest.NeedPython(b, "resource")
	agent := gametest.WriteFiles(b, "agent.py", `
import collections, resource, sys
class PacmanAgent:
    def get_action(self, start):
        frontier, closed = collections.deque([(start, [])]), {}
        while len(closed) < 110000:
            state, path = frontier.popleft()
            if closed.setdefault((state.getPacmanPosition(), state.getFood()), state) is state:
                frontier.extend((child, path + [move]) for child, move in state.generatePacmanSuccessors())
        print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
        return "Stop"
`)
	for b.Loop() {
		p, printed := host(b, games.Setup{Layout: "arcade", Agents: []string{agent}, MaxSteps: 1, Options: map[string]string{"nghosts": "0"}})
		megabytes, err := strconv.ParseFloat(strings.TrimSpace(printed), 64)
		if err != nil {
			b.Fatal(p.Note)
		}
		b.ReportMetric(megabytes, "MB")
	}
}
