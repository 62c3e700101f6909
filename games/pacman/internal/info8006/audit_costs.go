package info8006

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/layouts/text"
)

// stepCosts are what a search pays for each step, and how much more for one onto a dot or a capsule.
// Every plan eats all the dots, so the cost of a dot changes no plan's rank.
type stepCosts struct{ Step, Dot, Capsule float64 }

// editionCosts returns the edition's costs, where a step costs so much.
func editionCosts(m *rules.Maze, step float64) stepCosts {
	return stepCosts{Step: step, Capsule: step * float64(m.CapsuleCost)}
}

func (p stepCosts) String() string {
	phrase := "a step costs " + text.Number(p.Step)
	if p.Dot != 0 {
		phrase += ", or " + text.Number(p.Step+p.Dot) + " onto a dot"
	}
	if p.Capsule != 0 {
		phrase += ", or " + text.Number(p.Step+p.Capsule) + " onto a capsule"
	}
	return phrase
}

// costedProblem is the search for every dot under other costs.
type costedProblem struct {
	*agents.DotProblem
	costs stepCosts
}

func (p costedProblem) Successors(s agents.DotState, into []search.Step[agents.DotState]) []search.Step[agents.DotState] {
	steps := p.DotProblem.Successors(s, into)
	for i := len(into); i < len(steps); i++ {
		step := &steps[i]
		step.Cost = p.costs.Step
		if p.Sets[step.State.Dots].Count < p.Sets[s.Dots].Count {
			step.Cost += p.costs.Dot
		} else if step.State.Dots != s.Dots {
			step.Cost += p.costs.Capsule
		}
	}
	return steps
}

// LowerBound is as for audit.Bounded.
func (p costedProblem) LowerBound(s agents.DotState) float64 {
	dots := float64(p.Sets[s.Dots].Count)
	return p.costs.Step*max(dots, p.DotProblem.LowerBound(s)) + p.costs.Dot*dots
}

func overestimates(a *games.Audit) bool {
	return slices.ContainsFunc(a.Findings, func(f games.Finding) bool { return f.Check == "admissible" && f.Verdict == games.Faulty })
}

// holdAgainstCosts fills in the audit under the costs that the function's own search pays, if those
// were seen and make sense, and otherwise under the edition's. It returns a finding on any other
// costs that the function has, or may have.
func (h *pythonHeuristic) holdAgainstCosts(ctx context.Context, p preparation, a *games.Audit) ([]games.Finding, error) {
	m := h.problem.Maze
	usual := editionCosts(m, 1)
	if paid := p.Prices; paid != nil && paid.Step > 0 && paid.Step+paid.Dot >= 0 {
		own := editionCosts(m, paid.Step)
		own.Dot = paid.Dot
		own.Capsule = max(own.Capsule, paid.Capsule)
		if own == usual {
			return nil, h.run(ctx, own, a)
		}
		a.Costs = own.String()
		note := games.Finding{Check: "costs", Verdict: games.Noted, Fact: fmt.Sprintf("Going by the priorities in its own search, %v. h is held against those costs.", own)}
		return []games.Finding{note}, h.run(ctx, own, a)
	}
	if err := h.run(ctx, usual, a); err != nil || !overestimates(a) {
		return nil, err
	}
	return h.tryOwnUnit(ctx, p.Observed, a)
}

// tryOwnUnit follows an audit that found h too high under the edition's costs, and returns a finding if h is
// admissible in its own unit. The fault stands, unless a search that may pay in that unit was seen to use h.
func (h *pythonHeuristic) tryOwnUnit(ctx context.Context, observed bool, a *games.Audit) ([]games.Finding, error) {
	unit := h.apparentStep()
	if unit <= 1 {
		return nil, nil
	}
	costs := editionCosts(h.problem.Maze, unit)
	scaled := games.Audit{Heuristic: a.Heuristic, Seed: a.Seed, TimeLimit: a.TimeLimit, Costs: costs.String()}
	if err := h.run(ctx, costs, &scaled); err != nil || overestimates(&scaled) {
		return nil, err
	}
	f := games.Finding{Check: "costs", Cause: "other-units"}
	step := text.Number(unit)
	if !observed {
		f.Verdict = games.Noted
		f.Fact = fmt.Sprintf("No search was seen to use h, so it is held against the game's costs, where a step costs 1. It would be admissible if a step cost %s.", step)
		f.Guess = fmt.Sprintf("It may be in other units. If a step costs %s in your search, audit a function that returns h / %[1]s.", step)
		return []games.Finding{f}, nil
	}
	*a = scaled
	f.Verdict = games.Skipped
	f.Fact = fmt.Sprintf("Its own search uses h, but what that search pays for a step could not be seen. h is too high if a step costs 1. The other findings hold only if %v.", costs)
	f.Guess = fmt.Sprintf("If a step costs 1 in your search, h overestimates: divide it by %s. If it costs %[1]s, audit a function that returns h / %[1]s.", step)
	return []games.Finding{f}, nil
}

// apparentStep returns what the function counts for a step: the most that it drops in one,
// where a single dot is left and nothing is eaten.
func (h *pythonHeuristic) apparentStep() (most float64) {
	m := h.problem.Maze
	for from, value := range h.values {
		if _, dots := h.problem.DotsOf(from); dots != 1 {
			continue
		}
		for move := range m.Exits[from.At].All() {
			next, known := h.values[agents.DotState{At: from.At + m.Strides[move], Dots: from.Dots}]
			if drop := value - next; known && drop > most && !math.IsInf(drop, 0) {
				most = drop
			}
		}
	}
	const digits = 1e9 // beyond these lies only the error of rounding
	return math.Round(most*digits) / digits
}
