package check

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/snake"
	"github.com/frontier/frontier/games/soccer"
)

func TestAnAgentThatStopsAnsweringIsShownItsLine(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	for frame, fact := range map[int]string{0: "no first answer", 3: "At frame 4 on classic: it gave no answer"} {
		t.Run(fact, func(t *testing.T) {
			t.Parallel()
			agent := filepath.Join(t.TempDir(), "ml_play.py")
			source := fmt.Appendf(nil, "import time\nclass MLPlay:\n    def update(self, scene):\n        if scene['frame'] == %d: time.sleep(999)\n    def reset(self): pass", frame)
			if err := os.WriteFile(agent, source, 0o600); err != nil {
				t.Fatal(err)
			}
			f, err := games.Prepare(snake.Game{}, games.Setup{Agents: []string{agent}})
			if err != nil {
				t.Fatal(err)
			}
			findings, _, err := checkPlay(t.Context(), f, playLimits{steps: 10, timeout: 4 * time.Second})
			if err != nil || !slices.ContainsFunc(findings, func(f games.Finding) bool {
				return f.Check == "time" && f.Verdict == games.Faulty && strings.Contains(f.Fact, fact) && strings.Contains(f.Detail, "line 4")
			}) {
				t.Errorf("got %+v, %v", findings, err)
			}
		})
	}
}

// faultsOf checks a Python agent's conduct, and returns its faults as text.
func faultsOf(t *testing.T, game games.Game, prefix, source string, s games.Setup, within playLimits) (faults string) {
	t.Helper()
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
	t.Parallel()
	agent := filepath.Join(t.TempDir(), "agent.py")
	if err := os.WriteFile(agent, []byte("import time\n"+source), 0o600); err != nil {
		t.Fatal(err)
	}
	s.Agents = append([]string{prefix + filepath.ToSlash(agent)}, s.Agents...)
	f, err := games.Prepare(game, s)
	if err != nil {
		t.Fatal(err)
	}
	findings, _, err := checkPlay(t.Context(), f, within)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range findings {
		if f.Verdict == games.Faulty {
			faults += fmt.Sprintln(f.Check+":", f.Fact, f.Detail, f.Guess, f.Command)
		}
	}
	return faults
}

func TestADecisionThatRunsOnPastItsLimitIsAFault(t *testing.T) {
	const team = "def play(red, blue, ball, board):\n    if board['cycle_number'] == 3: time.sleep(4)\n    return []"
	// On a busy machine the check waits longer, and then the referee is the first to find it late.
	if got := faultsOf(t, soccer.Game{}, "", team, games.Setup{Agents: []string{"idle"}}, playLimits{steps: 10, timeout: 3 * time.Second}); !regexp.MustCompile(`^time: At cycle 3.* (of the 500ms allowed|within the time limit of 500ms)`).MatchString(got) {
		t.Errorf("got %q", got)
	}
}

func TestTheLastPositionIsShownThoughTheGameIsCutShort(t *testing.T) {
	for name, c := range map[string]struct {
		update, reset string
		steps         int
		want          string
	}{
		"raises":        {"assert scene['status'] != 'GAME_OVER'", "pass", 5, `^legal: At frame 5.*after the game: raised AssertionError(?s:.*)--max-steps 5\n$`},
		"raises later":  {"pass", "1 / 0", 5, `^legal: .*ZeroDivisionError`},
		"hangs":         {"pass", "time.sleep(999)", 5, `^time: .*still busy with the last position`},
		"is slow first": {"time.sleep(0.2)", "1 / 0", 500, `^legal: .*ZeroDivisionError`},
	} {
		t.Run(name, func(t *testing.T) {
			// It goes round a square.
			source := fmt.Sprintf("class MLPlay:\n    def update(self, scene):\n        %s\n        return ['DOWN', 'RIGHT', 'UP', 'LEFT'][scene['frame'] // 3 %% 4]\n    def reset(self): %s", c.update, c.reset)
			if got := faultsOf(t, snake.Game{}, "", source, games.Setup{}, playLimits{steps: c.steps, timeout: 3 * time.Second}); !regexp.MustCompile(c.want).MatchString(got) {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestABusyMachineMakesNoAgentLate(t *testing.T) {
	// At one frame of every game it loses the processor for longer than its limit.
	const source = "class MLPlay:\n    def update(self, scene):\n        if scene['frame'] == 3: time.sleep(0.15)\n    def reset(self): pass"
	if got := faultsOf(t, snake.Game{}, "", source, games.Setup{TimeLimit: 100 * time.Millisecond}, playLimits{steps: 8, timeout: time.Minute, asked: true}); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestAnAgentThatComputesOrAlwaysSleepsPastItsLimitIsLate(t *testing.T) {
	for name, update := range map[string]string{"computes": "while scene['frame'] == 3: pass", "sleeps": "time.sleep(0.15)"} {
		t.Run(name, func(t *testing.T) {
			source := "class MLPlay:\n    def update(self, scene):\n        " + update + "\n    def reset(self): pass"
			if got := faultsOf(t, snake.Game{}, "", source, games.Setup{TimeLimit: 100 * time.Millisecond}, playLimits{steps: 8, timeout: time.Minute}); !strings.HasPrefix(got, "time: ") {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestSlowImportsAreNoFault(t *testing.T) {
	const source = "time.sleep(2)\nclass MLPlay:\n    def update(self, scene): pass\n    def reset(self): pass"
	if got := faultsOf(t, snake.Game{}, "", source, games.Setup{}, playLimits{steps: 5, timeout: 500 * time.Millisecond, asked: true}); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestACommandThatNeverAnswersIsToldToFlush(t *testing.T) {
	if got := faultsOf(t, snake.Game{}, "exec:python3 ", "time.sleep(999)", games.Setup{}, playLimits{steps: 5, timeout: 200 * time.Millisecond}); !strings.Contains(got, "flush") {
		t.Errorf("got %q", got)
	}
}
