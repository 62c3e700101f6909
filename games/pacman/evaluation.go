package pacman

import (
	"math"

	"github.com/frontier/frontier/games"
)

var (
	evalOption = games.Option{
		Name: "eval", Type: games.Choice, Default: "tour", Choices: []string{"score", "nearest", "tour"},
		Help: "how a position is estimated: by its score, less the way to the nearest dot, or as the final score of the shortest tour of the dots",
	}
	revisitOption = games.Option{
		Name: "revisit", Type: games.Whole, Default: "4", Max: 100, Choices: []string{"0", "1", "4", "10"},
		Help: "the points taken off a line for each earlier time that the game was in a position on it",
	}
	waitOption = games.Option{
		Name: "wait", Type: games.Whole, Default: "3", Max: 40, Choices: []string{"0", "1", "3", "10"},
		Help: "the points taken off a line for each Stop on it, so that Pacman waits only when in danger; 0 never tries Stop",
	}
)

// exactTour is the most dots whose shortest tour is worked out exactly.
const exactTour = 12

// judge estimates positions for one agent. It takes no notice of the ghosts: the
// search sees them.
type judge struct {
	ruler ruler
	sets  map[itemSet]*judged
	// rough is set while there are too many dots for exact tours. It changes only
	// between decisions, since the two estimates cannot be compared.
	rough bool
}

// judged is what is known of the items left in a position.
type judged struct {
	dotSet
	dots  []int32 // their numbers
	tours []int32 // from each of dots over all the others, once asked for
}

// mostJudged is how many sets of dots a judge keeps from one decision to the next.
const mostJudged = 1 << 15

func (j *judge) begin(s *State) {
	if j.rough = s.dots > exactTour; j.sets == nil || len(j.sets) > mostJudged {
		j.sets = map[itemSet]*judged{}
	}
}

func (j *judge) evaluation(name string) func(*State) float64 {
	switch name {
	case "nearest":
		return j.nearest
	case "tour":
		return j.tour
	}
	return func(s *State) float64 { return float64(s.score) }
}

func (j *judge) set(items itemSet) *judged {
	set := j.sets[items]
	if set == nil {
		set = &judged{dotSet: dotSet{items: items, tree: -1}}
		for _, item := range j.ruler.list(items) {
			if int(item) < j.ruler.maze.dots {
				set.dots = append(set.dots, item)
			} else {
				set.items = set.items.without(item)
			}
		}
		if set.count = int32(len(set.dots)); set.count > exactTour {
			set.dots = nil
		}
		j.sets[items] = set
	}
	return set
}

func (j *judge) nearest(s *State) float64 {
	return float64(s.score + stepPoints*j.ruler.nearest(s.pacman, &j.set(s.items).dotSet))
}

// tour is the final score if no ghost were in the way. With many dots the way is
// only a lower bound, which eating a dot may well raise, so then a dot still to be
// eaten counts for nothing.
func (j *judge) tour(s *State) float64 {
	set := j.set(s.items)
	if j.rough {
		return float64(s.score + winPoints + stepPoints*j.ruler.nearestPlusTree(s.pacman, &set.dotSet))
	}
	return float64(s.score + winPoints + dotPoints*s.dots + stepPoints*j.shortestTour(s.pacman, set))
}

// shortestTour returns the fewest steps from a cell over all the dots of a set, by
// dynamic programming over its subsets.
func (j *judge) shortestTour(from spot, set *judged) int32 {
	if set.count == 0 {
		return 0
	}
	if set.tours == nil {
		for _, dot := range set.dots {
			set.tours = append(set.tours, j.shortestTour(j.ruler.maze.items[dot], j.set(set.items.without(dot))))
		}
	}
	shortest := int32(math.MaxInt32)
	for i, dot := range set.dots {
		shortest = min(shortest, j.ruler.from(dot)[from]+set.tours[i])
	}
	return shortest
}

// habits counts how often a game has been in each position. A search that cannot
// see a safe way on finds every harmless move equally good, and would go round one
// loop for ever; a growing penalty on repeats makes it try the others.
type habits struct {
	visits map[situation]int32
	points int32 // for each visit
	most   int32 // for one position, so that no line of them outweighs losing
	items  itemSet
}

func (h *habits) note(s *State) {
	if s.items != h.items { // no earlier position can come again
		h.visits, h.items = map[situation]int32{}, s.items
	}
	h.visits[s.situation(0, false)]++
}

func (h *habits) penalty(s *State) int32 {
	if s.items != h.items {
		return 0
	}
	return min(h.most, h.points*h.visits[s.situation(0, false)])
}
