package lens

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// Percent writes a probability in whole percent, and never a positive one as 0.
func Percent(p float64) string {
	if p > 0 && p < 0.005 {
		return "<1%"
	}
	return fmt.Sprintf("%.0f%%", 100*p)
}

func oneDecimal(x float64) string { return text.Number(math.Round(10*x) / 10) }

// Line tells what led to a position. A step is named for its last event.
func (r *MatrixRecording) Line(position int, _ bool) Line {
	r.mu.Lock()
	defer r.mu.Unlock()
	position = r.clamp(position)
	e := r.events[position-1]
	v := r.view(position)
	row, column := v.Actions[0][v.Current[0]], v.Actions[1][v.Current[1]]
	value := Field{"value", Finite(e.Value)}
	depth := Field{"depth", e.Depth}
	solution := []Field{value, {"max", v.mix(0)}, {"min", v.mix(1)}, depth}
	switch {
	case row.Chosen:
		say := fmt.Sprintf("%s draws %s from its mix, with probability %s.", v.Players[0], row.Label, Percent(row.P))
		if row.P > 0.9999 {
			say = fmt.Sprintf("%s plays %s, and has no need to mix.", v.Players[0], row.Label)
		}
		promise := "Whatever " + v.Players[1] + " does, that is worth at least"
		if v.forecastShare > 0 {
			promise = "If " + v.Players[1] + " keeps to the forecast, that is worth"
		}
		say = fmt.Sprintf("%s %s %s on average, looking %s ahead.", say, promise, oneDecimal(e.Value), text.Plural(e.Depth, "turn"))
		return Line{"decide", say, append(solution, Field{"action", row.Label})}
	case e.Stage == adversarial.MatrixBegun:
		return Line{"round", v.explainRound(), []Field{depth, {"rows", len(v.Actions[0])}, {"columns", len(v.Actions[1])}}}
	case e.Stage == adversarial.MatrixValued:
		how := "the position is worth"
		if e.Depth > 1 {
			how = "the position is a matrix game of its own, worth"
		}
		say := fmt.Sprintf("If %s plays %s and %s %s, %s %s to %[1]s.", v.Players[0], row.Label, v.Players[1], column.Label, how, oneDecimal(e.Value))
		return Line{"leaf", say, []Field{value, {"row", row.Label}, {"column", column.Label}, depth}}
	case e.Stage == adversarial.MatrixSolved:
		return Line{"solve", fmt.Sprintf("The moves in play have the value %s: %s, and %s.", oneDecimal(e.Value), v.explainMix(0), v.explainMix(1)), solution}
	case e.Stage == adversarial.MatrixReplied:
		reply := v.Actions[e.Player][v.Current[e.Player]].Label
		say := fmt.Sprintf("Against %s's mix, the best of %s's %s is %s, which %s %s: ", v.Players[e.Player^1], v.Players[e.Player],
			text.Plural(len(v.Actions[e.Player]), "move"), reply, [...]string{"gets", "holds " + v.Players[0] + " to"}[e.Player], oneDecimal(e.Value))
		better := [...]string{"more", "less"}[e.Player] + " than the value " + oneDecimal(v.Value) + " of the moves in play"
		if e.Joins {
			say += better + ", so it comes into play."
		} else {
			say += "no " + better + "."
		}
		return Line{"reply", say, []Field{value, {"action", reply}, {"joins", e.Joins}, depth}}
	case e.Stage == adversarial.MatrixSettled:
		return Line{"equilibrium", fmt.Sprintf("Best replies were added until neither side had a better one%s. This equilibrium took %s of the %s payoffs: %s, and %s.",
			v.explainCheck(), text.Count(v.Known), text.Count(len(v.Actions[0])*len(v.Actions[1])), v.explainMix(0), v.explainMix(1)), solution}
	}
	return Line{"stop", "The budget has run out, so the last finished round decides.", []Field{depth}}
}

// explainCheck returns the clause by which an equilibrium can be checked, with the sum of its likeliest row if
// that is short. Against a forecast a column may well give less than the value, so there is none.
func (v MatrixView) explainCheck() string {
	const mostTerms = 3
	if v.forecastShare > 0 {
		return ""
	}
	var terms []string
	for j, column := range v.Actions[1] {
		payoff, _ := v.Payoff(v.Current[0], j)
		if column.P > 0 {
			terms = append(terms, Percent(column.P)+" × "+oneDecimal(payoff))
		}
	}
	value := oneDecimal(v.Value)
	if len(terms) > 1 && len(terms) <= mostTerms {
		value = strings.Join(terms, " + ") + " = " + value
	}
	return ": against the other's mix no row gets more than " + value + ", and no column gives less"
}

func (v MatrixView) explainRound() string {
	rows, columns := len(v.Actions[0]), len(v.Actions[1])
	if v.Depth > 1 {
		return fmt.Sprintf("The search starts again, looking %s ahead, with %s of %s and %d of %s.", text.Plural(v.Depth, "turn"), text.Plural(rows, "move"), v.Players[0], columns, v.Players[1])
	}
	say := fmt.Sprintf("Both move at once: %s picks one of %s and %s one of %s. The search begins with one of each in play.",
		v.Players[0], text.Plural(rows, "row"), v.Players[1], text.Plural(columns, "column"))
	if v.forecastShare > 0 {
		say += fmt.Sprintf(" A forecast fixes %s of %s's mix.", Percent(v.forecastShare), v.Players[1])
	}
	return say
}

// mix returns a player's probabilities by label.
func (v MatrixView) mix(player int) map[string]float64 {
	mix := map[string]float64{}
	for _, a := range v.Actions[player] {
		if a.P > 0 {
			mix[a.Label] = a.P
		}
	}
	return mix
}

func (v MatrixView) explainMix(player int) string {
	played := xslices.Filter(v.Actions[player], func(a MatrixAction) bool { return a.P != 0 })
	if len(played) == 1 {
		return v.Players[player] + " plays " + played[0].Label
	}
	slices.SortStableFunc(played, func(a, b MatrixAction) int { return cmp.Compare(b.P, a.P) })
	shares := xslices.Map(played, func(a MatrixAction) string { return Percent(a.P) })
	return fmt.Sprintf("%s mixes %d moves (%s)", v.Players[player], len(played), strings.Join(shares, ", "))
}
