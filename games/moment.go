package games

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// Moment is something in a match that bears on its result.
type Moment struct {
	// Step is the position that shows it, as for [Record.At].
	Step int        `json:"step"`
	Kind MomentKind `json:"kind"`
	Seat int        `json:"seat"` // whose doing or whose loss it is, counted from 0
	Say  string     `json:"say"`  // in whole sentences

	// These are for the summary.
	Cause string `json:"-"` // sets it apart from others of its kind, as in "into a rock"
	Cost  int    `json:"-"` // in points
	Times int    `json:"-"` // if it stands for more than one
}

// MomentKind is a kind of moment that a game has. In JSON it is its Name.
type MomentKind struct {
	Name      string // such as "lost-ball"
	One, Many string // what a summary counts, such as "crash" and "crashes"; without them it quotes each moment
	Gain      bool   // it is good for its seat
	Minor     bool   // a game may have dozens
}

// MarshalText returns the kind's name.
func (k MomentKind) MarshalText() ([]byte, error) { return []byte(k.Name), nil }

// FaultMoment is the kind that every game has: an error, a late answer, or an action that the rules refuse.
var FaultMoment = MomentKind{Name: "fault", One: "fault", Many: "faults"}

// MomentTracker is given the positions of one match after each step, in order, and returns the moments that
// each brings to light. They may lie at earlier steps. The position is valid only during the call.
type MomentTracker func(step int, after State) []Moment

// SeatName returns what some rules call a seat.
func SeatName(rules Rules, seat int) string {
	reviewer, reviews := rules.(Reviewer)
	if !reviews {
		return fmt.Sprint("seat ", seat+1)
	}
	return reviewer.SeatName(seat)
}

// SumUp says in sentences what a seat's moments come to, or returns "" if it has none.
func SumUp(moments []Moment, seat int) string {
	var kinds []MomentKind
	var sentences []string
	byKind := map[MomentKind][]Moment{}
	for _, m := range moments {
		switch {
		case m.Seat != seat:
		case m.Kind.One == "":
			sentences = append(sentences, m.Say)
		default:
			if byKind[m.Kind] == nil {
				kinds = append(kinds, m.Kind)
			}
			byKind[m.Kind] = append(byKind[m.Kind], m)
		}
	}
	slices.SortFunc(kinds, func(a, b MomentKind) int { return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.Name, b.Name)) })
	counts := xslices.Map(kinds, func(kind MomentKind) string { return countMoments(kind, byKind[kind]) })
	if len(counts) > 0 {
		sentences = slices.Insert(sentences, 0, strings.Join(counts, "; ")+".")
	}
	return strings.Join(sentences, " ")
}

// rank puts gains before losses, and the major ones of each first.
func (k MomentKind) rank() (rank int) {
	if !k.Gain {
		rank += 2
	}
	if k.Minor {
		rank++
	}
	return rank
}

// countMoments writes, for example, "3 crashes (2 into a rock, 1 head-on), which cost 420 points".
func countMoments(kind MomentKind, moments []Moment) string {
	var causes []string
	byCause := map[string]int{}
	total, cost := 0, 0
	for _, m := range moments {
		if m.Cause != "" && byCause[m.Cause] == 0 {
			causes = append(causes, m.Cause)
		}
		byCause[m.Cause] += max(1, m.Times)
		total += max(1, m.Times)
		cost += m.Cost
	}
	say := text.Count(total) + " " + kind.Many
	if total == 1 {
		say = "1 " + kind.One
	}
	slices.SortStableFunc(causes, func(a, b string) int { return byCause[b] - byCause[a] })
	if len(causes) > 0 && byCause[causes[0]] == total {
		say += " (" + causes[0] + ")"
	} else if len(causes) > 0 {
		counted := xslices.Map(causes, func(cause string) string { return text.Count(byCause[cause]) + " " + cause })
		say += " (" + strings.Join(counted, ", ") + ")"
	}
	if cost > 0 {
		say += ", which cost " + text.Plural(cost, "point")
	}
	return say
}
