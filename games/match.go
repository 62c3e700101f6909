package games

import (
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

// Conduct says how a match is refereed. The zero value suits a single game.
type Conduct struct {
	// ChargeCPU charges an agent its processor time rather than the time on the
	// wall, so that a busy machine makes nobody slow or late.
	ChargeCPU bool
	// Watched says that the first seat's thinking may be watched. A Python program must know before it loads.
	Watched bool
	// Counted asks for the counts of a program that has to be run again, watched, to get them.
	Counted bool
	// Record keeps the steps, for Match.Record.
	Record bool
	// Remark, if set, is given a sentence on each illegal action and fault, with its step, counted from 1.
	// It is for showing. [Match.Remarks] says whose they are, and of what kind.
	Remark func(step int, text string)
	// Print, if set, is given what a program prints, as it comes and from any goroutine.
	Print func(seat int, text string)
	// Agents plays the seats it lists, in place of the setup's agents.
	Agents map[int]Agent
}

// StepInput is the caller's input to one step.
type StepInput struct {
	Input map[int]Action // what people chose, by seat
	Watch *lens.Watch    // records the first seat's thinking, which is then not timed
}

// Match is a game in progress. It is for one goroutine at a time.
type Match struct {
	fixture   *Fixture
	conduct   Conduct
	world     *rand.Rand
	state     State
	players   []player
	actions   []Action
	steps     int
	remarks   []Remark // of the latest step
	quit      bool
	behind    bool // the agents have yet to catch up with the record that it branches from
	record    *Record
	printStep atomic.Int64 // the step to which prints belong
}

type player struct {
	agent      Agent
	isProgram  bool // it keeps its own time
	turn       Turn
	effort     Effort
	spent      time.Duration
	faults     int
	firstFault string // the first one
	quit       *Quit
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
	m := &Match{fixture: f, conduct: c, world: randomStream(f.Setup.Seed, 0), actions: make([]Action, len(f.seats))}
	m.setUp()
	m.behind = f.branch != nil
	m.printStep.Store(int64(m.steps) + 1)
	for i, seat := range f.seats {
		agent, err := m.newAgent(i)
		if err != nil {
			m.Close()
			return nil, err
		}
		m.players = append(m.players, player{agent: agent, isProgram: seat.Process != nil && c.Agents[i] == nil})
	}
	return m, nil
}

// newAgent returns the agent that plays a seat in this match.
func (m *Match) newAgent(seat int) (Agent, error) {
	f := m.fixture
	if agent := m.conduct.Agents[seat]; agent != nil {
		return agent, nil
	}
	if f.seats[seat].Agent == Human && !f.Traits.AssistsHuman {
		return humanAgent, nil
	}
	printed := func(text string) { m.print(seat, text, false) }
	return f.Rules.Agent(f.matchSeat(seat, m.conduct, printed))
}

// matchSeat returns a seat with the random stream and the Process that it has in one match.
func (f *Fixture) matchSeat(index int, c Conduct, printed func(text string)) Seat {
	seat := f.seats[index]
	seat.Random = randomStream(f.Setup.Seed, uint64(index)+1)
	if seat.Process != nil {
		seat.Process = f.process(seat.Process, c, printed)
		seat.Process.Watched = c.Watched && index == 0
	}
	return seat
}

// randomStream returns one of a seed's independent random streams.
func randomStream(seed int64, number uint64) *rand.Rand {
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
		if err := m.Step(ctx, StepInput{}); err != nil {
			return err
		}
	}
	return nil
}

