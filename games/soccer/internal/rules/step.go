package rules

import (
	"math"
	"math/rand/v2"
	"sync"
)

// Verdict is what came of one decision.
type Verdict uint8

// The verdicts.
const (
	Done       Verdict = iota
	OutOfReach         // a grab, which is no fault
	ContestWon
	ContestLost

	// The rest are refusals.
	IsBanned
	BadSpeed
	BadDestination
	BadPower
	BadDirection
	NotOwner
)

// Ruling is one decision's turn. The decision is given by its place in the team's list.
type Ruling struct {
	Side    Side
	Verdict Verdict
	Index   int32
}

// Ban is one player sent off, with the counter that tells by which rule.
type Ban struct {
	Side            Side
	Number, Counter int
}

// mostDecisions is how many of a team's decisions can count in one cycle.
const mostDecisions = 3 * TeamSize

// Engine plays cycles, and remembers what happened in the latest.
type Engine struct {
	Chance  Chance
	Rulings []Ruling
	Bans    []Ban
	Scored  bool
	Scorer  Side
}

// Step plays one cycle. Each list is in its team's own coordinates, and is not changed.
func (s *State) Step(red, blue []Decision, world *rand.Rand) {
	e := enginePool.Get().(*Engine)
	*e.Chance.(*RandomChance) = RandomChance{Random: world}
	e.Play(s, red, blue)
	enginePool.Put(e)
}

// enginePool keeps Step from allocating.
var enginePool = sync.Pool{New: func() any { return &Engine{Chance: &RandomChance{}} }}

// Play is one cycle, in the order of the original engine.
func (e *Engine) Play(s *State, red, blue []Decision) {
	e.Rulings = e.Rulings[:0]
	e.Bans = e.Bans[:0]
	e.Scored = false
	e.merge(s, [2][]Decision{red, blue})
	for side := range s.Players {
		for n := range TeamSize {
			if p := &s.Players[side][n]; p.Ban > 0 {
				p.Ban = max(0, p.Ban-banDecay)
			}
		}
	}
	s.MoveBall()
	if side, scored := Scores(s.Ball.At()); scored {
		s.Score[side]++
		s.KickOff(e.Chance.LineUp(), side.Other())
		e.Scored, e.Scorer = true, side
	}
	e.clearArea(s, Red)
	e.clearArea(s, Blue)
	e.clearCrowd(s, Red)
	e.clearCrowd(s, Blue)
	s.Cycle++
}

