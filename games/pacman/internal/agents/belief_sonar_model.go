package agents

import (
	"cmp"
	"sync"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/scene"
)

// GhostModel is what a filter takes a ghost and the sonar to be: rightrandy, free
// to reverse, and a reading drawn evenly from the square around it.
type GhostModel struct {
	*CellSpace
	prior  []float64
	w      int
	chance float64 // of each reading in the square

	moves, slowMoves [][]belief.Transition
	// Slow is for ghosts that are scared. They move by halves, which the model
	// takes for staying put half of the time.
	Slow bool
}

// NewGhostModel returns the model of a ghost that can enter any cell that is not blocked.
func NewGhostModel(m *rules.Maze, w int, eastBias float64, blocked func(rules.Cell) bool) *GhostModel {
	g := &GhostModel{CellSpace: NewCellSpace(m, blocked), w: w, chance: 1 / float64((2*w+1)*(2*w+1))}
	g.prior = make([]float64, len(g.Cells))
	for state, c := range g.Cells {
		if m.Spot(c) != m.PacmanStart {
			g.prior[state] = 1 / float64(len(g.Cells)-1)
		}
		moves := g.movesFrom(c, eastBias, blocked)
		slow := []belief.Transition{{To: state, P: 0.5}}
		for _, t := range moves {
			slow = append(slow, belief.Transition{To: t.To, P: t.P / 2})
		}
		g.moves = append(g.moves, moves)
		g.slowMoves = append(g.slowMoves, slow)
	}
	return g
}

func (g *GhostModel) movesFrom(c rules.Cell, eastBias float64, blocked func(rules.Cell) bool) (moves []belief.Transition) {
	legal := cmp.Or(rules.OpenMoves(c, blocked), rules.MoveSet(0).With(rules.Stop))
	for m, p := range rules.Eastward(legal, eastBias) {
		if p > 0 {
			moves = append(moves, belief.Transition{To: g.State(c.After(rules.Move(m))), P: p})
		}
	}
	return moves
}

// Prior is even over every cell but Pacman's.
func (g *GhostModel) Prior() []float64 { return g.prior }

// Transitions returns where a ghost in a state may be after one move.
func (g *GhostModel) Transitions(from int) []belief.Transition {
	if g.Slow {
		return g.slowMoves[from]
	}
	return g.moves[from]
}

// Likelihood returns the probability of a reading for a ghost in a state.
func (g *GhostModel) Likelihood(reading rules.Cell, state int) float64 {
	if g.Near(reading, g.Cells[state]) {
		return g.chance
	}
	return 0
}

// Near reports whether the sonar can give a reading for a ghost in a cell.
func (g *GhostModel) Near(reading, c rules.Cell) bool {
	return max(reading.X-c.X, c.X-reading.X, reading.Y-c.Y, c.Y-reading.Y) <= g.w
}

// mark draws a reading, and the part of the maze in the square around it.
func (g *GhostModel) mark(reading rules.Cell, s *scene.Scene) {
	m := g.Maze
	if !m.Outside(reading) {
		s.Pieces = append(s.Pieces, scene.Piece{At: reading.Point(), Role: scene.Reading})
	}
	s.Areas = append(s.Areas, scene.Area{
		Role: scene.Sensed, From: scene.At(max(0, reading.X-g.w), max(0, reading.Y-g.w)),
		To: scene.At(min(m.Width()-1, reading.X+g.w), min(m.Height()-1, reading.Y+g.w)),
	})
	s.Legend = append(s.Legend, scene.Key{Role: scene.Reading, Text: "reading"}, scene.Key{Role: scene.Sensed, Text: "fits it"})
}

// SonarModels are the models of a game with the sonar. Each is made when it is first asked for.
type SonarModels struct {
	rules.Config
	W      int                // the sonar is off by up to this many cells each way
	Walled func() *GhostModel // it knows the walls
	Open   func() *GhostModel // its ghosts pass through them
}

// NewSonarModels returns the models for a sonar of width w.
func NewSonarModels(c rules.Config, w int) *SonarModels {
	m := c.Initial.Maze()
	return &SonarModels{
		Config: c, W: w,
		Walled: sync.OnceValue(func() *GhostModel { return NewGhostModel(m, w, c.Policy.EastBias, m.Wall) }),
		Open:   sync.OnceValue(func() *GhostModel { return NewGhostModel(m, w, c.Policy.EastBias, m.Outside) }),
	}
}

// WithWalls returns the model with the walls among its states too, where no ghost ever
// is, so that a belief that leaks into them can be shown.
func (g *GhostModel) WithWalls(eastBias float64) *GhostModel {
	m := g.Maze
	wide := NewGhostModel(m, g.w, eastBias, m.Outside)
	for state, c := range wide.Cells {
		wide.prior[state] = 0
		if !m.Wall(c) {
			wide.prior[state] = g.prior[g.States[m.Spot(c)]]
			wide.moves[state] = wide.movesFrom(c, eastBias, m.Wall)
		}
	}
	wide.slowMoves = wide.moves
	return wide
}
