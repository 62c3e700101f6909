package paint

import (
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/tui/internal/ui"
)

// sign is how a role is drawn on a graph.
type sign struct {
	glyph, ascii string
	style        ui.Style
}

var signs = map[scene.Role]sign{
	0:              {"○", "o", ui.Plain},
	scene.Player:   {"◉", "@", ui.Style{Fg: ui.Ink, Bg: ui.Player, Bold: true}},
	scene.Selected: {"◇", "$", ui.Heading},
	scene.Frontier: {"+", "+", ui.Strong.On(ui.Frontier)},
	scene.Explored: {"●", "#", ui.Plain.On(ui.Explored)},
	scene.Start:    {"»", ">", ui.Strong},
	scene.Goal:     {"★", "!", ui.Success},
	scene.Max:      {"▲", "^", ui.Style{Fg: ui.Accent}},
	scene.Min:      {"▼", "v", ui.Style{Fg: ui.Bad}},
	scene.Chance:   {"○", "o", ui.Warning},
	scene.Unseen:   {"·", ".", ui.Quiet},
	scene.Skipped:  {"×", "x", ui.Style{Fg: ui.Bad}},
	scene.Route:    {"⠶⠶", "**", ui.Style{Fg: ui.Route, Bold: true}},
	scene.Best:     {"⠶⠶", "**", ui.Success},
}

func glyphOf(t *ui.Theme, role scene.Role) string {
	s, known := signs[role]
	if !known {
		s = signs[0]
	}
	if t.ASCII {
		return s.ascii
	}
	return s.glyph
}

func (graph) sample(c ui.Canvas, s *scene.Scene, _, _ int, role scene.Role) {
	glyph := glyphOf(c.Theme, role)
	if role == scene.Player && s.Network.Tiered {
		glyph = "[]"
	}
	c.Right(c.W, 0, signs[role].style, glyph)
}
