package grading

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/experiments/internal/roster"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

// defaultQuestionTime is the time for one of an autograder's questions, with its prerequisites.
const defaultQuestionTime = 5 * time.Minute

// readAssignment completes the rubric from the teacher's copy of the project.
func (j *Job) readAssignment() error {
	r := &j.Rubric
	i := slices.IndexFunc(j.catalog, func(game games.Game) bool {
		_, autogrades := game.(games.Autograder)
		return autogrades
	})
	if i < 0 || r.Autograder == "" {
		return input.At(cmp.Or(r.Path, r.Name), 0, `name your own copy of the project, as in autograder = "search", or pass --autograder`)
	}
	j.game = j.catalog[i]
	a, err := j.game.(games.Autograder).Assignment(r.Autograder)
	if err != nil {
		return input.Errorf("%v; --autograder names your own copy of the project", err)
	}
	if !strings.EqualFold(r.Game, a.Project) {
		return input.At(r.Autograder, 0, "this folder holds the project %s, and the rubric's game is %s", a.Project, r.Game)
	}
	project, err := roster.FolderFiles(r.Autograder, j.folder, j.submissions)
	if err != nil {
		return err
	}
	j.project = &project
	j.projectFiles = a.Files
	if r.Files == nil {
		r.Files = a.Files
	}
	j.most = map[string]float64{}
	var all []string
	for _, q := range a.Questions {
		j.most[q.Name] = q.Points
		all = append(all, q.Name)
	}
	given := r.Criteria
	r.Criteria = nil
	for _, c := range given {
		criteria, err := j.completeCriterion(c, all)
		if err != nil {
			return err
		}
		r.Criteria = append(r.Criteria, criteria...)
	}
	return nil
}

// completeCriterion fills in a criterion's questions and weight. One that has neither becomes one for each question.
func (j *Job) completeCriterion(c experiments.Criterion, all []string) (criteria []experiments.Criterion, err error) {
	if c.Measure != experiments.ByAutograder {
		return nil, j.Rubric.Refuse(c, "a project is marked by its autograder alone")
	}
	if c.Questions == nil && c.Weight == 0 {
		for _, question := range all {
			c.Name = question
			c.Questions = []string{question}
			c.Weight = j.most[question]
			criteria = append(criteria, c)
		}
		return criteria, nil
	}
	if c.Questions == nil {
		c.Questions = all
	}
	for _, question := range c.Questions {
		if !slices.Contains(all, question) {
			return nil, j.Rubric.Refuse(c, "%v", input.Unknown("question", question, all))
		}
	}
	c.Weight = cmp.Or(c.Weight, j.mostOf(c))
	return []experiments.Criterion{c}, nil
}

// mostOf returns the points that the autograder has for a criterion's questions.
func (j *Job) mostOf(c experiments.Criterion) (points float64) {
	for _, question := range c.Questions {
		points += j.most[question]
	}
	return points
}

func (j *Job) autograderTask(s *roster.Student, c experiments.Criterion, question string) task {
	limit := cmp.Or(c.Cases.TimeLimit, defaultQuestionTime)
	parts := []string{"autograder", j.project.Digest, question, limit.String()}
	for _, a := range s.Agents {
		parts = append(parts, a.Due, s.Identity(a))
	}
	return task{j.taskKey(parts...), func(ctx context.Context) verdict {
		copied, err := j.copyProject(s)
		if err != nil {
			return verdict{Undecided: err.Error(), isTransient: true}
		}
		defer copied.Remove()
		graded, err := j.game.(games.Autograder).Autograde(ctx, copied.Base, question, limit)
		if err != nil {
			return verdict{Undecided: question + ": " + firstLine(copied.Hide(err.Error())), isTransient: true}
		}
		v := verdict{Points: graded.Points}
		if graded.Why.Verdict == games.Faulty {
			f := fault{Finding: graded.Why, Words: graded.Command}
			if graded.Command != nil {
				f.Command = input.ShellLine(slices.Concat([]string{"frontier", "step", "--", "python"}, graded.Command[1:]))
			}
			v.add(f, copied)
		}
		return v
	}}
}

// copyProject makes a private copy of the teacher's project, with a student's files in place of those that are due.
// The student's own modules come along, but never replace one of the teacher's files.
func (j *Job) copyProject(s *roster.Student) (*roster.Copy, error) {
	copied, err := j.project.NewCopy()
	if err != nil {
		return nil, err
	}
	err = overlay(copied.Base, s, j.projectFiles)
	if err != nil {
		copied.Remove()
		return nil, err
	}
	return copied, nil
}

func overlay(project string, s *roster.Student, spellings []string) error {
	for _, a := range s.Agents {
		name := a.Due
		i := slices.IndexFunc(spellings, func(file string) bool { return strings.EqualFold(file, name) })
		if i >= 0 {
			name = spellings[i]
		}
		err := roster.CopyFile(s.Path(a), filepath.Join(project, name))
		if err != nil {
			return err
		}
	}
	for _, a := range s.Agents {
		own := roster.Files{Base: filepath.Dir(s.Path(a)), Only: []string{}}
		for _, name := range roster.UsedBy(s.Path(a)) {
			_, err := os.Lstat(filepath.Join(project, name))
			if err != nil {
				own.Only = append(own.Only, name)
			}
		}
		err := own.CopyTo(project, nil)
		if err != nil {
			return err
		}
	}
	return nil
}
