package ropasci

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
)

// twoSlides is a board that is won in two turns, as by walk.
const (
	twoSlides = `{"upper": [["r",0,0]], "lower": [["s",0,2]], "block": [["",1,1]]}`
	walk      = `
print("Turn 1: SLIDE from (0, 0) to (0, 1)")
print("Turn 2: SLIDE from (0, 1) to (0, 2)")
`
)

func hostSearch(t *testing.T, agent string) *hosted {
	t.Helper()
	return host(t, games.Setup{Agents: []string{agent}, Layout: gametest.WriteFiles(t, "board.json", twoSlides)})
}

func packageOf(t *testing.T, main string) string {
	return filepath.Dir(gametest.WriteFiles(t, "search/__main__.py", main))
}

func TestASearchPackageIsRunAsTheCourseRunsIt(t *testing.T) {
	const main = `import json, os, sys
def main():
    assert len(sys.argv) == 2 and os.path.isabs(sys.argv[1]) and open("data.txt").read() == "beside"
    assert json.load(open(sys.argv[1])) == ` + twoSlides + `
    print("Turn 1: SLIDE from (0, 0) to (0, 1)\nTurn 2: SLIDE from (0, 1) to (0, 2)")
`
	gametest.EachPython(t, func(t *testing.T) {
		inPackage := gametest.WriteFiles(t, "search/main.py", main, "data.txt", "beside",
			"search/__main__.py", "from search.main import main\nfrom . import main as same\nif __name__ == '__main__':\n    main()")
		alone := gametest.WriteFiles(t, "search.py", main+"if __name__ == '__main__':\n    main()", "data.txt", "beside")
		board := gametest.WriteFiles(t, "board.json", "\ufeff"+strings.ToUpper(twoSlides)+"\r\n")
		scratch := t.TempDir()
		t.Setenv("TMPDIR", scratch)
		for _, agent := range []string{filepath.Dir(inPackage), inPackage, filepath.Dir(filepath.Dir(inPackage)), alone, filepath.Dir(alone)} {
			p := host(t, games.Setup{Agents: []string{agent}, Layout: board}).Players[0]
			if p.Outcome != games.Win || p.Score != 2 || p.Seconds <= 0 || p.Expanded != nil || p.Answer != "The solution is valid: 2 turns, which is optimal." {
				t.Errorf("%s came to %+v", agent, p)
			}
		}
		if left, _ := os.ReadDir(scratch); len(left) > 0 {
			t.Errorf("%s is left behind", left[0].Name())
		}
	})
}

func TestEveryWayToWriteASolutionCounts(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		for _, main := range []string{
			walk + "raise SystemExit(0)",
			"import sys\nprint('Done', file=sys.stderr)" + walk,
			"import os\nos.write(1, b'Turn 1: slide from (0,0) to (0,1)\\r\\n\\r\\nTurn 2: SLIDE from (0,1) to (0,2)')",
			"import sys\nsys.stdout.write('Turn 1: SLIDE from (0,0) to (0,1)\\nTurn 2: SLIDE from (0,1) to (0,2)')",
			"import threading, time\nthreading.Thread(target=lambda: time.sleep(0.02) or exec('''" + walk + "''')).start()",
			"import atexit\natexit.register(exec, '''" + walk + "''', {})",
		} {
			if p := hostSearch(t, packageOf(t, main)).Players[0]; p.Outcome != games.Win {
				t.Errorf("%s\ncame to %+v", main, p)
			}
		}
	})
}

