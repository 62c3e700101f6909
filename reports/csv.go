package reports

import (
	"bytes"
	"encoding/csv"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/experiments"
)

// csvMark is how our CSV files begin.
const csvMark = "game,layout,agent,seed,outcome,score,seconds,expanded,"

// csvFile returns a row for each run, about its first seat.
func csvFile(r *experiments.Results) ([]byte, error) {
	named := map[string]string{}
	for _, c := range r.Cells {
		maps.Copy(named, c.Options)
	}
	options := slices.Sorted(maps.Keys(named))
	header := strings.Split(csvMark+"steps,generated,peak_frontier,depth,faults,repeats,layout_source,note", ",")
	for _, name := range options {
		header = append(header, "option_"+plain(name))
	}
	var data bytes.Buffer
	w := csv.NewWriter(&data)
	_ = w.Write(header) // a buffer takes everything
	for _, c := range r.Cells {
		for _, run := range c.Runs {
			row := csvRow(c, run)
			for _, name := range options {
				row = append(row, inert(c.Options[name]))
			}
			_ = w.Write(row)
		}
	}
	w.Flush()
	return data.Bytes(), w.Error()
}

// csvRow leaves empty whatever was not observed.
func csvRow(c experiments.Cell, run *experiments.Run) []string {
	p := run.Players[0]
	whole := func(n int64, observed bool) string {
		if !observed {
			return ""
		}
		return strconv.FormatInt(n, 10)
	}
	var score, seconds, expanded string
	played := run.Repeats > 0
	if played {
		score, seconds = strconv.FormatFloat(p.Score, 'f', -1, 64), strconv.FormatFloat(p.Seconds, 'f', -1, 64)
	}
	if p.Expanded != nil {
		expanded = whole(*p.Expanded, true)
	}
	return []string{
		inert(run.Game), inert(c.Layout), inert(c.Agent), whole(run.Seed, true), inert(string(p.Outcome)), score, seconds, expanded,
		whole(int64(run.Steps), played), whole(p.Generated, p.Generated > 0), whole(p.PeakFrontier, p.PeakFrontier > 0),
		whole(p.Depth, p.Depth > 0), whole(int64(p.Faults), played), whole(int64(run.Repeats), true), inert(c.LayoutSource), inert(p.Note),
	}
}

// inert keeps a spreadsheet from reading a user's text as a formula.
func inert(text string) string {
	text = plain(text)
	if start := strings.TrimSpace(text); start != "" && strings.ContainsAny(start[:1], "=+-@") {
		if _, err := strconv.ParseFloat(text, 64); err != nil {
			return "'" + text
		}
	}
	return text
}
