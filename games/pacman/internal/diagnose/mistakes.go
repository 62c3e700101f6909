package diagnose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
)

// linesBefore is how many lines of source are quoted above that of a mistake. The test that leads to a cut stands there.
const linesBefore = 2

// mistakesBehind returns the kinds of anomaly that can account for a finding on a trial.
func (x *diagnosis) mistakesBehind(f *games.Finding, t *trial) []lens.AnomalyKind {
	switch {
	case f.Verdict != games.Faulty:
		return nil
	case f.Check == "repeats":
		return []lens.AnomalyKind{lens.ExpandedAgain}
	case t.end != won && t.end != caught && t.end != looped: // a failure has a cause of its own
		return nil
	case f.Check == "finishes" || f.Check == "survives" || f.Check == "value":
		return []lens.AnomalyKind{lens.WrongCut, lens.WrongValue}
	case f.Check == "plan" && t.end == won && (x.claim == "astar" || x.claim == "ucs"):
		return []lens.AnomalyKind{lens.OutOfOrder, lens.IgnoresCost}
	}
	return nil
}

// explain adds to a finding the first anomaly of some kinds in the latest turn that has one, and makes it open there.
func (w watchedTrial) explain(f *games.Finding, kinds []lens.AnomalyKind) {
	for _, turn := range slices.Backward(w.turns) {
		o := turn.Observation()
		if o == nil {
			continue
		}
		for _, a := range o.Anomalies {
			step := turn.stepsBefore + turn.StepAt(a.Position)
			isOtherState := a.Kind == lens.ExpandedAgain && step != w.step
			if !slices.Contains(kinds, a.Kind) || a.Where.Line == 0 || isOtherState {
				continue
			}
			f.Step = step
			f.Where = a.Where.String()
			f.Fact += fmt.Sprintf(" See %s. %s", a.Where, a.Sentence)
			f.Detail = strings.Trim(f.Detail+"\n"+quote(o, a), "\n")
			if a.Kind != lens.ExpandedAgain { // which does not say why, as the guess does
				f.Cause = string(a.Kind)
				f.Guess = ""
			}
			return
		}
	}
}

// quote returns the numbered lines of source that end in an anomaly's, or "" if they are not known.
func quote(o *lens.Observation, a lens.Anomaly) string {
	if o.Execution == nil {
		return ""
	}
	frame := o.Execution.Frame(o.MomentAt(a.Position))
	if frame.Where.Path != a.Where.Path || a.Where.Line > len(frame.Source) {
		return ""
	}
	first := max(1, a.Where.Line-linesBefore)
	lines := frame.Source[first-1 : a.Where.Line]
	margin := len(lines[len(lines)-1])
	for _, line := range lines {
		if code := strings.TrimLeft(line, " \t"); code != "" {
			margin = min(margin, len(line)-len(code))
		}
	}
	var quoted []string
	for i, line := range lines {
		mark := " "
		if first+i == a.Where.Line {
			mark = ">"
		}
		quoted = append(quoted, strings.TrimRight(fmt.Sprintf("%s%4d  %s", mark, first+i, line[min(margin, len(line)):]), " \r"))
	}
	return strings.Join(quoted, "\n")
}
