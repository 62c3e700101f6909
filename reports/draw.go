package reports

import (
	"context"
	"fmt"
	"html"
	"runtime"
	"strings"

	"github.com/xo/echartsgoja"
	"golang.org/x/sync/errgroup"
)

// drawing is a figure with its chart and its picture.
type drawing struct {
	Figure
	chart
	svg string
}

// draw has ECharts draw the figures as SVG, on all cores.
func draw(ctx context.Context, figures []Figure) ([]drawing, error) {
	drawings, lying, height := make([]drawing, len(figures)), mustLie(figures), 0
	for i, f := range figures {
		c, err := newChart(f, lying)
		if err != nil {
			return nil, err
		}
		drawings[i], height = drawing{Figure: f, chart: c}, max(height, c.height)
	}
	// One size for all lines the figures up, and ECharts is compiled only once.
	echarts := echartsgoja.New(echartsgoja.WithWidthHeight(chartWidth, height))
	group, working := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range drawings {
		group.Go(func() error {
			if err := working.Err(); err != nil {
				return err
			}
			d := &drawings[i]
			// A drawing takes a moment, and one that is abandoned would go on writing its result.
			svg, err := echarts.RenderOptions(context.WithoutCancel(working), string(d.option))
			if err != nil {
				return fmt.Errorf("cannot draw %q: %w", d.Title, err)
			}
			d.height, d.svg = height, sign(svg, d.Figure)
			return nil
		})
	}
	return drawings, group.Wait()
}

// svgMark tells our SVG files from others.
const svgMark = `data-generator="Frontier"`

func svgSignature(id string) string { return svgMark + ` data-figure="` + id + `"` }

// sign labels a picture for screen readers, and gives it ids of its own, since
// ECharts uses the same ones in every picture. Text cannot match: its quotes are escaped.
func sign(svg string, f Figure) string {
	svg = strings.NewReplacer(` id="zr`, ` id="`+f.ID+`-zr`, `="url(#zr`, `="url(#`+f.ID+`-zr`).Replace(svg)
	return strings.Replace(svg, "<svg ", `<svg `+svgSignature(f.ID)+` role="img" aria-label="`+html.EscapeString(f.Title)+`" `, 1)
}
