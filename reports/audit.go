package reports

import (
	"context"
	"fmt"
	"math"

	"github.com/xo/echartsgoja"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

// SaveAudit writes the plot of a heuristic against the true cost on a layout, as an SVG file.
func SaveAudit(ctx context.Context, a *games.Audit, layout, path string) error {
	if len(a.Points) == 0 {
		return fmt.Errorf("%s was not written, as no state has both an h and a true cost", path)
	}
	if err := checkOurs(path, SVG); err != nil {
		return err
	}
	coverage := "sampled"
	if a.Exhaustive {
		coverage = "every state"
	}
	title := fmt.Sprintf("%s on %s (%s)", a.Heuristic, layout, coverage)
	d := drawing{Figure: Figure{ID: "audit", Heading: input.Printable(title)}}
	var err error
	if d.chart, err = auditChart(d.Figure, a.Points); err != nil {
		return err
	}
	if err := d.render(ctx, echartsgoja.New(echartsgoja.WithWidthHeight(chartWidth, d.height))); err != nil {
		return err
	}
	return target{}.saveStream(path, contentOf([]byte(d.svg)))
}

func auditChart(f Figure, points []games.AuditPoint) (chart, error) {
	option, top := newOption(f)
	var right, high float64
	for _, p := range points {
		right, high = max(right, p.Cost), max(high, math.Abs(p.H), p.Cost)
	}
	// Points that would cover each other are drawn once.
	const places = 70
	within := [][]float64{}
	over := [][]float64{}
	taken := map[[3]int]bool{}
	for _, p := range points {
		side := &within
		place := [3]int{int(places * p.Cost / max(right, 1e-9)), int(places * p.H / max(high, 1e-9))}
		if p.TooHigh() {
			side = &over
			place[2] = 1
		}
		if !taken[place] {
			taken[place] = true
			*side = append(*side, []float64{p.Cost, p.H})
		}
	}
	option["series"] = []object{
		{"type": "scatter", "name": "within", "data": within, "symbolSize": 4, "itemStyle": object{"color": Colour(0)}},
		{"type": "scatter", "name": "too high", "data": over, "symbol": "triangle", "symbolSize": 5, "itemStyle": object{"color": Colour(5)}},
		{"type": "line", "name": "h = true cost", "data": [][]float64{{0, 0}, {right, right}}, "symbol": "none", "itemStyle": object{"color": textColour}, "lineStyle": object{"width": 1}},
	}
	ticks := tickWidth(high)
	option["legend"] = object{"show": true, "top": top - 2, "itemHeight": 9, "itemWidth": 12, "itemGap": 16}
	option["xAxis"] = plotAxis(Axis{Name: "true cost"}, 29)
	option["yAxis"] = plotAxis(Axis{Name: "h"}, ticks+8)
	option["grid"] = object{"left": ticks + 34, "top": top + 30, "right": 24, "bottom": 50}
	return encode(f, option, top+340)
}
