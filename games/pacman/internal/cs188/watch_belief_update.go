package cs188

import (
	"fmt"
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
)

const (
	// rounding is how far an exact filter's probability may be from the exact step's.
	rounding = 1e-6
	// maxSurprise bounds the chance that sound sampling is accused of one cell's share: it is under 2·exp(-30), or 2e-13.
	maxSurprise = 30
)

// beliefUpdate is a call of elapseTime or observeUpdate, for one ghost. Its lists are by hypothesis.
type beliefUpdate struct {
	call    filterCall
	step    lens.BeliefStep
	began   int32 // the moment of the call
	entry   lens.Where
	cells   [][2]float64
	subject string
	reading *float64

	sampled, rescales bool // as in filterCall
	jailed            bool // it has put a ghost whose reading is None in its jail
	jail              int

	product      []float64 // the exact step, not normalised
	sensor, even []float64
}

func total(b []float64) (sum float64) {
	for _, p := range b {
		sum += p
	}
	return sum
}

// normalised returns zeros for zeros.
func normalised(b []float64) []float64 {
	scaled := slices.Clone(b)
	sum := total(b)
	for h := range scaled {
		if sum > 0 {
			scaled[h] /= sum
		}
	}
	return scaled
}

// surprise is the exponent of Hoeffding's bound on the chance that n independent draws, with a mean
// chance p of a cell, give it a share as far from p as q is.
func surprise(q, p float64, n int) float64 {
	term := func(q, p float64) float64 {
		if q < 1e-9 { // shares are sums of rounded numbers
			return 0
		}
		return q * math.Log(q/max(p, 0))
	}
	return float64(n) * (term(q, p) + term(1-q, 1-p))
}

// furthest returns the hypothesis at which the belief is furthest from another, and whether that is more than rounding or sampling explains.
func (u beliefUpdate) furthest(from []float64) (worst int, isOff bool) {
	widest := 0.0
	for h, q := range normalised(u.step.Belief) {
		gap := math.Abs(q - from[h])
		isFar := gap > rounding
		if u.sampled {
			isFar = surprise(q, from[h], u.call.Particles) > maxSurprise
		}
		if isFar && gap > widest {
			worst = h
			widest = gap
		}
	}
	return worst, widest > 0
}

func (u beliefUpdate) method() string {
	if u.call.Step == "predict" {
		return "elapseTime"
	}
	return "observeUpdate"
}

func (u beliefUpdate) name(h int) string {
	if h == u.jail {
		return "the jail, " + cellName(u.cells[h]) + ","
	}
	return cellName(u.cells[h])
}

// apart writes two numbers with enough digits to tell them apart.
func apart(a, b float64) (string, string) {
	if lens.Probability(a) == lens.Probability(b) {
		return fmt.Sprintf("%.7f", a), fmt.Sprintf("%.7f", b)
	}
	return lens.Probability(a), lens.Probability(b)
}

func (u beliefUpdate) departure(h int, format string, values ...any) *lens.Departure {
	return &lens.Departure{Hypothesis: h, Sentence: fmt.Sprintf(format, values...)}
}

// malformed returns the departure of a belief that is no distribution over cells, or nil.
func (u beliefUpdate) malformed(exact []float64) *lens.Departure {
	best := slices.Index(exact, slices.Max(exact))
	switch {
	case u.call.Stray != "":
		return u.departure(best, "after %s the belief holds %s.", u.method(), u.call.Stray)
	case total(u.step.Belief) == 0 && exact[best] > 0:
		return u.departure(best, "%s leaves no belief in any cell, but %s should have %s.", u.method(), u.name(best), lens.Probability(exact[best]))
	}
	return nil
}

// judge returns how the belief departs from the exact step, or nil.
func (u beliefUpdate) judge(exact []float64) *lens.Departure {
	if total(exact) == 0 { // there was no belief to update, or nothing fits the reading
		return nil
	}
	if departure := u.malformed(exact); departure != nil {
		return departure
	}
	sum := total(u.step.Belief)
	keepsScale := u.call.Step == "predict" && math.Abs(sum-total(u.product)) <= rounding*sum
	isScaled := u.sampled || u.rescales || keepsScale || math.Abs(sum-1) <= rounding
	h, isOff := u.furthest(exact)
	switch {
	case isOff && u.sampled:
		n := float64(u.call.Particles)
		return u.departure(h, "%s puts %s of %s in %s but the exact step expects %s. Chance does not explain that.",
			u.method(), text.Count(int(math.Round(u.step.Belief[h]*n))), text.Plural(u.call.Particles, "particle"), u.name(h), text.Count(int(math.Round(exact[h]*n))))
	case isOff:
		return u.wrongCell(h, exact, isScaled)
	case !isScaled:
		h = slices.Index(exact, slices.Max(exact))
		got, want := apart(u.step.Belief[h], exact[h])
		sumText, _ := apart(sum, 1)
		return u.departure(h, "%s does not normalise: the belief sums to %s, so %s has %s and not %s.", u.method(), sumText, u.name(h), got, want)
	}
	return nil
}

