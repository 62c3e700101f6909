package exam

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
)

// mostTaken is the most nodes that a search of an exam may take from its frontier.
const mostTaken = 60

// paperSearch is a search of a graph under an exam's conventions.
type paperSearch struct {
	*games.PaperGraph
	options   search.Options
	title     string
	most      int  // the nodes taken, after which a run is given up
	tiesFixed bool // the options' rule binds the student; otherwise any tie is right
}

// searchNode is a node of the search tree.
type searchNode struct {
	number int32 // in the trace, so the lower is the older
	state  int32
	parent *searchNode
	g, h   float64
	depth  int
}

// path returns the states from the start to the node.
func (n *searchNode) path() (states []int) {
	for ; n != nil; n = n.parent {
		states = append(states, int(n.state))
	}
	slices.Reverse(states)
	return states
}

// turn is the taking of one node from the frontier, and what follows from it.
type turn struct {
	step          int           // of the stepper
	round         int           // counted from 1
	limit         float64       // of that round
	tied          []*searchNode // those of the best priority, the oldest first
	choice        int           // the one taken
	before, after []*searchNode // the frontier, the best first
	notes         []string
}

func (t *turn) taken() *searchNode { return t.tied[t.choice] }

// run is one way through a search. It is the search's observer, and its search.Chooser.
type run struct {
	*paperSearch
	script []int // the choices of the first turns; the rest go by the conventions

	turns               []*turn
	goal                *searchNode // nil if none was found
	steps               int
	generated, replaced int
	unfinished          bool

	nodes, frontier []*searchNode
	round           int
	limit           float64
	stop            context.CancelFunc
}

// run searches, with the first ties broken as in a script.
func (s *paperSearch) run(script []int) *run {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	r := &run{paperSearch: s, script: script, stop: stop}
	options := s.options
	options.Chooser = r
	options.MaxNodes = s.most
	status := search.Solve(ctx, s.Problem, options, r.observe).Status
	r.unfinished = status != search.Found && status != search.Exhausted || len(r.turns) > s.most
	if len(r.turns) > 0 {
		r.turns[len(r.turns)-1].after = r.ranked(r.frontier)
	}
	return r
}

// Choose is as for search.Chooser.
func (r *run) Choose(tied []int32) int {
	t := &turn{step: r.steps + 1, round: r.round, limit: r.limit, before: r.ranked(r.frontier)}
	for _, number := range tied {
		t.tied = append(t.tied, r.nodes[number])
	}
	t.choice = r.preferred(t.tied)[0]
	if len(r.turns) < len(r.script) {
		t.choice = r.script[len(r.turns)]
	}
	if last := len(r.turns) - 1; last >= 0 && r.turns[last].round == r.round {
		r.turns[last].after = t.before
	}
	r.turns = append(r.turns, t)
	if len(r.turns) > r.most {
		r.stop()
	}
	return t.choice
}

func (r *run) observe(e trace.Event, state int32) {
	if e.Opens {
		r.steps++
	}
	switch e.Kind {
	case trace.Round:
		r.round++
		r.limit = e.A
		r.frontier = nil
		return
	case trace.Push, trace.Prune:
		r.addNode(e, state)
	case trace.Pop, trace.Evict:
		r.frontier = slices.DeleteFunc(r.frontier, func(n *searchNode) bool { return n.number == e.Node })
	case trace.Drop:
		r.generated++
	case trace.Goal:
		r.goal = r.nodes[e.Node]
	}
	if len(r.turns) == 0 || r.turns[len(r.turns)-1].round != r.round {
		return
	}
	t := r.turns[len(r.turns)-1]
	if note := r.note(e); note != "" {
		t.notes = append(t.notes, note)
	}
}

func (r *run) addNode(e trace.Event, state int32) {
	n := &searchNode{number: e.Node, state: state, g: e.A, h: e.B}
	if e.Parent != trace.None {
		n.parent = r.nodes[e.Parent]
		n.depth = n.parent.depth + 1
		r.generated++
	}
	if e.Why == trace.Replacing || e.Why == trace.Reopening {
		r.replaced++
	}
	r.nodes = append(r.nodes, n)
	if e.Kind == trace.Push {
		r.frontier = append(r.frontier, n)
	}
}

