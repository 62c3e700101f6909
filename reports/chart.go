package reports

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/go-echarts/go-echarts/v2/types"
	"github.com/rivo/uniseg"
)

// The look of a chart. Lengths are in pixels.
const (
	chartWidth  = 420
	chartHeight = 320
	letterWidth = 7 // of a label's average letter
	lineHeight  = 15
	titleLength = 46 // letters in a line of the title
	labelLength = 20 // letters in a line of a lying bar's name

	ink    = "#1d2430"
	soft   = "#4d5766"
	rule   = "#e4e7ec"
	danger = "#a3231b"

	// whiskerCap is a thin stroke across a square, which the two moves stake out.
	whiskerCap = "path://M0,0M10,10M0,4.4H10V5.6H0Z"
)

// chart is a figure in ECharts' terms.
type chart struct {
	option json.RawMessage
	height int
}

// barChart lays out a figure of bars. They stand if their names and values fit
// side by side, and lie otherwise.
type barChart struct {
	Figure
	points []Point
	names  []string
	title  []string // its lines
	lying  bool
}

func newChart(f Figure, lying bool) (chart, error) {
	b := barChart{Figure: f, points: f.Series[0].Points, title: wrap(f.Title, titleLength, 3), lying: lying}
	for _, p := range b.points {
		name := p.Label
		if lying {
			name = strings.Join(wrap(name, labelLength, 3), "\n")
		}
		b.names = append(b.names, name)
	}
	grid, height, nameGap, valueGap := b.frame()

	c := charts.NewBar()
	c.SetGlobalOptions(
		charts.WithInitializationOpts(opts.Initialization{BackgroundColor: "#ffffff"}),
		charts.WithAnimation(false),
		charts.WithLegendOpts(opts.Legend{Show: opts.Bool(false)}),
		charts.WithGridOpts(grid),
		charts.WithTitleOpts(opts.Title{
			Title: strings.Join(b.title, "\n"), Left: "center", Top: "8",
			TitleStyle: &opts.TextStyle{Color: ink, FontSize: 15, LineHeight: 19},
		}),
	)
	b.setAxes(c, nameGap, valueGap)
	c.AddSeries(f.Y.Name, b.bars(), b.whiskers()...)
	// Values hang on unseen points at the ends of the whiskers, to keep clear of them.
	c.MultiSeries = append(c.MultiSeries, charts.SingleSeries{Type: types.ChartScatter, Data: b.values(), SymbolSize: 1})
	c.Validate()
	option, err := json.Marshal(c.JSON())
	if err != nil {
		return chart{}, fmt.Errorf("cannot draw %q: %w", f.Title, err)
	}
	return chart{option, height}, nil
}

// mustLie reports whether some figure's bars are too many or too wordy to stand.
// All of a report's bars then lie, so that its figures read alike.
func mustLie(figures []Figure) bool {
	const room = chartWidth - 90
	for _, f := range figures {
		points := f.Series[0].Points
		for _, p := range points {
			widest := max(letters(p.Label), letters(p.Text), longest(strings.Split(p.Mark, ", ")))
			if (widest*letterWidth+4)*len(points) > room {
				return true
			}
		}
	}
	return false
}

// frame returns the margins, the height of the whole, and how far the name of
// each axis must keep from it.
func (b barChart) frame() (grid opts.Grid, height, nameGap, valueGap int) {
	top := 22 + 19*len(b.title)
	margins := func(left, top, right, bottom int) opts.Grid {
		return opts.Grid{Left: fmt.Sprint(left), Top: fmt.Sprint(top), Right: fmt.Sprint(right), Bottom: fmt.Sprint(bottom)}
	}
	var nameWidth, valueWidth, nameLines, valueLines int
	var reach float64
	for i, p := range b.points {
		name, value := strings.Split(b.names[i], "\n"), strings.Split(valueText(p), "\n")
		nameWidth, nameLines = max(nameWidth, longest(name)*letterWidth), max(nameLines, len(name))
		valueWidth, valueLines = max(valueWidth, longest(value)*letterWidth), max(valueLines, len(value))
		reach = max(reach, math.Abs(p.High), math.Abs(p.Low))
	}
	if b.lying {
		const bottom = 50
		nameWidth = nameWidth * 9 / 10 // these names are set smaller
		row := max(nameLines, valueLines)*lineHeight + 10
		return margins(nameWidth+38, top, valueWidth+14, bottom), max(chartHeight, top+bottom+row*len(b.points)), nameWidth + 14, 28
	}
	if b.Y.Log {
		reach *= 10
	}
	ticks := max(letters(number(math.Ceil(reach*1.25)))+1, 4) * letterWidth
	return margins(ticks+34, top+valueLines*lineHeight, 14, 50), chartHeight, 29, ticks + 10
}

