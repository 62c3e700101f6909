package reports

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/experiments/grading"
	"github.com/frontier/frontier/experiments/sheet"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// The files of a folder of grades.
const (
	GradesFile     = "grades.csv"
	ClassReport    = "report.html"
	FeedbackFolder = "feedback"
	GradescopeFile = "results.json"
	rubricFile     = "rubric.toml"
)

// CheckGradesFolder returns what [SaveGrades] would refuse about a folder. It lets a caller find out before the games.
func CheckGradesFolder(dir string, forGradescope bool) error {
	_, err := openGrades(dir)
	if err != nil {
		return err
	}
	results := filepath.Join(dir, GradescopeFile)
	if forGradescope && len(input.Head(results)) > 0 && !sheet.IsRemembered(results) {
		return notOurs(results)
	}
	return checkOurs(filepath.Join(dir, ClassReport), HTML)
}

func openGrades(dir string) (*sheet.Table, error) {
	table, err := sheet.Open(filepath.Join(dir, GradesFile), []string{"student", "id"})
	if err == nil && !table.IsOurs() && (table.Now.Column("total") < 0 || !input.IsFolder(filepath.Join(dir, FeedbackFolder))) {
		err = notOurs(table.Path)
	}
	return table, err
}

// SaveGrades writes the grade sheet, a page of feedback for each student and the class's report. It returns
// a warning for everything typed into an earlier version that it has had to move.
func SaveGrades(g *grading.Grades, forGradescope bool) (warnings []string, err error) {
	if err := CheckGradesFolder(g.Folder, forGradescope); err != nil {
		return nil, err
	}
	t := target{warn: func(warning string) { warnings = append(warnings, warning) }}
	table, err := openGrades(g.Folder)
	if err == nil {
		err = t.tell(table.Save(gradeSheet(g), sheet.Options{CRLF: true, Identities: xslices.Map(g.Students, (*grading.Grade).Key)}))
	}
	if err == nil {
		err = t.saveFeedback(g)
	}
	if err == nil {
		err = t.savePage(filepath.Join(g.Folder, ClassReport), "class", newClassPage(g))
	}
	if err == nil {
		err = t.saveGradescope(g, forGradescope)
	}
	rubric := filepath.Join(g.Folder, rubricFile)
	if err == nil && g.Rubric.Path == "" && (!input.Exists(rubric) || sheet.IsRemembered(rubric)) {
		err = t.tell(sheet.WriteFile(rubric, []byte(g.Rubric.Text)))
	}
	return warnings, err
}

func pointsText(points float64) string { return strconv.FormatFloat(points, 'f', -1, 64) }

// markText is empty for a mark that is undecided.
func markText(points float64, decided bool) string {
	if !decided {
		return ""
	}
	return pointsText(points)
}

func gradeSheet(g *grading.Grades) sheet.Sheet {
	s := sheet.Sheet{Header: []string{"student", "id", "status"}}
	for _, c := range g.Rubric.Criteria {
		s.Header = append(s.Header, escapeFormula(c.Name))
	}
	s.Header = append(s.Header, "total", "note")
	for _, student := range g.Students {
		row := []string{escapeFormula(student.Student), escapeFormula(student.ID), student.Status}
		for _, m := range student.Marks {
			row = append(row, markText(m.Points, m.Undecided == ""))
		}
		s.Rows = append(s.Rows, append(row, markText(student.Total, student.HasTotal), escapeFormula(student.Note)))
	}
	return s
}

// saveFeedback writes each student's page, and removes those of students who have left the class.
func (t target) saveFeedback(g *grading.Grades) error {
	folder := filepath.Join(g.Folder, FeedbackFolder)
	current := map[string]bool{}
	for _, student := range g.Students {
		current[student.FileName+".html"] = true
	}
	entries, _ := os.ReadDir(folder) // there is none at first
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if current[entry.Name()] || !sheet.IsRemembered(path) {
			continue
		}
		err := t.tell(sheet.Remove(path))
		if err != nil {
			return err
		}
	}
	for _, student := range g.Students {
		err := t.savePage(filepath.Join(folder, student.FileName+".html"), "feedback", newFeedbackPage(g, student))
		if err != nil {
			return err
		}
	}
	return nil
}

