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
	contested bool
	canSetOff bool // the player is within reach already, so his step is free
}

// runner is a player, and how far away he can grab a ball that is kicked now, less
// what he gains in each cycle of its flight.
type runner struct {
	at   rules.Vec
	span float64
}

func (y *style) evaluator(s *rules.State, player int) evaluator {
	j := evaluator{style: y, ball: s.Ball.At(), player: player, contested: challenged(s)}
	j.canSetOff = s.Players[rules.Red][player].At().Within(rules.Reach(player), j.ball)
	for n := range rules.TeamSize {
		us, them := &s.Players[rules.Red][n], &s.Players[rules.Blue][n]
		// Ours know of the kick, and so have a step more.
		j.ours[n] = runner{us.At(), rules.Reach(n) + stride*float64(1-us.CyclesOut())}
		j.theirs[n] = runner{them.At(), rules.Reach(n) + y.headStart - rules.MaxSpeed*float64(them.CyclesOut())}
	}
	if !j.canSetOff {
		j.ours[player] = runner{StepToward(j.ours[player].at, j.ball), rules.Reach(player)}
	}
	return j
}

func (y *style) bestTouch(s *rules.State, player int) touch {
	best := touch{worth: math.Inf(-1)}
	j := y.evaluator(s, player)
	j.touches(func(t touch) {
		if t.worth > best.worth {
			best = t
		}
	})
	return best
}

// touches weighs each touch in turn.
func (j *evaluator) touches(weighed func(touch)) {
	try := func(k kick) { weighed(touch{k, j.kicked(k)}) }
	if j.ball.Within(shotRange+rules.MaxPower, theirGoal) {
		for _, aim := range aims {
			try(kickAt(j.ball, aim, rules.MaxPower))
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
		weighed(touch{kick{way: way}, j.carried(way)})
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
func (j *evaluator) kicked(k kick) float64 {
	var f flight
	f.launch(j.ball, k.way, k.power)
	for cycle := 1; cycle < f.last; cycle++ {
		at, t := f.at[cycle], float64(cycle)
		switch ours, theirs := reaches(&j.ours, at, stride*t), reaches(&j.theirs, at, rules.MaxSpeed*t); {
		case theirs && ours:
			return (j.held(at, t)+j.lost(at))/2 - j.delay*t
		case theirs:
			return j.lost(at)
		case ours && f.goal <= 0:
			return j.held(at, t) - j.delay*t
		}
	}
	at, t := f.at[f.last], float64(f.last)
	if f.goal != 0 {
		return float64(f.goal) * (goalWorth - j.delay*t)
	}
	ourTime, theirTime := max(t, math.Ceil(shortfall(&j.ours, at)/stride)), max(t, math.Ceil(shortfall(&j.theirs, at)/rules.MaxSpeed))
	switch {
	case ourTime < theirTime:
		return j.held(at, ourTime) - j.delay*ourTime
	case ourTime == theirTime:
		return (j.held(at, ourTime)+j.lost(at))/2 - j.delay*ourTime
	}
	return j.lost(at)
}

// carried is the worth of one step with the ball.
func (j *evaluator) carried(way rules.Vec) float64 {
	at := j.ours[j.player].at
	if j.canSetOff {
		at = rules.Inside(at.Plus(way.Times(stride)))
	}
	if side, scored := rules.Scores(at); scored {
		return float64(side.Sign()) * goalWorth
	}
	if reaches(&j.theirs, at, 2*rules.MaxSpeed-j.headStart) {
		return (j.held(at, 1)+j.lost(at))/2 - j.delay
	}
	return j.held(at, 1) + j.carryWorth
}

// nearness rises from 0 toward 1 as a place nears a goal.
func (y *style) nearness(at, goal rules.Vec) float64 {
	return 1 / (1 + at.Squared(goal)/(y.threatRange*y.threatRange))
}

// held is the worth of having the ball at a place after some cycles.
func (j *evaluator) held(at rules.Vec, cycles float64) float64 {
	room := max(0, min(j.room, shortfall(&j.theirs, at)-rules.MaxSpeed*cycles))
	worth := j.possession + j.nearness(at, theirGoal) + j.roomWorth*room/j.room*(0.3+j.nearness(at, theirGoal)) - 0.3*j.nearness(at, ourGoal)
	if at.Within(shotRange, theirGoal) && j.openShot(at, j.closingSpeed*cycles) {
		worth += j.shotBonus
	}
	return worth
}

func (j *evaluator) lost(at rules.Vec) float64 {
	return -j.possession - j.nearness(at, ourGoal) + 0.3*j.nearness(at, theirGoal)
}

// openShot reports whether a shot from a place would score, against opponents who have gained a start.
func (j *evaluator) openShot(from rules.Vec, start float64) bool {
	var f flight
	for _, aim := range [...]rules.Vec{aims[0], aims[3], aims[4]} {
		f.launch(from, WayTo(from, aim), rules.MaxPower)
		open := f.goal > 0
		for cycle := 1; open && cycle < f.last; cycle++ {
			open = !reaches(&j.theirs, f.at[cycle], start+rules.MaxSpeed*float64(cycle))
		}
		if open {
			return true
		}
	}
	return false
}
