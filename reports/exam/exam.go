// Package exam sets the questions of a written exam on a graph, a game tree or a hidden Markov model.
// It marks whole answers up to their first mistake, and writes sheets with their worked solutions.
//
// Its names are exported to cross Frontier's own layers. They are unsupported for other programs, and may change in any release.
package exam

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/xslices"
	"github.com/frontier/frontier/reports/diagram"
)

// Sheet is one student's exam.
type Sheet struct {
	Seed      int64
	Questions []*Question
}

// Question is one problem, with the form in which it is answered.
type Question struct {
	Title string
	// Fixture plays the problem with the algorithm that is asked about.
	Fixture *games.Fixture
	// Task says what to do and by which conventions. Given holds in text all that Board shows.
	Task, Given []Block
	Board       scene.Scene
	Form        Form
	Solution    []Block

	figure, solvedFigure func() diagram.Drawing
	givenByFigure        bool // a page with the figure needs no Given
	mark                 func(answers []string) (Verdict, error)

	trivial bool // it can be answered without understanding the algorithm
	work    int  // in proportion to what a student has to work out
	variant int  // which of the kinds of answer it has, where a generator should give each as often
}

// Block is a paragraph or a table.
type Block struct {
	Text string
	Head []string
	Rows [][]string
}

// Form is a table with blanks.
type Form struct {
	Columns []string // the headings over the blanks that are not Wide
	Rows    []string
	Fields  []Field // in the order in which they are filled in
}

// Field is one blank of a form.
type Field struct {
	Row, Column int    // the column may be Wide
	Hint        string // on how to type the answer
	Answer      string // a right one
}

// Wide is the column of a blank that has its row to itself.
const Wide = -1

// add appends a field to the last row, and returns its index.
func (f *Form) add(column int, hint, answer string) int {
	f.Fields = append(f.Fields, Field{Row: len(f.Rows) - 1, Column: column, Hint: hint, Answer: answer})
	return len(f.Fields) - 1
}

// Mark is what has become of one field.
type Mark uint8

// The marks. Whatever the algorithm does after the first mistake is not marked.
const (
	Unmarked Mark = iota
	Right
	Wrong
)

// Verdict is the marking of an answer.
type Verdict struct {
	Marks []Mark // by field
	// Good counts the items that are right before the first mistake, out of Total.
	Good, Total int
	// Explanation is of the first mistake, or else a remark on the right answer.
	Explanation string
	// Fixture and Step show the first mistake, or else the end, in the stepper. Its search breaks ties as the answer did.
	Fixture *games.Fixture
	Step    int
}

// Right reports whether the answer has no mistake.
func (v Verdict) Right() bool { return !slices.Contains(v.Marks, Wrong) }

// Unreadable says that what is in a field is no answer yet, and so no mistake.
type Unreadable struct {
	Field  int
	Reason string
}

func (u *Unreadable) Error() string { return u.Reason }

// Mark marks an answer, which has a text for each field of the form. Its only error is an *Unreadable.
func (q *Question) Mark(answers []string) (Verdict, error) {
	tidy := xslices.Map(answers, func(answer string) string { return strings.TrimSpace(norm.NFC.String(answer)) })
	return q.mark(tidy)
}

// check is one item of an answer. A field may have several.
type check struct {
	field   int
	step    int    // of the stepper
	mistake string // its explanation; empty if the item is right
	free    bool   // it earns nothing, as that a leaf is rightly not listed
}

// verdict goes through checks, which are in the order of the algorithm, up to the first mistake.
func (q *Question) verdict(checks []check, ifRight string) Verdict {
	v := Verdict{Marks: make([]Mark, len(q.Form.Fields)), Explanation: ifRight, Fixture: q.Fixture}
	first := slices.IndexFunc(checks, func(c check) bool { return c.mistake != "" })
	for i, c := range checks {
		if !c.free {
			v.Total++
		}
		switch {
		case first < 0 || i < first:
			v.Marks[c.field] = Right
			v.Step = c.step
			v.Good = v.Total
		case i == first:
			v.Marks[c.field] = Wrong
			v.Step = c.step
			v.Explanation = c.mistake
			v.Total = max(v.Total, v.Good+1)
		case v.Marks[c.field] == Right: // only a part of it has been checked
			v.Marks[c.field] = Unmarked
		}
	}
	return v
}
