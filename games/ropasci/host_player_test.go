package ropasci

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/ropasci/internal/agents"
	"github.com/frontier/frontier/games/ropasci/internal/course"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
)

// hosted is what came of a match with programs.
type hosted struct{ gametest.Hosted }

func host(t *testing.T, s games.Setup) *hosted {
	t.Helper()
	return &hosted{gametest.Host(t, Game{}, s)}
}

func (h *hosted) sound(t *testing.T) *hosted {
	t.Helper()
	h.CheckNoFaults(t)
	return h
}

func (h *hosted) log(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "game.log")
	if _, err := course.SaveLog(h.Record, path); err != nil {
		t.Fatal(err)
	}
	return readText(t, path)
}

// pacer is a player that throws a rock and slides it to and fro, so that two of them
// draw in 5 turns. Its three methods first run whatever a test puts for their marks.
const pacer = `import collections, os, sys, time
def work(seconds):
    until = time.process_time() + seconds
    while time.process_time() < until:
        pass
#import
class Player:
    def __init__(self, a):
        self.turn, self.hexes = 1, [(4, 0), (3, 0)] if a == "upper" else [(-4, 0), (-3, 0)]
        #init
    def action(self):
        #action
        return ("THROW", "r", self.hexes[0]) if self.turn == 1 else ("SLIDE", self.hexes[self.turn % 2], self.hexes[1 - self.turn % 2])
    def update(self, a, b):
        #update
        self.turn += 1
`

func pacerWith(t *testing.T, pairs ...string) string {
	return gametest.WriteFiles(t, "pacer.py", strings.NewReplacer(pairs...).Replace(pacer))
}

func TestAPlayerIsCalledAsByTheReferee(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		player := pacerWith(t, "#import", "seen = []", "#init", "seen.append(a); print(seen)", "#action", "print('action', self.turn)", "#update", "print(a, b)")
		h := host(t, games.Setup{Agents: []string{player, player}}).sound(t)
		const want = `['lower']
action 1
('THROW', 'r', (4, 0)) ('THROW', 'r', (-4, 0))
action 2
('SLIDE', (4, 0), (3, 0)) ('SLIDE', (-4, 0), (-3, 0))
`
		if got := h.BySeat[Lower]; !strings.HasPrefix(got, want) || !strings.HasSuffix(got, "action 5\n('SLIDE', (3, 0), (4, 0)) ('SLIDE', (-3, 0), (-4, 0))\n") {
			t.Errorf("Lower printed\n%s", got)
		}
		if got := h.Record.Prints(1); !slices.Equal(got, []games.Print{{Seat: 0, Text: "['upper']\naction 1\n"}, {Seat: 1, Text: "['lower']\naction 1\n"}}) {
			t.Errorf("beside turn 1 stands %v", got)
		}
		if log := h.log(t); !strings.HasPrefix(log, "turn 1: upper: THROW symbol r to (4, 0)\nturn 1: lower: THROW symbol r to (-4, 0)\n") ||
			!strings.HasSuffix(log, "turn 5: lower: SLIDE from (-3, 0) to (-4, 0)\ndraw: same game state occurred for 3rd time\n") {
			t.Errorf("the log is\n%s", log)
		}
	})
}

func TestPlayersRepeatTheRefereesGames(t *testing.T) {
	const script = `import json
def tupled(value):
    return tuple(map(tupled, value)) if isinstance(value, list) else value
class Player:
    def __init__(self, side):
        self.side, self.other = side, "lower" if side == "upper" else "upper"
        self.turns = [json.loads(line) for line in open(%q)][1:-1]
    def action(self):
        return tupled(self.turns[0][self.side])
    def update(self, theirs, mine):
        turn = self.turns.pop(0)
        assert (theirs, mine) == (tupled(turn[self.other]), tupled(turn[self.side]))
        if not self.turns:
            print("told all")
`
	gametest.EachPython(t, func(t *testing.T) {
		for _, name := range []string{"end1-upper-tournament-1.13.2", "end2-draw-tournament-6.01.0", "end3-lower-1"} {
			trace := recording(t, "traces", name+".jsonl")
			lines := gametest.ReadJSON[struct{ Result string }](t, trace)
			player := gametest.WriteFiles(t, "script.py", fmt.Sprintf(script, trace))
			h := host(t, games.Setup{Agents: []string{player, player}}).sound(t)
			if h.Steps != len(lines)-2 || [2]string(h.BySeat) != [2]string{"told all\n", "told all\n"} || !strings.HasSuffix(h.log(t), "\n"+lines[len(lines)-1].Result+"\n") {
				t.Errorf("%s came to %+v, and %q", name, h.Result, h.BySeat)
			}
		}
	})
}

