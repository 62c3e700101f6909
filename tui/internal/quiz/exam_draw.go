package quiz

import (
	"cmp"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/reports/exam"
	"github.com/frontier/frontier/tui/internal/paint"
	"github.com/frontier/frontier/tui/internal/setup"
	"github.com/frontier/frontier/tui/internal/ui"
)

// sideBySide is the least width at which the figure and the text are both shown.
const sideBySide = 120

func (s *examScreen) Draw(c ui.Canvas) {
	body := c.Sub(0, 1, c.W, c.H-1)
	seed := fmt.Sprintf("seed %d", s.asked.Seed)
	switch q := s.question(); {
	case s.problem != nil:
		c.Header([]string{"exam"}, seed)
		body.Inset(1, 1).Paragraph(0, ui.Failure, s.problem.Error()+".")
	case s.sheet == nil:
		c.Header([]string{"exam"}, seed)
		body.Inset(1, 1).Paragraph(0, ui.Plain, "Setting the questions…")
	case q == nil:
		c.Header([]string{"exam"}, seed)
		s.drawScore(body.Center(min(body.W, 76), min(body.H, len(s.answers)+4)))
	default:
		c.Header([]string{"exam", q.Title, setup.Place(q.Fixture.Layout.Name, q.Fixture.Layout.Source)},
			fmt.Sprintf("question %d / %d  right %d", s.at+1, len(s.answers), s.score()))
		s.drawQuestion(body, q)
	}
}

func (s *examScreen) drawQuestion(c ui.Canvas, q *exam.Question) {
	if s.pane == solutionPane {
		s.drawText(c, "Worked solution", q.Solution)
		return
	}
	lead, leadStyle, message := s.message(q)
	said := min(len(c.Wrap(lead+message, c.W-2)), c.H/4)
	formRows := min(len(q.Form.Rows), max(3, c.H/4))
	formHeight := formRows + 2 + min(1, len(q.Form.Columns))
	top := c.Sub(0, 0, c.W, c.H-said-formHeight)
	board := paint.Board{Title: "Figure", Scene: &q.Board}
	problem := slices.Concat(q.Task, q.Given)
	textWidth := max(c.W*2/5, widest(c, exam.Lines(q.Given, 0))+4)
	switch {
	case s.pane == figurePane:
		board.Draw(top)
	case c.W >= sideBySide && textWidth <= c.W*2/3:
		s.drawText(top.Sub(0, 0, textWidth, top.H), "Question", problem)
		board.Draw(top.Sub(textWidth, 0, top.W-textWidth, top.H))
	default:
		s.drawText(top, "Question", problem)
	}
	s.drawForm(c.Sub(0, top.H, c.W, formHeight), q)
	say := c.Sub(1, c.H-said, c.W-2, said)
	say.Paragraph(0, ui.Plain, lead+message)
	say.Text(0, 0, leadStyle, lead)
}

func widest(c ui.Canvas, lines []string) (width int) {
	for _, line := range lines {
		width = max(width, c.Width(line))
	}
	return width
}

// message returns what stands beneath the form: a few words in a style, and the rest.
func (s *examScreen) message(q *exam.Question) (lead string, style ui.Style, rest string) {
	switch v := s.answer().verdict; {
	case s.unreadable != nil:
		return "That is no answer yet: " + s.unreadable.Error() + ".", ui.Failure, ""
	case v == nil:
		return text.Capital(q.Form.Fields[s.field].Hint) + ".", ui.Quiet, ""
	case v.Right():
		return "✓ Right. ", ui.Success, v.Explanation
	default:
		return fmt.Sprintf("✗ %d of %d right before the first mistake. ", v.Good, v.Total), ui.Failure, v.Explanation
	}
}

func (s *examScreen) drawText(c ui.Canvas, title string, blocks []exam.Block) {
	inside := c.Box(title).Inset(1, 0)
	lines := exam.Lines(blocks, inside.W)
	s.scroll = max(0, min(s.scroll, len(lines)-inside.H))
	for y, line := range lines[s.scroll:min(len(lines), s.scroll+max(0, inside.H))] {
		inside.Text(0, y, ui.Plain, line)
	}
	if below := len(lines) - s.scroll - inside.H; below > 0 {
		c.Right(c.W-2, c.H-1, ui.Heading, " "+text.Plural(below, "more line")+": pgdn ")
	}
	c.OnWheel(func(lines int) tea.Cmd {
		s.scroll += lines
		return nil
	})
}

