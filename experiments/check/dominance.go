package check

import (
	"cmp"
	"fmt"
	"math"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/layouts/text"
)

// Dominance compares two heuristics, at every state where both have a value.
type Dominance struct {
	// Dominant is "first" or "second" for the one that is never lower and somewhere higher,
	// "equal" if they never differ, and "neither" if each is higher somewhere.
	Dominant   string `json:"dominant"`
	Exhaustive bool   `json:"exhaustive"`
	States     int    `json:"states"`
	// Higher says where the first is higher, and where the second is.
	Higher [2]Advantage `json:"higher"`
}

// Advantage counts the states at which one heuristic is higher than another, and shows the nearest to a goal.
type Advantage struct {
	States int    `json:"states"`
	State  string `json:"state,omitempty"`
	Board  string `json:"board,omitempty"`
	// H holds the first heuristic's value there, and the second's. It is left out if one is infinite.
	H []float64 `json:"h,omitempty"`
}

// compare adds the findings on whether one of the two audited heuristics dominates the other.
func (r *Report) compare() {
	audits := [2]*games.Audit{r.Audit, r.SecondAudit}
	d := &Dominance{Exhaustive: audits[0].Exhaustive && audits[1].Exhaustive}
	var examples [2][2]games.AuditValue // for each heuristic, both values at a state where it is higher
	for state, first := range audits[0].Values {
		second, known := audits[1].Values[state]
		if !known {
			continue
		}
		d.States++
		values := [2]games.AuditValue{first, second}
		for i := range values {
			if !(games.AuditPoint{H: values[i].H, Cost: values[1-i].H}).TooHigh() {
				continue
			}
			shown := examples[i][0]
			if d.Higher[i].States == 0 || cmp.Or(cmp.Compare(first.Cost, shown.Cost), cmp.Compare(first.Order, shown.Order)) < 0 {
				examples[i] = values
			}
			d.Higher[i].States++
		}
	}
	verdict := games.Finding{Check: "dominates", Verdict: games.Skipped}
	switch {
	case d.States == 0:
		verdict.Fact = "There is no state at which both have a value."
	case audits[0].Costs != audits[1].Costs:
		verdict.Fact = "They count in different units, so their values cannot be compared."
	default:
		r.Dominance = d
		verdict.Verdict = games.Noted
		verdict.Fact = d.conclude(audits)
	}
	r.Findings = append(r.Findings, verdict)
	if r.Dominance == nil {
		return
	}
	for i, values := range examples {
		if d.Higher[i].States == 0 {
			continue
		}
		label, board := values[0].Show()
		d.Higher[i].State = label
		d.Higher[i].Board = boardText(board)
		if !math.IsInf(values[0].H, 0) && !math.IsInf(values[1].H, 0) {
			d.Higher[i].H = []float64{values[0].H, values[1].H}
		}
		r.Findings = append(r.Findings, games.Finding{Check: "higher", Verdict: games.Noted, Board: boardText(board), Scene: board, Fact: fmt.Sprintf(
			"At %s, %s is %s and %s is %s.", label, audits[i].Heuristic, text.Number(values[i].H), audits[1-i].Heuristic, text.Number(values[1-i].H))})
	}
}

// conclude sets which heuristic is dominant, and says so.
func (d *Dominance) conclude(audits [2]*games.Audit) string {
	states := text.Plural(d.States, "state")
	if !d.Exhaustive {
		states = text.Plural(d.States, "sampled state")
	}
	winner := 0
	switch first, second := d.Higher[0].States, d.Higher[1].States; {
	case first > 0 && second > 0:
		d.Dominant = "neither"
		return fmt.Sprintf("Neither dominates. Of %s, %s is higher at %s and %s at %s. If both are admissible, so is their maximum, which dominates both.",
			states, audits[0].Heuristic, text.Count(first), audits[1].Heuristic, text.Count(second))
	case first > 0:
		d.Dominant = "first"
	case second > 0:
		d.Dominant = "second"
		winner = 1
	default:
		d.Dominant = "equal"
		return fmt.Sprintf("They are equal at %s.", states)
	}
	fact := fmt.Sprintf("%s dominates %s: it is never lower, and is higher at %s of %s.",
		audits[winner].Heuristic, audits[1-winner].Heuristic, text.Count(d.Higher[winner].States), states)
	for _, f := range audits[winner].Findings {
		if f.Check == "admissible" && f.Verdict == games.Faulty {
			fact += " But it is not admissible, so that does not make it the better one."
		}
	}
	if !d.Exhaustive {
		fact += " A sample is no proof."
	}
	return fact
}
