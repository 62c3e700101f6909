package rules

import (
	"strconv"
	"strings"

	"github.com/frontier/frontier/games/scene"
)

// Sonar is what an agent finds in games.Turn.View in belief mode, in place of a State.
type Sonar struct {
	Known    State  // the position without its ghosts
	Readings []Cell // one for each ghost, taken after its last move; none on the first turn
	Scared   bool   // a ghost was scared on that move
	Eaten    []int  // the ghosts, from 0, that were eaten in that turn and are back where they started
}

// Distances is what an agent finds in games.Turn.View in the filter project of 2022 onward, in place of a State.
type Distances struct {
	Known    State  // the position without its ghosts
	Readings []int  // the noisy distance to each ghost, taken after its last move; none on the first turn
	Eaten    []bool // by ghost; the reading of an eaten one means nothing
}

// FilterProgramView is what a program is shown. The course's interface hides nothing from it.
type FilterProgramView struct {
	Distances
	Hidden []EdibleGhost
}

// Scene describes what Pacman knows.
func (d Distances) Scene() scene.Scene {
	out := d.Known.Scene()
	if d.Known.maze.DotCount == 0 {
		out.Facts = out.Facts[:1] // the score
	}
	left := 0
	var readings []string
	for i, eaten := range d.Eaten {
		if eaten {
			continue
		}
		left++
		if d.Readings != nil {
			readings = append(readings, strconv.Itoa(d.Readings[i]))
		}
	}
	out.Facts = append(out.Facts, scene.Fact{Name: "ghosts left", Value: strconv.Itoa(left)})
	if readings != nil {
		out.Facts = append(out.Facts, scene.Fact{Name: "sensor", Value: strings.Join(readings, ", ")})
	}
	return out
}

// Scene describes the position.
func (s State) Scene() scene.Scene {
	m := s.maze
	out := scene.Scene{
		Board: scene.Grid, Width: m.width, Height: m.height, YUp: true, Fixed: m.walls, Focus: s.Pacman().Point(),
		Facts:  []scene.Fact{{Name: "score", Value: strconv.Itoa(s.Score())}, {Name: "dots left", Value: strconv.Itoa(int(s.DotsLeft))}},
		Legend: []scene.Key{{Role: scene.Player, Text: "Pacman"}},
	}
	if m.DotCount > 0 {
		out.Legend = append(out.Legend, scene.Key{Role: scene.Food, Text: "dot"})
	}
	for _, c := range s.Dots() {
		out.Pieces = append(out.Pieces, scene.Piece{At: c.Point(), Role: scene.Food})
	}
	for _, c := range s.Capsules() {
		out.Pieces = append(out.Pieces, scene.Piece{At: c.Point(), Role: scene.Power})
	}
	if len(m.Items) > m.DotCount {
		out.Legend = append(out.Legend, scene.Key{Role: scene.Power, Text: "capsule"})
	}
	out.Pieces = append(out.Pieces, scene.Piece{At: out.Focus, Role: scene.Player, Facing: Facings[s.Heading]})
	scared := 0
	for i, g := range s.Ghosts() {
		piece := scene.Piece{At: scene.Point{X: g.X, Y: g.Y}, Role: scene.Enemy, Team: i, Facing: Facings[g.Heading]}
		if g.Scared > 0 {
			piece.Role = scene.Prey
			scared = max(scared, g.Scared)
		}
		out.Pieces = append(out.Pieces, piece)
	}
	if len(s.GhostStates) > 0 {
		out.Legend = append(out.Legend, scene.Key{Role: scene.Enemy, Text: "ghost"})
	}
	if scared > 0 {
		out.Legend = append(out.Legend, scene.Key{Role: scene.Prey, Text: "scared ghost"})
		out.Facts = append(out.Facts, scene.Fact{Name: "scared for", Value: strconv.Itoa(scared)})
	}
	return out
}
