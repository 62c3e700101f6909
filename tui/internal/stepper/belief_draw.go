package stepper

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/ui"
)

const (
	sumHeight = 3 // a sum's rule, its names and its numbers
	// bothSums is the least height of a panel with the sums of both the prediction and the correction.
	bothSums = 15
)

func (b *beliefs) draw(c ui.Canvas) {
	c = c.Inset(1, 0)
	if b.gone() {
		b.drawReading(c.Row(1))
		c.Text(1, 3, ui.Plain, "It is gone, so there is no belief.")
		return
	}
	b.drawStages(c.Row(0))
	b.drawReading(c.Row(1))
	head := 2
	_, summed := b.view.Prediction(b.selected())
	if summed && (c.H >= bothSums || b.view.Stage == "predict") {
		b.drawPrediction(c.Sub(0, head, c.W, sumHeight))
		head += sumHeight
	}
	if c.H >= bothSums || head == 2 {
		b.drawSum(c.Sub(0, head, c.W, sumHeight))
		head += sumHeight
	}
	head += b.drawSensor(c.Sub(0, head, c.W, (c.H-head)/2))
	rest := c.H - head
	chart := min(max(rest/3, rest-len(b.view.Belief)-1), 10)
	if chart < 3 || len(b.view.Belief) < rest && len(b.view.Belief)+1+chart > rest {
		chart = 0
	}
	b.drawList(c.Sub(0, head, c.W, rest-chart))
	b.drawEntropy(c.Sub(0, c.H-chart, c.W, chart))
	c.OnScroll(b.move)
}

func section(c ui.Canvas, title string) {
	for x := range c.W {
		c.Set(x, 0, '╌', ui.Rule)
	}
	c.Text(1, 0, ui.Quiet, " "+title+" ")
}

// drawStages shows the stages of an update, with the one that the belief has reached.
func (b *beliefs) drawStages(c ui.Canvas) {
	stages, x := []string{"predict", "observe", "correction"}, 0
	reached := b.view.Stage
	if reached == "correct" {
		reached = "correction"
	}
	if b.view.Stage == "restart" {
		stages[1] = "restart"
	}
	if b.view.Particles > 0 {
		stages = append(stages, "resample")
	}
	gap, pad := "›", " "
	if c.W < len(stages)*(len("[resample]")+1) {
		gap, pad = " ", ""
	}
	if c.W < len(strings.Join(stages, " "))+len("[]") && reached != stages[0] {
		stages = stages[1:]
	}
	for i, name := range stages {
		if i > 0 {
			x = c.Text(x, 0, ui.Rule, gap)
		}
		switch name {
		case "restart":
			x = c.Text(x, 0, ui.Failure, "["+name+"]")
		case reached:
			x = c.Text(x, 0, ui.Heading, "["+name+"]")
		default:
			x = c.Text(x, 0, ui.Quiet, pad+name+pad)
		}
	}
}

// drawReading shows the reading and, among several subjects, which is shown.
func (b *beliefs) drawReading(c ui.Canvas) {
	v := &b.view
	if count := len(v.Adapter.Subjects); count > 1 {
		which := fmt.Sprintf("%d of %d, in turn", v.Subject+1, count)
		if b.subject != none {
			which = fmt.Sprintf("%d of %d, pinned", v.Subject+1, count)
		}
		x := c.Right(c.Right(c.W, 0, ui.Quiet, which), 0, ui.Heading, "n ")
		c.Sub(x, 0, c.W-x, 1).OnSelect(func() { b.nextSubject() })
		c = c.Sub(0, 0, x-1, 1)
	}
	if !b.gone() {
		c.Text(c.Text(1, 0, ui.Quiet, "reading "), 0, ui.Strong, cmp.Or(v.Reading, "to come"))
	}
}

// drawSum shows Bayes' rule for the selected hypothesis, each number under its name.
func (b *beliefs) drawSum(c ui.Canvas) {
	v, h := &b.view, b.selected()
	title := v.Adapter.Label(h)
	if b.chosen == none && v.Departure != nil {
		title += ", which is off"
	} else if b.chosen == none {
		title += ", the likeliest " + v.Adapter.Noun
	}
	section(c, title)
	prior, likelihood, posterior := b.numbers(h)
	normaliser := ""
	if posterior != "" {
		normaliser = lens.Probability(v.Normaliser)
	}
	if posterior != "" && v.Normaliser == 0 {
		warning := "The reading is ignored."
		if v.Observed {
			warning = "Nothing fits the reading."
		}
		c.Text(1, 1, ui.Warning, warning)
		return
	}
	numbers := [4]string{prior, likelihood, normaliser, posterior}
	form, x := fitSum(c, numbers)
	form.signs[3] = strings.Replace(form.signs[3], "=", b.equality(h), 1)
	for i, number := range numbers {
		style := ui.Strong
		if number == "" {
			number, style = "?", ui.Quiet
		}
		c.Text(x, 1, ui.Quiet, form.signs[i]+form.names[i])
		c.Text(c.Text(x, 2, ui.Quiet, form.signs[i]), 2, style, number)
		x += form.width(c, i, number)
	}
}

// sumForm is a way to write Bayes' rule: the name of each number, and the sign before it.
type sumForm struct{ names, signs [4]string }

var sumForms = []sumForm{
	{[4]string{"prior", "likelihood", "normaliser", "posterior"}, [4]string{"", " × ", " / ", " = "}},
	{[4]string{"prior", "likel.", "norm.", "post."}, [4]string{"", " × ", " / ", " = "}},
	{[4]string{"prior", "likel.", "norm.", "post."}, [4]string{"", "×", "/", "="}},
}

