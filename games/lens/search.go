package lens

import (
	"hash/maphash"
	"math"
	"slices"
	"sort"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/games/scene"
)

// SearchAdapter says how a game's search states look. Its functions are called
// while the search runs on another goroutine, so states must never change.
type SearchAdapter[S any] struct {
	// Heuristic names h in the title of an informed search.
	Heuristic string
	// Label names a state in a few words.
	Label func(state S) string
	// NameRank is that of a search.Named problem, and nil for any other.
	NameRank func(state S) int
	// Brief is a shorter Label, for a drawing of the search tree. It may be nil.
	Brief func(state S) string
	// Action names a move from a state. It may be nil.
	Action func(from S, action int32) string
	// Scene shows the last state of a path, and the way there. Of a very long
	// path it is given only the end.
	Scene func(path []S) scene.Scene
	// Place says where a state is shaded on the board; nil shades nothing. Many
	// states may share a place, so only those in the selected node's layer are
	// shaded in full.
	Place func(state S) (at scene.Point, layer uint64)
	// Layer says in the legend what the other layers differ in, as in "other dots left".
	Layer string
	// Remark is a sentence that follows that of an expansion, for a Scene that needs explaining. It may be "".
	Remark string
	// Identity hashes a state so that it is the same in every search of one problem, whoever
	// makes it. Comparisons and breakpoints know states by it. If it is nil, they go by the label.
	Identity func(state S) uint64
}

var labelSeed = maphash.MakeSeed()

// maxPathLength is the most states that a scene is given.
const maxPathLength = 4096

// never is the position at which a node leaves the frontier if it has not yet.
const never = math.MaxInt32

// SearchRecording is the recorded thinking of a search.
type SearchRecording struct {
	baseRecording
	options  search.Options
	observed *ObservedSearch // nil unless it was seen from outside

	label       func(node int32) string
	nameRank    func(node int32) int    // nil unless ties go by name
	brief       func(node int32) string // "" if there is only the label
	action      func(from, action int32) string
	scene       func(path []int32) scene.Scene
	layer       func(node int32) uint64 // nil if nothing is shaded
	layerLegend string
	remark      string

	identity func(node int32) uint64

	nodes     pages[searchNode]
	entries   pages[frontierEntry]
	summaries []pageSummary // one for each page of entries
	rounds    []round
	deepest   int32
	listing   *listing

	places   []place
	placeIDs map[scene.Point]int32
	layers   map[uint64][]int32 // the nodes of each, oldest first
}

// Lens is as for [Recording].
func (*SearchRecording) Lens() Kind { return Search }

type searchNode struct {
	created  int32 // the index of its Push or Prune event
	depth    int32
	place    int32
	expanded bool
	// These link the search tree.
	lastChild, elderSibling int32
}

// frontierEntry is a node's priority, and how long it is in the frontier. It is kept apart from the node so that
// finding the frontier reads as little memory as it can.
type frontierEntry struct {
	priority float64
	until    int32 // the first position at which it is no longer there
}

// pageSummary sums up a page of frontier entries, so that most pages need not be read.
type pageSummary struct {
	best    float64 // the lowest priority
	waiting int32   // how many have not left yet
	until   int32   // when the last of the others left
}

// place is somewhere on the board, with the positions at which a node there joined
// the frontier, and left it.
type place struct {
	at           scene.Point
	joined, left []int32
}

// waitingAt returns how many nodes of the place are in the frontier at a position.
func (p *place) waitingAt(position int) int {
	joined, _ := slices.BinarySearch(p.joined, int32(position)+1)
	left, _ := slices.BinarySearch(p.left, int32(position)+1)
	return joined - left
}

type round struct {
	began     int32 // the index of its Round event
	firstNode int32
	bound     float64
	visited   map[int32]int32 // by place, the position of the first expansion there
}

// WatchSearch returns the observer that records a search on w, or nil if w is nil.
func WatchSearch[S any](w *Watch, o search.Options, a SearchAdapter[S]) search.Observer[S] {
	if w == nil {
		return nil
	}
	_, observe := watchSearch(w, o, a)
	return observe
}

func watchSearch[S any](w *Watch, o search.Options, a SearchAdapter[S]) (*SearchRecording, search.Observer[S]) {
	var states pages[S]
	r := &SearchRecording{options: o, listing: searchListing(o), layerLegend: a.Layer, remark: a.Remark, placeIDs: map[scene.Point]int32{}, layers: map[uint64][]int32{}}
	r.init(w, searchTitle(o, a.Heuristic), o.Conventions())
	r.label, r.brief = byNode(&states, a.Label), byNode(&states, a.Brief)
	if a.NameRank != nil && o.TiesByName() {
		r.nameRank = func(n int32) int { return a.NameRank(*states.at(n)) }
	}
	r.identity = func(n int32) uint64 {
		if a.Identity == nil {
			return maphash.String(labelSeed, r.label(n))
		}
		return a.Identity(*states.at(n))
	}
	r.action = func(from, action int32) string {
		if a.Action == nil {
			return ""
		}
		return a.Action(*states.at(from), action)
	}
	r.scene = func(path []int32) scene.Scene { return a.Scene(states.pick(path)) }
	if a.Place != nil {
		r.layer = func(n int32) uint64 {
			_, layer := a.Place(*states.at(n))
			return layer
		}
	}
	return r, func(e trace.Event, state S) {
		r.mu.Lock()
		defer r.mu.Unlock()
		if !r.record(e) {
			return
		}
		r.index(e)
		if e.Kind != trace.Push && e.Kind != trace.Prune {
			return
		}
		states.add(state)
		if a.Place != nil && (e.Kind == trace.Push || r.observed != nil) {
			at, layer := a.Place(state)
			r.addToPlace(e, at, layer)
		}
		if e.Node == 0 {
			w.attach(r) // from here on there is a node to show
		}
	}
}

