//go:build unix

package main

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
	xterm "golang.org/x/term"
)

const (
	up, down, right, left = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
	enter, escape, end    = "\r", "\x1b", "\x1b[F"

	patience = time.Minute // after which the program counts as hung
)

// terminal is the built program in a pseudo-terminal that answers no query.
type terminal struct {
	t      *testing.T
	cmd    *exec.Cmd
	pty    *os.File
	closed chan struct{}

	mu     sync.Mutex
	screen *vt.Emulator
	raw    strings.Builder
}

func (term *terminal) Write(data []byte) (int, error) {
	term.mu.Lock()
	defer term.mu.Unlock()
	term.raw.Write(data)
	return term.screen.Write(data)
}

func launch(t *testing.T, binary string, args ...string) *terminal {
	cmd := exec.CommandContext(t.Context(), binary, args...)
	cmd.Dir = t.TempDir()
	return startInTerminal(t, cmd, 80, 24)
}

func startInTerminal(t *testing.T, cmd *exec.Cmd, columns, rows uint16) *terminal {
	term := &terminal{t: t, cmd: cmd, screen: vt.NewEmulator(int(columns), int(rows)), closed: make(chan struct{})}
	term.cmd.Env = append(term.cmd.Env, "TERM=xterm-256color", "LANG=C.UTF-8")
	var err error
	if term.pty, err = pty.StartWithSize(term.cmd, &pty.Winsize{Cols: columns, Rows: rows}); err != nil {
		t.Skipf("there is no pseudo-terminal: %v", err)
	}
	t.Cleanup(func() { _ = term.pty.Close() })
	go func() { _, _ = io.Copy(io.Discard, term.screen) }() // the emulator's answers go nowhere
	go func() {
		_, _ = io.Copy(term, term.pty)
		close(term.closed)
	}()
	return term
}

// press types keys, and waits until the screen shows each of texts.
func (term *terminal) press(keys string, texts ...string) {
	term.t.Helper()
	if _, err := term.pty.WriteString(keys); err != nil {
		term.t.Fatal(err)
	}
	deadline := time.Now().Add(patience)
	for _, text := range texts {
		for !strings.Contains(term.text(), text) {
			if time.Sleep(5 * time.Millisecond); time.Now().After(deadline) {
				term.t.Fatalf("after %q the screen never showed %q:\n%s", keys, text, term.text())
			}
		}
	}
}

func (term *terminal) text() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.screen.String()
}

// exits waits for the program to end with a status, and to leave the terminal as it found it.
func (term *terminal) exits(status int) {
	term.t.Helper()
	err := term.cmd.Wait()
	<-term.closed
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited || term.cmd.ProcessState.ExitCode() != status {
		term.t.Errorf("ended with %v, want status %d:\n%s", err, status, term.text())
	}
	if term.screen.IsAltScreen() {
		term.t.Error("the terminal was left on the alternate screen")
	}
	raw := term.raw.String()
	for on, off := range map[string]string{"?25l": "?25h", "?1002h": "?1002l", "?1006h": "?1006l", "?2004h": "?2004l"} { // cursor, mouse, paste
		if strings.LastIndex(raw, escape+"["+on) > strings.LastIndex(raw, escape+"["+off) {
			term.t.Errorf("the terminal was left in mode %s", on)
		}
	}
	if !asNew(term.pty) {
		term.t.Error("the terminal was left raw")
	}
}

// asNew reports whether a terminal has a new one's line settings, or cannot tell.
func asNew(used *os.File) bool {
	fresh, other, err := pty.Open()
	if err != nil {
		return true
	}
	defer func() { _, _ = fresh.Close(), other.Close() }()
	want, noFresh := xterm.GetState(int(fresh.Fd()))
	got, noUsed := xterm.GetState(int(used.Fd()))
	return noFresh != nil || noUsed != nil || *got == *want
}

