package observe

import (
	"cmp"
	"container/heap"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// maxColumns is how many numbers of an entry are tried as its priority.
const maxColumns = 10

var (
	heapName     = regexp.MustCompile(`(?i)heap|priority`)
	priorityName = regexp.MustCompile(`(?i)(^|\.)_*(f(_?(cost|score|val|value|n))?|priority|total(_?cost)?)$`)
)

// column is one number of every node, NaN where a node lacks it.
type column struct {
	name   string
	path   path // in the entry; nil if a table has it
	values []float64
}

// numberPaths returns where an entry has numbers that are no cells of a board.
func numberPaths(v value, at path) (paths []path) {
	if v.kind == number {
		return []path{at}
	}
	if len(at) < 3 && isRecord([]sample{{own: v}}) {
		for _, part := range v.parts {
			paths = append(paths, numberPaths(part, at.to(part.name))...)
		}
	}
	return paths
}

// knownNote names the note with the number of the known state in an entry, where the entry's text does not show it.
const knownNote = "#"

// noteOf returns the latest value of a note.
func noteOf(notes, name string) string {
	for note := range strings.SplitSeq(notes, "\t") {
		if rest, found := strings.CutPrefix(note, name); found && strings.HasPrefix(rest, "=") {
			return rest[1:]
		}
	}
	return ""
}

// tables returns an empty column for each dictionary that keeps a number for the entries.
func (s *searchRun) tables() (columns []column) {
	for note := range strings.SplitSeq(s.nodes[0].notes, "\t") {
		if name, _, found := strings.Cut(note, "="); found && !strings.HasPrefix(name, "+") && name != knownNote {
			columns = append(columns, column{name: name})
		}
	}
	return columns
}

// columns returns the numbers that tables keep for the entries, and then those in the entries.
func (s *searchRun) columns() []column {
	columns := s.tables()
	tables := len(columns)
	for _, p := range numberPaths(parseValue(s.nodes[len(s.nodes)-1].entry), path{}) {
		columns = append(columns, column{name: p.String(), path: p})
	}
	columns = columns[:min(len(columns), maxColumns)]
	for _, n := range s.nodes {
		for i := range columns {
			if c := &columns[i]; i < tables {
				c.values = append(c.values, numberIn(noteOf(n.notes, c.name)))
			} else {
				c.values = append(c.values, numberIn(partText(n.entry, c.path)))
			}
		}
	}
	return columns
}

// waitingNodes is a heap of nodes.
type waitingNodes struct {
	nodes   []int32
	compare func(a, b int32) int
}

func (w *waitingNodes) Len() int           { return len(w.nodes) }
func (w *waitingNodes) Less(i, j int) bool { return w.compare(w.nodes[i], w.nodes[j]) < 0 }
func (w *waitingNodes) Swap(i, j int)      { w.nodes[i], w.nodes[j] = w.nodes[j], w.nodes[i] }
func (w *waitingNodes) Push(node any)      { w.nodes = append(w.nodes, node.(int32)) }

func (w *waitingNodes) Pop() any {
	w.nodes = w.nodes[:len(w.nodes)-1]
	return nil
}

// checkOrder replays the search. It returns, by op, a better node for each take that was not of a best one, and gives up
// after so many. It also counts the takes at which the order preferred a node to the oldest.
func (s *searchRun) checkOrder(compare func(a, b int32) int, giveUp int) (misses map[int]int32, overruled int) {
	misses = map[int]int32{}
	waiting := &waitingNodes{compare: compare}
	gone := make([]bool, len(s.nodes))
	oldest := int32(0)
	for i, op := range s.ops {
		switch op.kind {
		case trace.Push:
			heap.Push(waiting, op.node)
		case trace.Evict, trace.Prune:
			gone[op.node] = true
		case trace.Pop:
			for gone[waiting.nodes[0]] {
				heap.Pop(waiting)
			}
			for gone[oldest] {
				oldest++
			}
			if best := waiting.nodes[0]; compare(best, op.node) < 0 {
				misses[i] = best
			} else if compare(op.node, oldest) < 0 {
				overruled++
			}
			if len(misses) >= giveUp {
				return misses, overruled
			}
			gone[op.node] = true
		}
	}
	return misses, overruled
}

func (s *searchRun) follows(compare func(a, b int32) int) bool {
	misses, _ := s.checkOrder(compare, 1)
	return len(misses) == 0
}

// compareNumbers puts the lower first, or the higher, and a missing one last.
func compareNumbers(a, b float64, greatest bool) int {
	switch {
	case math.IsNaN(a) || math.IsNaN(b):
		return cmp.Compare(b, a)
	case equal(a, b):
		return 0
	case greatest:
		return cmp.Compare(b, a)
	}
	return cmp.Compare(a, b)
}

func (s *searchRun) comparePriorities(a, b int32) int {
	first, second := s.nodes[a].priority, s.nodes[b].priority
	if first == nil || second == nil {
		return cmp.Compare(len(second), len(first))
	}
	if len(first) == 1 && len(second) == 1 {
		return compareNumbers(first[0], second[0], s.greatest)
	}
	return slices.CompareFunc(first, second, func(x, y float64) int { return compareNumbers(x, y, s.greatest) })
}

// compareAges orders a queue. An entry that has changed keeps its place.
func (s *searchRun) compareAges(a, b int32) int { return cmp.Compare(s.first(a), s.first(b)) }

// compareTurns orders a stack. Siblings may be added in either order.
func (s *searchRun) compareTurns(a, b int32) int {
	return cmp.Compare(s.nodes[s.first(b)].turn, s.nodes[s.first(a)].turn)
}

// first returns the first node of an entry.
func (s *searchRun) first(node int32) int32 {
	for s.nodes[node].replaces != none {
		node = s.nodes[node].replaces
	}
	return node
}

// explainOrder finds the rule by which entries leave. What the program declares, by a key function or a heap, is trusted first.
func (s *searchRun) explainOrder() {
	c := s.container
	isHeap := strings.Contains(c.flags, "h") || heapName.MatchString(c.name+c.owner)
	hasKeys := slices.ContainsFunc(s.nodes, func(n searchNode) bool { return n.key != "" })
	s.order = lens.Priority
	if hasKeys && s.tryDeclared(func(n *searchNode) (value, float64) { return parseValue(n.key), 0 }, true) {
		columns := s.columns()
		s.fillKeys(columns)
		s.explainCosts(columns, nil)
		return
	}
	entryHead := func(n *searchNode) (value, float64) {
		if !strings.HasPrefix(n.entry, "(") && !strings.HasPrefix(n.entry, "[") || c.typeName == "dict" {
			return value{}, 0
		}
		return parseValue(partText(n.entry, path{"0"})), tieOf(n.entry)
	}
	tabled := len(s.tables()) > 0
	isSorted := strings.Contains(c.flags, "s")
	if !tabled && (isHeap && s.tryDeclared(entryHead, true) || isSorted && !hasKeys && s.tryDeclared(entryHead, false)) {
		s.numbers = []path{{"0"}}
		s.explainCosts(s.columns(), nil)
		return
	}
	isSequence := c.typeName != "set" && c.typeName != "dict"
	plainOrder := lens.Unordered
	if s.follows(s.compareAges) && !strings.Contains(c.owner, "Stack") && !strings.Contains(c.owner, "Lifo") {
		plainOrder = lens.Queue
	} else if s.follows(s.compareTurns) {
		plainOrder = lens.Stack
	}
	byPriority := plainOrder == lens.Unordered || isHeap || isSorted
	if (byPriority || s.reordered && isSequence) && s.tryColumns(s.columns(), !byPriority) {
		return
	}
	s.order = plainOrder
	if isHeap {
		s.order = lens.Unordered
	}
	for i := range s.nodes {
		s.nodes[i].priority = nil
		s.nodes[i].priorityText = ""
	}
}

func tieOf(entry string) float64 { return orZero(numberIn(partText(entry, path{"1"}))) }

// tryDeclared takes each node's priority from a value. If it is trusted, up to half of the takes may go against it.
func (s *searchRun) tryDeclared(read func(*searchNode) (priority value, tie float64), trusted bool) bool {
	for i := range s.nodes {
		n := &s.nodes[i]
		priority, tie := read(n)
		n.priority, _ = priority.leadingNumbers(nil)
		n.tie = tie
		n.priorityText = priorityText(priority)
		if n.priority == nil && n.taken != never && n.parent != none {
			return false
		}
	}
	allowed := 0
	if trusted {
		allowed = s.count(trace.Pop) / 2
	}
	s.greatest = false
	lowest, _ := s.checkOrder(s.comparePriorities, allowed+1)
	if len(lowest) == 0 {
		return true
	}
	s.greatest = true
	highest, _ := s.checkOrder(s.comparePriorities, 1)
	s.greatest = len(highest) == 0
	return s.greatest || len(lowest) <= allowed
}

// fillKeys gives the nodes that no key function has seen their priority, if the function only reads a number of the entry.
func (s *searchRun) fillKeys(columns []column) {
	for _, c := range columns {
		agrees := true
		for i, n := range s.nodes {
			agrees = agrees && (n.priority == nil || len(n.priority) == 1 && n.priority[0] == c.values[i])
		}
		for i := range s.nodes {
			if n := &s.nodes[i]; agrees && n.priority == nil && !math.IsNaN(c.values[i]) {
				n.priority, n.priorityText = []float64{c.values[i]}, text.Number(c.values[i])
			}
		}
	}
}

func priorityText(v value) string {
	if v.kind == number {
		return text.Number(v.number)
	}
	parts := xslices.Map(v.parts, func(part value) string { return cmp.Or(priorityText(part), labelOf(part)) })
	return shorten(strings.Join(parts, ", "), 24)
}

// ranks returns each node's place in the order of leaving. What the rule leaves tied is settled by what the program went on to do.
func (s *searchRun) ranks() []float64 {
	compare := cmp.Compare[int32]
	byTaking := func(a, b int32) int { return cmp.Compare(s.nodes[a].taken, s.nodes[b].taken) }
	switch s.order {
	case lens.Stack:
		compare = func(a, b int32) int {
			return cmp.Or(cmp.Compare(s.nodes[b].turn, s.nodes[a].turn), byTaking(a, b), cmp.Compare(b, a))
		}
	case lens.Priority:
		compare = func(a, b int32) int {
			if order := s.comparePriorities(a, b); order != 0 {
				return order
			}
			return cmp.Or(byTaking(a, b), cmp.Compare(s.nodes[a].tie, s.nodes[b].tie), cmp.Compare(a, b))
		}
	}
	order := make([]int32, len(s.nodes))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, compare)
	ranks := make([]float64, len(order))
	for rank, node := range order {
		ranks[node] = float64(rank)
	}
	return ranks
}
