// Package grading marks a class's submissions by a rubric. The games are experiments, so a run
// can be stopped, resumed and sharded, and a resubmission costs only its own games.
package grading

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/experiments/internal/roster"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/external"
	"github.com/frontier/frontier/layouts/input"
	"github.com/frontier/frontier/layouts/xslices"
)

// Request asks for a class to be graded.
type Request struct {
	Rubric      experiments.Rubric
	Submissions string // a folder or an archive
	Folder      string // for the results
	// Single says that Submissions is one student's, whatever it looks like.
	Single bool
}

// Settings say how a class is graded. None of them changes a mark.
type Settings struct {
	Jobs  int // as for experiments.Settings, like the next two
	Shard experiments.Shard
	Retry bool
	// Stage, if set, is called as each part of the work begins. What it returns is told of that part's progress.
	Stage func(name string) func(experiments.Progress)
}

// Job is a checked Request, with its class read.
type Job struct {
	// Rubric is complete: it has the autograder's files, and a criterion for each of its questions.
	Rubric experiments.Rubric
	// Warnings names the students who cannot be marked as they are.
	Warnings []string

	catalog      games.Catalog
	game         games.Game
	folder       string
	submissions  string
	class        *roster.Class
	sets         []*gameSet
	setOf        map[string]*gameSet // by the criterion's name
	project      *roster.Files       // the teacher's, if there is an autograder
	projectFiles []string            // those of its files that students edit
	most         map[string]float64  // the points of each of its questions
	verdicts     map[string]verdict  // of the tasks, by their keys
	runtime      string
}

// DefaultFolder returns the folder in which a rubric's grades are kept if none is named.
func DefaultFolder(r experiments.Rubric) string { return filepath.Join("results", r.Name+"-grades") }

// Prepare checks a request and reads the class. It writes nothing but what it unpacks.
func Prepare(catalog games.Catalog, q Request) (*Job, error) {
	j := &Job{Rubric: q.Rubric, catalog: catalog, folder: q.Folder, submissions: q.Submissions, setOf: map[string]*gameSet{}, class: roster.New(q.Folder)}
	if input.IsFile(filepath.Join(q.Folder, "plan.json")) {
		return nil, input.Errorf("%s holds an experiment, and no grades; use another folder (--out)", q.Folder)
	}
	for _, step := range []func() error{j.findGame, j.planGames} {
		err := step()
		if err != nil {
			return nil, err
		}
	}
	rules := j.rosterRules()
	rules.Single = q.Single
	_, err := j.class.Add(q.Submissions, rules)
	if err != nil {
		return nil, err
	}
	j.class.AddAbsent(rules)
	j.Warnings = j.class.Warnings
	for _, s := range j.class.Students {
		if s.Status().NeedsTeacher() && s.Status() != roster.Skipped {
			j.Warnings = append(j.Warnings, s.Name+" cannot be marked: "+s.Reason())
		}
	}
	return j, nil
}

func (j *Job) findGame() (err error) {
	if j.Rubric.UsesAutograder() {
		return j.readAssignment()
	}
	j.game, err = j.catalog.Find(j.Rubric.Game)
	if err != nil {
		return err
	}
	_, hasEditions := j.game.(games.EditionFinder)
	switch {
	case j.game.Info().Courses == nil:
		return input.Errorf("%s takes no students' programs, so there is nothing to grade", j.Rubric.Game)
	case hasEditions && (j.Rubric.Edition == "" || j.Rubric.Edition == games.AutoEdition):
		return input.At(j.Rubric.Path, 0, `all students must play by the same year's rules; add a line such as edition = "2025", or pass --edition`)
	case !hasEditions && j.Rubric.Edition != "":
		return input.Errorf("%s is the same in every year; leave the edition out", j.Rubric.Game)
	}
	return nil
}

func (j *Job) rosterRules() roster.Rules {
	var rules roster.Rules
	if j.project == nil {
		rules = experiments.RosterRules(j.game, j.typicalMatch())
	}
	rules.Due = j.Rubric.Files
	rules.Usual = nil
	rules.Samples = j.Rubric.Samples
	rules.Independent = true
	own := []string{j.Rubric.Path, j.Rubric.Autograder}
	for _, set := range j.sets {
		own = slices.Concat(own, set.spec.Versus, set.spec.Opponents, set.paths())
	}
	for _, path := range xslices.Filter(own, input.Exists) {
		path, _ = filepath.Abs(path) // without a working directory nothing runs
		rules.Ignore = append(rules.Ignore, path)
	}
	return rules
}

// Run plays what the folder lacks, and marks everybody. After one shard of several it returns no grades.
func (j *Job) Run(ctx context.Context, settings Settings) (*Grades, error) {
	if settings.Stage == nil {
		settings.Stage = func(string) func(experiments.Progress) { return func(experiments.Progress) {} }
	}
	j.runtime = external.Runtime(ctx, games.Program{Path: j.folder})
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case j.runtime == "":
		return nil, errors.New("no Python can be started; install Python 3.6 or later, or name one with --python")
	}
	unlock, err := experiments.Lock(within(j.folder, settings.Shard))
	if err != nil {
		return nil, err
	}
	defer unlock()
	warnings, err := j.class.Save()
	if err != nil {
		return nil, err
	}
	for _, set := range j.sets {
		err := j.playReferences(ctx, set, settings)
		if err != nil {
			return nil, err
		}
	}
	for _, set := range j.sets {
		err := j.playStudents(ctx, set, settings)
		if err != nil {
			return nil, err
		}
	}
	err = j.runTasks(ctx, settings)
	if err != nil || settings.Shard.Count > 0 {
		return nil, err
	}
	grades := j.markAll()
	grades.Warnings = warnings
	return grades, nil
}

// within returns the folder in which a shard keeps its part of another's results.
func within(folder string, shard experiments.Shard) string {
	if shard.Count == 0 {
		return folder
	}
	return filepath.Join(folder, shard.Folder())
}

// agentFor returns a student's agent for one of the files that are due.
func (j *Job) agentFor(s *roster.Student, file string) roster.Agent {
	return s.Agents[max(slices.Index(j.Rubric.Files, file), 0)]
}
