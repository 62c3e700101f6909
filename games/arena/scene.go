package arena

import (
	"fmt"
	"strconv"

	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

var bonusRoles = [kinds]scene.Role{scene.Apple, scene.Cherry, scene.Banana, scene.Diamond}

func snakeName(seat int) string { return fmt.Sprintf("snake %c", scene.TeamLetter(seat)) }

// draw describes the board with each snake on the cells that body gives, head first,
// and without the bonuses that are taken, a bit each.
func (s *State) draw(focus int, taken uint8, body func(seat int) []spot) scene.Scene {
	out := scene.Scene{Board: scene.Grid, Width: side, Height: side, Fixed: s.fixed}
	for kind, b := range s.bonuses {
		if taken>>kind&1 == 0 {
			out.Pieces = append(out.Pieces, scene.Piece{At: b.at.point(), Role: bonusRoles[kind]})
		}
		out.Legend = append(out.Legend, scene.Key{Role: bonusRoles[kind], Text: fmt.Sprintf("%v %d", Kind(kind), int(b.score))})
	}
	if len(s.portals) > 0 {
		out.Legend = append(out.Legend, scene.Key{Role: scene.Portal, Text: "portal"})
	}
	if len(s.obstacles) > 0 {
		out.Legend = append(out.Legend, scene.Key{Role: scene.Wall, Text: "rock"})
	}
	for seat := range s.snakes {
		out.Scores = append(out.Scores, scene.Score{
			Seat: seat, Piece: scene.Piece{Role: scene.TeamBody, Team: seat}, Head: s.snakes[seat].head().point(), Value: lens.Count(s.snakes[seat].score),
		})
		spots := body(seat)
		if len(spots) == 0 {
			continue
		}
		if seat == focus {
			out.Focus = spots[0].point()
		}
		out.Pieces = snakegrid.AppendSnake(out.Pieces, cellsOf(spots), s.heading(seat, spots), func(i int) (scene.Role, int) {
			if i == 0 {
				return scene.TeamHead, seat
			}
			return scene.TeamBody, seat
		})
	}
	return out
}

// heading returns the way that leads on from a body. Unlike the snake's direction, it is
// right also just after a diamond.
func (s *State) heading(seat int, body []spot) Direction {
	if len(body) > 1 {
		if d, joined := s.way(body[1], body[0]); joined {
			return d
		}
		for _, ends := range s.portals { // reversed just where it had come through a portal
			for i, end := range ends {
				if d, joined := s.way(body[0], end); joined && (body[1] == end || body[1] == ends[1-i]) {
					return d.Opposite()
				}
			}
		}
	}
	return s.snakes[seat].direction
}

// scene describes the position, and keeps one seat's head in view.
func (s *State) scene(focus int) scene.Scene {
	out := s.draw(focus, 0, func(seat int) []spot { return s.snakes[seat].body() })
	for kind := range Diamond {
		out.Facts = append(out.Facts, scene.Fact{Name: kind.String(), Value: strconv.Itoa(int(s.bonuses[kind].score))})
	}
	out.Facts = append(out.Facts, scene.Fact{Name: "ticks left", Value: strconv.Itoa(s.timer)})
	return out
}

func (t *table) Scene() scene.Scene {
	out := t.state.scene(0)
	for seat := range out.Scores {
		if crashes := t.state.snakes[seat].crashes; crashes > 0 {
			out.Scores[seat].Note = fmt.Sprintf("crashed %d×", crashes)
		}
	}
	return out
}
