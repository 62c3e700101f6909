package diagnose

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/info8006"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/layouts/xslices"
)

// sensor gives the chance of a call's reading for a ghost in a cell.
type sensor func(c *filterCall, ghost rules.Cell) float64

// byNoise is a sensor that goes only by how much the reading exceeds the Manhattan distance.
func byNoise(chance func(noise int) float64) sensor {
	return func(c *filterCall, ghost rules.Cell) float64 {
		return chance(c.evidence - rules.Manhattan(ghost, c.pacman))
	}
}

// wrongSensors are wrong sensors. One that gives the student's numbers in every call names its bug.
var wrongSensors = []struct {
	guess
	likelihood sensor
}{
	{
		guess{"noise-not-centred", "It takes the noise for z itself. The reading is the distance + z - n*p, so z = evidence - distance + 2."},
		byNoise(func(noise int) float64 { return rules.NoiseChance(noise - rules.MostNoise) }),
	}, {
		guess{"noise-not-centred", "It takes away n*p where it should add it. The reading is the distance + z - n*p, so z = evidence - distance + 2."},
		byNoise(func(noise int) float64 { return rules.NoiseChance(noise - 2*rules.MostNoise) }),
	}, {
		guess{"noise-not-centred", "It takes z for distance - evidence. The reading is the distance + z - n*p, so z = evidence - distance + 2."},
		byNoise(func(noise int) float64 { return rules.NoiseChance(noise + rules.MostNoise) }),
	}, {
		guess{"noise-not-centred", "It takes z for the size of the error, which makes an error of 2 the likeliest. z = evidence - distance + 2."},
		byNoise(func(noise int) float64 { return rules.NoiseChance(max(noise, -noise) - rules.MostNoise) }),
	}, {
		guess{"even-noise", "It takes every error from -2 to 2 to be as likely. The binomial coefficient makes their chances 1, 4, 6, 4 and 1 in 16."},
		byNoise(func(noise int) float64 { return math.Ceil(rules.NoiseChance(noise)) }),
	}, {
		guess{"noise-cut-short", "It leaves out z = 4. z runs from 0 to n, both included."},
		byNoise(func(noise int) float64 { return chanceUnless(noise, rules.MostNoise) }),
	}, {
		guess{"noise-cut-short", "It leaves out z = 0. z runs from 0 to n, both included."},
		byNoise(func(noise int) float64 { return chanceUnless(noise, -rules.MostNoise) }),
	}, {
		guess{"no-noise", "It takes the reading for the true distance. It can be off by up to 2 either way."},
		byNoise(func(noise int) float64 { return rules.NoiseChance(noise * (rules.MostNoise + 1)) }),
	}, {
		guess{"negative-index", "A negative z indexes its table from the end. The chance is 0 unless z is from 0 to 4."},
		byNoise(func(noise int) float64 {
			return rules.NoiseChance(noise) + rules.NoiseChance(noise+2*rules.MostNoise+1)
		}),
	}, {
		guess{"maze-distance", "It measures the way through the maze. The sensor gives the Manhattan distance."},
		func(c *filterCall, ghost rules.Cell) float64 {
			m := c.maze()
			return rules.NoiseChance(c.evidence - int(m.DistancesFrom(m.Spot(c.pacman))[m.Spot(ghost)]))
		},
	}, {
		filterAxesSwapped,
		func(c *filterCall, ghost rules.Cell) float64 {
			return rules.NoiseChance(c.evidence - rules.Manhattan(ghost, rules.Cell{X: c.pacman.Y, Y: c.pacman.X}))
		},
	},
}

func chanceUnless(noise, missing int) float64 {
	if noise == missing {
		return 0
	}
	return rules.NoiseChance(noise)
}

// sensed returns the entries of a matrix for the cells in which a ghost can be sensed: the free ones but Pacman's.
func (c *filterCall) sensed(matrix []float64) []float64 {
	kept := c.onFloor(matrix)
	kept[c.index(c.pacman)] = 0
	return kept
}

// proportional reports whether a call's matrix is another, but for a positive factor.
func (c *filterCall) proportional(want []float64) bool {
	got := c.sensed(c.got)
	return floats.Sum(got) >= 0 && agree(scaledToOne(got), scaledToOne(c.sensed(want)))
}

// checkObservations returns the finding on calls that each gave a matrix.
func checkObservations(calls []*filterCall) games.Finding {
	var notes []guess
	for i, c := range calls {
		want := c.likelihoods(agents.HandoutModel)
		pacman := c.index(c.pacman)
		scale := floats.Sum(c.sensed(c.got)) / floats.Sum(c.sensed(want))
		rightAtPacman := gapBetween(c.got[pacman]/scale, want[pacman]) <= info8006.Tolerance
		switch {
		case !c.proportional(want):
			return c.observationFault(c.sensed(c.got), c.sensed(want), explainObservations(calls, i))
		case !rightAtPacman && c.got[pacman] != 0:
			return c.observationFault(c.onFloor(c.got), want, explainObservations(calls, i))
		case !rightAtPacman:
			notes = append(notes, noteEaten)
		}
		if math.Abs(scale-1) > 10*info8006.Tolerance {
			notes = append(notes, noteScaled)
		}
		if slices.ContainsFunc(c.got, math.IsNaN) {
			notes = append(notes, noteWalls)
		}
	}
	return rightIn(calls, "observation_matrix gives every free cell the right likelihood", notes)
}

func (c *filterCall) observationFault(got, want []float64, why guess) games.Finding {
	worst, _ := worstEntry(got, want)
	at := c.cell(worst)
	return c.fault(why, &at, fmt.Sprintf("has %s at [%d, %d], the chance of that reading for a ghost at a distance of %d. That should be %s",
		entry(got[worst]), at.X, at.Y, rules.Manhattan(at, c.pacman), entry(want[worst])))
}

// explainObservations returns the likely cause of a wrong call, before which all were right.
func explainObservations(calls []*filterCall, first int) guess {
	small := xslices.Filter(calls, func(c *filterCall) bool { return c.size() <= smallMaze })
	for _, wrong := range wrongSensors {
		misfit := func(c *filterCall) bool {
			return !c.proportional(c.overFloor(func(at rules.Cell) float64 { return wrong.likelihood(c, at) }))
		}
		if !slices.ContainsFunc(small, misfit) && !misfit(calls[first]) {
			return wrong.guess
		}
	}
	c := calls[first]
	if repeatsEarlier(c, calls[:first]) && c.evidence >= 0 {
		return guess{"stale-matrix", "It returns the matrix of an earlier call. Keep a matrix only for its own reading and position."}
	}
	if c.evidence < 0 {
		return guess{"negative-reading", "It is wrong for a reading below 0, which the sensor gives when a ghost is near. Use the reading as it is."}
	}
	return guess{badSensor, "The chance is that of z = evidence - distance + 2 under Binomial(4, 0.5), by the Manhattan distance: 1, 4, 6, 4 and 1 in 16 for z from 0 to 4, and otherwise 0."}
}
