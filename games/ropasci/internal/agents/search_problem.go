package agents

import (
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
)

// mostJoint is the most Upper tokens whose joint moves are searched: one more can
// have millions in a single position.
const mostJoint = 6

// captured stands in a slot for the cell of a token that is gone.
const captured rules.Cell = 63

// packed is a position of the puzzle in one word. Each Upper token has a slot of six
// bits for its cell, and above those each Lower token has a bit. Both go by symbol,
// and the slots of one symbol are sorted, so that equal positions are equal words.
type packed = uint64

// jointProblem is the puzzle as a search problem. A step is a whole turn, and its
// action holds five bits for each slot: which of its targets the token goes to.
type jointProblem struct {
	board    *rules.Board
	start    packed
	slots    int
	teams    [rules.NumSymbols]team
	estimate func(packed) float64
	tours    bool // the estimate is one that a team's tours never exceed
	friendly bool // the tours know that a swing needs a friend

	options [rules.NumSymbols][]teamMove // scratch space
}

// team is the Upper tokens of one symbol, and the Lower ones that they must capture.
type team struct {
	first, end int          // its slots
	prey       []rules.Cell // in the order of their bits
	shift      int          // of the first of those bits
	bit        [64]packed
	tables     [mostJoint][]tourTable // by the number of other tokens, then by delay
	splits     []solvedSplit
}

// teamMove is what one team may do in a turn.
type teamMove struct {
	slots    packed
	captures packed
	at       rules.CellSet
	action   int32
}

// fitsJoint reports whether a puzzle's positions can be packed.
func fitsJoint(p rules.Puzzle) bool {
	return len(p.Upper) <= mostJoint && 6*len(p.Upper)+p.Lower.Size() <= 64
}

func newJointProblem(p rules.Puzzle, heuristic string) *jointProblem {
	j := &jointProblem{board: p.Board, slots: len(p.Upper)}
	slot, shift := 0, 6*j.slots
	for symbol := range rules.NumSymbols {
		t := &j.teams[symbol]
		for t.first = slot; slot < j.slots && p.Upper[slot].Symbol() == symbol; slot++ {
			j.start |= packed(p.Upper[slot].Cell()) << (6 * slot)
		}
		t.end, t.shift = slot, shift
		for _, c := range hardestFirst(p, symbol) {
			t.prey = append(t.prey, c)
			t.bit[c] = 1 << shift
			j.start |= 1 << shift
			shift++
		}
	}
	j.useHeuristic(heuristic)
	return j
}

// hardestFirst lists a symbol's prey, each as far as it can be from the hunters and
// from those before it. Sharing them out in that order fails soonest.
func hardestFirst(p rules.Puzzle, s rules.Symbol) (order []rules.Cell) {
	var taken rules.CellSet
	for _, u := range p.Upper {
		if u.Symbol() == s {
			taken |= u.Cell().Set()
		}
	}
	for rest := p.Prey(s); rest != 0; rest &^= taken {
		steps := rules.SlidesFrom(taken, rules.AllCells&^p.Board.Blocks)
		farthest := rest.First()
		for c := range rest.All {
			if steps[c] > steps[farthest] {
				farthest = c
			}
		}
		order = append(order, farthest)
		taken |= farthest.Set()
	}
	return order
}

func slotOf(s packed, slot int) rules.Cell { return rules.Cell(s>>(6*slot&63)) & 63 }

// left returns the team's prey that is left in a position, as bits from 0.
func (t *team) left(s packed) uint64 { return s >> t.shift & (1<<len(t.prey) - 1) }

// cellsOf returns the cells of some of the team's prey.
func (t *team) cellsOf(prey uint64) (s rules.CellSet) {
	for i := range rules.CellSet(prey).All {
		s |= t.prey[i].Set()
	}
	return s
}

func (j *jointProblem) Start() packed             { return j.start }
func (j *jointProblem) Key(s packed) uint64       { return s }
func (j *jointProblem) IsGoal(s packed) bool      { return s>>(6*j.slots) == 0 }
func (j *jointProblem) Estimate(s packed) float64 { return j.estimate(s) }

func (j *jointProblem) Successors(s packed, into []search.Step[packed]) []search.Step[packed] {
	into, _ = j.SuccessorsWithin(s, math.Inf(1), into)
	return into
}

