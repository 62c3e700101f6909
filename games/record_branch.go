package games

import (
	"context"
	"maps"
	"slices"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// branch is the position of a record from which a fixture's matches start.
type branch struct {
	record *Record
	step   int
	// seat is that of the Setup's first agent, which has changed places with this seat's.
	seat int
	// continues says that a match counts its steps on from the record's, and has those in its own record.
	continues bool
}

// TakeOver returns the match in which a person plays a seat from a position on. Its record is a new
// one, which begins with the steps so far. The other seats are played as for [Record.StandIns].
func (r *Record) TakeOver(step, seat int) (*Fixture, error) {
	_, playable := r.Rules.(Playable)
	if !playable {
		return nil, input.Errorf("%s cannot be played by keyboard", r.Info.Name)
	}
	agents := r.StandIns()
	agents[seat] = Human
	return r.branchFixture(&branch{record: r, step: step, continues: true}, agents)
}

// Advise returns the match in which one of the [Reviewer]'s advisers plays a seat from a position on.
// The adviser is the first agent of its Setup, whichever the seat, and its steps are counted from that position.
func (r *Record) Advise(step, seat int, adviser string) (*Fixture, error) {
	var advisers []string
	reviewer, reviews := r.Rules.(Reviewer)
	if reviews {
		advisers, _ = reviewer.Advisers(seat)
	}
	if !slices.Contains(advisers, adviser) {
		return nil, input.Unknown("adviser for this game", adviser, advisers)
	}
	agents := r.StandIns()
	agents[seat] = agents[0]
	agents[0] = adviser
	return r.branchFixture(&branch{record: r, step: step, seat: seat}, agents)
}

// StandIns returns who plays each seat in a match that starts from one of the record's positions: its own
// agent if that is built in, and otherwise the game's default opponent. A program cannot join a game
// that is under way, and a record must never be able to start one.
func (r *Record) StandIns() []string {
	return xslices.Map(r.Result().Players, func(p Player) string {
		if r.playedByBuiltIn(p) {
			return p.Agent
		}
		return r.Info.DefaultOpponent
	})
}

// OwnSeat returns the seat that a viewer most likely cares about: the first of a person or a program, or else the first.
func (r *Record) OwnSeat() int {
	return max(0, slices.IndexFunc(r.Result().Players, func(p Player) bool { return !r.playedByBuiltIn(p) }))
}

func (r *Record) playedByBuiltIn(p Player) bool {
	agent, builtIn := r.Info.builtInAgent(p.Agent)
	return builtIn && agent.Name != Human
}

func (r *Record) branchFixture(b *branch, agents []string) (*Fixture, error) {
	result := r.Result()
	b.step = max(0, min(b.step, result.Steps))
	f := newFixture(r.game)
	f.branch = b
	f.Layout, f.options = r.head.Layout, r.head.Options
	f.Rules, f.Traits = r.Rules, r.Rules.Traits()
	f.Setup = Setup{
		Layout: result.Layout, Agents: agents, Options: maps.Clone(result.Options), Seed: result.Seed,
		MaxSteps: b.step + max(f.Traits.MaxSteps, f.Info.MaxSteps), MaxNodes: f.Info.MaxNodes,
	}
	for seat, spec := range f.Seated() {
		agent, values, err := f.agent(spec)
		if err != nil {
			return nil, err
		}
		f.seats = append(f.seats, Seat{Index: seat, Agent: agent.Name, Options: values})
	}
	return f, nil
}

// Seated returns the agents by seat. They are those of the Setup, in its order unless the fixture is from [Record.Advise].
func (f *Fixture) Seated() []string {
	seat := f.firstSeat()
	if seat == 0 {
		return f.Setup.Agents
	}
	agents := slices.Clone(f.Setup.Agents)
	agents[0], agents[seat] = agents[seat], agents[0]
	return agents
}

// firstSeat returns the seat of the Setup's first agent, whose thinking may be watched.
func (f *Fixture) firstSeat() int {
	if f.branch == nil {
		return 0
	}
	return f.branch.seat
}

// BranchStep returns the step of the record at which the fixture's matches start, and whether they start from a record.
func (f *Fixture) BranchStep() (step int, branches bool) {
	if f.branch == nil {
		return 0, false
	}
	return f.branch.step, true
}

// setUp gives a match its first position and, if it is to have one, its record.
func (m *Match) setUp() {
	f, b := m.fixture, m.fixture.branch
	if b == nil {
		m.state = f.Rules.Start(m.world)
	} else {
		m.state = b.record.At(b.step)
	}
	if b != nil && b.continues {
		m.steps = b.step
	}
	switch {
	case !m.conduct.Record:
	case m.steps > 0:
		m.record = b.record.upTo(b.step, f)
	default:
		m.record = newRecord(f, m.state)
	}
}

// upTo returns a new record for a fixture, with the steps of r up to one.
func (r *Record) upTo(last int, f *Fixture) *Record {
	s := r.At(0)
	start := newRecord(f, s)
	for first := 1; first <= last; first += blockSteps {
		for _, frame := range r.copyFrames(first, min(last, first+blockSteps-1)) {
			_ = s.Redo(frame) // as in history.at
			start.history.add(frame, s)
		}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for step, remarks := range r.head.Remarks {
		for i := 0; i < len(remarks) && step <= last; i++ {
			start.remark(step, r.blame(step, i), remarks[i])
		}
	}
	for step, prints := range r.head.Prints {
		for i := 0; i < len(prints) && step <= last; i++ {
			start.print(step, prints[i].Seat, prints[i].Text, true)
		}
	}
	return start
}

// catchUp shows each agent that keeps a belief the positions before the branch, so that it knows what it would have known.
func (m *Match) catchUp(ctx context.Context) error {
	b := m.fixture.branch
	var believers []int
	for seat, spec := range m.fixture.Seated() {
		agent, _, _ := m.fixture.agent(spec) // the fixture has checked it
		if agent.Lens == lens.Belief {
			believers = append(believers, seat)
		}
	}
	s := b.record.At(0)
	for first := 1; first <= b.step && len(believers) > 0; first += blockSteps {
		for _, frame := range b.record.copyFrames(first, min(b.step, first+blockSteps-1)) {
			for _, seat := range believers {
				// What it chooses, or why it cannot, does not count: the record says what was played.
				_, _ = m.players[seat].agent.Act(ctx, &Turn{View: s.View(seat), MaxNodes: m.fixture.Setup.MaxNodes, Effort: &Effort{}})
			}
			if ctx.Err() != nil {
				return ctx.Err()
			}
			_ = s.Redo(frame) // as in history.at
		}
	}
	return nil
}
