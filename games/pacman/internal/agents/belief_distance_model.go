package agents

import (
	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/scene"
)

// Assumptions are the points on which right filters of the project may differ.
type Assumptions struct {
	OntoIsAway bool // as in fleeing
	// A ghost that is still there has not met Pacman. So it is not on his cell after its
	// move, nor was it there before.
	NotOnPacmanAfter, NotOnPacmanBefore bool
}

var (
	// HandoutModel is the filter that the handout asks for.
	HandoutModel = Assumptions{}
	// ExactModel uses all that Pacman can know.
	ExactModel = Assumptions{OntoIsAway: true, NotOnPacmanAfter: true, NotOnPacmanBefore: true}
	// RightModels are all the combinations, the handout's first.
	RightModels = []Assumptions{
		HandoutModel,
		{OntoIsAway: true},
		{NotOnPacmanAfter: true},
		{OntoIsAway: true, NotOnPacmanAfter: true},
		{NotOnPacmanBefore: true},
		{OntoIsAway: true, NotOnPacmanBefore: true},
		{NotOnPacmanAfter: true, NotOnPacmanBefore: true},
		ExactModel,
	}
)

// DistanceModel is what a filter takes an edible ghost and the distance sensor to be.
// Both depend on where Pacman is, which its owner sets before each update.
type DistanceModel struct {
	*CellSpace
	Assumptions
	away    float64
	blocked func(rules.Cell) bool
	Pacman  rules.Cell

	prior []float64
	Moves []belief.Transition // the latest answer of Transitions
}

// DistanceModels makes the models of a game of the filter project.
type DistanceModels struct {
	rules.Config
	Away  float64    // as in fleeing
	Floor *CellSpace // the free cells
}

// NewDistanceModels returns the models for a game whose ghosts have one of the temperaments.
func NewDistanceModels(c rules.Config) *DistanceModels {
	m := c.Initial.Maze()
	return &DistanceModels{Config: c, Away: rules.AwayWeights[c.Policy.Name], Floor: NewCellSpace(m, m.Wall)}
}

// Model returns a model whose states are the free cells.
func (r *DistanceModels) Model(a Assumptions) *DistanceModel {
	return r.ModelOver(r.Floor, r.Initial.Maze().Wall, a)
}

// ModelOver returns a model of a ghost that can enter any cell of a space that is not blocked.
func (r *DistanceModels) ModelOver(space *CellSpace, blocked func(rules.Cell) bool, a Assumptions) *DistanceModel {
	d := &DistanceModel{CellSpace: space, Assumptions: a, away: r.Away, blocked: blocked, Pacman: r.Initial.Pacman()}
	d.prior = make([]float64, len(space.Cells))
	possible := 0.0
	for state, c := range space.Cells {
		ruledOut := a.NotOnPacmanAfter && c == d.Pacman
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

// Prior is even over the cells in which a ghost can start.
func (d *DistanceModel) Prior() []float64 { return d.prior }

// Transitions returns a list that holds until the next call.
func (d *DistanceModel) Transitions(from int) []belief.Transition {
	c := d.Cells[from]
	d.Moves = d.Moves[:0]
	if d.NotOnPacmanBefore && c == d.Pacman {
		if d.NotOnPacmanAfter { // it stays, for the reading to rule it out
			d.Moves = append(d.Moves, belief.Transition{To: from, P: 1})
		}
		return d.Moves
	}
	for move, p := range (rules.Fleeing{Away: d.away, OntoIsAway: d.OntoIsAway}).Chances(c, d.Pacman, rules.OpenMoves(c, d.blocked)) {
		if p > 0 {
			d.Moves = append(d.Moves, belief.Transition{To: d.State(c.After(rules.Move(move))), P: p})
		}
	}
	return d.Moves
}

// Likelihood returns the probability of a reading for a ghost in a state.
func (d *DistanceModel) Likelihood(reading, state int) float64 {
	c := d.Cells[state]
	if d.NotOnPacmanAfter && c == d.Pacman {
		return 0
	}
	return rules.NoiseChance(reading - rules.Manhattan(c, d.Pacman))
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
