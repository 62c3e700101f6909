package textbook

import (
	"errors"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/textbook/internal/format1"
	"github.com/frontier/frontier/layouts"
	"github.com/frontier/frontier/layouts/xslices"
)

var _ games.Format1Loader = Game{}

// LoadFormat1 returns the problem that a record of format 1 was played on. It does not go through
// [Game.Load], as some such problems cannot be typed any more: two nodes may differ only in how an accent is encoded.
func (Game) LoadFormat1(layout layouts.File, _ games.Values, _ int) (games.Rules, error) {
	switch problem := format1.Read(layout.Text).(type) {
	case *format1.Graph:
		return newGraphRules(layout.Origin(), &graph{
			names: problem.Names, steps: problem.Steps, edges: problem.Edges, start: problem.Start, goal: problem.Goal, h: problem.H, informed: problem.Informed, at: problem.At,
		}), nil
	case *format1.Model:
		return newModelRules(&model{
			states: problem.States, readings: problem.Readings, prior: problem.Prior, transition: problem.Transition, sensor: problem.Sensor,
			evidence: problem.Evidence, truth: problem.Truth,
		}), nil
	case []format1.Node:
		return newTreeRules(&tree{xslices.Map(problem, func(n format1.Node) treeNode {
			return treeNode{
				name: n.Name, kind: n.Kind, value: n.Value, hasEstimate: n.Guessed, chance: n.Chance,
				parent: n.Parent, depth: n.Depth, rank: n.Rank, children: n.Children,
			}
		})}), nil
	}
	return nil, errors.New("its problem cannot be read")
}
