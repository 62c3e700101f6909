package pacman

import (
	"slices"

	"github.com/frontier/frontier/games"
)

// The points, and how many of its own moves a ghost stays scared.
const (
	stepPoints  = -1
	dotPoints   = 10
	winPoints   = 500
	ghostPoints = 200
	lossPoints  = -500
	scaredMoves = 40
)

// State is a position. It is a value: a move returns a new one and leaves the old
// as it was. It is what an agent finds in games.Turn.View.
//
// Agent 0 is Pacman, and the ghosts are agents 1, 2 and so on.
type State struct {
	maze    *Maze
	ghosts  []ghost // shared between states, so never changed in place
	items   itemSet // the dots and capsules left
	pacman  spot
	dots    int32
	score   int32
	heading Move
	won     bool
	lost    bool
	roaming bool // ghosts may reverse
}

// ghost has its coordinates doubled, as a scared one moves by halves.
type ghost struct {
	x2, y2  int16
	heading Move
	scared  uint8
	home    spot // where it first moved unafraid, or 0 before that; smarty's search depends on it
}

// Ghost is what can be seen of a ghost.
type Ghost struct {
	X, Y    float64 // halves, when it is between two cells
	Heading Move
	Scared  int // how many more moves it stays harmless
}

// Start returns the first position, with at most the given number of the maze's ghosts.
func (m *Maze) Start(ghosts int) State {
	s := State{maze: m, items: allItems(len(m.items)), pacman: m.pacman, dots: int32(m.dots), heading: Stop}
	for _, at := range m.ghosts[:max(0, min(ghosts, len(m.ghosts)))] {
		s.ghosts = append(s.ghosts, m.ghostAt(at))
	}
	return s
}

func (m *Maze) ghostAt(at spot) ghost {
	c := m.cell(at)
	return ghost{x2: int16(2 * c.X), y2: int16(2 * c.Y), heading: Stop}
}

func (g ghost) doubled() Cell { return Cell{int(g.x2), int(g.y2)} }
func (g ghost) cell() Cell    { return Cell{int(g.x2) / 2, int(g.y2) / 2} }

// Maze returns the maze that the position is in.
func (s State) Maze() *Maze { return s.maze }

// Pacman returns Pacman's cell.
func (s State) Pacman() Cell { return s.maze.cell(s.pacman) }

// Ghosts returns the ghosts in the order they move.
func (s State) Ghosts() []Ghost {
	ghosts := make([]Ghost, len(s.ghosts))
	for i, g := range s.ghosts {
		ghosts[i] = Ghost{float64(g.x2) / 2, float64(g.y2) / 2, g.heading, int(g.scared)}
	}
	return ghosts
}

// Dots returns the dots left, ordered by x and then y.
func (s State) Dots() []Cell { return s.left(0, s.maze.dots) }

// Capsules returns the capsules left, ordered by x and then y.
func (s State) Capsules() []Cell { return s.left(s.maze.dots, len(s.maze.items)) }

func (s State) left(from, to int) []Cell {
	var cells []Cell
	for item := from; item < to; item++ {
		if s.items.has(int32(item)) {
			cells = append(cells, s.maze.cell(s.maze.items[item]))
		}
	}
	return cells
}

// Score returns the points so far.
func (s State) Score() int { return int(s.score) }

// Won reports whether Pacman has eaten the last dot.
func (s State) Won() bool { return s.won }

// Lost reports whether a ghost has caught Pacman.
func (s State) Lost() bool { return s.lost }

func (s *State) over() bool { return s.won || s.lost }

// Legal returns an agent's legal moves, in the game's order. Pacman may always
// Stop, a ghost only if it is walled in. A finished game has no legal moves.
func (s State) Legal(agent int) []Move { return slices.Collect(s.legal(agent).all()) }

func (s *State) legal(agent int) moveSet {
	switch {
	case s.over() || agent < 0 || agent > len(s.ghosts):
		return 0
	case agent == 0:
		return s.maze.exits[s.pacman].with(Stop)
	}
	g := s.ghosts[agent-1]
	if (g.x2|g.y2)&1 != 0 {
		return moveSet(0).with(g.heading)
	}
	if s.roaming {
		g.heading = Stop
	}
	return s.maze.ghostMoves(s.maze.spot(g.cell()), g.heading)
}

