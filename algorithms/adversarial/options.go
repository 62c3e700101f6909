package adversarial

import "strings"

// Options choose a form of minimax. The zero value is plain minimax to the end of
// the game, with no budget. Only Depth and Average can change the root's value.
type Options struct {
	// Prune is alpha-beta pruning. Nothing is pruned across a chance node.
	Prune bool
	// StrictCuts cuts only when a value is beyond a bound, not also when it equals it.
	StrictCuts bool
	// Average takes MIN to move uniformly at random: expectimax.
	Average bool

	// Depth is where the search is cut off and positions are estimated; 0 means nowhere.
	//
	// An Endless game has no end to search to, so without a Depth it is searched
	// deeper and deeper, with unfinished positions valued at their ceiling, until
	// the root's value is attained whatever MIN does.
	Depth int
	// InTurns makes Depth count the moves of the root's player, each with all the
	// replies to it, in place of single moves.
	InTurns bool
	// Deepen searches to each depth up to Depth in turn. When a budget runs out, the
	// last round that was finished decides.
	Deepen bool
	// Order tries first the move that was best when a position was last searched,
	// and then the others by their evaluation.
	Order bool
	// Table keeps the value of each position searched to each depth.
	Table bool

	MaxNodes int // the most expansions; 0 means no limit
}

// Conventions describes whatever besides the algorithm decides the counts.
func (o Options) Conventions() string {
	var parts []string
	add := func(on bool, text string) {
		if on {
			parts = append(parts, text)
		}
	}
	add(!o.Prune, "no pruning")
	add(o.Prune && !o.StrictCuts, "cuts on equality")
	add(o.Prune && o.StrictCuts, "no cuts on equality")
	add(o.Deepen, "deepening")
	add(!o.Order, "moves in the game's order")
	add(o.Order, "best moves first")
	add(o.Table, "table")
	return strings.Join(parts, ", ")
}
