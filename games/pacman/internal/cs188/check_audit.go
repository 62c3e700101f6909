package cs188

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

const cornersCheck = "corners"

// auditSubject is a heuristic, with the problem that it is for.
type auditSubject struct {
	check, problem, heuristic string
	layouts                   []string // the handout's mazes for it, besides the tests'
}

var (
	cornersSubject = auditSubject{"h-corners", "CornersProblem", "cornersHeuristic", []string{"tinyCorners", "mediumCorners", "bigCorners"}}
	foodSubject    = auditSubject{"h-food", "FoodSearchProblem", "foodHeuristic", []string{"testSearch", "tinySearch", "trickySearch"}}
)

// folderMaze is a maze from the folder's layouts or its tests.
type folderMaze struct {
	Name string   `json:"name"`
	Rows []string `json:"rows"`
}

// size is an upper bound on the number of positions.
func (m folderMaze) size() float64 {
	all := strings.Join(m.Rows, "")
	return math.Ldexp(float64(len(all)-strings.Count(all, "%")), strings.Count(all, "."))
}

// suits reports whether the maze is a rectangle with one Pacman, and for the corners problem has a dot in each corner and no other.
func (m folderMaze) suits(s auditSubject) bool {
	all := strings.Join(m.Rows, "")
	height, width := len(m.Rows), len(m.Rows[0])
	if height < 3 || width < 3 || strings.Count(all, "P") != 1 || slices.ContainsFunc(m.Rows, func(row string) bool { return len(row) != width }) {
		return false
	}
	corners := []byte{m.Rows[1][1], m.Rows[1][width-2], m.Rows[height-2][1], m.Rows[height-2][width-2]}
	return s.check != cornersSubject.check || string(corners) == "...." && strings.Count(all, ".") == 4
}

// mazesFor returns the folder's mazes for a problem, smallest first.
func (c checker) mazesFor(s auditSubject) (mazes []folderMaze) {
	add := func(name, layout string) {
		m := folderMaze{Name: name}
		for _, row := range strings.Split(strings.TrimSpace(layout), "\n") {
			m.Rows = append(m.Rows, strings.TrimSpace(row))
		}
		if m.suits(s) && !slices.ContainsFunc(mazes, func(other folderMaze) bool { return slices.Equal(other.Rows, m.Rows) }) {
			mazes = append(mazes, m)
		}
	}
	for _, name := range s.layouts {
		if file := c.layoutFile(name); file != "" {
			layout, _ := input.ReadFile(filepath.Join(c.Path, "layouts", file), input.MaxSize) // an empty maze suits nothing
			add(strings.TrimSuffix(file, ".lay"), layout)
		}
	}
	questions, _ := c.Questions() // Check has read them
	for _, question := range questions {
		folder := filepath.Join(c.Path, c.File("test_cases"), question)
		entries, _ := os.ReadDir(folder) // the autograder reports what cannot be read
		for _, entry := range entries {
			name, isTest := strings.CutSuffix(entry.Name(), ".test")
			if !isTest {
				continue
			}
			test, _ := ReadTestFile(filepath.Join(folder, entry.Name()))
			class := cmp.Or(test.Get("searchProblemClass"), test.Get("class"))
			if class == s.problem || s.check == cornersSubject.check && strings.HasPrefix(class, "Corner") {
				add("the maze of "+question+"/"+name, test.Get("layout"))
			}
		}
	}
	slices.SortStableFunc(mazes, func(a, b folderMaze) int { return cmp.Compare(a.size(), b.size()) })
	return mazes
}

// layoutFile returns the name of the file in the folder's layouts that Berkeley calls name, or "".
func (c checker) layoutFile(name string) string {
	entries, _ := os.ReadDir(filepath.Join(c.Path, "layouts")) // it may have none
	for _, entry := range entries {
		if Fold(entry.Name()) == Fold(name+".lay") {
			return entry.Name()
		}
	}
	return ""
}

// replay is what check_corners.py has found.
type replay struct {
	Mazes   []string // on which the plans are right
	Failure *failure
	Flaw    *struct {
		Kind, Maze, State, Board, Action, Cost string
		Plan                                   []string
		Number                                 int
		Place                                  *place
	}
}

// target tries the problem on the maze where the replay ended, and on a few small ones, since one alone lets too much pass.
func (r replay) target(mazes []folderMaze) *target {
	const small = 3
	tried := slices.Clone(mazes[:min(small, len(mazes))])
	if len(r.Mazes) >= small && len(r.Mazes) < len(mazes) {
		tried = append(tried, mazes[len(r.Mazes)])
	}
	return &target{Mazes: tried}
}

