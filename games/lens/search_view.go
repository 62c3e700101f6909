package lens

import (
	"cmp"
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/xslices"
)

// SearchQuery asks for one screenful of a search.
type SearchQuery struct {
	Position    int
	First, Rows int // the window on the frontier; First is a rank, from 0
	Selected    int // the rank of the node to show on the board; negative for the current node
}

// SearchView is a search at one position.
type SearchView struct {
	Options search.Options
	// Observed says that the search was seen from outside. Options then mean nothing, and a g, h or f that is not known is NaN.
	Observed bool
	// Of an observed search: as in [ObservedSearch].
	Inferred, HasG, HasH bool
	Order                Order       // of an observed frontier
	Current              SearchRow   // the node that the step is about
	Activity             string      // what is happening to it, in a word
	Frontier             []SearchRow // the window, in the order of leaving
	Scene                scene.Scene // of the selected node

	Waiting, Peak, Expanded, Generated int
	Round                              int // counted from 1
	Bound                              float64
}

// SearchRow is one node.
type SearchRow struct {
	Label    string
	G, H, F  float64
	Depth    int
	Priority string      // in an observed search, as the program had it. F is then its first number.
	At       scene.Point // where it is shaded, if it is
	New      bool        // it joined the frontier in this step
}

// View returns the search as it stood at a position. The cost depends on the size
// of the frontier there, and not on which position was asked for last.
func (r *SearchRecording) View(q SearchQuery) SearchView {
	r.mu.Lock()
	defer r.mu.Unlock()
	position := r.clamp(q.Position)
	tally := r.log.Tally(position)
	events := r.stepEvents(position)
	round := r.roundAt(position)
	v := SearchView{
		Options: r.options, Waiting: tally.Frontier, Peak: tally.PeakFrontier, Expanded: tally.Count(trace.Expand),
		Generated: r.generated(position), Round: tally.Count(trace.Round), Bound: round.bound,
	}
	if r.observed != nil {
		v.Observed = true
		v.Order = r.observed.Order
		v.Inferred = r.observed.Inferred
		v.HasG = r.observed.HasG
		v.HasH = r.observed.HasH
	}
	var shown int32
	shown, v.Activity = r.currentNode(position, events)
	v.Current = r.row(shown)

	ranked := r.frontier(position, max(q.First+q.Rows, q.Selected+1))
	for _, n := range ranked[min(q.First, len(ranked)):min(q.First+q.Rows, len(ranked))] {
		row := r.row(n)
		row.New = int(r.nodes.at(n).created) >= position-len(events)
		v.Frontier = append(v.Frontier, row)
	}
	if q.Selected >= 0 && q.Selected < len(ranked) {
		shown = ranked[q.Selected]
	}
	v.Scene = r.sceneOf(position, shown, ranked)
	return v
}

// sceneOf shows a node, with the search shaded as it stood at a position.
func (r *SearchRecording) sceneOf(position int, node int32, listed []int32) scene.Scene {
	s := r.scene(r.pathTo(node))
	if r.layer != nil {
		r.shade(&s, position, node, listed)
	}
	return s
}

func (r *SearchRecording) generated(position int) int {
	if r.observed != nil {
		return r.observed.Generated(position)
	}
	t := r.log.Tally(position)
	n := t.Count(trace.Push) + t.Count(trace.Prune) + t.Count(trace.Drop) - t.Count(trace.Round)
	if r.log.At(position-1).Kind == trace.Round {
		n++ // this round's start has not been pushed yet
	}
	return n
}

// currentNode returns the node that a step is about, and a word for what happened to it.
func (r *SearchRecording) currentNode(position int, events []trace.Event) (int32, string) {
	first := events[0]
	if r.observed != nil {
		return r.currentObservedNode(position, events)
	}
	switch {
	case first.Kind == trace.Round:
		return 0, "start" // every round starts from the same state
	case first.Kind == trace.Stop:
		node, _ := r.currentNode(position-1, r.stepEvents(position-1))
		return node, "last"
	case events[len(events)-1].Kind == trace.Goal:
		return first.Node, "goal"
	case len(events) == 1:
		return first.Node, "popped"
	case events[1].Kind == trace.Cutoff:
		return first.Node, "cut off"
	}
	return first.Node, "expanded"
}

func (r *SearchRecording) currentObservedNode(position int, events []trace.Event) (int32, string) {
	expansion := slices.IndexFunc(events, func(e trace.Event) bool { return e.Kind == trace.Expand })
	switch {
	case expansion >= 0:
		return events[expansion].Node, "expanded"
	case events[0].Kind == trace.Pop:
		return events[0].Node, "popped"
	}
	return r.roundAt(position).firstNode, "start"
}

func (r *SearchRecording) row(node int32) SearchRow {
	e := r.creation(node)
	n := r.nodes.at(node)
	row := SearchRow{Label: r.label(node), G: e.A, H: e.B, F: r.options.F(e.A, e.B), Depth: int(n.depth)}
	if r.observed != nil {
		row.Priority, row.F = r.observed.Priority(node)
	}
	if r.layer != nil {
		row.At = r.places[n.place].at
	}
	return row
}

type candidate struct {
	priority, tie float64
	age, node     int32
}

func compareCandidates(a, b candidate) int {
	return cmp.Or(cmp.Compare(a.priority, b.priority), cmp.Compare(a.tie, b.tie), cmp.Compare(a.age, b.age))
}

// frontier returns the first count nodes of the frontier at a position, in the
// order they would leave it.
func (r *SearchRecording) frontier(position, count int) []int32 {
	first, end := r.roundAt(position).firstNode, r.nodeCountAt(position)
	if count <= 0 || first >= end {
		return nil
	}
	// Pages are read from the end where the best nodes tend to be, so that the
	// worst of those kept soon rules out most of the rest.
	backward := r.options.Algorithm.DepthFirst() || r.options.Algorithm == search.Greedy || r.options.Ties != search.Oldest
	tiesLose := backward == (r.options.Ties == search.Newest) && r.options.Ties <= search.Newest // to the nodes read before them
	var best []candidate
	worst := candidate{priority: math.Inf(1)}
	threshold := math.Inf(1) // a higher priority is ruled out
	for i := first / pageSize; i <= (end-1)/pageSize; i++ {
		page := i
		if backward {
			page = (end-1)/pageSize + first/pageSize - i
		}
		if b := r.summaries[page]; b.waiting == 0 && int(b.until) <= position || b.best > threshold {
			continue
		}
		from := max(first, page*pageSize)
		for offset, s := range r.entries.all[page][from-page*pageSize : min(end-page*pageSize, pageSize)] {
			if int(s.until) <= position || s.priority > threshold {
				continue
			}
			if c := r.candidate(from+int32(offset), s.priority); compareCandidates(c, worst) < 0 {
				best = append(best, c)
			}
		}
		if len(best) >= 2*count {
			slices.SortFunc(best, compareCandidates)
			best, worst = best[:count], best[count-1]
			threshold = worst.priority
			if tiesLose {
				threshold = math.Nextafter(threshold, math.Inf(-1))
			}
		}
	}
	slices.SortFunc(best, compareCandidates)
	return xslices.Map(best[:min(count, len(best))], func(c candidate) int32 { return c.node })
}

func (r *SearchRecording) candidate(node int32, priority float64) candidate {
	c := candidate{priority: priority, age: node, node: node}
	switch r.options.Ties {
	case search.Newest:
		c.age = -node
	case search.LowestH:
		c.tie = r.creation(node).B
	}
	if r.nameRank != nil {
		c.tie = float64(r.nameRank(node))
	}
	return c
}
