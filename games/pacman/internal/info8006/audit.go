package info8006

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/internal/audit"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/pacman/internal/wire"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

const heuristicEntry = "frontier_heuristic" // the stand-in's module

// pythonHeuristic is a student's function of a state, in a process of its own.
type pythonHeuristic struct {
	problem *agents.DotProblem
	agent   games.Agent
	values  map[agents.DotState]float64 // those that it has given, with NaN for a failure

	beforeGoal, atGoal failedCalls
}

type failedCalls struct {
	count int
	first string
	at    agents.DotState
}

// preparation is what the stand-in has found out about a function. One of the first four is set.
type preparation struct {
	Missing    string // why the name is not that of one function
	Crash      string // what it raised when its own agent first called it
	Uncallable string // what was tried
	Call       string // how it is called

	Observed bool       // its own search calls it so
	Prices   *stepCosts // those of that search, if they could be seen
}

// AuditFunction is as for games.FunctionAuditor, in a game with the given options. There are no ghosts.
func AuditFunction(ctx context.Context, r rules.Config, gameOptions []games.Option, function games.Program, a *games.Audit) error {
	if r.Initial.DotsLeft == 0 {
		return input.At(r.MazeName, 0, "the maze has no dots, so there is no cost to estimate; add a dot or choose another layout")
	}
	r.Initial = r.Initial.Maze().Start(0)
	options, err := games.CheckOptions("", gameOptions, map[string]string{games.EditionOption: r.Years})
	if err != nil {
		return err
	}
	seat := games.Seat{Random: rand.New(rand.NewPCG(uint64(a.Seed), 0)), Process: &games.Process{
		Program: function, Game: "pacman", Layout: r.MazeName, Options: options, Seed: a.Seed, TimeLimit: max(cmp.Or(a.TimeLimit, 5*time.Second), time.Second),
		ChargeCPU: true, Print: func(string) {},
	}}
	d := Dialect(r, seat)
	d.Entry = heuristicEntry
	d.View = nil
	d.Action = func(_ *games.Turn, answer json.RawMessage) (games.Action, error) { return answer, nil }
	agent, err := external.New(seat, d)
	if err != nil {
		return err
	}
	defer func() { _ = agent.Close() }()

	h := &pythonHeuristic{problem: agents.NewDotProblem(r.Initial, "zero", false), agent: agent, values: map[agents.DotState]float64{}}
	a.Points = []games.AuditPoint{}
	err = h.audit(ctx, a)
	if quit, failed := errors.AsType[*games.Quit](err); failed && ctx.Err() == nil {
		a.Findings = []games.Finding{evaluationFinding(games.Faulty, "It "+quit.Reason)}
		a.Points = []games.AuditPoint{}
		a.Exhaustive = false
		return nil
	}
	return err
}

// evaluationFinding returns a finding on the calls of a function. Lines after the first are a traceback.
func evaluationFinding(verdict games.Verdict, text string) games.Finding {
	f := games.Finding{Check: "evaluates", Verdict: verdict}
	f.Fact, f.Detail = games.SplitReport(text)
	return f
}

func (h *pythonHeuristic) audit(ctx context.Context, a *games.Audit) error {
	var p preparation
	if err := h.ask(ctx, h.encode(h.problem.Initial), &p); err != nil {
		return err
	}
	switch {
	case p.Missing != "":
		return input.Errorf("%s", p.Missing)
	case p.Crash != "":
		a.Findings = []games.Finding{evaluationFinding(games.Faulty, "When its own search first called it, it "+p.Crash)}
		return nil
	case p.Uncallable != "":
		f := evaluationFinding(games.Skipped, "It could not be audited. "+p.Uncallable)
		f.Cause = "cannot-call"
		f.Guess = "It may well be right. Add a function that takes a state alone and returns the estimate, such as `def h(state): return ...`, and audit that one."
		a.Findings = []games.Finding{f}
		return nil
	}
	notes, err := h.holdAgainstCosts(ctx, p, a)
	if err != nil {
		return err
	}
	if a.States == 0 {
		a.Findings = nil
		notes = nil
	}
	calls := h.calls(p)
	a.Exhaustive = a.Exhaustive && calls.Verdict != games.Faulty
	a.Findings = slices.Concat([]games.Finding{calls}, notes, a.Findings)
	return nil
}

