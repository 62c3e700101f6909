package agents

import (
	"math"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

var (
	evalOption = games.Option{
		Name: "eval", Type: games.Choice, Default: "tour", Choices: []string{"score", "nearest", "tour"},
		Help: "how a position is estimated: score is its score, nearest subtracts the way to the nearest dot, and tour is the final score after the shortest tour of the dots",
	}
	revisitOption = games.Option{
		Name: "revisit", Type: games.Whole, Default: "4", Max: 100, Choices: []string{"0", "1", "4", "10"},
		Help: "the penalty for each earlier visit to a position, which keeps Pacman from going in circles",
	}
	waitOption = games.Option{
		Name: "wait", Type: games.Whole, Default: "3", Max: 40, Choices: []string{"0", "1", "3", "10"},
		Help: "the penalty for each Stop, so that Pacman waits only when in danger; 0 never tries Stop",
	}
)

// The most dots whose shortest tour is worked out exactly, and the most of them and of capsules that cost points.
const (
	ExactTour  = 12
	exactStops = 14
)

// evaluator estimates positions for one agent. It takes no notice of the ghosts: the
// search sees them.
type evaluator struct {
	distances mazeDistances
	sets      map[rules.ItemSet]*tourSet
	detours   map[detour][]int32 // the distances from an item to every cell
	// approximate is set while there are too many dots for exact tours. It changes only
	// between decisions, since the two estimates cannot be compared.
	approximate bool
}

// tourSet is what is known of the items left in a position.
type tourSet struct {
	dotSet
	stops    []int32       // the numbers of the dots, and of the capsules that cost points
	capsules rules.ItemSet // those capsules; empty if there are none
	tours    []int32       // from each of stops over all the other dots, once asked for
}

// detour asks for the ways from an item that pass over none of some capsules.
type detour struct {
	item     int32
	capsules rules.ItemSet
}

// mostTourSets is how many sets of dots an evaluator keeps from one decision to the next.
const mostTourSets = 1 << 15

func (e *evaluator) begin(s *rules.State) {
	e.approximate = s.DotsLeft > ExactTour || int(s.DotsLeft)+s.Maze().CapsulesAmong(s.Maze().Scoring(s.Items)) > exactStops
	if e.sets == nil || len(e.sets) > mostTourSets {
		e.sets = map[rules.ItemSet]*tourSet{}
		e.detours = map[detour][]int32{}
	}
}

func (e *evaluator) evaluation(name string) func(*rules.State) float64 {
	switch name {
	case "nearest":
		return e.nearest
	case "tour":
		return e.tour
	}
	return func(s *rules.State) float64 { return float64(s.Points) }
}

func (e *evaluator) set(items rules.ItemSet) *tourSet {
	if set := e.sets[items]; set != nil {
		return set
	}
	m := e.distances.maze
	set := &tourSet{dotSet: dotSet{items: m.DotsAmong(items), left: m.Scoring(items), tree: -1}}
	set.Count = int32(len(e.distances.list(set.items)))
	if stops := e.distances.list(set.left); len(stops) <= exactStops {
		set.stops = slices.Clone(stops)
	}
	if len(set.stops) > int(set.Count) {
		set.capsules = set.left
		for _, dot := range set.stops[:set.Count] {
			set.capsules = set.capsules.Without(dot)
		}
	}
	e.sets[items] = set
	return set
}

func (e *evaluator) nearest(s *rules.State) float64 {
	return float64(s.Points + rules.StepPoints*e.distances.nearest(s.At, &e.set(s.Items).dotSet))
}

// tour is the final score if no ghost were in the way. With many dots the way is
// only a lower bound, which eating a dot may well raise, so then a dot still to be
// eaten counts for nothing.
func (e *evaluator) tour(s *rules.State) float64 {
	set := e.set(s.Items)
	if e.approximate {
		return float64(s.Points + rules.WinPoints + rules.StepPoints*e.distances.nearestPlusTree(s.At, &set.dotSet))
	}
	return float64(s.Points + rules.WinPoints + rules.DotPoints*s.DotsLeft + rules.StepPoints*e.shortestTour(s.At, set))
}

// ShortestTour returns the least cost of a way from a cell over all the dots of a set, by dynamic
// programming over its subsets. The cost is that of the steps and of the capsules on the way.
func (e *evaluator) shortestTour(from rules.Spot, set *tourSet) int32 {
	const noTour = math.MaxInt32 / 2
	m := e.distances.maze
	if set.Count == 0 {
		return 0
	}
	if set.tours == nil {
		for _, item := range set.stops {
			rest := e.shortestTour(m.Items[item], e.set(set.left.Without(item)))
			if int(item) >= m.DotCount {
				rest += m.CapsuleCost
			}
			set.tours = append(set.tours, rest)
		}
	}
	shortest := int32(noTour)
	for i, item := range set.stops {
		if steps := e.distancesFrom(item, set.capsules)[from]; steps != rules.Unreached {
			shortest = min(shortest, steps+set.tours[i])
		}
	}
	return shortest
}

// distancesFrom returns the distance from an item to every cell, round the capsules.
func (e *evaluator) distancesFrom(item int32, capsules rules.ItemSet) []int32 {
	if capsules == "" {
		return e.distances.from(item)
	}
	key := detour{item, capsules}
	if e.detours[key] == nil {
		e.detours[key] = e.distances.maze.DistancesAvoiding(e.distances.maze.Items[item], capsules)
	}
	return e.detours[key]
}

// revisitCounts counts how often a game has been in each position. A search that cannot
// see a safe way on finds every harmless move equally good, and would go round one
// loop for ever; a growing penalty on repeats makes it try the others.
type revisitCounts struct {
	visits map[rules.PositionKey]int32
	points int32 // for each visit
	most   int32 // for one position, so that no line of them outweighs losing
	items  rules.ItemSet
}

func (c *revisitCounts) record(s *rules.State) {
	if s.Items != c.items { // no earlier position can come again
		c.visits = map[rules.PositionKey]int32{}
		c.items = s.Items
	}
	c.visits[s.Key(0, false)]++
}

func (c *revisitCounts) penalty(s *rules.State) int32 {
	if s.Items != c.items {
		return 0
	}
	return min(c.most, c.points*c.visits[s.Key(0, false)])
}

// LeastCosts returns a function that gives the least cost of a way over the dots of a position, of which there must be few.
// The cost is that of the steps and, if withCapsules, of the capsules on the way.
func LeastCosts(start rules.State, withCapsules bool) func(*rules.State) int {
	e := &evaluator{distances: mazeDistances{maze: start.Maze()}}
	e.begin(&start)
	return func(s *rules.State) int {
		items := s.Items
		if !withCapsules {
			items = s.Maze().DotsAmong(items)
		}
		return int(e.shortestTour(s.At, e.set(items)))
	}
}
