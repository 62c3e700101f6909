package reports

import (
	"cmp"
	"slices"

	"github.com/go-echarts/go-echarts/v2/charts"
)

const (
	// mostNamed is how many bars a chart names. More are drawn as a profile of the field.
	mostNamed = 40
	// mostInCrowd is how many dots that profile has: about one for each pixel.
	mostInCrowd = 300
)

func isCrowd(f Figure) bool {
	return f.Kind == Bars && len(f.Series) == 1 && !f.X.Numeric && len(f.Series[0].Points) > mostNamed
}

// sortCrowd puts a crowd's points in order, the best first and those without a value last.
func sortCrowd(points []Point, lowerIsBetter bool) {
	slices.SortStableFunc(points, func(a, b Point) int {
		order := cmp.Compare(b.Value, a.Value)
		if lowerIsBetter {
			order = -order
		}
		return cmp.Or(min(b.Runs, 1)-min(a.Runs, 1), order)
	})
	for i := range points {
		points[i].At = float64(i)
	}
}

// drawnOfCrowd returns the points that get a dot: all, or as many as can be told apart,
// evenly spaced from the best to the worst that has a value.
func drawnOfCrowd(f Figure) []Point {
	points := f.Series[0].Points
	if end := slices.IndexFunc(points, func(p Point) bool { return p.Runs == 0 }); end >= 0 {
		points = points[:end]
	}
	if len(points) <= mostInCrowd {
		return points
	}
	drawn := make([]Point, mostInCrowd)
	for i := range drawn {
		drawn[i] = points[i*(len(points)-1)/(mostInCrowd-1)]
	}
	return drawn
}

// crowdNote says so if a figure does not draw all its points.
func crowdNote(f Figure) string {
	if !isCrowd(f) || len(f.Series[0].Points) <= mostInCrowd {
		return ""
	}
	return "At most " + number(mostInCrowd) + " dots are drawn, evenly spaced from the best to the worst."
}

// crowdChart lays out a crowd as a dot and a whisker for each, over their places in order.
func crowdChart(f Figure) (chart, error) {
	c := charts.NewScatter()
	titleOptions, top := heading(f)
	c.SetGlobalOptions(titleOptions...)
	c.Validate()
	dots, whiskers := []object{}, []any{}
	at := func(i int, value float64) []any {
		if f.Y.Log {
			value = max(value, 1)
		}
		return []any{i + 1, value}
	}
	for _, p := range drawnOfCrowd(f) {
		i := int(p.At)
		dot := object{"value": at(i, p.Value)}
		if p.Mark != "" {
			dot["itemStyle"] = object{"color": "#ffffff", "borderColor": danger, "borderWidth": 1}
		}
		dots, whiskers = append(dots, dot), append(whiskers, at(i, p.Low), at(i, p.High), []any{i + 1, "-"})
	}
	x := plotAxis(Axis{Name: f.X.Name + "s, the best first"}, 29)
	x["max"], x["splitLine"] = len(f.Series[0].Points)+1, object{"show": false}
	x["axisLabel"] = object{"color": soft, "showMaxLabel": false, "showMinLabel": false}
	y, ticks := valueAxis(f)
	option := c.JSON()
	option["xAxis"], option["yAxis"] = x, y
	option["grid"] = object{"left": ticks + 34, "top": top + 4, "right": 24, "bottom": 50}
	option["series"] = []object{
		{"type": "scatter", "data": dots, "symbolSize": 4, "progressive": 0, "itemStyle": object{"color": Colour(0), "opacity": 1}},
		{"type": "line", "data": whiskers, "symbol": "none", "silent": true, "z": 1, "lineStyle": object{"color": faded(Colour(0)), "width": 1}},
	}
	return encode(f, option, chartHeight)
}
