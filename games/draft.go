package games

import "github.com/frontier/frontier/games/scene"

// Draft is a layout that is being edited. It never changes, and is always one that the game can load.
type Draft interface {
	// Brushes lists what can be put in a cell.
	Brushes() []Brush
	// Paint returns the draft with one of the brushes applied to a cell. Where that thing is already, it is taken away.
	// The error says why the layout could not be played then.
	Paint(at scene.Point, brush Brush) (Draft, error)
	// Scene shows the first position, on a grid.
	Scene() scene.Scene
	// Apply returns a setup that plays the draft in place of its own layout.
	Apply(s Setup) Setup
	// File returns the text of a file with the draft, and such a file's extension with its dot.
	File() (text, extension string)
}

// Brush is something that a cell of a [Draft] can hold.
type Brush struct {
	Name string // such as "wall"
	Key  string // that paints it: a small letter other than e, q, s and u
}
