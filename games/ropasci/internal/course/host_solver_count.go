package course

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/cpuclock"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/layouts/text"
)

// fixedSource always gives one number, so that two runs of a program draw the same seed.
type fixedSource uint64

func (s fixedSource) Uint64() uint64 { return uint64(s) }

// count runs a search package that has answered once more, watched, and adds the counts of its search to an effort.
// It fails unless the program does what it did unwatched.
func (s *Solver) count(ctx context.Context, e *games.Effort) error {
	watch := &lens.Watch{}
	process := *s.seat.Process
	process.Watched = true
	process.Lens = lens.Search
	process.TimeLimit = max(process.TimeLimit, BoardTime) / cpuclock.WallFactor // a watched decision gets that many times its limit
	process.Print = func(string) {}
	process.Cache = nil
	process.Used = nil
	seat := s.seat
	seat.Process = &process
	again, err := startSolver(s.start, seat, s.seed)
	if err != nil {
		return fmt.Errorf("it could not be run again: %w", err)
	}
	defer func() { _ = again.Close() }()
	written, err := again.program.Act(ctx, &games.Turn{View: s.start, Watch: watch, Effort: &games.Effort{}})
	if err != nil {
		headline, _, _ := strings.Cut(err.Error(), "\n")
		return errors.New("in a second, watched run it " + headline)
	}
	if !reflect.DeepEqual(rules.Verify(s.start, written.(string)).Actions, s.verified.Actions) {
		return errors.New("a second, watched run gave another solution")
	}
	return countSearch(watch, e)
}

// countSearch adds the counts of a program's main search to an effort, or says why they are not known.
func countSearch(watch *lens.Watch, e *games.Effort) error {
	shown := watch.Recording()
	if shown != nil && shown.Truncated() {
		return errors.New("it did more than can be recorded")
	}
	recording, isSearch := shown.(*lens.SearchRecording)
	if !isSearch {
		return errors.New("no search could be proven from what it did")
	}
	v := recording.View(lens.SearchQuery{Position: recording.Len(), Selected: -1})
	e.Unobserved = false
	e.Expanded = int64(v.Expanded)
	e.Generated = int64(v.Generated)
	if !v.Inferred {
		e.PeakFrontier = int64(v.Peak)
	}
	e.Conventions = "a second, watched run of its " + recording.Observation().Name + "; a node is generated when it joins that"
	if v.Round > 1 {
		e.Conventions += "; summed over each search made there"
	}
	for _, other := range watch.Recordings() {
		if other != shown && other.Lens() == lens.Search {
			e.Conventions += "; not its " + other.Observation().Name
		}
	}
	return nil
}

// countComments returns the lines of `frontier solve` on the work of a program's search.
func countComments(agent string, e *games.Effort) (lines []string) {
	p := games.Player{Generated: e.Generated, PeakFrontier: e.PeakFrontier, PeakMemory: e.PeakMemory, NotCounted: e.NotCounted}
	if !e.Unobserved {
		p.Expanded = &e.Expanded
	}
	if e.Conventions != "" {
		lines = append(lines,
			fmt.Sprintf("# How %s counts: %s.", agent, e.Conventions),
			fmt.Sprintf("# %s expanded %s and generated %s.", agent, text.Plural(e.Expanded, "node"), text.Count(e.Generated)))
	}
	if space := p.Space(); space != "" {
		lines = append(lines, "# "+space)
	}
	return lines
}
