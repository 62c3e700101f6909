package arena

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena/internal/course"
	"github.com/frontier/frontier/games/internal/gametest"
)

// unhurried is a time limit that a busy machine does not make a bot miss.
const unhurried = time.Minute

func testBot(name string) string { return filepath.Join("testdata", "agents", name) }

// botFile writes a bot whose second line is the first of body.
func botFile(t testing.TB, body string) string { return gametest.WriteFiles(t, "ai.py", "#bot\n"+body) }

func hostBots(t testing.TB, steps int, agents ...string) gametest.Hosted {
	t.Helper()
	return gametest.Host(t, Game{}, games.Setup{Agents: agents, MaxSteps: steps, TimeLimit: unhurried, Seed: 1})
}

// movesOf returns a letter for each move of the first seat.
func movesOf(h gametest.Hosted) (letters string) {
	for tick := range h.Steps {
		letters += string(moveLetters[h.Record.At(tick + 1).(*refereeState).moves[0]])
	}
	return letters
}

func TestStandInHasTheCoursesInterface(t *testing.T) {
	rival := gametest.WriteFiles(t, "ai_rival.py", "#bot\nmySnake.direction, mySnake.memory['plan'] = Direction.UP, 1")
	gametest.EachPython(t, func(t *testing.T) {
		if h := hostBots(t, 3, rival, testBot("ai_interface.py"), "random"); h.Printed != "held\nheld\nheld\n" || h.Remarks != nil {
			t.Errorf("printed %s%q", h.Printed, h.Remarks)
		}
	})
}

// mishap is a bot that counts in its memory, turns, and does something more on the second tick.
func mishap(body string) string {
	return `import os, signal, sys, time
print(mySnake.memory.setdefault("ticks", [0])[0], end=" ")
mySnake.memory["ticks"][0] += 1
mySnake.direction = [Direction.UP, Direction.LEFT, Direction.RIGHT, Direction.DOWN][1000 - world.timer]
if world.timer == 999:
    ` + strings.ReplaceAll(body, "\n", "\n    ")
}

func TestMishapCostsOneTickAndItsMemory(t *testing.T) {
	const kept, restarted = "0 1 1 2", "0 0 1"
	cases := map[string]struct{ body, note, counts string }{
		"raises":          {"{}['k']", "raised KeyError at ai.py:7", kept},
		"exits":           {"sys.exit()", "raised SystemExit at ai.py:7", kept},
		"reads input":     {"input()", "no standard input", kept},
		"bare return":     {"return", "returned None; to leave early", kept},
		"half a return":   {"return Direction.LEFT", "to leave early", kept},
		"string":          {"mySnake.direction = 'UP'", "set its direction to 'UP'", kept},
		"None":            {"mySnake.direction = None", "set its direction to None", kept},
		"out of range":    {"mySnake.direction = 4", "set its direction to 4", kept},
		"off the board":   {"world.obstacle(Vector(30, 0))", "raised IndexError at ai.py:7", kept},
		"odd memory":      {"mySnake.memory['g'] = (n for n in [])", "cannot be copied", kept},
		"late a little":   {"time.sleep(1.2)", "late", kept},
		"late for ever":   {"time.sleep(1e4)", "late", kept},
		"late, caught":    {"try: time.sleep(1e4)\nexcept: pass", "late", kept},
		"dies":            {"os._exit(3)", "exit status 3", restarted},
		"ignores signals": {"signal.signal(signal.SIGALRM, signal.SIG_IGN)\ntime.sleep(1e4)", "late", restarted},
	}
	gametest.EachPython(t, func(t *testing.T) {
		var group sync.WaitGroup
		for name, c := range cases {
			group.Go(func() {
				t.Run(name, func(t *testing.T) {
					setup := games.Setup{Agents: []string{botFile(t, mishap(c.body)), "random"}, MaxSteps: 4, TimeLimit: unhurried}
					if c.note == "late" {
						setup.TimeLimit, c.note = time.Second, "time limit of 1s"
					}
					h := gametest.Host(t, Game{}, setup)
					var counts []string
					for tick := range h.Steps {
						if tick != 1 || c.counts == kept { // a process that is killed has not flushed that print
							counts = append(counts, h.Record.Prints(tick + 1)[0].Text[:1])
						}
					}
					p := h.Players[0]
					if movesOf(h) != "UURD" || strings.Join(counts, " ") != c.counts || p.Faults != 1 ||
						!strings.HasPrefix(p.Note, "tick 2: ") || !strings.Contains(p.Note, c.note) || strings.Contains(p.Note, "<fro") {
						t.Errorf("moved %s, counted %v and got %+v", movesOf(h), counts, p)
					}
				})
			})
		}
		group.Wait()
	})
}