func (b barChart) setAxes(c *charts.Bar, nameGap, valueGap int) {
	line := func(show bool) *opts.AxisLine {
		return &opts.AxisLine{Show: opts.Bool(show), LineStyle: &opts.LineStyle{Color: soft}}
	}
	grid := &opts.SplitLine{Show: opts.Bool(true), LineStyle: &opts.LineStyle{Color: rule}}
	names := &opts.AxisLabel{Show: opts.Bool(true), Interval: "0", Color: ink, FontSize: 13}
	ticks := &opts.AxisLabel{Show: opts.Bool(true), Color: soft, HideOverlap: opts.Bool(true)}
	scale, least, step := "value", any(nil), 0.0
	if b.Y.Log {
		scale, least = "log", 1
	} else if b.whole() {
		step = 1
	}
	if b.lying {
		names.FontSize, ticks.FontSize = 12, 10
		c.SetGlobalOptions(
			charts.WithXAxisOpts(opts.XAxis{
				Type: scale, Min: least, MinInterval: step, SplitNumber: 3, Name: b.Y.String(), NameLocation: "middle", NameGap: valueGap,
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

// whole reports whether every value is a whole number, as counts are.
func (b barChart) whole() bool {
	for _, p := range b.points {
		if p.Value != math.Trunc(p.Value) {
			return false
		}
	}
	return true
}

// base is where bars begin.
func (b barChart) base() float64 {
	if b.Y.Log {
		return 1
	}
	return 0
}

// at returns the coordinates of a value on the i-th bar.
func (b barChart) at(i int, value float64) []any {
	if b.Y.Log {
		value = max(value, 1)
	}
	if b.lying {
		return []any{value, i}
	}
	return []any{i, value}
}

func (b barChart) bars() []opts.BarData {
	bars := make([]opts.BarData, len(b.points))
	for i, p := range b.points {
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

func (b barChart) whiskers() []charts.SeriesOpts {
	options := []charts.SeriesOpts{charts.WithBarChartOpts(opts.BarChart{BarCategoryGap: b.gap()})}
	var whiskers []opts.MarkLineNameCoordItem
	for i, p := range b.points {
		if p.Spread != "" {
			whiskers = append(whiskers, opts.MarkLineNameCoordItem{Coordinate0: b.at(i, p.Low), Coordinate1: b.at(i, p.High)})
		}
	}
	if whiskers == nil {
		return options
	}
	return append(options, charts.WithMarkLineNameCoordItemOpts(whiskers...), charts.WithMarkLineStyleOpts(opts.MarkLineStyle{
		Symbol: []string{whiskerCap, whiskerCap}, SymbolSize: 10, Label: &opts.Label{Show: opts.Bool(false)},
		LineStyle: &opts.LineStyle{Color: ink, Width: 1.2, Type: "solid"},
	}))
}

// gap keeps one or two bars from growing into slabs.
func (b barChart) gap() string { return fmt.Sprint(max(34, 100-22*len(b.points)), "%") }

func (b barChart) values() (anchors []opts.BarData) {
	unseen, side := &opts.ItemStyle{Color: "transparent", Opacity: opts.Float(1)}, "top"
	if b.lying {
		side = "right"
	}
	for i, p := range b.points {
		label := &opts.Label{
			Show: opts.Bool(true), Position: side, Formatter: valueText(p),
			Color: ink, FontSize: 12, FontWeight: "bold", LineHeight: lineHeight - 1,
		}
		if p.Mark != "" {
			label.Color = danger
		}
		anchors = append(anchors, opts.BarData{Value: b.at(i, max(p.High, b.base())), Label: label, ItemStyle: unseen})
		if p.Low < 0 {
			anchors = append(anchors, opts.BarData{Value: b.at(i, p.Low), ItemStyle: unseen}) // stretches the axis
		}
	}
	return anchors
}

// valueText is what is written on a bar. ECharts reads it as a template, so it
// must hold no user's text.
func valueText(p Point) string {
	marks := strings.ReplaceAll(p.Mark, ", ", "\n")
	switch {
	case p.Mark == "":
		return p.Text
	case p.Runs == 0:
		return marks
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

func letters(text string) int { return uniseg.StringWidth(text) }

func longest(lines []string) (n int) {
	for _, line := range lines {
		n = max(n, letters(line))
	}
	return n
}

// wrap breaks text into at most so many lines, after spaces and punctuation if
// it can. If lines must go, the last stays: names tend to differ at the end.
func wrap(text string, width, most int) (lines []string) {
	for rest := text; rest != ""; {
		end, used := len(rest), 0
		lastBreak := 0
		for i, r := range rest {
			if used += letters(string(r)); used > width {
				if end = i; lastBreak > 0 {
					end = lastBreak
				}
				break
			}
			if strings.ContainsRune(" :,/", r) {
				lastBreak = i + 1
			}
		}
		lines, rest = append(lines, strings.TrimSpace(rest[:end])), rest[end:]
	}
	if len(lines) > most {
		lines = append(lines[:most-1], "…"+lines[len(lines)-1])
	}
	return lines
}
