package experiments_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games/catalog"
	"github.com/frontier/frontier/games/external"
)

// eachPython runs a test on each interpreter of FRONTIER_TEST_PYTHONS, in a new working directory.
func eachPython(t *testing.T, test func(t *testing.T, python string)) {
	pythons := filepath.SplitList(os.Getenv("FRONTIER_TEST_PYTHONS"))
	if len(pythons) == 0 {
		pythons = []string{"python3"}
	}
	for _, python := range pythons {
		t.Run(filepath.Base(python), func(t *testing.T) {
			if _, err := exec.LookPath(python); err != nil {
				t.Skipf("%s is not installed", python)
			}
			t.Setenv(external.PythonVariable, python)
			t.Chdir(t.TempDir())
			test(t, python)
		})
	}
}

// writeAgent writes mine/agent.py, whose every decision runs some lines.
func writeAgent(t *testing.T, lines ...string) experiments.Spec {
	t.Helper()
	write(t, "mine", "agent.py", "import os\nHERE = os.path.dirname(__file__) + '/'\ndef slurp(name): return open(HERE + name).read()\n"+
		"class PacmanAgent:\n    def get_action(self, state):\n        "+strings.Join(lines, "\n        ")+"\n        return 'Stop'\n")
	return programSpec("mine/agent.py")
}

func programSpec(agent string) experiments.Spec {
	return experiments.Spec{Name: "own", Game: "pacman", Agents: []string{agent}, Layouts: []string{"small"}, MaxSteps: 1}
}

// playPrograms runs a batch, and returns how many runs it had to play.
func playPrograms(t *testing.T, spec experiments.Spec, dir string, settings experiments.Settings) (*experiments.Results, int) {
	t.Helper()
	batch, err := experiments.Prepare(catalog.All(), spec)
	must(t, err)
	played, given := 0, settings.Progress
	settings.Jobs = 1
	settings.Progress = func(p experiments.Progress) {
		played = p.Done - p.Resumed
		if given != nil {
			given(p)
		}
	}
	results, err := batch.Run(t.Context(), dir, settings)
	must(t, err)
	return results, played
}

// plays checks how many runs a batch plays, and returns its warnings.
func plays(t *testing.T, when string, spec experiments.Spec, want int) string {
	t.Helper()
	results, played := playPrograms(t, spec, "out", experiments.Settings{})
	equal(t, "runs played "+when, played, want)
	return strings.Join(results.Warnings, "\n")
}

