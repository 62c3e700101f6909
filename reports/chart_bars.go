package reports

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-echarts/go-echarts/v2/types"

	"github.com/frontier/frontier/layouts/xslices"
)

// barChart lays out a figure of bars. They are vertical if their names and values fit
// side by side, and horizontal otherwise.
type barChart struct {
	Figure
	points     []Point // of all series
	names      []string
	horizontal bool
}

func newBarChart(f Figure, horizontal bool) (chart, error) {
	b := barChart{Figure: f, points: allPoints(f), names: labels(f.Series[0].Points), horizontal: horizontal}
	if horizontal && b.dense() {
		b.names = cutApart(b.names, oneLine(labelLength+4))
	} else if horizontal {
		b.names = cutApart(b.names, wrapped(labelLength, 3))
	}
	titleOptions, top := heading(f)
	key, keyHeight := legend(f, top)
	grid, height, nameGap, valueGap := b.frame(top + keyHeight)

	c := charts.NewBar()
	c.SetGlobalOptions(append(titleOptions, charts.WithGridOpts(grid))...)
	b.setAxes(c, nameGap, valueGap)
	for _, s := range f.Series {
		c.AddSeries(cmp.Or(s.Name, f.Y.Name), b.bars(s), b.marks(s)...)
	}
	for _, s := range f.Series {
		c.MultiSeries = append(c.MultiSeries, charts.SingleSeries{Name: s.Name, Type: types.ChartScatter, Data: b.axisEnds(s), SymbolSize: 1})
	}
	c.Validate()
	option := c.JSON()
	option["legend"] = key
	return encode(f, option, height)
}

func allPoints(f Figure) (points []Point) {
	for _, s := range f.Series {
		points = append(points, s.Points...)
	}
	return points
}

// barsKey is the same for figures that have the same x axis and number of series.
func (f Figure) barsKey() string { return fmt.Sprint(f.X.Name, len(f.Series)) }

// needHorizontal reports, by barsKey, whether some figure's bars are too many or their labels too long
// to be vertical. All figures with that key then get horizontal bars, so that they look alike.
func needHorizontal(figures []Figure) map[string]bool {
	const room = chartWidth - 90
	horizontal := map[string]bool{}
	for _, f := range figures {
		points := allPoints(f)
		for _, p := range points {
			widest := max(textWidth(p.Label)/len(f.Series), textWidth(p.Text), xslices.Max(strings.Split(p.Mark, ", "), textWidth))
			if f.Kind == Bars && !isRankPlot(f) && (widest*letterWidth+4)*len(points) > room {
				horizontal[f.barsKey()] = true
			}
		}
	}
	return horizontal
}

// frame returns the margins, the height of the whole, and how far the name of
// each axis must keep from it.
func (b barChart) frame(top int) (grid opts.Grid, height, nameGap, valueGap int) {
	margins := func(left, top, right, bottom int) opts.Grid {
		return opts.Grid{Left: fmt.Sprint(left), Top: fmt.Sprint(top), Right: fmt.Sprint(right), Bottom: fmt.Sprint(bottom)}
	}
	var nameWidth, valueWidth, nameLines, valueLines int
	var reach float64
	for i, p := range b.points {
		name := strings.Split(b.names[i%len(b.names)], "\n")
		value := strings.Split(b.valueText(p), "\n")
		nameWidth = max(nameWidth, xslices.Max(name, textWidth)*letterWidth)
		nameLines = max(nameLines, len(name))
		valueWidth = max(valueWidth, xslices.Max(value, textWidth)*letterWidth)
		valueLines = max(valueLines, len(value))
		reach = max(reach, math.Abs(p.High), math.Abs(p.Low))
	}
	if b.horizontal {
		bottom, gap := 50, 28
		if b.slanted() {
			bottom += 28
			gap += 28
		}
		nameWidth += nameWidth / 12 // for names with many capitals
		row := max(nameLines, valueLines)*lineHeight + 10
		if len(b.Series) > 1 { // the bars of a group share their name
			row = max(nameLines*lineHeight/len(b.Series), valueLines*lineHeight) + 7
		} else if b.dense() {
			row -= 8
		}
		return margins(nameWidth+42, top, valueWidth+14, bottom), max(chartHeight, top+bottom+row*len(b.points)), nameWidth + 19, gap
	}
	if b.Y.Log {
		reach *= 10
	}
	ticks := tickWidth(reach)
	return margins(ticks+34, top+valueLines*lineHeight, 14, 50), max(chartHeight, top+leastPlotHeight), 29, ticks + 10
}

