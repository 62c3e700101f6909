package agents

import (
	"math"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/layouts/xslices"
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
	Help: "farthest is the time to the farthest prey; tours shares the prey among the hunters; friends also knows that a swing needs a friend; " +
		"sum adds up all distances, which overestimates",
}

var heuristicTitles = map[string]string{
	friendlyTours: "tours with friends", halvedTours: "halved tours", farthestPrey: "farthest prey", summedPrey: "sum of distances", noHeuristic: "h = 0",
}

func (j *jointProblem) useHeuristic(name string) {
	j.friendly = name == friendlyTours
	j.tours = name == friendlyTours || name == halvedTours
	switch {
	case j.tours:
		j.estimate = j.longestTour
	case name == farthestPrey:
		j.estimate = func(s packed) float64 { return turnsOrInfinity(fewestTurns(j.puzzle(s))) }
	case name == summedPrey:
		j.estimate = j.sumOfDistances
	default:
		j.estimate = func(packed) float64 { return 0 }
	}
}

// LowerBound is as for audit.Bounded.
func (j *jointProblem) LowerBound(s packed) float64 { return j.longestTour(s) }

func turnsOrInfinity(turns int) float64 {
	if turns >= rules.Unreachable {
		return math.Inf(1)
	}
	return float64(turns)
}

// sumOfDistances adds up how far each Lower token is from the nearest token that
// beats it. One move may near several of them, so it can overestimate.
func (j *jointProblem) sumOfDistances(s packed) (sum float64) {
	for symbol := range rules.NumSymbols {
		t := &j.teams[symbol]
		for i := range rules.CellSet(t.left(s)).All {
			nearest := uint8(rules.Unreachable)
			for slot := t.first; slot < t.end; slot++ {
				nearest = min(nearest, j.board.Steps[t.prey[i]][slotOf(s, slot)])
			}
			sum += turnsOrInfinity(int(nearest))
		}
	}
	return sum
}

// fewestTurns is a bound that holds for any number of tokens: the time to the
// farthest prey, or to capture one in every turn with every token.
func fewestTurns(p rules.Puzzle) (turns int) {
	for symbol := range rules.NumSymbols {
		hunters := xslices.Count(p.Upper, func(u rules.Piece) bool { return u.Symbol() == symbol })
		for target := range p.Prey(symbol).All {
			steps, soonest := &p.Board.Steps[target], rules.Unreachable
			var friends uint64
			for _, u := range p.Upper {
				friends |= 1 << steps[u.Cell()]
			}
			for _, u := range p.Upper {
				if d := int(steps[u.Cell()]); u.Symbol() == symbol && d != rules.Unreachable {
					soonest = min(soonest, max(leg(d, len(p.Upper)-1), int(rules.CellSet(friends).First())))
				}
			}
			turns = max(turns, soonest, (p.Prey(symbol).Size()+hunters-1)/max(1, hunters))
		}
	}
	return turns
}
