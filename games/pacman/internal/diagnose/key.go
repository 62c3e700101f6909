package diagnose

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/layouts/xslices"
)

// keyPart is something that the key of a game tree's position must hold. Who moves is none:
// it follows from the two cells, as each move changes the parity of their distance.
type keyPart struct {
	cause, name, call, reason string
	// drop takes the part out of the key of a node.
	drop func(key *rules.PositionKey, n *observedNode)
}

// without returns the key of a node as it would be without the part.
func (p keyPart) without(n *observedNode) rules.PositionKey {
	key := n.position()
	p.drop(&key, n)
	return key
}

// keyParts lists a part before any smaller part of it.
var keyParts = []keyPart{
	{"ghost-not-in-key", "the ghost's cell", "getGhostPosition(1)", "", func(key *rules.PositionKey, _ *observedNode) {
		key.FirstGhost.X2, key.FirstGhost.Y2 = 0, 0
	}},
	{"position-not-in-key", "Pacman's cell", "getPacmanPosition()", "", func(key *rules.PositionKey, _ *observedNode) {
		key.Pacman = 0
	}},
	{"dots-not-in-key", "the dots", "getFood()", "", func(key *rules.PositionKey, _ *observedNode) {
		key.Items = ""
	}},
	{"dot-count-in-key", "which dots are left", "getFood()", "", func(key *rules.PositionKey, n *observedNode) {
		key.Items = rules.ItemSet(strconv.Itoa(int(n.DotsLeft)))
	}},
	{"heading-not-in-key", "the ghost's heading", "getGhostState(1).getDirection()", " A ghost cannot turn back, so its heading decides where it may go.", func(key *rules.PositionKey, _ *observedNode) {
		key.FirstGhost.Heading = rules.Stop
	}},
}

// position returns the whole key of a node.
func (n *observedNode) position() rules.PositionKey { return n.Key(n.Mover, false) }

// keyUse is a way in which a search uses its key.
type keyUse struct {
	name string
	// consults reports whether the search, at a node, knows of another that it has expanded.
	consults func(n, other *observedNode) bool
}

var keyUses = []keyUse{
	{"visited set", func(n, other *observedNode) bool { return n.descendsFrom(other) }},
	{"table", func(n, other *observedNode) bool { return !n.descendsFrom(other) && !other.descendsFrom(n) }},
	{"table", func(n, other *observedNode) bool { return n.depth == other.depth }}, // one that also keys on the depth
}

func (n *observedNode) descendsFrom(other *observedNode) bool {
	above := n
	for above.depth > other.depth {
		above = above.parent
	}
	return above == other && n != other
}

// keyHypothesis is that a search looks up the nodes of one mover by a key that lacks a part.
type keyHypothesis struct {
	part  keyPart
	use   keyUse
	mover int32
}

// test holds a theory against one search. It is refuted if the search expanded two nodes that it
// would have taken for one. It is supported if the search left out a node that only the theory explains.
func (k keyHypothesis) test(d *decision, horizon int) (refuted, supported bool) {
	expanded := map[rules.PositionKey][]*observedNode{}
	for _, e := range d.expansions {
		if e.Mover != k.mover || e.Over() {
			continue
		}
		key := k.part.without(e.observedNode)
		// A search may forget to mark its start, and the nodes next to it.
		if slices.ContainsFunc(expanded[key], func(twin *observedNode) bool {
			return twin.depth > 1 && e.depth > 1 && k.use.consults(e.observedNode, twin)
		}) {
			return true, false
		}
		expanded[key] = append(expanded[key], e.observedNode)
	}
	return false, slices.ContainsFunc(d.nodes, func(n *observedNode) bool {
		if n.expanded || n.Over() || n.Mover != k.mover || n.depth == horizon {
			return false
		}
		mistaken := false
		for _, twin := range expanded[k.part.without(n)] {
			known := k.use.consults(n, twin)
			if twin.position() == n.position() && (known || n.descendsFrom(twin)) {
				return false // a whole key would have left it out too
			}
			mistaken = mistaken || known && twin.position() != n.position()
		}
		return mistaken
	})
}

// holds reports whether no first search refutes a theory, several mazes support it, and so do most of the trials that failed.
func (x *diagnosis) holds(k keyHypothesis, failed []*trial, horizon int) bool {
	const several = 3
	mazes := map[mazeText]bool{}
	for _, t := range x.trials {
		refuted, supported := k.test(t.first(), horizon)
		if refuted {
			return false
		}
		if supported {
			mazes[t.maze] = true
		}
	}
	supports := func(d *decision) bool {
		_, supported := k.test(d, horizon)
		return supported
	}
	explained := xslices.Count(failed, func(t *trial) bool { return slices.ContainsFunc(t.turns, supports) })
	return len(mazes) >= several && (failed == nil || 2*explained > len(failed))
}

// keyGuessOr returns the guess that a part is missing from the agent's key, if that explains
// the trials that failed. Otherwise it returns the other guess.
func (x *diagnosis) keyGuessOr(failed []*trial, otherwise guess) guess {
	if len(failed) == 0 {
		return otherwise
	}
	return cmp.Or(x.missingFromKey(failed), otherwise)
}

// missingFromKey returns a guess at what the agent's key lacks, or the zero guess. It must explain the failed trials, if any are given.
func (x *diagnosis) missingFromKey(failed []*trial) guess {
	horizon := x.horizon()
	for _, use := range keyUses {
		var missing []keyPart
		for _, part := range keyParts {
			named := slices.ContainsFunc(missing, func(p keyPart) bool { return p.call == part.call })
			if !named && (x.holds(keyHypothesis{part, use, 0}, failed, horizon) || x.holds(keyHypothesis{part, use, 1}, failed, horizon)) {
				missing = append(missing, part)
			}
		}
		if len(missing) == 0 {
			continue
		}
		names := xslices.Map(missing, func(p keyPart) string { return p.name })
		calls := xslices.Map(missing, func(p keyPart) string { return p.call })
		return guess{missing[0].cause, fmt.Sprintf("The key of its %s lacks %s: it takes positions that differ only in that for one, and never searches the second.%s Add %s to the key.",
			use.name, strings.Join(names, " and "), missing[0].reason, strings.Join(calls, " and "))}
	}
	return guess{}
}
