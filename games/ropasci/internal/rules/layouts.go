package rules

import "strings"

// The layouts of the two-player game. Any other is a puzzle.
const (
	EmptyLayout    = "empty"
	StandoffLayout = "standoff"
	EndgameLayout  = "endgame"
)

// ExamplePuzzle is the puzzle that is played if none is named.
const ExamplePuzzle = "leapfrog"

// SmallPuzzle is the puzzle on which the search lens opens.
const SmallPuzzle = "detour"

// IsDuelLayout reports whether a layout is one of the two-player game.
func IsDuelLayout(name string) bool {
	return strings.EqualFold(name, EmptyLayout) || strings.EqualFold(name, StandoffLayout) || strings.EqualFold(name, EndgameLayout)
}
