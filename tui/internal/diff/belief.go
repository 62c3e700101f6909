package diff

import (
	"cmp"
	"fmt"
	"math"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/live"
)

// rounding is the greatest gap between two probabilities that is no difference.
const rounding = 1e-6

// compareBeliefs compares two filters stage by stage. A program draws its own readings, so it
// is compared with the exact filter on those, which its recording holds, and not with the other side.
func compareBeliefs(sides [2]live.Thinking, recordings [2]*lens.BeliefRecording) Finding {
	for side, recording := range recordings {
		for position := 1; sides[side].Program && position <= sides[side].Limit; position++ {
			v := recording.View(position, -1)
			if v.Stage != "correct" || v.Reference == nil {
				continue
			}
			if label, own, exact, differ := widestGap(v, v.Reference, v, v.Posterior); differ {
				return Finding{Real: true, Lead: side, Positions: pair(side, position, min(position, sides[1-side].Limit)), Sentence: fmt.Sprintf(
					"For %s, %s gives %s the probability %s. The exact filter, on the same readings, gives %s.",
					v.Adapter.Subjects[v.Subject], sides[side].Agent, label, own, exact)}
			}
		}
	}
	if sides[0].Program || sides[1].Program {
		return Finding{}
	}
	for at := [2]int{1, 1}; at[0] <= sides[0].Limit && at[1] <= sides[1].Limit; at[0], at[1] = at[0]+1, at[1]+1 {
		a, b := recordings[0].View(at[0], -1), recordings[1].View(at[1], -1)
		if say := stagesDiffer(sides, a, b); say != "" {
			return Finding{Real: true, Positions: at, Sentence: say}
		}
		for i, recording := range recordings { // only one may resample
			if next := at[1-i] + 1; at[i] < sides[i].Limit && recording.Event(at[i]+1).Kind == trace.Resample && (next > sides[1-i].Limit || recordings[1-i].Event(next).Kind != trace.Resample) {
				at[i]++
				break
			}
		}
	}
	return Finding{}
}

func stagesDiffer(sides [2]live.Thinking, a, b lens.BeliefView) string {
	left := sides[0].Agent
	right := sides[1].Agent
	subject := a.Adapter.Subjects[a.Subject]
	switch {
	case a.Stage != b.Stage:
		return fmt.Sprintf("For %s, the next stage of %s is to %s, and that of %s to %s.", subject, left, a.Stage, right, b.Stage)
	case a.Reading != b.Reading:
		return fmt.Sprintf("For %s, %s reads %s and %s reads %s, so they no longer have one problem.", subject, left, a.Reading, right, b.Reading)
	}
	label, p, q, differ := widestGap(a, a.Belief, b, b.Belief)
	if !differ {
		return ""
	}
	when := map[string]string{"prior": "In the prior", "predict": "After predicting", "resample": "After resampling"}[a.Stage]
	when = cmp.Or(when, "After the reading "+a.Reading)
	say := fmt.Sprintf("%s, the beliefs about %s differ most at %s: %s by %s, and %s by %s.", when, subject, label, p, left, q, right)
	if a.Particles+b.Particles > 0 {
		say += " Particles are a sample, so some gap is to be expected."
	}
	return say
}

// widestGap finds the hypothesis on which two beliefs differ most. They may number their hypotheses differently.
func widestGap(a lens.BeliefView, first []float64, b lens.BeliefView, second []float64) (label, p, q string, differ bool) {
	byLabel, labels := map[string][2]float64{}, []string(nil)
	for side, belief := range [2][]float64{first, second} {
		for h, probability := range belief {
			if probability == 0 {
				continue
			}
			name := [2]lens.BeliefView{a, b}[side].Adapter.Label(h)
			both, listed := byLabel[name]
			if !listed {
				labels = append(labels, name)
			}
			both[side] = probability
			byLabel[name] = both
		}
	}
	widest := rounding
	for _, name := range labels {
		if both := byLabel[name]; math.Abs(both[0]-both[1]) > widest {
			widest = math.Abs(both[0] - both[1])
			label = name
			differ = true
			p, q = lens.Probability(both[0]), lens.Probability(both[1])
			if p == q {
				p, q = fmt.Sprintf("%.7f", both[0]), fmt.Sprintf("%.7f", both[1])
			}
		}
	}
	return label, p, q, differ
}
