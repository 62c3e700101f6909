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

const commitBudget = 4000

var alphabetaOptions = []games.Option{
	{Name: "depth", Type: games.Whole, Default: "2", Min: 1, Max: 10, Choices: []string{"1", "2", "3"}, Help: "how many turns to look ahead"},
	{Name: "budget", Type: games.Whole, Default: strconv.Itoa(commitBudget), Min: 400, Max: 1e9, Choices: []string{"1000", "4000", "500000"}, Help: "the expansions after which deepening settles for its last finished round"},
	{Name: "prune", Type: games.Switch, Default: "true", Help: "skip what cannot change the choice; without it this is minimax"},
	{Name: "order", Type: games.Switch, Default: "true", Help: "try the likeliest best moves first"},
}

// treeAgent searches the game in which it must move first, and the opponent replies
// knowing the move. What it finds there it is sure of in the real game.
type treeAgent struct {
	player
	method treeagent.Method
}

func commitOptions(depth, budget int) adversarial.Options {
	return adversarial.Options{Prune: true, Order: true, Depth: depth, InTurns: true, Deepen: true, MaxNodes: budget}
}

func newTreeAgent(p player, v games.Values) *treeAgent {
	o := commitOptions(v.Int("depth"), v.Int("budget"))
	o.Prune, o.Order = v.Bool("prune"), v.Bool("order")
	return &treeAgent{p, treeagent.Method{Title: fmt.Sprintf("Alpha-beta, depth %d", o.Depth), Options: o}}
}

func (c *treeAgent) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	l := look(turn.View.(rules.Duel), c.side, c.random)
	g := newCommitGame(l)
	if aside := turn.Watch.Aside(); aside != nil { // with a stream of its own, so that watching changes no move
		beside := *l
		beside.random, beside.judge = rand.New(rand.NewPCG(1, 1)), plainJudge
		adversarial.Equilibrium(ctx, &beside, l.start(), adversarial.MatrixOptions{Depth: 1}, lens.WatchMatrix(aside, "", "", l.matrixAdapter()).Observer())
	}
	r, err := treeagent.Decide(ctx, turn, g, g.first(), c.method, g.adapter())
	if err != nil {
		return nil, err
	}
	return rules.ActionOf(r.Move.Action), nil
}

// commitment is a node of that game. With only mine set, the move is not yet made,
// and the opponent is to reply; with both, they are the turn that led here.
type commitment struct {
	future
	mine, theirs rules.Move
	over         bool
	value        float64
}

func (c *commitment) pending() bool { return c.mine != rules.Pass && c.theirs == rules.Pass }

type commitGame struct {
	*lookahead
	rootMoves, moves []rules.Move
}

func newCommitGame(l *lookahead) *commitGame {
	l.judge = pointsJudge
	g := &commitGame{lookahead: l, rootMoves: candidates(&l.root, l.side, nil)}
	l.shuffle(g.rootMoves)
	return g
}

func (g *commitGame) first() commitment {
	return commitment{future: g.start(), mine: rules.Pass, theirs: rules.Pass, value: g.judge.estimate(&g.root, g.side)}
}

func (g *commitGame) Value(c commitment) float64 { return c.value }

func (g *commitGame) Key(c commitment) commitment {
	if c.value, c.ahead = 0, 0; !c.pending() {
		c.mine, c.theirs = rules.Pass, rules.Pass
	}
	return c
}

func (g *commitGame) ToMove(c commitment) adversarial.Player {
	switch {
	case c.over:
		return adversarial.Nobody
	case c.pending():
		return adversarial.Min
	}
	return adversarial.Max
}

func (g *commitGame) Successors(c commitment, into []adversarial.Step[commitment]) []adversarial.Step[commitment] {
	if c.pending() {
		g.moves = repliesTo(&c.Position, g.side.Other(), c.mine, g.moves[:0])
		for _, m := range g.moves {
			into = append(into, adversarial.Step[commitment]{State: c, Action: m})
			next := &into[len(into)-1].State
			next.theirs = m
			next.value, next.over = g.Play(&next.future, c.mine, m)
		}
		return into
	}
	if g.moves = append(g.moves[:0], g.rootMoves...); c.ahead > 0 {
		g.moves = candidates(&c.Position, g.side, g.moves[:0])
	}
	for _, m := range g.moves {
		still := c.future
		value, _ := g.Play(&still, m, rules.Pass)
		into = append(into, adversarial.Step[commitment]{State: commitment{future: c.future, mine: m, theirs: rules.Pass, value: value}, Action: m})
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

func (g *commitGame) adapter() lens.TreeAdapter[commitment] {
	mover := func(c commitment) rules.Side { return g.side ^ rules.Side(g.ToMove(c)&1) }
	return lens.TreeAdapter[commitment]{
		Action: func(from commitment, m rules.Move) string { return from.Label(mover(from), m) },
		Mover: func(c commitment) string {
			if c.over {
				return ""
			}
			return mover(c).Name()
		},
		Scene: func(path []commitment, _ iter.Seq2[commitment, lens.TreeNode]) scene.Scene {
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
