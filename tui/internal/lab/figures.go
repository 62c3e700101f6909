package lab

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/layouts/xslices"
	"github.com/frontier/frontier/reports"
	"github.com/frontier/frontier/tui/internal/paint"
	"github.com/frontier/frontier/tui/internal/ui"
)

var (
	barKey    = ui.Bind("↑/↓", "bar", "down", "up")
	pointKey  = ui.Bind("↑/↓", "point", "down", "up")
	seriesKey = ui.Bind(",/.", "line", ".", ",")
	figureKey = ui.Bind("←/→", "figure", "right", "left", "tab", "shift+tab")
	pageKey   = ui.Bind("pgup/pgdn", "select by pages", "pgdown", "pgup")
)

// figurePages lays figures out in pages, and knows which bar or point is selected.
type figurePages struct {
	charts      []chart
	figure, bar int  // selected
	grid        grid // as last drawn, which the keys move by
}

// grid is how some figures that follow one another, and are drawn alike, are set on pages.
type grid struct {
	from, to      int // the figures
	columns, rows int
	height        int  // of a figure, with its border
	spacing       int  // lines to a bar
	joined        bool // figures share the border between them, to save a line
	stacked       bool // labels stand over their bars, to leave those room
}

// page returns the figures on the page that has the given one.
func (g grid) page(figure int) (first, last int) {
	size := max(1, g.columns*g.rows)
	first = g.from + (figure-g.from)/size*size
	return first, max(min(first+size, g.to), figure+1)
}

func (p *figurePages) show(figures []reports.Figure) {
	p.charts = xslices.Map(figures, newChart)
	p.goTo(p.figure, p.bar)
}

// selected returns the bar under the cursor, with its figure.
func (p *figurePages) selected() (reports.Figure, bar, bool) {
	if len(p.charts) == 0 || len(p.charts[p.figure].bars) == 0 {
		return reports.Figure{}, bar{}, false
	}
	return p.charts[p.figure].Figure, p.charts[p.figure].bars[p.bar], true
}

// goTo selects the nearest bar that there is.
func (p *figurePages) goTo(figure, bar int) {
	p.figure = max(0, min(figure, len(p.charts)-1))
	p.bar = 0
	if len(p.charts) > 0 {
		p.bar = max(0, min(bar, len(p.charts[p.figure].bars)-1))
	}
}

// keys returns those that move within the selected figure.
func (p *figurePages) keys() []key.Binding {
	figure, _, _ := p.selected()
	if styleOf(figure) == asPlot {
		return []key.Binding{pointKey, ui.When(len(figure.Series) > 1, seriesKey)}
	}
	return []key.Binding{ui.When(styleOf(figure) == asBars, barKey)}
}

func (p *figurePages) press(k tea.KeyMsg) {
	by := ui.Direction(k)
	switch {
	case len(p.charts) == 0:
	case key.Matches(k, barKey):
		p.step(by)
	case key.Matches(k, seriesKey):
		p.nextSeries(by)
	case key.Matches(k, figureKey):
		p.goTo(p.figure+by, p.bar)
	case key.Matches(k, pageKey):
		first, last := p.grid.page(p.figure)
		if by > 0 {
			p.goTo(last, p.bar)
		} else {
			p.goTo(first-1, p.bar)
		}
	}
}

// step moves to the next bar, and from a figure's last into the figure beneath.
func (p *figurePages) step(by int) {
	next := max(p.grid.from-1, min(p.figure+by*max(1, p.grid.columns), max(p.grid.to, p.figure+1)))
	switch bar := p.bar + by; {
	case bar >= 0 && bar < len(p.charts[p.figure].bars):
		p.bar = bar
	case next < 0 || next >= len(p.charts):
	case by < 0:
		p.goTo(next, len(p.charts[next].bars)-1)
	default:
		p.goTo(next, 0)
	}
}

// nextSeries moves to the same place in another series, or to its first point.
func (p *figurePages) nextSeries(by int) {
	figure, from, ok := p.selected()
	if !ok {
		return
	}
	bars := p.charts[p.figure].bars
	series := (from.series + by + len(figure.Series)) % len(figure.Series)
	same := slices.IndexFunc(bars, func(to bar) bool { return to.series == series && to.At == from.At })
	p.bar = max(0, same, slices.IndexFunc(bars, func(to bar) bool { return to.series == series }))
}

const (
	mostColumns = 3 // a layout's figures, side by side
	leastWidth  = 42
)

// arrange fits as many figures as it can, and uses any room left to space them out.
func (p *figurePages) arrange(c ui.Canvas) grid {
	g, style := grid{from: p.figure, to: p.figure}, styleOf(p.charts[p.figure].Figure)
	for g.from > 0 && styleOf(p.charts[g.from-1].Figure) == style {
		g.from--
	}
	for g.to < len(p.charts) && styleOf(p.charts[g.to].Figure) == style {
		g.to++
	}
	const plotHeight, legendWidth = 11, 40
	heat := p.charts[g.from].Map
	switch style {
	case asPlot:
		return g.tile(c, leastWidth, plotHeight, 2*plotHeight)
	case asMap: // in half-blocks if the terminal has them, and else two columns to a cell
		width, height := len(heat.Rows[0]), len(heat.Rows)
		if c.Theme.Pixels() {
			return g.tile(c, max(legendWidth, width+2), (height+1)/2+3, height+3)
		}
		return g.tile(c, max(legendWidth, 2*width+2), height+2, height+3)
	}
	return g.forBars(c, p.charts[g.from:g.to])
}

