package experiments

import (
	"slices"

	"github.com/frontier/frontier/games"
)

// countMeasures are the measures for which a puzzle's Python solver has to be run a second time.
var countMeasures = []string{"expanded", "generated", "peak_frontier", "branching"}

// showsCounts reports whether the batch's report is to show counts of nodes. The usual report has
// the expansions, but a class is marked without them.
func (b *Batch) showsCounts() bool {
	if len(b.spec.Figures) == 0 {
		return b.spec.GamesPerPair == 0 && len(b.submissions) <= 1
	}
	return slices.ContainsFunc(b.spec.Figures, func(f FigureSpec) bool {
		return slices.ContainsFunc(countMeasures, func(name string) bool { return name == f.Against || slices.Contains(f.Measures, name) })
	})
}

// lacksCounts reports whether a stored run is of a Python solver that was not counted, and is now to be.
func (b *Batch) lacksCounts(run *Run, cell int) bool {
	f := b.fixtures[cell]
	_, isPuzzle := f.Rules.(games.Puzzle)
	p := run.Player()
	if !isPuzzle || p.Outcome != games.Win || p.Expanded != nil || p.NotCounted != "" || !b.showsCounts() {
		return false
	}
	agent, _, err := b.info.Agent(f.Setup.Agents[0])
	return err == nil && agent.Program != nil && agent.Program.Path != ""
}