func TestInATerminal(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "frontier")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}

	t.Run("every command's job from the home screen", func(t *testing.T) { doEveryJobFromHome(t, binary) })

	// The classic Windows console shows an escape code as text.
	t.Run("a progress bar without escape codes", func(t *testing.T) {
		term := launch(t, binary, "batch", "pacman-search", "--layout", "small")
		term.exits(exitDone)
		if raw := term.raw.String(); !strings.Contains(raw, "░ 0/") || strings.Contains(raw, escape) {
			t.Errorf("want a bar and no escape code in %q", raw)
		}
		if screen := term.text(); strings.ContainsAny(screen, "█░") || strings.Contains(screen, "Drawing") {
			t.Errorf("the status is left on the screen:\n%s", screen)
		}
	})

	t.Run("from the home screen through the stepper to a report", func(t *testing.T) {
		term := launch(t, binary)
		term.press("", "Step through a search")
		term.press(enter, "A* (spanning tree)", "step 0 / 129  paused")
		term.press(right+right+right, "step 3 / 129", "expanded 3 ")
		term.press(left, "step 2 / 129", "expanded 2 ")
		term.press("..", "Goal test") // two keys in one read
		term.press(end, "It is a goal")
		term.press(escape, "Run an experiment")
		term.press(up+up+enter, "Four ways to eat every dot")
		term.press(enter, "Report written")
		page, err := os.ReadFile(filepath.Join(term.cmd.Dir, "results", "pacman-search", "report.html"))
		if figures := strings.Count(string(page), "<figure"); err != nil || figures != 9 {
			t.Errorf("the report has %d figures: %v", figures, err)
		}
		term.press("q")
		term.exits(exitDone)
	})

	t.Run("a comparison, its first real difference, and a breakpoint each way", func(t *testing.T) {
		term := launch(t, binary, "step", "textbook", "--agent", "astar", "--compare", "ucs")
		term.press("", "side by side", "step 0 / 6", "step 0 / 13")
		term.press(right, "step 1 / 6", "step 1 / 13")
		term.press("d", "First real difference, at step 2.", "Expanded Sibiu", "Expanded Zerind")
		term.press("b", "Stop at:")
		term.press("goal"+enter, "Breakpoint goal: step 6, on the left.", "step 6 / 13")
		term.press("}", "Breakpoint goal: step 13, on the right.")
		term.press("{", "Breakpoint goal: step 6, on the left.")
		term.press("q")
		term.exits(exitDone)
	})

	t.Run("a program on its own reads a pipe, while the keys come from the terminal", func(t *testing.T) {
		python, err := exec.LookPath("python3")
		if err != nil {
			t.Skip("python3 is not installed")
		}
		const source = "def double(n):\n    twice = 2 * n\n    return twice\nprint(double(int(input())))\n"
		path := filepath.Join(t.TempDir(), "mine.py")
		if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		term := launch(t, "/bin/sh", "-c", `echo 21 | HOME="$PWD" PATH="$3" "$0" step --break mine.py:3 -- "$1" "$2"`, binary, python, path, os.Getenv("PATH"))
		term.press("", "[Code]", "▸3", "twice = 42", "paused")
		term.press(end, "It prints: 42", "The program has ended.")
		term.press("q")
		term.exits(exitDone)
	})

	t.Run("a breakpoint from the command line", func(t *testing.T) {
		term := launch(t, binary, "step", "textbook", "--lens", "tree", "--break", "cut")
		term.press("", "Breakpoint cut: step 9.", "Cut, as 2 ≤ α=3")
		term.press("}", "no step after this one has it", "step 9 / 17")
		term.press("q")
		term.exits(exitDone)
	})

	t.Run("a quiz, with a wrong answer and a right one", func(t *testing.T) {
		term := launch(t, binary, "quiz", "textbook", "--layout", "[[3,12,8]]", "--agent", "minimax")
		term.press("", "question 1 / 1", "What value backs up from B?")
		term.press("12"+enter, "Wrong. 12 is what MAX would take.", "lowest of 3, 12, 8")
		term.press(enter, "0 of 1 right")
		term.press("r", "question 1 / 1")
		term.press("3"+enter, "Right.")
		term.press(enter, "1 of 1 right, on seed 2.")
		term.press("q")
		term.exits(exitDone)
	})

	t.Run("from the home screen through the tour", func(t *testing.T) {
		term := launch(t, binary)
		term.press("", "Take the guided tour")
		term.press(up+up+up+enter, "0 of 10 seen")
		term.press(enter, "lesson 1 / 10", "step 74 / 74")
		term.press("n", "lesson 2 / 10", "Took School")
		term.press("q")
		term.exits(exitDone)
	})

	t.Run("a piped solution is watched, and its error is told whole", func(t *testing.T) {
		const solution = `Turn 1: SLIDE from (1,-4) to (0,-4)\nTurn 1: SLIDE from (-2,-2) to (-2,-1)\n` +
			`Turn 2: SWING from (0,-4) to (0,-2)\nTurn 2: SLIDE from (-2,-1) to (-1,-1)\n`
		term := launch(t, "/bin/sh", "-c", `printf "$1" | "$0" verify leapfrog --watch`, binary, solution)
		term.press("", "game over", "hexes).")
		term.press(left, "turn 0 / 1")
		term.press("q")
		term.exits(1)
	})

	t.Run("no command waits for an answer from the terminal", func(t *testing.T) {
		term := launch(t, binary, "--version")
		term.exits(exitDone)
		if raw := term.raw.String(); !strings.HasPrefix(raw, "frontier ") || strings.Contains(raw, escape) {
			t.Errorf("it wrote %q", raw)
		}
	})

	t.Run("keyboard play, in colour, ended by Ctrl-C", func(t *testing.T) {
		term := launch(t, binary, "play", "pacman", "--layout", "small")
		term.press("", "turn 0")
		term.press("l"+down, "turn 2", "score -2")
		term.press("\x03")
		term.exits(exitInterrupted)
		if !strings.Contains(term.raw.String(), "48;5;") {
			t.Error("there was no colour")
		}
	})

	t.Run("every way out restores the terminal, also at 1 by 1", func(t *testing.T) {
		for _, way := range []struct {
			keys   string
			signal os.Signal
			status int
		}{
			{keys: "q"}, {keys: "\x03", status: exitInterrupted},
			{signal: syscall.SIGINT, status: exitInterrupted}, {signal: syscall.SIGHUP, status: exitInterrupted},
		} {
			term := launch(t, binary, "step", "textbook")
			term.press("", "step 0 /")
			err := pty.Setsize(term.pty, &pty.Winsize{Cols: 1, Rows: 1})
			if term.press(way.keys); err == nil && way.signal != nil {
				err = term.cmd.Process.Signal(way.signal)
			}
			if err != nil {
				t.Fatal(err)
			}
			term.exits(way.status)
		}
	})

	t.Run("a signal in the middle of a long search", func(t *testing.T) {
		term := launch(t, binary, "step", "pacman", "--layout", "arcade")
		term.press("", "thinking")
		if err := term.cmd.Process.Signal(syscall.SIGTERM); err != nil {
			t.Fatal(err)
		}
		term.exits(exitInterrupted)
	})
}
