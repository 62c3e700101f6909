package quiz

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
)

var players = [...]string{adversarial.Max: "MAX", adversarial.Min: "MIN", adversarial.Chance: "chance"}

// askTree asks of each finished node what it backs up, and after each move that could bring a cut whether it does.
func askTree(recording *lens.TreeRecording) (questions []*question) {
	search := recording.View(lens.TreeQuery{Position: 1, Selected: trace.None}).Search
	for position := 1; position < recording.Len() && !search.Samples; position++ {
		var q *question
		switch e := recording.Event(position); {
		case e.Kind == trace.Return:
			q = askValue(recording, e)
		case e.Kind == trace.Backup && search.Prunes:
			q = askCut(recording, position, search.Strict)
		}
		if q != nil {
			questions = append(questions, q)
		}
	}
	return questions
}

func treeBoard(recording *lens.TreeRecording, position int, node int32) func(int) scene.Scene {
	return func(int) scene.Scene { return recording.View(lens.TreeQuery{Position: position, Selected: node}).Scene }
}

func nameOf(n lens.TreeHistory) string {
	if n.Parent == trace.None {
		return "the root"
	}
	return n.Label
}

// askValue asks for the value of a node whose moves are all valued or cut. The board
// shows it just before the last value has reached it.
func askValue(recording *lens.TreeRecording, finished trace.Event) *question {
	n := recording.Node(finished.Node)
	q := &question{
		topic: "value", form: byNumber, step: recording.StepAt(n.Valued), answer: finished.A, head: []string{"move", "value"},
		ask: "What value backs up from " + nameOf(n) + "?", given: "It is a " + players[n.Player] + " node, with these moves.",
	}
	var values []float64
	var terms []string
	byHand, last := 0.0, 0
	for child := n.First; child < n.End && recording.Node(child).BackedUp > 0; child++ {
		move := recording.Node(child)
		value := recording.Event(move.BackedUp).A
		row, term := []string{move.Label, text.Number(value)}, text.Number(value)
		if n.Player == adversarial.Chance {
			row = append(row, text.Number(move.Probability))
			term = text.Number(move.Probability) + " × " + term
			byHand += asShown(move.Probability, text.Number) * asShown(value, text.Number)
		}
		q.rows = append(q.rows, row)
		values = append(values, value)
		terms = append(terms, term)
		last = move.BackedUp
	}
	if len(values) < 2 || len(values) > mostRows || math.IsInf(finished.A, 0) {
		return nil
	}
	if cut := int(n.End-n.First) - len(values); cut > 0 {
		q.given += " It has " + text.Plural(cut, "more move") + ", cut."
	}
	q.trivial = slices.Min(values) == slices.Max(values)
	q.board = treeBoard(recording, last-1, finished.Node)
	list := strings.Join(terms, ", ")
	value := text.Number(finished.A)
	opposite := math.NaN()
	switch n.Player {
	case adversarial.Max:
		q.reason = fmt.Sprintf("MAX takes the highest of %s, which is %s.", list, value)
		opposite = slices.Min(values)
		byHand = finished.A
	case adversarial.Min:
		q.reason = fmt.Sprintf("MIN takes the lowest of %s, which is %s.", list, value)
		opposite = slices.Max(values)
		byHand = finished.A
	default:
		q.head = append(q.head, "p")
		q.given += " Two decimals will do."
		q.reason = fmt.Sprintf("Chance weighs each value by its probability: %s = %s.", strings.Join(terms, " + "), value)
	}
	q.grade = func(given float64) (bool, string) {
		near := func(x float64) bool {
			return text.Number(given) == text.Number(x) || n.Player == adversarial.Chance && math.Abs(given-x) < 0.00501
		}
		if right := near(finished.A) || near(byHand); right || !near(opposite) {
			return right, ""
		}
		return false, fmt.Sprintf("%s is what %s would take.", text.Number(given), players[1-n.Player])
	}
	return q
}

// askCut asks whether the value that has just reached a node cuts its other moves.
func askCut(recording *lens.TreeRecording, position int, strict bool) *question {
	backup := recording.Event(position)
	n, next := recording.Node(backup.Parent), recording.Event(position+1)
	if n.Player == adversarial.Chance || backup.Node == n.End-1 || next.Kind == trace.Stop {
		return nil
	}
	window := recording.Event(n.Entered)
	move := recording.Node(backup.Node + 1).Label
	cut := next.Kind == trace.Cut
	bound := window.B
	sign := "β"
	rival := "MIN"
	relation := [...]string{"<", "≥", "≤", ">"}
	if n.Player == adversarial.Min {
		bound = window.A
		sign = "α"
		rival = "MAX"
		relation = [...]string{">", "≤", "≥", "<"}
	}
	q := &question{
		topic: "no cut", trivial: math.IsInf(bound, 0), form: byYesNo, answer: no, step: recording.StepAt(position + 1), board: treeBoard(recording, position, backup.Parent),
		ask: fmt.Sprintf("At %s, is the next move, %s, cut?", nameOf(n), move), given: fmt.Sprintf("It is a %s node, and %s has just been valued.", players[n.Player], recording.Node(backup.Node).Label),
		rows: [][]string{{"its value so far", text.Number(backup.B)}, {"α from above", text.Number(window.A)}, {"β from above", text.Number(window.B)}},
	}
	which := 0
	if strict {
		which = 2
	}
	if cut {
		q.topic, q.answer, which = "cut", yes, which+1
	}
	q.reason = fmt.Sprintf("A %s node is held against %s, what %s has elsewhere: %s %s %s = %s", players[n.Player], sign, rival, text.Number(backup.B), relation[which], sign, text.Number(bound))
	if cut {
		q.reason += fmt.Sprintf(", so %s will not come here, and %s is cut.", rival, move)
	} else {
		q.reason += fmt.Sprintf(", so %s may still matter, and is searched.", move)
	}
	switch {
	case backup.B != bound:
	case strict:
		q.reason += " This search does not cut on equality."
	default:
		q.reason += " This search cuts on equality."
	}
	return q
}
