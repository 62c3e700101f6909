package adversarial

// value returns the minimax value of a node. With maxValue and minValue it is alpha-beta search,
// as in figure 5.7 of the book's fourth edition; without pruning it is the minimax of figure 5.3.
// A value outside the window from alpha to beta may be only a bound.
func (s *searcher[S, K]) value(n *node[S], alpha, beta float64) bounds {
	s.enter(n, alpha, beta)
	if n.player == Nobody || s.atDepthLimit(n) {
		return s.evaluate(n)
	}
	if known, found := s.recall(n, alpha, beta); found {
		return known
	}
	if !s.expand(n) {
		return bounds{} // a budget has run out
	}
	switch n.player {
	case Max:
		return s.leave(n, s.maxValue(n, alpha, beta))
	case Min:
		return s.leave(n, s.minValue(n, alpha, beta))
	}
	return s.leave(n, s.expectedValue(n))
}

// maxValue returns the value of a node at which MAX moves.
func (s *searcher[S, K]) maxValue(n *node[S], alpha, beta float64) bounds {
	best := lowest
	for i := range n.moves {
		v := s.value(s.child(n, i), alpha, beta)
		if s.stopped() {
			break
		}
		best = s.backUp(n, i, v, best, best.max(v))
		if s.prunes(n, i) && s.atLeast(best.value, beta) {
			s.cut(n, best.value, beta)
			return best.orMore()
		}
		alpha = max(alpha, best.value)
	}
	return best
}

// minValue returns the value of a node at which MIN moves.
func (s *searcher[S, K]) minValue(n *node[S], alpha, beta float64) bounds {
	best := highest
	for i := range n.moves {
		v := s.value(s.child(n, i), alpha, beta)
		if s.stopped() {
			break
		}
		best = s.backUp(n, i, v, best, best.min(v))
		if s.prunes(n, i) && s.atLeast(alpha, best.value) {
			s.cut(n, best.value, alpha)
			return best.orLess()
		}
		beta = min(beta, best.value)
	}
	return best
}

// prunes reports whether there is anything to prune after a node's ith move.
func (s *searcher[S, K]) prunes(n *node[S], i int) bool { return s.options.Prune && i < len(n.moves)-1 }

// atLeast is a >= b, or a > b if the search makes no cuts on equality.
func (s *searcher[S, K]) atLeast(a, b float64) bool { return a > b || a == b && !s.options.StrictCuts }