// index keeps the tables up to date with the event just recorded.
func (r *SearchRecording) index(e trace.Event) {
	position := int32(r.log.Len())
	switch e.Kind {
	case trace.Round:
		r.rounds = append(r.rounds, round{began: position - 1, firstNode: r.nodes.length, bound: e.A, visited: map[int32]int32{}})
	case trace.Push, trace.Prune:
		n := searchNode{created: position - 1, lastChild: trace.None, elderSibling: trace.None}
		if e.Parent != trace.None {
			parent := r.nodes.at(e.Parent)
			n.depth = parent.depth + 1
			n.elderSibling, parent.lastChild = parent.lastChild, e.Node
			r.deepest = max(r.deepest, n.depth)
		}
		if e.Node%pageSize == 0 {
			r.summaries = append(r.summaries, pageSummary{best: math.Inf(1)})
		}
		var s frontierEntry
		if e.Kind == trace.Push {
			b := &r.summaries[e.Node/pageSize]
			s.priority = r.rank(e, int(n.depth))
			s.until = never
			b.best = min(b.best, s.priority)
			b.waiting++
		}
		r.nodes.add(n)
		r.entries.add(s)
	case trace.Pop, trace.Evict:
		b := &r.summaries[e.Node/pageSize]
		r.entries.at(e.Node).until, b.until = position, position
		b.waiting--
		if r.layer != nil {
			p := &r.places[r.nodes.at(e.Node).place]
			p.left = append(p.left, position)
		}
	case trace.Expand:
		n := r.nodes.at(e.Node)
		visited := r.rounds[len(r.rounds)-1].visited
		n.expanded = true
		if r.layer != nil && visited[n.place] == 0 {
			visited[n.place] = position
		}
	}
}

// rank returns the place of a pushed node in the order of leaving.
func (r *SearchRecording) rank(push trace.Event, depth int) float64 {
	if r.observed != nil {
		return r.observed.Rank(push.Node)
	}
	priority, _ := r.options.Rank(push.A, push.B, depth)
	return priority
}

func (r *SearchRecording) addToPlace(e trace.Event, at scene.Point, layer uint64) {
	id, known := r.placeIDs[at]
	if !known {
		id = int32(len(r.places))
		r.placeIDs[at] = id
		r.places = append(r.places, place{at: at})
	}
	r.nodes.at(e.Node).place = id
	r.layers[layer] = append(r.layers[layer], e.Node)
	if e.Kind == trace.Push {
		r.places[id].joined = append(r.places[id].joined, int32(r.log.Len()))
	} else { // it was never in the frontier
		r.entries.at(e.Node).until = int32(r.log.Len())
	}
}

// roundAt returns the round that a position is in.
func (r *SearchRecording) roundAt(position int) *round {
	return &r.rounds[sort.Search(len(r.rounds), func(i int) bool { return int(r.rounds[i].began) >= position })-1]
}

// nodeCountAt returns how many nodes exist at a position.
func (r *SearchRecording) nodeCountAt(position int) int32 {
	tally := r.log.Tally(position)
	return int32(tally.Count(trace.Push) + tally.Count(trace.Prune))
}

// creation returns the event that made a node, which holds its parent, g and h.
func (r *SearchRecording) creation(node int32) trace.Event {
	return r.log.At(int(r.nodes.at(node).created))
}

// pathTo returns the nodes from the start, or as near it as maxPathLength allows.
func (r *SearchRecording) pathTo(node int32) []int32 {
	var path []int32
	for ; node != trace.None && len(path) < maxPathLength; node = r.creation(node).Parent {
		path = append(path, node)
	}
	slices.Reverse(path)
	return path
}

func searchTitle(o search.Options, heuristic string) string {
	title := [...]string{
		search.BFS: "Breadth-first search", search.DFS: "Depth-first search", search.UCS: "Uniform-cost search",
		search.Greedy: "Greedy search", search.AStar: "A*", search.IDS: "Iterative deepening", search.IDAStar: "IDA*",
	}[o.Algorithm]
	if o.Algorithm.Informed() && heuristic != "" {
		title += " (" + heuristic + ")"
	}
	return title
}
