package games

import (
	"context"
	"slices"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/input"
)

// Diagnoser is implemented by a Game that can name the bugs of an agent.
type Diagnoser interface {
	// Claims lists the built-in agents that a student's may claim to be. If a file's
	// name holds several, the earliest counts.
	Claims() []string
	// Diagnose tries the first seat's agent, which loads, against the game's references.
	// The claim may be empty. Once ctx is done it returns what it has found so far.
	Diagnose(ctx context.Context, f *Fixture, claim string) []Finding
}

// Verdict is what one check came to.
type Verdict string

// The verdicts. Only Faulty counts against an agent.
const (
	Passed  Verdict = "pass"
	Faulty  Verdict = "fault"
	Noted   Verdict = "note" // worth knowing, and possibly meant
	Skipped Verdict = "skipped"
)

// Finding is the outcome of one check. It keeps what was seen apart from what may explain it.
type Finding struct {
	Check   string  `json:"check"` // a short name that never changes
	Verdict Verdict `json:"verdict"`
	Fact    string  `json:"fact"`
	Detail  string  `json:"detail,omitempty"` // lines to be shown as they are, such as a traceback
	Cause   string  `json:"cause,omitempty"`  // a short name of the guess
	Guess   string  `json:"guess,omitempty"`
	Board   string  `json:"board,omitempty"`   // the text of the layout or the position that shows it
	Command string  `json:"command,omitempty"` // opens the moment

	Scene *scene.Scene `json:"-"` // of the Board
	// Fixture and Step are what Command opens. Step is -1 for a game that is to be watched.
	Fixture *Fixture `json:"-"`
	Step    int      `json:"-"`
}

// Command returns the line that asks a shell for this match under one of Frontier's commands.
func (f *Fixture) Command(name string, more ...string) string {
	return input.ShellLine(slices.Concat([]string{"frontier", name}, f.Args(), more))
}
