package agents

import (
	"hash/maphash"
	"sync/atomic"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// DotState is a state of the search for every dot: where Pacman is, which dots are left and,
// if they cost points, which capsules. The score is no part of it, or no state would ever repeat.
type DotState struct {
	At   rules.Spot
	Dots int32 // the number of a dotSet
}

// dotSet is a set of dots left. A search makes each set once and numbers it, so a
// state is one word however many dots there are.
type dotSet struct {
	items     rules.ItemSet // the dots
	left      rules.ItemSet // the dots, and the capsules that cost points
	Count     int32
	canonical int32 // its number, or that of an earlier set which the search does not tell from it
	tree      int32 // the length of its spanning tree, or -1 until that is asked for
}

// DotProblem is the search for a way over every dot. It takes no notice of ghosts,
// nor of capsules that are free. It is for one search at a time.
type DotProblem struct {
	Maze    *rules.Maze
	Initial DotState
	Sets    []dotSet
	numbers map[rules.ItemSet]int32
	// byDots is set for a search that does not go by cost, to which the capsules left make no
	// difference. It has the number of the first set with the same dots.
	byDots map[rules.ItemSet]int32
	// shared is the whole array behind sets, for a screen to read during the search.
	shared  atomic.Pointer[[]dotSet]
	scratch []byte

	heuristic func(rules.Spot, *dotSet) int32 // a number of steps
	distances *mazeDistances
	// dotDiscount is added to the cost of every step that eats no dot. Each plan
	// eats all the dots, so the best plans stay the best.
	dotDiscount int32
}

// NewDotProblem returns the search from a position. With byScore a step costs what it takes from the score.
func NewDotProblem(s rules.State, heuristic string, byScore bool) *DotProblem {
	p := &DotProblem{Maze: s.Maze(), numbers: map[rules.ItemSet]int32{}, scratch: []byte(s.Maze().Scoring(s.Items)), distances: &mazeDistances{maze: s.Maze()}}
	p.Initial = DotState{s.At, p.number(s.DotsLeft)}
	p.heuristic = p.distances.heuristic(heuristic)
	if byScore {
		p.dotDiscount = rules.DotPoints
	}
	return p
}

// MergeCapsuleStates makes states that differ only in their capsules one, if the algorithm does not go by cost.
// It is for a problem whose search has not begun.
func (p *DotProblem) MergeCapsuleStates(a search.Algorithm) {
	goesByCost := a == search.UCS || a == search.AStar || a == search.IDAStar
	if !goesByCost && p.Maze.CapsuleCost > 0 {
		p.byDots = map[rules.ItemSet]int32{p.Sets[p.Initial.Dots].items: p.Initial.Dots}
	}
}

// number returns the number of the set whose bits are in p.scratch.
func (p *DotProblem) number(count int32) int32 {
	n, known := p.numbers[rules.ItemSet(p.scratch)]
	if known {
		return n
	}
	n = int32(len(p.Sets))
	moved := len(p.Sets) == cap(p.Sets)
	left := rules.ItemSet(p.scratch)
	set := dotSet{items: p.Maze.DotsAmong(left), left: left, Count: count, canonical: n, tree: -1}
	if first, met := p.byDots[set.items]; met {
		set.canonical = first
	} else if p.byDots != nil {
		p.byDots[set.items] = n
	}
	p.Sets = append(p.Sets, set)
	p.numbers[left] = n
	if moved {
		whole := p.Sets[:cap(p.Sets)]
		p.shared.Store(&whole)
	}
	return n
}

// DotsOf returns the items left in a state, and how many of them are dots. Any goroutine may call it.
func (p *DotProblem) DotsOf(s DotState) (rules.ItemSet, int32) {
	set := &(*p.shared.Load())[s.Dots]
	return set.left, set.Count
}

// Position returns a state of the search as a position of the game, with a score of 0.
func (p *DotProblem) Position(s DotState) rules.State {
	items, dots := p.DotsOf(s)
	return p.Maze.Position(s.At, items, dots)
}

// Start returns the first state.
func (p *DotProblem) Start() DotState { return p.Initial }

// Key packs Pacman's cell and the number of his set of dots into one word.
func (p *DotProblem) Key(s DotState) uint64 {
	return uint64(p.Sets[s.Dots].canonical)<<32 | uint64(s.At)
}

// IsGoal reports whether no dot is left.
func (p *DotProblem) IsGoal(s DotState) bool { return p.Sets[s.Dots].Count == 0 }

// Successors appends a step for each move but Stop.
func (p *DotProblem) Successors(s DotState, into []search.Step[DotState]) []search.Step[DotState] {
	m := p.Maze
	left := p.Sets[s.Dots].left
	for exits := m.Exits[s.At]; exits != 0; exits &= exits - 1 {
		move := exits.First()
		next := DotState{s.At + m.Strides[move], s.Dots}
		cost := 1 + p.dotDiscount
		if item := m.ItemAt[next.At]; left.Has(item) {
			next.Dots, cost = p.eat(s.Dots, item)
		}
		into = append(into, search.Step[DotState]{State: next, Action: int32(move), Cost: float64(cost)})
	}
	return into
}

// eat returns the number of a set without one of its items, and the cost of the step onto that.
func (p *DotProblem) eat(dots, item int32) (rest, cost int32) {
	set := p.Sets[dots]
	copy(p.scratch, set.left)
	p.scratch[item/8] &^= 1 << (item % 8)
	if int(item) < p.Maze.DotCount {
		return p.number(set.Count - 1), 1
	}
	return p.number(set.Count), (1 + p.dotDiscount) * (1 + p.Maze.CapsuleCost) // it is worth so many steps
}

// Estimate turns the heuristic's steps into a cost: 1 for each that eats a dot, and dotDiscount more for any other.
func (p *DotProblem) Estimate(s DotState) float64 {
	set := &p.Sets[s.Dots]
	steps := p.heuristic(s.At, set)
	return float64(steps + p.dotDiscount*max(0, steps-set.Count))
}

// Bytes returns the memory that the sets of dots and the distances take.
func (p *DotProblem) Bytes() int64 {
	const perSet = 96 // the set itself and its entry in the map, with room to grow
	return int64(len(p.Sets))*int64(perSet+len(p.scratch)) + p.distances.bytes()
}

// StateIdentity hashes a state of the search, which one search numbers otherwise than the next.
func StateIdentity(m *rules.Maze, at rules.Spot, items rules.ItemSet) uint64 {
	type state struct {
		at   rules.Spot
		left rules.ItemSet
	}
	return maphash.Comparable(LayerSeed, state{at, m.Scoring(items)})
}

// StateLabel names a state of a search. Where capsules cost points, it also says how many were eaten.
func StateLabel(m *rules.Maze, at rules.Spot, items rules.ItemSet, dots int32) string {
	label := m.Cell(at).String() + " " + text.Plural(dots, "dot") + " left"
	if m.CapsuleCost == 0 {
		return label
	}
	if eaten := len(m.Items) - m.DotCount - m.CapsulesAmong(items); eaten > 0 {
		label += ", " + text.Plural(eaten, "capsule") + " eaten"
	}
	return label
}

// Adapter shows the states of the search.
func (p *DotProblem) Adapter(heuristic string) lens.SearchAdapter[DotState] {
	m := p.Maze
	return lens.SearchAdapter[DotState]{
		Heuristic: heuristicTitles[heuristic],
		Label: func(s DotState) string {
			items, count := p.DotsOf(s)
			return StateLabel(m, s.At, items, count)
		},
		Brief:  func(s DotState) string { return m.Cell(s.At).String() },
		Action: func(_ DotState, action int32) string { return rules.Move(action).String() },
		Place:  func(s DotState) (scene.Point, uint64) { return m.Cell(s.At).Point(), uint64(s.Dots) },
		Layer:  "other dots left",
		Identity: func(s DotState) uint64 {
			items, _ := p.DotsOf(s)
			return StateIdentity(m, s.At, items)
		},
		Scene: func(path []DotState) scene.Scene {
			last := path[len(path)-1]
			s := p.Position(last)
			route := scene.Path{Role: scene.Route, Points: xslices.Map(path, func(step DotState) scene.Point { return m.Cell(step.At).Point() })}
			for move := range rules.Stop {
				if len(path) > 1 && path[len(path)-2].At+m.Strides[move] == last.At {
					s.Heading = move
				}
			}
			out := s.Scene()
			out.Paths = []scene.Path{route}
			out.Facts = nil
			if m.CapsuleCost == 0 { // free capsules are no part of the search, and are not drawn
				out.Legend = out.Legend[:2]
			}
			out.Legend = append(out.Legend, scene.Key{Role: scene.Route, Text: "path"})
			return out
		},
	}
}

// LowerBound is as for audit.Bounded.
func (p *DotProblem) LowerBound(s DotState) float64 {
	return float64(p.distances.nearestPlusTree(s.At, &p.Sets[s.Dots]))
}

// LayerSeed is for the hashes by which a lens tells states apart.
var LayerSeed = maphash.MakeSeed()
