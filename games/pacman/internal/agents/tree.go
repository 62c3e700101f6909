package agents

import (
	"context"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

var TreeDefaults = treeagent.Defaults{
	InTurns: true, HMinimax: 10, Expectimax: 5, Budget: 20_000, Playouts: 300, Horizon: 0,
	Evaluation: []games.Option{evalOption, revisitOption, waitOption},
}

// treeAgent searches the game tree afresh at every turn.
type treeAgent struct {
	method    treeagent.Method
	evaluator evaluator
	tree      GameTree
}

// NewTreeAgent returns the agent of a method, with the evaluation that its options name.
func NewTreeAgent(m *rules.Maze, method treeagent.Method, options games.Values) games.Agent {
	d := &treeAgent{method: method, evaluator: evaluator{distances: mazeDistances{maze: m}}}
	if method.Exact() { // its estimates only order the moves
		d.tree.estimate, d.tree.evaluator = d.evaluator.tour, &d.evaluator
		return d
	}
	d.tree.estimate = d.evaluator.evaluation(options[evalOption.Name])
	d.method.Loses = d.tree.loses
	d.tree.wait = int32(options.Int(waitOption.Name))
	d.tree.revisits = &revisitCounts{points: int32(options.Int(revisitOption.Name)), most: -rules.LossPoints / int32(max(8, method.Options.Depth)+1)}
	return d
}

func (d *treeAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	s := turn.View.(rules.State)
	if d.evaluator.begin(&s); d.tree.revisits != nil {
		d.tree.revisits.record(&s)
	}
	d.tree.forgetValues()
	r, err := treeagent.Decide(ctx, turn, &d.tree, TreeNode{State: s}, d.method, TreeAdapter)
	return rules.Move(r.Move.Action), err
}

// SolveExactly searches a position to the end of the game. Estimates only order the moves.
func SolveExactly(ctx context.Context, s rules.State, o adversarial.Options) adversarial.Result[TreeNode] {
	j := &evaluator{distances: mazeDistances{maze: s.Maze()}}
	j.begin(&s)
	o.InTurns = TreeDefaults.InTurns
	return adversarial.Search(ctx, &GameTree{estimate: j.tour}, TreeNode{State: s}, o, nil)
}
