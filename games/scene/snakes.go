package scene

// The roles of the snake games. A segment faces the next one toward the head.
const (
	Ground    Role = iota + 16 // a cell of a board that has no walls to show its extent
	SnakeHead                  // of a snake that is alone
	SnakeBody                  // its Team is its age, from 0 at the neck to Ages-1 at the tail
	TeamHead                   // of one snake among several, which is named by TeamLetter
	TeamBody
	Portal // its Team is its pair
	Fruit  // the food of a lone snake
	Apple
	Cherry
	Banana
	Diamond
)

// Landmark is the Team of a Ground cell that gets a visible mark. Such cells show a board's
// edges, or that it scrolls, where nothing else would.
const Landmark = 1

// Ages is the number of sections, from the neck to the tail, into which a lone snake's body is divided.
const Ages = 6

// TeamLetter names one of up to 26 teams.
func TeamLetter(team int) rune { return 'A' + rune(team) }

// Score is a seat's line in the table beside a board.
type Score struct {
	Seat  int
	Piece Piece // what stands for the seat on the board
	Head  Point // what to keep in view for a person at this seat
	Value string
	Note  string // shown if there is room
}
