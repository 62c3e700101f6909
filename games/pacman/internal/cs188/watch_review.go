package cs188

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/internal/observe"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
)

var failLine = regexp.MustCompile(`(?m)^\*\*\* FAIL`)

// testIn returns the one test that a command runs, or nil.
func (f *Folder) testIn(script string, arguments []string) *Test {
	for i, argument := range arguments {
		name, joined := strings.CutPrefix(argument, "--test=")
		if !joined && (argument == "-t" || argument == "--test") && i+1 < len(arguments) {
			name, joined = arguments[i+1], true
		}
		if joined && script == "autograder.py" {
			if test, err := f.ReadTest(name); err == nil { // if not, the autograder will say why
				return &test
			}
		}
	}
	return nil
}

// departure is the first step that a test does not allow.
type departure struct {
	position int // 0 if none was found
	why      string
}

func departs(position int, format string, values ...any) departure {
	return departure{position, fmt.Sprintf(format, values...)}
}

// review finds where a run departs from the test's solution. Only the autograder says whether it has failed.
func (t *Test) review(r lens.Recording, stateOf func(node int32) state) []lens.Anomaly {
	o := r.Observation()
	if t == nil || o.Execution == nil {
		return nil
	}
	output := o.Execution.Printed(0, o.Execution.Len())
	if !failLine.MatchString(output) {
		return nil
	}
	var d departure
	switch r := r.(type) {
	case *lens.SearchRecording:
		d = t.reviewSearch(r, stateOf)
	case *lens.TreeRecording:
		d = treeReview{t, r, stateOf, output}.first()
	}
	if d.position == 0 {
		if slices.ContainsFunc(o.Anomalies, func(a lens.Anomaly) bool { return a.Kind != lens.ExpandedAgain }) {
			return nil // that is the cause
		}
		d = departs(r.Len(), "The test fails, though no single step shows why: look at what is returned here, and at the autograder's message.")
	}
	where := o.Execution.Frame(o.MomentAt(d.position)).Where
	return []lens.Anomaly{{Kind: lens.FailsTest, Position: d.position, Where: where, Sentence: d.why}}
}

// expansionsOf returns the positions of the expansions of a recording's first search.
func expansionsOf(r *lens.SearchRecording) (positions []int) {
	for position := 2; position <= r.Len() && r.Event(position).Kind != trace.Round; position++ {
		if r.Event(position).Kind == trace.Expand {
			positions = append(positions, position)
		}
	}
	return positions
}

func (t *Test) reviewSearch(r *lens.SearchRecording, stateOf func(int32) state) departure {
	positions := expansionsOf(r)
	if t.Solution.Get("expanded_nodes") != "" {
		return t.reviewCount(r, positions)
	}
	if t.Solution.Get("expanded_states") == "" {
		return departure{}
	}
	orders := [][]string{strings.Fields(t.Solution.Get("expanded_states")), strings.Fields(t.Solution.Get("rev_expanded_states"))}
	var done []string
	for i, position := range positions {
		s := stateOf(r.Event(position).Node)
		name := observe.Label(s.Text)
		allowed := nextOf(orders, i)
		orders = slices.DeleteFunc(orders, func(order []string) bool { return i >= len(order) || order[i] != name })
		if len(orders) == 0 {
			return departs(position, "The test expects %s, and not %s. %s", expectation(allowed), name, t.whyNot(s, slices.Contains(done, name)))
		}
		done = append(done, name)
	}
	allowed := nextOf(orders, len(positions))
	if slices.Contains(allowed, "") {
		return departure{}
	}
	if taken := lastTake(r); taken > 0 && stateOf(r.Event(taken).Node).isGoal() {
		return departs(taken, "The goal is taken too soon: the test expects %s. %s", expectation(allowed), t.order())
	}
	return departs(r.Len(), "The search ends here, but the test expects %s. Test for the goal when a node is taken, and not when it is added.", expectation(allowed))
}

// lastTake returns the position at which a node last leaves the frontier, or 0.
func lastTake(r *lens.SearchRecording) int {
	position := r.Len()
	for position > 0 && r.Event(position).Kind != trace.Pop {
		position--
	}
	return position
}

func (s state) isGoal() bool {
	return s.inGraph() && slices.Contains(s.setting.Graph.Goals, s.Text)
}

// nextOf returns what the orders have at an index, with "" for one that has ended.
func nextOf(orders [][]string, i int) (names []string) {
	for _, order := range orders {
		names = append(names, append(slices.Clip(order), "")[min(i, len(order))])
	}
	return slices.Compact(names)
}

func expectation(allowed []string) string {
	allowed = slices.DeleteFunc(slices.Clone(allowed), func(name string) bool { return name == "" })
	if len(allowed) == 0 {
		return "the search to have ended"
	}
	return strings.Join(allowed, " or ") + " to be expanded next"
}

func (t *Test) whyNot(s state, repeated bool) string {
	switch {
	case repeated:
		return "A graph search expands each state once."
	case s.isGoal():
		return "It is a goal: test for that before asking for its successors."
	}
	return t.order()
}

// order says which node the test's algorithm takes.
func (t *Test) order() string {
	switch algorithm := Fold(t.File.Get("algorithm")); {
	case strings.HasPrefix(algorithm, "depth"):
		return "Depth-first search takes the newest node, and marks a state as visited when it is taken, not when it is added."
	case strings.HasPrefix(algorithm, "breadth"):
		return "Breadth-first search takes the oldest node."
	case strings.HasPrefix(algorithm, "uniform"):
		return "Uniform-cost search takes the node whose whole path costs least, and a cheaper path to a waiting state must count."
	}
	return "A* takes the node with the lowest g + h, where g is the cost of its whole path and h is its own estimate."
}

// reviewCount finds the expansion that goes over a maze test's limit.
func (t *Test) reviewCount(r *lens.SearchRecording, positions []int) departure {
	straight, _ := strconv.Atoi(t.Solution.Get("expanded_nodes")) // what is no number allows nothing
	reversed, _ := strconv.Atoi(t.Solution.Get("rev_expanded_nodes"))
	most := max(straight, reversed)
	allowed := most + 1
	if factor, err := strconv.ParseFloat(t.File.Get("leewayFactor"), 64); err == nil {
		allowed = max(allowed, int(factor*float64(most)))
	}
	if len(positions) <= allowed {
		return departure{}
	}
	if repeat := slices.IndexFunc(r.Observation().Anomalies, func(a lens.Anomaly) bool { return a.Kind == lens.ExpandedAgain }); repeat >= 0 {
		return departs(r.Observation().Anomalies[repeat].Position, "The test allows %s, and this search makes %s. This is the first of a state that was already expanded.",
			text.Plural(allowed, "expansion"), text.Count(len(positions)))
	}
	return departs(positions[allowed], "The test allows %s, and this is one more.", text.Plural(allowed, "expansion"))
}
