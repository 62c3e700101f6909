package scene

import "github.com/frontier/frontier/layouts/xslices"

// The roles that show a belief. The first five are shades, for ever more probable places.
const (
	Coldest Role = iota + 128
	Cold
	Warm
	Hot
	Hottest
	Reading  // a piece: where a sensor says that something is
	Sensed   // an area: where the thing must then be
	Selected // a piece: the place that the viewer has picked
)

// Area is the outline of the rectangle of places from one corner to the opposite.
type Area struct {
	Role     Role
	From, To Point
}

// heatScale gives the least probability of each shade.
type heatScale [5]struct {
	Key
	least float64
}

// The scale is the same all through a game, so that a belief is seen to sharpen and to fade.
// With manyPlaces or more, each place has so little probability that a finer scale is needed.
var (
	coarseHeat = heatScale{{Key{Coldest, "<1%"}, 0}, {Key{Cold, "1%"}, 0.01}, {Key{Warm, "3%"}, 0.03}, {Key{Hot, "10%"}, 0.1}, {Key{Hottest, "30%+"}, 0.3}}
	fineHeat   = heatScale{{Key{Coldest, "<0.3%"}, 0}, {Key{Cold, "0.3%"}, 0.003}, {Key{Warm, "0.7%"}, 0.007}, {Key{Hot, "2%"}, 0.02}, {Key{Hottest, "10%+"}, 0.1}}
)

const manyPlaces = 500

// AddHeat shades each place that has a positive probability, and adds the scale to the legend.
// A negative one stands for no place at all.
func (s *Scene) AddHeat(probabilities []float64, place func(i int) Point) {
	places := xslices.Count(probabilities, func(p float64) bool { return p >= 0 })
	heats := &coarseHeat
	if places >= manyPlaces {
		heats = &fineHeat
	}
	for i, p := range probabilities {
		if p > 0 {
			level := len(heats) - 1
			for p < heats[level].least {
				level--
			}
			s.Shades = append(s.Shades, Shade{place(i), heats[level].Role})
		}
	}
	for _, heat := range heats {
		s.Legend = append(s.Legend, heat.Key)
	}
}