func TestAResultRestsOnWhatTheAgentReallyUsed(t *testing.T) {
	eachPython(t, func(t *testing.T, python string) {
		if exec.CommandContext(t.Context(), python, "-c", "import numpy").Run() != nil {
			t.Skipf("%s lacks numpy", python)
		}
		read := []string{"mine/helper.py", "mine/lib/deep.py", "mine/by_path.py", "mine/model.pickle", "mine/path.txt", "mine/table.txt", "mine/raw.bin",
			"mine/low.bin", "mine/io.bin", "mine/worker.txt", "mine/child.txt", "in_cwd.txt", "site-packages/library/part.py"}
		for _, path := range append(read, "mine/unused.py", "mine/books/one.txt", "site-packages/library/__init__.py", "site-packages/library/unused.py") {
			write(t, ".", path, "1")
		}
		write(t, "mine", "model.pickle", "I1\n.")
		write(t, "mine", "book.db", "")
		spec := writeAgent(t,
			"import glob, importlib.util, io, multiprocessing, numpy, pathlib, pickle, sqlite3, subprocess, sys, tempfile",
			"sys.path.append(os.path.abspath('site-packages')); import library.part",
			"__import__('hel' + 'per'); import lib.deep",
			"if False: import unused",
			"spec = importlib.util.spec_from_file_location('x', HERE + 'by_path.py'); spec.loader.exec_module(importlib.util.module_from_spec(spec))",
			"pickle.load(open(HERE + 'model' + '.pickle', 'rb')); pathlib.Path(HERE, 'path.txt').read_text(); open('in_cwd.txt')",
			"numpy.loadtxt(HERE + 'table.txt'); numpy.fromfile(HERE + 'raw.bin', 'u1'); os.open(HERE + 'low.bin', os.O_RDONLY); io.FileIO(HERE + 'io.bin')",
			"sqlite3.connect(HERE + 'book.db'); glob.glob(HERE + 'books/*.txt'); os.path.exists(HERE + 'optional.txt'); pathlib.Path(HERE, 'maybe.txt').is_file()",
			"with multiprocessing.get_context('spawn').Pool(1) as pool: pool.apply(slurp, ['worker.txt'])",
			"subprocess.check_call([sys.executable, '-c', 'open(%r)' % (HERE + 'child.txt')])",
			"try: __import__('ctypes').CDLL(HERE + 'fast.lib')",
			"except OSError: pass",
			"try: import accelerator",
			"except ImportError: pass",
			"os.makedirs(HERE + 'logs', exist_ok=True); os.path.exists(HERE + 'logs/log'); open(HERE + 'logs/log', 'a').write('x')",
			"with open(HERE + 'scratch', 'w') as file: file.write(str(os.getpid()))",
			"slurp('scratch')",
			"with tempfile.TemporaryDirectory() as folder: sqlite3.connect(folder + '/db').execute('create table t(x)').connection.close(); open(folder + '/db').close()",
			"assert pickle.loads(pickle.dumps(open)) is open and isinstance(open(HERE + 'io.bin', 'rb').raw, io.FileIO)",
		)
		results, _ := playPrograms(t, spec, "out", experiments.Settings{})
		if p := results.Cells[0].Runs[0].Player(); p.Quit || len(results.Warnings) > 0 {
			t.Fatalf("got %+v and the warnings %q", p, results.Warnings)
		}
		for _, path := range []string{"mine/unused.py", "mine/notes.txt", "mine/logs/log", "mine/scratch", "site-packages/library/unused.py", "pacman_module/game.py"} {
			write(t, ".", path, "22")
		}
		write(t, "mine", "helper.py", "1")
		plays(t, "after changes that do not count", spec, 0)

		// A copy of the folder tells whether the run would be played, without the cost of playing it.
		stale := func() bool { return wouldPlay(t, spec) }
		lookedFor := []string{"mine/fast.lib", "mine/optional.txt", "mine/maybe.txt", "mine/books/two.txt", "mine/accelerator.py", "mine/numpy.py", "glob.py", "mine/helper/__init__.py"}
		for _, path := range lookedFor {
			write(t, ".", path, "")
			equal(t, "stale with a new "+path, stale(), true)
			must(t, os.Remove(path))
		}
		for _, path := range append([]string{"mine/book.db"}, read...) {
			equal(t, "stale before the edit of "+path, stale(), false)
			before, err := os.ReadFile(path)
			must(t, err)
			write(t, ".", path, "22")
			equal(t, "stale after the edit of "+path, stale(), true)
			write(t, ".", path, string(before))
		}
	})
}

// wouldPlay reports whether a batch finds runs missing in a copy of the folder out, and plays none.
func wouldPlay(t *testing.T, spec experiments.Spec) bool {
	t.Helper()
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("out")))
	results, _ := playPrograms(t, spec, dir, experiments.Settings{Shard: experiments.Shard{Index: 9, Count: 9}})
	done, total := results.Count()
	return done < total
}

func TestAResultRestsOnWhatNativeCodeMayHaveRead(t *testing.T) {
	eachPython(t, func(t *testing.T, _ string) {
		for library, replays := range map[string]int{"lightgbm": 1, "numpy": 0} {
			t.Chdir(t.TempDir())
			write(t, "site-packages/"+library, "core.so", "")
			write(t, "mine/save", "model.txt", "first")
			spec := writeAgent(t, "open('site-packages/"+library+"/core.so').close()", "open(HERE + 'log', 'a').write('x')")
			expect := func(when string, want int) {
				_, played := playPrograms(t, spec, "mine/results", experiments.Settings{})
				equal(t, library+"'s runs "+when, played, want)
			}
			expect("at first", 1)
			expect("again", 0)
			write(t, "mine/save", "model.txt", "retrained")
			expect("with a new model", replays)
		}
	})
}