func (u beliefUpdate) wrongCell(h int, exact []float64, isScaled bool) *lens.Departure {
	if !isScaled { // the student's own numbers are shown, so the cell is the one whose number is furthest off
		for other, p := range u.step.Belief {
			if math.Abs(p-exact[other]) > math.Abs(u.step.Belief[h]-exact[h]) {
				h = other
			}
		}
	}
	if (u.step.Belief[u.jail] == 0) != (exact[u.jail] == 0) && math.Abs(u.step.Belief[u.jail]-exact[u.jail]) > rounding {
		h = u.jail
	}
	got, want := apart(u.step.Belief[h], exact[h])
	departure := u.departure(h, "%s gives %s a belief of %s, but the exact step gives %s.", u.method(), u.name(h), got, want)
	if !isScaled {
		sumText, _ := apart(total(u.step.Belief), 1)
		departure.Sentence += " The belief sums to " + sumText + "."
	}
	return departure
}

// judgeRestart is judge for particles that all weigh 0. The new ones may have been weighed by the reading, or sent to jail.
func (u beliefUpdate) judgeRestart() *lens.Departure {
	if departure := u.malformed(u.even); departure != nil {
		departure.Sentence += " When all particles weigh 0, call initializeUniformly and keep its particles."
		return departure
	}
	weighed := slices.Clone(u.even)
	for h := range weighed {
		weighed[h] *= u.sensor[h]
	}
	h, isUneven := u.furthest(u.even)
	_, isUnweighed := u.furthest(normalised(weighed))
	if !isUneven || !isUnweighed || u.jailed || u.call.Restarted {
		return nil
	}
	return u.departure(h, "observeUpdate does not start afresh: %s has %s of the particles, and the prior gives it %s. Call initializeUniformly.",
		u.name(h), lens.Probability(u.step.Belief[h]), lens.Probability(u.even[h]))
}

// stages returns the steps that show the update.
func (u beliefUpdate) stages() []lens.BeliefStep {
	if u.call.Step == "observe" {
		return u.observation()
	}
	step := u.step
	step.Kind = trace.Predict
	step.Exact = normalised(u.product)
	step.Departure = u.judge(step.Exact)
	if step.Departure != nil {
		step.Sentence = "Prediction for " + u.subject + "."
	}
	return []lens.BeliefStep{step}
}

func (u beliefUpdate) observation() []lens.BeliefStep {
	last := u.step
	last.Kind = trace.Correct
	last.Reading = "None"
	if u.reading != nil {
		last.Reading = text.Number(*u.reading)
	}
	last.Likelihood = u.likelihood()
	observe := last
	observe.Kind = trace.Observe
	observe.Belief = last.Before
	observe.Moment = u.began
	observe.Where = u.entry

	last.Normaliser = total(u.product)
	last.Exact = normalised(u.product)
	last.Departure = u.judge(last.Exact)
	switch {
	case last.Normaliser == 0 && u.sampled:
		last.Exact = u.even
		last.Departure = u.judgeRestart()
		last.Sentence = "Every particle for " + u.subject + " weighs 0."
		if last.Departure == nil {
			last.Kind = trace.Round
			last.Sentence = "Restart. " + last.Sentence + " The filter starts afresh."
		}
	case last.Normaliser == 0:
		last.Sentence = fmt.Sprintf("Correction. The reading %s is impossible under the belief about %s, so there is no exact step.", last.Reading, u.subject)
	case u.sampled:
		return append([]lens.BeliefStep{observe}, u.resampling(last)...)
	case last.Departure != nil:
		last.Sentence = "Correction for " + u.subject + "."
	}
	return []lens.BeliefStep{observe, last}
}

// resampling returns the weighing, which is worked out since it cannot be seen, and then the student's new particles.
func (u beliefUpdate) resampling(last lens.BeliefStep) []lens.BeliefStep {
	weighed := last
	weighed.Belief = last.Exact
	weighed.Departure = nil
	last.Kind = trace.Resample
	last.Sentence = "Resampling for " + u.subject + "."
	if last.Departure == nil {
		best := slices.Index(last.Exact, slices.Max(last.Exact))
		last.Sentence = fmt.Sprintf("Resampling. The %s for %s are drawn anew by their weights. The share of %s is %s, for a weight of %s.",
			text.Plural(u.call.Particles, "particle"), u.subject, cellName(u.cells[best]), lens.Probability(last.Belief[best]), lens.Probability(last.Exact[best]))
	}
	return []lens.BeliefStep{weighed, last}
}

// likelihood is the sensor's or, as a joint particle is weighed by every ghost's reading, the mean weight of those in each cell.
func (u beliefUpdate) likelihood() []float64 {
	if len(u.call.Ghosts) == 1 {
		return u.sensor
	}
	mean := make([]float64, len(u.cells))
	for h, share := range u.step.Before {
		if share > 0 {
			mean[h] = u.product[h] / share
		}
	}
	return mean
}
