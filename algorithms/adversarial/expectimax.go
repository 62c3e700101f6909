package adversarial

import "math"

// expectedValue returns the value of a chance node: the mean of its moves' values, weighted by their
// probabilities (section 5.5 of the book). Each move gets the whole window, so nothing is pruned across it.
func (s *searcher[S, K]) expectedValue(n *node[S]) bounds {
	mean := exactly(0)
	for i := range n.moves {
		v := s.value(s.child(n, i), math.Inf(-1), math.Inf(1))
		if s.stopped() {
			break
		}
		mean = mean.plusShare(n.moves[i].Probability, v)
		s.noteShare(n, i, v, mean)
	}
	return mean
}

// player returns who moves in a position. To expectimax, MIN is chance.
func (s *searcher[S, K]) player(state S) Player {
	p := s.game.ToMove(state)
	if p == Min && s.options.Average && s.rootPlayer != Min {
		return Chance
	}
	return p
}

// makeEquallyLikely gives MIN's moves the probabilities that expectimax takes them to have.
func makeEquallyLikely[S any](moves []Step[S]) {
	for i := range moves {
		moves[i].Probability = 1 / float64(len(moves))
	}
}
