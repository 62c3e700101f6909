package pacman

import (
	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/scene"
)

// assumptions are the points on which right filters of the project may differ.
type assumptions struct {
	ontoIsAway bool // as in fleeing
	// A ghost that is still there has not met Pacman. So it is not on his cell after its
	// move, nor was it there before.
	notOnPacmanAfter, notOnPacmanBefore bool
}

var (
	// handoutModel is the filter that the handout asks for.
	handoutModel = assumptions{}
	// exactModel uses all that Pacman can know.
	exactModel = assumptions{ontoIsAway: true, notOnPacmanAfter: true, notOnPacmanBefore: true}
	// rightModels are all the combinations, the handout's first.
	rightModels = []assumptions{
		handoutModel,
		{ontoIsAway: true},
		{notOnPacmanAfter: true},
		{ontoIsAway: true, notOnPacmanAfter: true},
		{notOnPacmanBefore: true},
		{ontoIsAway: true, notOnPacmanBefore: true},
		{notOnPacmanAfter: true, notOnPacmanBefore: true},
		exactModel,
	}
)

// distanceModel is what a filter takes an edible ghost and the distance sensor to be.
// Both depend on where Pacman is, which its owner sets before each update.
type distanceModel struct {
	*cellSpace
	assumptions
	away    float64
	blocked func(rules.Cell) bool
	pacman  rules.Cell

	prior []float64
	moves []belief.Transition // the latest answer of Transitions
}

// distanceModels makes the models of a game of the filter project.
type distanceModels struct {
	rules.Config
	away  float64    // as in fleeing
	floor *cellSpace // the free cells
}

// newDistanceModels returns the models for a game whose ghosts have one of the temperaments.
func newDistanceModels(c rules.Config) *distanceModels {
	m := c.Initial.Maze()
	return &distanceModels{Config: c, away: rules.AwayWeights[c.Policy.Name], floor: newCellSpace(m, m.Wall)}
}

// model returns a model whose states are the free cells.
func (r *distanceModels) model(a assumptions) *distanceModel {
	return r.modelOver(r.floor, r.Initial.Maze().Wall, a)
}

// modelOver returns a model of a ghost that can enter any cell of a space that is not blocked.
func (r *distanceModels) modelOver(space *cellSpace, blocked func(rules.Cell) bool, a assumptions) *distanceModel {
	d := &distanceModel{cellSpace: space, assumptions: a, away: r.away, blocked: blocked, pacman: r.Initial.Pacman()}
	d.prior = make([]float64, len(space.cells))
	possible := 0.0
	for state, c := range space.cells {
		ruledOut := a.notOnPacmanAfter && c == d.pacman
		if !blocked(c) && !ruledOut {
			d.prior[state] = 1
			possible++
		}
	}
	for state := range d.prior {
		d.prior[state] /= possible
	}
	return d
}

func (d *distanceModel) Prior() []float64 { return d.prior }

// Transitions returns a list that holds until the next call.
func (d *distanceModel) Transitions(from int) []belief.Transition {
	c := d.cells[from]
	d.moves = d.moves[:0]
	if d.notOnPacmanBefore && c == d.pacman {
		if d.notOnPacmanAfter { // it stays, for the reading to rule it out
			d.moves = append(d.moves, belief.Transition{To: from, P: 1})
		}
		return d.moves
	}
	for move, p := range (rules.Fleeing{Away: d.away, OntoIsAway: d.ontoIsAway}).Chances(c, d.pacman, rules.OpenMoves(c, d.blocked)) {
		if p > 0 {
			d.moves = append(d.moves, belief.Transition{To: d.state(c.After(rules.Move(move))), P: p})
		}
	}
	return d.moves
}

func (d *distanceModel) Likelihood(reading, state int) float64 {
	c := d.cells[state]
	if d.notOnPacmanAfter && c == d.pacman {
		return 0
	}
	return rules.NoiseChance(reading - rules.Manhattan(c, d.pacman))
}

// markDistance draws the free cells that are exactly as far from Pacman as a reading says.
func markDistance(m *rules.Maze, pacman rules.Cell, reading int, s *scene.Scene) {
	for x := range m.Width() {
		dy := reading - max(x-pacman.X, pacman.X-x)
		if dy < 0 || reading == 0 {
			continue
		}
		for _, c := range []rules.Cell{{X: x, Y: pacman.Y - dy}, {X: x, Y: pacman.Y + dy}}[:min(2, dy+1)] {
			if !m.Wall(c) {
				s.Pieces = append(s.Pieces, scene.Piece{At: c.Point(), Role: scene.Reading})
			}
		}
	}
	s.Legend = append(s.Legend, scene.Key{Role: scene.Reading, Text: "reading"})
}
