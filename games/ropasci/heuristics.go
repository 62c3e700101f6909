package ropasci

import (
	"math"

	"github.com/frontier/frontier/games"
)

// The heuristics.
const (
	friendlyTours = "friends"
	halvedTours   = "tours"
	farthestPrey  = "farthest"
	summedPrey    = "sum"
	noHeuristic   = "zero"
)

var heuristicOption = games.Option{
	Name: "heuristic", Type: games.Choice, Default: friendlyTours,
	Choices: []string{friendlyTours, halvedTours, farthestPrey, summedPrey, noHeuristic},
	Help:    "the estimate of the turns left; all but sum are admissible",
}

var heuristicTitles = map[string]string{
	friendlyTours: "tours with friends", halvedTours: "halved tours", farthestPrey: "farthest prey", summedPrey: "sum of distances", noHeuristic: "h = 0",
}

func (j *jointProblem) useHeuristic(name string) {
	j.friendly, j.tours = name == friendlyTours, name == friendlyTours || name == halvedTours
	switch {
	case j.tours:
		j.estimate = j.longestTour
	case name == farthestPrey:
		j.estimate = func(s packed) float64 { return turnsOrInfinity(j.puzzle(s).fewestTurns()) }
	case name == summedPrey:
		j.estimate = j.sumOfDistances
	default:
		j.estimate = func(packed) float64 { return 0 }
	}
}

// LowerBound is as for audit.Bounded.
func (j *jointProblem) LowerBound(s packed) float64 { return j.longestTour(s) }

func turnsOrInfinity(turns int) float64 {
	if turns >= unreachable {
		return math.Inf(1)
	}
	return float64(turns)
}

// sumOfDistances adds up how far each Lower token is from the nearest token that
// beats it. One move may near several of them, so it can overestimate.
func (j *jointProblem) sumOfDistances(s packed) (sum float64) {
	for symbol := range symbols {
		t := &j.teams[symbol]
		for i := range set(t.left(s)).all {
			nearest := uint8(unreachable)
			for slot := t.first; slot < t.end; slot++ {
				nearest = min(nearest, j.board.steps[t.prey[i]][slotOf(s, slot)])
			}
			sum += turnsOrInfinity(int(nearest))
		}
	}
	return sum
}

// fewestTurns is a bound that holds for any number of tokens: the time to the
// farthest prey, or to capture one in every turn with every token.
func (p Puzzle) fewestTurns() (turns int) {
	for symbol := range symbols {
		hunters := 0
		for _, u := range p.upper {
			if u.symbol() == symbol {
				hunters++
			}
		}
		for target := range p.prey(symbol).all {
			steps, soonest := &p.board.steps[target], unreachable
			var friends uint64
			for _, u := range p.upper {
				friends |= 1 << steps[u.cell()]
			}
			for _, u := range p.upper {
				if d := int(steps[u.cell()]); u.symbol() == symbol && d != unreachable {
					soonest = min(soonest, max(leg(d, len(p.upper)-1), int(set(friends).first())))
				}
			}
			turns = max(turns, soonest, (p.prey(symbol).size()+hunters-1)/max(1, hunters))
		}
	}
	return turns
}
