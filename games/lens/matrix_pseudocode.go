package lens

import (
	"fmt"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// matrixListing writes the double oracle method.
func matrixListing() *listing {
	l := &listing{}
	l.add("", 0, "for depth in 1, 2, … up to the limit:")
	l.add("round", 1, "put one row and one column in play")
	l.add("", 1, "while True:")
	l.add("payoff", 2, "work out each payoff that is needed")
	l.add("solve", 2, "v, mixes = solve the moves in play")
	l.add("row", 2, "row = best reply to the column mix")
	l.add("row joins", 2, "if row gets more than v: add it")
	l.add("column", 2, "column = best reply to the row mix")
	l.add("column joins", 2, "if column gives less than v: add it")
	l.add("settled", 2, "if neither was added: break")
	l.add("decide", 0, "draw a move from the row mix")
	return l
}

var matrixSides = [...]string{adversarial.Max: "row", adversarial.Min: "column"}

var matrixLabels = map[adversarial.MatrixStage]string{
	adversarial.MatrixBegun: "round", adversarial.MatrixValued: "payoff", adversarial.MatrixSolved: "solve",
	adversarial.MatrixSettled: "settled", adversarial.MatrixStopped: "decide",
}

// Pseudocode is as for [Scripted].
func (r *MatrixRecording) Pseudocode(position int, _ bool) Pseudocode {
	r.mu.Lock()
	defer r.mu.Unlock()
	position = r.clamp(position)
	e, l := r.events[position-1], matrixListing()
	switch {
	case r.decided > 0 && position > r.decided:
		return l.at("decide")
	case e.Stage == adversarial.MatrixReplied && e.Joins:
		return l.at(matrixSides[e.Player]+" joins", matrixSides[e.Player])
	case e.Stage == adversarial.MatrixReplied:
		return l.at(matrixSides[e.Player])
	}
	return l.at(matrixLabels[e.Stage])
}

// Variables is as for [Scripted].
func (r *MatrixRecording) Variables(position int, _ bool) []Variable {
	r.mu.Lock()
	defer r.mu.Unlock()
	position = r.clamp(position)
	e, v := r.events[position-1], r.view(position)
	inPlay := func(player int) int {
		return xslices.Count(v.Actions[player], func(a MatrixAction) bool { return a.InPlay })
	}
	begun := e.Stage == adversarial.MatrixBegun
	variables := []Variable{
		{Name: "depth", Value: text.Count(v.Depth), Changed: begun},
		{Name: "in play", Value: text.Plural(inPlay(0), "row") + ", " + text.Plural(inPlay(1), "column"), Changed: begun || e.Joins},
	}
	if v.Solved {
		variables = append(variables, Variable{Name: "v", Value: oneDecimal(v.Value), Changed: e.Stage == adversarial.MatrixSolved})
	}
	if e.Stage == adversarial.MatrixReplied {
		reply := fmt.Sprintf("%s, for %s", v.Actions[e.Player][v.Current[e.Player]].Label, oneDecimal(e.Value))
		variables = append(variables, Variable{Name: matrixSides[e.Player], Value: reply, Changed: true})
	}
	return variables
}
