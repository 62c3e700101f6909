package adversarial

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// Simultaneous is a zero-sum game in which MAX and MIN move at once.
type Simultaneous[S any] interface {
	// Actions appends the actions of Max or Min in an unfinished position, at least
	// one. The root is at ply 0.
	Actions(state *S, player Player, ply int, into []int32) []int32
	// Play turns a position into the one after a pair of actions. It returns what
	// that is worth to MAX: exactly if the game is then over, or else by an estimate.
	Play(state *S, row, column int32) (value float64, over bool)
}

// MatrixOptions choose a search of a Simultaneous game.
type MatrixOptions struct {
	// Depth is how many turns to look ahead. Each depth up to it is a round, and when
	// the budget runs out the last finished round decides. The first always finishes.
	Depth int
	// Width, if not 0, is how many actions of each player are searched deeper: those
	// that did best one turn less deep. The root keeps RootWidth, if that is more.
	Width, RootWidth int
	MaxNodes         int // the most expansions; 0 means no limit

	// Forecast is the probability of some of MIN's actions at the root, at most 1 in
	// all. MAX takes MIN to follow it, and otherwise to do its worst.
	Forecast map[int32]float64
}

// Mix is a probability for each of a player's actions.
type Mix struct {
	Actions []int32
	P       []float64
}

// Draw returns the action that a number from 0 to 1 stands for.
func (m Mix) Draw(chance float64) (action int32) {
	for i, p := range m.P {
		if p > 0 {
			action = m.Actions[i]
			chance -= p
			if chance < 0 {
				break
			}
		}
	}
	return action
}

// MatrixResult is the equilibrium at the root, and what finding it took.
type MatrixResult struct {
	Status   Status // Decided or Cancelled
	Max, Min Mix
	Value    float64
	Depth    int // of the round that decided

	Expanded  int // positions whose actions were asked for
	Generated int // pairs of actions played
}

// MatrixStage says what has just happened to the root's matrix.
type MatrixStage uint8

// The stages.
const (
	MatrixBegun   MatrixStage = iota // a round starts, with no payoff known
	MatrixValued                     // the payoff at Row and Column is Value
	MatrixSolved                     // the actions in play have the equilibrium Max, Min and Value
	MatrixReplied                    // Player's best reply, at Row or Column, gets Value; if it Joins, it comes into play
	MatrixSettled                    // neither player has a better reply, so the round is done
	MatrixStopped                    // the budget has ended the round
)

// MatrixEvent is one thing that a search did at the root. Rows and columns are
// places in the round's lists of actions. An observer may not keep the lists.
type MatrixEvent struct {
	Stage       MatrixStage
	Depth       int
	Row, Column int
	Value       float64
	Player      Player
	Joins       bool
	Max, Min    Mix
	Expanded    int
}

// Equilibrium returns the mixed strategies at root. Each position is a matrix game
// whose payoffs are the values of the positions after it. It is solved by the double
// oracle method: solve the game of a few actions, add each player's best reply to
// that solution, and stop when neither has a better one. Most payoffs are then never
// needed. The observer, which may be nil, is told only of the root.
func Equilibrium[S any](ctx context.Context, g Simultaneous[S], root S, o MatrixOptions, observe func(MatrixEvent)) MatrixResult {
	s := doubleOracle[S]{game: g, options: o, done: ctx.Done(), observe: observe, plies: make([]matrix[S], max(1, o.Depth))}
	m := &s.plies[0]
	m.state = root
	s.expand(m, 0)
	for depth := 1; depth <= len(s.plies); depth++ {
		if depth > 1 && o.Width > 0 {
			m.keepBest(max(o.Width, o.RootWidth), o.Forecast)
		}
		s.solve(m, 0, depth)
		if s.status != Decided {
			s.tell(m, MatrixEvent{Stage: MatrixStopped})
			break
		}
		s.tell(m, MatrixEvent{Stage: MatrixSettled, Value: m.value})
		r := &s.result
		r.Max = m.sides[Max].mix()
		r.Min = m.sides[Min].mix()
		r.Value = m.value
		r.Depth = depth
	}
	if s.status == Cancelled {
		s.result.Status = Cancelled
	}
	return s.result
}