func TestHopelessBotIsAskedNoMore(t *testing.T) {
	gametest.NeedPython(t)
	cases := map[string]struct {
		body  string
		asked int
		last  string
	}{
		"always late":      {"time.sleep(9)", course.MaxLate, "late 100 times in a row"},
		"never 100 in row": {"assert world.timer != 940\ntime.sleep(9)", 130, "time limit of 5ms"},
		"always dies":      {"os._exit(1)", 4, "its process has ended 4 times"},
		"always raises":    {"1 / 0", 130, "ZeroDivisionError"},
	}
	var group sync.WaitGroup
	for name, c := range cases {
		group.Go(func() {
			t.Run(name, func(t *testing.T) {
				bot := botFile(t, "import os, time\n"+c.body)
				h := gametest.Host(t, Game{}, games.Setup{Agents: []string{bot, "random"}, MaxSteps: 130, TimeLimit: map[bool]time.Duration{
					true: 5 * time.Millisecond, false: unhurried,
				}[strings.Contains(c.body, "sleep")]})
				own := slices.DeleteFunc(h.Remarks, func(remark string) bool { return !strings.Contains(remark, bot) })
				asked := slices.DeleteFunc(slices.Clone(own), func(remark string) bool { return strings.Contains(remark, "asked no more") })
				if len(asked) != c.asked || h.Players[0].Faults != 130 || !strings.Contains(own[len(own)-1], c.last) {
					t.Errorf("was asked %d times, and the last remark is %s", len(asked), own[len(own)-1])
				}
			})
		})
	}
	group.Wait()
}

func TestBotThatCannotBeLoadedGoesUp(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		for source, want := range map[string]string{
			"":                                  "the first four characters of ai.py must be #bot",
			"# bot\nmySnake.direction = 1":      "must be #bot",
			"\n#bot\nmySnake.direction = 1":     "must be #bot",
			"#bot\n\nif True print(1)":          "SyntaxError at ai.py:3",
			"#bot\nfrom snake_types import *\n": "SyntaxError at ai.py:2",
		} {
			h := hostBots(t, 40, gametest.WriteFiles(t, "ai.py", source), "random")
			p := h.Players[0]
			if movesOf(h) != strings.Repeat("U", 40) || p.Outcome != games.Failed || p.Quit || !strings.Contains(p.Note, want) ||
				strings.Contains(p.Note, "ast.py") || len(h.Remarks) != 1 || !strings.HasSuffix(h.Remarks[0], "It plays UP from now on.") {
				t.Errorf("%q: got %+v and %q", source, p, h.Remarks)
			}
		}
	})
}

func TestBotsAsEditorsSaveThem(t *testing.T) {
	const bot = "#bot\n# é\nmySnake.direction = Direction.UP\nif world.timer == 999:\n\t1 / 0"
	gametest.EachPython(t, func(t *testing.T) {
		for name, source := range map[string]string{
			"CRLF": strings.ReplaceAll(bot, "\n", "\r\n"), "CR": strings.ReplaceAll(bot, "\n", "\r"), "mark": "\ufeff" + bot,
			"Latin-1": strings.ReplaceAll(bot, "é", "\xe9"), "indented": strings.ReplaceAll(bot, "\n", "\n\t"),
			"UTF-16": "\xff\xfe" + strings.Join(strings.Split(strings.ReplaceAll(bot, "é", "e"), ""), "\x00") + "\x00",
		} {
			h := hostBots(t, 2, gametest.WriteFiles(t, "ai é.py", source), "random")
			if p := h.Players[0]; movesOf(h) != "UU" || !strings.Contains(p.Note, "ZeroDivisionError at ai é.py:5") || !strings.Contains(p.Note, "1 / 0") ||
				strings.Contains(h.Printed, "byte-order mark") != (name == "mark") {
				t.Errorf("%s: got %+v and %q", name, p, h.Printed)
			}
		}
	})
}

