package agents

import (
	"math"

	"github.com/frontier/frontier/games/soccer/internal/rules"
)

// touch is what the player at the ball does with it: a kick or, without power, a run
// in the kick's direction.
type touch struct {
	kick
	worth float64
}

// decide is the striker team.
func (st *style) decide(s *rules.State, list []rules.Decision) []rules.Decision {
	player := atBall(s)
	if player == Nobody {
		return st.orders(s, Nobody, kick{}, list)
	}
	return st.orders(s, player, st.bestTouch(s, player).kick, list)
}

// atBall returns the player of ours who has the ball or can grab it in this cycle, or nobody.
func atBall(s *rules.State) int {
	if b := &s.Ball; b.Owned && b.Side == rules.Red {
		return b.Number
	}
	ball := s.Ball.At()
	best := Nobody
	least := 0.0
	for n := range rules.TeamSize {
		if p := &s.Players[rules.Red][n]; p.Ban == 0 && p.At().Within(rules.Reach(n)+rules.MaxSpeed, ball) {
			if gap := StepToward(p.At(), ball).Distance(ball) - rules.Reach(n); gap < least {
				best, least = n, gap
			}
		}
	}
	return best
}

// orders returns a whole team's decisions for a cycle in which a player, who may be
// nobody, makes a touch.
func (st *style) orders(s *rules.State, player int, k kick, list []rules.Decision) []rules.Decision {
	var a assignment
	st.place(s, player, k, &a)
	return a.orders(s, player, k, list)
}

// orders lists the moves, and the touch. A free ball goes to whoever grabs last, so
// everybody else grabs at thin air first when an opponent is near.
func (a *assignment) orders(s *rules.State, player int, k kick, list []rules.Decision) []rules.Decision {
	team, ball := &s.Players[rules.Red], s.Ball.At()
	next := a.steps(team)
	movesLast := player != Nobody && !next[player].Within(rules.Reach(player), ball)
	for n := range team {
		if team[n].Ban == 0 && (n != player || !movesLast) {
			list = append(list, rules.MoveTo(n, rules.Inside(next[n])))
		}
	}
	if player == Nobody {
		return list
	}
	if !movesLast || team[player].At().Within(rules.Reach(player), ball) {
		contested := challenged(s)
		for n := range team {
			if contested && n != player && team[n].Ban == 0 && !next[n].Within(rules.Reach(n)+1, ball) {
				list = append(list, rules.GrabBy(n))
			}
		}
		if contested || !s.Ball.OwnedBy(rules.Red, player) {
			list = append(list, rules.GrabBy(player))
		}
		if k.power > 0 {
			list = append(list, k.by(player))
		}
	}
	if movesLast {
		list = append(list, rules.MoveTo(player, rules.Inside(next[player])))
	}
	return list
}

// challenged reports whether an opponent can grab the ball in this cycle.
func challenged(s *rules.State) bool {
	for n := range rules.TeamSize {
		if p := &s.Players[rules.Blue][n]; p.Ban == 0 && p.At().Within(rules.Reach(n)+rules.MaxSpeed, s.Ball.At()) {
			return true
		}
	}
	return false
}

// place gives every player a target: one runs to where he first meets the ball, and
// the rest attack or defend by who will have it next.
func (st *style) place(s *rules.State, player int, k kick, a *assignment) {
	us, ball := &s.Players[rules.Red], s.Ball.At()
	a.reset(us)
	var f flight
	from := 0
	switch {
	case player == Nobody:
		f.follow(&s.Ball)
	case k.power == 0:
		to := us[player].At().Plus(k.way.Times(4 * rules.MaxSpeed))
		if !us[player].At().Within(rules.Reach(player), ball) {
			to = ball
		}
		a.send(player, to)
		st.attack(s, to, a)
		return
	default:
		f.launch(ball, k.way, k.power)
		from = 1
		if !us[player].At().Within(rules.Reach(player), ball) {
			a.send(player, ball)
		}
	}
	ours, ourTime := f.first(us, stride, from)
	theirs, theirTime := f.first(&s.Players[rules.Blue], rules.MaxSpeed, from)
	if ourTime <= theirTime && ours != Nobody {
		a.send(ours, f.after(ourTime))
	}
	if ourTime < theirTime || f.goal > 0 && theirs == Nobody {
		st.attack(s, f.after(ourTime), a)
		return
	}
	danger := f.after(theirTime)
	if ourTime > theirTime {
		st.press(s, danger, theirTime, a)
	}
	st.defend(s, danger, theirs, a)
}

// press sends the player who can first cut off a run at goal from where they will have
// the ball after some cycles. Chasing from behind is of no use, as all run equally fast.
func (st *style) press(s *rules.State, danger rules.Vec, cycles int, a *assignment) {
	us := &s.Players[rules.Red]
	way := WayTo(danger, ourGoal)
	if !danger.Within(st.keeperPressRange, ourGoal) {
		st.keepGoal(danger, a)
	}
	presser, least := a.nearestFree(us, ourGoal), danger.Distance(ourGoal)
	for n := range us {
		offset := us[n].At().Minus(danger)
		start := st.pressReach + stride*float64(min(cycles, longestFlight))
		// He meets a runner who has gone r if his own way there is r + start.
		if closing := offset.Dot(way) + start; !a.busy[n] && closing > 0 {
			if r := (offset.Dot(offset) - start*start) / (2 * closing); r < least {
				presser, least = n, r
			}
		}
	}
	a.send(presser, danger.Toward(ourGoal, st.pressGoal+st.cutOff*max(0, least)))
}

