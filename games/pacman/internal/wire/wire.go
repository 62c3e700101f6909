// Package wire is Pacman in the agents' protocol: the JSON of a position, a move and a search's events.
// It is the same for every course.
package wire

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/maphash"
	"math"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/observe"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/agents"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/xslices"
)

// PairsOf returns cells as they are in JSON.
func PairsOf(cells []rules.Cell) [][2]int { return xslices.Map(cells, PairOf) }

// PairOf returns a cell as it is in JSON.
func PairOf(c rules.Cell) [2]int { return [2]int{c.X, c.Y} }

// CellsOf is the reverse of PairsOf.
func CellsOf(pairs [][2]int) (cells []rules.Cell) {
	for _, p := range pairs {
		cells = append(cells, rules.Cell{X: p[0], Y: p[1]})
	}
	return cells
}

// SetupJSON is what a program is told once.
type SetupJSON struct {
	Walls       []string `json:"walls"` // the top row first
	GhostStarts [][2]int `json:"ghost_starts"`
	CapsuleCost int32    `json:"capsule_cost"`
	Seed        int64    `json:"seed"`
	AgentFile   string   `json:"agentfile,omitempty"`
}

// StateJSON is a State in the protocol.
type StateJSON struct {
	Pacman   [2]int        `json:"pacman"`
	Heading  rules.Move    `json:"heading"`
	Ghosts   []ghostJSON   `json:"ghosts"`
	Dots     [][2]int      `json:"dots"`
	Capsules [][2]int      `json:"capsules"`
	Score    int32         `json:"score"`
	Legal    []rules.Move  `json:"legal"`
	Outcome  games.Outcome `json:"outcome,omitempty"`
}

type ghostJSON struct {
	At      [2]float64 `json:"at"`
	Heading rules.Move `json:"heading"`
	Scared  uint8      `json:"scared"`
}

// EncodeState returns a position as a program is shown it.
func EncodeState(s rules.State) StateJSON {
	encodeGhost := func(g rules.Ghost) ghostJSON { return ghostJSON{[2]float64{g.X, g.Y}, g.Heading, uint8(g.Scared)} }
	return StateJSON{
		Pacman: PairOf(s.Pacman()), Heading: s.Heading, Ghosts: xslices.Map(s.Ghosts(), encodeGhost), Dots: PairsOf(s.Dots()), Capsules: PairsOf(s.Capsules()),
		Score: s.Points, Legal: append([]rules.Move{}, s.Legal(0)...), Outcome: s.Outcome(),
	}
}

// EncodeSetup returns what a program is told once.
func EncodeSetup(start rules.State, seed int64) SetupJSON {
	m := start.Maze()
	setup := SetupJSON{Seed: seed, CapsuleCost: m.CapsuleCost, GhostStarts: PairsOf(xslices.Map(start.GhostStates, rules.GhostState.Cell))}
	for y := m.Height() - 1; y >= 0; y-- {
		setup.Walls = append(setup.Walls, string(m.WallRow(y, ' ')))
	}
	return setup
}

// ReadMove reads a program's answer as a move, and tells a watched turn of it.
func ReadMove(turn *games.Turn, answer json.RawMessage) (games.Action, error) {
	var text string
	if json.Unmarshal(answer, &text) != nil {
		text = string(answer)
	}
	var move rules.Move
	if move.UnmarshalText([]byte(text)) != nil {
		return nil, fmt.Errorf("answered %.80s, which is not one of %s", text, strings.Join(rules.MoveNames[:], ", "))
	}
	turn.Watch.Decide(func() lens.Verdict { return lens.Verdict{Sentence: fmt.Sprintf("The agent plays %v.", move)} })
	return move, nil
}

// DecodeState returns the position that a program describes.
func DecodeState(m *rules.Maze, state json.RawMessage) (rules.State, error) {
	var p *StateJSON
	if err := json.Unmarshal(state, &p); err != nil && state != nil {
		return m.Start(0), err
	}
	s := m.Start(0)
	impossible := errors.New("this state is not possible in the maze")
	if p == nil || m.Wall(rules.Cell{X: p.Pacman[0], Y: p.Pacman[1]}) || len(p.Ghosts) > len(m.GhostStarts) {
		return s, impossible
	}
	s.At = m.Spot(rules.Cell{X: p.Pacman[0], Y: p.Pacman[1]})
	s.Heading = p.Heading
	s.Points = p.Score
	s.SetOutcome(p.Outcome)
	bits := make([]byte, len(s.Items))
	for _, c := range CellsOf(append(p.Dots, p.Capsules...)) {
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
