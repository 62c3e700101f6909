package cs188

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/text"
)

// studentCode matches the line of projectParams.py that lists the files which the autograder loads.
var studentCode = regexp.MustCompile(`(?m)^STUDENT_CODE_DEFAULT\s*=\s*["']([^"']+)["']`)

// Assignment describes the folder's project, with the points that its tests give.
func (f *Folder) Assignment() (games.Assignment, error) {
	if f.Flaw != "" {
		return games.Assignment{}, f.Err()
	}
	a := games.Assignment{Project: "cs188-" + string(f.Project)}
	a.Files = f.present(projects[slices.IndexFunc(projects, func(p projectFiles) bool { return p.project == f.Project })].student)
	listed := studentCode.FindStringSubmatch(f.source(f.File("projectParams.py")))
	if listed != nil {
		for _, name := range f.present(strings.Fields(strings.ReplaceAll(listed[1], ",", " "))) {
			if !slices.Contains(a.Files, name) {
				a.Files = append(a.Files, name)
			}
		}
	}
	names, err := f.Questions()
	if err != nil {
		return a, err
	}
	for _, name := range names {
		file := filepath.Join(f.Path, f.File("test_cases"), name, "CONFIG")
		config, err := ReadTestFile(file)
		if err != nil {
			return a, err
		}
		points, err := strconv.ParseFloat(config.Get("max_points"), 64)
		if err != nil {
			return a, input.At(file, 0, "this question has no max_points")
		}
		a.Questions = append(a.Questions, games.Question{Name: name, Points: points})
	}
	return a, nil
}

// Autograde runs the autograder on one question, with its prerequisites.
func (f *Folder) Autograde(ctx context.Context, question string, limit time.Duration) (games.Autograded, error) {
	c := checker{Folder: f}
	var g grading
	err := c.run(ctx, job{Job: "grade", Arguments: []string{"-q", question, c.noGraphicsFlag()}, Question: question}, limit, &g)
	result := games.Autograded{Why: games.Finding{Check: question, Verdict: games.Faulty}}
	_, isStudents := errors.AsType[*games.Quit](err)
	if isStudents && ctx.Err() == nil && games.KindOf(err) != games.Unloaded { // it has ended the process, or taken all its memory
		reason, _, _ := strings.Cut(err.Error(), "\n")
		result.Why.Cause = games.NoAnswer
		result.Why.Fact = "The autograder could not finish: Python " + strings.TrimRight(reason, ".") + "."
		return result, nil
	}
	if err != nil {
		return result, err
	}
	return c.autograded(question, limit, g)
}

// autograded returns the marks of a grading, and why any were lost.
func (c checker) autograded(question string, limit time.Duration, g grading) (games.Autograded, error) {
	result := games.Autograded{Why: games.Finding{Check: question, Verdict: games.Faulty}}
	if g.Marks != nil {
		result.Points = g.Marks.Got
	}
	failed := slices.DeleteFunc(slices.Clone(g.Tests), func(t testRun) bool { return t.Passed })
	own := slices.DeleteFunc(slices.Clone(failed), func(t testRun) bool { return t.question() != question })
	switch {
	case g.Marks != nil && g.Marks.Got >= g.Marks.Most:
		result.Why.Verdict = games.Passed
	case len(own) > 0:
		result.Why.Cause = "fails " + path.Base(own[0].Name)
		result.Why.Fact = fmt.Sprintf("It fails %s, of which the first is %s.", text.Plural(len(own), "test"), path.Base(own[0].Name))
		c.explainFailure(&result.Why, own[0].Failure, limit)
		result.Command = c.testCommand(own[0])
	case g.Marks != nil:
		result.Why.Cause = "low-score"
		result.Why.Fact = "No test fails, but this question gives marks for how well you do."
	case len(failed) > 0:
		result.Why.Cause = "prerequisite"
		result.Why.Fact = fmt.Sprintf("It is marked only once %s passes.", failed[0].question())
		result.Command = c.testCommand(failed[0])
	case g.Failure != nil && (g.Failure.Place != nil || g.Failure.Kind == late || g.Failure.Error == "SystemExit"):
		result.Why.Fact = "The autograder cannot load your files."
		c.explainFailure(&result.Why, g.Failure, limit)
		result.Why.Fact += " " + g.Failure.summary() // no test has begun, so it tells of none
		result.Why.Cause = "cannot-load"
	case g.Failure != nil:
		return result, errors.New("the autograder itself failed: " + g.Failure.summary())
	default:
		return result, errors.New("the autograder printed no mark")
	}
	return result, nil
}

// explainFailure adds what ended a test, if anything did. An error's own text is left out, as it may quote the test.
func (c checker) explainFailure(why *games.Finding, failed *failure, limit time.Duration) {
	if failed == nil {
		return
	}
	why.Cause = failed.Kind
	switch failed.Kind {
	case unwritten:
		why.Fact = failed.Function + " is not written: it calls raiseNotDefined."
	case late:
		why.Fact += fmt.Sprintf(" It was stopped after %v.", limit)
	case endless:
		why.Fact += " It never ends."
	default:
		why.Fact += " It raises " + failed.Error + "."
	}
	if failed.Error == "ModuleNotFoundError" {
		why.Fact += " " + failed.Text + "."
	}
	c.locate(why, failed.Place)
}
