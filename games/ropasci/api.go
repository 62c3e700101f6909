package ropasci

import "github.com/frontier/frontier/games/ropasci/internal/rules"

// What an agent written in Go needs. Of these types' fields and methods, only those
// that are named here are supported. An agent must not change a view.
type (
	// Hex is a place in the course's coordinates: the row R grows upward, and Q to the right.
	// OnBoard reports whether it is one of the 61 hexes, and Distance counts the slides to another.
	Hex = rules.Hex

	// Symbol is Rock, Paper or Scissors. String returns "r", "p" or "s".
	Symbol = rules.Symbol

	// Side is Upper or Lower, and also the number of that player's seat.
	Side = rules.Side

	// Token is one piece on the board: its Side, its Symbol and the hex that it is At.
	Token = rules.Token

	// Verb is the kind of an action: Throw, Slide or Swing.
	Verb = rules.Verb

	// Action is what one token does in a turn: a Verb, the Symbol of a throw or the hex that
	// a slide or a swing is From, and the hex that it goes To. As JSON it is the course's tuple,
	// such as ["THROW","r",[4,0]].
	Action = rules.Action

	// Violation is the error of an illegal turn: the name of the Rule, the index of the Action
	// that breaks it (or -1), and Why.
	Violation = rules.Violation

	// Duel is an agent's view in the two-player game, which it answers with an Action.
	// Tokens, Turns, Throws (that a side has left), Last (a side's latest action) and Ending
	// describe it. Legal lists a side's actions, and Next returns the game after a turn.
	Duel = rules.Duel

	// Ending is how a two-player game has ended: the course's number for the Condition, which
	// is 0 while the game goes on, and whether it is Drawn or else its Winner.
	Ending = rules.Ending

	// Puzzle is an agent's view in the single-player game, which it answers with an []Action
	// that has one for each Upper token. Tokens, Blocks, Turns and Won describe it. Legal lists
	// the actions of the token on a hex, and Next returns the puzzle after a turn.
	Puzzle = rules.Puzzle
)

// The symbols. Each beats the one before it, and Rock beats Scissors.
const (
	Rock     = rules.Rock
	Paper    = rules.Paper
	Scissors = rules.Scissors
)

// The sides.
const (
	Upper = rules.Upper
	Lower = rules.Lower
)

// The verbs.
const (
	Throw = rules.Throw
	Slide = rules.Slide
	Swing = rules.Swing
)

// NewDuel returns the two-player game before its first turn.
func NewDuel() Duel { return rules.NewDuel() }

// ParseBoard reads a puzzle in the course's JSON format. Errors call it name.
func ParseBoard(name, text string) (Puzzle, error) { return rules.ParseBoard(name, text) }