// merge runs the first decision of each kind for each player. While both teams have
// some left, a coin says whose is next.
func (e *Engine) merge(s *State, lists [2][]Decision) {
	var queues [2][mostDecisions]int32
	var length, at [2]int
	for side, list := range lists {
		var seen uint32
		for i := range list {
			if d := &list[i]; d.WellFormed() && seen&decisionBit(d) == 0 {
				seen |= decisionBit(d)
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
			side = e.Chance.Next()
		}
		i := queues[side][at[side]]
		at[side]++
		e.Rulings = append(e.Rulings, Ruling{side, e.Apply(s, side, &lists[side][i]), i})
	}
}

func decisionBit(d *Decision) uint32 { return 1 << (uint(d.Kind)*TeamSize + uint(d.Player)) }

// Apply checks and runs one decision. Each check is written so that NaN fails it.
func (e *Engine) Apply(s *State, side Side, d *Decision) Verdict {
	p, b := &s.Players[side][d.Player], &s.Ball
	switch {
	case p.Ban > 0:
		return IsBanned
	case d.Kind == Move && !Between(0, d.Speed, MaxSpeed):
		return BadSpeed
	case d.Kind == Move && !OnPitch(Vec{d.X, d.Y}):
		return BadDestination
	case d.Kind == Move:
		p.Run(Vec{d.X, d.Y}.Times(float64(side.Sign())), d.Speed)
	case d.Kind == Grab:
		return e.grab(s, side, d.Player)
	case !Between(0, d.Power, MaxPower):
		return BadPower
	case !Between(-math.MaxFloat64, d.Direction, math.MaxFloat64):
		return BadDirection
	case !b.OwnedBy(side, d.Player):
		return NotOwner
	default:
		*b = Ball{X: b.X, Y: b.Y, Speed: d.Power, Direction: Wrap(d.Direction + 180*float64(side)), Directed: true}
	}
	return Done
}

// Between reports whether n is from least to most, which NaN never is.
func Between(least, n, most float64) bool { return n >= least && n <= most }

// OnPitch reports whether a place is strictly inside the pitch.
func OnPitch(at Vec) bool { return math.Abs(at.X) < HalfLength && math.Abs(at.Y) < HalfWidth }

// Run moves a player toward a place. The original finds his step through an angle, and
// cuts it to whole numbers. Dividing by the distance is several times as fast, and
// gives the same unless the step is so nearly whole that the angle's rounding decides.
func (p *Player) Run(to Vec, speed float64) {
	way := to.Minus(p.At())
	distance := math.Sqrt(way.Dot(way))
	switch {
	case distance < speed:
		p.X, p.Y = int(to.X), int(to.Y)
	case way.Y == 0:
		p.X += int(math.Copysign(speed, way.X))
	case way.X == 0:
		p.Y += int(math.Copysign(speed, way.Y))
	case speed >= 1:
		step := way.Times(speed / distance)
		if NearlyWhole(step.X) || NearlyWhole(step.Y) {
			angle := math.Atan2(way.Y, way.X)
			step = Vec{speed * math.Cos(angle), speed * math.Sin(angle)}
		}
		p.X, p.Y = p.X+int(step.X), p.Y+int(step.Y)
	}
}

// NearlyWhole reports whether a rounding error could change a number's whole part.
func NearlyWhole(n float64) bool { return int(n-1e-9) != int(n+1e-9) }

func (e *Engine) grab(s *State, side Side, number int) Verdict {
	b := &s.Ball
	outcome := Done
	if !s.Players[side][number].At().Within(Reach(number), b.At()) {
		return OutOfReach
	}
	if b.Owned {
		outcome = ContestWon
		if !e.Chance.Contest() {
			return ContestLost
		}
	}
	*b = Ball{X: b.X, Y: b.Y, Owned: true, Side: side, Number: number}
	return outcome
}

// MoveBall takes an owned ball to its owner, and rolls a free one.
func (s *State) MoveBall() {
	if b := &s.Ball; b.Owned {
		owner := s.Players[b.Side][b.Number].At()
		b.X, b.Y = owner.X, owner.Y
	} else {
		b.Roll()
	}
}

// Roll moves a free ball by one cycle. What would carry it past a wall is lost.
func (b *Ball) Roll() {
	if b.Speed == 0 {
		return
	}
	step := Heading(b.Direction).Times(b.Speed)
	b.X, b.Y = b.X+step.X, b.Y+step.Y
	if math.Abs(b.X) > EndWall {
		b.X = math.Copysign(EndWall-1, b.X)
		b.Direction = 180 - b.Direction
	}
	if math.Abs(b.Y) > SideWall {
		b.Y = math.Copysign(SideWall-1, b.Y)
		b.Direction = 180 - Wrap(b.Direction+180)
	}
	b.Speed -= Friction
	if b.Speed < 0 {
		b.Speed, b.Direction, b.Directed = 0, 0, false
	}
}

// Scores reports whether a ball lies in a goal, and who scores by that.
func Scores(at Vec) (Side, bool) {
	if math.Abs(at.X) < GoalLine || math.Abs(at.Y) > GoalPost {
		return Red, false
	}
	if at.X < 0 {
		return Blue, true
	}
	return Red, true
}

// InArea reports whether a place, in a team's own coordinates, is in its penalty area.
func InArea(x, y int) bool { return x <= -AreaLine && y >= -AreaSide && y <= AreaSide }

// CrowdExempt reports whether a place, in a team's own coordinates, is spared by the crowd rule.
func CrowdExempt(at Vec) bool { return at.Within(ExemptRadius, Vec{-HalfLength, 0}) }

func (e *Engine) clearArea(s *State, side Side) {
	var listed [TeamSize]int
	count := 0
	sign := side.Sign()
	for n := range TeamSize {
		if p := &s.Players[side][n]; p.Ban == 0 && InArea(sign*p.X, p.Y) {
			listed[count] = n
			count++
		}
	}
	if count > AreaLimit {
		e.sendOff(s, side, listed, count, AreaLimit, AreaBan)
	}
}

func (e *Engine) clearCrowd(s *State, side Side) {
	var listed [TeamSize]int
	count := 0
	ball := s.Ball.At()
	for n := range TeamSize {
		if p := &s.Players[side][n]; p.Ban == 0 && p.At().Within(CrowdRadius, ball) && !CrowdExempt(p.At().Times(float64(side.Sign()))) {
			listed[count] = n
			count++
		}
	}
	if count > CrowdLimit {
		e.sendOff(s, side, listed, count, CrowdLimit, CrowdBan)
	}
}

// sendOff bans listed players at random until few enough remain.
func (e *Engine) sendOff(s *State, side Side, listed [TeamSize]int, count, limit, counter int) {
	for ; count > limit; count-- {
		i := e.Chance.Offender(side, listed[:count])
		n := listed[i]
		copy(listed[i:], listed[i+1:])
		s.Players[side][n] = Player{Y: -side.Sign() * (HalfWidth + radius(n)), Ban: counter}
		if b := &s.Ball; b.OwnedBy(side, n) {
			*b = Ball{X: b.X, Y: b.Y}
		}
		e.Bans = append(e.Bans, Ban{side, n, counter})
	}
}
