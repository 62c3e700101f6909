package lab

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/reports"
	"github.com/frontier/frontier/tui/internal/ui"
)

// chart is a figure made ready for drawing.
type chart struct {
	reports.Figure
	bars       []bar
	low, high  float64 // the ends of the bars' scale, which always has 0 on it
	labelWidth int
	wordsWidth int          // of the widest label, value and mark together
	scene      *scene.Scene // of a heat map
}

// bar is a bar, or a point of a plot, labelled in full.
type bar struct {
	reports.Point
	series int
	place  string // on the x axis
}

// style is how a figure is drawn in a terminal.
type style int

const (
	asBars style = iota
	asPlot
	asMap
)

func styleOf(f reports.Figure) style {
	switch {
	case f.Kind == reports.Heat:
		return asMap
	case f.Kind == reports.Curves, f.Kind == reports.Dots, f.Kind == reports.Lines && f.X.Numeric:
		return asPlot
	}
	return asBars // also lines along names, which have no room under a plot
}

// columns are the widths of the parts of a bar's line.
type columns struct{ label, track, value, spread, mark int }

// barState is how a bar is shown, apart from its numbers.
type barState struct {
	selected bool
	running  bool // so a bar without runs is only waiting for them
	stacked  bool // the words have the first line, and the bar all of the second
}

func newChart(figure reports.Figure) chart {
	ch := chart{Figure: figure}
	var value, mark int
	for i, series := range figure.Series {
		for _, p := range series.Points {
			place := p.Label
			p.Label = fullLabel(figure, series, p)
			ch.bars = append(ch.bars, bar{p, i, place})
			ch.labelWidth = max(ch.labelWidth, ansi.StringWidth(p.Label))
			ch.low, ch.high = min(ch.low, ch.scaled(p.Low), ch.scaled(p.Value)), max(ch.high, ch.scaled(p.High), ch.scaled(p.Value))
			if p.Runs > 0 { // the others' marks come and go during a batch
				value = max(value, ansi.StringWidth(p.Text))
				mark = max(mark, ansi.StringWidth(p.Mark))
			}
		}
	}
	ch.wordsWidth = ch.labelWidth + value + mark
	switch styleOf(figure) {
	case asBars: // in groups, as in the report
		slices.SortStableFunc(ch.bars, func(a, b bar) int { return cmp.Compare(a.At, b.At) })
	case asMap:
		ch.scene = heatScene(figure.Map, ch.bars[0].Value)
	case asPlot:
	}
	return ch
}

// fullLabel names a point by its place and its series, as in "depth=2, eval=tour".
func fullLabel(figure reports.Figure, series reports.Series, p reports.Point) string {
	place := p.Label
	switch name := strings.ToLower(figure.X.Name); {
	case figure.Kind == reports.Dots:
		place = fmt.Sprintf("seed %d, %s %s", p.Seed, name, p.Label)
	case figure.Kind == reports.Curves, name == "seat":
		place = name + " " + p.Label
	case name == "opponent":
		place = "vs " + p.Label
	case figure.X.Numeric:
		place = name + "=" + p.Label
	}
	if series.Name == "" {
		return place
	}
	return series.Name + ", " + place
}

func (ch chart) scaled(value float64) float64 {
	if ch.Y.Log {
		return math.Log10(max(value, 1))
	}
	return value
}

// place returns where a value lies on a track, in columns. Zero lies between two
// columns, so that bars to the left and to the right start from one edge.
func (ch chart) place(value float64, width int) float64 {
	if ch.high == ch.low {
		return 0
	}
	span := float64(width)
	if ch.low < 0 && ch.high > 0 {
		span-- // what moving zero to an edge may cost
	}
	unit := span / (ch.high - ch.low)
	return min(math.Ceil(-ch.low*unit), float64(width)) + ch.scaled(value)*unit
}

var shortTitles = strings.NewReplacer("Final score", "Score", "Computation time", "Time", "Expanded nodes", "Nodes", "Belief at turn", "Turn")

func (ch chart) drawTitle(c ui.Canvas, selected bool) {
	title, style := " "+ch.Title+" ", ui.Strong
	if selected {
		style = ui.Heading
	}
	// Times carry their units, but a log scale must be noted even if the title is cut for it.
	if ch.Y.Log {
		note := " log scale "
		if c.Width(title+note) >= c.W {
			note = " log "
		}
		c = c.Sub(0, 0, c.Right(c.W, 0, ui.Plain, note), 1)
	}
	if c.Width(title) > c.W {
		title = shortTitles.Replace(title)
	}
	if over := c.Width(title) - c.W; over > 0 { // titles tend to differ at both ends
		letters := []rune(title)
		cut := max(0, min((len(letters)-over)/2, len(letters)))
		title = string(letters[:cut]) + "…" + string(letters[min(cut+over+1, len(letters)):])
	}
	c.Text(0, 0, style, title)
}

