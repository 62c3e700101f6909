// Package rules has Pacman's mazes, positions and ghosts, and what an agent sees of them.
package rules

import (
	"encoding/binary"
	"slices"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/xslices"
)

// The points, and how many of its own moves a ghost stays scared.
const (
	StepPoints  = -1
	DotPoints   = 10
	WinPoints   = 500
	GhostPoints = 200
	LossPoints  = -500
	scaredMoves = 40
)

// State is a position. It is a value: a move returns a new one and leaves the old
// as it was. It is what an agent finds in games.Turn.View.
//
// Agent 0 is Pacman, and the ghosts are agents 1, 2 and so on.
type State struct {
	maze        *Maze
	GhostStates []GhostState // shared between states, so never changed in place
	Items       ItemSet      // the dots and capsules left
	At          Spot
	DotsLeft    int32
	Points      int32
	Heading     Move
	won         bool
	lost        bool
	MayReverse  bool // ghosts may reverse
}

// GhostState has its coordinates doubled, as a scared one moves by halves.
type GhostState struct {
	X2, Y2  int16
	Heading Move
	Scared  uint8
	Home    Spot // where it first moved unafraid, or 0 before that; smarty's search depends on it
}

// Ghost is what can be seen of a ghost.
type Ghost struct {
	X, Y    float64 // halves, when it is between two cells
	Heading Move
	Scared  int // how many more moves it stays harmless
}

// Start returns the first position, with at most the given number of the maze's ghosts.
func (m *Maze) Start(ghosts int) State {
	s := State{maze: m, Items: allItems(len(m.Items)), At: m.PacmanStart, DotsLeft: int32(m.DotCount), Heading: Stop}
	for _, at := range m.GhostStarts[:max(0, min(ghosts, len(m.GhostStarts)))] {
		s.GhostStates = append(s.GhostStates, m.GhostAt(at))
	}
	return s
}

// GhostAt returns a ghost that stands in a cell and has not moved yet.
func (m *Maze) GhostAt(at Spot) GhostState {
	c := m.Cell(at)
	return GhostState{X2: int16(2 * c.X), Y2: int16(2 * c.Y), Heading: Stop}
}

func (g GhostState) doubled() Cell { return Cell{int(g.X2), int(g.Y2)} }

// Cell returns the ghost's cell. Between two, it is the one to the West or South.
func (g GhostState) Cell() Cell { return Cell{int(g.X2) / 2, int(g.Y2) / 2} }

// Maze returns the maze that the position is in.
func (s State) Maze() *Maze { return s.maze }

// Pacman returns Pacman's cell.
func (s State) Pacman() Cell { return s.maze.Cell(s.At) }

// Ghosts returns the ghosts in the order they move.
func (s State) Ghosts() []Ghost {
	return xslices.Map(s.GhostStates, func(g GhostState) Ghost { return Ghost{float64(g.X2) / 2, float64(g.Y2) / 2, g.Heading, int(g.Scared)} })
}

// Dots returns the dots left, ordered by x and then y.
func (s State) Dots() []Cell { return s.itemCells(0, s.maze.DotCount) }

// Capsules returns the capsules left, ordered by x and then y.
func (s State) Capsules() []Cell { return s.itemCells(s.maze.DotCount, len(s.maze.Items)) }

func (s State) itemCells(from, to int) []Cell {
	var cells []Cell
	for item := from; item < to; item++ {
		if s.Items.Has(int32(item)) {
			cells = append(cells, s.maze.Cell(s.maze.Items[item]))
		}
	}
	return cells
}

// Score returns the points so far.
func (s State) Score() int { return int(s.Points) }

// Won reports whether Pacman has eaten the last dot.
func (s State) Won() bool { return s.won }

// Lost reports whether a ghost has caught Pacman.
func (s State) Lost() bool { return s.lost }

// Over reports whether the game is won or lost.
func (s *State) Over() bool { return s.won || s.lost }

// Legal returns an agent's legal moves, in the game's order. Pacman may always
// Stop, a ghost only if it is walled in. A finished game has no legal moves.
func (s State) Legal(agent int) []Move { return slices.Collect(s.LegalSet(agent).All()) }

// LegalSet is Legal as a set, which needs no allocation.
func (s *State) LegalSet(agent int) MoveSet {
	switch {
	case s.Over() || agent < 0 || agent > len(s.GhostStates):
		return 0
	case agent == 0:
		return s.maze.Exits[s.At].With(Stop)
	}
	g := s.GhostStates[agent-1]
	if (g.X2|g.Y2)&1 != 0 {
		return MoveSet(0).With(g.Heading)
	}
	if s.MayReverse {
		g.Heading = Stop
	}
	return s.maze.ghostMoves(s.maze.Spot(g.Cell()), g.Heading)
}

// ghostMoves returns the moves out of a cell for a ghost, which turns back only in a dead end.
func (m *Maze) ghostMoves(at Spot, heading Move) MoveSet {
	if m.Exits[at] == 0 {
		return MoveSet(0).With(Stop)
	}
	if onward := m.Exits[at].Without(reverseOf[heading]); onward != 0 {
		return onward
	}
	return m.Exits[at]
}

// Next returns the position after one agent's move, and whether the move is legal.
// It is for the caller to keep to the order of turns: Pacman, then each ghost.
func (s State) Next(agent int, m Move) (State, bool) {
	if !s.LegalSet(agent).Has(m) {
		return s, false
	}
	s.Apply(agent, m)
	return s, true
}

// Apply plays a legal move.
func (s *State) Apply(agent int, m Move) {
	if agent == 0 {
		s.movePacman(m)
	} else {
		s.moveGhost(agent-1, m)
	}
}

