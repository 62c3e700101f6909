package rules

import (
	"strconv"

	"github.com/frontier/frontier/games/scene"
)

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
