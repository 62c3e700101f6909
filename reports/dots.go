package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/layouts/text"
)

// mostDots is how many runs of a series are drawn.
const mostDots = 200

// dots returns the figure of one measure against another, with a dot for each run.
func (q request) dots(g group, y, x measure, colours colouring) Figure {
	f := Figure{ID: y.id + " against " + x.id, Kind: Dots, Title: y.name + " against " + x.name, Caption: nothingMeasured}
	f.Heading = y.subject() + " against " + x.subject()
	var xs, ys []experiments.Estimate // one for each dot
	var yMeans, xMeans []string
	var marked, thinned bool
	for _, row := range q.series(g.cells) {
		s := Series{Name: row.name, agent: q.soleAgent(row.cells)}
		c := row.pooled()
		c.Runs = slices.DeleteFunc(c.Runs, func(run *experiments.Run) bool {
			_, hasX := x.of(run)
			_, hasY := y.of(run)
			return !hasX || !hasY || run.Repeats == 0
		})
		if len(c.Runs) == 0 {
			continue
		}
		yMeans = append(yMeans, joined(" for ", y.text(y.estimate(c)), row.name))
		xMeans = append(xMeans, joined(" for ", x.text(x.estimate(c)), row.name))
		slices.SortStableFunc(c.Runs, func(a, b *experiments.Run) int { return cmp.Compare(a.Seed, b.Seed) })
		for i := range min(len(c.Runs), mostDots) {
			one := experiments.Cell{Runs: c.Runs[i : i+1]}
			xs = append(xs, x.estimate(one))
			ys = append(ys, y.estimate(one))
			s.Points = append(s.Points, Point{Seed: c.Runs[i].Seed, Mark: setbackMark(one), Colour: colours.of(row.name), games: &one.Runs})
			marked = marked || setbackMark(one) != ""
		}
		f.Series = append(f.Series, s)
		thinned = thinned || len(c.Runs) > mostDots
	}
	var xScale, yScale float64
	f.X, xScale = x.axis(xs)
	f.Y, yScale = y.axis(ys)
	f.X.Numeric = true
	for _, s := range f.Series {
		for i := range s.Points {
			p := &s.Points[i]
			y.fill(p, ys[0], yScale)
			p.Label = x.text(xs[0])
			p.At = xs[0].Mean * xScale
			xs = xs[1:]
			ys = ys[1:]
		}
	}
	if yMeans == nil {
		return f
	}
	f.Caption = fmt.Sprintf("On average, %s is %s. %s is %s.", y.subject(), listSeries(yMeans), text.Capital(x.subject()), listSeries(xMeans))
	f.Method = "Each dot is one game."
	if thinned {
		f.Method += fmt.Sprintf(" The first %d of each series are drawn.", mostDots)
	}
	if marked {
		f.Method += " A hollow one lost, failed or hit a limit."
	}
	return f
}

// dotChart lays out a figure of dots.
func dotChart(f Figure) (chart, error) {
	series := []object{}
	least := math.Inf(1)
	for i, s := range f.Series {
		colour := Colour(s.Points[0].Colour)
		data := make([]object, len(s.Points))
		for n, p := range s.Points {
			data[n] = object{"value": []float64{f.X.clamp(p.At), f.Y.clamp(p.Value)}}
			least = min(least, p.At)
			if p.Mark != "" {
				data[n]["itemStyle"] = object{"color": "#ffffff", "borderColor": colour, "borderWidth": 1.5}
			}
		}
		series = append(series, object{
			"type": "scatter", "name": s.Name, "data": data, "symbol": markers[i%len(markers)], "symbolSize": 8,
			"itemStyle": object{"color": colour, "opacity": 0.8},
		})
	}
	x := plotAxis(f.X, 29)
	x["splitNumber"] = 4
	if f.X.Log {
		x["type"] = "log"
		x["min"] = powerBelow(least)
	}
	return seriesChart(f, x, series, 32)
}

// dotTips has a tooltip for each dot, series after series.
func dotTips(f Figure) (all [][]string) {
	for _, s := range f.Series {
		for _, p := range s.Points {
			all = append(all, []string{joined(", ", s.Name, fmt.Sprint("seed ", p.Seed), p.Mark), f.Y.Name + ": " + p.Text, f.X.Name + ": " + p.Label})
		}
	}
	return all
}
