package pacman

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/maphash"
	"math"
	"path/filepath"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/spy"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

// mostSighted is how many states of one decision are followed. Later events are dropped.
const mostSighted = 3_000_000

// event is what a program tells of its thinking.
type event struct {
	Kind     string     `json:"kind"`
	Node     int        `json:"node"`
	Agent    int        `json:"agent"`
	Move     Move       `json:"move"`
	Where    string     `json:"where"`
	Frontier int        `json:"frontier"`
	Order    lens.Order `json:"order"`
	Priority any        `json:"priority"`
	State    *portrait  `json:"state"`
}

// onlooker follows a program's events through the rules, and records them for a lens.
type onlooker struct {
	nodes  []*spy.Sighted[ply]
	search *spy.Search[ply] // one of the two is nil
	tree   *spy.Tree[ply]
}

func newOnlooker(turn *games.Turn, seat games.Seat) *onlooker {
	o, title := &onlooker{nodes: []*spy.Sighted[ply]{{State: ply{State: turn.View.(State)}}}}, seat.Agent
	if seat.Guest.Path != "" {
		title = filepath.Base(seat.Guest.Path)
	}
	if seat.Guest.Lens == lens.Tree {
		o.tree = spy.NewTree(turn.Watch, title, (&duel{}).ToMove, treeAdapter)
	} else {
		o.search = spy.NewSearch(turn.Watch, title, sightedAdapter)
	}
	return o
}

var layerSeed = maphash.MakeSeed()

var sightedAdapter = lens.SearchAdapter[ply]{
	Label: func(p ply) string { return p.maze.label(p.pacman, p.items, p.dots) },
	Place: func(p ply) (scene.Point, uint64) {
		return p.Pacman().point(), maphash.String(layerSeed, string(p.items))
	},
	Layer:    "other dots left",
	Identity: func(p ply) uint64 { return p.maze.identity(p.pacman, p.items) },
	Scene:    func(path []ply) scene.Scene { return treeAdapter.Scene(path, nil) },
}

func (o *onlooker) hear(data json.RawMessage) error {
	if data == nil || len(o.nodes) > mostSighted {
		if o.search != nil {
			o.search.Flush()
		}
		return nil
	}
	e := event{Frontier: 1}
	if err := json.Unmarshal(data, &e); err != nil {
		return err
	}
	if e.Node < 0 || e.Node >= len(o.nodes) {
		return fmt.Errorf("there is no node %d", e.Node)
	}
	n := o.nodes[e.Node]
	switch {
	case e.Kind == "state":
		s, err := n.State.maze.restore(e.State)
		o.nodes = append(o.nodes, &spy.Sighted[ply]{State: ply{State: s}})
		return err
	case e.Kind == "move" && !n.State.legal(e.Agent).has(e.Move):
		return fmt.Errorf("%v is not a legal move at node %d", e.Move, e.Node)
	case e.Kind == "move":
		o.follow(n, e.Agent, e.Move)
	case e.Kind == "expand":
		o.expand(n, e)
	case o.search == nil:
	case e.Kind == "push" && e.Order != lens.Stack && e.Order != lens.Queue && e.Order != lens.Priority:
		return fmt.Errorf("the order %q is not stack, queue or priority", e.Order)
	case e.Kind == "push":
		o.search.Push(max(1, e.Frontier), e.Order, n, fmt.Sprintf("%.24s", fmt.Sprint(e.Priority)))
	case e.Kind == "pop":
		o.search.Pop(max(1, e.Frontier), n)
	case e.Kind == "evict":
		o.search.Evict(max(1, e.Frontier), n)
	}
	return nil
}

// follow numbers the node that a legal move leads to.
func (o *onlooker) follow(from *spy.Sighted[ply], agent int, move Move) {
	next := ply{State: from.State.State, mover: int32((agent + 1) % (len(from.State.ghosts) + 1)), moved: true}
	next.move(agent, move)
	o.nodes = append(o.nodes, &spy.Sighted[ply]{State: next, Parent: from, Action: int32(move)})
}

func (o *onlooker) expand(n *spy.Sighted[ply], e event) {
	first, moves := len(o.nodes), n.State.legal(e.Agent)
	if e.Agent == 0 {
		moves = moves.without(Stop)
	}
	for move := range moves.all() {
		o.follow(n, e.Agent, move)
	}
	if where := fmt.Sprintf("%.80s", e.Where); o.search != nil {
		o.search.Expand(n, where, o.nodes[first:])
	} else {
		o.tree.Expand(n, treeAdapter.Mover(ply{State: n.State.State, mover: int32(e.Agent)}), where, o.nodes[first:])
	}
}

// restore returns the position that a portrait describes.
func (m *Maze) restore(p *portrait) (State, error) {
	s, impossible := m.Start(0), errors.New("this state is not possible in the maze")
	if p == nil || m.Wall(Cell{p.Pacman[0], p.Pacman[1]}) || len(p.Ghosts) > len(m.ghosts) {
		return s, impossible
	}
	s.pacman, s.heading, s.score = m.spot(Cell{p.Pacman[0], p.Pacman[1]}), p.Heading, p.Score
	s.won, s.lost = p.Outcome == games.Win, p.Outcome == games.Loss
	bits := make([]byte, len(s.items))
	for _, c := range cellsOf(append(p.Dots, p.Capsules...)) {
		if m.Wall(c) || m.itemAt[m.spot(c)] < 0 {
			return s, impossible
		}
		item := m.itemAt[m.spot(c)]
		bits[item/8] |= 1 << (item % 8)
	}
	s.items = itemSet(bits)
	s.dots = int32(len(s.Dots()))
	for _, g := range p.Ghosts {
		x2, y2 := int(math.Round(2*g.At[0])), int(math.Round(2*g.At[1]))
		halfway := (x2|y2)&1 != 0
		if m.Wall(Cell{x2 >> 1, y2 >> 1}) || m.Wall(Cell{(x2 + 1) >> 1, (y2 + 1) >> 1}) || halfway && (g.Scared == 0 || offsets[g.Heading].X&1 != x2&1 || offsets[g.Heading].Y&1 != y2&1) {
			return s, impossible
		}
		s.ghosts = append(s.ghosts, ghost{x2: int16(x2), y2: int16(y2), heading: g.Heading, scared: g.Scared})
	}
	return s, nil
}
