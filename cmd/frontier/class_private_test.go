package main

import (
	"os"
	"strings"
	"testing"
)

const eastward = "class PacmanAgent:\n    def get_action(self, state):\n        return 'East'\n"

// inClass moves to a course's folder with a maze that is won by one step east.
func inClass(t *testing.T, files map[string]string) {
	t.Helper()
	needPython3(t)
	t.Chdir(t.TempDir())
	writeFiles(t, map[string]string{"hall.lay": "%%%%\n%P.%\n%%%%\n"})
	writeFiles(t, files)
}

func TestNothingThatASubmissionWritesReachesAnother(t *testing.T) {
	const writes = `import os, tempfile
places = ['cache.json', '../cache.json', os.path.join(os.path.dirname(__file__), 'own.json'), os.path.expanduser('~/cache.json'), os.path.join(tempfile.gettempdir(), 'cache.json')]
assert not any(map(os.path.exists, places)), places
for place in places + ['notes.txt']:
    open(place, 'w').write('learnt')
`
	inClass(t, map[string]string{
		"notes.txt": "mine", "in/ada/a.py": writes + eastward, "in/bo.py": writes + eastward, "in/queue.py": eastward,
		"in/cy.py": "import queue\nqueue.Queue()\n" + eastward, "in/di/p0/a.py": "open('data.txt')\n" + eastward, "in/di/p0/data.txt": "",
	})
	t.Setenv("TMPDIR", t.TempDir())
	const line = "batch pacman-search --agent in --layout hall.lay --seeds 2 --shard 1/1"
	batchLine(t, exitDone, line, "10 to run")
	batchLine(t, exitDone, line, "nothing to run")
	results := textOf(t, "results/pacman-search/shard-1-of-1/results.jsonl")
	left, _ := os.ReadDir(os.Getenv("TMPDIR"))
	if strings.Count(results, `"outcome":"win"`) != 10 || textOf(t, "notes.txt") != "mine" || exists("in/cache.json") || exists("in/ada/own.json") || len(left) > 0 {
		t.Errorf("left %v, and played\n%s", left, results)
	}
}

func TestACopiedCourseResumesAndItsEditsCount(t *testing.T) {
	inClass(t, map[string]string{
		"one/in/ada/bfs.py": eastward, "one/in/ada/astar.py": eastward, "one/in/ada/minimax.py": eastward, "one/in/bo.zip": zipOf(map[string]string{"bfs.py": eastward}),
	})
	batchLine(t, exitDone, "batch pacman-search --agent one/in --layout hall.lay --out one/out", "3 to run", "ada/astar.py", "bo/bfs.py")
	if err := os.CopyFS("two", os.DirFS("one")); err != nil {
		t.Fatal(err)
	}
	batchLine(t, exitDone, "batch two/out", "nothing to run")
	writeFiles(t, map[string]string{"two/in/ada/bfs.py": "def ("})
	batchLine(t, exitDone, "report two/out --format csv", "ada/bfs.py has changed")
	batchLine(t, exitDone, "batch two/out", "2 to run", `ada/bfs.py +n/a`)
	if strings.Contains(textOf(t, "two/out/report.csv"), "/one/") || exists("two/out/spec-edited.toml") {
		t.Error("the copy still goes by the original")
	}
}

func TestNoStaleOutputStandsBesideFresh(t *testing.T) {
	inClass(t, map[string]string{"in/ada/a.py": eastward, "in/bo/a.py": "def (", "in/cy/a.py": eastward, "in/di.ipynb": "{}"})
	const line = "batch pacman-search --agent in --layout hall.lay --out out"
	batchLine(t, exitDone, line+" --shard 1/2")
	batchLine(t, exitDone, line+" --shard 2/2")
	batchLine(t, exitDone, "report out --format csv")
	batchLine(t, exitDone, "report out --format svg")
	batchFile(t, "out/standings.csv", strings.Replace(strings.Replace(textOf(t, "out/standings.csv"), "reason\n", "reason,seen\n", 1), "ada,,entered,", "ada,,entered,,yes", 1))
	batchFile(t, "in/bo/a.py", eastward)
	if err := os.RemoveAll("in/cy"); err != nil {
		t.Fatal(err)
	}
	batchLine(t, exitDone, line, "1 to run, 1 of 2 done", `di +no-agent +di.ipynb is a notebook`)
	for range 2 {
		standings := textOf(t, "out/standings.csv")
		for _, want := range []string{"\n1,bo/a.py,1,1,", "entered,,yes\n", ",di,,no-agent,"} {
			if !strings.Contains(standings, want) || strings.Contains(standings+textOf(t, "out/figures/hall-score.svg"), "cy/a.py") {
				t.Errorf("want %q, and cy gone from\n%s", want, standings)
			}
		}
		batchLine(t, exitDone, "report out --format csv") // which reads the old shards too
	}
}

func TestACrashRanksBelowALossAndNodesBreakTies(t *testing.T) {
	const thinks = "class PacmanAgent:\n    def get_action(self, state):\n        for _ in range(N): state.generatePacmanSuccessors()\n        return 'East'\n"
	inClass(t, map[string]string{
		"trap.lay":       "%%%%%\n%PG.%\n%%%%%\n",
		"in/a_crash.py":  "class PacmanAgent:\n    def get_action(self, state):\n        assert state.getNumAgents() == 1\n        return 'East'\n",
		"in/b_lavish.py": strings.Replace(thinks, "N", "9", 1), "in/c_frugal.py": strings.Replace(thinks, "N", "2", 1),
	})
	batchLine(t, exitDone, "batch pacman-search --agent in --layout hall.lay --layout trap.lay --edition 2018", `^ +1 +c_frugal.py.*\n +2 +b_lavish.py.*\n +3 +a_crash.py`)
}
