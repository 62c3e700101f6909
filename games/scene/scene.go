// Package scene describes a position without saying how it looks. A game names
// each thing by its role; a painter picks the glyphs and the colours.
//
// Its names are exported to cross Frontier's own layers. Beyond what the manual and the
// examples show, they are unsupported for other programs, and may change in any release.
package scene

// Board is the kind of surface that a scene stands on. Each has one painter.
type Board uint8

// The kinds of board.
const (
	Grid  Board = iota // square cells; a Point is a column and a row
	Graph              // named nodes and the edges between them
	Hex                // hexagons; a Point is a column and a row, in axial coordinates
	Pitch              // a continuous field
	Table              // rows of short texts, for a state that no game knows
)

// Point is a place on a board, in the game's own coordinates.
type Point struct{ X, Y float64 }

// At returns the Point with whole coordinates x and y.
func At(x, y int) Point { return Point{float64(x), float64(y)} }

// Role says what a thing means to the viewer.
type Role uint8

// The roles of pieces.
const (
	Wall   Role = iota + 1
	Food        // what there is to collect
	Power       // a rarer thing to collect
	Player      // the piece whose thinking is shown
	Enemy       // a piece that harms the player
	Prey        // an enemy that is harmless for now
)

// The roles of shades and paths.
const (
	Visited  Role = iota + 64 // expanded, but in states unlike the selected one
	Pending                   // waiting, but in states unlike the selected one
	Explored                  // expanded
	Frontier                  // waiting to be expanded
	Route                     // the way to the selected node, or a plan
)

// Facing is the way a piece points on the screen.
type Facing uint8

// The ways a piece can point.
const (
	Nowhere Facing = iota
	Up
	Down
	Left
	Right
)

// Piece is a thing that stands on the board.
type Piece struct {
	At     Point
	Role   Role
	Team   int // tells pieces of one role apart, counted from 0
	Facing Facing
}

// Shade tints one place.
type Shade struct {
	At   Point
	Role Role
}

// Path is a line through places.
type Path struct {
	Role   Role
	Points []Point
}

// Fact is a named figure shown beside the board, such as the score.
type Fact struct{ Name, Value string }

// Key explains one role in the legend. One without text shares that of the next.
type Key struct {
	Role Role
	Text string
}

// Scene is everything there is to draw of one position. Later entries of a list
// cover earlier ones. A painter never changes a scene, so games may share lists.
type Scene struct {
	Board         Board
	Width, Height int
	YUp           bool     // y grows upward
	Wraps         bool     // each edge of a Grid board joins the opposite one
	AxisStep      int      // if set, how much a Grid board's axes grow with each cell, as for a program that counts pixels
	Unnumbered    bool     // nothing names a Grid board's cells by their X and Y, so it has no axes
	Fixed         []Piece  // what never changes in a game, such as walls
	Network       Network  // of a Graph board
	Field         Field    // of a Pitch board
	Cells         [][]Cell // of a Table board, the top row first
	Reserves      [2]int   // of a Hex board: the pieces that the top and the bottom side have yet to bring on
	Pieces        []Piece
	Shades        []Shade
	Paths         []Path
	Areas         []Area
	Labels        []Label
	LabelName     string  // what the Labels' values are, such as "f"
	Action        []Point // if set, the places that matter: a board too large to read may show only their Region
	Focus         Point   // kept in view when the board has to scroll
	Facts         []Fact
	Scores        []Score // of a game with more seats than a line of facts can hold
	Legend        []Key
}
