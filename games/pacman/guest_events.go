package pacman

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/maphash"
	"math"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/observe"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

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

// counting is a course's conventions for the calls that it counts as expansions.
type counting struct {
	stopIsSuccessor bool // Pacman's Stop is among the successors
}

// successorMoves returns the moves whose successors one expansion makes.
func (c counting) successorMoves(s *State, agent int) moveSet {
	if agent == 0 && !c.stopIsSuccessor {
		return s.legal(agent).without(Stop)
	}
	return s.legal(agent)
}

// observer returns the Think of a dialect, which follows a program's events for the lens.
func observer(m *Maze, seat games.Seat, c counting) func(*games.Turn) func(json.RawMessage) error {
	return func(turn *games.Turn) func(json.RawMessage) error {
		return observe.Listen(turn, seat, ply{State: turn.View.(State)}, observedModel(m, c))
	}
}

// observedModel lets the observer follow a program's events through the rules.
func observedModel(m *Maze, c counting) observe.Model[ply] {
	return observe.Model[ply]{
		Decode: func(state json.RawMessage) (ply, error) {
			s, err := m.restore(state)
			return ply{State: s}, err
		},
		Apply:      applyEvent,
		Successors: c.expand,
		ToMove:     (&duel{}).ToMove,
		Mover:      func(p ply, agent int) string { return treeAdapter.Mover(ply{State: p.State, mover: int32(agent)}) },
		Search:     sightedAdapter,
		Tree:       treeAdapter,
	}
}

// moveOf returns the move of a "move" event.
func moveOf(e observe.Event) (move Move, err error) {
	if e.Move != nil {
		err = json.Unmarshal(e.Move, &move)
	}
	return move, err
}

func applyEvent(from ply, e observe.Event) (observe.Step[ply], error) {
	move, err := moveOf(e)
	if err != nil {
		return observe.Step[ply]{}, err
	}
	if !from.legal(e.Agent).has(move) {
		return observe.Step[ply]{}, fmt.Errorf("%v is not a legal move at node %d", move, e.Node)
	}
	return stepBy(from, e.Agent, move), nil
}

// expand makes the successors that a counted call does.
func (c counting) expand(from ply, e observe.Event) (steps []observe.Step[ply]) {
	for move := range c.successorMoves(&from.State, e.Agent).all() {
		steps = append(steps, stepBy(from, e.Agent, move))
	}
	return steps
}

func stepBy(from ply, agent int, move Move) observe.Step[ply] {
	next := ply{State: from.State, mover: int32((agent + 1) % (len(from.ghosts) + 1)), moved: true}
	next.move(agent, move)
	return observe.Step[ply]{State: next, Action: int32(move)}
}

// restore returns the position that a program describes.
func (m *Maze) restore(state json.RawMessage) (State, error) {
	var p *portrait
	if err := json.Unmarshal(state, &p); err != nil && state != nil {
		return m.Start(0), err
	}
	s, impossible := m.Start(0), errors.New("this state is not possible in the maze")
	if p == nil || m.Wall(Cell{p.Pacman[0], p.Pacman[1]}) || len(p.Ghosts) > len(m.ghosts) {
		return s, impossible
	}
	s.pacman, s.heading, s.score = m.spot(Cell{p.Pacman[0], p.Pacman[1]}), p.Heading, p.Score
	s.setOutcome(p.Outcome)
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
