package cs188

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
)

// maxDetailLines is how much of the autograder's output a finding quotes.
const maxDetailLines = 8

// grading is how the autograder ran on one question, with its prerequisites.
type grading struct {
	Tests   []testRun
	Marks   *struct{ Got, Most float64 } // nil if the question was not reached
	Failure *failure                     // of the autograder itself
}

// testRun is how one test ended.
type testRun struct {
	Name, Class string
	Passed      bool
	Seconds     float64 // of the processor
	Messages    []string
	Failure     *failure
}

func (t testRun) question() string { return path.Base(path.Dir(t.Name)) }

func (t testRun) says(words string) bool {
	return strings.Contains(strings.ToLower(strings.Join(t.Messages, "\n")), words)
}

func (t testRun) endedBy(kind string) bool { return t.Failure != nil && t.Failure.Kind == kind }

// isScore reports whether the test has only measured how well a sound solution does.
func (t testRun) isScore() bool {
	return t.Failure == nil && (t.Class == "EvalAgentTest" || t.says("thresholds:") || t.says("resulted in expansion"))
}

// urgency orders failed tests by how much they tell, the most first.
func (t testRun) urgency() int {
	switch {
	case t.endedBy(late):
		return 4
	case t.endedBy(unwritten):
		return 3
	case t.isScore() || t.Class == "GameScoreTest":
		return 2
	case strings.HasPrefix(t.Class, "Graph") || t.Failure != nil:
		return 0
	}
	return 1
}

// question is the finding on one question, before the audits are known.
type question struct {
	finding
	tests   []testRun
	audit   string // the check that looks at the same code, if one does
	crashed bool
	// blamesPlan is set if the test has judged that code by the plan of the student's own search.
	blamesPlan bool
}

func (c checker) grade(ctx context.Context, name string) question {
	limit := c.limit(otherQuestionTime)
	if c.Project == Search {
		limit = c.limit(searchQuestionTime)
	}
	var g grading
	if err := c.run(ctx, job{Job: "grade", Arguments: []string{"-q", name, c.noGraphicsFlag()}, Question: name}, limit, &g); err != nil {
		return question{finding: finding{Finding: lostJob(name, err)}}
	}
	return c.judgeGrading(ctx, name, limit, g)
}

func (c checker) judgeGrading(ctx context.Context, name string, limit time.Duration, g grading) question {
	own := slices.DeleteFunc(slices.Clone(g.Tests), func(t testRun) bool { return t.question() != name })
	failed := slices.DeleteFunc(slices.Clone(own), func(t testRun) bool { return t.Passed })
	f := finding{Finding: games.Finding{Check: name, Verdict: games.Skipped}}
	switch {
	case g.Marks != nil && g.Marks.Got >= g.Marks.Most && len(own) > 0:
		f.Verdict = games.Passed
		f.Fact = fmt.Sprintf("%s, on %s.", g.marks(), text.Plural(len(own), "test"))
		return question{finding: f, tests: own}
	case len(failed) == 0:
		return question{finding: finding{Finding: g.notGraded(f.Finding)}}
	}

	t := slices.MinFunc(failed, func(a, b testRun) int { return cmp.Compare(a.urgency(), b.urgency()) })
	test, _ := c.ReadTest(t.Name) // without it, less is said
	switch {
	case t.endedBy(unwritten):
		f.Cause = unwritten
		f.Fact = t.Failure.Function + " is not written yet: it calls raiseNotDefined"
		if t.Failure.Place != nil {
			f.Fact += ", at " + t.Failure.Place.String()
		}
		f.Fact += "."
	case t.endedBy(late):
		f.Cause = games.OutOfTime
		f.Fact = fmt.Sprintf("It was stopped after %v, in %s, with %s passed. Give it longer with --time-limit.",
			limit, path.Base(t.Name), text.Plural(len(own)-len(failed), "test"))
	case t.isScore():
		f.Verdict = games.Noted
		f.Cause = "low-score"
		f.Fact = fmt.Sprintf("%s. No answer is wrong, but %s gives marks for how well you do.", g.marks(), path.Base(t.Name))
		f.Detail = t.excerpt()
		f.Guess = scoreAdvice(t, test)
		c.offer(&f.Finding, "", c.testCommand(t))
	default:
		f.Verdict = games.Faulty
		f.Fact = fmt.Sprintf("%s. %s %s", g.marks(), path.Base(t.Name), t.outcome())
		if len(failed) > 1 {
			f.Fact += fmt.Sprintf(" In all, %d tests fail.", len(failed))
		}
		c.explain(ctx, &f, t, test)
	}
	searches := slices.Contains([]string{"CornerProblemTest", "CornerHeuristicPacman", "HeuristicGrade"}, t.Class)
	return question{finding: f, tests: own, audit: auditOf(t, test), crashed: t.Failure != nil, blamesPlan: searches}
}

func (g grading) marks() string {
	if g.Marks == nil {
		return "No marks"
	}
	return text.Number(g.Marks.Got) + " of " + text.Number(g.Marks.Most) + " marks"
}