// note tells of an event that the frontier alone would not explain.
func (r *run) note(e trace.Event) string {
	if e.Node == trace.None {
		return ""
	}
	switch n := r.nodes[e.Node]; {
	case e.Kind == trace.Goal:
		return r.name(n) + " is a goal."
	case e.Kind == trace.Cutoff:
		return r.name(n) + " is at the limit, and is not expanded."
	case e.Kind == trace.Evict && r.goesByCost():
		return fmt.Sprintf("%s is reached for %s in place of %s.", r.name(n), text.Number(e.A), text.Number(n.g))
	case e.Kind == trace.Evict:
		return "This way to " + r.name(n) + " replaces the one in the frontier."
	case e.Kind == trace.Push && e.Why == trace.Reopening:
		return r.name(n) + " is reopened by a better way."
	case e.Kind == trace.Prune && e.Why == trace.OverBound:
		return fmt.Sprintf("%s, with f = %s, is over the limit.", r.name(n), text.Number(r.options.F(n.g, n.h)))
	case e.Kind == trace.Prune:
		return r.name(n) + " is dropped, as its h is infinite."
	}
	return ""
}

func (s *paperSearch) goesByCost() bool {
	return slices.Contains([]search.Algorithm{search.UCS, search.AStar, search.IDAStar}, s.options.Algorithm)
}

// compareTies orders nodes of one priority by the options' rule. It returns 0 where that says nothing.
func (s *paperSearch) compareTies(a, b *searchNode) int {
	switch {
	case s.options.TiesByName():
		return s.Problem.NameRank(a.state) - s.Problem.NameRank(b.state)
	case s.options.Ties == search.LowestH:
		return cmp.Compare(a.h, b.h)
	case s.options.Ties == search.Newest:
		return cmp.Compare(b.number, a.number)
	}
	return cmp.Compare(a.number, b.number)
}

// preferred returns the indices of the tied nodes that the options' rule puts first.
func (s *paperSearch) preferred(tied []*searchNode) (choices []int) {
	best := slices.MinFunc(tied, s.compareTies)
	for i, n := range tied {
		if s.compareTies(n, best) == 0 {
			choices = append(choices, i)
		}
	}
	return choices
}

// legal returns the indices of the tied nodes that a student may take.
func (s *paperSearch) legal(tied []*searchNode) (choices []int) {
	if s.tiesFixed {
		return s.preferred(tied)
	}
	for i := range tied {
		choices = append(choices, i)
	}
	return choices
}

func (s *paperSearch) priority(n *searchNode) float64 {
	priority, _ := s.options.Rank(n.g, n.h, n.depth)
	return priority
}

// ranked returns a copy of some nodes, in the order of leaving the frontier.
func (s *paperSearch) ranked(nodes []*searchNode) []*searchNode {
	return slices.SortedStableFunc(slices.Values(nodes), func(a, b *searchNode) int {
		if exceeds(s.priority(a), s.priority(b)) || exceeds(s.priority(b), s.priority(a)) {
			return cmp.Compare(s.priority(a), s.priority(b))
		}
		return s.compareTies(a, b)
	})
}

// exceeds reports whether a is above b by more than the rounding error of a sum.
func exceeds(a, b float64) bool { return a > b && a-b > 1e-12*math.Abs(b) }

func (r *run) choices() []int {
	choices := make([]int, len(r.turns))
	for i, t := range r.turns {
		choices[i] = t.choice
	}
	return choices
}

// order returns the states of the nodes taken.
func (r *run) order() (states []int) {
	for _, t := range r.turns {
		states = append(states, int(t.taken().state))
	}
	return states
}

func (s *paperSearch) name(n *searchNode) string { return s.Names[n.state] }

func (s *paperSearch) spell(states []int) string {
	names := make([]string, len(states))
	for i, state := range states {
		names[i] = s.Names[state]
	}
	return cmp.Or(strings.Join(names, ", "), none)
}
