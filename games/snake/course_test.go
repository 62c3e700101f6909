package snake

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/snake/internal/course"
)

// mlPlay returns a class whose update is body, from line 5. One that never steers dies at frame 26.
func mlPlay(body string) string {
	return "import os, sys, time\nclass MLPlay:\n    def update(self, scene):\n        frame, over = scene['frame'], scene['status'] == 'GAME_OVER'\n        " +
		strings.ReplaceAll(body, "\n", "\n        ") + "\n"
}

func mlPlayFile(t testing.TB, body string) string {
	return gametest.WriteFiles(t, "ml_play.py", mlPlay(body))
}

func hostAgent(t testing.TB, agent string) gametest.Hosted {
	t.Helper()
	return gametest.Host(t, Game{}, games.Setup{Agents: []string{agent}})
}

func TestMLPlaySeesTheScenesOfTheRules(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		for size, want := range map[string]games.Outcome{"6": games.Win, "30": games.Limit} {
			h := gametest.Host(t, Game{}, games.Setup{
				Agents: []string{filepath.Join("testdata", "agents", "witness.py")}, Options: map[string]string{"size": size}, MaxSteps: 900,
			})
			if h.Players[0].Outcome != want || h.Players[0].Faults > 0 {
				t.Fatalf("got %+v", h.Players[0])
			}
			for frame := range h.Steps + 1 {
				var got SceneInfo
				want := h.Record.At(frame).(*refereeState).state.SceneInfo()
				if frame == h.Steps {
					want.Status = "GAME_OVER" // also where a limit ends the game
				}
				if err := json.Unmarshal([]byte(h.Record.Prints(frame + 1)[0].Text), &got); err != nil || !reflect.DeepEqual(got, want) {
					t.Fatalf("got %+v (%v), want %+v", got, err, want)
				}
			}
		}
	})
}

func TestMLPlayCallsAndAnswers(t *testing.T) {
	const reset = "    def reset(self): print('reset')\n"
	cases := map[string]struct {
		source           string
		frames           int
		printed, remarks string
	}{
		"falls off the end": {mlPlay("if over: print(scene['snake_head'], scene['snake_body'])"), 26, "(40, 300) [(40, 290), (40, 280), (40, 270)]\n", ""},
		"bites itself": {
			mlPlay("if over: print(scene['snake_head'] in scene['snake_body'], len(scene['snake_body']))\nreturn ['LEFT', 'UP', 'RIGHT', 'NONE'][frame]"), 0, "True 5\n", "",
		},
		"turns back":        {mlPlay("return 'UP'"), 26, "", ""},
		"NONE":              {mlPlay("return 'NONE'"), 26, "", ""},
		"string enum":       {"import enum\nclass Way(str, enum.Enum): L = 'LEFT'\n" + mlPlay("return Way.L"), 5, "", ""},
		"NumPy string":      {mlPlay("return __import__('numpy').array(['LEFT'])[0]"), 5, "", ""},
		"lower case":        {mlPlay("return 'left'"), 26, "", `1: "left" is no command`},
		"number":            {mlPlay("return float('nan')"), 26, "", "1: nan is no command"},
		"list":              {mlPlay("return ['LEFT']"), 26, "", "1: ['LEFT'] is no command"},
		"dict":              {mlPlay("return {'command': 'LEFT'}"), 26, "", "1: {'command': 'LEFT'} is no command"},
		"NumPy array":       {mlPlay("return __import__('numpy').array([1, 2])"), 26, "", "1: array([1, 2]) is no command"},
		"RESET in mid-game": {mlPlay("if frame == 3 or over: print(frame); return 'RESET'") + reset, 26, "3\nreset\n26\nreset\n", ""},
		"no RESET":          {mlPlay("if over: print('over')") + reset, 26, "over\nreset\n", ""},
		"no reset":          {mlPlay("if over: return 'RESET'"), 26, "", ""},
	}
	gametest.EachPython(t, func(t *testing.T) {
		for name, c := range cases {
			setup := games.Setup{Agents: []string{gametest.WriteFiles(t, "ml_play.py", c.source)}}
			if name == "bites itself" {
				setup.Layout, c.frames = gametest.WriteFiles(t, "long.lay", "*..v..\n...v..\n...v..\n...v..\n...v..\n...@..\n"), 3
			}
			h := gametest.Host(t, Game{}, setup)
			if h.Steps != c.frames || h.Printed != c.printed || h.Players[0].Note != "" ||
				len(h.Remarks) != min(1, len(c.remarks)) || !strings.HasPrefix(strings.Join(h.Remarks, ""), c.remarks) {
				t.Errorf("%s: got %d frames, %q, %q and %+v", name, h.Steps, h.Printed, h.Remarks, h.Players[0])
			}
		}
	}, "numpy")
}

