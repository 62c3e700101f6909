package lens

import (
	"cmp"
	"slices"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games/scene"
)

// BeliefView is one subject's belief at one position. Its lists are by hypothesis,
// and are not to be changed. Those that the update has not reached yet are nil.
type BeliefView struct {
	Adapter   BeliefAdapter
	Subject   int
	Stage     string // the Kind of the latest Line about this subject
	Particles int    // 0 for an exact filter
	Reading   string // empty before it is observed

	Belief                       []float64 // as it stands
	Prior, Likelihood, Posterior []float64 // Prior is the belief that the reading is weighed against
	Normaliser                   float64
	Reference                    []float64 // what Compare set beside Posterior
	ReferenceName                string

	// Observed says that the filter is a program's. Its Reference is then the exact step from its own belief before.
	Observed bool
	// Departure, if not nil, says that Belief is not what that step allows.
	Departure *Departure

	// Order lists the hypotheses worth a row: all in their own order or, if they are
	// many places and so Ranked, those possible in any list with the likeliest first.
	Order   []int
	Ranked  bool
	Entropy float64     // of Belief, in bits
	History []float64   // the entropy of the prior and after each update, as far back as is kept
	Scene   scene.Scene // with the heat map and the reading; it may be appended to

	stage *beliefStage
}

// View returns a subject's belief as it stood at a position. A negative subject
// stands for the one that the step there is about.
func (r *BeliefRecording) View(position, subject int) BeliefView {
	r.mu.Lock()
	defer r.mu.Unlock()
	position = r.clamp(position)
	if subject < 0 || subject >= len(r.initial) {
		subject = int(r.log.At(position - 1).Node)
	}
	s, fresh := r.stageAt(position, subject)
	v := BeliefView{
		stage: s, Adapter: r.adapter, Subject: subject, Stage: s.name(), Particles: r.particles, Reading: s.reading.Label,
		Belief: s.belief, Prior: s.prior, Likelihood: s.likelihood, Posterior: s.posterior, Normaliser: s.normaliser,
		ReferenceName: r.referenceName, Ranked: r.adapter.isRanked(s.belief), Entropy: belief.Entropy(s.belief), History: slices.Clip(s.history), Scene: r.draw(s),
	}
	if v.Prior == nil {
		v.Prior = s.belief
	}
	if s.observed != nil {
		v.Observed = true
		v.Reference = s.observed.Exact
		v.Departure = s.observed.Departure
	} else if fresh && s.posterior != nil {
		v.Reference = r.references[subject]
	}
	for h, p := range s.belief {
		if !v.Ranked || p > 0 || v.Prior[h] > 0 || v.reference(h) > 0 {
			v.Order = append(v.Order, h)
		}
	}
	weight := func(h int) float64 { // after a reading and before the correction, the unnormalised posterior
		if v.Likelihood != nil && v.Posterior == nil {
			return s.belief[h] * v.Likelihood[h]
		}
		return s.belief[h]
	}
	if v.Ranked {
		slices.SortStableFunc(v.Order, func(a, b int) int {
			return cmp.Or(cmp.Compare(weight(b), weight(a)), cmp.Compare(s.belief[b], s.belief[a]), cmp.Compare(v.reference(b), v.reference(a)), cmp.Compare(v.Prior[b], v.Prior[a]))
		})
	}
	return v
}

// ReferenceScene is a view's Scene with the heat map of its Reference, which there must be.
func (r *BeliefRecording) ReferenceScene(position, subject int) scene.Scene {
	r.mu.Lock()
	defer r.mu.Unlock()
	s, _ := r.stageAt(r.clamp(position), subject)
	reference := r.references[subject]
	if s.observed != nil {
		reference = s.observed.Exact
	}
	return r.draw(&beliefStage{belief: reference, reading: s.reading, observed: s.observed})
}

func (v *BeliefView) reference(hypothesis int) float64 {
	if v.Reference == nil {
		return 0
	}
	return v.Reference[hypothesis]
}

func (r *BeliefRecording) draw(s *beliefStage) scene.Scene {
	out := r.board
	out.Pieces = slices.Clip(out.Pieces)
	out.Shades = slices.Clip(out.Shades)
	out.Paths = slices.Clip(out.Paths)
	out.Areas = slices.Clip(out.Areas)
	out.Legend = slices.Clip(out.Legend)
	if s.observed != nil {
		out.Pieces = append(out.Pieces, s.observed.Pieces...)
	}
	switch {
	case s.cloud != nil:
		for _, at := range s.cloud {
			out.Shades = append(out.Shades, scene.Shade{At: at, Role: scene.Hottest})
		}
		out.Legend = append(out.Legend, scene.Key{Role: scene.Hottest, Text: "particle"})
	case out.Network.Bars: // its first nodes are the hypotheses
		out.Network.Nodes = slices.Clone(out.Network.Nodes)
		for h, p := range s.belief[:min(len(s.belief), len(out.Network.Nodes))] {
			out.Network.Nodes[h].Share = p
			out.Network.Nodes[h].Note = Probability(p)
		}
	case r.adapter.Place != nil:
		out.AddHeat(s.belief, r.adapter.Place)
	}
	if s.reading.Mark != nil {
		s.reading.Mark(&out)
	} else if s.nextReading.Mark != nil { // the board scrolls to the subject already
		marked := out
		s.nextReading.Mark(&marked)
		out.Focus = marked.Focus
	}
	return out
}
