package observe

import (
	"encoding/json"
	"fmt"
	"iter"
	"math"
	"sort"
	"strconv"
	"strings"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/xslices"
)

// maxNodes is how many states of one decision are followed. Later events are dropped.
const maxNodes = 3_000_000

// Event is one of the events of docs/protocol.md.
type Event struct {
	Kind       string          `json:"kind"`
	Node       int             `json:"node"`
	Agent      int             `json:"agent"`
	Move       json.RawMessage `json:"move"`
	State      json.RawMessage `json:"state"`
	Successors []string        `json:"successors"`
	Where      string          `json:"where"`
	// Hidden counts the expansions of other searches since the last one told of, such as those inside a heuristic.
	Hidden int `json:"hidden"`

	Frontier int        `json:"frontier"`
	Order    lens.Order `json:"order"`
	Priority any        `json:"priority"`
	G        *float64   `json:"g"`
	H        *float64   `json:"h"`

	Player string   `json:"player"`
	Value  *float64 `json:"value"`
	Alpha  *float64 `json:"alpha"`
	Beta   *float64 `json:"beta"`
}

// Step is a move and the state that it leads to.
type Step[S any] struct {
	State  S
	Action int32
}

// Model is what a game knows of the states that a program speaks of.
type Model[S any] struct {
	// Decode returns the state of a "state" event.
	Decode func(state json.RawMessage) (S, error)
	// Apply returns the step of a "move" event, or an error if it is not legal.
	Apply func(from S, e Event) (Step[S], error)
	// Successors returns the steps that an "expand" event has made, in the order of their numbers.
	Successors func(from S, e Event) []Step[S]
	// ToMove says who moves in a state.
	ToMove func(state S) adversarial.Player

	// Review, which may be nil, returns what the course holds against a finished recording of these states.
	// The function that it is given returns the state of a node of the recording.
	Review func(r lens.Recording, state func(node int32) S) []lens.Anomaly

	// Own, which may be nil, follows events of a kind that the protocol does not have.
	Own OwnEvents

	Search lens.SearchAdapter[S] // it must have an Identity
	Tree   lens.TreeAdapter[S]
}

// model is a Model whose states are the numbers of the nodes so far. It never changes.
type model struct {
	nodes  []modelNode
	events []event
	hidden int // as in Event, in all
	toMove func(node int32) adversarial.Player
	review func(r lens.Recording, known func(node int32) int32) []lens.Anomaly
	own    OwnEvents
	search lens.SearchAdapter[int32]
	tree   lens.TreeAdapter[int32]
}

type modelNode struct{ parent, action int32 }

// event is an Event that has been applied.
type event struct {
	kind         string
	moment, node int32
	first, end   int32 // the nodes that it made
	where        lens.Where
	details      *Event // nil if it says no more
}

func (m *model) has(node int32) bool { return node >= 0 && int(node) < len(m.nodes) }

func (m *model) sameState(a, b int32) bool {
	return a == b || m.search.Identity(a) == m.search.Identity(b)
}

func (m *model) whereAt(moment int32) lens.Where {
	if events := m.eventsIn(moment, moment+1); len(events) > 0 {
		return events[0].where
	}
	return lens.Where{}
}

// eventsIn returns the events from one moment up to, and not at, another.
func (m *model) eventsIn(from, to int32) []event {
	first := sort.Search(len(m.events), func(i int) bool { return m.events[i].moment >= from })
	end := sort.Search(len(m.events), func(i int) bool { return m.events[i].moment >= to })
	return m.events[first:max(first, end)]
}

// follower keeps the states of one decision as its events come.
type follower interface {
	apply(data []byte, moment int32) error
	snapshot() model
}

type stateFollower[S any] struct {
	Model[S]
	states []S
	nodes  []modelNode
	events []event
	hidden int
	wheres map[string]lens.Where
}

func follow[S any](root S, m Model[S]) follower {
	return &stateFollower[S]{Model: m, states: []S{root}, nodes: []modelNode{{parent: none}}, wheres: map[string]lens.Where{}}
}

func (f *stateFollower[S]) add(parent int, step Step[S]) {
	f.states = append(f.states, step.State)
	f.nodes = append(f.nodes, modelNode{parent: int32(parent), action: step.Action})
}

