package lens

import (
	"cmp"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// SensorTable is a sensor with few readings.
type SensorTable struct {
	Readings []string
	P        [][]float64 // by hypothesis, the probability of each reading
}

// Term is one part of the prediction for a hypothesis: the belief in another, times the probability of moving from there.
type Term struct {
	From               int
	Belief, Transition float64
}

// String returns the form "0.883 × 0.7".
func (t Term) String() string { return Probability(t.Belief) + " × " + Probability(t.Transition) }

// transition is a move of the model, as it was at one prediction.
type transition struct {
	from, to int32
	p        float64
}

// transitionsFrom returns the model's moves out of all that a belief thinks possible. It is nil if the model is not known.
func (rec *BeliefRecorder) transitionsFrom(belief []float64) (all []transition) {
	for from, p := range belief {
		if p == 0 || rec.Transitions == nil {
			continue
		}
		for _, t := range rec.Transitions(from) {
			if t.P > 0 {
				all = append(all, transition{int32(from), int32(t.To), t.P})
			}
		}
	}
	return all
}

// terms returns those of a stage's prediction for a hypothesis, the largest first.
func (s *beliefStage) terms(hypothesis int) (terms []Term) {
	for _, t := range s.transitions {
		last := len(terms) - 1
		switch {
		case int(t.to) != hypothesis:
		case last >= 0 && terms[last].From == int(t.from): // the model has two ways there
			terms[last].Transition += t.p
		default:
			terms = append(terms, Term{int(t.from), s.before[t.from], t.p})
		}
	}
	slices.SortStableFunc(terms, func(a, b Term) int { return cmp.Compare(b.Belief*b.Transition, a.Belief*a.Transition) })
	return terms
}

// Prediction returns the terms that add up to a hypothesis's Prior, the largest first, and whether that is such a sum.
// It is not before the first prediction, after a restart, or where particles or a program have made it.
func (v *BeliefView) Prediction(hypothesis int) ([]Term, bool) {
	return v.stage.terms(hypothesis), v.stage.transitions != nil && !v.stage.restarted
}

// sayTerms writes a sum, as in "0.883 × 0.7 + 0.117 × 0.3".
func sayTerms(terms []Term) string {
	const mostShown = 3
	parts := xslices.Map(terms, Term.String)
	if len(terms) > mostShown {
		parts = append(parts[:mostShown-1], text.Count(len(terms)-mostShown+1)+" more terms")
	}
	return strings.Join(parts, " + ")
}
