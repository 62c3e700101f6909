package diagnose

import (
	"context"
	"slices"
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
