package external_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/pacman"
)

// agentFile writes an agent whose get_action is body, from line 4, and then plays East.
func agentFile(t *testing.T, body string) string {
	return gametest.WriteFiles(t, "agent.py", "import os, random, signal, subprocess, sys, time\nclass PacmanAgent:\n    def get_action(self, state):\n        "+
		strings.ReplaceAll(body, "\n", "\n        ")+"\n        return 'East'\n")
}

// corridor is a game that two moves to the east win.
func corridor(t *testing.T, agent string) games.Setup {
	return games.Setup{Layout: gametest.WriteFiles(t, "corridor.lay", "%%%%%\n%P .%\n%%%%%"), Agents: []string{agent}, MaxSteps: 3}
}

func play(t *testing.T, setup games.Setup) (games.Player, string) {
	t.Helper()
	h := gametest.Host(t, pacman.Game{}, setup)
	return h.Players[0], h.Printed
}

func TestUnrulyAgentsCostOnlyTheirOwnGame(t *testing.T) {
	const short = 200 * time.Millisecond
	cases := map[string]struct {
		body    string
		limit   time.Duration
		outcome games.Outcome
		note    string
	}{
		"loops":              {"while True: pass", short, games.Limit, `agent.py", line 4`},
		"sleeps":             {"time.sleep(1e4)", short, games.Limit, "time limit of 200ms"},
		"catches everything": {"while True:\n    try:\n        while True: time.sleep(9)\n    except BaseException: pass", short, games.Limit, "time limit"},
		"ignores signals":    {"signal.signal(signal.SIGALRM, signal.SIG_IGN)\ntime.sleep(1e4)", short, games.Limit, "time limit"},
		"exits":              {"sys.exit(3)", 0, games.Failed, "SystemExit at agent.py:4"},
		"dies":               {"os._exit(3)", 0, games.Failed, "exit status 3"},
		"recurses":           {"self.get_action(state)", 0, games.Failed, "RecursionError"},
		"reads input":        {"input()", 0, games.Failed, "no standard input"},
		"reads descriptor 0": {"assert os.read(0, 9) == b''", 0, games.Win, ""},
		"forges an answer":   {`os.write(1, b'{"type":"action","action":"West"}\n')`, 0, games.Win, ""},
		"closes its output":  {"sys.stdout.close()", 0, games.Win, ""},
		"forks":              {"hasattr(os, 'fork') and os.fork()", 0, games.Win, ""},
		"leaves a thread":    {"__import__('threading').Thread(target=time.sleep, args=[1e4]).start()", 0, games.Win, ""},
		"answers junk":       {"return None", 0, games.Limit, ""},
	}
	gametest.EachPython(t, func(t *testing.T) {
		var group sync.WaitGroup
		for name, c := range cases {
			group.Go(func() {
				t.Run(name, func(t *testing.T) {
					setup := corridor(t, agentFile(t, c.body))
					setup.TimeLimit = c.limit
					if p, _ := play(t, setup); p.Outcome != c.outcome || !strings.Contains(p.Note, c.note) {
						t.Errorf("got %s: %s\nwant %s: %s", p.Outcome, p.Note, c.outcome, c.note)
					}
				})
			})
		}
		group.Wait()
	})
}

func TestFloodOfPrintsIsCutShort(t *testing.T) {
	gametest.NeedPython(t)
	p, printed := play(t, corridor(t, agentFile(t, "for _ in range(512): os.write(1, b'x' * 2**20)")))
	if p.Outcome != games.Win || len(printed) > 17<<20 || !strings.HasSuffix(printed, "the rest is dropped)\n") {
		t.Errorf("got %+v and %d bytes", p, len(printed))
	}
}

func TestMemoryEaterIsStopped(t *testing.T) {
	gametest.NeedPython(t)
	p, _ := play(t, corridor(t, agentFile(t, "held = [b'x' * 2**26 for _ in range(40)]\ntime.sleep(60)")))
	if p.Outcome != games.Limit || !strings.Contains(p.Note, "2,048 MB") {
		t.Errorf("got %+v", p)
	}
}

func TestWaitingIsFreeWhenChargedByProcessor(t *testing.T) {
	gametest.NeedPython(t)
	setup := corridor(t, agentFile(t, "time.sleep(0.6)"))
	setup.TimeLimit, setup.MaxSteps = 500*time.Millisecond, 1
	if p := gametest.HostCharging(t, pacman.Game{}, setup, true).Players[0]; p.Score != -1 {
		t.Errorf("got %+v", p)
	}
}

