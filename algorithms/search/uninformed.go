package search

// breadthFirst expands the shallowest node (section 3.4.1 of the book).
var breadthFirst = strategy{
	priority: func(_ *Options, _, _ float64, depth int) float64 { return float64(depth) },
}

// uniformCost expands the node with the cheapest path: Dijkstra's algorithm (section 3.4.2).
var uniformCost = strategy{
	priority: func(_ *Options, g, _ float64, _ int) float64 { return g },
	replaces: ifCheaper,
}

// depthFirst expands the deepest node (section 3.4.3).
var depthFirst = strategy{
	priority: deepestFirst,
	replaces: func(_ *Options, fresh, old path, oldIsWaiting bool) bool {
		return oldIsWaiting && fresh.depth > old.depth // it would leave the frontier first
	},
	depthFirst: true,
}

func deepestFirst(_ *Options, _, _ float64, depth int) float64 { return -float64(depth) }

func ifCheaper(_ *Options, fresh, old path, _ bool) bool { return fresh.g < old.g }
