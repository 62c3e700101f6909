package observe

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"math"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// runNode is a node of one of a recording's searches.
type runNode struct {
	run  *searchRun
	node int32
}

func (n runNode) get() *searchNode { return &n.run.nodes[n.node] }

// stateText returns the part of an entry that is shown.
func (n runNode) stateText() string {
	return cmp.Or(textAt(n.get().entry, n.run.parts.shown), n.get().entry)
}

func (n runNode) state() value { return parseValue(n.stateText()) }

// searchRecorder makes one recording of the searches of one loop, each as a round.
type searchRecorder struct {
	recorder
	runs      []*searchRun
	hasCosts  bool
	adapter   lens.SearchAdapter[runNode]
	recording *lens.SearchRecording
	observe   func(trace.Event, runNode)

	labels cache[runNode, string]
	nodes  []runNode
	ranks  []float64
	events []searchEvent
}

// searchEvent is what a recording's event lacks, with the totals up to it.
type searchEvent struct {
	op                           *searchOp
	expanded, generated, waiting int32
}

func recordSearches(r recorder, runs []*searchRun) lens.Recording {
	s := &searchRecorder{recorder: r, runs: runs}
	first := runs[0]
	largest := slices.MaxFunc(runs, func(a, b *searchRun) int { return len(a.nodes) - len(b.nodes) })
	for _, run := range runs {
		run.parts = largest.parts
	}
	o := &lens.ObservedSearch{
		Title: r.title, Conventions: s.conventions(), Order: first.order, Inferred: first.inferred,
		HasG: s.anyNode(func(n searchNode) bool { return !math.IsNaN(n.g) }),
		HasH: s.anyNode(func(n searchNode) bool { return !math.IsNaN(n.h) }),
		Rank: func(node int32) float64 { return s.ranks[node] },
		Priority: func(node int32) (string, float64) {
			n := s.nodes[node].get()
			if n.priority == nil {
				return "", math.NaN()
			}
			return n.priorityText, n.priority[0]
		},
		Generated: func(position int) int { return int(s.events[position-1].generated) },
	}
	s.hasCosts = o.HasG
	s.adapter = s.chooseAdapter()
	s.recording, s.observe = lens.ObserveSearch(o, s.adapter)
	for _, run := range runs {
		s.recordRun(run)
	}
	o.Observation = s.observation(s.explain)
	o.Name = "search"
	if c := first.container; c != nil {
		o.Name = fmt.Sprintf("%s %s%s, %s", s.containerName(), c.name, prefixed(" in ", c.function), c.where(c.line))
		o.Names = containerNames(c)
	}
	if first.known {
		s.review(s.recording, func(node int32) int32 { return s.nodes[node].get().known })
	}
	return s.recording
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

// containerNames returns what --watch may call a container: its function, its name, and the parts of each.
func containerNames(c *container) []string {
	return slices.Concat([]string{c.name, c.function}, strings.Split(c.name, "."), strings.Split(c.function, "."))
}

func (c *container) isNamed(wanted string) bool {
	return wanted != "" && slices.Contains(containerNames(c), wanted)
}

func (s *searchRecorder) anyNode(wanted func(searchNode) bool) bool {
	return slices.ContainsFunc(s.runs, func(run *searchRun) bool { return slices.ContainsFunc(run.nodes, wanted) })
}

var orderNames = map[lens.Order]string{lens.Stack: "stack", lens.Queue: "queue", lens.Priority: "priority queue"}

func (s *searchRecorder) containerName() string {
	return cmp.Or(orderNames[s.runs[0].order], "frontier")
}

func (s *searchRecorder) conventions() string {
	first := s.runs[0]
	parts := []string{"its own " + s.containerName()}
	if first.order == lens.Unordered {
		parts = []string{"the order is unknown"}
	}
	if first.greatest {
		parts = append(parts, "highest first")
	}
	if len(s.runs) > 1 {
		parts = append(parts, text.Count(len(s.runs))+" searches")
	}
	expanded := xslices.Sum(s.runs, func(run *searchRun) int { return run.count(trace.Expand) })
	if apart := s.expansionsApart(first.known, expanded); apart > 0 {
		parts = append(parts, text.Plural(apart, "expansion")+" elsewhere")
	}
	return strings.Join(parts, ", ")
}

func (s *searchRecorder) chooseAdapter() lens.SearchAdapter[runNode] {
	if s.runs[0].known {
		return adaptSearch(s.log.model.search, func(n runNode) int32 { return n.get().known })
	}
	a := lens.SearchAdapter[runNode]{
		Label: func(n runNode) string { return s.labels.get(n, func() string { return labelOf(n.state()) }) },
		Identity: func(n runNode) uint64 {
			state, _ := s.identity(n)
			return state
		},
		Scene: func(path []runNode) scene.Scene { return lastOf(s.drawer, path, runNode.state) },
	}
	if board, cell, isMap := s.findMap(); isMap {
		a.Place = func(n runNode) (scene.Point, uint64) { return cell(n), 0 }
		a.Scene = func(path []runNode) scene.Scene {
			return withRoute(board, xslices.Map(path, cell), s.drawer.board.Width == 0)
		}
	}
	return a
}

// identity returns a number for a node's state, and whether all of the state went into it.
func (s *searchRecorder) identity(n runNode) (uint64, bool) {
	if n.run.known {
		return s.log.model.search.Identity(n.get().known), true
	}
	state := textAt(n.get().entry, n.run.parts.all)
	return maphash.String(labelSeed, state), state != "" && !strings.Contains(state, ellipsis) && !strings.Contains(state, "<")
}

func (s *searchRecorder) tell(e trace.Event, n runNode, op *searchOp, generated int32) {
	s.observe(e, n)
	s.addMoment(op.moment)
	tally := s.recording.Tally(len(s.moments))
	if len(s.events) > 0 {
		generated += s.events[len(s.events)-1].generated
	}
	s.events = append(s.events, searchEvent{op: op, expanded: int32(tally.Count(trace.Expand)), generated: generated, waiting: int32(tally.Frontier)})
}

func (s *searchRecorder) recordRun(run *searchRun) {
	offset := int32(len(s.nodes))
	s.nodes = slices.Grow(s.nodes, len(run.nodes))
	s.events = slices.Grow(s.events, len(run.ops)+1)
	for i := range run.nodes {
		s.nodes = append(s.nodes, runNode{run, int32(i)})
	}
	s.ranks = append(s.ranks, run.ranks()...)
	s.tell(trace.Event{Kind: trace.Round, Opens: offset > 0, Node: trace.None, Parent: trace.None, A: math.Inf(1)}, runNode{}, &run.ops[0], 0)
	counted := slices.ContainsFunc(run.ops, func(op searchOp) bool { return op.kind == trace.Expand && op.successors >= 0 })
	ignoresCost := run.ignoresCost(func(node int32) (uint64, bool) { return s.identity(runNode{run, node}) })
	if s.hasCosts { // the same loop is also run as A*, so this run is greedy on purpose
		ignoresCost = none
	}
	expanded := map[uint64]int{}
	for i, op := range run.ops {
		n := runNode{run, op.node}
		e := trace.Event{Kind: op.kind, Opens: opensStep(run.ops, i), Node: offset + op.node, Parent: trace.None, A: n.get().g, B: n.get().h}
		if parent := n.get().parent; parent != none {
			e.Parent = offset + parent
		}
		generated := int32(0)
		if counted && op.kind == trace.Expand {
			generated = max(0, op.successors)
		} else if !counted && op.kind == trace.Push && e.Parent != trace.None {
			generated = 1
		}
		s.tell(e, n, &run.ops[i], generated)
		if better, missed := run.outOfOrder[i]; missed {
			s.noteOutOfOrder(n, runNode{run, better}, op.where)
		}
		if op.kind == trace.Push && op.node == ignoresCost {
			s.note(lens.IgnoresCost, op.where, "The priority %s of %s is the same however far the node is from the start: it ignores g. That is greedy search, and not A*.",
				n.get().priorityText, s.adapter.Label(n))
		}
		if op.kind == trace.Expand && !op.doubtful && !s.hasEnoughAnomalies() {
			s.noteRepeat(n, op.where, expanded)
		}
	}
}

// opensStep reports whether an op begins a step: a take does, and so does the expansion of a node that was not just taken.
func opensStep(ops []searchOp, i int) bool {
	op := ops[i]
	return op.kind == trace.Pop || op.kind == trace.Expand && (i == 0 || ops[i-1].kind != trace.Pop || ops[i-1].node != op.node)
}

func (s *searchRecorder) noteOutOfOrder(taken, better runNode, where lens.Where) {
	s.note(lens.OutOfOrder, where, "%s, with priority %s, was taken while %s waited with priority %s.",
		s.adapter.Label(taken), taken.get().priorityText, s.adapter.Label(better), better.get().priorityText)
}

func (s *searchRecorder) noteRepeat(n runNode, where lens.Where, expanded map[uint64]int) {
	state, sure := s.identity(n)
	if !sure {
		return
	}
	if position, repeated := expanded[state]; repeated {
		s.note(lens.ExpandedAgain, where, "%s was already expanded, %s ago.", s.adapter.Label(n), text.Plural(s.recording.StepAt(len(s.moments))-s.recording.StepAt(position), "step"))
		return
	}
	expanded[state] = len(s.moments)
}