func (t target) savePage(path, name string, data any) error {
	var page bytes.Buffer
	err := checkOurs(path, HTML)
	if err == nil {
		err = gradePages().ExecuteTemplate(&page, name, data)
	}
	if err != nil {
		return err
	}
	return t.tell(sheet.WriteFile(path, page.Bytes()))
}

// gradescopeResults is the results.json of a Gradescope autograder.
type gradescopeResults struct {
	Score  float64          `json:"score"`
	Output string           `json:"output,omitempty"`
	Tests  []gradescopeTest `json:"tests"`
}

type gradescopeTest struct {
	Name       string   `json:"name"`
	Score      *float64 `json:"score,omitempty"`
	MaxScore   *float64 `json:"max_score,omitempty"`
	Output     string   `json:"output"`
	Visibility string   `json:"visibility,omitempty"`
}

// newGradescopeTest gives an undecided mark no score, and hides it from the student. Gradescope requires
// a total even then, but shows a student none while a test is hidden.
func newGradescopeTest(c experiments.Criterion, m grading.Mark) gradescopeTest {
	test := gradescopeTest{Name: c.Name, Output: markAsText(m)}
	if m.Undecided != "" {
		test.Visibility = "hidden"
		return test
	}
	test.Score = &m.Points
	test.MaxScore = &c.Weight
	return test
}

// saveGradescope writes the only student's results if they are wanted, and otherwise removes earlier ones.
func (t target) saveGradescope(g *grading.Grades, wanted bool) error {
	path := filepath.Join(g.Folder, GradescopeFile)
	if !wanted && sheet.IsRemembered(path) {
		return t.tell(sheet.Remove(path))
	}
	if !wanted {
		return nil
	}
	student := g.Students[0]
	results := gradescopeResults{Score: student.Total, Output: student.Note}
	if !student.HasTotal {
		results.Output = "This is not the whole mark yet: " + student.Note
		t.warn(path + " has only the points so far as its score: " + student.Note)
	}
	for i, c := range g.Rubric.Criteria {
		results.Tests = append(results.Tests, newGradescopeTest(c, student.Marks[i]))
	}
	data, err := json.MarshalIndent(results, "", "  ")
	if err != nil {
		return err
	}
	return t.tell(sheet.WriteFile(path, append(data, '\n')))
}

func markAsText(m grading.Mark) string {
	if m.Undecided != "" {
		return "Not marked yet: " + m.Undecided + "."
	}
	var parts []string
	for _, loss := range m.Losses {
		lines := []string{fmt.Sprintf("-%s  %s", lostText(loss), LossText(loss)), loss.Detail, loss.Board}
		if loss.Guess != "" {
			lines = append(lines, "Likely cause: "+loss.Guess)
		}
		if loss.Command != "" {
			lines = append(lines, "See it: "+loss.Command)
		}
		parts = append(parts, joined("\n", lines...))
	}
	if parts == nil {
		return "Full marks."
	}
	return strings.Join(parts, "\n\n")
}

// LossText says in a sentence where and why points were lost.
func LossText(loss grading.Loss) string { return plain(joined(": ", loss.Case, loss.Reason)) }

func lostText(loss grading.Loss) string { return pointsText(math.Round(loss.Points*100) / 100) }

// GradesTable returns a row for each student, with the total and perhaps each criterion's points.
func GradesTable(g *grading.Grades, withCriteria bool) []Column {
	t := tableBuilder[*grading.Grade]{rows: g.Students}
	t.words("Student", func(s *grading.Grade) string { return plain(s.Student) })
	t.namesRow()
	if slices.ContainsFunc(g.Students, func(s *grading.Grade) bool { return s.ID != "" && s.ID != s.Student }) {
		t.words("ID", func(s *grading.Grade) string { return plain(s.ID) })
	}
	t.words("Status", func(s *grading.Grade) string { return s.Status })
	t.numbers("Total/"+pointsText(g.Most()), func(s *grading.Grade) (string, float64) { return markText(s.Total, s.HasTotal), s.Total })
	if withCriteria {
		for i, c := range g.Rubric.Criteria {
			t.numbers(plain(c.Name), func(s *grading.Grade) (string, float64) {
				return markText(s.Marks[i].Points, s.Marks[i].Undecided == ""), s.Marks[i].Points
			})
		}
	}
	return t.columns
}
