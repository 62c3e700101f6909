package games

import "github.com/frontier/frontier/games/scene"

// Guide is implemented by Controls that take several keys for one action, such as
// those with a cursor.
type Guide interface {
	// Guide adds to the scene of s what has been chosen so far, and returns a
	// sentence on what to do next.
	Guide(s State, board *scene.Scene) string
	// Click is Press for a click on a place.
	Click(s State, at scene.Point) (Action, bool)
}

// Narrator is implemented by a State that can tell what its latest step did or,
// once the game is over, why it ended.
type Narrator interface {
	// Narrate returns a sentence without its full stop, or "".
	Narrate() string
}
