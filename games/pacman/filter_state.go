package pacman

import "slices"

// filterState is a position of the filter project.
type filterState struct {
	known  State         // Pacman, the items and the score; it has no ghosts
	ghosts []edibleGhost // shared between states, so never changed in place
}

// edibleGhost moves by whole cells, may turn back, and stays eaten.
type edibleGhost struct {
	at      Cell
	heading Move
	eaten   bool
	// edible is for how many more of its moves it can be eaten. That is forEver unless the maze
	// has a capsule, which in the course's engine cuts the time to that of any scared ghost.
	edible int
}

const forEver = -1

// eatenCell is where the course's engine puts an eaten ghost. The sensor goes on measuring to it.
var eatenCell = Cell{-10, -10}

func (s *filterState) eaten() []bool {
	eaten := make([]bool, len(s.ghosts))
	for i, g := range s.ghosts {
		eaten[i] = g.eaten
	}
	return eaten
}

// left returns how many ghosts have not been eaten.
func (s *filterState) left() (count int) {
	for _, g := range s.ghosts {
		if !g.eaten {
			count++
		}
	}
	return count
}

// ghostChances returns the probability of each move of a ghost, counted from 0.
func (s *filterState) ghostChances(i int, away float64) [Stop + 1]float64 {
	g, m := s.ghosts[i], s.known.maze
	var legal moveSet
	if !g.eaten {
		legal = m.exits[m.spot(g.at)]
	}
	edibleOnArrival := g.edible == forEver || g.edible > 1
	return fleeing{away: away, ontoIsAway: edibleOnArrival}.chances(g.at, s.known.Pacman(), legal)
}

// movePacman plays a legal move.
func (s *filterState) movePacman(move Move) {
	before := s.known
	s.known.movePacman(move)
	s.ghosts = slices.Clone(s.ghosts)
	ateCapsule := s.known.items != before.items && s.known.dots == before.dots
	for i := range s.ghosts {
		if ateCapsule {
			s.ghosts[i].edible = scaredMoves
		}
		s.meet(i)
	}
}

// moveGhost plays a legal move.
func (s *filterState) moveGhost(i int, move Move) {
	s.ghosts = slices.Clone(s.ghosts)
	g := &s.ghosts[i]
	if move != Stop {
		g.at, g.heading = g.at.after(move), move
	}
	if g.edible > 0 {
		g.edible--
	}
	s.meet(i)
}

// meet settles a contact, if a ghost is on Pacman's cell. The list of ghosts must be the state's own.
func (s *filterState) meet(i int) {
	g := &s.ghosts[i]
	switch {
	case g.at != s.known.Pacman():
	case g.edible != 0:
		g.at, g.heading, g.eaten = eatenCell, Stop, true
		s.known.score += ghostPoints
		if s.left() == 0 {
			s.known.score += winPoints
			s.known.won = true
		}
	case !s.known.won:
		s.known.score += lossPoints
		s.known.lost = true
	}
}

// distance returns the true distance from Pacman to a ghost.
func (s *filterState) distance(i int) int { return manhattan(s.known.Pacman(), s.ghosts[i].at) }
