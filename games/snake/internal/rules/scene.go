package rules

import (
	"slices"
	"strconv"

	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/xslices"
)

// draw describes a snake, head first, and the food unless that is Nowhere.
func (b *Board) draw(snake []Cell, heading Direction, food Spot) scene.Scene {
	out := scene.Scene{
		Board: scene.Grid, Width: b.Width, Height: b.Height, Fixed: b.ground, Focus: snakegrid.Point(snake[0]),
		Legend: []scene.Key{{Role: scene.SnakeBody}, {Role: scene.SnakeHead, Text: "snake"}},
	}
	if food != Nowhere {
		out.Pieces = append(out.Pieces, scene.Piece{At: snakegrid.Point(b.Cells[food]), Role: scene.Fruit})
		out.Legend = append(out.Legend, scene.Key{Role: scene.Fruit, Text: "food"})
	}
	out.Pieces = snakegrid.AppendSnake(out.Pieces, snake, heading, func(i int) (scene.Role, int) {
		if i == 0 {
			return scene.SnakeHead, 0
		}
		return scene.SnakeBody, i * scene.Ages / max(len(snake), 2*scene.Ages)
	})
	return out
}

// after returns the snake's cells once it has walked a trail, the latest cell first,
// and covers the given number of them.
func (s *State) after(trail []Spot, length int) []Cell {
	snake := make([]Cell, length)
	for i := range snake {
		if i < len(trail) {
			snake[i] = s.Cells[trail[i]]
		} else {
			snake[i] = s.Cells[s.segment(i-len(trail))]
		}
	}
	return snake
}

// Scene describes the position. A snake that has left the board is shown at its edge.
func (s *State) Scene() scene.Scene {
	snake := s.after(nil, s.Length)
	if s.Dead && s.SpotOf(s.crashCell) != Nowhere {
		snake = append([]Cell{s.crashCell}, snake...)
	}
	out := s.draw(snake, s.heading, s.FoodSpot)
	out.Facts = []scene.Fact{
		{Name: "score", Value: strconv.Itoa(s.Score())}, {Name: "foods to go", Value: strconv.Itoa(len(s.Cells) + 1 - s.Segments())},
	}
	return out
}

// DrawAfter shows the snake once it has walked a trail, the latest cell first, and that trail.
func (s *State) DrawAfter(walked []Spot, length int, food Spot) scene.Scene {
	snake := s.after(walked, length)
	out := s.draw(snake, snakegrid.Between(snake[1], snake[0]), food)
	if len(walked) > 0 {
		out.Paths = []scene.Path{{Role: scene.Route, Points: s.Points(append(slices.Clip(walked), s.segment(0))...)}}
	}
	if s.Width >= ClassicSide {
		out.Action = append(s.Points(walked...), xslices.Map(s.after(nil, s.Length), snakegrid.Point)...)
		if s.FoodSpot != Nowhere {
			out.Action = append(out.Action, s.Points(s.FoodSpot)...)
		}
	}
	out.Legend = append(out.Legend, scene.Key{Role: scene.Route, Text: "path"})
	return out
}
