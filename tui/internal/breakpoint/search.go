package breakpoint

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/live"
)

func (b Breakpoint) inSearch(recording *lens.SearchRecording, t live.Thinking) (condition, error) {
	v := recording.View(lens.SearchQuery{Position: 1, Selected: -1})
	switch {
	case b.event == again:
		return repeats(recording, t), nil
	case b.event == goal && v.Observed:
		return searchEnds(recording, t), nil
	case v.Observed && (b.event == cut || b.measure == "g" || b.measure == "h" || b.measure == "f" && v.Order != lens.Priority):
		return nil, fmt.Errorf("a program's own %s cannot be seen; depth can, and f if it is the priority in a PriorityQueue", b.event+b.measure)
	case !v.Observed && b.measure == "h" && !v.Options.Algorithm.Informed():
		return nil, errors.New("this search has no h; try g or depth")
	}
	return func(position int, wanted bool) (string, bool) {
		if !wanted {
			return "", false
		}
		switch e := recording.Event(position); {
		case b.event == goal:
			return "", e.Kind == trace.Goal
		case b.event == cut:
			return "", e.Kind == trace.Cutoff || e.Kind == trace.Prune
		case e.Kind != trace.Pop && e.Kind != trace.Goal && (e.Kind != trace.Expand || !v.Observed): // a program may expand what it never queued
			return "", false
		case b.place != "":
			return "", b.names(recording.Node(e.Node).Label)
		default:
			value, known := b.measureOf(recording.Node(e.Node))
			if !known || !b.passes(value) {
				return "", false
			}
			return fmt.Sprintf("Its %s is %s.", b.measure, text.Number(value)), true
		}
	}, nil
}

func (b Breakpoint) measureOf(row lens.SearchRow) (float64, bool) {
	switch {
	case b.measure == "depth":
		return float64(row.Depth), true
	case b.measure == "g":
		return row.G, true
	case b.measure == "h":
		return row.H, true
	case row.Priority == "":
		return row.F, true
	}
	first, _, _ := strings.Cut(row.Priority, ",")
	value, err := strconv.ParseFloat(first, 64)
	return value, err == nil
}

// repeats holds where a state is expanded for a second time in one round. The later
// parts of a partial expansion do not count.
func repeats(recording *lens.SearchRecording, t live.Thinking) condition {
	expanded, deferred := map[uint64]int{}, map[int32]bool{}
	return func(position int, wanted bool) (string, bool) {
		switch e := recording.Event(position); {
		case e.Kind == trace.Round:
			clear(expanded)
		case e.Why == trace.Deferred:
			deferred[e.Node] = true
		case e.Kind == trace.Expand && !deferred[e.Node]:
			state := recording.Identity(e.Node)
			if first, repeated := expanded[state]; !repeated {
				expanded[state] = position
			} else if wanted {
				return "The same state was expanded at step " + text.Count(t.Step(first)) + ".", true
			}
		}
		return "", false
	}
}

// searchEnds stands in for a program's goal test, which cannot be seen.
func searchEnds(recording *lens.SearchRecording, t live.Thinking) condition {
	return func(position int, _ bool) (string, bool) {
		ends := position == t.Limit && t.Whole || position < t.Limit && recording.Event(position+1).Kind == trace.Round
		return "The program's search ends here; its goal test cannot be seen.", ends
	}
}
