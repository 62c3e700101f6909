package reports

import (
	"fmt"
	"math"
)

// dotChart lays out a figure of dots.
func dotChart(f Figure) (chart, error) {
	option, top := newOption(f)
	key, keyHeight := legend(f, top)
	key["itemWidth"] = key["itemHeight"] // or the markers would be stretched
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
	y, ticks := valueAxis(f)
	option["legend"] = key
	option["xAxis"] = x
	option["yAxis"] = y
	option["series"] = series
	option["grid"] = object{"left": ticks + 34, "top": top + keyHeight + 4, "right": 32, "bottom": 50}
	return encode(f, option, max(chartHeight, top+keyHeight+leastPlotHeight))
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