// SuccessorsWithin leaves out the joint moves in which any one team falls too far
// behind, without ever combining that team's move with those of the others.
func (j *jointProblem) SuccessorsWithin(s packed, limit float64, into []search.Step[packed]) ([]search.Step[packed], float64) {
	e := expansion{problem: j, state: s, most: rules.Unreachable, next: rules.Unreachable}
	for slot := range j.slots {
		e.places[slot] = slotOf(s, slot)
		e.friends |= e.places[slot].Set() & rules.AllCells
	}
	if j.tours && limit < rules.Unreachable {
		e.most, e.swings = int(limit)-1, j.swingBounds(s)
	}
	var danger [rules.NumSymbols]rules.CellSet // the Lower tokens that beat each symbol
	for symbol := range rules.NumSymbols {
		e.symbol, j.options[symbol] = symbol, j.options[symbol][:0]
		e.choose(j.teams[symbol].first, teamMove{})
		t := &j.teams[symbol.Prey()]
		danger[symbol] = t.cellsOf(t.left(s))
	}
	lower := s >> (6 * j.slots) << (6 * j.slots)
	for _, r := range j.options[rules.Rock] {
		for _, p := range j.options[rules.Paper] {
			for _, x := range j.options[rules.Scissors] {
				next := lower&^(r.captures|p.captures|x.captures) |
					j.teams[rules.Rock].survivors(r, p.at|danger[rules.Rock]) |
					j.teams[rules.Paper].survivors(p, x.at|danger[rules.Paper]) |
					j.teams[rules.Scissors].survivors(x, r.at|danger[rules.Scissors])
				into = append(into, search.Step[packed]{State: next, Action: r.action | p.action | x.action, Cost: 1})
			}
		}
	}
	if e.next == rules.Unreachable {
		return into, math.Inf(1)
	}
	return into, float64(e.next + 1)
}

// survivors returns the team's slots after a move, without the tokens that land on deadly cells.
func (t *team) survivors(m teamMove, deadly rules.CellSet) packed {
	if m.at&deadly == 0 {
		return m.slots
	}
	var places [mostJoint]rules.Cell
	for slot := t.first; slot < t.end; slot++ {
		places[slot] = slotOf(m.slots, slot)
		if deadly.Has(places[slot]) {
			places[slot] = captured
		}
	}
	return t.pack(places)
}

func (t *team) pack(places [mostJoint]rules.Cell) (slots packed) {
	if t.end-t.first > 1 {
		slices.Sort(places[t.first:t.end])
	}
	for slot := t.first; slot < t.end; slot++ {
		slots |= packed(places[slot]) << (6 * slot)
	}
	return slots
}

// expansion lists the moves of each team in one position.
type expansion struct {
	problem *jointProblem
	state   packed
	friends rules.CellSet
	swings  swingBounds
	most    int // the most turns that a team may still need after its move
	next    int // the fewest that one which was left out needs

	symbol rules.Symbol
	places [mostJoint]rules.Cell
}

// choose tries every target for the token in a slot, and so on for the rest of its team.
func (e *expansion) choose(slot int, m teamMove) {
	j := e.problem
	t := &j.teams[e.symbol]
	if e.most < rules.Unreachable && (slot > t.first || slot == t.end) && !e.withinLimit(t, slot, m) {
		return
	}
	if slot == t.end {
		m.slots = t.pack(e.places)
		j.options[e.symbol] = append(j.options[e.symbol], m)
		return
	}
	from := slotOf(e.state, slot)
	if from == captured {
		e.choose(slot+1, m)
		return
	}
	for targets := rules.Reach(from, e.friends) &^ j.board.Blocks; targets != 0; targets &= targets - 1 {
		to := targets.First()
		e.places[slot] = to
		e.choose(slot+1, teamMove{captures: m.captures | t.bit[to], at: m.at | to.Set(), action: m.action})
		m.action += 1 << (5 * slot)
	}
	e.places[slot] = from
}

// withinLimit reports whether a team could still finish within e.most turns, once its slots below slot have moved.
func (e *expansion) withinLimit(t *team, slot int, m teamMove) bool {
	turns := e.problem.teamTurns(t, t.left(e.state&^m.captures), &e.places, &e.swings, slot, e.most, e.most+1)
	if slot < t.end && turns == 1 { // the last prey may yet be captured in this turn
		return true
	}
	if turns > e.most {
		e.next = min(e.next, turns)
	}
	return turns <= e.most
}

// puzzle unpacks a position.
func (j *jointProblem) puzzle(s packed) rules.Puzzle {
	p := rules.Puzzle{Board: j.board}
	for symbol := range rules.NumSymbols {
		t := &j.teams[symbol]
		p.Lower |= t.cellsOf(t.left(s))
		for slot := t.first; slot < t.end && slotOf(s, slot) != captured; slot++ {
			p.Upper = append(p.Upper, rules.PieceOf(symbol, slotOf(s, slot)))
		}
	}
	return p
}

// actions unpacks a step's action.
func (j *jointProblem) actions(from packed, action int32) (actions []rules.Action) {
	p := j.puzzle(from)
	for slot := range j.slots {
		if c := slotOf(from, slot); c != captured {
			actions = append(actions, p.Legal(c.Hex())[action>>(5*slot)&31])
		}
	}
	return actions
}

// plan unpacks a path into its turns.
func (j *jointProblem) plan(path []search.Step[packed]) [][]rules.Action {
	turns, at := make([][]rules.Action, len(path)), j.start
	for i, s := range path {
		turns[i], at = j.actions(at, s.Action), s.State
	}
	return turns
}
