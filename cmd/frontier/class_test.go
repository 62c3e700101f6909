package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games/catalog"
)

// mishaps are what a third of a class does in place of deciding, and what its first fault then says.
var mishaps = []struct{ code, says string }{
	{"while True: pass", "no answer within the time limit"},
	{"time.sleep(999)", "no answer within the time limit"},
	{"while True:\n        try: time.sleep(999)\n        except BaseException: pass", "no answer within the time limit"},
	{"while True: print('x' * 1000)", "no answer within the time limit"},
	{"return 1 / 0", "line 3, in choose"},
	{"os._exit(3)", "exit status 3"},
	{"os.abort()", "ended without an answer"},
	{"def (", "SyntaxError"},
	{"import nowhere", "No module named 'nowhere'"},
	{"return {'a': 1}", "{'a': 1}"},
}

func handIn(t *testing.T, student int, choice string) {
	t.Helper()
	const agent = `from pacman_module.game import Agent
from helper import choose
class PacmanAgent(Agent):
    def __init__(self, args): pass
    def get_action(self, state): return choose(state)
`
	dir := fmt.Sprintf("class/s%02d", student)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	batchFile(t, filepath.Join(dir, "agent.py"), agent)
	batchFile(t, filepath.Join(dir, "helper.py"), "import os, time\ndef choose(state):\n    "+choice+"\n")
}

func TestAClassWithAThirdBroken(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("needs python3")
	}
	t.Chdir(t.TempDir())
	batchFile(t, "hall.lay", "%%%%\n%P.%\n%%%%\n")
	for student := range 30 {
		choice := "time.sleep(0.5); return 'East'" // longer than the limit, as when it waits for a core
		if student < len(mishaps) {
			choice = mishaps[student].code
		}
		handIn(t, student, choice)
	}
	batchFile(t, "class/late.zip", "")
	const line = "batch pacman-search --agent class --layout hall.lay --time-limit 300ms --max-steps 2 --jobs 8 --out out"
	batchLine(t, exitDone, line, `late is left out: late.zip cannot be unpacked.*\n.*30 to run`, `^ +1 +s29/agent.py`, `s00/agent.py could not finish 1 of 1 game`)
	results, err := experiments.Load("out")
	if err != nil || len(results.Standings()) != 30 {
		t.Fatal("not all 30 have a standing: ", err)
	}
	for _, s := range results.Standings() {
		var student int
		_, _ = fmt.Sscanf(s.Agent, "s%d/", &student) // another name is student 0, and fails below
		switch {
		case student >= len(mishaps):
			if s.FirstFault != nil || s.Wins != 1 {
				t.Errorf("honest %s came to %+v", s.Agent, s.Runs()[0].Player())
			}
		case s.Rank <= 20 || s.FirstFault == nil || !strings.Contains(s.FirstFault.Player().Note, mishaps[student].says):
			t.Errorf("%s has rank %d and %+v, want a fault that says %q", s.Agent, s.Rank, s.Runs()[0].Player(), mishaps[student].says)
		}
	}

	batchLine(t, exitDone, "batch out", "nothing to run")
	handIn(t, 4, "return 'East'") // agent.py stays as it was
	if said := batchLine(t, exitDone, "report out --format csv", `s04/agent.py has changed`); strings.Count(said, "has changed") != 1 {
		t.Errorf("more than one is said to have changed:\n%s", said)
	}
	batchLine(t, exitDone, line, `\b1 to run`, `^ +1 +s04/agent.py`)
}

func TestEachPartOfASubmissionFindsItsGame(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("needs python3")
	}
	t.Chdir(t.TempDir())
	for _, student := range []string{"a", "b", "c", "d"} {
		batchLine(t, exitDone, "new ropasci class/"+student)
	}
	if err := os.RemoveAll("class/d/team"); err != nil {
		t.Fatal(err)
	}
	const line = "tournament ropasci class --games 2 --max-steps 3 --shard 1/1"
	batchLine(t, exitDone, line, "6 to run", "d is left out: search solves the puzzle")
	batchFile(t, "class/b/team/player.py", "class Player: pass")
	batchLine(t, exitDone, line, "4 to run, 2 of 6 done")
	batchLine(t, exitDone, "report results/ropasci-tournament --format csv", "b/team could not finish 4 of 4 games: ")

	batchFile(t, "puzzle.toml", "game = 'ropasci'\nagents = ['class']\nlayouts = ['chase']")
	batchLine(t, exitDone, "batch puzzle.toml --shard 1/1", "4 to run")
}

func TestEveryGameFindsItsStarterAmongOtherFiles(t *testing.T) {
	for game, want := range map[string]string{
		"pacman": "agent.py", "snake": "ml_play.py", "arena": "ai_mine.py", "soccer": "team1", "ropasci": "search",
	} {
		t.Chdir(t.TempDir())
		batchLine(t, exitDone, "new "+game+" class/ada/src")
		batchFile(t, "class/ada/plots.py", "print(1)")
		batchFile(t, "class/ada/src/test_it.py", "import agent, ml_play, ai_mine, team1, search")
		spec := experiments.Spec{Game: game, Agents: []string{"class"}}
		if game == "ropasci" {
			spec.Layouts = []string{"chase"}
		}
		batch, err := experiments.Prepare(catalog.All(), spec)
		if err != nil {
			t.Fatal(game, err)
		}
		if got := batch.Results().Submissions; len(got) != 1 || got[0] != "ada/src/"+want {
			t.Errorf("%s enters %q, want ada/src/%s", game, got, want)
		}
	}
}

