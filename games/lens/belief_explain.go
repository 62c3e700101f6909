package lens

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// Probability writes a probability with three decimals, or three digits if it is small.
// It takes a density too, and never more than eight characters.
func Probability(p float64) string {
	switch {
	case p > 0 && p < 0.0001, p >= 9999.5:
		return strconv.FormatFloat(p, 'e', 1, 64)
	case p >= 10:
		return strconv.FormatFloat(p, 'g', 4, 64)
	case p > 0.9995 && p < 1-1e-9: // not yet certain
		return strconv.FormatFloat(min(p, 0.9999), 'f', 4, 64)
	case p > 0 && p < 0.1:
		return strconv.FormatFloat(p, 'g', 3, 64)
	}
	return text.Number(p)
}

var beliefKinds = map[trace.Kind]string{
	trace.Round: "prior", trace.Predict: "predict", trace.Observe: "observe", trace.Correct: "correct", trace.Resample: "resample",
}

// name is the kind of a stage's Line.
func (s *beliefStage) name() string {
	if s.kind == trace.Round && s.restarted {
		return "restart"
	}
	return beliefKinds[s.kind]
}

// Line tells of the stage that led to a position. A step has no finer steps.
func (r *BeliefRecording) Line(position int, _ bool) Line {
	r.mu.Lock()
	defer r.mu.Unlock()
	position = r.clamp(position)
	if position != r.cachedAt {
		r.cachedLine = r.buildLine(position)
		r.cachedAt = position
	}
	return r.cachedLine
}

func (r *BeliefRecording) buildLine(position int) Line {
	subject := r.adapter.Subjects[r.log.At(position-1).Node]
	s := r.stages[position-1]
	line := Line{Kind: s.name(), Sentence: r.explain(subject, s), Fields: []Field{{"subject", subject}}}
	if s.likelihood != nil {
		line.Fields = append(line.Fields, Field{"reading", s.reading.Label})
	}
	if s.kind == trace.Correct {
		line.Fields = append(line.Fields, Field{"normaliser", s.normaliser})
	}
	if s.kind != trace.Observe {
		line.Fields = append(line.Fields, Field{"entropy", belief.Entropy(s.belief)}, Field{"belief", r.labelled(s.belief)})
	}
	if s.observed != nil {
		return s.observed.annotate(line)
	}
	return line
}

// labelled returns a belief by label. Of many places, it leaves out the impossible.
func (r *BeliefRecording) labelled(b []float64) map[string]float64 {
	byLabel := map[string]float64{}
	for h, p := range b {
		if p > 0 || !r.adapter.isRanked(b) {
			byLabel[r.adapter.Label(h)] = p
		}
	}
	return byLabel
}

func (r *BeliefRecording) explain(subject string, s *beliefStage) string {
	best := r.likeliest(s)
	label := r.adapter.Label(best)
	p := Probability(s.belief[best])
	spread := text.Plural(countPossible(s.belief), r.adapter.Noun)
	bits := text.Number(belief.Entropy(s.belief))
	unit := " bits"
	if bits == "1" {
		unit = " bit"
	}
	switch {
	case s.kind == trace.Predict:
		how := "The belief about " + subject + " moves one step by the transition model"
		if r.particles > 0 {
			how = fmt.Sprintf("Each of the %s for %s takes one random step", text.Plural(r.particles, "particle"), subject)
		}
		change := describeChange(Probability(s.before[best]), p)
		if s.transitions != nil {
			change = "gets " + sayTerms(s.terms(best)) + " = " + p
		}
		return fmt.Sprintf("Prediction. %s: %s %s. Entropy %s, over %s.",
			how, label, change, describeChange(text.Number(belief.Entropy(s.before)), bits)+unit, spread)
	case s.kind == trace.Observe:
		return fmt.Sprintf("Observation. The reading for %s is %s. %s", subject, s.reading.Label, r.explainLikelihood(s))
	case s.kind == trace.Round && s.restarted:
		cause := "the model must be wrong"
		if r.particles > 0 {
			cause = "the particles are too few, or the model is wrong"
		}
		return fmt.Sprintf("Restart. The reading %s is impossible under the belief about %s, so %s. Rather than divide by 0, the filter goes back to the prior, over %s.",
			s.reading.Label, subject, cause, spread)
	case s.kind == trace.Round:
		if len(r.adapter.Subjects) > 1 {
			subject = "each of the " + text.Count(len(r.adapter.Subjects)) + " beliefs"
		} else {
			subject = "the belief about " + subject
		}
		return fmt.Sprintf("Before any reading, %s is the prior: %s, none above %s, with an entropy of %s.", subject, spread, p, bits+unit)
	case s.kind == trace.Resample:
		return fmt.Sprintf("Resampling. The particles for %s are drawn anew by their weights: %s of %s live on, in %s. The share of %s is %s, for a weight of %s.",
			subject, text.Count(s.survivors), text.Count(r.particles), spread, label, p, Probability(s.posterior[best]))
	case s.normaliser == 0 && r.particles > 0:
		return fmt.Sprintf("Correction. No new particle fits the reading %s either, so it is ignored: the belief about %s stays a sample of the prior.", s.reading.Label, subject)
	case s.normaliser == 0:
		return fmt.Sprintf("Correction. The reading %s is impossible under the prior too, so it is ignored: the belief about %s stays the prior.", s.reading.Label, subject)
	}
	return fmt.Sprintf("Correction. For %s the likeliest %s is %s: prior %s × likelihood %s / normaliser %s = %s.%s Entropy %s.",
		subject, r.adapter.Noun, label, Probability(s.prior[best]), Probability(s.likelihood[best]), Probability(s.normaliser), p, r.explainRuledOut(s),
		describeChange(text.Number(belief.Entropy(s.prior)), bits)+unit)
}

