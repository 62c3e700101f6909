// Package games is the contract between a game and the rest of Frontier, and the
// referee that plays a game through it.
//
// A [Game] loads a layout into [Rules], which make the first [State] and build an [Agent]
// for each seat. Every seat acts at every step, all on the same position, so
// simultaneous moves are the rule and a [TurnTaker] is the exception; whatever
// else moves (a ghost, a die) moves inside [State.Play].
//
// The contract is in game.go and agent.go, and all that is optional is in features.go.
//
// To play one, [Prepare] a [Setup] and [Fixture.Run] it.
package games

import (
	"encoding/json"
	"math/rand/v2"
	"time"

	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts"
)

// Game is one entry of the catalog.
type Game interface {
	// Info describes the game and all that can be chosen in it.
	Info() Info
	// Complete fills in what s leaves open: the layout, an agent for every seat,
	// and options and limits that follow from those. It refuses a wrong number of agents.
	// It may change the lists and maps of s, which are its own copies.
	Complete(s Setup) (Setup, error)
	// Layout finds or generates the layout of a completed setup. A generated one
	// is named by the spec that generates it.
	Layout(s Setup) (layouts.File, error)
	// Load parses a layout. The options are checked, with defaults filled in.
	Load(layout layouts.File, options Values, seats int) (Rules, error)
}

// Rules are a game on one layout under one set of options. They never change,
// and any number of matches may share them at once.
type Rules interface {
	// Traits describes these rules.
	Traits() Traits
	// Start returns the first position. All chance comes from world.
	Start(world *rand.Rand) State
	// Resume rebuilds a first position from its [State.Frame].
	Resume(frame json.RawMessage) (State, error)
	// Agent builds one of the agents that [Info] lists, or the seat's program, for one match.
	// The referee itself plays [Human], unless the Traits say otherwise.
	Agent(seat Seat) (Agent, error)
}

// State is a position. It changes in place.
type State interface {
	// View returns what a seat may know, as a type that the game documents.
	View(seat int) any
	// Play makes one step from one action for each seat. The rules say what a
	// nil or illegal action costs; Play returns a remark on each such thing,
	// which names the seat and has a sentence as its text.
	Play(actions []Action, world *rand.Rand) []Remark
	// Over reports whether the rules have ended the game.
	Over() bool
	// Standing returns a seat's score and, once the game is over, its outcome.
	Standing(seat int) (float64, Outcome)
	// Scene describes the position for drawing.
	Scene() scene.Scene
	// Clone returns a copy that later steps do not affect.
	Clone() State
	// Frame returns, for encoding as JSON, what happened in the latest step or,
	// before any, in the set-up. It must be enough to repeat that exactly on any
	// processor, without agents or chance. If it is a fmt.Stringer, its text is a list
	// of clauses separated by "; ", and a check that compares two games shows those that differ.
	Frame() any
	// Redo repeats a step from its Frame, and refuses one that cannot follow.
	Redo(frame json.RawMessage) error
}

// Action is one seat's choice for one step, of a type that the game documents.
type Action any

// Traits are the facts about some Rules that others need. Only the Scoring must be set.
type Traits struct {
	Scoring Scoring
	// Edition is the year or the years of these rules, if the game has an [EditionOption].
	Edition string
	// Warnings says what was doubtful but accepted in the layout.
	Warnings []string
	// MaxSteps and TimeLimit, if the layout sets them, apply where a Setup leaves them open.
	MaxSteps  int
	TimeLimit time.Duration
	// Pace is the steps a second at which the game is best watched, if it has a speed of its own.
	Pace int
	// Job is what an agent must be seen to do, if it can play legally and yet do nothing.
	Job Job
	// AssistsHuman says that the keys give only part of an action, so that [Rules.Agent] builds [Human].
	AssistsHuman bool
}

// Scoring says what a game's score is.
type Scoring struct {
	Name          string `json:"name"` // such as "final score"
	Unit          string `json:"unit"` // such as "points"
	LowerIsBetter bool   `json:"lower_is_better"`
	// NonNegative says that a score is never below 0. Most, if not 0, is the greatest that there can be.
	NonNegative bool    `json:"non_negative,omitempty"`
	Most        float64 `json:"most,omitempty"`
	// WinnerKeepsScore says that the course's tournament has points: a winner's score
	// and, in a draw, half of each player's, rounded down.
	WinnerKeepsScore bool `json:"winner_keeps_score,omitempty"`
	// LeadWins says that the higher score wins, so that it can decide a game that was cut short.
	LeadWins bool `json:"lead_wins,omitempty"`
	// NeedsWin says that only a win has a score, as only a solution has a length.
	NeedsWin bool `json:"needs_win,omitempty"`
	// FaultForfeits says that a player's first fault ends its game.
	FaultForfeits bool `json:"fault_forfeits,omitempty"`
	// NodesBreakTies says that the course marks on expanded nodes, so that fewer rank first among equal scores.
	NodesBreakTies bool `json:"nodes_break_ties,omitempty"`
	// RankedBy, if set, names the [Curve] whose mean ranks players in place of the score, the lowest first.
	RankedBy string `json:"ranked_by,omitempty"`
}

// Controls turn a person's keys into actions.
type Controls interface {
	// Keys lists the keys that Press understands, with what they do.
	Keys() []KeyHelp
	// Press takes a key ("up", "down", "left", "right", or one from Keys) and
	// returns an action once the keys so far make one.
	Press(s State, key string) (Action, bool)
}

// KeyHelp describes keys of a game's controls.
type KeyHelp struct {
	Keys []string // "up", "down", "left", "right", "enter" or a character
	Does string
}
