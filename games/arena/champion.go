package arena

import (
	"context"
	"fmt"
	"math"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/treeagent"
)

// The weights of the champion's evaluation, in which a point in hand counts 1.
const (
	discount = 0.96 // for each tick until a point comes
	denial   = 0.6  // a point that the rival gets
	caution  = 2    // a point that the champion would lose by a crash
	malice   = 0.35 // a point that the rival would
	// A lead multiplies caution and divides malice by up to 2 to this power. To lag raises malice.
	nerve = 0.7
	// stake is the apples and cherries that a crash is taken to cost besides its points.
	stake = 2
)

// The risks of the ways in which a line can end early, where 1 is a sure crash later on.
const (
	crashRisk    = 1.5
	reprieve     = 0.01 // less, for each tick until the crash
	reversalRisk = 0.3
)

// lookAhead returns the search for a position: a tick deeper when the rival is near.
func (c *champion) lookAhead(root *bout) treeagent.Method {
	depth := 2
	if c.fighters() == 2 && wrapped(root.sides[mine].head, root.sides[theirs].head) < c.distant {
		depth++
	}
	return treeagent.Method{Title: fmt.Sprintf("Champion, depth %d", depth), Options: adversarial.Options{Prune: true, InTurns: true, Depth: depth}}
}

// champion is alpha-beta against the nearest rival, with an evaluation that plays out the
// races for all three bonuses and weighs each snake's risk of being shut in.
type champion struct {
	duel
	manners manners
	edge    int // 1 if it wins a dead heat, as the rival will give way
	values  [Diamond]float64
	between [Diamond][Diamond]int // the steps from one bonus to another
	tilt    float64               // above 1 when it leads

	// These are of the line being judged.
	later  [cells]int16 // as outlook.opens
	reach  [2]reach
	walker walker
}

func newChampion() *champion {
	c := &champion{}
	c.value, c.distant, c.patience[0] = c.judge, 6, 1
	for tick := 1; tick < len(c.patience); tick++ {
		c.patience[tick] = c.patience[tick-1] * discount
	}
	return c
}

func (c *champion) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	view := turn.View.(View)
	c.manners.observe(view.State, view.Seat)
	if seen := &c.manners; turn.Watch != nil { // the reel outlives the turn, and keeps these
		c, view.State = newChampion(), view.Clone()
		c.manners = *seen
	}
	root := c.begin(view.State, view.Seat)
	c.survey()
	r, err := treeagent.Decide(ctx, turn, &c.duel, root, c.lookAhead(&root), c.adapter())
	return c.settle(&root, Direction(r.Move.Action)), err
}

// survey works out what holds for all lines.
func (c *champion) survey() {
	var steps [cells]int16
	for to := range Diamond {
		c.values[to] = float64(c.pays(to))
		c.stepsTo(c.bonuses[to].at, &steps)
		for from := range Diamond { // bodies that bar the way now will not for ever
			c.between[from][to] = min(int(steps[c.bonuses[from].at]), c.rulers[to].steps(c.bonuses[from].at)+side)
		}
	}
	if c.tilt, c.narrow, c.edge = 1, nil, 0; c.fighters() == 2 {
		if !c.manners.reckless[c.seats[theirs]] {
			c.narrow, c.edge = c.replies, 1
		}
		me, rival := float64(c.snake(mine).score), float64(c.snake(theirs).score)
		clearLead := (me+rival)/4 + 500
		c.tilt = math.Exp2(nerve * max(-1, min(1, (me-rival)/clearLead)))
	}
}

// judge is the evaluation: the points taken and to be won, less what each side stands to lose by a crash.
func (c *champion) judge(b *bout) float64 {
	value, fruit := float64(b.sides[mine].early)-denial*float64(b.sides[theirs].early), c.values[Apple]+c.values[Cherry]
	ended := c.ToMove(*b) == adversarial.Nobody
	if !ended {
		c.explore(b)
		value += c.prospects(b)
	}
	var risk [2]float64
	for who := range c.fighters() {
		switch f := &b.sides[who]; {
		case f.crashed && (who == mine || !b.sides[mine].crashed): // to crash together is no success
			risk[who] = crashRisk - reprieve*float64(b.ticks)
		case f.reversed && who == mine:
			risk[who] = reversalRisk
		case !ended:
			risk[who] = c.peril(b, who)
		}
		risk[who] *= c.loss(b, who) + stake*fruit
	}
	return value - caution*max(1, c.tilt)*risk[mine] + malice/c.tilt*risk[theirs]
}
