package pacman

import (
	"fmt"
	"iter"
	"math"
	"strconv"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/scene"
)

// treeNode is a node of the game tree: a position, and who moves next.
type treeNode struct {
	rules.State
	mover   int32
	moved   bool  // it is not the root
	penalty int32 // for the revisits and waits on the way from the root
}

// gameTree is Pacman as MAX against each ghost in turn as MIN. Its values are final scores.
type gameTree struct {
	estimate  func(*rules.State) float64
	evaluator *evaluator     // of an exact search
	revisits  *revisitCounts // nil for an exact search
	wait      int32          // the penalty for a Stop, which is not tried if this is 0
	scratch   rules.State    // where Value puts its position, which would otherwise go to the heap

	// The highest value that this decision has given to a lost game, and the lowest to any other position.
	bestLoss, worstOther float64
}

func (d *gameTree) Key(p treeNode) rules.PositionKey { return p.Key(p.mover, false) }
func (d *gameTree) Points(p treeNode) float64        { return float64(p.Points - p.penalty) }

// Ceiling takes every further step to eat a dot. Where capsules cost points it goes by the cheapest
// tour instead: else the search would look five turns further for each capsule that Pacman must cross.
func (d *gameTree) Ceiling(p treeNode) float64 {
	cost := p.DotsLeft
	if j := d.evaluator; j != nil && !j.approximate && !p.Over() {
		if set := j.set(p.Items); set.capsules != "" {
			cost = min(j.shortestTour(p.At, set), rules.WinPoints-rules.LossPoints)
		}
	}
	return float64(p.BestFinalScore() - cost)
}

func (d *gameTree) ToMove(p treeNode) adversarial.Player {
	switch {
	case p.Over():
		return adversarial.Nobody
	case p.mover == 0:
		return adversarial.Max
	}
	return adversarial.Min
}

func (d *gameTree) Value(p treeNode) float64 {
	value := d.Points(p)
	if !p.Over() {
		d.scratch = p.State
		value = d.estimate(&d.scratch) - float64(p.penalty)
	}
	if p.Lost() && value > d.bestLoss {
		d.bestLoss = value
	} else if !p.Lost() && value < d.worstOther {
		d.worstOther = value
	}
	return value
}

// forgetValues begins a decision.
func (d *gameTree) forgetValues() { d.bestLoss, d.worstOther = math.Inf(-1), math.Inf(1) }

// loses reports whether a value of this decision's search is that of a lost game. Losing costs
// 500 points, so such values lie in a range of their own, below all the others.
func (d *gameTree) loses(value float64) bool { return value-d.bestLoss < d.worstOther-value }

func (d *gameTree) Successors(p treeNode, into []adversarial.Step[treeNode]) []adversarial.Step[treeNode] {
	moves := p.MovesWithoutStop()
	if p.mover > 0 || d.wait > 0 {
		moves = p.LegalSet(int(p.mover))
	}
	for move := range moves.All() {
		into = append(into, adversarial.Step[treeNode]{})
		step := &into[len(into)-1]
		step.State, step.Action = p, int32(move)
		next := &step.State
		next.Apply(int(p.mover), move)
		if next.moved = true; move == rules.Stop && p.mover == 0 {
			next.penalty += d.wait
		}
		if next.mover = (p.mover + 1) % int32(len(p.GhostStates)+1); next.mover == 0 && d.revisits != nil {
			next.penalty += d.revisits.penalty(&next.State)
		}
	}
	return into
}

// treeAdapter shows the nodes of a duel.
var treeAdapter = lens.TreeAdapter[treeNode]{
	Action: func(_ treeNode, action int32) string { return rules.Move(action).String() },
	Label: func(p treeNode) string { // where the last move ended
		if last := (int(p.mover) + len(p.GhostStates)) % (len(p.GhostStates) + 1); last > 0 && p.moved {
			g := p.Ghosts()[last-1]
			return fmt.Sprintf("(%v,%v)", g.X, g.Y)
		}
		return p.Pacman().String()
	},
	Mover: func(p treeNode) string {
		switch {
		case p.mover == 0:
			return "Pacman"
		case len(p.GhostStates) == 1:
			return "the ghost"
		}
		return "ghost " + strconv.Itoa(int(p.mover))
	},
	Scene: func(path []treeNode, _ iter.Seq2[treeNode, lens.TreeNode]) scene.Scene {
		out, route := path[len(path)-1].Scene(), scene.Path{Role: scene.Route}
		for i, p := range path {
			if i == 0 || p.At != path[i-1].At {
				route.Points = append(route.Points, p.Pacman().Point())
			}
		}
		out.Paths, out.Legend = append(out.Paths, route), append(out.Legend, scene.Key{Role: scene.Route, Text: "path"})
		return out
	},
}
