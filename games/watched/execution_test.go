package watched

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frontier/frontier/games/internal/gametest"
	"github.com/frontier/frontier/games/lens"
)

func TestEachLineIsShownWithWhatItChanged(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		got := watchSource(t, &lens.Watch{Lines: 100}, `
def choose(food, head):
    moves = []
    if food > head:
        moves.append("RIGHT")
    else:
        moves.append("LEFT")
    print("chose", moves[0])
    return moves[0]
move = choose(5, 2)
`)
		run := got.Recording().Observation().Execution
		var seen []string
		for moment, more := run.NextLine(-1, false); more; moment, more = run.NextLine(moment, false) {
			frame := run.Frame(moment)
			text := fmt.Sprint(frame.Where.Line)
			for _, v := range frame.Variables {
				if v.Changed {
					text += " " + v.Name + "=" + v.Value
				}
			}
			seen = append(seen, text)
		}
		want := []string{"1", "1", "1 food=5 head=2", "2 moves=[]", "3", "4 moves=['RIGHT']", "7", "8", "9 move='RIGHT'"}
		if !slices.Equal(seen, want) {
			t.Errorf("got %q, want %q", seen, want)
		}
		before, _ := run.Reaches("prog.py", 4, 0, false)
		after, _ := run.Reaches("prog.py", 7, 0, false)
		if _, runs := run.Reaches("prog.py", 6, 0, false); runs || run.Printed(0, before) != "" || run.Printed(before, after) != "chose RIGHT\n" {
			t.Errorf("line 6 runs: %v; line 7 prints %q", runs, run.Printed(before, after))
		}
	})
}

func TestLinesCanBeRecordedFromALaterStep(t *testing.T) {
	gametest.NeedPython(t)
	frameOfStep := func(r lens.Recording) (lens.Frame, int) {
		moment := r.Observation().MomentAt(r.End(30))
		return r.Observation().Execution.Frame(moment), r.Observation().Execution.LinesAfter(moment)
	}
	early, after := frameOfStep(watchSource(t, &lens.Watch{Lines: 50}, aStar).Recording())
	late, _ := frameOfStep(watchSource(t, &lens.Watch{Lines: 200, LinesAfter: after}, aStar).Recording())
	if early.Followed || !late.Followed || early.Where.Line != late.Where.Line || late.Function != "astar" {
		t.Errorf("first %+v, then %+v", early.Where, late.Where)
	}
}

// Each of these would notice a careless rewriting of its source.
func TestWatchingChangesNothingThatAProgramCanSee(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		dir := filepath.Dir(gametest.WriteFiles(t, "prog.py", `"""Its docstring."""
from __future__ import division
import sys, os, pickle, random, threading, multiprocessing, queue, operator
print(__name__, __doc__, sys.argv, os.path.basename(__file__), sorted(n for n in globals() if n[0] != "_"), sys.getrecursionlimit(), queue.OWN)
class Loud:
    calls = 0
    def __repr__(self): Loud.calls += 1; return "loud"
    def __eq__(self, other): Loud.calls += 1; return True
    def __hash__(self): Loud.calls += 1; return 1
    def __len__(self): Loud.calls += 1; return 1
    def __getattr__(self, name): Loud.calls += 1; raise AttributeError(name)
    def __add__(self, other): print("add", other); return self
    @property
    def value(self): Loud.calls += 1
def term(x): print("term", x); return x
def names(a, b=2): return sorted(locals())
def only_doc(): "doc"
def tidy():
    try:
        return term(1)
    finally:
        print("finally")
def count():
    global total
    total = 0
    def inner():
        nonlocal step
        step += 1
    step, pending = 0, [Loud(), Loud()]
    while pending:
        item = pending.pop()
        item + term(1) + term(2)
        inner()
    else:
        print("else", step)
    yield step
def square(x): return x * x
if __name__ == "__main__":
    random.seed(1)
    print(names(1), only_doc(), only_doc.__doc__, tidy(), list(count()), Loud.calls, random.random(), pickle.loads(pickle.dumps(square))(3))
    print(sorted([3, 1, 2], key=None), min([(2, 1), (1, 2)], key=operator.itemgetter(1)), term(10 ** 70) > 0)
    worker = threading.Thread(target=term, args=("thread",))
    worker.start()
    worker.join()
    sys.stdout.flush()
    with multiprocessing.get_context("spawn" if os.name == "nt" else "fork").Pool(2) as pool:
        print(pool.map(square, range(600))[-1])
`, "queue.py", `import sysconfig, os
OWN = True
exec(open(os.path.join(sysconfig.get_paths()["stdlib"], "queue.py")).read())
`))
		t.Chdir(dir)
		plain := runPlain(t, truth{Command: []string{"", "-B", "-W", "ignore", "prog.py", "-x", "two words"}})
		for _, lines := range []int{0, 500} {
			got := watchCommand(t.Context(), t, &Program{Input: strings.NewReader("")}, &lens.Watch{Lines: lines}, "-B", "-W", "ignore", "prog.py", "-x", "two words")
			if got.output != plain {
				t.Errorf("watched:\n%s\nunwatched:\n%s", got.output, plain)
			}
		}
		if entries, _ := os.ReadDir(dir); len(entries) != 2 {
			t.Errorf("its folder now has %v", entries)
		}
	})
}

