package arena

import (
	"slices"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games/internal/snakegrid"
)

// deepest is the most ticks that a duel looks ahead.
const deepest = 8

// The two sides of a duel.
const (
	mine   = 0
	theirs = 1
)

// fighter is what has become of one snake in a line of play.
type fighter struct {
	trail    [deepest]spot // where its head has been, in order
	head     spot
	shed     int16 // the segments that it has lost from its tail
	growth   int16
	fed      bool // it has taken a bonus
	crashed  bool
	reversed bool // it has taken the diamond, past which a line does not look
	points   int32
	early    float32 // its points, each discounted by how late it came
}

// bout is a position of the game tree. In the game both snakes move at once; here MAX
// chooses first and MIN knows its choice, so a value is what MAX can be sure of.
type bout struct {
	sides   [2]fighter
	ticks   int16
	pending spot  // where MAX has chosen to go, or nowhere
	taken   uint8 // the bonuses, a bit each; where they turn up again is not looked into
}

func (b *bout) gone(kind Kind) bool { return b.taken>>kind&1 != 0 }

// duel is the game of one snake against its nearest rival. The others stand still, and
// give way from their tails.
type duel struct {
	outlook
	seats  [2]int       // the rival's is -1 if there is none
	owner  [cells]int8  // 1 + the side whose body is on a cell, else 0
	rank   [cells]int16 // of that segment, from 1 at the tail
	rulers [Diamond]ruler

	value func(b *bout) float64
	// narrow, if set, cuts the rival's open moves down to those that it is expected to consider.
	narrow func(b *bout, open []Direction) []Direction
	// distant, if positive, is how far apart the heads must be for the rival to be
	// taken to go for its best bonus, with no other move looked at.
	distant  int
	patience [2 * cells]float32 // by tick, what a point that comes then counts for
}

// begin sets the duel up, and returns its root.
func (d *duel) begin(s *State, seat int) bout {
	d.load(s)
	d.seats, d.owner = [2]int{seat, -1}, [cells]int8{}
	toMe, least := s.ruler(s.snakes[seat].head()), never
	for rival := range s.snakes {
		if steps := toMe.steps(s.snakes[rival].head()); rival != seat && steps < least {
			d.seats[theirs], least = rival, steps
		}
	}
	for bystander := range s.snakes {
		if !slices.Contains(d.seats[:], bystander) {
			for _, at := range s.next[s.snakes[bystander].head()] {
				d.opens[at] = max(d.opens[at], spawnLength) // it may be there, with a body behind it
			}
		}
	}
	root := bout{pending: nowhere}
	for who := range d.fighters() {
		sn := &s.snakes[d.seats[who]]
		root.sides[who] = fighter{head: sn.head(), growth: int16(sn.growth)}
		for i := range sn.length {
			d.owner[sn.segment(i)], d.rank[sn.segment(i)] = int8(who+1), int16(sn.length-i)
		}
	}
	for kind := range Diamond {
		d.rulers[kind] = s.ruler(s.bonuses[kind].at)
	}
	return root
}

// settle returns the move that a search has chosen unless it found none open, as it
// can when bystanders are near. The least of the dangers is then better.
func (d *duel) settle(root *bout, chosen Direction) Direction {
	if d.blocked(root, d.next[root.sides[mine].head][chosen]) {
		var plain outlook
		plain.load(d.State)
		_, chosen = plain.safest(d.seats[mine])
	}
	return chosen
}

func (d *duel) fighters() int {
	if d.seats[theirs] < 0 {
		return 1
	}
	return 2
}

func (d *duel) snake(who int) *snake { return &d.snakes[d.seats[who]] }

func (d *duel) length(b *bout, who int) int {
	return d.snake(who).length + int(b.ticks-b.sides[who].shed)
}

// blocked reports whether something will lie on a cell after a line's next tick, new heads apart.
func (d *duel) blocked(b *bout, at spot) bool {
	for who := range d.fighters() {
		f, rank := &b.sides[who], int16(0)
		if d.owner[at] == int8(who+1) {
			rank = d.rank[at]
		}
		for i, visited := range f.trail[:b.ticks] {
			if visited == at {
				rank = int16(d.snake(who).length + i + 1)
			}
		}
		if rank > f.shed+1 || rank == f.shed+1 && f.growth > 0 {
			return true
		}
	}
	return d.owner[at] == 0 && d.opens[at] > b.ticks+1
}

