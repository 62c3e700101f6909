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
func (y *style) decide(s *rules.State, list []rules.Decision) []rules.Decision {
	player := atBall(s)
	if player == Nobody {
		return y.orders(s, Nobody, kick{}, list)
	}
	return y.orders(s, player, y.bestTouch(s, player).kick, list)
}

// atBall returns the player of ours who has the ball or can grab it in this cycle, or nobody.
func atBall(s *rules.State) int {
	if b := &s.Ball; b.Owned && b.Side == rules.Red {
		return b.Number
	}
	ball, best, least := s.Ball.At(), Nobody, 0.0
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
func (y *style) orders(s *rules.State, player int, k kick, list []rules.Decision) []rules.Decision {
	var l assignment
	y.place(s, player, k, &l)
	return l.orders(s, player, k, list)
}

// orders lists the moves, and the touch. A free ball goes to whoever grabs last, so
// everybody else grabs at thin air first when an opponent is near.
func (l *assignment) orders(s *rules.State, player int, k kick, list []rules.Decision) []rules.Decision {
	team, ball := &s.Players[rules.Red], s.Ball.At()
	next := l.steps(team)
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
func (y *style) place(s *rules.State, player int, k kick, l *assignment) {
	us, ball := &s.Players[rules.Red], s.Ball.At()
	l.reset(us)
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
		l.send(player, to)
		y.attack(s, to, l)
		return
	default:
		f.launch(ball, k.way, k.power)
		if from = 1; !us[player].At().Within(rules.Reach(player), ball) {
			l.send(player, ball)
		}
	}
	ours, ourTime := f.first(us, stride, from)
	theirs, theirTime := f.first(&s.Players[rules.Blue], rules.MaxSpeed, from)
	if ourTime <= theirTime && ours != Nobody {
		l.send(ours, f.after(ourTime))
	}
	if ourTime < theirTime || f.goal > 0 && theirs == Nobody {
		y.attack(s, f.after(ourTime), l)
		return
	}
	danger := f.after(theirTime)
	if ourTime > theirTime {
		y.press(s, danger, theirTime, l)
	}
	y.defend(s, danger, theirs, l)
}

// press sends the player who can first cut off a run at goal from where they will have
// the ball after some cycles. Chasing from behind is of no use, as all run equally fast.
func (y *style) press(s *rules.State, danger rules.Vec, cycles int, l *assignment) {
	us, way := &s.Players[rules.Red], WayTo(danger, ourGoal)
	if !danger.Within(y.keeperPressRange, ourGoal) {
		y.keepGoal(danger, l)
	}
	presser, least := l.nearestFree(us, ourGoal), danger.Distance(ourGoal)
	for n := range us {
		offset, start := us[n].At().Minus(danger), y.pressReach+stride*float64(min(cycles, longestFlight))
		// He meets a runner who has gone r if his own way there is r + start.
		if closing := offset.Dot(way) + start; !l.busy[n] && closing > 0 {
			if r := (offset.Dot(offset) - start*start) / (2 * closing); r < least {
				presser, least = n, r
			}
		}
	}
	l.send(presser, danger.Toward(ourGoal, y.pressGoal+y.cutOff*max(0, least)))
}

// keepGoal puts the keeper between the ball and the goal, far enough out to narrow the angle.
func (y *style) keepGoal(ball rules.Vec, l *assignment) { l.send(rules.Keeper, y.keeperSpot(ball, 0)) }

func (y *style) keeperSpot(ball rules.Vec, aside float64) rules.Vec {
	out := min(y.keeperOut, max(rules.HalfLength-rules.GoalLine, ball.Distance(ourGoal)-y.keeperBack))
	return rules.Vec{X: -rules.HalfLength, Y: aside}.Toward(ball, out)
}

// sweep brings a second player back into goal, where the crowd rule spares him. He and
// the keeper each take one side of it.
func (y *style) sweep(s *rules.State, ball rules.Vec, l *assignment) {
	us := &s.Players[rules.Red]
	out := min(y.sweepOut, max(rules.HalfLength-rules.GoalLine, ball.Distance(ourGoal)-y.keeperBack))
	n := l.nearestFree(us, ourGoal.Toward(ball, out))
	if n == Nobody {
		return
	}
	side := math.Copysign(1, float64(us[n].Y-us[rules.Keeper].Y))
	l.send(n, rules.Vec{X: -rules.HalfLength, Y: 1.5 * side * y.split}.Toward(ball, out))
	if near := us[n].At().Within(rules.ExemptRadius, ourGoal); near && l.target[rules.Keeper] == y.keeperSpot(ball, 0) {
		l.target[rules.Keeper] = y.keeperSpot(ball, -side*y.split)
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
func (y *style) defend(s *rules.State, ball rules.Vec, carrier int, l *assignment) {
	us := &s.Players[rules.Red]
	y.keepGoal(ball, l)
	if ball.Within(y.sweeperRange, ourGoal) {
		y.sweep(s, ball, l)
	}
	opponents, count := byDanger(s, carrier)
	covered := !ball.Within(y.coverUntil, ourGoal)
	for _, at := range opponents[:count] {
		if !covered && at.Distance(ourGoal) > ball.Distance(ourGoal) {
			l.sendNearest(us, ball.Toward(ourGoal, min(y.cover, ball.Distance(ourGoal)/2)))
			covered = true
		}
		if at.X > ball.X+y.markingRange {
			break
		}
		l.sendNearest(us, at.Toward(ourGoal, y.markGoal).Toward(ball, y.markBall))
	}
	y.spread(s, ball, l)
}

// attack leaves the keeper and one guard behind, and spreads the rest out ahead of the ball.
func (y *style) attack(s *rules.State, ball rules.Vec, l *assignment) {
	y.keepGoal(ball, l)
	guard := rules.Vec{X: max(-rules.AreaLine, min(0, ball.X-y.guard)), Y: ball.Y / 3}
	if opponents, count := byDanger(s, Nobody); count > 0 && opponents[0].X < guard.X+y.guard {
		guard = opponents[0].Toward(ourGoal, y.guardGoal)
	}
	l.sendNearest(&s.Players[rules.Red], guard)
	y.spread(s, ball, l)
}

// spread sends whoever is left to the places from which goals come, each a little
// away from the opponent who is nearest to it.
func (y *style) spread(s *rules.State, ball rules.Vec, l *assignment) {
	far := math.Copysign(1, -ball.Y)
	ahead := min(ball.X+y.wingAhead, y.poachX-safeGap)
	for _, spot := range [...]rules.Vec{
		{X: min(y.poachX, ball.X+3*y.wingAhead), Y: far * y.poachY}, {X: ahead, Y: far * y.wingY}, {X: min(y.poachX, ball.X+2*y.wingAhead), Y: -far * y.poachY},
		{X: ahead - safeGap, Y: -far * y.wingY}, {X: ball.X - safeGap, Y: 0}, {},
	} {
		if l.count == rules.TeamSize {
			return
		}
		if n := NearestTo(&s.Players[rules.Blue], spot); n != Nobody {
			if marker := s.Players[rules.Blue][n].At(); marker.Within(y.markerGap, spot) {
				spot = marker.Plus(WayTo(marker, spot).Times(y.markerGap))
			}
		}
		l.sendNearest(&s.Players[rules.Red], spot)
	}
}
