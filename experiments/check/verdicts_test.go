package check

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena"
	"github.com/frontier/frontier/games/ropasci"
	"github.com/frontier/frontier/games/snake"
	"github.com/frontier/frontier/games/soccer"
)

const (
	// neverKicks fetches the ball and stands still with it, so that it is taken from opponents who are about to kick.
	neverKicks = `def play(red, blue, ball, board):
    if ball["owner_color"] == "red":
        return []
    me = min(red[1:], key=lambda p: (p["x"] - ball["x"]) ** 2 + (p["y"] - ball["y"]) ** 2)
    if (me["x"] - ball["x"]) ** 2 + (me["y"] - ball["y"]) ** 2 < 17 ** 2:
        return [{"type": "grab", "player_number": me["number"]}]
    return [{"type": "move", "player_number": me["number"], "destination": {"x": ball["x"], "y": ball["y"]}, "speed": 10}]
`
	kicksTheAir = `def play(red, blue, ball, board):
    return [{"type": "kick", "player_number": 0, "direction": 0, "power": 10}]
`
)

// kicksItsOwnBall is as neverKicks, but kicks whenever it is shown to have the ball.
var kicksItsOwnBall = strings.Replace(neverKicks, "return []", `return [{"type": "kick", "player_number": ball["owner_number"], "direction": 0, "power": 5}]`, 1)

