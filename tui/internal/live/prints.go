package live

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/tui/internal/ui"
)

// titleAndMore is the width of a box whose top has room for its title and the count of hidden lines.
const titleAndMore = 50

// frame matches a frame of a Python traceback. The small box keeps only its file's name and its line.
var frame = regexp.MustCompile(`(?m)^  File "(?:.*[/\\])?(.*)"(, line .*\n)(?:    .*\n)*`)

// Prints is what agents printed in a range of steps of a record, which may be nil.
type Prints struct {
	Record   *games.Record
	From, To int
}

// Key opens the prints whole. It is enabled once anything has been printed.
func (p Prints) Key() key.Binding {
	k := ui.Bind("p", "prints", "p")
	k.SetEnabled(p.Record != nil && p.Record.HasPrints())
	return k
}

func (p Prints) text() string {
	var text strings.Builder
	players := p.Record.Result().Players
	for step := p.From; step <= p.To; step++ {
		for _, printed := range p.Record.Prints(step) {
			if len(players) > 1 && printed.Seat >= 0 && printed.Seat < len(players) {
				fmt.Fprintf(&text, "[%d %s] ", printed.Seat+1, filepath.Base(players[printed.Seat].Agent))
			}
			text.WriteString(strings.TrimSuffix(printed.Text, "\n") + "\n")
		}
	}
	return strings.TrimSuffix(text.String(), "\n")
}

func (p Prints) title() string {
	return fmt.Sprintf("Printed in %s %d", p.Record.Info.Step, max(1, p.From))
}

// Height returns how much of c the box takes at its foot.
func (Prints) Height(c ui.Canvas) int { return max(4, c.H/5) }

// Draw takes a box for the last lines from the foot of c, and returns the rest of c.
// Once anything has been printed the box stays, so that the board does not jump.
func (p Prints) Draw(c ui.Canvas) ui.Canvas {
	if !p.Key().Enabled() || c.H < 12 {
		return c
	}
	height := p.Height(c)
	p.Fill(c.Sub(0, c.H-height, c.W, height))
	return c.Sub(0, 0, c.W, c.H-height)
}

// Fill draws the box on all of c.
func (p Prints) Fill(c ui.Canvas) {
	inside := c.Box(p.title()).Inset(1, 0)
	lines := inside.Wrap(frame.ReplaceAllString(p.text(), "  $1$2"), inside.W)
	if above := len(lines) - inside.H; above > 0 {
		lines = lines[above:]
		row := 0
		if c.W < titleAndMore {
			row = c.H - 1
		}
		c.Row(row).Right(c.W-2, 0, ui.Quiet, fmt.Sprintf(" p shows %d more ", above))
	}
	for y, line := range lines {
		inside.Text(0, y, ui.Plain, line)
	}
	inside.OnClick(func(int, int) tea.Cmd { return p.Open() })
}

// Open shows the prints on a page of their own.
func (p Prints) Open() tea.Cmd { return ui.Open(&pager{title: p.title(), text: p.text()}) }