// run fills in an audit under some costs. The function is asked only once for each state.
func (h *pythonHeuristic) run(ctx context.Context, p stepCosts, a *games.Audit) error {
	a.States = 0
	a.Edges = 0
	return audit.Subject[agents.DotState, uint64]{
		Problem: costedProblem{h.problem, p}, Adapter: h.problem.Adapter(""),
		Estimates: func(states []agents.DotState) ([]float64, error) { return h.estimates(ctx, states) },
	}.Run(ctx, a)
}

func (h *pythonHeuristic) ask(ctx context.Context, question, answer any) error {
	reply, err := h.agent.Act(ctx, &games.Turn{View: question, Effort: &games.Effort{}})
	if err != nil {
		return err
	}
	return json.Unmarshal(reply.(json.RawMessage), answer)
}

// encode returns a state of the search as a position in the protocol. Its score is that of what has been eaten.
func (h *pythonHeuristic) encode(at agents.DotState) wire.StateJSON {
	m := h.problem.Maze
	s := h.problem.Position(at)
	s.Points = rules.DotPoints*(int32(m.DotCount)-s.DotsLeft) - m.CapsuleCost*int32(len(m.Items)-m.DotCount-m.CapsulesAmong(s.Items))
	return wire.EncodeState(s)
}

// estimates is as for audit.Subject.
func (h *pythonHeuristic) estimates(ctx context.Context, states []agents.DotState) (values []float64, err error) {
	asked := xslices.Filter(states, func(at agents.DotState) bool {
		_, known := h.values[at]
		return !known
	})
	var answers []struct{ H, Problem string }
	if asked != nil {
		if err := h.ask(ctx, xslices.Map(asked, h.encode), &answers); err != nil {
			return nil, err
		}
	}
	for i, answer := range answers {
		value, err := strconv.ParseFloat(answer.H, 64)
		if err != nil {
			value = math.NaN()
			h.noteFailure(asked[i], answer.Problem)
		}
		h.values[asked[i]] = value
	}
	for _, at := range states {
		value, known := h.values[at]
		if !known {
			break
		}
		values = append(values, value)
	}
	return values, nil
}

func (h *pythonHeuristic) noteFailure(at agents.DotState, problem string) {
	failed := &h.beforeGoal
	if h.problem.IsGoal(at) {
		failed = &h.atGoal
	}
	if failed.count == 0 {
		failed.first = problem
		failed.at = at
	}
	failed.count++
}

// calls returns the finding on how the function was called, and on the calls that failed. A search
// that tests for the goal as it generates never asks for h there, so a failure at goals alone is no fault.
func (h *pythonHeuristic) calls(p preparation) games.Finding {
	how := fmt.Sprintf("It is called as %s, going by its parameters' names.", p.Call)
	if p.Observed {
		how = fmt.Sprintf("It is called as %s, as its own search calls it.", p.Call)
	}
	failed := h.beforeGoal
	verdict := games.Faulty
	if failed.count == 0 {
		failed = h.atGoal
		verdict = games.Noted
	}
	if failed.count == 0 {
		return evaluationFinding(games.Passed, how)
	}
	adapter := h.problem.Adapter("")
	f := evaluationFinding(verdict, fmt.Sprintf("At %s it %s", adapter.Label(failed.at), failed.first))
	f.Fact += fmt.Sprintf(" It has no value at %s. %s", text.Plural(failed.count, "state"), how)
	board := adapter.Scene([]agents.DotState{failed.at})
	f.Scene = &board
	if verdict == games.Noted {
		f.Cause = "no-dots"
		f.Guess = "It expects a dot to be left. Return 0 if there is none."
	}
	return f
}
