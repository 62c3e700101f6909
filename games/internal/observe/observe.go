// Package observe turns what a student's program tells of its thinking into the events of a
// search or a game tree, for a lens to show. It knows no game: a game may supply a [Model].
package observe

import (
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/lens"
)

// maxNodes is how many states of one decision are followed. Later events are dropped.
const maxNodes = 3_000_000

// Event is one of the events of docs/protocol.md.
type Event struct {
	Kind     string          `json:"kind"`
	Node     int             `json:"node"`
	Agent    int             `json:"agent"`
	Move     json.RawMessage `json:"move"`
	State    json.RawMessage `json:"state"`
	Where    string          `json:"where"`
	Frontier int             `json:"frontier"`
	Order    lens.Order      `json:"order"`
	Priority any             `json:"priority"`
	// Successors has the labels of an expansion's new nodes. Only [Labels] reads it.
	Successors []string `json:"successors"`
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
	// ToMove says who moves in a state, and Mover names the agent of an event.
	ToMove func(state S) adversarial.Player
	Mover  func(state S, agent int) string

	Search lens.SearchAdapter[S] // it must have a Place
	Tree   lens.TreeAdapter[S]
}

// Listen returns the handler of the events of one watched decision, as external.Dialect.EventHandler does.
func Listen[S any](turn *games.Turn, seat games.Seat, root S, m Model[S]) func(event json.RawMessage) error {
	l := &listener[S]{model: m, nodes: []*Node[S]{{State: root}}}
	title := seat.Agent
	if seat.Process.Path != "" {
		title = filepath.Base(seat.Process.Path)
	}
	if seat.Process.Lens == lens.Tree {
		l.tree = NewTree(turn.Watch, title, m.ToMove, m.Tree)
	} else {
		l.search = NewSearch(turn.Watch, title, m.Search)
	}
	return l.handle
}

type listener[S any] struct {
	model  Model[S]
	nodes  []*Node[S] // by the program's numbers
	search *Search[S] // one of the two is nil
	tree   *Tree[S]
}

func (l *listener[S]) handle(data json.RawMessage) error {
	if data == nil || len(l.nodes) > maxNodes {
		if l.search != nil {
			l.search.Flush()
		}
		return nil
	}
	var e Event
	if err := json.Unmarshal(data, &e); err != nil {
		return err
	}
	if e.Node < 0 || e.Node >= len(l.nodes) {
		return fmt.Errorf("there is no node %d", e.Node)
	}
	n := l.nodes[e.Node]
	switch e.Kind {
	case "state":
		state, err := l.model.Decode(e.State)
		l.nodes = append(l.nodes, &Node[S]{State: state})
		return err
	case "move":
		step, err := l.model.Apply(n.State, e)
		l.add(n, step)
		return err
	case "expand":
		l.expand(n, e)
	case "push", "pop", "evict":
		return l.changeFrontier(n, e)
	}
	return nil
}

func (l *listener[S]) add(parent *Node[S], step Step[S]) {
	l.nodes = append(l.nodes, &Node[S]{State: step.State, Parent: parent, Action: step.Action})
}

func (l *listener[S]) expand(n *Node[S], e Event) {
	first := len(l.nodes)
	for _, step := range l.model.Successors(n.State, e) {
		l.add(n, step)
	}
	where := fmt.Sprintf("%.80s", e.Where)
	if l.search != nil {
		l.search.Expand(n, where, l.nodes[first:])
	} else {
		l.tree.Expand(n, l.model.Mover(n.State, e.Agent), where, l.nodes[first:])
	}
}

func (l *listener[S]) changeFrontier(n *Node[S], e Event) error {
	container := max(1, e.Frontier)
	switch {
	case l.search == nil: // a game tree has no frontier
	case e.Kind == "pop":
		l.search.Pop(container, n)
	case e.Kind == "evict":
		l.search.Evict(container, n)
	case e.Order == lens.Stack, e.Order == lens.Queue, e.Order == lens.Priority:
		l.search.Push(container, e.Order, n, fmt.Sprintf("%.24s", fmt.Sprint(e.Priority)))
	default:
		return fmt.Errorf("the order %q is not stack, queue or priority", e.Order)
	}
	return nil
}