func TestFolderStandsForItsBots(t *testing.T) {
	const bot = "#bot\nimport helper\nprint(world.players[0].name, helper.NAME, Vector.__module__, open('notes.txt').read())"
	folder := filepath.Dir(gametest.WriteFiles(t, "ai_b.py", bot, "ai_a.py", "#bot", "ais/ai_c.py", bot, "ais/other.py", "", "snake.py", "",
		"snake_types.py", "import pygame", "helper.py", "NAME = 'helped'", "notes.txt", "noted", "empty/bot.py", "#bot"))
	var want []string
	for _, name := range []string{"ai_a.py", "ai_b.py", "ais/ai_c.py"} {
		want = append(want, filepath.Join(folder, name))
	}
	if got := gametest.Prepare(t, Game{}, games.Setup{Agents: []string{folder, "random"}}).Setup.Agents; !slices.Equal(got, append(want, "random")) {
		t.Errorf("seated %v", got)
	}
	for spec, says := range map[string]string{filepath.Join(folder, "empty"): "ai*.py", want[0] + ":depth=2": "takes no options"} {
		if _, err := games.Prepare(Game{}, games.Setup{Agents: []string{spec}}); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v", spec, err)
		}
	}
	gametest.NeedPython(t)
	if h := hostBots(t, 1, folder); h.Printed != strings.Repeat("ai_a helped snake_types noted\n", 2) {
		t.Errorf("printed %s", h.Printed)
	}
}

func TestStarterScores(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		setup := games.Setup{Agents: []string{filepath.Join("internal", "course", "starter", course.SnakePVP.Entry), "random"}, MaxSteps: 200, TimeLimit: unhurried}
		gametest.CheckContract(t, Game{}, setup)
		if h := gametest.Host(t, Game{}, setup); h.Players[0].Score <= h.Players[1].Score || !strings.HasPrefix(h.Printed, "going for the") {
			t.Errorf("got %+v", h.Players)
		}
	})
}

func TestCommandSteersByName(t *testing.T) {
	python := gametest.NeedPython(t)
	bot := gametest.WriteFiles(t, "bot.py", `
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print(message["seat"], message["setup"]["width"], message["setup"]["names"][1], file=sys.stderr)
        print('{"type": "ready"}', flush=True)
    elif message["type"] == "act":
        if message["step"] == 1:
            print(*message["view"], *message["view"]["snakes"][0], *message["view"]["bonuses"][0], file=sys.stderr)
        print(json.dumps({"type": "action", "action": ["UP", None, "left", 2, "LEFT"][message["step"] - 1]}), flush=True)
`)
	h := hostBots(t, 5, fmt.Sprintf("exec:'%s' '%s'", python, bot), "random")
	if movesOf(h) != "UUUUL" || h.Players[0].Faults != 2 || h.Printed != "0 30 random\ntimer obstacles portals bonuses snakes body dir lengthen score at score\n" {
		t.Errorf("moved %s, printed %q and got %+v", movesOf(h), h.Printed, h.Players[0])
	}
}

// The expected lines are what these bots print on SnakePVP's own classes.
func TestABotHasTheOriginalsNames(t *testing.T) {
	const probed = `is_vector(3) -> False
Player('x') -> x
Apple(world).position -> Vector
collect -> (10, <Effect.REGULAR: 0>)
new_position -> None
Apple.score -> 10
Collectable.color -> [0, 0, 0]
portal(own end) -> False
get_winner -> ai_probe
import utils -> [1]
import hash_color -> hash_color
snake_types.random -> random
`
	const helpers = `#bot
import utils
from world import World
print(utils.foldr(lambda a, x: a - x, 9, [1, 2]), utils.foldr1(max, [1, 3]), list(utils.flatten([[1], [2]])), utils.pop_split([4, 5], 0), utils.bump(1))
me = world.players[0]
world.position_player(me)
world.generate_portals(1)
print(isinstance(world, World), len(me.snake.positions), world.obstacle(me.snake.head()), len(world.portals), me.color == string_hash_color(me.name))`
	gametest.EachPython(t, func(t *testing.T) {
		for bot, want := range map[string]string{
			"testdata/ai_probe.py":                   probed,
			"testdata/ai_colours.py":                 "[0.0, 255.0, 78.2897836475671] [0.0, 255.0, 255.0] [1.0, 1.0, 1.0]\n",
			gametest.WriteFiles(t, "ai.py", helpers): "6 3 [1, 2] (4, [5]) 0\nTrue 5 True 3 True\n",
			gametest.WriteFiles(t, "ai.py", "#bot\nimport utils\nprint(utils.OWN)", "utils.py", "OWN = 'own'"): "own\n",
		} {
			h := gametest.Host(t, Game{}, games.Setup{Agents: []string{bot}, MaxSteps: 1, TimeLimit: time.Minute})
			if h.Printed != want {
				t.Errorf("%s printed\n%s\nwant\n%s", bot, h.Printed, want)
			}
		}
	})
}
