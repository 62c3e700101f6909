package agents

import (
	"cmp"
	"math"
	"slices"

	"github.com/frontier/frontier/algorithms/adversarial"
	"github.com/frontier/frontier/games/soccer/internal/rules"
)

// attackTree is an attack as a game tree. The player at the ball is MAX, and shoots, passes
// or dribbles. The defence is MIN, and presses, marks or holds. The two choices are
// played out until somebody has the ball, and chance decides a grab by both at once.
type attackTree struct{}

// treeState is a position of that tree.
type treeState struct {
	rules.State
	phase     phase
	holder    int // red's player at the ball
	rival     int // blue's, in a contest
	kick      kick
	rootCycle int // the cycle of the root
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

func (attackTree) Key(p treeState) treeState { return p }

func (attackTree) ToMove(p treeState) adversarial.Player {
	return [...]adversarial.Player{adversarial.Max, adversarial.Min, adversarial.Chance, adversarial.Nobody, adversarial.Nobody}[p.phase]
}

// Value is 100 for a goal, and otherwise striker's worth of having or losing the ball
// there, on that scale. Each cycle takes off a half, and the result is rounded.
func (attackTree) Value(p treeState) float64 {
	var worth float64
	e := strikerStyle.evaluator(&p.State, p.holder)
	at := p.Ball.At()
	switch p.phase {
	case goalScored:
		worth = goalWorth
	case ballLost:
		worth = e.lost(at)
	case contesting:
		worth = (e.held(at, 1) + e.lost(at)) / 2
	default:
		worth = min(e.held(at, 1), 0.85*goalWorth)
	}
	return math.Round(worth*treeGoal/goalWorth-float64(p.Cycle-p.rootCycle)/2) + 0
}

func (attackTree) Successors(p treeState, into []adversarial.Step[treeState]) []adversarial.Step[treeState] {
	switch p.phase {
	case carrying:
		return p.choices(into)
	case answering:
		for stance := range int32(holding + 1) {
			into = append(into, adversarial.Step[treeState]{State: p.playOut(stance), Action: stance})
		}
		return into
	}
	return append(into,
		adversarial.Step[treeState]{State: p.wonBy(rules.Red, p.holder), Action: grabKept, Probability: 0.5},
		adversarial.Step[treeState]{State: p.wonBy(rules.Blue, p.rival), Action: grabLost, Probability: 0.5})
}

// choices lists the likeliest kick for a shot and for each pass, and the dribbles.
func (p *treeState) choices(into []adversarial.Step[treeState]) []adversarial.Step[treeState] {
	ball, team := p.Ball.At(), &p.Players[rules.Red]
	e := strikerStyle.evaluator(&p.State, p.holder)
	add := func(action int, k kick) {
		next := *p
		next.phase, next.kick = answering, k
		into = append(into, adversarial.Step[treeState]{State: next, Action: int32(action)})
	}
	add(shootAction, e.bestKick(aims[:], passPowers[:1], rules.Vec{}))
	mates := slices.DeleteFunc([]int{0, 1, 2, 3, 4, 5}, func(n int) bool { return n == p.holder || team[n].Ban > 0 })
	slices.SortStableFunc(mates, func(a, b int) int { return cmp.Compare(team[a].At().Squared(ball), team[b].At().Squared(ball)) })
	for _, mate := range mates[:min(passTargets, len(mates))] {
		at := team[mate].At()
		routes := []rules.Vec{at, at.Toward(theirGoal, leadBy), offWall(at, math.Copysign(1, at.Y+ball.Y))}
		add(passAction+mate, e.bestKick(routes, passPowers[:], rules.Vec{}))
	}
	for i, turn := range [...]float64{0, dribbleTurn, -dribbleTurn} {
		add(dribbleAhead+i, kick{way: rules.Heading(ball.Bearing(theirGoal) + turn)})
	}
	return into
}

// playOut returns what comes of the carrier's choice against a stance.
func (p treeState) playOut(stance int32) treeState {
	if p.kick.power == 0 {
		return p.dribble(stance)
	}
	// In the cycle of the kick the defence keeps to its stance, and only then runs for the ball.
	f := p.kick.from(p.Ball.At())
	ours, ourTime := f.first(&p.Players[rules.Red], stride, 1)
	p.advance(stance, 1)
	theirs, theirTime := Nobody, never
	for n, q := range &p.Players[rules.Blue] {
		if when := f.meets(q.At(), rules.Reach(n), rules.MaxSpeed, 1); q.Ban == 0 && when < theirTime {
			theirs, theirTime = n, when
		}
	}
	if f.goal > 0 && theirs == Nobody {
		ours, ourTime = Nobody, never // he lets it roll in
	}
	when := min(ourTime, theirTime)
	if when == never {
		when = f.last
	}
	p.Ball = rules.Ball{X: f.after(when).X, Y: f.after(when).Y}
	p.advance(stance, when-1)
	switch {
	case ours == Nobody && theirs == Nobody && f.goal > 0:
		p.phase = goalScored
	case ours == Nobody && theirs == Nobody:
		p.phase = ballLost
	case ourTime < theirTime:
		return p.wonBy(rules.Red, ours)
	case theirTime < ourTime:
		return p.wonBy(rules.Blue, theirs)
	default:
		p.phase, p.holder, p.rival = contesting, ours, theirs
		approach(&p.Players[rules.Red][ours], p.Ball.At(), rules.Reach(ours))
		approach(&p.Players[rules.Blue][theirs], p.Ball.At(), rules.Reach(theirs))
	}
	return p
}

func (p treeState) dribble(stance int32) treeState {
	p = p.wonBy(rules.Red, p.holder)
	for range dribbleCycles {
		p.advance(stance, 1)
		carrier := &p.Players[rules.Red][p.holder]
		put(carrier, StepToward(carrier.At(), carrier.At().Plus(p.kick.way.Times(4*rules.MaxSpeed))))
		p.MoveBall()
		if side, scored := rules.Scores(p.Ball.At()); scored {
			p.phase = [...]phase{rules.Red: goalScored, rules.Blue: ballLost}[side]
			break
		}
		if challenged(&p.State) {
			p.phase = contesting
			p.rival = NearestTo(&p.Players[rules.Blue], p.Ball.At())
			break
		}
	}
	return p
}

func (p treeState) wonBy(side rules.Side, number int) treeState {
	put(&p.Players[side][number], p.Ball.At())
	p.Ball.Owned, p.Ball.Side, p.Ball.Number = true, side, number
	p.phase = ballLost
	if side == rules.Red {
		p.phase, p.holder = carrying, number
	}
	return p
}

// advance lets cycles pass, in which the defence takes up its stance and red's other
// outfield players move up. Their keeper stays in goal.
func (p *treeState) advance(stance int32, cycles int) {
	p.Cycle += cycles
	ball := p.Ball.At()
	span := stride * float64(cycles)
	presser := NearestTo(&p.Players[rules.Blue], ball)
	for n := range rules.TeamSize {
		q := &p.Players[rules.Blue][n]
		target := theirGoal.Toward(ball, float64(60+30*n)) // holding: a wall in depth
		switch {
		case stance == pressing && n == presser:
			target = ball
		case n == rules.Keeper:
		case stance == pressing:
			continue
		case stance == marking:
			target = p.nearestMate(q.At()).Toward(theirGoal, rules.PlayerRadius)
		}
		if q.Ban == 0 {
			put(q, q.At().Toward(target, span))
		}
	}
	for n := rules.Keeper + 1; n < rules.TeamSize; n++ {
		if q := &p.Players[rules.Red][n]; n != p.holder && q.Ban == 0 && q.X < rules.AreaLine {
			q.X = min(rules.AreaLine, q.X+int(span/2))
		}
	}
}

// nearestMate returns where the red player without the ball is who is nearest to a place.
func (p *treeState) nearestMate(at rules.Vec) rules.Vec {
	team := p.Players[rules.Red]
	team[p.holder].Ban = 1 // so that he is left out
	if n := NearestTo(&team, at); n != Nobody {
		return team[n].At()
	}
	return at
}

func put(p *rules.Player, at rules.Vec) { p.X, p.Y = int(at.X), int(at.Y) }

// approach puts a player just within a distance of a place, on the side where he is.
func approach(p *rules.Player, at rules.Vec, distance float64) { put(p, at.Toward(p.At(), distance-2)) }
