// Package quiz asks a student to predict an algorithm's next step, and explains each
// answer with the numbers. Its questions come from the recordings of any game.
package quiz

import (
	"strconv"
	"strings"

	"github.com/frontier/frontier/games/scene"
)

// mostRows is the most lines of a question's table, so that it fits any screen.
const mostRows = 8

// form says how a question is answered.
type form int

const (
	byRow    form = iota // with the index of a row of its table
	byYesNo              // with yes or no
	byNumber             // with a number
)

// The answers to a question of yes or no.
const (
	yes = iota
	no
)

// question is one moment of a recording. It holds all the numbers that the answer needs.
type question struct {
	topic   string // questions are drawn evenly from the topics
	trivial bool   // it can hardly be got wrong, and is asked only for want of others
	step    int    // whose outcome it asks for, numbered through the game

	ask, given  string
	conventions string
	head        []string
	rows        [][]string
	form        form

	// answer is a right one, and reason says why. If grade is set it accepts others too,
	// and says what is particular to the answer given.
	answer float64
	reason string
	grade  func(given float64) (right bool, remark string)

	// board shows the moment, with a row selected if the answer is one.
	board func(row int) scene.Scene
}

// mark says whether an answer is right, and why.
func (q *question) mark(given float64) (right bool, explanation string) {
	if q.grade == nil {
		return given == q.answer, q.reason
	}
	right, remark := q.grade(given)
	return right, strings.TrimSpace(remark + " " + q.reason)
}

// asShown returns a number as it reads in a table, where it is rounded.
func asShown(x float64, write func(float64) string) float64 {
	if shown, err := strconv.ParseFloat(write(x), 64); err == nil {
		return shown
	}
	return x
}
