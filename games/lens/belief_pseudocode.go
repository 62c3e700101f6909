package lens

import (
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/layouts/text"
)

// beliefListing writes the exact filter, or the particle filter. Its labels are the names of the stages.
func beliefListing(particles bool) *listing {
	l := &listing{}
	l.addIf(!particles, "prior", 0, "belief = the initial belief")
	l.addIf(particles, "prior", 0, "draw particles from the initial belief")
	l.add("", 0, "for each reading e:")
	if particles {
		l.add("predict", 1, "move each particle by the model")
		l.add("observe", 1, "weight = P(e | particle), for each")
		l.add("restart", 1, "if all are 0: draw and weigh anew")
		l.add("correct", 1, "belief(x) = share of the weight at x")
		l.add("resample", 1, "draw new particles by their weights")
		return l
	}
	l.add("predict", 1, "prior(x) = Σ belief(y) × P(x | y)")
	l.add("observe", 1, "likelihood(x) = P(e | x)")
	l.add("normalise", 1, "z = Σ prior(x) × likelihood(x)")
	l.add("restart", 1, "if z == 0: use the initial belief")
	l.add("correct", 1, "belief(x) = prior(x) × likelihood(x) / z")
	return l
}

// Pseudocode is as for [Scripted].
func (r *BeliefRecording) Pseudocode(position int, _ bool) Pseudocode {
	r.mu.Lock()
	defer r.mu.Unlock()
	s, l := r.stages[r.clamp(position)-1], beliefListing(r.particles > 0)
	if s.kind == trace.Correct {
		return l.at(s.name(), "normalise")
	}
	return l.at(s.name())
}

// Variables is as for [Scripted]. Its x is the likeliest hypothesis.
func (r *BeliefRecording) Variables(position int, _ bool) []Variable {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := r.stages[r.clamp(position)-1]
	return r.variables(s, r.likeliest(s))
}

// VariablesOf is Variables with another hypothesis for x.
func (r *BeliefRecording) VariablesOf(position, x int) []Variable {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := r.stages[r.clamp(position)-1]
	return r.variables(s, min(x, len(s.belief)-1))
}

func (r *BeliefRecording) variables(s *beliefStage, x int) []Variable {
	exact := r.particles == 0
	variables := []Variable{{Name: "x", Value: r.adapter.Label(x)}}
	add := func(known bool, name, value string, setBy trace.Kind) {
		if known {
			variables = append(variables, Variable{Name: name, Value: value, Changed: s.kind == setBy})
		}
	}
	at := func(list []float64) string {
		if list == nil {
			return ""
		}
		return Probability(list[x])
	}
	add(s.likelihood != nil, "e", s.reading.Label, trace.Observe)
	add(!exact, "particles", text.Count(r.particles), trace.Resample)
	add(exact && s.prior != nil, "prior(x)", at(s.prior), trace.Predict)
	add(exact && s.likelihood != nil, "likelihood(x)", at(s.likelihood), trace.Observe)
	add(!exact && s.likelihood != nil, "weight at x", at(s.likelihood), trace.Observe)
	add(exact && s.posterior != nil, "z", Probability(s.normaliser), trace.Correct)
	add(s.posterior != nil, "belief(x)", at(s.posterior), trace.Correct)
	add(s.prior == nil, "belief(x)", at(s.belief), trace.Round)
	return variables
}
