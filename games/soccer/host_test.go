package soccer

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/soccer/internal/agents"
	"github.com/frontier/frontier/games/soccer/internal/course"
	"github.com/frontier/frontier/games/soccer/internal/rules"
)

const (
	currentPlay = "def play(red_players, blue_players, ball, scoreboard):\n"
	olderPlay   = "def play(red_players, blue_players, red_score, blue_score, ball, time_passed):\n"
)

// hosted is what came of a match with programs.
type hosted struct{ gametest.Hosted }

// host plays a match by processor time, so that a busy machine makes no team late.
func host(t *testing.T, s games.Setup) *hosted {
	t.Helper()
	if len(s.Agents) == 1 {
		s.Agents = append(s.Agents, agents.Idle)
	}
	return &hosted{gametest.HostCharging(t, Game{}, s, true)}
}

func (h *hosted) sound(t *testing.T) *hosted {
	t.Helper()
	h.CheckNoFaults(t)
	return h
}

func (h *hosted) last() State { return h.Record.At(h.Steps).(*refereeState).state }

// consult seats a team on its own, and returns what shows it a view and gives its decisions and its prints.
func consult(t *testing.T, source string) func(View) ([]Decision, string) {
	t.Helper()
	var mu sync.Mutex
	printed := ""
	agent, err := course.NewAgent(games.Seat{Random: rand.New(rand.NewPCG(1, 1)), Process: &games.Process{
		Program: games.Program{Path: gametest.WriteFiles(t, "team.py", source)}, TimeLimit: time.Minute,
		Print: func(text string) {
			mu.Lock()
			defer mu.Unlock()
			printed += text
		},
	}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = agent.(io.Closer).Close() })
	return func(v View) ([]Decision, string) {
		t.Helper()
		action, err := agent.Act(t.Context(), &games.Turn{View: v, Effort: &games.Effort{}})
		if partly, ok := errors.AsType[games.PartialFault](err); ok {
			action = partly.Played()
		} else if err != nil {
			t.Fatal(err)
		}
		mu.Lock()
		defer mu.Unlock()
		defer func() { printed = "" }()
		return action.([]Decision), strings.TrimSpace(printed)
	}
}

func TestPlayIsGivenTheOriginalsArguments(t *testing.T) {
	lines := gametest.ReadJSON[traceLine](t, gametest.Conformance(t, "soccer", "views.jsonl"))
	gametest.EachPython(t, func(t *testing.T) {
		show := consult(t, "import json\ndef play(*arguments):\n    print(json.dumps(arguments))\n    return ()\n")
		var s State
		for _, line := range lines {
			if line.Start != nil {
				s = line.Start.state(t)
				continue
			}
			for side, want := range []any{line.RedView, line.BlueView} {
				var got any
				_, printed := show(s.SeenBy(Side(side), 0, false))
				if err := json.Unmarshal([]byte(printed), &got); err != nil || !reflect.DeepEqual(rounded(got), rounded(clone(t, want))) {
					t.Fatalf("cycle %d: %v is given\n%s\nwant\n%v", s.Cycle, Side(side), printed, want)
				}
			}
			s = line.After.state(t)
		}
	})
}

func clone(t *testing.T, value any) (copied any) {
	data, _ := json.Marshal(value)
	if err := json.Unmarshal(data, &copied); err != nil {
		t.Fatal(err)
	}
	return copied
}

