package lab

import (
	"cmp"
	"errors"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/tui/internal/ui"
)

// nextQuestionMsg opens the menu's next prompt, once the last has closed.
type nextQuestionMsg struct {
	of  *menu
	ask func() tea.Cmd
}

func (m *menu) gradeEntry() entry {
	return entry{verb: "grade", Row: ui.Row{
		Label: "Grade a class", Value: "from its download, by a rubric", Quiet: true, Choose: m.askRubric,
		Help: "Marks every submission in a download from Moodle, Canvas or GitHub Classroom. It writes a grade sheet, feedback for each student and a report.",
	}}
}

func (m *menu) askRubric() tea.Cmd {
	names := experiments.RubricNames()
	hint := "A .toml file, or one of: " + strings.Join(names, ", ") + "."
	m.prompt.Ask("Rubric", hint, cmp.Or(m.grading.rubric, "pacman-search"), func(text string) (tea.Cmd, error) {
		m.grading.rubric = ui.TypedPath(text)
		rubric, err := experiments.FindRubric(m.grading.rubric, "")
		if err != nil {
			return nil, err
		}
		if rubric.UsesAutograder() && rubric.Path == "" {
			return ui.Send(nextQuestionMsg{m, m.askAutograder}), nil
		}
		m.grading.autograder = ""
		return ui.Send(nextQuestionMsg{m, m.askSubmissions}), nil
	})
	return nil
}

func (m *menu) askAutograder() tea.Cmd {
	m.prompt.Ask("Your copy of the project", "The folder whose autograder.py and tests give the marks.", cmp.Or(m.grading.autograder, "."), func(text string) (tea.Cmd, error) {
		m.grading.autograder = ui.TypedPath(text)
		if !input.IsFolder(m.grading.autograder) {
			return nil, errors.New("there is no such folder")
		}
		return ui.Send(nextQuestionMsg{m, m.askSubmissions}), nil
	})
	return nil
}

func (m *menu) askSubmissions() tea.Cmd {
	m.prompt.Ask("Submissions", "The download as it came: a zip or a folder.", m.grading.submissions, func(text string) (tea.Cmd, error) {
		m.grading.submissions = ui.TypedPath(text)
		if text == "" || !input.Exists(m.grading.submissions) {
			return nil, errors.New("there is no such file or folder")
		}
		return ui.Open(newGradesScreen(m.lab, m.grading)), nil
	})
	return nil
}
