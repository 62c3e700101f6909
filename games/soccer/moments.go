package soccer

import (
	"fmt"
	"math"
	"strings"

	"github.com/frontier/frontier/games"
	"github.com/frontier/frontier/games/internal/beliefagent"
	"github.com/frontier/frontier/games/internal/treeagent"
	"github.com/frontier/frontier/games/soccer/internal/rules"
	"github.com/frontier/frontier/layouts/text"
)

var _ games.Reviewer = (*matchRules)(nil)

var (
	goalMoment     = games.MomentKind{Name: "goal", One: "goal", Many: "goals", Gain: true}
	shotMoment     = games.MomentKind{Name: "shot", One: "shot on target", Many: "shots on target", Gain: true, Minor: true}
	lostBallMoment = games.MomentKind{Name: "lost-ball", One: "lost ball", Many: "lost balls", Minor: true}
	banMoment      = games.MomentKind{Name: "ban", One: "ban", Many: "bans", Minor: true}
)

// possession follows who has had the ball since the latest kick-off.
type possession struct {
	last     touch // the latest that is known to be one side's; its step is -1 if there is none
	lost     touch // the one before its side won the ball; its step is -1 if the side has had it from the start
	lostAt   int
	unclear  bool // the ball has been kicked since that, by either side
	position State
}

// TrackMoments is as for games.Reviewer.
func (*matchRules) TrackMoments(at func(step int) games.State) games.MomentTracker {
	p := newPossession(0, &at(0).(*refereeState).state)
	return func(step int, after games.State) []games.Moment {
		next := &after.(*refereeState).state
		moments := p.follow(step, next)
		for side := range Side(2) {
			if next.Score[side] > p.position.Score[side] {
				moments = append(moments, p.goal(step, side, next))
				p = newPossession(step, next)
			}
		}
		moments = append(moments, bans(step, after.(*refereeState).notes)...)
		p.position = *next
		return moments
	}
}

func newPossession(step int, s *State) possession {
	p := possession{last: touch{step: -1}, lost: touch{step: -1}, position: *s}
	if s.Ball.Owned {
		p.last = touch{step: step, side: s.Ball.Side, number: s.Ball.Number, at: s.Ball.At()}
	}
	return p
}

// follow takes note of a cycle, and returns the lost ball and the shot in it.
func (p *possession) follow(step int, next *State) (moments []games.Moment) {
	t, known := findTouch(step, &p.position, next)
	if !known {
		p.unclear = p.unclear || t.kicked
		return nil
	}
	if p.last.step >= 0 && p.last.side != t.side {
		moments = append(moments, p.lostBall(t))
		p.lost, p.lostAt = p.last, step
	}
	p.last, p.unclear = t, false
	if t.onTarget {
		say := fmt.Sprintf("%s shoots from %s.", text.Capital(t.who()), place(t.at))
		moments = append(moments, games.Moment{Step: step, Kind: shotMoment, Seat: int(t.side), Say: say})
	}
	return moments
}

func (p *possession) lostBall(to touch) games.Moment {
	m := games.Moment{Step: to.step, Kind: lostBallMoment, Seat: int(p.last.side)}
	loser := text.Capital(p.last.who())
	switch {
	case p.position.Ball.Owned:
		m.Cause = "tackled"
		m.Say = fmt.Sprintf("%s loses the ball to %s's tackle at %s.", loser, to.who(), place(to.at))
	case p.unclear:
		m.Cause = "in a tussle"
		m.Say = fmt.Sprintf("%s loses the ball in a tussle, and %s has it at %s.", text.Capital(p.last.side.String()), to.who(), place(to.at))
	case p.last.onTarget:
		m.Cause = "after a shot"
		m.Say = fmt.Sprintf("%s's shot is stopped by %s at %s.", loser, to.who(), place(to.at))
	default:
		m.Cause = "intercepted"
		m.Say = fmt.Sprintf("%s's ball from %s is intercepted by %s at %s.", loser, place(p.last.at), to.who(), place(to.at))
	}
	return m
}

