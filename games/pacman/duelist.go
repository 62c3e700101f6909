package pacman

import (
	"context"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/treeagent"
)

var treeDefaults = treeagent.Defaults{
	InTurns: true, HMinimax: 10, Expectimax: 5, Budget: 20_000, Playouts: 300, Horizon: 0,
	Evaluation: []games.Option{evalOption, revisitOption, waitOption},
}

// duelist searches the game tree afresh at every turn.
type duelist struct {
	method treeagent.Method
	judge  judge
	duel   duel
}

// newDuelist returns the agent of a method, with the evaluation that its options name.
func newDuelist(m *Maze, method treeagent.Method, options games.Values) games.Agent {
	d := &duelist{method: method, judge: judge{ruler: ruler{maze: m}}}
	if method.Exact() { // its estimates only order the moves
		d.duel.estimate, d.duel.judge = d.judge.tour, &d.judge
		return d
	}
	d.duel.estimate = d.judge.evaluation(options[evalOption.Name])
	d.method.Loses = d.duel.loses
	d.duel.wait = int32(options.Int(waitOption.Name))
	d.duel.habits = &habits{points: int32(options.Int(revisitOption.Name)), most: -lossPoints / int32(max(8, method.Options.Depth)+1)}
	return d
}

func (d *duelist) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	s := turn.View.(State)
	if d.judge.begin(&s); d.duel.habits != nil {
		d.duel.habits.note(&s)
	}
	d.duel.forgetValues()
	r, err := treeagent.Decide(ctx, turn, &d.duel, ply{State: s}, d.method, treeAdapter)
	return Move(r.Move.Action), err
}

// solveExactly searches a position to the end of the game. Estimates only order the moves.
func solveExactly(ctx context.Context, s State, o adversarial.Options) adversarial.Result[ply] {
	j := &judge{ruler: ruler{maze: s.maze}}
	j.begin(&s)
	o.InTurns = treeDefaults.InTurns
	return adversarial.Search(ctx, &duel{estimate: j.tour}, ply{State: s}, o, nil)
}
