package external

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/frontier/frontier/games/internal/observe"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
)

// watchBoot runs frontier_watch.program from the folder in the first argument, with the course's module in the second, and leaves no name in __main__.
// Python 2 can read it too, and exits with oldPythonStatus.
const watchBoot = `exec("""import sys
if sys.version_info < (3, 6): sys.exit(200 + sys.version_info[0])
sys.path[:] = [sys.argv.pop(1)] + [entry for entry in sys.path if entry]
writes, sys.dont_write_bytecode = sys.dont_write_bytecode, False
import frontier_watch.program
course = sys.argv.pop(1)
course = course and __import__(course, fromlist=["install"])
sys.dont_write_bytecode = writes
del sys.path[0]
frontier_watch.program.main(course)""", {})`

const oldPythonStatus = 200 // and the major version

// Engine is what a course knows of a program that runs on that course's own engine.
type Engine struct {
	// Files has a folder "python" of modules. Entry is the one whose function install(settings) is called before the program starts.
	Files           fs.FS
	Entry, Settings string
	// Arguments are added to the program's own.
	Arguments []string
	// Observer returns the observer that draws the engine's states.
	Observer func(w *lens.Watch, s observe.Subject) *observe.Observer
	// Warning, if not "", says why less may be shown than usual.
	Warning string
}

// WatchedProgram is a Python program that is run on its own, and watched.
type WatchedProgram struct {
	Command   PythonCommand
	Folder    string        // its working directory; ours if empty
	Engine    Engine        // the zero Engine for a program of no course
	Input     io.Reader     // if it is no *os.File, it is read until it ends or the program does
	Output    io.Writer     // gets its standard output and standard error
	TimeLimit time.Duration // 0 for none
	Seed      int64         // of Python's module random, unless it is 0
	// Waiting, if set, is told now and then whether the program is waiting for a line of input.
	Waiting func(waits bool)
}

// Run runs the program to its end, and records it on the watch. The error says why it ended, unless it ended well.
// What it did up to there is recorded in any case, and none of its processes is left.
func (p WatchedProgram) Run(ctx context.Context, watch *lens.Watch) error {
	newObserver := observe.New
	if p.Engine.Observer != nil {
		newObserver = p.Engine.Observer
	}
	observer := newObserver(watch, observe.Subject{Title: p.Command.Title()})
	log, err := newWatchLog(observer)
	if err != nil {
		return err
	}
	var leftovers sync.WaitGroup // are looked for while the log is read
	defer leftovers.Wait()
	err = p.run(ctx, log, log.request(watch), &leftovers)
	log.finish()
	var exit *exec.ExitError
	observer.Finish(err == nil)
	if !errors.As(err, &exit) {
		return err
	}
	if status := exit.ExitCode() - oldPythonStatus; (status == 2 || status == 3) && watch.Recording() == nil {
		return oldPython(p.Command.interpreter[0], [...]string{2: "2", 3: "3.5 or older"}[status])
	}
	return fmt.Errorf("%s %s", p.Command.Title(), cmp.Or(observer.Crash(), "ended with "+exit.String()))
}

func (p WatchedProgram) run(ctx context.Context, log *watchLog, r *logRequest, leftovers *sync.WaitGroup) error {
	folder, err := watchFolder(p.Engine.Files)
	if err != nil {
		return err
	}
	c := p.Command
	words := slices.Concat(c.interpreter[1:], []string{"-c", watchBoot, folder, p.Engine.Entry, p.Engine.Settings, strconv.FormatInt(p.Seed, 10), r.Path, r.Wanted, strconv.Itoa(r.Lines), strconv.Itoa(r.LinesAfter), c.form}, c.words, p.Engine.Arguments)
	interpreter, err := resolvePython(c.interpreter[0])
	if err != nil {
		return err
	}
	cmd := exec.Command(interpreter, words...)
	cmd.Dir = p.Folder
	cmd.Stdout = p.Output
	cmd.Stderr = p.Output
	cmd.WaitDelay = checkEvery // a process that it has left behind may hold the output open
	// With a fixed seed for hashes, the program takes the same steps each time.
	cmd.Env = append(cmd.Environ(), "PYTHONHASHSEED="+cmp.Or(os.Getenv("PYTHONHASHSEED"), "0"))
	// Windows would have it write to a pipe in a code page, which lacks most characters.
	cmd.Env = append(cmd.Env, "PYTHONIOENCODING="+cmp.Or(os.Getenv("PYTHONIOENCODING"), "utf-8:surrogateescape"))
	if err := p.connectInput(cmd); err != nil {
		return err
	}
	g, err := startGroup(cmd)
	if err != nil {
		return fmt.Errorf("cannot start %s: %w", interpreter, err)
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	defer leftovers.Go(g.kill)
	stopped, err := p.supervise(ctx, g, log, exited)
	if stopped {
		g.kill()
		_ = cmd.Process.Kill() // in case its guard was killed first
		<-exited
	}
	if errors.Is(err, exec.ErrWaitDelay) {
		return nil
	}
	return err
}

func (p WatchedProgram) connectInput(cmd *exec.Cmd) error {
	if file, isFile := p.Input.(*os.File); isFile {
		cmd.Stdin = file
		return nil
	}
	pipe, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	go func() {
		if p.Input != nil {
			_, _ = io.Copy(pipe, p.Input) // the program need not read it all
		}
		_ = pipe.Close()
	}()
	return nil
}

// supervise reads the log until the program exits, or has to be stopped.
func (p WatchedProgram) supervise(ctx context.Context, g *group, log *watchLog, exited <-chan error) (stopped bool, err error) {
	ticker := time.NewTicker(checkEvery)
	defer ticker.Stop()
	memory := memoryLimit{bytes: defaultMemory}
	var ran time.Duration // apart from waiting for input
	for last := time.Now(); ; {
		select {
		case err := <-exited:
			return false, err
		case <-ctx.Done():
			return true, ctx.Err()
		case <-ticker.C:
		}
		log.update()
		waits := log.observer.WaitsForInput()
		if p.Waiting != nil {
			p.Waiting(waits)
		}
		if !waits {
			ran += time.Since(last)
		}
		last = time.Now()
		if p.TimeLimit > 0 && ran > p.TimeLimit {
			return true, fmt.Errorf("%s was stopped after %v; give it longer with --time-limit", p.Command.Title(), p.TimeLimit)
		}
		if memory.exceededBy(g) {
			return true, fmt.Errorf("%s was stopped, as it took more than %s MB of memory", p.Command.Title(), text.Count(defaultMemory>>20))
		}
	}
}
