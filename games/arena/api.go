package arena

import (
	"math/rand/v2"

	"github.com/frontier/frontier/games/arena/internal/rules"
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

// View is what an agent sees: the whole [State], and its own Seat.
type View = rules.View

// State is a position. An agent reads it with World and Over, and tries moves with Tick on a Clone.
// Its other members are for the built-in agents, and may change.
type State = rules.State

// World is a position as plain data: the Timer of ticks left, the Obstacles, the Portals, the Bonuses
// by [Kind], the Snakes by seat, and the Ghosts, which are the cells that a banana has just cut off.
type World = rules.World

// Bonus is one bonus of a [World]: where it is At, and its Score. Its value is that without the fraction.
type Bonus = rules.Bonus

// Snake is one snake of a [World]: its Body from the head on, its Direction, its Score, and in
// Lengthen for how many ticks its tail will stay.
type Snake = rules.Snake

// Kind is one of the four bonuses.
type Kind = rules.Kind

// The bonuses, in the order in which a tick deals with them.
const (
	Apple   = rules.Apple   // pays, and makes the snake grow by a tenth of that
	Cherry  = rules.Cherry  // as the apple, but its value grows by a factor
	Banana  = rules.Banana  // pays, and halves the snake
	Diamond = rules.Diamond // reverses every snake
)

// New sets up a game of 1 to 16 snakes as the course does.
func New(snakes int, world *rand.Rand) (*State, error) { return rules.New(snakes, world) }