type doubleOracle[S any] struct {
	game       Simultaneous[S]
	options    MatrixOptions
	done       <-chan struct{}
	observe    func(MatrixEvent)
	result     MatrixResult
	status     Status
	plies      []matrix[S] // the matrix of each position on the path
	leaf       S
	simplex    simplex
	restricted []float64 // the payoffs among the actions in play
}

// matrix is one position's game. Its lists are used again for each position at its ply.
type matrix[S any] struct {
	state           S
	sides           [2]strategy
	payoffs         []float64 // row by row; NaN until needed
	forecastPayoffs []float64 // at the root, each row's payoff against the forecast
	depth           int
	value           float64
}

type strategy struct {
	actions  []int32
	inPlay   []int     // places in actions
	p        []float64 // for each of inPlay
	expected []float64 // each action's expected payoff against the other player's mix
	order    []int
}

func (s *strategy) mix() Mix {
	m := Mix{Actions: slices.Clone(s.actions), P: make([]float64, len(s.actions))}
	for i, p := range s.p {
		m.P[s.inPlay[i]] = p
	}
	return m
}

func (s *doubleOracle[S]) tell(m *matrix[S], e MatrixEvent) {
	if s.observe != nil && m == &s.plies[0] {
		e.Depth, e.Expanded = m.depth, s.result.Expanded
		if e.Stage == MatrixBegun || e.Stage == MatrixSolved {
			e.Max, e.Min = m.sides[Max].mix(), m.sides[Min].mix()
		}
		s.observe(e)
	}
}

func (s *doubleOracle[S]) expand(m *matrix[S], ply int) {
	s.result.Expanded++
	for player := range m.sides {
		side := &m.sides[player]
		side.actions = s.game.Actions(&m.state, Player(player), ply, side.actions[:0])
	}
}

// payoff returns one entry of a matrix, and searches for it if it is not yet known.
func (s *doubleOracle[S]) payoff(m *matrix[S], ply, row, column int) float64 {
	entry := &m.payoffs[row*len(m.sides[Min].actions)+column]
	if math.IsNaN(*entry) {
		*entry = s.search(m, ply, m.sides[Max].actions[row], m.sides[Min].actions[column])
		if s.observe != nil && s.status == Decided {
			s.tell(m, MatrixEvent{Stage: MatrixValued, Row: row, Column: column, Value: *entry})
		}
	}
	return *entry
}

// search returns the value after a pair of actions. It means nothing once a budget has run out.
func (s *doubleOracle[S]) search(m *matrix[S], ply int, row, column int32) float64 {
	if s.status != Decided {
		return 0
	}
	s.result.Generated++
	s.leaf = m.state
	value, over := s.game.Play(&s.leaf, row, column)
	if over || m.depth == 1 {
		return value
	}
	s.status = overBudget(s.result.Expanded, s.options.MaxNodes, s.done)
	if s.status != Decided {
		return 0
	}
	next := &s.plies[ply+1]
	next.state = s.leaf
	s.expand(next, ply+1)
	if s.options.Width > 0 && m.depth > 2 {
		s.solve(next, ply+1, 1)
		next.keepBest(s.options.Width, nil)
	}
	s.solve(next, ply+1, m.depth-1)
	return next.value
}

// solve finds a matrix's equilibrium, with payoffs searched to a depth.
func (s *doubleOracle[S]) solve(m *matrix[S], ply, depth int) {
	rows, columns := &m.sides[Max], &m.sides[Min]
	m.depth = depth
	m.payoffs = filled(m.payoffs, len(rows.actions)*len(columns.actions), math.NaN())
	rows.inPlay, columns.inPlay = append(rows.inPlay[:0], 0), append(columns.inPlay[:0], 0)
	rows.p, columns.p = rows.p[:0], columns.p[:0]
	s.tell(m, MatrixEvent{Stage: MatrixBegun})
	free := s.applyForecast(m, ply)
	for grown := true; grown && s.status == Decided; {
		for _, i := range rows.inPlay { // before s.restricted is filled, since a deeper search overwrites it
			for _, j := range columns.inPlay {
				s.payoff(m, ply, i, j)
			}
		}
		s.restricted = s.restricted[:0]
		for _, i := range rows.inPlay {
			for _, j := range columns.inPlay {
				s.restricted = append(s.restricted, m.forecastPayoffs[i]+free*s.payoff(m, ply, i, j))
			}
		}
		rows.p, columns.p = filled(rows.p, len(rows.inPlay), 0), filled(columns.p, len(columns.inPlay), 0)
		m.value = s.simplex.solve(s.restricted, rows.p, columns.p)
		if s.status == Decided {
			s.tell(m, MatrixEvent{Stage: MatrixSolved, Value: m.value})
		}
		grown = s.addBestReply(m, ply, Max, free)
		grown = s.addBestReply(m, ply, Min, free) || grown
	}
}

