package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func needPython3(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("python3 is not installed")
	}
}

func TestOwnAgentInEveryCommand(t *testing.T) {
	needPython3(t)
	t.Chdir(t.TempDir())
	batchLine(t, exitDone, "new pacman", `agent\.py`)
	batchLine(t, exitBadInput, "new pacman", "is there already")
	batchLine(t, exitDone, "list pacman", `PATH .*PacmanAgent`)
	batchLine(t, exitDone, "run pacman --agentfile agent.py --layout small --ghostagent dumby --nghosts 0 --silentdisplay --hiddenghosts --w 1 --p 0.5 --seed 2",
		`^Total score : \d+\.0$`, `^Total computation time \(seconds\) : `, `^Total expanded nodes : \d+$`)
	batchLine(t, exitDone, "trace pacman --agent agent.py --limit 1 --json", `"kind":"expand".*"where":"agent.py:\d+"`)
	batchLine(t, exitBadInput, "run pacman --agent agnet.py", `did you mean agent\.py`)

	// A stored result stands until the agent, or what it imports, changes.
	batchFile(t, "helper.py", "MOVE = 'Stop'")
	batchFile(t, "mine.py", "import helper\nclass PacmanAgent:\n    def get_action(self, state):\n        open('calls', 'a').write('x')\n        return helper.MOVE")
	batchFile(t, "spec.toml", "format = 1\ngame = 'pacman'\nagents = ['mine.py']\nlayouts = ['small']\nmax_steps = 1")
	for _, change := range []struct {
		file  string
		reran bool
	}{{"notes.txt", true}, {"agent.py", false}, {"helper.py", true}} {
		batchFile(t, change.file, "MOVE = 'East'")
		batchLine(t, exitDone, "batch spec.toml --out results")
		if reran := os.Remove("calls") == nil; reran != change.reran {
			t.Errorf("after writing %s, the agent ran: %v", change.file, reran)
		}
	}
}

func TestNoProcessOutlivesFrontier(t *testing.T) {
	if needPython3(t); runtime.GOOS != "linux" {
		t.Skip("the test reads Linux's /proc")
	}
	agent := filepath.Join(t.TempDir(), "agent.py")
	batchFile(t, agent, `import os, subprocess, time
class PacmanAgent:
    def get_action(self, state):
        strays = [subprocess.Popen(["sleep", "999"], start_new_session=True, env=env) for env in (None, {})]
        print("pids", os.getpid(), *[stray.pid for stray in strays])
        time.sleep(999)`)
	for signal, status := range map[os.Signal]int{os.Interrupt: 130, os.Kill: -1} {
		cmd := exec.CommandContext(t.Context(), "frontier", "run", "pacman", "--agent", agent)
		prints, err := cmd.StderrPipe()
		if err != nil || cmd.Start() != nil {
			t.Fatal("cannot start", err)
		}
		var pids [3]int
		line, _ := bufio.NewReader(prints).ReadString('\n')
		if _, err := fmt.Sscanf(line, "pids %d %d %d", &pids[0], &pids[1], &pids[2]); err != nil || cmd.Process.Signal(signal) != nil {
			t.Fatalf("%q: %v", line, err)
		}
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != status {
			t.Errorf("after %v: %v", signal, cmd.ProcessState)
		}
		for _, pid := range pids {
			for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(10 * time.Millisecond) {
				if stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)); err != nil || strings.Contains(string(stat), ") Z ") {
					break
				} else if time.Now().After(deadline) {
					t.Fatalf("after %v, still running: %s", signal, stat)
				}
			}
		}
	}
}

func TestTheManualsGoAgentPrintsWhatItSays(t *testing.T) {
	page, err := os.ReadFile(filepath.Join("..", "..", "docs", "go-agent.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(page), "```go\n")
	source, rest, _ := strings.Cut(rest, "```")
	file := filepath.Join(t.TempDir(), "main.go")
	batchFile(t, file, source)
	run := exec.CommandContext(t.Context(), "go", "run", file)
	run.Stderr = t.Output()
	out, err := run.Output()
	if err != nil || strings.Contains(source, "/internal") || !strings.Contains(rest, "It prints `"+strings.TrimSpace(string(out))+"`") {
		t.Errorf("%v\n%s", err, out)
	}
}
