package breakpoint

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/live"
)

func (b Breakpoint) inSearch(recording *lens.SearchRecording, t live.Thinking) (condition, error) {
	v := recording.View(lens.SearchQuery{Position: 1, Selected: -1})
	switch {
	case b.event == again && v.Observed && !slices.ContainsFunc(recording.Observation().Anomalies, isRepeat):
		return never, nil // states that merely look alike do not count
	case b.event == again:
		return repeats(recording, t), nil
	case b.event == goal && v.Observed:
		return searchEnds(recording, t), nil
	case v.Observed && b.event == cut:
		return nil, errors.New("a program's search does not show what it leaves out; cut is for its game trees")
	case v.Observed && b.measure != "" && !slices.Contains(knownMeasures(v), b.measure):
		return nil, fmt.Errorf("this run does not show the program's %s; try %s", b.measure, strings.Join(knownMeasures(v), " or "))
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
			value := b.measureOf(recording.Node(e.Node))
			if math.IsNaN(value) || !b.passes(value) {
				return "", false
			}
			return fmt.Sprintf("Its %s is %s.", b.measure, text.Number(value)), true
		}
	}, nil
}

func isRepeat(a lens.Anomaly) bool { return a.Kind == lens.ExpandedAgain }

// knownMeasures returns those of a program's search. Its f is its priority.
func knownMeasures(v lens.SearchView) []string {
	known := []string{"depth"}
	if v.HasG {
		known = append(known, "g")
	}
	if v.HasH {
		known = append(known, "h")
	}
	if v.Order == lens.Priority || v.HasG && v.HasH {
		known = append(known, "f")
	}
	return known
}

// measureOf returns NaN if the measure is not known.
func (b Breakpoint) measureOf(row lens.SearchRow) float64 {
	switch {
	case b.measure == "depth":
		return float64(row.Depth)
	case b.measure == "g":
		return row.G
	case b.measure == "h":
		return row.H
	case math.IsNaN(row.F):
		return row.G + row.H
	}
	return row.F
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
