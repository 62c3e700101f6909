package lab

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/reports"
	"github.com/frontier/frontier/tui/internal/ui"
)

var (
	barKey    = ui.Bind("↑/↓", "bar", "down", "up")
	figureKey = ui.Bind("←/→", "figure", "right", "left", "tab", "shift+tab")
	pageKey   = ui.Bind("pgup/pgdn", "a page of figures", "pgdown", "pgup")
)

// board lays figures out in pages, and knows which bar is selected.
type board struct {
	charts      []chart
	figure, bar int  // selected
	grid        grid // as last drawn, which the keys move by
}

// grid is how figures are set on a page.
type grid struct {
	columns, rows int
	height        int  // of a figure, with its border
	spacing       int  // lines to a bar
	joined        bool // figures share the border between them, to save a line
	stacked       bool // labels stand over their bars, to leave those room
}

func (b *board) show(figures []reports.Figure) {
	b.charts = make([]chart, len(figures))
	for i, figure := range figures {
		b.charts[i] = newChart(figure)
	}
	b.goTo(b.figure, b.bar)
}

// selected returns the bar under the cursor, with its figure.
func (b *board) selected() (reports.Figure, reports.Point, bool) {
	if len(b.charts) == 0 || len(b.charts[b.figure].bars) == 0 {
		return reports.Figure{}, reports.Point{}, false
	}
	return b.charts[b.figure].Figure, b.charts[b.figure].bars[b.bar], true
}

// goTo selects the nearest bar that there is.
func (b *board) goTo(figure, bar int) {
	if b.figure, b.bar = max(0, min(figure, len(b.charts)-1)), 0; len(b.charts) > 0 {
		b.bar = max(0, min(bar, len(b.charts[b.figure].bars)-1))
	}
}

func (b *board) press(k tea.KeyMsg) {
	switch by := ui.Direction(k); {
	case len(b.charts) == 0:
	case key.Matches(k, barKey):
		b.step(by)
	case key.Matches(k, figureKey):
		b.goTo(b.figure+by, b.bar)
	case key.Matches(k, pageKey):
		b.goTo(b.figure+by*max(1, b.grid.columns*b.grid.rows), b.bar)
	}
}

// step moves to the next bar, and from a figure's last into the figure beneath.
func (b *board) step(by int) {
	next := b.figure + by*max(1, b.grid.columns)
	switch bar := b.bar + by; {
	case bar >= 0 && bar < len(b.charts[b.figure].bars):
		b.bar = bar
	case next < 0 || next >= len(b.charts):
	case by < 0:
		b.goTo(next, len(b.charts[next].bars)-1)
	default:
		b.goTo(next, 0)
	}
}

// arrange fits as many figures as it can, and then spends what is left on air.
func (b *board) arrange(c ui.Canvas) grid {
	const mostColumns = 3 // a layout's figures, side by side
	const leastWidth = 42
	const frame = 22 // a figure's border, cursor and gaps, and the least track worth drawing
	bars, wanted := 1, leastWidth
	for _, chart := range b.charts {
		bars, wanted = max(bars, len(chart.bars)), max(wanted, chart.wordsWidth+frame)
	}
	fit := func(width int) grid {
		columns := max(1, min(mostColumns, c.W/width))
		if len(b.charts)*(bars+1) < c.H && (columns < mostColumns || len(b.charts) <= mostColumns) {
			columns = 1
		}
		return b.fill(c, columns, bars)
	}
	if g := fit(leastWidth); g.spacing > 1 {
		g.stacked = c.W/g.columns < wanted
		return g
	}
	return fit(wanted)
}

// fill returns the grid of so many columns, for figures of so many bars.
func (b *board) fill(c ui.Canvas, columns, bars int) grid {
	g := grid{columns: columns, spacing: 1}
	g.rows = max(1, min((len(b.charts)+g.columns-1)/g.columns, (c.H-1)/(bars+1)))
	if g.rows*(2*bars+2) <= c.H {
		g.spacing = 2
	}
	g.height = min(c.H, g.spacing*bars+2)
	g.joined = g.rows*g.height > c.H
	return g
}

// draw draws the page that has the selected figure, and returns the lines it took.
func (b *board) draw(c ui.Canvas, running bool) (used int) {
	g := b.arrange(c)
	b.grid = g
	stride, size := g.height, g.columns*g.rows
	if g.joined {
		stride--
	}
	first := b.figure / size * size
	last := min(first+size, len(b.charts))
	for i := first; i < last; i++ {
		column, y := (i-first)%g.columns, (i-first)/g.columns*stride
		left, right := c.W*column/g.columns, c.W*(column+1)/g.columns
		box := c.Sub(left, y, right-left, g.height)
		b.drawFigure(box, i, running)
		if g.joined && y > 0 {
			box.Set(0, 0, '├', ui.Rule)
			box.Set(box.W-1, 0, '┤', ui.Rule)
		}
		used = y + g.height
	}
	var more []string
	if first > 0 {
		more = append(more, fmt.Sprintf("↑ %d more", first))
	}
	if last < len(b.charts) {
		more = append(more, fmt.Sprintf("↓ %d more", len(b.charts)-last))
	}
	if more != nil {
		c.Right(c.W-2, used-1, ui.Quiet, " "+strings.Join(more, "  ")+" ")
	}
	c.OnWheel(func(lines int) tea.Cmd {
		b.goTo(b.figure+lines, b.bar)
		return nil
	})
	return used
}

func (b *board) drawFigure(box ui.Canvas, index int, running bool) {
	chart, selected, spacing := b.charts[index], index == b.figure, b.grid.spacing
	inside := box.Box("").Inset(1, 0)
	chart.drawTitle(box.Row(0).Inset(2, 0), selected)
	box.OnClick(func(int, int) tea.Cmd {
		b.goTo(index, b.bar)
		return nil
	})

	// All figures scroll alike, so that an agent can be followed across them.
	room := inside.H / spacing
	if room < len(chart.bars) && room > 1 {
		room--
	}
	first := ui.Window(0, b.bar, room, len(chart.bars))
	last := min(first+room, len(chart.bars))
	if first = min(first, last); last-first < len(chart.bars) {
		inside.Text(2, room*spacing, ui.Quiet, fmt.Sprintf("bars %d to %d of %d", first+1, last, len(chart.bars)))
	}
	columns := chart.columns(inside)
	for i := first; i < last; i++ {
		lines := inside.Sub(0, (i-first)*spacing, inside.W, spacing)
		chart.drawBar(lines, columns, chart.bars[i], look{selected: selected && i == b.bar, running: running, stacked: b.grid.stacked})
		lines.OnClick(func(int, int) tea.Cmd {
			b.goTo(index, i)
			return nil
		})
	}
}
