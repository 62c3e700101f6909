package check

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
)

// Audits returns the report's audits, of which there are at most two.
func (r *Report) Audits() []*games.Audit {
	return slices.DeleteFunc([]*games.Audit{r.Audit, r.SecondAudit}, func(a *games.Audit) bool { return a == nil })
}

// Title says in a line what was checked.
func (r *Report) Title() string {
	var parts []string
	if agent := r.Agent; agent != "" {
		if agent == "." {
			agent = "this folder"
		}
		parts = append(parts, strings.TrimSuffix(agent+" as "+r.As, " as "))
	}
	for _, a := range r.Audits() {
		switch {
		case a.States == 0:
			parts = append(parts, "the heuristic "+a.Heuristic)
		case a.Exhaustive:
			parts = append(parts, "the heuristic "+a.Heuristic+" (exhaustive)")
		default:
			parts = append(parts, "the heuristic "+a.Heuristic+" (sampled)")
		}
	}
	title := r.Game + ": " + strings.Join(parts, " and ")
	if r.Layout != "" {
		title += fmt.Sprintf(", on %s (%s)", r.Layout, r.Source)
	}
	if r.Edition != "" {
		title += ", edition " + r.Edition
	}
	return title
}

// Inconclusive reports whether the check found no fault, but did not see the agent do its job,
// could not call a heuristic, or could not see the costs that a heuristic estimates.
func (r *Report) Inconclusive() bool {
	return r.Faults == 0 && (r.skips(jobCheck) || r.skips(callCheck) || r.skips(costsCheck))
}

func (r *Report) skips(check string) bool {
	return slices.ContainsFunc(r.Findings, func(f games.Finding) bool { return f.Check == check && f.Verdict == games.Skipped })
}

// Summary counts the faults in a sentence.
func (r *Report) Summary() string {
	switch {
	case r.Faults > 0:
		return fmt.Sprintf("%s found, in %.1f s.", text.Plural(r.Faults, "fault"), r.Seconds)
	case r.skips(callCheck):
		return fmt.Sprintf("No verdict after %.1f s: the heuristic could not be audited.", r.Seconds)
	case r.skips(costsCheck):
		return fmt.Sprintf("No verdict after %.1f s: it depends on what a step costs in your search.", r.Seconds)
	case r.skips(jobCheck):
		return fmt.Sprintf("No verdict after %.1f s: it was not seen to do its job.", r.Seconds)
	case r.unfinished() > 0:
		return fmt.Sprintf("No fault found, in %.1f s, but %s did not finish.", r.Seconds, text.Plural(r.unfinished(), "check"))
	}
	return fmt.Sprintf("No fault found, in %.1f s.", r.Seconds)
}

var symbols = map[scene.Role]byte{scene.Wall: '%', scene.Food: '.', scene.Power: 'o', scene.Player: 'P', scene.Enemy: 'G', scene.Prey: 'g'}

// boardText writes a scene on a grid as text. It returns "" for any other, and for one with a piece that has no symbol.
func boardText(s *scene.Scene) string {
	if s == nil || s.Board != scene.Grid {
		return ""
	}
	rows := blankRows(s.Width, s.Height)
	for _, p := range slices.Concat(s.Fixed, s.Pieces) {
		symbol, known := symbols[p.Role]
		if !known {
			return ""
		}
		if x, y := int(p.At.X), int(p.At.Y); x >= 0 && y >= 0 && x < s.Width && y < s.Height {
			rows[y][x] = symbol
		}
	}
	if s.YUp {
		slices.Reverse(rows)
	}
	return string(bytes.Join(rows, []byte{'\n'})) + "\n"
}

func blankRows(width, height int) [][]byte {
	return slices.Collect(slices.Chunk(bytes.Repeat([]byte{' '}, width*height), max(1, width)))
}

// The marks of a Plot.
const (
	Admissible = 'o' // states whose h is at most their true cost
	TooHigh    = 'x'
	Perfect    = '.' // the line on which h is the true cost
)

// Plot draws h against the true cost in ASCII, within a width and a height. The lines that
// hold marks begin with the axis, which ends in a bar.
func Plot(a *games.Audit, width, height int) []string {
	rows := height - 4
	if len(a.Points) == 0 || rows < 3 {
		return nil
	}
	right, low, high := 0.0, 0.0, 0.0
	for _, p := range a.Points {
		right = max(right, p.Cost)
		low = min(low, p.H)
		high = max(high, p.H, p.Cost)
	}
	right, high = cmp.Or(right, 1), cmp.Or(high, 1)
	margin := max(len(text.Number(high)), len(text.Number(low)))
	columns := width - margin - 2
	if columns < 20 {
		return nil
	}
	grid := blankRows(columns, rows)
	cell := func(cost, h float64) *byte {
		return &grid[int(math.Round((high-h)/(high-low)*float64(rows-1)))][int(math.Round(cost/right*float64(columns-1)))]
	}
	for x := range columns {
		cost := min(right, right*float64(x)/float64(columns-1))
		*cell(cost, cost) = Perfect
	}
	var share, states float64
	for _, p := range a.Points {
		mark := cell(p.Cost, p.H)
		if p.TooHigh() {
			*mark = TooHigh
		} else if *mark != TooHigh {
			*mark = Admissible
		}
		if p.Cost > 0 {
			share += float64(p.States) * p.H / p.Cost
			states += float64(p.States)
		}
	}
	lines := []string{fmt.Sprintf("%*s  (on average %.0f%% of the true cost)", margin+2, "h", 100*share/max(1, states))}
	for y, row := range grid {
		tick := map[int]string{0: text.Number(high), rows - 1: text.Number(low)}[y]
		lines = append(lines, strings.TrimRight(fmt.Sprintf("%*s |%s", margin, tick, row), " "))
	}
	indent := strings.Repeat(" ", margin+1)
	label := "true cost"
	end := text.Number(right)
	gap := max(2, columns-len(label)-len(end)-1)
	return append(lines, indent+"+"+strings.Repeat("-", columns), fmt.Sprintf("%s 0%*s%s%*s%s", indent, gap/2, "", label, gap-gap/2, "", end),
		fmt.Sprintf("%s %c within  %c too high  %c h = true cost", indent, Admissible, TooHigh, Perfect))
}
