package diagnose

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/layouts/xslices"
)

// watchTime is how long a trial may take when it is played again, watched.
const watchTime = 10 * time.Second

// moment is a point in a trial: an expansion of a turn, both counted from 0, or else the end of the turn.
type moment struct{ turn, expansion int }

const endOfTurn = -1

// watchedTrial is a trial as the stepper shows it, up to the turn of a moment.
type watchedTrial struct {
	turns []watchedTurn // those with thinking
	step  int           // that shows the moment
}

type watchedTurn struct {
	lens.Recording
	stepsBefore int
}

// watchTrial plays a trial again as the stepper would. A turn without thinking has no step, so the last one before it stands in.
func watchTrial(ctx context.Context, f *games.Fixture, t *trial, at moment) (w watchedTrial) {
	ctx, cancel := context.WithTimeout(ctx, watchTime)
	defer cancel()
	m, err := f.Start(games.Conduct{Watched: true})
	if err != nil {
		return w
	}
	defer m.Close()
	for turn := 0; turn <= at.turn && !m.Over() && ctx.Err() == nil; turn++ {
		watch := &lens.Watch{}
		_ = m.Step(ctx, games.StepInput{Watch: watch}) // what was recorded is still good
		recording := watch.Recording()
		if recording == nil {
			continue
		}
		w.turns = append(w.turns, watchedTurn{recording, w.step})
		position := recording.Len()
		if turn == at.turn && at.expansion != endOfTurn {
			position = positionOf(recording, t.turns[turn].expansions[:at.expansion+1])
		}
		w.step += recording.StepAt(position)
	}
	return w
}

// path returns the nodes from the root to this one.
func (n *observedNode) path() (path []*observedNode) {
	for ; n != nil; n = n.parent {
		path = append(path, n)
	}
	slices.Reverse(path)
	return path
}

// positionOf returns where a recording shows the last of some expansions, or else its end. A recording leaves
// out the expansions that are not its own search's, such as a heuristic's, so the node is found by its path.
func positionOf(recording lens.Recording, expansions []expansion) int {
	wanted := expansions[len(expansions)-1]
	path := wanted.path()
	sameMove := func(a, b *observedNode) bool { return a.move == b.move }
	times := xslices.Count(expansions, func(e expansion) bool { // a search that deepens comes by one path many times
		return e.where == wanted.where && e.depth == wanted.depth && slices.EqualFunc(e.path(), path, sameMove)
	})
	var event func(position int) trace.Event
	var isNode func(created trace.Event, n *observedNode) bool
	switch r := recording.(type) {
	case *lens.SearchRecording:
		event = r.Event
		isNode = func(e trace.Event, n *observedNode) bool { return r.Node(e.Node).At == n.Pacman().Point() }
	case *lens.TreeRecording:
		event = r.Event
		isNode = func(e trace.Event, n *observedNode) bool { return n.parent == nil || e.Action == int32(n.move) }
	default:
		return recording.Len()
	}
	matched := map[int32]int{trace.None: 0} // for each node on the path, how much of the path ends in it
	for position := 1; position <= recording.Len(); position++ {
		switch e := event(position); e.Kind {
		case trace.Push, trace.Prune, trace.Child:
			length, onPath := matched[e.Parent]
			if onPath && length < len(path) && isNode(e, path[length]) {
				matched[e.Node] = length + 1
			}
		case trace.Expand:
			if matched[e.Node] == len(path) {
				times--
			}
			if times == 0 {
				return position
			}
		}
	}
	return recording.Len()
}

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