// columns shares out a line. The intervals' numbers give way first, as the
// selected bar's are also written under the figures.
func (ch chart) columns(c ui.Canvas, stacked bool) columns {
	const cursor, leastTrack = 2, 24
	w := columns{label: cursor + min(ch.labelWidth, c.W*2/5) + 1}
	for _, bar := range ch.bars {
		w.value = max(w.value, c.Width(bar.Text)+1)
		if bar.Spread != "" {
			w.spread = max(w.spread, c.Width(bar.Spread)+3)
		}
		if bar.Mark != "" {
			w.mark = max(w.mark, min(c.Width(bar.Mark)+1, c.W/3))
		}
	}
	if stacked { // the bar has a line of its own
		w.label = max(w.label, min(cursor+ch.labelWidth+1, c.W-w.value-w.mark))
	}
	w.track = c.W - w.label - w.value - w.mark
	if w.track-w.spread < leastTrack {
		w.spread = 0
	}
	w.track = max(0, w.track-w.spread)
	return w
}

// drawBar draws a bar with its words on the one or two lines of c.
func (ch chart) drawBar(c ui.Canvas, w columns, bar reports.Point, how barState) {
	text, colour := ui.Plain, ui.Style{Fg: ui.Series(bar.Colour)}
	if how.selected {
		text = ui.Strong
		c.Row(0).Highlight()
	}
	c.Sub(0, 0, w.label-1, 1).Text(2, 0, text, bar.Label)
	x := w.label + w.track + w.value
	if bar.Runs == 0 && how.running {
		c.Text(w.label, 0, ui.Quiet, "waiting")
		return
	}
	c.Right(x, 0, text, bar.Text)
	if w.spread > 0 && bar.Spread != "" {
		c.Text(x+1, 0, ui.Quiet, "("+bar.Spread+")")
	}
	c.Text(x+w.spread+1, 0, ui.Warning, bar.Mark)
	if bar.Runs == 0 {
		return
	}
	track := c.Sub(w.label, 0, w.track, c.H)
	if how.stacked {
		track = c.Sub(2, 1, c.W-2, 1)
	}
	if bar.Low < bar.High {
		// On one line the bar hides the interval's inner half, as in many printed plots.
		drawInterval(track.Row(track.H-1), ch.place(bar.Low, track.W), ch.place(bar.High, track.W), colour)
	}
	zero := ch.place(0, track.W)
	drawLength(track.Row(0), int(zero), ch.place(bar.Value, track.W)-zero, colour, track.H == 1)
}

// eighths are the ends of a bar, by how many eighths of a column they fill.
var eighths = []rune(" ▏▎▍▌▋▊▉")

// drawLength draws a bar of so many columns from zero, to the left if negative.
// Even a bar of no length leaves a sliver, to tell it from a missing one.
func drawLength(c ui.Canvas, zero int, length float64, style ui.Style, crowded bool) {
	body := '█'
	if crowded && !c.Theme.Colorful() {
		body = '▇' // or neighbours would merge
	}
	size := max(1, int(math.Round(math.Abs(length)*8)))
	whole, part := size/8, size%8
	x, step, tip := zero, 1, eighths[part]
	if length < 0 || zero >= c.W {
		x = zero - 1
		step = -1
		tip = []rune("▕▐")[min(part/3, 1)] // the only blocks that hang on the right
	}
	if c.Theme.ASCII {
		tip = []rune(".:")[part/4]
	}
	for range whole {
		c.Over(x, 0, body, style)
		x += step
	}
	if part > 0 {
		c.Over(x, 0, tip, style)
	}
}

func drawInterval(c ui.Canvas, low, high float64, style ui.Style) {
	from, to := max(0, min(int(low), c.W-1)), min(int(high), c.W-1)
	ends := []rune("├┤")
	if c.Theme.ASCII || from == to {
		ends = []rune("││")
	}
	for x := from; x < to; x++ {
		c.Over(x, 0, '─', style)
	}
	c.Over(from, 0, ends[0], style)
	c.Over(to, 0, ends[1], style)
}

// heatScene returns a heat map as the stepper would show it. Values above 1 are no
// probabilities, and are shaded by their share of the peak.
func heatScene(heat *games.HeatMap, peak float64) *scene.Scene {
	s := &scene.Scene{Board: scene.Grid, Unnumbered: true, Width: len(heat.Rows[0]), Height: len(heat.Rows)}
	var shares []float64
	for y, row := range heat.Rows {
		for x, value := range row {
			shares = append(shares, value/max(peak, 1))
			if value < 0 {
				s.Fixed = append(s.Fixed, scene.Piece{At: scene.At(x, y), Role: scene.Wall})
			}
		}
	}
	s.AddHeat(shares, func(i int) scene.Point { return scene.At(i%s.Width, i/s.Width) })
	for _, at := range heat.Truth {
		s.Focus = scene.At(at[0], at[1])
		s.Pieces = append(s.Pieces, scene.Piece{At: s.Focus, Role: scene.Enemy})
	}
	if s.Pieces != nil {
		s.Legend = append(s.Legend, scene.Key{Role: scene.Enemy, Text: "truth"})
	}
	return s
}
