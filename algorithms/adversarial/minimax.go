package adversarial

import (
	"context"
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/trace"
)

// unlimited is the depth of a search that is never cut off.
const unlimited = math.MaxInt32

// Search returns the best move at root. The same game and options give the same
// result and the same events, unless ctx ends the search. The observer may be nil.
func Search[S any, K comparable](ctx context.Context, g Game[S, K], root S, o Options, observe Observer[S]) Result[S] {
	s := searcher[S, K]{recorder: recorder[S]{observe: observe}, game: g, options: o, done: ctx.Done(), rootPlayer: g.ToMove(root)}
	s.scored, _ = g.(Scored[S])
	depth, last := o.Depth, o.Depth
	if o.Depth == 0 {
		depth, last = unlimited, unlimited
		s.endless, _ = g.(Endless[S])
	}
	if o.Depth > 0 && s.rootPlayer == Max {
		s.fallible, _ = g.(Fallible[S])
	}
	if s.endless != nil || o.Deepen {
		depth = 1
	}

	var decision *trace.Event
	for why := trace.Plain; ; {
		rootNode := s.begin(root, depth, why)
		w := s.value(root, rootNode, 0, depth, math.Inf(-1), math.Inf(1))
		if s.result.Status != Decided {
			break
		}
		choice, settled := s.best, !s.cutOff
		if s.endless != nil && !settled {
			if choice, settled = s.safest, w.floor >= w.value; !settled {
				depth++
				continue
			}
		}
		s.result.Move, s.result.Value = choice.step, w.value
		decision = &trace.Event{Kind: trace.Decide, Opens: true, Node: choice.node, Parent: rootNode, Action: choice.step.Action, A: w.value}
		if s.options.Average != o.Average {
			decision.Why = trace.PlaysOn
		} else if settled {
			decision.Why = trace.Proved
		}
		if s.lost && !s.options.Average { // the same depth again, as expectimax
			why, s.options.Average, s.table = trace.PlaysOn, true, nil
			continue
		}
		if settled || depth == last {
			break
		}
		why, depth = trace.Plain, depth+1
	}
	if s.result.Status != Decided {
		s.stop(s.result.Status)
	}
	if decision != nil && s.result.Status != Cancelled {
		s.result.Status = Decided
		s.tell(*decision)
	}
	return s.result
}

type searcher[S any, K comparable] struct {
	recorder[S]
	game       Game[S, K]
	endless    Endless[S] // nil unless unfinished leaves are valued at their ceiling
	scored     Scored[S]
	fallible   Fallible[S] // nil unless MAX is to play on
	options    Options
	done       <-chan struct{}
	rootPlayer Player
	result     Result[S]

	steps []Step[S] // the moves of every node on the path, in one stack
	path  []K       // kept only for an observer
	memory[K]

	lost         bool      // the latest worth is that of a position which MAX has lost
	cutOff       bool      // this round has met its depth limit
	best, safest choice[S] // the root's moves with the highest value, and the highest floor
}

type choice[S any] struct {
	step Step[S]
	node int32
}

// worth is what a search has learnt of a node. With a fifth field it would not be kept in registers.
type worth struct {
	value  float64
	lo, hi float64 // the value without cuts lies between these, and value is one of them
	floor  float64 // what MAX is sure of, if unfinished leaves are worth nothing
}

func exactly(v float64) worth { return worth{v, v, v, v} }

func (w worth) bound() trace.Reason {
	switch {
	case w.lo == w.hi:
		return trace.Plain
	case w.value == w.hi:
		return trace.AtMost
	}
	return trace.AtLeast
}

// begin starts a round, and returns the trace's number for its root.
func (s *searcher[S, K]) begin(root S, depth int, why trace.Reason) int32 {
	s.cutOff, s.best, s.safest = false, choice[S]{node: trace.None}, choice[S]{node: trace.None}
	if s.observe == nil {
		return 0
	}
	limit := float64(depth)
	if depth == unlimited {
		limit = math.Inf(1)
	}
	s.tell(trace.Event{Kind: trace.Round, Why: why, Opens: s.made > 0, Node: trace.None, Parent: trace.None, A: limit})
	s.child(trace.None, Step[S]{State: root}, s.player(root))
	return s.made - 1
}

