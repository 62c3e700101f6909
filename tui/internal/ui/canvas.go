package ui

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/mattn/go-runewidth"

	"github.com/frontier/frontier/layouts/input"
)

// Canvas is a rectangle of the screen to draw on. It clips whatever does not fit
// and replaces control characters, so no screen can break the terminal's layout,
// whatever its size or its text. Coordinates start at 0,0 in its top left corner.
type Canvas struct {
	W, H  int
	Theme *Theme

	x, y  int
	frame *frame
}

// frame is the whole screen.
type frame struct {
	width    int
	cells    []cell
	zones    []zone
	overflow Canvas // see SpillKeys
}

type cell struct {
	r     rune // 0 for the right half of a wide character
	style Style
}

// zone is a rectangle that answers the mouse.
type zone struct {
	x, y, w, h int
	click      func(x, y int) tea.Cmd
	wheel      func(lines int) tea.Cmd
}

var widths = runewidth.Condition{StrictEmojiNeutral: true}

// NewCanvas returns a blank screen.
func NewCanvas(theme *Theme, width, height int) Canvas {
	c := Canvas{W: max(0, width), H: max(0, height), Theme: theme}
	c.frame = &frame{width: c.W, cells: make([]cell, c.W*c.H)}
	c.Fill(Plain)
	return c
}

// Sub returns the part of the canvas with the given corner and size.
func (c Canvas) Sub(x, y, w, h int) Canvas {
	left, top := min(max(x, 0), c.W), min(max(y, 0), c.H)
	c.W, c.H = max(0, min(x+w, c.W)-left), max(0, min(y+h, c.H)-top)
	c.x, c.y = c.x+left, c.y+top
	return c
}

// Row returns one line of the canvas.
func (c Canvas) Row(y int) Canvas { return c.Sub(0, y, c.W, 1) }

// Inset returns the canvas without a margin on each side.
func (c Canvas) Inset(x, y int) Canvas { return c.Sub(x, y, c.W-2*x, c.H-2*y) }

// Center returns a part of at most the given size in the middle of the canvas.
func (c Canvas) Center(w, h int) Canvas { return c.Sub((c.W-w)/2, (c.H-h)/2, w, h) }

// Popup is Center for a box over a screen. It takes the whole width rather than leave slivers of text beside it.
func (c Canvas) Popup(w, h int) Canvas {
	const leastMargin = 10
	if c.W-w < 2*leastMargin {
		w = c.W
	}
	return c.Center(w, h)
}

// Set draws one character, which must be one column wide.
func (c Canvas) Set(x, y int, r rune, style Style) {
	if x >= 0 && y >= 0 && x < c.W && y < c.H {
		c.frame.cells[(c.y+y)*c.frame.width+c.x+x] = cell{r, style}
	}
}

// Over is Set on whatever background is there already, unless style has its own.
func (c Canvas) Over(x, y int, r rune, style Style) {
	if x >= 0 && y >= 0 && x < c.W && y < c.H && style.Bg == Default {
		style.Bg = c.frame.cells[(c.y+y)*c.frame.width+c.x+x].style.Bg
		if style.Bg.Bright() {
			style.Fg = Ink
		}
	}
	c.Set(x, y, r, style)
}

// Fill blanks the canvas in a style.
func (c Canvas) Fill(style Style) {
	for y := range c.H {
		row := c.frame.cells[(c.y+y)*c.frame.width+c.x:][:c.W]
		for x := range row {
			row[x] = cell{' ', style}
		}
	}
}

// Text draws one line over the background that is there, and returns the column
// after it. Text that does not fit ends in an ellipsis.
func (c Canvas) Text(x, y int, style Style, text string) int {
	text = c.safe(text)
	for at, r := range text {
		width := c.runeWidth(r)
		if x+width > c.W {
			if x > 0 && strings.TrimLeft(text[at:], " ") != "" {
				c.Over(c.W-1, y, '…', style)
				if c.Theme.ASCII && c.W > 8 { // one dot would pass for a full stop
					c.Over(c.W-2, y, '…', style)
				}
			}
			return x + width
		}
		for i := range width {
			c.Over(x+i, y, r, style)
			r = 0
		}
		x += width
	}
	return x
}

