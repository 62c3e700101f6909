package agents

import (
	"math/bits"

	"github.com/frontier/frontier/games/ropasci/internal/rules"
)

// The tour heuristic gives each Upper token some of the prey of its symbol, so that
// the longest round trip is as short as it can be. It ignores all danger. What makes
// it tight is three facts about swings:
//
//   - A swing lands next to where its pivot stood. So on the way to any one hex a
//     token gains a turn only by passing a friend that is nearer to it, and at most one
//     turn for each friend.
//   - A swing covers 2, so no way is done in under half its length.
//   - Two tokens close in by at most 2 a turn, so one whose nearest friend is d away
//     must slide for the next d/2 turns, rounded down: its delay.
const (
	mostToured = 12 // the most prey of one symbol that tours go by; any more are left out
	mostDelay  = 4
)

// tourTable holds, for each subset of a team's prey and each cell, the fewest turns
// in which one token could capture them all from there. More prey never take fewer.
type tourTable [][64]uint8

// leg returns the fewest turns for a way of some length, with some other tokens alive.
func leg(length, friends int) int { return max((length+1)/2, length-friends) }

// swingBounds is what a position says about the swings to come.
type swingBounds struct {
	friends int // that each token has
	delays  [mostJoint]int
}

func (j *jointProblem) swingBounds(s packed) (o swingBounds) {
	var nearest [mostJoint]uint8 // the distance less 1, so that a friend on the same hex counts as none
	var stacked [mostJoint]bool
	o.friends = -1
	for a := range j.slots {
		at := slotOf(s, a)
		nearest[a] = rules.Unreachable
		if at == captured {
			continue
		}
		o.friends++
		for b := range a {
			d := j.board.Steps[at][slotOf(s, b)]
			nearest[a], nearest[b] = min(nearest[a], d-1), min(nearest[b], d-1)
			stacked[a], stacked[b] = stacked[a] || d == 0, stacked[b] || d == 0
		}
	}
	o.friends = max(0, o.friends)
	if j.friendly && o.friends > 0 {
		for a := range j.slots {
			o.delays[a] = min(mostDelay, (int(nearest[a])+1)/2)
			if stacked[a] {
				o.delays[a] = min(1, o.delays[a])
			}
		}
	}
	return o
}

// longestTour is the estimate of a position.
func (j *jointProblem) longestTour(s packed) float64 {
	o, turns := j.swingBounds(s), 0
	var places [mostJoint]rules.Cell
	for slot := range j.slots {
		places[slot] = slotOf(s, slot)
	}
	for symbol := range rules.NumSymbols {
		t := &j.teams[symbol]
		prey := t.left(s)
		turns = max(turns, j.teamTurns(t, prey, &places, &o, 0, turns, rules.Unreachable))
		if j.friendly && o.friends > 0 && prey != 0 && turns < rules.Unreachable {
			turns = max(turns, j.firstLegs(t, prey, &places, &o, turns))
		}
	}
	return turnsOrInfinity(turns)
}

// teamTurns returns the fewest turns in which a team at some places could capture
// its prey. If moved is above the team's first slot, the slots before it have made the
// turn that o describes already, and the count begins after that turn. The caller needs it only between enough and
// tooMany: it may get up to enough for fewer turns, and as few as tooMany for more.
func (j *jointProblem) teamTurns(t *team, prey uint64, places *[mostJoint]rules.Cell, o *swingBounds, moved, enough, tooMany int) int {
	if prey == 0 {
		return 0
	}
	tables := t.tables[o.friends]
	if tables == nil {
		tables = j.tabulate(t, o.friends)
	}
	toured := uint(prey) & (1<<mostToured - 1)
	s := split{enough: enough, best: tooMany}
	key := splitKey{limits: uint32(toured)<<19 | uint32(o.friends)<<16 | uint32(uint8(enough))<<8 | uint32(uint8(tooMany))}
	for slot := t.first; slot < t.end; slot++ {
		if places[slot] != captured {
			delay := o.delays[slot]
			if slot < moved {
				delay = max(0, delay-1)
			} else if moved > t.first {
				s.credits[s.hunters] = 1
			}
			s.tables[s.hunters] = tables[delay]
			s.places[s.hunters] = places[slot]
			key.hunters = key.hunters<<10 | uint64(places[slot]+1)<<4 | uint64(delay)<<1 | uint64(s.credits[s.hunters])
			s.hunters++
		}
	}
	switch s.hunters {
	case 0:
		return s.best
	case 1:
		return max(1, int(s.tables[0][toured][s.places[0]&63])-s.credits[0])
	}
	known := t.cachedSplit(key)
	if known.splitKey != key {
		s.share(toured, 1)
		known.splitKey, known.turns = key, uint8(s.best)
	}
	return int(known.turns)
}

// splitKey is all that a split depends on.
type splitKey struct {
	hunters uint64 // ten bits for each: its place, delay and credit
	limits  uint32 // the prey, the number of friends, and the turns that matter
}

