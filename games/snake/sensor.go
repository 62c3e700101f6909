package snake

import (
	"math/rand/v2"
	"strconv"

	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

// Sensed is an agent's view when the food is hidden.
type Sensed struct {
	Known   *State // without the food
	Reading int    // the Manhattan distance from the head to the food, with an error; it may be negative
}

// sensor measures a distance. Its error is the sum of two fair dice less its mean,
// so it is at most noise either way, and small errors are the likeliest.
type sensor struct{ noise int }

func (s sensor) read(distance int, world *rand.Rand) int {
	return distance + world.IntN(s.noise+1) - world.IntN(s.noise+1)
}

// likelihood returns the probability of a reading at a true distance.
func (s sensor) likelihood(reading, distance int) float64 {
	faces := s.noise + 1
	return float64(max(0, faces-max(reading-distance, distance-reading))) / float64(faces*faces)
}

// scene shows a position with the cells that the latest reading allows.
func (s sensor) scene(known *State, reading int) scene.Scene {
	out := known.scene()
	for at, c := range known.cells {
		if s.likelihood(reading, snakegrid.Manhattan(known.Head(), c)) > 0 && known.free(spot(at)) {
			out.Shades = append(out.Shades, scene.Shade{At: snakegrid.Point(c), Role: scene.Cold})
		}
	}
	out.Facts = append(out.Facts, scene.Fact{Name: "sensor", Value: strconv.Itoa(reading)})
	out.Legend = append(out.Legend, scene.Key{Role: scene.Cold, Text: "where this reading puts the food"})
	return out
}

// withoutFood returns a view of the position that holds until its next step.
func (s *State) withoutFood() *State {
	known := *s
	known.food = nowhere
	return &known
}

func (t *table) sense(world *rand.Rand) {
	if s := t.state; t.rules.sensor != nil {
		t.reading = t.rules.sensor.read(s.distance(s.segment(0), s.food), world)
	}
}

// Truth is as for games.Revealer.
func (t *table) Truth() []lens.Truth {
	food := t.state.Food()
	return []lens.Truth{{Label: food.String(), Piece: &scene.Piece{At: snakegrid.Point(food), Role: scene.Fruit}}}
}