func (s *examScreen) drawForm(c ui.Canvas, q *exam.Question) {
	const gap, widestField = 2, 14
	form := q.Form
	inside := c.Box("Your answer").Inset(1, 0)
	left := min(widest(c, form.Rows), inside.W/3) + gap
	width := min(widestField, (inside.W-left)/max(1, len(form.Columns)))
	if form.Columns != nil {
		for column, name := range form.Columns {
			inside.Sub(left+column*width, 0, width-1, 1).Text(2, 0, ui.Quiet, name)
		}
		inside = inside.Sub(0, 1, inside.W, inside.H-1)
	}
	row := form.Fields[s.field].Row
	s.firstRow = ui.Window(s.firstRow, row, max(1, inside.H), len(form.Rows))
	if len(form.Rows) > inside.H {
		c.Right(c.W-2, 0, ui.Quiet, fmt.Sprintf(" row %d / %d ", row+1, len(form.Rows)))
	}
	for i, field := range form.Fields {
		y := field.Row - s.firstRow
		if y < 0 || y >= inside.H {
			continue
		}
		inside.Sub(0, y, left-1, 1).Text(0, 0, ui.Plain, form.Rows[field.Row])
		if field.Column == exam.Wide {
			s.drawField(inside.Sub(left, y, inside.W-left, 1), i)
		} else {
			s.drawField(inside.Sub(left+field.Column*width, y, width-1, 1), i)
		}
	}
}

func (s *examScreen) drawField(c ui.Canvas, field int) {
	a := s.answer()
	style, mark := ui.Strong, ""
	if a.verdict != nil && a.verdict.Marks[field] == exam.Right {
		style, mark = ui.Success, "✓"
	} else if a.verdict != nil && a.verdict.Marks[field] == exam.Wrong {
		style, mark = ui.Failure, "✗"
	}
	c.OnClick(func(int, int) tea.Cmd {
		s.edit(field)
		return nil
	})
	blank := c.Sub(2, 0, c.W-2, 1)
	switch {
	case s.typing && field == s.field:
		mark = cmp.Or(mark, "›")
		blank.Fill(ui.Plain.On(ui.Selection))
		s.drawInput(blank)
	case a.typed[field] == "":
		blank.Text(0, 0, ui.Quiet, "___")
	default:
		blank.Text(0, 0, style, a.typed[field])
	}
	c.Text(0, 0, style, mark)
}

// drawInput draws the text being typed, with as much of it before the cursor as fits.
func (s *examScreen) drawInput(c ui.Canvas) {
	typed := []rune(s.input.Value())
	before, after := typed[:s.input.Position()], typed[s.input.Position():]
	before = before[max(0, len(before)-c.W):]
	for len(before) > 0 && c.Width(string(before))+1 > c.W {
		before = before[1:]
	}
	x := c.Text(0, 0, ui.Strong, string(before))
	x = c.Text(x, 0, ui.Heading, "▏")
	c.Text(x, 0, ui.Strong, string(after))
}

func (s *examScreen) drawScore(c ui.Canvas) {
	inside := c.Box("Your score").Inset(1, 0)
	inside.Text(0, 0, ui.Strong, fmt.Sprintf("%d of %d right at the first try, on seed %d.", s.score(), len(s.answers), s.asked.Seed))
	for i, a := range s.answers {
		style, mark, result := ui.Failure, "✗", "not handed in"
		switch {
		case a.peeked:
			result = "the solution was seen first"
		case a.first == nil:
		case a.first.Right():
			style, mark, result = ui.Success, "✓", "right"
		default:
			result = fmt.Sprintf("%d of %d before the first mistake", a.first.Good, a.first.Total)
		}
		line := inside.Row(i + 2)
		line.Text(0, 0, style, mark)
		line.Sub(0, 0, line.Right(line.W, 0, ui.Plain, result)-2, 1).Text(2, 0, ui.Quiet, fmt.Sprintf("%d. %s", i+1, s.sheet.Questions[i].Title))
		line.OnClick(func(int, int) tea.Cmd {
			s.show(i)
			return nil
		})
	}
}
