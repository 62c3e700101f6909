package adversarial

import (
	"context"
	"math"

	"github.com/frontier/frontier/algorithms/trace"
)

// unlimited is the depth of a search that is never cut off.
const unlimited = math.MaxInt32

// Search returns the best move at root. The same game and options give the same
// result and the same events, unless ctx ends the search. The observer may be nil.
func Search[S any, K comparable](ctx context.Context, g Game[S, K], root S, o Options, observe Observer[S]) Result[S] {
	rounds := NewRounds(ctx, g, root, o, observe)
	for rounds.Next() {
		continue
	}
	return rounds.Finish()
}

// Rounds is [Search] taken one round at a time. A round searches the tree to one depth, so
// only iterative deepening and the search of an [Endless] game have several.
type Rounds[S any, K comparable] struct {
	search searcher[S, K]
	root   Step[S]

	depth    int          // of the latest round
	last     int          // the depth after which there is no other
	deepens  bool         // the next round looks further than the latest
	over     bool         // there is no next round
	switched bool         // the rounds have become expectimax
	decision *trace.Event // of the latest round that has chosen a move
}

// NewRounds prepares a search, and makes no round of it.
func NewRounds[S any, K comparable](ctx context.Context, g Game[S, K], root S, o Options, observe Observer[S]) *Rounds[S, K] {
	r := &Rounds[S, K]{root: Step[S]{State: root}, depth: o.Depth, last: o.Depth}
	s := &r.search
	s.game, s.options, s.observe, s.done = g, o, observe, ctx.Done()
	s.rootPlayer, s.nodes = g.ToMove(root), []*node[S]{{step: &r.root}}
	s.scored, _ = g.(Scored[S])
	if o.Depth == 0 {
		r.depth, r.last = unlimited, unlimited
		s.endless, _ = g.(Endless[S])
	}
	if s.endless != nil || o.Deepen {
		r.depth = 1
	}
	return r
}

// Next makes the next round. It reports false if there is none, or if a budget has cut it short.
func (r *Rounds[S, K]) Next() bool {
	if r.over {
		return false
	}
	why := trace.Plain
	if r.deepens {
		r.depth++
	} else if r.switched {
		why = trace.PlaysOn
	}
	s, root := &r.search, r.search.nodes[0]
	s.cutOff, root.moves = false, nil
	root.depth, root.number = r.depth, s.noteRound(r.root, r.depth, why)
	v := s.value(root, math.Inf(-1), math.Inf(1))
	if s.stopped() {
		r.over = true
		return false
	}

	move, settled := root.best, !s.cutOff
	if s.endless != nil && !settled {
		settled = v.attained()
		if root.player == Max {
			move = s.safest
		}
	}
	if settled || s.endless == nil {
		r.decide(move, v.value, settled)
	}
	r.deepens, r.over = true, settled || r.depth == r.last
	return true
}

// decide makes one of the root's moves the result, unless the root has none to choose from.
func (r *Rounds[S, K]) decide(move int, value float64, settled bool) {
	s, root := &r.search, r.search.nodes[0]
	r.decision = &trace.Event{Kind: trace.Decide, Opens: true, Node: trace.None, Parent: root.number, A: value}
	s.result.Move, s.result.Value = Step[S]{}, value
	if root.moves != nil && root.player != Chance {
		s.result.Move = root.moves[move]
		r.decision.Node, r.decision.Action = root.firstChild+int32(move), root.moves[move].Action
	}
	if r.switched {
		r.decision.Why = trace.PlaysOn
	} else if settled {
		r.decision.Why = trace.Proved
	}
}

// Value returns the root's value after the latest round that has chosen a move.
func (r *Rounds[S, K]) Value() float64 { return r.search.result.Value }

// SwitchToExpectimax has the latest round made again, and any after it, with MIN moving at random.
// It does nothing if they take MIN so already.
func (r *Rounds[S, K]) SwitchToExpectimax() {
	if s := &r.search; !s.options.Average {
		s.options.Average, s.table = true, nil
		r.switched, r.deepens, r.over = true, false, false
	}
}

// Finish returns the result. If the node budget has cut a round short, the one before it decides.
func (r *Rounds[S, K]) Finish() Result[S] {
	s := &r.search
	if s.stopped() {
		s.stop(s.result.Status)
	}
	if r.decision != nil && s.result.Status != Cancelled {
		s.result.Status = Decided
		s.tell(*r.decision)
	}
	return s.result
}
