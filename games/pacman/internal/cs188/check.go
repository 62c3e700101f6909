package cs188

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/input"
)

// The processor time that each part of a check may take. On two cores, a search project's add up to under 30 s, with searchLocateTime.
const (
	loadTime           = 20 * time.Second
	searchQuestionTime = 12 * time.Second
	otherQuestionTime  = 30 * time.Second
	replayTime         = 3 * time.Second
	auditTime          = 8 * time.Second
	tiesTime           = 4 * time.Second
)

// checker checks one folder.
type checker struct {
	*Folder
	timeLimit time.Duration // for each question and each audit; 0 for the defaults
}

// Check runs the folder's autograder and our audits, and explains what fails. If timeLimit
// is not 0, it is the time for each question and each audit.
func (f *Folder) Check(ctx context.Context, timeLimit time.Duration) ([]games.Finding, error) {
	c := checker{f, timeLimit}
	if f.Flaw != "" {
		return nil, c.refusal()
	}
	names, err := f.Questions()
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, input.At(filepath.Join(f.Path, f.File("test_cases")), 0, "there are no questions in it; copy them from your course's download")
	}
	findings, canRun, err := c.checkLoading(ctx)
	if err != nil || !canRun {
		return findings, err
	}

	var jobs []func()
	questions := make([]question, len(names))
	for i, name := range slices.Backward(names) { // the last take longest
		jobs = append(jobs, func() { questions[i] = c.grade(ctx, name) })
	}
	var corners, cornersHeuristic, foodHeuristic, ties finding
	switch f.Project {
	case Search:
		jobs = append(jobs,
			func() { corners, cornersHeuristic = c.checkCorners(ctx) },
			func() { foodHeuristic = c.audit(ctx, foodSubject) })
	case Multiagent:
		jobs = append(jobs, func() { ties.Finding = c.checkTies(ctx) })
	}
	runAll(jobs)

	audits := slices.DeleteFunc([]*finding{&corners, &cornersHeuristic, &foodHeuristic, &ties}, func(f *finding) bool { return f.Check == "" })
	var own, dependent []*finding
	var tests []testRun
	for i := range questions {
		q := &questions[i]
		tests = append(tests, q.tests...)
		switch {
		case q.audit == "":
			own = append(own, &q.finding)
		case q.faultyAudit(audits) == nil && !q.isUnwritten(audits):
			dependent = append(dependent, &q.finding)
		}
	}
	c.locateAll(ctx, slices.Concat(own, audits, dependent), tests)
	for _, q := range questions {
		findings = append(findings, q.explainedBy(audits))
	}
	for _, audit := range audits {
		findings = append(findings, audit.Finding)
	}
	return findings, ctx.Err()
}

// runAll does jobs in their order, one on each core.
func runAll(jobs []func()) {
	var running sync.WaitGroup
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	for _, job := range jobs {
		cores <- struct{}{}
		running.Go(func() {
			job()
			<-cores
		})
	}
	running.Wait()
}

func (c checker) limit(usual time.Duration) time.Duration { return cmp.Or(c.timeLimit, usual) }

// refusal explains the folder's flaw, and what can be done in spite of it.
func (c checker) refusal() error {
	script := cmp.Or(c.File("autograder.py"), c.File("pacman.py"))
	if c.Flaw == Python2 || script == "" {
		return c.Err()
	}
	return fmt.Errorf("%w. To see the calls of your code, put `frontier step --` before your usual command, such as `python %s`", c.Err(), script)
}

// checkLoading imports the student's files that the autograder or pacman.py would. The autograder cannot run without its own.
func (c checker) checkLoading(ctx context.Context) (findings []games.Finding, canRun bool, err error) {
	graded := c.present(projects[slices.IndexFunc(projects, func(p projectFiles) bool { return p.project == c.Project })].student)
	files := slices.DeleteFunc(slices.Clone(c.Student), func(name string) bool {
		return !slices.Contains(graded, name) && !strings.HasSuffix(name, "gents.py")
	})
	var failures map[string]*failure
	if err := c.run(ctx, job{Job: "load", Files: files}, loadTime, &failures); err != nil {
		return nil, false, err
	}
	canRun = true
	for _, file := range slices.Sorted(maps.Keys(failures)) {
		canRun = canRun && !slices.Contains(graded, file)
		finding := c.loadFinding(file, failures[file])
		// Files that import one another fail at one line.
		same := slices.IndexFunc(findings, func(f games.Finding) bool { return f.Where != "" && f.Where == finding.Where })
		switch {
		case same < 0:
			findings = append(findings, finding)
		case finding.Cause == "agent-not-specified":
			findings[same] = finding
		}
	}
	if findings == nil {
		findings = []games.Finding{{Check: "loads", Verdict: games.Passed, Fact: "Python can import " + strings.Join(files, " and ") + "."}}
	}
	if !canRun {
		findings = append(findings, games.Finding{Check: "questions", Verdict: games.Skipped, Fact: "The autograder cannot run until that is mended."})
	}
	return findings, canRun, nil
}

func (c checker) loadFinding(file string, failed *failure) games.Finding {
	f := games.Finding{Check: "loads", Verdict: games.Faulty, Cause: "cannot-load", Fact: file + " cannot be imported: " + failed.summary()}
	isImportError := failed.Error == "ImportError" || failed.Error == "ModuleNotFoundError"
	switch {
	case failed.Kind == late:
		f.Fact = file + " was still running long after it was imported."
		f.Guess = "Code outside any function runs at each import. Move it into a function."
	case isImportError && strings.HasSuffix(file, "gents.py"):
		f.Cause = "agent-not-specified"
		f.Guess = `pacman.py hides this error, and says that the agent "is not specified in any *Agents.py". ` +
			"Remove the import if you do not use it: an editor may have added it."
	case strings.Contains(failed.Text, "Missing parentheses"):
		f.Guess = "This line is Python 2, and the folder's engine is Python 3."
	}
	c.locate(&f, failed.Place)
	if failed.Place == nil {
		f.Detail = failed.Traceback
	}
	return f
}
