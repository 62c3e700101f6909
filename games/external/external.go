// Package external runs an agent that is a program of its own: a student's Python
// file, or any command that speaks the JSON Lines protocol of docs/protocol.md.
//
// It knows no game. A game's Rules hand [New] a [Dialect], with its encoding and its
// stand-in for the course's Python modules. Go is always the referee. The program
// runs with the user's rights: this guards against mistakes, and is no sandbox.
package external

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
)

// loadLimit is the time for imports and constructors, and for the last position. Tests shorten it.
var loadLimit = time.Minute

const (
	defaultMemory = 2 << 30
	// A program that can lose single decisions is asked no more once it has been started
	// this often, or has been late this often in a row. Its remaining decisions are lost at once.
	mostStarts = 4
	mostLate   = 10
)

// Dialect is a game's side of the protocol, for one seat of one match.
type Dialect struct {
	// StandIn has a folder "python" of modules, which are found before any of the same name on disk.
	// Entry is the one whose function load(start) returns the agent; see frontier_host.py.
	StandIn fs.FS
	Entry   string

	// Setup is sent once, and what View returns before each decision and after the last.
	Setup any
	View  func(turn *games.Turn) any
	// Action decodes an answer. An error makes it junk, which costs that decision.
	Action func(turn *games.Turn, answer json.RawMessage) (games.Action, error)
	// Think, which may be nil, returns what takes the events of a watched decision. It is
	// given nil when the decision is over.
	Think func(turn *games.Turn) func(event json.RawMessage) error

	// Forgiving makes an exception, a late answer or an exit cost one decision, and not the game.
	Forgiving bool
	// Overtime is how long, over a whole match, late decisions may run on. Their answers are
	// lost all the same, but the program keeps what it worked out.
	Overtime time.Duration
	// MostLate is how many late answers in a row a forgiven program may give; 0 means 10.
	MostLate int
	// Replacement, if not nil, is played at every step for a program that cannot be loaded.
	Replacement games.Action
	// Budget, if not 0, is the most time for all decisions together.
	Budget time.Duration
	// Memory is the most bytes that the program may hold; 0 means 2 GiB.
	Memory int64
}

// LoadError is why a program never got as far as its first decision. A forgiving game's
// agent returns it for every decision, in a *games.Quit otherwise.
type LoadError struct{ Reason string }

func (e *LoadError) Error() string { return "cannot be loaded: " + e.Reason }

// Agent plays a seat by asking a child process.
type Agent struct {
	process *games.Process
	dialect Dialect
	start   startMessage
	output  output
	stalls  *stalls
	trace   *trace // of the child, if the files that it uses are wanted

	child        *child // nil while none is running
	loaded       bool   // the child has said that it is ready
	step         int
	starts, late int
	overtime     time.Duration   // what is left of it
	used         []games.FileUse // by the last child that has ended
	lost         error           // why it is asked no more
}

// New starts the program of a seat that has a Process. The program loads while the match is set up, and is waited for, free
// of charge, at its first decision.
func New(seat games.Seat, d Dialect) (*Agent, error) {
	g := seat.Process
	d.Memory, d.MostLate = cmp.Or(d.Memory, defaultMemory), cmp.Or(d.MostLate, mostLate)
	a := &Agent{process: g, dialect: d, overtime: d.Overtime, output: output{print: g.Print}, stalls: stallsOf(seat), start: startMessage{
		Type: "start", Protocol: protocol, Game: g.Game, Layout: g.Layout, Seat: seat.Index, Seed: seat.Random.Uint32(),
		Options: g.Options, Setup: d.Setup, Clock: map[bool]string{false: "wall", true: "cpu"}[g.ChargeCPU], Path: g.Path, Settings: g.Settings,
	}}
	if a.neverLoads() != nil {
		return a, nil
	}
	return a, a.launch()
}

// startProgram is a variable so that fuzzing can play a program without the cost of a process.
var startProgram = func(a *Agent) (c *child, err error) {
	plan := launch{command: a.process.Command}
	if a.process.Path != "" {
		if plan, err = pythonLaunch(a.dialect, a.start.Seed); err != nil {
			return nil, err
		}
	}
	if a.process.Used != nil {
		if a.trace, err = startTrace(a.process.Program); err != nil {
			return nil, err
		}
		plan.env = append(plan.env, a.trace.environment()...)
	}
	return startChild(plan, &a.output)
}

// neverLoads returns the failure of a program that is known to hang while it loads. It is then
// not started, and the result rests on the files that it used when it hung.
func (a *Agent) neverLoads() error {
	hung := a.stalls.neverLoads()
	if hung == nil {
		return nil
	}
	a.report(hung.used)
	return hung.err
}

func (a *Agent) report(used []games.FileUse) {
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
	a.starts, a.loaded = a.starts+1, false
	return a.child.send(a.start)
}

// Close ends the program and whatever it started.
func (a *Agent) Close() error {
	if a.child != nil {
		a.child.stop()
		a.child = nil
	}
	if a.trace != nil {
		a.used = a.trace.finish()
		a.trace = nil
		a.report(a.used)
	}
	return nil
}

