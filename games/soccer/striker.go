package soccer

import "math"

// touch is what the player at the ball does with it: a kick or, without power, a run
// in the kick's direction.
type touch struct {
	kick
	worth float64
}

// decide is the striker team.
func (y *style) decide(s *State, list []Decision) []Decision {
	player := atBall(s)
	if player == nobody {
		return y.orders(s, nobody, kick{}, list)
	}
	return y.orders(s, player, y.bestTouch(s, player).kick, list)
}

// atBall returns the player of ours who has the ball or can grab it in this cycle, or nobody.
func atBall(s *State) int {
	if b := &s.Ball; b.Owned && b.Side == Red {
		return b.Number
	}
	ball, best, least := s.Ball.at(), nobody, 0.0
	for n := range teamSize {
		if p := &s.Players[Red][n]; p.Ban == 0 && p.at().within(reach(n)+maxSpeed, ball) {
			if gap := stepToward(p.at(), ball).distance(ball) - reach(n); gap < least {
				best, least = n, gap
			}
		}
	}
	return best
}

// orders returns a whole team's decisions for a cycle in which a player, who may be
// nobody, makes a touch.
func (y *style) orders(s *State, player int, k kick, list []Decision) []Decision {
	var l lineOut
	y.place(s, player, k, &l)
	return l.orders(s, player, k, list)
}

// orders lists the moves, and the touch. A free ball goes to whoever grabs last, so
// everybody else grabs at thin air first when an opponent is near.
func (l *lineOut) orders(s *State, player int, k kick, list []Decision) []Decision {
	team, ball := &s.Players[Red], s.Ball.at()
	next := l.steps(team)
	movesLast := player != nobody && !next[player].within(reach(player), ball)
	for n := range team {
		if team[n].Ban == 0 && (n != player || !movesLast) {
			list = append(list, moveTo(n, inside(next[n])))
		}
	}
	if player == nobody {
		return list
	}
	if !movesLast || team[player].at().within(reach(player), ball) {
		contested := challenged(s)
		for n := range team {
			if contested && n != player && team[n].Ban == 0 && !next[n].within(reach(n)+1, ball) {
				list = append(list, grabBy(n))
			}
		}
		if contested || !s.Ball.ownedBy(Red, player) {
			list = append(list, grabBy(player))
		}
		if k.power > 0 {
			list = append(list, k.by(player))
		}
	}
	if movesLast {
		list = append(list, moveTo(player, inside(next[player])))
	}
	return list
}

// challenged reports whether an opponent can grab the ball in this cycle.
func challenged(s *State) bool {
	for n := range teamSize {
		if p := &s.Players[Blue][n]; p.Ban == 0 && p.at().within(reach(n)+maxSpeed, s.Ball.at()) {
			return true
		}
	}
	return false
}

