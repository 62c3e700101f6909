package agents

import (
	"math"

	"github.com/frontier/frontier/games/soccer/internal/rules"
)

// The touches that striker weighs, besides its shots.
var (
	hardWays  = directions(36)
	softWays  = directions(18)
	carryWays = directions(8)
)

// evaluator puts a worth on the touches of one position. A goal is worth about 2.
type evaluator struct {
	*style
	ball      rules.Vec
	player    int
	ours      [rules.TeamSize]runner
	theirs    [rules.TeamSize]runner
	canSetOff bool // the player is within reach already, so his step is free
}

// runner is a player, and how far away he can grab a ball that is kicked now, less
// what he gains in each cycle of its flight.
type runner struct {
	at   rules.Vec
	span float64
}

func (st *style) evaluator(s *rules.State, player int) evaluator {
	e := evaluator{style: st, ball: s.Ball.At(), player: player}
	e.canSetOff = s.Players[rules.Red][player].At().Within(rules.Reach(player), e.ball)
	for n := range rules.TeamSize {
		us, them := &s.Players[rules.Red][n], &s.Players[rules.Blue][n]
		// Ours know of the kick, and so have a step more.
		e.ours[n] = runner{us.At(), rules.Reach(n) + stride*float64(1-us.CyclesOut())}
		e.theirs[n] = runner{them.At(), rules.Reach(n) + st.headStart - rules.MaxSpeed*float64(them.CyclesOut())}
	}
	if !e.canSetOff {
		e.ours[player] = runner{StepToward(e.ours[player].at, e.ball), rules.Reach(player)}
	}
	return e
}

func (st *style) bestTouch(s *rules.State, player int) touch {
	best := touch{worth: math.Inf(-1)}
	e := st.evaluator(s, player)
	e.touches(func(t touch) {
		if t.worth > best.worth {
			best = t
		}
	})
	return best
}

// bestKick returns the best of the kicks at some places. One gains worth by how far it goes the favoured way.
func (e *evaluator) bestKick(aims []rules.Vec, powers []float64, favoured rules.Vec) kick {
	best := touch{worth: math.Inf(-1)}
	for _, aim := range aims {
		for _, power := range powers {
			k := kickAt(e.ball, aim, power)
			if worth := e.kicked(k) + k.way.Dot(favoured); worth > best.worth {
				best = touch{k, worth}
			}
		}
	}
	return best.kick
}

// touches weighs each touch in turn.
func (e *evaluator) touches(visit func(touch)) {
	try := func(k kick) { visit(touch{k, e.kicked(k)}) }
	if e.ball.Within(shotRange+rules.MaxPower, theirGoal) {
		for _, aim := range aims {
			try(kickAt(e.ball, aim, rules.MaxPower))
		}
	}
	for _, way := range hardWays {
		try(kick{way, rules.MaxPower})
	}
	for _, way := range softWays {
		try(kick{way, 45})
		try(kick{way, 30})
	}
	for _, way := range carryWays {
		visit(touch{kick{way: way}, e.carried(way)})
	}
}

// shotRange is about as far as the hardest kick rolls.
const shotRange = 380

// reaches reports whether any runner can grab the ball at a place, given what each has gained.
func reaches(runners *[rules.TeamSize]runner, at rules.Vec, gained float64) bool {
	for i := range runners {
		r := &runners[i]
		if span := r.span + gained; at.Squared(r.at) < span*span && span > 0 {
			return true
		}
	}
	return false
}

// shortfall returns by how much the nearest runner fails to reach a place.
func shortfall(runners *[rules.TeamSize]runner, at rules.Vec) float64 {
	least := math.MaxFloat64
	for i := range runners {
		if short := at.Distance(runners[i].at) - runners[i].span; short < least {
			least = short
		}
	}
	return least
}

const goalWorth = 2

// kicked is the worth of a kick, by who gets to the ball first, and where.
func (e *evaluator) kicked(k kick) float64 {
	var f flight
	f.launch(e.ball, k.way, k.power)
	for cycle := 1; cycle < f.last; cycle++ {
		at, t := f.at[cycle], float64(cycle)
		ours := reaches(&e.ours, at, stride*t)
		theirs := reaches(&e.theirs, at, rules.MaxSpeed*t)
		switch {
		case theirs && ours:
			return (e.held(at, t)+e.lost(at))/2 - e.delay*t
		case theirs:
			return e.lost(at)
		case ours && f.goal <= 0:
			return e.held(at, t) - e.delay*t
		}
	}
	at, t := f.at[f.last], float64(f.last)
	if f.goal != 0 {
		return float64(f.goal) * (goalWorth - e.delay*t)
	}
	ourTime := max(t, math.Ceil(shortfall(&e.ours, at)/stride))
	theirTime := max(t, math.Ceil(shortfall(&e.theirs, at)/rules.MaxSpeed))
	switch {
	case ourTime < theirTime:
		return e.held(at, ourTime) - e.delay*ourTime
	case ourTime == theirTime:
		return (e.held(at, ourTime)+e.lost(at))/2 - e.delay*ourTime
	}
	return e.lost(at)
}

// carried is the worth of one step with the ball.
func (e *evaluator) carried(way rules.Vec) float64 {
	at := e.ours[e.player].at
	if e.canSetOff {
		at = rules.Inside(at.Plus(way.Times(stride)))
	}
	if side, scored := rules.Scores(at); scored {
		return float64(side.Sign()) * goalWorth
	}
	if reaches(&e.theirs, at, 2*rules.MaxSpeed-e.headStart) {
		return (e.held(at, 1)+e.lost(at))/2 - e.delay
	}
	return e.held(at, 1) + e.carryWorth
}

// nearness rises from 0 toward 1 as a place nears a goal.
func (st *style) nearness(at, goal rules.Vec) float64 {
	return 1 / (1 + at.Squared(goal)/(st.threatRange*st.threatRange))
}

// held is the worth of having the ball at a place after some cycles.
func (e *evaluator) held(at rules.Vec, cycles float64) float64 {
	room := max(0, min(e.room, shortfall(&e.theirs, at)-rules.MaxSpeed*cycles))
	worth := e.possession + e.nearness(at, theirGoal) + e.roomWorth*room/e.room*(0.3+e.nearness(at, theirGoal)) - 0.3*e.nearness(at, ourGoal)
	if at.Within(shotRange, theirGoal) && e.openShot(at, e.closingSpeed*cycles) {
		worth += e.shotBonus
	}
	return worth
}

func (e *evaluator) lost(at rules.Vec) float64 {
	return -e.possession - e.nearness(at, ourGoal) + 0.3*e.nearness(at, theirGoal)
}

// openShot reports whether a shot from a place would score, against opponents who have gained a start.
func (e *evaluator) openShot(from rules.Vec, start float64) bool {
	var f flight
	for _, aim := range [...]rules.Vec{aims[0], aims[3], aims[4]} {
		f.launch(from, WayTo(from, aim), rules.MaxPower)
		open := f.goal > 0
		for cycle := 1; open && cycle < f.last; cycle++ {
			open = !reaches(&e.theirs, f.at[cycle], start+rules.MaxSpeed*float64(cycle))
		}
		if open {
			return true
		}
	}
	return false
}
