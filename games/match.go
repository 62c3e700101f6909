package games

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/frontier/frontier/games/internal/cpuclock"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
)

// backstop is how many times its time limit a decision may take on the wall
// clock when it is charged by processor time.
const backstop = 10

// Conduct says how a match is refereed. The zero value suits a single game.
type Conduct struct {
	// ChargeCPU charges an agent its processor time rather than the time on the
	// wall, so that a busy machine makes nobody slow or late.
	ChargeCPU bool
	// Record keeps the steps, for Match.Record.
	Record bool
	// Remark, if set, hears a sentence on each illegal action and fault, by step from 1.
	// It is for showing. [Match.Remarks] says whose they are, and of what kind.
	Remark func(step int, text string)
	// Print, if set, is given what a program prints, as it comes and from any goroutine.
	Print func(seat int, text string)
	// Agents plays the seats it lists, in place of the setup's agents.
	Agents map[int]Agent
}

// Cue is what comes from outside for one step.
type Cue struct {
	Input map[int]Action // what people chose, by seat
	Watch *lens.Watch    // records the first seat's thinking, which is then not timed

	audit *Audit
}

// Match is a game in progress. It is for one goroutine at a time.
type Match struct {
	fixture  *Fixture
	conduct  Conduct
	world    *rand.Rand
	state    State
	players  []player
	actions  []Action
	steps    int
	remarks  []Remark // of the latest step
	quit     bool
	record   *Record
	printing atomic.Int64 // the step to which prints belong
}

type player struct {
	agent     Agent
	isProgram bool // it keeps its own time
	turn      Turn
	effort    Effort
	spent     time.Duration
	faults    int
	fault     string // the first one
	quit      *Quit
}

// Run plays the fixture to its end.
func (f *Fixture) Run(ctx context.Context, c Conduct) (Result, error) {
	m, err := f.Start(c)
	if err != nil {
		return Result{}, err
	}
	defer m.Close()
	if err := m.Finish(ctx); err != nil {
		return Result{}, err
	}
	return m.Result(), nil
}

// Start seats the agents and sets up the board. The caller closes the match.
func (f *Fixture) Start(c Conduct) (*Match, error) {
	m := &Match{fixture: f, conduct: c, world: stream(f.Setup.Seed, 0), actions: make([]Action, len(f.seats))}
	if m.state = f.Rules.Start(m.world); c.Record {
		m.record = newRecord(f, m.state)
	}
	m.printing.Store(1)
	for i, seat := range f.seats {
		agent := c.Agents[i]
		if agent == nil && seat.Agent == Human && !f.Traits.AssistsHuman {
			agent = humanAgent
		}
		if agent == nil {
			var err error
			if seat.Random = stream(f.Setup.Seed, uint64(i)+1); seat.Process != nil {
				seat.Process = f.process(seat.Process, c, func(text string) { m.print(i, text, false) })
			}
			if agent, err = f.Rules.Agent(seat); err != nil {
				m.Close()
				return nil, err
			}
		}
		m.players = append(m.players, player{agent: agent, isProgram: seat.Process != nil && c.Agents[i] == nil})
	}
	return m, nil
}

// stream returns one of a seed's independent random streams.
func stream(seed int64, number uint64) *rand.Rand {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], uint64(seed))
	binary.LittleEndian.PutUint64(key[8:], number)
	mixed := rand.NewChaCha8(key)
	return rand.New(rand.NewPCG(mixed.Uint64(), mixed.Uint64()))
}

// Close releases the agents.
func (m *Match) Close() {
	for _, p := range m.players {
		if closer, ok := p.agent.(io.Closer); ok {
			_ = closer.Close() // the match has its result whatever the agent does now
		}
	}
}

// State returns the present position, which the next step changes.
func (m *Match) State() State { return m.state }

// Over reports whether the rules, the step limit or an agent has ended the match.
func (m *Match) Over() bool {
	return m.quit || m.state.Over() || m.steps >= m.fixture.Setup.MaxSteps
}

