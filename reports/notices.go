package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// Notices returns what a reader should know before trusting the numbers: the
// results' warnings, the runs that are missing, and why runs were cut short.
func Notices(r *experiments.Results) []string {
	all := notices(r)
	if IsContest(r) {
		all = append(all, abridge(faultNotices(r.Standings()))...)
	}
	if done, total := r.Count(); done < total { // which explains the figures that are missing
		return all
	}
	var empty []string
	for _, o := range omissions(r) {
		if !o.routine {
			empty = append(empty, o.String())
		}
	}
	return append(all, abridge(empty)...)
}

// notices is Notices without what a page lists elsewhere: the faults of a contest's agents, and the figures left out.
func notices(r *experiments.Results) []string {
	warnings := xslices.Map(r.Warnings, plain)
	var missing, lacks []string
	var notes, uncounted runNotes
	if len(r.Figures) > 0 {
		for i, q := range requests(r) {
			for _, lack := range q.lacks() {
				lacks = append(lacks, fmt.Sprintf("[[figure]] number %d: %s", i+1, lack))
			}
		}
	}
	varying := varyingOptions(r)
	seated := seatsVary(r)
	for _, c := range r.Cells {
		if IsContest(r) && len(c.Missing) == 0 && !slices.ContainsFunc(c.Runs, func(run *experiments.Run) bool { return countNote(run) != "" }) {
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
			notes.add(name, c, failureNote)
		}
		uncounted.add(name, c, countNote)
	}
	if done, total := r.Count(); done < total {
		what := "the batch"
		if slices.ContainsFunc(r.Folders, func(f experiments.Folder) bool { return f.Shard.Count > 0 }) {
			what = "the missing or unfinished shards" // without --shard, all would be played anew
		}
		warnings = append(warnings, fmt.Sprintf("%s of %s missing; run %s again to fill them in", text.Count(total-done), text.Plural(total, "run"), what))
	}
	if n := cutShortDraws(r); n > 0 {
		warnings = append(warnings, "games that reached the step limit count as draws, as the score does not say who led: "+text.Count(n)+" did; raise --max-steps")
	}
	return slices.Concat(warnings, abridge(missing), abridge(notes.lines()), abridge(uncounted.lines()), lacks) // causes before their effects
}

// cutShortDraws counts a tournament's games that are draws only because they reached the step limit.
func cutShortDraws(r *experiments.Results) (n int) {
	for _, c := range r.Cells {
		if r.Tournament && !c.Scoring.LeadWins {
			n += xslices.Count(c.Runs, func(run *experiments.Run) bool {
				return run.Player().Outcome == games.Limit && run.Verdict() == games.Draw
			})
		}
	}
	return n
}

// runNotes gathers the cells whose runs have notes, by the first note of each.
type runNotes struct {
	notes []string
	cells map[string][]string
	runs  map[string]int
}

// failureNote says why a run failed or was cut short, if it was.
func failureNote(run *experiments.Run) string {
	p := run.Player()
	if p.Note == "" || p.Outcome == games.Limit && run.BadOutcome() == "" && p.Faults == 0 {
		return ""
	}
	return causeLine(p.Note)
}

// countNote says why a run lacks the counts that were asked for, if it does.
func countNote(run *experiments.Run) string {
	if run.Player().NotCounted == "" {
		return ""
	}
	return "its nodes are not counted, as " + run.Player().NotCounted
}

func (g *runNotes) add(name string, c experiments.Cell, noteOf func(*experiments.Run) string) {
	var seeds []int64
	var note string
	for _, run := range c.Runs {
		if own := noteOf(run); own != "" {
			seeds = append(seeds, run.Seed)
			note = cmp.Or(note, own)
		}
	}
	if seeds == nil {
		return
	}
	if g.cells == nil {
		g.cells = map[string][]string{}
		g.runs = map[string]int{}
	}
	if g.cells[note] == nil {
		g.notes = append(g.notes, note)
	}
	g.cells[note] = append(g.cells[note], name+", "+seedText(seeds))
	g.runs[note] += len(seeds)
}

// lines has a line for each cell, but only one for a note that many share.
func (g *runNotes) lines() (lines []string) {
	const mostAlike = 3
	for _, note := range g.notes {
		cells := g.cells[note]
		if len(cells) > mostAlike {
			cells = []string{text.Plural(g.runs[note], "run") + ", such as " + cells[0]}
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
		return append(lines[:most-1], fmt.Sprintf("and %s more like these", text.Count(len(lines)-most+1)))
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
			return fmt.Sprintf("seeds %s and %s more", strings.Join(parts, ", "), text.Count(len(seeds)-i))
		}
		end := i
		for end+1 < len(seeds) && seeds[end+1] == seeds[end]+1 {
			end++
		}
		part := strconv.FormatInt(seeds[i], 10)
		if end > i {
			part += " to " + strconv.FormatInt(seeds[end], 10)
		}
		parts = append(parts, part)
		i = end + 1
	}
	return "seeds " + strings.Join(parts, ", ")
}
