package observe

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
)

// candidate is a recording, with what decides whether it is shown first.
type candidate struct {
	lens.Recording
	known, nested bool
}

// findRecordings returns all that a log proves, the likeliest to be wanted first.
func findRecordings(r recorder, asked lens.Kind, wanted string) (recordings []lens.Recording) {
	defer func() { // a log that makes no sense, as when two threads have written to it, proves nothing
		if recover() != nil {
			recordings = slices.DeleteFunc([]lens.Recording{recordCalls(r)}, func(one lens.Recording) bool { return one == nil })
		}
	}()
	searches := provenSearches(r.log, wanted)
	found := ownRecordings(r)
	for _, calls := range callsByCycle(r.log) {
		if trees := proveTrees(r.log, calls); trees != nil {
			nested := insideSearch(searches, r.log.calls[calls[0]].enter, nil)
			found = append(found, candidate{Recording: recordTrees(r, trees), known: trees.known, nested: nested})
		}
	}
	for _, runs := range slices.Backward(groupSearches(searches)) {
		found = append(found, candidate{Recording: recordSearches(r, runs), known: runs[0].known, nested: runs[0].nested})
	}
	found = append(found, toldRecordings(r, asked, found)...)
	slices.SortStableFunc(found, func(a, b candidate) int {
		return cmp.Or(compareFlags(a.known && !a.nested, b.known && !b.nested), compareFlags(a.Lens() == asked, b.Lens() == asked), compareFlags(!a.nested, !b.nested))
	})
	// A search that only serves something else is no picture of the decision, so the calls come before it.
	firstNested := slices.IndexFunc(append(found, candidate{nested: true}), func(c candidate) bool { return c.nested })
	if calls := recordCalls(r); calls != nil {
		found = slices.Insert(found, firstNested, candidate{Recording: calls})
	}
	slices.SortStableFunc(found, func(a, b candidate) int {
		return cmp.Or(compareFlags(isNamed(a, wanted), isNamed(b, wanted)), compareFlags(isNamed(a, wanted) && a.Lens() != lens.Calls, isNamed(b, wanted) && b.Lens() != lens.Calls))
	})
	for i, c := range found {
		if slices.ContainsFunc(found[:i], func(other candidate) bool { return other.Observation().Name == c.Observation().Name }) {
			c.Observation().Name += fmt.Sprintf(" (%d)", i+1)
		}
		recordings = append(recordings, c.Recording)
	}
	return recordings
}

func isNamed(c candidate, wanted string) bool {
	return wanted != "" && slices.Contains(c.Observation().Names, wanted)
}

// toldRecordings returns what the protocol's events alone show, unless the log has proved more about the game's states.
func toldRecordings(r recorder, asked lens.Kind, proven []candidate) []candidate {
	events := r.log.model.events
	isTree := asked == lens.Tree || tellsValues(events)
	if slices.ContainsFunc(proven, func(c candidate) bool { return c.known && !c.nested && (c.Lens() == lens.Tree || !isTree) }) {
		return nil
	}
	if isTree {
		if trees := treesInEvents(r.log); trees != nil {
			return []candidate{{Recording: recordTrees(r, trees), known: true}}
		}
	} else if runs := searchesInEvents(r.log); len(runs) > 0 {
		return []candidate{{Recording: recordSearches(r, runs), known: true}}
	}
	return nil
}

func provenSearches(l *programLog, wanted string) (searches []*searchRun) {
	type site struct {
		file *file
		line int
		name string
	}
	proven := make([]*searchRun, len(l.containers))
	examples := map[site]*searchRun{}
	for i, c := range l.containers {
		proven[i] = proveSearch(l, c, c.isNamed(wanted))
		if proven[i] != nil {
			examples[site{c.file, c.line, c.name}] = proven[i]
		}
	}
	for i, c := range l.containers {
		run := proven[i]
		if example := examples[site{c.file, c.line, c.name}]; run == nil && example != nil {
			run = shortRunLike(example, proveSearch(l, c, true))
		}
		if run != nil {
			searches = append(searches, run)
		}
	}
	searches = withoutTwins(searches, wanted)
	for _, run := range searches {
		run.nested = run.container.inRecursion || insideSearch(searches, run.container.began, run.container)
	}
	return searches
}

// shortRunLike gives a run that is too short to show its order, such as the first of iterative deepening, that of another.
func shortRunLike(example, run *searchRun) *searchRun {
	if run == nil || run.known != example.known {
		return nil
	}
	if example.order == lens.Stack && run.follows(run.compareTurns) || len(run.nodes) == 1 {
		run.order = example.order
	}
	return run
}

// withoutTwins keeps one of the containers that a loop takes from in step, such as a heap and a set of the same states.
func withoutTwins(searches []*searchRun, wanted string) (kept []*searchRun) {
	for _, run := range searches {
		i := slices.IndexFunc(kept, func(other *searchRun) bool {
			a, b := run.container, other.container
			sameLoop := a.file == b.file && a.line == b.line && (run.count(trace.Pop) == other.count(trace.Pop) || a.typeName != b.typeName)
			return a.began < b.ended && b.began < a.ended && (sameLoop || a.object == b.object || a.owner != "" && a.owner == b.owner && run.count(trace.Pop) == other.count(trace.Pop) && a.line != b.line)
		})
		if i < 0 {
			kept = append(kept, run)
		} else if tellsMore(run, kept[i], wanted) {
			kept[i] = run
		}
	}
	return kept
}

func tellsMore(a, b *searchRun, wanted string) bool {
	return 0 > cmp.Or(
		compareFlags(a.container.isNamed(wanted), b.container.isNamed(wanted)),
		compareFlags(a.known, b.known),
		compareFlags(a.order != lens.Unordered, b.order != lens.Unordered),
		compareFlags(strings.Contains(a.container.flags, "m"), strings.Contains(b.container.flags, "m")),
		compareFlags(a.hasCosts(), b.hasCosts()),
		compareFlags(len(a.parts.shown) > 0, len(b.parts.shown) > 0),
		compareFlags(a.container.typeName != "dict", b.container.typeName != "dict"),
	)
}

// insideSearch reports whether a moment lies within a search of another loop than that of a container, which may be nil.
func insideSearch(searches []*searchRun, moment int32, own *container) bool {
	return slices.ContainsFunc(searches, func(run *searchRun) bool {
		c := run.container
		sameRun := own != nil && c.file == own.file && c.line == own.line && c.ended-own.ended < 50 && own.ended-c.ended < 50
		return c.began < moment && moment < c.ended && !sameRun
	})
}

// groupSearches puts together the runs of one loop that can be shown as rounds of one recording.
func groupSearches(searches []*searchRun) (groups [][]*searchRun) {
	for _, run := range searches {
		i := slices.IndexFunc(groups, func(group []*searchRun) bool {
			other := group[0]
			a, b := run.container, other.container
			return a.file == b.file && a.line == b.line && a.name == b.name && run.order == other.order && run.known == other.known && run.nested == other.nested
		})
		if i < 0 {
			i = len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], run)
	}
	return groups
}