// Step asks every agent for its action and plays them. It does nothing once the
// match is over. The only error is that of ctx, and the match cannot go on after it.
func (m *Match) Step(ctx context.Context, input StepInput) error {
	if m.Over() {
		return nil
	}
	if m.behind {
		m.behind = false
		if err := m.catchUp(ctx); err != nil {
			return err
		}
	}
	m.remarks = nil
	for i := range m.players {
		p := &m.players[i]
		p.turn = Turn{View: m.view(i), MaxNodes: m.fixture.Setup.MaxNodes, Input: input.Input[i], Effort: &p.effort}
		if i == m.fixture.firstSeat() {
			p.turn.Watch = input.Watch
		}
		if p.turn.Watch != nil && p.isProgram {
			p.turn.Watch.Board = m.state.Clone().Scene()
		}
		if Waits(m.state, i) {
			m.actions[i] = nil
			continue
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
		if partial, ok := err.(PartialFault); ok { //nolint:errorlint // as the Cause of a Quit, it is not played
			m.actions[i] = partial.Played()
			m.countFault(p, err)
		} else if err != nil {
			m.actions[i] = nil
			m.handleError(i, err)
		}
	}
	if m.quit {
		return nil
	}
	for _, r := range m.state.Play(m.actions, m.world) {
		m.remarks = append(m.remarks, r)
		if !r.Quiet {
			m.remark(r.blamed(), r.Text)
		}
	}
	m.steps++
	m.printStep.Add(1)
	if m.record != nil {
		m.record.add(m.state)
	}
	if m.Over() {
		m.notifyFinishers(ctx)
	}
	return nil
}

// Waits reports whether it is another seat's turn, in a game of a [TurnTaker].
func Waits(s State, seat int) bool {
	turns, takesTurns := s.(TurnTaker)
	return takesTurns && turns.ToMove() != seat
}

// view returns what a seat is shown.
func (m *Match) view(seat int) any {
	if m.players[seat].isProgram {
		if viewer, ok := m.state.(ProgramViewer); ok {
			return viewer.ProgramView(seat)
		}
	}
	return m.state.View(seat)
}

// notifyFinishers shows the last position to the agents that want it.
func (m *Match) notifyFinishers(ctx context.Context) {
	for i := range m.players {
		p := &m.players[i]
		finisher, ok := p.agent.(Finisher)
		if !ok {
			continue
		}
		err := finisher.Finish(ctx, &Turn{View: m.view(i), Effort: &p.effort})
		if err != nil && ctx.Err() == nil {
			m.handleError(i, WithKind(KindOf(err), fmt.Errorf("after the game: %v", err))) //nolint:errorlint // it must not count as a Quit
			m.remarks[len(m.remarks)-1].AfterGame = true
		}
	}
}

// Remarks returns what went wrong in the latest step, in order: the agents' own faults,
// among them one that ended the match, then what the rules refused, then faults after the game.
// The text of an agent's own fault lacks a subject, as in "raised KeyError".
func (m *Match) Remarks() []Remark { return slices.Clone(m.remarks) }

// handleError reports an agent's error, and either counts it as a fault or makes the agent quit.
func (m *Match) handleError(seat int, err error) {
	p := &m.players[seat]
	headline, traceback, _ := strings.Cut(err.Error(), "\n")
	m.remarks = append(m.remarks, Remark{Seat: seat, Kind: KindOf(err), Text: headline, Detail: traceback})
	if traceback != "" && p.faults < maxTracebacks {
		m.print(seat, traceback+"\n", true)
	}
	agent := m.fixture.Seated()[seat]
	quit, quits := errors.AsType[*Quit](err)
	switch {
	case !quits:
		m.countFault(p, err)
		m.remark(seat, agent+" "+headline)
	case quit.Replacement != nil:
		p.quit = quit
		m.actions[seat] = quit.Replacement
		m.remark(seat, fmt.Sprintf("%s %s. It plays %v from now on.", agent, headline, quit.Replacement))
	default:
		p.quit = quit
		m.quit = true
		if p.isProgram {
			say := fmt.Sprintf("%s %s.", filepath.Base(agent), strings.TrimSuffix(headline, "."))
			p.turn.Watch.Decide(func() lens.Verdict { return lens.Verdict{Sentence: say} })
		}
	}
}

func (m *Match) countFault(p *player, fault error) {
	p.faults++
	if p.firstFault == "" {
		p.firstFault = fmt.Sprintf("%s %d: %v", m.fixture.Info.Step, m.steps+1, fault)
	}
}

// remark passes on a sentence, for which a seat or nobody is blamed.
func (m *Match) remark(blamed int, text string) {
	if m.conduct.Remark != nil {
		m.conduct.Remark(m.steps+1, text)
	}
	if m.record != nil {
		m.record.remark(m.steps+1, blamed, text)
	}
}

// maxTracebacks is how many of an agent's faults in a match are printed in full.
const maxTracebacks = 3

// decide times one decision and enforces the time limit.
func (m *Match) decide(ctx context.Context, p *player) (Action, error) {
	if p.turn.Watch != nil || p.isProgram {
		return act(ctx, p)
	}
	limit := m.fixture.Setup.TimeLimit
	if limit > 0 {
		wallLimit := limit
		if m.conduct.ChargeCPU {
			wallLimit = max(limit, cpuclock.WallFactor*limit) // the product may overflow
		}
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, wallLimit)
		defer cancel()
	}
	var cpuBefore time.Duration
	byCPU := m.conduct.ChargeCPU
	if byCPU {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		cpuBefore, byCPU = cpuclock.Thread()
	}
	began := cpuclock.Wall()
	action, err := act(ctx, p)
	spent := cpuclock.Wall() - began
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

// act asks an agent for its action, and turns a panic into a Quit.
func act(ctx context.Context, p *player) (action Action, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &Quit{Outcome: Failed, Reason: fmt.Sprintf("the agent panicked: %v", cause)}
		}
	}()
	return p.agent.Act(ctx, &p.turn)
}