// notGraded explains a question none of whose tests has failed, and that lacks marks all the same.
func (g grading) notGraded(f games.Finding) games.Finding {
	first := slices.IndexFunc(g.Tests, func(t testRun) bool { return !t.Passed })
	switch {
	case g.Failure != nil:
		f.Cause = games.NoAnswer
		f.Fact = "The autograder itself failed, so this edition may be incomplete or unknown to Frontier: " + g.Failure.summary()
		f.Detail = g.Failure.Traceback
	case first >= 0:
		f.Cause = "prerequisite"
		f.Fact = "The autograder runs it only once " + g.Tests[first].question() + " passes."
	default:
		f.Cause = games.NoAnswer
		f.Fact = g.marks() + ", though no test was seen to fail."
	}
	return f
}

// outcome ends a sentence that begins with the test's name.
func (t testRun) outcome() string {
	switch {
	case t.Failure == nil:
		return "fails."
	case t.endedBy(endless):
		return "does not end, though it needs only a moment."
	case t.endedBy(fallsThrough):
		return "reaches the call of raiseNotDefined that is left in " + t.Failure.Function + "."
	}
	return "raises " + t.Failure.summary()
}

// excerpt returns the first of the autograder's complaints, without the diagrams among them.
func (t testRun) excerpt() string {
	var lines []string
	inDiagram := false
	for line := range strings.Lines(strings.Join(t.Messages, "\n")) {
		line = strings.Join(strings.Fields(line), " ")
		inDiagram = line == "graph:" || line == "Tree:" || line == "Grading scheme:" || inDiagram && !strings.HasPrefix(line, "student ")
		isHeading := line == "FAIL: "+t.Name+".test" || strings.HasPrefix(line, "State:")
		if line != "" && !inDiagram && !isHeading && !strings.Contains(line, "rev_") && !strings.HasPrefix(line, "%") {
			lines = append(lines, line)
		}
	}
	if len(lines) > maxDetailLines {
		lines = append(lines[:maxDetailLines], "...")
	}
	return strings.Join(lines, "\n")
}

func (c checker) testCommand(t testRun) []string {
	return c.pythonCommand("autograder.py", "-t", t.Name, c.noGraphicsFlag())
}

// explain adds the likely cause of a failed test, the line where it shows, and the command that shows it.
func (c checker) explain(ctx context.Context, f *finding, t testRun, test Test) {
	c.offer(&f.Finding, "anomaly", c.testCommand(t))
	f.Cause, f.Guess = likelyCause(t, test)
	if t.Failure == nil {
		f.Detail = t.excerpt()
	} else if t.endedBy(crash) {
		f.Detail = t.Failure.Traceback
	}
	f.target = &target{Test: t.Name}
	if t.Failure != nil {
		f.shown = t.Failure.Place
	}
	// A tree test that refuses to evaluate a state has only met the result of an earlier mistake.
	if auditOf(t, test) == "" && (t.Failure == nil || isEarlyEvaluation(t.Failure)) {
		if anomaly := c.firstAnomaly(ctx, t, test, f.Cause); anomaly != nil {
			f.shown = &place{filepath.Base(anomaly.Where.Path), anomaly.Where.Line}
			f.Fact += " " + anomaly.Sentence
		}
	}
}

// auditOf returns the name of the check that audits the code which a test tries, or "".
func auditOf(t testRun, test Test) string {
	switch {
	case t.Class == "CornerProblemTest":
		return cornersCheck
	case strings.HasPrefix(t.Class, "CornerHeuristic") || Fold(test.File.Get("heuristic")) == Fold(cornersSubject.heuristic):
		return cornersSubject.check
	case Fold(test.File.Get("heuristic")) == Fold(foodSubject.heuristic):
		return foodSubject.check
	}
	return ""
}

// faultyAudit returns the audit that shows why the question fails, or nil.
func (q question) faultyAudit(audits []*finding) *finding {
	for _, a := range audits {
		isRelated := a.Check == q.audit || a.Check == cornersCheck && q.audit == cornersSubject.check
		if isRelated && !q.crashed && q.Verdict == games.Faulty && a.Verdict == games.Faulty {
			return a
		}
	}
	return nil
}

// isUnwritten reports whether the question fails only because an audit has found its code to be the handout's placeholder.
func (q question) isUnwritten(audits []*finding) bool {
	return !q.crashed && slices.ContainsFunc(audits, func(a *finding) bool { return a.Check == q.audit && a.Cause == unwritten })
}

// explainedBy returns the question's finding, with what an audit of the same code has shown.
func (q question) explainedBy(audits []*finding) games.Finding {
	f := q.Finding
	if a := q.faultyAudit(audits); a != nil {
		f.Cause = a.Cause
		f.Where = a.Where
		f.Guess = "The finding " + a.Check + ", below, shows why."
		return f
	}
	for _, a := range audits {
		switch {
		case a.Check != q.audit || q.crashed:
		case q.isUnwritten(audits):
			return games.Finding{Check: f.Check, Verdict: games.Skipped, Cause: unwritten, Fact: a.Fact}
		case f.Verdict == games.Faulty && a.Verdict == games.Passed && q.blamesPlan:
			f.Cause = "wrong-search"
			f.Guess = "The check " + a.Check + " finds nothing wrong, so look at the search that this test runs, in search.py."
		}
	}
	return f
}
