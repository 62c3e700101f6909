package games

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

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
	// Loss, if set, is the same moment for the seat at whose cost it was.
	Loss *Moment `json:"-"`
}

// For returns the moment as a seat has lived it.
func (m Moment) For(seat int) Moment {
	if m.Loss != nil && m.Loss.Seat == seat {
		return *m.Loss
	}
	return m
}

// IsMistakeOf reports whether the moment shows what a seat's latest move has cost it.
func (m Moment) IsMistakeOf(seat int) bool {
	m = m.For(seat)
	return m.Seat == seat && !m.Kind.Gain && !m.Kind.Choice
}

// MomentKind is a kind of moment that a game has. In JSON it is its Name.
type MomentKind struct {
	Name      string // such as "lost-ball"
	One, Many string // what a summary counts, such as "crash" and "crashes"; without them it quotes each moment
	Gain      bool   // it is good for its seat
	Minor     bool   // a game may have dozens
	Choice    bool   // it is about the move that is to be made, and not the latest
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
		m = m.For(seat)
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

// nobody is the seat that is blamed for a remark which is only a notice.
const nobody = -1

// momentScan is how far a record has been searched for its game's moments.
type momentScan struct {
	mu    sync.Mutex
	track MomentTracker // nil before the first scan
	state State         // after step
	step  int
	found []Moment
}

// Moments returns the key moments of the match so far, in the order of their steps. It may take
// seconds, but a later call goes over only the steps that are new. The only error is that of ctx.
func (r *Record) Moments(ctx context.Context) ([]Moment, error) {
	result := r.Result()
	moments := r.faults(result)
	reviewer, reviews := r.Rules.(Reviewer)
	if reviews {
		found, err := r.scanMoments(ctx, reviewer, result.Steps)
		if err != nil {
			return nil, err
		}
		moments = append(moments, found...)
	}
	slices.SortStableFunc(moments, func(a, b Moment) int { return a.Step - b.Step })
	return moments, nil
}

func (r *Record) scanMoments(ctx context.Context, reviewer Reviewer, last int) ([]Moment, error) {
	s := &r.scan
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.track == nil {
		s.track, s.state = reviewer.TrackMoments(r.At), r.At(0)
	}
	for s.step < last {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		for _, frame := range r.copyFrames(s.step+1, min(last, s.step+blockSteps)) {
			_ = s.state.Redo(frame) // as in history.at
			s.step++
			s.found = append(s.found, s.track(s.step, s.state)...)
		}
	}
	return slices.Clip(s.found), nil
}

// copyFrames returns some frames, to be used without the lock.
func (r *Record) copyFrames(first, last int) [][]byte {
	r.mu.Lock()
	defer r.mu.Unlock()
	frames := make([][]byte, last-first+1)
	for step, frame := range r.history.frames(first, last) {
		frames[step-first] = slices.Clone(frame)
	}
	return frames
}

var figures = regexp.MustCompile(`-?[\d.]+`)

// faults returns a moment for each fault, or for each run of steps in which a seat repeats one but for its figures.
func (r *Record) faults(result Result) []Moment {
	type likeness struct {
		seat int
		text string
	}
	type run struct{ index, last int }
	var moments []Moment
	var ends []int
	runs := map[likeness]run{}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, step := range slices.Sorted(maps.Keys(r.head.Remarks)) {
		for i, remark := range r.head.Remarks[step] {
			seat := r.blame(step, i)
			if seat < 0 || seat >= len(result.Players) {
				continue
			}
			key := likeness{seat, figures.ReplaceAllString(remark, "")}
			latest, repeats := runs[key]
			if !repeats || step > latest.last+1 {
				latest.index = len(moments)
				moments = append(moments, Moment{Step: max(0, min(step, result.Steps)), Kind: FaultMoment, Seat: seat, Say: withFullStop(remark)})
				ends = append(ends, step)
			}
			runs[key] = run{latest.index, step}
			moments[latest.index].Times++
			ends[latest.index] = min(step, result.Steps)
		}
	}
	for i, m := range moments {
		if m.Times > 1 {
			moments[i].Say += fmt.Sprintf(" The like happens %s up to %s %s.", text.Plural(m.Times-1, "more time"), r.Info.Step, text.Count(ends[i]))
		}
	}
	for seat, p := range result.Players {
		if p.Quit {
			reason, _, _ := strings.Cut(p.Note, "\n")
			moments = append(moments, Moment{Step: result.Steps, Kind: FaultMoment, Seat: seat, Say: withFullStop(p.Agent + " could not play on: " + reason)})
		}
	}
	return moments
}

func withFullStop(sentence string) string { return strings.TrimSuffix(sentence, ".") + "." }

// blame returns the seat at fault in one of a step's remarks, or nobody. A record of format 1 does not
// say, so there it goes by the words. The caller holds the lock.
func (r *Record) blame(step, index int) int {
	if index < len(r.head.Blame[step]) {
		return r.head.Blame[step][index]
	}
	remark := r.head.Remarks[step][index]
	named := nobody
	for seat, p := range r.head.Result.Players {
		if !strings.HasPrefix(remark, p.Agent+" ") {
			continue
		}
		if p.Faults > 0 || p.Outcome == Failed { // one agent may have several seats
			return seat
		}
		named = seat
	}
	reviewer, reviews := r.Rules.(Reviewer)
	switch {
	case named != nobody:
		return named
	case !reviews:
		return 0
	}
	seat, isFault := reviewer.Blame(remark)
	if !isFault {
		return nobody
	}
	return seat
}
