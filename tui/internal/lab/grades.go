package lab

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/experiments/grading"
	"github.com/frontier/frontier/reports"
	"github.com/frontier/frontier/tui/internal/play"
	"github.com/frontier/frontier/tui/internal/stepper"
	"github.com/frontier/frontier/tui/internal/ui"
)

var (
	studentKey     = ui.Bind("↑/↓", "student", "down", "up")
	failureKey     = ui.Bind("enter", "open the failing case", "enter")
	classReportKey = ui.Bind("o", "report", "o")
	regradeKey     = ui.Bind("space", "grade again", " ")
)

// gradeRequest is what was typed to grade a class.
type gradeRequest struct{ rubric, submissions, autograder string }

// gradesScreen grades a class, and then lists its students.
type gradesScreen struct {
	lab
	request gradeRequest
	ctx     context.Context
	stop    context.CancelFunc
	working sync.WaitGroup

	running bool
	stage   atomic.Pointer[stage]
	grades  *grading.Grades
	table   table
	problem error
	note    string
}

// stage is the part of the grading that is under way.
type stage struct {
	name string
	experiments.Progress
}

type (
	gradedMsg struct {
		of       *gradesScreen
		grades   *grading.Grades
		warnings []string
		err      error
	}
	gradingTickMsg struct{ of *gradesScreen }
)

func newGradesScreen(l lab, request gradeRequest) *gradesScreen {
	s := &gradesScreen{lab: l, request: request}
	s.copies = new(copies)
	s.ctx, s.stop = context.WithCancel(context.Background())
	return s
}

func (s *gradesScreen) Init() tea.Cmd {
	s.running = true
	s.problem = nil
	s.stage.Store(nil)
	done := make(chan gradedMsg, 1)
	s.working.Go(func() { done <- s.grade() })
	return tea.Batch(func() tea.Msg { return <-done }, s.tick())
}

// Close stops the grading, and waits until what is done is on disk.
func (s *gradesScreen) Close() {
	s.stop()
	s.working.Wait()
	s.copies.removeAll()
}

func (s *gradesScreen) tick() tea.Cmd {
	return tea.Tick(pollInterval, func(time.Time) tea.Msg { return gradingTickMsg{s} })
}

func (s *gradesScreen) grade() (msg gradedMsg) {
	msg.of = s
	rubric, err := experiments.FindRubric(s.request.rubric, "")
	if s.request.autograder != "" {
		rubric.Autograder = s.request.autograder
	}
	dir := grading.DefaultFolder(rubric)
	if err == nil {
		err = reports.CheckGradesFolder(dir, false)
	}
	var job *grading.Job
	if err == nil {
		job, err = grading.Prepare(s.catalog, grading.Request{Rubric: rubric, Submissions: s.request.submissions, Folder: dir})
	}
	if err == nil {
		msg.grades, err = job.Run(s.ctx, grading.Settings{Stage: func(name string) func(experiments.Progress) {
			return func(p experiments.Progress) { s.stage.Store(&stage{name, p}) }
		}})
	}
	if err == nil {
		msg.warnings, err = reports.SaveGrades(msg.grades, false)
	}
	msg.err = err
	return msg
}

func (s *gradesScreen) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case gradingTickMsg:
		if msg.of == s && s.running {
			return s.tick()
		}
	case gradedMsg:
		if msg.of == s {
			s.show(msg)
		}
	case watchFailedMsg:
		if msg.from == s {
			s.note = "Cannot open it: " + explain(msg.err)
		}
	case tea.KeyMsg:
		return s.press(msg)
	}
	return nil
}

func (s *gradesScreen) show(msg gradedMsg) {
	s.running = false
	s.problem = msg.err
	s.grades = nil
	if msg.err != nil {
		return
	}
	s.grades = msg.grades
	s.note = strings.Join(append(msg.grades.Warnings, msg.warnings...), "; ")
	s.table.setColumns(reports.GradesTable(msg.grades, true))
}

func (s *gradesScreen) selected() *grading.Grade { return s.grades.Students[s.table.at] }

func (s *gradesScreen) press(k tea.KeyMsg) tea.Cmd {
	s.note = ""
	switch {
	case s.running:
	case key.Matches(k, regradeKey):
		return s.Init()
	case s.grades == nil:
	case key.Matches(k, failureKey):
		return s.openFailure(s.grades, s.selected())
	case key.Matches(k, classReportKey):
		path := absolute(filepath.Join(s.grades.Folder, reports.ClassReport))
		s.note = "Asked your browser to open " + path
		return func() tea.Msg {
			if s.browse(path) != nil {
				return watchFailedMsg{s, errors.New("no browser starts here; the report is " + path)}
			}
			return nil
		}
	default:
		s.table.press(k)
	}
	return nil
}

func (s *gradesScreen) openFailure(grades *grading.Grades, student *grading.Grade) tea.Cmd {
	return func() tea.Msg {
		failing, err := grades.Open(student)
		if err != nil {
			return watchFailedMsg{s, err}
		}
		s.copies.add(failing.Remove)
		if failing.Step < 0 {
			return ui.Open(play.New(failing.Fixture))()
		}
		return ui.Open(stepper.New(failing.Fixture, failing.Step))()
	}
}

func (s *gradesScreen) Keys() ui.Keys {
	listed := !s.running && s.grades != nil
	return ui.Keys{
		About: "Each student's files are marked by the rubric, in private copies. All that is done is saved, so grading again plays only what has changed. " +
			"Where a student's file cannot be told, name it in roster.csv and grade again.",
		Main: []key.Binding{ui.When(listed, studentKey), ui.When(listed, failureKey), ui.When(listed, classReportKey), ui.When(!s.running, regradeKey)},
		More: []key.Binding{ui.When(listed, rowsKey), ui.When(listed, endsKey)},
	}
}