func TestAClassPlaysOneMazeWhateverItHandsIn(t *testing.T) {
	t.Chdir(t.TempDir())
	const short, long = "%%%%\n%P.%\n%%%%\n", "%%%%%\n%P .%\n%%%%%\n"
	for i, c := range []struct {
		name  string
		mazes [2]string // beside each student's agent
		plays string
		warns bool
	}{
		{"small", [2]string{short, ""}, "built-in", true},
		{"small", [2]string{"", short}, "built-in", true},
		{"", [2]string{"junk", long}, "built-in", true},
		{"small", [2]string{short, long}, "built-in", true},
		{"small", [2]string{short, short}, filepath.Join("s00", "pacman_module", "layouts", "small.lay"), false},
		{"hall", [2]string{short, long}, "", false},
	} {
		_ = os.RemoveAll("class")
		for student, maze := range c.mazes {
			handIn(t, student, "return 'East'")
			if dir := fmt.Sprintf("class/s%02d/pacman_module/layouts", student); maze != "" && os.MkdirAll(dir, 0o700) == nil {
				batchFile(t, filepath.Join(dir, cmp.Or(c.name, catalog.All()[0].Info().DefaultLayout)+".lay"), maze)
			}
		}
		batch, err := experiments.Prepare(catalog.All(), experiments.Spec{Game: "pacman", Agents: []string{"bfs", "class"}, Layouts: strings.Fields(c.name)})
		if c.plays == "" {
			if err == nil || !strings.Contains(err.Error(), "do not all have the same layout hall") {
				t.Errorf("case %d: %v", i, err)
			}
			continue
		} else if err != nil {
			t.Fatal(i, err)
		}
		results := batch.Results()
		if len(results.Cells) != 3 || strings.Contains(fmt.Sprint(results.Warnings), "are not used") != c.warns {
			t.Errorf("case %d: %d cells, and the warnings %q", i, len(results.Cells), results.Warnings)
		}
		for _, cell := range results.Cells {
			if !strings.HasSuffix(cell.LayoutSource, c.plays) {
				t.Errorf("case %d: %s plays on %s, want %s", i, cell.Agent, cell.LayoutSource, c.plays)
			}
		}
	}
}

func TestOneStudentsEditNeverChangesTheClassesMaze(t *testing.T) {
	t.Chdir(t.TempDir())
	withMaze := func(student int, maze string) {
		handIn(t, student, "return 'East'")
		if dir := fmt.Sprintf("class/s%02d/pacman_module/layouts", student); os.MkdirAll(dir, 0o700) == nil {
			batchFile(t, filepath.Join(dir, "small.lay"), maze)
		}
	}
	withMaze(0, "%%%%%\n%P .%\n%%%%%\n")
	withMaze(1, "%%%%%\n%P .%\n%%%%%\n")
	const line = "batch pacman-search --agent class --max-steps 1 --shard 1/1 --layout "
	batchLine(t, exitDone, line+"small --out theirs", "2 to run")
	batchLine(t, exitDone, line+"built-in:small --out ours", "2 to run")
	withMaze(0, "%%%%\n%P.%\n%%%%\n")
	batchLine(t, exitDone, "batch theirs/shard-1-of-1/spec.toml --out theirs --shard 1/1", "are not used")
	handIn(t, 2, "return 'East'")
	batchLine(t, exitDone, line+"small --out theirs", "are not used")
	for dir, want := range map[string]string{"theirs": "small", "ours": "built-in:small"} {
		spec, err := experiments.ReadSpec(filepath.Join(dir, "shard-1-of-1", "spec.toml"))
		if err != nil || fmt.Sprint(spec.Layouts) != "["+want+"]" {
			t.Errorf("%s keeps the layouts %q (%v), want %s", dir, spec.Layouts, err, want)
		}
	}
}

func TestAClassOfBeliefPrograms(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, student := range []string{"class/a", "class/b"} {
		if err := os.MkdirAll(student, 0o700); err != nil {
			t.Fatal(err)
		}
		batchFile(t, student+"/bayesfilter.py", "class BeliefStateAgent: pass # "+student)
		batchFile(t, student+"/randomagent.py", "class PacmanAgent: pass")
	}
	for _, ref := range []string{"class", "class/*/bayesfilter.py"} {
		batch, err := experiments.Prepare(catalog.All(), experiments.Spec{Game: "pacman", Agents: []string{ref}})
		if err != nil {
			t.Fatal(ref, err)
		}
		if got := fmt.Sprint(batch.Results().Submissions); got != "[a/bayesfilter.py b/bayesfilter.py]" {
			t.Errorf("%s enters %s", ref, got)
		}
	}
}

func TestATournamentOfOneSaysWhoWasLeftOut(t *testing.T) {
	t.Chdir(t.TempDir())
	batchLine(t, exitDone, "new arena class/ada")
	batchFile(t, "class/bo.zip", "")
	batchLine(t, exitBadInput, "tournament arena class", "needs two different agents", "bo is left out")
}
