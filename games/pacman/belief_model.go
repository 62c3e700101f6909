package pacman

import (
	"sync"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/scene"
)

// ghostModel is what a filter takes a ghost and the sonar to be: rightrandy, free
// to reverse, and a reading drawn evenly from the square around it.
type ghostModel struct {
	*cellSpace
	prior  []float64
	w      int
	chance float64 // of each reading in the square

	moves, slowMoves [][]belief.Transition
	// slow is for ghosts that are scared. They move by halves, which the model
	// takes for staying put half of the time.
	slow bool
}

func newGhostModel(m *rules.Maze, w int, eastBias float64, blocked func(rules.Cell) bool) *ghostModel {
	g := &ghostModel{cellSpace: newCellSpace(m, blocked), w: w, chance: 1 / float64((2*w+1)*(2*w+1))}
	g.prior = make([]float64, len(g.cells))
	for state, c := range g.cells {
		if m.Spot(c) != m.PacmanStart {
			g.prior[state] = 1 / float64(len(g.cells)-1)
		}
		moves := g.movesFrom(c, eastBias, blocked)
		slow := []belief.Transition{{To: state, P: 0.5}}
		for _, t := range moves {
			slow = append(slow, belief.Transition{To: t.To, P: t.P / 2})
		}
		g.moves, g.slowMoves = append(g.moves, moves), append(g.slowMoves, slow)
	}
	return g
}

func (g *ghostModel) movesFrom(c rules.Cell, eastBias float64, blocked func(rules.Cell) bool) (moves []belief.Transition) {
	legal := rules.OpenMoves(c, blocked)
	if legal == 0 {
		legal = legal.With(rules.Stop)
	}
	for m, p := range rules.Eastward(legal, eastBias) {
		if p > 0 {
			moves = append(moves, belief.Transition{To: g.state(c.After(rules.Move(m))), P: p})
		}
	}
	return moves
}

func (g *ghostModel) Prior() []float64 { return g.prior }

func (g *ghostModel) Transitions(from int) []belief.Transition {
	if g.slow {
		return g.slowMoves[from]
	}
	return g.moves[from]
}

func (g *ghostModel) Likelihood(reading rules.Cell, state int) float64 {
	if g.near(reading, g.cells[state]) {
		return g.chance
	}
	return 0
}

// near reports whether the sonar can give a reading for a ghost in a cell.
func (g *ghostModel) near(reading, c rules.Cell) bool {
	return max(reading.X-c.X, c.X-reading.X, reading.Y-c.Y, c.Y-reading.Y) <= g.w
}

// mark draws a reading, and the part of the maze in the square around it.
func (g *ghostModel) mark(reading rules.Cell, s *scene.Scene) {
	m := g.maze
	if !m.Outside(reading) {
		s.Pieces = append(s.Pieces, scene.Piece{At: reading.Point(), Role: scene.Reading})
	}
	s.Areas = append(s.Areas, scene.Area{
		Role: scene.Sensed, From: scene.At(max(0, reading.X-g.w), max(0, reading.Y-g.w)),
		To: scene.At(min(m.Width()-1, reading.X+g.w), min(m.Height()-1, reading.Y+g.w)),
	})
	s.Legend = append(s.Legend, scene.Key{Role: scene.Reading, Text: "reading"})
}

// sonarModels are the models of a game with the sonar. Each is made when it is first asked for.
type sonarModels struct {
	rules.Config
	w      int                // the sonar is off by up to this many cells each way
	walled func() *ghostModel // it knows the walls
	open   func() *ghostModel // its ghosts pass through them
}

// newSonarModels returns the models for a sonar of width w.
func newSonarModels(c rules.Config, w int) *sonarModels {
	m := c.Initial.Maze()
	return &sonarModels{
		Config: c, w: w,
		walled: sync.OnceValue(func() *ghostModel { return newGhostModel(m, w, c.Policy.EastBias, m.Wall) }),
		open:   sync.OnceValue(func() *ghostModel { return newGhostModel(m, w, c.Policy.EastBias, m.Outside) }),
	}
}
