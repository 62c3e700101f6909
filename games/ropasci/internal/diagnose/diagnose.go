// Package diagnose checks a solver of the puzzle on boards that cover the assignment, and says
// what to change if it fails one.
package diagnose

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/ropasci/internal/course"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

// LayoutPrefix stands before the name of a check's board, as in check:vault.
const LayoutPrefix = "check"

// LayoutName returns the name by which --layout finds the board.
func (b Board) LayoutName() string { return LayoutPrefix + ":" + b.Name }

// Layout returns the check's board of a name, which is without LayoutPrefix.
func Layout(name string) (layouts.File, error) {
	var names []string
	for _, group := range Groups {
		for _, b := range group.Boards {
			if strings.EqualFold(b.Name, name) {
				return layouts.File{Name: b.LayoutName(), Source: layouts.BuiltIn, Text: PictureToJSON(b.Picture)}, nil
			}
			names = append(names, b.Name)
		}
	}
	return layouts.File{}, input.Unknown("board of the check", name, names)
}

// The causes of a failure without a written solution.
const (
	NoPlan  = "no-plan"
	Crashed = "crashed"
	TooSlow = "too-slow"
)

// advice says what to change, by the cause of an invalid solution.
var advice = map[string]string{
	rules.ByFriend: "It overlooks that friends capture each other. After all tokens have moved, remove each one whose hex holds the symbol that beats it, " +
		"whatever that token's side, and print no move for it afterwards.",
	rules.ByLower: "It overlooks that Lower's tokens capture too. After all tokens have moved, remove each one whose hex holds the symbol that beats it, " +
		"and print no move for it afterwards.",
	"syntax":     "Print nothing but actions. Begin every other line with #, or send it to sys.stderr.",
	"no-token":   "Each line must start from the hex where that token stands after the turn before, and every line of a turn must have the same number.",
	"unmoved":    "Print one move for every Upper token in every turn: also for one that has nothing left to capture, and for each of two on one hex.",
	"off-board":  "A hex is on the board only if r, q and r+q are all from -4 to 4.",
	"distance":   "A SLIDE goes to one of the six neighbours, and a SWING exactly two hexes. No token may stay where it is.",
	"no-pivot":   "A swing needs another Upper token next to both ends, before the turn. A block or a Lower token will not do.",
	"onto-block": "Leave the blocks out of the targets of both slides and swings.",
	"after-win":  "Stop as soon as no Lower token is left, also if one was captured on the way to another.",
}

// attempt is how a solver did on one board.
type attempt struct {
	board   Board
	fixture *games.Fixture
	player  games.Player
	cause   string // "" for a win
}

// agentRecorder keeps the agent that its rules seat, to be asked about its solution afterwards.
type agentRecorder struct {
	games.Rules
	agent games.Agent
}

func (r *agentRecorder) Agent(seat games.Seat) (_ games.Agent, err error) {
	r.agent, err = r.Rules.Agent(seat)
	return r.agent, err
}

// playBoard plays one board to its end, within the course's time unless the check has a limit of its own.
func playBoard(ctx context.Context, given *games.Fixture, board Board) (*attempt, error) {
	s := given.Setup
	s.Layout = board.LayoutName()
	s.MaxSteps = 0
	s.TimeLimit = cmp.Or(s.TimeLimit, course.BoardTime)
	f, err := given.Another(s)
	if err != nil {
		return nil, err
	}
	recorded, recorder := *f, &agentRecorder{Rules: f.Rules}
	recorded.Rules = recorder
	result, err := recorded.Run(ctx, games.Conduct{ChargeCPU: true})
	if err != nil {
		return nil, err
	}
	a := &attempt{board: board, fixture: f, player: result.Players[0]}
	solver, isProgram := recorder.agent.(*course.Solver)
	switch {
	case a.player.Outcome == games.Win:
	case a.player.Outcome == games.Limit:
		a.cause = TooSlow
	case a.player.Outcome == games.Failed:
		a.cause = Crashed
	case isProgram && advice[solver.FaultCause()] != "":
		a.cause = solver.FaultCause()
	default:
		a.cause = NoPlan
	}
	return a, nil
}

// Examine tries a solver on every group of boards. As in the course, any valid solution passes, however long it is.
func Examine(ctx context.Context, f *games.Fixture) (findings []games.Finding) {
	var failures []*attempt
	for i, group := range Groups {
		finding, failure := ExamineGroup(ctx, f, group)
		if failure == nil {
			findings = append(findings, finding)
			continue
		}
		if len(failures) > 0 { // one traceback is enough, and the command shows the others
			finding.Detail = failure.boardFile()
		}
		if slices.ContainsFunc(failures, failure.hasSameMistake) { // it has been shown and explained
			finding.Board = ""
			finding.Detail = ""
			finding.Guess = "It is the same mistake as above."
		}
		findings = append(findings, finding)
		failures = append(failures, failure)
		// The remaining boards would fail too, or each be as long a wait.
		if i == 0 || failure.cause == TooSlow {
			for _, rest := range Groups[i+1:] {
				findings = append(findings, games.Finding{Check: rest.name, Verdict: games.Skipped, Fact: "Not tried until " + failure.board.LayoutName() + " is won."})
			}
			break
		}
	}
	return findings
}

// hasSameMistake reports whether two solutions are invalid for one reason.
func (a *attempt) hasSameMistake(other *attempt) bool {
	return a.cause == other.cause && advice[a.cause] != ""
}

// ExamineGroup tries a group's boards up to the first that is not won, which it returns too.
func ExamineGroup(ctx context.Context, f *games.Fixture, group Group) (games.Finding, *attempt) {
	slowest := 0.0
	for _, board := range group.Boards {
		a, err := playBoard(ctx, f, board)
		if err != nil {
			return games.Finding{Check: group.name, Verdict: games.Faulty, Fact: fmt.Sprintf("It cannot be started on %s: %v.", board.LayoutName(), err)}, nil
		}
		if a.cause != "" {
			return a.finding(group.name), a
		}
		slowest = max(slowest, a.player.Seconds)
	}
	fact := fmt.Sprintf("It wins %s %s, the slowest in %.2f s.", text.Plural(len(group.Boards), "board"), group.covers, slowest)
	return games.Finding{Check: group.name, Verdict: games.Passed, Fact: fact}, nil
}

// boardFile gives the board in the course's format, for the student to run the solver on.
func (a *attempt) boardFile() string { return "As a file: " + a.fixture.Layout.Text }

// finding tells of a board that was not won.
func (a *attempt) finding(check string) games.Finding {
	happened, traceback, _ := strings.Cut(cmp.Or(a.player.Note, "lost a token that it needed"), "\n")
	link := ": " // a built-in agent's note is a whole clause
	if a.fixture.HasPrograms() || a.player.Note == "" {
		link = " it "
	}
	picture := strings.TrimPrefix(a.board.Picture, "\n") + "\n"
	f := games.Finding{
		Check: check, Verdict: games.Faulty, Cause: a.cause, Guess: cmp.Or(advice[a.cause], a.board.advice),
		Fact:  fmt.Sprintf("On %s%s%s. %s", a.board.LayoutName(), link, strings.TrimSuffix(happened, "."), a.board.about),
		Board: picture, Detail: strings.TrimSpace(traceback + "\n" + a.boardFile()), Scene: new(a.fixture.Rules.Start(nil).Scene()),
		Fixture: a.fixture, Step: -1, Command: a.fixture.Command("play"),
	}
	if a.cause == Crashed {
		f.Guess = "Start from the line of the error. Its search may have run out of states or gone on without end. " + a.board.advice
	}
	return f
}
