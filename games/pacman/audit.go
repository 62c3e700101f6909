package pacman

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/internal/auditor"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/input"
)

// LowerBound is as for auditor.Bounded.
func (p *dotProblem) LowerBound(s stop) float64 {
	return float64(p.ruler.nearestPlusTree(s.at, &p.sets[s.dots]))
}

// pythonHeuristic is a student's function of a state, in a process of its own.
type pythonHeuristic struct {
	problem  *dotProblem
	agent    games.Agent
	failures [2]failedCalls // before a goal, and at one
}

type failedCalls struct {
	count int
	first string
	at    stop
}

// AuditFunction is as for games.FunctionAuditor. Each step costs 1, and there are no ghosts.
func (r *rules) AuditFunction(ctx context.Context, function games.Program, a *games.Audit) error {
	if r.start.dots == 0 {
		return input.At(r.name, 0, "the maze has no dots, so there is no cost to estimate; add a dot or choose another layout")
	}
	alone := &rules{start: r.start.maze.Start(0)}
	options, _ := games.CheckOptions("", Game{}.Info().Options, nil) // the defaults are valid
	seat := games.Seat{Random: rand.New(rand.NewPCG(uint64(a.Seed), 0)), Guest: &games.Guest{
		Program: function, Game: "pacman", Layout: r.name, Options: options, Seed: a.Seed, TimeLimit: max(cmp.Or(a.Patience, 5*time.Second), time.Second), Print: func(string) {},
	}}
	d := alone.dialect(seat)
	d.Entry, d.View, d.Setup = checkEntry, func(turn *games.Turn) any { return turn.View }, struct {
		guestSetup
		Heuristic bool `json:"heuristic"`
	}{d.Setup.(guestSetup), true}
	d.Action = func(_ *games.Turn, answer json.RawMessage) (games.Action, error) { return answer, nil }
	agent, err := external.New(seat, d)
	if err != nil {
		return err
	}
	defer func() { _ = agent.(io.Closer).Close() }()

	h := &pythonHeuristic{problem: newDotProblem(alone.start, "zero", false), agent: agent}
	adapter := h.problem.adapter("")
	err = auditor.Subject[stop, uint64]{
		Problem: h.problem, Adapter: adapter, Estimates: func(states []stop) ([]float64, error) { return h.estimates(ctx, states) },
	}.Run(ctx, a)
	if quit, failed := errors.AsType[*games.Quit](err); failed && ctx.Err() == nil {
		f := games.Finding{Check: "evaluates", Verdict: games.Faulty}
		f.Fact, f.Detail = inWords("It " + quit.Reason)
		a.Findings, a.Points, a.Exhaustive = []games.Finding{f}, []games.AuditPoint{}, false
		return nil
	}
	h.report(a, adapter)
	return err
}

func (h *pythonHeuristic) estimates(ctx context.Context, states []stop) ([]float64, error) {
	m, positions := h.problem.maze, make([]portrait, len(states))
	for i, at := range states {
		s := State{maze: m, pacman: at.at, heading: Stop}
		s.items, s.dots = h.problem.dotsOf(at)
		s.score = dotPoints * (int32(m.dots) - s.dots)
		positions[i] = s.portrait()
	}
	reply, err := h.agent.Act(ctx, &games.Turn{View: positions, Effort: &games.Effort{}})
	if err != nil {
		return nil, err
	}
	var answers []struct{ H, Problem string }
	if err := json.Unmarshal(reply.(json.RawMessage), &answers); err != nil {
		return nil, err
	}
	values := make([]float64, len(answers))
	for i, answer := range answers {
		if values[i], err = strconv.ParseFloat(answer.H, 64); err != nil {
			failed := &h.failures[map[bool]int{true: 1}[h.problem.IsGoal(states[i])]]
			if values[i], failed.count = math.NaN(), failed.count+1; failed.count == 1 {
				failed.first, failed.at = answer.Problem, states[i]
			}
		}
	}
	return values, nil
}

// report adds a finding on the calls that failed. A search that tests for the goal as it
// generates never asks for h there, so a failure at goals alone is no fault.
func (h *pythonHeuristic) report(a *games.Audit, adapter lens.SearchAdapter[stop]) {
	failed, f := h.failures[0], games.Finding{Check: "evaluates", Verdict: games.Faulty}
	if failed.count == 0 {
		failed, f.Verdict = h.failures[1], games.Noted
		f.Cause, f.Guess = "no-dots", "It expects a dot to be left. Return 0 if there is none."
	}
	if failed.count == 0 {
		return
	}
	f.Fact, f.Detail = inWords(fmt.Sprintf("At %s it %s", adapter.Label(failed.at), failed.first))
	f.Fact += fmt.Sprintf(" It has no value at %s.", lens.Plural(failed.count, "state"))
	f.Scene = new(scene.Scene)
	if *f.Scene = adapter.Scene([]stop{failed.at}); f.Verdict == games.Faulty {
		a.Exhaustive = false
	}
	if a.States == 0 {
		a.Findings = nil
	}
	a.Findings = append([]games.Finding{f}, a.Findings...)
}

// inWords splits a report of a failure into a sentence and the traceback after it.
func inWords(text string) (sentence, detail string) {
	sentence, detail, _ = strings.Cut(text, "\n")
	return strings.TrimSuffix(sentence, ".") + ".", strings.TrimRight(detail, "\n")
}
