package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// comparison returns the figure of a measure against the factor on the x axis.
func (q request) comparison(g group, m measure, colours colouring) Figure {
	places, numeric := q.places(g.cells)
	f := Figure{ID: m.id, Kind: Bars, Title: m.name, X: Axis{Name: text.Capital(shortName(q.X)), Numeric: numeric}}
	if strings.Contains(q.X, ".") {
		f.X.Name = shortName(q.X) // an option is spelt as it is typed
	}
	if q.XLabel != "" {
		f.X.Name = text.Capital(strings.TrimPrefix(plain(q.XLabel), "the "))
	}
	f.Heading = q.comparisonHeading(m)
	f.byAgent = q.X == agentFactor
	f.places = xslices.Map(places, func(p place) string { return p.label })
	if q.X != agentFactor { // or a spec's figures of one measure would have one name
		f.ID += " by " + shortName(q.X)
		f.Title += " by " + shortName(q.X)
	}
	if q.Kind == string(Lines) {
		f.Kind = Lines
	}
	rows := q.series(g.cells)
	points := len(rows) * len(places)
	cells := make([]experiments.Cell, 0, points) // one for each point
	estimates := make([]experiments.Estimate, 0, points)
	for _, row := range rows {
		at := map[string][]*experiments.Cell{}
		for i, c := range row.cells {
			value, _ := q.value(c, q.X)
			at[value] = append(at[value], &row.cells[i])
		}
		s := Series{Name: row.name, Level: len(at[""]) == len(row.cells), Points: make([]Point, 0, len(places)), agent: q.soleAgent(row.cells)}
		for _, p := range places {
			here := slices.Concat(at[p.value], at[""])
			c := experiments.Cell{Agent: q.pointName(row.name, p.label)}
			if s.Level {
				c.Agent = cmp.Or(row.name, q.label(row.cells[0], agentFactor))
			}
			for _, part := range here {
				c.Runs = append(c.Runs, part.Runs...)
				c.Missing = append(c.Missing, part.Missing...)
			}
			point := Point{Label: p.value, At: p.at, games: &c.Runs}
			point.Colour = colours.of(colourName(f.Kind, row.name, p.label))
			if len(here) > 0 {
				point.Mark = setbackMark(c)
			}
			cells = append(cells, c)
			estimates = append(estimates, m.estimate(c))
			s.Points = append(s.Points, point)
		}
		f.Series = append(f.Series, s)
	}
	var scale float64
	f.Y, scale = m.axis(estimates)
	// The points as the caption names them. A level series has only its first.
	captioned := make([]Point, 0, points)
	captionedCells := make([]experiments.Cell, 0, points)
	for i, c := range cells {
		s := f.Series[i/len(places)]
		n := i % len(places)
		m.fill(&s.Points[n], estimates[i], scale)
		if len(c.Runs)+len(c.Missing) > 0 && (!s.Level || n == 0) {
			p := s.Points[n]
			p.Label = c.Agent
			captioned = append(captioned, p)
			captionedCells = append(captionedCells, c)
		}
	}
	f.Caption = caption(m, captionedCells, captioned)
	f.Method = method(m, captionedCells, captioned, q.pooling(g.cells))
	switch {
	case f.Kind == Lines && numeric && len(places) > 1:
		f.Caption = joined(" ", q.trends(f, m, places), setbackTotals(captionedCells))
	case len(f.Series) > 1 && len(places) > 1 && len(captioned) > mostClauses:
		f.Caption = joined(" ", finishersSentence(m, captioned), setbackTotals(captionedCells))
	}
	f.Method = joined(" ", f.Method, halveWhiskers(f), rankPlotNote(f))
	if isRankPlot(f) {
		sortByRank(f.Series[0].Points, m)
	}
	f.Caption = cmp.Or(f.Caption, nothingMeasured)
	if (f.Kind == Lines || isRankPlot(f)) && slices.ContainsFunc(captioned, func(p Point) bool { return p.Runs > 0 && p.Mark != "" }) {
		f.Method += " A hollow marker has runs that lost, failed or hit a limit."
	}
	return f
}

// colourName returns what a point takes its colour from: its series or, for a bar without one, its place.
func colourName(kind Kind, series, place string) string {
	if kind == Bars {
		return cmp.Or(series, place)
	}
	return series
}

// halveWhiskers drops the lower half of each interval that a log scale cannot hold, and says so if there was one.
func halveWhiskers(f Figure) (note string) {
	for _, s := range f.Series {
		for i, p := range s.Points {
			if f.Y.Log && p.Low < 1 && p.Low < p.Value {
				s.Points[i].Low = p.Value
				note = "An interval that reaches below the log scale is drawn upward only."
			}
		}
	}
	return note
}

// trends says where each line begins and ends.
func (q request) trends(f Figure, m measure, places []place) string {
	var clauses, levels, changes, names []string
	for _, s := range f.Series {
		valued := slices.DeleteFunc(slices.Clone(s.Points), func(p Point) bool { return p.Runs == 0 })
		switch {
		case len(valued) == 0:
		case s.Level:
			levels = append(levels, joined(" for ", valued[0].Text, s.Name))
		default:
			change := lineChange(valued, places)
			clauses = append(clauses, joined(" for ", change, s.Name))
			changes = append(changes, change)
			names = append(names, s.Name)
		}
	}
	if len(clauses) > 1 && len(slices.Compact(changes)) == 1 {
		clauses = []string{changes[0] + " for each of " + list(names)}
	}
	var sentences []string
	if clauses != nil {
		sentences = append(sentences, fmt.Sprintf("As %s rises from %s to %s, %s goes %s.",
			q.xPhrase(), places[0].value, places[len(places)-1].value, m.subject(), listSeries(clauses)))
	}
	if levels != nil {
		sentences = append(sentences, "Throughout, it is "+listSeries(levels)+".")
	}
	return joined(" ", sentences...)
}

// lineChange gives the first and the last value of a line, each with its place unless that is an end of the axis.
func lineChange(valued []Point, places []place) string {
	at := func(p Point, end place) string {
		if p.Label == end.value {
			return p.Text
		}
		return p.Text + " (at " + p.Label + ")"
	}
	if len(valued) == 1 {
		return "through only " + at(valued[0], place{})
	}
	return "from " + at(valued[0], places[0]) + " to " + at(valued[len(valued)-1], places[len(places)-1])
}

// pointName is what a caption calls the point of a series at a place.
func (q request) pointName(series, place string) string {
	switch q.X {
	case agentFactor:
		if series != "" {
			return place + " (" + series + ")"
		}
	case layoutFactor:
		return joined(" on ", series, place)
	case opponentFactor:
		return joined(" ", series, strings.Replace(place, "vs ", "against ", 1))
	case seatFactor:
		return joined(" in ", series, place)
	}
	return joined(" with ", series, place)
}

// fill gives a point the numbers of an estimate, scaled to the unit of the axis.
func (m measure) fill(p *Point, e experiments.Estimate, scale float64) {
	p.Runs = e.N
	p.Value = e.Mean * scale
	p.Low = e.Low * scale
	p.High = e.High * scale
	p.Text = m.text(e)
	if e.Low != e.High {
		p.Spread = m.format(e.Low) + " to " + m.format(e.High)
	}
}
