package pacman

import (
	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

// stop is a state of the search for every dot: where Pacman is and which dots are
// left. The score is no part of it, or no state would ever repeat.
type stop struct {
	at   spot
	dots *dotSet
}

// dotSet is a set of dots left. A search makes each set once, so a state is small
// and its key is one word, however many dots there are.
type dotSet struct {
	id    uint32
	count int32
	items itemSet
	tree  int32 // the length of its spanning tree, or -1 until that is asked for
}

// dotProblem is the search for a way over every dot. It takes no notice of ghosts
// or capsules. It is for one search at a time.
type dotProblem struct {
	maze      *Maze
	start     stop
	sets      map[itemSet]*dotSet
	scratch   []byte
	heuristic func(stop) int32 // a number of steps
	ruler     *ruler
	// dotDiscount is taken off the cost of a step onto a dot, and added to the
	// cost of every step. Each plan eats all the dots, so the best plans stay best.
	dotDiscount int32
}

func newDotProblem(s State, heuristic string, byScore bool) *dotProblem {
	p := &dotProblem{maze: s.maze, sets: map[itemSet]*dotSet{}, ruler: &ruler{maze: s.maze}}
	p.scratch = append(p.scratch, s.items...)
	for capsule := s.maze.dots; capsule < len(s.maze.items); capsule++ {
		p.scratch[capsule/8] &^= 1 << (capsule % 8)
	}
	p.start = stop{s.pacman, p.intern(s.dots)}
	p.heuristic = p.ruler.heuristic(heuristic)
	if byScore {
		p.dotDiscount = dotPoints
	}
	return p
}

// intern returns the set whose bits are in p.scratch.
func (p *dotProblem) intern(count int32) *dotSet {
	set := p.sets[itemSet(p.scratch)]
	if set == nil {
		set = &dotSet{id: uint32(len(p.sets)), count: count, items: itemSet(p.scratch), tree: -1}
		p.sets[set.items] = set
	}
	return set
}

func (p *dotProblem) Start() stop        { return p.start }
func (p *dotProblem) Key(s stop) uint64  { return uint64(s.dots.id)<<32 | uint64(s.at) }
func (p *dotProblem) IsGoal(s stop) bool { return s.dots.count == 0 }

func (p *dotProblem) Successors(s stop, into []search.Step[stop]) []search.Step[stop] {
	m := p.maze
	exits := m.exits[s.at]
	for move := range Stop {
		if !exits.has(move) {
			continue
		}
		next, cost := stop{s.at + m.strides[move], s.dots}, 1+p.dotDiscount
		if item := m.itemAt[next.at]; s.dots.items.has(item) {
			copy(p.scratch, s.dots.items)
			p.scratch[item/8] &^= 1 << (item % 8)
			next.dots, cost = p.intern(s.dots.count-1), 1
		}
		into = append(into, search.Step[stop]{State: next, Action: int32(move), Cost: float64(cost)})
	}
	return into
}

// Estimate prices the heuristic's steps: one for each dot is cheap, the others are not.
func (p *dotProblem) Estimate(s stop) float64 {
	steps := p.heuristic(s)
	return float64(steps + p.dotDiscount*max(0, steps-s.dots.count))
}

func (p *dotProblem) Bytes() int64 {
	const perSet = 96 // the set itself, and its entry in the map
	return int64(len(p.sets))*int64(perSet+len(p.scratch)) + p.ruler.bytes()
}

// searchAdapter shows the states of a search that starts from a position.
func searchAdapter(from State, heuristic string) lens.SearchAdapter[stop] {
	m := from.maze
	return lens.SearchAdapter[stop]{
		Heuristic: heuristicTitles[heuristic],
		Label:     func(s stop) string { return m.cell(s.at).String() + " " + lens.Plural(s.dots.count, "dot") + " left" },
		Action:    func(_ stop, action int32) string { return Move(action).String() },
		Place:     func(s stop) (scene.Point, uint64) { return m.cell(s.at).point(), uint64(s.dots.id) },
		Layer:     "other dots left",
		Scene: func(path []stop) scene.Scene {
			last := path[len(path)-1]
			s := State{maze: m, items: last.dots.items, pacman: last.at, dots: last.dots.count, heading: from.heading}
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
			out.Legend = append(out.Legend[:2], scene.Key{Role: scene.Route, Text: "path"})
			return out
		},
	}
}
