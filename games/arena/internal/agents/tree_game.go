package agents

import (
	"slices"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games/arena/internal/rules"
	"github.com/frontier/frontier/games/internal/snakegrid"
)

// maxDepth is the most ticks that the tree looks ahead.
const maxDepth = 8

// The two sides of the tree.
const (
	mine   = 0
	theirs = 1
)

// sideState is what has become of one snake in a line of play.
type sideState struct {
	trail      [maxDepth]rules.Spot // where its head has been, in order
	head       rules.Spot
	shed       int16 // the segments that it has lost from its tail
	growth     int16
	fed        bool // it has taken a bonus
	crashed    bool
	reversed   bool // it has taken the diamond, past which a line does not look
	points     int32
	discounted float32 // its points, each discounted by how late it came
}

// treeState is a position of the game tree. In the game both snakes move at once; here MAX
// chooses first and MIN knows its choice, so a value is what MAX can be sure of.
type treeState struct {
	sides   [2]sideState
	ticks   int16
	pending rules.Spot // where MAX has chosen to go, or Nowhere
	taken   uint8      // the bonuses, a bit each; where they turn up again is not looked into
}

func (b *treeState) gone(kind rules.Kind) bool { return b.taken>>kind&1 != 0 }

// gameTree is the game of one snake against its nearest rival. The others stand still, and
// their tails move on.
type gameTree struct {
	occupancy
	seats     [2]int                 // the rival's is -1 if there is none
	owner     [rules.CellCount]int8  // 1 + the side whose body is on a cell, else 0
	rank      [rules.CellCount]int16 // of that segment, from 1 at the tail
	distances [rules.Diamond]rules.PortalDistance

	value func(b *treeState) float64
	// filterReplies, if set, cuts the rival's open moves down to those that it is expected to consider.
	filterReplies func(b *treeState, open []rules.Direction) []rules.Direction
	// distant, if positive, is how far apart the heads must be for the rival to be
	// taken to go for its best bonus, with no other move looked at.
	distant   int
	discounts [2 * rules.CellCount]float32 // by tick, what a point that comes then counts for
}

// begin sets the tree up, and returns its root.
func (g *gameTree) begin(s *rules.State, seat int) treeState {
	g.load(s)
	g.seats = [2]int{seat, -1}
	g.owner = [rules.CellCount]int8{}
	toMe := s.DistanceTo(s.Snakes[seat].Head())
	least := never
	for rival := range s.Snakes {
		if steps := toMe.From(s.Snakes[rival].Head()); rival != seat && steps < least {
			g.seats[theirs], least = rival, steps
		}
	}
	for bystander := range s.Snakes {
		if !slices.Contains(g.seats[:], bystander) {
			for _, at := range s.Next[s.Snakes[bystander].Head()] {
				g.opens[at] = max(g.opens[at], rules.SpawnLength) // it may be there, with a body behind it
			}
		}
	}
	root := treeState{pending: rules.Nowhere}
	for who := range g.sideCount() {
		sn := &s.Snakes[g.seats[who]]
		root.sides[who] = sideState{head: sn.Head(), growth: int16(sn.Growth)}
		for i := range sn.Length {
			g.owner[sn.Segment(i)], g.rank[sn.Segment(i)] = int8(who+1), int16(sn.Length-i)
		}
	}
	for kind := range rules.Diamond {
		g.distances[kind] = s.DistanceTo(s.Bonuses[kind].At)
	}
	return root
}

// safeMove returns the move that a search has chosen. If that is blocked, as all can be
// when other snakes are near, it returns the least dangerous move.
func (g *gameTree) safeMove(root *treeState, chosen rules.Direction) rules.Direction {
	if g.blocked(root, g.Next[root.sides[mine].head][chosen]) {
		var plain occupancy
		plain.load(g.State)
		_, chosen = plain.safest(g.seats[mine])
	}
	return chosen
}

func (g *gameTree) sideCount() int {
	if g.seats[theirs] < 0 {
		return 1
	}
	return 2
}

func (g *gameTree) snake(who int) *rules.SnakeState { return &g.Snakes[g.seats[who]] }

func (g *gameTree) length(b *treeState, who int) int {
	return g.snake(who).Length + int(b.ticks-b.sides[who].shed)
}

// blocked reports whether something will lie on a cell after a line's next tick, new heads apart.
func (g *gameTree) blocked(b *treeState, at rules.Spot) bool {
	for who := range g.sideCount() {
		f, rank := &b.sides[who], int16(0)
		if g.owner[at] == int8(who+1) {
			rank = g.rank[at]
		}
		for i, visited := range f.trail[:b.ticks] {
			if visited == at {
				rank = int16(g.snake(who).Length + i + 1)
			}
		}
		if rank > f.shed+1 || rank == f.shed+1 && f.growth > 0 {
			return true
		}
	}
	return g.owner[at] == 0 && g.opens[at] > b.ticks+1
}

