package info8006

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/pacman/internal/wire"
)

// BeliefAnswer is what the stand-in makes of a BeliefStateAgent's turn.
type BeliefAnswer struct {
	Move     json.RawMessage `json:"move"`     // if a PacmanAgent moves for it
	Readings [][2]int        `json:"readings"` // which the agent drew itself, if they could be seen
	Beliefs  [][]float64     `json:"beliefs"`  // for each ghost, every cell by x and then y
	Cropped  [][]float64     `json:"cropped"`  // for a check: the same, without what lay in the padding
	Totals   []float64       `json:"totals"`   // of each matrix
	Problem  string          `json:"problem"`
	Swapped  bool            `json:"swapped"` // the problem is a shape with the height first
	Notices  []string        `json:"notices"`
}

// ReadBeliefs decodes an answer in a position, and refuses one that does not fit it.
func ReadBeliefs(data json.RawMessage, s rules.State) (a BeliefAnswer, err error) {
	if err := json.Unmarshal(data, &a); err != nil {
		return BeliefAnswer{}, err
	}
	misfit := func(belief []float64) bool { return len(belief) != len(s.Maze().IsWall) || slices.Min(belief) < 0 }
	misfits := func(beliefs [][]float64) bool {
		return beliefs != nil && (len(beliefs) != len(s.GhostStates) || len(a.Totals) != len(s.GhostStates) || slices.ContainsFunc(beliefs, misfit))
	}
	if misfits(a.Beliefs) || misfits(a.Cropped) {
		return BeliefAnswer{}, errors.New("sent beliefs that do not fit the maze and its ghosts")
	}
	return a, nil
}

// farFromOne is how much a matrix's sum must be off for the matrix to be no belief.
const farFromOne = 0.01

// normalised returns the beliefs as they are measured, or else why they cannot be.
// It leaves out the ghosts that are gone, if there is a list of them.
func (a BeliefAnswer) normalised(gone []bool) (beliefs [][]float64, problem string) {
	for ghost, belief := range a.Beliefs {
		if gone != nil && gone[ghost] {
			continue
		}
		if math.Abs(a.Totals[ghost]-1) > farFromOne {
			return nil, fmt.Sprintf("returned a belief about ghost %d that sums to %.4g, not 1", ghost+1, a.Totals[ghost])
		}
		beliefs = append(beliefs, floats.ScaleTo(make([]float64, len(belief)), 1/a.Totals[ghost], belief))
	}
	return beliefs, a.Problem
}

// describeDifference sets the agent's beliefs beside ours in a recording, and returns a sentence on how they
// differ. It leaves out the ghosts that are gone, if there is a list of them.
func (a BeliefAnswer) describeDifference(recording *lens.BeliefRecording, whose string, ours [][]float64, cells []rules.Cell, gone []bool) string {
	const rounding = 1e-6
	say := "The agent's beliefs equal " + whose + "."
	worst := rounding
	unnormalised := ""
	for ghost, exact := range ours {
		if gone != nil && gone[ghost] {
			continue
		}
		recording.Compare(ghost, "agent", a.Beliefs[ghost])
		for state, p := range a.Beliefs[ghost] {
			if gap := math.Abs(p - exact[state]); gap > worst {
				worst = gap
				say = fmt.Sprintf("The agent differs most for ghost %d at %v: %s against %s.",
					ghost+1, cells[state], lens.Probability(p), lens.Probability(exact[state]))
			}
		}
		if unnormalised == "" && math.Abs(a.Totals[ghost]-1) > rounding {
			unnormalised = fmt.Sprintf(" Its matrix for ghost %d sums to %s.", ghost+1, lens.Probability(a.Totals[ghost]))
		}
	}
	return say + unnormalised
}

// Tolerance is how far a probability may be off, which allows for single precision.
const Tolerance = 1e-4

// beliefFault is the fault of a turn whose beliefs or move are none. It is played all the same, to be measured as the worst.
type beliefFault struct {
	error
	action games.Action
}

var _ games.PartialFault = beliefFault{}

func (f beliefFault) Played() games.Action { return f.action }

// sonarHost is the referee's side of a BeliefStateAgent. It runs the exact filter on the
// agent's own readings, to show beside its matrices.
type sonarHost struct{ *agents.BeliefAgent }

// HostSonar starts a BeliefStateAgent. The course's interface hands it the true
// position, from which it draws its own readings.
func HostSonar(models *agents.SonarModels, seat games.Seat) (games.Agent, error) {
	b := sonarHost{agents.BeliefAgentWith(models, games.Seat{Agent: beliefagent.Bayes}, models.Walled().WithWalls(models.Policy.EastBias))}
	b.Tracker.Recorder.Title = filepath.Base(seat.Process.Path) + " and the exact filter"
	d := Dialect(models.Config, seat)
	d.Action = b.action
	return external.New(seat, d)
}

func (b sonarHost) action(turn *games.Turn, data json.RawMessage) (games.Action, error) {
	known := turn.View.(rules.State)
	a, err := ReadBeliefs(data, known)
	if err != nil {
		return nil, err
	}
	e := agents.BeliefAction{Move: rules.Stop, Model: b.Model.CellSpace}
	known.GhostStates = nil
	if len(a.Readings) != len(b.Tracker.Filters) {
		a.Readings = nil
	}
	say := b.compare(turn, a, known)
	e.Beliefs, e.Problem = a.normalised(nil)
	if e.Beliefs == nil && e.Problem == "" { // the first turn, before any reading
		e.Beliefs = b.Tracker.Beliefs()
	}
	if a.Move != nil {
		move, err := wire.ReadMove(turn, a.Move)
		if err == nil {
			e.Move = move.(rules.Move)
		} else if e.Problem == "" {
			return nil, err
		}
	} else if known.Maze().Exits[known.At] != 0 && e.Problem == "" {
		e.Move, _ = b.Choose(known, e.Beliefs)
	}
	turn.Watch.Decide(func() lens.Verdict { return lens.Verdict{Sentence: say} })
	if e.Problem != "" {
		return nil, beliefFault{errors.New(e.Problem), e}
	}
	return e, nil
}

// compare records a watched turn, and returns a sentence on how the agent's beliefs differ from the exact ones.
func (b sonarHost) compare(turn *games.Turn, a BeliefAnswer, known rules.State) string {
	if turn.Watch == nil {
		return ""
	}
	ours := games.Turn{Watch: turn.Watch, Effort: &games.Effort{}} // the work is not the agent's
	b.Tracker.Update(context.Background(), &ours, wire.CellsOf(a.Readings), known.Scene)
	recording, shown := turn.Watch.Recording().(*lens.BeliefRecording)
	switch {
	case a.Problem != "":
		return "The agent " + a.Problem + "."
	case a.Beliefs != nil && a.Readings == nil:
		return "The agent's readings could not be seen, as it did not pass them to self.updateAndGetBeliefStates."
	case a.Beliefs == nil || !shown:
		return ""
	}
	return a.describeDifference(recording, "the exact filter's", b.Tracker.Beliefs(), b.Model.Cells, nil)
}
