package observe

import (
	"math"
	"slices"

	"github.com/frontier/frontier/games/scene"
)

// maxMapSide is the most rows or columns of a map that no game has drawn.
const maxMapSide = 200

// findMap returns the board on which the states are cells, and the way to place one, if each is a pair of coordinates near its parent's.
func (s *searchRecorder) findMap() (board scene.Scene, cell func(runNode) scene.Point, found bool) {
	var pairs, starts []scene.Point
	steps := map[float64]int{} // how often each distance from a parent occurs
	for _, run := range s.runs {
		first := len(pairs)
		for i, n := range run.nodes {
			pair, isPair := cellOf(runNode{run, int32(i)}.state())
			if !isPair {
				return board, nil, false
			}
			pairs = append(pairs, pair)
			if n.parent == none {
				starts = append(starts, pair)
			} else if from := pairs[first+int(n.parent)]; from != pair {
				steps[max(math.Abs(pair.X-from.X), math.Abs(pair.Y-from.Y))]++
			}
		}
	}
	place := func(pair scene.Point) scene.Point { return pair }
	if board = s.drawer.board; board.Width > 0 {
		place, found = placeOnBoard(board, pairs, starts, steps)
		if found {
			board.AxisStep = int(math.Round(1 / place(scene.At(1, 1)).X))
		}
	} else {
		board, found = emptyMap(pairs, steps)
	}
	return board, func(n runNode) scene.Point {
		pair, _ := cellOf(n.state())
		return place(pair)
	}, found
}

// emptyMap returns a grid that holds all the cells. The first number of a cell counts rows from the top.
func emptyMap(cells []scene.Point, steps map[float64]int) (scene.Scene, bool) {
	const longestStep = 2
	board := scene.Scene{Board: scene.Grid}
	for _, cell := range cells {
		board.Width = max(board.Width, int(min(cell.X, maxMapSide))+1)
		board.Height = max(board.Height, int(min(cell.Y, maxMapSide))+1)
	}
	for step := range steps {
		if step > longestStep {
			return board, false
		}
	}
	return board, max(board.Width, board.Height) <= maxMapSide
}

// placeOnBoard finds how a program's coordinates map to a game's grid: x or y may come first, and they may count pixels.
// The start must fall on one of the pieces, or next to one if there are several, and every state on the board.
func placeOnBoard(board scene.Scene, pairs, starts []scene.Point, steps map[float64]int) (func(scene.Point) scene.Point, bool) {
	unit := 1.0
	for step, count := range steps {
		if count > steps[unit] {
			unit = step
		}
	}
	reach := float64(min(1, len(starts)-1)) // several starts are the first moves
	start := starts[0]
	for _, place := range []func(scene.Point) scene.Point{
		func(pair scene.Point) scene.Point { return scene.Point{X: pair.Y / unit, Y: pair.X / unit} },
		func(pair scene.Point) scene.Point { return scene.Point{X: pair.X / unit, Y: pair.Y / unit} },
	} {
		isOff := func(pair scene.Point) bool {
			at := place(pair)
			return at.X >= float64(board.Width) || at.Y >= float64(board.Height) || at.X != math.Trunc(at.X) || at.Y != math.Trunc(at.Y)
		}
		onPiece := slices.ContainsFunc(board.Pieces, func(piece scene.Piece) bool {
			return math.Abs(piece.At.X-place(start).X)+math.Abs(piece.At.Y-place(start).Y) <= reach
		})
		if board.Board == scene.Grid && onPiece && !slices.ContainsFunc(pairs, isOff) {
			return place, true
		}
	}
	return nil, false
}

// withRoute draws a path of cells on a board, and a piece at its end if that is wanted.
func withRoute(board scene.Scene, cells []scene.Point, withPiece bool) scene.Scene {
	board.Focus = cells[len(cells)-1]
	board.Paths = append(slices.Clip(board.Paths), scene.Path{Role: scene.Route, Points: cells})
	board.Legend = append(slices.Clip(board.Legend), scene.Key{Role: scene.Route, Text: "path"})
	if withPiece {
		board.Pieces = []scene.Piece{{At: board.Focus, Role: scene.Player}}
	}
	return board
}
