package scene

// A Hex board is a hexagon of Width hexes across. A Point's Y is the row and its X
// counts along it, both from the middle; the row above starts half a hex to the right.
// Several pieces on one hex are a stack.

// The roles on a Hex board, which also shows Wall, Selected, Route and the shades of a search.
const (
	UpperRock Role = iota + 176
	UpperPaper
	UpperScissors
	LowerRock
	LowerPaper
	LowerScissors
	PieceMove  // a path of two points: a move
	PieceEntry // a path of one point: where a piece has come onto the board
	Target     // a shade: somewhere that may be chosen
)