func TestOneMLPlayServesAllRounds(t *testing.T) {
	agent := gametest.WriteFiles(t, "learner.py", `
calls = 0
class MLPlay:
    def __init__(self):
        print("built")
        self.rounds = 0
    def update(self, scene):
        global calls
        calls += 1
        if scene["frame"] == 0:
            assert scene["snake_body"] == [(40, 30), (40, 20), (40, 10)]
        if scene["status"] == "GAME_OVER":
            print(self.rounds, calls)
        return ["NONE", "NONE", "LEFT", None][self.rounds] if self.rounds < 3 else 1 / 0
    def reset(self):
        self.rounds += 1
`)
	gametest.EachPython(t, func(t *testing.T) {
		h := hostAgent(t, agent+":rounds=3")
		if h.Steps != 5 || h.Printed != "built\n0 27\nScore: 0\n1 54\nScore: 0\n2 60\n" || h.Players[0].Expanded != nil {
			t.Errorf("got %d frames, %q and %+v", h.Steps, h.Printed, h.Players[0])
		}
		if p := hostAgent(t, agent+":rounds=9").Players[0]; !strings.HasPrefix(p.Note, "in round 4 raised ZeroDivisionError at learner.py:14") {
			t.Errorf("got %+v", p)
		}
	})
	for _, settings := range []string{":rounds=0", ":depth=2"} {
		if _, err := games.Prepare(Game{}, games.Setup{Agents: []string{agent + settings}}); err == nil || !strings.Contains(err.Error(), "rounds") {
			t.Errorf("%s: got %v", settings, err)
		}
	}
}

func TestMLPlayIsImportedAsInMLGame(t *testing.T) {
	const source = `
import os, queue, sys
from . import one
from %s import two
import three
import games.snake.ml
here = os.path.dirname(__file__)
assert os.getcwd() in sys.path and hasattr(queue, "Queue") and games.snake.ml.__path__
print(__name__, one.N + two.N + three.N, open(os.path.join(here, "model.pickle")).read(), os.path.relpath(here).replace(os.sep, "/"))
`
	gametest.EachPython(t, func(t *testing.T) {
		for folder, want := range map[string][2]string{
			"handed in.v2":              {"games.snake.ml", "."},
			"MLGame/games/snake/ml":     {"games.snake.ml", "games/snake/ml"},
			"MLGame/games/snake/ml/old": {"games.snake.ml.old", "games/snake/ml/old"},
		} {
			agent := gametest.WriteFiles(t, folder+"/ml_play.py", fmt.Sprintf(source, want[0])+mlPlay("pass"), folder+"/one.py", "N = 1",
				folder+"/two.py", "N = 20", folder+"/three.py", "N = 300", folder+"/model.pickle", "weights", folder+"/queue.py", "1 / 0")
			for _, spec := range []string{agent, filepath.Dir(agent)} {
				if h := hostAgent(t, spec); h.Printed != want[0]+".ml_play 321 weights "+want[1]+"\n" {
					t.Errorf("%s printed %q", spec, h.Printed)
				}
			}
		}
	})
}

func TestWhatAFailingMLPlayCosts(t *testing.T) {
	cases := []struct {
		source  string
		frames  int
		outcome games.Outcome
		note    string
	}{
		{mlPlay("if frame == 2: scene['score']"), 2, games.Failed, "raised KeyError at ml_play.py:5"},
		{mlPlay("if frame == 2: sys.exit()"), 2, games.Failed, "SystemExit at ml_play.py:5"},
		{mlPlay("if frame == 2: os._exit(3)"), 2, games.Failed, "exit status 3"},
		{mlPlay("while frame == 2: pass"), 2, games.Limit, "time limit of 500ms"},
		{mlPlay("if over: 1 / 0"), 26, games.Loss, "after the game: raised ZeroDivisionError at ml_play.py:5"},
		{mlPlay("return 'RESET'"), 0, games.Failed, "has no method reset"},
		{"class MLPlay: pass", 0, games.Failed, "has no method update"},
		{"class MlPlay: pass", 0, games.Failed, "ml_play.py has no class MLPlay"},
		{"from mlgame.communication import ml as comm\ndef ml_loop(): pass", 0, games.Failed, "turn it into a class MLPlay"},
		{"from games.snake import communication as comm\ndef ml_loop(): pass", 0, games.Failed, "turn it into a class MLPlay"},
	}
	gametest.EachPython(t, func(t *testing.T) {
		for _, c := range cases {
			setup := games.Setup{Agents: []string{gametest.WriteFiles(t, "ml_play.py", c.source)}}
			if c.outcome == games.Limit {
				setup.TimeLimit = 500 * time.Millisecond
			}
			h := gametest.Host(t, Game{}, setup)
			if p := h.Players[0]; h.Steps != c.frames || p.Outcome != c.outcome || !strings.Contains(p.Note, c.note) || strings.Contains(p.Note, "<fro") {
				t.Errorf("want %q; got %d frames and %+v", c.note, h.Steps, p)
			}
		}
	})
}