func TestEveryWayToNameAPlayer(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		player := strings.Replace(pacer, "#import", `from team.util import WORD
from referee.game import _SET_HEXES, _HEX_STEPS, _BEATS_WHAT, _WHAT_BEATS
assert type(_SET_HEXES) is frozenset and len(_SET_HEXES) == 61 and (4, -4) in _SET_HEXES and (4, 1) not in _SET_HEXES
assert _HEX_STEPS == [(1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1)]
assert _BEATS_WHAT == {"r": "s", "s": "p", "p": "r"} and _WHAT_BEATS == {"s": "r", "p": "s", "r": "p"}
print(__name__, WORD, open("team/own.txt").read(), open("book/moves.txt").read())`, 1) + `
class Other(Player):
    def __init__(self, side):
        super().__init__(side)
        print("other")
`
		root := filepath.Dir(gametest.WriteFiles(t, "root", "",
			"team/__init__.py", "from team.player import Player, Other", "team/player.py", player, "team/util.py", "WORD = 'util'",
			"team/own.txt", "own", "book/moves.txt", "book", "referee/game.py", "raise SystemExit('the referee has started')",
			"bare/player.py", "from bare.util import *\n"+pacer, "bare/util.py", "print('bare')",
			"random/__init__.py", "import random\nprint(random.randint(1, 1))\nfrom .player import Player", "random/player.py", pacer))
		const loaded = "team.player util own book\n"
		check := func(agent, want string) {
			if got := host(t, games.Setup{Agents: []string{agent}, MaxSteps: 1}).sound(t).BySeat[Upper]; got != want {
				t.Errorf("%s printed %q, want %q", agent, got, want)
			}
		}
		check(filepath.Join(root, "team"), loaded)
		t.Chdir(root)
		for agent, want := range map[string]string{
			"team": loaded, "team.player": loaded, "team/player.py": loaded, "team/": loaded,
			"team:Other": loaded + "other\n", "team.player:Other": loaded + "other\n", "bare.player": "bare\n", "random/": "1\n",
		} {
			check(agent, want)
		}
	})
}

func TestAnActionIsLegalIfItEqualsALegalTuple(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		odd := pacerWith(t, "#import", "import numpy as np\nHex = collections.namedtuple('Hex', 'r q')",
			"#init", "self.hexes = [Hex(np.int64(4), 0.0), (3.0, np.int8(0))]")
		h := host(t, games.Setup{Agents: []string{odd, pacerWith(t, "#update", "print(a)")}, MaxSteps: 2}).sound(t)
		if want := "('THROW', 'r', (4, 0))\n('SLIDE', (4, 0), (3, 0))\n"; h.BySeat[Lower] != want {
			t.Errorf("the opponent is told %q", h.BySeat[Lower])
		}
		array := pacerWith(t, "#action", "return ('THROW', 'r', __import__('numpy').array([4, 0]))")
		if p := host(t, games.Setup{Agents: []string{array}}).Players[Upper]; !strings.Contains(p.Note, "gave an invalid action") {
			t.Errorf("an array passes: %+v", p)
		}
	}, "numpy")
}