// ghostMoves returns the moves out of a cell for a ghost, which turns back only in a dead end.
func (m *Maze) ghostMoves(at spot, heading Move) moveSet {
	if m.exits[at] == 0 {
		return moveSet(0).with(Stop)
	}
	if onward := m.exits[at].without(reverseOf[heading]); onward != 0 {
		return onward
	}
	return m.exits[at]
}

// Next returns the position after one agent's move, and whether the move is legal.
// It is for the caller to keep to the order of turns: Pacman, then each ghost.
func (s State) Next(agent int, m Move) (State, bool) {
	if !s.legal(agent).has(m) {
		return s, false
	}
	s.move(agent, m)
	return s, true
}

// move plays a legal move.
func (s *State) move(agent int, m Move) {
	if agent == 0 {
		s.movePacman(m)
	} else {
		s.moveGhost(agent-1, m)
	}
}

func (s *State) movePacman(m Move) {
	s.pacman += s.maze.strides[m]
	s.score += stepPoints
	if m != Stop {
		s.heading = m
	}
	if item := s.maze.itemAt[s.pacman]; s.items.has(item) {
		s.eat(item)
	}
	for i := range s.ghosts {
		s.meet(i)
	}
}

func (s *State) eat(item int32) {
	s.items = s.items.without(item)
	if int(item) >= s.maze.dots {
		s.score -= s.maze.capsuleCost
		s.ownGhosts()
		for i := range s.ghosts {
			s.ghosts[i].scared = scaredMoves
		}
		return
	}
	s.score += dotPoints
	if s.dots--; s.dots == 0 {
		s.score += winPoints
		s.won = true
	}
}

// ownGhosts gives the position a copy of its ghosts, to change.
func (s *State) ownGhosts() {
	own := make([]ghost, len(s.ghosts))
	copy(own, s.ghosts)
	s.ghosts = own
}

func (s *State) moveGhost(i int, m Move) {
	s.ownGhosts()
	g := &s.ghosts[i]
	if g.scared == 0 && g.home == 0 {
		g.home = s.maze.spot(g.cell())
	}
	to := g.landing(m)
	g.x2, g.y2 = int16(to.X), int16(to.Y)
	if m != Stop {
		g.heading = m
	}
	if g.scared == 1 { // it is about to move by whole cells again
		g.x2, g.y2 = (g.x2+1)&^1, (g.y2+1)&^1
	}
	if g.scared > 0 {
		g.scared--
	}
	s.meet(i)
}

// landing returns the doubled coordinates to which a move takes the ghost.
func (g ghost) landing(m Move) Cell {
	stride := 2
	if g.scared > 0 {
		stride = 1
	}
	return Cell{int(g.x2) + stride*offsets[m].X, int(g.y2) + stride*offsets[m].Y}
}

func (s *State) pacmanDoubled() Cell {
	c := s.maze.cell(s.pacman)
	return Cell{2 * c.X, 2 * c.Y}
}

// meet settles a contact, if Pacman is within half a cell of a ghost.
func (s *State) meet(i int) {
	switch g := s.ghosts[i]; {
	case manhattan(g.doubled(), s.pacmanDoubled()) > 1:
	case g.scared > 0:
		s.score += ghostPoints
		s.ownGhosts()
		s.ghosts[i] = s.maze.ghostAt(s.maze.ghosts[i])
		s.ghosts[i].home = g.home
	case !s.won:
		s.score += lossPoints
		s.lost = true
	}
}

// position returns a position without ghosts, and with a score of 0.
func (m *Maze) position(at spot, items itemSet, dots int32) State {
	return State{maze: m, pacman: at, items: items, dots: dots, heading: Stop}
}

// withoutGhosts returns the position without its ghosts, in a maze with the same walls and items.
func (s State) withoutGhosts(m *Maze) State {
	s.maze = m
	s.ghosts = nil
	return s
}

// outcome returns how the game ended, or "" if it goes on.
func (s *State) outcome() games.Outcome {
	switch {
	case s.won:
		return games.Win
	case s.lost:
		return games.Loss
	}
	return ""
}

// setOutcome marks the position as won, lost or neither.
func (s *State) setOutcome(outcome games.Outcome) {
	s.won = outcome == games.Win
	s.lost = outcome == games.Loss
}