func (g *gameTree) ToMove(b treeState) adversarial.Player {
	switch me, rival := &b.sides[mine], &b.sides[theirs]; {
	case me.crashed || rival.crashed || me.reversed || rival.reversed || int(b.ticks) == g.Timer:
		return adversarial.Nobody
	case b.pending != rules.Nowhere:
		return adversarial.Min
	}
	return adversarial.Max
}

func (g *gameTree) Key(b treeState) treeState { return b }
func (g *gameTree) Value(b treeState) float64 { return g.value(&b) }

func (g *gameTree) Successors(b treeState, into []adversarial.Step[treeState]) []adversarial.Step[treeState] {
	who := mine
	if b.pending != rules.Nowhere {
		who = theirs
	}
	var room [4]rules.Direction
	for _, move := range g.moves(&b, who, room[:0]) {
		next := b
		to := g.Next[b.sides[who].head][move]
		if who == mine {
			next.pending = to
		}
		if who == g.sideCount()-1 {
			g.resolve(&next, [2]rules.Spot{next.pending, to})
		}
		into = append(into, adversarial.Step[treeState]{State: next, Action: int32(move)})
	}
	return into
}

// moves lists a side's moves but those that are sure to crash or, if all are, one of them.
func (g *gameTree) moves(b *treeState, who int, into []rules.Direction) []rules.Direction {
	head := b.sides[who].head
	for _, move := range snakegrid.Directions {
		if !g.blocked(b, g.Next[head][move]) {
			into = append(into, move)
		}
	}
	if len(into) == 0 {
		return append(into, rules.Up)
	}
	if who == theirs && g.filterReplies != nil {
		into = g.filterReplies(b, into)
	}
	if who == theirs && g.distant > 0 && rules.WrappedDistance(head, b.sides[mine].head) >= g.distant && !g.nearPortal(head) {
		best := into[0]
		for _, move := range into[1:] {
			if g.bestRate(b, g.Next[head][move]) > g.bestRate(b, g.Next[head][best]) {
				best = move
			}
		}
		return append(into[:0], best)
	}
	return into
}

func (g *gameTree) nearPortal(at rules.Spot) bool {
	return slices.ContainsFunc(g.Next[at][:], func(to rules.Spot) bool { return g.IsPortal[to] })
}

// bestRate returns the most value for each step that a head on a cell could make for.
func (g *gameTree) bestRate(b *treeState, at rules.Spot) (most float64) {
	for kind := range rules.Diamond {
		if !b.gone(kind) {
			most = max(most, float64(g.NextValue(kind))/float64(g.distances[kind].From(at)+1))
		}
	}
	return most
}

// resolve plays a tick in which each side's head comes to its cell.
func (g *gameTree) resolve(b *treeState, to [2]rules.Spot) {
	for who := range g.sideCount() {
		b.sides[who].crashed = g.blocked(b, to[who]) || g.sideCount() == 2 && to[mine] == to[theirs]
	}
	b.ticks++
	b.pending = rules.Nowhere
	for who := range g.sideCount() {
		f := &b.sides[who]
		f.head = to[who]
		f.trail[b.ticks-1] = to[who]
		if f.growth > 0 {
			f.growth--
		} else {
			f.shed++
		}
		if kind := g.BonusAt(f.head); kind != rules.NoBonus && !b.gone(kind) && !f.crashed {
			g.take(b, who, kind)
		}
	}
}

// take pays a bonus at its value of the root's next tick.
func (g *gameTree) take(b *treeState, who int, kind rules.Kind) {
	f := &b.sides[who]
	value := g.NextValue(kind)
	before := g.length(b, who)
	length, growth := kind.Resize(before, int(f.growth), value)
	f.shed += int16(before - length)
	f.growth = int16(growth)
	f.fed = true
	f.reversed = kind == rules.Diamond
	f.points += int32(value)
	f.discounted += float32(float32(value) * g.discounts[b.ticks])
	b.taken |= 1 << kind
}

// loss returns what a crash would cost a side at the end of a line.
func (g *gameTree) loss(b *treeState, who int) float64 {
	score := g.snake(who).Score + int(b.sides[who].points)
	return float64(score - score/3)
}

// openings is the occupancy's opens at the end of a line, still counted from the root.
func (g *gameTree) openings(b *treeState, opens *[rules.CellCount]int16) {
	*opens = g.opens
	for who := range g.sideCount() {
		f, sn := &b.sides[who], g.snake(who)
		delay := b.ticks + f.growth - f.shed // from a segment's rank to its tick
		for i := 0; f.fed && i < sn.Length; i++ {
			if rank := int16(sn.Length - i); rank > f.shed {
				opens[sn.Segment(i)] = rank + delay
			} else {
				opens[sn.Segment(i)] = 0
			}
		}
	}
	for who := range g.sideCount() {
		f := &b.sides[who]
		for i, at := range f.trail[:b.ticks] {
			opens[at] = max(opens[at], int16(g.snake(who).Length+i+1)+b.ticks+f.growth-f.shed)
		}
	}
}
