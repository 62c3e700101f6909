package pacman

import (
	"math"
	"slices"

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

// The most dots whose shortest tour is worked out exactly, and the most of them and of capsules that cost points.
const (
	exactTour  = 12
	exactStops = 14
)

// judge estimates positions for one agent. It takes no notice of the ghosts: the
// search sees them.
type judge struct {
	ruler   ruler
	sets    map[itemSet]*judged
	detours map[detour][]int32 // the distances from an item to every cell
	// rough is set while there are too many dots for exact tours. It changes only
	// between decisions, since the two estimates cannot be compared.
	rough bool
}

// judged is what is known of the items left in a position.
type judged struct {
	dotSet
	stops    []int32 // the numbers of the dots, and of the capsules that cost points
	capsules itemSet // those capsules; empty if there are none
	tours    []int32 // from each of stops over all the other dots, once asked for
}

// detour asks for the ways from an item that pass over none of some capsules.
type detour struct {
	item     int32
	capsules itemSet
}

// mostJudged is how many sets of dots a judge keeps from one decision to the next.
const mostJudged = 1 << 15

func (j *judge) begin(s *State) {
	j.rough = s.dots > exactTour || int(s.dots)+s.maze.capsulesAmong(s.maze.scoring(s.items)) > exactStops
	if j.sets == nil || len(j.sets) > mostJudged {
		j.sets, j.detours = map[itemSet]*judged{}, map[detour][]int32{}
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
	if set := j.sets[items]; set != nil {
		return set
	}
	m := j.ruler.maze
	set := &judged{dotSet: dotSet{items: m.dotsAmong(items), left: m.scoring(items), tree: -1}}
	set.count = int32(len(j.ruler.list(set.items)))
	if stops := j.ruler.list(set.left); len(stops) <= exactStops {
		set.stops = slices.Clone(stops)
	}
	if len(set.stops) > int(set.count) {
		set.capsules = set.left
		for _, dot := range set.stops[:set.count] {
			set.capsules = set.capsules.without(dot)
		}
	}
	j.sets[items] = set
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

// shortestTour returns the least cost of a way from a cell over all the dots of a set, by dynamic
// programming over its subsets. The cost is that of the steps and of the capsules on the way.
func (j *judge) shortestTour(from spot, set *judged) int32 {
	const noTour = math.MaxInt32 / 2
	m := j.ruler.maze
	if set.count == 0 {
		return 0
	}
	if set.tours == nil {
		for _, item := range set.stops {
			rest := j.shortestTour(m.items[item], j.set(set.left.without(item)))
			if int(item) >= m.dots {
				rest += m.capsuleCost
			}
			set.tours = append(set.tours, rest)
		}
	}
	shortest := int32(noTour)
	for i, item := range set.stops {
		if steps := j.ways(item, set.capsules)[from]; steps != unreached {
			shortest = min(shortest, steps+set.tours[i])
		}
	}
	return shortest
}

// ways returns the distance from an item to every cell, round the capsules.
func (j *judge) ways(item int32, capsules itemSet) []int32 {
	if capsules == "" {
		return j.ruler.from(item)
	}
	key := detour{item, capsules}
	if j.detours[key] == nil {
		j.detours[key] = j.ruler.maze.distancesAvoiding(j.ruler.maze.items[item], capsules)
	}
	return j.detours[key]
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

// leastCosts returns a function that gives the least cost of a way over the dots of a position, of which there must be few.
// The cost is that of the steps and, if withCapsules, of the capsules on the way.
func leastCosts(start State, withCapsules bool) func(*State) int {
	j := &judge{ruler: ruler{maze: start.maze}}
	j.begin(&start)
	return func(s *State) int {
		items := s.items
		if !withCapsules {
			items = s.maze.dotsAmong(items)
		}
		return int(j.shortestTour(s.pacman, j.set(items)))
	}
}
