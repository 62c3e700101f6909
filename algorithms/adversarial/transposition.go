package adversarial

import (
	"math"

	"github.com/frontier/frontier/algorithms/trace"
)

// maxEntries bounds the positions and the table. Once full, they take nothing new.
const maxEntries = 1 << 20

// serial is the table's number for a position's key, which is thus hashed only once a visit.
type serial int32

const (
	unknown serial = -1
	noHint         = math.MinInt32
)

// transpositions is what a search keeps of positions, from branch to branch and from round
// to round.
type transpositions[K comparable] struct {
	positions map[K]serial
	// table has an entry for each depth, so that a hit gives what a search would.
	table map[searched]entry
	hints []int32   // by serial, the action that was best
	ranks []float64 // scratch space for order
}

type searched struct {
	at    serial
	depth int32
}

// serialOf returns the serial of a key, which is unknown if it is new and there is no room.
func (m *transpositions[K]) serialOf(key K) serial {
	if at, found := m.positions[key]; found {
		return at
	}
	if len(m.hints) == maxEntries {
		return unknown
	}
	if m.positions == nil {
		m.positions = map[K]serial{}
	}
	at := serial(len(m.hints))
	m.positions[key], m.hints = at, append(m.hints, noHint)
	return at
}

type entry struct {
	bounds      // of the points that are still to come
	cutOff bool // the search of it met the depth limit
}

func (s *searcher[S, K]) points(n *node[S]) float64 {
	if s.scored == nil {
		return 0
	}
	return s.scored.Points(n.step.State)
}

// recall gives a node its serial. It returns the table's entry if that has the node's exact value,
// or has a bound that lies outside the window.
func (s *searcher[S, K]) recall(n *node[S], alpha, beta float64) (bounds, bool) {
	n.serial = unknown
	if s.options.Table || s.options.Order {
		n.serial = s.serialOf(s.game.Key(n.step.State))
	}
	if !s.options.Table || n.ply == 0 {
		return bounds{}, false
	}
	e, found := s.table[searched{n.serial, int32(n.depth)}]
	if !found {
		return bounds{}, false
	}
	v := e.plus(s.points(n))
	tooLow := v.value == v.hi && s.atLeast(alpha, v.hi)
	tooHigh := v.value == v.lo && s.atLeast(v.lo, beta)
	if v.lo != v.hi && !tooLow && !tooHigh {
		return bounds{}, false
	}
	s.cutOff = s.cutOff || e.cutOff
	s.result.Hits++
	s.tell(trace.Event{Kind: trace.Hit, Why: v.kind(), Node: n.number, A: v.value})
	return v, true
}

// remember keeps the best move of a node that has a serial and, if there is a table, its value.
func (s *searcher[S, K]) remember(n *node[S], v bounds) {
	if n.player != Chance {
		s.hints[n.serial] = n.moves[n.best].Action
	}
	if !s.options.Table || len(s.table) == maxEntries {
		return
	}
	if s.table == nil {
		s.table = map[searched]entry{}
	}
	s.table[searched{n.serial, int32(n.depth)}] = entry{v.plus(-s.points(n)), s.cutOff}
}

// order sorts a player's moves, the likeliest best first, and keeps the game's
// order among equals.
func (s *searcher[S, K]) order(n *node[S]) {
	hint := int32(noHint)
	if n.serial != unknown {
		hint = s.hints[n.serial]
	}
	moves := n.moves
	s.ranks = s.ranks[:0]
	for i := range moves { // by insertion, as there are few
		rank := math.Inf(-1)
		if hint == noHint || moves[i].Action != hint {
			rank = s.game.Value(moves[i].State)
			if n.player == Max {
				rank = -rank
			}
		}
		s.ranks = append(s.ranks, rank)
		for j := i; j > 0 && s.ranks[j-1] > rank; j-- {
			s.ranks[j-1], s.ranks[j] = rank, s.ranks[j-1]
			moves[j-1], moves[j] = moves[j], moves[j-1]
		}
	}
}