func TestArgumentsArePlainAndFreshAndGlobalsLastForEachSideApart(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		team := gametest.WriteFiles(t, "team1/team1.py", "calls = 0\n"+currentPlay+`
    global calls
    calls += 1
    assert scoreboard == {"red_score": scoreboard["red_score"], "blue_score": scoreboard["blue_score"], "cycle_number": calls}
    assert all(type(value) is int for value in scoreboard.values())
    for players in (red_players, blue_players):
        assert type(players) is list and [p["number"] for p in players] == list(range(6))
        for p in players:
            assert type(p) is dict and p["name"] == "Player%d" % p["number"] and p["radius"] == (10 if p["number"] else 18)
            assert all(type(p[key]) is int for key in ("x", "y", "number", "radius", "ban_cycles"))
    assert (ball["owner_color"], type(ball["owner_number"])) in [(None, type(None)), ("red", int), ("blue", int)]
    assert red_players[0]["x"] == -428
    red_players[0]["x"] = 0
    if scoreboard["red_score"] + scoreboard["blue_score"]:
        print("after a goal", calls)
    if calls < 3:
        return [{"type": "grab", "player_number": 5}, {"type": "kick", "player_number": 5, "direction": 0, "power": 60}]
    return []
`)
		layout := gametest.WriteFiles(t, "near.yaml", "max_cycle: 4\nstart:\n  ball: red 5\n  red: [[-428,0],[-300,200],[-250,-200],[-150,200],[-80,-200],[440,60]]\n")
		h := host(t, games.Setup{Agents: []string{team, team}, Layout: layout}).sound(t)
		if want := "after a goal 2\nafter a goal 3\nafter a goal 4\n"; [2]string(h.BySeat) != [2]string{want, want} {
			t.Errorf("the teams printed %q", h.BySeat)
		}
		if got := h.Record.Prints(3); !slices.Equal(got, []games.Print{{Seat: 0, Text: "after a goal 3\n"}, {Seat: 1, Text: "after a goal 3\n"}}) {
			t.Errorf("beside cycle 3 stands %v", got)
		}
	})
}

func TestAReusedDecisionIsLeftAloneAndSuitsEitherColour(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		team := gametest.WriteFiles(t, "team.py", `
RUN = {"type": "move", "player_number": 0, "destination": {"x": 100, "y": 0}, "speed": 10, "direction": "stray"}
`+currentPlay+`    assert RUN["destination"] == {"x": 100, "y": 0} and len(RUN) == 5
    return [RUN]
`)
		s := host(t, games.Setup{Agents: []string{team, team}, MaxSteps: 5}).sound(t).last()
		if red, blue := s.Players[Red][rules.Keeper], s.Players[Blue][rules.Keeper]; red != (Player{X: -378}) || blue != (Player{X: 378}) {
			t.Errorf("the keepers are at %v and %v", red, blue)
		}
	})
}

func TestDecisionsAreReadAsRealTeamsWriteThem(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		got, _ := consult(t, "import collections, numpy as np\n"+currentPlay+`    loop = {"type": "grab", "player_number": True}
    loop["self"] = loop
    return (
        {"type": "move", "player_number": np.int64(3), "destination": ball, "speed": np.float32(7.5), "direction": object()},
        collections.OrderedDict(type="kick", player_number=2, direction=np.float64(-45), power=np.int8(60)),
        loop,
        {"type": "move", "player_number": 4, "destination": {"x": -10**400, "y": float("inf")}, "speed": 18},
        None, ["grab", 1], {"type": "dive", "player_number": 1}, {"action": "grab", "player_number": 1}, {"type": "grab"},
        {"type": "grab", "player_number": 1.0}, {"type": "grab", "player_number": 6}, {"type": "grab", "player_number": "1"},
        {"type": "kick", "player_number": 1, "direction": "NaN", "power": 1}, {"type": "kick", "player_number": 1, "direction": 0},
        {"type": "move", "player_number": 1, "destination": (0, 0), "speed": 1},
        {"type": "move", "player_number": 1, "destination": {"x": 0, "y": np.zeros(2)}, "speed": 1},
        {"type": "kick", "player_number": 1, "direction": float("nan"), "power": 1},
    )
`)(View{State: Start()})
		want := []Decision{
			{Kind: Move, Player: 3, Speed: 7.5}, rules.KickBy(2, -45, 60), rules.GrabBy(1), {Kind: Move, Player: 4, X: math.Inf(-1), Y: math.Inf(1), Speed: 18},
		}
		if len(got) != 17 || !slices.Equal(got[:4], want) || !math.IsNaN(got[16].Direction) {
			t.Fatalf("got %+v", got)
		}
		for i, d := range got[4:16] {
			if d.WellFormed() {
				t.Errorf("entry %d passes as %+v", i+4, d)
			}
		}
	}, "numpy")
}

