package diagnose

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/layouts/xslices"
)

// wrongUpdates are wrong updates, before they are normalised. Each is given the belief,
// and the right matrices with the transitions in the order fromFirst.
var wrongUpdates = []struct {
	guess
	update func(belief, transitions, likelihoods []float64) []float64
}{
	{
		guess{"not-normalised", "It does not normalise, or not by the sum of the whole matrix. Divide by that sum, last of all."},
		func(b, t, o []float64) []float64 { return weighed(predicted(b, t), o) },
	}, {
		guess{noPrediction, "It skips the prediction: its numbers are those of a ghost that never moves. Spread the belief by T before weighing it by O."},
		func(b, _, o []float64) []float64 { return weighed(b, o) },
	}, {
		guess{"no-correction", "It never weighs the reading: its numbers are those of the prediction alone. Multiply each cell by its entry of O."},
		func(b, t, _ []float64) []float64 { return predicted(b, t) },
	}, {
		guess{"transposed", "It reads T the wrong way round. Sum over the two indices of the cell that the ghost comes from."},
		func(b, t, o []float64) []float64 { return weighed(predicted(b, toFirst.arrange(t, len(b))), o) },
	}, {
		guess{"predicts-last", "It weighs the reading and then predicts. The ghost moves before it is sensed, so predict first."},
		func(b, t, o []float64) []float64 { return predicted(weighed(b, o), t) },
	}, {
		guess{"no-memory", "It ignores the belief that it is given: its numbers follow from the reading alone."},
		func(_, _, o []float64) []float64 { return o },
	}, {
		guess{"no-memory", "It ignores the belief that it is given, and predicts from an even one."},
		func(b, t, o []float64) []float64 {
			return weighed(predicted(slices.Repeat([]float64{1}, len(b)), t), o)
		},
	}, {
		guess{"adds-likelihood", "It adds O to the prediction. Bayes' rule multiplies them, cell by cell."},
		func(b, t, o []float64) []float64 { return floats.AddTo(make([]float64, len(b)), predicted(b, t), o) },
	},
}

// rightUpdate returns the assumptions under which a call's answer is right, if there are any.
func (c *filterCall) rightUpdate() (agents.Assumptions, bool) {
	return xslices.Find(agents.RightModels, func(a agents.Assumptions) bool { return agree(c.got, c.posterior(a)) })
}

// checkUpdates returns the finding on calls that each gave a matrix. They were made with
// our two matrices in place of the student's, of which they used those listed.
func checkUpdates(calls []*filterCall, used []string) games.Finding {
	var notes []guess
	var unused []string
	for _, function := range []string{transitionFunction, observationFunction} {
		if !slices.Contains(used, function) {
			unused = append(unused, function)
			notes = append(notes, guess{"own-model", "It never calls self." + function + ", on which the handout says that it must rely."})
		}
	}
	for _, c := range calls {
		a, right := c.rightUpdate()
		if !right {
			return c.updateFault(" when it is given right matrices", explainUpdates(calls, unused))
		}
		if a.NotOnPacmanAfter || a.NotOnPacmanBefore {
			notes = append(notes, noteEaten)
		}
	}
	return rightIn(calls, "With right matrices in place of the file's own, update gives the right belief", notes)
}

func (c *filterCall) updateFault(condition string, why guess) games.Finding {
	want := c.posterior(agents.HandoutModel)
	worst, _ := worstEntry(c.got, want)
	at := c.cell(worst)
	prior := predicted(c.belief, c.transitions(agents.HandoutModel))
	likelihoods := c.likelihoods(agents.HandoutModel)
	fact := fmt.Sprintf("has %s at [%d, %d]%s. That should be prediction %s × likelihood %s / normaliser %s = %s",
		entry(c.got[worst]), at.X, at.Y, condition,
		entry(prior[worst]), entry(likelihoods[worst]), entry(floats.Dot(prior, likelihoods)), entry(want[worst]))
	return c.fault(why, &at, fact+". "+c.describeBelief())
}

func (c *filterCall) describeBelief() string {
	most := floats.MaxIdx(c.belief)
	switch c.belief[most] {
	case 1:
		return fmt.Sprintf("The belief was 1 at %v", c.cell(most))
	case c.belief[c.index(c.pacman)]:
		if !slices.ContainsFunc(c.belief, func(p float64) bool { return p != 0 && p != c.belief[most] }) {
			return "The belief was even over the free cells"
		}
	}
	return "The belief was spread unevenly over the free cells"
}

func explainUpdates(calls []*filterCall, unused []string) guess {
	for _, wrong := range wrongUpdates {
		misfit := func(c *filterCall) bool {
			want := wrong.update(c.belief, c.transitions(agents.HandoutModel), c.likelihoods(agents.HandoutModel))
			vanished := floats.Sum(want) == 0 // the student's code divides by 0, or guards against it in its own way
			return !vanished && !agree(scaledToOne(c.got), scaledToOne(want))
		}
		if !slices.ContainsFunc(calls, misfit) {
			return wrong.guess
		}
	}
	if len(unused) > 0 {
		return guess{"own-model", "It never calls self." + unused[0] + ", on which it must rely: the course marks it with its own matrices."}
	}
	wrongAtStart := func(c *filterCall) bool {
		_, right := c.rightUpdate()
		return !right && c.size() <= smallMaze && c.pacman == c.models.Initial.Pacman()
	}
	if !slices.ContainsFunc(calls, wrongAtStart) {
		return guess{"stale-matrix", "It is right until Pacman moves. Ask for T and O anew for each position."}
	}
	return guess{"wrong-update", "The new belief in a cell is O there, times the sum over all cells of their belief times their chance of leading to it, all divided by the sum of the result."}
}

// checkTogether returns a finding if update is wrong with the student's own matrices, though each function is right alone.
func checkTogether(calls []*filterCall) []games.Finding {
	why := guess{"wrong-together", "Each function is right on its own. Perhaps update changes a matrix that is kept for later, " +
		"passes its arguments in the wrong order, or lets in what a matrix has in the walls."}
	for _, c := range calls {
		var f games.Finding
		if c.problem != "" {
			f = c.fault(why, nil, "with its own matrices "+c.problem)
		} else if _, right := c.rightUpdate(); !right {
			f = c.updateFault(" with its own matrices", why)
		} else {
			continue
		}
		f.Check = "together"
		return []games.Finding{f}
	}
	return nil
}
