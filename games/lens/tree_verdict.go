package lens

import (
	"fmt"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/algorithms/trace"
	"github.com/frontier/frontier/layouts/text"
	"github.com/frontier/frontier/layouts/xslices"
)

// explainTie returns a sentence to append if other moves of the root are, or may be, as good as the chosen one.
func (r *TreeRecording) explainTie(position int, decision trace.Event) string {
	var equal, bounded []int32
	chosen, _ := r.lastVisit(decision.Node, position)
	first, end := r.children(decision.Parent, position)
	for child := first; child < end; child++ {
		backup, backedUp := r.event(r.nodes.at(child).backedUp, position)
		visit, visited := r.lastVisit(child, position)
		switch {
		case child == decision.Node:
		case visited && visit.B == chosen.B, backedUp && backup.A == decision.A && signs[backup.Why] == "":
			equal = append(equal, child)
		case backedUp && backup.A == decision.A:
			bounded = append(bounded, child)
		}
	}
	switch {
	case len(equal) > 0 && equal[0] > decision.Node:
		return " It ties with " + r.listMoves(equal) + ", and a tie goes to the move tried first."
	case len(equal) > 0:
		return " It ties with " + r.listMoves(equal) + ", but only this move's value is proved."
	case len(bounded) > 0:
		return fmt.Sprintf(" It may tie with %s, where a cut left %s as only a bound.", r.listMoves(bounded), text.Number(decision.A))
	}
	return ""
}

func (r *TreeRecording) listMoves(nodes []int32) string {
	const mostNamed = 2
	if len(nodes) > mostNamed {
		return r.name(nodes[0]) + " and " + text.Count(len(nodes)-1) + " others"
	}
	return text.List(xslices.Map(nodes, r.name))
}

// explainLoss returns the words to append if a finished move of the root is a forced loss.
func (r *TreeRecording) explainLoss(node int32) string {
	if r.nodes.at(node).ply == 1 && r.isForcedLoss(node) {
		return ", a forced loss"
	}
	return ""
}

// isForcedLoss reports whether the recorded tree proves that MAX loses from a finished node, whatever it does.
func (r *TreeRecording) isForcedLoss(node int32) bool {
	if r.lost == nil {
		return false
	}
	loses, known := r.losses[node]
	if !known {
		loses = r.provesLoss(node)
		r.losses[node] = loses
	}
	return loses
}

func (r *TreeRecording) provesLoss(node int32) bool {
	n, player := r.nodes.at(node), r.player(node)
	if player == adversarial.Nobody {
		return r.lost(node)
	}
	for child := n.first; child < n.first+n.count; child++ {
		loses := r.provesLoss(child)
		if loses == (player == adversarial.Min) { // MIN needs one such move, and anyone else one way out
			return loses
		}
	}
	return n.count > 0 && player != adversarial.Min
}
