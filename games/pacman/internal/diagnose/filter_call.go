package diagnose

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/info8006"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/pacman/internal/wire"
)

// The functions that a student writes.
const (
	transitionFunction  = "transition_matrix"
	observationFunction = "observation_matrix"
	updateFunction      = "update"
	hunterFunction      = "_get_action"
)

// filterCall is one call of a student's function, and what came of it. A matrix is
// a list of its entries, in NumPy's order.
type filterCall struct {
	function string
	models   *agents.DistanceModels // for the maze and the ghost
	pacman   rules.Cell
	evidence int
	belief   []float64

	got     []float64 // nil if there is a problem
	problem string    // the predicate of a sentence, with any traceback
	raised  info8006.Exception
	// swapped says that the problem is a shape with the height first.
	swapped bool
}

func (c *filterCall) maze() *rules.Maze { return c.models.Initial.Maze() }

// size is the number of entries in a belief.
func (c *filterCall) size() int { return len(c.maze().IsWall) }

func (c *filterCall) cell(i int) rules.Cell {
	return rules.Cell{X: i / c.maze().Height(), Y: i % c.maze().Height()}
}
func (c *filterCall) index(at rules.Cell) int { return at.X*c.maze().Height() + at.Y }

// String gives the call as Python would write it.
func (c *filterCall) String() string {
	position := fmt.Sprintf("(%d, %d)", c.pacman.X, c.pacman.Y)
	switch c.function {
	case transitionFunction:
		return fmt.Sprintf("%s(walls, %s)", c.function, position)
	case observationFunction:
		return fmt.Sprintf("%s(walls, %d, %s)", c.function, c.evidence, position)
	}
	return fmt.Sprintf("%s(walls, belief, %d, %s)", c.function, c.evidence, position)
}

func (c *filterCall) shape() []int {
	grid := []int{c.maze().Width(), c.maze().Height()}
	if c.function == transitionFunction {
		return slices.Concat(grid, grid)
	}
	return grid
}

// sparseMatrix is a matrix in the protocol, by its entries that are not 0. One that is not finite is null.
type sparseMatrix struct {
	Shape   []int      `json:"shape"`
	At      []int      `json:"at"`
	Values  []*float64 `json:"values"`
	Problem string     `json:"problem,omitempty"`
}

func sparse(entries []float64, shape ...int) *sparseMatrix {
	s := &sparseMatrix{Shape: shape, At: []int{}, Values: []*float64{}}
	for i := range entries {
		if entries[i] != 0 {
			s.At = append(s.At, i)
			s.Values = append(s.Values, &entries[i])
		}
	}
	return s
}

func pythonShape(shape []int) string {
	return "(" + strings.Join(strings.Fields(strings.Trim(fmt.Sprint(shape), "[]")), ", ") + ")"
}

// fail notes the report of a call that returned nothing.
func (c *filterCall) fail(report string) {
	c.problem = report
	c.raised = info8006.ReadException(report)
}

// take notes what the call returned.
func (c *filterCall) take(s sparseMatrix) {
	want := c.shape()
	if s.Problem != "" {
		c.fail(s.Problem)
		return
	}
	if !slices.Equal(s.Shape, want) {
		c.problem = fmt.Sprintf("returns a matrix of shape %s, where the maze needs %s", pythonShape(s.Shape), pythonShape(want))
		slices.Reverse(want)
		c.swapped = slices.Equal(s.Shape, want)
		return
	}
	count := 1
	for _, n := range want {
		count *= n
	}
	c.got = make([]float64, count)
	for i, at := range s.At[:min(len(s.At), len(s.Values))] {
		if at < 0 || at >= count {
			continue
		}
		c.got[at] = math.NaN()
		if s.Values[i] != nil {
			c.got[at] = *s.Values[i]
		}
	}
}

