package search

import (
	"context"

	"github.com/frontier/frontier/algorithms/trace"
)

// bestFirst is best-first search, as in figure 3.7 of the book's fourth edition.
// Every algorithm runs this loop, and differs only in its strategy.
func (s *searcher[S, K]) bestFirst(ctx context.Context) Status {
	start := s.insert(trace.None, &Step[S]{State: s.problem.Start()})
	if s.isEarlyGoal(start) {
		return s.found(start)
	}
	for s.waiting > 0 {
		n, node := s.pop()
		if !s.options.EarlyGoal && s.problem.IsGoal(node.state) {
			return s.found(n)
		}
		if s.atDepthLimit(n, node) {
			continue
		}
		if s.overBudget(ctx) {
			return s.result.Status
		}
		successors := s.expand(n, node)
		for i := range successors {
			s.result.Generated++
			child := s.insert(n, &successors[i])
			if s.isEarlyGoal(child) {
				return s.found(child)
			}
		}
		s.requeueIfPartial(n)
	}
	return Exhausted
}

// insert adds a successor to the frontier and returns its node. It returns trace.None
// if the state has been reached by as good a path, or if the heuristic prunes it.
func (s *searcher[S, K]) insert(parent int32, step *Step[S]) int32 {
	path := s.expanding.extendedBy(step.Cost)
	old, slot := s.findReached(parent, s.problem.Key(step.State))
	if old != trace.None && !s.replaces(path, old, slot) {
		s.noteDrop(old, parent, step.Action, path.g)
		return trace.None
	}
	h := s.estimate(step.State)
	if s.prunes(parent, step, path.g, h) {
		return trace.None
	}
	return s.push(parent, step, path, h, slot, s.evict(old, parent, path.g))
}