func (s *State) movePacman(m Move) {
	s.At += s.maze.Strides[m]
	s.Points += StepPoints
	if m != Stop {
		s.Heading = m
	}
	if item := s.maze.ItemAt[s.At]; s.Items.Has(item) {
		s.eat(item)
	}
	for i := range s.GhostStates {
		s.collide(i)
	}
}

func (s *State) eat(item int32) {
	s.Items = s.Items.Without(item)
	if int(item) >= s.maze.DotCount {
		s.Points -= s.maze.CapsuleCost
		s.ownGhosts()
		for i := range s.GhostStates {
			s.GhostStates[i].Scared = scaredMoves
		}
		return
	}
	s.Points += DotPoints
	s.DotsLeft--
	if s.DotsLeft == 0 {
		s.Points += WinPoints
		s.won = true
	}
}

// ownGhosts gives the position a copy of its ghosts, to change.
func (s *State) ownGhosts() {
	own := make([]GhostState, len(s.GhostStates))
	copy(own, s.GhostStates)
	s.GhostStates = own
}

func (s *State) moveGhost(i int, m Move) {
	s.ownGhosts()
	g := &s.GhostStates[i]
	if g.Scared == 0 && g.Home == 0 {
		g.Home = s.maze.Spot(g.Cell())
	}
	to := g.landing(m)
	g.X2, g.Y2 = int16(to.X), int16(to.Y)
	if m != Stop {
		g.Heading = m
	}
	if g.Scared == 1 { // it is about to move by whole cells again
		g.X2, g.Y2 = (g.X2+1)&^1, (g.Y2+1)&^1
	}
	if g.Scared > 0 {
		g.Scared--
	}
	s.collide(i)
}

// landing returns the doubled coordinates to which a move takes the ghost.
func (g GhostState) landing(m Move) Cell {
	stride := 2
	if g.Scared > 0 {
		stride = 1
	}
	return Cell{int(g.X2) + stride*Offsets[m].X, int(g.Y2) + stride*Offsets[m].Y}
}

func (s *State) pacmanDoubled() Cell {
	c := s.maze.Cell(s.At)
	return Cell{2 * c.X, 2 * c.Y}
}

// collide settles a contact, if Pacman is within half a cell of a ghost.
func (s *State) collide(i int) {
	switch g := s.GhostStates[i]; {
	case Manhattan(g.doubled(), s.pacmanDoubled()) > 1:
	case g.Scared > 0:
		s.Points += GhostPoints
		s.ownGhosts()
		s.GhostStates[i] = s.maze.GhostAt(s.maze.GhostStarts[i])
		s.GhostStates[i].Home = g.Home
	case !s.won:
		s.Points += LossPoints
		s.lost = true
	}
}

// Position returns a position without ghosts, and with a score of 0.
func (m *Maze) Position(at Spot, items ItemSet, dots int32) State {
	return State{maze: m, At: at, Items: items, DotsLeft: dots, Heading: Stop}
}

// WithoutGhosts returns the position without its ghosts, in a maze with the same walls and items.
func (s State) WithoutGhosts(m *Maze) State {
	s.maze = m
	s.GhostStates = nil
	return s
}

// Outcome returns how the game ended, or "" if it goes on.
func (s *State) Outcome() games.Outcome {
	switch {
	case s.won:
		return games.Win
	case s.lost:
		return games.Loss
	}
	return ""
}

// SetOutcome marks the position as won, lost or neither.
func (s *State) SetOutcome(outcome games.Outcome) {
	s.won = outcome == games.Win
	s.lost = outcome == games.Loss
}

// DotDistances returns how far each cell is from the nearest dot, or unreached.
func (s State) DotDistances() []int32 {
	return s.maze.flood("", xslices.Map(s.Dots(), s.maze.Spot)...)
}

// BestFinalScore returns the score if the game were won with no further step: every dot
// eaten, and every ghost once for each time it is scared.
func (s *State) BestFinalScore() int32 {
	if s.Over() {
		return s.Points
	}
	scared := xslices.Count(s.GhostStates, func(g GhostState) bool { return g.Scared > 0 })
	meals := scared + len(s.GhostStates)*s.maze.CapsulesAmong(s.Items)
	return s.Points + DotPoints*s.DotsLeft + WinPoints + GhostPoints*int32(meals)
}

// MovesWithoutStop returns Pacman's moves without Stop, unless he is walled in.
func (s *State) MovesWithoutStop() MoveSet {
	if exits := s.maze.Exits[s.At]; exits != 0 {
		return exits
	}
	return s.LegalSet(0)
}

// PositionKey is all of a position that bears on its future. The score is no part of
// it; the ghosts' headings are, as they decide which moves are legal.
type PositionKey struct {
	Pacman, mover int32
	over          bool
	FirstGhost    GhostState
	otherGhosts   string
	Items         ItemSet
}

// Key returns the key of the position with an agent to move. A ghost's home
// matters only to smarty, so it counts only if withHomes.
func (s *State) Key(mover int32, withHomes bool) PositionKey {
	key := PositionKey{Pacman: s.At, mover: mover, over: s.Over(), Items: s.Items}
	others := make([]byte, 0, 64)
	for i, g := range s.GhostStates {
		if !withHomes {
			g.Home = 0
		}
		if i == 0 {
			key.FirstGhost = g
			continue
		}
		others = binary.LittleEndian.AppendUint32(others, uint32(g.X2)<<16|uint32(g.Y2))
		others = binary.LittleEndian.AppendUint32(append(others, byte(g.Heading), g.Scared), uint32(g.Home))
	}
	key.otherGhosts = string(others)
	return key
}
