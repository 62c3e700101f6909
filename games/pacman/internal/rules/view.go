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
