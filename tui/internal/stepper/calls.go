package stepper

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/tui/internal/ui"
)

// calls is the calls lens: the calls in progress as an outline, among the latest that have returned.
type calls struct {
	recording      lens.Recording
	position, rows int
	view           lens.CallsView
}

func (*calls) moved()                {}
func (*calls) click(scene.Point)     {}
func (*calls) press(tea.KeyMsg) bool { return false }
func (*calls) keys() []key.Binding   { return nil }

func (*calls) about() string {
	return "Each step is a call of one of the program's own functions, a return or a line of output. " +
		"A call stands under its caller, bold while it is in progress, and with → and its result once it has returned."
}

func (p *calls) read(recording lens.Recording, position, height int) panelView {
	rows := max(1, height)
	if recording != p.recording || position != p.position || rows != p.rows {
		*p = calls{recording, position, rows, recording.(lens.CallsRecording).View(position, rows)}
	}
	return panelView{title: "Calls", scene: p.view.Scene, counters: []scene.Fact{
		{Name: "calls", Value: text.Count(p.view.Calls)},
		{Name: "depth", Value: text.Count(p.view.Depth)},
	}}
}

func (p *calls) draw(c ui.Canvas) {
	c = c.Inset(1, 0)
	rows := p.view.Rows[max(0, len(p.view.Rows)-c.H):]
	if len(rows) == 0 {
		c.Paragraph(0, ui.Quiet, "None of its functions has been called yet.")
		return
	}
	byDepth := func(a, b lens.CallRow) int { return a.Depth - b.Depth }
	top, deepest := slices.MinFunc(rows, byDepth).Depth, slices.MaxFunc(rows, byDepth).Depth
	indent := 2
	if indent*(deepest-top) > c.W/3 {
		indent = 1
	}
	for y, row := range rows {
		line := c.Row(y)
		if row.Current {
			line.Highlight()
		}
		x := 2 + min(indent*(row.Depth-top), c.W/2)
		drawCall(line.Sub(x, 0, c.W-x, 1), row)
	}
}

// drawCall draws a call and its result. Where they do not fit, the arguments give way first.
func drawCall(c ui.Canvas, row lens.CallRow) {
	if row.Omitted > 0 {
		c.Text(0, 0, ui.Quiet, "… "+row.Call)
		return
	}
	name, arguments, _ := strings.Cut(row.Call, "(")
	nameStyle, argumentStyle, result := ui.Heading, ui.Plain, ""
	if row.Result != "" {
		nameStyle, argumentStyle, result = ui.Plain, ui.Quiet, " → "+row.Result
	}
	room := max(c.W-c.Width(result), c.W/2, c.Width(name)+3)
	call := c.Sub(0, 0, room, 1)
	x := call.Text(call.Text(0, 0, nameStyle, name), 0, argumentStyle, "("+arguments)
	c.Text(min(x, room), 0, ui.Style{Fg: ui.Good, Bold: row.Current}, result)
}