func (s *searcher[S, K]) player(state S) Player {
	p := s.game.ToMove(state)
	if p == Min && s.options.Average && s.rootPlayer != Min {
		return Chance
	}
	return p
}

// value is the minimax value of a position (figures 5.3 and 5.7 of the book's fourth
// edition), searched to depth. A value outside the window from alpha to beta may
// be only a bound. The result means nothing once a budget has run out.
func (s *searcher[S, K]) value(state S, node int32, ply, depth int, alpha, beta float64) worth {
	s.result.Depth = max(s.result.Depth, ply)
	if s.observe != nil {
		s.enter(state, node, ply, alpha, beta)
	}
	player := s.player(state)
	counts := !s.options.InTurns || player == s.rootPlayer
	s.lost = player == Nobody && s.fallible != nil && s.fallible.Lost(state)
	switch {
	case player == Nobody:
		return s.leaf(node, trace.GameOver, exactly(s.game.Value(state)))
	case depth == 0 && counts && s.endless != nil:
		w := exactly(s.endless.Ceiling(state))
		w.floor, s.cutOff = math.Inf(-1), true
		return s.leaf(node, trace.Unfinished, w)
	case depth == 0 && counts:
		s.cutOff = true
		return s.leaf(node, trace.Estimated, exactly(s.game.Value(state)))
	}

	at := unknown
	if s.options.Table || s.options.Order {
		at = s.number(s.game.Key(state))
	}
	if s.options.Table && ply > 0 {
		if w, found := s.recall(state, at, depth, alpha, beta); found {
			s.result.Hits++
			s.tell(trace.Event{Kind: trace.Hit, Why: w.bound(), Node: node, A: w.value})
			return w
		}
	}

	below := depth
	if counts && depth != unlimited {
		below--
	}
	from, cutOffBefore := len(s.steps), s.cutOff
	if s.cutOff = false; !s.expand(state, at, node, player) {
		return worth{}
	}
	var w worth
	if player == Chance {
		w = s.average(from, node, ply, below)
		s.lost = false
	} else {
		w = s.choose(at, from, node, ply, below, player, alpha, beta)
	}
	s.steps = s.steps[:from]
	if s.result.Status == Decided {
		if s.options.Table {
			s.remember(state, at, depth, w)
		}
		if s.observe != nil {
			s.tell(trace.Event{Kind: trace.Return, Why: w.bound(), Opens: true, Node: node, A: w.value})
		}
	}
	s.cutOff = s.cutOff || cutOffBefore
	return w
}

func (s *searcher[S, K]) leaf(node int32, why trace.Reason, w worth) worth {
	s.result.Leaves++
	s.tell(trace.Event{Kind: trace.Leaf, Why: why, Node: node, A: w.value})
	return w
}

// expand pushes a position's moves on s.steps, unless a budget has run out.
func (s *searcher[S, K]) expand(state S, at serial, node int32, player Player) bool {
	if s.result.Status = overBudget(s.result.Expanded, s.options.MaxNodes, s.done); s.result.Status != Decided {
		return false
	}
	from := len(s.steps)
	s.steps = s.game.Successors(state, s.steps)
	steps := s.steps[from:]
	s.result.Expanded++
	s.result.Generated += len(steps)
	if player == Chance && s.game.ToMove(state) == Min {
		for i := range steps {
			steps[i].Probability = 1 / float64(len(steps))
		}
	}
	if s.options.Order && player != Chance && len(steps) > 1 {
		s.order(steps, at, player)
	}
	if s.observe != nil {
		s.tell(trace.Event{Kind: trace.Expand, Node: node})
		for _, step := range steps {
			s.child(node, step, s.player(step.State))
		}
	}
	return true
}

