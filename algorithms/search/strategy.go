package search

// strategy is all that sets one algorithm apart from another.
type strategy struct {
	// priority orders the frontier, the lowest first.
	priority func(o *Options, g, h float64, depth int) float64
	// replaces reports whether a new path to a state takes the place of an old one. If it
	// is nil none ever does, since the first path would leave the frontier no later.
	replaces func(o *Options, fresh, old path, oldIsWaiting bool) bool
	// bound is what the algorithm limits in each round, if it searches in rounds.
	bound bound

	informed   bool // it uses a heuristic
	depthFirst bool // it takes the deepest node first
}

// path is what a strategy may know of the way to a node.
type path struct {
	g     float64
	depth int32
}

func (p path) extendedBy(cost float64) path { return path{p.g + cost, p.depth + 1} }

var strategies = [...]*strategy{
	BFS:     &breadthFirst,
	DFS:     &depthFirst,
	UCS:     &uniformCost,
	Greedy:  &greedyBestFirst,
	AStar:   &aStar,
	IDS:     &iterativeDeepening,
	IDAStar: &iterativeDeepeningAStar,
}
