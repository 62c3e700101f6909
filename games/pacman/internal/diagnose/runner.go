package diagnose

import (
	"context"
	"encoding/json"
	"maps"
	"strconv"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/info8006"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/pacman/internal/wire"
	"github.com/frontier/frontier/layouts"
)

// trialRunner plays trials of one agent. A Python agent keeps its process from one to the next.
type trialRunner struct {
	given *games.Fixture
	agent *external.Agent // the process, if there is one
	seen  bool            // it tells of its expansions
	// Of the trial in progress:
	trial   *trial
	dialect external.Dialect
	game    map[string]any
}

func (x *trialRunner) close() {
	if x.agent != nil {
		_ = x.agent.Close()
		x.agent = nil
	}
}

// trialRules seat the runner's agent in place of a new one.
type trialRules struct {
	games.Rules
	runner  *trialRunner
	options games.Values
}

func (r trialRules) Agent(seat games.Seat) (games.Agent, error) {
	if seat.Process == nil {
		return r.Rules.Agent(seat)
	}
	x := r.runner
	seat.Process.Options = r.options
	x.dialect = info8006.Dialect(configOf(r.Rules), seat)
	x.game = map[string]any{"setup": x.dialect.Setup, "options": seat.Process.Options}
	if seat.Process.Path == "" {
		x.close()
	}
	if x.agent == nil {
		d := x.dialect
		d.Entry = checkEntry
		d.View = x.view
		d.Action = x.action
		d.EventHandler = func(*games.Turn) func(json.RawMessage) error { return x.turn().recordEvent }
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

func (x *trialRunner) turn() *decision { return x.trial.turns[len(x.trial.turns)-1] }

func (x *trialRunner) view(*games.Turn) any {
	view := map[string]any{"step": len(x.trial.turns), "position": wire.EncodeState(x.turn().from)}
	if len(x.trial.turns) == 1 {
		view["game"] = x.game
	}
	return view
}

func (x *trialRunner) action(turn *games.Turn, answer json.RawMessage) (games.Action, error) {
	if x.given.Lens() == lens.Belief {
		var err error
		x.turn().belief, err = info8006.ReadBeliefs(answer, x.turn().from)
		return rules.Stop, err
	}
	x.turn().answeredNone = string(answer) == "null" || string(answer) == `"None"`
	move, err := wire.ReadMove(turn, answer)
	if err == nil {
		x.turn().move = move.(rules.Move)
	}
	return move, err
}

// setup returns the setup that asks for a task.
func (x *trialRunner) setup(k task) games.Setup {
	s := x.given.Setup
	s.Layout = strings.ReplaceAll(string(k.maze), "%", "#") // which every shell passes on
	s.MaxSteps = k.steps
	s.MaxNodes = k.nodes
	s.TimeLimit = 0
	s.Seed += k.reseed
	s.Options = map[string]string{"nghosts": strconv.Itoa(max(1, k.maze.count("G"))), games.EditionOption: x.given.Edition()}
	maps.Copy(s.Options, k.options)
	return s
}

// fixture is games.Prepare for a task, without reading the agent's files once more.
func (x *trialRunner) fixture(k task) (f games.Fixture, err error) {
	f = *x.given
	f.Setup = x.setup(k)
	f.Layout = layouts.File{Name: rules.TypedName, Source: layouts.Inline, Text: k.maze.Text()}
	options, err := games.CheckOptions(f.Info.Name, f.Info.Options, f.Setup.Options)
	if err != nil {
		return f, err
	}
	loaded, err := f.Game.Load(f.Layout, options, 1)
	f.Rules = trialRules{loaded, x, options}
	return f, err
}

// try plays a task. It returns nil if that cannot be done, or ctx is done first.
func (x *trialRunner) try(ctx context.Context, k task) *trial {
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
	m, err := f.Start(games.Conduct{ChargeCPU: true})
	if err != nil {
		return err
	}
	defer m.Close()
	isFilter := f.Setup.Lens == lens.Belief
	watched := f.HasPrograms() && !t.whole
	visits := map[rules.PositionKey]int{}
	lastDotTurn := 0
	t.last, _ = position(m)
	for !m.Over() && t.end == unfinished {
		here := t.last.Key(0, false)
		visits[here]++
		t.visits = visits[here]
		if t.visits == 2 && t.loop == 0 {
			t.loop = len(t.turns)
		}
		if t.visits > mostVisits && !isFilter && (!t.whole || len(t.turns)-lastDotTurn >= mostIdleTurns) {
			t.end = looped
			break
		}
		d := &decision{from: t.last, move: rules.Stop, nodes: []*observedNode{{TreeNode: agents.TreeNode{State: t.last}}}}
		input := games.StepInput{}
		t.turns = append(t.turns, d)
		if watched {
			input.Watch = &lens.Watch{}
		}
		if err := m.Step(ctx, input); err != nil {
			return err
		}
		t.recordRemarks(m.Remarks(), isFilter)
		var played rules.Move
		t.last, played = position(m)
		if !watched && t.end == unfinished {
			d.move = played
		}
		if t.last.DotsLeft < d.from.DotsLeft {
			t.loop = 0
			lastDotTurn = len(t.turns)
		}
	}
	t.conclude(m.Result())
	return nil
}
