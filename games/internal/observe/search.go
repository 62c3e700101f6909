package observe

import (
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/xslices"
)

// searchRun is one search, whether it was worked out from a container or told in events.
type searchRun struct {
	container *container // nil if it was told
	nodes     []searchNode
	ops       []searchOp
	order     lens.Order
	greatest  bool // the highest priority leaves first
	known     bool // its nodes are states of the game's model
	inferred  bool // see [lens.ObservedSearch]
	reordered bool // its container was changed other than at its ends
	nested    bool // it runs inside another search, or inside a recursion
	numbers   []path
	parts     stateParts

	outOfOrder map[int]int32 // by the op of a take, a node that should have left before
}

type searchNode struct {
	entry, notes  string // as in its P record
	key, keyNotes string // as in its K record
	parent, known int32
	replaces      int32 // the node of the same entry before it changed
	depth         int32
	turn          int32 // how many takes there had been when it was added
	taken         int32 // the op at which it was taken, or never

	priority     []float64 // nil if it is not known
	tie          float64   // the number that Python compares after that, if it is known
	priorityText string
	g, h         float64
}

// searchOp is a Push, a Pop, an Evict, an Expand, or the Prune of a node that was never in the frontier.
type searchOp struct {
	kind         trace.Kind
	node, moment int32
	successors   int32 // of an Expand, or none, or endedHere
	doubtful     bool  // of an Expand: it added nothing, and may have been skipped
	where        lens.Where
}

// endedHere stands for the successors of a node at which the search ended.
const endedHere = -2

func (s *searchRun) addNode(n searchNode) int32 {
	n.taken = never
	n.g = math.NaN()
	n.h = math.NaN()
	if n.parent != none {
		n.depth = s.nodes[n.parent].depth + 1
	}
	s.nodes = append(s.nodes, n)
	return int32(len(s.nodes) - 1)
}

func (s *searchRun) count(kind trace.Kind) int {
	return xslices.Count(s.ops, func(op searchOp) bool { return op.kind == kind })
}

// excludeCounter keeps out of the label the number that breaks a heap's ties, even if a replaced entry keeps its own.
func (s *searchRun) excludeCounter() {
	rises, last := 0, math.NaN()
	first := s.nodes[:min(len(s.nodes), sampleSize)]
	for _, n := range first {
		entry := parseValue(n.entry)
		if len(entry.parts) > 2 && entry.part("1").asNumber() == last+1 {
			rises++
		}
		last = max(orZero(last), entry.part("1").asNumber())
	}
	if s.order == lens.Priority && 2*rises > len(first) {
		s.numbers = append(s.numbers, path{"1"})
	}
}

// dropIdleChanges undoes the new node of each changed entry whose priority has stayed as it was.
func (s *searchRun) dropIdleChanges() {
	if !slices.ContainsFunc(s.nodes, func(n searchNode) bool { return n.replaces != none }) {
		return
	}
	renumbered := make([]int32, len(s.nodes))
	idle := make([]bool, len(s.nodes))
	var nodes []searchNode
	for i, n := range s.nodes {
		idle[i] = n.replaces != none && slices.Equal(n.priority, s.nodes[n.replaces].priority)
		if idle[i] {
			renumbered[i] = renumbered[n.replaces]
			nodes[renumbered[i]].taken = n.taken
			continue
		}
		if n.parent != none {
			n.parent = renumbered[n.parent]
			n.depth = nodes[n.parent].depth + 1
		}
		if n.replaces != none {
			n.replaces = renumbered[n.replaces]
		}
		renumbered[i] = int32(len(nodes))
		nodes = append(nodes, n)
	}
	var ops []searchOp
	for _, op := range s.ops {
		if op.kind == trace.Push && idle[op.node] {
			ops = ops[:len(ops)-1] // its Evict
			continue
		}
		op.node = renumbered[op.node]
		ops = append(ops, op)
	}
	s.nodes = nodes
	s.ops = ops
}

// samples returns the first entries, and some from all through the search.
func (s *searchRun) samples() (samples []sample) {
	stride := max(1, len(s.nodes)/sampleSize)
	for i, n := range s.nodes {
		if i >= sampleSize/4 && i%stride != 0 {
			continue
		}
		one := sample{own: parseValue(n.entry)}
		if n.parent != none {
			one.parent = parseValue(s.nodes[n.parent].entry)
		}
		samples = append(samples, one)
	}
	return samples
}
