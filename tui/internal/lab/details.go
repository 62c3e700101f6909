package lab

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/reports"
	"github.com/frontier/frontier/tui/internal/ui"
)

// details is a dialog with the words that a small terminal has no room for beside
// the figures.
type details struct {
	paragraphs []paragraph
	first      int
	scrolls    bool // as last drawn
}

type paragraph struct {
	style ui.Style
	text  string
}

func (s *resultsScreen) details() *details {
	d := &details{}
	add := func(heading string, style ui.Style, texts ...string) {
		d.paragraphs = append(d.paragraphs, paragraph{ui.Strong, heading})
		for _, text := range texts {
			d.paragraphs = append(d.paragraphs, paragraph{style, text})
		}
		d.paragraphs = append(d.paragraphs, paragraph{})
	}
	if standing, ok := s.table.selected(); ok && s.ranking && standing.FirstFault != nil {
		add("The first fault of "+standing.Agent+", "+reports.Describe(standing.FirstFault), ui.Plain, standing.FirstFault.Player().Note)
	}
	if figure, _, ok := s.figures.selected(); ok && !s.ranking {
		add(figure.Heading, ui.Plain, figure.Caption+" "+figure.Method)
	}
	if len(s.view.notices) > 0 {
		add("Notices", ui.Warning, s.view.notices...)
	}
	add("Folder", ui.Plain, absolute(s.view.Home))
	add("The same from a shell", ui.Plain, input.ShellLine(s.view.Folders[0].Command))
	d.paragraphs = d.paragraphs[:len(d.paragraphs)-1]
	return d
}

func (*details) Dialog()       {}
func (*details) Init() tea.Cmd { return nil }
func (d *details) Keys() ui.Keys {
	return ui.Keys{Main: []key.Binding{ui.When(d.scrolls, ui.ScrollKey)}}
}

func (d *details) Update(msg tea.Msg) tea.Cmd {
	switch k, isKey := msg.(tea.KeyMsg); {
	case isKey && key.Matches(k, ui.ScrollKey):
		d.first += ui.Direction(k)
	case isKey && key.Matches(k, detailsKey):
		return ui.Leave(d)
	}
	return nil
}

func (d *details) Draw(c ui.Canvas) {
	width := c.Popup(76, 0).W
	var lines []paragraph
	for _, p := range d.paragraphs {
		for _, line := range c.Wrap(p.text, width-6) {
			lines = append(lines, paragraph{p.style, line})
		}
	}
	box := c.Center(width, min(c.H, len(lines)+2))
	inside := box.Box("Details").Inset(2, 0)
	d.first = max(0, min(d.first, len(lines)-inside.H))
	d.scrolls = len(lines) > inside.H
	for y, line := range lines[d.first:] {
		inside.Text(0, y, line.style, line.text)
	}
	if d.first+inside.H < len(lines) {
		box.Right(box.W-2, box.H-1, ui.Quiet, " ↓ more ")
	}
	c.OnClick(func(int, int) tea.Cmd { return ui.Leave(d) })
	c.OnWheel(func(lines int) tea.Cmd {
		d.first += lines
		return nil
	})
}
