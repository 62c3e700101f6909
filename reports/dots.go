package reports

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/frontier/frontier/layouts/text"

	"github.com/frontier/frontier/experiments"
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
