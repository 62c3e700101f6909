package pacman

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/pacman/internal/wire"
)

func testAgent(name string) string { return filepath.Join("testdata", "agents", name) }

func layoutFile(t testing.TB, rows string) string {
	return gametest.WriteFiles(t, "test.lay", strings.ReplaceAll(rows, "/", "\n"))
}

// host plays a setup, and returns what its agent printed too.
func host(t testing.TB, setup games.Setup) (games.Player, string) {
	t.Helper()
	h := gametest.Host(t, Game{}, setup)
	return h.Players[0], h.Printed
}

func TestPythonBFSGetsTheCoursesNumbers(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		for maze, want := range map[string][2]int64{"small": {502, 15}, "medium": {570, 16688}, "large": {434, 1966}} {
			p, _ := host(t, games.Setup{Layout: courseMaze(t, maze), Agents: []string{testAgent("bfs.py")}})
			if p.Expanded == nil || [2]int64{int64(p.Score), *p.Expanded} != want {
				t.Errorf("%s: got %+v, want score and nodes %v", maze, p, want)
			}
		}
	})
}

func TestStandInHasTheCoursesInterface(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		setup := sonarSetup(testAgent("interface.py"), layoutFile(t, "%%%%%%/%P.oG%/% %%.%/%%%%%%"), 7, "ghostagent=dumby")
		setup.MaxSteps = 2
		if p, printed := host(t, setup); printed != "held\nheld\n" {
			t.Errorf("printed %q\n%s", printed, p.Note)
		}
	}, "numpy")
}

func TestStandInHidesTheCoursesOwnModule(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		agent := gametest.WriteFiles(t, "agent.py", `
from pacman_module.game import Agent
import helper
class PacmanAgent(Agent):
    def __init__(self):
        pass
    def get_action(self, state):
        return helper.MOVE
`, "helper.py", "from pacman_module.pacman import Directions\nMOVE = Directions.EAST", "pacman_module/__init__.py", "import tkinter_that_is_missing")
		if p, _ := host(t, games.Setup{Layout: layoutFile(t, "%%%%/%P.%/%%%%"), Agents: []string{agent}}); p.Score != 509 {
			t.Errorf("got %+v", p)
		}
	})
}

func TestStandInMovesAsTheRulesDo(t *testing.T) {
	type stride struct {
		Agent int
		Legal []rules.Move
		Move  rules.Move
		After wire.StateJSON
	}
	gametest.EachPython(t, func(t *testing.T) {
		seen := map[string]bool{}
		for seed, rows := range []string{
			"%%%%%%%/%Po  G%/% % % %/%.o  G%/%%%%%%%", "%%%%%%/%.Po %/%% %G%/%.   %/%%%%%%", "%%%%%%%%%/%oP.o  G%/%%%%% %.%/%G      %/%%%%%%%%%",
		} {
			setup := sonarSetup(testAgent("wanderer.py"), layoutFile(t, rows), int64(seed), "nghosts=2")
			setup.MaxSteps = 1
			p, printed := host(t, setup)
			if p.Faults > 0 || p.Outcome == games.Failed {
				t.Fatal(p.Note)
			}
			for line := range strings.Lines(printed) {
				var walk []stride
				if err := json.Unmarshal([]byte(line), &walk); err != nil {
					t.Fatal(err)
				}
				s := mazeOf(t, rows).Start(2)
				for _, step := range walk {
					if legal := s.Legal(step.Agent); !slices.Equal(legal, step.Legal) {
						t.Fatalf("%s: agent %d may play %v, not %v", rows, step.Agent, legal, step.Legal)
					}
					before := s.Points
					s.Apply(step.Agent, step.Move)
					want := wire.EncodeState(s)
					for _, cells := range [][][2]int{want.Dots, want.Capsules, step.After.Capsules} {
						slices.SortFunc(cells, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
					}
					if fmt.Sprint(want) != fmt.Sprint(step.After) {
						t.Fatalf("%s: after %v by %d\n got %+v\nwant %+v", rows, step.Move, step.Agent, step.After, want)
					}
					seen[string(want.Outcome)] = true
					seen["eaten"] = seen["eaten"] || s.Points-before >= 199 && want.Outcome == ""
				}
			}
		}
		if !seen["win"] || !seen["loss"] || !seen["eaten"] {
			t.Errorf("the walks met only %v", seen)
		}
	})
}

func TestStarterWins(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		setup := games.Setup{Agents: []string{filepath.Join("internal", "info8006", "starter", "agent.py")}}
		gametest.CheckContract(t, Game{}, setup)
		if p, _ := host(t, setup); p.Outcome != games.Win {
			t.Errorf("got %+v", p)
		}
	})
}

func TestAgentFilesAsEditorsSaveThem(t *testing.T) {
	gametest.NeedPython(t)
	source, err := os.ReadFile(testAgent("bfs.py"))
	if err != nil {
		t.Fatal(err)
	}
	wide := "\xff\xfe" + strings.Join(strings.Split(string(source), ""), "\x00") + "\x00"
	for name, text := range map[string]string{
		"bom.py": "\ufeff" + string(source), "my agent é.py": strings.ReplaceAll(string(source), "\n", "\r\n"), "random.py": string(source), "wide.PY": wide,
	} {
		if p, _ := host(t, games.Setup{Agents: []string{gametest.WriteFiles(t, name, text)}}); p.Outcome != games.Win {
			t.Errorf("%s: %s", name, p.Note)
		}
	}
}

func TestAnAgentThatImportsItsSearchGetsTheMazeOfItsPart(t *testing.T) {
	const duels, plans = "s.generateGhostSuccessors(1)", "s.generatePacmanSuccessors()"
	for _, c := range [][4]string{
		{"hminimax.py", "import engine", plans, "small_adv"},
		{"agent.py", "from engine import best", duels, "small_adv"},
		{"agent.py", "import engine", plans, "small"},
		{"bfs.py", "import engine", duels, "small"},
		{"agent.py", "import engine\n" + plans, duels, "small"},
		{"agent.py", "import pacman_module", duels, "small"},
	} {
		agent := gametest.WriteFiles(t, c[0], c[1], "engine.py", c[2], "pacman_module/pacman.py", duels)
		if got := gametest.Prepare(t, Game{}, games.Setup{Agents: []string{agent}}).Setup.Layout; got != c[3] {
			t.Errorf("%q plays on %s", c, got)
		}
	}
}

// A batch asks this of each file in a class's folder.
func TestABeliefProgramIsSeatedWithoutALensBeingNamed(t *testing.T) {
	if s, err := (Game{}).Complete(games.Setup{Options: map[string]string{}, Agents: []string{testAgent("bayes.py")}}); err != nil || s.Layout != "observer" {
		t.Errorf("got %+v, %v", s, err)
	}
}