func TestResultsComeBackWithTheFilesTheyRestOn(t *testing.T) {
	eachPython(t, func(t *testing.T, _ string) {
		spec := writeAgent(t, "slurp('data')")
		for _, step := range []struct {
			data   string
			played int
		}{{"one", 1}, {"two", 1}, {"three", 1}, {"one", 0}, {"three", 0}, {"two", 0}} {
			write(t, "mine", "data", step.data)
			plays(t, "with the data "+step.data, spec, step.played)
		}
		equal(t, "runs set aside", strings.Count(read(t, "out", "earlier.jsonl"), "\n"), 2)
		t.Setenv("PYTHONPATH", t.TempDir())
		plays(t, "with another PYTHONPATH", spec, 1)
		must(t, os.Remove("out/inputs.jsonl"))
		plays(t, "without the list of files", spec, 1)
	})
}

func TestAnotherInterpreterPlaysAgain(t *testing.T) {
	eachPython(t, func(t *testing.T, python string) {
		spec := writeAgent(t)
		plays(t, "at first", spec, 1)
		must(t, exec.CommandContext(t.Context(), python, "-m", "venv", "--without-pip", "venv").Run())
		inVenv := "venv/bin/python"
		if runtime.GOOS == "windows" {
			inVenv = "venv/Scripts/python.exe"
		}
		inVenv, _ = filepath.Abs(inVenv)
		t.Setenv(external.PythonVariable, inVenv)
		plays(t, "in a new environment", spec, 1)
		t.Setenv(external.PythonVariable, python)
		plays(t, "back in the old one", spec, 0)
	})
}

func TestTheWorkingDirectoryCountsOnlyIfItWasUsed(t *testing.T) {
	eachPython(t, func(t *testing.T, _ string) {
		top, _ := os.Getwd()
		spec := writeAgent(t, "open('weights')")
		spec.Agents = []string{filepath.Join(top, spec.Agents[0])}
		for _, step := range []struct {
			dir, weights string
			played       int
		}{{"a", "same", 1}, {"b", "same", 0}, {"c", "other", 1}} {
			write(t, filepath.Join(top, step.dir), "weights", step.weights)
			t.Chdir(filepath.Join(top, step.dir))
			_, played := playPrograms(t, spec, filepath.Join(top, "out"), experiments.Settings{})
			equal(t, "runs played from "+step.dir, played, step.played)
		}
	})
}

func TestAFailureRestsOnWhatWasUsedUntilThen(t *testing.T) {
	eachPython(t, func(t *testing.T, _ string) {
		spec := writeAgent(t, "import helper")
		for _, helper := range []string{"def broken(:", "open('data'); __import__('os').abort()"} {
			write(t, ".", "data", "old")
			write(t, "mine", "helper.py", helper)
			plays(t, "with the helper "+helper, spec, 1)
			plays(t, "again", spec, 0)
		}
		write(t, ".", "data", "new")
		plays(t, "after an edit of what it read before it died", spec, 1)
	})
}

func TestFilesThatChangeWhileTheBatchRuns(t *testing.T) {
	const warning = "agent.py changed while it played"
	eachPython(t, func(t *testing.T, _ string) {
		spec := writeAgent(t, "slurp('data')")
		spec.Seeds = []int64{1, 2}
		write(t, "mine", "data", "old")
		results, _ := playPrograms(t, spec, "out", experiments.Settings{Progress: func(p experiments.Progress) {
			if p.Done == p.Total {
				write(t, "mine", "data", "edited")
			}
		}})
		equal(t, "warned of an edit", slices.ContainsFunc(results.Warnings, func(w string) bool { return strings.Contains(w, warning) }), true)
		plays(t, "after the edit", spec, 2)

		learner := writeAgent(t, "learnt = slurp('data')", "with open(HERE + 'data', 'w') as file: file.write(learnt + '!')")
		for range 2 {
			equal(t, "warned of a learner", strings.Contains(plays(t, "of a learner", learner, 1), warning), true)
		}
		cacher := writeAgent(t, "if not os.path.exists(HERE + 'cache'): open(HERE + 'cache', 'w').close()", "slurp('cache')")
		for _, played := range []int{1, 1, 0} {
			plays(t, "of an agent that keeps a table", cacher, played)
		}
	})
}

