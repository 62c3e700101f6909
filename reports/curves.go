package reports

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// mostSamples is how many points a curve is drawn through.
const mostSamples = 120

// curveOf returns a run's curve of the given name, or nil if it has no values of one.
func curveOf(run *experiments.Run, name string) *games.Curve {
	curves := run.Player().Curves
	for i, c := range curves {
		if c.Name == name && c.Every > 0 && len(c.Values) > 0 {
			return &curves[i]
		}
	}
	return nil
}

// curveMeasure returns the mean of a curve over a game, as a measure.
func curveMeasure(name string, cells []experiments.Cell) measure {
	m := measure{id: "mean " + name, name: "mean " + plain(name), format: number, nonNegative: true, about: "Each game counts as the mean over its steps."}
	m.of = func(run *experiments.Run) (mean float64, ok bool) {
		c := curveOf(run, name)
		if c == nil {
			return 0, false
		}
		for _, value := range c.Values {
			mean += value
		}
		return mean / float64(len(c.Values)), true
	}
	for _, run := range (group{cells: cells}).pooled().Runs {
		if c := curveOf(run, name); c != nil {
			m.unit = plain(c.Unit)
			m.nonNegative = m.nonNegative && slices.Min(c.Values) >= 0
		}
	}
	return m
}

// sampleSteps returns the steps at which curves are read: evenly spaced, up to the
// end of the longest.
func sampleSteps(runs []*experiments.Run, name string) (steps []int) {
	every, last := 1, 0
	for _, run := range runs {
		if c := curveOf(run, name); c != nil {
			every, last = max(every, c.Every), max(last, c.Every*len(c.Values))
		}
	}
	stride := every * max(1, (last/every+mostSamples-1)/mostSamples)
	for step := every; step < last; step += stride {
		steps = append(steps, step)
	}
	if last > 0 {
		steps = append(steps, last)
	}
	return steps
}

// curves returns the figure of a curve over the steps of the games.
func (q request) curves(g group, name string, colours colouring) Figure {
	m := curveMeasure(name, g.cells)
	steps := sampleSteps(g.pooled().Runs, name)
	f := Figure{
		ID: plain(name), Kind: Curves, Title: plain(name) + " by " + q.step, Caption: nothingMeasured,
		Heading: "the " + plain(name) + " after each " + q.step,
		X:       Axis{Name: text.Capital(q.step), Numeric: true}, Y: Axis{Name: text.Capital(plain(name)), Unit: m.unit},
	}
	var seeds bounds
	var clauses []string
	var ends []Point // of each series, by its name
	for _, row := range q.series(g.cells) {
		s := Series{Name: row.name, agent: q.soleAgent(row.cells)}
		c := row.pooled()
		var first, last Point
		for _, step := range steps {
			m.of = func(run *experiments.Run) (float64, bool) { return valueAt(curveOf(run, name), step, q.Hold) }
			p := Point{Label: text.Count(step), At: float64(step), Colour: colours.of(row.name), games: &c.Runs}
			m.fill(&p, m.estimate(c), 1)
			if p.Runs > 0 {
				first = cmp.Or(first, p)
				last = p
				seeds.add(p.Runs)
			}
			s.Points = append(s.Points, p)
		}
		f.Series = append(f.Series, s)
		if last.Runs == 0 {
			continue
		}
		clause := fmt.Sprintf("from %s to %s", first.Text, last.Text)
		if last.At < float64(steps[len(steps)-1]) {
			clause += " (at " + q.step + " " + last.Label + ")"
		}
		clauses = append(clauses, joined(" for ", clause, row.name))
		last.Label = row.name
		ends = append(ends, last)
	}
	if clauses == nil {
		return f
	}
	f.Caption = fmt.Sprintf("Over %s, %s goes %s.", text.Plural(steps[len(steps)-1], q.step), plain(name), listSeries(clauses))
	if len(clauses) > mostListed {
		m.words = wording{"ended at", "", "ended highest", "ended lowest", ""}
		m.apart = func(Point, Point) bool { return false }
		f.Caption = fmt.Sprintf("Over %s, %s", text.Plural(steps[len(steps)-1], q.step), rankingSentence(m, ends))
	}
	f.Method = "One seed."
	if seeds.most > 1 {
		f.Method = fmt.Sprintf("Mean of %v seeds, with 95%% confidence intervals.", seeds)
	}
	if q.Hold {
		f.Method += " A game that has ended keeps its last value."
	} else if seeds.least < seeds.most {
		f.Method += " A game counts only until it ends."
	}
	f.Method = joined(" ", f.Method, q.pooling(g.cells))
	return f
}

