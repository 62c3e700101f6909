package lab

import (
	"cmp"
	"fmt"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/reports"
	"github.com/frontier/frontier/tui/internal/ui"
)

// captionHeight is the lines kept for the selected bar and its figure's caption.
const captionHeight = 4

func (s *resultsScreen) Draw(c ui.Canvas) {
	title, place := cmp.Or(s.job.spec.Title, s.job.spec.Name, s.job.dir), ""
	if s.showsFigures() && len(s.view.figures) > 0 && !s.ranking {
		place = fmt.Sprintf("figure %d / %d", s.figures.figure+1, len(s.view.figures))
	}
	editions := ""
	if s.view != nil {
		editions = s.view.editions
	}
	c.Header([]string{"Lab", title, editions}, place)
	switch {
	case s.problem != nil:
		s.drawProblem(c)
	case s.view == nil:
		c.Center(c.Width("Getting ready…"), 1).Text(0, 0, ui.Quiet, "Getting ready…")
	default:
		s.drawResults(c.Sub(0, 1, c.W, c.H-1))
	}
}

func (s *resultsScreen) drawProblem(c ui.Canvas) {
	title := "The experiment cannot run"
	advice := "Once that is put right, press space to try again."
	if s.readOnly {
		title = "The folder cannot be read"
	}
	if s.spare != "" {
		title = "That folder cannot be used"
		advice = "Press enter to run in " + s.spare + " instead."
	}
	drawProblem(c, title, explain(s.problem), advice)
}

func drawProblem(c ui.Canvas, title, cause, advice string) {
	width := min(c.W, 74)
	inside := c.Center(width, len(c.Wrap(cause+"\n\n"+advice, width-6))+4).Box(title).Inset(2, 1)
	inside.Paragraph(inside.Paragraph(0, ui.Failure, cause)+1, ui.Strong, advice)
}

func (s *resultsScreen) drawResults(c ui.Canvas) {
	const statusHeight = 2
	var used int
	above := c.Sub(0, 0, c.W, c.H-captionHeight-statusHeight)
	if s.ranking {
		used = s.table.draw(above, "Leaderboard")
	} else {
		used = s.figures.draw(above, s.attempt != nil)
	}
	below := c.Sub(1, used, c.W-2, c.H)

	// A note replaces the command, and takes lines from the caption if its path is long.
	style := ui.Quiet
	words := "Same as:"
	literal := input.ShellLine(s.view.Folders[0].Command)
	if s.files.note != "" {
		style = s.files.style
		words = s.files.note
		literal = s.files.path
	}
	last := words + " " + literal
	if literal != "" && c.Width(last) > below.W {
		last = words + "\n" + literal // in one piece, to be copied
	}
	top := below.H - 1 - min(len(c.Wrap(last, below.W)), captionHeight)
	s.drawCaption(below.Sub(0, 0, below.W, top))
	s.drawStatus(below.Row(top))
	below.Paragraph(top+1, style, last)
}

func (s *resultsScreen) drawCaption(c ui.Canvas) {
	if s.ranking {
		s.table.drawCaption(c, s.view.Results)
		return
	}
	figure, bar, ok := s.figures.selected()
	if !ok {
		return
	}
	swatch := '■'
	if styleOf(figure) == asPlot {
		swatch = sign(c.Theme, bar.series)
	}
	x := c.Text(0, 0, ui.Style{Fg: ui.Series(bar.Colour)}, string(swatch)+" ")
	c.Text(x, 0, ui.Strong, describe(figure, bar.Point))
	y := c.Paragraph(1, ui.Plain, figure.Caption)
	if y+len(c.Wrap(figure.Method, c.W)) < c.H {
		c.Paragraph(y, ui.Quiet, figure.Method)
	}
}

// describe says in words all that a bar shows.
func describe(figure reports.Figure, bar reports.Point) string {
	line := bar.Label + ": "
	if figure.Layout != "" {
		line = bar.Label + " on " + figure.Layout + ": "
	}
	if bar.Runs == 0 {
		return line + cmp.Or(bar.Mark, "not measured")
	}
	line += bar.Text
	if bar.Runs > 1 && figure.ID != "rating" {
		line += ", mean of " + text.Plural(bar.Runs, "seed")
	}
	if bar.Spread != "" {
		line += " (" + bar.Spread + ")"
	}
	if bar.Mark != "" {
		line += " · " + bar.Mark
	}
	return line
}

func (s *resultsScreen) drawStatus(c ui.Canvas) {
	v := s.view
	count := text.Count(v.done) + " / " + text.Plural(v.total, "run")
	switch {
	case s.attempt != nil:
		drawProgress(c, v, ui.Strong, count+" · "+s.timeLeft())
		return
	case s.files.busy[reports.HTML]:
		drawProgress(c, v, ui.Strong, count+" · drawing the report…")
		return
	case v.done < v.total:
		drawProgress(c, v, ui.Warning, "Stopped at "+count+", all saved")
		return
	}
	var x int
	if s.files.report != "" {
		x = c.Text(c.Text(0, 0, ui.Success, "✓ Report written: "), 0, ui.Strong, s.files.report)
	} else {
		x = c.Text(0, 0, ui.Strong, text.Plural(v.total, "run")+" in "+cmp.Or(s.job.dir, v.Home))
	}
	if note := text.Plural(len(v.notices), "notice") + ": press i"; len(v.notices) > 0 && x+c.Width(note)+2 <= c.W {
		c.Right(c.W, 0, ui.Warning, note)
	}
}

// timeLeft gives the time left or, until there is an estimate, the time so far.
func (s *resultsScreen) timeLeft() string {
	if s.stopping {
		return "stopping…"
	}
	if s.progress != nil {
		if left := s.progress.Left - time.Since(s.progress.at); left > 0 {
			return "about " + max(left.Round(time.Second), time.Second).String() + " left"
		}
	}
	return time.Since(s.attempt.began).Round(time.Second).String() + " so far"
}

func drawProgress(c ui.Canvas, v *view, style ui.Style, text string) {
	track := c.Sub(0, 0, c.W*2/5, 1)
	for x := range track.W {
		if x*v.total < v.done*track.W {
			track.Set(x, 0, '━', ui.Style{Fg: ui.Accent})
		} else {
			track.Set(x, 0, '─', ui.Rule)
		}
	}
	c.Text(track.W+2, 0, style, text)
}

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
