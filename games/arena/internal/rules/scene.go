package rules

import (
	"fmt"
	"strconv"

	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
)

var bonusRoles = [KindCount]scene.Role{scene.Apple, scene.Cherry, scene.Banana, scene.Diamond}

// SnakeName returns what messages call a seat's snake.
func SnakeName(seat int) string { return fmt.Sprintf("snake %c", scene.TeamLetter(seat)) }

// Draw describes the board with each snake on the cells that body gives, head first,
// and without the bonuses that are taken, a bit each.
func (s *State) Draw(focus int, taken uint8, body func(seat int) []Spot) scene.Scene {
	out := scene.Scene{Board: scene.Grid, Width: Side, Height: Side, Wraps: true, Fixed: s.fixed}
	for kind, b := range s.Bonuses {
		if taken>>kind&1 == 0 {
			out.Pieces = append(out.Pieces, scene.Piece{At: b.At.Point(), Role: bonusRoles[kind]})
		}
		out.Legend = append(out.Legend, scene.Key{Role: bonusRoles[kind], Text: fmt.Sprintf("%v %d", Kind(kind), int(b.Score))})
	}
	if len(s.portals) > 0 {
		out.Legend = append(out.Legend, scene.Key{Role: scene.Portal, Text: "portal"})
	}
	if len(s.Obstacles) > 0 {
		out.Legend = append(out.Legend, scene.Key{Role: scene.Wall, Text: "rock"})
	}
	for seat := range s.Snakes {
		out.Scores = append(out.Scores, scene.Score{
			Seat: seat, Piece: scene.Piece{Role: scene.TeamBody, Team: seat}, Head: s.Snakes[seat].Head().Point(), Value: text.Count(s.Snakes[seat].Score),
		})
		spots := body(seat)
		if len(spots) == 0 {
			continue
		}
		if seat == focus {
			out.Focus = spots[0].Point()
		}
		out.Pieces = snakegrid.AppendSnake(out.Pieces, cellsOf(spots), s.Heading(seat, spots), func(i int) (scene.Role, int) {
			if i == 0 {
				return scene.TeamHead, seat
			}
			return scene.TeamBody, seat
		})
	}
	return out
}

// AroundHeads returns places that span what the snakes of some seats can reach in the next few ticks, but for portals.
// A seat that has no snake is left out.
func (s *State) AroundHeads(seats ...int) (places []scene.Point) {
	const reach = 3
	for _, seat := range seats {
		if seat < 0 || seat >= len(s.Snakes) {
			continue
		}
		head := s.Snakes[seat].Head().Cell()
		for by := Side - reach; by <= Side+reach; by++ {
			places = append(places, scene.At((head.X+by)%Side, (head.Y+by)%Side))
		}
	}
	return places
}

// Heading returns the way that leads on from a body. Unlike the snake's direction, it is
// right also just after a diamond.
func (s *State) Heading(seat int, body []Spot) Direction {
	if len(body) > 1 {
		if d, joined := s.DirectionTo(body[1], body[0]); joined {
			return d
		}
		for _, ends := range s.portals { // reversed just where it had come through a portal
			for i, end := range ends {
				if d, joined := s.DirectionTo(body[0], end); joined && (body[1] == end || body[1] == ends[1-i]) {
					return d.Opposite()
				}
			}
		}
	}
	return s.Snakes[seat].Direction
}

// Scene describes the position, and keeps one seat's head in view.
func (s *State) Scene(focus int) scene.Scene {
	out := s.Draw(focus, 0, func(seat int) []Spot { return s.Snakes[seat].Body() })
	for kind := range Diamond {
		out.Facts = append(out.Facts, scene.Fact{Name: kind.String(), Value: strconv.Itoa(int(s.Bonuses[kind].Score))})
	}
	out.Facts = append(out.Facts, scene.Fact{Name: "ticks left", Value: strconv.Itoa(s.Timer)})
	return out
}
