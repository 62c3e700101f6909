package rules

import (
	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/layouts/input"
)

// ClassicStart returns the course's first position on a square board, without food.
func ClassicStart(side int) *State {
	return NewState(NewBoard(side, side), []Cell{{X: 4, Y: 4}, {X: 4, Y: 3}, {X: 4, Y: 2}, {X: 4, Y: 1}})
}

// ParseStart reads a first position, which may be without food.
func ParseStart(name, text string) (*State, error) {
	picture, err := snakegrid.ReadPicture(name, text, ".*@"+snakegrid.Arrows)
	if err != nil {
		return nil, err
	}
	w, h := picture.Width, picture.Height
	if min(w, h) < MinSide || max(w, h) > MaxSide {
		return nil, input.At(name, 0, "the board is %d by %d; each side must be from %d to %d", w, h, MinSide, MaxSide)
	}
	snakes, err := picture.Snakes()
	if err != nil {
		return nil, err
	}
	foods := picture.Find("*")
	switch {
	case len(snakes) == 0:
		return nil, input.At(name, 0, "there is no snake; draw one, as in >>>@")
	case len(snakes) > 1:
		return nil, picture.Errorf(snakes[1][0], "this is a second head; keep one")
	case len(snakes[0]) < StartLength || len(snakes[0]) == w*h:
		return nil, picture.Errorf(snakes[0][0], "the snake's length is %d; it must be from %d to %d", len(snakes[0]), StartLength, w*h-1)
	case len(foods) > 1:
		return nil, picture.Errorf(foods[1], "this is a second food; keep one")
	}
	s := NewState(NewBoard(w, h), snakes[0])
	if len(foods) == 1 {
		s.FoodSpot = s.SpotOf(foods[0])
	}
	return s, nil
}
