package reports

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"github.com/go-echarts/go-echarts/v2/charts"
	"github.com/go-echarts/go-echarts/v2/opts"
	"github.com/rivo/uniseg"
)

// The look of a chart. Lengths are in pixels.
const (
	chartWidth  = 420
	chartHeight = 320
	letterWidth = 7 // of a label's average letter
	lineHeight  = 15
	titleLength = 40 // letters in a line of the title, which fit in the widest common font
	labelLength = 20 // letters in a line of a horizontal bar's name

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

func wrapTitle(f Figure) []string { return wrap(f.Title, titleLength, 3) }

func encode(f Figure, option object, height int) (chart, error) {
	text, err := json.Marshal(option)
	if err != nil {
		return chart{}, fmt.Errorf("cannot draw %q: %w", f.Title, err)
	}
	return chart{text, height}, nil
}

func textWidth(text string) int { return uniseg.StringWidth(text) }

func longest(lines []string) (n int) {
	for _, line := range lines {
		n = max(n, textWidth(line))
	}
	return n
}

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
			if strings.ContainsRune(" :,/", r) {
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

// shortened takes the middle out of a name that is too long.
func shortened(name string, most int) string {
	if runes := []rune(name); len(runes) > most {
		return string(runes[:most/2]) + "…" + string(runes[len(runes)-(most-1)/2:])
	}
	return name
}
