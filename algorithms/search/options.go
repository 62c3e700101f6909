package search

import "strconv"

// Algorithm is an order of the frontier, and for the last two a bound that rises
// from round to round.
type Algorithm uint8

// The algorithms. What is said of their answers holds if the goal is tested on removal.
const (
	BFS     Algorithm = iota // shallowest first: the fewest steps
	DFS                      // deepest first: any path
	UCS                      // lowest g first: the cheapest path
	Greedy                   // lowest h first: any path
	AStar                    // lowest g + weight×h first: at most weight times the cheapest, if h is admissible
	IDS                      // DFS under a rising depth limit: the fewest steps
	IDAStar                  // DFS under a rising bound on f: as AStar
)

// Informed reports whether the algorithm uses a heuristic.
func (a Algorithm) Informed() bool { return strategies[a].informed }

// Deepens reports whether the algorithm searches in rounds.
func (a Algorithm) Deepens() bool { return strategies[a].bound != unbounded }

// DepthFirst reports whether the algorithm takes the deepest node first.
func (a Algorithm) DepthFirst() bool { return strategies[a].depthFirst }

// Mode says which repeated states a search notices.
type Mode uint8

// The modes. In the last two a depth-first search keeps only the present path and
// its siblings in memory.
const (
	Graph   Mode = iota // all: it keeps a table of the states reached
	Acyclic             // only those on the path to the node
	Tree                // none, so it may go round a cycle until its budget ends
)

// Ties says which of two equally ranked nodes leaves the frontier first.
type Ties uint8

// The tie rules. A depth-first search under Oldest tries the first successor
// first, as recursion does; under Newest it tries the last first, as a stack does.
const (
	Oldest Ties = iota
	Newest
	LowestH // then the oldest
	// Alphabetical is by the names of a [Named] problem, then the oldest. Successors are generated
	// in that order too, and breadth-first search keeps its queue, as it does on paper.
	Alphabetical
)

// Options choose an algorithm and its conventions. The zero value is
// breadth-first graph search with no budget.
type Options struct {
	Algorithm Algorithm
	Mode      Mode
	Ties      Ties
	// Chooser, if set, breaks the ties in place of that rule.
	Chooser Chooser
	// EarlyGoal tests a node when it is generated instead of when it is removed.
	// BFS and IDS still find the fewest steps; the others may miss the cheapest path.
	EarlyGoal bool
	// NoReopen keeps AStar from expanding a state again on finding a cheaper path
	// to it. Its answer then needs h to be consistent, not merely admissible.
	NoReopen bool
	// Partial makes AStar on a Selective problem generate only the successors that may
	// keep a node's f, and queue the node again for the rest (Felner and others'
	// enhanced partial expansion). Each part counts as an expansion.
	Partial  bool
	Weight   float64 // on h, for AStar and IDAStar; 0 means 1
	MaxNodes int     // the most expansions; 0 means no limit
	MaxBytes int64   // roughly the most memory; 0 means no limit
}

// F returns the estimated cost of a path through a node: g + weight×h.
func (o *Options) F(g, h float64) float64 {
	if o.Weight == 0 {
		return g + h
	}
	return g + float64(o.Weight*h) // the conversion prevents a fused multiply-add, which rounds differently
}

// Rank returns a node's place in the frontier. The lower priority leaves first,
// then the lower tie, then the older node or, under Newest, the newer.
func (o *Options) Rank(g, h float64, depth int) (priority, tie float64) {
	return strategies[o.Algorithm].priority(o, g, h, depth), o.tie(h)
}

// TiesByName reports whether the frontier goes by [Named.NameRank] in place of the tie that Rank returns.
func (o *Options) TiesByName() bool { return o.Ties == Alphabetical && o.Algorithm != BFS }

func (o *Options) tie(h float64) float64 {
	if o.Ties == LowestH {
		return h
	}
	return 0
}

// Conventions describes whatever besides the algorithm decides the counts.
func (o *Options) Conventions() string {
	text := [...]string{Graph: "graph search", Acyclic: "tree search without cycles", Tree: "tree search"}[o.Mode]
	if o.EarlyGoal {
		text += ", goal tested on generation"
	} else {
		text += ", goal tested on removal"
	}
	switch {
	case o.Chooser != nil:
		text += ", ties as chosen"
	case o.Ties == Alphabetical && !o.TiesByName():
		text += ", successors queued alphabetically"
	default:
		text += [...]string{Oldest: ", ties to the oldest", Newest: ", ties to the newest", LowestH: ", ties to the lowest h", Alphabetical: ", ties broken alphabetically"}[o.Ties]
	}
	if o.Algorithm == AStar && o.NoReopen {
		text += ", no reopening"
	}
	if o.Algorithm == AStar && o.Partial {
		text += ", partial expansion"
	}
	if o.Weight != 0 && o.Weight != 1 {
		text += ", weight " + strconv.FormatFloat(o.Weight, 'f', -1, 64)
	}
	return text
}
