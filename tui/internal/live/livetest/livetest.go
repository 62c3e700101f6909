// Package livetest gives tests the thinking of built-in agents, and of Python agents as students write them.
package livetest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/live"
)

// Prepare returns the fixture of an agent on a layout.
func Prepare(t testing.TB, game games.Game, agent, layout string) *games.Fixture {
	t.Helper()
	fixture, err := games.Prepare(game, games.Setup{Agents: []string{agent}, Layout: layout, Seed: 1, Example: true})
	if err != nil {
		t.Fatal(err)
	}
	return fixture
}

// FirstTurn plays a fixture's first turn.
func FirstTurn(t testing.TB, fixture *games.Fixture) live.Thinking {
	t.Helper()
	match, err := fixture.Start(games.Conduct{Watched: true})
	if err != nil {
		t.Fatal(err)
	}
	defer match.Close()
	watch := &lens.Watch{}
	if err := match.Step(t.Context(), games.StepInput{Watch: watch}); err != nil || watch.Recording() == nil {
		t.Fatalf("%v has no thinking: %v, %s", fixture.Args(), err, match.Result().Players[0].Note)
	}
	return live.Thinking{Agent: filepath.Base(fixture.Setup.Agents[0]), Recording: watch.Recording(), Limit: watch.Recording().Len(), Whole: true, Program: live.IsProgram(fixture)}
}

// Python writes source to mine.py, with each old text of the pairs replaced by the new,
// and returns its path. It skips the test if there is no Python to run it.
func Python(t testing.TB, source string, pairs ...string) string {
	t.Helper()
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	if strings.Contains(source, "numpy") && exec.CommandContext(t.Context(), "python3", "-c", "import numpy").Run() != nil {
		t.Skip("python3 lacks NumPy")
	}
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(source, pairs[i]) {
			t.Fatalf("the source has no %q", pairs[i])
		}
		source = strings.ReplaceAll(source, pairs[i], pairs[i+1])
	}
	path := filepath.Join(t.TempDir(), "mine.py")
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// BreadthFirst is a breadth-first search for Pacman that leaves stale nodes in its frontier.
const BreadthFirst = `
from pacman_module.game import Agent
from pacman_module import util


def key(state):
    return (state.getPacmanPosition(), tuple(state.getFood().asList()))


class Plain(list):
    def push(self, item): self.append(item)
    def pop(self): return list.pop(self, 0)
    def isEmpty(self): return not self


class PacmanAgent(Agent):
    def __init__(self, args):
        self.plan = None

    def get_action(self, state):
        if self.plan is None:
            self.plan = self.search(state)
        return self.plan.pop(0) if self.plan else "Stop"

    def search(self, start):
        frontier, closed = util.Queue(), set()
        frontier.push((start, []))
        while not frontier.isEmpty():
            state, path = frontier.pop()
            if state.isWin():
                return path
            if key(state) in closed:
                continue
            closed.add(key(state))
            for successor, move in state.generatePacmanSuccessors():
                frontier.push((successor, path + [move]))
        return []
`

// AlphaBeta is an alpha-beta search for Pacman, three turns deep, that goes by the score.
const AlphaBeta = `
from pacman_module.game import Agent


class PacmanAgent(Agent):
    def __init__(self, args):
        pass

    def get_action(self, state):
        return self.value(state, 6, -1e9, 1e9)[1]

    def value(self, state, plies, alpha, beta):
        if plies == 0 or state.isWin() or state.isLose():
            return state.getScore(), None
        sign, best = (-1 if plies % 2 else 1), None
        for successor, move in state.generateGhostSuccessors(1) if plies % 2 else state.generatePacmanSuccessors():
            value = self.value(successor, plies - 1, alpha, beta)[0]
            if best is None or sign * value > sign * best[0]:
                best = (value, move)
            alpha, beta = (alpha, min(beta, value)) if plies % 2 else (max(alpha, value), beta)
            if alpha >= beta:
                break
        return best
`