type callRequest struct {
	Position    [2]int        `json:"position"`
	Evidence    int           `json:"evidence"`
	Belief      *sparseMatrix `json:"belief,omitempty"`
	Transition  *sparseMatrix `json:"transition,omitempty"`
	Observation *sparseMatrix `json:"observation,omitempty"`
}

type callQuestion struct {
	Function string        `json:"function"`
	Setup    any           `json:"setup"`
	Ghost    string        `json:"ghost"`
	Slow     []string      `json:"slow,omitempty"`
	Calls    []callRequest `json:"calls"`
}

type callAnswer struct {
	Results   []sparseMatrix `json:"results"`
	Used      []string       `json:"used"`      // those of our matrices that update asked for
	Unwritten []string       `json:"unwritten"` // the functions that are still the template's
}

// callTime is the processor time for a series of calls in a small maze, unless the check was given more.
const callTime = 3 * time.Second

// caller calls the functions of a student's file, in one process.
type caller struct {
	seat  games.Seat
	agent *external.Agent // nil while no process runs
	slow  []string        // the functions that have run out of time
}

func newCaller(f *games.Fixture) *caller {
	agent, _, _ := f.Info.Agent(f.Setup.Agents[0]) // Prepare has checked it
	process := &games.Process{
		Program: games.Program{Path: agent.Program.Path}, Game: f.Info.Name, Seed: f.Setup.Seed,
		TimeLimit: max(callTime, f.Setup.TimeLimit), ChargeCPU: true, Print: func(string) {},
	}
	return &caller{seat: games.Seat{Process: process, Random: rand.New(rand.NewPCG(uint64(f.Setup.Seed), 0))}}
}

func (p *caller) close() {
	if p.agent != nil {
		_ = p.agent.Close() // all its answers are in
		p.agent = nil
	}
}

func (p *caller) ask(ctx context.Context, q callQuestion) (callAnswer, error) {
	if p.agent == nil {
		agent, err := external.New(p.seat, external.Dialect{
			StandIn: info8006.PythonFiles, Entry: "frontier_filter_check",
			Action: func(_ *games.Turn, data json.RawMessage) (games.Action, error) {
				var answer callAnswer
				err := json.Unmarshal(data, &answer)
				return answer, err
			},
		})
		if err != nil {
			return callAnswer{}, err
		}
		p.agent = agent
	}
	answer, err := p.agent.Act(ctx, &games.Turn{View: q, Effort: &games.Effort{}})
	if err != nil {
		p.close()
		return callAnswer{}, err
	}
	return answer.(callAnswer), nil
}

// call makes calls of one function, in one maze and for one ghost, on one agent. It returns those
// that were made, which end with the first that has a problem. Given an order, update gets our matrices.
func (p *caller) call(ctx context.Context, calls []*filterCall, ours *indexOrder) (made []*filterCall, used []string) {
	first := calls[0]
	width, height := first.maze().Width(), first.maze().Height()
	q := callQuestion{Function: first.function, Setup: info8006.Dialect(first.models.Config, p.seat).Setup, Ghost: first.models.Policy.Name, Slow: p.slow}
	for _, c := range calls {
		request := callRequest{Position: wire.PairOf(c.pacman), Evidence: c.evidence}
		if c.belief != nil {
			request.Belief = sparse(c.belief, width, height)
		}
		if ours != nil {
			request.Transition = sparse(ours.arrange(c.transitions(agents.HandoutModel), c.size()), width, height, width, height)
			request.Observation = sparse(c.likelihoods(agents.HandoutModel), width, height)
		}
		q.Calls = append(q.Calls, request)
	}
	answer, err := p.ask(ctx, q)
	quit, _ := errors.AsType[*games.Quit](err)
	late := quit != nil && quit.Outcome == games.Limit
	if late {
		p.slow = append(p.slow, first.function)
	}
	switch {
	case ctx.Err() != nil, late && first.size() > smallMaze: // the course sets no time limit
		return nil, nil
	case err != nil:
		first.fail(err.Error())
		return calls[:1], nil
	}
	made = calls[:min(len(calls), len(answer.Results))]
	for i, c := range made {
		c.take(answer.Results[i])
	}
	return made, answer.Used
}