func (b barChart) setAxes(c *charts.Bar, nameGap, valueGap int) {
	line := func(show bool) *opts.AxisLine {
		return &opts.AxisLine{Show: opts.Bool(show), LineStyle: &opts.LineStyle{Color: axisColour}}
	}
	grid := &opts.SplitLine{Show: opts.Bool(true), LineStyle: &opts.LineStyle{Color: gridColour}}
	names := &opts.AxisLabel{Show: opts.Bool(true), Interval: "0", Color: textColour, FontSize: 13}
	ticks := &opts.AxisLabel{Show: opts.Bool(true), Color: axisColour, HideOverlap: opts.Bool(true)}
	scale := "value"
	least := any(nil)
	step := 0.0
	splits := 3
	if b.Y.Log {
		scale = "log"
		least = 1
		splits = 5 // with fewer, six decades get a tick at every tenth
	} else if b.whole() {
		step = 1
	}
	if top := b.top(); top > 0 && top > 0.9*math.Pow10(int(math.Ceil(math.Log10(top)))) {
		splits = 5 // with three, the ticks would run past 100 to 120
	}
	if b.horizontal {
		names.FontSize = smallFont
		ticks.Formatter = " {value} " // so that two that would touch count as overlapping
		if b.slanted() {
			ticks.Rotate = 40
			ticks.HideOverlap = opts.Bool(false)
		}
		c.SetGlobalOptions(
			charts.WithXAxisOpts(opts.XAxis{
				Type: scale, Min: least, MinInterval: step, SplitNumber: splits, Name: b.Y.String(), NameLocation: "middle", NameGap: valueGap,
				AxisLine: line(false), AxisLabel: ticks, SplitLine: grid, AxisTick: &opts.AxisTick{Show: opts.Bool(false)},
			}),
			charts.WithYAxisOpts(opts.YAxis{
				Type: "category", Inverse: opts.Bool(true), Name: b.X.String(), NameLocation: "middle", NameGap: nameGap,
				AxisLine: line(true), AxisLabel: names,
			}),
		)
		c.XYReversal()
	} else {
		c.SetGlobalOptions(
			charts.WithXAxisOpts(opts.XAxis{
				Type: "category", Name: b.X.String(), NameLocation: "middle", NameGap: nameGap,
				AxisLine: line(true), AxisLabel: names, AxisTick: &opts.AxisTick{Show: opts.Bool(false)},
			}),
			charts.WithYAxisOpts(opts.YAxis{
				Type: scale, Min: least, MinInterval: step, Name: b.Y.String(), NameLocation: "middle", NameGap: valueGap,
				AxisLine: line(false), AxisLabel: ticks, SplitLine: grid,
			}),
		)
	}
	c.SetXAxis(b.names)
}

// top returns how far the whiskers reach.
func (b barChart) top() float64 {
	return xslices.Max(b.points, func(p Point) float64 { return p.High })
}

// slanted reports whether the ticks of a horizontal log scale are too many and too long to be written level.
func (b barChart) slanted() bool { return b.Y.Log && b.top() > 10_000 }

// dense reports whether the bars are so many that each gets one line.
func (b barChart) dense() bool { return len(b.points) > 16 }

// whole reports whether every value is a whole number, as counts are.
func (b barChart) whole() bool {
	return xslices.All(b.points, func(p Point) bool { return p.Value == math.Trunc(p.Value) })
}

// at returns the coordinates of a value on the i-th bar.
func (b barChart) at(i int, value float64) []any {
	value = b.Y.clamp(value)
	if b.horizontal {
		return []any{value, i}
	}
	return []any{i, value}
}

