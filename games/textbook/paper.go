package textbook

import "github.com/frontier/frontier/games"

var (
	_ games.PaperProblem = (*graphRules)(nil)
	_ games.PaperProblem = (*treeRules)(nil)
	_ games.PaperProblem = (*modelRules)(nil)
)

func (r *graphRules) Paper() games.Paper {
	g := r.graph
	following := func(choices []int) games.Rules {
		chosen := *r
		chosen.choices = choices
		return &chosen
	}
	return games.Paper{Graph: &games.PaperGraph{Problem: g, Names: g.names, HasH: g.informed, Costs: g.costsToGoal, Following: following}}
}

// replayedChoices is a search.Chooser that gives a list of answers, and after them the oldest node.
type replayedChoices struct{ left []int }

func (c *replayedChoices) Choose(tied []int32) int {
	if len(c.left) == 0 {
		return 0
	}
	choice := c.left[0]
	c.left = c.left[1:]
	return min(choice, len(tied)-1)
}

func (r *treeRules) Paper() games.Paper {
	nodes := make([]games.PaperNode, len(r.tree.nodes))
	for n, node := range r.tree.nodes {
		nodes[n] = games.PaperNode{Label: r.tree.label(int32(n)), Kind: node.kind, Value: node.value, Chance: node.chance, Children: node.children}
	}
	return games.Paper{Tree: nodes}
}

func (r *modelRules) Paper() games.Paper {
	m := r.model
	return games.Paper{Model: &games.PaperModel{
		States: m.states, Readings: m.readings, Prior: m.prior, Transition: m.transition, Sensor: m.sensor, Evidence: m.evidence,
	}}
}
