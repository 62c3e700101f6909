package rules

import (
	"math/rand/v2"
	"strconv"

	"github.com/frontier/frontier/games/internal/snakegrid"
	"github.com/frontier/frontier/games/scene"
)

// Sensed is an agent's view when the food is hidden.
type Sensed struct {
	Known   *State // without the food
	Reading int    // the Manhattan distance from the head to the food, with an error; it may be negative
}

// Sensor measures a distance. Its error is the sum of two fair dice less its mean,
// so it is at most noise either way, and small errors are the likeliest.
type Sensor struct{ Noise int }

// Read returns a reading at a true distance.
func (s Sensor) Read(distance int, world *rand.Rand) int {
	return distance + world.IntN(s.Noise+1) - world.IntN(s.Noise+1)
}

// Likelihood returns the probability of a reading at a true distance.
func (s Sensor) Likelihood(reading, distance int) float64 {
	faces := s.Noise + 1
	return float64(max(0, faces-max(reading-distance, distance-reading))) / float64(faces*faces)
}

// Scene shows a position with the cells that the latest reading allows.
func (s Sensor) Scene(known *State, reading int) scene.Scene {
	out := known.Scene()
	for at, c := range known.Cells {
		if s.Likelihood(reading, snakegrid.Manhattan(known.Head(), c)) > 0 && known.Free(Spot(at)) {
			out.Shades = append(out.Shades, scene.Shade{At: snakegrid.Point(c), Role: scene.Cold})
		}
	}
	out.Facts = append(out.Facts, scene.Fact{Name: "sensor", Value: strconv.Itoa(reading)})
	out.Legend = append(out.Legend, scene.Key{Role: scene.Cold, Text: "where this reading puts the food"})
	return out
}

// WithoutFood returns a view of the position that holds until its next step.
func (s *State) WithoutFood() *State {
	known := *s
	known.FoodSpot = Nowhere
	return &known
}