// Finish steps until the match is over. It refuses a match that waits for a person.
func (m *Match) Finish(ctx context.Context) error {
	for i, seat := range m.fixture.seats {
		if seat.Agent == Human && m.conduct.Agents[i] == nil {
			return input.Errorf("%s needs a keyboard: use `frontier play %s`", Human, m.fixture.Info.Name)
		}
	}
	for !m.Over() {
		if err := m.Step(ctx, Cue{}); err != nil {
			return err
		}
	}
	return nil
}

// Step asks every agent for its action and plays them. It does nothing once the
// match is over. The only error is that of ctx, and the match cannot go on after it.
func (m *Match) Step(ctx context.Context, cue Cue) error {
	if m.Over() {
		return nil
	}
	m.remarks = nil
	for i := range m.players {
		p := &m.players[i]
		p.turn = Turn{View: m.view(i), MaxNodes: m.fixture.Setup.MaxNodes, Input: cue.Input[i], Effort: &p.effort}
		if i == 0 {
			p.turn.Watch, p.turn.Audit = cue.Watch, cue.audit
		}
		if p.quit != nil {
			m.actions[i] = p.quit.Replacement
			continue
		}
		action, err := m.decide(ctx, p)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		m.actions[i] = action
		if partly, ok := err.(PartialFault); ok {
			m.actions[i] = partly.Played()
			m.charge(p, err)
		} else if err != nil {
			m.actions[i] = nil
			m.blame(i, err)
		}
	}
	if m.quit {
		return nil
	}
	for _, r := range m.state.Play(m.actions, m.world) {
		m.remarks = append(m.remarks, r)
		if !r.Quiet {
			m.remark(r.Text)
		}
	}
	m.steps++
	if m.printing.Add(1); m.record != nil {
		m.record.add(m.state)
	}
	if m.Over() {
		m.conclude(ctx)
	}
	return nil
}

// Remarks returns what went wrong in the latest step, in order: the agents' own faults,
// among them one that ended the match, then what the rules refused, then faults after the game.
// The text of an agent's own fault lacks a subject, as in "raised KeyError".
func (m *Match) Remarks() []Remark { return slices.Clone(m.remarks) }

// view returns what a seat is shown.
func (m *Match) view(seat int) any {
	if m.players[seat].isProgram {
		if viewer, ok := m.state.(ProgramViewer); ok {
			return viewer.ProgramView(seat)
		}
	}
	return m.state.View(seat)
}

// conclude shows the last position to the agents that want it.
func (m *Match) conclude(ctx context.Context) {
	for i := range m.players {
		p := &m.players[i]
		if finisher, ok := p.agent.(Finisher); ok {
			if err := finisher.Finish(ctx, &Turn{View: m.view(i), Effort: &p.effort}); err != nil && ctx.Err() == nil {
				m.blame(i, WithKind(KindOf(err), fmt.Errorf("after the game: %v", err))) //nolint:errorlint // it must not count as a Quit
				m.remarks[len(m.remarks)-1].AfterGame = true
			}
		}
	}
}

// decide times one decision and holds it to the time limit.
func (m *Match) decide(ctx context.Context, p *player) (Action, error) {
	if p.turn.Watch != nil || p.isProgram {
		return act(ctx, p)
	}
	limit := m.fixture.Setup.TimeLimit
	if limit > 0 {
		patience := limit
		if m.conduct.ChargeCPU {
			patience = max(limit, backstop*limit) // the product may overflow
		}
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, patience)
		defer cancel()
	}
	cpuBefore, byCPU := time.Duration(0), m.conduct.ChargeCPU
	if byCPU {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		cpuBefore, byCPU = cpuclock.Thread()
	}
	began := time.Now()
	action, err := act(ctx, p)
	spent := time.Since(began)
	if byCPU {
		cpuAfter, _ := cpuclock.Thread()
		spent = cpuclock.Charge(spent, cpuAfter-cpuBefore)
	}
	p.spent += spent
	if err == nil && limit > 0 && (spent > limit || ctx.Err() != nil) {
		err = WithKind(Late, fmt.Errorf("answered after the time limit of %v", limit))
	}
	return action, err
}