// explainRuledOut returns a sentence to append if the reading has ruled out hypotheses that had belief.
func (r *BeliefRecording) explainRuledOut(s *beliefStage) string {
	count := 0
	for h, likelihood := range s.likelihood {
		if likelihood == 0 && s.prior[h] > 0 {
			count++
		}
	}
	possible := countPossible(s.prior)
	switch count {
	case 0:
		return ""
	case possible - 1:
		return fmt.Sprintf(" The other %s that had belief cannot give this reading.", strings.TrimPrefix(text.Plural(count, r.adapter.Noun), "1 "))
	default:
		return fmt.Sprintf(" Of the %s that had belief, %s cannot give this reading.", text.Plural(possible, r.adapter.Noun), text.Count(count))
	}
}

func describeChange(from, to string) string {
	if from == to {
		return "stays at " + to
	}
	return "goes from " + from + " to " + to
}

func (r *BeliefRecording) explainLikelihood(s *beliefStage) string {
	const few = 3
	if len(s.likelihood) <= few && r.particles == 0 {
		parts := make([]string, len(s.likelihood))
		for h, l := range s.likelihood {
			parts[h] = Probability(l) + " given " + r.adapter.Label(h)
		}
		return "Its likelihood is " + strings.Join(parts, ", ") + "."
	}
	var fits []float64
	share := 0.0
	for h, l := range s.likelihood {
		if l > 0 && s.prior[h] > 0 {
			fits = append(fits, l)
			share += s.prior[h]
		}
	}
	if len(fits) == 0 {
		return fmt.Sprintf("Its likelihood is 0 in every %s that is thought possible.", r.adapter.Noun)
	}
	size := Probability(slices.Min(fits))
	if most := Probability(slices.Max(fits)); most != size {
		size = "from " + size + " to " + most
	}
	if len(fits) == countPossible(s.prior) {
		return fmt.Sprintf("Its likelihood is %s in every %s thought possible, so it rules out none.", size, r.adapter.Noun)
	}
	return fmt.Sprintf("Its likelihood is %s in %s of the %s thought possible, with %s of the belief, and 0 in the rest.",
		size, text.Count(len(fits)), text.Plural(countPossible(s.prior), r.adapter.Noun), Probability(share))
}

// likeliest returns the first of the most probable hypotheses, in the order of the view's rows.
func (r *BeliefRecording) likeliest(s *beliefStage) int {
	best := slices.Index(s.belief, slices.Max(s.belief))
	if r.adapter.isRanked(s.belief) {
		for h, prior := range s.prior {
			if s.belief[h] == s.belief[best] && prior > s.prior[best] {
				best = h
			}
		}
	}
	return best
}

func countPossible(b []float64) int {
	return xslices.Count(b, func(p float64) bool { return p > 0 })
}
