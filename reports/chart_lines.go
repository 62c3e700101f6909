package reports

import (
	"math"
	"slices"
	"strings"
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
		width := swatch + 5 + textWidth(s.Name)*letterWidth + gap
		used += width
		if used > room {
			used = width
			height += lineHeight + gap - 2
		}
		names = append(names, s.Name)
	}
	return object{
		"show": names != nil, "data": names, "top": top - 8, "left": "center", "width": room, "selectedMode": false,
		"itemWidth": swatch, "itemHeight": 10, "itemGap": gap, "textStyle": object{"color": textColour, "fontSize": smallFont},
	}, height
}

// lineChart lays out a figure of lines or curves.
func lineChart(f Figure) (chart, error) {
	var series, extras []object
	for i, s := range f.Series {
		if len(s.Points) > 0 {
			series = append(series, line(f, i))
			extras = append(extras, intervals(f, s))
		}
	}
	return seriesChart(f, lineAxis(f), append(series, extras...), 24)
}

// seriesChart puts the series of lines or dots between their axes, under a legend.
func seriesChart(f Figure, x object, series []object, rightMargin int) (chart, error) {
	option, top := newOption(f)
	key, keyHeight := legend(f, top)
	if f.Kind == Dots {
		key["itemWidth"] = key["itemHeight"] // or the markers would be stretched
	}
	y, ticks := valueAxis(f)
	option["legend"] = key
	option["xAxis"] = x
	option["yAxis"] = y
	option["series"] = series
	option["grid"] = object{"left": ticks + 34, "top": top + keyHeight + 4, "right": rightMargin, "bottom": 50}
	return encode(f, option, max(chartHeight, top+keyHeight+leastPlotHeight))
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
	low := slices.Min(values)
	high := slices.Max(values)
	ticks = tickWidth(max(-low, high))
	switch {
	case f.Y.Log:
		y["type"] = "log"
		y["min"] = powerBelow(low)
		ticks = tickWidth(high * 10)
	case f.Kind != Curves && strings.Contains(strings.ToLower(f.Y.Name), scoreID): // where 0 is nothing special
		y["scale"] = true
		if high >= 10 {
			y["minInterval"] = 1
		}
	}
	y["nameGap"] = ticks + 10
	y["axisLine"] = object{"show": false, "lineStyle": object{"color": axisColour}}
	return y, ticks
}

// powerBelow returns where a log axis begins whose least value is given.
func powerBelow(least float64) float64 { return math.Pow10(int(math.Log10(max(least, 1)))) }

func plotAxis(a Axis, nameGap int) object {
	return object{
		"type": "value", "name": a.String(), "nameLocation": "middle", "nameGap": nameGap, "axisTick": object{"show": false},
		"axisLine":  object{"onZero": false, "lineStyle": object{"color": axisColour}},
		"axisLabel": object{"color": axisColour, "hideOverlap": true}, "splitLine": object{"lineStyle": object{"color": gridColour}},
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
	x := plotAxis(f.X, 29)
	points := f.Series[0].Points
	x["splitLine"] = object{"show": false}
	if byName(f) {
		x["type"] = "category"
		x["data"] = labels(points)
		if !f.X.Numeric {
			x["data"] = cutApart(labels(points), oneLine(max((chartWidth-100)/len(points)/letterWidth, 3)))
			x["axisLabel"] = object{"color": textColour, "interval": 0}
		}
	} else if len(points) > 0 && f.Kind == Curves {
		x["max"] = points[len(points)-1].At
		x["minInterval"] = 1
	}
	return x
}

// coordinates returns the coordinates of a value at the i-th point of a series.
func coordinates(f Figure, named bool, i int, value float64) []any {
	value = f.Y.clamp(value)
	if named {
		return []any{i, value}
	}
	return []any{f.Series[0].Points[i].At, value}
}

func line(f Figure, index int) object {
	s := f.Series[index]
	named := byName(f)
	colour := Colour(s.Points[0].Colour)
	data := make([]any, len(s.Points))
	for i, p := range s.Points {
		at := coordinates(f, named, i, p.Value)
		data[i] = at
		if p.Runs == 0 {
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
		option["symbol"] = "none"
		option["z"] = 1
		style["type"] = dashes[1]
	case f.Kind == Curves:
		option["symbol"] = "none"
		style["type"] = dashes[index%len(dashes)]
	}
	return option
}

// intervals returns the band around a series: an area whose outline runs out along
// the upper ends and back along the lower ones. Lines get whiskers in its place.
func intervals(f Figure, s Series) object {
	colour := Colour(s.Points[0].Colour)
	named := byName(f)
	upper := []any{}
	lower := []any{}
	whiskers := []any{}
	for i, p := range s.Points {
		if p.Runs == 0 {
			continue
		}
		low, high := coordinates(f, named, i, p.Low), coordinates(f, named, i, p.High)
		upper = append(upper, high)
		lower = append(lower, low)
		if p.Spread != "" {
			whiskers = append(whiskers, []object{{"coord": low}, {"coord": high}})
		}
	}
	slices.Reverse(lower)
	option := object{
		"type": "line", "name": s.Name, "data": append(upper, lower...), "symbol": "none", "silent": true, "z": 1,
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
