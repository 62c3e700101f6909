package rules

import "strings"

// The layouts of the two-player game. Any other is a puzzle.
const (
	EmptyLayout    = "empty"
	StandoffLayout = "standoff"
)

// ExamplePuzzle is the puzzle that is played if none is named.
const ExamplePuzzle = "leapfrog"

// IsDuelLayout reports whether a layout is one of the two-player game.
func IsDuelLayout(name string) bool {
	return strings.EqualFold(name, EmptyLayout) || strings.EqualFold(name, StandoffLayout)
}
