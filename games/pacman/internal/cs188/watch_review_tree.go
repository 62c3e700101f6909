package cs188

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/internal/observe"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

var generatedLine = regexp.MustCompile(`(?i)student generated nodes:(.*)`)

// treeReview holds the game trees of a failed test against it.
type treeReview struct {
	*Test
	recording *lens.TreeRecording
	stateOf   func(int32) state
	output    string
}

func (t treeReview) first() departure {
	plies := map[int32]int{}
	windows := map[int32][2]float64{} // the alpha and beta that the textbook would have
	for position := 1; position <= t.recording.Len(); position++ {
		e := t.recording.Event(position)
		if e.Kind == trace.Child && e.Parent != trace.None {
			plies[e.Node] = plies[e.Parent] + 1
		}
		if why := t.followBounds(e, windows); why != "" {
			return departure{position, why}
		}
		if e.Node == trace.None {
			continue
		}
		if why := t.objection(e, plies[e.Node]); why != "" {
			return departure{position, why}
		}
	}
	return departure{}
}

// followBounds keeps the textbook's bounds, and objects to a move of alpha-beta that they would have cut off.
func (t treeReview) followBounds(e trace.Event, windows map[int32][2]float64) string {
	if !strings.Contains(Fold(t.File.Get("alg")), "alphabeta") || e.Kind != trace.Enter && e.Kind != trace.Backup {
		return ""
	}
	parent := t.recording.Node(e.Node).Parent
	window := windows[parent]
	switch {
	case parent == trace.None:
		windows[e.Node] = [2]float64{math.Inf(-1), math.Inf(1)}
	case e.Kind == trace.Enter && window[0] > window[1]:
		return "The test expects this move to be cut off, as α = " + text.Number(window[0]) + " is above β = " + text.Number(window[1]) +
			" by now. Are both passed down, and narrowed after each child?"
	case e.Kind == trace.Enter:
		windows[e.Node] = window
	case t.stateOf(parent).toMove() == adversarial.Max:
		windows[parent] = [2]float64{max(window[0], e.A), window[1]}
	default:
		windows[parent] = [2]float64{window[0], min(window[1], e.A)}
	}
	return ""
}

// objection says why the test does not allow an event at a node so many moves below the root, or returns "".
func (t treeReview) objection(e trace.Event, ply int) string {
	s := t.stateOf(e.Node)
	depth, _ := strconv.Atoi(t.File.Get("depth")) // without one, no depth is objected to
	agents := s.setting.Agents
	limit := depth * agents
	oneDepth := "One depth is a move by each of the " + text.Count(agents) + " agents, so depth " + text.Count(depth) + " is " + text.Plural(limit, "move") + "."
	expected := strings.Fields(t.Solution.Get("generated"))
	switch e.Kind {
	case trace.Enter:
		if len(expected) > 0 && ply <= limit && !slices.Contains(expected, observe.Label(s.Text)) {
			return "The test expects this move never to be generated."
		}
	case trace.Expand:
		if ply >= limit && depth > 0 {
			return "The test expects this node to be evaluated, and not expanded. " + oneDepth
		}
	case trace.Leaf:
		if ply < limit && !s.Over && (!s.inGraph() || len(t.childrenOf(s)) > 0) {
			return "The test expects this node to be expanded: it is only " + text.Plural(ply, "move") + " down. " + oneDepth
		}
	case trace.Cut:
		if e.A == e.B && (!s.inGraph() || t.leftOut(e.Node, s) != "") {
			return "The test does not allow a cut on equality: cut only when the value is strictly beyond the bound."
		}
	case trace.Return:
		return t.objectionToResult(e.Node, s)
	default:
	}
	return ""
}

func (t treeReview) objectionToResult(node int32, s state) string {
	history := t.recording.Node(node)
	isExpectimax := strings.Contains(Fold(t.File.Get("alg")), "expectimax")
	if s.toMove() == adversarial.Min && isExpectimax && history.Player != adversarial.Chance && t.childrenDiffer(history) {
		return "The test expects the mean of this node's children: in expectimax a ghost moves at random."
	}
	if name := t.leftOut(node, s); name != "" {
		return "The test expects " + name + " to be searched too before this node returns."
	}
	generated := generatedLine.FindStringSubmatch(t.output)
	for _, name := range t.childrenOf(s) {
		if generated != nil && slices.Contains(strings.Fields(generated[1]), name) && !slices.Contains(strings.Fields(t.Solution.Get("generated")), name) {
			return name + " was generated, though it was cut off, and the test counts that. Generate each successor only when its turn comes."
		}
	}
	return ""
}

// childrenOf returns the names of a state's children in the test's tree.
func (t treeReview) childrenOf(s state) (names []string) {
	if !s.inGraph() {
		return nil
	}
	for _, e := range s.setting.Graph.Edges {
		if e.from == s.Text {
			names = append(names, observe.Label(e.to))
		}
	}
	return names
}

// leftOut returns a child that the solution generates and the node does not search, or "".
func (t treeReview) leftOut(node int32, s state) string {
	history := t.recording.Node(node)
	var searched []string
	for child := history.First; child < history.End; child++ {
		searched = append(searched, observe.Label(t.stateOf(child).Text))
	}
	due := strings.Fields(t.Solution.Get("generated"))
	name, _ := xslices.Find(t.childrenOf(s), func(name string) bool { return slices.Contains(due, name) && !slices.Contains(searched, name) })
	return name
}

func (t treeReview) childrenDiffer(history lens.TreeHistory) bool {
	var values []float64
	for child := history.First; child < history.End; child++ {
		if valued := t.recording.Node(child).Valued; valued > 0 {
			values = append(values, t.recording.Event(valued).A)
		}
	}
	return len(slices.Compact(values)) > 1
}
