package adversarial

import "math"

// mostEntries bounds the positions and the table. Once full, they take nothing new.
const mostEntries = 1 << 20

// serial is the memory's number for a position's key, which is thus hashed only once a visit.
type serial int32

const (
	unknown serial = -1
	noHint         = math.MinInt32
)

// memory is what a search keeps of positions, from branch to branch and from round
// to round.
type memory[K comparable] struct {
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

// number returns the serial of a key, which is unknown if it is new and there is no room.
func (m *memory[K]) number(key K) serial {
	if at, found := m.positions[key]; found {
		return at
	}
	if len(m.hints) == mostEntries {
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
	worth
	lost   bool
	cutOff bool // the search of it met the depth limit
}

func (w worth) plus(points float64) worth {
	return worth{w.value + points, w.lo + points, w.hi + points, w.floor + points}
}

func (s *searcher[S, K]) points(state S) float64 {
	if s.scored == nil {
		return 0
	}
	return s.scored.Points(state)
}

// recall returns a position's value if the table has it, or a bound that is as good
// within the window.
func (s *searcher[S, K]) recall(state S, at serial, depth int, alpha, beta float64) (worth, bool) {
	e, found := s.table[searched{at, int32(depth)}]
	if !found {
		return worth{}, false
	}
	switch w := e.plus(s.points(state)); {
	case w.lo == w.hi, w.value == w.hi && s.beyond(alpha, w.hi), w.value == w.lo && s.beyond(w.lo, beta):
		s.lost, s.cutOff = e.lost, s.cutOff || e.cutOff
		return w, true
	}
	return worth{}, false
}

func (s *searcher[S, K]) remember(state S, at serial, depth int, w worth) {
	if s.table == nil {
		s.table = map[searched]entry{}
	}
	if at != unknown && len(s.table) < mostEntries {
		s.table[searched{at, int32(depth)}] = entry{w.plus(-s.points(state)), s.lost, s.cutOff}
	}
}

// order sorts a player's moves, the likeliest best first, and keeps the game's
// order among equals.
func (s *searcher[S, K]) order(steps []Step[S], at serial, player Player) {
	hint := int32(noHint)
	if at != unknown {
		hint = s.hints[at]
	}
	s.ranks = s.ranks[:0]
	for i := range steps { // by insertion, as there are few
		step, rank := &steps[i], math.Inf(-1)
		if hint == noHint || step.Action != hint {
			if rank = s.game.Value(step.State); player == Max {
				rank = -rank
			}
		}
		s.ranks = append(s.ranks, rank)
		for j := i; j > 0 && s.ranks[j-1] > rank; j-- {
			s.ranks[j-1], s.ranks[j] = rank, s.ranks[j-1]
			steps[j-1], steps[j] = steps[j], steps[j-1]
		}
	}
}
