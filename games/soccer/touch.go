package soccer

import "math"

// The touches that striker weighs, besides its shots.
var (
	hardWays  = compass(36)
	softWays  = compass(18)
	carryWays = compass(8)
)

// judge puts a worth on the touches of one position. A goal is worth about 2.
type judge struct {
	*style
	ball      vec
	player    int
	ours      [teamSize]runner
	theirs    [teamSize]runner
	contested bool
	canSetOff bool // the player is within reach already, so his step is free
}

// runner is a player, and how far away he can grab a ball that is kicked now, less
// what he gains in each cycle of its flight.
type runner struct {
	at   vec
	span float64
}

func (y *style) judge(s *State, player int) judge {
	j := judge{style: y, ball: s.Ball.at(), player: player, contested: challenged(s)}
	j.canSetOff = s.Players[Red][player].at().within(reach(player), j.ball)
	for n := range teamSize {
		us, them := &s.Players[Red][n], &s.Players[Blue][n]
		// Ours know of the kick, and so have a step more.
		j.ours[n] = runner{us.at(), reach(n) + stride*float64(1-us.cyclesOut())}
		j.theirs[n] = runner{them.at(), reach(n) + y.hedge - maxSpeed*float64(them.cyclesOut())}
	}
	if !j.canSetOff {
		j.ours[player] = runner{stepToward(j.ours[player].at, j.ball), reach(player)}
	}
	return j
}

func (y *style) bestTouch(s *State, player int) touch {
	best := touch{worth: math.Inf(-1)}
	j := y.judge(s, player)
	j.touches(func(t touch) {
		if t.worth > best.worth {
			best = t
		}
	})
	return best
}

// touches weighs each touch in turn.
func (j *judge) touches(weighed func(touch)) {
	try := func(k kick) { weighed(touch{k, j.kicked(k)}) }
	if j.ball.within(shotRange+maxPower, theirGoal) {
		for _, aim := range aims {
			try(kickAt(j.ball, aim, maxPower))
		}
	}
	for _, way := range hardWays {
		try(kick{way, maxPower})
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
func reaches(runners *[teamSize]runner, at vec, gained float64) bool {
	for i := range runners {
		r := &runners[i]
		if span := r.span + gained; at.squared(r.at) < span*span && span > 0 {
			return true
		}
	}
	return false
}

// shortfall returns by how much the nearest runner fails to reach a place.
func shortfall(runners *[teamSize]runner, at vec) float64 {
	least := math.MaxFloat64
	for i := range runners {
		if short := at.distance(runners[i].at) - runners[i].span; short < least {
			least = short
		}
	}
	return least
}

const goalWorth = 2

// kicked is the worth of a kick, by who gets to the ball first, and where.
func (j *judge) kicked(k kick) float64 {
	var f flight
	f.launch(j.ball, k.way, k.power)
	for cycle := 1; cycle < f.last; cycle++ {
		at, t := f.at[cycle], float64(cycle)
		switch ours, theirs := reaches(&j.ours, at, stride*t), reaches(&j.theirs, at, maxSpeed*t); {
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
	ourTime, theirTime := max(t, math.Ceil(shortfall(&j.ours, at)/stride)), max(t, math.Ceil(shortfall(&j.theirs, at)/maxSpeed))
	switch {
	case ourTime < theirTime:
		return j.held(at, ourTime) - j.delay*ourTime
	case ourTime == theirTime:
		return (j.held(at, ourTime)+j.lost(at))/2 - j.delay*ourTime
	}
	return j.lost(at)
}

// carried is the worth of one step with the ball.
func (j *judge) carried(way vec) float64 {
	at := j.ours[j.player].at
	if j.canSetOff {
		at = inside(at.plus(way.times(stride)))
	}
	if side, scored := scores(at); scored {
		return float64(side.sign()) * goalWorth
	}
	if reaches(&j.theirs, at, 2*maxSpeed-j.hedge) {
		return (j.held(at, 1)+j.lost(at))/2 - j.delay
	}
	return j.held(at, 1) + j.carryWorth
}

// nearness rises from 0 toward 1 as a place nears a goal.
func (y *style) nearness(at, goal vec) float64 {
	return 1 / (1 + at.squared(goal)/(y.threat*y.threat))
}

// held is the worth of having the ball at a place after some cycles.
func (j *judge) held(at vec, cycles float64) float64 {
	room := max(0, min(j.room, shortfall(&j.theirs, at)-maxSpeed*cycles))
	worth := j.possession + j.nearness(at, theirGoal) + j.roomWorth*room/j.room*(0.3+j.nearness(at, theirGoal)) - 0.3*j.nearness(at, ourGoal)
	if at.within(shotRange, theirGoal) && j.openShot(at, j.lead*cycles) {
		worth += j.shotBonus
	}
	return worth
}

func (j *judge) lost(at vec) float64 {
	return -j.possession - j.nearness(at, ourGoal) + 0.3*j.nearness(at, theirGoal)
}

// openShot reports whether a shot from a place would score, against opponents who have gained a start.
func (j *judge) openShot(from vec, start float64) bool {
	var f flight
	for _, aim := range [...]vec{aims[0], aims[3], aims[4]} {
		f.launch(from, wayTo(from, aim), maxPower)
		open := f.goal > 0
		for cycle := 1; open && cycle < f.last; cycle++ {
			open = !reaches(&j.theirs, f.at[cycle], start+maxSpeed*float64(cycle))
		}
		if open {
			return true
		}
	}
	return false
}
