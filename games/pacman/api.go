package pacman

import "github.com/frontier/frontier/games/pacman/internal/rules"

// This file has what an agent written in Go needs. The types are shared with the game's
// internal packages: only the fields and methods that are listed here are supported.

// State is a position, and what an agent finds in games.Turn.View. It is a value: a move returns
// a new one and leaves the old as it was. Agent 0 is Pacman, and the ghosts are agents 1, 2 and so on.
//
//	Maze() *Maze
//	Pacman() Cell
//	Ghosts() []Ghost     // in the order they move
//	Dots() []Cell        // those left, ordered by x and then y
//	Capsules() []Cell    // likewise
//	Score() int
//	Won() bool
//	Lost() bool
//	Legal(agent int) []Move                 // none once the game is over
//	Next(agent int, m Move) (State, bool)   // after one agent's move, and whether it is legal
//
// It is for the caller of Next to keep to the order of turns: Pacman, then each ghost.
type State = rules.State

// Maze is a layout: the walls, and where everything starts. It never changes.
//
//	Width() int
//	Height() int
//	Wall(c Cell) bool          // everything outside the maze is wall
//	Start(ghosts int) State    // the first position, with at most so many of the maze's ghosts
type Maze = rules.Maze

// Cell is a square of the maze, with the fields X and Y. The origin is at the bottom left, and North is y+1.
type Cell = rules.Cell

// Ghost is what can be seen of a ghost.
//
//	X, Y    float64 // halves, when it is between two cells
//	Heading Move
//	Scared  int     // how many more moves it stays harmless
type Ghost = rules.Ghost

// Move is a step of Pacman or a ghost, and so also a heading. It is the game's
// games.Action in every mode. As text and in JSON it is its name.
type Move = rules.Move

// The moves, in the order that the game always lists them.
const (
	North = rules.North
	South = rules.South
	East  = rules.East
	West  = rules.West
	Stop  = rules.Stop
)

// Sonar is what an agent finds in games.Turn.View in belief mode, in place of a State.
//
//	Known    State  // the position without its ghosts
//	Readings []Cell // one for each ghost, taken after its last move; none on the first turn
//	Scared   bool   // a ghost was scared on that move
//	Eaten    []int  // the ghosts, from 0, that were eaten in that turn and are back where they started
type Sonar = rules.Sonar

// Distances is what an agent finds in games.Turn.View in the filter project of 2022 onward, in place of a State.
//
//	Known    State  // the position without its ghosts
//	Readings []int  // the noisy distance to each ghost, taken after its last move; none on the first turn
//	Eaten    []bool // by ghost; the reading of an eaten one means nothing
type Distances = rules.Distances

// ParseMaze reads the text of a .lay file, which errors call name. There is a line
// for each row, the top one first: % is a wall, . a dot, o a capsule, P Pacman, G or
// a digit from 1 to 4 a ghost, and anything else floor.
func ParseMaze(name, text string) (*Maze, error) { return rules.ParseMaze(name, text) }
