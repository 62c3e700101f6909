package pacman

import (
	"hash/maphash"
	"sync/atomic"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/scene"
)

// dotState is a state of the search for every dot: where Pacman is, which dots are left and,
// if they cost points, which capsules. The score is no part of it, or no state would ever repeat.
type dotState struct {
	at   rules.Spot
	dots int32 // the number of a dotSet
}

// dotSet is a set of dots left. A search makes each set once and numbers it, so a
// state is one word however many dots there are.
type dotSet struct {
	items     rules.ItemSet // the dots
	left      rules.ItemSet // the dots, and the capsules that cost points
	count     int32
	canonical int32 // its number, or that of an earlier set which the search does not tell from it
	tree      int32 // the length of its spanning tree, or -1 until that is asked for
}

// dotProblem is the search for a way over every dot. It takes no notice of ghosts,
// nor of capsules that are free. It is for one search at a time.
type dotProblem struct {
	maze    *rules.Maze
	initial dotState
	sets    []dotSet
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

func newDotProblem(s rules.State, heuristic string, byScore bool) *dotProblem {
	p := &dotProblem{maze: s.Maze(), numbers: map[rules.ItemSet]int32{}, scratch: []byte(s.Maze().Scoring(s.Items)), distances: &mazeDistances{maze: s.Maze()}}
	p.initial = dotState{s.At, p.number(s.DotsLeft)}
	p.heuristic = p.distances.heuristic(heuristic)
	if byScore {
		p.dotDiscount = rules.DotPoints
	}
	return p
}

// mergeCapsuleStates makes states that differ only in their capsules one, if the algorithm does not go by cost.
// It is for a problem whose search has not begun.
func (p *dotProblem) mergeCapsuleStates(a search.Algorithm) {
	goesByCost := a == search.UCS || a == search.AStar || a == search.IDAStar
	if !goesByCost && p.maze.CapsuleCost > 0 {
		p.byDots = map[rules.ItemSet]int32{p.sets[p.initial.dots].items: p.initial.dots}
	}
}

// number returns the number of the set whose bits are in p.scratch.
func (p *dotProblem) number(count int32) int32 {
	n, known := p.numbers[rules.ItemSet(p.scratch)]
	if known {
		return n
	}
	n, moved := int32(len(p.sets)), len(p.sets) == cap(p.sets)
	left := rules.ItemSet(p.scratch)
	set := dotSet{items: p.maze.DotsAmong(left), left: left, count: count, canonical: n, tree: -1}
	if first, met := p.byDots[set.items]; met {
		set.canonical = first
	} else if p.byDots != nil {
		p.byDots[set.items] = n
	}
	p.sets = append(p.sets, set)
	p.numbers[left] = n
	if moved {
		whole := p.sets[:cap(p.sets)]
		p.shared.Store(&whole)
	}
	return n
}

// dotsOf returns the items left in a state, and how many of them are dots. Any goroutine may call it.
func (p *dotProblem) dotsOf(s dotState) (rules.ItemSet, int32) {
	set := &(*p.shared.Load())[s.dots]
	return set.left, set.count
}

// position returns a state of the search as a position of the game, with a score of 0.
func (p *dotProblem) position(s dotState) rules.State {
	items, dots := p.dotsOf(s)
	return p.maze.Position(s.at, items, dots)
}

func (p *dotProblem) Start() dotState { return p.initial }
func (p *dotProblem) Key(s dotState) uint64 {
	return uint64(p.sets[s.dots].canonical)<<32 | uint64(s.at)
}
func (p *dotProblem) IsGoal(s dotState) bool { return p.sets[s.dots].count == 0 }

func (p *dotProblem) Successors(s dotState, into []search.Step[dotState]) []search.Step[dotState] {
	m, set := p.maze, p.sets[s.dots]
	for exits := m.Exits[s.at]; exits != 0; exits &= exits - 1 {
		move := exits.First()
		next, cost := dotState{s.at + m.Strides[move], s.dots}, 1+p.dotDiscount
		if item := m.ItemAt[next.at]; set.left.Has(item) {
			copy(p.scratch, set.left)
			p.scratch[item/8] &^= 1 << (item % 8)
			if int(item) < m.DotCount {
				next.dots, cost = p.number(set.count-1), 1
			} else {
				next.dots, cost = p.number(set.count), cost*(1+m.CapsuleCost) // it is worth so many steps
			}
		}
		into = append(into, search.Step[dotState]{State: next, Action: int32(move), Cost: float64(cost)})
	}
	return into
}

// Estimate prices the heuristic's steps: one for each dot is cheap, the others are not.
func (p *dotProblem) Estimate(s dotState) float64 {
	set := &p.sets[s.dots]
	steps := p.heuristic(s.at, set)
	return float64(steps + p.dotDiscount*max(0, steps-set.count))
}

func (p *dotProblem) Bytes() int64 {
	const perSet = 96 // the set itself and its entry in the map, with room to grow
	return int64(len(p.sets))*int64(perSet+len(p.scratch)) + p.distances.bytes()
}

// stateIdentity hashes a state of the search, which one search numbers otherwise than the next.
func stateIdentity(m *rules.Maze, at rules.Spot, items rules.ItemSet) uint64 {
	type state struct {
		at   rules.Spot
		left rules.ItemSet
	}
	return maphash.Comparable(layerSeed, state{at, m.Scoring(items)})
}

// stateLabel names a state of a search. A capsule that has been paid for sets it apart from its namesakes.
func stateLabel(m *rules.Maze, at rules.Spot, items rules.ItemSet, dots int32) string {
	label := m.Cell(at).String() + " " + lens.Plural(dots, "dot") + " left"
	if m.CapsuleCost == 0 {
		return label
	}
	if eaten := len(m.Items) - m.DotCount - m.CapsulesAmong(items); eaten > 0 {
		label += ", " + lens.Plural(eaten, "capsule") + " eaten"
	}
	return label
}

// adapter shows the states of the search.
func (p *dotProblem) adapter(heuristic string) lens.SearchAdapter[dotState] {
	m := p.maze
	return lens.SearchAdapter[dotState]{
		Heuristic: heuristicTitles[heuristic],
		Label: func(s dotState) string {
			items, count := p.dotsOf(s)
			return stateLabel(m, s.at, items, count)
		},
		Action: func(_ dotState, action int32) string { return rules.Move(action).String() },
		Place:  func(s dotState) (scene.Point, uint64) { return m.Cell(s.at).Point(), uint64(s.dots) },
		Layer:  "other dots left",
		Identity: func(s dotState) uint64 {
			items, _ := p.dotsOf(s)
			return stateIdentity(m, s.at, items)
		},
		Scene: func(path []dotState) scene.Scene {
			last := path[len(path)-1]
			s := p.position(last)
			route := scene.Path{Role: scene.Route}
			for _, step := range path {
				route.Points = append(route.Points, m.Cell(step.at).Point())
			}
			for move := range rules.Stop {
				if len(path) > 1 && path[len(path)-2].at+m.Strides[move] == last.at {
					s.Heading = move
				}
			}
			out := s.Scene()
			out.Paths, out.Facts = []scene.Path{route}, nil
			if m.CapsuleCost == 0 { // free capsules are no part of the search, and are not drawn
				out.Legend = out.Legend[:2]
			}
			out.Legend = append(out.Legend, scene.Key{Role: scene.Route, Text: "path"})
			return out
		},
	}
}
