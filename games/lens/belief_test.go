package lens

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games/scene"
)

// weather is the textbook's umbrella world: state 0 is rain.
type weather struct{}

func (weather) Prior() []float64 { return []float64{0.5, 0.5} }

func (weather) Transitions(from int) []belief.Transition {
	return []belief.Transition{{To: from, P: 0.7}, {To: 1 - from, P: 0.3}}
}

func (weather) Likelihood(reading string, state int) float64 {
	return map[string][2]float64{"umbrella": {0.9, 0.2}, "none": {0.1, 0.8}}[reading][state]
}

// ring is 20 places, round which a thing steps on by one. A reading is off by at most one.
type ring struct{}

func (ring) Prior() []float64 { return slices.Repeat([]float64{0.05}, 20) }

func (ring) Transitions(from int) []belief.Transition {
	return []belief.Transition{{To: (from + 1) % 20, P: 1}}
}

func (ring) Likelihood(reading, state int) float64 {
	if (state-reading+21)%20 <= 2 {
		return 1.0 / 3
	}
	return 0
}

func weatherRecorder() *BeliefRecorder {
	return &BeliefRecorder{Adapter: BeliefAdapter{
		Subjects: []string{"the weather"}, Noun: "state", Label: func(h int) string { return []string{"rain", "dry"}[h] },
	}}
}

func ringRecorder(subjects ...string) *BeliefRecorder {
	return &BeliefRecorder{Adapter: BeliefAdapter{
		Subjects: subjects, Noun: "place", Label: func(h int) string { return fmt.Sprint("#", h) }, Place: func(h int) scene.Point { return scene.At(h, 0) },
	}}
}

// recordTurn records one reading for each filter.
func recordTurn[R any](rec *BeliefRecorder, w *Watch, filters []belief.Filter[R], readings ...R) *BeliefRecording {
	var beliefs [][]float64
	for _, f := range filters {
		beliefs = append(beliefs, f.Belief())
	}
	recording := rec.Watch(w, scene.Scene{}, beliefs)
	for i, reading := range readings {
		filters[i].Update(reading, recording.Observer(i, Reading{Label: fmt.Sprint(reading)}))
	}
	return recording
}

func checkSayings(t *testing.T, recording *BeliefRecording, want ...string) {
	t.Helper()
	if recording.Len() != len(want) {
		t.Fatalf("the recording has %d lines, want %d", recording.Len(), len(want))
	}
	for i, words := range want {
		if line := recording.Line(i+1, false); !strings.Contains(line.Kind+": "+line.Sentence, words) {
			t.Errorf("line %d is %s: %s\nwant %s", i+1, line.Kind, line.Sentence, words)
		}
	}
}

func TestTheUmbrellaWorldIsToldWithTheBooksNumbers(t *testing.T) {
	rec, filters := weatherRecorder(), []belief.Filter[string]{belief.NewExact(weather{})}
	first := recordTurn(rec, &Watch{}, filters, "umbrella")
	second := recordTurn(rec, &Watch{}, filters, "umbrella")
	checkSayings(t, first, "with an entropy of 1 bit.", "predict: ", "0.9 given rain, 0.2 given dry", "prior 0.5 × likelihood 0.9 / normaliser 0.55 = 0.818")
	checkSayings(t, second, "rain goes from 0.818 to 0.627", "observe: ", "prior 0.627 × likelihood 0.9 / normaliser 0.639 = 0.883")

	fields := map[string]any{}
	for _, f := range second.Line(3, false).Fields {
		fields[f.Name] = f.Value
	}
	if b := fields["belief"].(map[string]float64); math.Abs(b["rain"]-621.0/703) > 1e-12 || len(b) != 2 || fields["reading"] != "umbrella" || fields["subject"] != "the weather" {
		t.Errorf("the fields are %v", fields)
	}
	if v := second.View(1, -1); v.Likelihood != nil || v.Posterior != nil || v.Reading != "" || len(v.History) != 2 {
		t.Errorf("a prediction gives away what is to come: %+v", v)
	}
	if v := second.View(3, -1); v.Ranked || !slices.Equal(v.Order, []int{0, 1}) || len(v.History) != 3 || v.History[0] != 1 || v.History[2] != v.Entropy {
		t.Errorf("the view is %+v", v)
	}
}

