// Package external runs an agent that is a program of its own: a student's Python
// file, or any command that speaks the JSON Lines protocol of docs/protocol.md.
//
// It knows no game. A game's Rules hand [New] a [Dialect], with its encoding and its
// stand-in for the course's Python modules. Go is always the referee. The program
// runs with the user's rights: this guards against mistakes, and is no sandbox.
//
// Its names are exported to cross Frontier's own layers. Beyond what the manual and the
// examples show, they are unsupported for other programs, and may change in any release.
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
	"github.com/frontier/frontier/games/internal/cpuclock"
	"github.com/frontier/frontier/games/internal/observe"
	"github.com/frontier/frontier/games/lens"
)

// Agent plays a seat by asking a child process.
type Agent struct {
	name    string
	process *games.Process
	dialect Dialect
	start   startMessage
	output  output
	hangs   *hangs
	memory  memoryLimit
	trace   *fileTrace // of the child, if the files that it uses are wanted

	child       *child // nil while none is running
	loaded      bool   // the child has said that it is ready
	hasSearched bool   // as in observe.Subject
	step        int
	starts      int
	lateInARow  int
	overtime    time.Duration   // what is left of it
	used        []games.FileUse // by the last child that has ended
	disabled    error           // why the program is no longer asked, if it is not
}

// New starts the program of a seat that has a Process. The program loads while the match
// is set up. Its first decision waits for that, and the wait is not charged.
func New(seat games.Seat, d Dialect) (*Agent, error) {
	p := seat.Process
	d.Memory = cmp.Or(d.Memory, defaultMemory)
	d.MaxLateAnswers = cmp.Or(d.MaxLateAnswers, defaultMaxLate)
	if d.View == nil {
		d.View = func(turn *games.Turn) any { return turn.View }
	}
	start := startMessage{
		Type: "start", Protocol: protocol, Game: p.Game, Layout: p.Layout, Seat: seat.Index, Seed: seat.Random.Uint32(),
		Options: p.Options, Setup: d.Setup, Clock: "wall", Path: p.Path, Settings: p.Settings,
		Watched: p.Watched && p.Path != "" && p.Lens != lens.Belief && d.EventHandler == nil,
	}
	if p.ChargeCPU {
		start.Clock = "cpu"
	}
	if p.Path != "" {
		start.CycleRate = cpuclock.CycleRate()
	}
	a := &Agent{name: seat.Agent, process: p, dialect: d, start: start, overtime: d.Overtime, output: output{print: p.Print}, hangs: hangsOf(seat)}
	a.memory = memoryLimit{bytes: d.Memory, checked: time.Now()}
	if a.knownLoadFailure() != nil {
		return a, nil
	}
	return a, a.launch()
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
		a.reportFileUses(a.used)
	}
	return nil
}

// Act asks the program for its action.
func (a *Agent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	a.step++
	if a.step == 1 {
		turn.Effort.Unobserved = true
	}
	if a.disabled != nil {
		return nil, a.disabled
	}
	r, err := a.decide(ctx, turn)
	if ctx.Err() != nil {
		return nil, errors.Join(ctx.Err(), a.Close())
	}
	if err != nil {
		return nil, a.fault(err)
	}
	a.lateInARow = 0
	return a.dialect.Action(turn, r.Action)
}

func (a *Agent) decide(ctx context.Context, turn *games.Turn) (reply, error) {
	if err := a.load(ctx); err != nil {
		return reply{}, &LoadError{err.Error()}
	}
	q := request{Type: "act", Step: a.step, View: a.dialect.View(turn), MaxNodes: turn.MaxNodes}
	limit := a.process.TimeLimit
	if turn.Watch == nil {
		return a.ask(ctx, turn, q, limit, noListener)
	}
	l, err := a.listen(turn, &q)
	if err != nil {
		return reply{}, err
	}
	r, err := a.ask(ctx, turn, q, wallLimit(limit), l)
	l.finish(err == nil)
	if shown := turn.Watch.Recording(); shown != nil && shown.Lens() == a.process.Lens && shown.Lens() != lens.Calls {
		a.hasSearched = true
	}
	return r, err
}

