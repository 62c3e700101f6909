package cs188

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
)

// The processor time for finding the lines of all of a folder's faults.
const (
	searchLocateTime = 7 * time.Second
	otherLocateTime  = 25 * time.Second
	// locatePatience is how many times as long the whole job may take, as an edit that is being tried is not cut off.
	locatePatience = 2
)

// finding is a games.Finding whose line is still to be found.
type finding struct {
	games.Finding
	shown  *place  // where the fault shows
	target *target // how to try whether an edit mends it; nil if there is no way
}

// target is a fault for locate.py: a failed test, or the mazes on which a problem or its heuristic is wrong.
type target struct {
	Check     string       `json:"check"`
	Shown     *place       `json:"shown,omitempty"`
	Test      string       `json:"test,omitempty"`
	Problem   string       `json:"problem,omitempty"`
	Heuristic string       `json:"heuristic,omitempty"`
	Mazes     []folderMaze `json:"mazes,omitempty"`
}

// suspect is a line at which a small edit mends a fault.
type suspect struct {
	place
	Kind    string // of the edit: "change", "move", "insert-before" or "insert-after"
	Partial bool   // some of the question's tests still fail
}

// locateAll gives each finding its line. Those that come first are given the most time, and their lines are tried first for the rest.
func (c checker) locateAll(ctx context.Context, findings []*finding, tests []testRun) {
	j := job{Job: "locate", Arguments: []string{c.noGraphicsFlag()}, Tests: tests}
	for _, f := range findings {
		if f.Verdict == games.Faulty && f.target != nil {
			f.target.Check = f.Check
			f.target.Shown = f.shown
			j.Targets = append(j.Targets, *f.target)
		}
	}
	var suspects map[string][]suspect
	var err error
	if j.Targets != nil {
		limit := otherLocateTime
		if c.Project == Search {
			limit = searchLocateTime
		}
		j.ProcessorSeconds = limit.Seconds()
		err = c.run(ctx, j, locatePatience*limit, &suspects)
	}
	for _, f := range findings {
		if err != nil && f.target != nil {
			f.Detail += "\nThe search for its line gave no answer, as Python " + err.Error()
		}
		c.blame(f, suspects[f.Check])
	}
}

// blame puts the first suspect line above a finding's detail, with the evidence for it. With no suspect, it puts the line where the fault shows.
func (c checker) blame(f *finding, suspects []suspect) {
	if len(suspects) == 0 {
		if f.shown != nil && f.Verdict == games.Faulty {
			f.Detail = "The fault shows at this line. Its cause may be in another.\n" + f.Detail
		}
		c.locate(&f.Finding, f.shown)
		return
	}
	first := suspects[0]
	lines := []string{first.evidence()}
	for _, other := range suspects[1:] {
		lines = append(lines, "A change here would do too: "+c.quote(other.place))
	}
	isNamed := func(s suspect) bool { return s.place == *f.shown }
	if f.shown != nil && len(suspects) < 3 && !slices.ContainsFunc(suspects, isNamed) {
		lines = append(lines, "The fault shows at "+c.quote(*f.shown))
	}
	f.Detail = strings.Join(lines, "\n") + "\n" + f.Detail
	c.locate(&f.Finding, &first.place)
}

func (s suspect) evidence() string {
	edit := "a small change to this line"
	switch s.Kind {
	case "move":
		edit = "this statement in another place"
	case "insert-before":
		edit = "one more statement before this line"
	case "insert-after":
		edit = "one more statement after this line"
	}
	if s.Partial {
		return fmt.Sprintf("With %s, tried in memory, one failing test passes, though not all.", edit)
	}
	return fmt.Sprintf("With %s, tried in memory, the fault no longer shows.", edit)
}

// locate gives a finding its line, and quotes that above the rest of its detail. The place may be nil.
func (c checker) locate(f *games.Finding, p *place) {
	if p != nil {
		f.Where = p.String()
		f.Detail = c.quote(*p) + "\n" + f.Detail
	}
}

func (c checker) quote(p place) string {
	lines := strings.Split(c.source(p.File), "\n")
	if p.Line < 1 || p.Line > len(lines) {
		return p.String()
	}
	return p.String() + ": " + strings.TrimSpace(lines[p.Line-1])
}
