package stepper

import (
	"strings"

	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/tui/internal/live"
)

// mostPrinted is how many lines of a program's output are shown at once, on the page that has them alone.
const mostPrinted = 2000

// output returns what was printed up to the cursor in its turn, with what its step printed apart.
// Of an agent whose source was not seen to run, it is all that the turn printed.
func (s *seat) output(lines int) live.Prints {
	p, recording := s.prints(), s.timeline.recording()
	execution := executionOf(recording)
	if execution == nil {
		if s.crashed() {
			p.Step = &live.StepPrints{Now: s.program().Traceback()}
		}
		return p
	}
	at, before := s.timeline.bookmark(), s.before(recording)
	from, to := printedBy(recording, before), printedBy(recording, s.position())
	if at.onLine {
		from, _ = execution.NextLine(at.moment, true)
		to = at.moment + 1
	}
	var loading, ending string
	if p.Key().Enabled() {
		loading, ending = p.Around(firstPrints(execution))
	}
	if s.crashed() {
		ending = s.program().Traceback()
	}
	p.Step = &live.StepPrints{Earlier: lastLines(execution, 0, from, lines), Now: lastLines(execution, from, to, lines)}
	if at.atStart() || from == 0 {
		p.Step.Now = loading + p.Step.Now
	} else {
		p.Step.Earlier = loading + p.Step.Earlier
	}
	if s.position() == recording.Len() {
		p.Step.Now += ending
	}
	return p
}

// printedBy returns the moment before which the prints belong to the steps up to a position.
// What a search or a tree prints after the events of a step, and before those of the next, is that step's.
func printedBy(recording lens.Recording, position int) int {
	o := recording.Observation()
	switch {
	case position <= 0:
		return 0
	case position >= recording.Len():
		return o.Execution.Len()
	case recording.Lens() == lens.Calls:
		return o.MomentAt(position) + 1
	}
	return o.MomentAt(position + 1)
}

// lastLines returns the last lines that were printed between two moments. Its cost does not grow with those before them.
func lastLines(execution lens.Execution, from, to, count int) string {
	for span := 64; ; span *= 4 {
		printed := execution.Printed(max(from, to-span), to)
		lines := strings.SplitAfter(strings.TrimSuffix(printed, "\n"), "\n")
		if len(lines) > count {
			return printed[len(strings.Join(lines[:len(lines)-count], "")):]
		}
		if to-span <= from {
			return printed
		}
	}
}

// firstPrints returns the start of all that was printed: at least as much as a game's record keeps.
func firstPrints(execution lens.Execution) string {
	const enough = 4 << 10
	for span := 64; ; span *= 4 {
		printed := execution.Printed(0, span)
		if len(printed) > enough || span >= execution.Len() {
			return printed
		}
	}
}
