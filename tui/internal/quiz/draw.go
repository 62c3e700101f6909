package quiz

import (
	"fmt"

	"github.com/frontier/frontier/tui/internal/paint"
	"github.com/frontier/frontier/tui/internal/setup"
	"github.com/frontier/frontier/tui/internal/ui"
)

// The widths of the question's box beside the board.
const (
	leastQuestion = 38
	mostQuestion  = 64
)

func (s *screen) Draw(c ui.Canvas) {
	f := s.fixture
	c.Header([]string{"quiz", s.quiz.title, setup.Place(f.Layout.Name, f.Layout.Source), f.Edition()}, s.status())
	body := c.Sub(0, 1, c.W, c.H-1)
	switch q := s.current(); {
	case s.problem != nil:
		body.Inset(1, 1).Paragraph(0, ui.Failure, s.problem.Error()+". Press o to choose something else.")
	case len(s.quiz.questions) == 0:
		body.Inset(1, 1).Paragraph(0, ui.Plain, "Setting the questions…")
	case q == nil:
		s.drawScore(body.Center(min(body.W, 100), min(body.H, len(s.attempts)+6)))
	default:
		s.drawQuestion(body, q)
	}
}

func (s *screen) drawQuestion(c ui.Canvas, q *question) {
	const sayLines = 4
	boxes := c.Sub(0, 0, c.W, c.H-sayLines)
	if scene := q.board(s.choice); scene.Width > 0 && c.W >= 2*leastQuestion {
		board := paint.Board{Title: "Board", Scene: &scene}
		width, _ := board.Beside(c.Theme, c.W-leastQuestion, c.W, boxes.H)
		width = min(max(width+4, c.W-mostQuestion), c.W-leastQuestion)
		width = board.WithLegend(boxes.Sub(0, 0, width, boxes.H), c.W-leastQuestion)
		board.Draw(boxes.Sub(0, 0, width, boxes.H))
		boxes = boxes.Sub(width, 0, c.W-width, boxes.H)
	}
	inside := boxes.Box(fmt.Sprintf("Question %d", s.at+1)).Inset(1, 0)
	y := inside.Paragraph(inside.Paragraph(0, ui.Strong, q.ask), ui.Plain, q.given)
	if y+len(q.rows)+5 <= inside.H {
		y++
	}
	y = s.drawTable(inside, y, q)
	s.drawAnswer(inside.Sub(0, min(y+1, inside.H-1), inside.W, 2), q)

	say := c.Sub(1, boxes.H, c.W-2, sayLines)
	switch {
	case s.answered() && s.attempts[s.at].right:
		say.Paragraph(0, ui.Plain, "✓ Right. "+s.attempts[s.at].explanation)
		say.Text(0, 0, ui.Success, "✓ Right.")
	case s.answered():
		say.Paragraph(0, ui.Plain, "✗ Wrong. "+s.attempts[s.at].explanation)
		say.Text(0, 0, ui.Failure, "✗ Wrong.")
	case s.typingError != nil:
		say.Paragraph(0, ui.Failure, "That is no answer yet: "+s.typingError.Error()+".")
	case q.conventions != "":
		say.Paragraph(0, ui.Quiet, "Conventions: "+q.conventions+".")
	}
}

// drawTable draws the question's numbers from line y on, and returns the line after them.
func (s *screen) drawTable(c ui.Canvas, y int, q *question) int {
	widths := make([]int, len(q.rows[0]))
	for _, row := range append([][]string{q.head}, q.rows...) {
		for i, cell := range row {
			widths[i] = max(widths[i], c.Width(cell))
		}
	}
	const markWidth, gap = 2, 2
	room := c.W - markWidth
	for _, width := range widths[1:] {
		room -= gap + width
	}
	widths[0] = min(widths[0], room)
	drawRow := func(line ui.Canvas, row []string, style ui.Style) {
		x := markWidth + widths[0]
		line.Sub(markWidth, 0, widths[0], 1).Text(0, 0, style, row[0])
		for i, cell := range row[1:] {
			x += gap + widths[i+1]
			line.Right(x, 0, style, cell)
		}
	}
	if q.head != nil {
		drawRow(c.Row(y), q.head, ui.Quiet)
		y++
	}
	first := 0
	if q.form == byRow {
		first = ui.Window(0, s.choice, max(1, c.H-y), len(q.rows))
	}
	for i := first; i < len(q.rows); i, y = i+1, y+1 {
		style := ui.Plain
		if q.form == byRow {
			style = s.drawChoice(c.Row(y), q, i)
		}
		drawRow(c.Row(y), q.rows[i], style)
	}
	return y
}

// drawChoice marks a line as one of the answers to choose from, and returns the style of its text.
// A click selects it, and another gives it.
func (s *screen) drawChoice(line ui.Canvas, q *question, choice int) ui.Style {
	style, mark := ui.Plain, ""
	if choice == s.choice {
		line.Fill(ui.Plain.On(ui.Selection))
		style, mark = ui.Strong, "▸"
	}
	if right, _ := q.mark(float64(choice)); s.answered() && right {
		style, mark = ui.Success, "✓"
	} else if s.answered() && choice == s.choice {
		style, mark = ui.Failure, "✗"
	}
	line.Text(0, 0, style, mark)
	line.OnSelect(func() {
		if !s.answered() && choice == s.choice {
			s.answer(float64(choice))
		} else if !s.answered() {
			s.choice = choice
		}
	})
	return style
}

func (s *screen) drawAnswer(c ui.Canvas, q *question) {
	switch {
	case q.form == byYesNo:
		for choice, text := range []string{yes: "yes, it is cut", no: "no, it is searched"} {
			c.Text(2, choice, s.drawChoice(c.Row(choice), q, choice), text)
		}
	case q.form == byNumber && s.answered():
		c.Text(c.Text(0, 0, ui.Quiet, "Your answer: "), 0, ui.Strong, q.write(s.attempts[s.at].given))
	case q.form == byNumber:
		c.Text(c.Text(c.Text(0, 0, ui.Heading, "Your answer: "), 0, ui.Strong, s.typed), 0, ui.Heading, "▏")
	}
}

func (s *screen) drawScore(c ui.Canvas) {
	inside := c.Box("Your score").Inset(1, 0)
	inside.Text(0, 0, ui.Strong, fmt.Sprintf("%d of %d right, on seed %d.", s.score(), len(s.attempts), s.fixture.Setup.Seed))
	list := inside.Sub(0, 2, inside.W, inside.H-3)
	for i, a := range s.attempts {
		q, line := s.quiz.questions[i], list.Row(i)
		style := ui.Success
		mark := "✓"
		answer := q.write(a.given)
		if !a.right {
			style = ui.Failure
			mark = "✗"
			answer = q.write(q.answer) + ", not " + answer
		}
		line.Text(0, 0, style, mark)
		line.Sub(0, 0, line.Right(line.W, 0, ui.Plain, answer)-2, 1).Text(2, 0, ui.Quiet, fmt.Sprintf("%d. %s", i+1, q.ask))
		line.OnSelect(func() { s.show(i) })
	}
	if more := len(s.attempts) - list.H; more > 0 {
		inside.Text(0, inside.H-1, ui.Quiet, fmt.Sprintf("and %d more", more))
	}
}
