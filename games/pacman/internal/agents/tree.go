package agents

import (
	"context"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

// TreeDefaults are the options of the tree agents.
var TreeDefaults = treeagent.Defaults{
	InTurns: true, MayStop: true, HMinimax: 10, Expectimax: 5, Budget: 20_000, Playouts: 300, Horizon: 0,
	Evaluation: []games.Option{evalOption, revisitOption, waitOption},
}

// treeAgent searches the game tree afresh at every turn.
type treeAgent struct {
	method    treeagent.Method
	evaluator evaluator
	tree      GameTree
	adapter   lens.TreeAdapter[TreeNode]
}

// NewTreeAgent returns the agent of a method, with the evaluation that its options name.
func NewTreeAgent(m *rules.Maze, method treeagent.Method, options games.Values) games.Agent {
	a := &treeAgent{method: method, evaluator: evaluator{distances: mazeDistances{maze: m}}, adapter: TreeAdapter}
	a.adapter.Scale = "the final score"
	if method.Exact() { // its estimates only order the moves
		a.tree.estimate = a.evaluator.tour
		a.tree.evaluator = &a.evaluator
		return a
	}
	a.tree.estimate = a.evaluator.evaluation(options[evalOption.Name])
	a.adapter.Scale = "an estimate of the score"
	if options[evalOption.Name] == "" { // plain minimax or alphabeta, which stops at a depth and takes the score there
		a.adapter.Scale = "score (dot +10, caught -500)"
		return a
	}
	a.method.Loses = a.tree.loses
	a.tree.wait = int32(options.Int(waitOption.Name))
	a.tree.revisits = &revisitCounts{points: int32(options.Int(revisitOption.Name)), most: -rules.LossPoints / int32(max(8, method.Options.Depth)+1)}
	return a
}

func (a *treeAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	s := turn.View.(rules.State)
	a.evaluator.begin(&s)
	if a.tree.revisits != nil {
		a.tree.revisits.record(&s)
	}
	a.tree.forgetValues()
	r, err := treeagent.Decide(ctx, turn, &a.tree, TreeNode{State: s}, a.method, a.adapter)
	return rules.Move(r.Move.Action), err
}

// SolveExactly searches a position to the end of the game. Estimates only order the moves.
func SolveExactly(ctx context.Context, s rules.State, o adversarial.Options) adversarial.Result[TreeNode] {
	e := &evaluator{distances: mazeDistances{maze: s.Maze()}}
	e.begin(&s)
	o.InTurns = TreeDefaults.InTurns
	return adversarial.Search(ctx, &GameTree{estimate: e.tour}, TreeNode{State: s}, o, nil)
}