// tile returns the grid for figures of a least width, and a least and greatest height.
func (g grid) tile(c ui.Canvas, width, least, most int) grid {
	g.columns = max(1, min(mostColumns, c.W/width, g.to-g.from))
	g.rows = max(1, min((g.to-g.from+g.columns-1)/g.columns, c.H/least))
	g.height = min(c.H/g.rows, most)
	return g
}

func (g grid) forBars(c ui.Canvas, charts []chart) grid {
	const frame = 22 // a figure's border, cursor and gaps, and the least track worth drawing
	bars, wanted := 1, leastWidth
	for _, chart := range charts {
		bars, wanted = max(bars, len(chart.bars)), max(wanted, chart.wordsWidth+frame)
	}
	fit := func(width int) grid {
		columns := max(1, min(mostColumns, c.W/width, len(charts)))
		if len(charts)*(bars+1) < c.H && (columns < mostColumns || len(charts) <= mostColumns) {
			columns = 1
		}
		return g.fill(c, columns, bars)
	}
	if g := fit(leastWidth); g.spacing > 1 {
		g.stacked = c.W/g.columns < wanted
		return g
	}
	return fit(wanted)
}

// fill returns the grid of so many columns, for figures of so many bars.
func (g grid) fill(c ui.Canvas, columns, bars int) grid {
	g.columns, g.spacing = columns, 1
	g.rows = max(1, min((g.to-g.from+g.columns-1)/g.columns, (c.H-1)/(bars+1)))
	if g.rows*(2*bars+2) <= c.H {
		g.spacing = 2
	}
	g.height = min(c.H, g.spacing*bars+2)
	g.joined = g.rows*g.height > c.H
	return g
}

// draw draws the page that has the selected figure, and returns the lines it took.
func (p *figurePages) draw(c ui.Canvas, running bool) (used int) {
	if len(p.charts) == 0 {
		return 0
	}
	g := p.arrange(c)
	p.grid = g
	stride := g.height
	if g.joined {
		stride--
	}
	first, last := g.page(p.figure)
	var edge int // the right edge of the last figure
	for i := first; i < last; i++ {
		column, y := (i-first)%g.columns, (i-first)/g.columns*stride
		left, right := c.W*column/g.columns, c.W*(column+1)/g.columns
		box := c.Sub(left, y, right-left, g.height)
		p.drawFigure(box, i, running)
		if g.joined && y > 0 {
			box.Set(0, 0, '├', ui.Rule)
			box.Set(box.W-1, 0, '┤', ui.Rule)
		}
		used, edge = y+g.height, right
	}
	var more []string
	if first > 0 {
		more = append(more, fmt.Sprintf("↑ %d more", first))
	}
	if last < len(p.charts) {
		more = append(more, fmt.Sprintf("↓ %d more", len(p.charts)-last))
	}
	if more != nil {
		c.Right(edge-2, used-1, ui.Quiet, " "+strings.Join(more, "  ")+" ")
	}
	c.OnWheel(func(lines int) tea.Cmd {
		p.goTo(p.figure+lines, p.bar)
		return nil
	})
	return used
}

func (p *figurePages) drawFigure(box ui.Canvas, index int, running bool) {
	chart, selected := p.charts[index], -1
	if index == p.figure && len(chart.bars) > 0 {
		selected = p.bar
	}
	click := func(bar int) tea.Cmd {
		p.goTo(index, bar)
		return nil
	}
	box.OnClick(func(int, int) tea.Cmd { return click(p.bar) })
	switch styleOf(chart.Figure) {
	case asMap:
		paint.Board{Scene: chart.scene}.Draw(box)
	case asPlot:
		chart.drawPlot(box.Box("").Inset(1, 0), selected, click)
	default:
		p.drawBars(box.Box("").Inset(1, 0), chart, barState{running: running, stacked: p.grid.stacked}, selected, click)
	}
	chart.drawTitle(box.Row(0).Inset(2, 0), index == p.figure)
}

func (p *figurePages) drawBars(c ui.Canvas, chart chart, how barState, selected int, click func(bar int) tea.Cmd) {
	// All figures scroll alike, so that an agent can be followed across them.
	spacing := p.grid.spacing
	room := c.H / spacing
	if room < len(chart.bars) && room > 1 {
		room--
	}
	first := ui.Window(0, p.bar, room, len(chart.bars))
	last := min(first+room, len(chart.bars))
	first = min(first, last)
	if last-first < len(chart.bars) {
		c.Text(2, room*spacing, ui.Quiet, fmt.Sprintf("bars %d to %d of %d", first+1, last, len(chart.bars)))
	}
	columns := chart.columns(c, how.stacked)
	for i := first; i < last; i++ {
		lines := c.Sub(0, (i-first)*spacing, c.W, spacing)
		how.selected = i == selected
		chart.drawBar(lines, columns, chart.bars[i].Point, how)
		lines.OnClick(func(int, int) tea.Cmd { return click(i) })
	}
}
