package reports

import (
	"math"
	"slices"
	"strings"

	"github.com/go-echarts/go-echarts/v2/charts"
)

// object is a part of a chart's option for which go-echarts lacks some field.
type object = map[string]any

// Series differ in their markers or their dashes as well as in colour.
var (
	markers = []string{"circle", "rect", "triangle", "diamond", "roundRect", "pin"}
	dashes  = []any{"solid", []int{7, 3}, []int{2, 2}, []int{9, 3, 2, 3}}
)

// legend returns the legend of a figure's series, to stand at top, and its height.
func legend(f Figure, top int) (option object, height int) {
	const room, swatch, gap = chartWidth - 24, 22, 12
	var names []string
	used := room
	for _, s := range f.Series {
		if s.Name == "" {
			continue
		}
		width := swatch + 5 + letters(s.Name)*letterWidth*9/10 + gap
		if used += width; used > room {
			used, height = width, height+lineHeight+gap-2
		}
		names = append(names, s.Name)
	}
	return object{
		"show": names != nil, "data": names, "top": top - 8, "left": "center", "width": room, "selectedMode": false,
		"itemWidth": swatch, "itemHeight": 10, "itemGap": gap, "textStyle": object{"color": ink, "fontSize": 11},
	}, height
}

// lineChart lays out a figure of lines or curves.
func lineChart(f Figure) (chart, error) {
	c := charts.NewLine()
	titleOptions, top := heading(f)
	c.SetGlobalOptions(titleOptions...)
	c.Validate()
	key, keyHeight := legend(f, top)
	var series, extras []object
	for i, s := range f.Series {
		if len(s.Points) > 0 {
			series, extras = append(series, line(f, i)), append(extras, intervals(f, s))
		}
	}
	y, ticks := valueAxis(f)
	option := c.JSON()
	option["legend"], option["xAxis"], option["yAxis"], option["series"] = key, lineAxis(f), y, append(series, extras...)
	option["grid"] = object{"left": ticks + 34, "top": top + keyHeight + 4, "right": 24, "bottom": 50}
	return encode(f, option, max(chartHeight, top+keyHeight+220))
}

// valueAxis returns the y axis of lines or dots, and the width of its ticks.
func valueAxis(f Figure) (y object, ticks int) {
	var values []float64
	for _, p := range allPoints(f) {
		if p.Runs > 0 {
			values = append(values, p.Low, p.High)
		}
	}
	if values == nil {
		values = []float64{0}
	}
	y = plotAxis(f.Y, 0)
	low, high := slices.Min(values), slices.Max(values)
	switch ticks = tickWidth(max(-low, high)); {
	case f.Y.Log:
		y["type"], y["min"], ticks = "log", powerBelow(low), tickWidth(high*10)
	case f.Kind != Curves && strings.Contains(strings.ToLower(f.Y.Name), scoreID): // where 0 is nothing special
		if y["scale"] = true; high >= 10 {
			y["minInterval"] = 1
		}
	}
	y["nameGap"], y["axisLine"] = ticks+10, object{"show": false, "lineStyle": object{"color": soft}}
	return y, ticks
}

// powerBelow returns where a log axis begins whose least value is given.
func powerBelow(least float64) float64 { return math.Pow10(int(math.Log10(max(least, 1)))) }

func plotAxis(a Axis, nameGap int) object {
	return object{
		"type": "value", "name": a.String(), "nameLocation": "middle", "nameGap": nameGap, "axisTick": object{"show": false},
		"axisLine":  object{"onZero": false, "lineStyle": object{"color": soft}},
		"axisLabel": object{"color": soft, "hideOverlap": true}, "splitLine": object{"lineStyle": object{"color": rule}},
	}
}

// byName reports whether the x axis is a row of names. Evenly spaced numbers are
// too, so that each has its tick.
func byName(f Figure) bool {
	points := f.Series[0].Points
	for i := 2; i < len(points) && f.X.Numeric; i++ {
		if math.Abs(points[i].At-2*points[i-1].At+points[i-2].At) > 1e-9 {
			return false
		}
	}
	return f.Kind == Lines
}

func lineAxis(f Figure) object {
	x, points := plotAxis(f.X, 29), f.Series[0].Points
	x["splitLine"] = object{"show": false}
	if byName(f) {
		x["type"], x["data"] = "category", labels(points)
		if !f.X.Numeric {
			x["axisLabel"] = object{"color": ink, "interval": 0, "width": (chartWidth - 100) / len(points), "overflow": "truncate"}
		}
	} else if len(points) > 0 && f.Kind == Curves {
		x["max"], x["minInterval"] = points[len(points)-1].At, 1
	}
	return x
}

// spot returns the coordinates of a value at the i-th point of a series.
func spot(f Figure, named bool, i int, value float64) []any {
	if f.Y.Log {
		value = max(value, 1)
	}
	if named {
		return []any{i, value}
	}
	return []any{f.Series[0].Points[i].At, value}
}

func line(f Figure, index int) object {
	s, named := f.Series[index], byName(f)
	colour := Colour(s.Points[0].Colour)
	data := make([]any, len(s.Points))
	for i, p := range s.Points {
		at := spot(f, named, i, p.Value)
		if data[i] = at; p.Runs == 0 {
			at[1] = "-"
		} else if p.Mark != "" {
			data[i] = object{"value": at, "symbolSize": 10, "itemStyle": object{"color": "#ffffff", "borderColor": colour, "borderWidth": 2}}
		}
	}
	style := object{"color": colour, "width": 2}
	option := object{
		"type": "line", "name": s.Name, "data": data, "lineStyle": style, "itemStyle": object{"color": colour},
		"symbol": markers[index%len(markers)], "symbolSize": 8, "showAllSymbol": true, "connectNulls": true,
	}
	switch {
	case len(s.Points) == 1:
	case s.Level:
		option["symbol"], option["z"], style["type"] = "none", 1, dashes[1]
	case f.Kind == Curves:
		option["symbol"], style["type"] = "none", dashes[index%len(dashes)]
	}
	return option
}

// intervals returns the band around a series: an area whose outline runs out along
// the upper ends and back along the lower ones. Lines get whiskers in its place.
func intervals(f Figure, s Series) object {
	colour, named := Colour(s.Points[0].Colour), byName(f)
	upper, lower, whiskers := []any{}, []any{}, []any{}
	for i, p := range s.Points {
		if p.Runs == 0 {
			continue
		}
		low, high := spot(f, named, i, p.Low), spot(f, named, i, p.High)
		if upper, lower = append(upper, high), append(lower, low); p.Spread != "" {
			whiskers = append(whiskers, []object{{"coord": low}, {"coord": high}})
		}
	}
	slices.Reverse(lower)
	option := object{
		"type": "line", "data": append(upper, lower...), "symbol": "none", "silent": true, "z": 1,
		"lineStyle": object{"width": 0}, "tooltip": object{"show": false},
	}
	if f.Kind == Curves || s.Level {
		option["areaStyle"] = object{"color": colour, "opacity": 0.18, "origin": "start"}
		return option
	}
	option["markLine"] = object{
		"data": whiskers, "symbol": []string{whiskerCap, whiskerCap}, "symbolSize": 8, "silent": true, "label": object{"show": false},
		"lineStyle": object{"color": colour, "width": 1.2, "type": "solid"},
	}
	return option
}