func TestAProgramThatFailsIsSeenAsFarAsItGot(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		for source, want := range map[string]struct{ failure, last string }{
			"def f(x):\n    return 1 / x\nf(1)\nf(0)\n":    {"prog.py crashed at prog.py:2 with ZeroDivisionError", "crash"},
			"def f(n):\n    return f(n + 1)\nf(0)\n":       {"prog.py crashed at prog.py:2 with RecursionError", "crash"},
			"import os\ndef f():\n    os._exit(3)\nf()\n":  {"prog.py ended with exit status 3", "call"},
			"def f():\n    return input()\nf()\n":          {"prog.py crashed at prog.py:2 with EOFError", "crash"},
			"print 'hello'\n":                              {"prog.py is written in Python 2", "crash"},
			"import sys\nprint('usage')\nsys.exit(None)\n": {"", "print"},
		} {
			got := watchSource(t, &lens.Watch{}, source)
			steps := stepsOf(got.Recording())
			if !strings.HasPrefix(got.failure, want.failure) || want.failure == "" && got.failure != "" || steps[len(steps)-1].Kind != want.last {
				t.Errorf("%q fails with %q, after %+v", source, got.failure, steps[len(steps)-1].Line)
			}
		}
	})
}

func TestARecursionTenThousandDeepCanBeStepped(t *testing.T) {
	gametest.EachPython(t, func(t *testing.T) {
		got := watchSource(t, &lens.Watch{Lines: lens.DefaultLines}, "import sys\nsys.setrecursionlimit(10100)\ndef down(n):\n    return n and 1 + down(n - 1)\nprint(down(10000))\n")
		r := got.Recording().(lens.CallsRecording)
		if v := r.View(r.End(10001), 20); got.output != "10000\n" || v.Depth != 10001 || v.Rows[len(v.Rows)-1].Call != "down(n=0)" {
			t.Errorf("it prints %q, and is %d deep", got.output, v.Depth)
		}
	})
}

func TestAProgramThatNeverEndsIsShownWhileItRunsAndLeavesNothing(t *testing.T) {
	gametest.NeedPython(t)
	logs := t.TempDir()
	t.Setenv("TMPDIR", logs)
	const spawn = "import subprocess, sys\nprint(subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)']).pid, flush=True)\n"
	for name, ending := range map[string]string{"loop": "while True:\n    pass\n", "input": "input('Your move? ')\n"} {
		ctx, stop := context.WithCancel(t.Context())
		watch, program := &lens.Watch{Live: true}, &Program{}
		go func() {
			defer stop()
			for ctx.Err() == nil && (watch.Recording() == nil || watch.Recording().Lens() != lens.Search || name == "input" && !program.WaitsForInput()) {
				time.Sleep(10 * time.Millisecond)
			}
		}()
		got := watchCommand(ctx, t, program, watch, gametest.WriteFiles(t, "prog.py", spawn+aStar+ending))
		if got.Recording().Lens() != lens.Search {
			t.Errorf("%s: it shows %s", name, got.Recording().Lens())
		}
		child, _, _ := strings.Cut(got.output, "\n")
		if status, _ := os.ReadFile("/proc/" + child + "/status"); runtime.GOOS == "linux" && strings.Contains(string(status), "sleeping") {
			t.Errorf("%s: its child still runs", name)
		}
	}
	if left, _ := filepath.Glob(filepath.Join(logs, "frontier-watch-*")); left != nil {
		t.Error("these are left:", left)
	}
}

func TestACommandThatCannotBeWatchedIsRefusedByName(t *testing.T) {
	gametest.NeedPython(t)
	for command, want := range map[string]string{
		"python2.7 old.py": "python2.7 is Python 2", "java Main": "java is not Python", "": "a command must follow", "python3.99 a.py": "there is no python3.99",
		"missing.py": "no such file",
	} {
		if _, err := new(Program).Prepare(strings.Fields(command)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", command, err, want)
		}
	}
}
