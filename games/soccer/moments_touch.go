package soccer

import (
	"fmt"
	"math"

	"github.com/frontier/frontier/games/soccer/internal/rules"
)

// touch is a side's playing of the ball in one cycle. A record has only positions, so it is worked out from those.
type touch struct {
	step     int
	side     Side
	number   int       // negative if several of the side could have done it
	at       rules.Vec // where the ball lay
	kicked   bool
	onTarget bool // it is a kick that scores unless it is stopped
}

func (t touch) who() string {
	if t.number < 0 {
		return t.side.String()
	}
	return fmt.Sprintf("%v %d", t.side, t.number)
}

// findTouch returns the last touch of a cycle, if the positions before and after prove whose it was.
func findTouch(step int, before, after *State) (touch, bool) {
	t := touch{step: step, at: before.Ball.At()}
	scored := after.Score != before.Score
	if after.Ball.Owned && !scored {
		t.side, t.number = after.Ball.Side, after.Ball.Number
		return t, true
	}
	if !wasKicked(before, after) {
		return t, false
	}
	t.kicked = true
	red, blue := kickers(before, after, Red), kickers(before, after, Blue)
	if (len(red) > 0) == (len(blue) > 0) {
		return t, false
	}
	numbers := red
	if len(blue) > 0 {
		t.side, numbers = Blue, blue
	}
	t.number = numbers[0]
	if len(numbers) > 1 {
		t.number = -1
	}
	if scored {
		t.onTarget = after.Score[t.side] > before.Score[t.side]
	} else {
		scorer, scores := rules.Scores(restingPlace(after.Ball))
		t.onTarget = scores && scorer == t.side
	}
	return t, true
}

// wasKicked reports whether a ball that is now free, or has scored, must have been kicked in the cycle.
func wasKicked(before, after *State) bool {
	rolled := before.Ball
	if !rolled.Owned {
		rolled.Roll()
	}
	if after.Score != before.Score {
		_, rolledIn := rules.Scores(rolled.At())
		const longestCarry = rules.MaxSpeed + rules.KeeperRadius + rules.BallRadius
		return !rolledIn && math.Abs(before.Ball.X) < rules.GoalLine-longestCarry
	}
	const rounding = 1e-6 // a record may come from another processor
	if !rolled.Owned && after.Ball.At().Within(rounding, rolled.At()) {
		return false
	}
	for side := range after.Players {
		for n, p := range after.Players[side] {
			if p.Ban > before.Players[side][n].Ban && after.Ball.Speed == 0 { // he may have been sent off with the ball
				return false
			}
		}
	}
	return true
}

// kickers returns the players of a side who could have kicked in a cycle: the owner, and those who were within reach before or after their move.
func kickers(before, after *State, side Side) (numbers []int) {
	ball := before.Ball.At()
	for n, p := range before.Players[side] {
		moved, reach := after.Players[side][n], rules.Reach(n)
		near := p.At().Within(reach, ball) || moved.At().Within(reach, ball)
		if after.Score != before.Score || moved.Ban > p.Ban { // where he moved to is not known
			near = p.At().Within(reach+rules.MaxSpeed+2, ball)
		}
		if p.Ban == 0 && (near || before.Ball.OwnedBy(side, n)) {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// restingPlace returns where a free ball that nobody touches stops, or scores.
func restingPlace(b Ball) rules.Vec {
	for b.Speed > 0 {
		_, scored := rules.Scores(b.At())
		if scored {
			break
		}
		b.Roll()
	}
	return b.At()
}
