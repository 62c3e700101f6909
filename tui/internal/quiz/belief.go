package quiz

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

// fewTerms is the most products that a student is asked to sum. With more, the normaliser is given.
const fewTerms = 5

// askBelief asks of each reading for one posterior.
func askBelief(recording *lens.BeliefRecording, random *rand.Rand) (questions []*question) {
	for position := 2; position <= recording.Len(); position++ {
		if recording.Event(position).Kind != trace.Correct || recording.Event(position-1).Kind != trace.Observe {
			continue
		}
		v := recording.View(position, -1)
		possible := slices.DeleteFunc(slices.Clone(v.Order), func(h int) bool { return v.Prior[h]*v.Likelihood[h] == 0 })
		if len(possible) == 0 || v.Normaliser == 0 {
			continue
		}
		q := askPosterior(v, possible, possible[random.IntN(min(len(possible), fewTerms))])
		q.step = recording.StepAt(position)
		q.board = func(int) scene.Scene { return recording.View(position-1, -1).Scene }
		questions = append(questions, q)
	}
	return questions
}

func askPosterior(v lens.BeliefView, possible []int, h int) *question {
	write, label := lens.Probability, v.Adapter.Label(h)
	prior := v.Prior[h]
	likelihood := v.Likelihood[h]
	posterior := v.Posterior[h]
	q := &question{
		topic: "posterior", form: byNumber, answer: posterior, head: []string{v.Adapter.Noun, "prior", "likelihood"},
		ask:   fmt.Sprintf("The reading for %s is %s. What is the posterior of %s?", v.Adapter.Subjects[v.Subject], v.Reading, label),
		given: "Two digits will do.",
	}
	listed, normaliser, sum := possible, 0.0, ""
	if len(possible) > fewTerms {
		listed, normaliser = []int{h}, asShown(v.Normaliser, write)
		q.given = fmt.Sprintf("Over all %ss, prior × likelihood sums to %s. %s", v.Adapter.Noun, write(v.Normaliser), q.given)
	} else if len(possible) < len(v.Prior) {
		q.given = fmt.Sprintf("No other %s is possible. %s", v.Adapter.Noun, q.given)
	}
	var terms []string
	for _, other := range listed {
		q.rows = append(q.rows, []string{v.Adapter.Label(other), write(v.Prior[other]), write(v.Likelihood[other])})
		if len(possible) <= fewTerms {
			terms = append(terms, write(v.Prior[other])+" × "+write(v.Likelihood[other]))
			normaliser += asShown(v.Prior[other], write) * asShown(v.Likelihood[other], write)
			sum = " The normaliser is " + strings.Join(terms, " + ") + "."
		}
	}
	q.reason = fmt.Sprintf("Prior %s × likelihood %s / normaliser %s = %s.%s", write(prior), write(likelihood), write(v.Normaliser), write(posterior), sum)
	byHand := asShown(prior, write) * asShown(likelihood, write) / normaliser
	q.trivial = agrees(prior, posterior) || posterior > 0.995 || posterior < 0.001
	q.grade = func(given float64) (bool, string) {
		switch {
		case agrees(given, posterior) || agrees(given, byHand):
			return true, ""
		case agrees(given, prior*likelihood):
			return false, "That is prior × likelihood, not yet divided by the normaliser."
		case agrees(given, prior):
			return false, "That is the prior, without the reading."
		case agrees(given, likelihood):
			return false, fmt.Sprintf("That is the chance of the reading given %s, not of %[1]s given the reading.", label)
		}
		return false, ""
	}
	return q
}

// agrees reports whether an answer is a probability to two significant digits.
func agrees(given, p float64) bool {
	return math.Abs(given-p) <= 0.501*math.Pow(10, math.Floor(math.Log10(min(p, 0.99)))-1)
}