func TestCommentsStandBesideTheirTurns(t *testing.T) {
	gametest.NeedPython(t)
	h := hostSearch(t, packageOf(t, `import sys
print("thinking", file=sys.stderr)
print("# start\nTurn 1: SLIDE from (0,0) to (-1,1)\n# one\nTurn 2: SLIDE from (-1,1) to (0,1)\nTurn 3: SLIDE from (0,1) to (0,2)\n# end")`))
	for step, want := range []string{1: "[{0 thinking\n# start\n}]", 2: "[{0 # one\n}]", 3: "[]", 4: "[{0 # end\n}]"} {
		if got := fmt.Sprint(h.Record.Prints(step)); step > 0 && got != want {
			t.Errorf("beside turn %d stands %q, want %q", step, got, want)
		}
	}
	if got := h.Players[0].Answer; got != "The solution is valid: 3 turns, 1 above the optimum of 2." {
		t.Error(got)
	}
}

func TestASearchPackageThatFailsTheBoardIsToldWhy(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		for _, c := range []struct {
			main    string
			outcome games.Outcome
			note    string
		}{
			{walk + "print('Done')", games.Loss, "line 3 of its output, rule syntax"},
			{walk + "print('Turn 3: SLIDE from (0,2) to (0,3)')", games.Loss, "rule after-win"},
			{"print('Turn 1: SWING from (0,0) to (0,2)')", games.Loss, "rule no-pivot"},
			{"print('# no way')", games.Loss, "not won after 0 turns"},
			{walk + "raise SystemExit(3)", games.Failed, "sys.exit(3)"},
			{walk + "[][0]", games.Failed, "raised IndexError at __main__.py:4"},
			{"print('#' * 17_000_000)", games.Limit, "wrote more than 16 MB"},
		} {
			h := hostSearch(t, packageOf(t, c.main))
			if p := h.Players[0]; p.Outcome != c.outcome || !strings.Contains(p.Note, c.note) || p.Answer != "" || strings.Contains(p.Note, "runpy") {
				t.Errorf("%s\ncame to %+v", c.main, p)
			}
		}
		late := games.Setup{Agents: []string{packageOf(t, "import time\ntime.sleep(100)")}, Layout: "chase", TimeLimit: 50 * time.Millisecond}
		if p := host(t, late).Players[0]; p.Outcome != games.Limit || !strings.Contains(p.Note, "time limit of 50ms") {
			t.Errorf("a late one came to %+v", p)
		}
	})
}

func TestSolveJudgesAPackageAsTheCheckerDoes(t *testing.T) {
	gametest.NeedPython(t)
	const name = "level-3-test-4-sacrifice"
	optimal := recording(t, "solutions", name+".optimal.txt")
	f := gametest.Prepare(t, Game{}, games.Setup{
		Agents: []string{packageOf(t, fmt.Sprintf("print(open(%q).read())", optimal))}, Layout: recording(t, "boards", name+".json"),
	})
	lines, err := f.Solve(t.Context(), func(string) {})
	text := strings.Join(lines, "\n")
	want := fmt.Sprintf("# The solution is valid: %d turns, which is optimal.", courseBoards(t)[name+".json"].MinTurns)
	if err != nil || !strings.Contains(text, want) || !strings.HasSuffix(text, " s of its 30s.") || f.Rules.(games.Puzzle).Verify(text).Fault != nil {
		t.Errorf("%v\n%s", err, text)
	}
}

func TestACommandSolvesThePuzzle(t *testing.T) {
	python := gametest.NeedPython(t)
	for answer, want := range map[string]games.Outcome{
		`[[["SLIDE", [0, 0], [0, 1]]], [["SLIDE", [0, 1], [0, 2]]]]`: games.Win, `[[["SLIDE", [0, 0], [1, 1]]]]`: games.Loss, `"no"`: games.Loss,
	} {
		script := gametest.WriteFiles(t, "solver.py", `import json
input()
print(json.dumps({"type": "ready"}), flush=True)
assert json.loads(input())["view"] == `+twoSlides+`
print(json.dumps({"type": "action", "expanded": 7, "action": `+answer+`}), flush=True)
`)
		if p := hostSearch(t, fmt.Sprintf("exec:'%s' '%s'", python, script)).Players[0]; p.Outcome != want || p.Expanded == nil || *p.Expanded != 7 {
			t.Errorf("%s came to %+v", answer, p)
		}
	}
}
