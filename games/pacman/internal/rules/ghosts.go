package rules

import (
	"cmp"
	"math/rand/v2"
)

// The names of the ghosts' policies.
const (
	Dumby      = "dumby"
	Greedy     = "greedy"
	Smarty     = "smarty"
	Rightrandy = "rightrandy"
	Eastrandy  = "eastrandy"
)

// GhostPolicy is how the ghosts of a game choose their moves.
type GhostPolicy struct {
	Name     string
	EastBias float64 // of rightrandy and eastrandy
}

// Random reports whether the ghosts move by chance.
func (p GhostPolicy) Random() bool { return p.Name == Rightrandy || p.Name == Eastrandy }

// Choose returns the move of a ghost, counted from 0. Only a random one draws from world.
func (p GhostPolicy) Choose(s State, i int, world *rand.Rand) Move {
	legal := s.LegalSet(i + 1)
	switch {
	case p.Name == Rightrandy:
		return DrawMove(Eastward(legal, p.EastBias), world)
	case p.Name == Eastrandy:
		return DrawMove(eastOrElse(legal, p.EastBias), world)
	case p.Name == Dumby:
		return dumbyMove(s.GhostStates[i].Heading, legal)
	case p.Name == Smarty && s.GhostStates[i].Scared == 0:
		return smartyMove(s, i)
	}
	return greedyMove(s, i)
}

// dumbyMove is dumby: left if it can, else straight on, right or back.
func dumbyMove(heading Move, legal MoveSet) Move {
	if heading == Stop {
		heading = North
	}
	for _, m := range [...]Move{leftOf[heading], heading, reverseOf[leftOf[heading]], reverseOf[heading]} {
		if legal.Has(m) {
			return m
		}
	}
	return Stop
}

// greedyMove is greedy: the move that lands nearest to Pacman as the crow flies, or
// farthest when the ghost is scared.
func greedyMove(s State, i int) Move {
	g := s.GhostStates[i]
	best := Stop
	least := 0
	for m := range s.LegalSet(i + 1).All() {
		distance := Manhattan(g.landing(m), s.pacmanDoubled())
		if g.Scared > 0 {
			distance = -distance
		}
		if best == Stop || distance < least {
			best, least = m, distance
		}
	}
	return best
}

// Eastward is rightrandy's probability of each move.
func Eastward(legal MoveSet, bias float64) (chances [Stop + 1]float64) {
	if !legal.Has(East) {
		bias = 0
	}
	for m := range legal.All() {
		chances[m] = (1 - bias) / float64(legal.Count())
	}
	chances[East] += bias
	return chances
}

// eastOrElse is eastrandy's probability of each move: East has the bias, and the others share the rest.
func eastOrElse(legal MoveSet, bias float64) (chances [Stop + 1]float64) {
	others := legal.Without(East)
	if others == 0 || others == legal {
		return Eastward(legal, 0)
	}
	for m := range others.All() {
		chances[m] = (1 - bias) / float64(others.Count())
	}
	chances[East] = bias
	return chances
}

// DrawMove returns a move at random, by the chance of each.
func DrawMove(chances [Stop + 1]float64, world *rand.Rand) Move {
	left := world.Float64()
	last := Stop
	for m, chance := range chances {
		if chance > 0 {
			last = Move(m)
			left -= chance
			if left < 0 {
				break
			}
		}
	}
	return last
}

// route is the end of a way that a ghost could take.
type route struct {
	at             Spot
	heading, first Move
	beenHome       bool
}

func (m *Maze) extend(r route, move Move) route {
	r.at += m.Strides[move]
	r.heading = move
	if r.first == Stop {
		r.first = move
	}
	return r
}

// smartyMove is smarty. The course meant it to follow a shortest path, but its search
// has no visited set and treats the ghost's home cell specially. Scores depend on
// that, so it is kept.
func smartyMove(s State, i int) Move {
	const entriesPerCell = 50 // entries for each floor cell, after which the course's would hang
	m := s.maze
	g := s.GhostStates[i]
	r := route{at: m.Spot(g.Cell()), heading: g.Heading, first: Stop}
	if r.at == s.At || m.Exits[r.at] == 0 {
		return s.LegalSet(i + 1).First()
	}
	home := cmp.Or(g.Home, r.at)
	start := r
	queue := append(make([]route, 0, 64), r)
	head := 0
	waiting := make([]bool, len(m.IsWall))
	for taken := 0; head < len(queue); taken++ {
		if taken == entriesPerCell*m.FloorCount {
			if move := m.shortestRoute(start, s.At); move != Stop {
				return move
			}
			return greedyMove(s, i)
		}
		if head > cap(queue)/2 { // millions may pass through, so the room of those taken is used again
			queue = queue[:copy(queue, queue[head:])]
			head = 0
		}
		r = queue[head]
		head++
		waiting[r.at] = false
		if r.at == s.At {
			break
		}
		r.beenHome = r.beenHome || r.at == home
		for move := range m.ghostMoves(r.at, r.heading).All() {
			switch next := m.extend(r, move); {
			case waiting[next.at], next.at == home && next.beenHome:
			case next.at == home: // it goes first, in the place that r has left
				head--
				waiting[next.at] = true
				queue[head] = next
			default:
				waiting[next.at] = true
				queue = append(queue, next)
			}
		}
	}
	return r.first
}

// shortestRoute returns the first move of a shortest way to a cell for a ghost,
// which cannot reverse, or Stop if there is none.
func (m *Maze) shortestRoute(from route, to Spot) Move {
	seen := make([]MoveSet, len(m.IsWall))
	for queue := []route{from}; len(queue) > 0; queue = queue[1:] {
		r := queue[0]
		if r.at == to {
			return r.first
		}
		for move := range m.ghostMoves(r.at, r.heading).All() {
			if next := m.extend(r, move); !seen[next.at].Has(move) {
				seen[next.at] = seen[next.at].With(move)
				queue = append(queue, next)
			}
		}
	}
	return Stop
}