func TestTheOlderFormIsConverted(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		show := consult(t, olderPlay+`    print(red_players[1]["x"], blue_players[1]["x"], red_score, blue_score, time_passed,
          ball and "{owner_color} {owner_number} {direction}".format(**ball))
    return [{"action": "move", "player_number": 1, "destination": {"x": 1, "y": 2}, "speed": 18},
            {"action": "move", "player_number": 2, "destination": {"x": 1, "y": 2}, "speed": -1},
            {"action": "grab", "player_number": 1}, {"action": "kick", "player_number": 1, "direction": 135, "power": 61}]
`)
		s := Start()
		s.Cycle, s.Score = 7, [2]int{2, 1}
		for ball, want := range map[Ball]string{
			{}: "white -1 3.0", {Owned: true, Side: Blue, Number: 4}: "blue 4 3.0",
			{Directed: true}: "white -1 3.0", {Directed: true, Direction: 180}: "white -1 9.0", {Directed: true, Direction: 90}: "white -1 12.0",
			{Directed: true, Direction: 45}: "white -1 1.2", {Directed: true, Direction: -100.5}: "white -1 6.1", {Directed: true, Direction: 91}: "white -1 11.4",
		} {
			s.Ball = ball
			list, printed := show(View{State: s})
			if printed != "-334 334 2 1 6 "+want {
				t.Errorf("%+v is shown as %q, want %q", ball, printed, want)
			}
			if !slices.Equal(list, []Decision{rules.MoveTo(1, rules.Vec{X: 1, Y: 2}), {Kind: Move, Player: 2, X: 1, Y: 2, Speed: -1}, rules.GrabBy(1), rules.KickBy(1, 135, 61)}) {
				t.Fatalf("it decides %+v", list)
			}
		}
		if _, printed := show(View{State: s, Hidden: true}); !strings.HasSuffix(printed, " None") {
			t.Errorf("a ball in the fog is shown as %q", printed)
		}
	})
}

func TestTheEnginesConstantsCanBeImported(t *testing.T) {
	const imports = `
from settings.game import *
from settings import size
import runner.settings as old, settings, utils
assert (PLAYER_COUNT, FRICTION, MAX_PLAYER_SPEED, MAX_KICK_POWER) == (6, 5, 10, 60)
assert (ALLOWED_PLAYERS_IN_PENALTY_AREA_NUMBER, PENALTY_AREA_BAN_CYCLES) == (3, 20)
assert (ALLOWED_PLAYERS_AROUND_BALL_NUMBER, ALLOWED_PLAYERS_AROUND_BALL_RADIUS, BALL_CROWD_BAN_CYCLES) == (1, 54, 25)
assert (size.FOOTBALL_PITCH_WIDTH, size.FOOTBALL_PITCH_HEIGHT, size.GOAL_WIDTH, size.GOAL_DEPTH) == (1000, 650, 196, 24)
assert (size.PENALTY_AREA_WIDTH, size.PENALTY_AREA_HEIGHT, size.PLAYER_RADIUS, settings.size.BALL_RADIUS) == (200, 326, 10, 8)
assert (old.FRICTION, old.SCREEN_WIDTH, old.SCREEN_HEIGHT, old.BALL_RADIUS, old.ALLOWED_PLAYERS_AROUND_BALL_RADIUS) == (5, 1000, 650, 8, 54)
` + currentPlay + "    return []\n"
	gametest.EachPython(t, func(t *testing.T) {
		for _, files := range [][]string{
			{"team1/team1.py", imports + "assert (utils.FRICTION, utils.GOAL_WIDTH) == (5, 196)"},
			{"mine.py", imports + "assert utils.MINE and not hasattr(utils, 'FRICTION')", "utils.py", "MINE = True"},
			{
				"team2/team2.py", imports + "assert SPELT_OTHERWISE == 20 and old.GRASS == 7 and utils.FRICTION == 5",
				"settings/game.py", "FRICTION = 1\nSPELT_OTHERWISE = 20", "runner/settings.py", "GRASS = 7\nimport no_such_pygame",
				"runner/__init__.py", "raise SystemExit('the engine has started')", "utils/__init__.py", "import no_such_pygame",
			},
		} {
			host(t, games.Setup{Agents: []string{gametest.WriteFiles(t, files...)}, MaxSteps: 1}).sound(t)
		}
	})
}

