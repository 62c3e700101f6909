package lab

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/frontier/frontier/experiments/grading"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/reports"
	"github.com/frontier/frontier/tui/internal/ui"
)

func (s *gradesScreen) Draw(c ui.Canvas) {
	title, place := filepath.Base(s.request.rubric), ""
	if s.grades != nil {
		title = reports.GradesTitle(s.grades)
		place = text.Plural(len(s.grades.Students), "student")
	}
	c.Header([]string{"Lab", "grades", title}, place)
	switch {
	case s.running:
		s.drawProgress(c)
	case s.problem != nil:
		drawProblem(c, "The class cannot be graded", explain(s.problem), "Once that is put right, press space to try again.")
	default:
		s.drawStudents(c.Sub(0, 1, c.W, c.H-1))
	}
}

func (s *gradesScreen) drawProgress(c ui.Canvas) {
	inside := c.Center(min(c.W, 64), 7).Box("Grading").Inset(2, 1)
	now := s.stage.Load()
	if now == nil {
		inside.Text(0, 0, ui.Plain, "Reading the submissions…")
		return
	}
	inside.Text(0, 0, ui.Strong, fmt.Sprintf("%s: %s of %s", text.Capital(now.name), text.Count(now.Done), text.Count(now.Total)))
	done := inside.W * now.Done / max(now.Total, 1)
	x := inside.Text(0, 1, ui.Heading, strings.Repeat("█", done))
	inside.Text(x, 1, ui.Quiet, strings.Repeat("░", max(0, inside.W-done)))
	inside.Text(0, 2, ui.Quiet, "You may leave: what is done is saved.")
}

func (s *gradesScreen) drawStudents(c ui.Canvas) {
	const detailHeight = 7
	used := s.table.draw(c.Sub(0, 0, c.W, c.H-max(detailHeight, c.H/3)), "Grades")
	below := c.Sub(1, used, c.W-2, c.H)
	last, style := "Written in "+s.grades.Folder+": grades.csv, feedback/, report.html", ui.Quiet
	if s.note != "" {
		last, style = s.note, ui.Warning
	}
	top := below.H - len(c.Wrap(last, below.W))
	drawLosses(below.Sub(0, 0, below.W, top), s.grades, s.selected())
	below.Paragraph(top, style, last)
}

// drawLosses lists why a student lost points.
func drawLosses(c ui.Canvas, grades *grading.Grades, student *grading.Grade) {
	y := 0
	if student.Note != "" {
		y = c.Paragraph(0, ui.Warning, student.Student+": "+student.Note+".")
	}
	if student.HasTotal && student.Total >= grades.Most() {
		c.Text(0, y, ui.Success, "✓ Full marks.")
	}
	for i, m := range student.Marks {
		if len(m.Losses) == 0 || m.Losses[0].IsLack {
			continue
		}
		criterion := grades.Rubric.Criteria[i]
		x := c.Text(0, y, ui.Strong, fmt.Sprintf("%s %s/%s  ", criterion.Name, text.Number(m.Points), text.Number(criterion.Weight)))
		reason := reports.LossText(m.Losses[0])
		if len(m.Losses) > 1 {
			reason += fmt.Sprintf(" (and %d more)", len(m.Losses)-1)
		}
		y += c.Sub(x, y, c.W-x, c.H).Paragraph(0, ui.Plain, reason)
	}
}