// overBudget returns why there may be no further expansion, or Decided if there may.
func overBudget(expanded, most int, done <-chan struct{}) Status {
	if most > 0 && expanded >= most {
		return OutOfNodes
	}
	if expanded%64 == 0 {
		select {
		case <-done:
			return Cancelled
		default:
		}
	}
	return Decided
}

// choose is the value of a MAX or MIN node whose moves start at s.steps[from].
func (s *searcher[S, K]) choose(at serial, from int, node int32, ply, depth int, player Player, alpha, beta float64) worth {
	count := len(s.steps) - from
	firstChild := s.made - int32(count)
	var w worth
	best, lost := 0, false
	for i := range count {
		child := firstChild + int32(i)
		c := s.value(s.steps[from+i].State, child, ply+1, depth, alpha, beta)
		if s.result.Status != Decided {
			return w
		}
		if ply == 0 && (i == 0 || c.floor > w.floor) {
			s.safest = choice[S]{s.steps[from+i], child}
		}
		switch {
		case i == 0:
			w, lost = c, s.lost
		case player == Max:
			if c.value > w.value {
				best, lost = i, s.lost
			}
			w = worth{max(w.value, c.value), max(w.lo, c.lo), max(w.hi, c.hi), max(w.floor, c.floor)}
		default:
			if c.value < w.value {
				best, lost = i, s.lost
			}
			w = worth{min(w.value, c.value), min(w.lo, c.lo), min(w.hi, c.hi), min(w.floor, c.floor)}
		}
		if s.observe != nil {
			s.tell(trace.Event{Kind: trace.Backup, Why: c.bound(), Node: child, Parent: node, A: c.value, B: w.value})
		}
		if !s.options.Prune || i == count-1 {
			continue
		}
		if player == Max && s.beyond(w.value, beta) {
			w.hi = math.Inf(1)
			s.cut(node, w.value, beta)
			break
		}
		if player == Min && s.beyond(alpha, w.value) {
			w.lo, w.floor = math.Inf(-1), math.Inf(-1)
			s.cut(node, w.value, alpha)
			break
		}
		if player == Max {
			alpha = max(alpha, w.value)
		} else {
			beta = min(beta, w.value)
		}
	}
	if s.lost = lost; ply == 0 {
		s.best = choice[S]{s.steps[from+best], firstChild + int32(best)}
		if player == Min {
			s.safest = s.best
		}
	}
	if at != unknown {
		s.hints[at] = s.steps[from+best].Action
	}
	return w
}

// beyond reports whether a is high enough, against b, for a cut.
func (s *searcher[S, K]) beyond(a, b float64) bool { return a > b || a == b && !s.options.StrictCuts }

func (s *searcher[S, K]) cut(node int32, value, bound float64) {
	s.result.Cuts++
	s.tell(trace.Event{Kind: trace.Cut, Opens: true, Node: node, A: value, B: bound})
}

// average is the value of a chance node whose moves start at s.steps[from].
func (s *searcher[S, K]) average(from int, node int32, ply, depth int) worth {
	count := len(s.steps) - from
	firstChild := s.made - int32(count)
	sum, floor := 0.0, 0.0
	for i := range count {
		child := firstChild + int32(i)
		c := s.value(s.steps[from+i].State, child, ply+1, depth, math.Inf(-1), math.Inf(1))
		if s.result.Status != Decided {
			break
		}
		if p := s.steps[from+i].Probability; p > 0 { // the conversions round alike on every processor
			sum, floor = sum+float64(p*c.value), floor+float64(p*c.floor)
		}
		s.tell(trace.Event{Kind: trace.Backup, Node: child, Parent: node, A: c.value, B: sum})
	}
	return worth{sum, sum, sum, floor}
}

// enter tells the observer of a node, and whether it repeats an ancestor.
func (s *searcher[S, K]) enter(state S, node int32, ply int, alpha, beta float64) {
	e, key := trace.Event{Kind: trace.Enter, Opens: true, Node: node, A: alpha, B: beta}, s.game.Key(state)
	if slices.Contains(s.path[:ply], key) {
		e.Why = trace.OnPath
	}
	s.path = append(s.path[:ply], key)
	s.tell(e)
}
