package ropasci

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/treesearcher"
	"github.com/frontier/frontier/games/lens"
	"github.com/frontier/frontier/games/scene"
)

// The agents of the two-player game.
const (
	random      = "random"
	greedy      = "greedy"
	alphabeta   = treesearcher.AlphaBeta
	equilibrium = "equilibrium"
	reader      = "reader"
	champion    = "champion"
)

// lookahead is the two-player game as one side sees it from one turn. Values are that side's.
type lookahead struct {
	side   Side
	root   position
	twice  []position // that would draw by repetition
	turns  int        // that are left
	judge  *judge
	random *rand.Rand // orders the root's moves, and so breaks ties
}

// future is a position some turns ahead.
type future struct {
	position
	ahead int16
}

func look(d Duel, side Side, random *rand.Rand) *lookahead {
	return &lookahead{side: side, root: d.now, twice: d.twice(), turns: lastTurn - d.turns, judge: plainJudge, random: random}
}

func (l *lookahead) start() future { return future{position: l.root} }

// Play makes a turn, and returns the value after it and whether the game is over.
func (l *lookahead) Play(f *future, mine, theirs move) (float64, bool) {
	f.play(l.side, mine, theirs)
	f.ahead++
	switch e := f.ending(); {
	case e.Condition > 0 && !e.Drawn && e.Winner == l.side:
		return l.judge.win, true
	case e.Condition > 0 && !e.Drawn:
		return -l.judge.win, true
	case e.Drawn, int(f.ahead) >= l.turns, f.ahead <= 2 && slices.Contains(l.twice, f.position):
		return l.judge.draw, true
	}
	return l.judge.estimate(&f.position, l.side), false
}

// Actions appends a player's moves: all at the root, and below it the candidates.
func (l *lookahead) Actions(f *future, player adversarial.Player, ply int, into []move) []move {
	side := l.side ^ Side(player)
	if ply > 0 {
		return f.candidates(side, into)
	}
	start := len(into)
	into = f.moves(side, into)
	l.shuffle(into[start:])
	return into
}

func (l *lookahead) shuffle(moves []move) {
	l.random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
}

// payoff returns the value after one turn.
func (l *lookahead) payoff(mine, theirs move) float64 {
	f := l.start()
	value, _ := l.Play(&f, mine, theirs)
	return value
}

// player is what all built-in agents of the two-player game have.
type player struct {
	side   Side
	random *rand.Rand
}

func (p player) playRandomly(_ context.Context, turn *games.Turn) (games.Action, error) {
	d := turn.View.(Duel)
	moves := d.now.moves(p.side, nil)
	turn.Effort.Expanded++
	turn.Effort.Generated += int64(len(moves))
	return actionOf(moves[p.random.IntN(len(moves))]), nil
}

// playGreedily takes the move that would be best if the opponent stood still.
func (p player) playGreedily(_ context.Context, turn *games.Turn) (games.Action, error) {
	l := look(turn.View.(Duel), p.side, p.random)
	root := l.start()
	moves := l.Actions(&root, adversarial.Max, 0, nil)
	best, highest := moves[0], -2.0*won
	for _, m := range moves {
		if value := l.payoff(m, pass); value > highest {
			best, highest = m, value
		}
	}
	turn.Effort.Expanded++
	turn.Effort.Generated += int64(len(moves))
	turn.Watch.Decide(func() lens.Verdict {
		return lens.Verdict{Say: fmt.Sprintf("Of %s, %s would be worth the most if %s stood still: %s.",
			lens.Plural(len(moves), "move"), l.root.label(p.side, best), p.side.other().name(), lens.Number(highest))}
	})
	return actionOf(best), nil
}

const commitBudget = 4000

var alphabetaOptions = []games.Option{
	{Name: "depth", Type: games.Whole, Default: "2", Min: 1, Max: 10, Choices: []string{"1", "2", "3"}, Help: "how many turns to look ahead"},
	{Name: "budget", Type: games.Whole, Default: strconv.Itoa(commitBudget), Min: 400, Max: 1e9, Choices: []string{"1000", "4000", "500000"}, Help: "the expansions after which deepening settles for its last finished round"},
	{Name: "prune", Type: games.Switch, Default: "true", Help: "skip what cannot change the choice; without it this is minimax"},
	{Name: "order", Type: games.Switch, Default: "true", Help: "try the likeliest best moves first"},
}

