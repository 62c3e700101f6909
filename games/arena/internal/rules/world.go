package rules

import (
	"errors"

	"github.com/frontier/frontier/layouts/xslices"
)

// World is a position as plain data, with all that the course lets an agent see.
type World struct {
	Timer     int       `json:"timer"` // the ticks left
	Obstacles []Cell    `json:"obstacles"`
	Portals   [][2]Cell `json:"portals"`
	Bonuses   [4]Bonus  `json:"bonuses"` // by Kind
	Snakes    []Snake   `json:"snakes"`  // by seat
	// Ghosts are the cells that a banana has just cut off. Nothing is placed on them,
	// but nothing crashes into them either.
	Ghosts []Cell `json:"ghosts,omitempty"`
}

// Bonus is one bonus of a World. Its value is its score without the fraction.
type Bonus struct {
	At    Cell    `json:"at"`
	Score float64 `json:"score"`
}

// Snake is one snake of a World.
type Snake struct {
	Body      []Cell    `json:"body"` // the head first
	Direction Direction `json:"dir"`
	Lengthen  int       `json:"lengthen"` // for how many ticks its tail will stay
	Score     int       `json:"score"`
}

// World returns the position as plain data.
func (s *State) World() World {
	w := World{Timer: s.Timer, Obstacles: cellsOf(s.Obstacles), Ghosts: cellsOf(s.ghosts)}
	w.Portals = xslices.Map(s.portals, func(ends [2]Spot) [2]Cell { return [2]Cell{ends[0].Cell(), ends[1].Cell()} })
	for kind, b := range s.Bonuses {
		w.Bonuses[kind] = Bonus{b.At.Cell(), b.Score}
	}
	for i := range s.Snakes {
		sn := &s.Snakes[i]
		w.Snakes = append(w.Snakes, Snake{cellsOf(sn.Body()), sn.Direction, sn.Growth, sn.Score})
	}
	return w
}

// FromWorld returns the position that a first World describes.
func FromWorld(w World) (*State, error) {
	s := &State{Terrain: newTerrain(), Timer: w.Timer, Snakes: make([]SnakeState, len(w.Snakes))}
	sound := w.Timer > 0 && w.Timer <= Ticks && len(w.Portals) <= len(portalSymbols)
	spotOn := func(c Cell) Spot {
		at := SpotOf(c)
		sound = sound && at != Nowhere
		return max(at, 0)
	}
	for _, c := range w.Obstacles {
		s.addObstacle(spotOn(c))
	}
	for _, ends := range w.Portals {
		s.addPortal([2]Spot{spotOn(ends[0]), spotOn(ends[1])})
	}
	for kind, b := range w.Bonuses {
		s.Bonuses[kind] = BonusState{spotOn(b.At), b.Score}
	}
	for i, given := range w.Snakes {
		sn := &s.Snakes[i]
		for _, c := range given.Body {
			sn.push(spotOn(c))
			s.counts[sn.Head()]++
			sound = sound && s.counts[sn.Head()] == 1
		}
		sn.reverse()
		sn.Direction = given.Direction
		sn.Growth = given.Lengthen
		sn.Score = given.Score
		sound = sound && sn.Length > 0
	}
	if !sound {
		return nil, errors.New("no game can begin in this position")
	}
	return s, nil
}

// View is what an agent sees: everything.
type View struct {
	*State
	Seat int
}

// AimedMove is the action of a built-in agent that can say which bonus it is after. The
// belief lens shows that as the truth, and no agent sees it.
type AimedMove struct {
	Move   Direction
	Target Kind // NoBonus for none
}