func TestATeamIsFoundWithItsModulesAndItsData(t *testing.T) {
	const team = "from team1.helper import NAME\nfrom . import helper\nprint(__name__, NAME, open('team1/data.txt').read())\n" + currentPlay + "    return []\n"
	gametest.EachPython(t, func(t *testing.T) {
		file := gametest.WriteFiles(t, "team1/team1.py", team, "team1/helper.py", "NAME = 'helper'", "team1/data.txt", "data")
		renamed := gametest.WriteFiles(t, "ada/team1.py", "from team1.helper import NAME\nprint(NAME)\n"+currentPlay+"    return []", "ada/helper.py", "NAME = 'renamed'")
		alone := gametest.WriteFiles(t, "x/mine.py", "import helper\nprint(open('data.txt').read())\n"+currentPlay+"    return []", "x/helper.py", "", "x/data.txt", "alone")
		const member = "team1.team1 helper data\n"
		for agent, want := range map[string]string{
			file: member, filepath.Dir(file): member, filepath.Dir(filepath.Dir(file)): member,
			renamed: "renamed\n", alone: "alone\n", filepath.Dir(alone): "alone\n",
		} {
			if got := host(t, games.Setup{Agents: []string{agent}, MaxSteps: 1}).sound(t).BySeat[Red]; got != want {
				t.Errorf("%s printed %q, want %q", agent, got, want)
			}
		}
	})
}

func TestATeamThatCannotBeLoadedFails(t *testing.T) {
	gametest.NeedPython(t)
	for source, want := range map[string]string{
		"x = 1": "team.py has no function play", "def play(a, b): pass": "play(a, b) must be play(red_players,", "def play(:": "SyntaxError at team.py:1",
	} {
		r := host(t, games.Setup{Agents: []string{agents.Idle, gametest.WriteFiles(t, "team.py", source)}})
		if blue := r.Players[Blue]; blue.Outcome != games.Failed || !strings.Contains(blue.Note, want) || r.Players[Red].Outcome != games.Win {
			t.Errorf("%q came to %+v", source, r.Players)
		}
	}
	if _, err := games.Prepare(Game{}, games.Setup{Agents: []string{gametest.WriteFiles(t, "team.py", "") + ":depth=2"}}); err == nil {
		t.Error("a team is given options")
	}
}

// sprinter returns a team whose keeper runs 10 in each cycle that counts, after doing something.
func sprinter(t *testing.T, something string) string {
	return gametest.WriteFiles(t, "team.py", `import os, sys, time
def work(seconds):
    until = time.process_time() + seconds
    while time.process_time() < until:
        pass
table = []
`+currentPlay+"    cycle = scoreboard['cycle_number']\n    "+something+`
    return [{"type": "move", "player_number": 0, "destination": {"x": 400, "y": 0}, "speed": 10}]
`)
}

func TestAMalformedDecisionIsAFaultAndTheRestIsPlayed(t *testing.T) {
	gametest.NeedPython(t)
	const mixed = "if cycle == 2: return [{'typ': 'grab'}, {'type': 'move', 'player_number': 0, 'destination': {'x': 400, 'y': 0}, 'speed': 10}]"
	h := host(t, games.Setup{Agents: []string{sprinter(t, mixed)}, MaxSteps: 4})
	if red := h.Players[Red]; red.Faults != 1 || !strings.Contains(red.Note, "its type is not") || len(h.Remarks) != 1 || h.last().Players[Red][rules.Keeper].X != -388 {
		t.Errorf("%+v and %q, with the keeper at %v", red, h.Remarks, h.last().Players[Red][rules.Keeper])
	}
}

func TestADecisionWithTheOtherFormsKeyIsToldWhichToUse(t *testing.T) {
	gametest.NeedPython(t)
	for source, want := range map[string]string{
		olderPlay + "    return [{'type': 'grab', 'player_number': 1}]":     "its key 'type' must be 'action'",
		olderPlay + "    return [{'action': 'fly', 'player_number': 1}]":    "its action is not move",
		currentPlay + "    return [{'action': 'grab', 'player_number': 1}]": "its key 'action' must be 'type'",
	} {
		h := host(t, games.Setup{Agents: []string{gametest.WriteFiles(t, "team.py", source)}, MaxSteps: 1})
		if note := h.Players[Red].Note; !strings.Contains(note, want) {
			t.Errorf("%s: %q lacks %q", source, note, want)
		}
	}
}