// committer searches the game in which it must move first, and the opponent replies
// knowing the move. What it finds there it is sure of in the real game.
type committer struct {
	player
	method treesearcher.Method
}

func commitOptions(depth, budget int) adversarial.Options {
	return adversarial.Options{Prune: true, Order: true, Depth: depth, InTurns: true, Deepen: true, MaxNodes: budget}
}

func newCommitter(p player, v games.Values) *committer {
	o := commitOptions(v.Int("depth"), v.Int("budget"))
	o.Prune, o.Order = v.Bool("prune"), v.Bool("order")
	return &committer{p, treesearcher.Method{Title: fmt.Sprintf("Alpha-beta, depth %d", o.Depth), Options: o}}
}

func (c *committer) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	l := look(turn.View.(Duel), c.side, c.random)
	g := newCommitGame(l)
	if aside := turn.Watch.Aside(); aside != nil { // with a stream of its own, so that watching changes no move
		beside := *l
		beside.random, beside.judge = rand.New(rand.NewPCG(1, 1)), plainJudge
		adversarial.Equilibrium(ctx, &beside, l.start(), adversarial.MatrixOptions{Depth: 1}, lens.WatchMatrix(aside, "", "", l.matrixAdapter()).Observer())
	}
	r, err := treesearcher.Decide(ctx, turn, g, g.first(), c.method, g.adapter())
	if err != nil {
		return nil, err
	}
	return actionOf(r.Move.Action), nil
}

// commitment is a node of that game. With only mine set, the move is not yet made,
// and the opponent is to reply; with both, they are the turn that led here.
type commitment struct {
	future
	mine, theirs move
	over         bool
	value        float64
}

func (c *commitment) pending() bool { return c.mine != pass && c.theirs == pass }

type commitGame struct {
	*lookahead
	rootMoves, moves []move
}

func newCommitGame(l *lookahead) *commitGame {
	l.judge = pointsJudge
	g := &commitGame{lookahead: l, rootMoves: l.root.candidates(l.side, nil)}
	l.shuffle(g.rootMoves)
	return g
}

func (g *commitGame) first() commitment {
	return commitment{future: g.start(), mine: pass, theirs: pass, value: g.judge.estimate(&g.root, g.side)}
}

func (g *commitGame) Value(c commitment) float64 { return c.value }

func (g *commitGame) Key(c commitment) commitment {
	if c.value, c.ahead = 0, 0; !c.pending() {
		c.mine, c.theirs = pass, pass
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
		g.moves = c.replies(g.side.other(), c.mine, g.moves[:0])
		for _, m := range g.moves {
			into = append(into, adversarial.Step[commitment]{State: c, Action: m})
			next := &into[len(into)-1].State
			next.theirs = m
			next.value, next.over = g.Play(&next.future, c.mine, m)
		}
		return into
	}
	if g.moves = append(g.moves[:0], g.rootMoves...); c.ahead > 0 {
		g.moves = c.candidates(g.side, g.moves[:0])
	}
	for _, m := range g.moves {
		still := c.future
		value, _ := g.Play(&still, m, pass)
		into = append(into, adversarial.Step[commitment]{State: commitment{future: c.future, mine: m, theirs: pass, value: value}, Action: m})
	}
	return into
}

// replies appends a side's candidates against a known move, with the throw that would meet it.
func (p *position) replies(side Side, known move, into []move) []move {
	into = p.candidates(side, into)
	from, to := ends(known)
	symbol, isThrow := thrown(from)
	if !isThrow {
		symbol = p.symbolAt(side.other(), from)
	}
	if meet := toss(symbol.predator(), to); p.zone(side).has(to) && !slices.Contains(into, meet) {
		into = append(into, meet)
	}
	return into
}

func (g *commitGame) adapter() lens.TreeAdapter[commitment] {
	mover := func(c commitment) Side { return g.side ^ Side(g.ToMove(c)&1) }
	return lens.TreeAdapter[commitment]{
		Action: func(from commitment, m move) string { return from.label(mover(from), m) },
		Mover: func(c commitment) string {
			if c.over {
				return ""
			}
			return mover(c).name()
		},
		Scene: func(path []commitment, _ iter.Seq2[commitment, lens.TreeNode]) scene.Scene {
			c := path[len(path)-1]
			return c.scene(c.mine, c.theirs)
		},
	}
}