func (d *duel) ToMove(b bout) adversarial.Player {
	switch me, rival := &b.sides[mine], &b.sides[theirs]; {
	case me.crashed || rival.crashed || me.reversed || rival.reversed || int(b.ticks) == d.timer:
		return adversarial.Nobody
	case b.pending != nowhere:
		return adversarial.Min
	}
	return adversarial.Max
}

func (d *duel) Key(b bout) bout      { return b }
func (d *duel) Value(b bout) float64 { return d.value(&b) }

func (d *duel) Successors(b bout, into []adversarial.Step[bout]) []adversarial.Step[bout] {
	who := mine
	if b.pending != nowhere {
		who = theirs
	}
	var room [4]Direction
	for _, move := range d.moves(&b, who, room[:0]) {
		next, to := b, d.next[b.sides[who].head][move]
		if who == mine {
			next.pending = to
		}
		if who == d.fighters()-1 {
			d.resolve(&next, [2]spot{next.pending, to})
		}
		into = append(into, adversarial.Step[bout]{State: next, Action: int32(move)})
	}
	return into
}

// moves lists a side's moves but those that are sure to crash or, if all are, one of them.
func (d *duel) moves(b *bout, who int, into []Direction) []Direction {
	head := b.sides[who].head
	for _, move := range snakegrid.Directions {
		if !d.blocked(b, d.next[head][move]) {
			into = append(into, move)
		}
	}
	if len(into) == 0 {
		return append(into, Up)
	}
	if who == theirs && d.narrow != nil {
		into = d.narrow(b, into)
	}
	if who == theirs && d.distant > 0 && wrapped(head, b.sides[mine].head) >= d.distant && !d.nearPortal(head) {
		best := into[0]
		for _, move := range into[1:] {
			if d.promise(b, d.next[head][move]) > d.promise(b, d.next[head][best]) {
				best = move
			}
		}
		return append(into[:0], best)
	}
	return into
}

func (d *duel) nearPortal(at spot) bool {
	return slices.ContainsFunc(d.next[at][:], func(to spot) bool { return d.portal[to] })
}

// promise returns the most value for each step that a head on a cell could make for.
func (d *duel) promise(b *bout, at spot) (most float64) {
	for kind := range Diamond {
		if !b.gone(kind) {
			most = max(most, float64(d.pays(kind))/float64(d.rulers[kind].steps(at)+1))
		}
	}
	return most
}

// resolve plays a tick in which each side's head comes to its cell.
func (d *duel) resolve(b *bout, to [2]spot) {
	for who := range d.fighters() {
		b.sides[who].crashed = d.blocked(b, to[who]) || d.fighters() == 2 && to[mine] == to[theirs]
	}
	b.ticks, b.pending = b.ticks+1, nowhere
	for who := range d.fighters() {
		f := &b.sides[who]
		if f.head, f.trail[b.ticks-1] = to[who], to[who]; f.growth > 0 {
			f.growth--
		} else {
			f.shed++
		}
		if kind := d.bonusAt(f.head); kind != kinds && !b.gone(kind) && !f.crashed {
			d.take(b, who, kind)
		}
	}
}

// take pays a bonus at its value of the root's next tick.
func (d *duel) take(b *bout, who int, kind Kind) {
	f, value, before := &b.sides[who], d.pays(kind), d.length(b, who)
	length, growth := kind.feed(before, int(f.growth), value)
	f.shed, f.growth, f.fed, f.reversed = f.shed+int16(before-length), int16(growth), true, kind == Diamond
	f.points, f.early = f.points+int32(value), f.early+float32(float32(value)*d.patience[b.ticks])
	b.taken |= 1 << kind
}

// loss returns what a crash would cost a side at the end of a line.
func (d *duel) loss(b *bout, who int) float64 {
	score := d.snake(who).score + int(b.sides[who].points)
	return float64(score - score/3)
}

// openings is the outlook's opens at the end of a line, still counted from the root.
func (d *duel) openings(b *bout, opens *[cells]int16) {
	*opens = d.opens
	for who := range d.fighters() {
		f, sn := &b.sides[who], d.snake(who)
		delay := b.ticks + f.growth - f.shed // from a segment's rank to its tick
		for i := 0; f.fed && i < sn.length; i++ {
			if rank := int16(sn.length - i); rank > f.shed {
				opens[sn.segment(i)] = rank + delay
			} else {
				opens[sn.segment(i)] = 0
			}
		}
	}
	for who := range d.fighters() {
		f := &b.sides[who]
		for i, at := range f.trail[:b.ticks] {
			opens[at] = max(opens[at], int16(d.snake(who).length+i+1)+b.ticks+f.growth-f.shed)
		}
	}
}