// ask sends one question, and adds what the answer took to the turn's effort.
func (a *Agent) ask(ctx context.Context, turn *games.Turn, q request, limit time.Duration, l listener) (reply, error) {
	e, budget := turn.Effort, a.dialect.Budget
	overBudget := budget > 0 && budget-e.Spent < limit
	if overBudget {
		limit = max(time.Microsecond, budget-e.Spent)
	}
	q.TimeLimit, q.Overtime = limit.Seconds(), a.overtime.Seconds()
	if err := a.child.send(q); err != nil {
		return reply{}, err
	}
	r, spent, err := a.await(ctx, replyTypes[q.Type], limit, l)
	if q.Watch == "" {
		e.Spent += spent
	}
	a.overtime = max(0, a.overtime-max(0, spent-limit))
	if r.Limit == "time" {
		a.overtime = 0
	}
	if r.Expanded != nil {
		e.Expanded += max(0, *r.Expanded)
		e.Unobserved = false
	}
	e.Generated += max(0, r.Generated)
	e.Uncounted += max(0, r.Uncounted)
	if f, ok := errors.AsType[*failure](err); ok && f.kind == games.Late && overBudget {
		f.summary = fmt.Sprintf("used up its %v for the game", budget)
	}
	return r, err
}

// Finish shows the program the last position, and gives it a moment to end by itself.
func (a *Agent) Finish(ctx context.Context, turn *games.Turn) error {
	if a.child == nil || !a.loaded {
		return nil
	}
	q := request{Type: "end", Step: a.step + 1, View: a.dialect.View(turn)}
	limit := a.process.TimeLimit
	if !a.hangs.atEnd.Load() {
		limit = max(limit, loadLimit)
	}
	_, err := a.ask(ctx, turn, q, limit, noListener)
	if isLate(err) {
		a.hangs.atEnd.Store(true)
	}
	if a.child != nil {
		a.child.waitForExit(ctx)
	}
	return errors.Join(err, a.Close())
}

// Dialect is a game's side of the protocol, for one seat of one match.
type Dialect struct {
	// StandIn has a folder "python" of modules, which are found before any of the same name on disk.
	// Entry is the one whose function load(start) returns the agent; see frontier_host.py.
	StandIn fs.FS
	Entry   string

	// Setup is sent once, and what View returns before each decision and after the last. If View is nil, that is the turn's own view.
	Setup any
	View  func(turn *games.Turn) any
	// Action decodes an answer. An error makes it junk, which costs that decision.
	Action func(turn *games.Turn, answer json.RawMessage) (games.Action, error)
	// Observer, which may be nil, returns the observer of a watched decision for a game that can draw the program's states.
	Observer func(turn *games.Turn, s observe.Subject) *observe.Observer
	// EventHandler, if set, gets the events of a watched decision in place of any observer.
	EventHandler func(turn *games.Turn) func(event json.RawMessage) error

	// SurvivesFaults makes an exception, a late answer or an exit cost one decision, and not the game.
	SurvivesFaults bool
	// Overtime is how long, over a whole match, late decisions may run on. Their answers are
	// lost all the same, but the program keeps what it worked out.
	Overtime time.Duration
	// MaxLateAnswers is how many late answers in a row a program may give if SurvivesFaults is set; 0 means 10.
	MaxLateAnswers int
	// Replacement, if not nil, is played at every step for a program that cannot be loaded.
	Replacement games.Action
	// Budget, if not 0, is the most time for all decisions together.
	Budget time.Duration
	// Memory is the most bytes that the program may hold; 0 means 2 GiB.
	Memory int64
}

const defaultMemory = 2 << 30
