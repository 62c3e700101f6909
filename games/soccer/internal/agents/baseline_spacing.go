package agents

import (
	"math"

	"github.com/frontier/frontier/games/soccer/internal/rules"
)

// Two players who stand twice the crowd radius apart are never both near the ball,
// wherever it goes. A team that keeps that distance cannot be banned for crowding.
const (
	safeGap = 2 * rules.CrowdRadius
	easyGap = safeGap + 8 // leaves room for the next cycle
)

// longSteps are the longest whole steps between two diagonals of the first octant.
// Each is shorter than the top speed or along an axis, so that no rounding touches it
// and it is the same for both colours.
var longSteps = [...]rules.Vec{{X: 10, Y: 0}, {X: 9, Y: 1}, {X: 9, Y: 2}, {X: 9, Y: 3}, {X: 9, Y: 4}, {X: 8, Y: 5}, {X: 7, Y: 7}}

// detours are the steps tried by a player whose way is blocked.
var detours = [...]rules.Vec{
	{X: 0, Y: 0}, {X: 10, Y: 0}, {X: 9, Y: 4}, {X: 7, Y: 7}, {X: 4, Y: 9}, {X: 0, Y: 10}, {X: -4, Y: 9}, {X: -7, Y: 7}, {X: -9, Y: 4},
	{X: -10, Y: 0}, {X: -9, Y: -4}, {X: -7, Y: -7}, {X: -4, Y: -9}, {X: 0, Y: -10}, {X: 4, Y: -9}, {X: 7, Y: -7}, {X: 9, Y: -4},
}

// StepToward returns the place that one step can reach and is nearest to a target.
func StepToward(from, target rules.Vec) rules.Vec {
	way := rules.Inside(target).Minus(from)
	if near := (rules.Vec{X: math.Floor(way.X + 0.5), Y: math.Floor(way.Y + 0.5)}); near.Dot(near) < rules.MaxSpeed*rules.MaxSpeed {
		return from.Plus(near)
	}
	folded := rules.Vec{X: math.Abs(way.X), Y: math.Abs(way.Y)}
	steep := folded.Y > folded.X
	if steep {
		folded = rules.Vec{X: folded.Y, Y: folded.X}
	}
	step, least := longSteps[0], folded.Squared(longSteps[0])
	for _, other := range longSteps[1:] {
		if left := folded.Squared(other); left < least {
			step, least = other, left
		}
	}
	if steep {
		step = rules.Vec{X: step.Y, Y: step.X}
	}
	return rules.Inside(from.Plus(rules.Vec{X: math.Copysign(step.X, way.X), Y: math.Copysign(step.Y, way.Y)}))
}

// assignment is where a team's players want to go, and who comes first where they would meet.
type assignment struct {
	target [rules.TeamSize]rules.Vec
	order  [rules.TeamSize]int8
	count  int
	busy   [rules.TeamSize]bool // he has a target, or is banned
}

func (a *assignment) reset(team *[rules.TeamSize]rules.Player) {
	a.count = 0
	for n := range team {
		a.busy[n] = team[n].Ban > 0
	}
}

// send gives a player a target, unless he is nobody or is busy.
func (a *assignment) send(n int, to rules.Vec) {
	if n != Nobody && !a.busy[n] {
		a.target[n] = to
		a.order[a.count] = int8(n)
		a.busy[n] = true
		a.count++
	}
}

// sendNearest gives a target to the nearest player who is free for it.
func (a *assignment) sendNearest(team *[rules.TeamSize]rules.Player, to rules.Vec) {
	a.send(a.nearestFree(team, to), to)
}

func (a *assignment) nearestFree(team *[rules.TeamSize]rules.Player, to rules.Vec) int {
	nearest, least := Nobody, math.MaxFloat64
	for n := range team {
		if d := team[n].At().Squared(to); !a.busy[n] && d < least {
			nearest, least = n, d
		}
	}
	return nearest
}

// steps returns where each player is to stand after this cycle: as near his target as
// he can get without any risk of a ban. At first each makes way for those before him.
// If that traps somebody, each instead keeps clear of where all the others stand, which
// standing still always does.
func (a *assignment) steps(team *[rules.TeamSize]rules.Player) (next [rules.TeamSize]rules.Vec) {
	for _, avoidAll := range [...]bool{false, true} {
		for n := range team {
			next[n] = team[n].At()
		}
		safe := true
		for i, n := range a.order[:a.count] {
			others := a.order[:i]
			if avoidAll {
				others = a.order[:a.count]
			}
			safe = a.step(&next, n, others) && safe
		}
		if safe {
			break
		}
	}
	return next
}

// banRisk is the crowding cost of a place that risks a ban.
const banRisk = 1e6

// step moves one player, and reports whether he is safe there.
func (a *assignment) step(next *[rules.TeamSize]rules.Vec, n int8, others []int8) bool {
	from, target := next[n], a.target[n]
	best := StepToward(from, target)
	least := crowdingCost(next, n, best, others)
	if least > 0 {
		least += best.Distance(target)
		for _, detour := range &detours {
			at := rules.Inside(from.Plus(detour))
			if cost := at.Distance(target); cost < least {
				cost += crowdingCost(next, n, at, others)
				if cost < least {
					best, least = at, cost
				}
			}
		}
	}
	next[n] = best
	return least < banRisk
}

// crowdingCost says by how much a place is too near the others, in units of distance.
func crowdingCost(places *[rules.TeamSize]rules.Vec, n int8, at rules.Vec, others []int8) (sum float64) {
	spared := rules.CrowdExempt(at)
	inArea := 0
	for _, m := range others {
		other := places[m]
		if m == n {
			continue
		}
		if rules.InArea(int(other.X), int(other.Y)) {
			inArea++
		}
		if !spared && at.Within(easyGap, other) && !rules.CrowdExempt(other) {
			gap := at.Distance(other)
			sum += 2 * (easyGap - gap)
			if gap < safeGap {
				sum += banRisk + 10*(safeGap-gap)
			}
		}
	}
	if inArea >= rules.AreaLimit && rules.InArea(int(at.X), int(at.Y)) {
		sum += banRisk + 10*min(-rules.AreaLine-at.X, rules.AreaSide-math.Abs(at.Y))
	}
	return sum
}
