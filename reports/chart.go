package reports

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/rivo/uniseg"

	"github.com/frontier/frontier/layouts/xslices"
)

// The look of a chart. Lengths are in pixels.
const (
	chartWidth      = 420
	chartHeight     = 320
	leastPlotHeight = 240 // below the title and the legend
	letterWidth     = 7   // of a label's average letter
	smallFont       = 12  // no text is smaller, so that it can be read in print and on a phone
	lineHeight      = 15
	titleLength     = 40 // letters in a line of the title, which fit in the widest common font
	labelLength     = 20 // letters in a line of a horizontal bar's name
	legendLength    = 48 // letters in a series' name

	textColour    = "#1d2430"
	axisColour    = "#4d5766"
	gridColour    = "#e4e7ec"
	setbackColour = "#a3231b"

	// whiskerCap is a thin stroke across a square, whose corners are set by the two moves.
	whiskerCap = "path://M0,0M10,10M0,4.4H10V5.6H0Z"
)

// chart is a figure in ECharts' terms.
type chart struct {
	option json.RawMessage
	height int
}

func newChart(f Figure, horizontal bool) (chart, error) {
	if isRankPlot(f) {
		return rankChart(f)
	}
	f.Series = slices.Clone(f.Series)
	names := xslices.Map(f.Series, func(s Series) string { return s.Name })
	for i, name := range cutApart(names, oneLine(legendLength)) {
		f.Series[i].Name = name
	}
	switch f.Kind {
	case Heat:
		return heatChart(f)
	case Dots:
		return dotChart(f)
	case Lines, Curves:
		return lineChart(f)
	default:
		return newBarChart(f, horizontal)
	}
}

// heading returns what all charts share, and how far down the title reaches.
func heading(f Figure) (options []charts.GlobalOpts, bottom int) {
	title := wrapTitle(f)
	return []charts.GlobalOpts{
		charts.WithInitializationOpts(opts.Initialization{BackgroundColor: "#ffffff"}),
		charts.WithAnimation(false),
		charts.WithLegendOpts(opts.Legend{Show: opts.Bool(false)}),
		charts.WithTitleOpts(opts.Title{
			Title: strings.Join(title, "\n"), Left: "center", Top: "8",
			TitleStyle: &opts.TextStyle{Color: textColour, FontSize: 15, LineHeight: 19},
		}),
	}, 22 + 19*max(len(title), f.titleLines)
}

// newOption returns the option of a chart that has only its heading, and how far down that reaches.
func newOption(f Figure) (option object, bottom int) {
	c := charts.NewScatter()
	titleOptions, bottom := heading(f)
	c.SetGlobalOptions(titleOptions...)
	c.Validate()
	return c.JSON(), bottom
}

// clamp returns where a value is drawn. A log scale begins at 1.
func (a Axis) clamp(value float64) float64 {
	if a.Log {
		return max(value, 1)
	}
	return value
}

func wrapTitle(f Figure) []string { return wrap(f.Heading, titleLength, 4) }

func encode(f Figure, option object, height int) (chart, error) {
	text, err := json.Marshal(option)
	if err != nil {
		return chart{}, fmt.Errorf("cannot draw %q: %w", f.Heading, err)
	}
	return chart{text, height}, nil
}

func textWidth(text string) int { return uniseg.StringWidth(text) }

// wrap breaks text into at most so many lines, after spaces and punctuation if
// it can. If lines must go, the last stays: names tend to differ at the end.
func wrap(text string, width, most int) (lines []string) {
	for rest := text; rest != ""; {
		end := len(rest)
		used := 0
		lastBreak := 0
		for i, r := range rest {
			used += textWidth(string(r))
			if used > width {
				end = i
				if lastBreak > 0 {
					end = lastBreak
				}
				break
			}
			withinWord := r == '_' && (lastBreak == 0 || rest[lastBreak-1] == '_') // only for want of a better place
			if strings.ContainsRune(" :,/", r) || withinWord {
				lastBreak = i + 1
			}
		}
		lines = append(lines, strings.TrimSpace(rest[:end]))
		rest = rest[end:]
	}
	if len(lines) > most {
		lines = append(lines[:most-1], "…"+lines[len(lines)-1])
	}
	return lines
}

// tickWidth returns the room for the ticks of an axis that reaches so far from 0.
func tickWidth(reach float64) int {
	if reach > 0 && reach < 1 {
		return (4 - int(math.Ceil(math.Log10(reach)))) * letterWidth
	}
	return max(textWidth(number(math.Ceil(reach*1.25)))+1, 4) * letterWidth
}
