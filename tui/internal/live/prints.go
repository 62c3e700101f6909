package live

import (
	"fmt"
	"math"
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
	// Step, if set, is shown in place of what the record has.
	Step *StepPrints
}

// StepPrints is a program's output up to one step of its thinking.
type StepPrints struct {
	Earlier, Now string // Now is what that step printed
}

const tracebackHeading = "Traceback (most recent call last):"

// Around returns what the record has before and after the first seat's own output, which begins with the given text:
// what it printed while it loaded; and its traceback, and what the other seats printed.
func (p Prints) Around(own string) (before, after string) {
	for _, printed := range p.Record.Prints(p.From) {
		if printed.Seat != 0 {
			after += p.signed(printed)
			continue
		}
		text, ending := printed.Text, ""
		if at := strings.Index(text, tracebackHeading); at >= 0 && !strings.Contains(own, text[at:]) {
			text, ending = text[:at], text[at:]
		}
		before = text
		firstLine, _, _ := strings.Cut(own, "\n")
		if at := strings.LastIndex(text, own); at >= 0 {
			before, ending = text[:at], text[at+len(own):]+ending
		} else if at := strings.Index(text, firstLine); at >= 0 { // the record has kept only a part
			before = text[:at]
		}
		after = ending + after
	}
	return before, after
}

// Key opens the prints whole. It is enabled once anything has been printed.
func (p Prints) Key() key.Binding {
	printed := p.Record != nil && p.Record.HasPrints() || p.Step != nil && *p.Step != StepPrints{}
	return ui.When(printed, ui.Bind("p", "prints", "p"))
}

func (p Prints) text() string {
	if p.Step != nil {
		return strings.TrimSuffix(p.Step.Earlier+p.Step.Now, "\n")
	}
	var text strings.Builder
	for step := p.From; step <= p.To; step++ {
		for _, printed := range p.Record.Prints(step) {
			text.WriteString(p.signed(printed))
		}
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// signed returns whole lines, which say whose they are if there are several seats.
func (p Prints) signed(printed games.Print) string {
	text, players := strings.TrimSuffix(printed.Text, "\n")+"\n", p.Record.Result().Players
	if len(players) > 1 && printed.Seat >= 0 && printed.Seat < len(players) {
		return fmt.Sprintf("[%d %s] %s", printed.Seat+1, filepath.Base(players[printed.Seat].Agent), text)
	}
	return text
}

func (p Prints) title() string {
	if p.Step != nil {
		return "Printed up to this step"
	}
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
	inside.OnClick(func(int, int) tea.Cmd { return ui.Send(ui.Key("p")) })
	if p.Step != nil {
		p.Step.draw(inside)
		return
	}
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
}

// draw shows the last lines, and marks those of the step.
func (s *StepPrints) draw(c ui.Canvas) {
	wrap := func(text string) []string {
		if text == "" {
			return nil
		}
		text = frame.ReplaceAllString(text[max(0, len(text)-4*c.W*c.H):], "  $1$2") // no more could be in sight
		return c.Wrap(strings.TrimSuffix(text, "\n"), c.W-2)
	}
	lines := wrap(s.Earlier + s.Now)
	lines = lines[max(0, len(lines)-c.H):]
	firstNew := len(lines) - len(wrap(s.Now))
	for y, line := range lines {
		style := ui.Quiet
		if y >= firstNew {
			style = ui.Plain
			c.Text(0, y, ui.Heading, "▸")
		}
		c.Text(2, y, style, line)
	}
}

// Open shows the prints on a page of their own.
func (p Prints) Open() tea.Cmd {
	page := &pager{title: p.title(), text: p.text()}
	if p.Step != nil { // the step's own come last
		page.first = math.MaxInt32
	}
	return ui.Open(page)
}

type pager struct {
	title, text string
	first, rows int
	lines       []string // the text, wrapped
	width       int
}

func (*pager) Init() tea.Cmd { return nil }

func (*pager) Keys() ui.Keys {
	return ui.Keys{Main: []key.Binding{ui.ScrollKey}, About: "What the agents printed, and their tracebacks. `frontier run` shows all of a long output."}
}

func (p *pager) Update(msg tea.Msg) tea.Cmd {
	if k, isKey := msg.(tea.KeyMsg); isKey {
		p.first += map[string]int{"up": -1, "down": 1, "pgup": -p.rows, "pgdown": p.rows}[k.String()]
		if k.String() == "p" {
			return ui.Leave(p)
		}
	}
	return nil
}

func (p *pager) Draw(c ui.Canvas) {
	inside := c.Box(p.title).Inset(1, 0)
	if p.lines == nil || p.width != inside.W {
		p.lines, p.width = inside.Wrap(p.text, inside.W), inside.W
	}
	lines := p.lines
	p.rows, p.first = inside.H, max(0, min(p.first, len(lines)-max(0, inside.H)))
	for y, line := range lines[p.first:min(len(lines), p.first+inside.H)] {
		inside.Text(0, y, ui.Plain, line)
	}
	c.OnScroll(func(lines int) { p.first += lines })
}
