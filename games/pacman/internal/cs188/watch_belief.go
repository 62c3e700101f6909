package cs188

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/frontier/frontier/games/internal/observe"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

// filterCall is a call of a filter's method, as watch_beliefs.py writes it.
type filterCall struct {
	Step      string // "prior", "predict" or "observe"
	Pacman    [2]float64
	Ghosts    []ghostBelief // several for a joint filter
	Particles int           // after the call
	Stray     string        // something that the belief holds which is no cell or no weight
	Restarted bool          // it has called initializeUniformly

	// These come with a prior.
	Filter   string // the name of its class
	Sampled  bool   // it has particles
	Rescales bool   // it may normalise only when it is asked for its belief
	Maze     struct {
		Width, Height int
		Walls         [][2]float64
	}

	moment int32
}

// weights lists x, y and the weight of each cell that has any.
type weights [][3]float64

// ghostBelief is what a call did to the belief about one ghost.
type ghostBelief struct {
	Ghost         int // from 1
	Before, After weights
	Exact         weights // the exact step from Before, not normalised
	Likelihood    weights
	Reading       *float64 // nil for a ghost in jail

	// These come with a prior.
	Jail  [2]float64
	Legal [][2]float64
}

// trackedGame is the filters of one game. An autograder's question plays several.
type trackedGame struct {
	priors, updates []filterCall
	ghosts          []ghostBelief // the prior of each subject
	cells           map[[2]float64]bool
}

func (g *trackedGame) subjectOf(ghost int) int {
	return slices.IndexFunc(g.ghosts, func(b ghostBelief) bool { return b.Ghost == ghost })
}

func (g *trackedGame) noteCells(b ghostBelief) {
	for _, cell := range b.Legal {
		g.cells[cell] = true
		g.cells[b.Jail] = true
	}
	for _, list := range []weights{b.Before, b.After, b.Exact, b.Likelihood} {
		for _, w := range list {
			g.cells[[2]float64{w[0], w[1]}] = true
		}
	}
}

// tracking follows the filters of the tracking project.
type tracking struct{ games []*trackedGame }

var _ observe.OwnEvents = (*tracking)(nil)

// Kind is as for [observe.OwnEvents], like the other exported methods.
func (*tracking) Kind() string { return "belief" }

func (t *tracking) Receive(e observe.Event, moment int32) error {
	call := filterCall{moment: moment}
	if err := json.Unmarshal(e.State, &call); err != nil {
		return err
	}
	if len(call.Ghosts) == 0 {
		return errors.New("the filter follows no ghost")
	}
	var game *trackedGame
	if len(t.games) > 0 {
		game = t.games[len(t.games)-1]
	}
	isKnown := game != nil && !slices.ContainsFunc(call.Ghosts, func(b ghostBelief) bool { return game.subjectOf(b.Ghost) < 0 })
	switch {
	case call.Step == "prior":
		if game == nil || isKnown || len(game.updates) > 0 {
			game = &trackedGame{cells: map[[2]float64]bool{}}
			t.games = append(t.games, game)
		}
		game.priors = append(game.priors, call)
		game.ghosts = append(game.ghosts, call.Ghosts...)
	case isKnown:
		game.updates = append(game.updates, call)
	default:
		return errors.New("the filter has no prior")
	}
	for _, b := range call.Ghosts {
		game.noteCells(b)
	}
	return nil
}

// Recordings has one for each game. Those in which a belief is off come first.
func (t *tracking) Recordings(p observe.Program) []lens.Recording {
	var off, sound []lens.Recording
	for i, game := range t.games {
		if len(game.cells) == 0 {
			continue
		}
		recording := game.record(p, i+1)
		if len(recording.Observation().Anomalies) > 0 {
			off = append(off, recording)
		} else {
			sound = append(sound, recording)
		}
	}
	return append(off, sound...)
}

func (g *trackedGame) record(p observe.Program, number int) lens.Recording {
	first := g.priors[0]
	cells := slices.SortedFunc(maps.Keys(g.cells), func(a, b [2]float64) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	s := beliefSteps{game: g, program: p, cells: cells, hypotheses: map[[2]float64]int{}}
	for h, cell := range cells {
		s.hypotheses[cell] = h
	}
	o := &lens.ObservedBelief{
		Observation: p.Observation(), Title: first.Filter, Conventions: "exact: one step from your last belief", Particles: first.Particles,
		Adapter: lens.BeliefAdapter{Noun: "cell", Label: func(h int) string { return cellName(cells[h]) }, Place: func(h int) scene.Point { return pointOf(cells[h]) }},
		Board: scene.Scene{
			Board: scene.Grid, Width: first.Maze.Width, Height: first.Maze.Height, YUp: true, Fixed: piecesAt(first.Maze.Walls, scene.Wall),
			Legend: []scene.Key{{Role: scene.Player, Text: "Pacman"}},
		},
	}
	o.Name = fmt.Sprintf("belief of %s in game %d", first.Filter, number)
	o.Names = []string{"game" + strconv.Itoa(number), first.Filter}
	for _, call := range g.priors {
		for _, b := range call.Ghosts {
			o.Adapter.Subjects = append(o.Adapter.Subjects, "ghost "+strconv.Itoa(b.Ghost))
			o.Priors = append(o.Priors, s.stepOf(call, b))
		}
	}
	var steps []lens.BeliefStep
	for _, call := range g.updates {
		for _, b := range call.Ghosts {
			steps = append(steps, s.update(call, b).stages()...)
		}
	}
	return lens.ObserveBelief(o, steps)
}

// beliefSteps turns the calls of one game into steps over its cells.
type beliefSteps struct {
	game       *trackedGame
	program    observe.Program
	cells      [][2]float64 // by hypothesis
	hypotheses map[[2]float64]int
}

func (s *beliefSteps) byHypothesis(list weights) []float64 {
	dense := make([]float64, len(s.cells))
	for _, w := range list {
		dense[s.hypotheses[[2]float64{w[0], w[1]}]] = w[2]
	}
	return dense
}

// stepOf returns what all the stages of a call share, with the belief after it.
func (s *beliefSteps) stepOf(call filterCall, b ghostBelief) lens.BeliefStep {
	return lens.BeliefStep{
		Subject: s.game.subjectOf(b.Ghost), Moment: call.moment, Where: s.program.Where(call.moment),
		Pieces: []scene.Piece{{At: pointOf(call.Pacman), Role: scene.Player}}, Before: s.byHypothesis(b.Before), Belief: s.byHypothesis(b.After),
	}
}

func (s *beliefSteps) update(call filterCall, b ghostBelief) beliefUpdate {
	prior := s.game.ghosts[s.game.subjectOf(b.Ghost)]
	u := beliefUpdate{
		call: call, step: s.stepOf(call, b), cells: s.cells, subject: "ghost " + strconv.Itoa(b.Ghost), reading: b.Reading,
		sampled: s.game.priors[0].Sampled, rescales: s.game.priors[0].Rescales,
		product: s.byHypothesis(b.Exact), sensor: s.byHypothesis(b.Likelihood), jail: s.hypotheses[prior.Jail], even: make([]float64, len(s.cells)),
		began: s.program.CallStart(call.moment),
	}
	u.entry = s.program.Where(u.began)
	for _, cell := range prior.Legal {
		u.even[s.hypotheses[cell]] = 1 / float64(len(prior.Legal))
	}
	for _, other := range call.Ghosts {
		jail := s.game.ghosts[s.game.subjectOf(other.Ghost)].Jail
		u.jailed = u.jailed || other.Reading == nil && len(other.After) == 1 && [2]float64(other.After[0][:2]) == jail
	}
	return u
}
