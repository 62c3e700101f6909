package soccer

import (
	"math"
	"math/rand/v2"
	"sync"
)

// verdict is what came of one decision.
type verdict uint8

const (
	done       verdict = iota
	outOfReach         // a grab, which is no fault
	contestWon
	contestLost

	// The rest are refusals.
	isBanned
	badSpeed
	badDestination
	badPower
	badDirection
	notOwner
)

// ruling is one decision's turn. The decision is given by its place in the team's list.
type ruling struct {
	side    Side
	verdict verdict
	index   int32
}

// ban is one player sent off, with the counter that tells by which rule.
type ban struct {
	side            Side
	number, counter int
}

// mostDecisions is how many of a team's decisions can count in one cycle.
const mostDecisions = 3 * teamSize

// referee plays cycles, and remembers what happened in the latest.
type referee struct {
	chance  chance
	rulings []ruling
	bans    []ban
	scored  bool
	scorer  Side
}

// Step plays one cycle. Each list is in its team's own coordinates, and is not changed.
func (s *State) Step(red, blue []Decision, world *rand.Rand) {
	r := spareReferees.Get().(*referee)
	*r.chance.(*dice) = dice{random: world}
	r.play(s, red, blue)
	spareReferees.Put(r)
}

// spareReferees keeps Step from allocating.
var spareReferees = sync.Pool{New: func() any { return &referee{chance: &dice{}} }}

// play is one cycle, in the order of the original engine.
func (r *referee) play(s *State, red, blue []Decision) {
	r.rulings, r.bans, r.scored = r.rulings[:0], r.bans[:0], false
	r.merge(s, [2][]Decision{red, blue})
	for side := range s.Players {
		for n := range teamSize {
			if p := &s.Players[side][n]; p.Ban > 0 {
				p.Ban = max(0, p.Ban-banDecay)
			}
		}
	}
	s.moveBall()
	if side, scored := scores(s.Ball.at()); scored {
		s.Score[side]++
		s.kickOff(r.chance.lineUp(), side.other())
		r.scored, r.scorer = true, side
	}
	r.clearArea(s, Red)
	r.clearArea(s, Blue)
	r.clearCrowd(s, Red)
	r.clearCrowd(s, Blue)
	s.Cycle++
}

// merge runs the first decision of each kind for each player. While both teams have
// some left, a coin says whose is next.
func (r *referee) merge(s *State, lists [2][]Decision) {
	var queues [2][mostDecisions]int32
	var length, at [2]int
	for side, list := range lists {
		var seen uint32
		for i := range list {
			if d := &list[i]; d.wellFormed() && seen&slot(d) == 0 {
				seen |= slot(d)
				queues[side][length[side]] = int32(i)
				length[side]++
			}
		}
	}
	for range length[Red] + length[Blue] {
		side := Red
		if at[Red] == length[Red] {
			side = Blue
		} else if at[Blue] < length[Blue] {
			side = r.chance.next()
		}
		i := queues[side][at[side]]
		at[side]++
		r.rulings = append(r.rulings, ruling{side, r.apply(s, side, &lists[side][i]), i})
	}
}

func slot(d *Decision) uint32 { return 1 << (uint(d.Kind)*teamSize + uint(d.Player)) }

// apply checks and runs one decision. Each check is written so that NaN fails it.
func (r *referee) apply(s *State, side Side, d *Decision) verdict {
	p, b := &s.Players[side][d.Player], &s.Ball
	switch {
	case p.Ban > 0:
		return isBanned
	case d.Kind == Move && !between(0, d.Speed, maxSpeed):
		return badSpeed
	case d.Kind == Move && !onPitch(vec{d.X, d.Y}):
		return badDestination
	case d.Kind == Move:
		p.run(vec{d.X, d.Y}.times(float64(side.sign())), d.Speed)
	case d.Kind == Grab:
		return r.grab(s, side, d.Player)
	case !between(0, d.Power, maxPower):
		return badPower
	case !between(-math.MaxFloat64, d.Direction, math.MaxFloat64):
		return badDirection
	case !b.ownedBy(side, d.Player):
		return notOwner
	default:
		*b = Ball{X: b.X, Y: b.Y, Speed: d.Power, Direction: wrap(d.Direction + 180*float64(side)), Directed: true}
	}
	return done
}

func between(least, n, most float64) bool { return n >= least && n <= most }
func onPitch(at vec) bool                 { return math.Abs(at.x) < halfLength && math.Abs(at.y) < halfWidth }

// run moves a player toward a place. The original finds his step through an angle, and
// cuts it to whole numbers. Dividing by the distance is several times as fast, and
// gives the same unless the step is so nearly whole that the angle's rounding decides.
func (p *Player) run(to vec, speed float64) {
	way := to.minus(p.at())
	distance := math.Sqrt(way.dot(way))
	switch {
	case distance < speed:
		p.X, p.Y = int(to.x), int(to.y)
	case way.y == 0:
		p.X += int(math.Copysign(speed, way.x))
	case way.x == 0:
		p.Y += int(math.Copysign(speed, way.y))
	case speed >= 1:
		step := way.times(speed / distance)
		if nearlyWhole(step.x) || nearlyWhole(step.y) {
			angle := math.Atan2(way.y, way.x)
			step = vec{speed * math.Cos(angle), speed * math.Sin(angle)}
		}
		p.X, p.Y = p.X+int(step.x), p.Y+int(step.y)
	}
}

func nearlyWhole(n float64) bool { return int(n-1e-9) != int(n+1e-9) }

func (r *referee) grab(s *State, side Side, number int) verdict {
	b, outcome := &s.Ball, done
	if !s.Players[side][number].at().within(reach(number), b.at()) {
		return outOfReach
	}
	if b.Owned {
		if outcome = contestWon; !r.chance.contest() {
			return contestLost
		}
	}
	*b = Ball{X: b.X, Y: b.Y, Owned: true, Side: side, Number: number}
	return outcome
}

func (s *State) moveBall() {
	if b := &s.Ball; b.Owned {
		owner := s.Players[b.Side][b.Number].at()
		b.X, b.Y = owner.x, owner.y
	} else {
		b.roll()
	}
}

// roll moves a free ball by one cycle. What would carry it past a wall is lost.
func (b *Ball) roll() {
	if b.Speed == 0 {
		return
	}
	step := heading(b.Direction).times(b.Speed)
	b.X, b.Y = b.X+step.x, b.Y+step.y
	if math.Abs(b.X) > endWall {
		b.X, b.Direction = math.Copysign(endWall-1, b.X), 180-b.Direction
	}
	if math.Abs(b.Y) > sideWall {
		b.Y, b.Direction = math.Copysign(sideWall-1, b.Y), 180-wrap(b.Direction+180)
	}
	if b.Speed -= friction; b.Speed < 0 {
		b.Speed, b.Direction, b.Directed = 0, 0, false
	}
}

// scores reports whether a ball lies in a goal, and who scores by that.
func scores(at vec) (Side, bool) {
	if math.Abs(at.x) < goalLine || math.Abs(at.y) > goalPost {
		return Red, false
	}
	if at.x < 0 {
		return Blue, true
	}
	return Red, true
}
