package adversarial

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/frontier/frontier/algorithms/trace"
)

// MCTSOptions set up a Monte Carlo tree search.
type MCTSOptions struct {
	Playouts int // how many; at least 1 is made
	// Exploration is the constant of UCB1, for values scaled to run from 0 to 1 over
	// those seen so far. The textbook's is the square root of 2.
	Exploration float64
	// Horizon is how many random moves a play-out makes before its position is
	// estimated. If it is negative, play-outs go on to the end of the game.
	Horizon  int
	Random   *rand.Rand
	MaxNodes int // the most expansions, those of play-outs too; 0 means no limit
}

// MCTS returns the move at root that most play-outs went through, and their mean
// value (figure 5.11 of the book's fourth edition). Running out of nodes only ends
// the play-outs early. The observer may be nil.
func MCTS[S any, K comparable](ctx context.Context, g Game[S, K], root S, o MCTSOptions, observe Observer[S]) Result[S] {
	t := monteCarlo[S, K]{recorder: recorder[S]{observe: observe}, game: g, options: o, done: ctx.Done(), low: math.Inf(1), high: math.Inf(-1)}
	t.tell(trace.Event{Kind: trace.Round, Node: trace.None, Parent: trace.None, A: math.Inf(1)})
	t.add(trace.None, Step[S]{State: root})
	for i := 0; i < max(1, o.Playouts) && t.result.Status == Decided; i++ {
		leaf := t.selectLeaf()
		value := t.playOut(leaf)
		if t.result.Status == Decided {
			t.backUp(leaf, value)
		}
	}
	if t.result.Status != Decided {
		t.stop(t.result.Status)
	}
	if t.nodes[0].visits > 0 && t.result.Status != Cancelled {
		t.decide()
	}
	return t.result
}

type monteCarlo[S any, K comparable] struct {
	recorder[S]
	game      Game[S, K]
	options   MCTSOptions
	done      <-chan struct{}
	result    Result[S]
	nodes     []mctsNode[S] // indexed by the trace's numbers
	scratch   []Step[S]
	low, high float64 // of the play-outs' values
}

type mctsNode[S any] struct {
	Step[S]
	player               Player
	parent, first, count int32 // its children are count nodes from first on
	visits               int32
	total                float64
}

func (n *mctsNode[S]) mean() float64 { return n.total / float64(n.visits) }

func (t *monteCarlo[S, K]) add(parent int32, step Step[S]) {
	player := t.game.ToMove(step.State)
	t.nodes = append(t.nodes, mctsNode[S]{Step: step, player: player, parent: parent})
	if t.observe != nil {
		t.tellChild(parent, step, player)
	}
}

// successors fills t.scratch, unless a budget has run out.
func (t *monteCarlo[S, K]) successors(state S) bool {
	t.result.Status = overBudget(t.result.Expanded, t.options.MaxNodes, t.done)
	if t.result.Status != Decided {
		return false
	}
	t.scratch = t.game.Successors(state, t.scratch[:0])
	t.result.Expanded++
	t.result.Generated += len(t.scratch)
	return true
}

// selectLeaf is the selection and expansion steps. It goes down the tree to a finished or
// unvisited position, and expands that position's parent if it has no children yet.
func (t *monteCarlo[S, K]) selectLeaf() int32 {
	n := int32(0)
	depth := 0
	t.tell(trace.Event{Kind: trace.Enter, Opens: true, Node: n})
	for t.nodes[n].player != Nobody && (t.nodes[n].visits > 0 || n == 0) {
		if t.nodes[n].count == 0 {
			if !t.successors(t.nodes[n].State) {
				break
			}
			t.nodes[n].first = int32(len(t.nodes))
			t.nodes[n].count = int32(len(t.scratch))
			t.tell(trace.Event{Kind: trace.Expand, Node: n})
			for _, step := range t.scratch {
				t.add(n, step)
			}
		}
		child, score := t.selectChild(&t.nodes[n])
		t.tell(trace.Event{Kind: trace.Enter, Node: child, Parent: n, A: score})
		n = child
		depth++
	}
	t.result.Depth = max(t.result.Depth, depth)
	return n
}