func act(ctx context.Context, p *player) (action Action, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &Quit{Outcome: Failed, Reason: fmt.Sprintf("the agent panicked: %v", cause)}
		}
	}()
	return p.agent.Act(ctx, &p.turn)
}

func (m *Match) blame(seat int, err error) {
	p := &m.players[seat]
	headline, traceback, _ := strings.Cut(err.Error(), "\n")
	m.remarks = append(m.remarks, Remark{Seat: seat, Kind: KindOf(err), Text: headline, Detail: traceback})
	if traceback != "" && p.faults < mostTracebacks {
		m.print(seat, traceback+"\n", true)
	}
	if quit, ok := errors.AsType[*Quit](err); ok {
		if p.quit = quit; quit.Replacement == nil {
			if m.quit = true; p.isProgram {
				say := fmt.Sprintf("%s %s.", filepath.Base(m.fixture.Setup.Agents[seat]), strings.TrimSuffix(headline, "."))
				p.turn.Watch.Decide(func() lens.Verdict { return lens.Verdict{Say: say} })
			}
			return
		}
		m.actions[seat] = quit.Replacement
		m.remark(fmt.Sprintf("%s %s. It plays %v from now on.", m.fixture.Setup.Agents[seat], headline, quit.Replacement))
		return
	}
	m.charge(p, err)
	m.remark(m.fixture.Setup.Agents[seat] + " " + headline)
}

func (m *Match) charge(p *player, fault error) {
	if p.faults++; p.fault == "" {
		p.fault = fmt.Sprintf("%s %d: %v", m.fixture.Info.Step, m.steps+1, fault)
	}
}

func (m *Match) remark(text string) {
	if m.conduct.Remark != nil {
		m.conduct.Remark(m.steps+1, text)
	}
	if m.record != nil {
		m.record.remark(m.steps+1, text)
	}
}

// Result returns the result so far. A match that its rules have not ended counts
// as having hit a limit.
func (m *Match) Result() Result {
	f := m.fixture
	r := Result{
		Format: ResultFormat, Game: f.Info.Name, Edition: f.Edition(), Layout: f.Layout.Name, LayoutSource: f.Layout.Source,
		Options: f.ResultOptions(), Seed: f.Setup.Seed, Steps: m.steps,
	}
	for i, p := range m.players {
		e := p.effort
		out := Player{
			Agent: f.Setup.Agents[i], Seconds: (p.spent + e.Spent).Seconds(), Uncounted: e.Uncounted, Faults: p.faults, Note: p.fault,
			Expanded: new(e.Expanded), Generated: e.Generated, PeakFrontier: e.PeakFrontier, Depth: e.Depth, Conventions: e.Conventions,
		}
		if out.Score, out.Outcome = m.state.Standing(i); e.Unobserved {
			out.Expanded = nil
		}
		if a, ok := m.state.(Answerer); ok {
			out.Answer = a.Answer(i)
		}
		if measurer, ok := m.state.(Measurer); ok {
			out.Curves, out.Maps = measurer.Measures(i)
		}
		switch {
		case p.quit != nil:
			out.Outcome, out.Note, out.Quit = p.quit.Outcome, p.quit.Reason, p.quit.Replacement == nil
		case m.quit && len(m.players) == 2:
			out.Outcome, out.Note = Win, cmp.Or(p.fault, "the opponent could not play on")
		case !m.state.Over():
			if out.Outcome = Limit; m.steps >= f.Setup.MaxSteps && out.Note == "" {
				out.Note = "reached the limit of " + lens.Plural(f.Setup.MaxSteps, f.Info.Step)
			}
		}
		r.Players = append(r.Players, out)
	}
	if a, ok := m.state.(Adjudicator); ok && m.Over() && !m.state.Over() {
		one, other := &r.Players[0], &r.Players[1]
		one.Score, other.Score = a.Adjudicate(one.Outcome, other.Outcome), a.Adjudicate(other.Outcome, one.Outcome)
	}
	return r
}

// Record returns the steps so far with the result so far, or nil if the match
// was started without Conduct.Record. Later steps add to the same record.
func (m *Match) Record() *Record {
	if m.record != nil {
		m.record.conclude(m.Result())
	}
	return m.record
}
