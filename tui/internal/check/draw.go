package check

import (
	"strings"

	"github.com/frontier/frontier/experiments/check"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/tui/internal/paint"
	"github.com/frontier/frontier/tui/internal/ui"
)

const listWidth = 23

var verdictStyles = map[games.Verdict]ui.Style{games.Passed: ui.Success, games.Faulty: ui.Failure, games.Noted: ui.Warning, games.Skipped: ui.Quiet}

func (s *screen) Draw(c ui.Canvas) {
	body := c.Sub(0, 1, c.W, c.H-1)
	switch {
	case s.report != nil:
		c.Header([]string{"check", s.report.Title()}, "")
		s.drawList(body.Sub(0, 0, listWidth, body.H).Box("Checks"))
		rest := body.Sub(listWidth, 0, body.W-listWidth, body.H)
		if s.finding() != nil {
			s.drawFinding(rest, s.finding())
		} else if s.report.Audit != nil {
			drawPlot(rest.Box("h against the true cost").Inset(1, 0), s.report.Audit)
		}
	case s.problem != nil:
		c.Header([]string{"check", s.game.Info().Name}, "")
		body.Box("It cannot be checked").Inset(1, 0).Paragraph(0, ui.Failure, s.problem.Error())
	case s.folder != "":
		c.Header([]string{"check", s.game.Info().Name, s.folder}, "working")
		body.Box("Checking").Inset(1, 0).Paragraph(0, ui.Plain, "This runs the course's tests on all that you have written, which can take a minute or more.")
	default:
		c.Header([]string{"check", s.game.Info().Name, strings.Join(s.request.Setup.Agents, ""), s.request.Heuristic}, "working")
		body.Box("Checking").Inset(1, 0).Paragraph(0, ui.Plain, "This takes a few seconds, and seldom more than fifteen. A puzzle's solver has its full time for each board.")
	}
	s.prompt.Draw(c)
}

func (s *screen) drawList(list ui.Canvas) {
	for i := range s.rows() {
		row, style := list.Row(i), ui.Plain
		if i == s.at {
			style = row.Highlight()
		}
		if i == len(s.report.Findings) {
			row.Text(2, 0, style, "the plot")
		} else {
			f := s.report.Findings[i]
			row.Text(2, 0, style, f.Check)
			row.Right(row.W-1, 0, verdictStyles[f.Verdict], string(f.Verdict))
		}
		row.OnSelect(func() { s.show(i) })
	}
	style := ui.Success
	if s.report.Faults > 0 {
		style = ui.Failure
	} else if s.report.Inconclusive() {
		style = ui.Warning
	}
	list.Inset(2, 0).Paragraph(s.rows()+1, style, s.report.Summary())
}

// drawFinding paints the board below the text if there is room, and else writes it out within the text.
func (s *screen) drawFinding(area ui.Canvas, f *games.Finding) {
	type line struct {
		style ui.Style
		text  string
	}
	compose := func(board string) (lines []line) {
		add := func(heading string, style ui.Style, texts ...string) {
			if strings.Join(texts, "") == "" {
				return
			}
			if heading != "" {
				lines = append(lines, line{ui.Heading, heading})
			}
			for _, text := range texts {
				lines = append(lines, line{style, text})
			}
			lines = append(lines, line{})
		}
		width := area.W - 4
		add("Seen", ui.Plain, area.Wrap(f.Fact, width)...)
		add("", ui.Strong, strings.Split(strings.TrimRight(board, "\n"), "\n")...)
		add("Guess", ui.Warning, area.Wrap(f.Guess, width)...)
		add("", ui.Quiet, area.Wrap(f.Detail, width)...)
		if f.Command != "" {
			add("", ui.Quiet, area.Wrap("$ "+f.Command, width)...)
		}
		return lines[:max(0, len(lines)-1)]
	}
	lines := compose("")
	if room := area.H - len(lines) - 2; f.Scene != nil && (room >= f.Scene.Height+2 && f.Board != "" || room >= 10 && f.Board == "") {
		paint.Board{Title: "Board", Scene: f.Scene}.Draw(area.Sub(0, area.H-room, area.W, room))
		area = area.Sub(0, 0, area.W, area.H-room)
	} else {
		lines = compose(f.Board)
	}
	inside := area.Box(f.Check).Inset(1, 0)
	s.scroll = max(0, min(s.scroll, len(lines)-inside.H))
	for y, l := range lines[s.scroll:] {
		inside.Text(0, y, l.style, l.text)
	}
	if s.scroll+inside.H < len(lines) {
		area.Right(area.W-2, area.H-1, ui.Quiet, " pgdn for more ")
	}
	area.OnScroll(func(by int) { s.scroll += by })
}

var markStyles = map[rune]ui.Style{check.Admissible: {Fg: ui.Series(0)}, check.TooHigh: ui.Failure, check.Perfect: ui.Quiet}

func drawPlot(c ui.Canvas, a *games.Audit) {
	for y, line := range check.Plot(a, c.W, c.H) {
		c.Text(0, y, ui.Plain, line)
		if axis := strings.Index(line, "|"); axis >= 0 {
			for x, mark := range line[axis+1:] {
				c.Set(axis+1+x, y, mark, markStyles[mark])
			}
		}
	}
}
