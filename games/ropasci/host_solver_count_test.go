package ropasci

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
)

// countingSolver walks one token to its prey, and counts its own work. Every run adds a line to the file RUNS.
const countingSolver = `
import json, random, sys
from collections import deque
board = json.load(open(sys.argv[1]))
start, goal = tuple(board["upper"][0][1:]), tuple(board["lower"][0][1:])
steps = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1)]
random.shuffle(steps)
frontier, parents = deque([start]), {start: None}
expanded = generated = peak = 0
while goal not in parents:
    r, q = at = frontier.popleft()
    expanded += 1
    for dr, dq in steps:
        to = (r + dr, q + dq)
        if to not in parents and max(abs(to[0]), abs(to[1]), abs(sum(to))) <= 4:
            parents[to] = at
            frontier.append(to)
            generated += 1
    peak = max(peak, len(frontier))
path = [goal]
while parents[path[0]]:
    path.insert(0, parents[path[0]])
for turn in range(1, len(path)):
    print("Turn {}: SLIDE from {} to {}".format(turn, path[turn - 1], path[turn]))
with open(RUNS, "a") as runs:
    print(expanded, generated, peak, file=runs)
`

// countedSetup returns the setup of a solver on an open board, and a function that returns the lines of its runs so far.
func countedSetup(t *testing.T, source string) (games.Setup, func() []string) {
	log := gametest.WriteFiles(t, "runs.txt", "")
	setup := games.Setup{
		Agents: []string{packageOf(t, strings.ReplaceAll(source, "RUNS", fmt.Sprintf("%q", log)))}, Seed: 1,
		Layout: gametest.WriteFiles(t, "board.json", `{"upper": [["r",-3,0]], "lower": [["s",2,1]], "block": []}`),
	}
	return setup, func() []string {
		data, err := os.ReadFile(log)
		if err != nil {
			t.Fatal(err)
		}
		return strings.Split(strings.TrimSpace(string(data)), "\n")
	}
}

func playCounted(t *testing.T, setup games.Setup, counted bool) games.Player {
	t.Helper()
	r, err := gametest.Prepare(t, Game{}, setup).Run(t.Context(), games.Conduct{Counted: counted})
	if err != nil || r.Players[0].Outcome != games.Win {
		t.Fatalf("%v, %+v", err, r)
	}
	return r.Players[0]
}

func TestASolversCountsAreThoseThatItKeepsItself(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		setup, runs := countedSetup(t, countingSolver)
		if p := playCounted(t, setup, false); len(runs()) != 1 || p.Expanded != nil || p.NotCounted != "" {
			t.Fatalf("unasked, it was run %d times: %+v", len(runs()), p)
		}
		p := playCounted(t, setup, true)
		if p.Expanded == nil || len(runs()) != 3 {
			t.Fatalf("after %d runs: %+v", len(runs()), p)
		}
		if got := fmt.Sprint(*p.Expanded, p.Generated, p.PeakFrontier); got != runs()[0] {
			t.Errorf("the counts are %s, and its own %s", got, runs()[0])
		}
		lines, err := gametest.Prepare(t, Game{}, setup).Solve(t.Context(), func(string) {})
		text := strings.Join(lines, "\n")
		want := fmt.Sprintf("expanded %d nodes and generated %d.\n# Peak frontier %d nodes, branching factor %.2f",
			*p.Expanded, p.Generated, p.PeakFrontier, float64(p.Generated)/float64(*p.Expanded))
		if err != nil || !strings.Contains(text, want) {
			t.Errorf("%v: want %q in\n%s", err, want, text)
		}
		if shown := gametest.CheckWatching(t, Game{}, setup)[lens.Search]; strings.Count(shown, "from its queue") != int(*p.Expanded) {
			t.Errorf("its steps are\n%s", shown)
		}
	})
}

func TestMemoryIsThatOfTheUnwatchedRun(t *testing.T) {
	gametest.NeedPython(t)
	const ballast = "\nheld = b'x' * ((40 if len(open(RUNS).readlines()) == 1 else 200) << 20)\n"
	setup, _ := countedSetup(t, countingSolver+ballast)
	if p := playCounted(t, setup, true); p.Expanded == nil || p.PeakMemory < 40<<20 || p.PeakMemory > 100<<20 {
		t.Errorf("%+v", p)
	}
}

func TestCountsThatAreNotProvenAreLeftOutWithTheReason(t *testing.T) {
	gametest.NeedPython(t)
	for reason, source := range map[string]string{
		"no search could be proven": "for turn, r in enumerate(range(-3, 2)):\n    print('Turn %d: SLIDE from (%d, 0) to (%d, 0)' % (turn + 1, r, r + 1))\n" +
			"print('Turn 6: SLIDE from (2, 0) to (2, 1)')",
		"another solution":         strings.Replace(countingSolver, "random.shuffle(steps)", "steps.sort(reverse=open(RUNS).read() == '')", 1),
		"raised ZeroDivisionError": countingSolver + "1 / (2 - len(open(RUNS).readlines()))",
	} {
		setup, _ := countedSetup(t, source)
		p := playCounted(t, setup, true)
		if p.Expanded != nil || p.Generated+p.PeakFrontier != 0 || !strings.Contains(p.NotCounted, reason) || !strings.Contains(p.Space(), reason) {
			t.Errorf("want %q: %+v", reason, p)
		}
	}
}
