package cs188

import (
	"iter"
	"slices"

	"github.com/frontier/frontier/games/internal/observe"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
)

func pointOf(cell [2]float64) scene.Point { return scene.Point{X: cell[0], Y: cell[1]} }

func piecesAt(cells [][2]float64, role scene.Role) (pieces []scene.Piece) {
	for _, cell := range cells {
		pieces = append(pieces, scene.Piece{At: pointOf(cell), Role: role})
	}
	return pieces
}

func textsOf(path []state) (texts []string) {
	for _, s := range path {
		texts = append(texts, s.Text)
	}
	return texts
}

// mazeScene draws the last state of a path with some dots, and Pacman's way there.
func mazeScene(path []state, dots [][2]float64, dotName string) scene.Scene {
	last := path[len(path)-1]
	maze := last.setting.Maze
	out := scene.Scene{
		Board: scene.Grid, Width: maze.Width, Height: maze.Height, YUp: true, Fixed: last.setting.walls, Pieces: piecesAt(dots, scene.Food),
		Legend: []scene.Key{{Role: scene.Player, Text: "Pacman"}, {Role: scene.Food, Text: dotName}, {Role: scene.Route, Text: "path"}},
	}
	route := scene.Path{Role: scene.Route}
	for _, s := range path {
		if s.Pacman != nil {
			route.Points = append(route.Points, pointOf(*s.Pacman))
		}
	}
	out.Paths = []scene.Path{{Role: scene.Route, Points: slices.Compact(route.Points)}}
	if last.Pacman != nil {
		out.Focus = pointOf(*last.Pacman)
		out.Pieces = append(out.Pieces, scene.Piece{At: out.Focus, Role: scene.Player})
	}
	return out
}

// notPassed returns the cells that Pacman has not stood on along a path.
func notPassed(cells [][2]float64, path []state) [][2]float64 {
	return slices.DeleteFunc(slices.Clone(cells), func(cell [2]float64) bool {
		return slices.ContainsFunc(path, func(s state) bool { return s.Pacman != nil && *s.Pacman == cell })
	})
}

func searchScene(path []state) scene.Scene {
	last := path[len(path)-1]
	if last.inGraph() {
		return last.setting.Graph.searchScene(textsOf(path))
	}
	if !last.inMaze() {
		return observe.Scene(textsOf(path))
	}
	if dots, hasGrid := last.dotsLeft(); hasGrid {
		return mazeScene(path, dots, "dot")
	}
	out := mazeScene(path, notPassed(last.setting.Dots, path), "goal")
	if !plainCell.MatchString(last.Text) {
		out.Facts = []scene.Fact{{Name: "your state", Value: last.Text}}
	}
	return out
}

func treeScene(path []state, all iter.Seq2[state, lens.TreeNode]) scene.Scene {
	last := path[len(path)-1]
	if last.inGraph() {
		return last.setting.Graph.treeScene(path[0].Text, last.Text, last.setting.Agents, all)
	}
	if !last.inMaze() {
		return observe.Scene(textsOf(path))
	}
	out := mazeScene(path, notPassed(last.setting.Dots, path), "dot")
	out.Pieces = slices.Concat(piecesAt(notPassed(last.setting.Capsules, path), scene.Power), out.Pieces)
	out.Facts = []scene.Fact{{Name: "score", Value: text.Number(last.Score)}}
	out.Legend = append(out.Legend, scene.Key{Role: scene.Enemy, Text: "ghost"})
	for i, ghost := range last.Ghosts {
		piece := scene.Piece{At: scene.Point{X: ghost[0], Y: ghost[1]}, Role: scene.Enemy, Team: i}
		if ghost[2] > 0 {
			piece.Role = scene.Prey
		}
		out.Pieces = append(out.Pieces, piece)
	}
	return out
}
