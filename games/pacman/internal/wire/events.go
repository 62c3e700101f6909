package wire

import (
	"encoding/json"
	"fmt"
	"hash/maphash"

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

// SuccessorMoves returns the moves whose successors one expansion makes. Pacman's Stop is not among them.
func SuccessorMoves(s *rules.State, agent int) rules.MoveSet {
	if agent == 0 {
		return s.LegalSet(agent).Without(rules.Stop)
	}
	return s.LegalSet(agent)
}

// Observer is the Observer of a dialect. It follows a program's events through the rules, and draws its states on the maze.
func Observer(turn *games.Turn, subject observe.Subject) *observe.Observer {
	root := agents.TreeNode{State: turn.View.(rules.State)}
	return observe.WithModel(turn.Watch, subject, root, observe.Model[agents.TreeNode]{
		Decode: func(state json.RawMessage) (agents.TreeNode, error) {
			s, err := DecodeState(root.Maze(), state)
			return agents.TreeNode{State: s}, err
		},
		Apply:      applyEvent,
		Successors: expand,
		ToMove:     (&agents.GameTree{}).ToMove,
		Search:     observedAdapter,
		Tree:       agents.TreeAdapter,
	})
}

// MoveOf returns the move of a "move" event.
func MoveOf(e observe.Event) (move rules.Move, err error) {
	if e.Move != nil {
		err = json.Unmarshal(e.Move, &move)
	}
	return move, err
}

func applyEvent(from agents.TreeNode, e observe.Event) (observe.Step[agents.TreeNode], error) {
	move, err := MoveOf(e)
	if err != nil {
		return observe.Step[agents.TreeNode]{}, err
	}
	if !from.LegalSet(e.Agent).Has(move) {
		return observe.Step[agents.TreeNode]{}, fmt.Errorf("%v is not a legal move at node %d", move, e.Node)
	}
	return stepBy(from, e.Agent, move), nil
}

// expand makes the successors that a counted call does.
func expand(from agents.TreeNode, e observe.Event) (steps []observe.Step[agents.TreeNode]) {
	for move := range SuccessorMoves(&from.State, e.Agent).All() {
		steps = append(steps, stepBy(from, e.Agent, move))
	}
	return steps
}

func stepBy(from agents.TreeNode, agent int, move rules.Move) observe.Step[agents.TreeNode] {
	next := agents.TreeNode{State: from.State, Mover: int32((agent + 1) % (len(from.GhostStates) + 1)), Moved: true}
	next.Apply(agent, move)
	return observe.Step[agents.TreeNode]{State: next, Action: int32(move)}
}