func TestAnOffenceLosesTheGame(t *testing.T) {
	const invalid, limit = "error: invalid action!", "error: resource limit exceeded!"
	gametest.EachPython(t, func(t *testing.T) {
		for _, c := range []struct{ mark, code, note, result string }{
			{"#action", `return ["THROW", "r", (-4, 0)]`, "it must be a tuple", invalid},
			{"#action", `return ("THROW", "r", [-4, 0])`, "[-4, 0] is not a tuple (r, q) on the board", invalid},
			{"#action", `return None`, "None: it must be a tuple", invalid},
			{"#action", `return ("THROW", "R", (-4, 0))`, `'R' is not "r", "p" or "s"`, invalid},
			{"#action", `return ("THROW", "r", (0, 0))`, "outside Lower's throw zone", invalid},
			{"#action", `if self.turn == 2: return ("SWING", (-4, 0), (-2, 0))`, "no token of its side stands next to both", invalid},
			{"#action", `1 / 0`, "raised ZeroDivisionError at pacer.py:12", "raised ZeroDivisionError"},
			{"#update", `os._exit(0)`, "ended without an answer", "ended without an answer"},
			{"#init", `while True: pass`, "used up its 200ms for the game", limit},
			{"#update", `work(0.08)`, "turn 4: exceeded a resource limit", limit},
			{"#action", `block = b"x" * 40_000_000; del block`, "and has 20 MB for the game", limit},
		} {
			h := host(t, games.Setup{Agents: []string{agents.Random, pacerWith(t, c.mark, c.code)}, Options: map[string]string{"cpu-budget": "0.2", "memory-budget": "20"}})
			upper, lower := h.Players[Upper], h.Players[Lower]
			if upper.Outcome != games.Win || upper.Score != 1 || lower.Outcome != games.Loss || lower.Faults != 1 || !strings.Contains(lower.Note, c.note) {
				t.Errorf("%s came to %+v", c.code, h.Players)
			}
			if log := h.log(t); !strings.Contains(log, c.result) || strings.Contains(h.BySeat[Lower], "<frontier>") {
				t.Errorf("%s is logged as\n%s%s", c.code, log, h.BySeat[Lower])
			}
		}
	})
}

func TestATokenModuleOfTheStudentsDoesNotSpoilATraceback(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		player := gametest.WriteFiles(t, "p.py", "import token\nclass Player:\n    def __init__(self, side): 1 / 0", "token.py", "class Token: pass")
		if p := host(t, games.Setup{Agents: []string{player}}).Players[Upper]; !strings.Contains(p.Note, "raised ZeroDivisionError at p.py:3") {
			t.Errorf("%+v", p)
		}
	})
}

func TestIfBothOffendUpperIsBlamed(t *testing.T) {
	gametest.NeedPython(t)
	crashes, errs := pacerWith(t, "#action", "1 / 0"), pacerWith(t, "#action", "return ('THROW', 'r', (0, 0))")
	for _, specs := range [][]string{{crashes, crashes}, {errs, crashes}, {crashes, errs}} {
		if p := host(t, games.Setup{Agents: specs}).Players; p[Upper].Outcome != games.Loss || p[Lower].Outcome != games.Win {
			t.Errorf("%+v", p)
		}
	}
}

func TestBudgetsSpareImportsAndSleepAndAreOffUnlessGiven(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		frugal := pacerWith(t, "#import", "work(0.12); table = b'x' * 40_000_000", "#init", "time.sleep(0.12)")
		host(t, games.Setup{Agents: []string{frugal}, MaxSteps: 2, Options: map[string]string{"cpu-budget": "0.1", "memory-budget": "20"}}).sound(t)
	})
	gametest.NeedPython(t)
	host(t, games.Setup{Agents: []string{pacerWith(t, "#init", "self.table = b'x' * 120_000_000")}, MaxSteps: 2}).sound(t)
}

func TestQuickCallsAreChargedToo(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		quick := pacerWith(t, "#action", "sum(range(1000))")
		p := host(t, games.Setup{Agents: []string{quick}, Options: map[string]string{"cpu-budget": "0.000002"}}).Players[Upper]
		if p.Seconds == 0 || !strings.Contains(p.Note, "exceeded a resource limit") {
			t.Errorf("%+v", p)
		}
	})
}

