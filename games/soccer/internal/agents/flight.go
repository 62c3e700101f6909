package agents

import (
	"math"

	"github.com/frontier/frontier/games/soccer/internal/rules"
)

// longestFlight is how many cycles the hardest kick rolls.
const longestFlight = rules.MaxPower / rules.Friction

// flight is where a ball will lie at the start of each cycle if nobody touches it.
type flight struct {
	at     [longestFlight + 1]rules.Vec // at[0] is where it lies now
	last   int                          // the cycle after which it is still, or in a goal
	goal   int                          // 1 if it ends in their goal, -1 in ours, else 0
	bounce int                          // the first cycle that ends at a side wall, or 0
}

// launch follows a ball by the rules, but without angles, which would take longer.
func (f *flight) launch(from, way rules.Vec, speed float64) {
	f.at[0], f.last, f.goal, f.bounce = from, 0, 0, 0
	for at := from; speed > 0 && f.last < longestFlight; speed -= rules.Friction {
		at = rules.Vec{X: at.X + way.X*speed, Y: at.Y + way.Y*speed}
		f.last++
		if at.X > rules.EndWall || at.X < -rules.EndWall {
			at.X, way.X = math.Copysign(rules.EndWall-1, at.X), -way.X
		}
		if at.Y > rules.SideWall || at.Y < -rules.SideWall {
			at.Y, way.Y = math.Copysign(rules.SideWall-1, at.Y), -way.Y
			if f.bounce == 0 {
				f.bounce = f.last
			}
		}
		f.at[f.last] = at
		if side, scored := rules.Scores(at); scored {
			f.goal = side.Sign()
			return
		}
	}
}

func (f *flight) follow(b *rules.Ball) {
	var way rules.Vec
	if b.Speed > 0 {
		way = rules.Heading(b.Direction)
	}
	f.launch(b.At(), way, b.Speed)
}

// after returns where the ball lies after some cycles.
func (f *flight) after(cycles int) rules.Vec { return f.at[min(cycles, f.last)] }

// never is the cycle of a meeting that does not take place.
const never = 1000

// meets returns the first cycle, from a given one on, in which a runner can grab the
// ball. His range is the distance that he covers in cycle 0, and grows by his pace.
func (f *flight) meets(runner rules.Vec, span, pace float64, from int) int {
	for k := from; k < f.last; k++ {
		if runner.Within(span+pace*float64(k), f.at[k]) {
			return k
		}
	}
	if f.goal != 0 {
		return never
	}
	return max(from, f.last, int(math.Floor((runner.Distance(f.at[f.last])-span)/pace))+1)
}

// stride is how much nearer a place a step is sure to bring a player, since steps
// are whole numbers.
const stride = 9.6

// first returns the player of a team who can grab the ball first, from a given cycle
// on, and the cycle. Of two it is the one with more to spare.
func (f *flight) first(team *[rules.TeamSize]rules.Player, pace float64, from int) (who, when int) {
	who, when = Nobody, never
	for n := range team {
		p := &team[n]
		out := p.CyclesOut()
		k := f.meets(p.At(), rules.Reach(n)+pace*float64(1-out), pace, max(from, out))
		if k < when || k == when && who != Nobody && f.gap(team, n, k) < f.gap(team, who, k) {
			who, when = n, k
		}
	}
	return who, when
}

func (f *flight) gap(team *[rules.TeamSize]rules.Player, n, cycle int) float64 {
	return team[n].At().Distance(f.after(cycle)) - rules.Reach(n)
}

// kick is a way to kick the ball.
type kick struct {
	way   rules.Vec // of length 1
	power float64
}

// WayTo returns the vector of length 1 from one place toward another, or +x if they are the same.
func WayTo(from, to rules.Vec) rules.Vec {
	if from == to {
		return rules.Vec{X: 1, Y: 0}
	}
	return to.Minus(from).Times(1 / from.Distance(to))
}

func kickAt(from, to rules.Vec, power float64) kick { return kick{WayTo(from, to), power} }

func (k kick) by(player int) rules.Decision {
	return rules.KickBy(player, rules.Vec{}.Bearing(k.way), k.power)
}

func (k kick) from(at rules.Vec) (f flight) {
	f.launch(at, k.way, k.power)
	return f
}

// directions returns evenly spaced directions, the first along +x.
func directions(count int) []rules.Vec {
	ways := make([]rules.Vec, count)
	for i := range ways {
		ways[i] = rules.Heading(360 * float64(i) / float64(count))
	}
	return ways
}

// offWall returns where to aim so that the ball gets to a place off the upper side
// wall (1) or the lower (-1). A bounce loses its overshoot, so this is only near enough.
func offWall(to rules.Vec, wall float64) rules.Vec {
	const overshoot = 10
	return rules.Vec{X: to.X, Y: 2*wall*(rules.SideWall+overshoot) - to.Y}
}

// aims are the places in their goal that shots are aimed at.
var aims = [...]rules.Vec{{X: rules.GoalLine + 10, Y: 0}, {X: rules.GoalLine + 10, Y: 45}, {X: rules.GoalLine + 10, Y: -45}, {X: rules.EndWall - 8, Y: 84}, {X: rules.EndWall - 8, Y: -84}}