// selectChild returns the child with the highest UCB1 score for the player to move, or at
// a chance node one drawn by its probability.
func (t *monteCarlo[S, K]) selectChild(parent *mctsNode[S]) (best int32, highest float64) {
	children := t.nodes[parent.first:][:parent.count]
	if parent.player == Chance {
		return parent.first + int32(t.draw(len(children), func(i int) float64 { return children[i].Probability })), 0
	}
	logVisits := math.Log(float64(parent.visits))
	highest = math.Inf(-1)
	for i := range children {
		c := &children[i]
		if c.visits == 0 {
			return parent.first + int32(i), math.Inf(1)
		}
		exploitation := 0.5
		if t.high > t.low {
			exploitation = (c.mean() - t.low) / (t.high - t.low)
		}
		if parent.player == Min {
			exploitation = 1 - exploitation
		}
		if score := exploitation + float64(t.options.Exploration*math.Sqrt(logVisits/float64(c.visits))); score > highest {
			best, highest = int32(i), score
		}
	}
	return parent.first + best, highest
}

// draw returns a random index below count, with the given probabilities.
func (t *monteCarlo[S, K]) draw(count int, probability func(i int) float64) int {
	left := t.options.Random.Float64()
	for i := range count - 1 {
		left -= probability(i)
		if left < 0 {
			return i
		}
	}
	return count - 1
}

// playOut is the simulation step. It returns the value that random moves from a node lead to.
func (t *monteCarlo[S, K]) playOut(n int32) float64 {
	state, player := t.nodes[n].State, t.nodes[n].player
	moves := 0
	for ; t.result.Status == Decided && player != Nobody && moves != t.options.Horizon; moves++ {
		if !t.successors(state) {
			break
		}
		if player == Chance {
			state = t.scratch[t.draw(len(t.scratch), func(i int) float64 { return t.scratch[i].Probability })].State
		} else {
			state = t.scratch[t.options.Random.IntN(len(t.scratch))].State
		}
		player = t.game.ToMove(state)
	}
	// Once the whole tree is known nothing is expanded, so cancellation must be checked here too.
	if t.result.Status == Decided && moves == 0 && t.result.Leaves%1024 == 0 {
		t.result.Status = overBudget(0, 0, t.done)
	}
	if t.result.Status != Decided {
		return 0
	}
	value := t.game.Value(state)
	t.result.Leaves++
	t.tell(trace.Event{Kind: trace.Leaf, Why: trace.PlayedOut, Node: n, A: value, B: float64(moves)})
	return value
}

// backUp is the back-propagation step. It adds a play-out's value to a node and its ancestors.
func (t *monteCarlo[S, K]) backUp(n int32, value float64) {
	t.low, t.high = min(t.low, value), max(t.high, value)
	for ; n != trace.None; n = t.nodes[n].parent {
		node := &t.nodes[n]
		node.visits++
		node.total += value
		t.tell(trace.Event{Kind: trace.Visit, Node: n, Parent: node.parent, A: node.mean(), B: float64(node.visits)})
	}
}

func (t *monteCarlo[S, K]) decide() {
	root := &t.nodes[0]
	e := trace.Event{Kind: trace.Decide, Opens: true, Node: trace.None, A: root.mean()}
	if root.player == Max || root.player == Min {
		e.Node = root.first
		for n := root.first; n < root.first+root.count; n++ {
			if t.nodes[n].visits > t.nodes[e.Node].visits {
				e.Node = n
			}
		}
		best := &t.nodes[e.Node]
		t.result.Move = best.Step
		e.Action = best.Action
		e.A = best.mean()
	}
	t.result.Status, t.result.Value = Decided, e.A
	t.tell(e)
}