// valueAt returns a curve's latest value at a step.
func valueAt(c *games.Curve, step int, hold bool) (float64, bool) {
	if c == nil || step < c.Every || step > c.Every*len(c.Values) && !hold {
		return 0, false
	}
	return c.Values[min(step/c.Every, len(c.Values))-1], true
}

// heatMaps returns a figure for each chosen step of the group's first game.
func (q request) heatMaps(g group, name string) (figures []Figure) {
	runs := g.pooled().Runs
	if len(runs) == 0 {
		return nil
	}
	for _, heat := range q.keptMaps(runs[0], name) {
		values := slices.Concat(heat.Rows...)
		peak := max(0, slices.Max(values))
		spread := xslices.Count(values, func(value float64) bool { return value > 0 })
		caption := fmt.Sprintf("The %s is spread over %s, and peaks at %s.", plain(name), text.Plural(spread, "cell"), number(peak))
		method := fmt.Sprintf("One game, under seed %d.", runs[0].Seed)
		truths := xslices.Map(heat.Truth, func(at [2]int) string { return number(max(heat.Rows[at[1]][at[0]], 0)) })
		if len(truths) == 1 {
			caption += " At the true position it is " + truths[0] + "."
			method += " The true position is marked."
		} else if len(truths) > 1 {
			caption += " At the true positions it is " + list(truths) + "."
			method += " The true positions are marked."
		}
		title := fmt.Sprintf("%s at %s %s", plain(name), q.step, text.Count(heat.Step))
		figures = append(figures, Figure{
			Kind: Heat, Title: title, Heading: "the " + title, Caption: caption, Method: method,
			X: Axis{Name: "x"}, Y: Axis{Name: "y"}, Map: &heat,
			Series: []Series{{Points: []Point{{Label: "peak", Runs: 1, Value: peak, Low: peak, High: peak, Text: number(peak), games: new(runs[:1])}}}},
		})
	}
	return figures
}

// keptMaps returns a run's maps of one name, at the chosen steps.
func (q request) keptMaps(run *experiments.Run, name string) []games.HeatMap {
	return xslices.Filter(run.Player().Maps, func(heat games.HeatMap) bool {
		chosen := len(q.Steps) == 0 || slices.Contains(q.Steps, int64(heat.Step))
		return heat.Name == name && chosen && drawable(heat)
	})
}

// drawable reports whether a stored map is a rectangle with its truths inside it.
func drawable(heat games.HeatMap) bool {
	if len(heat.Rows) == 0 || len(heat.Rows[0]) == 0 {
		return false
	}
	width := len(heat.Rows[0])
	return !slices.ContainsFunc(heat.Rows, func(row []float64) bool { return len(row) != width }) &&
		!slices.ContainsFunc(heat.Truth, func(at [2]int) bool { return at[0] < 0 || at[0] >= width || at[1] < 0 || at[1] >= len(heat.Rows) })
}

// lacks returns what a figure table asks for that the runs do not have.
func (q request) lacks() (lacks []string) {
	runs := group{cells: q.cells}.pooled().Runs
	if len(q.cells) == 0 {
		return []string{"its key `only` keeps none of the runs"}
	}
	var curves, heatMaps, steps []string
	for _, run := range runs {
		for _, c := range run.Player().Curves {
			curves = append(curves, c.Name)
		}
		for _, heat := range run.Player().Maps {
			heatMaps = append(heatMaps, heat.Name)
			steps = append(steps, fmt.Sprint(heat.Step))
		}
	}
	check := func(what string, wanted, seen []string) {
		for _, name := range wanted {
			if !slices.Contains(seen, name) && len(runs) > 0 {
				lack := fmt.Sprintf("no run has %s %s", what, plain(name))
				if seen != nil {
					lack += "; they have " + plain(joined(", ", xslices.Unique(seen)...))
				}
				lacks = append(lacks, lack)
			}
		}
	}
	check("the curve", q.Curves, curves)
	check("the map", q.Maps, heatMaps)
	check("a map at step", xslices.Map(q.Steps, func(step int64) string { return fmt.Sprint(step) }), steps)
	return lacks
}