func TestMLPlayThatCirclesIsStopped(t *testing.T) {
	gametest.NeedPython(t)
	h := gametest.Host(t, Game{}, games.Setup{
		Agents: []string{mlPlayFile(t, "if over: print('saved')\nreturn ['LEFT', 'UP', 'RIGHT', 'DOWN'][frame % 4]")},
		Layout: gametest.WriteFiles(t, "far.lay", "*.....\n....v.\n....v.\n....v.\n....@.\n......\n"),
	})
	if p := h.Players[0]; p.Outcome != games.Limit || p.Note != "went round for 3,600 frames without a meal" || h.Printed != "saved\n" {
		t.Errorf("got %+v and %q", p, h.Printed)
	}
}

func TestStarterEats(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		setup := games.Setup{Agents: []string{filepath.Join("internal", "course", "starter", course.MLGame.Entry)}}
		gametest.CheckContract(t, Game{}, setup)
		if h := gametest.Host(t, Game{}, setup); h.Players[0].Score < 5 || !strings.Contains(h.Printed, fmt.Sprint(h.Players[0].Score, " foods eaten")) {
			t.Errorf("got %+v and %q", h.Players[0], h.Printed)
		}
	})
}

func TestCommandGetsWholeScenes(t *testing.T) {
	python := gametest.NeedPython(t)
	bot := gametest.WriteFiles(t, "bot.py", `
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print(message["setup"], file=sys.stderr)
        print('{"type": "ready"}', flush=True)
    elif message["type"] == "act":
        print(json.dumps({"type": "action", "action": [None, 7, "LEFT"][min(2, message["view"]["frame"])]}), flush=True)
    else:
        del message["view"]["food"]
        print(message["view"], file=sys.stderr)
`)
	const want = "{'width': 300, 'height': 300}\n{'frame': 7, 'status': 'GAME_OVER', 'snake_head': [-10, 60], 'snake_body': [[0, 60], [10, 60], [20, 60]]}\n"
	if h := hostAgent(t, fmt.Sprintf("exec:'%s' '%s'", python, bot)); h.Printed != want || len(h.Remarks) != 1 || !strings.HasPrefix(h.Remarks[0], "2: 7 is no") {
		t.Errorf("got %q and %q", h.Printed, h.Remarks)
	}
}

// BenchmarkMLPlay times an agent that walks a cycle until the board is full.
func BenchmarkMLPlay(b *testing.B) {
	gametest.NeedPython(b)
	agent := mlPlayFile(b, `x, y = scene['snake_head']
if y == 0 and x > 0: return 'LEFT'
if x % 20 == 0: return 'DOWN' if y < 290 else 'RIGHT'
return 'RIGHT' if y == 10 and x < 290 else 'UP'`)
	for b.Loop() {
		r := gametest.Run(b, Game{}, games.Setup{Agents: []string{agent}})
		if r.Players[0].Outcome != games.Win {
			b.Fatal(r.Players[0])
		}
		b.ReportMetric(float64(r.Steps), "frames")
	}
}

func TestAnAgentHasMLGamesEnumerations(t *testing.T) {
	const agent = `
from games.snake.game.gameobject import SnakeAction
from ..game.gamecore import GameStatus
from mlgame.utils.enum import StringEnum, auto
class Mood(StringEnum):
    CALM = auto()
class MLPlay:
    def update(self, scene_info):
        print(scene_info["status"] == GameStatus.GAME_ALIVE, Mood.CALM, scene_info["snake_head"])
        return SnakeAction.RIGHT
`
	gametest.EachPython(t, func(t *testing.T) {
		play := func(source string) gametest.Hosted {
			return gametest.Host(t, Game{}, games.Setup{Agents: []string{gametest.WriteFiles(t, "ml_play.py", source)}, MaxSteps: 3})
		}
		got := play(agent)
		got.CheckNoFaults(t)
		want := play("class MLPlay:\n    def update(self, s):\n        print(s['status'] == 'GAME_ALIVE', 'CALM', s['snake_head'])\n        return 'RIGHT'")
		if got.Printed != want.Printed || got.Printed == "" {
			t.Errorf("printed %q, and with plain strings %q", got.Printed, want.Printed)
		}
	})
}
