package rules

// MaxGhosts is the most ghosts that can take part.
const MaxGhosts = 100

// TypedName is the name of a maze that was typed in place of a name.
const TypedName = "typed"

// Config is what a layout and the options settle about a game.
type Config struct {
	MazeName string // of the maze
	Initial  State
	Policy   GhostPolicy
	Edition  Edition
	Years    string // the edition, as it was asked for or found
	Edible   bool   // it is the filter project of 2022 onward
}
