package reports

import (
	"context"
	"fmt"
	"html"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/xo/echartsgoja"
	"golang.org/x/sync/errgroup"
)

// drawing is a figure with its chart and its picture.
type drawing struct {
	Figure
	chart
	svg string
}

// renderer is one for the whole process, since compiling ECharts takes longer than most drawings.
// Its lock guards the size of a picture, which is a setting of the renderer's.
var renderer = struct {
	sync.Mutex
	echarts *echartsgoja.ECharts
}{echarts: echartsgoja.New()}

// draw has ECharts draw the figures as SVG, on all cores. Those of a section get one
// height and the same room for a title, which lines them up.
func draw(ctx context.Context, figures []Figure) ([]drawing, error) {
	drawings := make([]drawing, len(figures))
	heights := map[string]int{}
	horizontal := needHorizontal(figures)
	titleLines := map[string]int{}
	for _, f := range figures {
		titleLines[f.Section] = max(titleLines[f.Section], len(wrapTitle(f)))
	}
	for i, f := range figures {
		f.titleLines = titleLines[f.Section]
		c, err := newChart(f, horizontal[f.barsKey()])
		if err != nil {
			return nil, err
		}
		drawings[i] = drawing{Figure: f, chart: c}
		heights[f.Section] = max(heights[f.Section], c.height)
	}
	renderer.Lock()
	defer renderer.Unlock()
	echarts := renderer.echarts
	for _, height := range slices.Compact(slices.Sorted(maps.Values(heights))) {
		echartsgoja.WithWidthHeight(chartWidth, height)(echarts)
		group, working := errgroup.WithContext(ctx)
		group.SetLimit(runtime.GOMAXPROCS(0))
		for i := range drawings {
			if heights[drawings[i].Section] == height {
				drawings[i].height = height
				group.Go(func() error { return drawings[i].render(working, echarts) })
			}
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
	}
	return drawings, nil
}

func (d *drawing) render(ctx context.Context, echarts *echartsgoja.ECharts) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	// A drawing takes a moment, and one that is abandoned would go on writing its result.
	svg, err := echarts.RenderOptions(context.WithoutCancel(ctx), string(d.option))
	if err != nil {
		return fmt.Errorf("cannot draw %q: %w", d.Heading, err)
	}
	d.svg = labelSVG(svg, d.Figure)
	return nil
}

// svgMark tells our SVG files from others.
const svgMark = `data-generator="Frontier"`

func svgSignature(id string) string { return svgMark + ` data-figure="` + id + `"` }

// labelSVG labels an SVG picture for screen readers, and gives it ids of its own, since
// ECharts uses the same ones in every picture. Text cannot match: its quotes are escaped.
func labelSVG(svg string, f Figure) string {
	svg = strings.NewReplacer(` id="zr`, ` id="`+f.ID+`-zr`, `="url(#zr`, `="url(#`+f.ID+`-zr`).Replace(svg)
	return strings.Replace(svg, "<svg ", `<svg `+svgSignature(f.ID)+` role="img" aria-label="`+html.EscapeString(f.Heading)+`" `, 1)
}
