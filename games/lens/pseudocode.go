package lens

import (
	"fmt"
	"slices"
	"strings"
)

// Scripted is the recording of a built-in algorithm, which has pseudocode. The recording of a
// program has its own source instead, and its methods return nothing.
type Scripted interface {
	// Pseudocode returns the algorithm under the search's own conventions, and the lines that led
	// to a position: those of its whole step so far, or of the last fine step.
	Pseudocode(position int, fine bool) Pseudocode
	// Variables returns the pseudocode's variables as they are at a position. Those that these lines have set are Changed.
	Variables(position int, fine bool) []Variable
}

var (
	_ Scripted = (*SearchRecording)(nil)
	_ Scripted = (*TreeRecording)(nil)
	_ Scripted = (*MatrixRecording)(nil)
	_ Scripted = (*BeliefRecording)(nil)
)

// Pseudocode is an algorithm in words, at one position. It is written like Python.
type Pseudocode struct {
	Source []string // not to be changed
	Line   int      // the line for which the step is named, from 1
	Ran    []int    // all the lines that the step has run
}

// Current returns the text of the current line, without its indent and comment.
func (p Pseudocode) Current() string {
	if p.Line == 0 {
		return ""
	}
	statement, _, _ := strings.Cut(p.Source[p.Line-1], "#")
	return strings.TrimSpace(statement)
}

// ScriptOf returns nil unless a recording is of a built-in algorithm.
func ScriptOf(r Recording) Scripted {
	if r == nil || r.Observation() != nil {
		return nil
	}
	script, _ := r.(Scripted)
	return script
}

// listing is pseudocode whose lines are known by labels.
type listing struct {
	source []string
	labels []string
}

// add appends a line, which is indented by levels. Its label may be "".
func (l *listing) add(label string, level int, format string, args ...any) {
	l.source = append(l.source, strings.Repeat("  ", level)+fmt.Sprintf(format, args...))
	l.labels = append(l.labels, label)
}

// addIf is add for a line that only some conventions have.
func (l *listing) addIf(wanted bool, label string, level int, format string, args ...any) {
	if wanted {
		l.add(label, level, format, args...)
	}
}

// at returns the listing at the line of a label, with those that have run. A label that it lacks is passed over.
func (l *listing) at(current string, ran ...string) Pseudocode {
	p := Pseudocode{Source: l.source, Line: slices.Index(l.labels, current) + 1}
	for i, label := range l.labels {
		if label != "" && (label == current || slices.Contains(ran, label)) {
			p.Ran = append(p.Ran, i+1)
		}
	}
	return p
}

// shownEvents returns all the events of a step, or for a fine step the last.
func shownEvents[E any](events []E, fine bool) []E {
	if fine {
		return events[len(events)-1:]
	}
	return events
}