type solvedSplit struct {
	splitKey
	turns uint8
}

// cachedSplit returns the cache entry for a key, which may hold another key's split.
// Most keys recur many times, since many positions lead to the same ones.
func (t *team) cachedSplit(key splitKey) *solvedSplit {
	const size, scatter = 14, 0x9e3779b97f4a7c15
	if t.splits == nil {
		t.splits = make([]solvedSplit, 1<<size)
	}
	return &t.splits[(key.hunters*scatter+uint64(key.limits))*scatter>>(64-size)]
}

// split shares prey among hunters by branch and bound.
type split struct {
	hunters      int
	tables       [mostJoint]tourTable
	places       [mostJoint]rules.Cell
	credits      [mostJoint]int // turns of its tour that do not count
	shares       [mostJoint]uint
	enough, best int
}

// share hands out the rest of the prey, given the longest tour so far.
func (s *split) share(rest uint, longest int) {
	if rest == 0 {
		s.best = longest
		return
	}
	one := rest & -rest
	for h := 0; h < s.hunters && longest < s.best && s.best > s.enough; h++ {
		if turns := int(s.tables[h][s.shares[h]|one][s.places[h]&63]) - s.credits[h]; turns < s.best {
			s.shares[h] |= one
			s.share(rest&^one, max(longest, turns))
			s.shares[h] &^= one
		}
	}
}

// firstLegs bounds a team's turns by where the friends really are: none that is no
// nearer to a prey helps a hunter there. It need not be exact below enough.
func (j *jointProblem) firstLegs(t *team, prey uint64, places *[mostJoint]rules.Cell, o *swingBounds, enough int) int {
	alone := t.end-t.first == 1 || places[t.first+1] == captured
	toured := prey & (1<<mostToured - 1)
	farthest, tour := 0, rules.Unreachable
	for rest := toured; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest)
		steps := &j.board.Steps[t.prey[i]]
		soonest := rules.Unreachable
		for slot := t.first; slot < t.end; slot++ {
			soonest = min(soonest, j.arrival(steps, places, slot))
		}
		farthest = max(farthest, soonest)
		if alone && tour > enough {
			tour = min(tour, soonest+int(t.tables[o.friends][0][toured&^(1<<i)][t.prey[i]]))
		}
	}
	if alone && toured != 0 {
		return max(farthest, tour)
	}
	return farthest
}

// arrival returns the fewest turns in which the token in a slot could come to the
// hex that the steps are counted from. To gain its k-th turn it needs another friend
// that starts at least k nearer.
func (j *jointProblem) arrival(steps *[64]uint8, places *[mostJoint]rules.Cell, slot int) int {
	length := int(steps[places[slot]&63])
	if length == rules.Unreachable {
		return length
	}
	var ahead [mostJoint]int // how many friends are so much nearer, or at the last index more
	for _, at := range places[:j.slots] {
		ahead[max(0, min(length-int(steps[at&63]), mostJoint-1))]++
	}
	gain := 0
	for lead := 1; lead < mostJoint; lead++ {
		gain = min(lead, gain+ahead[lead])
	}
	return max((length+1)/2, length-gain)
}

// tabulate works out a team's tours for a number of friends, under each delay.
func (j *jointProblem) tabulate(t *team, friends int) []tourTable {
	prey := t.prey[:min(len(t.prey), mostToured)]
	helpers := friends
	if !j.friendly && friends > 0 {
		helpers = rules.NumCells
	}
	plus := func(turns int, rest uint8) uint8 {
		if rest == rules.Unreachable {
			return rest
		}
		return uint8(min(turns+int(rest), rules.Unreachable-1))
	}
	open := rules.AllCells &^ j.board.Blocks
	free := make(tourTable, 1<<len(prey))
	for subset := 1; subset < len(free); subset++ {
		for c := range open.All {
			best, part := uint8(rules.Unreachable), uint8(0)
			for i := range rules.CellSet(subset).All {
				rest := &free[subset&^(1<<i)]
				part = max(part, rest[c])
				if j.board.Steps[c][prey[i]] != rules.Unreachable {
					best = min(best, plus(leg(int(j.board.Steps[c][prey[i]]), helpers), rest[prey[i]]))
				}
			}
			free[subset][c] = max(best, part)
		}
	}
	tables := []tourTable{free}
	for j.friendly && friends > 0 && len(tables) <= mostDelay {
		sooner := tables[len(tables)-1]
		delayed := make(tourTable, len(free))
		for subset := 1; subset < len(free); subset++ {
			for c := range open.All {
				best := uint8(rules.Unreachable)
				for to := range (rules.Neighbours[c] & open).All {
					best = min(best, plus(1, sooner[subset&^int(t.left(t.bit[to]))][to]))
				}
				delayed[subset][c] = max(best, sooner[subset][c])
			}
		}
		tables = append(tables, delayed)
	}
	t.tables[friends] = tables
	return tables
}