func TestEachSubjectHasItsOwnBelief(t *testing.T) {
	rec, filters := ringRecorder("a", "b"), []belief.Filter[int]{belief.NewExact(ring{}), belief.NewExact(ring{})}
	recordTurn(rec, &Watch{}, filters, 5, 15)
	recording := recordTurn(rec, &Watch{}, filters, 7, 15)
	for _, c := range []struct {
		position, subject int
		order             []int
	}{{3, -1, []int{6, 7, 5}}, {3, 1, []int{14, 15, 16}}, {6, -1, []int{15, 16, 17}}, {6, 0, []int{6, 7, 5}}} {
		v := recording.View(c.position, c.subject)
		if !slices.Equal(v.Order[:3], c.order) || len(v.Scene.Shades) != countPossible(v.Belief) || v.Scene.Shades[0].Role != scene.Hottest {
			t.Errorf("at %d, subject %d lists %v and shades %v", c.position, c.subject, v.Order, v.Scene.Shades)
		}
	}
	filters[1].Reset()
	if v := recordTurn(rec, &Watch{}, filters, 8).View(3, 1); v.Stage != "prior" || len(v.Order) != 20 || len(v.History) != 1 {
		t.Errorf("after a reset the view is %+v", v)
	}
}

func TestImpossibleReadingsAreTold(t *testing.T) {
	rec, filters := ringRecorder("it"), []belief.Filter[int]{belief.NewExact(ring{})}
	recordTurn(rec, &Watch{}, filters, 5)
	checkSayings(t, recordTurn(rec, &Watch{}, filters, 15),
		"predict: ", "0 in every place", "restart: Restart. The reading 15 is impossible", "prior 0.05 × likelihood 0.333 / normaliser 0.05 = 0.333")

	exact, particles := belief.NewExact(weather{}), belief.NewParticles(belief.Simulate(weather{}), 10, rand.New(rand.NewPCG(1, 2)))
	checkSayings(t, recordTurn(weatherRecorder(), &Watch{}, []belief.Filter[string]{exact}, "snow"),
		"prior: ", "predict: ", "observe: ", "the model must be wrong", "impossible under the prior too")
	rec = weatherRecorder()
	rec.Particles = 10
	checkSayings(t, recordTurn(rec, &Watch{}, []belief.Filter[string]{particles}, "snow"),
		"prior: ", "10 particles", "observe: ", "the particles are too few", "No new particle fits")
}

func TestWhatParticlesMissIsListedBesideThem(t *testing.T) {
	rec, filter := ringRecorder("it"), belief.NewParticles(belief.Simulate(ring{}), 1, rand.New(rand.NewPCG(1, 2)))
	rec.Particles, rec.Adapter.Samples = 1, func(int) []scene.Point { return []scene.Point{{X: float64(filter.Samples()[0]), Y: 0.5}} }
	next, exact := (filter.Samples()[0]+1)%20, belief.NewExact(ring{})
	recording := recordTurn(rec, &Watch{}, []belief.Filter[int]{filter}, next)
	exact.Update(next, nil)
	recording.Compare(0, "exact", exact.Belief())
	v := recording.View(recording.Len(), -1)
	if v.Stage != "resample" || len(v.Order) != 3 || v.Order[0] != next || math.Abs(v.Reference[v.Order[2]]-1.0/3) > 1e-12 {
		t.Errorf("the view is %+v", v)
	}
	if before := recording.View(1, -1).Scene.Shades; len(before) != 1 || before[0].At != (scene.Point{X: float64((next + 19) % 20), Y: 0.5}) {
		t.Errorf("before the particle moves to %d it is drawn as %v", next, before)
	}
}

func TestABeliefRecordingEndsAtItsLimit(t *testing.T) {
	full := 0
	watch := &Watch{MaxSteps: 2, Full: func() { full++ }}
	recording := recordTurn(ringRecorder("a", "b"), watch, []belief.Filter[int]{belief.NewExact(ring{}), belief.NewExact(ring{})}, 1, 2)
	if !recording.Truncated() || recording.StepAt(recording.Len()) != 2 || full != 1 || recording.View(99, -1).Stage != "observe" {
		t.Errorf("%d steps are recorded, and Full was called %d times", recording.StepAt(recording.Len()), full)
	}
}

func TestProbabilityNeverRoundsToCertainty(t *testing.T) {
	for p, want := range map[float64]string{0: "0", 3e-12: "3.0e-12", 0.000123456: "0.000123", 0.04166: "0.0417", 0.8182: "0.818", 0.999999: "0.9999", 1: "1", 123.456: "123.5", 2e7: "2.0e+07"} {
		if got := Probability(p); got != want {
			t.Errorf("%v is written %s, want %s", p, got, want)
		}
	}
}
