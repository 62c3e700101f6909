package grading

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/frontier/frontier/experiments"
	"github.com/frontier/frontier/experiments/internal/roster"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

// The statuses of a student whose files were all found. Any other has the roster's, such as "missing".
const (
	Graded    = "graded"
	Undecided = "undecided" // a criterion has no mark, for a cause that is not the student's
)

// Grades are a class's marks.
type Grades struct {
	Rubric   experiments.Rubric
	Folder   string
	Students []*Grade
	Warnings []string

	job *Job
}

// Most returns the points of all criteria.
func (g *Grades) Most() (points float64) {
	for _, c := range g.Rubric.Criteria {
		points += c.Weight
	}
	return round(points)
}

// Grade is one student's marks.
type Grade struct {
	Student, ID  string
	FileName     string // for a file of this student's own, without an extension; no other has the same
	Status, Note string
	Marks        []Mark // one for each criterion
	Total        float64
	HasTotal     bool // every criterion has a mark

	student *roster.Student
}

// Key is the same for one submission, whatever the roster calls its student.
func (g *Grade) Key() string { return g.student.Key }

// Mark is the points for one criterion.
type Mark struct {
	Points float64
	// Undecided says why there are no points, not even 0. It is empty if there are.
	Undecided string
	Losses    []Loss

	note string // for the teacher
}

// Loss is one reason for which points were lost. A student may be shown all its exported fields.
type Loss struct {
	Points float64
	// Fault names it in a few words, which are the same for all students who have it.
	Fault   string
	IsLack  bool   // there was no file to run
	Case    string // such as "On small, against greedy" or "In hidden case 2"
	Reason  string
	Detail  string // lines to be shown as they are, such as a traceback
	Guess   string
	Board   string
	Command string

	file  string       // that is due
	setup *games.Setup // whose agent is "" at the student's seat
	step  int          // -1 for a game that is to be watched
	words []string     // of a command in the project's folder
}

func round(points float64) float64 { return math.Round(points*100) / 100 }

func (j *Job) markAll() *Grades {
	g := &Grades{Rubric: j.Rubric, Folder: j.folder, job: j}
	taken := map[string]bool{}
	for _, s := range j.class.Students {
		grade := j.markStudent(s)
		for n := 2; taken[strings.ToLower(grade.FileName)]; n++ {
			grade.FileName = fmt.Sprintf("%s-%d", s.FileName(), n)
		}
		taken[strings.ToLower(grade.FileName)] = true
		g.Students = append(g.Students, grade)
	}
	return g
}

func (j *Job) markStudent(s *roster.Student) *Grade {
	g := &Grade{Student: s.Name, ID: s.ID, FileName: s.FileName(), Status: string(s.Status()), HasTotal: true, student: s}
	if s.Status() == roster.Entered {
		g.Status = Graded
	}
	notes := []string{s.Reason()}
	earned := map[string][]float64{} // by each criterion in each case
	for _, c := range j.Rubric.Criteria {
		m := j.mark(s, c, earned)
		m.Points = round(m.Points)
		if m.Undecided != "" {
			m = Mark{Undecided: m.Undecided, note: m.Undecided}
			g.HasTotal = false
		}
		if !strings.Contains(strings.Join(notes, "; "), m.note) {
			notes = append(notes, m.note)
		}
		g.Total = round(g.Total + m.Points)
		g.Marks = append(g.Marks, m)
	}
	if !g.HasTotal && !s.Status().NeedsTeacher() {
		g.Status = Undecided
	}
	g.Note = strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), "; ")
	return g
}

func (j *Job) mark(s *roster.Student, c experiments.Criterion, earned map[string][]float64) Mark {
	agents := []roster.Agent{j.agentFor(s, c.File)}
	if c.Measure == experiments.ByAutograder {
		agents = s.Agents
	}
	for _, a := range agents {
		switch {
		case a.Status.NeedsTeacher():
			return Mark{Undecided: a.Reason}
		case a.Status != roster.Entered && slices.ContainsFunc(agents, func(other roster.Agent) bool { return other.Status == roster.Entered }):
			return Mark{Undecided: "the autograder needs every file; add the handout's " + a.Due + " to the submission"}
		case a.Status != roster.Entered:
			reason := "Your submission cannot be run: " + a.Reason + "."
			return Mark{Losses: []Loss{{Points: c.Weight, Fault: "no " + cmp.Or(a.Due, "agent") + " to run", IsLack: true, Reason: reason}}}
		}
	}
	if c.PlaysGames() {
		return j.markGames(s, c, earned)
	}
	return j.markTasks(s, c)
}

// markTasks marks a check, which earns all or nothing, or an autograder's questions.
func (j *Job) markTasks(s *roster.Student, c experiments.Criterion) (m Mark) {
	for i, t := range j.tasksOf(s, c) {
		v := j.verdicts[t.key].on(c.Checks)
		m.Undecided = cmp.Or(m.Undecided, v.Undecided)
		most := c.Weight
		got := 0.0
		switch {
		case c.Measure == experiments.ByAutograder && j.mostOf(c) > 0:
			scale := c.Weight / j.mostOf(c)
			most = scale * j.most[c.Questions[i]]
			got = scale * v.Points
		case v.Faults == nil:
			got = most
		}
		m.Points += got
		for _, f := range v.Faults {
			m.Undecided = cmp.Or(m.Undecided, lackedLibrary(f.Fact+f.Detail))
			m.note = cmp.Or(m.note, lackedModule(f.Fact))
			m.Losses = append(m.Losses, Loss{
				Points: (most - got) / float64(len(v.Faults)), Fault: f.name(c),
				Reason: input.WithoutFolders(f.Fact), Detail: input.WithoutFolders(f.Detail), Guess: f.Guess, Board: f.Board, Command: f.Command,
				file: c.File, setup: f.Setup, step: f.At, words: f.Words,
			})
		}
	}
	return m
}

// name is what a class's report calls the fault.
func (f fault) name(c experiments.Criterion) string {
	cause := strings.ReplaceAll(f.Cause, "-", " ")
	if cause == "" || f.Check == c.Name {
		return cmp.Or(cause, f.Check)
	}
	return f.Check + " (" + cause + ")"
}

var missingModule = regexp.MustCompile(`No module named '(\w{1,40})`)

// libraries are the packages that courses allow. A Python that lacks one is the teacher's gap, and not the student's.
var libraries = []string{"numpy", "scipy", "pandas", "matplotlib", "sklearn", "torch", "tensorflow", "keras", "networkx", "numba", "joblib", "pygame", "tqdm"}

// lackedModule names the module for want of which something failed, if that is why.
func lackedModule(message string) string {
	missing := missingModule.FindStringSubmatch(message)
	if missing == nil {
		return ""
	}
	return "it imports " + missing[1] + ", which is neither handed in nor installed"
}

// lackedLibrary says what to install, if a failure was for want of one of the libraries.
func lackedLibrary(message string) string {
	missing := missingModule.FindStringSubmatch(message)
	if missing == nil || !slices.Contains(libraries, missing[1]) {
		return ""
	}
	return "it needs " + missing[1] + ", which this Python lacks; install it, or name another with --python"
}
