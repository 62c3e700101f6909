package agents

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/ropasci/internal/rules"
	"github.com/frontier/frontier/games/scene"
)

const treeBudget = 4000

var alphabetaOptions = []games.Option{
	{Name: "depth", Type: games.Whole, Default: "2", Min: 1, Max: 10, Choices: []string{"1", "2", "3"}, Help: "how many turns to look ahead"},
	{Name: "budget", Type: games.Whole, Default: strconv.Itoa(treeBudget), Min: 400, Max: 1e9, Choices: []string{"1000", "4000", "500000"}, Help: "after this many expansions, iterative deepening stops and uses its last finished depth"},
	{Name: "prune", Type: games.Switch, Default: "true", Help: "skip what cannot change the choice; without it this is minimax"},
	{Name: "order", Type: games.Switch, Default: "true", Help: "try the likeliest best moves first"},
}

// treeAgent searches the game in which it must move first, and the opponent replies
// knowing the move. The value that it finds is a lower bound on that of the real game.
type treeAgent struct {
	player
	method treeagent.Method
}

func treeOptions(depth, budget int) adversarial.Options {
	return adversarial.Options{Prune: true, Order: true, Depth: depth, InTurns: true, Deepen: true, MaxNodes: budget}
}

func newTreeAgent(p player, v games.Values) *treeAgent {
	o := treeOptions(v.Int("depth"), v.Int("budget"))
	o.Prune, o.Order = v.Bool("prune"), v.Bool("order")
	return &treeAgent{p, treeagent.Method{Title: fmt.Sprintf("Alpha-beta, depth %d", o.Depth), Options: o}}
}

func (c *treeAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	l := newLookahead(turn.View.(rules.Duel), c.side, c.random)
	g := newSequentialGame(l)
	if secondary := turn.Watch.Secondary(); secondary != nil { // with a stream of its own, so that watching changes no move
		beside := *l
		beside.random = rand.New(rand.NewPCG(1, 1))
		beside.evaluator = plainEvaluator
		adversarial.Equilibrium(ctx, &beside, l.start(), adversarial.MatrixOptions{Depth: 1}, lens.WatchMatrix(secondary, "", "", beside.matrixAdapter()).Observer())
	}
	r, err := treeagent.Decide(ctx, turn, g, g.first(), c.method, g.adapter())
	if err != nil {
		return nil, err
	}
	return rules.ActionOf(r.Move.Action), nil
}

// treeNode is a node of a sequentialGame. If only mine is set, that move is chosen but not
// yet made, and the opponent is to reply. If both are, they are the turn that led here.
type treeNode struct {
	laterPosition
	mine, theirs rules.Move
	over         bool
	value        float64
}

func (c *treeNode) pending() bool { return c.mine != rules.Pass && c.theirs == rules.Pass }

// sequentialGame is the two-player game in which one side must show its move first.
type sequentialGame struct {
	*lookahead
	rootMoves, moves []rules.Move
}

func newSequentialGame(l *lookahead) *sequentialGame {
	l.evaluator = pointsEvaluator
	g := &sequentialGame{lookahead: l, rootMoves: candidates(&l.root, l.side, nil)}
	l.shuffle(g.rootMoves)
	return g
}

func (g *sequentialGame) first() treeNode {
	return treeNode{laterPosition: g.start(), mine: rules.Pass, theirs: rules.Pass, value: g.evaluator.estimate(&g.root, g.side)}
}

func (g *sequentialGame) Value(c treeNode) float64 { return c.value }

func (g *sequentialGame) Key(c treeNode) treeNode {
	c.value, c.ahead = 0, 0
	if !c.pending() {
		c.mine, c.theirs = rules.Pass, rules.Pass
	}
	return c
}

func (g *sequentialGame) ToMove(c treeNode) adversarial.Player {
	switch {
	case c.over:
		return adversarial.Nobody
	case c.pending():
		return adversarial.Min
	}
	return adversarial.Max
}

func (g *sequentialGame) Successors(c treeNode, into []adversarial.Step[treeNode]) []adversarial.Step[treeNode] {
	if c.pending() {
		g.moves = repliesTo(&c.Position, g.side.Other(), c.mine, g.moves[:0])
		for _, m := range g.moves {
			into = append(into, adversarial.Step[treeNode]{State: c, Action: m})
			next := &into[len(into)-1].State
			next.theirs = m
			next.value, next.over = g.Play(&next.laterPosition, c.mine, m)
		}
		return into
	}
	g.moves = append(g.moves[:0], g.rootMoves...)
	if c.ahead > 0 {
		g.moves = candidates(&c.Position, g.side, g.moves[:0])
	}
	for _, m := range g.moves {
		still := c.laterPosition
		value, _ := g.Play(&still, m, rules.Pass)
		into = append(into, adversarial.Step[treeNode]{State: treeNode{laterPosition: c.laterPosition, mine: m, theirs: rules.Pass, value: value}, Action: m})
	}
	return into
}

// repliesTo appends a side's candidates against a known move, with the throw that would meet it.
func repliesTo(p *rules.Position, side rules.Side, known rules.Move, into []rules.Move) []rules.Move {
	into = candidates(p, side, into)
	from, to := rules.MoveEnds(known)
	symbol, isThrow := rules.ThrownSymbol(from)
	if !isThrow {
		symbol = p.SymbolAt(side.Other(), from)
	}
	if meet := rules.ThrowMove(symbol.Predator(), to); p.Zone(side).Has(to) && !slices.Contains(into, meet) {
		into = append(into, meet)
	}
	return into
}

func (g *sequentialGame) adapter() lens.TreeAdapter[treeNode] {
	mover := func(c treeNode) rules.Side { return g.side ^ rules.Side(g.ToMove(c)&1) }
	return lens.TreeAdapter[treeNode]{
		Action: func(from treeNode, m rules.Move) string { return from.Label(mover(from), m) },
		Lost:   func(c treeNode) bool { return c.value == -g.evaluator.win },
		Scale:  "the lead, at 100 a token",
		Mover: func(c treeNode) string {
			if c.over {
				return ""
			}
			return mover(c).Name()
		},
		Scene: func(path []treeNode, _ iter.Seq2[treeNode, lens.TreeNode]) scene.Scene {
			c := path[len(path)-1]
			if !c.pending() {
				return c.Scene(c.mine, c.theirs)
			}
			s := c.Scene()
			rules.DrawPlan(&s, rules.ActionOf(c.mine))
			return s
		},
	}
}
