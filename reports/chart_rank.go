package reports

import (
	"slices"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/games"
)

const (
	// mostNamed is how many bars a chart names. More are drawn as a rank plot: dots, from the best to the worst.
	mostNamed = 40
	// mostRankDots is how many dots a rank plot has: about one for each pixel.
	mostRankDots = 300
)

func isRankPlot(f Figure) bool {
	return f.Kind == Bars && len(f.Series) == 1 && !f.X.Numeric && len(f.Series[0].Points) > mostNamed
}

// sortByRank puts a rank plot's points in order, the best first and those without a value last. As in the
// standings, finished games rank first, and then wins where giving up is cheap.
func sortByRank(points []Point, m measure) {
	keys := make(map[string][]float64, len(points))
	for _, p := range points {
		key := []float64{-float64(min(p.Runs, 1)), p.unfinishedShare(), 0, -p.Value}
		if m.id == scoreID && (m.needsWin || m.lowerIsBetter) {
			key[2] = p.share(func(run *experiments.Run) bool { return run.Verdict() != games.Win })
		}
		if m.lowerIsBetter {
			key[3] = p.Value
		}
		keys[p.Label] = key
	}
	slices.SortStableFunc(points, func(a, b Point) int { return slices.Compare(keys[a.Label], keys[b.Label]) })
	for i := range points {
		points[i].At = float64(i)
	}
}

// rankDots returns the points that get a dot: all, or as many as can be told apart,
// evenly spaced from the best to the worst that has a value.
func rankDots(f Figure) []Point {
	points := f.Series[0].Points
	if end := slices.IndexFunc(points, func(p Point) bool { return p.Runs == 0 }); end >= 0 {
		points = points[:end]
	}
	if len(points) <= mostRankDots {
		return points
	}
	drawn := make([]Point, mostRankDots)
	for i := range drawn {
		drawn[i] = points[i*(len(points)-1)/(mostRankDots-1)]
	}
	return drawn
}

// rankPlotNote says so if a figure does not draw all its points.
func rankPlotNote(f Figure) string {
	if !isRankPlot(f) || len(f.Series[0].Points) <= mostRankDots {
		return ""
	}
	return "At most " + number(mostRankDots) + " dots are drawn, evenly spaced from the best to the worst."
}

// rankChart lays out a rank plot, with a dot and a whisker for each point.
func rankChart(f Figure) (chart, error) {
	option, top := newOption(f)
	dots := []object{}
	whiskers := []any{}
	at := func(i int, value float64) []any { return []any{i + 1, f.Y.clamp(value)} }
	for _, p := range rankDots(f) {
		i := int(p.At)
		dot := object{"value": at(i, p.Value)}
		if p.Mark != "" {
			dot["itemStyle"] = object{"color": "#ffffff", "borderColor": setbackColour, "borderWidth": 1}
		}
		dots = append(dots, dot)
		whiskers = append(whiskers, at(i, p.Low), at(i, p.High), []any{i + 1, "-"})
	}
	x := plotAxis(Axis{Name: f.X.Name + "s, the best first"}, 29)
	x["max"] = len(f.Series[0].Points) + 1
	x["splitLine"] = object{"show": false}
	x["axisLabel"] = object{"color": axisColour, "showMaxLabel": false, "showMinLabel": false}
	y, ticks := valueAxis(f)
	option["xAxis"], option["yAxis"] = x, y
	option["grid"] = object{"left": ticks + 34, "top": top + 4, "right": 24, "bottom": 50}
	option["series"] = []object{
		{"type": "scatter", "data": dots, "symbolSize": 4, "progressive": 0, "itemStyle": object{"color": Colour(0), "opacity": 1}},
		{"type": "line", "data": whiskers, "symbol": "none", "silent": true, "z": 1, "lineStyle": object{"color": faded(Colour(0)), "width": 1}},
	}
	return encode(f, option, chartHeight)
}
