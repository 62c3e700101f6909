package pacman

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// keyPart is something that the key of a game tree's position must hold. Who moves is none:
// it follows from the two cells, as each move changes the parity of their distance.
type keyPart struct {
	cause, name, call, reason string
	// without returns the key of a node as it would be without the part.
	without func(n *sighting) situation
}

// keyParts lists a part before any smaller part of it.
var keyParts = []keyPart{
	{"ghost-not-in-key", "the ghost's cell", "getGhostPosition(1)", "", func(n *sighting) situation {
		key := n.position()
		key.first.x2, key.first.y2 = 0, 0
		return key
	}},
	{"position-not-in-key", "Pacman's cell", "getPacmanPosition()", "", func(n *sighting) situation {
		key := n.position()
		key.pacman = 0
		return key
	}},
	{"dots-not-in-key", "the dots", "getFood()", "", func(n *sighting) situation {
		key := n.position()
		key.items = ""
		return key
	}},
	{"dot-count-in-key", "which dots are left", "getFood()", "", func(n *sighting) situation {
		key := n.position()
		key.items = itemSet(strconv.Itoa(int(n.dots)))
		return key
	}},
	{"heading-not-in-key", "the ghost's heading", "getGhostState(1).getDirection()", " A ghost cannot turn back, so its heading decides where it may go.", func(n *sighting) situation {
		key := n.position()
		key.first.heading = Stop
		return key
	}},
}

// position returns the whole key of a node.
func (n *sighting) position() situation { return n.situation(n.mover, false) }

// keyUse is a way in which a search uses its key.
type keyUse struct {
	name string
	// consults reports whether the search, at a node, knows of another that it has expanded.
	consults func(n, other *sighting) bool
}

var keyUses = []keyUse{
	{"visited set", func(n, other *sighting) bool { return n.descendsFrom(other) }},
	{"table", func(n, other *sighting) bool { return !n.descendsFrom(other) && !other.descendsFrom(n) }},
	{"table", func(n, other *sighting) bool { return n.depth == other.depth }}, // one that also keys on the depth
}

func (n *sighting) descendsFrom(other *sighting) bool {
	above := n
	for above.depth > other.depth {
		above = above.parent
	}
	return above == other && n != other
}

// keyTheory is that a search looks up the nodes of one mover by a key that lacks a part.
type keyTheory struct {
	part  keyPart
	use   keyUse
	mover int32
}

// test holds a theory against one search. It is refuted if the search expanded two nodes that it
// would have taken for one. It is supported if the search left out a node that only the theory explains.
func (k keyTheory) test(d *decision, horizon int) (refuted, supported bool) {
	expanded := map[situation][]*sighting{}
	for _, e := range d.expansions {
		if e.mover != k.mover || e.over() {
			continue
		}
		key := k.part.without(e.sighting)
		// A search may forget to mark its start, and the nodes next to it.
		if slices.ContainsFunc(expanded[key], func(twin *sighting) bool { return twin.depth > 1 && e.depth > 1 && k.use.consults(e.sighting, twin) }) {
			return true, false
		}
		expanded[key] = append(expanded[key], e.sighting)
	}
	return false, slices.ContainsFunc(d.nodes, func(n *sighting) bool {
		if n.expanded || n.over() || n.mover != k.mover || n.depth == horizon {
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
func (x *exam) holds(k keyTheory, failed []*trial, horizon int) bool {
	const several = 3
	mazes := map[sketch]bool{}
	for _, t := range x.trials {
		refuted, supported := k.test(t.first(), horizon)
		if refuted {
			return false
		}
		if supported {
			mazes[t.maze] = true
		}
	}
	explained := 0
	for _, t := range failed {
		if slices.ContainsFunc(t.turns, func(d *decision) bool {
			_, supported := k.test(d, horizon)
			return supported
		}) {
			explained++
		}
	}
	return len(mazes) >= several && (failed == nil || 2*explained > len(failed))
}

// blameKey returns the guess that a part is missing from the agent's key, if that explains
// the trials that failed. Otherwise it returns the other guess.
func (x *exam) blameKey(failed []*trial, otherwise guess) guess {
	if len(failed) == 0 {
		return otherwise
	}
	return cmp.Or(x.missingFromKey(failed), otherwise)
}

// missingFromKey returns a guess at what the agent's key lacks, or the zero guess. It must explain the failed trials, if any are given.
func (x *exam) missingFromKey(failed []*trial) guess {
	horizon := x.horizon()
	for _, use := range keyUses {
		var missing []keyPart
		for _, part := range keyParts {
			named := slices.ContainsFunc(missing, func(p keyPart) bool { return p.call == part.call })
			if !named && (x.holds(keyTheory{part, use, 0}, failed, horizon) || x.holds(keyTheory{part, use, 1}, failed, horizon)) {
				missing = append(missing, part)
			}
		}
		if len(missing) == 0 {
			continue
		}
		var names, calls []string
		for _, part := range missing {
			names, calls = append(names, part.name), append(calls, part.call)
		}
		return guess{missing[0].cause, fmt.Sprintf("The key of its %s lacks %s: it takes positions that differ only in that for one, and never searches the second.%s Add %s to the key.",
			use.name, strings.Join(names, " and "), missing[0].reason, strings.Join(calls, " and "))}
	}
	return guess{}
}
