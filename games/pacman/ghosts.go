package pacman

import (
	"cmp"
	"math/rand/v2"
)

// The names of the ghosts' policies.
const (
	dumby      = "dumby"
	greedy     = "greedy"
	smarty     = "smarty"
	rightrandy = "rightrandy"
	eastrandy  = "eastrandy"
)

// policy is how the ghosts of a game choose their moves.
type policy struct {
	name     string
	eastBias float64 // of rightrandy and eastrandy
}

func (p policy) random() bool { return p.name == rightrandy || p.name == eastrandy }

// choose returns the move of a ghost, counted from 0. Only a random one draws from world.
func (p policy) choose(s State, i int, world *rand.Rand) Move {
	legal := s.legal(i + 1)
	switch {
	case p.name == rightrandy:
		return draw(eastward(legal, p.eastBias), world)
	case p.name == eastrandy:
		return draw(eastOrElse(legal, p.eastBias), world)
	case p.name == dumby:
		return turnLeft(s.ghosts[i].heading, legal)
	case p.name == smarty && s.ghosts[i].scared == 0:
		return hunt(s, i)
	}
	return closeIn(s, i)
}

// turnLeft is dumby: left if it can, else straight on, right or back.
func turnLeft(heading Move, legal moveSet) Move {
	if heading == Stop {
		heading = North
	}
	for _, m := range [...]Move{leftOf[heading], heading, reverseOf[leftOf[heading]], reverseOf[heading]} {
		if legal.has(m) {
			return m
		}
	}
	return Stop
}

// closeIn is greedy: the move that lands nearest to Pacman as the crow flies, or
// farthest when the ghost is scared.
func closeIn(s State, i int) Move {
	g, best, least := s.ghosts[i], Stop, 0
	for m := range s.legal(i + 1).all() {
		distance := manhattan(g.landing(m), s.pacmanDoubled())
		if g.scared > 0 {
			distance = -distance
		}
		if best == Stop || distance < least {
			best, least = m, distance
		}
	}
	return best
}

// eastward is rightrandy's probability of each move.
func eastward(legal moveSet, bias float64) (chances [Stop + 1]float64) {
	if !legal.has(East) {
		bias = 0
	}
	for m := range legal.all() {
		chances[m] = (1 - bias) / float64(legal.count())
	}
	chances[East] += bias
	return chances
}

// eastOrElse is eastrandy's probability of each move: East has the bias, and the others share the rest.
func eastOrElse(legal moveSet, bias float64) (chances [Stop + 1]float64) {
	others := legal.without(East)
	if others == 0 || others == legal {
		return eastward(legal, 0)
	}
	for m := range others.all() {
		chances[m] = (1 - bias) / float64(others.count())
	}
	chances[East] = bias
	return chances
}

func draw(chances [Stop + 1]float64, world *rand.Rand) Move {
	left, last := world.Float64(), Stop
	for m, chance := range chances {
		if chance > 0 {
			if last, left = Move(m), left-chance; left < 0 {
				break
			}
		}
	}
	return last
}

// route is the end of a way that a ghost could take.
type route struct {
	at             spot
	heading, first Move
	beenHome       bool
}

func (m *Maze) extend(r route, move Move) route {
	r.at, r.heading = r.at+m.strides[move], move
	if r.first == Stop {
		r.first = move
	}
	return r
}

// hunt is smarty. The course meant it to follow a shortest path, but its search
// has no visited set and treats the ghost's home cell specially. Scores depend on
// that, so it is kept.
func hunt(s State, i int) Move {
	const patience = 50 // entries for each floor cell, after which the course's would hang
	m, g := s.maze, s.ghosts[i]
	r := route{at: m.spot(g.cell()), heading: g.heading, first: Stop}
	if r.at == s.pacman || m.exits[r.at] == 0 {
		return s.legal(i + 1).first()
	}
	home, start := cmp.Or(g.home, r.at), r
	queue, head, waiting := append(make([]route, 0, 64), r), 0, make([]bool, len(m.wall))
	for taken := 0; head < len(queue); taken++ {
		if taken == patience*m.floor {
			if move := m.shortestRoute(start, s.pacman); move != Stop {
				return move
			}
			return closeIn(s, i)
		}
		if head > cap(queue)/2 { // millions may pass through, so the room of those taken is used again
			queue, head = queue[:copy(queue, queue[head:])], 0
		}
		r, head = queue[head], head+1
		if waiting[r.at] = false; r.at == s.pacman {
			break
		}
		r.beenHome = r.beenHome || r.at == home
		for move := range m.ghostMoves(r.at, r.heading).all() {
			switch next := m.extend(r, move); {
			case waiting[next.at], next.at == home && next.beenHome:
			case next.at == home: // it goes first, in the place that r has left
				head--
				waiting[next.at], queue[head] = true, next
			default:
				waiting[next.at], queue = true, append(queue, next)
			}
		}
	}
	return r.first
}

// shortestRoute returns the first move of a shortest way to a cell for a ghost,
// which cannot reverse, or Stop if there is none.
func (m *Maze) shortestRoute(from route, to spot) Move {
	seen := make([]moveSet, len(m.wall))
	for queue := []route{from}; len(queue) > 0; queue = queue[1:] {
		r := queue[0]
		if r.at == to {
			return r.first
		}
		for move := range m.ghostMoves(r.at, r.heading).all() {
			if next := m.extend(r, move); !seen[next.at].has(move) {
				seen[next.at], queue = seen[next.at].with(move), append(queue, next)
			}
		}
	}
	return Stop
}
