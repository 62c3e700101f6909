package adversarial

import (
	"math"
	"slices"
)

// mostEntries bounds the table and the hints. Once full, they take nothing new.
const mostEntries = 1 << 20

// memory is what a search keeps of positions, from branch to branch and from round
// to round.
type memory[K comparable] struct {
	// table has an entry for each depth, so that a hit gives what a search would.
	table map[searched[K]]entry
	hints map[K]int32 // the action that was best
	ranks []float64   // scratch space for order
}

type searched[K comparable] struct {
	key   K
	depth int
}

type entry struct {
	worth
	cutOff bool // the search of it met the depth limit
}

func (w worth) plus(points float64) worth {
	return worth{w.value + points, w.lo + points, w.hi + points, w.floor + points, w.lost}
}

func (s *searcher[S, K]) points(state S) float64 {
	if s.scored == nil {
		return 0
	}
	return s.scored.Points(state)
}

// recall returns a position's value if the table has it, or a bound that is as good
// within the window.
func (s *searcher[S, K]) recall(state S, key K, depth int, alpha, beta float64) (worth, bool) {
	e, found := s.table[searched[K]{key, depth}]
	if !found {
		return worth{}, false
	}
	switch w := e.plus(s.points(state)); {
	case w.lo == w.hi, w.value == w.hi && s.beyond(alpha, w.hi), w.value == w.lo && s.beyond(w.lo, beta):
		s.cutOff = s.cutOff || e.cutOff
		return w, true
	}
	return worth{}, false
}

func (s *searcher[S, K]) remember(state S, key K, depth int, w worth) {
	if s.table == nil {
		s.table = map[searched[K]]entry{}
	}
	if len(s.table) < mostEntries {
		s.table[searched[K]{key, depth}] = entry{w.plus(-s.points(state)), s.cutOff}
	}
}

func (s *searcher[S, K]) hint(key K, action int32) {
	if s.hints == nil {
		s.hints = map[K]int32{}
	}
	if len(s.hints) < mostEntries {
		s.hints[key] = action
	}
}

// order sorts a player's moves, the likeliest best first, and keeps the game's
// order among equals.
func (s *searcher[S, K]) order(steps []Step[S], key K, player Player) {
	hint, hinted := s.hints[key]
	s.ranks = s.ranks[:0]
	for i, step := range steps { // by insertion, as there are few
		rank := math.Inf(-1)
		if !hinted || step.Action != hint {
			if rank = s.game.Value(step.State); player == Max {
				rank = -rank
			}
		}
		at := i
		for at > 0 && s.ranks[at-1] > rank {
			at--
		}
		s.ranks = slices.Insert(s.ranks, at, rank)
		copy(steps[at+1:i+1], steps[at:i])
		steps[at] = step
	}
}