func (p *possession) goal(step int, side Side, next *State) games.Moment {
	m := games.Moment{Step: step, Kind: goalMoment, Seat: int(side)}
	m.Say = fmt.Sprintf("Goal for %v, %d–%d.", side, next.Score[Red], next.Score[Blue])
	switch {
	case p.last.step < 0:
	case p.last.side != side || p.unclear:
		m.Say += fmt.Sprintf(" The last clear touch was %s's, at %s.", p.last.who(), place(p.last.at))
	case p.lost.step >= 0:
		m.Say += fmt.Sprintf(" It comes from %s at %s, after %s lost the ball in cycle %d.", p.last.who(), place(p.last.at), p.lost.who(), p.lostAt)
	default:
		m.Say += fmt.Sprintf(" It comes from %s at %s.", p.last.who(), place(p.last.at))
	}
	return m
}

func bans(step int, notes []rules.Note) (moments []games.Moment) {
	for _, note := range notes {
		if note.Kind == rules.BanNote {
			_, why, _ := strings.Cut(note.Text, ": ")
			moments = append(moments, games.Moment{Step: step, Kind: banMoment, Seat: seatNamedBy(note.Sentence()), Say: note.Sentence(), Cause: "for " + why})
		}
	}
	return moments
}

// seatNamedBy returns the seat of the side with which a sentence begins.
func seatNamedBy(sentence string) int {
	if strings.HasPrefix(sentence, text.Capital(Blue.String())) {
		return int(Blue)
	}
	return int(Red)
}

// place writes a place on the pitch in whole numbers.
func place(at rules.Vec) string {
	return fmt.Sprintf("(%d,%d)", int(math.Round(at.X)), int(math.Round(at.Y)))
}

// TellMove is as for games.Reviewer. Of a team's decisions it tells what is done with the ball, or by the player nearest to it.
func (*matchRules) TellMove(before, after games.State, seat int) string {
	was, now, side := &before.(*refereeState).state, &after.(*refereeState).state, Side(seat)
	t, known := findTouch(0, was, now)
	ours := known && t.side == side
	switch {
	case ours && t.onTarget:
		return t.who() + " shoots"
	case now.Score != was.Score:
		return "a goal falls, and the teams line up"
	case ours && t.kicked:
		return fmt.Sprintf("%s kicks toward %s", t.who(), place(restingPlace(now.Ball)))
	case ours && !was.Ball.OwnedBy(side, t.number):
		return t.who() + " takes the ball"
	case ours && now.Ball.At() != was.Ball.At():
		return fmt.Sprintf("%s runs with the ball to %s", t.who(), place(now.Ball.At()))
	}
	nearest := 0
	distance := func(n int) float64 { return was.Players[side][n].At().Squared(was.Ball.At()) }
	for n := range rules.TeamSize {
		if distance(n) < distance(nearest) {
			nearest = n
		}
	}
	from, to := was.Players[side][nearest].At(), now.Players[side][nearest].At()
	if from == to {
		return fmt.Sprintf("%v %d, the nearest to the ball, stands still", side, nearest)
	}
	return fmt.Sprintf("%v %d, the nearest to the ball, goes from %s to %s", side, nearest, place(from), place(to))
}

// Advisers is as for games.Reviewer.
func (r *matchRules) Advisers(seat int) (agents []string, note string) {
	agents = []string{treeagent.AlphaBeta, "astar", treeagent.Expectimax}
	if Side(seat) == Blue {
		return agents, "It sees the pitch turned round, and calls its own team red."
	}
	if r.sight > 0 {
		agents = append([]string{beliefagent.Particle}, agents...)
	}
	return agents, ""
}

// SeatName is as for games.Reviewer.
func (*matchRules) SeatName(seat int) string { return Side(seat).String() }

// Blame is as for games.Reviewer.
func (*matchRules) Blame(remark string) (seat int, isFault bool) {
	if strings.Contains(remark, " more of "+Blue.String()) {
		return int(Blue), true
	}
	return seatNamedBy(remark), true
}
