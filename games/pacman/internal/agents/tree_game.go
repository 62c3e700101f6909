package agents

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/pacman/internal/rules"
	"github.com/frontier/frontier/games/scene"
	"github.com/frontier/frontier/layouts/xslices"
)

// TreeNode is a node of the game tree: a position, and who moves next.
type TreeNode struct {
	rules.State
	Mover   int32
	Moved   bool  // it is not the root
	penalty int32 // for the revisits and waits on the way from the root
}

// GameTree is Pacman as MAX against each ghost in turn as MIN. Its values are final scores.
type GameTree struct {
	estimate  func(*rules.State) float64
	evaluator *evaluator     // of an exact search
	revisits  *revisitCounts // nil for an exact search
	wait      int32          // the penalty for a Stop, which is not tried if this is 0
	scratch   rules.State    // where Value puts its position, which would otherwise go to the heap

	// The highest value that this decision has given to a lost game, and the lowest to any other position.
	bestLoss, worstOther float64
}

// Key returns all of a node that bears on its future.
func (t *GameTree) Key(p TreeNode) rules.PositionKey { return p.Key(p.Mover, false) }

// Points returns the score so far, less the penalties.
func (t *GameTree) Points(p TreeNode) float64 { return float64(p.Points - p.penalty) }

// UpperBound takes every further step to eat a dot. Where capsules cost points it goes by the cheapest
// tour instead: else the search would look five turns further for each capsule that Pacman must cross.
func (t *GameTree) UpperBound(p TreeNode) float64 {
	cost := p.DotsLeft
	if e := t.evaluator; e != nil && !e.approximate && !p.Over() {
		if set := e.set(p.Items); set.capsules != "" {
			cost = min(e.shortestTour(p.At, set), rules.WinPoints-rules.LossPoints)
		}
	}
	return float64(p.BestFinalScore() - cost)
}

// ToMove returns MAX for Pacman and MIN for a ghost.
func (t *GameTree) ToMove(p TreeNode) adversarial.Player {
	switch {
	case p.Over():
		return adversarial.Nobody
	case p.Mover == 0:
		return adversarial.Max
	}
	return adversarial.Min
}

// Value returns the final score of a finished game, and otherwise an estimate of it.
func (t *GameTree) Value(p TreeNode) float64 {
	value := t.Points(p)
	if !p.Over() {
		t.scratch = p.State
		value = t.estimate(&t.scratch) - float64(p.penalty)
	}
	if p.Lost() && value > t.bestLoss {
		t.bestLoss = value
	} else if !p.Lost() && value < t.worstOther {
		t.worstOther = value
	}
	return value
}

// forgetValues begins a decision.
func (t *GameTree) forgetValues() { t.bestLoss, t.worstOther = math.Inf(-1), math.Inf(1) }

// loses reports whether a value of this decision's search is that of a lost game. Losing costs
// 500 points, so such values lie in a range of their own, below all the others.
func (t *GameTree) loses(value float64) bool { return value-t.bestLoss < t.worstOther-value }

// Successors appends a step for each move of the agent whose turn it is.
func (t *GameTree) Successors(p TreeNode, into []adversarial.Step[TreeNode]) []adversarial.Step[TreeNode] {
	moves := p.MovesWithoutStop()
	if p.Mover > 0 || t.wait > 0 {
		moves = p.LegalSet(int(p.Mover))
	}
	for move := range moves.All() {
		into = append(into, adversarial.Step[TreeNode]{})
		step := &into[len(into)-1]
		step.State = p
		step.Action = int32(move)
		next := &step.State
		next.Apply(int(p.Mover), move)
		next.Moved = true
		if move == rules.Stop && p.Mover == 0 {
			next.penalty += t.wait
		}
		next.Mover = (p.Mover + 1) % int32(len(p.GhostStates)+1)
		if next.Mover == 0 && t.revisits != nil {
			next.penalty += t.revisits.penalty(&next.State)
		}
	}
	return into
}

// TreeAdapter shows the nodes of the game tree.
var TreeAdapter = lens.TreeAdapter[TreeNode]{
	Action: func(_ TreeNode, action int32) string { return rules.Move(action).String() },
	Label: func(p TreeNode) string { // where the last move ended
		if last := (int(p.Mover) + len(p.GhostStates)) % (len(p.GhostStates) + 1); last > 0 && p.Moved {
			g := p.Ghosts()[last-1]
			return fmt.Sprintf("(%v,%v)", g.X, g.Y)
		}
		return p.Pacman().String()
	},
	Outcome: func(p TreeNode) string {
		switch {
		case p.Lost():
			return "caught"
		case p.Over():
			return "won"
		}
		return ""
	},
	Lost: func(p TreeNode) bool { return p.Lost() },
	Mover: func(p TreeNode) string {
		switch {
		case p.Mover == 0:
			return "Pacman"
		case len(p.GhostStates) == 1:
			return "the ghost"
		}
		return "ghost " + strconv.Itoa(int(p.Mover))
	},
	Scene: func(path []TreeNode, _ iter.Seq2[TreeNode, lens.TreeNode]) scene.Scene {
		out := path[len(path)-1].Scene()
		places := xslices.Map(path, func(p TreeNode) scene.Point { return p.Pacman().Point() })
		out.Paths = append(out.Paths, scene.Path{Role: scene.Route, Points: slices.Compact(places)})
		out.Legend = append(out.Legend, scene.Key{Role: scene.Route, Text: "path"})
		return out
	},
}
