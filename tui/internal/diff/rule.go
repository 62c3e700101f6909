package diff

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/live"
)

// ranking is what orders a search's frontier, as far as that is known.
type ranking int

const (
	unranked    ranking = iota
	byAlgorithm         // as its options say
	byPriority          // a program's own number for each state
)

// rule is how one search chooses its next node, inferred from its recording, so that the other search can be checked against it.
type rule struct {
	live.Thinking
	recording *lens.SearchRecording
	observed  bool
	order     lens.Order
	options   search.Options // of a program, the algorithm that its container amounts to
	ranking   ranking
	hasCosts  bool // of a program: its priorities are known to be g + h, or g

	states   []uint64           // by node
	estimate map[uint64]float64 // by state, its h or the lowest priority that a program gave it
	expanded map[uint64]int     // by state, the position of its first expansion
	cost     float64            // of every step, or NaN if they differ
	bounds   []float64          // of the rounds
	repeats  bool               // it has expanded some state twice
	goal     int32              // its goal node, or trace.None
}

// inferRule reads a search's whole recording.
func inferRule(ctx context.Context, t live.Thinking, recording *lens.SearchRecording) *rule {
	v := recording.View(lens.SearchQuery{Position: 1, Selected: -1})
	r := &rule{
		Thinking: t, recording: recording, observed: v.Observed, order: v.Order, options: v.Options, ranking: byAlgorithm,
		estimate: map[uint64]float64{}, expanded: map[uint64]int{}, cost: -1, goal: trace.None,
	}
	r.hasCosts = v.Observed && v.Order == lens.Priority && v.HasG && prioritiesAreCosts(recording, t.Limit)
	var costs []float64 // g, by node
	var depths []int32
	deepest, levelled := int32(0), true
	for position := 1; position <= t.Limit && (position%1024 != 0 || ctx.Err() == nil); position++ {
		switch e := recording.Event(position); e.Kind {
		case trace.Round:
			r.bounds = append(r.bounds, e.A)
		case trace.Goal:
			r.goal = e.Node
		case trace.Push, trace.Prune:
			r.states = append(r.states, recording.Identity(e.Node))
			costs = append(costs, e.A)
			depths = append(depths, 0)
			r.noteEstimate(e)
			if e.Parent != trace.None && e.Why != trace.Deferred {
				depths[e.Node] = depths[e.Parent] + 1
				r.noteCost(e.A - costs[e.Parent])
			}
		case trace.Expand:
			if _, repeated := r.expanded[r.states[e.Node]]; repeated {
				r.repeats = true
			} else {
				r.expanded[r.states[e.Node]] = position
			}
			levelled, deepest = levelled && depths[e.Node] >= deepest, depths[e.Node]
		}
	}
	if r.observed {
		r.guessRanking(levelled, v.HasH)
	}
	return r
}

// prioritiesAreCosts reports whether every node but the start was queued by g + h, or by g if it has no h.
func prioritiesAreCosts(recording *lens.SearchRecording, limit int) bool {
	for position := 1; position <= limit; position++ {
		e := recording.Event(position)
		if e.Kind != trace.Push || e.Parent == trace.None {
			continue
		}
		priority := recording.Node(e.Node).F
		if !same(priority, e.A+e.B) && !same(priority, e.A) {
			return false
		}
	}
	return true
}

func (r *rule) noteEstimate(e trace.Event) {
	state := r.states[e.Node]
	switch {
	case r.hasCosts:
		if !math.IsNaN(e.B) {
			r.estimate[state] = e.B
		}
	case r.order == lens.Priority && e.Kind == trace.Push:
		first, _, _ := strings.Cut(r.recording.Node(e.Node).Priority, ",")
		if priority, err := strconv.ParseFloat(first, 64); err == nil {
			if lowest, known := r.estimate[state]; !known || priority < lowest {
				r.estimate[state] = priority
			}
		}
	case !r.observed && r.options.Algorithm.Informed() && e.Why != trace.Deferred:
		r.estimate[state] = e.B
	}
}

func (r *rule) noteCost(cost float64) {
	if r.cost < 0 {
		r.cost = cost
	} else if !same(cost, r.cost) {
		r.cost = math.NaN()
	}
}

// guessRanking goes by a program's container or, without one, by whether it went level by level.
func (r *rule) guessRanking(levelled, hasH bool) {
	r.options = (search.Options{Algorithm: search.BFS})
	switch {
	case r.hasCosts && hasH:
		r.options.Algorithm = search.AStar
	case r.hasCosts:
		r.options.Algorithm = search.UCS
	case r.order == lens.Priority:
		r.ranking = byPriority
	case r.order == lens.Stack:
		r.options.Algorithm = search.DFS
	case r.order == lens.Unordered && !levelled:
		r.ranking = unranked
	}
}

// successors calls yield with each successor of a state and the cost of the step to it, if the search has expanded it.
func (r *rule) successors(state uint64, yield func(node int32, cost float64)) {
	position, known := r.expanded[state]
	if !known {
		return
	}
	g := r.recording.Node(r.recording.Event(position).Node).G
	for position++; position <= r.Limit; position++ {
		switch e := r.recording.Event(position); {
		case e.Opens:
			return
		case e.Why == trace.Deferred:
		case e.Kind == trace.Push, e.Kind == trace.Drop, e.Kind == trace.Prune && !r.observed:
			yield(e.Node, e.A-g)
		}
	}
}

// nodeCosts is a node's state, costs and depth under a rule. An unknown number is NaN.
type nodeCosts struct {
	state uint64
	g, h  float64
	depth int
}

// rank returns a node's place in the frontier, the lowest first, or NaN if that is not known.
func (r *rule) rank(s nodeCosts) float64 {
	switch r.ranking {
	case unranked:
		return math.NaN()
	case byPriority:
		return s.h
	}
	priority, _ := r.options.Rank(s.g, s.h, s.depth)
	return priority
}

// describeRank writes the numbers that a rank comes from.
func (r *rule) describeRank(s nodeCosts) string {
	switch a := r.options.Algorithm; {
	case r.ranking == byPriority:
		return "priority " + text.Number(s.h)
	case a == search.UCS:
		return "g = " + text.Number(s.g)
	case a == search.Greedy:
		return "h = " + text.Number(s.h)
	case a == search.AStar && r.options.F(s.g, s.h) == s.g+s.h:
		return fmt.Sprintf("f = %s + %s = %s", text.Number(s.g), text.Number(s.h), text.Number(s.g+s.h))
	case a == search.AStar:
		return "f = " + text.Number(r.rank(s))
	}
	return "depth " + text.Count(s.depth)
}

// allowsAgain reports whether the search would expand a state once more, given its costs the time before.
func (r *rule) allowsAgain(before, now nodeCosts) bool {
	cheaper := now.g < before.g && !same(now.g, before.g) || math.IsNaN(now.g+before.g) && now.depth < before.depth
	switch a := r.options.Algorithm; {
	case r.observed:
		return r.repeats
	case r.options.Mode != search.Graph:
		return true
	case a == search.IDS:
		return now.depth < before.depth
	case a == search.AStar:
		return cheaper && !r.options.NoReopen
	default:
		return cheaper && (a == search.UCS || a == search.IDAStar)
	}
}
