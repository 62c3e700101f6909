package tui

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/muesli/termenv"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/catalog"
	"github.com/frontier/frontier/tui/internal/live/livetest"
	"github.com/frontier/frontier/tui/internal/play"
	"github.com/frontier/frontier/tui/internal/stepper"
	"github.com/frontier/frontier/tui/internal/ui"
	"github.com/frontier/frontier/tui/internal/ui/uitest"
)

var monkeys = flag.Int("monkeys", 1, "how many seeds of random input each screen gets")

// confine keeps random keys from starting a program, and from climbing out of a scratch folder.
func confine(t *testing.T) {
	deep := filepath.Join(t.TempDir(), strings.Repeat("d/", 50))
	if err := os.MkdirAll(deep, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Chdir(deep)
	t.Setenv("PATH", "")
	t.Setenv("HOME", deep)
}

func theme(seed int) *ui.Theme {
	return []*ui.Theme{uitest.Colorful(), uitest.Plain(), ui.NewTheme(termenv.ANSI, true, true)}[seed%3]
}

// Each entry of each game's home screen is opened, and then gets whatever keys it offers.
func TestEveryScreenSurvivesAMonkey(t *testing.T) {
	const longestMenu = 18
	confine(t)
	for place, game := range catalog.All() {
		for seed := range longestMenu * *monkeys {
			t.Run(fmt.Sprint(game.Info().Name, "/", seed), func(t *testing.T) {
				d := uitest.Start(t, theme(seed), Home(catalog.All()).screen)
				d.Press(slices.Repeat([]string{"right"}, place)...)
				d.Press(append(slices.Repeat([]string{"down"}, seed%longestMenu), "enter")...)
				d.Monkey(uint64(seed), min(60**monkeys, 300))
			})
		}
	}
}

func TestEveryStoredRecordSurvivesAMonkey(t *testing.T) {
	folder, _ := filepath.Abs("../cmd/frontier/testdata/stored/records")
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	confine(t)
	for i, entry := range entries {
		record, err := games.OpenRecord(filepath.Join(folder, entry.Name()), catalog.All())
		if err != nil {
			t.Fatal(err)
		}
		for seed := range *monkeys {
			uitest.Start(t, theme(i+seed), Replay(record).screen).Monkey(uint64(i+seed), 60)
		}
	}
}

// A program thinks in another process, prints, crashes and is reloaded, which no built-in agent does.
func TestAPythonAgentSurvivesAMonkey(t *testing.T) {
	game, _ := catalog.All().Find("pacman")
	filter, err := os.ReadFile("../games/pacman/testdata/agents/bayes.py")
	if err != nil {
		t.Fatal(err)
	}
	for i, agent := range []string{
		livetest.Python(t, livetest.BreadthFirst, "closed.add(", "print(key(state), '\\x1b[2J'); closed.add("),
		livetest.Python(t, livetest.BreadthFirst, "closed.add(", "assert len(closed) < 9; closed.add("),
		livetest.Python(t, livetest.AlphaBeta),
		livetest.Python(t, string(filter)),
	} {
		for seed := range *monkeys {
			t.Run(fmt.Sprint(i, "/", seed), func(t *testing.T) {
				d := uitest.Start(t, theme(i+seed), stepperOrPlay(livetest.Prepare(t, game, agent, ""), 2))
				d.See("step 2 /")
				// These leave the agent as it is, and write no file.
				d.Monkey(uint64(i+seed), 150, "right", "right", "right", "left", ".", "]", "[", ">", "end", "down", "tab", " ", "t", "c", "p", "p", "?", "?", "x", "s", "S", "w", "!")
				d.Monkey(uint64(i+seed), 20, "r", "right", "end", "p", "x")
			})
		}
	}
}

func TestAWatchedProgramSurvivesAMonkey(t *testing.T) {
	t.Chdir(t.TempDir()) // for what it exports
	for i, fixture := range []*games.Fixture{
		livetest.Program(t, livetest.Roads, `"at"`, `"\x1b[2J\u202e界"`),
		livetest.Program(t, livetest.Noughts, "best <= alpha", "best <= alpha + 1"),
		livetest.Program(t, livetest.Guessing),
		livetest.Program(t, ""),
	} {
		for seed := range *monkeys {
			t.Run(fmt.Sprint(i, "/", seed), func(t *testing.T) {
				d := uitest.Start(t, theme(i+seed), stepperOrPlay(fixture, 0))
				d.See([]string{"paused", "paused", "step ", "paused"}[i])
				d.Monkey(uint64(i+seed), 300, "right", "right", "left", ".", ",", "s", "s", "S", "w", "!", "t", "tab", "shift+down", "down", "end", "home", ">", " ", "]")
				d.Monkey(uint64(i+seed), 200)
			})
		}
	}
}

func TestTheHomeScreenWatchesAnyProgram(t *testing.T) {
	t.Chdir(filepath.Dir(livetest.Python(t, livetest.Roads, `astar("S")`, `astar(__import__("sys").argv[1])`)))
	d := uitest.Start(t, uitest.Plain(), Home(catalog.All()).screen)
	d.Click("Watch any Python program")
	if !strings.Contains(d.Text(), "Your program") {
		d.Press("enter")
	}
	d.See("mine.py")
	d.Press("e", "python3 mine.py 'S'", "enter")
	d.See("python3 mine.py S", "step 0 / 5  paused")
}

func TestOfTwoEntriesChosenAtOnceTheLastOpens(t *testing.T) {
	d := uitest.Start(t, uitest.Plain(), Home(catalog.All()).screen)
	d.Press("down", "down", "down")
	_, play := d.App.Update(ui.Key("enter"))
	d.Press("up", "up", "up")
	_, step := d.App.Update(ui.Key("enter"))
	d.Send(play())
	d.Send(step())
	d.See("A* (spanning tree)", "step 0 /")
}

// Names may be wide, combined or reversed, and a problem may be as small as one node.
func TestOddProblemsSurviveAMonkey(t *testing.T) {
	confine(t)
	game, _ := catalog.All().Find("textbook")
	for i, problem := range []string{
		"start: 北京\ngoal: 👩‍🎓\n北京 - e\u0301\u202ex 1\ne\u0301\u202ex - 👩‍🎓 0\n",
		"start: A\ngoal: A\nA - B 1\n",
		"start: A\ngoal: D\nA - B 1\nC - D 1\n",
		"[左\u202e [1000000000000, -1000000000000], 右 [0]]",
		"[1]",
		"states: 雨, 晴\u202e\nprior: 1 0\ntransition:\n 雨 1 0\n 晴\u202e 0 1\nsensor: 是 否\n 雨 1 0\n 晴\u202e 0 1\nevidence: 是, 否\n",
	} {
		fixture, err := games.Prepare(game, games.Setup{Layout: problem})
		if err != nil {
			t.Fatal(err)
		}
		for seed := range *monkeys {
			d := uitest.Start(t, theme(i+seed), stepperOrPlay(fixture, 1))
			if screen := d.See("step 1 /"); strings.Contains(screen, "\u202e") {
				t.Errorf("a name reverses the screen:\n%q", screen)
			}
			d.Monkey(uint64(i+seed), 100, "right", "right", "left", ".", "]", "end", "down", "tab", "a", "enter", "t")
		}
	}
}

func TestEscapeNeverQuits(t *testing.T) {
	game, _ := catalog.All().Find("pacman")
	d := uitest.Start(t, uitest.Plain(), stepperOrPlay(livetest.Prepare(t, game, "bfs", "small"), 3))
	d.Press("?", "esc", "esc", "esc")
	d.See("step 3 /", "q quit")
}

// stepperOrPlay shows the thinking of a fixture's first seat from a step on or, if it has no lens, the match.
func stepperOrPlay(fixture *games.Fixture, step int) ui.Screen {
	if fixture.Lens() == "" {
		return play.New(fixture)
	}
	return stepper.New(fixture, step)
}
