package reports

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
)

// Notices returns what a reader should know before trusting the numbers: the
// results' warnings, the runs that are missing, and why runs were cut short.
func Notices(r *experiments.Results) []string {
	if IsContest(r) {
		return append(notices(r), abridge(faultNotices(r.Standings()))...)
	}
	return notices(r)
}

// notices leaves the troubles of a contest's agents to be told agent by agent.
func notices(r *experiments.Results) []string {
	var warnings, missing, lacks []string
	var troubles grievances
	for _, warning := range r.Warnings {
		warnings = append(warnings, plain(warning))
	}
	if len(r.Figures) > 0 {
		for i, q := range requests(r) {
			for _, lack := range q.lacks() {
				lacks = append(lacks, fmt.Sprintf("[[figure]] number %d: %s", i+1, lack))
			}
		}
	}
	varying, seated := varyingOptions(r), seatsVary(r)
	for _, c := range r.Cells {
		if IsContest(r) && len(c.Missing) == 0 {
			continue
		}
		name := joined(", ", joined(" vs ", plain(c.Agent), plain(c.Opponent))+" on "+plain(c.Layout), optionText(c.Options, varying))
		if seated {
			name += ", seat " + strconv.Itoa(c.Seat+1)
		}
		if len(c.Missing) > 0 {
			missing = append(missing, "missing: "+name+", "+seedText(c.Missing))
		}
		if !IsContest(r) {
			troubles.add(name, c)
		}
	}
	if done, total := r.Count(); done < total {
		what := "the batch"
		if slices.ContainsFunc(r.Folders, func(f experiments.Folder) bool { return f.Shard.Count > 0 }) {
			what = "the missing or unfinished shards" // without --shard, all would be played anew
		}
		warnings = append(warnings, fmt.Sprintf("%s of %s missing; run %s again to fill them in", number(float64(total-done)), count(total, "run"), what))
	}
	if n := cutShortDraws(r); n > 0 {
		warnings = append(warnings, "games that reached the step limit count as draws, as the score does not say who led: "+number(float64(n))+" did; raise --max-steps")
	}
	return slices.Concat(warnings, abridge(missing), abridge(troubles.lines()), lacks) // causes before their effects
}

// cutShortDraws counts a tournament's games that are draws only for want of steps.
func cutShortDraws(r *experiments.Results) (n int) {
	for _, c := range r.Cells {
		for i := 0; i < len(c.Runs) && r.Tournament && !c.Scoring.LeadWins; i++ {
			if run := c.Runs[i]; run.Player().Outcome == games.Limit && run.Verdict() == games.Draw {
				n++
			}
		}
	}
	return n
}

// grievances gathers the cells whose runs have notes, by the first note of each.
type grievances struct {
	notes []string
	cells map[string][]string
	runs  map[string]int
}

func (g *grievances) add(name string, c experiments.Cell) {
	var seeds []int64
	var note string
	for _, run := range c.Runs {
		if p := run.Player(); p.Note != "" && (p.Outcome != games.Limit || run.Setback() != "" || p.Faults > 0) {
			if seeds = append(seeds, run.Seed); note == "" {
				note = gistOf(p.Note)
			}
		}
	}
	if seeds == nil {
		return
	}
	if g.cells == nil {
		g.cells, g.runs = map[string][]string{}, map[string]int{}
	}
	if g.cells[note] == nil {
		g.notes = append(g.notes, note)
	}
	g.cells[note], g.runs[note] = append(g.cells[note], name+", "+seedText(seeds)), g.runs[note]+len(seeds)
}

// lines has a line for each cell, but only one for a note that many share.
func (g *grievances) lines() (lines []string) {
	const mostAlike = 3
	for _, note := range g.notes {
		cells := g.cells[note]
		if len(cells) > mostAlike {
			cells = []string{count(g.runs[note], "run") + ", such as " + cells[0]}
		}
		for _, cell := range cells {
			lines = append(lines, cell+": "+plain(note))
		}
	}
	return lines
}

func abridge(lines []string) []string {
	const most = 12
	if len(lines) > most {
		return append(lines[:most-1], fmt.Sprintf("and %s more like these", number(float64(len(lines)-most+1))))
	}
	return lines
}

// seedText names seeds, with runs of them as ranges.
func seedText(seeds []int64) string {
	const most = 6
	if len(seeds) == 1 {
		return "seed " + strconv.FormatInt(seeds[0], 10)
	}
	var parts []string
	for i := 0; i < len(seeds); {
		if len(parts) == most {
			return fmt.Sprintf("seeds %s and %s more", strings.Join(parts, ", "), number(float64(len(seeds)-i)))
		}
		end := i
		for end+1 < len(seeds) && seeds[end+1] == seeds[end]+1 {
			end++
		}
		part := strconv.FormatInt(seeds[i], 10)
		if end > i {
			part += " to " + strconv.FormatInt(seeds[end], 10)
		}
		parts, i = append(parts, part), end+1
	}
	return "seeds " + strings.Join(parts, ", ")
}