// keepGoal puts the keeper between the ball and the goal, far enough out to narrow the angle.
func (st *style) keepGoal(ball rules.Vec, a *assignment) {
	a.send(rules.Keeper, st.keeperSpot(ball, 0))
}

func (st *style) keeperSpot(ball rules.Vec, aside float64) rules.Vec {
	out := min(st.keeperOut, max(rules.HalfLength-rules.GoalLine, ball.Distance(ourGoal)-st.keeperBack))
	return rules.Vec{X: -rules.HalfLength, Y: aside}.Toward(ball, out)
}

// sweep brings a second player back into goal, where the crowd rule spares him. He and
// the keeper each take one side of it.
func (st *style) sweep(s *rules.State, ball rules.Vec, a *assignment) {
	us := &s.Players[rules.Red]
	out := min(st.sweepOut, max(rules.HalfLength-rules.GoalLine, ball.Distance(ourGoal)-st.keeperBack))
	n := a.nearestFree(us, ourGoal.Toward(ball, out))
	if n == Nobody {
		return
	}
	side := math.Copysign(1, float64(us[n].Y-us[rules.Keeper].Y))
	a.send(n, rules.Vec{X: -rules.HalfLength, Y: 1.5 * side * st.split}.Toward(ball, out))
	if near := us[n].At().Within(rules.ExemptRadius, ourGoal); near && a.target[rules.Keeper] == st.keeperSpot(ball, 0) {
		a.target[rules.Keeper] = st.keeperSpot(ball, -side*st.split)
	}
}

// byDanger lists the opponents, the nearest to our goal first, without one who is left out.
func byDanger(s *rules.State, without int) (list [rules.TeamSize]rules.Vec, count int) {
	for n := range rules.TeamSize {
		if p := &s.Players[rules.Blue][n]; p.Ban == 0 && n != without {
			i := count
			for ; i > 0 && list[i-1].Squared(ourGoal) > p.At().Squared(ourGoal); i-- {
				list[i] = list[i-1]
			}
			list[i] = p.At()
			count++
		}
	}
	return list, count
}

// defend keeps goal, covers the way there, and marks the opponents by their danger.
func (st *style) defend(s *rules.State, ball rules.Vec, carrier int, a *assignment) {
	us := &s.Players[rules.Red]
	st.keepGoal(ball, a)
	if ball.Within(st.sweeperRange, ourGoal) {
		st.sweep(s, ball, a)
	}
	opponents, count := byDanger(s, carrier)
	covered := !ball.Within(st.coverUntil, ourGoal)
	for _, at := range opponents[:count] {
		if !covered && at.Distance(ourGoal) > ball.Distance(ourGoal) {
			a.sendNearest(us, ball.Toward(ourGoal, min(st.cover, ball.Distance(ourGoal)/2)))
			covered = true
		}
		if at.X > ball.X+st.markingRange {
			break
		}
		a.sendNearest(us, at.Toward(ourGoal, st.markGoal).Toward(ball, st.markBall))
	}
	st.spread(s, ball, a)
}

// attack leaves the keeper and one guard behind, and spreads the rest out ahead of the ball.
func (st *style) attack(s *rules.State, ball rules.Vec, a *assignment) {
	st.keepGoal(ball, a)
	guard := rules.Vec{X: max(-rules.AreaLine, min(0, ball.X-st.guard)), Y: ball.Y / 3}
	if opponents, count := byDanger(s, Nobody); count > 0 && opponents[0].X < guard.X+st.guard {
		guard = opponents[0].Toward(ourGoal, st.guardGoal)
	}
	a.sendNearest(&s.Players[rules.Red], guard)
	st.spread(s, ball, a)
}

// spread sends whoever is left to the places from which goals come, each a little
// away from the opponent who is nearest to it.
func (st *style) spread(s *rules.State, ball rules.Vec, a *assignment) {
	far := math.Copysign(1, -ball.Y)
	ahead := min(ball.X+st.wingAhead, st.poachX-safeGap)
	for _, spot := range [...]rules.Vec{
		{X: min(st.poachX, ball.X+3*st.wingAhead), Y: far * st.poachY}, {X: ahead, Y: far * st.wingY}, {X: min(st.poachX, ball.X+2*st.wingAhead), Y: -far * st.poachY},
		{X: ahead - safeGap, Y: -far * st.wingY}, {X: ball.X - safeGap, Y: 0}, {},
	} {
		if a.count == rules.TeamSize {
			return
		}
		if n := NearestTo(&s.Players[rules.Blue], spot); n != Nobody {
			if marker := s.Players[rules.Blue][n].At(); marker.Within(st.markerGap, spot) {
				spot = marker.Plus(WayTo(marker, spot).Times(st.markerGap))
			}
		}
		a.sendNearest(&s.Players[rules.Red], spot)
	}
}
