package soccer

import (
	"fmt"
	"math"

	"github.com/frontier/frontier/algorithms/search"
)

// attack is the search for the quickest way to a goal by runs, passes and a shot.
//
// The opponents are taken to stand still until the ball is played, and then to run
// straight at wherever it goes. As the plan goes on they gain a start as well, of up
// to caution cycles. Team-mates stand still until a pass is on its way to them, and
// each is passed to once at most.
type attack struct {
	state   State
	player  int
	caution int
}

// leg is a state of that search: who has the ball and where, and how it got there.
type leg struct {
	at     vec
	holder int
	used   uint8 // the players who have had the ball, as bits
	start  int   // the cycles that the opponents have gained
	scored bool

	kick   kick // without power for a run
	cycles int
	walled bool
}

const (
	runCycles = 5
	// grain is the side of the squares within which two places count as one.
	grain = 40
	// leadBy is how far ahead of a team-mate a through ball is aimed.
	leadBy = 60
)

var (
	runNames   = [...]string{"east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"}
	passPowers = [...]float64{maxPower, 45}
)

func (a *attack) Start() leg {
	return leg{at: a.state.Ball.at(), holder: a.player, used: 1 << a.player}
}

func (a *attack) IsGoal(l leg) bool { return l.scored }

func (a *attack) Key(l leg) uint64 {
	if l.scored {
		return math.MaxUint64
	}
	column, row := uint64((l.at.x+2*halfLength)/grain), uint64((l.at.y+2*halfWidth)/grain)
	return column<<32 | row<<24 | uint64(l.start)<<16 | uint64(l.used)<<8 | uint64(l.holder)
}

// Estimate is the cycles that the ball would need if it kept its top speed all the way.
func (a *attack) Estimate(l leg) float64 {
	mouth := vec{max(l.at.x, goalLine), clamp(l.at.y, goalPost)}
	return math.Ceil(l.at.distance(mouth) / maxPower)
}

// Successors lists the quickest shot, the passes, and the runs.
func (a *attack) Successors(l leg, into []search.Step[leg]) []search.Step[leg] {
	add := func(next leg, action int) {
		next.start = min(l.start+next.cycles, a.caution)
		into = append(into, search.Step[leg]{State: next, Action: int32(action), Cost: float64(next.cycles)})
	}
	if next, open := a.shot(l); open {
		add(next, 0)
	}
	for mate, p := range &a.state.Players[Red] {
		if l.used&(1<<mate) != 0 || p.Ban > 0 {
			continue
		}
		for route, aim := range [...]vec{p.at(), p.at().toward(theirGoal, leadBy), offWall(p.at(), 1), offWall(p.at(), -1)} {
			if next, open := a.pass(l, mate, aim); open && next.walled == (route >= 2) {
				add(next, 100*(1+route)+mate)
			}
		}
	}
	for i, way := range carryWays {
		if next, open := a.run(l, way); open {
			add(next, 1+i)
		}
	}
	return into
}

// actionName names the actions that Successors numbers.
func actionName(action int32) string {
	switch route := action / 100; {
	case action == 0:
		return "shoot"
	case route == 0:
		return "run " + runNames[action-1]
	default:
		return fmt.Sprintf("%s to %d", [...]string{"pass", "through ball", "wall pass", "wall pass"}[route-1], action%100)
	}
}

// span returns how far away an opponent can grab the ball once he has run for some cycles.
func (a *attack) span(opponent, cycles int) float64 {
	const hedge = 4 // he may already be on his way when the ball is played
	return reach(opponent) + hedge + maxSpeed*float64(cycles-a.state.Players[Blue][opponent].cyclesOut())
}

// clear reports whether no opponent can get to a flight in its first cycles.
func (a *attack) clear(f *flight, start, cycles int) bool {
	for n := range teamSize {
		if f.meets(a.state.Players[Blue][n].at(), a.span(n, start), maxSpeed, 1+a.state.Players[Blue][n].cyclesOut()) <= cycles {
			return false
		}
	}
	return true
}

func (a *attack) shot(l leg) (best leg, open bool) {
	if !l.at.within(shotRange+maxPower, theirGoal) {
		return best, false
	}
	for _, aim := range aims {
		k := kickAt(l.at, aim, maxPower)
		if f := k.from(l.at); f.goal > 0 && (!open || f.last < best.cycles) && a.clear(&f, l.start, f.last) {
			best, open = leg{at: f.at[f.last], holder: l.holder, scored: true, kick: k, cycles: f.last}, true
		}
	}
	return best, open
}

// pass returns the hardest kick at a place that a team-mate gets to before any opponent.
func (a *attack) pass(l leg, mate int, aim vec) (leg, bool) {
	for _, power := range passPowers {
		k := kickAt(l.at, aim, power)
		f := k.from(l.at)
		when := f.meets(a.state.Players[Red][mate].at(), reach(mate)+stride, stride, 1)
		if f.goal >= 0 && when <= longestFlight && a.clear(&f, l.start, when) {
			return leg{at: f.after(when), holder: mate, used: l.used | 1<<mate, kick: k, cycles: when, walled: f.bounce > 0 && f.bounce < when}, true
		}
	}
	return leg{}, false
}

func (a *attack) run(l leg, way vec) (leg, bool) {
	next := leg{holder: l.holder, used: l.used, kick: kick{way: way}}
	for next.cycles < runCycles && !next.scored {
		next.cycles++
		next.at = l.at.plus(way.times(stride * float64(next.cycles)))
		side, scored := scores(next.at)
		if next.scored = scored; !onPitch(next.at) || scored && side == Blue {
			return next, false
		}
		for n, p := range &a.state.Players[Blue] {
			if span := a.span(n, 1+min(l.start+next.cycles, a.caution)); span > 0 && p.at().within(span, next.at) {
				return next, false
			}
		}
	}
	return next, true
}
