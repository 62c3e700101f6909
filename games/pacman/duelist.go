package pacman

import (
	"context"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/pacman/internal/rules"
)

var treeDefaults = treeagent.Defaults{
	InTurns: true, HMinimax: 10, Expectimax: 5, Budget: 20_000, Playouts: 300, Horizon: 0,
	Evaluation: []games.Option{evalOption, revisitOption, waitOption},
}

// treeAgent searches the game tree afresh at every turn.
type treeAgent struct {
	method    treeagent.Method
	evaluator evaluator
	tree      gameTree
}

// newTreeAgent returns the agent of a method, with the evaluation that its options name.
func newTreeAgent(m *rules.Maze, method treeagent.Method, options games.Values) games.Agent {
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
	r, err := treeagent.Decide(ctx, turn, &d.tree, treeNode{State: s}, d.method, treeAdapter)
	return rules.Move(r.Move.Action), err
}

// solveExactly searches a position to the end of the game. Estimates only order the moves.
func solveExactly(ctx context.Context, s rules.State, o adversarial.Options) adversarial.Result[treeNode] {
	j := &evaluator{distances: mazeDistances{maze: s.Maze()}}
	j.begin(&s)
	o.InTurns = treeDefaults.InTurns
	return adversarial.Search(ctx, &gameTree{estimate: j.tour}, treeNode{State: s}, o, nil)
}
