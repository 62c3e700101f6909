package agents

import (
	"fmt"
	"math"

	"github.com/frontier/frontier/algorithms/search"
	"github.com/frontier/frontier/games/soccer/internal/rules"
)

// attackProblem is the search for the quickest way to a goal by runs, passes and a shot.
//
// The opponents are taken to stand still until the ball is played, and then to run
// straight at wherever it goes. As the plan goes on they gain a start as well, of up
// to caution cycles. Team-mates stand still until a pass is on its way to them, and
// each is passed to once at most.
type attackProblem struct {
	state   rules.State
	player  int
	caution int
}

// planState is a state of that search: who has the ball and where, and how it got there.
type planState struct {
	at        rules.Vec
	holder    int
	used      uint8 // the players who have had the ball, as bits
	headStart int   // the cycles that the opponents have gained
	scored    bool

	kick    kick // without power for a run
	cycles  int
	bounced bool
}

const (
	runCycles = 5
	// cellSide is the side of the squares within which two places count as one.
	cellSide = 40
	// leadBy is how far ahead of a team-mate a through ball is aimed.
	leadBy = 60
)

var (
	runNames   = [...]string{"east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"}
	passPowers = [...]float64{rules.MaxPower, 45}
)

func (a *attackProblem) Start() planState {
	return planState{at: a.state.Ball.At(), holder: a.player, used: 1 << a.player}
}

func (a *attackProblem) IsGoal(state planState) bool { return state.scored }

func (a *attackProblem) Key(state planState) uint64 {
	if state.scored {
		return math.MaxUint64
	}
	column, row := uint64((state.at.X+2*rules.HalfLength)/cellSide), uint64((state.at.Y+2*rules.HalfWidth)/cellSide)
	return column<<32 | row<<24 | uint64(state.headStart)<<16 | uint64(state.used)<<8 | uint64(state.holder)
}

// Estimate is the cycles that the ball would need if it kept its top speed all the way.
func (a *attackProblem) Estimate(state planState) float64 {
	mouth := rules.Vec{X: max(state.at.X, rules.GoalLine), Y: rules.Clamp(state.at.Y, rules.GoalPost)}
	return math.Ceil(state.at.Distance(mouth) / rules.MaxPower)
}

// Successors lists the quickest shot, the passes, and the runs.
func (a *attackProblem) Successors(state planState, into []search.Step[planState]) []search.Step[planState] {
	add := func(next planState, action int) {
		next.headStart = min(state.headStart+next.cycles, a.caution)
		into = append(into, search.Step[planState]{State: next, Action: int32(action), Cost: float64(next.cycles)})
	}
	if next, open := a.shot(state); open {
		add(next, 0)
	}
	for mate, p := range &a.state.Players[rules.Red] {
		if state.used&(1<<mate) != 0 || p.Ban > 0 {
			continue
		}
		for route, aim := range [...]rules.Vec{p.At(), p.At().Toward(theirGoal, leadBy), offWall(p.At(), 1), offWall(p.At(), -1)} {
			if next, open := a.pass(state, mate, aim); open && next.bounced == (route >= 2) {
				add(next, 100*(1+route)+mate)
			}
		}
	}
	for i, way := range carryWays {
		if next, open := a.run(state, way); open {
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
func (a *attackProblem) span(opponent, cycles int) float64 {
	const hedge = 4 // he may already be on his way when the ball is played
	return rules.Reach(opponent) + hedge + rules.MaxSpeed*float64(cycles-a.state.Players[rules.Blue][opponent].CyclesOut())
}

// clear reports whether no opponent can get to a flight in its first cycles.
func (a *attackProblem) clear(f *flight, start, cycles int) bool {
	for n := range rules.TeamSize {
		if f.meets(a.state.Players[rules.Blue][n].At(), a.span(n, start), rules.MaxSpeed, 1+a.state.Players[rules.Blue][n].CyclesOut()) <= cycles {
			return false
		}
	}
	return true
}

func (a *attackProblem) shot(state planState) (best planState, open bool) {
	if !state.at.Within(shotRange+rules.MaxPower, theirGoal) {
		return best, false
	}
	for _, aim := range aims {
		k := kickAt(state.at, aim, rules.MaxPower)
		if f := k.from(state.at); f.goal > 0 && (!open || f.last < best.cycles) && a.clear(&f, state.headStart, f.last) {
			best, open = planState{at: f.at[f.last], holder: state.holder, scored: true, kick: k, cycles: f.last}, true
		}
	}
	return best, open
}

// pass returns the hardest kick at a place that a team-mate gets to before any opponent.
func (a *attackProblem) pass(state planState, mate int, aim rules.Vec) (planState, bool) {
	for _, power := range passPowers {
		k := kickAt(state.at, aim, power)
		f := k.from(state.at)
		when := f.meets(a.state.Players[rules.Red][mate].At(), rules.Reach(mate)+stride, stride, 1)
		if f.goal >= 0 && when <= longestFlight && a.clear(&f, state.headStart, when) {
			return planState{at: f.after(when), holder: mate, used: state.used | 1<<mate, kick: k, cycles: when, bounced: f.bounce > 0 && f.bounce < when}, true
		}
	}
	return planState{}, false
}

func (a *attackProblem) run(state planState, way rules.Vec) (planState, bool) {
	next := planState{holder: state.holder, used: state.used, kick: kick{way: way}}
	for next.cycles < runCycles && !next.scored {
		next.cycles++
		next.at = state.at.Plus(way.Times(stride * float64(next.cycles)))
		side, scored := rules.Scores(next.at)
		next.scored = scored
		if !rules.OnPitch(next.at) || scored && side == rules.Blue {
			return next, false
		}
		for n, p := range &a.state.Players[rules.Blue] {
			if span := a.span(n, 1+min(state.headStart+next.cycles, a.caution)); span > 0 && p.At().Within(span, next.at) {
				return next, false
			}
		}
	}
	return next, true
}
