package agents

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/arena/internal/rules"
	"github.com/frontier/frontier/games/internal/treeagent"
)

// The weights of the champion's evaluation, in which a point in hand counts 1.
const (
	discount         = 0.96 // for each tick until a point comes
	rivalPointWeight = 0.6  // a point that the rival gets
	ownLossWeight    = 2    // a point that the champion would lose by a crash
	rivalLossWeight  = 0.35 // a point that the rival would
	// A lead multiplies ownLossWeight and divides rivalLossWeight by up to 2 to this power.
	// Being behind raises rivalLossWeight.
	leadExponent = 0.7
	// crashFruitCost is the apples and cherries that a crash is taken to cost besides its points.
	crashFruitCost = 2
)

// The risks of the ways in which a line can end early, where 1 is a sure crash later on.
const (
	crashRisk       = 1.5
	riskDropPerTick = 0.01 // less, for each tick until the crash
	reversalRisk    = 0.3
)

// lookAhead returns the search for a position: a tick deeper when the rival is near.
func (c *champion) lookAhead(root *treeState) treeagent.Method {
	depth := 2
	if c.sideCount() == 2 && rules.WrappedDistance(root.sides[mine].head, root.sides[theirs].head) < c.distant {
		depth++
	}
	return treeagent.Method{Title: fmt.Sprintf("Champion, depth %d", depth), Options: adversarial.Options{Prune: true, InTurns: true, Depth: depth}}
}

// champion is alpha-beta against the nearest rival, with an evaluation that plays out the
// races for all three bonuses and weighs each snake's risk of being shut in.
type champion struct {
	gameTree
	opponents  opponentModel
	tieBonus   int // 1 if it wins a tied race, as the rival will give way
	values     [rules.Diamond]float64
	between    [rules.Diamond][rules.Diamond]int // the steps from one bonus to another
	leadFactor float64                           // above 1 when it leads

	// These are of the line being evaluated.
	later  [rules.CellCount]int16 // as occupancy.opens
	reach  [2]reach
	walker walker
}

// NewChampion returns the champion.
func NewChampion() games.Agent { return newChampion() }

func newChampion() *champion {
	c := &champion{}
	c.value = c.evaluate
	c.distant = 6
	c.discounts[0] = 1
	for tick := 1; tick < len(c.discounts); tick++ {
		c.discounts[tick] = c.discounts[tick-1] * discount
	}
	return c
}

func (c *champion) Act(ctx context.Context, turn *games.Turn) (games.Action, error) {
	view := turn.View.(rules.View)
	c.opponents.observe(view.State, view.Seat)
	if turn.Watch != nil { // the recording outlives the turn, and keeps these
		fresh := newChampion()
		fresh.opponents = c.opponents
		c = fresh
		view.State = view.Clone()
	}
	root := c.begin(view.State, view.Seat)
	c.prepare()
	r, err := treeagent.Decide(ctx, turn, &c.gameTree, root, c.lookAhead(&root), c.adapter())
	return c.safeMove(&root, rules.Direction(r.Move.Action)), err
}

// prepare works out what holds for all lines.
func (c *champion) prepare() {
	var steps [rules.CellCount]int16
	for to := range rules.Diamond {
		c.values[to] = float64(c.NextValue(to))
		c.stepsTo(c.Bonuses[to].At, &steps)
		for from := range rules.Diamond { // bodies that bar the way now will not for ever
			c.between[from][to] = min(int(steps[c.Bonuses[from].At]), c.distances[to].From(c.Bonuses[from].At)+rules.Side)
		}
	}
	c.leadFactor = 1
	c.filterReplies = nil
	c.tieBonus = 0
	if c.sideCount() == 2 {
		if !c.opponents.reckless[c.seats[theirs]] {
			c.filterReplies = c.replies
			c.tieBonus = 1
		}
		me, rival := float64(c.snake(mine).Score), float64(c.snake(theirs).Score)
		clearLead := (me+rival)/4 + 500
		c.leadFactor = math.Exp2(leadExponent * max(-1, min(1, (me-rival)/clearLead)))
	}
}

// evaluate is the evaluation: the points taken and to be won, less what each side stands to lose by a crash.
func (c *champion) evaluate(b *treeState) float64 {
	value := float64(b.sides[mine].discounted) - rivalPointWeight*float64(b.sides[theirs].discounted)
	fruit := c.values[rules.Apple] + c.values[rules.Cherry]
	ended := c.ToMove(*b) == adversarial.Nobody
	if !ended {
		c.explore(b)
		value += c.prospects(b)
	}
	var risk [2]float64
	for who := range c.sideCount() {
		switch f := &b.sides[who]; {
		case f.crashed && (who == mine || !b.sides[mine].crashed): // to crash together is no success
			risk[who] = crashRisk - riskDropPerTick*float64(b.ticks)
		case f.reversed && who == mine:
			risk[who] = reversalRisk
		case !ended:
			risk[who] = c.trapRisk(b, who)
		}
		risk[who] *= c.loss(b, who) + crashFruitCost*fruit
	}
	return value - ownLossWeight*max(1, c.leadFactor)*risk[mine] + rivalLossWeight/c.leadFactor*risk[theirs]
}

// opponentModel is what the champion has seen of how safely its rivals play.
// A rival is taken to make only its
// safest moves, and so to give way to a head-on crash, until it has once done otherwise.
type opponentModel struct {
	occupancy occupancy
	safest    [rules.MaxSnakes]uint8 // each snake's at this tick, a bit each
	crashes   [rules.MaxSnakes]int
	reckless  [rules.MaxSnakes]bool
}

// observe checks each rival's last move against the safest that it had, and notes the next.
func (m *opponentModel) observe(s *rules.State, seat int) {
	m.occupancy.load(s)
	for rival := range s.Snakes {
		if rival == seat || m.reckless[rival] {
			continue
		}
		sn, expected := &s.Snakes[rival], m.safest[rival]
		if sn.Crashes == m.crashes[rival] {
			m.reckless[rival] = expected != 0 && expected>>sn.Direction&1 == 0
		} else { // a respawn hides its move, but one who crashes with the champion has not given way
			m.reckless[rival] = s.Snakes[seat].Crashes != m.crashes[seat]
		}
		m.safest[rival], _ = m.occupancy.safest(rival)
	}
	for i := range s.Snakes {
		m.crashes[i] = s.Snakes[i].Crashes
	}
}

// replies narrows a careful rival's open moves to those that it would consider.
func (c *champion) replies(b *treeState, open []rules.Direction) []rules.Direction {
	const roomEnough = 60
	head := b.sides[theirs].head
	var room [4]rules.Direction
	kept := room[:0]
	for _, move := range open {
		if b.ticks == 0 {
			if c.opponents.safest[c.seats[theirs]]>>move&1 != 0 {
				kept = append(kept, move)
			}
		} else if !slices.Contains(c.Next[b.sides[mine].head][:], c.Next[head][move]) {
			kept = append(kept, move)
		}
	}
	roomy := func(move rules.Direction) bool {
		c.openings(b, &c.later)
		for _, at := range c.Next[b.sides[mine].head] {
			c.later[at] = never
		}
		return c.countReachable(&c.later, c.Next[head][move], b.ticks+1, roomEnough) == roomEnough
	}
	if len(kept) == 0 || b.ticks > 0 && len(kept) < len(open) && !slices.ContainsFunc(kept, roomy) {
		return open
	}
	return append(open[:0], kept...)
}
