package ropasci

import (
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/search"
)

// mostJoint is the most Upper tokens whose joint moves are searched: one more can
// have millions in a single position.
const mostJoint = 6

// captured stands in a slot for the cell of a token that is gone.
const captured cell = 63

// packed is a position of the puzzle in one word. Each Upper token has a slot of six
// bits for its cell, and above those each Lower token has a bit. Both go by symbol,
// and the slots of one symbol are sorted, so that equal positions are equal words.
type packed = uint64

// jointProblem is the puzzle as a search problem. A step is a whole turn, and its
// action holds five bits for each slot: which of its targets the token goes to.
type jointProblem struct {
	board    *board
	start    packed
	slots    int
	teams    [symbols]team
	estimate func(packed) float64
	tours    bool // the estimate is one that a team's tours never exceed
	friendly bool // the tours know that a swing needs a friend

	options [symbols][]teamMove // scratch space
}

// team is the Upper tokens of one symbol, and the Lower ones that they must capture.
type team struct {
	first, end int    // its slots
	prey       []cell // in the order of their bits
	shift      int    // of the first of those bits
	bit        [64]packed
	tables     [mostJoint][]tourTable // by the number of other tokens, then by delay
	splits     []solvedSplit
}

// teamMove is what one team may do in a turn.
type teamMove struct {
	slots    packed
	captures packed
	at       set
	action   int32
}

// fitsJoint reports whether a puzzle's positions can be packed.
func fitsJoint(p Puzzle) bool {
	return len(p.upper) <= mostJoint && 6*len(p.upper)+p.lower.size() <= 64
}

func newJointProblem(p Puzzle, heuristic string) *jointProblem {
	j := &jointProblem{board: p.board, slots: len(p.upper)}
	slot, shift := 0, 6*j.slots
	for symbol := range symbols {
		t := &j.teams[symbol]
		for t.first = slot; slot < j.slots && p.upper[slot].symbol() == symbol; slot++ {
			j.start |= packed(p.upper[slot].cell()) << (6 * slot)
		}
		t.end, t.shift = slot, shift
		for _, c := range p.hardestFirst(symbol) {
			t.prey, t.bit[c] = append(t.prey, c), 1<<shift
			j.start |= 1 << shift
			shift++
		}
	}
	j.useHeuristic(heuristic)
	return j
}

// hardestFirst lists a symbol's prey, each as far as it can be from the hunters and
// from those before it. Sharing them out in that order fails soonest.
func (p Puzzle) hardestFirst(s Symbol) (order []cell) {
	var taken set
	for _, u := range p.upper {
		if u.symbol() == s {
			taken |= u.cell().set()
		}
	}
	for rest := p.prey(s); rest != 0; rest &^= taken {
		steps, farthest := spread(taken, everywhere&^p.board.blocks), rest.first()
		for c := range rest.all {
			if steps[c] > steps[farthest] {
				farthest = c
			}
		}
		order, taken = append(order, farthest), taken|farthest.set()
	}
	return order
}

func slotOf(s packed, slot int) cell { return cell(s>>(6*slot&63)) & 63 }

// left returns the team's prey that is left in a position, as bits from 0.
func (t *team) left(s packed) uint64 { return s >> t.shift & (1<<len(t.prey) - 1) }

