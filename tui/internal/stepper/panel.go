package stepper

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// panel shows one kind of recording beside the board. It keeps only what the viewer has
// chosen, such as the selected node.
type panel interface {
	// read loads a recording at a position, for a panel of the given inner height.
	read(recording lens.Recording, position, height int) panelView
	// draw draws what was last read.
	draw(c ui.Canvas)
	// press handles a key, and reports whether it was the panel's.
	press(k tea.KeyMsg) bool
	// click handles a click on the board.
	click(at scene.Point)
	// moved says that the cursor has gone to another step.
	moved()
	// keys returns the panel's own keys, and about a paragraph on how to read it.
	keys() []key.Binding
	about() string
}

// panelView is what a panel gives the rest of the screen.
type panelView struct {
	title    string
	board    string // the board's title, if it needs one of its own
	selected string // the label of the selected node or hypothesis
	scene    scene.Scene
	counters []scene.Fact
	// The size that the panel's box would like, if it has use for more than a short list.
	width, height int
}

// world returns the position in which the cursor's turn was decided.
type world func() games.State

// panels says how each lens is shown.
var panels = map[lens.Kind]struct {
	open func(world) panel
	// continuous is for thinking that runs on through the turns, and does not start anew in each.
	continuous bool
}{
	lens.Search: {open: func(world) panel { return newSearchPanel() }},
	lens.Tree:   {open: func(world) panel { return newGameTree(newTree()) }},
	lens.Belief: {open: newBeliefs, continuous: true},
	lens.Calls:  {open: func(world) panel { return &calls{} }},
}

var (
	selectKey = ui.Bind("↑/↓", "select", "down", "up")
	pageKey   = ui.Bind("pgup/pgdn", "select by pages", "pgdown", "pgup")
)
