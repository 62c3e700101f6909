package textbook

import (
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/textbook/internal/format1"
	"github.com/frontier/frontier/layouts"
)

var _ games.Format1Loader = Game{}

// LoadFormat1 returns the problem that a record of format 1 was played on. It does not go through
// [Game.Load], as some such problems cannot be typed any more: two nodes may differ only in how an accent is encoded.
func (Game) LoadFormat1(layout layouts.File, _ games.Values, _ int) (games.Rules, error) {
	problem, err := format1.Read(layout.Text)
	if err != nil {
		return nil, err
	}
	if g := problem.Graph; g != nil {
		return newGraphRules(layout.Origin(), &graph{
			names: g.Names, steps: g.Steps, edges: g.Edges, start: g.Start, goal: g.Goal, h: g.H, informed: g.Informed, at: g.At,
		}), nil
	}
	if m := problem.Model; m != nil {
		return newModelRules(&model{
			states: m.States, readings: m.Readings, prior: m.Prior, transition: m.Transition, sensor: m.Sensor, evidence: m.Evidence, truth: m.Truth,
		}), nil
	}
	nodes := make([]treeNode, len(problem.Tree))
	for i, n := range problem.Tree {
		nodes[i] = treeNode{
			name: n.Name, kind: n.Kind, value: n.Value, hasEstimate: n.Guessed, chance: n.Chance,
			parent: n.Parent, depth: n.Depth, rank: n.Rank, children: n.Children,
		}
	}
	return newTreeRules(&tree{nodes}), nil
}