func (a *Agent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	if a.step++; a.step == 1 {
		turn.Effort.Unobserved = true
	}
	if a.lost != nil {
		return nil, a.lost
	}
	r, err := a.decide(ctx, turn)
	if ctx.Err() != nil {
		return nil, errors.Join(ctx.Err(), a.Close())
	}
	if err != nil {
		return nil, a.fault(err)
	}
	a.late = 0
	return a.dialect.Action(turn, r.Action)
}

func (a *Agent) decide(ctx context.Context, turn *games.Turn) (reply, error) {
	if err := a.load(ctx); err != nil {
		return reply{}, err
	}
	q := question{Type: "act", Step: a.step, View: a.dialect.View(turn), MaxNodes: turn.MaxNodes}
	limit, think := a.process.TimeLimit, func(json.RawMessage) error { return nil }
	if turn.Watch != nil && a.dialect.Think != nil {
		q.Watch, think, limit = string(a.process.Lens), a.dialect.Think(turn), stretched(limit)
		defer func() { _ = think(nil) }()
	}
	return a.ask(ctx, turn, q, limit, think)
}

// load waits until a child is ready.
func (a *Agent) load(ctx context.Context) error {
	if a.child == nil {
		if err := a.neverLoads(); err != nil {
			return &LoadError{err.Error()}
		}
		if err := a.launch(); err != nil {
			return &LoadError{err.Error()}
		}
	}
	if a.loaded {
		return nil
	}
	r, _, err := a.await(ctx, "ready", loadLimit, func(json.RawMessage) error { return nil })
	if err != nil {
		_ = a.Close()
	}
	a.stalls.noteLoad(err, a.used)
	if err != nil {
		return &LoadError{err.Error()}
	}
	a.loaded = true
	notePython(r.Python, a.child.launch)
	return nil
}

// ask puts one question, and adds what the answer took to the turn's effort.
func (a *Agent) ask(ctx context.Context, turn *games.Turn, q question, limit time.Duration, think func(json.RawMessage) error) (reply, error) {
	e, budget := turn.Effort, a.dialect.Budget
	overBudget := budget > 0 && budget-e.Spent < limit
	if overBudget {
		limit = max(time.Microsecond, budget-e.Spent)
	}
	q.TimeLimit, q.Overtime = limit.Seconds(), a.overtime.Seconds()
	if err := a.child.send(q); err != nil {
		return reply{}, err
	}
	r, spent, err := a.await(ctx, map[string]string{"act": "action", "end": "done"}[q.Type], limit, think)
	if q.Watch == "" {
		e.Spent += spent
	}
	if a.overtime = max(0, a.overtime-max(0, spent-limit)); r.Limit == "time" {
		a.overtime = 0
	}
	if r.Expanded != nil {
		e.Expanded, e.Unobserved = e.Expanded+max(0, *r.Expanded), false
	}
	e.Generated, e.Uncounted = e.Generated+max(0, r.Generated), e.Uncounted+max(0, r.Uncounted)
	if f, ok := errors.AsType[*failure](err); ok && f.kind == tooLate && overBudget {
		f.summary = fmt.Sprintf("used up its %v for the game", budget)
	}
	return r, err
}

// fault turns a failure into what it costs in this game.
func (a *Agent) fault(err error) error {
	f, _ := errors.AsType[*failure](err)
	if f == nil && a.dialect.Replacement != nil {
		_ = a.Close()
		return &games.Quit{Outcome: games.Failed, Reason: err.Error(), Replacement: a.dialect.Replacement, Cause: err}
	}
	if !a.dialect.Forgiving {
		quit := &games.Quit{Outcome: games.Failed, Reason: err.Error(), Cause: err}
		if f != nil && f.kind != broken {
			quit.Outcome = games.Limit
		}
		return quit
	}
	if a.late++; f == nil || f.kind != tooLate || a.overtime > 0 {
		a.late = 0
	}
	switch {
	case f == nil:
		a.lost = err
	case a.late == a.dialect.MostLate:
		a.lost = games.WithKind(games.Late, fmt.Errorf("is asked no more, as it was late %d times in a row", a.late))
	case a.child == nil && a.starts == mostStarts:
		a.lost = games.WithKind(f.RemarkKind(), fmt.Errorf("is asked no more, as its process has ended %s", lens.Plural(mostStarts, "time")))
	}
	if a.lost != nil {
		_ = a.Close()
	}
	return err
}

// Finish shows the program the last position, and gives it a moment to end by itself.
func (a *Agent) Finish(ctx context.Context, turn *games.Turn) error {
	if a.child == nil || !a.loaded {
		return nil
	}
	q := question{Type: "end", Step: a.step + 1, View: a.dialect.View(turn)}
	limit := a.process.TimeLimit
	if !a.stalls.atEnd.Load() {
		limit = max(limit, loadLimit)
	}
	_, err := a.ask(ctx, turn, q, limit, func(json.RawMessage) error { return nil })
	if isLate(err) {
		a.stalls.atEnd.Store(true)
	}
	if a.child != nil {
		a.child.linger(ctx)
	}
	return errors.Join(err, a.Close())
}