func TestACommandsResultRestsOnWhatCanBeKnownOfIt(t *testing.T) {
	const answers = `{"type":"ready"}` + "\n" + `{"type":"action","action":"Stop"}` + "\n"
	eachPython(t, func(t *testing.T, python string) {
		write(t, ".", "bot.py", "import helper\nprint(open('answers').read(), flush=True)")
		write(t, ".", "helper.py", "")
		write(t, ".", "answers", answers)
		spec := programSpec("exec:'" + python + "' bot.py")
		plays(t, "at first", spec, 1)
		equal(t, "warnings", plays(t, "again", spec, 0), "")
		write(t, ".", "helper.py", "# edited")
		plays(t, "after an edit of its module", spec, 1)
		write(t, ".", "answers", answers+"\n")
		plays(t, "after an edit of its data", spec, 1)
	})
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh to play an agent")
	}
	t.Chdir(t.TempDir())
	write(t, "parts", "answers", answers)
	spec := programSpec(`exec:sh -c 'cat "$0/answers"' parts`)
	plays(t, "at first", spec, 1)
	equal(t, "said what is unknown", strings.Contains(plays(t, "again", spec, 0), "files and folders in its command"), true)
	write(t, "parts", "answers", answers+"\n")
	plays(t, "after an edit in the folder that it names", spec, 1)
}

func TestAPuzzleSolversResultOutlivesItsCopyOfTheBoard(t *testing.T) {
	eachPython(t, func(t *testing.T, _ string) {
		write(t, "search", "__main__.py", "import pathlib, sys\npathlib.Path(sys.argv[1]).resolve().read_text()")
		spec := experiments.Spec{Name: "own", Game: "ropasci", Agents: []string{"./search/__main__.py"}, Layouts: []string{"generated"}}
		plays(t, "at first", spec, 1)
		plays(t, "again", spec, 0)
	})
}

// Frontier 0.1.0 stored no list of files, so nothing says that a program's result still holds.
func TestAStoredResultWithoutInputsIsKeptAndPlayedAgain(t *testing.T) {
	eachPython(t, func(t *testing.T, _ string) {
		spec := writeAgent(t)
		spec.Agents = append(spec.Agents, "bfs")
		plays(t, "at first", spec, 2)
		own, builtIn, _ := strings.Cut(read(t, "out", "results.jsonl"), "\n")
		own, _, _ = strings.Cut(own, `,"inputs"`)
		write(t, "out", "results.jsonl", own+"}\n"+builtIn)
		must(t, os.Remove("out/inputs.jsonl"))
		equal(t, "said why", strings.Contains(plays(t, "without inputs", spec, 1), "1 stored run had no list"), true)
		equal(t, "set aside", read(t, "out", "earlier.jsonl"), own+"}\n")
		equal(t, "warnings", plays(t, "again", spec, 0), "")
	})
}

func TestTheListOfFilesMayBeTornButNotForeign(t *testing.T) {
	eachPython(t, func(t *testing.T, _ string) {
		spec := writeAgent(t)
		write(t, "out", "inputs.jsonl", `{"id":"12`)
		plays(t, "at first", spec, 1)
		plays(t, "again", spec, 0)
		write(t, "other", "inputs.jsonl", `{"question": "mine"}`+"\n")
		batch, err := experiments.Prepare(catalog.All(), spec)
		must(t, err)
		_, err = batch.Run(t.Context(), "other", experiments.Settings{})
		refused(t, err, "inputs.jsonl", "not Frontier's")
	})
}
