package lab

import (
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/scene"
)

// heatScene returns a heat map as the stepper would show it. Values above 1 are no
// probabilities, and are shaded by their share of the peak.
func heatScene(heat *games.HeatMap, peak float64) *scene.Scene {
	s := &scene.Scene{Board: scene.Grid, Unnumbered: true, Width: len(heat.Rows[0]), Height: len(heat.Rows)}
	var shares []float64
	for y, row := range heat.Rows {
		for x, value := range row {
			shares = append(shares, value/max(peak, 1))
			if value < 0 {
				s.Fixed = append(s.Fixed, scene.Piece{At: scene.At(x, y), Role: scene.Wall})
			}
		}
	}
	s.AddHeat(shares, func(i int) scene.Point { return scene.At(i%s.Width, i/s.Width) })
	for _, at := range heat.Truth {
		s.Focus = scene.At(at[0], at[1])
		s.Pieces = append(s.Pieces, scene.Piece{At: s.Focus, Role: scene.Enemy})
	}
	if s.Pieces != nil {
		s.Legend = append(s.Legend, scene.Key{Role: scene.Enemy, Text: "truth"})
	}
	return s
}