func (f sumForm) width(c ui.Canvas, i int, number string) int {
	return c.Width(f.signs[i]) + max(len(f.names[i]), c.Width(number))
}

// fitSum returns the fullest form in which the numbers fit, and its margin.
func fitSum(c ui.Canvas, numbers [4]string) (form sumForm, margin int) {
	for _, form = range sumForms {
		room := c.W
		for i, number := range numbers {
			room -= form.width(c, i, number)
		}
		if room >= 0 {
			return form, min(1, room)
		}
	}
	return form, 0
}

// beliefColumn is a number shown for every hypothesis.
type beliefColumn struct {
	name  string
	value func(h int) string
}

// beliefColumnWidth holds the longest probability and a space.
const beliefColumnWidth = 9

// columns returns the columns that fit in some room. The first to go are those that the sum shows too.
func (b *beliefs) columns(room int) []beliefColumn {
	v := &b.view
	columns := []beliefColumn{
		{"prior", func(h int) string { prior, _, _ := b.numbers(h); return prior }},
		{"likel.", func(h int) string { _, likelihood, _ := b.numbers(h); return likelihood }},
		{"belief", func(h int) string { return lens.Probability(v.Belief[h]) }},
	}
	if v.ReferenceName != "" {
		columns = append(columns, beliefColumn{v.ReferenceName, func(h int) string {
			if h >= len(v.Reference) {
				return ""
			}
			return lens.Probability(v.Reference[h])
		}})
	}
	return columns[max(0, min(2, len(columns)-room/beliefColumnWidth)):]
}

func (b *beliefs) drawList(c ui.Canvas) {
	const markWidth, leastBar, noteWidth, roomy = 2, 6, 6, 46
	v := &b.view
	selected := b.selected()
	rows := max(0, c.H-1)
	b.first = ui.Window(b.first, max(0, slices.Index(v.Order, selected)), rows, len(v.Order))
	b.rows = rows
	shown := v.Order[min(b.first, len(v.Order)):min(b.first+rows, len(v.Order))]
	labels := max(8, c.Width(v.Adapter.Noun)+1)
	note := 0
	full := 1.0
	for _, h := range shown {
		labels = max(labels, min(c.W*2/5, c.Width(v.Adapter.Label(h))+1))
	}
	if b.truth != nil && c.W >= roomy {
		note = noteWidth
	}
	if v.Ranked && len(v.Order) > 0 { // each of many places has little, so the likeliest fills the bar
		full = cmp.Or(slices.Max(v.Belief), 1)
	}
	columns := b.columns(c.W - markWidth - labels - leastBar - note)
	right := func(i int) int { return markWidth + labels + (i+1)*beliefColumnWidth - 1 }
	bar := right(len(columns)-1) + 1

	section(c, v.Adapter.Noun)
	for i, col := range columns {
		c.Right(right(i)+1, 0, ui.Quiet, " "+col.name+" ")
	}
	if count := fmt.Sprintf(" of %s ", text.Count(len(v.Order))); len(shown) < len(v.Order) && bar+len(count) < c.W {
		c.Right(c.W-1, 0, ui.Quiet, count)
	}
	for y, h := range shown {
		line, style := c.Row(1+y), ui.Plain
		if h == selected {
			line.Fill(ui.Plain.On(ui.Selection))
			style = ui.Strong
			line.Text(0, 0, style, "▸")
		}
		line.Sub(markWidth, 0, labels-1, 1).Text(0, 0, style, v.Adapter.Label(h))
		for i, col := range columns {
			line.Right(right(i), 0, style, col.value(h))
		}
		drawBar(line.Sub(bar, 0, c.W-bar-note, 1), v.Belief[h]/full)
		if b.truth != nil && b.truth.Label == v.Adapter.Label(h) {
			if note > 0 {
				line.Right(c.W, 0, ui.Success, "truth")
			} else {
				line.Text(1, 0, ui.Success, "✓")
			}
		}
		line.OnSelect(func() { b.chosen = h })
	}
}

// drawBar fills a fraction of a line. It is not of full height, so that bars do not merge.
func drawBar(c ui.Canvas, fraction float64) {
	for x := range int(math.Round(min(fraction, 1) * float64(c.W))) {
		c.Over(x, 0, '▆', ui.Style{Fg: ui.Accent})
	}
}

// drawEntropy draws a column for the prior and for each update since, as many of the latest as fit.
// In the middle of an update, the last is that of the belief as it stands.
func (b *beliefs) drawEntropy(c ui.Canvas) {
	const axis = 5
	v, plot := &b.view, c.Sub(axis, 1, c.W-axis, c.H-1)
	if plot.W == 0 || plot.H == 0 {
		return
	}
	title, values := "entropy in bits, by reading", v.History
	if values[len(values)-1] != v.Entropy {
		title = "entropy in bits, up to now"
		values = append(values, v.Entropy)
	}
	section(c, title)
	width := max(1, min(3, plot.W/len(values)))
	values = values[max(0, len(values)-plot.W/width):]
	top := max(1, math.Ceil(slices.Max(values)-1e-9))
	c.Right(axis-1, c.H-1, ui.Quiet, "0")
	c.Right(axis-1, 1, ui.Quiet, text.Number(top))
	for i, bits := range values {
		style := ui.Quiet
		if i == len(values)-1 {
			style = ui.Style{Fg: ui.Accent}
		}
		eighths := max(1, int(math.Round(bits/top*float64(8*plot.H))))
		for y := 0; 8*y < eighths; y++ {
			for x := range max(1, width-1) {
				plot.Set(i*width+x, plot.H-1-y, []rune("▁▂▃▄▅▆▇█")[min(8, eighths-8*y)-1], style)
			}
		}
	}
}