// place gives every player a target: one runs to where he first meets the ball, and
// the rest attack or defend by who will have it next.
func (y *style) place(s *State, player int, k kick, l *lineOut) {
	us, ball := &s.Players[Red], s.Ball.at()
	l.reset(us)
	var f flight
	from := 0
	switch {
	case player == nobody:
		f.follow(&s.Ball)
	case k.power == 0:
		to := us[player].at().plus(k.way.times(4 * maxSpeed))
		if !us[player].at().within(reach(player), ball) {
			to = ball
		}
		l.send(player, to)
		y.attack(s, to, l)
		return
	default:
		f.launch(ball, k.way, k.power)
		if from = 1; !us[player].at().within(reach(player), ball) {
			l.send(player, ball)
		}
	}
	ours, ourTime := f.first(us, stride, from)
	theirs, theirTime := f.first(&s.Players[Blue], maxSpeed, from)
	if ourTime <= theirTime && ours != nobody {
		l.send(ours, f.after(ourTime))
	}
	if ourTime < theirTime || f.goal > 0 && theirs == nobody {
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
func (y *style) press(s *State, danger vec, cycles int, l *lineOut) {
	us, way := &s.Players[Red], wayTo(danger, ourGoal)
	if !danger.within(y.raid, ourGoal) {
		y.keepGoal(danger, l)
	}
	presser, least := l.nearestFree(us, ourGoal), danger.distance(ourGoal)
	for n := range us {
		offset, start := us[n].at().minus(danger), y.pressPick+stride*float64(min(cycles, longestFlight))
		// He meets a runner who has gone r if his own way there is r + start.
		if closing := offset.dot(way) + start; !l.busy[n] && closing > 0 {
			if r := (offset.dot(offset) - start*start) / (2 * closing); r < least {
				presser, least = n, r
			}
		}
	}
	l.send(presser, danger.toward(ourGoal, y.pressGoal+y.cutOff*max(0, least)))
}

// keepGoal puts the keeper between the ball and the goal, far enough out to narrow the angle.
func (y *style) keepGoal(ball vec, l *lineOut) { l.send(keeper, y.keeperSpot(ball, 0)) }

func (y *style) keeperSpot(ball vec, aside float64) vec {
	out := min(y.keeperOut, max(halfLength-goalLine, ball.distance(ourGoal)-y.keeperBack))
	return vec{-halfLength, aside}.toward(ball, out)
}

// sweep brings a second player back into goal, where the crowd rule spares him. He and
// the keeper each take one side of it.
func (y *style) sweep(s *State, ball vec, l *lineOut) {
	us := &s.Players[Red]
	out := min(y.sweepOut, max(halfLength-goalLine, ball.distance(ourGoal)-y.keeperBack))
	n := l.nearestFree(us, ourGoal.toward(ball, out))
	if n == nobody {
		return
	}
	side := math.Copysign(1, float64(us[n].Y-us[keeper].Y))
	l.send(n, vec{-halfLength, 1.5 * side * y.split}.toward(ball, out))
	if near := us[n].at().within(refugeRadius, ourGoal); near && l.target[keeper] == y.keeperSpot(ball, 0) {
		l.target[keeper] = y.keeperSpot(ball, -side*y.split)
	}
}

// byDanger lists the opponents, the nearest to our goal first, without one who is left out.
func byDanger(s *State, without int) (list [teamSize]vec, count int) {
	for n := range teamSize {
		if p := &s.Players[Blue][n]; p.Ban == 0 && n != without {
			i := count
			for ; i > 0 && list[i-1].squared(ourGoal) > p.at().squared(ourGoal); i-- {
				list[i] = list[i-1]
			}
			list[i] = p.at()
			count++
		}
	}
	return list, count
}

// defend keeps goal, covers the way there, and marks the opponents by their danger.
func (y *style) defend(s *State, ball vec, carrier int, l *lineOut) {
	us := &s.Players[Red]
	y.keepGoal(ball, l)
	if ball.within(y.siege, ourGoal) {
		y.sweep(s, ball, l)
	}
	opponents, count := byDanger(s, carrier)
	covered := !ball.within(y.coverUntil, ourGoal)
	for _, at := range opponents[:count] {
		if !covered && at.distance(ourGoal) > ball.distance(ourGoal) {
			l.sendNearest(us, ball.toward(ourGoal, min(y.cover, ball.distance(ourGoal)/2)))
			covered = true
		}
		if at.x > ball.x+y.outlet {
			break
		}
		l.sendNearest(us, at.toward(ourGoal, y.markGoal).toward(ball, y.markBall))
	}
	y.spread(s, ball, l)
}

// attack leaves the keeper and one guard behind, and spreads the rest out ahead of the ball.
func (y *style) attack(s *State, ball vec, l *lineOut) {
	y.keepGoal(ball, l)
	guard := vec{max(-areaLine, min(0, ball.x-y.guard)), ball.y / 3}
	if opponents, count := byDanger(s, nobody); count > 0 && opponents[0].x < guard.x+y.guard {
		guard = opponents[0].toward(ourGoal, y.guardGoal)
	}
	l.sendNearest(&s.Players[Red], guard)
	y.spread(s, ball, l)
}

// spread sends whoever is left to the places from which goals come, each a little
// away from the opponent who is nearest to it.
func (y *style) spread(s *State, ball vec, l *lineOut) {
	far := math.Copysign(1, -ball.y)
	ahead := min(ball.x+y.wingAhead, y.poachX-safeGap)
	for _, spot := range [...]vec{
		{min(y.poachX, ball.x+3*y.wingAhead), far * y.poachY}, {ahead, far * y.wingY}, {min(y.poachX, ball.x+2*y.wingAhead), -far * y.poachY},
		{ahead - safeGap, -far * y.wingY}, {ball.x - safeGap, 0}, {},
	} {
		if l.count == teamSize {
			return
		}
		if n := nearestTo(&s.Players[Blue], spot); n != nobody {
			if marker := s.Players[Blue][n].at(); marker.within(y.shake, spot) {
				spot = marker.plus(wayTo(marker, spot).times(y.shake))
			}
		}
		l.sendNearest(&s.Players[Red], spot)
	}
}
