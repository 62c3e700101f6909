package lens

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/algorithms/search"
)

func sayVariables(variables []Variable) string {
	var parts []string
	for _, v := range variables {
		part := v.Name + "=" + v.Value
		if v.Changed {
			part += "!"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

// The values are those of figure 5.5 of Russell and Norvig.
func TestAlphaBetasPseudocodeFollowsTheTextbooksFigure(t *testing.T) {
	r := watchTwoPly(t, adversarial.Options{Prune: true})
	for step, want := range map[int]string{
		2:  "if MIN moves: v = ∞ | node=a! v=∞! α=-∞ β=∞",
		3:  "if game over: return its score | node=a child=aa, worth 3! v=3! α=-∞ β=3!",
		4:  "if game over: return its score | node=a child=ab, worth 12! v=3 α=-∞ β=3",
		6:  "return v | node=root child=a, worth 3! v=3! α=3! β=∞",
		9:  "if v ≤ α: break | node=b v=2 α=3 β=2",
		17: "play the best move by value(root, -∞, ∞) | move=a! value=3",
	} {
		if got := r.Pseudocode(r.End(step), false).Current() + " | " + sayVariables(r.Variables(r.End(step), false)); got != want {
			t.Errorf("step %d: %s", step, got)
		}
	}
}

func TestEveryFineStepOfEverySearchHasItsLine(t *testing.T) {
	words := map[string]string{"pop": "node = pop", "expand": "for child in", "drop": "continue", "prune": "continue", "evict": "remove", "cutoff": "limit", "goal": "goal", "stop": "failure"}
	for algorithm := search.BFS; algorithm <= search.IDAStar; algorithm++ {
		for variant := range 6 {
			o := search.Options{Algorithm: algorithm, Mode: search.Mode(variant % 3), EarlyGoal: variant >= 3, MaxNodes: 80}
			var w Watch
			search.Solve(t.Context(), hops{23}, o, WatchSearch(&w, o, numbers))
			r := w.Recording().(*SearchRecording)
			for position := 1; position <= r.Len(); position++ {
				kind, code := r.Line(position, true).Kind, r.Pseudocode(position, true)
				if kind == "expand" && !o.EarlyGoal { // its sentence tells of the goal test that has failed
					kind = "goal"
				}
				if code.Line == 0 || !strings.Contains(code.Current(), words[kind]) || !slices.Equal(code.Ran, []int{code.Line}) && kind != "expand" {
					t.Fatalf("%+v: a %s is at %q, of %v", o, kind, code.Current(), code.Ran)
				}
			}
		}
	}
}

func TestAPredictionIsTheSumOfItsTerms(t *testing.T) {
	recorder, filter := weatherRecorder(), belief.NewExact(weather{})
	recorder.Transitions = weather{}.Transitions
	var r *BeliefRecording
	for range 3 {
		r = recordTurn(recorder, &Watch{}, []belief.Filter[string]{filter}, "umbrella")
	}
	if say := r.Line(1, false).Sentence; !strings.Contains(say, "rain gets 0.883 × 0.7 + 0.117 × 0.3 = 0.653") {
		t.Error(say)
	}
	for position := 1; position <= r.Len(); position++ {
		v := r.View(position, 0)
		for h, prior := range v.Prior {
			terms, summed := v.Prediction(h)
			for _, term := range terms {
				prior -= term.Belief * term.Transition
			}
			if !summed || math.Abs(prior) > 1e-12 {
				t.Errorf("at %d the terms of %d are %v", position, h, terms)
			}
		}
	}
	if got := fmt.Sprint(r.Pseudocode(1, false).Current(), " | ", sayVariables(r.Variables(1, false))); got != "prior(x) = Σ belief(y) × P(x | y) | x=rain prior(x)=0.653!" {
		t.Error(got)
	}
}
