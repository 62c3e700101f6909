package cs188

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
)

// heuristicAudit is what check_heuristic.py has found.
type heuristicAudit struct {
	Mazes []struct {
		Name     string
		States   int
		Complete bool
	}
	Informed bool // it is not 0 everywhere
	Failure  *failure

	Inadmissible, Inconsistent, Negative *counterExample
	NotNumber                            *counterExample `json:"not_number"`
}

// counterExample is a state, or a move from it, at which a heuristic is wrong.
type counterExample struct {
	Maze, Board, Action, Value string
	H, Next, Cost              float64
	Count                      int // of its kind, on that maze
	Place                      *place
}

func (c checker) audit(ctx context.Context, s auditSubject) finding {
	mazes := c.mazesFor(s)
	if mazes == nil {
		return finding{Finding: games.Finding{Check: s.check, Verdict: games.Skipped, Fact: "The folder has no maze for " + s.problem + "."}}
	}
	var a heuristicAudit
	if err := c.run(ctx, job{Job: "heuristic", Problem: s.problem, Heuristic: s.heuristic, Mazes: mazes}, c.limit(auditTime), &a); err != nil {
		return finding{Finding: lostJob(s.check, err)}
	}
	return c.judgeAudit(s, mazes, a)
}

func (c checker) judgeAudit(s auditSubject, mazes []folderMaze, a heuristicAudit) finding {
	f := finding{Finding: games.Finding{Check: s.check, Verdict: games.Faulty}}
	var e *counterExample
	switch {
	case a.NotNumber != nil:
		e = a.NotNumber
		f.Cause = "not-a-number"
		f.Fact = fmt.Sprintf("returns %s here, on %s, which is no number.", e.Value, e.Maze)
	case a.Inadmissible != nil:
		e = a.Inadmissible
		f.Cause = "inadmissible"
		f.Fact = fmt.Sprintf("is inadmissible. Here, on %s, it gives %s, but a plan of cost %s reaches the goal. It is too high in %s of that maze.",
			e.Maze, text.Number(e.H), text.Number(e.Cost), text.Plural(e.Count, "state"))
		f.Guess = "A sum of distances counts shared steps twice, and a tour that always takes the nearest dot can be longer than the best. A goal must give 0."
	case a.Negative != nil:
		e = a.Negative
		f.Cause = "negative"
		f.Fact = fmt.Sprintf("gives %s here, on %s, and must never be negative.", text.Number(e.H), e.Maze)
	case a.Inconsistent != nil:
		e = a.Inconsistent
		f.Cause = "inconsistent"
		f.Fact = fmt.Sprintf("is inconsistent. Here, on %s, it gives %s, and %s after the move %s, which costs %s. It drops too far on %s of that maze.",
			e.Maze, text.Number(e.H), text.Number(e.Next), e.Action, text.Number(e.Cost), text.Plural(e.Count, "move"))
		f.Guess = "A* may then close a state before its cheapest path is found. Look for a choice, such as the nearest dot, that one move changes."
		if !c.asksForConsistency() {
			f.Verdict = games.Noted
			f.Fact += " Your edition asks only that it be admissible, and it never overestimated " + a.coverage(len(mazes))
		}
	case a.Failure != nil:
		return failedAudit(s.check, a.Failure, s.target(mazes, a.Failure.Maze))
	case a.states() == 0:
		return finding{Finding: games.Finding{Check: s.check, Verdict: games.Skipped, Cause: games.OutOfTime, Fact: s.heuristic + " gave no value in the time for it."}}
	case !a.Informed:
		return finding{Finding: games.Finding{Check: s.check, Verdict: games.Skipped, Cause: unwritten, Fact: s.heuristic + " is not written yet: it always gives 0."}}
	default:
		return finding{Finding: games.Finding{Check: s.check, Verdict: games.Passed, Fact: s.heuristic + " is admissible and consistent " + a.coverage(len(mazes))}}
	}
	f.Fact = s.heuristic + " " + f.Fact
	f.Board = e.Board
	f.shown = e.Place
	f.target = s.target(mazes, e.Maze)
	return f
}

// target tries the heuristic on the maze of that name.
func (s auditSubject) target(mazes []folderMaze, name string) *target {
	first := max(0, slices.IndexFunc(mazes, func(m folderMaze) bool { return m.Name == name }))
	tried := []folderMaze{mazes[first]}
	// A tiny maze alone lets too much pass, so one of the handout's is tried too.
	larger := slices.IndexFunc(mazes, func(m folderMaze) bool { return Fold(m.Name) == Fold(s.layouts[1]) })
	if larger > first {
		tried = append(tried, mazes[larger])
	}
	return &target{Problem: s.problem, Heuristic: s.heuristic, Mazes: tried}
}

func (a heuristicAudit) states() (total int) {
	for _, m := range a.Mazes {
		total += m.States
	}
	return total
}

// coverage ends a sentence with how much of some mazes was audited.
func (a heuristicAudit) coverage(mazes int) string {
	complete, completeStates := 0, 0
	for _, m := range a.Mazes {
		if m.Complete {
			complete++
			completeStates += m.States
		}
	}
	if complete == mazes {
		return fmt.Sprintf("in all %s of %s.", text.Plural(completeStates, "state"), text.Plural(mazes, "maze"))
	}
	return fmt.Sprintf("in all %s of %d of the %s, and in the first %s of the rest. --time-limit gives it longer.",
		text.Plural(completeStates, "state"), complete, text.Plural(mazes, "maze"), text.Count(a.states()-completeStates))
}

// asksForConsistency reports whether the edition's tests do. Some since 2024 do not.
func (c checker) asksForConsistency() bool {
	return slices.ContainsFunc(c.Engine, func(name string) bool {
		return strings.HasSuffix(Fold(name), "testclasses.py") && strings.Contains(strings.ToLower(c.source(name)), "consisten")
	})
}