// indexOrder is how a transition matrix is indexed.
type indexOrder bool

const (
	fromFirst indexOrder = true  // T[i, j, k, l] goes from (i, j) to (k, l), as in the templates since 2023
	toFirst   indexOrder = false // it goes from (k, l) to (i, j), as in the template of 2022
)

// arrange turns a square matrix from the order fromFirst into this one, or back.
func (o indexOrder) arrange(matrix []float64, size int) []float64 {
	if o == fromFirst {
		return matrix
	}
	turned := make([]float64, len(matrix))
	for i, p := range matrix {
		turned[i%size*size+i/size] = p
	}
	return turned
}

// model returns a model over every cell of the maze, with Pacman where the call has him.
func (c *filterCall) model(a agents.Assumptions) *agents.DistanceModel {
	m := c.maze()
	model := c.models.ModelOver(agents.NewCellSpace(m, m.Outside), m.Wall, a)
	model.Pacman = c.pacman
	return model
}

// transitions returns the right transition matrix, in the order fromFirst.
func (c *filterCall) transitions(a agents.Assumptions) []float64 {
	model := c.model(a)
	size := c.size()
	matrix := make([]float64, size*size)
	for _, from := range c.models.Floor.Cells {
		for _, t := range model.Transitions(c.index(from)) {
			matrix[c.index(from)*size+t.To] = t.P
		}
	}
	return matrix
}

// likelihoods returns the right observation matrix.
func (c *filterCall) likelihoods(a agents.Assumptions) []float64 {
	model := c.model(a)
	return c.overFloor(func(at rules.Cell) float64 { return model.Likelihood(c.evidence, c.index(at)) })
}

// posterior returns the right update of the call's belief.
func (c *filterCall) posterior(a agents.Assumptions) []float64 {
	return scaledToOne(weighed(predicted(c.belief, c.transitions(a)), c.likelihoods(a)))
}

// predicted moves a belief by a transition matrix in the order fromFirst.
func predicted(belief, transitions []float64) []float64 {
	size := len(belief)
	next := make([]float64, size)
	for from, p := range belief {
		floats.AddScaled(next, p, transitions[from*size:(from+1)*size])
	}
	return next
}

func weighed(belief, likelihoods []float64) []float64 {
	return floats.MulTo(make([]float64, len(belief)), belief, likelihoods)
}

// scaledToOne returns a copy that sums to 1, unless the sum is 0.
func scaledToOne(weights []float64) []float64 {
	scaled := slices.Clone(weights)
	if total := floats.Sum(weights); total != 0 {
		floats.Scale(1/total, scaled)
	}
	return scaled
}

// gapBetween returns how far a number is off. One that is not finite is further off than any probability.
func gapBetween(got, want float64) float64 {
	if math.IsNaN(got) {
		return math.Inf(1)
	}
	return math.Abs(got - want)
}

// worstEntry returns the first entry that is furthest off, and by how much.
func worstEntry(got, want []float64) (worst int, gap float64) {
	const tie = 1e-9
	for i := range got {
		if g := gapBetween(got[i], want[i]); g > gap+tie {
			worst, gap = i, g
		}
	}
	return worst, gap
}

func agree(got, want []float64) bool {
	_, gap := worstEntry(got, want)
	return gap <= info8006.Tolerance
}

// onFloor returns a copy of a matrix over the cells, with 0 in the walls.
func (c *filterCall) onFloor(matrix []float64) []float64 {
	return c.overFloor(func(at rules.Cell) float64 { return matrix[c.index(at)] })
}

// overFloor returns the matrix that has a value for each free cell, and 0 in the walls.
func (c *filterCall) overFloor(value func(rules.Cell) float64) []float64 {
	matrix := make([]float64, c.size())
	for _, at := range c.models.Floor.Cells {
		matrix[c.index(at)] = value(at)
	}
	return matrix
}
