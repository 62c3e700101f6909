package textbook

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

var treeDefaults = treeagent.Defaults{HMinimax: 2, Playouts: 300, Horizon: -1}

// treeRules are one choice at the root, which scores what it is worth under best play.
type treeRules struct {
	tree   *tree
	values []float64
}

func newTreeRules(t *tree) *treeRules {
	t.nameWithLetters()
	return &treeRules{t, t.solve(false)}
}

func (r *treeRules) Traits() games.Traits {
	scoring := games.Scoring{Name: "value of the move", LowerIsBetter: r.tree.nodes[0].kind == scene.Min}
	return games.Traits{Scoring: scoring}
}

func (r *treeRules) Start(*rand.Rand) games.State { return &treeRefereeState{rules: r} }

func (r *treeRules) Resume(data json.RawMessage) (games.State, error) {
	return r.Start(nil), json.Unmarshal(data, &treeFrame{})
}

func (r *treeRules) Agent(seat games.Seat) (games.Agent, error) {
	method, searches := treeDefaults.Method(seat)
	if !searches {
		return nil, errWrongLens(seat, lens.Tree)
	}
	adapter := lens.TreeAdapter[int32]{Label: r.tree.label, Scene: r.tree.searchScene}
	return games.AgentFunc(func(ctx context.Context, turn *games.Turn) (games.Action, error) {
		result, err := treeagent.Decide(ctx, turn, r.tree, 0, method, adapter)
		return result.Move.Action, err
	}), nil
}

// treeRefereeState is the root before or after its one move. The action is a child's number.
type treeRefereeState struct {
	rules  *treeRules
	over   bool
	chosen int32 // 0 if no move was made
}

var _ games.Answerer = (*treeRefereeState)(nil)

type treeFrame struct {
	Move int `json:"move"` // counted from 1; 0 is none
}

func (s *treeRefereeState) View(int) any { return s.chosen }
func (s *treeRefereeState) Over() bool   { return s.over }

func (s *treeRefereeState) Clone() games.State { return new(*s) }

func (s *treeRefereeState) Frame() any {
	if s.chosen == 0 {
		return treeFrame{}
	}
	return treeFrame{int(s.rules.tree.nodes[s.chosen].rank) + 1}
}

// Standing counts a move as a win if none is better.
func (s *treeRefereeState) Standing(int) (float64, games.Outcome) {
	worth, best := s.rules.values[s.chosen], s.rules.values[0]
	switch {
	case !s.over:
		return 0, ""
	case s.chosen == 0:
		return 0, games.Loss
	case math.Abs(worth-best) > 1e-12*max(1, math.Abs(best)):
		return worth, games.Loss
	}
	return worth, games.Win
}

func (s *treeRefereeState) Play(actions []games.Action, _ *rand.Rand) []games.Remark {
	s.over = true
	nodes := s.rules.tree.nodes
	if n, _ := actions[0].(int32); n > 0 && int(n) < len(nodes) && nodes[n].parent == 0 {
		s.chosen = n
	} else if actions[0] != nil {
		return games.Remarks(0, games.Illegal, fmt.Sprintf("%v is no move of the root; the game is lost.", actions[0]))
	}
	return nil
}

func (s *treeRefereeState) Redo(data json.RawMessage) error {
	var f treeFrame
	if err := json.Unmarshal(data, &f); err != nil {
		return err
	}
	moves := s.rules.tree.nodes[0].children
	if s.over || f.Move < 0 || f.Move > len(moves) {
		return errors.New("the root has no such move")
	}
	s.over = true
	if f.Move > 0 {
		s.chosen = moves[f.Move-1]
	}
	return nil
}

// Scene is the bare tree and, once the move is made, the tree with its true values.
func (s *treeRefereeState) Scene() scene.Scene {
	t := s.rules.tree
	if s.chosen == 0 {
		return t.scene(0, nil)
	}
	board := t.scene(s.chosen, func(n int32) lens.TreeNode {
		return lens.TreeNode{Stage: lens.Finished, Value: s.rules.values[n], Valued: true, Best: n == s.chosen}
	})
	board.Facts = []scene.Fact{{Name: "move", Value: t.label(s.chosen)}, {Name: "true value", Value: text.Number(s.rules.values[s.chosen])}}
	return board
}

// Answer is the move, and a better one if there is.
func (s *treeRefereeState) Answer(int) string {
	if s.chosen == 0 {
		return ""
	}
	t, worth := s.rules.tree, s.rules.values
	say := fmt.Sprintf("The move is %s, worth %s under best play", t.label(s.chosen), text.Number(worth[s.chosen]))
	if _, outcome := s.Standing(0); outcome == games.Loss {
		if n, found := xslices.Find(t.nodes[0].children, func(n int32) bool { return worth[n] == worth[0] }); found {
			say = fmt.Sprintf("%s, but %s is worth %s", say, t.label(n), text.Number(worth[n]))
		}
		if mean := t.solve(true); mean[s.chosen] == mean[0] {
			say += ". Against an opponent who moves at random it is the best, worth " + text.Number(mean[0])
		}
	}
	return say + "."
}
