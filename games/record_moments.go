package games

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/frontier/frontier/layouts/text"
)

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
