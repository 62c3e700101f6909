package snake

import (
	"strconv"

	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/scene"
)

// draw describes a snake, head first, and the food unless that is nowhere.
func (b *board) draw(snake []Cell, heading Direction, food spot) scene.Scene {
	out := scene.Scene{
		Board: scene.Grid, Width: b.width, Height: b.height, Fixed: b.ground, Focus: snakegrid.Point(snake[0]),
		Legend: []scene.Key{{Role: scene.SnakeBody}, {Role: scene.SnakeHead, Text: "snake"}},
	}
	if food != nowhere {
		out.Pieces = append(out.Pieces, scene.Piece{At: snakegrid.Point(b.cells[food]), Role: scene.Fruit})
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
func (s *State) after(trail []spot, length int) []Cell {
	snake := make([]Cell, length)
	for i := range snake {
		if i < len(trail) {
			snake[i] = s.cells[trail[i]]
		} else {
			snake[i] = s.cells[s.segment(i-len(trail))]
		}
	}
	return snake
}

// scene describes the position. A snake that has left the board is shown at its edge.
func (s *State) scene() scene.Scene {
	snake := s.after(nil, s.length)
	if s.dead && s.spot(s.deadEnd) != nowhere {
		snake = append([]Cell{s.deadEnd}, snake...)
	}
	out := s.draw(snake, s.heading, s.food)
	out.Facts = []scene.Fact{
		{Name: "score", Value: strconv.Itoa(s.Score())}, {Name: "foods to go", Value: strconv.Itoa(len(s.cells) + 1 - s.size())},
	}
	return out
}

func (t *table) Scene() scene.Scene {
	if t.rules.sensor == nil || t.Over() {
		return t.state.scene()
	}
	return t.rules.sensor.scene(t.state.withoutFood(), t.reading)
}
