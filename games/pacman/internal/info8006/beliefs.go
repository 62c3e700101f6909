package info8006

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/rules"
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