// Right draws one line so that it ends before column x, and returns its first column.
func (c Canvas) Right(x, y int, style Style, text string) int {
	x -= c.Width(text)
	c.Text(x, y, style, text)
	return x
}

// Width returns how many columns Text takes.
func (c Canvas) Width(text string) (width int) {
	for _, r := range c.safe(text) {
		width += c.runeWidth(r)
	}
	return width
}

func (c Canvas) safe(text string) string {
	if c.Theme.ASCII {
		text = spelledOut.Replace(text)
	}
	return strings.ReplaceAll(input.Printable(text), "\n", " ")
}

func (c Canvas) runeWidth(r rune) int {
	if r < 0x80 || c.Theme.ASCII {
		return 1
	}
	return widths.RuneWidth(r)
}

// OnClick calls click, with coordinates in c, when c is clicked. What is drawn
// later covers what was drawn before, also for the mouse.
func (c Canvas) OnClick(click func(x, y int) tea.Cmd) {
	c.frame.zones = append(c.frame.zones, zone{x: c.x, y: c.y, w: c.W, h: c.H, click: click})
}

// OnWheel calls wheel with 1 or -1 when the wheel turns down or up over c.
func (c Canvas) OnWheel(wheel func(lines int) tea.Cmd) {
	c.frame.zones = append(c.frame.zones, zone{x: c.x, y: c.y, w: c.W, h: c.H, wheel: wheel})
}

// OnSelect is OnClick for a handler that needs no position and starts no command.
func (c Canvas) OnSelect(choose func()) {
	c.OnClick(func(int, int) tea.Cmd {
		choose()
		return nil
	})
}

// OnScroll is OnWheel for a handler that starts no command.
func (c Canvas) OnScroll(scroll func(lines int)) {
	c.OnWheel(func(lines int) tea.Cmd {
		scroll(lines)
		return nil
	})
}

// Modal makes the mouse ignore everything drawn so far.
func (c Canvas) Modal() { c.frame.zones = nil }

// mouse passes an event to the topmost zone that wants it.
func (f *frame) mouse(m tea.MouseMsg) tea.Cmd {
	lines := map[tea.MouseButton]int{tea.MouseButtonWheelUp: -1, tea.MouseButtonWheelDown: 1}[m.Button]
	clicked := m.Button == tea.MouseButtonLeft && m.Action == tea.MouseActionPress
	for i := len(f.zones) - 1; i >= 0; i-- {
		switch z := f.zones[i]; {
		case m.X < z.x || m.Y < z.y || m.X >= z.x+z.w || m.Y >= z.y+z.h:
		case clicked && z.click != nil:
			return z.click(m.X-z.x, m.Y-z.y)
		case lines != 0 && z.wheel != nil:
			return z.wheel(lines)
		}
	}
	return nil
}

// String returns the canvas as lines of text with escape codes.
func (c Canvas) String() string {
	const reset = "\x1b[0m"
	var out strings.Builder
	out.Grow(3 * c.W * c.H)
	for y := range c.H {
		if y > 0 {
			out.WriteByte('\n')
		}
		row := c.frame.cells[(c.y+y)*c.frame.width+c.x:][:c.W]
		current, code := look{}, ""
		for x := 0; x < len(row); x++ {
			r := row[x].r
			next := look{row[x].style, isBlock(r) && !c.Theme.ASCII}
			if x == 0 || next != current {
				if code != "" {
					out.WriteString(reset)
				}
				current, code = next, c.Theme.code(next)
				out.WriteString(code)
			}
			switch wide := c.runeWidth(r) == 2; {
			case wide && x+1 < len(row) && row[x+1].r == 0:
				x++
			case wide, r == 0: // the other half has been drawn over
				r = ' '
			case c.Theme.ASCII:
				r = toASCII(r)
			}
			out.WriteRune(r)
		}
		if code != "" {
			out.WriteString(reset)
		}
	}
	return out.String()
}
