package reports

import (
	"fmt"
	"slices"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
)

// omission is a figure that a report leaves out.
type omission struct {
	figure, reason string
	routine        bool // it needs no notice: the figure is for runs of another kind, or [request.lacks] gives one
}

// drawnFigures returns those of the figures that have anything to draw. A screen that
// follows a batch keeps the others, which may yet fill.
func drawnFigures(figures []Figure) []Figure {
	return slices.DeleteFunc(figures, func(f Figure) bool {
		return !slices.ContainsFunc(allPoints(f), func(p Point) bool { return p.Runs > 0 })
	})
}

// omissions returns what [drawnFigures] lacks of the figures asked for, with the reasons.
func omissions(r *experiments.Results) (all []omission) {
	for _, q := range requests(r) {
		for _, g := range q.split(q.cells, q.left...) {
			for _, o := range q.omissions(g) {
				o.figure = "the figure of " + o.figure + q.scope(g.cells[0])
				if !slices.Contains(all, o) {
					all = append(all, o)
				}
			}
		}
	}
	return all
}

func (o omission) String() string { return o.figure + " is left out: " + o.reason }

func (q request) omissions(g group) (all []omission) {
	known := measures(g.cells[0].Scoring, q.tournament)
	check := func(needed ...measure) {
		if reason := lack(g.cells, needed); reason != "" {
			all = append(all, omission{figure: needed[0].name, reason: reason})
		}
	}
	for _, id := range q.Measures {
		m, isKnown := known[id]
		against, paired := known[q.Against]
		switch reason := q.needless(g, id); {
		case !isKnown:
		case reason != "":
			all = append(all, omission{m.name, reason, true})
		case paired:
			check(m, against)
		default:
			check(m)
		}
	}
	ofMeasures := len(all)
	for _, name := range q.Curves {
		m := curveMeasure(name, nil)
		if q.X == "" { // it is drawn over the steps, and not as a mean
			m.name = "the " + plain(name)
		}
		check(m)
	}
	for _, name := range q.Maps {
		all = append(all, q.missingMaps(g, name)...)
	}
	if len(all) > ofMeasures && q.lacks() != nil {
		for i := range all[ofMeasures:] {
			all[ofMeasures+i].routine = true
		}
	}
	return all
}

// needless says why a figure is not worth a place even while runs are still coming in, if it is not.
func (q request) needless(g group, measureID string) string {
	switch {
	case measureID == memoryID && !anyPlayer(g.cells, hasMemory): // a preset asks for it in case a search package is added
		return "memory is measured only for a search package"
	case measureID == expandedID && q.terse && nothingExpanded(g.cells):
		return "there are no counts of nodes to compare"
	}
	return ""
}

// lack says why no run has all of some measures, or returns "" if one has.
func lack(cells []experiments.Cell, needed []measure) string {
	var played, finished bool
	for _, c := range cells {
		for _, run := range c.Runs {
			if run.Repeats == 0 {
				continue
			}
			played = true
			finished = finished || !run.Unfinished()
			lacks := func(m measure) bool {
				_, has := m.of(run)
				return !has
			}
			if !slices.ContainsFunc(needed, lacks) {
				return ""
			}
		}
	}
	switch {
	case !played:
		return "none of its games has been played"
	case needed[0].needsWin:
		return "only a run that was won has a value, and none was won"
	case !finished:
		return "no agent finished a game"
	}
	return "it was measured in none of the games"
}

// missingMaps lists the steps asked for at which a group's first game has no map.
func (q request) missingMaps(g group, name string) (all []omission) {
	runs := g.pooled().Runs
	if len(runs) == 0 {
		return []omission{{figure: "the " + plain(name), reason: lack(g.cells, nil)}}
	}
	kept := q.keptMaps(runs[0], name)
	reason := fmt.Sprintf("the game of seed %d, which lasted %s, kept no such map", runs[0].Seed, text.Plural(runs[0].Steps, q.step))
	if len(q.Steps)+len(kept) == 0 {
		return []omission{{figure: "the " + plain(name), reason: reason}}
	}
	for _, step := range q.Steps {
		if !slices.ContainsFunc(kept, func(heat games.HeatMap) bool { return int64(heat.Step) == step }) {
			all = append(all, omission{figure: fmt.Sprintf("the %s at %s %d", plain(name), q.step, step), reason: reason})
		}
	}
	return all
}

// nothingExpanded reports whether the games played leave no nodes to compare: no agent was seen
// to search, or only one was counted at all.
func nothingExpanded(cells []experiments.Cell) bool {
	played := map[string]bool{}
	counted := map[string]bool{}
	searched := false
	for _, c := range cells {
		for _, run := range c.Runs {
			played[c.Agent] = true
			if n := run.Player().Expanded; n != nil && run.Repeats > 0 {
				counted[c.Agent] = true
				searched = searched || *n > 0
			}
		}
	}
	return len(played) > 0 && !searched || len(played) > 1 && len(counted) < 2
}
