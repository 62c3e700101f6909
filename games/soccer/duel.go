package soccer

import (
	"cmp"
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/adversarial"
)

// duel is an attack as a game tree. The player at the ball is MAX, and shoots, passes
// or dribbles. The defence is MIN, and presses, marks or holds. The two choices are
// played out until somebody has the ball, and chance decides a grab by both at once.
type duel struct{}

// spell is a position of that tree.
type spell struct {
	State
	phase  phase
	holder int // red's player at the ball
	rival  int // blue's, in a contest
	kick   kick
	began  int // the cycle of the root
}

type phase uint8

const (
	carrying  phase = iota
	answering       // to the kick, or to the dribble in its direction
	contesting
	ballLost
	goalScored
)

// The actions of each phase. That of a pass is passAction plus the team-mate's number.
const (
	shootAction = iota
	dribbleAhead
	dribbleLeft
	dribbleRight
	passAction
)

const (
	pressing = iota
	marking
	holding
)

const (
	grabKept = iota
	grabLost
)

const (
	passTargets   = 3 // the nearest team-mates
	dribbleCycles = 3
	dribbleTurn   = 60 // degrees to either side
	treeGoal      = 100
)

func (duel) Key(p spell) spell { return p }

func (duel) ToMove(p spell) adversarial.Player {
	return [...]adversarial.Player{adversarial.Max, adversarial.Min, adversarial.Chance, adversarial.Nobody, adversarial.Nobody}[p.phase]
}

// Value is 100 for a goal, and otherwise striker's worth of having or losing the ball
// there, on that scale. Each cycle takes off a half, and the result is rounded.
func (duel) Value(p spell) float64 {
	var worth float64
	j := strikerStyle.judge(&p.State, p.holder)
	switch at := p.Ball.at(); p.phase {
	case goalScored:
		worth = goalWorth
	case ballLost:
		worth = j.lost(at)
	case contesting:
		worth = (j.held(at, 1) + j.lost(at)) / 2
	default:
		worth = min(j.held(at, 1), 0.85*goalWorth)
	}
	return math.Round(worth*treeGoal/goalWorth-float64(p.Cycle-p.began)/2) + 0
}

func (duel) Successors(p spell, into []adversarial.Step[spell]) []adversarial.Step[spell] {
	switch p.phase {
	case carrying:
		return p.choices(into)
	case answering:
		for stance := range int32(holding + 1) {
			into = append(into, adversarial.Step[spell]{State: p.playOut(stance), Action: stance})
		}
		return into
	}
	return append(into,
		adversarial.Step[spell]{State: p.wonBy(Red, p.holder), Action: grabKept, Probability: 0.5},
		adversarial.Step[spell]{State: p.wonBy(Blue, p.rival), Action: grabLost, Probability: 0.5})
}

// choices lists the likeliest kick for a shot and for each pass, and the dribbles.
func (p *spell) choices(into []adversarial.Step[spell]) []adversarial.Step[spell] {
	ball, team := p.Ball.at(), &p.Players[Red]
	j := strikerStyle.judge(&p.State, p.holder)
	add := func(action int, k kick) {
		next := *p
		next.phase, next.kick = answering, k
		into = append(into, adversarial.Step[spell]{State: next, Action: int32(action)})
	}
	best := func(powers []float64, aims ...vec) kick {
		top := touch{worth: math.Inf(-1)}
		for _, aim := range aims {
			for _, power := range powers {
				k := kickAt(ball, aim, power)
				if worth := j.kicked(k); worth > top.worth {
					top = touch{k, worth}
				}
			}
		}
		return top.kick
	}
	add(shootAction, best(passPowers[:1], aims[:]...))
	mates := slices.DeleteFunc([]int{0, 1, 2, 3, 4, 5}, func(n int) bool { return n == p.holder || team[n].Ban > 0 })
	slices.SortStableFunc(mates, func(a, b int) int { return cmp.Compare(team[a].at().squared(ball), team[b].at().squared(ball)) })
	for _, mate := range mates[:min(passTargets, len(mates))] {
		at := team[mate].at()
		add(passAction+mate, best(passPowers[:], at, at.toward(theirGoal, leadBy), offWall(at, math.Copysign(1, at.y+ball.y))))
	}
	for i, turn := range [...]float64{0, dribbleTurn, -dribbleTurn} {
		add(dribbleAhead+i, kick{way: heading(ball.bearing(theirGoal) + turn)})
	}
	return into
}

