package soccer

import "math"

// Two players who stand twice the crowd radius apart are never both near the ball,
// wherever it goes. A team that keeps that distance cannot be banned for crowding.
const (
	safeGap = 2 * crowdRadius
	easyGap = safeGap + 8 // leaves room for the next cycle
)

// longSteps are the longest whole steps between two diagonals of the first octant.
// Each is shorter than the top speed or along an axis, so that no rounding touches it
// and it is the same for both colours.
var longSteps = [...]vec{{10, 0}, {9, 1}, {9, 2}, {9, 3}, {9, 4}, {8, 5}, {7, 7}}

// detours are the steps tried by a player whose way is blocked.
var detours = [...]vec{
	{0, 0}, {10, 0}, {9, 4}, {7, 7}, {4, 9}, {0, 10}, {-4, 9}, {-7, 7}, {-9, 4},
	{-10, 0}, {-9, -4}, {-7, -7}, {-4, -9}, {0, -10}, {4, -9}, {7, -7}, {9, -4},
}

// stepToward returns the place that one step can reach and is nearest to a target.
func stepToward(from, target vec) vec {
	way := inside(target).minus(from)
	if near := (vec{math.Floor(way.x + 0.5), math.Floor(way.y + 0.5)}); near.dot(near) < maxSpeed*maxSpeed {
		return from.plus(near)
	}
	folded := vec{math.Abs(way.x), math.Abs(way.y)}
	steep := folded.y > folded.x
	if steep {
		folded = vec{folded.y, folded.x}
	}
	step, least := longSteps[0], folded.squared(longSteps[0])
	for _, other := range longSteps[1:] {
		if left := folded.squared(other); left < least {
			step, least = other, left
		}
	}
	if steep {
		step = vec{step.y, step.x}
	}
	return inside(from.plus(vec{math.Copysign(step.x, way.x), math.Copysign(step.y, way.y)}))
}

// lineOut is where a team's players want to go, and who comes first where they would meet.
type lineOut struct {
	target [teamSize]vec
	order  [teamSize]int8
	count  int
	busy   [teamSize]bool // he has a target, or is banned
}

func (l *lineOut) reset(team *[teamSize]Player) {
	l.count = 0
	for n := range team {
		l.busy[n] = team[n].Ban > 0
	}
}

// send gives a player a target, unless he is nobody or is busy.
func (l *lineOut) send(n int, to vec) {
	if n != nobody && !l.busy[n] {
		l.target[n], l.order[l.count], l.busy[n] = to, int8(n), true
		l.count++
	}
}

// sendNearest gives a target to the nearest player who is free for it.
func (l *lineOut) sendNearest(team *[teamSize]Player, to vec) { l.send(l.nearestFree(team, to), to) }

func (l *lineOut) nearestFree(team *[teamSize]Player, to vec) int {
	nearest, least := nobody, math.MaxFloat64
	for n := range team {
		if d := team[n].at().squared(to); !l.busy[n] && d < least {
			nearest, least = n, d
		}
	}
	return nearest
}

// steps returns where each player is to stand after this cycle: as near his target as
// he can get without any risk of a ban. At first each makes way for those before him.
// If that traps somebody, each instead keeps clear of where all the others stand, which
// standing still always does.
func (l *lineOut) steps(team *[teamSize]Player) (next [teamSize]vec) {
	for _, wary := range [...]bool{false, true} {
		for n := range team {
			next[n] = team[n].at()
		}
		safe := true
		for i, n := range l.order[:l.count] {
			others := l.order[:i]
			if wary {
				others = l.order[:l.count]
			}
			safe = l.step(&next, n, others) && safe
		}
		if safe {
			break
		}
	}
	return next
}

// banRisk is the strain of a place that risks a ban.
const banRisk = 1e6

// step moves one player, and reports whether he is safe there.
func (l *lineOut) step(next *[teamSize]vec, n int8, others []int8) bool {
	from, target := next[n], l.target[n]
	best := stepToward(from, target)
	least := strain(next, n, best, others)
	if least > 0 {
		least += best.distance(target)
		for _, detour := range &detours {
			at := inside(from.plus(detour))
			if cost := at.distance(target); cost < least {
				if cost += strain(next, n, at, others); cost < least {
					best, least = at, cost
				}
			}
		}
	}
	next[n] = best
	return least < banRisk
}

// strain says how much a place is too near the others, in units of distance.
func strain(places *[teamSize]vec, n int8, at vec, others []int8) (sum float64) {
	spared, boxed := inRefuge(at), 0
	for _, m := range others {
		other := places[m]
		if m == n {
			continue
		}
		if inArea(int(other.x), int(other.y)) {
			boxed++
		}
		if !spared && at.within(easyGap, other) && !inRefuge(other) {
			gap := at.distance(other)
			if sum += 2 * (easyGap - gap); gap < safeGap {
				sum += banRisk + 10*(safeGap-gap)
			}
		}
	}
	if boxed >= areaLimit && inArea(int(at.x), int(at.y)) {
		sum += banRisk + 10*min(-areaLine-at.x, areaSide-math.Abs(at.y))
	}
	return sum
}