func (f *stateFollower[S]) apply(data []byte, moment int32) error {
	if len(f.nodes) > maxNodes {
		return nil
	}
	var e Event
	if err := json.Unmarshal(data, &e); err != nil {
		return err
	}
	if e.Node < 0 || e.Node >= len(f.nodes) {
		return fmt.Errorf("there is no node %d", e.Node)
	}
	if f.Own != nil && e.Kind == f.Own.Kind() {
		return f.receive(e, moment)
	}
	f.hidden += max(0, e.Hidden)
	first := len(f.nodes)
	if err := f.makeNodes(e); err != nil {
		return err
	}
	applied := event{kind: e.Kind, moment: moment, node: int32(e.Node), first: int32(first), end: int32(len(f.nodes)), where: f.where(e.Where)}
	if e.Kind != "expand" && e.Kind != "move" && e.Kind != "state" || e.Player != "" || e.G != nil || e.Alpha != nil || e.Beta != nil {
		applied.details = &e
	}
	f.events = append(f.events, applied)
	return nil
}

func (f *stateFollower[S]) makeNodes(e Event) error {
	switch e.Kind {
	case "state":
		state, err := f.Decode(e.State)
		if err != nil {
			return err
		}
		f.add(none, Step[S]{State: state})
	case "move":
		step, err := f.Apply(f.states[e.Node], e)
		if err != nil {
			return err
		}
		f.add(e.Node, step)
	case "expand":
		if _, known := players[e.Player]; !known && e.Player != "" {
			return fmt.Errorf("the player %q is not max, min or chance", e.Player)
		}
		for _, step := range f.Successors(f.states[e.Node], e) {
			f.add(e.Node, step)
		}
	case "push":
		if e.Order != lens.Stack && e.Order != lens.Queue && e.Order != lens.Priority {
			return fmt.Errorf("the order %q is not stack, queue or priority", e.Order)
		}
	}
	return nil
}

// where reads FILE:LINE.
func (f *stateFollower[S]) where(text string) lens.Where {
	where, known := f.wheres[text]
	if known {
		return where
	}
	where.Path = fmt.Sprintf("%.80s", text)
	if colon := strings.LastIndexByte(where.Path, ':'); colon > 0 {
		if line, err := strconv.Atoi(where.Path[colon+1:]); err == nil {
			where = lens.Where{Path: where.Path[:colon], Line: line}
		}
	}
	f.wheres[text] = where
	return where
}

func (f *stateFollower[S]) snapshot() model {
	states := f.states
	state := func(node int32) S { return states[node] }
	return model{
		nodes: f.nodes, events: f.events, hidden: f.hidden, toMove: func(node int32) adversarial.Player { return f.ToMove(states[node]) },
		own: f.Own, search: adaptSearch(f.Search, state), tree: adaptTree(f.Tree, state),
		review: func(r lens.Recording, known func(int32) int32) []lens.Anomaly {
			if f.Review == nil {
				return nil
			}
			return f.Review(r, func(node int32) S { return states[known(node)] })
		},
	}
}

// adaptSearch returns an adapter for what stands for the states of another.
func adaptSearch[N, S any](a lens.SearchAdapter[S], state func(N) S) lens.SearchAdapter[N] {
	adapted := lens.SearchAdapter[N]{
		Layer:    a.Layer,
		Label:    func(n N) string { return a.Label(state(n)) },
		Identity: func(n N) uint64 { return a.Identity(state(n)) },
		Scene:    func(path []N) scene.Scene { return a.Scene(xslices.Map(path, state)) },
	}
	if a.Place != nil {
		adapted.Place = func(n N) (scene.Point, uint64) { return a.Place(state(n)) }
	}
	return adapted
}

func adaptTree[N, S any](a lens.TreeAdapter[S], state func(N) S) lens.TreeAdapter[N] {
	adapted := lens.TreeAdapter[N]{
		Label: func(n N) string { return a.Label(state(n)) },
		Scene: func(path []N, all iter.Seq2[N, lens.TreeNode]) scene.Scene {
			return a.Scene(xslices.Map(path, state), func(yield func(S, lens.TreeNode) bool) {
				all(func(n N, node lens.TreeNode) bool { return yield(state(n), node) })
			})
		},
	}
	if a.Action != nil {
		adapted.Action = func(from N, action int32) string { return a.Action(state(from), action) }
	}
	if a.Outcome != nil {
		adapted.Outcome = func(n N) string { return a.Outcome(state(n)) }
	}
	if a.Mover != nil {
		adapted.Mover = func(n N) string { return a.Mover(state(n)) }
	}
	return adapted
}

// orNaN returns a number that an event may leave out.
func orNaN(x *float64) float64 {
	if x == nil {
		return math.NaN()
	}
	return *x
}