func (b barChart) bars(s Series) []opts.BarData {
	bars := make([]opts.BarData, len(s.Points))
	for i, p := range s.Points {
		bars[i] = opts.BarData{Value: p.Value, ItemStyle: &opts.ItemStyle{Color: Colour(p.Colour)}}
		if p.Runs == 0 || b.Y.Log && p.Value < 1 {
			bars[i].Value = "-" // a zero would collapse a log axis
		}
		if p.Mark != "" {
			bars[i].ItemStyle = &opts.ItemStyle{Color: faded(Colour(p.Colour)), BorderColor: Colour(p.Colour), BorderWidth: 1.5}
		}
	}
	return bars
}

// marks returns the style of a series, with its values and whiskers.
func (b barChart) marks(s Series) []charts.SeriesOpts {
	options := []charts.SeriesOpts{
		charts.WithBarChartOpts(opts.BarChart{BarCategoryGap: b.gap(), BarGap: "10%"}),
		charts.WithItemStyleOpts(opts.ItemStyle{Color: Colour(s.Points[0].Colour)}),
		charts.WithMarkPointNameCoordItemOpts(b.values(s)...),
		charts.WithMarkPointStyleOpts(opts.MarkPointStyle{SymbolSize: 1}),
	}
	var whiskers []opts.MarkLineNameCoordItem
	for i, p := range s.Points {
		if p.Spread != "" {
			whiskers = append(whiskers, opts.MarkLineNameCoordItem{Coordinate0: b.at(i, p.Low), Coordinate1: b.at(i, p.High)})
		}
	}
	if whiskers == nil {
		return options
	}
	return append(options, charts.WithMarkLineNameCoordItemOpts(whiskers...), charts.WithMarkLineStyleOpts(opts.MarkLineStyle{
		Symbol: []string{whiskerCap, whiskerCap}, SymbolSize: 10, Label: &opts.Label{Show: opts.Bool(false)},
		LineStyle: &opts.LineStyle{Color: textColour, Width: 1.2, Type: "solid"},
	}))
}

// gap returns the space between groups of bars. It keeps one or two bars from becoming very wide.
func (b barChart) gap() string {
	return fmt.Sprint(max(34/len(b.Series), 20, 100-22*len(b.points)), "%")
}

var invisible = &opts.ItemStyle{Color: "transparent", Opacity: opts.Float(1)}

// values attaches each value to an invisible point at the end of its whisker, so that they do not overlap.
func (b barChart) values(s Series) (anchors []opts.MarkPointNameCoordItem) {
	side := "top"
	if b.horizontal {
		side = "right"
	}
	for i, p := range s.Points {
		label := &opts.Label{
			Show: opts.Bool(true), Position: side, Formatter: b.valueText(p),
			Color: textColour, FontSize: smallFont, FontWeight: "bold", LineHeight: lineHeight - 1,
		}
		if p.Mark != "" {
			label.Color = setbackColour
		}
		anchors = append(anchors, opts.MarkPointNameCoordItem{Coordinate: b.at(i, max(p.High, 0)), Label: label, ItemStyle: invisible, Symbol: "circle"})
	}
	return anchors
}

// axisEnds returns invisible points that stretch the axis over the whiskers.
func (b barChart) axisEnds(s Series) (ends []opts.BarData) {
	for i, p := range s.Points {
		ends = append(ends, opts.BarData{Value: b.at(i, max(p.High, 0)), ItemStyle: invisible})
		if p.Low < 0 {
			ends = append(ends, opts.BarData{Value: b.at(i, p.Low), ItemStyle: invisible})
		}
	}
	return ends
}

// valueText is what is written on a bar. ECharts reads it as a template, so it
// must hold no user's text.
func (b barChart) valueText(p Point) string {
	marks := strings.ReplaceAll(p.Mark, ", ", "\n")
	switch {
	case p.Mark == "":
		return p.Text
	case p.Runs == 0:
		return marks
	case b.dense():
		first, _, _ := strings.Cut(p.Mark, " ")
		return p.Text + " " + first
	}
	return p.Text + "\n" + marks
}

// faded returns a colour as it looks when thinned with white.
func faded(colour string) string {
	var r, g, b int
	_, _ = fmt.Sscanf(colour, "#%02x%02x%02x", &r, &g, &b) // the palette is well formed
	thin := func(v int) int { return (v*2 + 255*3) / 5 }
	return fmt.Sprintf("#%02x%02x%02x", thin(r), thin(g), thin(b))
}
