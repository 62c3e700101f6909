package pacman

import (
	"hash/maphash"
	"sync/atomic"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

// stop is a state of the search for every dot: where Pacman is, which dots are left and,
// if they cost points, which capsules. The score is no part of it, or no state would ever repeat.
type stop struct {
	at   spot
	dots int32 // the number of a dotSet
}

// dotSet is a set of dots left. A search makes each set once and numbers it, so a
// state is one word however many dots there are.
type dotSet struct {
	items itemSet // the dots
	left  itemSet // the dots, and the capsules that cost points
	count int32
	key   int32 // its number, or that of an earlier set which the search does not tell from it
	tree  int32 // the length of its spanning tree, or -1 until that is asked for
}

// dotProblem is the search for a way over every dot. It takes no notice of ghosts,
// nor of capsules that are free. It is for one search at a time.
type dotProblem struct {
	maze    *Maze
	start   stop
	sets    []dotSet
	numbers map[itemSet]int32
	// byDots is set for a search that does not go by cost, to which the capsules left make no
	// difference. It has the number of the first set with the same dots.
	byDots map[itemSet]int32
	// shared is the whole array behind sets, for a screen to read during the search.
	shared  atomic.Pointer[[]dotSet]
	scratch []byte

	heuristic func(spot, *dotSet) int32 // a number of steps
	ruler     *ruler
	// dotDiscount is added to the cost of every step that eats no dot. Each plan
	// eats all the dots, so the best plans stay the best.
	dotDiscount int32
}

func newDotProblem(s State, heuristic string, byScore bool) *dotProblem {
	p := &dotProblem{maze: s.maze, numbers: map[itemSet]int32{}, scratch: []byte(s.maze.scoring(s.items)), ruler: &ruler{maze: s.maze}}
	p.start = stop{s.pacman, p.number(s.dots)}
	p.heuristic = p.ruler.heuristic(heuristic)
	if byScore {
		p.dotDiscount = dotPoints
	}
	return p
}

// suit makes states that differ only in their capsules one, if the algorithm does not go by cost.
// It is for a problem whose search has not begun.
func (p *dotProblem) suit(a search.Algorithm) {
	goesByCost := a == search.UCS || a == search.AStar || a == search.IDAStar
	if !goesByCost && p.maze.capsuleCost > 0 {
		p.byDots = map[itemSet]int32{p.sets[p.start.dots].items: p.start.dots}
	}
}

// number returns the number of the set whose bits are in p.scratch.
func (p *dotProblem) number(count int32) int32 {
	n, known := p.numbers[itemSet(p.scratch)]
	if known {
		return n
	}
	n, moved := int32(len(p.sets)), len(p.sets) == cap(p.sets)
	left := itemSet(p.scratch)
	set := dotSet{items: p.maze.dotsAmong(left), left: left, count: count, key: n, tree: -1}
	if first, met := p.byDots[set.items]; met {
		set.key = first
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
func (p *dotProblem) dotsOf(s stop) (itemSet, int32) {
	set := &(*p.shared.Load())[s.dots]
	return set.left, set.count
}

// position returns a state of the search as a position of the game, with a score of 0.
func (p *dotProblem) position(s stop) State {
	items, dots := p.dotsOf(s)
	return p.maze.position(s.at, items, dots)
}

func (p *dotProblem) Start() stop        { return p.start }
func (p *dotProblem) Key(s stop) uint64  { return uint64(p.sets[s.dots].key)<<32 | uint64(s.at) }
func (p *dotProblem) IsGoal(s stop) bool { return p.sets[s.dots].count == 0 }

func (p *dotProblem) Successors(s stop, into []search.Step[stop]) []search.Step[stop] {
	m, set := p.maze, p.sets[s.dots]
	for exits := m.exits[s.at]; exits != 0; exits &= exits - 1 {
		move := exits.first()
		next, cost := stop{s.at + m.strides[move], s.dots}, 1+p.dotDiscount
		if item := m.itemAt[next.at]; set.left.has(item) {
			copy(p.scratch, set.left)
			p.scratch[item/8] &^= 1 << (item % 8)
			if int(item) < m.dots {
				next.dots, cost = p.number(set.count-1), 1
			} else {
				next.dots, cost = p.number(set.count), cost*(1+m.capsuleCost) // it is worth so many steps
			}
		}
		into = append(into, search.Step[stop]{State: next, Action: int32(move), Cost: float64(cost)})
	}
	return into
}

// Estimate prices the heuristic's steps: one for each dot is cheap, the others are not.
func (p *dotProblem) Estimate(s stop) float64 {
	set := &p.sets[s.dots]
	steps := p.heuristic(s.at, set)
	return float64(steps + p.dotDiscount*max(0, steps-set.count))
}

func (p *dotProblem) Bytes() int64 {
	const perSet = 96 // the set itself and its entry in the map, with room to grow
	return int64(len(p.sets))*int64(perSet+len(p.scratch)) + p.ruler.bytes()
}

// identity hashes a state of the search, which one search numbers otherwise than the next.
func (m *Maze) identity(at spot, items itemSet) uint64 {
	type state struct {
		at   spot
		left itemSet
	}
	return maphash.Comparable(layerSeed, state{at, m.scoring(items)})
}

// label names a state of a search. A capsule that has been paid for sets it apart from its namesakes.
func (m *Maze) label(at spot, items itemSet, dots int32) string {
	label := m.cell(at).String() + " " + lens.Plural(dots, "dot") + " left"
	if m.capsuleCost == 0 {
		return label
	}
	if eaten := len(m.items) - m.dots - m.capsulesAmong(items); eaten > 0 {
		label += ", " + lens.Plural(eaten, "capsule") + " eaten"
	}
	return label
}

// adapter shows the states of the search.
func (p *dotProblem) adapter(heuristic string) lens.SearchAdapter[stop] {
	m := p.maze
	return lens.SearchAdapter[stop]{
		Heuristic: heuristicTitles[heuristic],
		Label: func(s stop) string {
			items, count := p.dotsOf(s)
			return m.label(s.at, items, count)
		},
		Action: func(_ stop, action int32) string { return Move(action).String() },
		Place:  func(s stop) (scene.Point, uint64) { return m.cell(s.at).point(), uint64(s.dots) },
		Layer:  "other dots left",
		Identity: func(s stop) uint64 {
			items, _ := p.dotsOf(s)
			return m.identity(s.at, items)
		},
		Scene: func(path []stop) scene.Scene {
			last := path[len(path)-1]
			s := p.position(last)
			route := scene.Path{Role: scene.Route}
			for _, step := range path {
				route.Points = append(route.Points, m.cell(step.at).point())
			}
			for move := range Stop {
				if len(path) > 1 && path[len(path)-2].at+m.strides[move] == last.at {
					s.heading = move
				}
			}
			out := s.scene()
			out.Paths, out.Facts = []scene.Path{route}, nil
			if m.capsuleCost == 0 { // free capsules are no part of the search, and are not drawn
				out.Legend = out.Legend[:2]
			}
			out.Legend = append(out.Legend, scene.Key{Role: scene.Route, Text: "path"})
			return out
		},
	}
}
