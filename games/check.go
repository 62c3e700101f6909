package games

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/input"
)

// Verdict is the result of one check.
type Verdict string

// The verdicts. Only Faulty counts against an agent.
const (
	Passed  Verdict = "pass"
	Faulty  Verdict = "fault"
	Noted   Verdict = "note" // worth knowing, and possibly meant
	Skipped Verdict = "skipped"
)

// The causes of a finding in a folder that was Skipped after it had begun.
const (
	OutOfTime = "out-of-time"
	NoAnswer  = "no-answer"
)

// Finding is the report of one check. Its Fact was observed, and its Guess is a likely cause.
type Finding struct {
	Check   string  `json:"check"` // a short name that never changes
	Verdict Verdict `json:"verdict"`
	Fact    string  `json:"fact"`
	Detail  string  `json:"detail,omitempty"` // lines to be shown as they are, such as a traceback
	Where   string  `json:"where,omitempty"`  // the FILE:LINE at which a mistake was seen
	Cause   string  `json:"cause,omitempty"`  // a short name of that mistake, or of the guess
	Guess   string  `json:"guess,omitempty"`
	Board   string  `json:"board,omitempty"`   // the text of the layout or the position that shows it
	Command string  `json:"command,omitempty"` // opens the game at the step in question

	Scene *scene.Scene `json:"-"` // of the Board
	// Fixture and Step are what Command opens. Step is -1 for a game that is to be watched.
	Fixture *Fixture `json:"-"`
	Step    int      `json:"-"`
	// Program and Break stand in for those two if Command watches a Python program that can be run from the working directory.
	Program []string `json:"-"`
	Break   string   `json:"-"` // "" to open at the start
}

// IsFault reports whether the finding counts against the agent.
func (f Finding) IsFault() bool { return f.Verdict == Faulty }

// SplitReport splits the report of a failure into a sentence and the lines after it, such as a traceback.
func SplitReport(text string) (sentence, detail string) {
	sentence, detail, _ = strings.Cut(text, "\n")
	return strings.TrimSuffix(sentence, ".") + ".", strings.TrimRight(detail, "\n")
}

// Command returns the shell command line that runs one of Frontier's commands on this match.
func (f *Fixture) Command(name string, more ...string) string {
	return input.ShellLine(slices.Concat([]string{"frontier", name}, f.Args(), more))
}

// Job is what an agent must be seen to do before a check says that it has no fault.
type Job struct {
	Tasks []Task
	// Steps is how many steps even a poor agent needs at most for all the tasks.
	Steps int
}

// Task is one part of a [Job].
type Task struct {
	Does   string // as in "it eats a food"; "it never" may stand before it too
	Cause  string // a short name of the Advice
	Advice string // for an agent that never does it
	// Times is how often it must be done in one game, if luck could do it once.
	Times int
	// Done reports whether a seat did it in the step between two positions.
	Done func(before, after State, seat int) bool
}

// LoadFailure returns why one of the fixture's programs cannot be loaded. It returns nil
// if all can, and also if ctx is done before that is known.
func (f *Fixture) LoadFailure(ctx context.Context) error {
	if !f.HasPrograms() {
		return nil
	}
	brief := *f
	brief.Setup.TimeLimit = time.Millisecond // loading is not charged, and no decision is wanted
	m, err := brief.Start(Conduct{})
	if err != nil {
		return err
	}
	defer m.Close()
	_ = m.Step(ctx, StepInput{}) // even if ctx ends the step, its remarks are valid
	for _, r := range m.Remarks() {
		if r.Kind == Unloaded {
			return errors.New(f.Setup.Agents[r.Seat] + " " + r.Text)
		}
	}
	return nil
}
