package breakpoint

import (
	"context"
	"errors"
	"slices"

	"github.com/frontier/frontier/algorithms/belief"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/live"
)

// Hit is a step at which a breakpoint holds. The zero Hit is none.
type Hit struct {
	Position int    // at which that step is complete
	Note     string // what the step's own sentence does not say
	Moment   int    // at which a line of source is reached
}

// condition says whether the breakpoint holds at an event. It is given every position in
// turn, and wanted is false for those that it need only remember.
type condition func(position int, wanted bool) (note string, holds bool)

func never(int, bool) (string, bool) { return "", false }

// Seek returns the first hit after a position or, going backward, the last before it.
// The error says why the breakpoint can never hold in such a recording, or is that of ctx.
// For a line of source, see SeekLine.
func (b Breakpoint) Seek(ctx context.Context, t live.Thinking, from int, backward bool) (Hit, error) {
	holds, err := b.conditionOn(t)
	if err != nil {
		return Hit{}, err
	}
	first, last := from+1, t.Limit
	if backward {
		first = 1
		switch {
		case from > t.Limit:
		case t.Recording.StepAt(from) > 0:
			last = t.Recording.End(t.Recording.StepAt(from) - 1)
		default:
			last = 0
		}
	}
	var hit Hit
	for position := 1; position <= last && (backward || hit.Position == 0); position++ {
		if position%1024 == 0 && ctx.Err() != nil {
			return Hit{}, ctx.Err()
		}
		if note, ok := holds(position, position >= first); ok && position >= first {
			hit = Hit{Position: position, Note: note}
		}
	}
	if hit.Position > 0 {
		hit.Position = t.Recording.End(t.Recording.StepAt(hit.Position))
	}
	return hit, nil
}

// Scanner follows a cursor that plays through a recording, and reads each event once.
// The zero Scanner is ready for use.
type Scanner struct {
	breakpoint Breakpoint
	thinking   live.Thinking
	holds      condition
	read       int
	next       Hit // of a line of source
}

// Between returns the first hit after one position and up to another or, for a line of source, between two moments. Its error is as for Seek.
func (l *Scanner) Between(b Breakpoint, t live.Thinking, from, to int) (Hit, error) {
	if b.IsLine() {
		return l.lineBetween(b, t, from, to)
	}
	if l.holds == nil || l.breakpoint != b || l.thinking != t || l.read > from {
		holds, err := b.conditionOn(t)
		*l = Scanner{breakpoint: b, thinking: t, holds: holds}
		if err != nil {
			return Hit{}, err
		}
	}
	for l.read < min(to, t.Limit) {
		l.read++
		if note, ok := l.holds(l.read, l.read > from); ok && l.read > from {
			return Hit{Position: t.Recording.End(t.Recording.StepAt(l.read)), Note: note}, nil
		}
	}
	return Hit{}, nil
}

func (b Breakpoint) conditionOn(t live.Thinking) (condition, error) {
	if b.event == Anomaly {
		return mistakesIn(t.Recording.Observation()), nil
	}
	if !b.suits(t.Recording.Lens()) { // another turn of a program may have another lens
		return never, nil
	}
	switch recording := t.Recording.(type) {
	case lens.CallsRecording:
		return b.inCalls(recording), nil
	case *lens.SearchRecording:
		return b.inSearch(recording, t)
	case *lens.TreeRecording:
		return b.inTree(recording)
	case *lens.BeliefRecording:
		return b.inBelief(recording, t), nil
	}
	return nil, errors.New("a payoff matrix has no cuts, depths or cells to stop at")
}

func (b Breakpoint) inBelief(recording *lens.BeliefRecording, t live.Thinking) condition {
	return func(position int, wanted bool) (string, bool) {
		if !wanted {
			return "", false
		}
		v := recording.View(position, -1)
		held, own := t.OwnBelief(v)
		switch {
		case !own || v.Stage == "observe": // which changes no belief
			return "", false
		case b.measure != "":
			bits := belief.Entropy(held)
			return "The entropy is " + text.Number(bits) + ".", b.passes(bits)
		}
		most := slices.Max(held)
		for h, p := range held {
			if label := v.Adapter.Label; p > 0 && p >= most*(1-1e-9) && v.Stage == "correct" && b.names(label(h)) {
				return "None is likelier than " + label(h) + ", at " + lens.Probability(p) + ".", true
			}
		}
		return "", false
	}
}