func writeAgent(t *testing.T, folder, name, source string) string {
	t.Helper()
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func snakeAgent(update string) string {
	return "class MLPlay:\n    def update(self, scene):\n        " + update + "\n    def reset(self): pass\n"
}

// checked returns a report, and the checks that it faults, each with its cause.
func checked(t *testing.T, game games.Game, s games.Setup) (*Report, string) {
	t.Helper()
	s.Seed = 1
	r, err := Run(t.Context(), game, Request{Setup: s})
	if err != nil {
		t.Fatal(err)
	}
	var faults []string
	for _, f := range r.Findings {
		if f.Verdict == games.Faulty {
			faults = append(faults, strings.TrimSpace(f.Check+" "+f.Cause))
		}
	}
	return r, strings.Join(faults, ", ")
}

func TestARefusalCountsAgainstItsOwnSeatAlone(t *testing.T) {
	folder := t.TempDir()
	team := writeAgent(t, folder, "team.py", neverKicks)
	kicker := writeAgent(t, folder, "kicker.py", kicksItsOwnBall)
	longerName := writeAgent(t, folder, "team.py 2.py", kicksTheAir)
	quiet := writeAgent(t, folder, "quiet.yaml", "print_decision_errors: false\n")
	for name, c := range map[string]struct {
		agents       []string
		layout, want string
	}{
		"the default opponent":               {agents: []string{team}},
		"a copy, which takes the ball":       {agents: []string{kicker, kicker}},
		"an offender with a longer name":     {agents: []string{team, longerName}},
		"an offender itself":                 {agents: []string{longerName, team}, want: "legal"},
		"two copies of an offender":          {agents: []string{longerName, longerName}, want: "legal"},
		"an offender whose errors are quiet": {agents: []string{longerName}, layout: quiet, want: "legal"},
	} {
		t.Run(name, func(t *testing.T) {
			if r, faults := checked(t, soccer.Game{}, games.Setup{Agents: c.agents, Layout: c.layout, MaxSteps: 150}); faults != c.want {
				t.Errorf("%+v", r.Findings)
			}
		})
	}
}

func TestOurOwnTeamsAreNotFaultedForKicksAfterALostToss(t *testing.T) {
	for _, team := range []string{"astar", "alphabeta", "striker"} {
		if r, faults := checked(t, soccer.Game{}, games.Setup{Agents: []string{team}, MaxSteps: 150}); faults != "" {
			t.Errorf("%s: %+v", team, r.Findings)
		}
	}
}

func TestABoardThatHasNoSymbolsIsLeftOut(t *testing.T) {
	r, err := Run(t.Context(), arena.Game{}, Request{Heuristic: "manhattan"})
	if err != nil {
		t.Fatal(err)
	}
	if f := r.Findings[0]; f.Verdict != games.Faulty || f.Scene == nil || f.Board != "" {
		t.Errorf("%s %s has the board\n%s", f.Verdict, f.Check, f.Board)
	}
}

func TestAnErrorIsNotSortedByItsWords(t *testing.T) {
	for _, words := range []string{"cannot be loaded: the model", "over my time limit", "after the game: was late"} {
		agent := writeAgent(t, t.TempDir(), "ml_play.py", snakeAgent(fmt.Sprintf("raise SystemExit(%q)", words)))
		if r, faults := checked(t, snake.Game{}, games.Setup{Agents: []string{agent}}); faults != "legal" {
			t.Errorf("%s: %+v", words, r.Findings)
		}
	}
}

func TestAnAgentThatCannotLoadIsToldSoInEveryGame(t *testing.T) {
	agent := writeAgent(t, t.TempDir(), "broken.py", "class Player(:\n")
	for _, game := range []games.Game{snake.Game{}, soccer.Game{}, arena.Game{}, ropasci.Game{}} {
		if r, faults := checked(t, game, games.Setup{Agents: []string{agent}}); faults != "loads" {
			t.Errorf("%s: %+v", game.Info().Name, r.Findings)
		}
	}
}

func TestAnOpponentThatCannotPlayIsAnErrorOfTheRequest(t *testing.T) {
	folder := t.TempDir()
	team := writeAgent(t, folder, "team.py", neverKicks)
	for _, opponent := range []string{writeAgent(t, folder, "broken.py", "def play(:\n"), "exec:./no-such-program"} {
		_, err := Run(t.Context(), soccer.Game{}, Request{Setup: games.Setup{Agents: []string{team, opponent}}})
		if err == nil || !strings.Contains(err.Error(), "the opponent "+opponent) {
			t.Errorf("%s: %v", opponent, err)
		}
	}
}

func TestAnAgentThatDoesNothingIsFaulted(t *testing.T) {
	for name, c := range map[string]struct {
		game         games.Game
		source, want string
	}{
		"a snake without answers": {snake.Game{}, snakeAgent("pass"), "job never-steers"},
		"a snake that circles":    {snake.Game{}, snakeAgent("return ['DOWN', 'RIGHT', 'UP', 'LEFT'][scene['frame'] // 2 % 4]"), "job never-scores"},
		"a bot that never steers": {arena.Game{}, "#bot\ndirection = Direction.LEFT\n", "job never-steers"},
		"a bot that circles":      {arena.Game{}, "#bot\nmySnake.direction = [Direction.UP, Direction.RIGHT, Direction.DOWN, Direction.LEFT][world.timer // 3 % 4]\n", "job never-scores"},
		"a team without orders":   {soccer.Game{}, "def play(*_): return []", "job never-acts"},
		"a team that stays put": {soccer.Game{}, `def play(red, *_):
    return [{"type": "move", "player_number": 1, "destination": {"x": 0, "y": 0}, "speed": 0}]`, "job never-acts"},
	} {
		t.Run(name, func(t *testing.T) {
			agent := writeAgent(t, t.TempDir(), "ai_mine.py", c.source)
			// The steps are asked for, so that a busy machine cannot cut the games short.
			if r, faults := checked(t, c.game, games.Setup{Agents: []string{agent}, MaxSteps: 2000}); faults != c.want {
				t.Errorf("%+v", r.Findings)
			}
		})
	}
}

func TestASlowWayToTheFoodIsNoFault(t *testing.T) {
	// It follows a cycle through every cell, which may take longer than the first game of a check.
	const cycle = `x, y = (n // 10 for n in scene["snake_head"])
        if y == 0: return "LEFT" if x > 0 else "DOWN"
        if x % 2 == 0: return "DOWN" if y < 29 else "RIGHT"
        return "UP" if y > 1 or x == 29 else "RIGHT"`
	f, err := games.Prepare(snake.Game{}, games.Setup{Agents: []string{writeAgent(t, t.TempDir(), "ml_play.py", snakeAgent(cycle))}})
	if err != nil {
		t.Fatal(err)
	}
	findings, _, err := checkPlay(t.Context(), f, playLimits{steps: 1})
	if err != nil {
		t.Fatal(err)
	}
	if last := findings[len(findings)-1]; last.Check != jobCheck || last.Verdict != games.Passed {
		t.Errorf("%+v", findings)
	}
}

func TestAGameTooShortToJudgeByIsNotCalledFaultless(t *testing.T) {
	r, faults := checked(t, snake.Game{}, games.Setup{Agents: []string{writeAgent(t, t.TempDir(), "ml_play.py", snakeAgent("pass"))}, MaxSteps: 2})
	if faults != "" || !strings.HasPrefix(r.Summary(), "No verdict") {
		t.Errorf("%s %+v", r.Summary(), r.Findings)
	}
}

func TestASolverThatWinsOnlyTheNamedBoardIsFaulted(t *testing.T) {
	// Its valid solution is longer than the games of a check, and differs from run to run.
	solver := writeAgent(t, t.TempDir(), "search.py", `import os
way = [(0, -3), (0, -2)] * (300 + int.from_bytes(os.urandom(1), "big")) + [(0, -3), (0, -4)]
for turn, (here, there) in enumerate(zip(way, way[1:]), 1):
    print(f"Turn {turn}: SLIDE from {here} to {there}")
`)
	if r, faults := checked(t, ropasci.Game{}, games.Setup{Agents: []string{solver}, Layout: "check:scissors"}); faults != "level-1 no-token" {
		t.Errorf("%+v", r.Findings)
	}
}
