package external

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/frontier/frontier/games"
)

// loadLimit is the time limit for imports and constructors, and for the last position. Tests shorten it.
var loadLimit = time.Minute

// LoadError is why a program never got as far as its first decision. Under a SurvivesFaults
// dialect the agent returns it for every decision. Otherwise it is the Cause of a *games.Quit.
type LoadError struct{ Reason string }

func (e *LoadError) Error() string { return "cannot be loaded: " + e.Reason }

// RemarkKind tells the referee what kind of fault this is.
func (*LoadError) RemarkKind() games.RemarkKind { return games.Unloaded }

// startProgram is a variable so that fuzzing can simulate a program without the cost of a process.
var startProgram = func(a *Agent) (c *child, err error) {
	plan := launchConfig{command: a.process.Command, env: []string{utf8Pipes}}
	if a.process.Path != "" {
		if plan, err = pythonLaunchConfig(a.dialect, a.start.Seed, a.start.Watched); err != nil {
			return nil, err
		}
	}
	if err := plan.keepPrivate(a.process.Program); err != nil {
		return nil, err
	}
	if a.process.Used != nil {
		if a.trace, err = startTrace(a.process.Program); err != nil {
			return nil, err
		}
		plan.env = append(plan.env, a.trace.environment()...)
	}
	return startChild(plan, &a.output)
}

// knownLoadFailure returns the failure of a program that has only been seen to hang while it loads. It is then
// not started, and the result depends on the files that it used when it hung.
func (a *Agent) knownLoadFailure() error {
	hung := a.hangs.atLoad.Load()
	if hung == nil || a.hangs.hasLoaded.Load() {
		return nil
	}
	a.reportFileUses(hung.used)
	return hung.err
}

func (a *Agent) reportFileUses(used []games.FileUse) {
	if a.process.Used == nil {
		return
	}
	for _, use := range used {
		a.process.Used(use)
	}
}

func (a *Agent) launch() (err error) {
	if a.child, err = startProgram(a); err != nil {
		return errors.Join(err, a.Close())
	}
	a.starts++
	a.loaded = false
	return a.child.send(a.start)
}

// load waits until a child is ready.
func (a *Agent) load(ctx context.Context) error {
	if a.child == nil {
		if err := a.knownLoadFailure(); err != nil {
			return err
		}
		if err := a.launch(); err != nil {
			return err
		}
	}
	if a.loaded {
		return nil
	}
	r, _, err := a.await(ctx, "ready", loadLimit, noListener)
	if err != nil {
		_ = a.Close()
	}
	a.hangs.noteLoad(err, a.used)
	if err != nil {
		return err
	}
	a.loaded = true
	if r.Python != "" && len(a.child.preamble) > 0 {
		interpreters.Store(a.child.command[0], r.Python)
	}
	return nil
}

// hangs remembers whether a program has hung while loading or after its game, for one seat of a batch's
// matches. The user's time limit does not apply then, so each match would otherwise wait for loadLimit.
type hangs struct {
	hasLoaded atomic.Bool
	atLoad    atomic.Pointer[hungLoad]
	atEnd     atomic.Bool
}

// hungLoad is a load that ran out of time.
type hungLoad struct {
	err  error
	used []games.FileUse
}

func hangsOf(seat games.Seat) *hangs {
	if seat.Process.Cache == nil {
		return new(hangs)
	}
	shared, _ := seat.Process.Cache.LoadOrStore(seat.Index, new(hangs))
	return shared.(*hangs)
}

func (s *hangs) noteLoad(err error, used []games.FileUse) {
	if err == nil {
		s.hasLoaded.Store(true)
	} else if isLate(err) {
		s.atLoad.Store(&hungLoad{err, used})
	}
}
