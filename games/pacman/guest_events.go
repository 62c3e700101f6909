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
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/scene"
)

var observedAdapter = lens.SearchAdapter[agents.TreeNode]{
	Label: func(p agents.TreeNode) string { return agents.StateLabel(p.Maze(), p.At, p.Items, p.DotsLeft) },
	Place: func(p agents.TreeNode) (scene.Point, uint64) {
		return p.Pacman().Point(), maphash.String(agents.LayerSeed, string(p.Items))
	},
	Layer:    "other dots left",
	Identity: func(p agents.TreeNode) uint64 { return agents.StateIdentity(p.Maze(), p.At, p.Items) },
	Scene:    func(path []agents.TreeNode) scene.Scene { return agents.TreeAdapter.Scene(path, nil) },
}

// counting is a course's conventions for the calls that it counts as expansions.
type counting struct {
	stopIsSuccessor bool // Pacman's Stop is among the successors
}

// successorMoves returns the moves whose successors one expansion makes.
func (c counting) successorMoves(s *rules.State, agent int) rules.MoveSet {
	if agent == 0 && !c.stopIsSuccessor {
		return s.LegalSet(agent).Without(rules.Stop)
	}
	return s.LegalSet(agent)
}

// observer returns the Think of a dialect, which follows a program's events for the lens.
func observer(m *rules.Maze, seat games.Seat, c counting) func(*games.Turn) func(json.RawMessage) error {
	return func(turn *games.Turn) func(json.RawMessage) error {
		return observe.Listen(turn, seat, agents.TreeNode{State: turn.View.(rules.State)}, observedModel(m, c))
	}
}

// observedModel lets the observer follow a program's events through the rules.
func observedModel(m *rules.Maze, c counting) observe.Model[agents.TreeNode] {
	return observe.Model[agents.TreeNode]{
		Decode: func(state json.RawMessage) (agents.TreeNode, error) {
			s, err := decodeState(m, state)
			return agents.TreeNode{State: s}, err
		},
		Apply:      applyEvent,
		Successors: c.expand,
		ToMove:     (&agents.GameTree{}).ToMove,
		Mover: func(p agents.TreeNode, agent int) string {
			return agents.TreeAdapter.Mover(agents.TreeNode{State: p.State, Mover: int32(agent)})
		},
		Search: observedAdapter,
		Tree:   agents.TreeAdapter,
	}
}

// moveOf returns the move of a "move" event.
func moveOf(e observe.Event) (move rules.Move, err error) {
	if e.Move != nil {
		err = json.Unmarshal(e.Move, &move)
	}
	return move, err
}

func applyEvent(from agents.TreeNode, e observe.Event) (observe.Step[agents.TreeNode], error) {
	move, err := moveOf(e)
	if err != nil {
		return observe.Step[agents.TreeNode]{}, err
	}
	if !from.LegalSet(e.Agent).Has(move) {
		return observe.Step[agents.TreeNode]{}, fmt.Errorf("%v is not a legal move at node %d", move, e.Node)
	}
	return stepBy(from, e.Agent, move), nil
}

// expand makes the successors that a counted call does.
func (c counting) expand(from agents.TreeNode, e observe.Event) (steps []observe.Step[agents.TreeNode]) {
	for move := range c.successorMoves(&from.State, e.Agent).All() {
		steps = append(steps, stepBy(from, e.Agent, move))
	}
	return steps
}

func stepBy(from agents.TreeNode, agent int, move rules.Move) observe.Step[agents.TreeNode] {
	next := agents.TreeNode{State: from.State, Mover: int32((agent + 1) % (len(from.GhostStates) + 1)), Moved: true}
	next.Apply(agent, move)
	return observe.Step[agents.TreeNode]{State: next, Action: int32(move)}
}

// decodeState returns the position that a program describes.
func decodeState(m *rules.Maze, state json.RawMessage) (rules.State, error) {
	var p *stateJSON
	if err := json.Unmarshal(state, &p); err != nil && state != nil {
		return m.Start(0), err
	}
	s, impossible := m.Start(0), errors.New("this state is not possible in the maze")
	if p == nil || m.Wall(rules.Cell{X: p.Pacman[0], Y: p.Pacman[1]}) || len(p.Ghosts) > len(m.GhostStarts) {
		return s, impossible
	}
	s.At, s.Heading, s.Points = m.Spot(rules.Cell{X: p.Pacman[0], Y: p.Pacman[1]}), p.Heading, p.Score
	s.SetOutcome(p.Outcome)
	bits := make([]byte, len(s.Items))
	for _, c := range cellsOf(append(p.Dots, p.Capsules...)) {
		if m.Wall(c) || m.ItemAt[m.Spot(c)] < 0 {
			return s, impossible
		}
		item := m.ItemAt[m.Spot(c)]
		bits[item/8] |= 1 << (item % 8)
	}
	s.Items = rules.ItemSet(bits)
	s.DotsLeft = int32(len(s.Dots()))
	for _, g := range p.Ghosts {
		x2, y2 := int(math.Round(2*g.At[0])), int(math.Round(2*g.At[1]))
		halfway := (x2|y2)&1 != 0
		if m.Wall(rules.Cell{X: x2 >> 1, Y: y2 >> 1}) || m.Wall(rules.Cell{X: (x2 + 1) >> 1, Y: (y2 + 1) >> 1}) || halfway && (g.Scared == 0 || rules.Offsets[g.Heading].X&1 != x2&1 || rules.Offsets[g.Heading].Y&1 != y2&1) {
			return s, impossible
		}
		s.GhostStates = append(s.GhostStates, rules.GhostState{X2: int16(x2), Y2: int16(y2), Heading: g.Heading, Scared: g.Scared})
	}
	return s, nil
}
