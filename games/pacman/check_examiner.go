package pacman

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"strconv"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts"
)

// examiner plays trials of one agent. A Python agent keeps its process from one to the next.
type examiner struct {
	given *games.Fixture
	agent games.Agent // the process, if there is one
	seen  bool        // it tells of its expansions
	// Of the trial in progress:
	trial   *trial
	dialect external.Dialect
	game    map[string]any
}

func (x *examiner) close() {
	if x.agent != nil {
		_ = x.agent.(io.Closer).Close()
		x.agent = nil
	}
}

// examinedRules seat the examiner's agent in place of a new one.
type examinedRules struct {
	games.Rules
	examiner *examiner
	options  games.Values
}

func (r examinedRules) Agent(seat games.Seat) (games.Agent, error) {
	if seat.Process == nil {
		return r.Rules.Agent(seat)
	}
	x := r.examiner
	seat.Process.Options = r.options
	x.dialect = dialect(configOf(r.Rules), seat)
	x.game = map[string]any{"setup": x.dialect.Setup, "options": seat.Process.Options}
	if seat.Process.Path == "" {
		x.close()
	}
	if x.agent == nil {
		d := x.dialect
		d.Entry, d.View, d.Action = checkEntry, x.view, x.action
		d.Think = func(*games.Turn) func(json.RawMessage) error { return x.turn().hear }
		if seat.Process.Path == "" {
			d.View = x.dialect.View
		}
		// A watched decision gets ten times its limit.
		seat.Process.TimeLimit = max(hangTime, x.given.Setup.TimeLimit) / 10
		agent, err := external.New(seat, d)
		if err != nil {
			return nil, err
		}
		x.agent = agent
	} else {
		x.game["seed"] = seat.Random.Uint32() // as external.New would draw it
	}
	return games.AgentFunc(x.agent.Act), nil // which the match neither finishes nor closes
}

func (x *examiner) turn() *decision { return x.trial.turns[len(x.trial.turns)-1] }

func (x *examiner) view(*games.Turn) any {
	view := map[string]any{"step": len(x.trial.turns), "position": x.turn().from.portrait()}
	if len(x.trial.turns) == 1 {
		view["game"] = x.game
	}
	return view
}

func (x *examiner) action(turn *games.Turn, answer json.RawMessage) (games.Action, error) {
	if x.given.Lens() == lens.Belief {
		var err error
		x.turn().belief, err = readBeliefs(answer, x.turn().from)
		return Stop, err
	}
	x.turn().answeredNone = string(answer) == "null" || string(answer) == `"None"`
	move, err := guestMove(turn, answer)
	if err == nil {
		x.turn().move = move.(Move)
	}
	return move, err
}

// setup returns the setup that asks for a task.
func (x *examiner) setup(k task) games.Setup {
	s := x.given.Setup
	s.Layout, s.MaxSteps, s.MaxNodes, s.TimeLimit = string(k.maze), k.steps, k.nodes, 0
	s.Seed += k.reseed
	s.Options = map[string]string{"nghosts": strconv.Itoa(max(1, k.maze.count("G"))), games.EditionOption: x.given.Edition()}
	maps.Copy(s.Options, k.options)
	return s
}

// fixture is games.Prepare for a task, without reading the agent's files once more.
func (x *examiner) fixture(k task) (f games.Fixture, err error) {
	f = *x.given
	f.Setup, f.Layout = x.setup(k), layouts.File{Name: typedName, Source: layouts.Inline, Text: k.maze.text()}
	options, err := games.CheckOptions(f.Info.Name, f.Info.Options, f.Setup.Options)
	if err != nil {
		return f, err
	}
	loaded, err := f.Game.Load(f.Layout, options, 1)
	f.Rules = examinedRules{loaded, x, options}
	return f, err
}

// try plays a task. It returns nil if that cannot be done, or ctx is done first.
func (x *examiner) try(ctx context.Context, k task) *trial {
	if ctx.Err() != nil {
		return nil
	}
	f, err := x.fixture(k)
	if err != nil {
		return nil
	}
	x.trial = &trial{task: k, end: unfinished}
	if x.trial.play(ctx, &f) != nil {
		return nil
	}
	x.seen = x.seen || x.trial.expanded() > 0
	return x.trial
}

// play fills in a trial. It fails if the match cannot start, or ctx is done first.
func (t *trial) play(ctx context.Context, f *games.Fixture) error {
	m, err := f.Start(games.Conduct{ChargeCPU: t.whole})
	if err != nil {
		return err
	}
	defer m.Close()
	believes, watched := f.Setup.Lens == lens.Belief, f.HasPrograms() && !t.whole
	visits, lastMeal := map[situation]int{}, 0
	t.last, _ = position(m)
	for !m.Over() && t.end == unfinished {
		here := t.last.situation(0, false)
		visits[here]++
		t.visits = visits[here]
		if t.visits == 2 && t.loop == 0 {
			t.loop = len(t.turns)
		}
		if t.visits > mostVisits && !believes && (!t.whole || len(t.turns)-lastMeal >= mostIdleTurns) {
			t.end = dithered
			break
		}
		d, cue := &decision{from: t.last, move: Stop, nodes: []*sighting{{ply: ply{State: t.last}}}}, games.Cue{}
		t.turns = append(t.turns, d)
		if watched {
			cue.Watch = &lens.Watch{}
		}
		if err := m.Step(ctx, cue); err != nil {
			return err
		}
		t.hear(m.Remarks(), believes)
		var played Move
		t.last, played = position(m)
		if !watched && t.end == unfinished {
			d.move = played
		}
		if t.last.dots < d.from.dots {
			t.loop, lastMeal = 0, len(t.turns)
		}
	}
	t.conclude(m.Result())
	return nil
}