// applyForecast sets each row's payoff against the forecast, and returns the probability
// that is left for MIN to choose with.
func (s *doubleOracle[S]) applyForecast(m *matrix[S], ply int) (free float64) {
	m.forecastPayoffs = filled(m.forecastPayoffs, len(m.sides[Max].actions), 0)
	free = 1
	if ply > 0 {
		return free
	}
	for j, action := range m.sides[Min].actions {
		if p := s.options.Forecast[action]; p > 0 {
			free -= p
			for i := range m.forecastPayoffs {
				m.forecastPayoffs[i] += p * s.payoff(m, ply, i, j)
			}
		}
	}
	return max(free, 0)
}

// addBestReply finds a player's best reply to the other's mix, and reports whether it is
// better than the value and so has come into play.
func (s *doubleOracle[S]) addBestReply(m *matrix[S], ply int, player Player, free float64) bool {
	own, other := &m.sides[player], &m.sides[player^1]
	own.expected = filled(own.expected, len(own.actions), 0)
	for k, p := range other.p {
		for a := 0; p > 0 && a < len(own.expected); a++ {
			b := other.inPlay[k]
			if player == Max {
				own.expected[a] += p * (m.forecastPayoffs[a] + free*s.payoff(m, ply, a, b))
			} else {
				own.expected[a] -= p * (m.forecastPayoffs[b] + free*s.payoff(m, ply, b, a))
			}
		}
	}
	best := 0
	for a, payoff := range own.expected {
		if payoff > own.expected[best] {
			best = a
		}
	}
	const slack = 1e-7
	sign := float64(1 - 2*int(player)) // 1 for MAX and -1 for MIN
	joins := own.expected[best] > sign*m.value+slack && !slices.Contains(own.inPlay, best)
	if joins {
		own.inPlay = append(own.inPlay, best)
	}
	if s.observe != nil && s.status == Decided {
		s.tell(m, MatrixEvent{Stage: MatrixReplied, Player: player, Row: best, Column: best, Value: sign * own.expected[best], Joins: joins})
	}
	return joins
}

// keepBest keeps each player's best actions in a solved matrix, the best first, and
// any that the equilibrium or the forecast plays.
func (m *matrix[S]) keepBest(width int, forecast map[int32]float64) {
	for player := range m.sides {
		side := &m.sides[player]
		for i, p := range side.p {
			if p > 0 {
				side.expected[side.inPlay[i]] = math.Inf(1)
			}
		}
		side.order = side.order[:0]
		for a := range side.actions {
			side.order = append(side.order, a)
		}
		slices.SortFunc(side.order, func(a, b int) int { return cmp.Or(cmp.Compare(side.expected[b], side.expected[a]), a-b) })
		kept := side.order[:0]
		for rank, a := range side.order {
			if rank < width || math.IsInf(side.expected[a], 1) || Player(player) == Min && forecast[side.actions[a]] > 0 {
				kept = append(kept, int(side.actions[a]))
			}
		}
		side.actions = side.actions[:len(kept)]
		for i, action := range kept {
			side.actions[i] = int32(action)
		}
	}
}

// filled returns a list of n copies of x, in the memory of an old one if it can.
func filled(old []float64, n int, x float64) []float64 {
	list := slices.Grow(old[:0], n)[:n]
	for i := range list {
		list[i] = x
	}
	return list
}