func TestAFailedCallCostsItsCycleAndNoMore(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		for something, want := range map[string]string{
			"1 / (cycle - 2)":                        "raised ZeroDivisionError at team.py:9",
			"if cycle == 2: return None":             "returned None from play, which is no list",
			"if cycle == 2: return {'type': 'grab'}": "which is no list",
			"if cycle == 2: sys.exit()":              "raised SystemExit at team.py:9",
			"if cycle == 2: os._exit(3)":             "exit status 3",
		} {
			h := host(t, games.Setup{Agents: []string{sprinter(t, something)}, MaxSteps: 4})
			if red := h.Players[Red]; red.Faults != 1 || !strings.Contains(red.Note, want) || h.last().Players[Red][rules.Keeper].X != -398 {
				t.Errorf("%s: %+v, with the keeper at %v", something, red, h.last().Players[Red][rules.Keeper])
			}
			if strings.Contains(h.BySeat[Red], "<frontier>") {
				t.Errorf("%s: the traceback has our frames:\n%s", something, h.BySeat[Red])
			}
		}
	})
}

func TestACallHasHalfASecond(t *testing.T) {
	gametest.NeedPython(t)
	h := host(t, games.Setup{Agents: []string{sprinter(t, "work(0.52)")}, MaxSteps: 1})
	if red := h.Players[Red]; !strings.Contains(red.Note, "time limit of 500ms") || h.last().Players[Red][rules.Keeper].X != -428 {
		t.Errorf("%+v", red)
	}
}

func TestALateCallRunsToItsEndUntilTheOvertimeIsUsedUp(t *testing.T) {
	defer func(was time.Duration) { course.Overtime = was }(course.Overtime)
	course.Overtime = 400 * time.Millisecond
	gametest.EachPython(t, func(t *testing.T) {
		for something, lost := range map[string]int{
			"if not table: work(0.1); table.append(1)": 1,
			"if cycle <= 12: work(0.025)":              12,
			"while cycle == 1: pass":                   1,
			"if cycle == 1: time.sleep(1000)":          1,
			"while True: pass":                         20,
		} {
			h := host(t, games.Setup{Agents: []string{sprinter(t, something)}, MaxSteps: 20, TimeLimit: 20 * time.Millisecond})
			if red := h.Players[Red]; red.Faults != lost || h.last().Players[Red][rules.Keeper].X != -428+10*(20-lost) {
				t.Errorf("%s: %+v, want %d cycles lost\n%s", something, red, lost, h.Remarks)
			}
		}
	})
}

func TestACommandSpeaksTheDocumentedJSON(t *testing.T) {
	python := gametest.NeedPython(t)
	script := gametest.WriteFiles(t, "team.py", `import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        speed = message["setup"]["game"]["MAX_PLAYER_SPEED"]
        print(json.dumps({"type": "ready"}), flush=True)
    elif message["type"] == "act":
        ours, theirs, ball, scoreboard = message["view"]
        run = {"type": "move", "player_number": 0, "destination": ball, "speed": speed}
        print(json.dumps({"type": "action", "action": None if scoreboard["cycle_number"] == 2 else [7, run]}), flush=True)
`)
	h := host(t, games.Setup{Agents: []string{agents.Idle, fmt.Sprintf("exec:'%s' '%s'", python, script)}, MaxSteps: 3})
	if at := h.last().Players[Blue][rules.Keeper]; h.Players[Blue].Faults != 3 || at.X != 408 || !strings.Contains(fmt.Sprint(h.Remarks), "not a dict") {
		t.Errorf("%+v, with the keeper at %v\n%s", h.Players[Blue], at, h.Remarks)
	}
}

func TestTheStarterPlaysAtOnceAndReplays(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		team, err := external.WriteStarter(Game{}.Info(), t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		if h := host(t, games.Setup{Agents: []string{team}}).sound(t); h.Players[Red].Outcome != games.Win || h.Remarks != nil {
			t.Errorf("against idle: %+v\n%s", h.Players[Red], h.Remarks)
		}
		host(t, games.Setup{Agents: []string{team, agents.Chaser}, Options: map[string]string{"fog": "true", "sight": "40"}, MaxSteps: 100}).sound(t)
		gametest.CheckContract(t, Game{}, games.Setup{Agents: []string{team, agents.Chaser}, MaxSteps: 60, TimeLimit: time.Minute})
	})
}