// playOut returns what comes of the carrier's choice against a stance.
func (p spell) playOut(stance int32) spell {
	if p.kick.power == 0 {
		return p.dribble(stance)
	}
	// In the cycle of the kick the defence keeps to its stance, and only then runs for the ball.
	f := p.kick.from(p.Ball.at())
	ours, ourTime := f.first(&p.Players[Red], stride, 1)
	p.drift(stance, 1)
	theirs, theirTime := nobody, never
	for n, q := range &p.Players[Blue] {
		if when := f.meets(q.at(), reach(n), maxSpeed, 1); q.Ban == 0 && when < theirTime {
			theirs, theirTime = n, when
		}
	}
	if f.goal > 0 && theirs == nobody {
		ours, ourTime = nobody, never // he lets it roll in
	}
	when := min(ourTime, theirTime)
	if when == never {
		when = f.last
	}
	p.Ball = Ball{X: f.after(when).x, Y: f.after(when).y}
	p.drift(stance, when-1)
	switch {
	case ours == nobody && theirs == nobody && f.goal > 0:
		p.phase = goalScored
	case ours == nobody && theirs == nobody:
		p.phase = ballLost
	case ourTime < theirTime:
		return p.wonBy(Red, ours)
	case theirTime < ourTime:
		return p.wonBy(Blue, theirs)
	default:
		p.phase, p.holder, p.rival = contesting, ours, theirs
		approach(&p.Players[Red][ours], p.Ball.at(), reach(ours))
		approach(&p.Players[Blue][theirs], p.Ball.at(), reach(theirs))
	}
	return p
}

func (p spell) dribble(stance int32) spell {
	p = p.wonBy(Red, p.holder)
	for range dribbleCycles {
		p.drift(stance, 1)
		carrier := &p.Players[Red][p.holder]
		put(carrier, stepToward(carrier.at(), carrier.at().plus(p.kick.way.times(4*maxSpeed))))
		p.moveBall()
		if side, scored := scores(p.Ball.at()); scored {
			p.phase = [...]phase{Red: goalScored, Blue: ballLost}[side]
			break
		}
		if challenged(&p.State) {
			p.phase, p.rival = contesting, nearestTo(&p.Players[Blue], p.Ball.at())
			break
		}
	}
	return p
}

func (p spell) wonBy(side Side, number int) spell {
	put(&p.Players[side][number], p.Ball.at())
	p.Ball.Owned, p.Ball.Side, p.Ball.Number = true, side, number
	if p.phase = ballLost; side == Red {
		p.phase, p.holder = carrying, number
	}
	return p
}

// drift lets cycles pass, in which the defence takes up its stance and red's other
// outfield players move up. Their keeper stays in goal.
func (p *spell) drift(stance int32, cycles int) {
	p.Cycle += cycles
	ball, span := p.Ball.at(), stride*float64(cycles)
	presser := nearestTo(&p.Players[Blue], ball)
	for n := range teamSize {
		q := &p.Players[Blue][n]
		target := theirGoal.toward(ball, float64(60+30*n)) // holding: a wall in depth
		switch {
		case stance == pressing && n == presser:
			target = ball
		case n == keeper:
		case stance == pressing:
			continue
		case stance == marking:
			target = p.nearestMate(q.at()).toward(theirGoal, playerRadius)
		}
		if q.Ban == 0 {
			put(q, q.at().toward(target, span))
		}
	}
	for n := keeper + 1; n < teamSize; n++ {
		if q := &p.Players[Red][n]; n != p.holder && q.Ban == 0 && q.X < areaLine {
			q.X = min(areaLine, q.X+int(span/2))
		}
	}
}

// nearestMate returns where the red player without the ball is who is nearest to a place.
func (p *spell) nearestMate(at vec) vec {
	team := p.Players[Red]
	team[p.holder].Ban = 1
	if n := nearestTo(&team, at); n != nobody {
		return team[n].at()
	}
	return at
}

func put(p *Player, at vec) { p.X, p.Y = int(at.x), int(at.y) }

// approach puts a player just within a distance of a place, on the side where he is.
func approach(p *Player, at vec, distance float64) { put(p, at.toward(p.at(), distance-2)) }
