package reports

import (
	"fmt"

	"github.com/frontier/frontier/layouts/xslices"
)

const (
	wallColour = "#aab1bc"
	crossShape = "path://M0,2L2,0L5,3L8,0L10,2L7,5L10,8L8,10L5,7L2,10L0,8L3,5Z"
)

// heatBands are the classes of a heat map's values, lightest first: each holds
// those above its floor. They are the same for every map, so that maps compare.
var heatBands = []struct {
	floor  float64
	colour string
}{{0, "#fff1c2"}, {0.01, "#fed16e"}, {0.03, "#fd9a3c"}, {0.1, "#e8502a"}, {0.3, "#99102b"}}

// heatChart lays out a heat map with square cells.
func heatChart(f Figure) (chart, error) {
	const left, right, bottom = 44, 14, 70
	option, top := newOption(f)
	rows := f.Map.Rows
	width, height := len(rows[0]), len(rows)
	roomX, roomY := float64(chartWidth-left-right), float64(leastPlotHeight+20-bottom)
	side := min(roomX/float64(width), roomY/float64(height))
	if side >= 4 {
		side = float64(int(side)) // whole pixels leave no seams
	}
	cells := []any{}
	heatCells(f, func(x, y int, value float64) { cells = append(cells, []any{x, y, value}) })
	truths := xslices.Map(f.Map.Truth, func(at [2]int) []int { return []int{at[0], height - 1 - at[1]} })
	axis := func(a Axis, n int) object {
		option := plotAxis(a, 24)
		names := make([]int, n)
		for i := range names {
			names[i] = i
		}
		option["type"] = "category"
		option["data"] = names
		option["splitLine"] = object{"show": false}
		option["axisLabel"] = object{"color": axisColour, "fontSize": smallFont, "interval": 5*(max(width, height)/60+1) - 1}
		return option
	}
	below := top + int(side*float64(height))
	option["xAxis"], option["yAxis"] = axis(f.X, width), axis(f.Y, height)
	option["grid"] = object{
		"left": left + int(roomX-side*float64(width))/2, "top": top,
		"width": side * float64(width), "height": side * float64(height),
	}
	option["visualMap"] = object{ // a continuous one would come out blank
		"type": "piecewise", "pieces": heatPieces(f.Series[0].Points[0].Value), "seriesIndex": 0, "selectedMode": false,
		"orient": "horizontal", "left": "center", "top": below + 46, "itemWidth": 11, "itemHeight": 11, "itemGap": 8, "textGap": 4,
		"textStyle": object{"color": textColour, "fontSize": smallFont},
	}
	option["series"] = []object{
		{"type": "heatmap", "data": cells, "progressive": 0},
		{
			"type": "scatter", "data": truths, "symbol": crossShape, "symbolSize": max(side, 11), "silent": true,
			"itemStyle": object{"color": "#0b3d91", "borderColor": "#ffffff", "borderWidth": 1, "opacity": 1},
		},
	}
	return encode(f, option, below+bottom)
}

// heatCells visits the cells that are not blank, with y counted upward as games do.
func heatCells(f Figure, visit func(x, y int, value float64)) {
	for row, values := range f.Map.Rows {
		for x, value := range values {
			if value != 0 {
				visit(x, len(f.Map.Rows)-1-row, value)
			}
		}
	}
}

// heatPieces returns the legend of a map. Values above 1 are no probabilities,
// and are classed by their share of the peak.
func heatPieces(peak float64) []object {
	pieces := []object{{"lt": 0, "label": "wall", "color": wallColour}}
	scale := max(peak, 1)
	for i, band := range heatBands {
		piece := object{"gt": band.floor * scale, "label": "> " + number(band.floor*scale), "color": band.colour}
		if i+1 < len(heatBands) {
			piece["lte"] = heatBands[i+1].floor * scale
		}
		pieces = append(pieces, piece)
	}
	return pieces
}

func heatTips(f Figure) (all [][]string) {
	heatCells(f, func(x, y int, value float64) {
		text := "wall"
		if value > 0 {
			text = plain(f.Map.Name) + ": " + number(value)
		}
		all = append(all, []string{fmt.Sprintf("(%d,%d)", x, y), text})
	})
	return all
}