// cellsOf returns the cells of some of the team's prey.
func (t *team) cellsOf(prey uint64) (s set) {
	for i := range set(prey).all {
		s |= t.prey[i].set()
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
	e := expansion{problem: j, state: s, most: unreachable, next: unreachable}
	for slot := range j.slots {
		e.places[slot] = slotOf(s, slot)
		e.friends |= e.places[slot].set() & everywhere
	}
	if j.tours && limit < unreachable {
		e.most, e.outlook = int(limit)-1, j.outlook(s)
	}
	var danger [symbols]set // the Lower tokens that beat each symbol
	for symbol := range symbols {
		e.symbol, j.options[symbol] = symbol, j.options[symbol][:0]
		e.choose(j.teams[symbol].first, teamMove{})
		t := &j.teams[symbol.prey()]
		danger[symbol] = t.cellsOf(t.left(s))
	}
	lower := s >> (6 * j.slots) << (6 * j.slots)
	for _, r := range j.options[Rock] {
		for _, p := range j.options[Paper] {
			for _, x := range j.options[Scissors] {
				next := lower&^(r.captures|p.captures|x.captures) |
					j.teams[Rock].survivors(r, p.at|danger[Rock]) |
					j.teams[Paper].survivors(p, x.at|danger[Paper]) |
					j.teams[Scissors].survivors(x, r.at|danger[Scissors])
				into = append(into, search.Step[packed]{State: next, Action: r.action | p.action | x.action, Cost: 1})
			}
		}
	}
	if e.next == unreachable {
		return into, math.Inf(1)
	}
	return into, float64(e.next + 1)
}

// survivors returns the team's slots after a move, without the tokens that land on deadly cells.
func (t *team) survivors(m teamMove, deadly set) packed {
	if m.at&deadly == 0 {
		return m.slots
	}
	var places [mostJoint]cell
	for slot := t.first; slot < t.end; slot++ {
		if places[slot] = slotOf(m.slots, slot); deadly.has(places[slot]) {
			places[slot] = captured
		}
	}
	return t.pack(places)
}

func (t *team) pack(places [mostJoint]cell) (slots packed) {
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
	friends set
	outlook outlook
	most    int // the most turns that a team may still need after its move
	next    int // the fewest that one which was left out needs

	symbol Symbol
	places [mostJoint]cell
}

// choose tries every target for the token in a slot, and so on for the rest of its team.
func (e *expansion) choose(slot int, m teamMove) {
	j := e.problem
	t := &j.teams[e.symbol]
	if e.most < unreachable && (slot > t.first || slot == t.end) && !e.keepsUp(t, slot, m) {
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
	for targets := reach(from, e.friends) &^ j.board.blocks; targets != 0; targets &= targets - 1 {
		to := targets.first()
		e.places[slot] = to
		e.choose(slot+1, teamMove{captures: m.captures | t.bit[to], at: m.at | to.set(), action: m.action})
		m.action += 1 << (5 * slot)
	}
	e.places[slot] = from
}

// keepsUp reports whether a team could still be in time once the slots before one have moved.
func (e *expansion) keepsUp(t *team, slot int, m teamMove) bool {
	turns := e.problem.teamTurns(t, t.left(e.state&^m.captures), &e.places, &e.outlook, slot, e.most, e.most+1)
	if slot < t.end && turns == 1 { // the last prey may yet be captured in this turn
		return true
	}
	if turns > e.most {
		e.next = min(e.next, turns)
	}
	return turns <= e.most
}

// puzzle unpacks a position.
func (j *jointProblem) puzzle(s packed) Puzzle {
	p := Puzzle{board: j.board}
	for symbol := range symbols {
		t := &j.teams[symbol]
		p.lower |= t.cellsOf(t.left(s))
		for slot := t.first; slot < t.end && slotOf(s, slot) != captured; slot++ {
			p.upper = append(p.upper, pieceOf(symbol, slotOf(s, slot)))
		}
	}
	return p
}

// actions unpacks a step's action.
func (j *jointProblem) actions(from packed, action int32) (actions []Action) {
	p := j.puzzle(from)
	for slot := range j.slots {
		if c := slotOf(from, slot); c != captured {
			actions = append(actions, p.Legal(c.hex())[action>>(5*slot)&31])
		}
	}
	return actions
}

// plan unpacks a path into its turns.
func (j *jointProblem) plan(path []search.Step[packed]) [][]Action {
	turns, at := make([][]Action, len(path)), j.start
	for i, s := range path {
		turns[i], at = j.actions(at, s.Action), s.State
	}
	return turns
}
