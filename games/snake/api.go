package snake

import (
	"math/rand/v2"

	"github.com/frontier/frontier/games/snake/internal/rules"
)

// Cell is a column and a row, from (0,0) at the top left.
type Cell = rules.Cell

// Direction is a way to move, and the action of an agent.
type Direction = rules.Direction

// The directions.
const (
	Up    = rules.Up
	Down  = rules.Down
	Left  = rules.Left
	Right = rules.Right
)

// State is a position, and an agent's view. An agent reads it with Head, Body, Heading, Food,
// Size, Frame, Score, Over, Won and SceneInfo, and tries moves with Step on a Clone.
// Its other members are for the built-in agents, and may change.
type State = rules.State

// Sensed is an agent's view when the food is hidden. Known is the position without the food, and
// Reading the Manhattan distance from the head to the food, with an error; it may be negative.
type Sensed = rules.Sensed

// SceneInfo is a position as the course gives it to an agent: in pixels, ten to a cell.
type SceneInfo = rules.SceneInfo

// New returns the course's first position on a board of the given side, from 6 to 60.
// The course's is 30.
func New(side int, world *rand.Rand) (*State, error) { return rules.New(side, world) }