func TestAPlayerThatCannotBeLoadedFails(t *testing.T) {
	gametest.NeedPython(t)
	for agent, want := range map[string]string{
		filepath.Dir(gametest.WriteFiles(t, "team/__init__.py", "", "team/player.py", pacer)): "put `from .player import Player` in its __init__.py",
		pacerWith(t) + ":Missing":                     "pacer.py has no class Missing",
		pacerWith(t, "#import", "import no_such_lib"): "pip install no_such_lib",
	} {
		if p := host(t, games.Setup{Agents: []string{agent}}).Players[Upper]; p.Outcome != games.Failed || !strings.Contains(p.Note, want) {
			t.Errorf("%s came to %+v", agent, p)
		}
	}
}

func TestAProgramIsSeatedInItsOwnPart(t *testing.T) {
	root := t.TempDir()
	if _, err := external.WriteStarter(Game{}.Info(), root); err != nil {
		t.Fatal(err)
	}
	if err := os.Mkdir(filepath.Join(root, "nothing"), 0o750); err != nil {
		t.Fatal(err)
	}
	t.Chdir(root)
	for _, c := range []struct{ agents, layout, want string }{
		{"team", "", rules.EmptyLayout}, {"search", "", rules.ExamplePuzzle}, {"search/__main__.py", "", rules.ExamplePuzzle}, {"./", "", rules.ExamplePuzzle},
		{"exec:true", rules.StandoffLayout, rules.StandoffLayout}, {"exec:true", "chase", "chase"},
		{"team", "chase", "leave the layout out"}, {"team/player.py", "chase", "leave the layout out"}, {"nothing", "chase", "no __main__.py"},
		{"search team", "", "cannot play the two-player game"}, {"team", rules.StandoffLayout, "must start on the layout empty"},
		{"team:depth=2", "", "only the name of a class"},
	} {
		f, err := games.Prepare(Game{}, games.Setup{Agents: strings.Fields(c.agents), Layout: c.layout})
		if err == nil && f.Layout.Name != c.want || err != nil && (!strings.Contains(c.want, " ") || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestACommandPlaysTheTwoPlayerGame(t *testing.T) {
	python := gametest.NeedPython(t)
	script := gametest.WriteFiles(t, "player.py", `import json, sys
for line in sys.stdin:
    message = json.loads(line)
    view = message.get("view")
    if message["type"] == "start":
        print(json.dumps({"type": "ready"}), flush=True)
    elif message["type"] == "act":
        print(json.dumps({"type": "action", "action": ["THROW", "p", [-4, 2]] if view["turns"] == 0 else view["legal"][0]}), flush=True)
    else:
        print(json.dumps(dict(view, legal=len(view["legal"])), sort_keys=True), file=sys.stderr, flush=True)
        print(json.dumps({"type": "done"}), flush=True)
`)
	h := host(t, games.Setup{Agents: []string{pacerWith(t), fmt.Sprintf("exec:'%s' '%s'", python, script)}, MaxSteps: 1}).sound(t)
	const want = `{"last": {"lower": ["THROW", "p", [-4, 2]], "upper": ["THROW", "r", [4, 0]]}, "legal": 37, "lower": [["p", -4, 2]], ` +
		`"side": "lower", "throws": {"lower": 8, "upper": 8}, "turns": 1, "upper": [["r", 4, 0]]}` + "\n"
	if h.BySeat[Lower] != want {
		t.Errorf("the last view is %s", h.BySeat[Lower])
	}
}

func TestTheStarterPlaysLegallyAndReplays(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		team, err := external.WriteStarter(Game{}.Info(), t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		host(t, games.Setup{Agents: []string{team, team}, Seed: 2}).sound(t)
		gametest.CheckContract(t, Game{}, games.Setup{Agents: []string{agents.Greedy, team}, Seed: 3, TimeLimit: time.Minute})
		if p := host(t, games.Setup{Agents: []string{filepath.Join(filepath.Dir(team), "search")}}).Players[0]; !strings.Contains(p.Note, "not won after 1 turn") {
			t.Errorf("the puzzle's starter came to %+v", p)
		}
	})
}