// checkCorners replays the corners problem. If that is sound, it audits its heuristic.
func (c checker) checkCorners(ctx context.Context) (problem, heuristic finding) {
	problem = c.replayCorners(ctx)
	switch {
	case problem.Verdict == games.Faulty:
		return problem, finding{Finding: games.Finding{Check: cornersSubject.check, Verdict: games.Skipped, Fact: "The true costs are unknown until CornersProblem is right."}}
	case problem.Cause == unwritten:
		return problem, finding{Finding: games.Finding{Check: cornersSubject.check, Verdict: games.Skipped, Cause: unwritten, Fact: problem.Fact}}
	}
	return problem, c.audit(ctx, cornersSubject)
}

func (c checker) replayCorners(ctx context.Context) finding {
	mazes := c.mazesFor(cornersSubject)
	if mazes == nil {
		return finding{Finding: games.Finding{Check: cornersCheck, Verdict: games.Skipped, Fact: "The folder has no maze for CornersProblem."}}
	}
	var r replay
	if err := c.run(ctx, job{Job: "corners", Mazes: mazes}, c.limit(replayTime), &r); err != nil {
		return finding{Finding: lostJob(cornersCheck, err)}
	}
	return r.judge(mazes)
}

func (r replay) judge(mazes []folderMaze) finding {
	switch {
	case r.Failure != nil:
		return failedAudit(cornersCheck, r.Failure, r.target(mazes))
	case r.Flaw == nil && len(r.Mazes) == 0:
		return finding{Finding: games.Finding{Check: cornersCheck, Verdict: games.Skipped, Cause: games.OutOfTime, Fact: "CornersProblem reached no goal in the time for it.",
			Guess: "If a state holds the path or a count of steps, there is no end to the states. Keep only Pacman's cell and the corners visited."}}
	case r.Flaw == nil:
		fact := "On " + text.Plural(len(r.Mazes), "maze") + ", the best plan of CornersProblem is a shortest tour of the corners."
		if len(r.Mazes) < len(mazes) {
			fact += fmt.Sprintf(" There was no time for %d more.", len(mazes)-len(r.Mazes))
		}
		return finding{Finding: games.Finding{Check: cornersCheck, Verdict: games.Passed, Fact: fact}}
	}

	flaw := r.Flaw
	f := finding{Finding: games.Finding{Check: cornersCheck, Verdict: games.Faulty, Cause: flaw.Kind, Board: flaw.Board}}
	f.Detail = "plan: " + cmp.Or(strings.Join(flaw.Plan, " "), "none, this is the start") + "\nyour state: " + flaw.State
	switch flaw.Kind {
	case "false-goal", "shared-state":
		f.Fact = fmt.Sprintf("this plan ends in a goal of CornersProblem, though it has missed %s", text.Plural(flaw.Number, "corner"))
		f.Guess = "The goal test must ask for all four corners, and a state must count only those on its own path."
		if flaw.Kind == "shared-state" {
			f.Guess = "getSuccessors changes the state that it was given, so the successors share what it holds. Copy that for each successor."
		}
	case "missed-goal":
		f.Fact = "this shortest tour of the corners does not end in a goal of CornersProblem"
		f.Guess = "Mark a corner in the successor that steps onto it, and ask the goal test only whether all four are marked."
	case "illegal-move":
		f.Fact = "CornersProblem offers " + flaw.Action + " here, which is no legal move"
		f.Guess = "Look for a wall in the cell that the move leads to, starting from the state's own cell."
	case "missing-move":
		f.Fact = "CornersProblem does not offer " + flaw.Action + " here, which a shortest tour needs"
		f.Guess = "Every move that hits no wall has a successor, even onto a corner that has been visited."
	default:
		f.Fact = "CornersProblem charges " + flaw.Cost + " for " + flaw.Action + " here, and not 1"
		f.Guess = "Every move costs 1. Keep the corners visited in the state alone, and not in the problem, which all paths share."
	}
	f.Fact = "On " + flaw.Maze + ", " + f.Fact + "."
	f.shown = flaw.Place
	f.target = r.target(mazes)
	return f
}

// failedAudit is the finding for an audit that the student's code, or the edition, has ended.
func failedAudit(check string, failed *failure, again *target) finding {
	f := finding{Finding: games.Finding{Check: check, Verdict: games.Skipped}}
	switch {
	case failed.Kind == unwritten:
		f.Cause = unwritten
		f.Fact = failed.Function + " is not written yet."
	case failed.Kind == unknownName:
		f.Cause = string(UnknownEdition)
		f.Fact = "This edition has no " + failed.Text + ", which the check needs."
	case failed.Place == nil:
		f.Cause = games.NoAnswer
		f.Fact = "It could not be audited. Each successor must be a triple of state, action and cost. Python says " + failed.summary()
	default:
		f.Verdict = games.Faulty
		f.Fact = failed.Function + " " + testRun{Failure: failed}.outcome()
		if failed.Maze != "" {
			f.Fact = "On " + failed.Maze + ", " + f.Fact
		}
		f.Cause, f.Guess = failureCause(failed)
		f.shown = failed.Place
		f.target = again
	}
	return f
}
