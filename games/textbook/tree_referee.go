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
)

var treeDefaults = treeagent.Defaults{HMinimax: 2, Playouts: 300, Horizon: -1}

// treeRules are one choice at the root, which scores what it is worth under best play.
type treeRules struct {
	tree  *tree
	worth []float64
}

func newTreeRules(t *tree) *treeRules {
	t.letter()
	return &treeRules{t, t.solve(false)}
}

func (r *treeRules) Traits() games.Traits {
	scoring := games.Scoring{Name: "value of the move", LowerIsBetter: r.tree.nodes[0].kind == scene.Min}
	return games.Traits{Scoring: scoring}
}

func (r *treeRules) Start(*rand.Rand) games.State { return &choice{rules: r} }

func (r *treeRules) Resume(data json.RawMessage) (games.State, error) {
	return r.Start(nil), json.Unmarshal(data, &choiceFrame{})
}

func (r *treeRules) Agent(seat games.Seat) (games.Agent, error) {
	method, searches := treeDefaults.Method(seat)
	if !searches {
		return nil, unsuited(seat, lens.Tree)
	}
	adapter := lens.TreeAdapter[int32]{Label: r.tree.label, Scene: r.tree.searchScene}
	return games.AgentFunc(func(ctx context.Context, turn *games.Turn) (games.Action, error) {
		result, err := treeagent.Decide(ctx, turn, r.tree, 0, method, adapter)
		return result.Move.Action, err
	}), nil
}

// choice is the root before or after its one move. The action is a child's number.
type choice struct {
	rules  *treeRules
	over   bool
	chosen int32 // 0 if no move was made
}

type choiceFrame struct {
	Move int `json:"move"` // counted from 1; 0 is none
}

func (c *choice) View(int) any { return c.chosen }
func (c *choice) Over() bool   { return c.over }

func (c *choice) Clone() games.State {
	clone := *c
	return &clone
}

func (c *choice) Frame() any {
	if c.chosen == 0 {
		return choiceFrame{}
	}
	return choiceFrame{int(c.rules.tree.nodes[c.chosen].rank) + 1}
}

// Standing counts a move as a win if none is better.
func (c *choice) Standing(int) (float64, games.Outcome) {
	worth, best := c.rules.worth[c.chosen], c.rules.worth[0]
	switch {
	case !c.over:
		return 0, ""
	case c.chosen == 0:
		return 0, games.Loss
	case math.Abs(worth-best) > 1e-12*max(1, math.Abs(best)):
		return worth, games.Loss
	}
	return worth, games.Win
}

func (c *choice) Play(actions []games.Action, _ *rand.Rand) []games.Remark {
	c.over = true
	nodes := c.rules.tree.nodes
	if n, _ := actions[0].(int32); n > 0 && int(n) < len(nodes) && nodes[n].parent == 0 {
		c.chosen = n
	} else if actions[0] != nil {
		return games.Remarks(0, games.Illegal, fmt.Sprintf("%v is no move of the root; the game is lost.", actions[0]))
	}
	return nil
}

func (c *choice) Redo(data json.RawMessage) error {
	var f choiceFrame
	if err := json.Unmarshal(data, &f); err != nil {
		return err
	}
	moves := c.rules.tree.nodes[0].children
	if c.over || f.Move < 0 || f.Move > len(moves) {
		return errors.New("the root has no such move")
	}
	if c.over = true; f.Move > 0 {
		c.chosen = moves[f.Move-1]
	}
	return nil
}

// Scene is the bare tree and, once the move is made, the tree with its true values.
func (c *choice) Scene() scene.Scene {
	t := c.rules.tree
	if c.chosen == 0 {
		return t.scene(0, nil)
	}
	s := t.scene(c.chosen, func(n int32) lens.TreeNode {
		return lens.TreeNode{Stage: lens.Finished, Value: c.rules.worth[n], Valued: true, Best: n == c.chosen}
	})
	s.Facts = []scene.Fact{{Name: "move", Value: t.label(c.chosen)}, {Name: "true value", Value: lens.Number(c.rules.worth[c.chosen])}}
	return s
}

// Answer is the move, and a better one if there is.
func (c *choice) Answer(int) string {
	if c.chosen == 0 {
		return ""
	}
	t, worth := c.rules.tree, c.rules.worth
	say := fmt.Sprintf("The move is %s, worth %s under best play", t.label(c.chosen), lens.Number(worth[c.chosen]))
	if _, outcome := c.Standing(0); outcome == games.Loss {
		for _, n := range t.nodes[0].children {
			if worth[n] == worth[0] {
				say = fmt.Sprintf("%s, but %s is worth %s", say, t.label(n), lens.Number(worth[n]))
				break
			}
		}
		if mean := t.solve(true); mean[c.chosen] == mean[0] {
			say += ". Against an opponent who moves at random it is the best, worth " + lens.Number(mean[0])
		}
	}
	return say + "."
}
