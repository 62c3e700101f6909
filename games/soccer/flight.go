package soccer

import "math"

// longestFlight is how many cycles the hardest kick rolls.
const longestFlight = maxPower / friction

// flight is where a ball will lie at the start of each cycle if nobody touches it.
type flight struct {
	at     [longestFlight + 1]vec // at[0] is where it lies now
	last   int                    // the cycle after which it is still, or in a goal
	goal   int                    // 1 if it ends in their goal, -1 in ours, else 0
	bounce int                    // the first cycle that ends at a side wall, or 0
}

// launch follows a ball by the rules, but without angles, which would take longer.
func (f *flight) launch(from, way vec, speed float64) {
	f.at[0], f.last, f.goal, f.bounce = from, 0, 0, 0
	for at := from; speed > 0 && f.last < longestFlight; speed -= friction {
		at = vec{at.x + way.x*speed, at.y + way.y*speed}
		f.last++
		if at.x > endWall || at.x < -endWall {
			at.x, way.x = math.Copysign(endWall-1, at.x), -way.x
		}
		if at.y > sideWall || at.y < -sideWall {
			at.y, way.y = math.Copysign(sideWall-1, at.y), -way.y
			if f.bounce == 0 {
				f.bounce = f.last
			}
		}
		f.at[f.last] = at
		if side, scored := scores(at); scored {
			f.goal = side.sign()
			return
		}
	}
}

func (f *flight) follow(b *Ball) {
	var way vec
	if b.Speed > 0 {
		way = heading(b.Direction)
	}
	f.launch(b.at(), way, b.Speed)
}

// after returns where the ball lies after some cycles.
func (f *flight) after(cycles int) vec { return f.at[min(cycles, f.last)] }

// never is the cycle of a meeting that does not take place.
const never = 1000

// meets returns the first cycle, from a given one on, in which a runner can grab the
// ball. His range is the distance that he covers in cycle 0, and grows by his pace.
func (f *flight) meets(runner vec, span, pace float64, from int) int {
	for k := from; k < f.last; k++ {
		if runner.within(span+pace*float64(k), f.at[k]) {
			return k
		}
	}
	if f.goal != 0 {
		return never
	}
	return max(from, f.last, int(math.Floor((runner.distance(f.at[f.last])-span)/pace))+1)
}

// stride is how much nearer a place a step is sure to bring a player, since steps
// are whole numbers.
const stride = 9.6

// first returns the player of a team who can grab the ball first, from a given cycle
// on, and the cycle. Of two it is the one with more to spare.
func (f *flight) first(team *[teamSize]Player, pace float64, from int) (who, when int) {
	who, when = nobody, never
	for n := range team {
		p := &team[n]
		out := p.cyclesOut()
		k := f.meets(p.at(), reach(n)+pace*float64(1-out), pace, max(from, out))
		if k < when || k == when && who != nobody && f.gap(team, n, k) < f.gap(team, who, k) {
			who, when = n, k
		}
	}
	return who, when
}

func (f *flight) gap(team *[teamSize]Player, n, cycle int) float64 {
	return team[n].at().distance(f.after(cycle)) - reach(n)
}

// kick is a way to kick the ball.
type kick struct {
	way   vec // of length 1
	power float64
}

// wayTo returns the vector of length 1 from one place toward another, or +x if they are the same.
func wayTo(from, to vec) vec {
	if from == to {
		return vec{1, 0}
	}
	return to.minus(from).times(1 / from.distance(to))
}

func kickAt(from, to vec, power float64) kick { return kick{wayTo(from, to), power} }

func (k kick) by(player int) Decision { return kickBy(player, vec{}.bearing(k.way), k.power) }

func (k kick) from(at vec) (f flight) {
	f.launch(at, k.way, k.power)
	return f
}

// compass returns evenly spaced directions, the first along +x.
func compass(count int) []vec {
	ways := make([]vec, count)
	for i := range ways {
		ways[i] = heading(360 * float64(i) / float64(count))
	}
	return ways
}

// offWall returns where to aim so that the ball gets to a place off the upper side
// wall (1) or the lower (-1). A bounce loses its overshoot, so this is only near enough.
func offWall(to vec, wall float64) vec {
	const overshoot = 10
	return vec{to.x, 2*wall*(sideWall+overshoot) - to.y}
}

// aims are the places in their goal that shots are aimed at.
var aims = [...]vec{{goalLine + 10, 0}, {goalLine + 10, 45}, {goalLine + 10, -45}, {endWall - 8, 84}, {endWall - 8, -84}}