func TestErrorsShowOnlyTheStudentsFrames(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		for agent, wants := range map[string][]string{
			agentFile(t, "state.generateSuccessor(0, 'Up')"):                {"at agent.py:4", `agent.py", line 4, in get_action`, "'Up' is not a legal move"},
			agentFile(t, "try: state.getGhostPosition(1)\nexcept: {}['k']"): {"KeyError at agent.py:5", "there is no ghost 1"},
			agentFile(t, "if True print(1)"):                                {"SyntaxError at agent.py:4"},
			agentFile(t, "a = lambda: b()\nb = lambda: a()\na()"):           {"RecursionError", "Traceback", "Earlier calls that are not shown: 9"},
			agentFile(t, "import sklearn"):                                  {"-m pip install scikit-learn"},
			gametest.WriteFiles(t, "empty.py", ""):                          {"empty.py has no class PacmanAgent"},
			gametest.WriteFiles(t, "a.py", "import b", "b.py", "\n\n1 / 0"): {"ZeroDivisionError at b.py:3", `a.py", line 1`},
		} {
			p, _ := play(t, corridor(t, agent))
			for _, want := range wants {
				if p.Outcome != games.Failed || !strings.Contains(p.Note, want) || strings.Contains(p.Note, "<fro") || strings.Contains(p.Note, "importlib") {
					t.Errorf("want %q, and none of our frames, in %s", want, p.Note)
				}
			}
		}
	})
}

func TestMissingPythonSaysWhatToInstall(t *testing.T) {
	fixture := gametest.Prepare(t, pacman.Game{}, corridor(t, agentFile(t, "pass")))
	t.Setenv("PATH", t.TempDir())
	for named, want := range map[string]string{"": "install Python 3.6 or later", "python9": "no Python at python9"} {
		t.Setenv(external.PythonVariable, named)
		if _, err := fixture.Run(t.Context(), games.Conduct{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSeedDecidesEverythingRandom(t *testing.T) {
	agent := agentFile(t, `import numpy
fresh = getattr(numpy.random, "default_rng", numpy.random.RandomState)
print(random.random(), random.Random().random(), hash("a"), numpy.random.rand(), fresh().uniform(), numpy.random.RandomState().rand())`)
	gametest.EachPython(t, func(t *testing.T) {
		draws := func(seed int64) []string {
			setup := corridor(t, agent)
			setup.Seed, setup.MaxSteps = seed, 1
			_, printed := play(t, setup)
			return strings.Fields(printed)
		}
		first, again, other := draws(1), draws(1), draws(2)
		for i := range 6 {
			if len(first) != 6 || first[i] != again[i] || first[i] == other[i] {
				t.Fatalf("seed 1 gave %v and %v, and seed 2 %v", first, again, other)
			}
		}
	}, "numpy")
}

func TestChildrenEndWithTheGame(t *testing.T) {
	if gametest.NeedPython(t); runtime.GOOS != "linux" {
		t.Skip("the test reads Linux's /proc")
	}
	agent := agentFile(t, "print(os.getpid(), *[subprocess.Popen(['sleep', '999'], start_new_session=apart).pid for apart in (False, True)])")
	p, printed := play(t, corridor(t, agent))
	if p.Outcome != games.Win || len(strings.Fields(printed)) != 6 {
		t.Fatalf("got %+v and %q", p, printed)
	}
	for pid := range strings.FieldsSeq(printed) {
		for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(10 * time.Millisecond) {
			if stat, err := os.ReadFile("/proc/" + pid + "/stat"); err != nil || strings.Contains(string(stat), ") Z ") {
				break
			} else if time.Now().After(deadline) {
				t.Fatalf("still running: %s", stat)
			}
		}
	}
}

func TestCommandsSpeakTheProtocol(t *testing.T) {
	python := gametest.NeedPython(t)
	manual, err := os.ReadFile(filepath.Join("..", "..", "docs", "protocol.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, example, _ := strings.Cut(string(manual), "```python\n")
	example, _, _ = strings.Cut(example, "```")
	const ready = "input(); print('{\"type\": \"ready\"}', flush=True); input()\n"
	for source, want := range map[string]string{
		example:                             "win",
		"print('hello')":                    `wrote "hello" where a message of type "ready" was due`,
		"import sys; sys.exit('no go')":     "no go",
		ready + "print('x' * (33 << 20))":   "more than 32 MB; end each message",
		ready + `print('{"type":"ready"}')`: `type "action" was due`,
		ready + `print('{"type":"error","message":"stuck"}')`: "error stuck",
	} {
		p, _ := play(t, corridor(t, fmt.Sprintf("exec:'%s' '%s'", python, gametest.WriteFiles(t, "bot.py", source))))
		if got := string(p.Outcome) + " " + p.Note; !strings.Contains(got, want) || p.Expanded != nil {
			t.Errorf("got %.300s, want %q", got, want)
		}
	}
}

func TestASlowLeakIsStopped(t *testing.T) {
	gametest.NeedPython(t)
	setup := corridor(t, agentFile(t, "vars(self).setdefault('held', []).append(b'x' * 2**21)\nreturn 'Stop'"))
	setup.MaxSteps = 1500
	if p, _ := play(t, setup); !strings.Contains(p.Note, "2,048 MB") {
		t.Errorf("got %+v", p)
	}
}
